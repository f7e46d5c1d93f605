//! Undoes how a post spells one cell: backticks, typeset minus signs, and words for nothing.

use itertools::Itertools;
use regex::{Captures, regex};

use crate::paste::markdown::{between, code_span};
use crate::paste::reading::{Notes, quoted};
use crate::paste::remarks;
use crate::value;

/// What stands for nothing, between brackets.
const NOTHING: &str = "empty|empty string|empty input|empty output|empty line|the empty string|\
    an empty string|nothing|no input|no output|blank";

/// Takes a cell out of its backticks, or else mends its minus signs, or empties it if it stands
/// for nothing.
pub fn plain(cell: &mut String, line: usize, notes: &mut Notes) {
    if let Some(inside) = code_span(cell) {
        *cell = inside.to_owned();
    } else if let Some(plain) = with_ascii_minus(cell) {
        let what = format!("is read with an ASCII minus, as {}", quoted(&plain));
        notes.warn_that(line, cell, &what);
        *cell = plain;
    } else if let Some(inside) = between(cell, ['<', '(', '[', '*'], ['>', ')', ']', '*'])
        && NOTHING.split('|').contains(&&*inside.to_lowercase())
    {
        clear(cell, line, notes);
    }
}

/// The cell with ASCII minus signs outside its strings, if it has others, and is then only values.
fn with_ascii_minus(cell: &str) -> Option<String> {
    cell.contains(['−', '–']).then_some(())?;
    let string_or_minus = regex!(r#"("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|[−–]"#);
    let mend = |found: &Captures| found.get(1).map_or("-", |it| it.as_str()).to_owned();
    let plain = string_or_minus.replace_all(cell, mend).into_owned();
    let are_values = |text: &str| value::arguments(text).is_some();
    let is_data = are_values(&plain)
        || value::named_arguments(&plain).is_some()
        || remarks::marked(&plain).is_some_and(|found| are_values(found.cell))
        || (plain.split_whitespace()).all(|word| word == "or" || are_values(word));
    (is_data && plain != cell).then_some(plain)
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
