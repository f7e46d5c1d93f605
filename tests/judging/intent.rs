//! What a pass may rest on, with real interpreters. The rules themselves are tested in `tests/core/`.

use serde_json::Value;

use crate::common::Folder;

const EVEN: &str = "Truthy\n2\n4\n10\nFalsy\n3\n5\n21\n";

fn judged(cases: &str, (name, source): (&str, &str), args: &[&str]) -> Value {
    let folder = Folder::new();
    folder.write("cases.txt", cases);
    folder.write(name, source);
    folder.entry(&[&[name], args].concat())
}

#[test]
fn a_chosen_exit_status_is_a_spelling_and_an_uncaught_error_is_not() {
    for (source, verdict, words) in [
        ("exit(int(input())%2)", "pass", "exits with 0 for true"),
        (
            "exit(~int(input())%2)",
            "unconfirmed",
            "exits with 0 for false",
        ),
        (
            "1/(~int(input())%2)",
            "unconfirmed",
            "ends with an error for false",
        ),
        (
            "print(1//(~int(input())%2))",
            "unconfirmed",
            "prints two values, of which one may be an error",
        ),
    ] {
        let entry = judged(EVEN, ("a.py", source), &[]);
        assert!(
            entry["verdict"] == verdict && entry["convention"] == words,
            "{entry}"
        );
    }
}

#[test]
fn a_narrowed_run_is_unconfirmed_where_the_whole_one_is() {
    for case in ["line-2", "line-7"] {
        let entry = judged(EVEN, ("a.py", "lambda n:n%2"), &["--case", case]);
        assert_eq!(entry["verdict"], "unconfirmed", "{entry}");
    }
}

#[test]
fn a_case_after_a_failure_does_not_pass_by_an_error() {
    let source = ("a.py", "lambda n:n==5or[n<9,0][n%2*2]");
    for args in [&["--case", "line-6"][..], &["--keep-going"]] {
        let entry = judged(EVEN, source, args);
        let cases = entry["cases"].as_array().unwrap();
        let case = cases.iter().find(|case| case["name"] == "line-6").unwrap();
        assert_eq!(case["verdict"], "crash", "{entry}");
    }
}

#[test]
fn a_languages_own_set_has_no_order_to_confirm() {
    let cases = "6 -> {6, 3, 2, 1}\n7 -> {7, 1}\n";
    for (brackets, verdict) in [(["{", "}"], "pass"), (["[", "]"], "unconfirmed")] {
        let source = format!(
            "lambda n:{}",
            brackets.join("d for d in range(1,n+1)if n%d<1")
        );
        assert_eq!(judged(cases, ("a.py", &source), &[])["verdict"], verdict);
    }
}

#[test]
fn a_sequence_that_is_still_running_has_no_end() {
    for (end, verdict) in [("while 1:0", "pass"), ("", "wrong"), ("1/0", "wrong")] {
        let source = format!("for n in 6,28,496:print(n)\n{end}");
        let entry = judged("6, 28, 496\n", ("a.py", &source), &["--sequence"]);
        assert_eq!(entry["verdict"], verdict, "{entry}");
    }
}

#[test]
fn a_tolerance_that_lets_a_copy_pass_is_no_error() {
    let cases = "0.001 -> 0.0009999998\n0.01 -> 0.0099998333\n";
    let entry = judged(
        cases,
        ("a.py", "from math import sin"),
        &["--tolerance", "1e-3"],
    );
    assert_eq!(entry["verdict"], "pass", "{entry}");
}

#[test]
fn a_pin_that_would_do_the_work_is_the_answers_fault() {
    let folder = Folder::new();
    folder.write("cases.txt", "\"abc\" -> 3\n\"hi\" -> 2\n");
    folder.write("a.py", "lambda s,n:n");
    folder.write("a.py.toml", "input_format = 'the length after the list'");
    let entry = folder.entry(&["a.py"]);
    assert_eq!(entry["cases"][0]["reason"], "convention.copies", "{entry}");
}

#[test]
fn a_failure_is_blamed_on_the_case_that_shows_the_bug() {
    let greater = "3, 2 -> true\n2, 3 -> false\n10, 9 -> true\n";
    let quotients = "2, 3 -> 0.667\n1, 8 -> 0.125\n";
    for (cases, source, place, said) in [
        (
            greater,
            ("a.sh", "[[ $1 > $2 ]]"),
            2,
            "expected true, and how it ended means false",
        ),
        (
            quotients,
            ("a.py", "lambda a,b:a//b"),
            0,
            "expected 0.667, got 0",
        ),
    ] {
        let entry = judged(cases, source, &[]);
        let case = &entry["cases"][place];
        assert!(
            case["verdict"] == "wrong" && case["message"] == said,
            "{entry}"
        );
    }
}

#[test]
fn words_that_come_from_numbers_are_labels() {
    let cases = "3, 3, 3 -> all\n3, 4, 3 -> two\n3, 4, 5 -> none\n";
    let source = "lambda a,b,c:['none','two','all'][(a==b)*(1+(b==c))]";
    assert_eq!(
        judged(cases, ("a.py", source), &[])["verdict"],
        "unconfirmed"
    );
}

#[test]
fn a_far_fetched_format_that_also_runs_casts_no_doubt() {
    let cases = "1, 2 -> true\n2, 2 -> true\n10, 9 -> false\n3, 1 -> false\n";
    assert_eq!(
        judged(cases, ("a.py", "lambda p:p[0]<=p[1]"), &[])["verdict"],
        "pass"
    );
}

#[test]
fn spaces_are_allowed_in_returned_lines_too() {
    let (cases, source) = (
        "1 -> \"*\"\n2 -> \" *\\n**\"\n",
        "lambda n:[' '*(n-i)+'*'*-~i for i in range(n)]",
    );
    for (args, verdict) in [(&[][..], "wrong"), (&["--allow", "spaces"], "pass")] {
        assert_eq!(judged(cases, ("a.py", source), args)["verdict"], verdict);
    }
}
