//! Whole pastes in the layouts that have no arrow on each line, and what `judge list` shows of them.

use golf_judge::case::{Case, Expected};

use crate::parse;
use serde_json::{Value, json};

use crate::common::Folder;

const MANUAL: &str = include_str!("../../docs/writing-a-challenge.md");

fn sides(case: &Case) -> [String; 2] {
    let output = match &case.expected {
        Expected::Outputs(outputs) => &outputs[0],
        Expected::Decision(true) => "truthy",
        Expected::Decision(false) => "falsy",
        Expected::Missing => "?",
    };
    [&case.input, output].map(|text| text.trim_end_matches('\n').to_owned())
}

/// The cells of the manual's table that has this head, as the texts that they stand for.
fn table(head: &str) -> Vec<Vec<String>> {
    let lines = MANUAL.split_once(head).unwrap().1.lines().skip(2);
    let cell = |cell: &str| {
        cell.trim()
            .trim_matches('`')
            .replace(" ⏎ ", "\n")
            .replace('¦', "|")
    };
    let row = |line: &str| {
        line.replace("\\|", "¦")
            .split('|')
            .skip(1)
            .map(cell)
            .collect()
    };
    lines.take_while(|line| !line.is_empty()).map(row).collect()
}

fn listed(cases: &str, settings: &str) -> Vec<Value> {
    let folder = Folder::new();
    folder.write("cases.txt", cases);
    folder.write("challenge.toml", settings);
    folder.write("solve.sh", "cat");
    let all = folder.judge(&["list", ".", "--format", "json"]).json();
    let case = |case: &Value| json!([case["name"], case["input"], case["output"]]);
    all["cases"].as_array().unwrap().iter().map(case).collect()
}

#[test]
fn the_manuals_pastes_give_what_it_says() {
    let (read, refused) = (
        table("| layout | pasted lines |"),
        table("| pasted lines | why |"),
    );
    assert!(read.len() > 20 && refused.len() > 2);
    for row in read {
        let (cases, _) = parse(&row[1]).unwrap();
        assert_eq!(sides(cases.last().unwrap()), row[2..4], "{row:?}");
    }
    for row in refused {
        assert!(parse(&row[0]).is_err(), "{row:?}");
    }
}

