//! How a pass and the verdict `unconfirmed` are shown.

use serde_json::{Value, json};

use crate::common::{Done, Folder};

const AS_WRITTEN: &str = "as written, case line-2 fails: expected true, got false";
const OTHER: &str =
    "it passes if it takes the second input first; if you meant that, run again with --save";
const PIN: &str = "input_format = \"the second input first\"";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("cases.txt", "7, 2 -> 5\n10, 1 -> 9\n3, 20 -> -17\n");
    folder.write("a.py", "lambda a,b:a-b");
    folder
}

/// Shows, in any format, a saved report whose one submission is unconfirmed but for `changes`.
fn shown(changes: Value) -> impl Fn(&str) -> Done {
    let folder = folder();
    let mut report = folder.judge(&["run", "a.py", "--format=json"]).json();
    let unconfirmed = json!({
        "verdict": "unconfirmed",
        "message": AS_WRITTEN,
        "convention": "takes the second input first",
        "detected": [PIN],
    });
    for (key, value) in [unconfirmed, changes]
        .iter()
        .flat_map(|it| it.as_object().unwrap())
    {
        report["submissions"][0][key] = value.clone();
    }
    folder.write("report.json", report.to_string());
    move |format| folder.judge(&["report", "report.json", "--format", format])
}

#[test]
fn every_format_gives_both_readings_and_no_rank() {
    let shown = shown(json!({}));
    let text = shown("text").out;
    assert_eq!(
        Vec::from_iter(text.lines().skip(1).take(3)),
        [
            &format!("  UNCONFIRMED  a.py  Python 3       14 bytes   {AS_WRITTEN}"),
            &format!("               {OTHER}"),
            ""
        ]
    );
    assert!(text.contains("0 passed, 1 unconfirmed in"), "{text}");
    for (format, mark) in [
        ("junit", "type=\"unconfirmed\""),
        ("markdown", "### `a.py`: unconfirmed"),
        ("github", "::error file=a.py"),
        ("html", "<b class=\"verdict warn\">unconfirmed</b>"),
    ] {
        let done = shown(format);
        assert_eq!(done.code, 1, "{format}");
        let other = match format {
            "html" => "It passes only if it takes the second input first",
            _ => OTHER,
        };
        for part in [mark, AS_WRITTEN, other, "input_format = "] {
            assert!(done.out.contains(part), "{format} lacks {part}");
        }
    }
    let merged = shown("json").json();
    assert_eq!(merged["submissions"][0]["verdict"], "unconfirmed");
    assert_eq!(merged["standings"], json!([]));
}

#[test]
fn withheld_readings_are_said_to_be_withheld() {
    let text = shown(json!({"message": null, "convention": null, "detected": []}))("text").out;
    assert!(
        text.contains("as written, it fails; the details are withheld\n"),
        "{text}"
    );
    assert!(
        text.contains("it passes in another convention; if you meant one, pin it"),
        "{text}"
    );
}

#[test]
fn a_sidecar_may_expect_it() {
    let done = shown(json!({"expect": "unconfirmed"}))("text");
    assert!(done.code == 0 && !done.out.contains("--save"), "{done:?}");
    let folder = folder();
    folder.write("a.py.toml", "expect = 'unconfirmed'");
    let entry = folder.entry(&["a.py"]);
    assert_eq!(
        json!([entry["expect"], entry["verdict"], entry["exit"]]),
        json!(["unconfirmed", "pass", 1])
    );
}

#[test]
fn a_pass_has_a_line_for_an_unusual_convention_and_its_pin_only_when_verbose() {
    let folder = folder();
    folder.write("b.py", "lambda b,a:a-b");
    let notes = |args: &[&str]| {
        let out = folder.judge(&[&["run"], args].concat()).out;
        let notes = out.lines().skip(2).take_while(|line| !line.is_empty());
        Vec::from_iter(notes.map(|line| line.trim().to_owned()))
    };
    assert_eq!(notes(&["a.py"]), [""; 0]);
    assert_eq!(notes(&["b.py"]), ["takes the second input first"]);
    let verbose = notes(&["b.py", "--verbose"]);
    assert_eq!(verbose[1], "detected; to pin it, put in b.py.toml:");
    assert_eq!(verbose.last().unwrap(), PIN);
}
