//! Sorts texts into a few kinds, by which inputs can be told from outputs and cases from words.

use itertools::Itertools;
use regex::regex;

use super::words;
use crate::value::{self, Decimal, Value, loose};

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
        match text {
            _ if is_number(text) => Self::Number,
            _ if words::truth(text).is_some() => Self::Truth,
            _ if value::to_text(text).is_some() => Self::Quoted,
            _ if is_value(text) => Self::List,
            _ if !text.is_empty() && are_values(text) => Self::Several,
            _ => Self::Text,
        }
    }
}

/// Whether a text is one or more values, and so is no heading, remark or picture.
pub fn is_data(text: &str) -> bool {
    Kind::of(text) != Kind::Text
}

/// Whether a text is values, with or without names as in `n=1, k=2`.
pub fn is_arguments(text: &str) -> bool {
    is_data(text) || value::named_arguments(text).is_some()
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
    regex!(r"^-?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?$").is_match(text)
}

/// Whether a text is a line of a picture: it is made of signs more than of letters and digits.
pub fn is_drawn(text: &str) -> bool {
    let solid = text.chars().filter(|c| !c.is_whitespace());
    most(solid, |c| !c.is_alphanumeric()) && !is_data(text)
}

/// Whether these are the rows of a grid: they have the same width, or the same number of words.
pub fn is_grid<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let words = rows.clone().map(|row| row.split_whitespace().count());
    rows.map(|row| row.chars().count()).all_equal()
        || matches!(words.dedup().exactly_one(), Ok(2..))
}

/// Whether more than half of the items pass a test.
pub fn most<T>(items: impl IntoIterator<Item = T>, passes: impl Fn(T) -> bool) -> bool {
    let vote = |item| if passes(item) { 1 } else { -1 };
    items.into_iter().map(vote).sum::<isize>() > 0
}

/// Whether a text is one value. A list may lack its commas, as `[0 0 2]` does, unless it has words.
fn is_value(text: &str) -> bool {
    let has_text = |list: Value| list.contains(&|item| item.text().is_some());
    let is_loose_list = || loose::parse(text).is_some_and(|list| !has_text(list));
    value::check(text).is_ok() || text.starts_with(['[', '(', '{']) && is_loose_list()
}

fn are_values(text: &str) -> bool {
    let is_or = |word: &str| matches!(word, "or" | "OR") && text != word;
    let is_word = |word: &&str| is_number(word) || is_value(word) || is_or(word);
    let is_part = |it: &&str| loose::split(it, " ").is_some_and(|it| it.iter().all(is_word));
    loose::split(text, ",").is_some_and(|parts| parts.iter().all(is_part))
}

/// Whether a line is a few words or a count, which among values or pictures is none of them.
pub fn is_caption(text: &str) -> bool {
    let is_words = words::starts_with_letter(text.trim_start_matches(['(', '*', '_']));
    let is_count = text.strip_suffix('.').is_some_and(is_number)
        || regex!("^[01]-(based|indexed)").is_match(text);
    is_words && (words::has_word(text) || text.ends_with('.')) && !is_data(text) || is_count
}

/// With `?`, gives up unless a condition holds.
pub fn only_if(holds: bool) -> Option<()> {
    holds.then_some(())
}
