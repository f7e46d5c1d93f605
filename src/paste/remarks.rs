//! Finds the remark at the end of a cell, as in `3  # the least` or `3 (since 1 + 2 = 3)`.

use std::ops::Range;

use regex::{Match, regex};

use super::kind::{self, Kind};
use super::split::{self, Sign};
use super::words;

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

    /// What stands before and after a place in a text.
    fn around(text: &'a str, place: Range<usize>) -> Self {
        let cell = text[..place.start].trim_end();
        Self {
            cell,
            remark: text[place.end..].trim_start(),
            is_set_off: !matches!(&text[cell.len()..place.end], " " | ","),
        }
    }
}

/// Parts a text at a comment, or at the parentheses that end it, unless those hold a tuple.
pub fn marked(text: &str) -> Option<Remarked<'_>> {
    if text.contains('\n') {
        return None;
    }
    let masked = split::masked(text);
    let marks = regex!(r"\s(#|//|/\*|<-|←|⟵|-- )[#/*<←⟵=>-]*").find_iter(&masked);
    let is_comment = |mark: &Match| {
        let after = masked[mark.end()..].trim_start();
        after.starts_with(|c: char| c.is_alphanumeric() || "\"'[(`".contains(c))
    };
    let comments = marks
        .filter(is_comment)
        .map(|mark| mark.end() - mark.as_str().trim_start().len());
    let aside = last_parentheses(&masked)
        .filter(|&at| masked[..at].ends_with(char::is_whitespace) && !kind::is_data(&text[at..]));
    let start = comments.chain(aside).min()?;
    Some(Remarked::around(text, start..start))
        .filter(|found| !found.cell.is_empty() && found.remark.contains(char::is_alphanumeric))
}

/// As [`marked`], or else parts a value from what explains it: words after a gap or a word such as
/// "since", or words after a comma that follows true or false.
pub fn any(text: &str) -> Option<Remarked<'_>> {
    marked(text).or_else(|| {
        (!text.contains('\n')).then_some(())?;
        let places = [Sign::Space, Sign::Trailing(",")].map(|sign| sign.find(text));
        let places = places
            .into_iter()
            .flat_map(|places| places.into_iter().take(8));
        places
            .map(|place| Remarked::around(text, place))
            .find(|found| explains_value(found, text))
    })
}

fn explains_value(found: &Remarked, text: &str) -> bool {
    let (remark, is_set_off) = (found.remark, found.is_set_off);
    let reason = regex!(r"^((?i-u)since |because |note:|i\.e\.|e\.g\.)|^[-—] ");
    let explains = is_set_off || reason.is_match(remark);
    let is_working = is_set_off && remark.contains(['+', '*', '=', '×', '^']);
    match Kind::of(found.cell) {
        Kind::Text => false,
        Kind::Truth if remark.starts_with('[') => true,
        Kind::Truth if found.follows_comma(text) && words::is_prose(remark) => true,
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
    inside.rfind(|c| {
        depth += i32::from(c == ')') - i32::from(c == '(');
        depth < 0
    })
}

/// Whether a line on its own, between cases of several lines, is words about them or a rule.
pub fn is_between_cases(text: &str) -> bool {
    let is_words =
        words::starts_with_letter(text.trim_start_matches(['(', '*', '_'])) && !kind::is_data(text);
    let is_counter = text.strip_suffix('.').is_some_and(kind::is_number);
    !Sign::Any.is_in(text)
        && (is_words || is_counter || words::is_rule(text) || words::is_ellipsis(text))
}
