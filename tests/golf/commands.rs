//! `count`, `languages`, `import` and `post`, as a user calls them.

use golf_judge::permalink::Answer;
use serde_json::json;

use crate::common::Folder;
use crate::links::tio;

#[test]
fn count_follows_the_sidecar_and_goes_on_past_a_bad_file() {
    let folder = Folder::new();
    folder.write("a", "Ḷ€");
    folder.write("a.toml", "language = 'jelly'\nfooter = 'Ç'");
    folder.write("b.py", "1\n");
    let done = folder.judge(&["count", "a", "absent", "b.py"]);
    assert_eq!(
        done.out,
        "2 +2 bytes  2 chars  jelly  a\n   2 bytes  2 chars  utf-8  b.py\n  hint: the final newline costs 1 byte\n"
    );
    assert!(
        done.code == 2 && done.err.contains("cannot read absent"),
        "{done:?}"
    );
}

#[test]
fn a_sidecar_under_the_wrong_name_is_pointed_out() {
    let folder = Folder::new();
    folder.write("cases.txt", "1 -> 1");
    for name in [
        "a.pl",
        "a.toml",
        "b.pl",
        "b.pl.toml.txt",
        "c.pl",
        "c.pl.toml",
        "c.toml",
        "d.pl",
        "d",
        "d.toml",
        "judge.pl",
        "judge.toml",
    ] {
        folder.write(name, "");
    }
    let hint = "a.toml is not read; as a sidecar, it must be named a.pl.toml";
    assert_eq!(folder.entry(&["a.pl"])["hints"], json!([hint]));
    let done = folder.judge(&["count", "a.pl", "b.pl", "c.pl", "d.pl", "judge.pl"]);
    let hints: Vec<&str> = done
        .out
        .lines()
        .filter_map(|line| line.strip_prefix("  hint: "))
        .collect();
    assert_eq!(
        hints,
        [
            hint,
            "b.pl.toml.txt is not read; as a sidecar, it must be named b.pl.toml"
        ]
    );
}

#[test]
fn count_takes_a_sidecar_for_its_submission() {
    let folder = Folder::new();
    folder.write("a.pl", "12");
    folder.write("a.pl.toml", "flags = ['-p']");
    for args in [&["count", "a.pl.toml"][..], &["count", "a.pl", "a.pl.toml"]] {
        assert_eq!(folder.judge(args).out, "2 +2 bytes  2 chars  utf-8  a.pl\n");
    }
}

#[test]
fn count_reads_standard_input() {
    let done = Folder::new().pipe(&["count", "-", "--lang", "Husk", "--format", "json"], "Σ↔");
    let wanted = json!([{"path": "-", "language": "husk", "bytes": 2, "chars": 2, "encoding": "husk", "extra_bytes": 0, "hints": []}]);
    assert_eq!(done.json(), wanted);
}

#[test]
fn languages_tells_what_is_installed_and_allowed() {
    let folder = Folder::new();
    folder.write(
        "contest/judge.toml",
        "allowed_languages = ['text']\n\
         [languages.text]\nrun = ['cat', '{source}']\nversion = ['echo', 'cat 2 (v1.2.3).']\n\
         [languages.absent]\nrun = ['no-such-tool']\ninstall = 'make it'",
    );
    let list = folder
        .judge(&["languages", "--root", "contest", "--format", "json"])
        .json();
    let facts = |id: &str| {
        let row = list
            .as_array()
            .unwrap()
            .iter()
            .find(|row| row["id"] == id)
            .unwrap();
        json!([
            row["installed"],
            row["version"],
            row["install"],
            row["allowed"]
        ])
    };
    assert_eq!(facts("text"), json!([true, "1.2.3", "", true]));
    assert_eq!(facts("absent"), json!([false, null, "make it", false]));
}

#[test]
fn an_imported_lambda_is_judged_without_its_test_driver() {
    let folder = Folder::new();
    folder.challenge("[checker]\nkind = 'json'", "[1,2]", "[2,1]");
    let link = tio(b"python3\xfff=\\\xfflambda a:a[::-1]\xffprint(f([3]))\nprint(f([]))\xff");
    let done = folder.pipe(&["import", "-"], format!("[Try it online!]({link})"));
    assert_eq!(
        done.out,
        "wrote answer.py (Python 3, 16 bytes) and answer.py.toml\n"
    );
    let entry = folder.entry(&["answer.py", "-c", "answer"]);
    assert_eq!(
        json!([entry["verdict"], entry["score"]]),
        json!(["pass", 16])
    );
    let uncommented = folder
        .read("answer.py.toml")
        .replace("# Most", "#Most")
        .replace("# ", "");
    let sidecar: toml::Table = toml::from_str(&uncommented).unwrap();
    assert_eq!(
        sidecar["footer"].as_str(),
        Some("print(f([3]))\nprint(f([]))")
    );
}

