//! An output as a checker sees it: its lines, with what the checker overlooks taken away.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memchr_iter, memrchr, memrchr_iter};

use crate::visible::{self, first_char};

/// What becomes of line ends, the spaces before them, and blank lines at the end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ends {
    Kept,
    Ignored,
}

/// An output, which need not be UTF-8.
pub struct Text<'a> {
    /// As it was printed.
    pub shown: &'a [u8],
    /// As it is compared. Offsets are the same in both.
    pub compared: Cow<'a, [u8]>,
    pub ends: Ends,
    /// The white space at the end that was left out of both.
    tail: &'a [u8],
}

/// The expected text and the actual one.
pub type Texts<'a> = [Text<'a>; 2];

pub fn texts<'a>(expected: &'a [u8], actual: &'a [u8], ends: Ends, ignore_case: bool) -> Texts<'a> {
    [expected, actual].map(|bytes| Text::new(bytes, ends, ignore_case))
}

impl<'a> Text<'a> {
    pub fn new(mut shown: &'a [u8], ends: Ends, ignore_case: bool) -> Self {
        let whole = shown;
        if ends == Ends::Ignored {
            while let [rest @ .., b'\r', b'\n'] | [rest @ .., b'\n' | b' '] = shown {
                shown = rest;
            }
        }
        let compared = match ignore_case {
            true => fold_case(shown).into(),
            false => shown.into(),
        };
        Self {
            shown,
            compared,
            ends,
            tail: &whole[shown.len()..],
        }
    }

    /// How many blank lines were left out at the end.
    pub fn final_blanks(&self) -> usize {
        let lines = memchr_iter(b'\n', self.tail).count() + usize::from(self.tail.ends_with(b" "));
        // The first of them ends the last line that has something on it.
        lines.saturating_sub(usize::from(!self.shown.is_empty()))
    }

    /// The lines from the one that starts at an offset, which is given this number.
    pub fn lines_from(&self, at: usize, number: u64) -> Lines<'_> {
        Lines {
            text: self,
            at,
            number,
        }
    }
}

/// The lines of both texts, less those at the start that are the same byte for byte, but for the
/// last `kept` of them. This is many times faster than comparing line by line.
pub fn past_shared_lines<'a>(texts: &'a Texts, kept: usize) -> [Lines<'a>; 2] {
    let shared = &texts[0].shown[..shared_start(&texts[0].compared, &texts[1].compared)];
    let line_end = memrchr_iter(b'\n', shared).nth(kept);
    let start = line_end.map_or(0, |end| end + 1);
    let number = 1 + memchr_iter(b'\n', &shared[..start]).count() as u64;
    texts.each_ref().map(|text| text.lines_from(start, number))
}

/// One line of a text.
#[derive(Clone, Copy, Default)]
pub struct Line<'a> {
    /// From 1.
    pub number: u64,
    /// Its offset in the text.
    pub start: usize,
    pub shown: &'a [u8],
    pub compared: &'a [u8],
}

#[derive(Clone)]
pub struct Lines<'a> {
    text: &'a Text<'a>,
    at: usize,
    number: u64,
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        let start = self.at;
        let rest = self.text.shown.get(start..).filter(|r| !r.is_empty())?;
        // On lines of a few bytes, starting a vector search costs more than it saves.
        let end = rest.iter().take(8).position(|&byte| byte == b'\n');
        let end = end.or_else(|| memchr(b'\n', rest));
        let mut shown = end.map_or(rest, |end| &rest[..=end]);
        self.at += shown.len();
        self.number += 1;
        if self.text.ends == Ends::Ignored {
            if let [line @ .., b'\r', b'\n'] | [line @ .., b'\n'] = shown {
                shown = line;
            }
            while let [line @ .., b' '] = shown {
                shown = line;
            }
        }
        Some(Line {
            number: self.number - 1,
            start,
            shown,
            compared: &self.text.compared[start..start + shown.len()],
        })
    }
}

/// The text in lower case, but for the few letters whose size in bytes that would change.
pub fn fold_case(bytes: &[u8]) -> Vec<u8> {
    let mut folded = bytes.to_ascii_lowercase();
    let mut start = 0;
    for chunk in bytes.utf8_chunks() {
        for (at, c) in chunk.valid().char_indices().filter(|(_, c)| !c.is_ascii()) {
            let mut lower = if c == 'ς' { 'σ' } else { c }.to_lowercase();
            if let (Some(lower), None) = (lower.next(), lower.next())
                && lower.len_utf8() == c.len_utf8()
            {
                lower.encode_utf8(&mut folded[start + at..]);
            }
        }
        start += chunk.valid().len() + chunk.invalid().len();
    }
    folded
}

/// The line that holds the byte at an offset, without its end, and its number.
pub fn line_around(bytes: &[u8], at: usize) -> (Range<usize>, u64) {
    let (before, after) = bytes.split_at(at);
    let start = memrchr(b'\n', before).map_or(0, |end| end + 1);
    let mut end = at + memchr(b'\n', after).unwrap_or(after.len());
    if end > at && end < bytes.len() && bytes[end - 1] == b'\r' {
        end -= 1;
    }
    (start..end, 1 + memchr_iter(b'\n', before).count() as u64)
}

/// The start of the character that holds the byte at an offset.
pub fn char_start(bytes: &[u8], at: usize) -> usize {
    let reaches =
        |&start: &usize| first_char(&bytes[start..]).is_some_and(|c| start + c.len_utf8() > at);
    (at.saturating_sub(3)..at).find(reaches).unwrap_or(at)
}

/// How many bytes two lines share at their start, in whole characters.
pub fn shared_start(a: &[u8], b: &[u8]) -> usize {
    let shared = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    char_start(a, shared).min(char_start(b, shared))
}

/// Two tokens or values as a message gives them, and where they are. A long start that they share
/// is left out of both, since it would push the difference out of view.
pub fn differing_parts(
    texts: [&[u8]; 2],
    stretches: [Range<usize>; 2],
) -> ([String; 2], [Range<usize>; 2]) {
    let [a, b] = [0, 1].map(|side| &texts[side][stretches[side].clone()]);
    let (from, dots) = match shared_start(a, b) {
        0..=30 => (0, ""),
        shared => (char_start(a, shared - 10), "…"),
    };
    let parts = [a, b].map(|bytes| format!("{dots}{}", visible::excerpt(&bytes[from..], 40)));
    (parts, stretches.map(|it| it.start + from..it.end))
}

/// The start of some text, in quotes, for a message.
pub fn quoted(bytes: &[u8]) -> String {
    format!("\"{}\"", visible::excerpt(bytes, 30))
}
