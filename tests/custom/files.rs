//! Finding `cases/`, `cases.json` and `cases.txt` in a challenge's folder.

use std::fs;
use std::os::unix::fs::symlink;

use golf_judge::case::Expected;
use golf_judge::challenge::cases::{self, Found};
use tempfile::TempDir;

fn load(folder: &std::path::Path) -> anyhow::Result<Found> {
    cases::load(folder, Default::default())
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

fn found(files: &[(&str, &str)]) -> Found {
    load(folder(files).path()).unwrap()
}

#[track_caller]
fn assert_refused(folder: &TempDir, words: &[&str]) {
    let error = format!("{:#}", load(folder.path()).unwrap_err());
    assert!(words.iter().all(|word| error.contains(word)), "{error}");
}

fn names(found: &Found) -> Vec<&str> {
    found.cases.iter().map(|case| &*case.name).collect()
}

fn outputs(text: &str) -> Expected {
    Expected::Outputs(vec![text.to_owned()])
}

#[test]
fn cases_are_named_by_their_paths_in_natural_order() {
    let found = found(&[
        ("cases/10.in", ""),
        ("cases/2.in", ""),
        ("cases/b/1.2.in", ""),
        ("cases/A9.in", ""),
        ("cases/a10.in", ""),
        ("cases/02.in", ""),
    ]);
    assert_eq!(names(&found), ["2", "02", "10", "A9", "a10", "b/1.2"]);
    assert_eq!(found.cases[0].expected, Expected::Missing);
    assert!(found.cases[0].origin.ends_with("cases/2.in"));
}

#[test]
fn files_saved_on_windows_read_the_same() {
    let found = found(&[
        ("Cases/A.IN", "\u{feff}1\r\n2\r\n"),
        ("Cases/a.Ans", "3\r\n"),
        ("CASES.TXT", "\u{feff}1 -> 2\r\n"),
    ]);
    assert_eq!(names(&found), ["line-1", "A"]);
    assert_eq!(
        (&*found.cases[0].input, &*found.cases[1].input),
        ("1\n", "1\n2\n")
    );
    assert_eq!(found.cases[1].expected, outputs("3\n"));
}

#[test]
fn an_output_needs_an_input_unless_it_is_the_only_case() {
    let only = found(&[("cases/hello.out", "Hello\n")]);
    assert_eq!((names(&only), &*only.cases[0].input), (vec!["hello"], ""));
    assert_refused(
        &folder(&[("cases/1.in", ""), ("cases/1.out", ""), ("cases/2.out", "")]),
        &["2.out has no input"],
    );
}

#[test]
fn two_outputs_for_one_case_must_agree() {
    let files = |answer| {
        [
            ("cases/1.in", ""),
            ("cases/1.out", "a"),
            ("cases/1.ans", answer),
        ]
    };
    assert_eq!(found(&files("a")).cases[0].expected, outputs("a"));
    assert_refused(&folder(&files("b")), &["1.ans", "1.out"]);
}

#[test]
fn stray_files_get_one_warning_and_clutter_none() {
    let folder = folder(&[
        ("cases/1.in", ""),
        ("cases/1.in~", ""),
        ("cases/._1.in", ""),
        ("cases/README.md", ""),
        ("cases/2.in.txt", ""),
        ("cases/x", ""),
    ]);
    symlink("nowhere", folder.path().join("cases/.#1.in")).unwrap();
    let found = load(folder.path()).unwrap();
    assert_eq!((found.cases.len(), found.warnings.len()), (1, 1));
    assert!(found.warnings[0].contains("2.in.txt is passed over, and 1 more"));
}

#[test]
fn links_are_followed_but_not_in_circles() {
    let folder = folder(&[("cases/a/1.in", "x")]);
    symlink("a", folder.path().join("cases/b")).unwrap();
    assert_eq!(names(&load(folder.path()).unwrap()), ["a/1", "b/1"]);
    symlink("..", folder.path().join("cases/a/up")).unwrap();
    assert_refused(&folder, &["a/up is a link to a folder that holds it"]);
}

#[test]
fn an_endless_or_huge_file_is_refused() {
    let endless = folder(&[]);
    symlink("/dev/zero", endless.path().join("cases.txt")).unwrap();
    assert_refused(&endless, &["cases.txt is not a regular file"]);
    let huge = folder(&[]);
    fs::File::create(huge.path().join("cases.json"))
        .unwrap()
        .set_len(1 << 30)
        .unwrap();
    assert_refused(&huge, &["cases.json is over the limit of 64 MiB"]);
}

#[test]
fn json_cases_give_a_program_a_line_and_a_function_its_arguments() {
    let text = r#"{"train": [{"input": [1,
        2], "output": 123456789012345678901234567890}],
        "test": [{"args": [1, "é"], "output": null, "name": "pair"}, {"args": []}], "id": 7}"#;
    let found = found(&[("cases.json", text)]);
    assert_eq!(names(&found), ["train-1", "pair", "test-2"]);
    let given = found
        .cases
        .iter()
        .map(|case| format!("{}{}", case.input, case.call.as_ref().unwrap().join(" ")));
    assert_eq!(
        given.collect::<Vec<_>>(),
        ["[1,2]\n[1,2]", "[1,\"é\"]\n1 \"é\"", "[]\n"]
    );
    let expected: Vec<_> = found
        .cases
        .iter()
        .map(|case| case.expected.clone())
        .collect();
    assert_eq!(
        expected,
        [
            outputs("123456789012345678901234567890\n"),
            outputs("null\n"),
            Expected::Missing
        ]
    );
    assert!(found.cases[1].origin.ends_with("cases.json, line 3"));
    assert!(found.warnings[0].contains("line 3: `id` is passed over"));
}

