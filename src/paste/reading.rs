//! What a layout makes of a block: rows, or a refusal.

use std::collections::HashMap;
use std::ops::Range;

use super::{kind::is_data, lines::Line, role::Role};
use crate::visible;

/// How many runs of lines are named as passed over.
const NOTE_LIMIT: usize = 8;

pub const HOW_TO_WRITE: &str = "Write each case as `1, 2 -> 3`, or under `Input:` and `Output:`";

/// What a layout makes of a block; `None` if the block shows no sign of that layout.
pub type Attempt = Option<Result<Reading, Refusal>>;

/// What there is to say on how a paste was read, each with its line.
pub type Notes = Vec<(usize, String)>;

#[derive(Default)]
pub struct Reading {
    pub rows: Vec<Row>,
    /// Whether the rows are the terms of a sequence, which are named by position and not by line.
    pub is_terms: bool,
    pub notes: Notes,
}

impl Reading {
    /// Whether there are cases, and each has an output.
    pub fn is_whole(&self) -> bool {
        !self.rows.is_empty() && self.rows.iter().all(|row| row.output.is_some())
    }

    /// The first row whose input had another output before.
    pub fn contradiction(&self) -> Option<&Row> {
        let mut seen = HashMap::new();
        let mut rows = self.rows.iter().filter(|row| row.output.is_some());
        rows.find(|row| *seen.entry(&row.input).or_insert(&row.output) != &row.output)
    }

    /// Adds the case that stands on these lines, of which there is at least one.
    pub fn add(&mut self, lines: &[Line], input: impl Into<String>, output: Option<&str>) {
        self.rows.push(Row {
            lines: lines[0].number..lines[lines.len() - 1].end,
            input: input.into(),
            output: output.map(str::to_owned),
            pasted_call: None,
        });
    }

    /// Takes out the last row, which is only an input so far.
    pub fn take_last_input(&mut self) -> String {
        self.rows.pop().map(|row| row.input).unwrap_or_default()
    }

    /// Takes in the reading of some other lines.
    pub fn merge(mut self, rest: Self) -> Self {
        self.rows.extend(rest.rows);
        self.rows.sort_by_key(|row| row.lines.start);
        self
    }

    /// Whether the line with this number is part of a case.
    pub fn covers(&self, number: usize) -> bool {
        let after = (self.rows).partition_point(|row| row.lines.start <= number);
        after > 0 && self.rows[after - 1].lines.contains(&number)
    }

    /// Names the first few runs of lines that are part of no case.
    pub fn passed_over(&self, lines: &[Line]) -> Notes {
        let is_read = |line: &Line| line.role == Role::Rule || self.covers(line.number);
        let runs = lines.split(is_read).filter(|run| !run.is_empty());
        let note = |run: &[Line]| {
            let last = run[1..].last();
            let more = last.map(|it| format!(", or up to line {}", it.number));
            let text = format!("no case in {}", quoted(run[0].text()));
            (run[0].number, text + &more.unwrap_or_default())
        };
        runs.take(NOTE_LIMIT).map(note).collect()
    }
}

/// Gives a row's input, or its output.
pub type Side = fn(&Row) -> &str;

pub const SIDES: [Side; 2] = [|row| &row.input, Row::output_text];

/// A case as it stands in the text.
#[derive(PartialEq)]
pub struct Row {
    /// Their numbers, from 1.
    pub lines: Range<usize>,
    pub input: String,
    /// What stands in the output's place, which may be empty. A row without it is only an input.
    pub output: Option<String>,
    /// The whole call, if the input is only its arguments.
    pub pasted_call: Option<String>,
}

impl Row {
    /// The text in its output's place, or nothing.
    pub fn output_text(&self) -> &str {
        self.output.as_deref().unwrap_or_default()
    }

    pub fn has_value(&self) -> bool {
        is_data(&self.input) || is_data(self.output_text())
    }

    /// How it was understood, for a message.
    pub fn shown(&self) -> String {
        let named = |text| format!("the output {}", quoted(text));
        let output = self.output.as_deref().map_or("no output".into(), named);
        format!("the input {} with {output}", quoted(&self.input))
    }
}

/// The number of a line that cannot be read, and a message that says why not and what would work.
pub struct Refusal(pub usize, pub String);

impl Refusal {
    pub fn at(line: &Line, cause: &str) -> Self {
        Self(line.number, format!("{} {cause}", quoted(line.text())))
    }

    /// Shows how a row was understood, before why that is in doubt.
    pub fn of(row: &Row, doubt: &str) -> Self {
        let message = format!("this reads as {}, {doubt}", row.shown());
        Self(row.lines.start, message)
    }

    pub fn advise(self, advice: &str) -> Self {
        Self(self.0, format!("{}. {advice}", self.1))
    }
}

pub fn origin(file: &str, line: usize) -> String {
    format!("{file}, line {line}")
}

/// Some of the paste, as a message quotes it.
pub fn quoted(text: &str) -> String {
    format!("`{}`", visible::excerpt(text.replace('\n', " ⏎ "), 50))
}
