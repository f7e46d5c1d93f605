//! Conventions with real interpreters. The search itself is tested without any, in `src/judging/tests/`.

use serde_json::Value;

use crate::common::Folder;

const SCALE: &str = "[1, 2], 3 -> [3, 6]\n[5], 2 -> [10]\n[4, 0, 11], 7 -> [28, 0, 77]\n";
const SHOUT: &str = "\"ab\" -> \"AB\"\n\"golf\" -> \"GOLF\"\n\"x y\" -> \"X Y\"\n";
const ODD: &str = "3 -> True\n5 -> True\n11 -> True\n2 -> False\n8 -> False\n14 -> False\n";
const CUBES: &str = "1, 8, 27, 64, 125, 216\n";

fn pasted(cases: &str, settings: &str, name: &str, source: &str) -> Value {
    let folder = Folder::new();
    folder.write("cases.txt", cases);
    folder.write("challenge.toml", settings);
    folder.write(name, source);
    folder.entry(&[name])
}

/// Each row has the cases, the settings, a source, and the words for its convention.
#[track_caller]
fn all_pass(name: &str, rows: &[(&str, &str, &str, &str)]) {
    for (cases, settings, source, words) in rows {
        let entry = pasted(cases, settings, name, source);
        assert_eq!(
            (
                entry["verdict"].as_str(),
                entry["convention"].as_str().unwrap_or_default()
            ),
            (Some("pass"), *words),
            "{source}: {entry}"
        );
    }
}

#[test]
fn python_answers_pass_in_their_own_conventions() {
    all_pass(
        "a.py",
        &[
            (
                SCALE,
                "",
                "def f(a,k):a[:]=[x*k for x in a]",
                "leaves the answer in argument 1",
            ),
            (
                SCALE,
                "",
                "lambda k,c=0:lambda a:(x*k+c for x in a)",
                "takes the second input first, curried arguments",
            ),
            (
                SCALE,
                "",
                "*a,k=map(int,open(0));print(*[x*k for x in a])",
                "takes one value a line, lists item by item; prints items with spaces between",
            ),
            (
                SHOUT,
                "",
                "lambda s:[c-32*(c>96)for c in s]",
                "takes text as code points; returns text as code points",
            ),
            (
                "{1, 2}, [1] -> 1\n{3, 4, 5}, [9, 3] -> 2\n{7}, [7] -> 0\n",
                "",
                "lambda s,a:len(s-{*a+[]})",
                "takes sets as Python's sets",
            ),
            (
                "[4] -> 2\n[5, 6] -> 3\n",
                "",
                "def f(a):a+=a,;return len(a)",
                "",
            ),
            ("12, 18 -> 6\n7, 5 -> 1\n", "", "from math import gcd", ""),
            (
                "1 -> 3\n4 -> 9\n",
                "",
                "g=lambda n:2*n\nh=lambda n:g(n)+1",
                "",
            ),
            (
                "3 -> 6\n5000 -> 12502500\n",
                "",
                "f=lambda n:n and n+f(n-1)",
                "takes no limit on recursion",
            ),
            (
                "1 -> 0.143\n3 -> 0.4285...\n7 -> 1\n",
                "",
                "lambda n:n/7",
                "gives 0.14285714285714285 for 0.143; gives 1.0 for 1",
            ),
            (
                ODD,
                "allow = ['error']",
                "1/(int(input())%2)",
                "ends with an error for false",
            ),
            (
                CUBES,
                "sequence = true",
                "n=1\nwhile 1:print(n**3);n+=1",
                "takes no input; prints every term, one item a line",
            ),
            (
                CUBES,
                "sequence = true",
                "def f(n=0):\n while 1:n+=1;yield n**3",
                "takes no input; returns every term",
            ),
            (
                "6 -> [1, 2, 3]\n4 -> [1, 2]\n",
                "any_order = true",
                "lambda n:[d for d in range(n-1,0,-1)if n%d<1]",
                "",
            ),
        ],
    );
}

