//! Decides what the rows' inputs and outputs mean. A whole column is values or text, since `12` is
//! a number among numbers and a string among words.

mod asides;
mod doubts;
mod inputs;
mod outputs;
mod spelling;

use super::kind::{is_data, only_if};
use super::reading::{Reading, Refusal, Row, SIDES, Side, origin};
use super::{lines::Hints, split::code_span};
use crate::case::Case;

pub use spelling::unwrap_calls;

const NO_VALUE: &str =
    "this is not a value, so its whole column is text, quotes and spaces included";

/// The cases of a reading, whose notes gain what there is to say on its cells.
pub fn into_cases(read: &mut Reading, file: &str, hints: Hints) -> Result<Vec<Case>, Refusal> {
    asides::strip(&mut read.rows, hints);
    doubts::check(read, hints).map_or(Ok(()), Err)?;
    let (mut rows, notes) = (std::mem::take(&mut read.rows), &mut read.notes);
    let in_backticks = |row: &Row| code_span(row.output_text()).is_some();
    let keep_spaces = Vec::from_iter(rows.iter().map(in_backticks));
    let expected = outputs::read(&mut rows, hints, notes);
    let calls = inputs::read(&mut rows, hints)?;
    notes.extend(SIDES.into_iter().filter_map(|side| lone_text(&rows, side)));
    // As in `-> Hello, World!`, which takes no input rather than an empty line.
    let takes_input = rows.iter().any(|row| !row.input.is_empty());

    let mut cases = Vec::with_capacity(rows.len());
    let mut place = (0, 0);
    for ((row, expected), call) in rows.into_iter().zip(expected).zip(calls) {
        let line = row.lines.start;
        place = (line, if place.0 == line { place.1 + 1 } else { 1 });
        cases.push(Case {
            name: match place {
                _ if read.is_terms => format!("term-{}", cases.len() + 1),
                (line, 1) => format!("line-{line}"),
                (line, nth) => format!("line-{line}-{nth}"),
            },
            origin: origin(file, line),
            input: row.input + if takes_input { "\n" } else { "" },
            pasted_call: row.pasted_call,
            call: Some(if takes_input { call } else { Vec::new() }),
            expected,
            added_newline: true,
            keeps_spaces: keep_spaces[cases.len()],
            ..Case::default()
        });
    }
    Ok(cases)
}

/// A note on the first cell that is no value, in a column that has lists or strings.
fn lone_text(rows: &[Row], side: Side) -> Option<(usize, String)> {
    let is_bracketed = |it: &str| it.len() > 2 && it.starts_with(['[', '"', '\'']) && is_data(it);
    only_if(rows.iter().map(side).any(is_bracketed))?;
    let is_text = |it: &&Row| !side(it).is_empty() && !is_data(side(it));
    Some((rows.iter().find(is_text)?.lines.start, NO_VALUE.to_owned()))
}
