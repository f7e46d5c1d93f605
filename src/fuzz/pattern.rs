//! What some texts have in common, such as "a sorted list of one to five numbers from 0 to 9".

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use itertools::Itertools;
use regex::regex;

use crate::value::{Decimal, Value, loose};

pub enum Pattern {
    Number(Numbers),
    /// One of these; the commoner ones are there more often.
    Choice(Vec<String>),
    Wrapped(Wrapped),
    Sequence(Sequence),
    /// The examples were of several kinds. Each has its pattern, and the number of its examples.
    Either(Vec<(Kind, Pattern, usize)>),
}

/// Something between brackets or quotes, or after a name.
pub struct Wrapped {
    pub before: String,
    pub inner: Box<Pattern>,
    pub after: String,
}

impl Wrapped {
    pub fn wrap(&self, inside: &str) -> String {
        [&self.before, inside, &self.after].concat()
    }

    pub fn inside<'a>(&self, text: &'a str) -> Option<&'a str> {
        text.strip_prefix(&self.before)?.strip_suffix(&self.after)
    }
}

/// What a text is at first sight.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Integer,
    Decimal,
    /// A word for a value, such as `true`.
    Keyword,
    /// With its first character.
    Enclosed(char),
    Text,
}

impl Kind {
    pub fn of(text: &str) -> Self {
        let is_one = |mark| loose::split(text, mark).is_some_and(|parts| parts.len() == 1);
        let is_enclosed = || match text.as_bytes() {
            [b'"', .., b'"'] | [b'\'', .., b'\''] => true,
            [b'[', .., b']'] | [b'(', .., b')'] | [b'{', .., b'}'] => {
                loose::split(&text[1..text.len() - 1], ",").is_some()
            }
            _ => false,
        };
        match Numbers::read(text) {
            Some((_, 0)) => Self::Integer,
            Some(_) => Self::Decimal,
            None if is_enclosed() && is_one(",") && is_one(" ") => {
                Self::Enclosed(text.as_bytes()[0].into())
            }
            None if matches!(Value::parse(text), Some(Value::Null | Value::Bool(_))) => {
                Self::Keyword
            }
            None => Self::Text,
        }
    }
}

/// Numbers, each multiplied by ten for each decimal place.
pub struct Numbers {
    /// In ascending order.
    pub seen: Vec<i128>,
    /// Whether each is likely to be a size, which may be greater, and not a digit or a code.
    pub may_grow: bool,
    pub places: usize,
    /// How many digits zeros fill them up to.
    pub width: usize,
}

impl Numbers {
    /// More digits than this could overflow, and are treated as text.
    const MOST_DIGITS: usize = 18;

    /// A number's digits without the point, and how many came after it.
    pub fn read(text: &str) -> Option<(i128, usize)> {
        Decimal::parse(text)?;
        let places = text.split_once('.').map_or(0, |(_, after)| after.len());
        let digits = text.replace('.', "").parse::<i128>().ok()?;
        let is_short = |part: &str| (1..=Self::MOST_DIGITS).contains(&part.len());
        let fits = !text.starts_with('+') && text.trim_start_matches('-').split('.').all(is_short);
        fits.then_some((digits, places))
    }

    pub fn value(&self, text: &str) -> Option<i128> {
        let (digits, places) = Self::read(text)?;
        Some(digits * 10_i128.pow(self.places.checked_sub(places)? as u32))
    }

    pub fn write(&self, value: i128) -> String {
        let sign = if value < 0 { "-" } else { "" };
        let digits = format!("{:01$}", value.abs(), self.width.max(self.places + 1));
        let (whole, fraction) = digits.split_at(digits.len() - self.places);
        match fraction.trim_end_matches('0') {
            "" if self.places == 0 => format!("{sign}{whole}"),
            fraction => format!("{sign}{whole}.{fraction:0<1}"),
        }
    }
}

/// From the least of some sizes to the greatest, or if they may grow to about twice that. They
/// never outgrow a usual type of integer that holds them.
pub fn range(seen: &[i128], may_grow: bool) -> Option<RangeInclusive<i128>> {
    let (&least, &most) = seen.first().zip(seen.last())?;
    let mut ends = [31, 53, 63].into_iter().map(|bits| (1 << bits) - 1);
    let end = ends.find(|&end| may_grow && (0..=end).contains(&most));
    Some(least..=end.map_or(most, |end| end.min(most + most.max(4))))
}

