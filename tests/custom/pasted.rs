//! The ways in which posts lay out their test cases.

use golf_judge::case::{Case, Expected};
use golf_judge::paste::Hints;

use crate::parse;

/// A case as `input » output`, with `?` for a missing output.
fn summary(case: &Case) -> String {
    let line = |text: &String| text.strip_suffix('\n').unwrap().to_owned();
    let output = match &case.expected {
        Expected::Outputs(outputs) => outputs.iter().map(line).collect::<Vec<_>>().join(" ¦ "),
        Expected::Decision(truth) => format!("<{truth}>"),
        Expected::Missing => "?".to_owned(),
    };
    format!("{} » {output}", line(&case.input))
}

#[track_caller]
fn reads(text: &str, expected: &[&str]) {
    let (cases, _) = parse(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    let cases = Vec::from_iter(cases.iter().map(summary));
    assert_eq!(cases, expected, "{text}");
}

#[track_caller]
fn refuses(text: &str, line: usize) {
    let error = parse(text).expect_err(text).to_string();
    assert!(
        error.starts_with(&format!("cases.txt, line {line}: ")),
        "{error}"
    );
}

fn calls(text: &str) -> Vec<String> {
    let (cases, _) = parse(text).unwrap();
    cases
        .into_iter()
        .map(|case| case.call.unwrap().join(" "))
        .collect()
}

#[test]
fn every_arrow_and_gap_parts_an_input_from_its_output() {
    for mark in [
        " -> ",
        "->",
        " => ",
        " → ",
        "→",
        " ~> ",
        " --> ",
        " ==> ",
        "   ->\t",
        "\t",
        " \t",
        "  ",
        "\u{a0}\u{a0}",
        " | ",
    ] {
        reads(
            &format!("1 -2{mark}-1\n\n    a b{mark}c d  \n"),
            &["1 -2 » -1", "a b » c d"],
        );
    }
}

#[test]
fn a_case_is_named_after_its_line() {
    let (cases, _) = parse("\n1 -> 2").unwrap();
    assert_eq!(
        (&*cases[0].name, &*cases[0].origin),
        ("line-2", "cases.txt, line 2")
    );
}

#[test]
fn headings_are_passed_over() {
    let cases = ["2, 1 » 3", "4, 4 » 8"];
    for heading in [
        "Test cases",
        "## Examples",
        "**Some sums**",
        "Each test case is written as a -> b:",
        "Input -> Output",
        "Input:    Output:",
        "In   Out",
        "n, k => f(n, k)",
        "a  b  result",
        "Here are a few of them.",
        "Negatives",
        "// 1, 1 -> 2",
    ] {
        reads(&format!("{heading}\n2, 1 -> 3\n4, 4 -> 8"), &cases);
    }
    reads("Year  Leap\n----  ----\n1900  no", &["1900 » no"]);
    reads(
        "ab -> ba\nLonger ones:\nabc -> cba",
        &["ab » ba", "abc » cba"],
    );
}

#[test]
fn words_are_not_mistaken_for_headings() {
    reads(
        "abc -> cba\n12 -> 21\n34 -> 43",
        &["abc » cba", "12 » 21", "34 » 43"],
    );
    reads(
        "test -> tset\ninput -> tupni\na: -> b:",
        &["test » tset", "input » tupni", "a: » b:"],
    );
    reads(
        "#fff -> white\n# # -> 2\n--- -> O",
        &["#fff » white", "# # » 2", "--- » O"],
    );
    reads(
        "a result -> a result\nb -> out",
        &["a result » a result", "b » out"],
    );
}

#[test]
fn markdown_is_taken_off() {
    let cases = ["1 » a", "2 » b"];
    reads("```text\n1 -> a\n2 -> b\n```", &cases);
    reads("`1` -> `a`\n`2 -> b`", &cases);
    reads(
        "| Input | Output |\n|:--|--:|\n| 1 | a |\n| `2`   | b   |",
        &cases,
    );
    reads("|Input|Output|\n|-|-|\n|1|a|\n|2|b|", &cases);
    reads("- 1 -> a\n- 2 -> b", &cases);
    reads("- 1 2 -> -1\n+ 1 2 -> 3", &["- 1 2 » -1", "+ 1 2 » 3"]);
}

#[test]
fn a_mark_inside_a_string_a_list_or_backticks_does_not_split() {
    reads(r#""a -> b" -> "b  <- a""#, &[r#""a -> b" » "b  <- a""#]);
    reads("[1,  2],  3    [ 4,   5]", &["[1,  2],  3 » [ 4,   5]"]);
    reads("`p -> q` -> ` x `", &["p -> q »  x "]);
    reads(
        "p->q  r -> 1\n'tis -> sit's",
        &["p->q  r » 1", "'tis » sit's"],
    );
    reads("a  b\tc", &["a  b » c"]);
}

#[test]
fn a_line_that_could_be_split_in_two_ways_is_an_error() {
    for line in [
        "a -> b -> c",
        "1 -> 2 => 3",
        "a->b->c",
        "1  2  3",
        "1\t2\t3",
        "a->b   1",
        "a | b   1",
        "| 1 | 2 | 3 |",
        "a -> -> b",
    ] {
        refuses(&format!("1 -> 2\n{line}"), 2);
    }
}

#[test]
fn an_input_with_no_output_is_kept_for_a_reference_program() {
    reads("1 2 -> 3\n4 5\n6 7 ->", &["1 2 » 3", "4 5 » ?", "6 7 » ?"]);
    reads("abc\nab -> ba\ncd", &["abc » ?", "ab » ba", "cd » ?"]);
    reads(
        "Inputs:\none two three\nthis is a test",
        &["one two three » ?", "this is a test » ?"],
    );
}

#[test]
fn values_in_columns_may_stand_among_arrows() {
    reads("1 -> 2\n3  4\n5 -> 6", &["1 » 2", "3 » 4", "5 » 6"]);
}

#[test]
fn a_remark_after_a_value_is_passed_over() {
    reads(
        "1 -> 2  # since 1 -> 1 + 1\n2 -> [3] (the least)\n3 -> 4",
        &["1 » 2", "2 » [3]", "3 » 4"],
    );
    reads("1   2   // easy", &["1 » 2"]);
    reads(
        "1 -> 1 (one)\n2 -> 2 (two)",
        &["1 » 1 (one)", "2 » 2 (two)"],
    );
    reads("x -> y // kept", &["x » y // kept"]);
}

#[test]
fn values_joined_by_or_are_alternatives() {
    reads("1 -> 2\n2 -> 1 or 3", &["1 » 2", "2 » 1 ¦ 3"]);
    reads("1 -> to be or not", &["1 » to be or not"]);
}

#[test]
fn a_stand_in_for_nothing_is_empty() {
    reads("ab -> ba\n\"\" -> \"\"", &["ab » ba", " » "]);
    reads("<empty string>  0\nab  2", &[" » 0", "ab » 2"]);
    reads(
        "\"\" -> \"\"\n\"a\" -> (empty)",
        &["\"\" » \"\"", "\"a\" » \"\""],
    );
    reads("-> 0\na -> 1", &[" » 0", "a » 1"]);
}

#[test]
fn a_challenge_may_take_no_input() {
    let (cases, _) = parse("-> Hello").unwrap();
    assert_eq!((&*cases[0].input, &cases[0].call), ("", &Some(Vec::new())));
}

#[test]
fn a_function_gets_values_unless_the_column_is_text() {
    assert_eq!(calls("1, 100 -> 0\n(1, 'a') -> 0"), ["1 100", r#"[1,"a"]"#]);
    assert_eq!(calls("101 -> 0\n0011 -> 0"), [r#""101""#, r#""0011""#]);
    assert_eq!(calls("Truthy\n[]\nFalsy\n[)"), [r#""[]""#, r#""[)""#]);
    reads("[1] -> [1]\n[2 -> [2,", &["[1] » [1]", "[2 » [2,"]);
}

#[test]
fn a_list_may_be_wrapped_over_lines() {
    reads(
        "[[1,2],\n [3,4]] -> 10\n[[5],\n [6]]\n  -> 11",
        &["[[1,2], [3,4]] » 10", "[[5], [6]] » 11"],
    );
    reads("2 -> [[1,0],\n      [0,1]]", &["2 » [[1,0], [0,1]]"]);
    reads(
        "Truthy\n[]\nFalsy\n[\n]",
        &["[] » <true>", "[ » <false>", "] » <false>"],
    );
}

#[test]
fn labelled_blocks_are_cases() {
    reads(
        "Input:  4\nOutput: 0\nInput: 5, Output: 1\n**Input:** `6`\n\n**Output:** 2",
        &["4 » 0", "5 » 1", "6 » 2"],
    );
    reads(
        "Input 1:\n\n  #\n# #\nOutput 1:\n\n ##\n#  #\n\nInput 2: 3",
        &["  #\n# # »  ##\n#  #", "3 » ?"],
    );
    reads(
        "Sample input\n```\na\n\nb\n```\nSample output\n```\nTrue\n```",
        &["a\n\nb » True"],
    );
    reads(
        "    Input: 2\n           3\n    Output:\n     *\n    **\n    Explanation: it grows",
        &["2\n3 »  *\n**"],
    );
}

#[test]
fn a_lone_arrow_parts_two_blocks() {
    reads(
        "Examples:\n a\nb  c\n->\nd\n\n1\n\n=>\n\n2\n3",
        &[" a\nb  c » d", "1 » 2\n3"],
    );
    reads("a\n->\nb\nc\n->\nd", &["a » b", "c » d"]);
    refuses("a\n->\nb\nc\ne\n->\nd", 6);
}

#[test]
fn inputs_may_be_listed_as_truthy_and_falsy() {
    for (yes, no) in [
        ("Truthy", "Falsy:"),
        ("### Truthy test cases", "**Falsey inputs:**"),
        ("Should be truthy (the even ones):", "Falsy (the odd ones)"),
        ("True", "False"),
        ("Expected output: Valid", "Expected output: Invalid"),
    ] {
        let text = format!("Test cases\n{yes}\n```\n2\n4  6\n```\n\n{no}\n3");
        reads(&text, &["2 » <true>", "4  6 » <true>", "3 » <false>"]);
    }
    reads(
        "Truthy: 2\nFalsy:\n3 -> false\n5  # a prime",
        &["2 » <true>", "3 » <false>", "5 » <false>"],
    );
    reads("2 -> truthy\n3 -> Falsey", &["2 » <true>", "3 » <false>"]);
}

#[test]
fn words_in_a_truthy_list_are_inputs() {
    let text = "Truthy\ntrue\nno\nnot a test at all\nFalsy\n`truthy`\n---";
    let cases = [
        "true » <true>",
        "no » <true>",
        "not a test at all » <true>",
        "truthy » <false>",
        "--- » <false>",
    ];
    reads(text, &cases);
}

#[test]
fn a_list_that_could_mean_two_things_is_an_error() {
    refuses("Truthy\n2\nNot truthy:\n3", 3);
    refuses("Truthy: 2, 4, 6\nFalsy: 1", 1);
    refuses("Truthy\n6 -> 2*3\nFalsy\n5", 2);
    refuses("1\nTruthy\n2", 1);
    refuses("Truthy\n2, 4, 6\nFalsy\n1", 2);
}

#[test]
fn notes_are_few_however_many_lines_are_passed_over() {
    let (cases, warnings) = parse(&"# heading\n1 -> 2\n".repeat(1000)).unwrap();
    assert_eq!((cases.len(), warnings.len()), (1000, 8));
    assert_eq!(warnings[1], "cases.txt, line 3: no case in `# heading`");
}

#[test]
fn a_first_line_is_a_case_unless_it_plainly_names_the_columns() {
    reads("a -> A\n1 -> 1\n2 -> 2", &["a » A", "1 » 1", "2 » 2"]);
    reads("n -> N\n1 -> 1\n2 -> 2", &["n » N", "1 » 1", "2 » 2"]);
    reads(
        "a -> A\n1b -> 1B\n2b -> 2B",
        &["a » A", "1b » 1B", "2b » 2B"],
    );
    reads("I -> I\n2 -> II\n3 -> III", &["I » I", "2 » II", "3 » III"]);
    for head in ["n -> fib", "x -> a(x)"] {
        reads(&format!("{head}\n1 -> 1\n2 -> 1"), &["1 » 1", "2 » 1"]);
    }
}

#[test]
fn an_input_does_not_open_a_list() {
    for (yes, word, no) in [
        ("Truthy", "no no", "Falsy"),
        ("Truthy", "false = false", "Falsy"),
        ("Valid:", "no", "Invalid:"),
    ] {
        let cases = [
            &*format!("{word} » <true>"),
            "def » <true>",
            "xyz » <false>",
        ];
        reads(&format!("{yes}\n{word}\ndef\n{no}\nxyz"), &cases);
    }
    refuses("Valid:\nabc\nInvalid\nxyz", 3);
    refuses("True\na\nno\nb\nFalse\nc", 5);
}

#[test]
fn a_rule_before_a_heading_is_no_input() {
    reads(
        "Truthy\nabc\n\n---\n\nFalsy\nxyz",
        &["abc » <true>", "xyz » <false>"],
    );
}

#[test]
fn a_line_that_may_go_on_from_an_output_is_an_error() {
    for line in ["     b", "b", "     *", "     ---", "     b  c", "\tb"] {
        refuses(&format!("1 -> a\n2 -> a\n{line}"), 3);
    }
    reads("100 -> a\n  2 -> b\n  3", &["100 » a", "2 » b", "3 » ?"]);
}

#[test]
fn commas_that_may_part_thousands_are_an_error_among_numbers() {
    for input in ["1,234", "1,000", "-12,345,678.5"] {
        refuses(&format!("1 -> 1\n{input} -> 4"), 2);
    }
    refuses("1, 2 -> 1\n1,234, 5 -> 4", 2);
    assert_eq!(calls("1,2 -> 1\n1,234 -> 4"), ["1 2", "1 234"]);
    assert_eq!(calls("1 -> 1\n`1,234` -> 4"), [r#""1""#, r#""1,234""#]);
    assert_eq!(
        calls("1,000 -> 1\n1,234 -> 4"),
        [r#""1,000""#, r#""1,234""#]
    );
}

#[test]
fn a_typeset_minus_is_a_minus_only_in_numbers() {
    reads("5 -> −5\n−2 -> 2", &["5 » -5", "-2 » 2"]);
    assert_eq!(calls("['−', −2] -> 2"), [r#"["−",-2]"#]);
    reads("a−b -> `−1`", &["a−b » −1"]);
}

#[test]
fn a_line_that_turns_a_column_into_text_is_named() {
    for text in ["[1] -> 1\n[2x -> 2", "1 -> [1]\n2 -> [2x"] {
        let (_, notes) = parse(text).unwrap();
        assert!(
            notes[0].starts_with("cases.txt, line 2: this "),
            "{notes:?}"
        );
    }
}

#[test]
fn a_stop_after_most_values_is_no_part_of_them() {
    reads("1  [1],\n2  [2]", &["1 » [1]", "2 » [2]"]);
    reads("[1],  1;\n[2],  2;", &["[1] » 1", "[2] » 2"]);
    reads("1 -> Hi.\n2 -> Bye.", &["1 » Hi.", "2 » Bye."]);
}

#[test]
fn a_row_that_is_unlike_the_others_is_an_error() {
    refuses("word -> translation\npig -> igpay\nlatin -> atinlay", 1);
    refuses("1 -> 1\n2 -> 1 + 4 = 5", 2);
    refuses("1 -> 1\n2 -> 4 apples", 2);
    refuses("Input: 4\nPairs: 1x4, 2x2\nOutput: 2", 2);
    refuses("1 -> 1\n2 -> any number that is even", 2);
    refuses("1 -> 1\n7 -> 5,040", 2);
    refuses("1 -> [1, 2, 3, ...]", 1);
    refuses("1 -> 1\n2 -> 4\n1 -> 3", 3);
    reads("1 -> 1\n2 -> `4 apples`", &["1 » 1", "2 » 4 apples"]);
    reads("1 -> 1\n5040 -> 5,040", &["1 » 1", "5040 » 5,040"]);
    reads("3 -> Fizz\n4 -> 4", &["3 » Fizz", "4 » 4"]);
}

#[test]
fn names_over_values_and_words_after_a_truth_are_passed_over() {
    reads(
        "Formula => Mass\nH2O => 18\nCO2 => 44",
        &["H2O » 18", "CO2 » 44"],
    );
    reads(
        "1 -> True\n4 -> False, two divides it",
        &["1 » True", "4 » False"],
    );
}

#[test]
fn a_prompt_may_call_a_function_on_the_empty_string() {
    reads(">>> f('ab')\n2\n>>> f('')\n0", &["'ab' » 2", "'' » 0"]);
}

#[test]
fn named_values_are_arguments_if_every_input_has_the_same_names() {
    assert_eq!(
        calls("n=1, k=[2] -> 3\nn = 4, k = 'a' -> 5"),
        ["1 [2]", r#"4 "a""#]
    );
    assert_eq!(calls("a=1 -> 1\nb=2 -> 2"), [r#""a=1""#, r#""b=2""#]);
    assert_eq!(calls("`a=1` -> 1"), [r#""a=1""#]);
}

#[test]
fn empty_braces_among_sets_are_the_empty_set() {
    reads("[1] -> {1}\n[] -> {}", &["[1] » {1}", "[] » {} ¦ set()"]);
}

#[test]
fn words_for_a_falsy_value_or_an_error_stay_as_written() {
    reads(
        "1 -> 2\n2 -> falsy\n3 -> error",
        &["1 » 2", "2 » falsy", "3 » error"],
    );
}

#[test]
fn sets_get_a_note_only_on_a_fixed_challenge() {
    let notes = |is_fixed| {
        let hints = Hints {
            is_fixed,
            ..Hints::default()
        };
        golf_judge::paste::parse("cases.txt", "1 -> {1, 2}", hints)
            .unwrap()
            .1
    };
    assert!(notes(true)[0].contains("any order"));
    assert_eq!(notes(false), [""; 0]);
}

#[test]
fn a_spreadsheet_is_read_as_it_was_saved_or_refused() {
    for text in [
        "input,output\n\"[1, 2]\",3\n[4],4",
        "\"input\",\"output\"\n\"[1, 2]\",\"3\"\n\"[4]\",\"4\"",
        "list;sum\n[1, 2];3\n[4];4",
        "list\tsum\t\n[1, 2]\t3\t\n[4]\t4\t",
        "list | sum\n--- | ---\n[1, 2] | 3\n[4] | 4",
    ] {
        reads(text, &["[1, 2] » 3", "[4] » 4"]);
    }
    refuses("n\thalf\n1\t0,5\n2\t1", 2);
    refuses("n\ttwice\n1\t2\n1,5\t3", 3);
    let (cases, _) = parse("1;0,5\n3;1,5\n5;2,5").unwrap();
    assert!(cases.iter().all(|case| case.expected == Expected::Missing));
}
