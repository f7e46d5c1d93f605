//! Undoes how a post spells one cell: backticks, typeset minus signs, and words for nothing.

use itertools::Itertools;
use regex::{Captures, regex};

use crate::paste::kind::is_data;
use crate::paste::remarks;
use crate::paste::split::{between, code_span};
use crate::value;

/// What stands for nothing, between brackets.
const NOTHING: &str = "empty|empty string|empty input|empty output|empty line|the empty string|\
    an empty string|nothing|no input|no output|blank";

/// Takes a cell out of its backticks, or else leaves just the number in `~0.5` or `It gives 2.`,
/// mends its minus signs, or empties it if it stands for nothing.
pub fn plain(cell: &mut String) {
    let said = regex!(r"^(?:[~≈] ?(-?\d+\.\d+)|(?:This |It |also )?(?:returns|gives) (-?\d+)\.?)$");
    if let Some(inside) = code_span(cell) {
        *cell = inside.to_owned();
    } else if cell.contains("] and [") && is_data(&cell.replace("] and [", "], [")) {
        *cell = cell.replace("] and [", "], [");
    } else if let Some(found) = said.captures(cell) {
        *cell = found.extract::<1>().1[0].to_owned();
    } else if let Some(plain) = with_ascii_minus(cell) {
        *cell = plain;
    } else if let Some(inside) = between(cell, ['<', '(', '[', '*'], ['>', ')', ']', '*'])
        && (NOTHING.split('|').contains(&&*inside.to_lowercase()) || inside.ends_with(" no output"))
    {
        cell.clear();
    }
}

/// The cell with ASCII minus signs outside its strings, if it has others, and is then only values.
fn with_ascii_minus(cell: &str) -> Option<String> {
    cell.contains(['−', '–']).then_some(())?;
    let string_or_minus = regex!(r#"("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|[−–]"#);
    let mend = |found: &Captures| found.get(1).map_or("-", |it| it.as_str()).to_owned();
    let plain = string_or_minus.replace_all(cell, mend).into_owned();
    let is_data = is_data(remarks::bare(&plain)) || value::named_arguments(&plain).is_some();
    is_data.then_some(plain)
}

/// Whether a cell is `""`, which among text that has no quotes is the empty text.
pub fn is_empty_quotes(cell: &str) -> bool {
    matches!(cell, "\"\"" | "''")
}

/// Whether a cell is plainly meant as a list or a string.
pub fn is_bracketed(cell: &str) -> bool {
    cell.starts_with(['[', '"', '\'']) && !is_empty_quotes(cell) && cell != "[]"
}
