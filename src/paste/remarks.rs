//! Finds the remark at the end of a cell, as in `3  # the least` or `3 (since 1 + 2 = 3)`.

use regex::regex;

use super::kind::{self, Kind};
use super::split::{self, Sign};
use super::words;

/// What opens a comment. Any longer run of the last character does too.
const MARKS: [&str; 7] = ["#", "//", "/*", "<-", "←", "-- ", "⟵"];

/// A cell in two parts, of which the second looks like a remark.
#[derive(Clone, Copy)]
pub struct Remarked<'a> {
    pub cell: &'a str,
    pub remark: &'a str,
    /// Whether a tab or several spaces come before the remark.
    pub is_set_off: bool,
}

impl<'a> Remarked<'a> {
    /// Whether a comma comes before the remark, in the text where it was found.
    pub fn follows_comma(&self, text: &str) -> bool {
        text[self.cell.len()..].starts_with(',')
    }

    fn at(text: &'a str, start: usize) -> Self {
        let cell = text[..start].trim_end();
        let space = &text[cell.len()..start];
        Self {
            cell,
            remark: &text[start..],
            is_set_off: space != " ",
        }
    }
}

/// Parts a text at a comment, or at the parentheses that end it, unless those hold a tuple.
pub fn marked(text: &str) -> Option<Remarked<'_>> {
    if text.contains('\n') {
        return None;
    }
    let masked = split::masked(text);
    let comments = MARKS.iter().flat_map(|mark| {
        let is_comment = |&at: &usize| {
            let after = masked[at..].trim_start_matches(|c| "#/*<-←⟵=>".contains(c));
            let after = after.trim_start();
            after.starts_with(|c: char| c.is_alphanumeric() || "\"'[(`".contains(c))
        };
        let starts_word = |&at: &usize| masked[..at].ends_with(char::is_whitespace);
        let places = masked.match_indices(mark).map(|(at, _)| at);
        places.filter(starts_word).find(is_comment)
    });
    let aside = last_parentheses(&masked)
        .filter(|&at| masked[..at].ends_with(char::is_whitespace) && !kind::is_data(&text[at..]));
    let start = comments.chain(aside).min()?;
    Some(Remarked::at(text, start))
        .filter(|found| !found.cell.is_empty() && found.remark.contains(char::is_alphanumeric))
}

/// As [`marked`], or else parts a value from what explains it: words after a gap or a word such as
/// "since", or words after a comma that follows true or false.
pub fn any(text: &str) -> Option<Remarked<'_>> {
    marked(text).or_else(|| {
        (!text.contains('\n')).then_some(())?;
        let (spaces, commas) = (Sign::Space.find(text), Sign::Trailing(",").find(text));
        let at_spaces = spaces.iter().map(|space| Remarked::at(text, space.end));
        let at_commas = commas.iter().map(|comma| Remarked {
            cell: &text[..comma.start],
            remark: text[comma.end..].trim_start(),
            is_set_off: false,
        });
        let mut places = at_spaces.take(8).chain(at_commas.take(8));
        places.find(|found| explains_value(found, text))
    })
}

fn explains_value(found: &Remarked, text: &str) -> bool {
    let &Remarked {
        cell,
        remark,
        is_set_off,
    } = found;
    let reason = regex!(r"^((?i-u)since |because |note:|i\.e\.|e\.g\.)|^[-—] ");
    let explains = is_set_off || reason.is_match(remark);
    let is_working = is_set_off
        && remark.contains(char::is_numeric)
        && remark.contains(['+', '*', '=', '×', '^']);
    match Kind::of(cell) {
        Kind::Text => false,
        Kind::Truth if remark.starts_with('[') => true,
        Kind::Truth if found.follows_comma(text) => {
            words::is_prose(remark) && !kind::is_data(remark) || explains && words::has_word(remark)
        }
        _ => explains && (words::has_word(remark) || is_working) && !kind::is_data(remark),
    }
}

/// A text without its remark, if what is left is data.
pub fn bare(text: &str) -> &str {
    let found = marked(text).filter(|found| kind::is_data(found.cell));
    found.map_or(text, |found| found.cell)
}

/// Where the parentheses open that close at the end of a text.
fn last_parentheses(text: &str) -> Option<usize> {
    let mut depth = 0;
    let inside = text.trim_end_matches('.').strip_suffix(')')?;
    for (at, bracket) in inside.rmatch_indices(['(', ')']) {
        depth += if bracket == ")" { 1 } else { -1 };
        if depth < 0 {
            return Some(at);
        }
    }
    None
}

/// Whether a line on its own, between cases of several lines, is words about them or a rule.
pub fn is_between_cases(text: &str) -> bool {
    let is_words =
        words::starts_with_letter(text.trim_start_matches(['(', '*', '_'])) && !kind::is_data(text);
    let is_counter = text.strip_suffix('.').is_some_and(kind::is_number);
    !Sign::Any.is_in(text)
        && (is_words || is_counter || words::is_rule(text) || words::is_ellipsis(text))
}
