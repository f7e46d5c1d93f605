//! A table on its side: a line of inputs over a line of outputs, each after its name.

use itertools::Itertools;

use super::heads;
use crate::paste::lines::Paste;
use crate::paste::reading::{Attempt, Reading};
use crate::paste::split::Sign;
use crate::paste::{kind, words};

pub fn read(paste: &Paste) -> Attempt {
    let lines = paste.lines.iter().filter(|it| !words::is_rule(it.text()));
    let (above, below) = lines.collect_tuple()?;
    let (input_name, inputs) = cells(above.text())?;
    let (output_name, outputs) = cells(below.text())?;
    let is_named = heads::name_columns(&[input_name, output_name], true, false)
        || input_name.eq_ignore_ascii_case("n") && words::starts_with_letter(output_name);
    let is_table = inputs.len() > 2
        && inputs.len() == outputs.len()
        && inputs.iter().all(|input| kind::is_number(input))
        && is_named;
    let mut reading = is_table.then(Reading::default)?;
    for (input, output) in inputs.into_iter().zip(outputs) {
        reading.add(above.number, input, output);
    }
    Some(Ok(reading))
}

/// A line's name and its other cells.
fn cells(text: &str) -> Option<(&str, Vec<&str>)> {
    let is_cell = |cell: &&str| !["|", ":", "="].contains(cell) && !words::is_ellipsis(cell);
    let mut cells = Sign::Space.split(text).into_iter().filter(is_cell);
    Some((cells.next()?.trim_end_matches(':'), cells.collect()))
}