#[test]
fn a_shell_script_may_read_its_arguments() {
    all_pass(
        "a.sh",
        &[(
            "4, 1 -> 3\n5, 9 -> -4\n",
            "",
            "echo $[$1-$2]",
            "reads its arguments; takes one value an argument",
        )],
    );
}

#[test]
#[ignore = "needs Node and Ruby"]
fn javascript_and_ruby_answers_pass_in_their_own_conventions() {
    all_pass(
        "a.js",
        &[
            (SCALE, "", "(a,c=Math.abs(0))=>k=>a.map(x=>x*k+c)", ""),
            (
                "3 -> 27\n21 -> 5842587018385982521381124421\n",
                "",
                "n=>n**n",
                "takes integers as BigInts",
            ),
            (
                SCALE,
                "",
                "(a,k)=>{setTimeout(_=>console.log(a.map(x=>x*k)+''))}",
                "prints items with commas between",
            ),
        ],
    );
    all_pass(
        "a.rb",
        &[
            (
                SCALE,
                "",
                "->k,*a{a.map{p _1*k}&&nil}",
                "takes the second input first, a list's items as separate inputs; prints one item a line",
            ),
            (ODD, "", "->n{n%2>0&&n}", "returns a truthy value for true"),
        ],
    );
    for (name, source) in [
        (
            "a.js",
            "f=n=>2*n;for(a of process.argv.slice(2))console.log(f(a)+1)",
        ),
        ("a.rb", "def f(n)=2*n\n$*.each{p f(_1.to_i)+1}"),
    ] {
        assert_eq!(
            pasted("1 -> 2\n4 -> 8\n", "", name, source)["verdict"],
            "wrong",
            "{source}"
        );
    }
}

#[test]
fn wrong_answers_fail_in_every_convention() {
    for (cases, settings, source) in [
        (SCALE, "", "lambda a,k:print(*[x*k for x in a],sep='')"),
        (SCALE, "", "lambda a,k:a*k"),
        (SCALE, "io = 'fixed'", "lambda k,a:[x*k for x in a]"),
        (ODD, "", "lambda n:n%2>0or n>9and 1/0"),
        (CUBES, "sequence = true", "for n in range(1,6):print(n**3)"),
        (CUBES, "sequence = true", "lambda n:(n+2)**3"),
        (
            "1 -> 0.143\n3 -> 0.4285\n7 -> 1\n",
            "",
            "lambda n:round(n/7,2)",
        ),
        // The helper is right in each of these, and the program is not.
        (
            "1 -> 2\n4 -> 8\n",
            "",
            "import sys\nf=lambda n:2*n\nfor a in sys.argv[1:]:print(f(int(a))+1)",
        ),
        (
            "1 -> 2\n4 -> 8\n",
            "",
            "import sys\nf=lambda n:2*n\nif __name__=='__main__':print(f(int(sys.argv[1]))+1)",
        ),
    ] {
        assert_eq!(
            pasted(cases, settings, "a.py", source)["exit"],
            1,
            "{source}"
        );
    }
}

#[test]
fn a_contests_pasted_challenge_stays_fixed() {
    let folder = Folder::new();
    folder.write("challenges/answer/cases.txt", SCALE);
    for args in [&[][..], &["-c", "./challenges/answer"]] {
        assert_eq!(
            folder.submit("a.py", "lambda k,a:[x*k for x in a]", args)["exit"],
            1
        );
    }
}

#[test]
fn a_pinned_format_that_the_cases_lack_is_invalid() {
    let folder = Folder::new();
    folder.write("cases.txt", SCALE);
    folder.write("a.py", "lambda k,a:[x*k for x in a]");
    folder.write("a.py.toml", "input_format = 'the secund input first'");
    let entry = folder.entry(&["a.py"]);
    assert!(
        entry["verdict"] == "invalid"
            && entry["message"]
                .as_str()
                .unwrap()
                .ends_with("the nearest is `the second input first`"),
        "{entry}"
    );
}

