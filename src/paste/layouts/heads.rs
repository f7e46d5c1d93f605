//! Recognises the line that names a table's columns.

use itertools::Itertools;

use super::cut::Split;
use crate::paste::lines::Hints;
use crate::paste::markdown::code_span;
use crate::paste::split::Sign;
use crate::paste::words::{
    self, EXPLANATIONS, INPUTS, OUTPUTS, among, has, starts_with_letter, words,
};
use crate::paste::{kind, remarks};

/// Outputs in words that a first case may have, though all the others are numbers.
const VERDICTS: &str = "error invalid undefined impossible none null nan no yes true false nothing";

/// Whether these cells name the columns in so many words, as in "Input -> Output". Above the first
/// case it takes less, and over a rule any words do.
pub fn name_columns(cells: &[&str], is_first: bool, is_underlined: bool) -> bool {
    let [input, outputs @ ..] = cells else {
        return false;
    };
    let is_quoted = |cell: &str| cell.starts_with(['"', '\'']);
    let names_input = words::speaks_of_cases(input)
        || is_first && (!is_quoted(input) && has(input, &[INPUTS]) || are_variables(input));
    let says_output =
        |it: &&str| has(it, &["output outputs"]) && words(it).nth(3).is_none() && !is_quoted(it);
    let is_word = starts_with_letter(input.trim_start_matches(['"', '\'', '<', '[', '*', '(']));
    let is_first_head = || {
        (is_word || has(input, &["indexed based"])) && outputs.iter().any(says_output)
            || is_reversed(cells)
            || are_variables(input) && outputs.first().is_some_and(|it| is_call(input, it))
            || is_underlined && cells.len() > 1 && cells.iter().all(|it| starts_with_letter(it))
    };
    names_input && outputs.iter().take(8).any(|cell| names_output(cell))
        || is_first && is_first_head()
}

/// Whether these cells are "Output" and then "Input".
pub fn is_reversed(cells: &[&str]) -> bool {
    let is = |cell: &str, names| among(cell.trim_end_matches(':'), &[names]);
    matches!(cells, [left, right] if is(left, "output outputs") && is(right, "input inputs"))
}

/// Whether the first of these rows is names over data, as `n  a(n)` and `Year  Days` are. One such as
/// `a -> A` or `abc -> error` is a case.
pub fn is_first_a_head(rows: &[Split], sign: Sign, hints: Hints) -> bool {
    let [Split { cells: head, .. }, rest @ ..] = rows else {
        return false;
    };
    let (input, output) = (head[0], head[head.len() - 1]);
    let is_wordy = |cell: &str| {
        let bare = code_span(cell).unwrap_or(cell);
        starts_with_letter(bare.trim_start_matches(['[', '(', '<']))
            && !kind::is_data(remarks::bare(cell))
    };
    let is_over_data = |column: usize| {
        let cells = rest.iter().filter_map(|row| row.cells.get(column));
        // One row may be a remark on the others.
        cells.filter(|cell| is_wordy(cell)).count() <= rest.len() / 8
    };
    let letters = input.to_lowercase();
    let is_echo = output.to_lowercase().chars().all(|c| letters.contains(c));
    let is_capitalised = |cell: &&str| {
        cell.starts_with(char::is_uppercase) && cell.chars().nth(1).is_some_and(char::is_lowercase)
    };
    let is_name = |cell: &&str| is_wordy(cell) && cell.len() < 40;
    let is_case = is_echo && !is_call(input, output) || among(output, &[VERDICTS]);
    if rest.len() < 2 || !head.iter().all(is_name) || is_case {
        return false;
    }
    let (over_inputs, over_outputs) = (is_over_data(0), is_over_data(head.len() - 1));
    let stands_out =
        head.iter().all(is_capitalised) && !rest.iter().any(|row| is_capitalised(&row.cells[0]));
    let is_named = are_variables(input) && has(input, &[INPUTS, "n"]);
    let is_unlike_cases =
        is_named || input.contains([',', ' ']) || !sign.is_arrow() && words::has_word(output);
    over_inputs && (is_call(input, output) || head.iter().all(is_capitalised))
        || over_outputs && stands_out && !hints.is_fixed
        || over_inputs && over_outputs && is_unlike_cases
        || over_inputs && is_named && !sign.is_arrow()
        || (over_outputs || stands_out) && is_named && words::has_word(input)
}

/// The column that a head names as the output, or else the last that it does not name as a remark.
pub fn output_column(head: &[&str]) -> Option<usize> {
    let named = (1..head.len()).filter(|&column| names_output(head[column]));
    let last = (1..head.len()).rfind(|&column| !explains(head[column]));
    let has_remarks = head.iter().any(|name| explains(name));
    named.at_most_one().ok()?.or(last.filter(|_| has_remarks))
}

/// Whether a column's name says that it explains the cases.
pub fn explains(name: &str) -> bool {
    has(name, &[EXPLANATIONS])
}

fn names_output(cell: &str) -> bool {
    words::starts_with(cell, &[OUTPUTS])
}

/// Whether a cell is names such as "n, k" or "number".
fn are_variables(cell: &str) -> bool {
    starts_with_letter(cell)
        && words(cell).all(|word| word.len() == 1 || among(word, &[INPUTS]))
        && !cell.contains(char::is_numeric)
}

/// Whether an output is a call with the input's names, as "f(n, k)" is for "n, k".
fn is_call(input: &str, output: &str) -> bool {
    output.split_once('(').is_some_and(|(name, rest)| {
        starts_with_letter(name) && rest.ends_with(')') && words(rest).eq(words(input))
    })
}
