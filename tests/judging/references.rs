//! A reference and an `--against` file are called as a submission is.

use crate::common::Folder;

#[test]
fn a_references_sidecar_is_read() {
    let folder = Folder::new();
    folder.write("cases.txt", "2\n5\n");
    folder.write("challenge.toml", "[random]\nreference = 'double.pl'");
    folder.write("double.pl", "$_*=2");
    folder.write("double.pl.toml", "flags = ['-p']");
    for (source, verdict) in [("read n;echo $[n+n]", "pass"), ("", "wrong")] {
        folder.write("a.sh", source);
        assert_eq!(folder.entry(&["a.sh"])["verdict"], verdict);
    }
}

#[test]
fn a_reference_that_contradicts_the_written_cases_is_an_error() {
    let folder = Folder::new();
    folder.write(
        "challenges/answer/challenge.toml",
        "[random]\ngenerator = 'seven.sh'\nreference = 'square.pl'\ncount = 1",
    );
    folder.write("challenges/answer/cases.txt", "2 -> 4\n3 -> 6\n");
    folder.write("challenges/answer/seven.sh", "echo 7");
    folder.write("challenges/answer/square.pl", "print<>**2");
    let entry = folder.submit("a.pl", "print<>*2", &[]);
    assert_eq!(
        (entry["verdict"].as_str(), entry["exit"].as_i64()),
        (Some("error"), Some(2))
    );
    let message = entry["cases"][2]["message"].as_str().unwrap();
    assert!(
        message.contains("square.pl contradicts challenges/answer/cases.txt, line 2"),
        "{message}"
    );
}

#[test]
fn an_ungolfed_version_may_have_a_convention_of_its_own() {
    let folder = Folder::new();
    folder.write(
        "cases.txt",
        "[1, 2], 3 -> [3, 6]\n[5], 2 -> [10]\n[4, 1], 7\n",
    );
    folder.write(
        "long.py",
        "def scale(k, items):\n    for item in items:\n        print(item * k)\n",
    );
    for (source, verdict) in [
        ("lambda a,k:[x*k for x in a]", "pass"),
        ("lambda a,k:[x*k%20for x in a]", "wrong"),
    ] {
        folder.write("a.py", source);
        assert_eq!(
            folder.entry(&["a.py", "--against", "long.py"])["verdict"],
            verdict
        );
    }
}

#[test]
fn the_time_and_memory_limits_reach_an_ungolfed_version() {
    let folder = Folder::new();
    folder.write("cases.txt", "1\n");
    folder.write("a.sh", "echo 1");
    // Each program is told its memory limit, which is quicker to see than its time limit.
    folder.write(
        "judge.toml",
        "[languages.told]\nextensions = ['told']\nrun = ['echo', '{memory}']",
    );
    folder.write("long.told", "");
    let entry = folder.entry(&["a.sh", "--against", "long.told", "--memory-limit", "3000"]);
    assert!(
        entry["cases"][0]["message"].to_string().contains("3000"),
        "{entry}"
    );
    folder.write("long.sh", "ulimit -t");
    let seconds = |limit| {
        let entry = folder.entry(&["a.sh", "--against", "long.sh", "--time-limit", limit]);
        entry["cases"][0]["message"].as_str().unwrap().to_owned()
    };
    assert_ne!(seconds("5"), seconds("60"));
}

#[test]
fn an_ungolfed_version_need_not_quote_its_strings() {
    let folder = Folder::new();
    folder.write(
        "cases.txt",
        "\"ab1\" -> \"1ba\"\n\"120\" -> \"021\"\n\"7\" -> \"7\"\n",
    );
    folder.write("long.py", "lambda s:s[::-1]");
    folder.write("long.sh", "tr -d '\"'|rev");
    folder.write("right.py", "lambda s:''.join(reversed(s))");
    folder.write("wrong.py", "lambda s:s[::-1].lstrip('0')");
    for long in ["long.py", "long.sh"] {
        for (source, verdict) in [("right.py", "pass"), ("wrong.py", "wrong")] {
            let entry = folder.entry(&[source, "--against", long, "--fuzz", "9", "--seed", "1"]);
            assert_eq!(entry["verdict"], verdict, "{long}: {entry}");
        }
    }
}