#[test]
fn a_data_contest_takes_only_plain_returned_values() {
    let folder = Folder::new();
    folder.write(
        "cases.json",
        r#"[{"input": [2, 0], "output": [1, 0]}, {"input": [0], "output": [0]}]"#,
    );
    folder.write(
        "challenge.toml",
        "function = 'p'\nreturns = 'data'\n[checker]\nbooleans = 'numbers'",
    );
    for (wrapper, exit) in [
        ("list", 0),
        ("tuple", 0),
        ("iter", 1),
        ("str", 1),
        ("print", 1),
    ] {
        folder.write("a.py", format!("p=lambda a:{wrapper}([x>0for x in a])"));
        assert_eq!(folder.entry(&["a.py"])["exit"], exit, "{wrapper}");
    }
}

#[test]
fn a_harness_can_be_added_as_the_manual_shows() {
    let folder = Folder::new();
    let page = include_str!("../../docs/harnesses.md");
    folder.write(
        "judge.toml",
        page.split("```")
            .nth(1)
            .unwrap()
            .strip_prefix("toml")
            .unwrap(),
    );
    folder.write("cases.txt", "4, 1 -> 3\n5, 9 -> -4\n");
    folder.write("a.sh", "f()(echo $[$2-$1])");
    let entry = folder.entry(&["a.sh"]);
    assert_eq!(
        (
            entry["verdict"].as_str(),
            entry["formats"]["function"].as_bool()
        ),
        (Some("pass"), Some(true)),
        "{entry}"
    );
}

#[test]
fn an_empty_item_is_neither_lost_nor_made_up() {
    let (with, without) = (
        "\"ab\" -> [\"ab\", \"b\", \"\"]\n\"x\" -> [\"x\", \"\"]\n",
        "\"ab\" -> [\"ab\", \"b\"]\n\"x\" -> [\"x\"]\n",
    );
    let suffixes = "s=input()\nfor i in range(len(s)+1):print(s[i:])";
    let words = "\"a,,b\" -> [\"a\", \"b\"]\n\"x,y\" -> [\"x\", \"y\"]\n";
    for (cases, source, exit) in [
        (with, suffixes, 0),
        (without, suffixes, 1),
        (words, "print(*input().split(','))", 1),
        (
            words,
            "for w in input().split(','):w and print(end=w+' ')",
            0,
        ),
    ] {
        assert_eq!(
            pasted(cases, "", "a.py", source)["exit"],
            exit,
            "{cases}{source}"
        );
    }
}

#[test]
fn an_inverted_decision_is_shown_and_a_tiny_one_is_warned_of() {
    all_pass(
        "a.py",
        &[
            (
                ODD,
                "allow = ['swap']",
                "lambda n:n%2<1",
                "returns a truthy value for false",
            ),
            (
                CUBES,
                "sequence = true",
                "n=0.\nwhile 1:n+=1;print(n**3)",
                "takes no input; prints every term, one item a line; gives 1.0 for 1",
            ),
        ],
    );
    let entry = pasted(
        "Truthy\n4\nFalsy\n5\n",
        "",
        "a.py",
        "print('eovdedn'[int(input())%2::2])",
    );
    assert!(
        entry["verdict"] == "pass" && entry["hints"].to_string().contains("a copy of the input"),
        "{entry}"
    );
}

#[test]
fn a_pasted_call_may_be_the_very_input() {
    let cases = "rgb(1, 2, 3) -> #010203\nrgb(255, 0, 16) -> #ff0010\n";
    for source in [
        "print('#%02x%02x%02x'%eval(input()[3:]))",
        "lambda*a:'#%02x%02x%02x'%a",
    ] {
        let entry = pasted(cases, "", "a.py", source);
        assert_eq!(entry["verdict"], "pass", "{entry}");
    }
}

#[test]
fn a_hint_says_when_the_written_inputs_would_have_done_the_work() {
    let cases = "1, 2 -> [1,2]\n3, 4 -> [3,4]\n";
    let entry = pasted(cases, "", "a.py", "lambda a,b:[a,b]");
    assert!(entry["hints"].to_string().contains("fixed"), "{entry}");
    let entry = pasted(cases, "io = 'fixed'", "a.py", "lambda a,b:[a,b]");
    assert_eq!(entry["verdict"], "pass", "{entry}");
}

