//! Undoes how a post spells a cell: backticks, calls, typeset minus signs, and words for nothing.

use itertools::Itertools;
use regex::{Captures, regex};

use crate::paste::kind::{is_arguments, is_data, only_if};
use crate::paste::split::{between, code_span};
use crate::paste::{Row, remarks};

/// What stands for nothing, between brackets.
const NOTHING: &str = "empty|empty string|empty input|empty output|empty line|the empty string|\
    an empty string|nothing|no input|no output|blank";

/// Takes a cell out of its backticks, or else leaves just the number in `~0.5` or `It gives 2.`,
/// mends its minus signs, or empties it if it stands for nothing.
pub fn plain(cell: &mut String) {
    let said = regex!(
        r"(?-u)^(?:(?:~ ?|≈ ?)(-?\d+\.\d+)|(?:This |It |also )?(?:returns|gives) (-?\d+)\.?)$"
    );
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
    only_if(cell.contains(['−', '–']))?;
    let string_or_minus = regex!(r#"("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|[−–]"#);
    let mend = |found: &Captures| found.get(1).map_or("-", |it| it.as_str()).to_owned();
    let plain = string_or_minus.replace_all(cell, mend).into_owned();
    is_arguments(remarks::bare(&plain)).then_some(plain)
}

/// Whether a cell is `""`, which among text that has no quotes is the empty text.
pub fn is_empty_quotes(cell: &str) -> bool {
    matches!(cell, "\"\"" | "''")
}

/// Takes `1. `, `2. ` and so on off the inputs, if they are all counted so.
pub fn strip_numbering(rows: &mut [Row]) {
    let rest =
        |(row, count): (&Row, u32)| Some(row.input.strip_prefix(&format!("{count}. "))?.to_owned());
    let rests: Option<Vec<_>> = rows.iter().zip(1..).map(rest).collect();
    for (row, rest) in rows.iter_mut().zip(rests.unwrap_or_default()) {
        row.input = rest;
    }
}

/// Leaves only the arguments, if every input is a call of one function, as `add(1, 2)` is.
pub fn unwrap_calls(rows: &mut [Row]) {
    let owned = |(name, arguments): (&str, &str)| (name.to_owned(), arguments.to_owned());
    let calls: Option<Vec<_>> = rows.iter().map(|row| call(&row.input).map(owned)).collect();
    let calls = calls.filter(|calls| calls.iter().map(|(name, _)| name).all_equal());
    for (row, (_, input)) in rows.iter_mut().zip(calls.unwrap_or_default()) {
        row.pasted_call = Some(std::mem::replace(&mut row.input, input));
    }
}

/// The function's name and its arguments, in `f(1, 2)`, `f(1, 2); //`, `a[1]`, Haskell's `f 1 2`
/// or a shell's `./f 1 2`.
pub fn call(input: &str) -> Option<(&str, &str)> {
    only_if(input.starts_with(|c: char| c.is_alphabetic() || ">$.".contains(c)))?;
    let call = regex!(
        r"^(?:([A-Za-z[:^ascii:]][[:word:].?[:^ascii:]]*) *\((.*)\)|([a-z]+)\[([0-9]+)\]|(?:[>$] )?(f|\./[^ ]+|[[:word:]]+\.exe) (.*?))[;#/ ]*$"
    );
    let (_, [name, arguments]) = call.captures(input)?.extract();
    if ["print", "console.log"].contains(&name)
        && let Some(inner) = self::call(arguments)
    {
        return Some(inner);
    }
    let is_bare = name == "f" && input.contains('(') && !arguments.contains(['(', ')']);
    let arguments = arguments.trim();
    (is_bare || is_arguments(arguments)).then_some((name, arguments))
}
