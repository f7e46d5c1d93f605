//! Makes a stranger's text safe to print: nothing in it can hide, or drive a terminal or a CI log.

use std::fmt::Write;

/// Whether a character shows as itself. A plain space does; other blanks do not.
pub fn shows(c: char) -> bool {
    if c.is_ascii() {
        return !c.is_ascii_control();
    }
    // Letters and marks by category, but drawn as nothing.
    let blank = matches!(c, '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
        | '\u{180b}'..='\u{180f}' | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{ffa0}'
        | '\u{e0100}'..='\u{e01ef}');
    // The standard library knows what is printable. After a letter, it lets accents through too.
    let mut pair = [b'a'; 5];
    let length = 1 + c.encode_utf8(&mut pair[1..]).len();
    !blank && str::from_utf8(&pair[..length]).is_ok_and(|pair| pair.escape_debug().count() == 2)
}

/// A character, or a byte that is no part of any in UTF-8.
pub type Character = Result<char, u8>;

/// Each character with its offset. It reads no further than it is asked to.
pub fn characters(bytes: &[u8]) -> impl Iterator<Item = (usize, Character)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (at, byte) = (next, *bytes.get(next)?);
        let character = match byte {
            0..0x80 => Ok(byte.into()),
            _ => first_char(&bytes[at..]).ok_or(byte),
        };
        next += character.map_or(1, char::len_utf8);
        Some((at, character))
    })
}

pub fn first_char(bytes: &[u8]) -> Option<char> {
    let chunk = bytes[..bytes.len().min(4)].utf8_chunks().next()?;
    chunk.valid().chars().next()
}

/// Appends a character, or its name in angle brackets if it would not show.
pub fn push(out: &mut String, character: Character) {
    match character {
        Ok('\0') => out.push_str("‹NUL›"),
        Ok('\t') => out.push_str("‹TAB›"),
        Ok('\n') => out.push_str("‹LF›"),
        Ok('\r') => out.push_str("‹CR›"),
        Ok('\x1b') => out.push_str("‹ESC›"),
        Ok(c) if shows(c) => out.push(c),
        Ok(c) => _ = write!(out, "‹U+{:04X}›", u32::from(c)),
        Err(byte) => _ = write!(out, "‹0x{byte:02X}›"),
    }
}

/// Text as one line that is safe anywhere in a terminal or a log.
///
/// The GitHub runner obeys `##[` anywhere and `::` after leading spaces, so those are broken up.
pub fn line(text: impl AsRef<[u8]>) -> String {
    let mut out = String::new();
    characters(text.as_ref()).for_each(|(_, character)| push(&mut out, character));
    if out.trim_start().starts_with("::") {
        out = out.replacen("::", "‹:›:", 1);
    }
    out.replace("##[", "##‹[›")
}

/// As [`line`], but line ends stay line ends.
pub fn lines(text: impl AsRef<[u8]>) -> String {
    let rows: Vec<String> = text.as_ref().split(|&b| b == b'\n').map(line).collect();
    rows.join("\n")
}

/// At most `most` characters of a text, on one line, with an ellipsis if it was cut.
pub fn excerpt(text: impl AsRef<[u8]>, most: usize) -> String {
    let text = text.as_ref();
    match characters(text).nth(most) {
        Some((end, _)) => line(&text[..end]) + "…",
        None => line(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_cannot_be_seen_is_named() {
        assert_eq!(
            line(b"a\0\t\r\x1b\x7f\xff"),
            "a‹NUL›‹TAB›‹CR›‹ESC›‹U+007F›‹0xFF›"
        );
        assert_eq!(
            line("\u{200b}\u{a0}\u{202e}\u{9b}\u{3164}"),
            "‹U+200B›‹U+00A0›‹U+202E›‹U+009B›‹U+3164›"
        );
    }

    #[test]
    fn ordinary_text_is_left_alone() {
        let text = "it's \"e\u{301}\" \\ 漢 😀 a::b";
        assert_eq!(line(text), text);
    }

    #[test]
    fn an_excerpt_never_cuts_a_character() {
        assert_eq!(excerpt("漢字漢字", 3), "漢字漢…");
        assert_eq!(excerpt("漢字", 2), "漢字");
    }
}
