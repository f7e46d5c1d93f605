//! Settles the column of outputs: values, text, choices, nothing, or truthy and falsy.

use regex::regex;

use super::spelling::{self, is_bracketed, is_empty_quotes};
use crate::case::Expected;
use crate::paste::lines::Hints;
use crate::paste::reading::{Notes, Output, Row};
use crate::paste::words::{self, FALSY, TRUTHY};
use crate::value;

const SET: &str = "on a fixed challenge, `json` takes a set's members in any order; if the order matters, write [ ] for { }";
const NO_VALUE: &str =
    "this output is not a value, so all are compared as text, quotes and spaces included";

pub fn read(rows: &mut [Row], hints: Hints, notes: &mut Notes) -> Vec<Expected> {
    settle_nothing(rows, hints);
    let outputs = || rows.iter().filter_map(|row| row.output.text());
    // "True" alone may be the very text to print, but "truthy" never is.
    let is_decision = outputs().all(|output| words::truth(output).is_some())
        && outputs().any(|output| words::among(output, &[TRUTHY, FALSY]));
    // Where every output has an "or" in it, that is part of it.
    let has_choices = (hints.is_random
        || outputs().any(|output| value::arguments(output).is_some()))
        && outputs().all(|output| output.is_empty() || choices(output).is_some());
    let is_values = has_choices && outputs().flat_map(choices).flatten().all(is_value);
    let first = |test: &dyn Fn(&str) -> bool| rows.iter().find(|it| test(it.output_text()));
    let set = first(&|output| is_values && value::has_set(output));
    let text = first(&|it| !it.is_empty() && choices(it).is_none());
    let text = text.filter(|_| outputs().any(|it| is_bracketed(it) && is_value(it)));
    for (row, note) in [(set.filter(|_| hints.is_fixed), SET), (text, NO_VALUE)] {
        notes.extend(row.map(|row| (row.lines.start, note.to_owned())));
    }
    let among_sets = set.is_some() && !outputs().any(|output| output.contains(':'));
    let among_strings = is_values && outputs().any(|output| value::to_text(output).is_some());

    let any_of = |texts: &[&str]| Expected::Outputs(texts.iter().map(|&it| it.into()).collect());
    let expected = |output: &str| match (words::truth(output), choices(output)) {
        (Some(truth), _) if is_decision => Expected::Decision(truth),
        _ if among_strings && output.is_empty() => any_of(&[&value::quote("")]),
        _ if among_sets && output == "{}" => any_of(&["{}", "set()"]),
        (_, Some(choices)) if is_values || has_choices && choices.len() > 1 => any_of(&choices),
        _ if is_empty_quotes(output) => any_of(&[""]),
        _ => any_of(&[output]),
    };
    let settle = |row: &Row| match &row.output {
        Output::Missing => Expected::Missing,
        Output::Truth(truth) => Expected::Decision(*truth),
        Output::Text(output) => expected(output),
    };
    rows.iter().map(settle).collect()
}

/// Empties the outputs that stand for nothing. One that is left blank is empty too, unless the
/// paste may have inputs without outputs.
fn settle_nothing(rows: &mut [Row], hints: Hints) {
    let blank_is_missing = hints.outputs_supplied
        || rows.iter().any(|row| row.output == Output::Missing)
        || rows.iter().all(|row| row.output.text() == Some(""));
    let texts = || rows.iter().map(Row::output_text);
    // Beside another word that ends in "thing", "nothing" is likely to be meant as it stands.
    let is_rhyme = |text: &str| text.ends_with("thing") && text != "nothing";
    let are_words_literal = hints.is_fixed || texts().any(is_rhyme);
    for row in rows {
        let Output::Text(output) = &mut row.output else {
            continue;
        };
        if output.is_empty() && blank_is_missing {
            row.output = Output::Missing;
        } else if regex!("^(nothing|no output|[Ee]mpty string(/[a-z]+)?)$").is_match(output)
            && !are_words_literal
            && !row.input.to_lowercase().contains(&**output)
        {
            output.clear();
        } else {
            spelling::plain(output);
        }
    }
}

/// What an output allows, if it is values, or several choices of them joined by "or".
fn choices(output: &str) -> Option<Vec<&str>> {
    let is_choice = |text: &str| is_value(text) || value::arguments(text).is_some();
    if is_choice(output) {
        return Some(vec![output]);
    }
    let choices = Vec::from_iter(regex!(" or | OR ").split(output));
    choices.iter().all(|it| is_choice(it)).then_some(choices)
}

fn is_value(output: &str) -> bool {
    value::check(output).is_ok()
}
