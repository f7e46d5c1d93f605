//! What each checker accepts, and how it words the first difference.

use golf_judge::checker::compare::{compare, matches};

use crate::*;

/// Asserts whether each actual output is accepted.
#[track_caller]
fn judges(how: Comparison, expected: &str, right: &[&str], wrong: &[&str]) {
    for (outputs, verdict) in [(right, true), (wrong, false)] {
        for actual in outputs {
            let same = matches(&how, expected.as_bytes(), actual.as_bytes()).unwrap();
            assert_eq!(same, verdict, "{expected:?} and {actual:?}");
        }
    }
}

fn message(how: Comparison, expected: &str, actual: &str) -> String {
    compare(&how, expected.as_bytes(), actual.as_bytes())
        .unwrap()
        .unwrap()
        .message
}

fn within(kind: Kind, tolerance: f64) -> Comparison {
    Comparison {
        tolerance: Some(tolerance),
        ..checker(kind)
    }
}

#[test]
fn exact_overlooks_nothing() {
    judges(
        checker(Kind::Exact),
        "a\n",
        &["a\n"],
        &["a", "a\r\n", "a \n", "a\n\n", "A\n", ""],
    );
}

#[test]
fn lines_overlooks_only_crlf_trailing_spaces_and_final_blank_lines() {
    let wrong = [
        "a\t\n\nb",
        "a\r\rb",
        "a\n\nb\r",
        "a\r \n\nb",
        " a\n\nb",
        "\na\n\nb",
        "a\nb",
        "a\n\nb\n\0",
        "a\u{a0}\n\nb",
    ];
    judges(
        checker(Kind::Lines),
        "a\n\nb\n",
        &["a\n\nb", "a  \r\n \r\nb \r\n \n\n"],
        &wrong,
    );
    judges(checker(Kind::Lines), "", &["\n \n"], &["0"]);
}

#[test]
fn tokens_overlooks_the_amount_of_white_space() {
    judges(
        checker(Kind::Tokens),
        "1 2\n3",
        &["\n 1\t2  3\r\n"],
        &["1 2", "1 2 3 4", "12 3", "1 2 3.0", "1\u{a0}2 3"],
    );
}

#[test]
fn unordered_lines_counts_repeats_and_blank_lines() {
    judges(
        checker(Kind::UnorderedLines),
        "a\na\nb\n",
        &["b \r\na\na\n\n"],
        &["a\nb\nb", "a\nb", "a\n\na\nb", "a\na\na\nb"],
    );
}

#[test]
fn a_long_mark_on_a_whole_output_is_text() {
    let json = checker(Kind::Json);
    assert!(!golf_judge::checker::compare::matches(&json, b"5", b"5L").unwrap());
}

