//! Challenges with many right outputs, by `--valid`, and with random ones, by `--repeat`.

use crate::common::{Done, Folder, PROJECT};
use crate::flags::{again, failure, pasted};

const FACTORS: &str = "4 -> 2\n15 -> 3\n49 -> 7\n";
const IS_FACTOR: &str = "lambda n,d:1<d<n and n%d<1";
const FACES: &str = "2 -> 1 or 2\n3 -> 1 or 2 or 3\n";

fn run(cases: &str, predicate: &str, source: &str, flags: &[&str]) -> Done {
    let source = source.replace("RANDOM", "from random import*\n");
    let folder = pasted(cases, &[("ok.py", predicate), ("a.py", &source)]);
    let valid = if predicate.is_empty() {
        &[][..]
    } else {
        &["--valid", "ok.py"]
    };
    folder.judge(&[&["run", "a.py"], valid, flags].concat())
}

#[test]
fn a_predicate_gets_values_whatever_the_notation_and_the_convention() {
    let (pairs, sums) = (
        "5 2 -> 2 3\n9 3 -> 3 3 3\n",
        "lambda n,k,l:sum(l)==n and len(l)==k",
    );
    for (cases, predicate, source, code) in [
        (
            FACTORS,
            IS_FACTOR,
            "lambda n:max(d for d in range(1,n)if n%d<1)",
            0,
        ),
        (FACTORS, IS_FACTOR, "lambda n:n", 1),
        (
            "5, 1\n2, 7\n",
            "lambda a,b,p:sum(p)==a+b",
            "lambda a,b:[a+b,0]",
            0,
        ),
        (
            "ab, c\nd, ef\n",
            "lambda a,b,o:o in(a+b,b+a)",
            "lambda a,b:b+a",
            0,
        ),
        (FACTORS, IS_FACTOR, "lambda n:'two'", 1),
        (pairs, sums, "lambda n,k:[n]+[0]*~-k", 0),
        (
            pairs,
            sums,
            "n=int(input());print(n,*[0]*~-int(input()),sep='\\n')",
            0,
        ),
        (pairs, sums, "lambda n,k:[n]", 1),
        (
            "5 2\n9 3\n",
            sums,
            "n,k=map(int,input().split());print(n,*[0]*~-k)",
            0,
        ),
        (
            "abc -> bca\nno -> on\n",
            "lambda s,t:s!=t and sorted(s)==sorted(t)",
            "print(input()[::-1])",
            0,
        ),
        (
            "6 -> [2, 3]\n8 -> [2, 4]\n",
            "lambda n,l,w:len(l)==len(w)and l[0]*l[1]==n",
            "lambda n:[1,n]",
            0,
        ),
    ] {
        let done = run(cases, predicate, source, &[]);
        assert_eq!(done.code, code, "{source}: {done:?}");
    }
}

#[test]
fn under_a_predicate_nothing_passes_by_copying_or_by_luck() {
    let sorted = "lambda a,b,l:l==sorted([a,b])";
    assert_eq!(
        run(
            "2, 1 -> [1, 2]\n9, 4 -> [4, 9]\n",
            sorted,
            "lambda*a:a",
            &[]
        )
        .code,
        1
    );
    let done = run(
        "5, 2 -> 3\n9, 4 -> 2\n",
        "lambda a,b,r:0<r<a",
        "lambda a,b:b-1 if b>4 else 0",
        &[],
    );
    assert!(
        done.code == 1 && done.out.contains("UNCONFIRMED"),
        "{done:?}"
    );
}

#[test]
fn a_predicate_at_fault_is_an_error_and_nothing_is_saved() {
    for (cases, predicate, said) in [
        (
            FACTORS,
            "lambda n,d:d!=7",
            "(case line-3): the predicate ok.py rejects the written output",
        ),
        (FACTORS, "lambda n,d:m", "NameError"),
        (FACTORS, "def f(n,d", "SyntaxError"),
        ("4\n6\n", "lambda:1", "cannot take these arguments"),
        (
            "Truthy\n1\nFalsy\n2\n",
            IS_FACTOR,
            "cannot go with a decision",
        ),
    ] {
        let folder = pasted(cases, &[("ok.py", predicate), ("a.py", "lambda n:1")]);
        let done = folder.judge(&["run", "a.py", "--valid", "ok.py", "--save"]);
        assert!(
            done.code == 2 && [&*done.out, &done.err].concat().contains(said),
            "{done:?}"
        );
        assert_eq!(folder.path().read_dir().unwrap().count(), 3);
    }
}

#[test]
fn a_predicate_sees_many_outputs_in_one_process() {
    let folder = pasted("1 -> 1\n", &[("a.py", "abs"), ("log", "")]);
    let log = folder.path().join("log");
    folder.write(
        "ok.py",
        format!("open({log:?},'a').write('.')\nlambda n,r:n==r"),
    );
    let entry = folder.entry(&["a.py", "--valid", "ok.py", "--inputs", "1..300", "--trust"]);
    assert_eq!(
        (&entry["verdict"], entry["cases"].as_array().unwrap().len()),
        (&"pass".into(), 300)
    );
    assert!(
        (1..60).contains(&folder.read("log").len()),
        "{}",
        folder.read("log")
    );
}

