//! The cases that `--fuzz` and `--inputs` make up, and the counterexample that `--save` keeps.

use crate::flags::{again, failure, pasted};

const MAXIMUM: &str =
    "[1, 2, 3] -> 3\n[5, 4] -> 5\n[7] -> 7\n[2, 9, 4] -> 9\n[1, 3, 8, 6, 2] -> 8\n";

const SQUARES: &str = "1 -> 1\n2 -> 4\n3 -> 9\n4 -> 16\n5 -> 25\n";
const FUZZ: [&str; 7] = [
    "a.py",
    "--against",
    "long.py",
    "--fuzz",
    "60",
    "--seed",
    "1",
];

#[test]
fn fuzzing_finds_what_the_examples_miss_and_shrinks_it() {
    let files = [
        ("long.py", "max"),
        ("right.py", "lambda a:sorted(a)[-1]"),
        ("lucky.py", "lambda a:max(a[0],a[-1],a[len(a)//2])"),
    ];
    let folder = pasted(MAXIMUM, &files);
    let fuzzed =
        |name| folder.entry(&[name, "--against", "long.py", "--fuzz", "50", "--seed", "1"]);
    let right = fuzzed("right.py");
    assert_eq!(
        (&right["verdict"], &right["cases"][54]["name"]),
        (&"pass".into(), &"fuzz-50".into())
    );
    assert_eq!(folder.entry(&["lucky.py"])["verdict"], "pass");

    let lucky = fuzzed("lucky.py");
    let failed = failure(&lucky);
    let mut items: Vec<u8> = serde_json::from_str(failed[1][0]["text"].as_str().unwrap()).unwrap();
    items.sort_unstable();
    assert_eq!(items, [1, 2, 3, 4], "{failed}");
    assert!(
        lucky["hints"]
            .to_string()
            .contains("may break a rule of the post")
    );
    assert_eq!(again(&folder, &lucky), failed);
}

#[test]
fn an_input_on_which_the_ungolfed_version_fails_is_dropped() {
    let files = [
        ("odd.sh", "read n;((n%2))&&echo $[2*n]"),
        ("none.sh", "read n;((n==1||n==9))&&echo $[2*n]"),
        ("a.sh", "read n;echo $[n%2*2*n]"),
    ];
    let folder = pasted("1 -> 2\n9 -> 18\n", &files);
    let done = folder.judge(&[
        "run",
        "a.sh",
        "--against",
        "odd.sh",
        "--fuzz",
        "99",
        "--seed",
        "1",
    ]);
    assert!(done.code == 0 && done.out.contains("9 cases"), "{done:?}");
    assert!(
        done.err.contains("only 16 new ones") && done.err.contains("dropped 9 of 16"),
        "{done:?}"
    );
    let done = folder.judge(&["run", "a.sh", "--against", "none.sh", "--fuzz", "99"]);
    assert!(
        done.code == 2 && done.out.contains("fails on every made-up input"),
        "{done:?}"
    );
}

#[test]
fn the_ungolfed_version_tells_whether_a_line_holds_an_output() {
    let files = [
        ("double.sh", "read a b;echo $[2*a]$b"),
        ("sum.sh", "read a b;echo $[a+b]"),
        ("wrong.sh", "echo 0"),
    ];
    let folder = pasted("1 2\n3 6\n", &files);
    for (against, input) in [("double.sh", "1"), ("sum.sh", "1 2")] {
        let entry = folder.entry(&["wrong.sh", "--against", against]);
        assert_eq!(failure(&entry)[1][0]["text"], input, "{against}");
    }
    // Given its length too, `1` makes 2 and `3` makes 4.
    let sum = [("sum.py", "print(sum(map(int,input().split())))")];
    let entry = pasted("1 2\n3 4\n10 5\n", &sum).entry(&["sum.py", "--against", "sum.py"]);
    assert_eq!(entry["verdict"], "pass", "{entry}");
}

#[test]
fn a_marked_output_stands_though_the_ungolfed_version_never_agrees() {
    let folder = pasted("6: 7\n7: 2\n8: 3\n", &[("long.py", "len"), ("a.py", "len")]);
    let done = folder.judge(&["run", "a.py", "--against", "long.py"]);
    assert!(
        done.code == 2 && done.out.contains("(case line-1)"),
        "{done:?}"
    );
}