#[test]
fn json_compares_values_however_they_are_spelt() {
    let json = checker(Kind::Json);
    let right = [
        "{'b': None, 'a': (1.0, True)}",
        "{ a: [ 1n, true ], b: null }",
        "{'a': [1L, True], 'b': None}",
        r#"{"\u0061"=>[10e-1,true],"b"=>nil}"#,
    ];
    let wrong = [
        r#"{"a":[1,1],"b":null}"#,
        r#"{"a":["1",true],"b":null}"#,
        r#"{"a":[1,true]}"#,
        r#"{"a":[1,true],"b":null,"c":0}"#,
        r#"{"a":[1,true],"b":0,"b":null}"#,
        r#"{"b":null,"b":null,"a":[1,true]}"#,
        r#"{"a":[1,true],"b":null} 1"#,
        "",
    ];
    judges(json, r#"{"a": [1, true], "b": null}"#, &right, &wrong);
    judges(json, "[]", &["()"], &["{}", "[[]]", "null", "''"]);
    judges(json, "0", &["-0.0", "0e9"], &["false", "1e-400", "00"]);
    judges(
        json,
        "-120",
        &["-1.2e2", "-120.00"],
        &["120", "-12", "-1200"],
    );
    judges(
        json,
        "9007199254740993",
        &["9007199254740993.0"],
        &["9007199254740992", "9007199254740992.0"],
    );
}

#[test]
fn json_takes_a_strings_bare_text_but_not_its_spaces_lightly() {
    judges(
        checker(Kind::Json),
        "\"a b \"\n",
        &["a b ", "a b \n", "a b \r\n", "'a b '\n"],
        &["a b", " a b ", "a b \n\n"],
    );
    judges(checker(Kind::Json), r#""1.0""#, &["1.0\n"], &["1", "1.00"]);
    judges(checker(Kind::Json), r#""""#, &["", "\n"], &[" ", "None"]);
    judges(checker(Kind::Json), "12", &["12\n"], &["\"12\""]);
}

#[test]
fn an_expected_output_that_is_no_value_is_an_error() {
    let error = matches(&checker(Kind::Json), b"[1,\n 2 3]", b"[1,\n 2 3]").unwrap_err();
    assert!(error.to_string().contains("line 2, column 4"), "{error}");
}

#[test]
fn tolerance_is_absolute_or_relative_and_never_admits_nan() {
    for kind in [Kind::Tokens, Kind::Json] {
        judges(
            within(kind, 1e-6),
            "0.0",
            &["1e-6", "-0.0000005", "0"],
            &["2e-6", "nan", "NaN", "inf", "1e999", "x"],
        );
        judges(
            within(kind, 1e-6),
            "1e9",
            &["1000000999.5"],
            &["1000001001.0", "-1e9"],
        );
        judges(within(kind, 0.1), "0.3", &["0.4", ".2"], &["0.4001"]);
        judges(within(kind, 1e9), "nan", &["nan"], &["0", "inf"]);
        judges(within(kind, 1e9), "1e999", &["10e998"], &["2e999", "inf"]);
        judges(
            within(kind, 0.0),
            "0.1",
            &["0.10"],
            &["0.10000000000000000001"],
        );
    }
    judges(
        within(Kind::Json, 1e-6),
        "[10000000]",
        &["[10000000.1]"],
        &["[10000001]"],
    );
}

#[test]
fn ignore_case_holds_beyond_ascii_for_every_kind() {
    for kind in KINDS {
        let how = Comparison {
            ignore_case: true,
            ..checker(kind)
        };
        judges(
            how,
            "{\"Été\": \"ΟΔΟΣ\"}",
            &["{\"éTÉ\": \"οδος\"}"],
            &["{\"ete\": \"οδος\"}"],
        );
    }
}

#[test]
fn a_message_gives_the_line_and_column() {
    for (kind, expected, actual, said) in [
        (
            Kind::Lines,
            "a\né cart",
            "a\né curt",
            r#"line 2, column 4: expected "cart", got "curt""#,
        ),
        (
            Kind::Lines,
            "a b",
            "a",
            r#"line 1, column 2: expected "a b", got "a""#,
        ),
        (
            Kind::Lines,
            "a",
            "\u{430}",
            "line 1, column 1: expected \"a\", got \"\u{430}\" (U+0430, not U+0061)",
        ),
        (
            Kind::Lines,
            "a\nb",
            "a",
            r#"line 2, column 1: the output ends; expected "b""#,
        ),
        (
            Kind::Lines,
            "a",
            "a\nb",
            r#"line 2, column 1: expected no more output, got "b""#,
        ),
        (
            Kind::Lines,
            "a",
            "\n",
            r#"the output is empty; expected "a""#,
        ),
        (
            Kind::Exact,
            "a\n",
            "a",
            "line 1, column 2: the final newline is missing",
        ),
        (
            Kind::Exact,
            "a\n",
            "a\r\n",
            r#"line 1, column 2: expected "a", got "a‹CR›""#,
        ),
        (
            Kind::Tokens,
            "1 2 3",
            "1\n 2 4",
            r#"token 3 (line 2, column 4): expected "3", got "4""#,
        ),
        (
            Kind::UnorderedLines,
            "a\nb\nc",
            "c\nx",
            r#"2 lines missing, first "a"; 1 line too many, first "x" on line 2"#,
        ),
    ] {
        assert_eq!(message(checker(kind), expected, actual), said);
    }
    let said = message(within(Kind::Tokens, 1e-6), "0.5", "0.501");
    assert!(
        said.ends_with("(off by 1.0e-3; the tolerance is 1e-6)"),
        "{said}"
    );
}

#[test]
fn a_message_about_long_numbers_shows_where_they_differ() {
    let [expected, actual] = ["1", "2"].map(|last| "9".repeat(200) + last);
    for kind in [Kind::Lines, Kind::Tokens, Kind::Json] {
        let said = message(checker(kind), &expected, &actual);
        assert!(
            said.contains("9991") && said.contains("9992") && said.len() < 100,
            "{said}"
        );
    }
}

#[test]
fn a_json_message_gives_the_path() {
    for (actual, said) in [
        (
            "{'b c': 0, 'a': [1, [2, 4]]}",
            "at $.a[1][1]: expected 3, got 4",
        ),
        (
            "{'a': [1, [2, 3], 4, 5], 'b c': 0}",
            "at $.a: expected 2 items, got 4",
        ),
        (
            "{'a': [1, [2, 3]], 'b c': [1]}",
            r#"at $["b c"]: expected 0, got [1]"#,
        ),
        ("{'b c': 0}", r#"the key "a" is missing"#),
        (
            "[1 2]",
            "the output is not a value: line 1, column 4: a comma or a closing bracket should come here",
        ),
    ] {
        assert_eq!(
            message(
                checker(Kind::Json),
                r#"{"a": [1, [2, 3]], "b c": 0}"#,
                actual
            ),
            said
        );
    }
}

#[test]
fn an_unordered_blank_line_may_come_last() {
    let how = checker(Kind::UnorderedLines);
    judges(
        how,
        "\na\nb\n",
        &["a\nb\n\n", "b\n\na", "a\nb\n\n\n"],
        &["a\nb\n", "\n\na\nb"],
    );
    judges(how, "a\nb\n\n", &["\na\nb\n", "a\nb"], &["\n\na\nb"]);
}

#[test]
fn an_expected_set_is_met_in_any_order() {
    let json = checker(Kind::Json);
    judges(
        json,
        "{1, 8}",
        &["[8,1]", "{8.0, 1}"],
        &["[1,1]", "[1,8,8]", "[1]", "{1:8}"],
    );
    judges(json, "[1, 8]", &["{1, 8}"], &["{8, 1}"]);
    judges(
        json,
        "{(1,2), (3,4)}",
        &["[[3,4],[1,2]]"],
        &["[[4,3],[1,2]]"],
    );
    judges(
        json,
        "{({1,2},3), (3,{1,2})}",
        &["[[3,[2,1]],[[2,1],3]]"],
        &["[[3,[2,1]],[3,[1,2]]]"],
    );
    judges(json, "set()", &["[]"], &["[0]", "set(1)"]);
    judges(
        within(Kind::Json, 0.01),
        "{1.0, 2.0}",
        &["[2.001,0.999]"],
        &["[1.0,1.001]"],
    );
    assert_eq!(message(json, "{1, 8}", "[8, 2]"), "the member 1 is missing");
    let numbers: Vec<_> = (0..50_000).map(|number| number.to_string()).collect();
    let backwards: Vec<_> = numbers.iter().rev().cloned().collect();
    judges(
        json,
        &format!("{{{}}}", numbers.join(",")),
        &[&format!("[{}]", backwards.join(","))],
        &[],
    );
}
