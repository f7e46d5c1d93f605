use serde_json::json;

use crate::common::Folder;

fn with_checker(kind: &str, name: &str, source: &str) -> Folder {
    let folder = Folder::new();
    folder.challenge(
        &format!("[checker]\nkind = '{kind}'\nprogram = '{name}'\nargs = ['2']"),
        "7\n",
        "42\n",
    );
    folder.write(&format!("challenges/answer/{name}"), source);
    folder
}

#[test]
fn an_icpc_checker_gets_its_files_and_gives_its_message() {
    let source = "[ $(cat \"$1\")$(cat \"$2\") = 742 ] || exit 1\n(($(cat) % $4)) || exit 42\necho odd >\"$3judgemessage.txt\";exit 43";
    let folder = with_checker("icpc", "check.sh", source);
    assert_eq!(folder.submit("a.sh", "echo 8", &[])["verdict"], "pass");
    assert_eq!(
        folder.submit("a.sh", "echo 9", &[])["cases"][0]["message"],
        "odd"
    );
}

#[test]
fn a_compiled_testlib_checker_finds_its_header() {
    let source = "#include \"../lib/scan.h\"\nint main(int n, char **v) { return scan(v[2]) % 2 ? fputs(\"odd\", stderr), 1 : 0; }";
    let folder = with_checker("testlib", "src/check.c", source);
    folder.write("challenges/answer/lib/scan.h", "#include <stdio.h>\nint scan(char *p) { int x = 1; fscanf(fopen(p, \"r\"), \"%d\", &x); return x; }");
    assert_eq!(folder.submit("a.sh", "echo 8", &[])["verdict"], "pass");
    assert_eq!(
        folder.submit("a.sh", "echo 9", &[])["cases"][0]["message"],
        "odd"
    );
}

#[test]
fn a_broken_checker_is_never_the_contestants_fault() {
    for (kind, name, source, cause) in [
        ("icpc", "check.sh", "exit 0", "exited with status 0"),
        (
            "icpc",
            "check.sh",
            "exit 43",
            "rejects the expected output itself",
        ),
        ("testlib", "check.sh", "kill -SEGV $$", "SIGSEGV"),
        ("testlib", "check.sh", "exit 3", "exited with status 3"),
        (
            "testlib",
            "check.py",
            "import sys;1/(int(open(sys.argv[2]).read())-8)",
            "ZeroDivisionError",
        ),
        ("testlib", "check.c", "main(){", "does not build"),
    ] {
        let entry = with_checker(kind, name, source).submit("a.sh", "echo 8;exit 1", &[]);
        assert_eq!(
            (&entry["verdict"], &entry["exit"]),
            (&json!("error"), &json!(2)),
            "{entry}"
        );
        assert!(
            entry["cases"][0]["message"]
                .as_str()
                .unwrap()
                .contains(cause),
            "{entry}"
        );
    }
}

#[test]
fn a_decision_wants_two_different_consistent_outputs() {
    let folder = Folder::new();
    folder.write(
        "challenges/answer/cases.txt",
        "Truthy\n2\n4\n6\n8\nFalsy\n3\n5\n",
    );
    for (source, reason) in [
        ("read n;echo $[n%2]", None),
        ("read n;((n%2))&&echo odd", None),
        ("echo 1", Some("decision.same")),
        ("read n;echo $[n%2*n]", Some("decision.inconsistent")),
    ] {
        let entry = folder.submit("a.sh", source, &[]);
        let found = entry["cases"]
            .as_array()
            .unwrap()
            .iter()
            .find_map(|case| case["reason"].as_str());
        assert_eq!(
            (found, entry["verdict"] == "pass"),
            (reason, reason.is_none()),
            "{entry}"
        );
    }
    let last = folder.submit("a.sh", "read n;echo $[n%2*n]", &[])["cases"][5]["name"].clone();
    assert_eq!(
        folder.entry(&["--case", last.as_str().unwrap()])["verdict"],
        "wrong"
    );
    assert_eq!(
        folder.submit("b.py", "lambda n:n%2<1", &[])["verdict"],
        "pass"
    );
}

#[test]
fn any_alternative_output_passes_and_the_nearest_is_shown() {
    let folder = Folder::new();
    folder.write(
        "challenges/answer/challenge.toml",
        "[[case]]\noutput = ['red', 'green']",
    );
    assert_eq!(folder.submit("a.sh", "echo green", &[])["verdict"], "pass");
    let evidence = folder.submit("a.sh", "echo greet", &[])["cases"][0]["evidence"].to_string();
    assert!(
        evidence.contains("gree") && !evidence.contains("red"),
        "{evidence}"
    );
}

