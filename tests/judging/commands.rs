use std::process::Stdio;

use serde_json::json;

use crate::common::Folder;

#[test]
fn what_gen_makes_solve_answers_and_check_passes() {
    let folder = Folder::new();
    for challenge in ["desert", "hitori", "boggle"] {
        let generate = |seed| {
            folder
                .judge(&["gen", challenge, "--seed", seed, "--size", "7"])
                .out
        };
        assert_eq!(generate("1"), generate("1"));
        assert_ne!(generate("1"), generate("2"));
        folder.write("in", generate("1"));
        let answer = folder.judge(&["solve", challenge, "in"]).out;
        assert_eq!(
            folder.pipe(&["check", challenge, "in", "-"], answer).out,
            "PASS\n"
        );
        assert_eq!(folder.pipe(&["check", challenge, "in", "-"], "").code, 1);
    }
}

#[test]
fn check_takes_a_case_by_name_and_an_output_format() {
    let folder = Folder::new();
    let args = ["check", "hitori", "example-1", "-", "--format", "json"];
    let done = folder.pipe(&[&args[..], &["--as", "indices"]].concat(), "0 2 10 13");
    assert_eq!(
        done.json(),
        json!({"verdict": "pass", "reason": null, "message": null})
    );
    assert_eq!(
        folder.pipe(&args, "0 2 10 13").json()["reason"],
        "hitori.malformed"
    );
}

#[test]
fn a_random_case_is_named_with_its_seed() {
    let folder = Folder::new();
    assert!(
        folder
            .judge(&["solve", "hitori", "random-4-1"])
            .err
            .contains("--seed")
    );
    let answer = folder
        .judge(&["solve", "hitori", "random-4-1", "--seed", "3"])
        .out;
    assert_eq!(
        folder
            .pipe(
                &["check", "hitori", "random-4-1", "-", "--seed", "3"],
                answer
            )
            .code,
        0
    );
}

#[test]
fn check_and_solve_serve_a_challenge_of_ones_own() {
    let folder = Folder::new();
    folder.challenge("", "1 2\n", "3\n");
    folder.write("in", "1 2\r\n");
    assert_eq!(
        folder.judge(&["solve", "answer", "in", "only"]).out,
        "3\n\n3\n"
    );
    assert_eq!(folder.pipe(&["check", "answer", "in", "-"], "4").code, 1);
    folder.write("in", "5 5\n");
    assert_eq!(folder.pipe(&["check", "answer", "in", "-"], "10").code, 2);
}

#[test]
fn list_shows_the_challenges_and_ones_formats_and_cases() {
    let folder = Folder::new();
    folder.challenge("title = 'Mine'", "", "1");
    let all = folder.judge(&["list", "--format", "json"]).json();
    let names: Vec<_> = all
        .as_array()
        .unwrap()
        .iter()
        .map(|challenge| challenge["name"].as_str().unwrap())
        .collect();
    assert_eq!(names, ["answer", "boggle", "desert", "hitori"]);
    let page = folder.judge(&["list", "hitori"]).out;
    assert!(
        ["154306", "inverse-mask", "example-5"]
            .iter()
            .all(|part| page.contains(part)),
        "{page}"
    );
}

#[test]
fn bad_usage_exits_2_and_says_what_to_do() {
    let folder = Folder::new();
    folder.write("a.sh", "");
    for (args, advice) in [
        ("run", "no submissions/ folder"),
        ("run b.sh -c hitori", "cannot read b.sh"),
        ("run a.sh -c hitory", "`hitori`"),
        ("run a.sh -c hitori --lang pyton3", "`python3`"),
        ("run a.sh -c hitori --shard 1/2", "needs --seed"),
        ("run a.sh -c hitori --shard 3/2 --seed 1", "I from 1 to N"),
        ("run a.sh -c hitori --time-limit inf", "number of seconds"),
        ("run a.sh -c hitori --seed 9007199254740992", "--seed"),
        ("run a.sh -c hitori --report pdf=x", "junit"),
        ("run a.sh -c hitori --case [", "--case"),
        (
            "run a.sh -c hitori --report html=x --report json=x",
            "twice",
        ),
        ("check hitori exmple-1 a.sh", "`example-1`"),
        ("gen hitori --size 31", "30"),
    ] {
        let done = folder.judge(&args.split(' ').collect::<Vec<_>>());
        assert!(
            done.code == 2 && done.err.contains(advice),
            "{args}: {done:?}"
        );
    }
}

#[test]
fn a_source_may_come_on_standard_input() {
    let folder = Folder::new();
    folder.challenge("", "", "42\n");
    assert_eq!(
        folder
            .pipe(&["run", "-", "-c", "answer", "--lang", "bash"], "echo 42")
            .code,
        0
    );
}

#[test]
fn colour_is_off_in_a_pipe_unless_it_is_asked_for() {
    let folder = Folder::new();
    let check = |colour| {
        folder
            .pipe(
                &["check", "hitori", "example-1", "-", "--color", colour],
                "",
            )
            .out
    };
    assert!(!check("auto").contains('\x1b') && check("always").contains('\x1b'));
}

#[test]
fn a_closed_pipe_is_silent_and_keeps_the_verdict() {
    let folder = Folder::new();
    folder.challenge("", "", "42\n");
    folder.write("submissions/answer/a.sh", "echo 41");
    for (args, code) in [
        (&["run"][..], 1),
        (&["solve", "hitori", "example-1"], 0),
        (&["list"], 0),
        (&["completions", "zsh"], 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let done = folder
            .command(args)
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert_eq!(
            (done.status.code(), done.stderr),
            (Some(code), Vec::new()),
            "{args:?}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_gives_one_line() {
    let folder = Folder::new();
    folder.challenge("", "", "42\n");
    folder.write("submissions/answer/a.sh", "echo 42");
    for args in [
        &["run"][..],
        &["solve", "hitori", "example-1"],
        &["list"],
        &["run", "--report", "json=/dev/full"],
    ] {
        let full = std::fs::File::options()
            .write(true)
            .open("/dev/full")
            .unwrap();
        let done = folder
            .command(args)
            .stdout(full)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        let said = String::from_utf8(done.stderr).unwrap();
        assert!(
            done.status.code() == Some(2)
                && said.lines().count() == 1
                && said.contains("No space left"),
            "{said}"
        );
    }
}

#[test]
fn an_input_file_stands_for_the_case_that_it_matches_best() {
    let folder = Folder::new();
    folder.challenge("[[case]]\ninput = 'ab'\noutput = '2'", "ab ", "3");
    assert_eq!(folder.pipe(&["solve", "answer"], "ab \n").out, "3\n");
    assert_eq!(folder.pipe(&["solve", "answer"], "ab\n").out, "2\n");
}

#[test]
fn a_report_never_takes_the_place_of_what_is_judged() {
    let folder = Folder::new();
    folder.write("a.py", "print(1)");
    folder.write("a.py.toml", "# mine");
    for report in ["json=./a.py", "text=a.py.toml"] {
        let done = folder.judge(&["run", "a.py", "-c", "boggle", "--force", "--report", report]);
        assert!(
            done.code == 2 && done.err.contains("would overwrite a.py"),
            "{done:?}"
        );
    }
    assert_eq!(
        folder.read("a.py") + &folder.read("a.py.toml"),
        "print(1)# mine"
    );
}
