//! The flags of `judge run` that stand in for a file.

use serde_json::Value;

use crate::common::Folder;

pub fn pasted(cases: &str, files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("cases.txt", cases);
    files
        .iter()
        .for_each(|(name, source)| _ = folder.write(name, source));
    folder
}

/// The failure of the command that an entry gives to reproduce its own.
pub fn again(folder: &Folder, entry: &Value) -> Value {
    let words = shlex::split(entry["again"].as_str().unwrap()).unwrap();
    failure(&folder.entry(&Vec::from_iter(words[2..].iter().map(String::as_str))))
}

/// The name and the evidence of the failing case.
pub fn failure(entry: &Value) -> Value {
    let cases = entry["cases"].as_array().unwrap();
    let failed = cases
        .iter()
        .find(|case| case["verdict"] == "wrong")
        .unwrap_or_else(|| panic!("{entry}"));
    serde_json::json!([failed["name"], failed["evidence"]])
}

#[test]
fn each_flag_passes_what_fails_without_it() {
    for (cases, name, source, flag) in [
        ("4 -> 8\n", "a.pl", "$_*=2", "--flags=-p"),
        (
            "1 -> 0.3\n2 -> 0.7\n",
            "a.py",
            "lambda n:n/2.5",
            "--tolerance=0.2",
        ),
        ("1 -> x 0.3\n", "a.sh", "echo x 0.4", "--tolerance=0.2"),
        (
            "3 -> [0, 1, 2]\n",
            "a.py",
            "lambda n:range(n)[::-1]",
            "--any-order",
        ),
        ("1, 4, 9, 16\n", "a.py", "lambda n:~n*~n", "--sequence"),
    ] {
        let folder = pasted(cases, &[(name, source)]);
        assert_eq!(folder.entry(&[name, flag])["verdict"], "pass", "{flag}");
        assert_ne!(folder.judge(&["run", name]).code, 0, "{flag}");
    }
}

#[test]
fn flags_are_counted_and_repeated_in_the_command_for_a_failure() {
    let folder = pasted("4 -> 8\n5 -> 11\n", &[("a.pl", "$_*=2")]);
    let entry = folder.entry(&[
        "a.pl",
        "--flags",
        "-p -l",
        "--tolerance",
        "0.01",
        "--any-order",
    ]);
    assert_eq!(entry["extra_bytes"], 5);
    assert_eq!(again(&folder, &entry), failure(&entry));
}

#[test]
fn a_flag_that_the_checker_cannot_use_is_an_error() {
    let folder = pasted("", &[("a.sh", "cat")]);
    for flag in ["--tolerance=0.1", "--any-order", "--sequence"] {
        let done = folder.judge(&["run", "a.sh", "-c", "hitori", flag]);
        assert!(
            done.code == 2 && done.err.contains("this one is `hitori`"),
            "{done:?}"
        );
    }
}

#[test]
fn debug_output_on_a_pass_is_shown_only_when_asked_for() {
    let cases: String = (1..=9).map(|n| format!("{n} -> {}\n", 2 * n)).collect();
    let folder = pasted(
        &cases,
        &[
            ("f.py", "lambda n:print('seen',n)or 2*n"),
            ("a.sh", "read n;echo seen $n>&2;echo $[2*n]"),
        ],
    );
    for name in ["f.py", "a.sh"] {
        let shown = folder.judge(&["run", name, "--verbose"]).out;
        assert!(
            (1..=9).all(|n| shown.contains(&format!("seen {n}"))),
            "{shown}"
        );
        assert!(!folder.judge(&["run", name]).out.contains("seen"));
    }
}

#[test]
fn a_failure_that_a_freedom_would_pass_keeps_its_debug_output() {
    let folder = pasted("4 -> 8\n", &[("a.py", "lambda n:print('dbg'+'5')or 9")]);
    assert!(folder.judge(&["run", "a.py"]).out.contains("dbg5"));
}