#[test]
fn random_cases_follow_the_seed_and_are_made_once_for_all_submissions() {
    let folder = Folder::new();
    let log = folder.write("seeds", "");
    folder.write(
        "challenges/answer/challenge.toml",
        "[random]\ngenerator = 'gen.sh'\nreference = 'solve.sh'\ncount = 4",
    );
    folder.write(
        "challenges/answer/gen.sh",
        format!("echo $1|tee -a {log:?}"),
    );
    folder.write("challenges/answer/solve.sh", "cat");
    folder.write("submissions/answer/a.sh", "cat");
    folder.write("submissions/answer/b.sh", "tee");
    let seeds = |seed| {
        folder.write("seeds", "");
        assert_eq!(folder.judge(&["run", "--trust", "--seed", seed]).code, 0);
        let mut seeds: Vec<String> = folder.read("seeds").lines().map(str::to_owned).collect();
        seeds.sort();
        seeds
    };
    assert_eq!(seeds("1").len(), 4);
    assert_eq!(seeds("1"), seeds("1"));
    assert_ne!(seeds("1"), seeds("2"));
    folder.write("challenges/answer/solve.sh", "cat;exit 1");
    assert_eq!(folder.judge(&["run"]).code, 2);
}

#[test]
fn an_ungolfed_program_or_function_gives_the_expected_outputs() {
    let folder = Folder::new();
    folder.write("double/cases/1.in", "ab\n");
    folder.write("a.sh", "read s;echo $s$s");
    for (long, verdict) in [
        ("print(input() * 2)", "pass"),
        ("def f(text): return text * 2", "pass"),
        ("print(1)", "wrong"),
        ("1/0", "error"),
    ] {
        folder.write("long.py", long);
        assert_eq!(
            folder.entry(&["a.sh", "-c", "./double", "--against", "long.py"])["verdict"],
            verdict,
            "{long}"
        );
    }
}

#[test]
fn an_ungolfed_function_gets_a_cases_arguments() {
    let folder = Folder::new();
    folder.write("long.py", "def p(text): return text * 2");
    for settings in ["", "function = 'p'"] {
        folder.write(
            "challenges/answer/challenge.toml",
            format!("{settings}\n[[case]]\nargs = ['ab']"),
        );
        for (source, verdict) in [("p=lambda s:s+s", "pass"), ("p=lambda s:''", "wrong")] {
            assert_eq!(
                folder.submit("a.py", source, &["--against", "long.py"])["verdict"],
                verdict
            );
        }
    }
}

#[test]
fn a_contestant_cannot_fake_a_checkers_crash() {
    let folder = with_checker(
        "testlib",
        "check.sh",
        "exec >&2;grep -q 42 \"$2\"&&exit;echo got;cat \"$2\";exit 1",
    );
    assert_eq!(
        folder.submit("a.sh", "echo 'Traceback (most recent call last):'", &[])["verdict"],
        "wrong"
    );
}

#[test]
fn cases_that_would_pass_anything_pass_nothing() {
    let folder = Folder::new();
    folder.write("challenges/answer/true.sh", "echo true");
    for settings in [
        "[checker]\nkind = 'decision'\n[random]\ngenerator = 'true.sh'\nreference = 'true.sh'\ncount = 2",
        "output_limit = 1\n[[case]]\noutput = '1'\ntier = 'stretch'",
    ] {
        folder.write("challenges/answer/challenge.toml", settings);
        // Blank lines may trail, so this output could still have become right.
        let source = "echo 1;yes ''|head -3000000";
        assert_eq!(folder.submit("a.sh", source, &[])["verdict"], "error");
    }
    assert_eq!(folder.submit("a.sh", "seq 300000", &[])["verdict"], "wrong");
}

#[test]
fn a_string_in_cases_json_is_its_text_under_any_checker() {
    let folder = Folder::new();
    folder.write(
        "challenges/answer/cases.json",
        r#"[{"input": 1, "output": "a\nb"}]"#,
    );
    for kind in ["lines", "tokens", "json"] {
        folder.write(
            "challenges/answer/challenge.toml",
            format!("[checker]\nkind = '{kind}'"),
        );
        assert_eq!(
            folder.submit("a.sh", "echo a;echo b", &[])["verdict"],
            "pass",
            "{kind}"
        );
    }
}