/// Parts with a separator between them: a list's items, an input's fields, or a text's characters.
pub struct Sequence {
    pub separator: Separator,
    /// One pattern for all parts, or one for each.
    pub parts: Vec<Pattern>,
    /// The numbers of parts that were seen, in ascending order.
    pub lengths: Vec<i128>,
    /// What held for all the examples.
    pub rules: Vec<Rule>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    /// This, as it is written.
    Mark(&'static str),
    /// Nothing. In a quoted string, an escape is one character.
    Characters { escapes: bool },
}

impl Separator {
    pub fn split(self, text: &str) -> Option<Vec<&str>> {
        match self {
            _ if text.is_empty() => Some(Vec::new()),
            Self::Mark(" ") => loose::split(text, " "),
            Self::Mark("," | ", ") => {
                let parts = loose::split(text, ",")?;
                Some(parts.into_iter().map(str::trim).collect())
            }
            Self::Mark(mark) => Some(text.split(mark).collect()),
            Self::Characters { escapes } => {
                let character = match escapes {
                    true => regex!(r"(?s)\\u.{0,4}|\\x.{0,2}|\\.|."),
                    false => regex!("(?s)."),
                };
                Some(character.find_iter(text).map(|it| it.as_str()).collect())
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// No part stands in this order to the next.
    Never(Ordering),
    Distinct,
    /// Each bracket is closed by its own kind.
    Balanced,
    /// All parts are equally long.
    Rectangular,
    /// Each is as long as there are parts.
    Square,
    /// The sizes of these two parts never stand in this order.
    Between(usize, usize, Ordering),
}

impl Sequence {
    /// A length that never varies may be one of the post's rules.
    pub fn may_grow(&self) -> bool {
        self.lengths.first() != self.lengths.last()
    }

    pub fn part(&self, index: usize) -> &Pattern {
        &self.parts[index.min(self.parts.len() - 1)]
    }

    pub fn compare(&self, a: &str, b: &str) -> Ordering {
        match self.part(0) {
            Pattern::Number(numbers) => numbers.value(a).cmp(&numbers.value(b)),
            _ => a.cmp(b),
        }
    }

    pub fn holds(&self, rule: Rule, parts: &[impl AsRef<str>]) -> bool {
        let size = |index: usize| self.part(index).size(parts[index].as_ref());
        let (mut indices, mut texts) = (0..parts.len(), parts.iter().map(AsRef::as_ref));
        match rule {
            Rule::Never(order) => (texts.tuple_windows()).all(|(a, b)| self.compare(a, b) != order),
            Rule::Distinct => texts.all_unique(),
            Rule::Balanced => {
                let brackets: String = texts.filter(|part| "()[]{}".contains(part)).collect();
                loose::split(&brackets, ",").is_some()
            }
            Rule::Rectangular => indices.all(|index| size(index) == size(0)),
            Rule::Square => indices.all(|index| size(index) == Some(parts.len() as i128)),
            Rule::Between(a, b, order) => {
                matches!((size(a), size(b)), (Some(a), Some(b)) if a.cmp(&b) != order)
            }
        }
    }

    /// The text of these parts, if there are about as many as in the examples and they keep the rules.
    pub fn join(&self, parts: &[impl AsRef<str>]) -> Option<String> {
        let fits = range(&self.lengths, self.may_grow())?.contains(&(parts.len() as i128))
            && self.rules.iter().all(|&rule| self.holds(rule, parts));
        let mark = match self.separator {
            Separator::Mark(mark) => mark,
            Separator::Characters { .. } => "",
        };
        fits.then(|| parts.iter().map(AsRef::as_ref).join(mark))
    }
}

impl Pattern {
    /// A whole number's value, or else the number of a text's parts.
    pub fn size(&self, text: &str) -> Option<i128> {
        match self {
            Self::Number(numbers) => numbers.value(text).filter(|_| numbers.places == 0),
            Self::Wrapped(wrapped) => wrapped.inner.size(wrapped.inside(text)?),
            Self::Sequence(sequence) => Some(sequence.separator.split(text)?.len() as i128),
            Self::Choice(_) | Self::Either(_) => None,
        }
    }

    /// Whether its texts have a number of parts, as a row of a grid has.
    pub fn has_parts(&self) -> bool {
        match self {
            Self::Wrapped(wrapped) => wrapped.inner.has_parts(),
            other => matches!(other, Self::Sequence(_)),
        }
    }
}
