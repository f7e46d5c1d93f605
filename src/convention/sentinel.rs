//! The expected output that is no real answer, such as `-1`, `null` or the word `falsy`.

use itertools::Itertools;

use super::view::View;
use crate::value::{Shape, Value, finite};

/// The likeliest first.
const USUAL: [&str; 14] = [
    "falsy",
    "falsey",
    "error",
    "null",
    "none",
    "nil",
    "undefined",
    "nan",
    "false",
    "-1",
    "0",
    "[]",
    "\"\"",
    "",
];

pub struct Sentinel {
    /// As the cases write it.
    pub text: String,
    /// What the other cases expect.
    answers: Vec<Value>,
}

impl Sentinel {
    /// It is a usual one, or the only words among values. The view is that of the other outputs.
    pub fn find(outputs: &[&str], is_list: bool) -> Option<(Self, View)> {
        let mut words = (outputs.iter().map(|own| own.trim()))
            .filter(|own| own.starts_with(char::is_alphabetic) && !own.contains(char::is_numeric));
        let words = words.all_equal_value().ok();
        let written = |usual: &&str| {
            let mut all = outputs.iter().map(|own| own.trim());
            all.find(|own| own.eq_ignore_ascii_case(usual))
        };
        USUAL
            .iter()
            .filter_map(written)
            .chain(words)
            .find_map(|text| {
                let others =
                    Vec::from_iter(outputs.iter().copied().filter(|own| own.trim() != text));
                let view = View::of_text(&others, is_list).unwrap_or(View::Text);
                let sentinel = Self {
                    text: text.to_owned(),
                    answers: others.iter().filter_map(|own| view.read(own)).collect(),
                };
                let is_apart = match view {
                    View::Text => USUAL.iter().any(|usual| text.eq_ignore_ascii_case(usual)),
                    _ => view
                        .read(text)
                        .is_none_or(|own| sentinel.is_no_answer(&own)),
                };
                (is_apart && !others.is_empty()).then_some((sentinel, view))
            })
    }

    /// Whether the cases say `falsy`, and so mean any falsy value.
    pub fn means_falsy(&self) -> bool {
        USUAL[..2]
            .iter()
            .any(|word| self.text.eq_ignore_ascii_case(word))
    }

    pub fn means_error(&self) -> bool {
        self.text.eq_ignore_ascii_case("error")
    }

    /// Whether some other case expects just this.
    pub fn is_expected(&self, value: &Value) -> bool {
        self.answers.contains(value)
    }

    /// Whether no input could have this for its answer, as far as the cases show: it is of another
    /// type than all of them, or on the other side of zero, or empty where none is.
    pub fn is_no_answer(&self, value: &Value) -> bool {
        let number = |value: &Value| value.number().and_then(finite);
        let is_alike = |answer: &Value| match (number(answer), number(value)) {
            (Some(real), Some(own)) if own.fract() != 0.0 => real.fract() != 0.0,
            (Some(real), Some(own)) => own > 0.0 || real < 0.0 || real == own,
            (Some(_), None) | (None, Some(_)) => false,
            _ => {
                let is_same_type = std::mem::discriminant(answer) == std::mem::discriminant(value)
                    || Shape::of([answer, value]).depth() > 0;
                is_same_type && (value.is_truthy() || !answer.is_truthy())
            }
        };
        !self.answers.iter().any(is_alike)
    }
}
