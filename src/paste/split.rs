//! Splits a line into cells at a sign, but not inside a string, a list or a code span.

use std::borrow::Cow;
use std::ops::Range;

use regex::{Regex, regex};

use crate::value::Reader;

/// The longer before the shorter.
const ARROWS: &[&str] = &[
    "--->", "-->", "==>", "|->", "->", "=>", "~>", "→", "⟶", "⇒", "⟹", "↦",
];
/// These count only on a line that has no common arrow, since an input may hold them.
const RARE_ARROWS: &[&str] = &[
    "<->", "<-->", "<=>", "---->", "----->", "===>", "->>", "=>>", "–>", "—>", "➞", "➔", "➜", "⇨",
    "-&gt;", "=&gt;",
];
/// Words that stand for an arrow.
const VERBS: &str = "should return|should give|should output|should print|should become|results in|\
    maps to|returns|gives|yields|becomes|outputs|prints|produces";

/// What parts the cells of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    /// An arrow with space on both sides.
    Arrow,
    /// An arrow, with or without space.
    TightArrow,
    /// The signs that may share a paste: arrows if there are any, and else pipes and gaps.
    Any,
    /// Tabs, or else runs of two or more spaces.
    Gap,
    /// Any space that does not follow a comma.
    Space,
    /// A word for an arrow, such as "gives", with space on both sides.
    Verb,
    /// One of these, with space on both sides.
    Spaced(&'static [&'static str]),
    /// This, with space after it.
    Trailing(&'static str),
    /// This, with or without space.
    Tight(&'static str),
}

pub const PIPE: Sign = Sign::Spaced(&["|", "│", "║"]);

impl Sign {
    pub fn is_arrow(self) -> bool {
        matches!(self, Self::Arrow | Self::TightArrow)
    }

    /// Whether prose or a picture is likely to have this sign too.
    pub fn is_vague(self) -> bool {
        !self.is_arrow() && self != PIPE && self != Self::Gap
    }

    /// The byte ranges at which this sign stands in a text.
    pub fn find(self, text: &str) -> Vec<Range<usize>> {
        let (whole, text) = (text, &*masked(text));
        let is_solid = |c: char| !c.is_whitespace();
        let space_before = |at: &Range<usize>| !text[..at.start].ends_with(is_solid);
        let space_after = |at: &Range<usize>| !text[at.end..].starts_with(is_solid);
        let spaced = |signs: &[&str]| tokens(text, signs, |at| space_before(at) && space_after(at));
        let not_after_comma = |at: &Range<usize>| !text[..at.start].ends_with(',');
        let runs = |pattern: &Regex| Vec::from_iter(pattern.find_iter(text).map(|it| it.range()));
        match self {
            Self::Arrow => {
                let arrows = Some(spaced(ARROWS)).filter(|found| !found.is_empty());
                let arrows = arrows.unwrap_or_else(|| spaced(RARE_ARROWS));
                prefer(arrows, |at| !is_in_parentheses(text, at))
            }
            Self::TightArrow => tokens(text, ARROWS, |_| true),
            Self::Any => any_signs(whole),
            Self::Gap => {
                // Space after a comma lines up the arguments.
                let gaps = prefer(runs(regex!(r"\s{2,}|\t")), not_after_comma);
                prefer(gaps, |at| text[at.clone()].contains('\t'))
            }
            Self::Space => Vec::from_iter(runs(regex!(r"\s+")).into_iter().filter(not_after_comma)),
            Self::Verb => spaced(&Vec::from_iter(VERBS.split('|'))),
            Self::Spaced(signs) => spaced(signs),
            Self::Trailing(sign) => tokens(text, &[sign], |at| at.start > 0 && space_after(at)),
            Self::Tight(sign) => tokens(text, &[sign], |_| true),
        }
    }

    pub fn is_in(self, text: &str) -> bool {
        !self.find(text).is_empty()
    }

    /// The cells into which this sign parts a text.
    pub fn split(self, text: &str) -> Vec<&str> {
        cells(text, &self.find(text))
    }
}

fn any_signs(text: &str) -> Vec<Range<usize>> {
    let arrows = Sign::Arrow.find(text);
    if !arrows.is_empty() {
        return arrows;
    }
    let mut marks = [Sign::TightArrow.find(text), PIPE.find(text)].concat();
    marks.extend(Sign::Gap.find(text));
    marks.sort_by_key(|mark| mark.start);
    // The gaps around a pipe or an arrow are part of it.
    marks.dedup_by(|next, last| {
        let touches = text[last.end.min(next.start)..next.start].trim().is_empty();
        last.end = if touches { next.end } else { last.end };
        touches
    });
    marks
}

/// The cells between these places, without the space around them.
pub fn cells<'a>(text: &'a str, places: &[Range<usize>]) -> Vec<&'a str> {
    let starts = [0].into_iter().chain(places.iter().map(|place| place.end));
    let ends = places.iter().map(|place| place.start).chain([text.len()]);
    let cells = starts.zip(ends).map(|(start, end)| text[start..end].trim());
    cells.collect()
}

