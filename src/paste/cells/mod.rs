//! Decides what the rows' inputs and outputs mean. A whole column is values or text, since `12` is
//! a number among numbers and a string among words.

mod asides;
mod doubts;
mod inputs;
mod outputs;
mod spelling;

use super::lines::Hints;
use super::markdown::code_span;
use super::reading::{Notes, Reading, Refusal, Row, origin};
use crate::case::{Case, Expected};

pub fn into_cases(read: Reading, file: &str, hints: Hints) -> Result<(Vec<Case>, Notes), Refusal> {
    let (mut rows, mut notes) = (read.rows, read.notes);
    asides::strip(&mut rows, hints, &mut notes);
    let in_backticks = |row: &Row| row.output.text().and_then(code_span).is_some();
    let keep_spaces = Vec::from_iter(rows.iter().map(in_backticks));
    let expected = outputs::read(&mut rows, hints, &mut notes);
    let calls = inputs::read(&mut rows, hints, &mut notes)?;
    doubts::warn(&rows, &mut notes);
    // As in `-> Hello, World!`, which takes no input rather than an empty line.
    let takes_input = rows.iter().any(|row| !row.input.is_empty());

    let mut cases = Vec::with_capacity(rows.len());
    let mut place = (0, 0);
    for ((row, mut expected), call) in rows.into_iter().zip(expected).zip(calls) {
        if let Expected::Outputs(outputs) = &mut expected {
            outputs.iter_mut().for_each(|output| output.push('\n'));
        }
        place = (row.line, if place.0 == row.line { place.1 + 1 } else { 1 });
        cases.push(Case {
            name: match place {
                _ if read.is_terms => format!("term-{}", cases.len() + 1),
                (line, 1) => format!("line-{line}"),
                (line, nth) => format!("line-{line}-{nth}"),
            },
            origin: origin(file, row.line),
            input: row.input + if takes_input { "\n" } else { "" },
            pasted_call: row.pasted_call,
            call: Some(if takes_input { call } else { Vec::new() }),
            expected,
            added_newline: true,
            keeps_spaces: keep_spaces[cases.len()],
            ..Case::default()
        });
    }
    Ok((cases, notes))
}
