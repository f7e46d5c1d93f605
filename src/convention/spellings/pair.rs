//! Two numbers as one: a fraction or a complex number.
//!
//! The judge holds both as a pair, so `3/2` in a paste is also `[3, 2]`, two inputs, or two lines.

use std::borrow::Cow;

use itertools::Itertools;
use regex::{Captures, Regex, regex};

use super::spelling::{Side, Spelling, Use};
use crate::value::{Shape, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pair {
    Fraction,
    Complex,
}

impl Pair {
    /// The kind that some of these texts write out.
    pub fn find<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> Option<Self> {
        let mut marked = texts.clone().filter(|text| text.contains(['/', 'i', 'j']));
        let has_words = texts.clone().any(|text| {
            text.contains(|c: char| c.is_alphabetic() && !"ije".contains(c) || "\"'".contains(c))
        });
        match marked.next().filter(|_| !has_words)?.contains('/') {
            true => Some(Self::Fraction),
            false => Some(Self::Complex),
        }
    }

    /// A text with each of its numbers as a list of two.
    pub fn as_lists(self, text: &str) -> Cow<'_, str> {
        let list = |found: &Captures| format!("[{}]", self.parts(found).join(","));
        self.pattern().replace_all(text, list)
    }

    /// A pair, or lists of them, as a paste writes it.
    pub fn write(self, value: &Value) -> String {
        match (two_numbers(value), self) {
            (Some([a, b]), Self::Fraction) => format!("{a}/{b}"),
            (Some([a, b]), Self::Complex) => format!("{a}+{b}i").replace("+-", "-"),
            (None, _) => {
                let items = value.items().unwrap_or_default().iter();
                format!("[{}]", items.map(|own| self.write(own)).join(", "))
            }
        }
    }

    fn pattern(self) -> &'static Regex {
        match self {
            Self::Fraction => regex!(r"(?<a>-?[0-9]+)(?://?(?<b>[0-9]+))?"),
            Self::Complex => regex!(
                r"(?x) (?: (?<a>-?[0-9.]+(?:e[-+]?[0-9]+)?) \x20? (?<sign>[-+]) \x20? | (?<minus>-) )?
                       (?<b>[0-9.]+(?:e[-+]?[0-9]+)?)? \*? (?<unit>im|[ijI])
                     | (?<real>-?[0-9.]+(?:e[-+]?[0-9]+)?)"
            ),
        }
    }

    fn parts(self, found: &Captures) -> [String; 2] {
        let part = |name| found.name(name).map(|own| own.as_str());
        let is_negative = part("sign").or(part("minus")) == Some("-");
        let lacks_second = self == Self::Complex && part("unit").is_none();
        let second = part("b").unwrap_or(if lacks_second { "0" } else { "1" });
        [
            part("a").or(part("real")).unwrap_or("0").to_owned(),
            format!("{}{second}", if is_negative { "-" } else { "" }),
        ]
    }
}

impl Spelling for Pair {
    fn words(&self) -> [&'static str; 2] {
        match self {
            Self::Fraction => ["pairs", "fractions"],
            Self::Complex => ["pairs", "complex numbers"],
        }
    }

    /// A harness makes a function's arguments in its language's own type.
    fn fits(&self, part: &Shape, at: Use) -> Option<Shape> {
        // Where every pair is a whole or a real number, the second part would come for nothing.
        let plain = if *self == Self::Fraction { "1" } else { "0" };
        let fits = at.side != Side::Argument
            && part.item().is_some_and(Shape::is_number)
            && at.has(|own| two_numbers(own).is_some_and(|[_, second]| second != plain))
            && !at.has(is_no_pair);
        fits.then_some(Shape::Text { single: false })
    }

    fn encode(&self, part: &Value) -> Option<Value> {
        two_numbers(part).map(|_| Value::Text(self.write(part)))
    }

    fn decode(&self, part: &Value) -> Option<Value> {
        // Round brackets round a printed number are read as a list.
        let part = part
            .items()
            .map_or(Some(part), |own| own.iter().exactly_one().ok())?;
        let word = part.text().or(part.number())?.trim_matches(['(', ')', ' ']);
        let found = self.pattern().captures(word)?;
        let numbers = self.parts(&found).map(Value::Number);
        (found[0].len() == word.len()).then(|| Value::List(numbers.into()))
    }

    fn is_separable(&self) -> bool {
        true
    }
}

pub fn two_numbers(value: &Value) -> Option<[&str; 2]> {
    let [a, b] = value.items()? else { return None };
    Some([a.number()?, b.number()?])
}

/// Whether it is a list of numbers, and has not just two.
pub fn is_no_pair(value: &Value) -> bool {
    let first = value.items().and_then(<[_]>::first);
    first.is_some_and(|own| own.number().is_some()) && two_numbers(value).is_none()
}

/// The same value with each pair in its lowest terms, as a language's rationals hold it.
pub fn in_lowest_terms(value: &Value) -> Option<Value> {
    match (two_numbers(value), value.items()) {
        (Some([a, b]), _) => {
            let (a, b): (i128, i128) = (a.parse().ok()?, b.parse().ok().filter(|&b| b > 0)?);
            let common = num_integer::gcd(a, b);
            Some(Value::List(
                [a / common, b / common].map(Value::integer).into(),
            ))
        }
        (_, Some(_)) => value.map_at(1, &in_lowest_terms),
        _ => Some(value.clone()),
    }
}
