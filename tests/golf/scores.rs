//! Counts, in UTF-8 and in code pages.

use golf_judge::language::Languages;
use golf_judge::submission::score::{self, Count};

fn count(language: &str, source: impl AsRef<[u8]>) -> Count {
    let languages = Languages::built_in();
    score::count(source.as_ref(), Some(languages.find(language).unwrap()))
}

#[test]
fn an_ordinary_source_costs_its_size() {
    for (source, bytes, chars, encoding) in [
        (&b""[..], 0, 0, "utf-8"),
        ("\u{feff}a\r\n😀\n".as_bytes(), 11, 6, "utf-8"),
        (b"\xe9\0\xc3\xa9\xf0\x9f", 6, 5, "bytes"),
    ] {
        let count = count("python3", source);
        assert_eq!(
            (count.bytes, count.chars, &*count.encoding),
            (bytes, chars, encoding)
        );
    }
}

#[test]
fn a_source_that_fits_its_code_page_costs_a_byte_a_character() {
    for (language, source, encoding) in [
        ("jelly", "Ḷ¶€\n⁵", "jelly"),
        ("charcoal", "Ｆ↘\nθ¶", "charcoal"),
        ("05ab1e", "ε\n₁¶Ā", "05ab1e"),
        ("vyxal2", "ƛ\n⟑½ɾ", "vyxal2"),
        ("husk", "Σ\n↔½←", "husk"),
        ("japt", "\u{81}\nÿ®£", "latin-1"),
        ("dyalog", "+/⍳⍤≢", "dyalog"),
        ("dyalog", "'¶'\n⍵", "dyalog-classic"),
        ("apl-dyalog-extended", "√⍢⌽⍭⍛", "dyalog"),
        ("apl-dyalog-classic", "⊢/⍳⎕¨", "dyalog-classic"),
        ("apl-dyalog-classic", "⊢∘≢⌸⍸", "dyalog"),
        ("apl-dzaima", "ᑈ⍡\n∞‽", "dzaima-apl"),
        ("bqn", "𝕩´↕\n⋈", "bqn"),
        ("brachylog", "≜ᶠ\n₁Ṡ", "brachylog"),
        ("thunno2", "Ḥ⁺¶ȥẒ", "jelly"),
    ] {
        let count = count(language, source);
        assert_eq!((count.bytes, &*count.encoding), (5, encoding));
        assert_eq!(count.hints, [""; 0]);
    }
}

#[test]
fn one_character_off_the_page_makes_it_utf8_and_is_named() {
    let count = count("jelly", "Ḷ\n€漢字");
    assert_eq!((count.bytes, &*count.encoding), (13, "utf-8"));
    assert!(count.hints[0].ends_with("`漢` (U+6F22) at line 2, column 2 is not on it"));
}

#[test]
fn a_source_already_in_its_code_page_costs_its_size() {
    assert_eq!(count("jelly", b"\xc3\xa9\xff").bytes, 3);
    // These bytes are `ÆP½`, so there is no newline to save.
    let count = count("jelly", b"\rP\n");
    assert_eq!((count.bytes, &*count.encoding), (3, "bytes"));
    assert_eq!(count.hints, [""; 0]);
}

#[test]
fn dyalog_is_held_to_one_of_its_two_tables() {
    assert_eq!(count("dyalog", "'漢'").bytes, 5);
    assert_eq!(count("dyalog", "⍸'¶'").bytes, 7);
}

#[test]
fn charcoal_escapes_a_character_off_its_page_unless_utf8_is_shorter() {
    for (source, bytes) in [("←←←█↑↑", 8), ("←é", 4), ("←←漢", 6), ("é", 2), ("←\t", 4)]
    {
        assert_eq!(count("charcoal", source).bytes, bytes, "{source}");
    }
}

#[test]
fn a_python2_shebang_gets_a_hint_where_python3_would_run_it() {
    for line in ["#!/usr/bin/python2", "#!/usr/bin/env python2.7 -u"] {
        let source = format!("{line}\nprint 1");
        assert!(count("python3", &source).hints[0].ends_with("--lang python2"));
        assert_eq!(count("python2", &source).hints, [""; 0]);
    }
    assert_eq!(count("python3", "#!/bin/python3\n#python2").hints, [""; 0]);
}

#[test]
fn a_page_with_no_table_is_marked_unchecked_and_still_holds_only_256_characters() {
    let vyxal = count("vyxal3", "+/ɾλ");
    assert_eq!((vyxal.bytes, &*vyxal.encoding), (4, "unchecked"));
    assert!(vyxal.hints[0].starts_with("unchecked count"));
    assert_eq!(
        count("vyxal3", String::from_iter(('一'..).take(257))).bytes,
        771
    );
}

#[test]
fn what_an_editor_adds_is_pointed_out() {
    assert_eq!(
        count("c", "\u{feff}a\r\nb\r\nc\r\n").hints,
        [
            "the byte order mark costs 3 bytes",
            "CRLF line ends cost 2 bytes more than LF",
            "the final newline costs 2 bytes"
        ]
    );
    assert_eq!(count("c", "a\n").hints, ["the final newline costs 1 byte"]);
    assert_eq!(count("c", "a\nb").hints, [""; 0]);
    assert!(count("c", b"\xff\xfea\0").hints[0].contains("UTF-16"));
}