#[test]
fn both_flags_are_saved_and_an_audit_tries_the_predicate() {
    let die = "import random\nlambda n:random.randint(1,n)";
    let folder = pasted(
        "2\n3\n",
        &[
            ("ok.py", "lambda n,r:r in range(1,n+1)"),
            ("a.py", die),
            ("b.py", "lambda n:1"),
        ],
    );
    assert_eq!(
        folder
            .judge(&[
                "run", "a.py", "--valid", "ok.py", "--repeat", "30", "--save"
            ])
            .code,
        0
    );
    assert_eq!(
        (
            folder.judge(&["run", "a.py"]).code,
            folder.judge(&["run", "b.py"]).code
        ),
        (0, 1)
    );
    assert!(folder.judge(&["list", "."]).out.contains("valid"));
    assert_eq!(folder.judge(&["audit", "."]).code, 0);
    folder.write("ok.py", "lambda n,r:1");
    assert!(
        folder
            .judge(&["audit", "."])
            .out
            .contains("accepts anything")
    );
}

#[test]
fn random_outputs_must_all_be_right_and_must_vary() {
    let (is_face, is_shuffle) = ("lambda n,r:1<=r<=n", "lambda l,r:sorted(l)==sorted(r)");
    for (cases, predicate, source, said) in [
        (FACES, "", "RANDOMlambda n:randint(1,n)", "PASS"),
        (
            FACES,
            "",
            "RANDOMlambda n:randint(1,2)",
            "line-2: 3 never came up in 200 runs",
        ),
        (
            FACES,
            "",
            "RANDOMlambda n:randint(1,n)+(random()<.1)*9",
            "expected",
        ),
        ("1\n2\n4\n", is_face, "RANDOMlambda n:randint(1,n)", "PASS"),
        (
            "1\n2\n4\n",
            is_face,
            "RANDOMlambda n:print(random())or 1",
            "200 × 1",
        ),
        (
            "2, 5\n1, 9\n",
            "lambda a,b,r:a<=r<=b",
            "RANDOMlambda b,a:randint(a,b)",
            "second input first",
        ),
        ("[1, 2, 3]\n", is_shuffle, "RANDOMshuffle", "PASS"),
        (
            "[1, 2, 3]\n",
            is_shuffle,
            "RANDOMlambda l:sample(l,2)",
            "the predicate ok.py rejects",
        ),
    ] {
        let done = run(cases, predicate, source, &["--repeat", "200"]);
        let passes = ["PASS", "second input first"].contains(&said);
        assert!(
            done.out.contains(said) && (done.code == 0) == passes,
            "{source}: {done:?}"
        );
        assert!(!done.out.contains("fresh process"), "{done:?}");
    }
}

#[test]
fn a_missing_alternative_is_missed_again() {
    let folder = pasted(FACES, &[("a.sh", "echo $[RANDOM%2+1]")]);
    let entry = folder.entry(&["a.sh", "--repeat", "40"]);
    assert_eq!(again(&folder, &entry)[0], failure(&entry)[0]);
}

#[test]
fn too_few_repeats_and_repeats_of_one_right_output_are_refused() {
    let done = run(FACES, "", "abs", &["--repeat", "10"]);
    assert!(
        done.code == 2 && done.err.contains("at least 19"),
        "{done:?}"
    );
    let done = run(FACTORS, "", "abs", &["--repeat", "100"]);
    assert!(
        done.code == 2 && done.err.contains("one right output"),
        "{done:?}"
    );
}

#[test]
fn a_crash_under_an_outside_checker_names_the_key_for_conventions() {
    let settings = (
        "challenge.toml",
        "[checker]\nkind = 'testlib'\nprogram = 'ok.sh'",
    );
    let files = [
        settings,
        ("ok.sh", "cmp -s \"$2\" \"$3\""),
        ("a.py", "print(int(input())+int(input()))"),
    ];
    let done = pasted("1 2 -> 3\n", &files).judge(&["run", "a.py"]);
    assert!(done.out.contains("io = \"flexible\""), "{done:?}");
}

#[test]
fn a_stored_challenge_with_a_predicate_repeats_and_a_counterexample_is_read_whole() {
    let die = format!("{PROJECT}/tests/fixtures/format-1-2.0.0/die");
    let folder = Folder::new();
    for (source, verdict) in [
        ("import random\nlambda n:random.randint(1,n)", "pass"),
        ("lambda n:1", "wrong"),
    ] {
        folder.write("a.py", source);
        let entry = folder.entry(&["a.py", "-c", &die]);
        assert_eq!(entry["verdict"], verdict, "{entry}");
        assert_eq!(entry["cases"][2]["name"], "counterexample-1");
    }
}
