//! Settles the column of outputs: values, text, choices, nothing, or truthy and falsy.

use super::spelling::{self, empty_quotes, is_bracketed};
use crate::case::Expected;
use crate::paste::kind;
use crate::paste::lines::Hints;
use crate::paste::reading::{Notes, Output, Row};
use crate::paste::words::{self, FALSY, TRUTHY};
use crate::value;

/// An output's line and text.
type Cell<'a> = (usize, &'a str);

pub fn read(rows: &mut [Row], hints: Hints, notes: &mut Notes) -> Vec<Expected> {
    settle_nothing(rows, hints, notes);
    let column = Vec::from_iter(
        rows.iter()
            .filter_map(|row| Some((row.line, row.output.text()?))),
    );
    let outputs = || column.iter().map(|&(_, output)| output);
    // "True" alone may be the very text to print, but "truthy" never is.
    let is_decision = outputs().all(|output| words::truth(output).is_some())
        && outputs().any(|output| words::among(output, &[TRUTHY, FALSY]));
    // Where every output has an "or" in it, that is part of it.
    let has_choices = outputs().any(|output| value::arguments(output).is_some())
        && outputs().all(|output| output.is_empty() || choices(output).is_some());
    let is_values = has_choices && outputs().flat_map(choices).flatten().all(is_value);
    if !is_values && !has_choices {
        warn_of_text(&column, notes);
    }
    warn_of_thousands(&column, notes);
    let set = first(&column, |output| is_values && value::has_set(output));
    if let Some((line, _)) = set {
        notes.warn(line, "under `json`, a set's members may come in any order; if the order matters, write [ ] for { }");
    }
    let among_sets = set.is_some() && !outputs().any(|output| output.contains(':'));
    let among_strings = is_values && outputs().any(|output| value::to_text(output).is_some());

    let mut expected = |line: usize, output: &str| match (words::truth(output), choices(output)) {
        (Some(truth), _) if is_decision => Expected::Decision(truth),
        _ if among_strings && output.is_empty() => Expected::Outputs(vec![value::quote("")]),
        _ if among_sets && output == "{}" => Expected::Outputs(vec!["{}".into(), "set()".into()]),
        (_, Some(choices)) if is_values || has_choices && choices.len() > 1 => {
            if choices.len() > 1 {
                notes.warn_that(line, output, "is taken as a choice of outputs");
            }
            Expected::Outputs(choices.into_iter().map(str::to_owned).collect())
        }
        _ => {
            let mut output = output.to_owned();
            empty_quotes(&mut output, line, notes);
            Expected::Outputs(vec![output])
        }
    };
    let settle = |row: &Row| match &row.output {
        Output::Missing => Expected::Missing,
        Output::Truth(truth) => Expected::Decision(*truth),
        Output::Text(output) => expected(row.line, output),
    };
    rows.iter().map(settle).collect()
}

/// Empties the outputs that stand for nothing. One that is left blank is empty too, unless the
/// paste may have inputs without outputs.
fn settle_nothing(rows: &mut [Row], hints: Hints, notes: &mut Notes) {
    let blank_is_missing = hints.outputs_supplied
        || rows.iter().any(|row| row.output == Output::Missing)
        || rows.iter().all(|row| row.output.text() == Some(""));
    let texts = || rows.iter().map(Row::output_text);
    let among_values = texts().all(|text| text.is_empty() || is_value(text));
    // Beside another word that ends in "thing", "nothing" is likely to be meant as it stands.
    let is_rhyme = |text: &str| text.ends_with("thing") && text != "nothing";
    let are_words_literal = hints.is_fixed || texts().any(is_rhyme);
    for row in rows {
        let Output::Text(output) = &mut row.output else {
            continue;
        };
        if output.is_empty() && blank_is_missing {
            row.output = Output::Missing;
        } else if output.is_empty() && among_values {
            notes.warn(row.line, "the output is taken as empty");
        } else if ["nothing", "no output", "empty string"].contains(&&**output)
            && !are_words_literal
            && !row.input.to_lowercase().contains(&**output)
        {
            spelling::clear(output, row.line, notes);
        } else {
            spelling::plain(output, row.line, notes);
        }
    }
}

/// Names the output for whose sake a column that looks like values is compared as text.
fn warn_of_text(column: &[Cell], notes: &mut Notes) {
    let ends_in_separator =
        |output: &str| output.strip_suffix([',', ';', '|']).is_some_and(is_value);
    let outputs = || column.iter().map(|&(_, output)| output);
    let is_text = |output: &str| !output.is_empty() && choices(output).is_none();
    if outputs().all(|output| ends_in_separator(output) || is_value(output))
        && let Some((line, output)) = first(column, ends_in_separator)
    {
        notes.warn_that(
            line,
            output,
            "ends in a separator, so all outputs are compared as text, with it",
        );
    } else if outputs().any(|output| is_bracketed(output) && is_value(output))
        && let Some((line, _)) = first(column, is_text)
    {
        notes.warn(
            line,
            "this output is not a value, so all are compared as text, quotes and spaces included",
        );
    }
}

/// Warns where `1,234` stands among single numbers.
fn warn_of_thousands(column: &[Cell], notes: &mut Notes) {
    let is_number = |(_, output): &Cell| kind::is_number(output) || kind::has_thousands(output);
    if column.iter().all(is_number)
        && let Some((line, output)) = first(column, kind::has_thousands)
    {
        notes.warn_that(
            line,
            output,
            "is expected with its commas; if they only part thousands, take them out",
        );
    }
}

/// What an output allows, if it is values, or several choices of them joined by "or".
fn choices(output: &str) -> Option<Vec<&str>> {
    let is_choice = |text: &str| is_value(text) || value::arguments(text).is_some();
    if is_choice(output) {
        return Some(vec![output]);
    }
    let choices = || output.split(" or ");
    choices().all(is_choice).then(|| choices().collect())
}

fn first<'a>(column: &[Cell<'a>], test: impl Fn(&str) -> bool) -> Option<Cell<'a>> {
    column.iter().copied().find(|(_, output)| test(output))
}

fn is_value(output: &str) -> bool {
    value::check(output).is_ok()
}