/// Whether a line is only an arrow, or a word for one.
pub fn is_lone_arrow(text: &str) -> bool {
    ARROWS.contains(&text)
        || RARE_ARROWS.contains(&text)
        || text == "↓"
        || ["becomes", "gives", "yields"].contains(&text.trim_end_matches(':'))
}

/// The text with `_` for each byte inside a string, a list or a code span.
pub fn masked(text: &str) -> Cow<'_, str> {
    const OPENERS: [char; 6] = ['"', '\'', '`', '[', '(', '{'];
    let mut masked = Cow::Borrowed(text);
    let mut from = 0;
    while let Some(start) = text[from..].find(OPENERS).map(|at| from + at) {
        from = match value_length(&text[..start], &text[start..]) {
            Ok(length) => {
                let (inside, blank) = (start + 1..start + length - 1, "_".repeat(length - 2));
                masked.to_mut().replace_range(inside, &blank);
                start + length
            }
            // To try again inside what seemed to be a value would take quadratic time.
            Err(length) => start + length.max(1),
        };
    }
    masked
}

/// The length of the value or code span that starts a text, or else how far it seemed to be one.
fn value_length(before: &str, text: &str) -> Result<usize, usize> {
    let length = match text.strip_prefix('`') {
        // A quote after a letter is an apostrophe, but a bracket there opens a call's arguments.
        _ if before.ends_with(char::is_alphanumeric) && !text.starts_with('(') => return Err(1),
        Some(rest) => rest.find('`').ok_or(1_usize)? + 2,
        None => {
            let mut reader = Reader::new(text);
            reader.skip().map_err(|error| error.at)?;
            reader.offset()
        }
    };
    // In `'tis -> sit's`, neither quote is one.
    match text[length..].starts_with(char::is_alphanumeric) {
        true => Err(length),
        false => Ok(length),
    }
}

fn tokens(text: &str, signs: &[&str], fits: impl Fn(&Range<usize>) -> bool) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for sign in signs {
        let places = text.match_indices(sign).map(|(at, _)| at..at + sign.len());
        found.extend(places.filter(&fits));
    }
    // The sort is stable, so of two that start together the longer stays.
    found.sort_by_key(|place| place.start);
    found.dedup_by(|next, last| next.start < last.end);
    found
}

/// Whether the nearest parentheses on either side of a place enclose it.
fn is_in_parentheses(text: &str, place: &Range<usize>) -> bool {
    const REACH: usize = 200;
    let is_parenthesis = |c: &char| matches!(c, '(' | ')');
    let mut before = text[..place.start].chars().rev().take(REACH);
    let mut after = text[place.end..].chars().take(REACH);
    before.find(is_parenthesis) == Some('(') && after.find(is_parenthesis) == Some(')')
}

/// The places that are better, or all of them if none is.
fn prefer<T>(mut places: Vec<T>, is_better: impl Fn(&T) -> bool) -> Vec<T> {
    if places.iter().any(&is_better) {
        places.retain(is_better);
    }
    places
}
