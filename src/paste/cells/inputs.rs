//! Settles the column of inputs, and gives a function's arguments for each.

use std::collections::HashSet;
use std::{iter::zip, mem::take};

use itertools::Itertools;

use super::spelling::{self, is_empty_quotes};
use crate::paste::kind::has_thousands;
use crate::paste::split::code_span;
use crate::paste::{Hints, Refusal, Row};
use crate::value;

const THOUSANDS: &str = "which could be one number or several; write 1234 for one, 1, 234 for two, or put text in backticks";

/// A function's arguments, as [`crate::case::Case::call`] has them.
type Call = Vec<String>;
type Parsed = [Option<Call>];

pub fn read(rows: &mut [Row], hints: Hints) -> Result<Vec<Call>, Refusal> {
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
        spelling::strip_numbering(rows);
        spelling::unwrap_calls(rows);
    }
    if !is_literal && let Some(calls) = named_calls(rows) {
        return Ok(calls);
    }
    let mut parsed = Vec::from_iter(rows.iter().map(|row| value::arguments(&row.input)));
    settle_commas(rows, &in_backticks, &mut parsed)?;
    let is_text = |(row, call): (&Row, &Option<Call>)| call.is_none() && !row.input.is_empty();
    let has_text = zip(&*rows, &parsed).any(is_text);
    let call = |(row, call): (&mut Row, Option<Call>)| match call {
        Some(call) if !has_text || call.len() > 1 => call,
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
    let count = |at: usize| count_with_thousands(&rows[at].input);
    let filled = (0..rows.len()).filter(|&at| !rows[at].input.is_empty());
    let (doubtful, others): (Vec<_>, Vec<_>) = filled.partition(|&at| count(at).is_some());
    let counts =
        HashSet::<_>::from_iter(others.iter().map(|&at| parsed[at].as_ref().map(Vec::len)));
    let among_text = counts.contains(&None);
    // `1,000` cannot be two numbers.
    let has_text = among_text || doubtful.iter().any(|&at| parsed[at].is_none());
    for at in doubtful {
        let is_like_others = counts.contains(&count(at));
        if is_like_others && !among_text && !in_backticks[at] {
            return Err(Refusal::of(&rows[at], THOUSANDS));
        }
        parsed[at].take_if(|_| is_like_others || has_text);
    }
    Ok(())
}

/// How many arguments an input is if `1,234` is one number, if it has any such number.
fn count_with_thousands(input: &str) -> Option<usize> {
    let parts = || input.split(", ");
    let is_argument = |part| has_thousands(part) || value::check(part).is_ok();
    (parts().any(has_thousands) && parts().all(is_argument)).then(|| parts().count())
}
