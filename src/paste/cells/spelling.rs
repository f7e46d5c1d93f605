//! Undoes how a post spells one cell: backticks, typeset minus signs, and words for nothing.

use super::numbers;
use crate::paste::markdown::code_span;
use crate::paste::reading::{Notes, quoted};

/// What stands for nothing, between brackets.
const NOTHING: [&str; 11] = [
    "empty",
    "empty string",
    "empty input",
    "empty output",
    "empty line",
    "the empty string",
    "an empty string",
    "nothing",
    "no input",
    "no output",
    "blank",
];

/// Takes a cell out of its backticks, or else mends its minus signs, or empties it if it stands
/// for nothing.
pub fn plain(cell: &mut String, line: usize, notes: &mut Notes) {
    if let Some(inside) = code_span(cell) {
        *cell = inside.to_owned();
    } else if let Some(plain) = numbers::with_ascii_minus(cell) {
        notes.warn_that(
            line,
            cell,
            &format!("is read with an ASCII minus, as {}", quoted(&plain)),
        );
        *cell = plain;
    } else if let Some(inside) = cell
        .strip_prefix(['<', '(', '[', '*'])
        .and_then(|rest| rest.strip_suffix(['>', ')', ']', '*']))
        && NOTHING.iter().any(|name| name.eq_ignore_ascii_case(inside))
    {
        clear(cell, line, notes);
    }
}

/// Empties a cell that is `""` among text that has no quotes, and says whether it was.
pub fn empty_quotes(cell: &mut String, line: usize, notes: &mut Notes) -> bool {
    let is_empty = matches!(cell.as_str(), "\"\"" | "''");
    if is_empty {
        clear(cell, line, notes);
    }
    is_empty
}

pub fn clear(cell: &mut String, line: usize, notes: &mut Notes) {
    notes.warn_that(line, cell, "is taken as empty");
    cell.clear();
}

/// Whether a cell is plainly meant as a list or a string.
pub fn is_bracketed(cell: &str) -> bool {
    cell.starts_with(['[', '"', '\'']) && !matches!(cell, "\"\"" | "''" | "[]")
}
