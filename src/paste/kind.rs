//! Sorts texts into a few kinds, by which inputs can be told from outputs and cases from words.

use super::{split, words};
use crate::value::{self, Decimal};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Number,
    /// True or false, in words.
    Truth,
    /// A string in quotes.
    Quoted,
    /// Something in brackets, or `None`.
    List,
    /// Values with commas or spaces between them.
    Several,
    Text,
}

impl Kind {
    pub fn of(text: &str) -> Self {
        let masked = split::masked(text);
        let parts = masked
            .split([',', ' ', '\t'])
            .filter(|part| !part.is_empty());
        if is_number(text) {
            Self::Number
        } else if words::truth(text).is_some() {
            Self::Truth
        } else if value::to_text(text).is_some() {
            Self::Quoted
        } else if value::check(text).is_ok() || is_spaced_list(text) {
            Self::List
        } else if !text.is_empty() && parts.into_iter().all(is_masked_value) {
            Self::Several
        } else {
            Self::Text
        }
    }
}

/// Whether a text is one or more values, and so is no heading, remark or picture.
pub fn is_data(text: &str) -> bool {
    Kind::of(text) != Kind::Text
}

/// Whether a text is a number, as in `-1.5`, `2/3` or `0.333...`.
pub fn is_number(text: &str) -> bool {
    let text = text.trim_end_matches("...").trim_end_matches('…');
    let text = text.strip_prefix(['−', '–']).unwrap_or(text);
    text.splitn(2, '/')
        .all(|part| Decimal::parse(part).is_some())
}

/// Whether a text is a number with commas between its thousands.
pub fn has_thousands(text: &str) -> bool {
    let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let text = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    whole.split_once(',').is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && digits(first)
            && digits(fraction)
            && rest
                .split(',')
                .all(|group| group.len() == 3 && digits(group))
    })
}

/// Whether a text is a line of a picture: it is made of signs more than of letters and digits.
pub fn is_drawn(text: &str) -> bool {
    let signs = text
        .chars()
        .filter(|c| !c.is_alphanumeric() && !c.is_whitespace());
    signs.count() > text.chars().filter(|c| c.is_alphanumeric()).count() && !is_data(text)
}

/// Whether these are the rows of a grid: they have the same width, or the same number of words.
pub fn is_grid<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let words = rows.clone().map(|row| row.split_whitespace().count());
    all_equal(rows.map(|row| row.chars().count()))
        || all_equal(words.clone()) && words.into_iter().all(|count| count > 1)
}

pub fn all_equal<T: PartialEq>(items: impl IntoIterator<Item = T>) -> bool {
    let mut items = items.into_iter();
    items
        .next()
        .is_none_or(|first| items.all(|item| item == first))
}

/// Whether more than half of the items pass a test.
pub fn most<T>(items: impl IntoIterator<Item = T>, passes: impl Fn(T) -> bool) -> bool {
    let votes = items
        .into_iter()
        .map(|item| if passes(item) { 1 } else { -1 });
    votes.sum::<isize>() > 0
}

/// Whether a text is a list such as `[0 0 2]`.
fn is_spaced_list(text: &str) -> bool {
    let mut items = text
        .split(|c| "[](){},; ".contains(c))
        .filter(|item| !item.is_empty());
    text.starts_with(['[', '(', '{'])
        && text.ends_with([']', ')', '}'])
        && items.next().is_some_and(is_number)
        && items.all(is_number)
}

fn is_masked_value(part: &str) -> bool {
    let inside = part.strip_prefix(['"', '\'', '[', '(', '{']);
    let inside = inside.and_then(|rest| rest.strip_suffix(['"', '\'', ']', ')', '}']));
    inside.is_some_and(|inside| inside.bytes().all(|byte| byte == b'_'))
        || is_number(part)
        || value::check(part).is_ok()
}