#[test]
fn fuzzing_learns_nothing_from_a_secret_case() {
    let files = [
        ("a.sh", "cat"),
        ("long.sh", "cat"),
        ("challenge.toml", "secret = ['hidden']"),
        ("cases/hidden.in", "9\n"),
        ("cases/hidden.out", "9\n"),
    ];
    let folder = pasted("1 -> 1\n3 -> 3\n", &files);
    let done = folder.judge(&[
        "run",
        "a.sh",
        "--against",
        "long.sh",
        "--fuzz",
        "9",
        "--seed",
        "1",
    ]);
    assert!(done.err.contains("only 5 new ones"), "{done:?}");
}

#[test]
fn a_table_of_the_written_outputs_fails_just_past_them() {
    let files = [
        ("long.py", "lambda n:n*n"),
        ("a.py", "lambda n:min(n,5)**2"),
    ];
    let entry = pasted(SQUARES, &files).entry(&FUZZ);
    assert_eq!(failure(&entry)[1][0]["text"], "6");
}

#[test]
fn a_sequence_gets_as_many_later_terms_as_are_asked_for() {
    let files = [("long.py", "lambda n:n*n"), ("a.py", "lambda n:n*n%4000")];
    let folder = pasted("1, 4, 9, 16, 25\n", &files);
    let entry = folder.entry(&[&FUZZ[..], &["--sequence"]].concat());
    assert_eq!(failure(&entry)[1][0]["text"], "64");
}

#[test]
fn an_answer_may_be_too_slow_for_an_input_past_the_written_sizes() {
    let files = [
        ("long.py", "lambda n:n*n"),
        ("a.py", "def f(n):\n while n>7:0\n return n*n"),
    ];
    let done =
        pasted(SQUARES, &files).judge(&[&["run", "--time-limit", "0.3"], &FUZZ[..]].concat());
    assert!(
        done.code == 0 && done.out.contains("7 cases (fuzz-3 "),
        "{done:?}"
    );
}

#[test]
fn no_new_input_is_an_error() {
    let folder = pasted("-1 -> 1\n-2 -> 2\n", &[("long.py", "abs"), ("a.py", "abs")]);
    let done = folder.judge(&[&["run"], &FUZZ[..]].concat());
    assert!(
        done.code == 2 && done.out.contains("no new one"),
        "{done:?}"
    );
    let done = folder.judge(&["run", "a.py", "--inputs", "1..3"]);
    assert!(done.code == 2 && done.out.contains("--against"), "{done:?}");
}

#[test]
fn every_integer_of_a_range_is_tried_in_the_written_notation() {
    let files = [
        ("long.py", "lambda n:n*n"),
        ("a.py", "lambda n:n*n-(n==777)"),
    ];
    let folder = pasted("n=1 -> 1\nn=2 -> 4\n", &files);
    let ranged = |range| ["a.py", "--against", "long.py", "--inputs", range];
    assert_eq!(
        folder.entry(&ranged("-3..6"))["cases"]
            .as_array()
            .unwrap()
            .len(),
        10
    );
    let entry = folder.entry(&ranged("-3..1000"));
    assert_eq!(failure(&entry)[0], "input-777");
    assert_eq!(again(&folder, &entry), failure(&entry));
    for bad in ["5..1", "1..", "a..b", "1", "0..99999999999"] {
        let done = folder.judge(&[&["run"], &ranged(bad)[..]].concat());
        assert!(
            done.code == 2 && done.err.contains("as in 1..100"),
            "{done:?}"
        );
    }
    folder.write("cases.txt", "1.5 -> 2.25\n");
    let done = folder.judge(&[&["run"], &ranged("1..5")[..]].concat());
    assert!(
        done.code == 2 && done.out.contains("one integer"),
        "{done:?}"
    );
}