#[test]
fn import_overwrites_nothing() {
    let folder = Folder::new();
    folder.write("a.rb.toml", "# mine");
    let done = folder.judge(&["import", &tio(b"ruby\xff\xffp 1\xff\xff"), "-o", "a.rb"]);
    assert!(
        done.code == 2 && done.err.contains("a.rb.toml already exists"),
        "{done:?}"
    );
    assert_eq!(folder.read("a.rb.toml"), "# mine");
    assert!(!folder.path().join("a.rb").exists());
}

/// What `post` prints for a source that passes, less its last line; and what that line's link holds.
fn post(
    folder: &Folder,
    name: &str,
    source: impl AsRef<[u8]>,
    sidecar: &str,
    args: &[&str],
) -> (String, Answer) {
    folder.write(name, source);
    folder.write(&format!("{name}.toml"), sidecar);
    let done = folder.judge(&[&["post", name], args].concat());
    assert_eq!(done.code, 0, "{done:?}");
    let (text, link) = done.out.rsplit_once("\n\n").unwrap();
    (text.to_owned(), Answer::from_link(link).unwrap())
}

#[test]
fn a_post_has_its_flags_in_the_heading_and_a_link_to_its_code() {
    let folder = Folder::new();
    folder.challenge("", "4\n", "42");
    let (text, link) = post(
        &folder,
        "submissions/answer/a.pl",
        "s/$/2/#```é",
        "flags = ['-p']",
        &[],
    );
    let how = "A full program that reads standard input, and prints the result.";
    assert_eq!(
        text,
        format!("# Perl -p, 12 bytes\n\n````perl\ns/$/2/#```é\n````\n\n{how}")
    );
    assert_eq!((&*link.language, &*link.input), ("perl", "4\n"));
    assert_eq!(
        (link.code, link.flags),
        ("s/$/2/#```é".into(), vec!["-p".to_owned()])
    );
}

#[test]
fn a_post_shows_and_counts_its_header() {
    let folder = Folder::new();
    folder.challenge("", "", "42");
    let (text, _) = post(
        &folder,
        "a.py",
        "1",
        "header = 'print(42)'",
        &["-c", "answer"],
    );
    assert!(
        text.starts_with("# Python 3, 1 + 10 = 11 bytes\n"),
        "{text}"
    );
    assert!(
        text.contains("Header:\n\n```python3\nprint(42)\n```\n"),
        "{text}"
    );
}

#[test]
fn code_that_is_not_text_is_posted_as_a_hex_dump() {
    let folder = Folder::new();
    folder.challenge("", "", "233");
    let source = b"print ord'\xe9'#\x1b[0m";
    folder.write("a.pl", source);
    let text = folder.judge(&["post", "a.pl", "-c", "answer"]).out;
    let dump = "00000000: 7072 696e 7420 6f72 6427 e927 231b 5b30  print ord'.'#.[0\n\
                00000010: 6d                                       m\n";
    assert!(text.contains(dump), "{text}");
    assert!(!text.contains("https:"), "ATO would run the base64 as text");
}

#[test]
fn a_failing_program_gets_no_post() {
    let folder = Folder::new();
    folder.challenge("", "", "42");
    folder.write("a.py", "print(41)");
    for sidecar in ["", "expect = 'wrong'"] {
        folder.write("a.py.toml", sidecar);
        let done = folder.judge(&["post", "a.py", "-c", "answer"]);
        assert_eq!((done.code, &*done.out), (1, ""));
        assert!(
            done.err.contains("WRONG") && done.err.contains("no post"),
            "{done:?}"
        );
    }
}

#[test]
fn a_desert_post_shows_its_demonstration_map() {
    let folder = Folder::new();
    let required = "S........\n.........\n.........\n........E\n";
    let challenge = format!(
        "[checker]\nkind = 'desert'\n[[case]]\nname = 'required'\ninput = '''\n{required}'''"
    );
    folder.write("challenges/one/challenge.toml", challenge);
    let route = folder.pipe(&["solve", "one", "-"], required).out;
    let (text, link) = post(
        &folder,
        "a.py",
        format!("print('''{route}''')"),
        "",
        &["-c", "one"],
    );
    assert!(
        text.ends_with(&format!("Demonstration map:\n\n```text\n{required}```")),
        "{text}"
    );
    assert_eq!(link.input, required);

    let own = "S.........E\n";
    let other = folder.pipe(&["solve", "one", "-"], own).out;
    let source = format!("print('''{other}'''if'E'in input()else'''{route}''')");
    let (text, _) = post(
        &folder,
        "a.py",
        source,
        &format!("demo = '''{own}'''"),
        &["-c", "one"],
    );
    assert!(text.ends_with(&format!("```text\n{own}```")), "{text}");
}

#[test]
fn a_post_counts_characters_where_the_challenge_does() {
    let folder = Folder::new();
    folder.write("cases.txt", "-> é\n");
    folder.write("challenge.toml", "metric = 'chars'");
    folder.write("a.py", "print('é')");
    let post = folder.judge(&["post", "a.py"]).out;
    assert!(post.starts_with("# Python 3, 10 chars\n"), "{post}");
}