#[test]
fn many_layouts_give_the_same_two_cases() {
    for text in [
        "1 : 2\n30 : 60",
        "1   =   2\n30  =   60",
        "f(1)=2\nf(30)=60",
        "...\n1 = 2\n30 = 60\n...",
        "1: 2\n30: 60\nNote: these are doubled.",
        "1 - 2\n30 - 60",
        "a[1]: 2\na[30]: 60",
        "φ(1) = 2\nφ(30) = 60",
        "1:   2\n30   60",
        "1 evaluates to 2\n30 evaluates to 60",
        "Given the input:\n\n1\n\nYour program should print:\n\n2\n\nInput:\n\n30\n\nOutput:\n\n60",
        "1 -> 2  # π is not needed\n30 -> 60",
        "./double 1 -> 2\n./double 30 -> 60",
        "IN\nOUT\n\nIN  1\nOUT 2\n\nIN  30\nOUT 60",
        "Test cases (a number; its double)\n1 2\n30 60",
        "in | out | why\n1  | 2   | least\n30| 60  | most",
        "Input -> Output\nn -> Twice(n)\n1 -> 2\n30 -> 60",
        "1 ...... 2\n30 ..... 60",
        "1. 2\n30. 60",
        "n; result\n1; 2\n30; 60",
        "f(1) = 1+1 = 2\nf(30) = 30+30 = 60",
        "f(1); // => 2\nf(30); // => 60",
        "1 -> 2, 30 -> 60",
        "n  f(n)   n   f(n)\n1  2      30  60",
        "1 -> 2     1+1\n30 -> 60   30+30",
        "Case 1: 1 -> 2\nCase 2: 30 -> 60",
        "+----+-----+\n| In | Out |\n+----+-----+\n| 1  | 2   |\n| 30 | 60  |\n+----+-----+",
        "| Input | Output | Explanation |\n|-|-|-|\n| 1 | 2 | is doubled |\n| 30 | 60 | so is this |",
        "I: 1\nO: 2\n\nI: 30\nO: 60",
        "in  => 1\nout => 2\n\nin  => 30\nout => 60",
        "1\nResult: 2\n\n30\nResult: 60",
        "#1\nInput: 1\nOutput: 2\n#2\nInput: 30\nOutput: 60",
        "Input:\n1\nOutput:\n2\n-----\nInput:\n30\nOutput:\n60",
        "Input: 1\nOutput: 2\n\nA bigger one\n\nInput: 30\nOutput: 60",
        "Input:\n1\nOutput:\n2\n\nEasy\n\nInput:\n30\nOutput:\n60\n\n---",
        "1\n->\n2\n\n(optional)\n\n30\n->\n60",
        "Inputs:\n1\n30\nOutputs:\n2\n60",
        ">>> f(1)\n2\n>>> f(30)\n60",
        "$ ./double 1\n2\n$ ./double 30\n60",
        "$ echo 1 | ./double\n2\n$ echo -n 30 | ./double\n60",
        "f 1  = 2\nf 30 = 60",
        "Output  Input\n2       1\n60      30",
        "1 -> 2, because 1+1 = 2\n30 -> 60, since 30+30 = 60",
        "1 -> 2 (1+1)\n30 -> 60 (30+30)",
        "n=1:\n2\nn=30 (a larger one):\n60",
        "If n is 1, then\n\n2\n\nIf n is 30, then\n\n60",
        "1\n=> 2\n30\n=> 60",
        "1 ->\n 2\n30 ->\n 60",
        "input\noutput\n\n1\n2\n\n30\n60",
        "1\n2\n---\n30\n60",
        "1\n  2\n30\n  60",
        "input -> output\n 1    2\n 30   60",
        "Input => 1\nOutput =>\n2\n\nInput => 30\nOutput =>\n60",
        "Number: 1\nDouble: 2\n\nNumber: 30\nDouble: 60",
        "1->\n2\n30->\n60",
        "1 -> 2. It is the least one.\n30 -> 60",
        "n   n in binary   twice\n1   1   2\n30   11110   60",
        "width\ntwice that\n\n1\n2\n\n30\n60",
        "1 -> 2\n30 -> 60\n\nScoring\nThe shortest code wins.",
    ] {
        let (cases, _) = parse(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        let cases: Vec<_> = cases.iter().map(sides).collect();
        assert_eq!(cases, [["1", "2"], ["30", "60"]], "{text}");
    }
}

#[test]
fn named_lines_over_an_output_are_all_its_input() {
    let (cases, _) =
        parse("Width: 1\nHeight: 2\nOutput: 2\n\nWidth: 3\nHeight: 4\nOutput: 12").unwrap();
    assert_eq!(sides(&cases[1]), ["Width: 3\nHeight: 4", "12"]);
}

#[test]
fn a_labelled_truth_opens_no_list() {
    let (cases, _) =
        parse("IN: 1\nOUT: False\n# so is 3\n\nIN: 2\nOUT: True\n\nIN: 4\nOUT: True").unwrap();
    assert_eq!(
        Vec::from_iter(cases.iter().map(|it| &*it.input)),
        ["1\n", "2\n", "4\n"]
    );
}

#[test]
fn a_grid_stays_whole() {
    for (text, input, output) in [
        ("1\n#\n\n2\n #\n##", "2", " #\n##"),
        ("1   #\n\n2    #\n    ##", "2", " #\n##"),
        ("1 -> ##\n     #.\n2 -> .#\n     ##", "2", ".#\n##"),
        (
            "ab\n+--+\n|ab|\n+--+\n\nc\n+-+\n|c|\n+-+",
            "c",
            "+-+\n|c|\n+-+",
        ),
        ("1 2\n3 4   10\n\n5 6   26\n7 8", "5 6\n7 8", "26"),
        (
            "Truthy\n1 0\n0 1\n\n1\nFalsy\n0 1\n1 1",
            "0 1\n1 1",
            "falsy",
        ),
        (
            "Input:    Output:\n[[1,2],   [[1,3],\n [3,4]]    [2,4]]\n\n[[5]]     [[5]]",
            "[[5]]",
            "[[5]]",
        ),
    ] {
        let (cases, _) = parse(text).unwrap();
        assert!(cases.len() <= 3, "{text}");
        assert_eq!(sides(cases.last().unwrap()), [input, output], "{text}");
    }
}

#[test]
fn truthy_and_falsy_inputs_may_share_lines() {
    for text in [
        "Truthy: 1, 2, 4, 8, 16\nFalsy: 3, 5, 6, 7, 9",
        "Truthy\n1 2 4 8 16\nFalsy\n3 5 6 7 9",
        "Truthy   Falsy\n1        3\n2        5\n4        6\n8        7\n16\n         9",
    ] {
        let (cases, _) = parse(text).unwrap();
        let truthy = cases
            .iter()
            .filter(|case| case.expected == Expected::Decision(true));
        let truthy: String = truthy.map(|case| &*case.input).collect();
        assert_eq!((&*truthy, cases.len()), ("1\n2\n4\n8\n16\n", 10), "{text}");
    }
}

#[test]
fn a_text_to_print_is_not_read_as_cases() {
    for text in [
        "Hello, World!",
        "Roses are red today,\nand violets are blue.\n\nSugar is very sweet,\nand so are you.",
        "  /\\  /\\\n /  \\/  \\\n \\      /\n  \\    /",
        "1\n1 1\n1 2 1\n1 3 3 1",
        "1   2   3   4   5   6\n2   4   6   8  10  12",
        "00:00\n00:01\n00:02",
        "Ann: Hello there, how are you?\nBob: I am fine.\nAnn: Good to hear that.",
    ] {
        let said = match parse(text) {
            Ok((cases, warnings)) => {
                assert!(
                    cases.iter().all(|case| case.expected == Expected::Missing),
                    "{text}"
                );
                warnings.concat()
            }
            Err(error) => error.to_string(),
        };
        assert!(said.contains("cases/NAME.out"), "{text}\n{said}");
    }
}

#[test]
fn two_layouts_that_both_fit_are_an_error() {
    let error = parse("a: b = c\nd: e = f").unwrap_err().to_string();
    assert!(
        error.contains("line 1: this reads as the input `a: b` with the output `c`, or as"),
        "{error}"
    );
}

#[test]
fn how_a_paste_was_read_is_told_by_list_and_not_by_run() {
    let folder = Folder::new();
    folder.write("cases.txt", "n twice\n1 2\n3 6\n4 8\n");
    folder.write("a.sh", "read n;echo $[n*2]");
    assert!(
        folder
            .judge(&["list", "."])
            .err
            .contains("no case in `n twice`")
    );
    let done = folder.judge(&["run", "a.sh"]);
    assert_eq!((done.code, &*done.err), (0, ""), "{done:?}");
}

#[test]
fn bare_terms_get_the_hint_of_a_sequence() {
    let folder = Folder::new();
    folder.write("cases.txt", "1, 4, 9, 16, 25, ...\n");
    folder.write("a.sh", "read n;echo $[n*n]");
    let done = folder.judge(&["run", "a.sh"]);
    assert!(
        done.code != 0 && done.err.contains("--sequence"),
        "{done:?}"
    );
}

#[test]
fn a_line_is_only_an_input_where_a_program_gives_the_outputs() {
    let cases = listed("1 2\n3: 6\n", "[random]\nreference = 'solve.sh'");
    assert_eq!(
        cases,
        [
            json!(["line-1", "1 2\n", null]),
            json!(["line-2", "3: 6\n", null])
        ]
    );
}

#[test]
fn the_terms_of_a_sequence_are_named_by_position() {
    for text in [
        "5, 7,\n11, ...",
        "The first terms are: 5, 7, and 11.",
        "[5, 7, 11]",
        "5\n7\n11",
        "$$5, 7, 11, \\dots$$",
    ] {
        let cases = listed(text, "sequence = true");
        assert_eq!(
            (cases.len(), &cases[2]),
            (3, &json!(["term-3", "3\n", "11\n"])),
            "{text}"
        );
    }
}

#[test]
fn list_shows_the_cases_of_the_working_folder() {
    assert_eq!(
        listed("Truthy\n1\nFalsy\n2", "")[1],
        json!(["line-4", "2\n", false])
    );
    let folder = Folder::new();
    folder.write("cases.txt", "11 -> 22\n33 -> 1 or 2\n");
    let shown = folder.judge(&["list"]).out;
    for part in [
        "hitori",
        "line-1  required  11  →  22\n",
        "33  →  1  or  2\n",
    ] {
        assert!(shown.contains(part), "{shown}");
    }
    assert_eq!(
        folder.judge(&["list", "--format", "json"]).json()[3]["required"],
        2
    );
}

#[test]
fn a_fixed_challenge_takes_calls_and_words_letter_for_letter() {
    let paste = "abs(-4) -> nothing\nabs(9) -> x\n";
    let (fixed, flexible) = (listed(paste, "io = 'fixed'"), listed(paste, ""));
    assert_eq!(fixed[0], json!(["line-1", "abs(-4)\n", "nothing\n"]));
    assert_eq!(
        listed("1) a -> 1\n2) b -> 2\n", "io = 'fixed'")[0][1],
        "1) a\n"
    );
    for output in ["2 (1+1)", "true, it is odd"] {
        let read = listed(&format!("1 -> {output}\n2 -> {output}\n"), "io = 'fixed'");
        assert_eq!(read[0][2], format!("{output}\n"));
    }
    assert_eq!(
        listed("Hello -> World\nab -> 2\ncde -> 3\n", "io = 'fixed'").len(),
        3
    );
    assert_eq!(flexible[0], json!(["line-1", "-4\n", "\n"]));
    assert_eq!(
        listed("0 -> anything\n1 -> 2\n2 -> 4\n", "io = 'fixed'").len(),
        3
    );
    assert_eq!(listed("f(1) = 2\nf(2) = 4\n", "io = 'fixed'")[0][1], "1\n");
    assert_eq!(
        listed("no -> nothing\nany -> anything\n", "")[0][2],
        "nothing\n"
    );
}

#[test]
fn a_paste_beside_other_cases_is_fixed() {
    let folder = Folder::new();
    folder.write("cases.txt", "1 -> nothing\n2 -> two\n");
    folder.write("cases.json", r#"[{"input": 3, "output": "three"}]"#);
    let listed = folder.judge(&["list", ".", "--format", "json"]).json();
    assert_eq!(listed["cases"][0]["output"], "nothing\n");
}
