//! The one-byte encodings in which golfing languages are counted.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, de};

static PAGES: LazyLock<BTreeMap<String, Page>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../languages/code-pages.toml")).unwrap_or_default()
});

/// In a page that has escapes, starts a character that is off the page.
const ESCAPE: u8 = 0xff;

/// Each form of escape: the first code point that it holds, its length after `ESCAPE`,
/// and the bits that mark its first byte.
const ESCAPES: [(u32, usize, u8); 2] = [(0x80, 2, 0x80), (0x4080, 3, 0xc0)];

/// A table of `languages/code-pages.toml`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Page {
    /// The code point of each byte, in hexadecimal.
    table: Option<String>,
    /// Characters that are written with the byte of another.
    spellings: BTreeMap<char, char>,
    /// Another page of the same language. Posts count on whichever of the two suits them.
    sibling: String,
    escapes: bool,
}

/// A set of 256 characters that cost a byte each.
#[derive(Clone, Copy, Debug)]
pub struct CodePage {
    name: &'static str,
    page: &'static Page,
}

impl<'de> Deserialize<'de> for CodePage {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::named(&String::deserialize(from)?).ok_or_else(|| {
            let names = PAGES.keys().join(", ");
            de::Error::custom(format_args!("unknown code page; the judge has {names}"))
        })
    }
}

impl CodePage {
    fn named(name: &str) -> Option<Self> {
        let (name, page) = PAGES.get_key_value(name)?;
        Some(Self { name, page })
    }

    /// As `judge.toml` and reports spell it.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether the judge has no table of it.
    pub fn is_unchecked(self) -> bool {
        self.page.table.is_none()
    }

    /// The character of each byte.
    fn table(self) -> Option<Vec<char>> {
        let character = |point| char::from_u32(u32::from_str_radix(point, 16).ok()?);
        let points = self.page.table.as_ref()?.split_whitespace();
        points.map(character).collect()
    }

    /// The page's own spelling of a character.
    fn spelling(self, c: char) -> char {
        self.page.spellings.get(&c).copied().unwrap_or(c)
    }

    /// This page, or else its sibling if only that one holds the text.
    pub(crate) fn or_sibling_for(self, text: &str) -> Self {
        let holds = |page: &Self| page.encode(text).is_ok();
        Self::named(&self.page.sibling)
            .filter(|sibling| !holds(&self) && holds(sibling))
            .unwrap_or(self)
    }

    /// A text in this encoding, or the offset of its first character that has no place there.
    pub(crate) fn encode(self, text: &str) -> Result<Vec<u8>, usize> {
        let table = self.table().unwrap_or_default();
        let byte_of: HashMap<char, u8> = table.into_iter().zip(0..=u8::MAX).rev().collect();
        let mut bytes = Vec::new();
        for (offset, c) in text.char_indices() {
            match byte_of.get(&self.spelling(c)) {
                Some(&byte) => bytes.push(byte),
                None if self.page.escapes => bytes.extend(escape(c).ok_or(offset)?),
                None => return Err(offset),
            }
        }
        Ok(bytes)
    }

    /// Whether a file is in this encoding itself, and not in UTF-8.
    ///
    /// Many glyphs have the bytes of control characters, so such a file can be valid UTF-8 by chance.
    /// It is then told by a control character that is off the page and that no editor writes.
    pub(crate) fn is_raw(self, source: &[u8]) -> bool {
        let Some(table) = self.table() else {
            return false;
        };
        let is_stray = |c: char| c.is_ascii_control() && !"\t\n".contains(c) && !table.contains(&c);
        str::from_utf8(source).map_or(true, |text| text.replace("\r\n", "").contains(is_stray))
    }

    /// A file as UTF-8, which is what interpreters and sites are given.
    pub(crate) fn to_utf8(self, source: &[u8]) -> Cow<'_, [u8]> {
        let Some(table) = self.table().filter(|_| self.is_raw(source)) else {
            return source.into();
        };
        let mut text = String::new();
        let mut rest = source;
        while let [byte, after @ ..] = rest {
            let is_escape = self.page.escapes && *byte == ESCAPE;
            let escaped = is_escape.then(|| unescape(after)).flatten();
            let (c, after) = escaped.unwrap_or((table[usize::from(*byte)], after));
            text.push(c);
            rest = after;
        }
        text.into_bytes().into()
    }
}

/// The escape for a character that is off the page. There is none for one of ASCII's.
fn escape(c: char) -> Option<Vec<u8>> {
    let point = u32::from(c);
    let (first, length, mark) = ESCAPES.into_iter().rfind(|form| form.0 <= point)?;
    let mut bytes = (point - first).to_be_bytes()[4 - length..].to_vec();
    bytes[0] |= mark;
    Some([&[ESCAPE], &bytes[..]].concat())
}

/// The character whose escape goes on with these bytes, and the bytes after it.
fn unescape(bytes: &[u8]) -> Option<(char, &[u8])> {
    let lead = *bytes.first()?;
    let (first, length, mark) = ESCAPES.into_iter().rfind(|form| form.2 <= lead)?;
    let (own, rest) = bytes.split_at_checked(length)?;
    let join = |sum: u32, &byte: &u8| sum << 8 | u32::from(byte);
    let offset = own[1..].iter().fold(u32::from(lead - mark), join);
    Some((char::from_u32(first + offset)?, rest))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn page(name: &str) -> CodePage {
        CodePage::named(name).unwrap()
    }

    #[test]
    fn every_table_has_256_characters_and_a_newline() {
        assert_eq!(PAGES.len(), 12);
        for name in PAGES.keys().filter(|name| *name != "unchecked") {
            let table = page(name).table().unwrap();
            assert_eq!(table.len(), 256, "{name}");
            // These two leave bytes unused, or give a character two.
            if !["dzaima-apl", "bqn"].contains(&&**name) {
                assert_eq!(BTreeSet::from_iter(&table).len(), 256, "{name}");
                assert!(table.contains(&page(name).spelling('\n')), "{name}");
            }
        }
    }

    #[test]
    fn a_text_comes_back_from_its_encoding() {
        let escaped = b"a\xff\xa5\x08\xff\xc0\x2e\xa2\xff\xc1\xb5\x80";
        for (page, text, bytes) in [
            (page("jelly"), "ÆP", &b"\rP"[..]),
            (page("jelly"), "Ḷ¶", b"\xb2\x7f"),
            (page("bqn"), "×𝕩a", b"\x80\xc5a"),
            (page("dyalog"), "⍺a", b"\x8e\x91"),
            (page("latin-1"), "aé", b"a\xe9"),
            (page("charcoal"), "a█漢😀", escaped),
        ] {
            assert_eq!(page.encode(text).unwrap(), bytes, "{text}");
            assert_eq!(page.to_utf8(bytes), text.as_bytes());
        }
    }

    #[test]
    fn what_an_editor_writes_is_not_taken_for_raw_bytes() {
        for text in ["1\t2\r\n3\n", "\u{feff}Ḷ漢", ""] {
            assert_eq!(page("jelly").to_utf8(text.as_bytes()), text.as_bytes());
        }
        assert!(!page("latin-1").is_raw("\u{1}é".as_bytes()) && !page("unchecked").is_raw(b"\xff"));
    }

    #[test]
    fn an_escape_that_is_cut_short_or_out_of_range_is_read_byte_by_byte() {
        for bytes in [&b"\xff"[..], b"\xff\xa5", b"\xffa", b"\xff\xff\xff\xff"] {
            let text = String::from_utf8(page("charcoal").to_utf8(bytes).into()).unwrap();
            assert_eq!(text.chars().count(), bytes.len());
        }
    }
}
