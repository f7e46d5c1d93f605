//! Splits a line into cells at a sign, but not inside a string, a list or a code span.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;
use regex::{Regex, regex};

use crate::value::Reader;

/// The common arrows, the longer first. Others count only on a line that has none of these, since
/// an input may hold them.
const ARROWS: &str = "---> --> ==> |-> -> => ~> → ⟶ ⇒ ⟹ ↦ ⟼";

/// The bytes of a text at which a sign stands.
type Place = Range<usize>;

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
    /// One of those between the commas, with space on both sides.
    Spaced(&'static str),
    /// This, with space after it.
    Trailing(&'static str),
    /// This, with or without space.
    Tight(&'static str),
}

pub const PIPE: Sign = Sign::Spaced("|,│,║");
pub const COMMENT: Sign = Sign::Spaced("//,#");

impl Sign {
    /// Whether prose or a picture is likely to have this sign too.
    pub fn is_vague(self) -> bool {
        ![Self::Arrow, Self::TightArrow, Self::Any, Self::Gap, PIPE].contains(&self)
    }

    pub fn find(self, text: &str) -> Vec<Place> {
        // Most lines lack most signs, and need not be masked to see so.
        let places = self.find_anywhere(text);
        match (!places.is_empty() && self != Self::Any).then(|| masked(text)) {
            Some(Cow::Owned(masked)) => self.find_anywhere(&masked),
            _ => places,
        }
    }

    fn find_anywhere(self, text: &str) -> Vec<Place> {
        let is_solid = |c: char| !c.is_whitespace();
        let space_after = |at: &Place| !text[at.end..].starts_with(is_solid);
        let is_spaced = |at: &Place| !text[..at.start].ends_with(is_solid) && space_after(at);
        let not_after_comma = |at: &Place| !text[..at.start].ends_with(',');
        let runs = |pattern: &Regex| Vec::from_iter(pattern.find_iter(text).map(|it| it.range()));
        let is_common = |at: &Place| ARROWS.split(' ').contains(&&text[at.clone()]);
        match self {
            Self::Arrow => {
                let any = regex!(r"<?(-{1,5}|={1,3})>>?|\|->|[~–—]>|[-=]&gt;|[→⟶⇒⟹↦⟼➞➔➜⇨]");
                let arrows = runs(any).into_iter().filter(is_spaced).collect();
                prefer(prefer(arrows, is_common), |at| !is_in_parentheses(text, at))
            }
            Self::TightArrow => tokens(text, &ARROWS.split(' ').collect_vec(), |_| true),
            Self::Any => any_signs(text),
            Self::Gap => {
                // Space after a comma lines up the arguments.
                let gaps = prefer(runs(regex!(r"\s{2,}|\t")), not_after_comma);
                prefer(gaps, |at| text[at.clone()].contains('\t'))
            }
            Self::Space => Vec::from_iter(runs(regex!(r"\s+")).into_iter().filter(not_after_comma)),
            Self::Spaced(signs) => tokens(text, &signs.split(',').collect_vec(), is_spaced),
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

fn any_signs(text: &str) -> Vec<Place> {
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
pub fn cells<'a>(text: &'a str, places: &[Place]) -> Vec<&'a str> {
    let starts = [0].into_iter().chain(places.iter().map(|place| place.end));
    let ends = places.iter().map(|place| place.start).chain([text.len()]);
    let cells = starts.zip(ends).map(|(start, end)| text[start..end].trim());
    cells.collect()
}

/// What is between an opening and a closing character, if that is all there is.
pub fn between<const N: usize>(text: &str, openers: [char; N], closers: [char; N]) -> Option<&str> {
    text.strip_prefix(openers)?.strip_suffix(closers)
}

/// What is between backticks, if that is all there is.
pub fn code_span(text: &str) -> Option<&str> {
    between(text, ['`'], ['`']).filter(|inside| !inside.is_empty() && !inside.contains('`'))
}

/// Whether a line is only an arrow, or a word for one.
pub fn is_lone_arrow(text: &str) -> bool {
    Sign::Arrow.split(text) == ["", ""]
        || ["↓", "becomes", "gives", "yields"].contains(&text.trim_end_matches(':'))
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
    let is_closed = !text[length..].starts_with(char::is_alphanumeric);
    is_closed.then_some(length).ok_or(length)
}

fn tokens(text: &str, signs: &[&str], fits: impl Fn(&Place) -> bool) -> Vec<Place> {
    let mut found: Vec<Place> = Vec::new();
    for sign in signs.iter().filter(|&sign| text.contains(sign)) {
        let places = text.match_indices(sign).map(|(at, _)| at..at + sign.len());
        found.extend(places.filter(&fits));
    }
    // The sort is stable, so of two that start together the longer stays.
    found.sort_by_key(|place| place.start);
    found.dedup_by(|next, last| next.start < last.end);
    found
}

/// Whether the nearest parentheses on either side of a place enclose it.
fn is_in_parentheses(text: &str, place: &Place) -> bool {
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