#[test]
fn a_json_string_loses_its_quotes_for_other_checkers() {
    let mut found = found(&[
        ("cases.txt", "1 -> \"a\""),
        ("cases.json", r#"[{"input": 1, "output": "a\nb"}]"#),
    ]);
    assert_eq!(found.cases[1].expected, outputs("\"a\\nb\"\n"));
    found.unquote();
    assert_eq!(
        [&found.cases[0].expected, &found.cases[1].expected],
        [&outputs("\"a\"\n"), &outputs("a\nb")]
    );
}

#[test]
fn a_broken_json_file_is_refused_with_its_line() {
    for (text, cause) in [
        ("[\n{\"input\": 1 \"output\": 2}]", "line 2: a comma"),
        (
            "// none\n[]",
            "line 1: a value should start here, at `// none`",
        ),
        ("[\n[1, 2]]", "line 2: a case looks like"),
        ("[\n{\"output\": 2}]", "line 2: the case has no `input`"),
        (
            "[\n{\"input\": 1, \"args\": [1]}]",
            "line 2: a case has `input` or `args`",
        ),
        ("[\n{\"args\": 1}]", "line 2: `args` must be a list"),
        (
            "[\n{\"input\": 1, \"output\": 1, \"output\": 2}]",
            "line 2: the case has `output` twice",
        ),
        (
            "{\"input\": [1], \"output\": 2}",
            "line 1: put the case in a list",
        ),
        (
            &"[".repeat(100_000),
            "line 1: the nesting is over the limit",
        ),
    ] {
        assert_refused(&folder(&[("cases.json", text)]), &["cases.json, ", cause]);
    }
}

#[test]
fn values_are_the_default_only_where_spelling_cannot_matter() {
    let values_only = |outputs: [&str; 2]| {
        found(&[(
            "cases.txt",
            &format!("1 -> {}\n2 -> {}", outputs[0], outputs[1]),
        )])
        .values_only
    };
    for outputs in [
        ["3", "-4.5"],
        ["[1, 2]", "(3,)"],
        ["'a'", "None"],
        ["[]", "[[]]"],
    ] {
        assert!(values_only(outputs), "{outputs:?}");
    }
    for outputs in [
        ["3", "007"],
        ["1.5", "1.10"],
        ["1", "1e3"],
        ["1", "Fizz"],
        ["()", "[()]"],
        ["1, 2", "3"],
        ["truthy", "falsy"],
    ] {
        assert!(!values_only(outputs), "{outputs:?}");
    }
    assert!(!found(&[("cases/1.in", ""), ("cases/1.out", "3")]).values_only);
    assert!(
        !found(&[
            ("cases.txt", "1 -> 2"),
            ("cases/1.in", ""),
            ("cases/1.out", "a b")
        ])
        .values_only
    );
    assert!(found(&[("cases.json", r#"[{"input": 1, "output": 1.10}]"#)]).values_only);
}
