//! Recognises the headings that open a list of truthy or of falsy inputs.

use crate::paste::split::Sign;
use crate::paste::words::{self, FALSY, OUTPUTS, TELLING, TRUTHY, among, has, is_marked, leads_in};

const TRUE: &str = "true yes valid";
const FALSE: &str = "false no invalid";
/// Words that say nothing by themselves.
const FILLERS: &str = "the these those following are is all some more for to of and should must return give gives evaluate evaluates values numbers strings ones instances be that which yield yields";

#[derive(Clone, Copy)]
pub struct Opening<'a> {
    pub truth: bool,
    /// Whether it says "truthy" or "falsy", where another says "true" or "valid".
    pub explicit: bool,
    /// Whether it is set off as a heading: by a colon, by Markdown, or by speaking of cases.
    pub set_off: bool,
    /// What follows it on its line.
    pub inline: &'a str,
}

pub fn opening(text: &str) -> Option<Opening<'_>> {
    heading(text).or_else(|| {
        let (head, rest) = text.split_once(':')?;
        let inline = rest.strip_prefix("**").unwrap_or(rest).trim();
        let opening = heading(head).filter(|opening| opening.explicit)?;
        Some(Opening { inline, ..opening })
    })
}

fn heading(text: &str) -> Option<Opening<'static>> {
    let found = [TRUTHY, FALSY, TRUE, FALSE].map(|list| has(text, &[list]));
    let (truth, explicit) = match found {
        [true, false, _, false] => (true, true),
        [false, true, false, _] => (false, true),
        [false, false, true, false] => (true, false),
        [false, false, false, true] => (false, false),
        _ => return None,
    };
    let known = [TELLING, OUTPUTS, FILLERS, TRUTHY, FALSY, TRUE, FALSE];
    let only_words = words::are_letters_or(text, " #*_-=:./()");
    let plain = only_words && words::all_among(text, &known) && !Sign::Any.is_in(text);
    // "Truthy (the primes):", but not "Not truthy:".
    let first = words::starts_with(text, &[TRUTHY, FALSY]);
    let explained = (leads_in(text)
        || is_marked(text)
        || first && words::starts_with_letter(text) && text.ends_with(')'))
        && (explicit || leads_in(text) && has(text, &["true false"]))
        && (first || !has(text, &["not non never"]));
    let set_off = text.trim_end_matches(['*', '_']).ends_with(':')
        || is_marked(text)
        || words::speaks_of_cases(text);
    (plain || explained).then_some(Opening {
        truth,
        explicit,
        set_off,
        inline: "",
    })
}

/// Whether an output is a common way to write this truth.
pub fn spells(output: &str, truth: bool) -> bool {
    match truth {
        true => output == "1" || among(output, &[TRUTHY, TRUE]),
        false => output == "0" || among(output, &[FALSY, FALSE]),
    }
}
