//! Recognises the headings that open a list of truthy or of falsy inputs.

use itertools::Itertools;

use crate::paste::words::{self, EXAMPLES, FALSY, FILLERS, INPUTS, OUTPUTS, TESTS, TRUTHY, has};
use crate::paste::{Line, Role, Sign};

const OTHERS: &str = "true yes valid false no invalid a an return give gives evaluate evaluates values numbers strings ones instances yield yields";

/// A list's truth, whether its line is plainly a heading as a bare "no" is not, and the inputs on
/// that line.
pub type Opening<'a> = (bool, bool, &'a str);

/// For each line, the list that it may open.
pub fn find<'a>(lines: &'a [Line]) -> Vec<Option<Opening<'a>>> {
    let mut openings = Vec::from_iter(lines.iter().map(opening));
    // As in "Similar" and "Dissimilar", or "Primes:" and "Not primes:".
    let is_name = |line: &Line| words::words(&line.raw).take(1).any(words::is_capitalised);
    let letters = |at: usize| words::words(&lines[at].raw).join("").to_lowercase();
    let negations = |at: usize| ["not", "non", "dis"].map(|it| it.to_owned() + &letters(at));
    let negates = |&[yes, no]: &[usize; 2]| negations(yes).contains(&letters(no));
    let names = lines.iter().positions(is_name).take(9);
    if openings.iter().all(Option::is_none)
        && let Some([yes, no]) = names.array_combinations().find(negates)
    {
        (openings[yes], openings[no]) = (Some((true, true, "")), Some((false, true, "")));
    }
    openings
}

/// What a text says by its words, if it says only one of true and false.
pub fn truth(text: &str) -> Option<bool> {
    let says_true = has(text, &[TRUTHY, "true yes valid"]);
    (says_true != has(text, &[FALSY, "false no invalid"])).then_some(says_true)
}

fn opening<'a>(line: &'a Line) -> Option<Opening<'a>> {
    let (text, inline) = match line.text().split_once(':') {
        Some((name, rest)) if has(name, &[TRUTHY, FALSY]) => (name, rest.trim_matches(['*', ' '])),
        _ => (line.text(), ""),
    };
    let truth = truth(text).filter(|_| !Sign::Any.is_in(text))?;
    let is_explicit = has(text, &[TRUTHY, FALSY]);
    let leads_in = line.text().trim_end_matches('*').ends_with(':');
    let is_set_off = leads_in || matches!(line.role, Role::Title(_) | Role::Heading | Role::Label);
    let known = [
        TESTS, EXAMPLES, INPUTS, OUTPUTS, FILLERS, OTHERS, TRUTHY, FALSY,
    ];
    let is_plain = words::are_letters_or(text, " #*_-=:./()") && words::all_among(text, &known);
    // "Truthy (the primes):", but not "Not truthy:".
    let is_first = words::starts_with(text, &[TRUTHY, FALSY, "valid invalid"]);
    let is_said = is_explicit || leads_in && has(text, &["true false"]);
    let is_said = is_first || is_said && !has(text, &["not non never"]);
    let has_aside =
        is_first && is_explicit && words::starts_with_letter(text) && text.ends_with(')');
    let is_opening = is_plain || has_aside || is_set_off && inline.is_empty() && is_said;
    is_opening.then_some((truth, is_explicit || is_set_off, inline))
}
