//! The expected output that is no real answer, such as `-1`, `null` or the word `falsy`.

use std::collections::HashSet;
use std::mem::discriminant;

use super::view::View;
use crate::value::{Shape, Value, finite};

/// The likeliest first. The last is the empty output.
const USUAL: &str = "falsy falsey error null none nil undefined nan false -1 0 [] \"\" ";

pub struct Sentinel {
    /// As the cases write it.
    pub text: String,
    /// Whether it stands for any falsy value, and whether for an uncaught error.
    pub means_falsy: bool,
    pub means_error: bool,
    /// What the other cases expect.
    pub answers: HashSet<Value>,
}

impl Sentinel {
    /// It is a usual one, or the only words among values. The view is that of the other outputs.
    pub fn find(outputs: &[&str], is_list: bool) -> Option<(Self, View)> {
        let texts = || outputs.iter().map(|own| own.trim());
        let written = |usual| texts().find(|own| own.eq_ignore_ascii_case(usual));
        let is_words =
            |own: &&str| own.contains(char::is_alphabetic) && !own.contains(char::is_numeric);
        let mut candidates = USUAL
            .split(' ')
            .filter_map(written)
            .chain(texts().find(is_words));
        candidates.find_map(|text| {
            let others = Vec::from_iter(outputs.iter().copied().filter(|own| !is_alike(own, text)));
            let view = View::of_text(&others, is_list).unwrap_or(View::Text);
            let word = text.to_lowercase();
            let sentinel = Self {
                text: text.to_owned(),
                means_falsy: ["falsy", "falsey"].contains(&&*word),
                // Among texts, it may be the very word to print.
                means_error: word == "error" && view != View::Text,
                answers: others.iter().filter_map(|own| view.read(own)).collect(),
            };
            let is_apart = match (view, view.read(text)) {
                (View::Text, _) => USUAL.split(' ').any(|usual| usual == word),
                _ if is_words(&text) && !others.concat().contains(char::is_alphabetic) => true,
                (_, value) => value.is_none_or(|own| sentinel.is_no_answer(&own)),
            };
            (is_apart && !others.is_empty()).then_some((sentinel, view))
        })
    }

    pub fn is(&self, output: &str) -> bool {
        is_alike(output, &self.text)
    }

    /// Whether no input could have this for its answer, as far as the cases show: it is of another
    /// type than all of them, or on the other side of zero, or empty where none is.
    pub fn is_no_answer(&self, value: &Value) -> bool {
        let number = |value: &Value| value.number().and_then(finite);
        let is_of_a_kind = |answer: &Value| match (number(answer), number(value)) {
            (Some(real), Some(own)) if own.fract() != 0.0 => real.fract() != 0.0,
            (Some(real), Some(own)) => own > 0.0 || real < 0.0 || real == own,
            (Some(_), None) | (None, Some(_)) => false,
            _ if answer.is_truthy() && !value.is_truthy() => false,
            _ if discriminant(answer) == discriminant(value) => true,
            _ => Shape::of([answer, value]).depth() > 0,
        };
        !self.answers.iter().any(is_of_a_kind)
    }
}

/// A phrase that a post repeats by hand may differ in its case, or by one mistyped letter.
fn is_alike(output: &str, sentinel: &str) -> bool {
    let is_mistyped = || sentinel.len() > 8 && strsim::hamming(output.trim(), sentinel) == Ok(1);
    output.trim().eq_ignore_ascii_case(sentinel) || is_mistyped()
}