#[test]
fn a_references_output_is_a_string_only_where_it_means_one() {
    let (letters, turned) = (
        "1 -> \"a\"\n2 -> \"b\"\n3\n",
        "\"ab\" -> \"ba\"\n\"a''\" -> \"'a'\"\n",
    );
    for (cases, long, right, wrong) in [
        (
            letters,
            "print(repr({1:'a',2:'b'}.get(int(input()))))",
            "print(repr({1:'a',2:'b'}.get(int(input()))))",
            "print(repr({1:'a',2:'b'}.get(int(input()),'None')))",
        ),
        (
            letters,
            "lambda n:['a','b',[1,2]][n-1]",
            "lambda n:['a','b',(1,2)][n-1]",
            "lambda n:'abc'[n-1]",
        ),
        (
            "1 -> 2\n2 -> 4\n3\n",
            "lambda n:n%3*2or'Fizz'",
            "lambda n:n%3*2or'Fizz'",
            "lambda n:2*n",
        ),
        (
            "1 -> \"a\"\n3\n",
            "lambda n:'a'*n+'\\n'",
            "lambda n:'a'*n",
            "lambda n:'a'",
        ),
        (
            turned,
            "s=input();print(s[-1:]+s[:-1])",
            "lambda s:s[-1:]+s[:-1]",
            "lambda s:(s[-1:]+s[:-1]).strip(\"'\")",
        ),
    ] {
        let folder = Folder::new();
        folder.write("cases.txt", cases);
        folder.write("long.py", long);
        for (source, verdict) in [(right, "pass"), (wrong, "wrong")] {
            folder.write("a.py", source);
            let entry = folder.entry(&["a.py", "--against", "long.py"]);
            assert_eq!(entry["verdict"], verdict, "{long}: {entry}");
        }
    }
}

#[test]
fn a_made_up_case_has_a_whole_call_too() {
    let folder = Folder::new();
    folder.write("cases.txt", "rgb(1, 2, 3) -> 6\nrgb(4, 5, 9) -> 18\n");
    folder.write("long.py", "lambda a,b,c:a+b+c");
    folder.write("a.py", "lambda s:sum(eval(s[3:]))");
    let entry = folder.entry(&["a.py", "--against", "long.py", "--fuzz", "5", "--seed", "1"]);
    assert_eq!(entry["verdict"], "pass", "{entry}");
}

#[test]
fn an_ungolfed_version_that_contradicts_a_written_output_is_an_error() {
    let folder = Folder::new();
    let squares: String = (1..=10).map(|n| format!("{n} -> {}\n", n * n)).collect();
    folder.write("cases.txt", squares);
    folder.write("a.py", "lambda n:n**2%100");
    for (long, said) in [
        (
            "lambda n:n*n%100",
            "long.py contradicts ./cases.txt, line 10 (case line-10): expected 100, got 0",
        ),
        ("lambda n:n*m", "NameError"),
        ("def f(n:", "SyntaxError"),
    ] {
        folder.write("long.py", long);
        let done = folder.judge(&["run", "a.py", "--against", "long.py"]);
        assert!(done.code == 2 && done.out.contains(said), "{done:?}");
    }
}

#[test]
fn an_ungolfed_function_makes_many_calls_in_a_process_unless_it_is_not_reusable() {
    let folder = Folder::new();
    folder.write("cases.txt", "1\n900\n");
    let run = || {
        folder.entry(&[
            "a.py",
            "--against",
            "long.py",
            "--inputs",
            "2..9",
            "--keep-going",
        ])
    };
    // The second process gives all the new outputs, so none of them is that of a first call.
    folder.write(
        "long.py",
        "calls=[]\ndef f(n):calls.append(n);return n*(n in(1,900)or len(calls)>1)",
    );
    folder.write("a.py", "abs");
    assert_eq!(run()["verdict"], "pass");
    folder.write(
        "long.py",
        "def f(n,seen=[]):seen.append(n);return sum(seen)",
    );
    assert_eq!(run()["verdict"], "pass");
}
