//! Settles the column of inputs, and gives a function's arguments for each.

use std::collections::HashSet;
use std::{iter::zip, mem::take};

use itertools::Itertools;

use super::calls;
use super::spelling::{self, is_bracketed, is_empty_quotes};
use crate::paste::kind::has_thousands;
use crate::paste::lines::Hints;
use crate::paste::reading::{Notes, Refusal, Row};
use crate::paste::split::code_span;
use crate::value;

const NO_VALUE: &str = "this input is not a value, so a function gets every input as text; if it is a heading or a remark, delete it";

/// A function's arguments, as [`crate::case::Case::call`] has them.
type Call = Vec<String>;
type Parsed = [Option<Call>];

pub fn read(rows: &mut [Row], hints: Hints, notes: &mut Notes) -> Result<Vec<Call>, Refusal> {
    let in_backticks = Vec::from_iter(rows.iter().map(|row| code_span(&row.input).is_some()));
    let is_literal = in_backticks.iter().all(|&is_so| is_so);
    // Among other Greek letters, this one is no sign for the empty string.
    let is_latin = |row: &Row| row.input == "ε" || row.input.is_ascii();
    let has_epsilon = !hints.is_fixed && rows.iter().all(is_latin);
    for row in rows.iter_mut() {
        match has_epsilon && matches!(&*row.input, "ε" | "Empty string") {
            true => row.input.clear(),
            false => spelling::plain(&mut row.input),
        }
    }
    if !is_literal && !hints.is_fixed {
        calls::unwrap(rows);
    }
    if !is_literal && let Some(calls) = named_calls(rows) {
        return Ok(calls);
    }
    let mut parsed = Vec::from_iter(rows.iter().map(|row| value::arguments(&row.input)));
    settle_commas(rows, &in_backticks, &mut parsed)?;
    let is_text = |(row, call): &(&Row, &Option<Call>)| call.is_none() && !row.input.is_empty();
    let text = zip(&*rows, &parsed).find(is_text);
    let text = text.map(|(row, _)| row.lines.start);
    let is_lost = |(row, call): (&Row, &Option<Call>)| call.is_some() && is_bracketed(&row.input);
    if let Some(line) = text.filter(|_| zip(&*rows, &parsed).any(is_lost)) {
        notes.push((line, NO_VALUE.to_owned()));
    }
    let call = |(row, call): (&mut Row, Option<Call>)| match call {
        Some(call) if text.is_none() || call.len() > 1 => call,
        _ if is_empty_quotes(&row.input) => vec![take(&mut row.input).replace('\'', "\"")],
        _ => vec![value::quote(&row.input)],
    };
    Ok(zip(rows, parsed).map(call).collect())
}

/// The arguments, if every input is like `n=1, k=2`, with the same names in the same order.
fn named_calls(rows: &[Row]) -> Option<Vec<Call>> {
    let calls = rows.iter().map(|row| value::named_arguments(&row.input));
    let (names, calls): (Vec<_>, _) = calls.collect::<Option<_>>()?;
    names.iter().all_equal_value().ok().and(Some(calls))
}

/// Makes `1,234` text where it is in backticks or among text, and refuses it where the other inputs
/// suggest that it is one number.
fn settle_commas(rows: &[Row], in_backticks: &[bool], parsed: &mut Parsed) -> Result<(), Refusal> {
    let (mut doubtful, mut counts, mut among_text) = (Vec::new(), HashSet::new(), false);
    for (index, row) in rows.iter().enumerate() {
        match (count_with_thousands(&row.input), &parsed[index]) {
            (Some(count), _) => doubtful.push((index, count)),
            (None, Some(call)) => _ = counts.insert(call.len()),
            (None, None) => among_text |= !row.input.is_empty(),
        }
    }
    // `1,000` cannot be two numbers.
    let one_is_text = doubtful.iter().any(|&(index, _)| parsed[index].is_none());
    for (index, count) in doubtful {
        let is_like_others = counts.contains(&count);
        if is_like_others && !among_text && !in_backticks[index] {
            let doubt = "which could be one number or several; write 1234 for one, 1, 234 for two, or put text in backticks";
            return Err(Refusal::of(&rows[index], doubt));
        } else if is_like_others || among_text || one_is_text {
            parsed[index] = None;
        }
    }
    Ok(())
}

/// How many arguments an input is if `1,234` is one number, if it has any such number.
fn count_with_thousands(input: &str) -> Option<usize> {
    let parts = || input.split(", ");
    let is_argument = |part| has_thousands(part) || value::check(part).is_ok();
    (parts().any(has_thousands) && parts().all(is_argument)).then(|| parts().count())
}