#[test]
fn a_python_function_may_print_after_it_returns() {
    let cases = String::from_iter((1..10).map(|n| format!("{n} -> {}\n", 2 * n)));
    for source in [
        "import threading as t\ndef f(n):t.Timer(.02,print,[n*2]).start()",
        "import atexit\ndef f(n):atexit.register(print,n*2)",
        "import concurrent.futures as c\np=c.ThreadPoolExecutor()\ndef f(n):p.submit(print,n*2)",
    ] {
        let entry = pasted(&cases, "", "a.py", source);
        assert_eq!(entry["verdict"], "pass", "{entry}");
    }
}

#[test]
fn quotes_in_a_returned_string_are_part_of_it() {
    let cases = "\"say 'hi'\" -> \"hi\"\n\"a 'b c' d\" -> \"b c\"\n";
    for settings in ["", "io = 'fixed'"] {
        for (source, verdict) in [
            ("lambda s:s.split(\"'\")[1]", "pass"),
            ("lambda s:s[s.find(\"'\"):s.rfind(\"'\")+1]", "wrong"),
        ] {
            let entry = pasted(cases, settings, "a.py", source);
            assert_eq!(entry["verdict"], verdict, "{entry}");
        }
    }
}

#[test]
fn a_returned_string_has_quotes_round_it_always_or_never() {
    let (always, sometimes) = (
        "lambda s:repr(s.upper())",
        "lambda s:[repr,str][' 'in s](s.upper())",
    );
    all_pass(
        "a.py",
        &[(SHOUT, "", always, "returns a string with a literal")],
    );
    assert_eq!(pasted(SHOUT, "", "a.py", sometimes)["verdict"], "wrong");
}

#[test]
fn an_argument_that_is_left_alone_is_no_answer_even_where_copying_is_the_task() {
    for cases in [
        "abc -> \"abc\"\nx -> \"x\"\n",
        "[1] -> [1]\n[2, 3] -> [2, 3]\n",
    ] {
        assert_eq!(pasted(cases, "", "a.py", "lambda s:0")["verdict"], "wrong");
        assert_eq!(pasted(cases, "", "a.py", "lambda s:s")["verdict"], "pass");
    }
}

#[test]
fn printed_rows_may_mix_words_and_numbers() {
    let cases = "\"aab\" -> [[\"a\",2],[\"b\",1]]\n\"ccc\" -> [[\"c\",3]]\n";
    let source = "def f(s):\n for c in sorted({*s}):print(c,s.count(c))";
    assert_eq!(pasted(cases, "", "a.py", source)["verdict"], "pass");
}

#[test]
fn a_wrong_picture_that_is_returned_as_lines_is_shown_as_a_picture() {
    let cases = "n=2\n##\n##\n\nn=3\n###\n###\n###\n";
    let entry = pasted(cases, "", "a.py", "lambda n:['#'*n]*(n-1)+['#']");
    assert_eq!(entry["convention"], "returns text as lines", "{entry}");
}

#[test]
fn an_empty_row_between_two_spaces_is_not_lost() {
    let cases = "[[1,2],[],[3]] -> [[1,2],[3]]\n[[],[4,5]] -> [[4,5]]\n";
    let printed = |rows| format!("lambda a:print(*[','.join(map(str,r))for r in {rows}])");
    assert_eq!(pasted(cases, "", "a.py", &printed("a"))["verdict"], "wrong");
    assert_eq!(
        pasted(cases, "", "a.py", &printed("a if r"))["verdict"],
        "pass"
    );
}

#[test]
fn a_format_that_gets_the_first_case_right_has_the_failure_to_show() {
    let cases = "\"ab\" -> [99,100]\n\"xyz\" -> [122,123,124]\n";
    let entry = pasted(
        cases,
        "",
        "a.py",
        "lambda s:[c+2 for c in s[:2]if c]if[]==s[:0]else 0",
    );
    assert_eq!(entry["cases"][1]["verdict"], "wrong", "{entry}");
}