#[test]
fn a_saved_counterexample_is_a_case_and_leaves_the_others_as_they_were() {
    for (cases, long, lucky, other) in [
        (
            MAXIMUM,
            "max",
            "lambda a:max(a[:3])",
            "print(max(eval(input())))",
        ),
        (
            "Truthy\n2\n4\nFalsy\n1\n5\n",
            "lambda n:n%2<1",
            "lambda n:n in(2,4)",
            "lambda n:~n%2",
        ),
        (
            "a1 -> 1a\n0011 -> 1100\n",
            "lambda s:s[::-1]",
            "lambda s:s[::-1]*(len(s)%2<1)",
            "lambda l:''.join(reversed(l))",
        ),
        (
            "1, 2 -> 0.5\n5, 2 -> 2.5\n",
            "lambda a,b:a/b",
            "lambda a,b:a/2",
            "lambda b:lambda a:a/b",
        ),
    ] {
        let folder = pasted(
            cases,
            &[("long.py", long), ("a.py", lucky), ("b.py", other)],
        );
        let before = folder.entry(&["a.py"]);
        assert_eq!(before["verdict"], "pass", "{cases}");
        assert_eq!(
            folder.entry(&[&FUZZ[..], &["--save"]].concat())["verdict"],
            "wrong",
            "{cases}"
        );
        std::fs::remove_file(folder.path().join("long.py")).unwrap();
        assert_eq!(
            failure(&folder.entry(&["a.py"]))[0],
            "counterexample-1",
            "{cases}"
        );
        assert_ne!(folder.entry(&["b.py"])["verdict"], "wrong", "{cases}");
        assert_eq!(folder.read("cases.txt"), cases);
    }
}

#[test]
fn a_saved_long_decimal_does_not_make_the_pastes_short_ones_rounded() {
    let saved = (
        "challenge.toml",
        "[[counterexample]]\ninput = '1, 4'\noutput = '0.25'",
    );
    let folder = pasted(
        "1, 2 -> 0.5\n5, 2 -> 2.5\n",
        &[saved, ("a.py", "lambda a,b:a/b+.001")],
    );
    assert_eq!(failure(&folder.entry(&["a.py"]))[0], "line-1");
}

#[test]
fn the_ungolfed_version_is_saved_where_a_plain_run_needs_it() {
    let folder = pasted(
        "1 -> 1\n2 -> 4\n7\n",
        &[("long.py", "lambda n:n*n"), ("a.py", "lambda n:n**2")],
    );
    assert_eq!(
        folder.entry(&["a.py", "--against", "long.py", "--save"])["verdict"],
        "pass"
    );
    assert_eq!(
        folder.read("challenge.toml"),
        "[random]\nreference = \"long.py\"\n"
    );
    assert_eq!(
        folder.entry(&["a.py", "--fuzz", "3"])["cases"]
            .as_array()
            .unwrap()
            .len(),
        6
    );
}

#[test]
fn verbose_shows_a_table_of_the_public_cases() {
    let files = [
        ("a.py", "lambda a:a[-1]"),
        ("challenge.toml", "secret = ['hidden']"),
        ("cases/hidden.in", "[77]\n"),
        ("cases/hidden.out", "77\n"),
    ];
    let folder = pasted("[1, 2] -> 2\n[4, 3] -> 4\n", &files);
    let shown = folder.judge(&["run", "a.py", "-v", "--keep-going"]).out;
    for row in [
        "case    input   expected  got  result",
        "line-1  [1, 2]  2         2    pass",
        "line-2  [4, 3]  4         3    wrong",
    ] {
        assert!(shown.contains(row), "{shown}");
    }
    assert!(!shown.contains("[77]") && !folder.judge(&["run", "a.py"]).out.contains("result"));
}

#[test]
fn a_new_case_has_the_precision_of_the_paste() {
    let exact = "lambda r:r*3.141592653589793";
    for (long, source, verdict) in [
        (exact, "lambda r:r*3.1416", "pass"),
        ("lambda r:round(r*3.141592653589793,2)", exact, "pass"),
        (exact, "lambda r:r*3.14", "wrong"),
    ] {
        let folder = pasted(
            "1 -> 3.14\n2 -> 6.28\n",
            &[("long.py", long), ("a.py", source)],
        );
        assert_eq!(folder.entry(&FUZZ)["verdict"], verdict, "{source}");
    }
}

#[test]
fn new_inputs_may_give_a_decision_its_other_side() {
    let files = [
        ("long.py", "lambda n:n%3==0"),
        ("a.py", "lambda n:n%3<1"),
        ("b.py", "lambda n:1"),
    ];
    let folder = pasted("Truthy\n3\n6\n", &files);
    let code = |args: &[&str]| {
        folder
            .judge(&[&["run", "--against", "long.py"], args].concat())
            .code
    };
    assert_eq!(
        [
            code(&["a.py", "--inputs", "1..9"]),
            code(&["b.py", "--inputs", "1..9"]),
            code(&["b.py"])
        ],
        [0, 1, 2]
    );
}
