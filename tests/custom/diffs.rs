//! Diffs, as the terminal shows them.

use golf_judge::checker::compare::{compare, diff};
use golf_judge::outcome::{Diff, DiffLine, Side, Span};
use golf_judge::report::diff::lines;

use crate::*;

/// A diff without colour or its legend.
fn shown(kind: Kind, expected: impl AsRef<[u8]>, actual: impl AsRef<[u8]>) -> Vec<String> {
    let mismatch = compare(&checker(kind), expected.as_ref(), actual.as_ref())
        .unwrap()
        .unwrap();
    lines(&mismatch.diff, false).split_off(1)
}

fn numbers(count: usize) -> String {
    (1..=count).map(|number| format!("{number}\n")).collect()
}

#[test]
fn changes_get_context_and_the_rest_is_folded() {
    let actual = numbers(30)
        .replace("\n4\n", "\n")
        .replace("\n20\n", "\n2O\n");
    #[rustfmt::skip]
    assert_eq!(shown(Kind::Lines, numbers(30), actual), [
        "   2 │ 2",
        "   3 │ 3",
        "-  4 │ 4",
        "   4 │ 5",
        "   5 │ 6",
        "     ⋮",
        "  17 │ 18",
        "  18 │ 19",
        "- 20 │ 20",
        "     │  ^",
        "+ 19 │ 2O",
        "     │  ^",
        "  20 │ 21",
        "  21 │ 22",
    ]);
}

#[test]
fn carets_stand_under_wide_characters_and_accents() {
    assert_eq!(
        shown(Kind::Lines, "漢字 e", "漢子 e\u{301}")[2..],
        ["+ 1 │ 漢子 e\u{301}", "    │   ^^ ^"]
    );
}

#[test]
fn what_cannot_be_seen_is_spelt_out() {
    let actual = b"a\t\0\xff\xe2\x80\x8b\xc2\xa0b \r\nc  \nd";
    let rows = shown(Kind::Exact, "ab\nc\nd\n", actual).join("\n");
    for row in [
        "+ 1 │ a‹TAB›‹NUL›‹0xFF›‹U+200B›‹U+00A0›b ‹CR›\n",
        "+ 2 │ c␣␣\n",
        "- 3 │ d‹LF›\n",
    ] {
        assert!(rows.contains(row), "{rows}");
    }
}

#[test]
fn a_long_line_is_cut_around_its_change() {
    let line = |middle| format!("{0}{middle}{0}", "é".repeat(5000));
    let rows = shown(Kind::Lines, line("a"), line("bc"));
    assert_eq!(
        rows[2],
        format!("+ 1 │ …{}bc{}…", "é".repeat(30), "é".repeat(68))
    );
    assert_eq!(rows[3].trim_start_matches([' ', '│']), "^^");
}

#[test]
fn a_change_among_repeated_lines_is_shown_in_place() {
    assert_eq!(
        shown(Kind::Lines, "0\n0\n0\n1", "1\n0\n0\n1")[..2],
        ["- 1 │ 0", "+ 1 │ 1"]
    );
}

#[test]
fn tokens_and_json_mark_only_what_differs() {
    assert_eq!(
        shown(Kind::Tokens, "1 22 3", "1\n  23   3"),
        ["- 1 │ 1 22 3", "    │   ^^", "+ 2 │   23   3", "    │   ^^"]
    );
    assert_eq!(
        shown(Kind::Json, "[1,[2]]", "(1, [2, 3])"),
        [
            "- 1 │ [1,[2]]",
            "    │      ^",
            "+ 1 │ (1, [2, 3])",
            "    │         ^"
        ]
    );
}

#[test]
fn a_huge_difference_is_short_for_every_kind() {
    let expected = format!("[{}]", numbers(100_000).replace('\n', ",\n"));
    for actual in [
        expected.replace('7', "8"),
        expected.replace('\n', "\0"),
        "\n".repeat(500_000) + "x",
    ] {
        for kind in KINDS {
            let rows = shown(kind, &expected, &actual);
            assert!(
                rows.len() < 60 && rows.concat().len() < 5000,
                "{kind:?}: {rows:?}"
            );
        }
    }
    assert!(diff(expected.as_bytes(), b"x").more);
}

#[test]
fn line_ends_are_shown_only_if_nothing_else_differs() {
    assert_eq!(diff(b"a\nb\n", b"a \nc").hunks[0][0].side, Side::Both);
    assert_eq!(diff(b"a\nb\n", b"a \nb\n").hunks[0][0].side, Side::Expected);
    assert_eq!(diff(b"a\n", b"a\n"), Diff::default());
}

#[test]
fn colour_takes_the_place_of_carets() {
    let rows = lines(&diff(b"cat", b"cut"), true);
    assert_eq!(rows.len(), 3);
    assert!(rows[2].contains("\x1b[31;7mu\x1b[0m"), "{rows:?}");
}

#[test]
fn a_tampered_diff_cannot_drive_the_terminal_or_a_log() {
    let span = |text: &str| Span {
        text: text.to_owned(),
        changed: false,
    };
    let line = DiffLine {
        side: Side::Both,
        number: u64::MAX,
        spans: ["::error::\x1b[2J\n::x", "#", "#", "[error]"]
            .map(span)
            .into(),
    };
    let diff = Diff {
        hunks: vec![vec![], vec![line]],
        more: true,
    };
    let rows = lines(&diff, false);
    assert!(
        rows[2].ends_with("│ ::error::‹ESC›[2J‹LF›::x##‹[›error]"),
        "{rows:?}"
    );
}

#[test]
fn a_right_value_is_not_shown_as_changed_when_more_follows() {
    let shown = shown(Kind::Json, "[1]\n", "[1]\n[2]\n").join("\n");
    assert!(shown.contains("[2]") && !shown.contains("[1]"), "{shown}");
}
