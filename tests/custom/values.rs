//! Values in the spellings of JSON, Python, Node and Ruby.

use golf_judge::value::{NESTING_LIMIT, arguments, check, is_plain, to_json};

#[test]
fn each_languages_spelling_becomes_json() {
    for (text, json) in [
        (" [1, -2.5e3, \"a\", null] ", r#"[1,-2.5e3,"a",null]"#),
        (
            "[(1,), (), (True, None), {2, 3}]",
            "[[1],[],[true,null],[2,3]]",
        ),
        (
            r#"{1: 'it\'s', None: "\x41\U0001f600", True: {}}"#,
            r#"{"1":"it's","null":"A😀","true":{}}"#,
        ),
        (
            "{\n  a: [ `'\"`, 2 ],\n  'b c': false\n}",
            r#"{"a":["'\"",2],"b c":false}"#,
        ),
        (
            r#"{"a"=>nil, :b=>1, 2=>"\e\u{e9}"}"#,
            r#"{"a":null,"b":1,"2":"\u001bé"}"#,
        ),
        (r#""\ud83d\ude00\/""#, r#""😀/""#),
        ("[.5, -5., 1.e3]", "[0.5,-5.0,1.0e3]"),
        (
            "123456789012345678901234567890",
            "123456789012345678901234567890",
        ),
    ] {
        assert_eq!(to_json(text).as_deref(), Some(json), "{text}");
    }
}

#[test]
fn what_is_not_one_value_is_refused() {
    #[rustfmt::skip]
    let texts = [
        "", "abc", "007", "+1", "-", ".", "1e", "0x10", "1_000", "1 2", "1,2", "[1 2]", "[1", "[1)", "[,]", "[1,,2]", "(1)",
        "(())", "{1:}", "{1: 2, 3}", "{1, 2: 3}", "'a", "'a\nb'", r"'\q'", r"'\x+1'", r#""\ud800""#, "`a`", "undefined", "TRUE",
        "[ 1, ... 3 more items ]", "1e99999999999",
    ];
    for text in texts {
        assert!(check(text).is_err(), "{text}");
    }
}

#[test]
fn arguments_are_split_at_the_outer_commas() {
    assert_eq!(
        arguments("1, [2, 3], 'a,b'").unwrap(),
        ["1", "[2,3]", r#""a,b""#]
    );
    for text in ["", "1 2", "1,", "a, b", "nan", "2n"] {
        assert_eq!(arguments(text), None, "{text}");
    }
}

#[test]
fn a_number_with_a_spelling_of_its_own_is_not_plain() {
    for text in ["007", "1.10", "1e3", "-0", ".5", "5.", "2n", "inf"] {
        assert!(!is_plain(text), "{text}");
    }
    for text in ["0", "-10", "1.0", "2.25", "1e-05", "[1.50]", "None", "'a'"] {
        assert!(is_plain(text), "{text}");
    }
}

#[test]
fn nesting_is_read_up_to_its_stated_limit() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert_eq!(to_json(&nested(NESTING_LIMIT)), Some(nested(NESTING_LIMIT)));
    let fault = check(&nested(1_000_000)).unwrap_err();
    assert_eq!(fault.at, NESTING_LIMIT);
    assert!(fault.cause.contains(&NESTING_LIMIT.to_string()));
}
