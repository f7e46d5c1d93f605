//! What a layout makes of a paste: rows and notes on them, or a refusal.

use std::collections::HashMap;

use itertools::Itertools;

use super::lines::Line;
use crate::visible;

/// How many warnings are given in full.
const WARNING_LIMIT: usize = 8;

/// What a layout makes of a paste; `None` if the paste shows no sign of that layout.
pub type Attempt = Option<Result<Reading, Refusal>>;

#[derive(Default)]
pub struct Reading {
    pub rows: Vec<Row>,
    pub notes: Notes,
    /// Whether the rows are the terms of a sequence, which are named by position and not by line.
    pub is_terms: bool,
}

impl Reading {
    /// Whether it explains the whole paste: there are cases, and each has an output.
    pub fn is_whole(&self) -> bool {
        !self.rows.is_empty() && self.missing().next().is_none()
    }

    /// The rows that have no output.
    pub fn missing(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.output == Output::Missing)
    }

    /// The first row whose input had another output before.
    pub fn contradiction(&self) -> Option<&Row> {
        let mut seen = HashMap::new();
        let mut rows = self.rows.iter();
        rows.find(|row| *seen.entry(&row.input).or_insert(&row.output) != &row.output)
    }

    pub fn add(&mut self, line: usize, input: impl Into<String>, output: impl Into<String>) {
        self.push(line, input, Output::Text(output.into()));
    }

    pub fn push(&mut self, line: usize, input: impl Into<String>, output: Output) {
        self.rows.push(Row {
            line,
            input: input.into(),
            output,
            pasted_call: None,
        });
    }

    pub fn inputs(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(|row| row.input.as_str())
    }

    /// Takes in the reading of the lines that this one left.
    pub fn merge(mut self, rest: Self) -> Self {
        self.rows.extend(rest.rows);
        self.rows.sort_by_key(|row| row.line);
        self.notes.0.extend(rest.notes.0);
        self
    }
}

/// A case as it stands in the text.
#[derive(PartialEq)]
pub struct Row {
    /// Where it starts, from 1.
    pub line: usize,
    pub input: String,
    pub output: Output,
    /// The whole call, if the input is only its arguments.
    pub pasted_call: Option<String>,
}

impl Row {
    /// The text in its output's place, or nothing.
    pub fn output_text(&self) -> &str {
        self.output.text().unwrap_or_default()
    }
}

#[derive(PartialEq)]
pub enum Output {
    /// The row is only an input.
    Missing,
    /// What stands in the output's place, which may be nothing.
    Text(String),
    Truth(bool),
}

impl Output {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }
}

/// What there is to say about the paste, each with its line.
#[derive(Default)]
pub struct Notes(Vec<(usize, String)>);

impl Notes {
    pub fn warn(&mut self, line: usize, text: impl Into<String>) {
        self.0.push((line, text.into()));
    }

    /// Warns of a line or a cell, and quotes it first.
    pub fn warn_that(&mut self, line: usize, text: &str, what: &str) {
        self.warn(line, format!("{} {what}", quoted(text)));
    }

    pub fn warn_of(&mut self, line: &Line, what: &str) {
        self.warn_that(line.number, line.text(), what);
    }

    pub fn has_line(&self, line: usize) -> bool {
        self.0.iter().any(|&(own, _)| own == line)
    }

    pub fn pass_over(&mut self, line: usize, text: &str) {
        self.warn(line, format!("passed over {}", quoted(text)));
    }

    /// Passes over a whole line.
    pub fn skip(&mut self, line: &Line) {
        self.pass_over(line.number, line.text());
    }

    pub fn skip_all(&mut self, lines: &[Line]) {
        lines.iter().for_each(|line| self.skip(line));
    }

    pub fn into_warnings(mut self, file: &str) -> Vec<String> {
        self.0.sort_by_key(|&(line, _)| line);
        let (full, rest) = self.0.split_at(self.0.len().min(WARNING_LIMIT));
        let warning = |(line, text): &(usize, String)| format!("{}: {text}", origin(file, *line));
        let mut warnings = Vec::from_iter(full.iter().map(warning));
        if let count @ 1.. = rest.len() {
            let lines = rest.iter().take(20).map(|note| note.0).join(", ");
            let cut = if count > 20 { ", …" } else { "" };
            warnings.push(format!("{file}: and {count} more, on line {lines}{cut}"));
        }
        warnings
    }
}

/// A line that cannot be read, why not, and what would work in its place.
pub struct Refusal {
    line: usize,
    message: String,
}

impl Refusal {
    pub fn new(line: usize, text: &str, cause: &str) -> Self {
        let message = format!("{} {cause}", quoted(text.trim()));
        Self { line, message }
    }

    pub fn at(line: &Line, cause: &str) -> Self {
        Self::new(line.number, line.text(), cause)
    }

    pub fn advise(mut self, advice: &str) -> Self {
        self.message = format!("{}. {advice}", self.message);
        self
    }

    pub fn into_error(self, file: &str) -> anyhow::Error {
        anyhow::anyhow!("{}: {}", origin(file, self.line), self.message)
    }
}

pub fn origin(file: &str, line: usize) -> String {
    format!("{file}, line {line}")
}

/// Some of the paste, as a message quotes it.
pub fn quoted(text: &str) -> String {
    format!("`{}`", visible::excerpt(text.replace('\n', " ⏎ "), 50))
}
