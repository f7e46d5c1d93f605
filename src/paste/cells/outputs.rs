//! Settles the column of outputs: values, text, choices, nothing, or truthy and falsy.

use regex::regex;

use super::spelling::{self, is_empty_quotes};
use crate::case::Expected;
use crate::paste::reading::Notes;
use crate::paste::words::{self, FALSY, TRUTHY};
use crate::paste::{Hints, Row};
use crate::value;

const SET: &str = "on a fixed challenge, `json` takes a set's members in any order; if the order matters, write [ ] for { }";

pub fn read(rows: &mut [Row], hints: Hints, notes: &mut Notes) -> Vec<Expected> {
    settle_nothing(rows, hints);
    let outputs = || rows.iter().filter_map(|row| row.output.as_deref());
    // "True" alone may be the very text to print, but "truthy" never is.
    let is_decision = outputs().all(|output| words::truth(output).is_some())
        && outputs().any(|output| words::among(output, &[TRUTHY, FALSY]));
    // Where every output has an "or" in it, that is part of it.
    let filled = || outputs().filter(|it| !it.is_empty()).map(choices);
    let has_single = hints.is_random || filled().any(|it| it.len() == 1);
    let is_values = has_single && filled().flatten().all(|it| value::check(it).is_ok());
    let has_choices = has_single && !rows.iter().any(|it| it.input.contains(" or "));
    let has_set = |row: &&Row| is_values && value::has_set(row.output_text());
    let set = rows.iter().find(has_set).map(|row| row.lines.start);
    notes.extend(set.filter(|_| hints.is_fixed).map(|it| (it, SET.into())));
    let among_sets = set.is_some() && !outputs().any(|output| output.contains(':'));
    let among_strings = is_values && outputs().any(|output| value::to_text(output).is_some());

    let any_of = |all: &[&str]| Expected::Outputs(all.iter().map(|it| format!("{it}\n")).collect());
    let expected = |output: &str| match words::truth(output) {
        Some(truth) if is_decision => Expected::Decision(truth),
        _ if among_strings && output.is_empty() => any_of(&[&value::quote("")]),
        _ if among_sets && output == "{}" => any_of(&["{}", "set()"]),
        _ if !is_values && is_empty_quotes(output) => any_of(&[""]),
        _ if is_values || has_choices => any_of(&choices(output)),
        _ => any_of(&[output]),
    };
    let settle = |row: &Row| row.output.as_deref().map_or(Expected::Missing, expected);
    rows.iter().map(settle).collect()
}

/// Empties the outputs that stand for nothing. One that is left blank is empty too, unless the
/// paste may have inputs without outputs.
fn settle_nothing(rows: &mut [Row], hints: Hints) {
    let texts = || rows.iter().map(Row::output_text);
    let has_missing = rows.iter().any(|row| row.output.is_none()) || texts().all(str::is_empty);
    // Beside another word that ends in "thing", "nothing" is likely to be meant as it stands.
    let is_literal = hints.is_fixed || texts().any(|it| it.ends_with("thing") && it != "nothing");
    let nothing = regex!("^(nothing|no output|[Ee]mpty string(/[a-z]+)?)$");
    for Row { input, output, .. } in rows {
        output.take_if(|it| it.is_empty() && (has_missing || hints.outputs_supplied));
        let is_word = |it: &str| nothing.is_match(it) && !input.to_lowercase().contains(it);
        match output {
            Some(text) if !is_literal && is_word(text) => text.clear(),
            _ => output.iter_mut().for_each(spelling::plain),
        }
    }
}

/// What an output allows: itself, or the values or formulas between which it has "or".
fn choices(output: &str) -> Vec<&str> {
    let is_values = |it: &str| value::check(it).is_ok() || value::arguments(it).is_some();
    let is_formula = |it: &str| it.contains(char::is_numeric) && words::words(it).count() == 0;
    let choices = Vec::from_iter(regex!(" or | OR ").split(output));
    let is_choice = !is_values(output) && choices.iter().all(|it| is_values(it) || is_formula(it));
    if is_choice { choices } else { vec![output] }
}
