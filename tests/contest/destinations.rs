//! Where `--report` writes, and where it refuses to.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use crate::common::{Done, Folder, JUDGE, PROJECT, finish};

const INPUTS: [(&str, &str); 9] = [
    ("cases.txt", "1 -> 1\n"),
    ("cases/2.in", "2\n"),
    ("cases/2.out", "2\n"),
    (
        "challenge.toml",
        "checker = { kind = 'testlib', program = 'check.sh' }",
    ),
    ("check.sh", "cmp \"$2\" \"$3\""),
    ("README.md", "Copy it."),
    ("judge.toml", "seed = 1"),
    ("long.sh", "cat -"),
    ("a.sh", "cat"),
];

fn challenge() -> Folder {
    let folder = Folder::new();
    INPUTS
        .iter()
        .for_each(|(name, text)| _ = folder.write(name, text));
    folder
}

fn shell(folder: &Folder, script: &str) -> Done {
    let mut command = Command::new("sh");
    finish(
        command
            .args(["-c", script, JUDGE])
            .current_dir(folder.path()),
        b"",
    )
}

#[test]
fn no_file_that_a_run_reads_is_overwritten_under_any_name() {
    let folder = challenge();
    let inside = |name: &str| folder.path().join(name);
    symlink("cases.txt", inside("soft")).unwrap();
    symlink("cases", inside("there")).unwrap();
    fs::hard_link(inside("cases.txt"), inside("hard")).unwrap();
    let spellings = [
        "soft",
        "hard",
        "there/2.in",
        "there/../a.sh",
        "new/../cases.txt",
    ];
    for name in INPUTS.map(|(name, _)| name).into_iter().chain(spellings) {
        let report = format!("--report=json={name}");
        let done = folder.judge(&["run", "a.sh", "--against", "long.sh", &report]);
        assert!(
            done.code == 2 && done.err.contains("would overwrite"),
            "{name}: {done:?}"
        );
        assert_eq!(done.out, "", "{name} is refused before any judging");
    }
    let appending = shell(
        &folder,
        r#""$0" run a.sh --report json=/dev/stdout >> cases.txt"#,
    );
    assert_eq!(appending.code, 2);
    for (name, text) in INPUTS {
        assert_eq!(folder.read(name), text);
    }
}

#[test]
fn a_saved_report_is_replaced_by_a_run_but_not_by_its_own_rendering() {
    let folder = challenge();
    for _ in 0..2 {
        assert_eq!(
            folder.judge(&["run", "a.sh", "--report=json=r.json"]).code,
            0
        );
    }
    let saved = folder.read("r.json");
    for source in ["r.json", "- < r.json"] {
        let done = shell(
            &folder,
            &format!(r#""$0" report {source} --report html=./r.json"#),
        );
        assert!(done.code == 2 && folder.read("r.json") == saved, "{done:?}");
    }
}

#[test]
fn two_reports_cannot_share_a_file_that_is_still_to_be_made() {
    let folder = challenge();
    symlink("out/r", folder.path().join("link")).unwrap();
    for twin in ["./out/r", "out/../out/r", "link"] {
        let twin = format!("--report=html={twin}");
        let done = folder.judge(&["run", "a.sh", "--report=json=out/r", &twin]);
        assert!(done.code == 2 && done.err.contains("twice"), "{done:?}");
    }
    assert_eq!(folder.judge(&["run", "a.sh", "--report=json=link"]).code, 0);
    assert!(folder.read("out/r").starts_with('{'));
}

#[test]
fn a_stream_that_is_already_open_is_written_through() {
    let folder = challenge();
    for (name, fd) in [
        ("/dev/stdout", 1),
        ("/dev/stderr", 2),
        ("/dev/fd/7", 7),
        ("log", 1),
    ] {
        for redirection in [">", ">>"] {
            folder.write("log", "");
            let run = format!(r#""$0" run a.sh --report markdown={name}"#);
            let script = format!(
                "{{ echo earlier >&{fd}; {run}; echo later >&{fd}; }} {fd}{redirection} log"
            );
            shell(&folder, &script);
            let log = folder.read("log");
            let is_whole = log.starts_with("earlier\n") && log.ends_with("|\nlater\n");
            assert!(is_whole && log.contains("# Leaderboard"), "{script}: {log}");
        }
    }
    let piped = folder.judge(&["run", "a.sh", "--report=markdown=/dev/stdout"]);
    assert!(piped.out.contains("# Leaderboard"), "{piped:?}");
}

const FORMATS: [&str; 6] = ["text", "json", "junit", "markdown", "html", "github"];

#[test]
fn a_report_replaces_only_nothing_or_its_like_unless_it_is_forced() {
    let folder = challenge();
    folder.write("wrong.sh", "seq 99999");
    folder.write("f.py", "lambda s:s");
    let others = [
        "# Report\n\nMine.\n",
        "{\"format\": 1}",
        "<!doctype html>",
        "::notice::mine",
    ];
    for (place, format) in FORMATS.into_iter().enumerate() {
        let report = format!("--report={format}={format}");
        folder.write(format, "");
        for flags in [
            &["wrong.sh", "--sandbox=off", "--quick"][..],
            &["f.py", "--driver=lambda s:f(s)"],
            &["a.sh"],
            &["a.sh"],
        ] {
            let done = folder.judge(&[&["run", &report], flags].concat());
            assert!(done.code < 2, "{format}: {done:?}");
        }
        let own = folder.read(format);
        let other = others[place % others.len()];
        for (text, format) in [
            (other, format),
            (&format!("Mine:\n{own}"), format),
            (&own, FORMATS[5 - place]),
        ] {
            folder.write("kept", text);
            let report = format!("--report={format}=kept");
            let done = folder.judge(&["run", "a.sh", &report]);
            assert!(
                done.code == 2 && done.err.contains("--force") && done.out.is_empty(),
                "{done:?}"
            );
            assert_eq!(folder.read("kept"), text);
        }
    }
    assert_eq!(
        folder.judge(&["report", "json", "--report=json=kept"]).code,
        2
    );
    assert_eq!(
        folder
            .judge(&["run", "a.sh", "--report=json=kept", "--force"])
            .code,
        0
    );
    assert!(folder.read("kept").starts_with('{'));
    assert_eq!(
        folder
            .judge(&["run", "a.sh", "--report=json=a.sh", "--force"])
            .code,
        2
    );
}

#[test]
fn a_stored_report_is_replaced() {
    let folder = challenge();
    for fixture in ["format-1", "format-1-added-keys"] {
        let stored = format!("{PROJECT}/tests/fixtures/{fixture}/report.json");
        folder.write("r.json", fs::read(stored).unwrap());
        assert_eq!(
            folder.judge(&["run", "a.sh", "--report=json=r.json"]).code,
            0
        );
    }
}
