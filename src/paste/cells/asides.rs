//! Takes out what a post says among its cases: remarks on either side, and rows that are no case.

use std::iter::zip;

use regex::regex;

use super::spelling::call;
use crate::paste::kind::{self, is_arguments, is_data};
use crate::paste::reading::{SIDES, Side};
use crate::paste::remarks::{self, Remarked};
use crate::paste::words::{self, words};
use crate::paste::{Hints, Row};

/// What a post writes for an output that does not matter, and words of a sentence that says so.
const OPEN: &str = "anything|whatever|unspecified|irrelevant|don't care|any output|???";
const UNSPECIFIED: &str = "behavior behaviour acceptable anything handle handled matter";

pub fn strip(rows: &mut Vec<Row>, hints: Hints) {
    if !hints.is_fixed {
        drop_other_rows(rows);
        let outputs = common_marks(rows, Row::output_text);
        let inputs = rows.iter_mut().map(|row| &mut row.input);
        strip_column(inputs.collect(), hints, remarks::marked, &outputs);
    }
    let inputs = common_marks(rows, |row| &row.input);
    let outputs = rows.iter_mut().filter_map(|row| row.output.as_mut());
    strip_column(outputs.collect(), hints, remarks::any, &inputs);
}

/// The marks that could open a remark, but that so many texts have that the task is about them.
fn common_marks(rows: &[Row], side: Side) -> Vec<char> {
    let has = |cell: &str, mark| cell.contains(mark) && !remarks::is_value(cell);
    let count = |mark: char| rows.iter().filter(|it| has(side(it), mark)).count();
    Vec::from_iter("(#/<-".chars().filter(|&it| 3 * count(it) >= rows.len()))
}

type Find = fn(&str) -> Option<Remarked>;

/// Cuts off the remarks that `find` sees, and then the stops that end a column's values. Among
/// values any remark counts. Among text it must have words, and a mark that is not `common`.
fn strip_column(mut cells: Vec<&mut String>, hints: Hints, find: Find, common: &[char]) {
    cells.retain(|cell| !cell.is_empty());
    let is_meant = |cell: &str, it: &Remarked| cell[it.cell.len()..].starts_with(',');
    let find = |cell| find(cell).filter(|it| !hints.is_fixed || !is_meant(cell, it));
    let found = Vec::from_iter(cells.iter().map(|cell| find(cell)));
    let some_lack = found.iter().any(Option::is_none);
    let tells = |it: &Remarked| some_lack || is_telling(it, hints);
    if found.iter().flatten().any(tells) {
        // A column of values may have a few words in it, such as "error".
        let bare = || zip(&cells, &found).map(|(cell, it)| it.map_or(&***cell, |it| it.cell));
        let is_text = |it: &&str| !is_arguments(it) && call(it).is_none();
        let among_values = 5 * bare().filter(is_text).count() <= cells.len();
        let are_odd = some_lack && !hints.is_fixed && !bare().any(|it| it.contains('('));
        let is_remark = |it: &Remarked| is_said(it, are_odd) && !it.remark.starts_with(common);
        let are_all = among_values || kind::most(&found, |it| it.as_ref().is_some_and(is_remark));
        let cuts = found
            .iter()
            .map(|it| it.filter(|it| are_all || is_remark(it)));
        let ends = Vec::from_iter(cuts.map(|it| it.map_or(usize::MAX, |it| it.cell.len())));
        zip(&mut cells, ends).for_each(|(cell, end)| cell.truncate(end));
    }
    let is_value = |it: &str| !it.ends_with('.') && is_arguments(it);
    let count = cells.len();
    cells.retain(|cell| {
        cell.strip_suffix([',', ';', ':', '.'])
            .is_some_and(is_value)
    });
    if !hints.is_fixed && (2 * cells.len() >= count || cells.iter().all(|it| it.ends_with("]."))) {
        cells.into_iter().for_each(|cell| _ = cell.pop());
    }
}

/// Where every cell has parentheses after it, those are part of it, unless this holds of some.
fn is_telling(it: &Remarked, hints: Hints) -> bool {
    let is_sum = it.remark.contains(['+', '*', '×', '^', '.']) && words(it.remark).count() == 0;
    let is_marked = it.is_set_off || !it.remark.starts_with('(') || words::truth(it.cell).is_some();
    is_marked || is_sum && !hints.is_fixed || it.remark.contains('=') || words::is_wordy(it.remark)
}

/// Whether a remark among text is plainly one. `are_odd` says that only remarks have parentheses.
fn is_said(it: &Remarked, are_odd: bool) -> bool {
    let is_phrase = regex!(r"^\(.*([a-z]{2} | [a-z]{2})").is_match(it.remark);
    let is_apart = it.is_set_off || are_odd && it.remark.starts_with('(');
    let is_word = regex!("^[0-9][[:alnum:]]*$").is_match(it.cell) && it.remark.starts_with("// ");
    let is_working = is_word || is_data(it.cell) && (it.is_set_off || it.remark.contains('='));
    let said = it.remark.trim_start_matches(['#', '/', '<', '-', ' ']);
    let is_wordy = is_apart && said.contains(char::is_alphabetic) || words::is_wordy(said);
    is_working || is_phrase && !it.cell.contains('(') || is_wordy && !kind::is_drawn(it.cell)
}

/// Drops the few rows that are no case, where the inputs or the outputs of the rest are values.
fn drop_other_rows(rows: &mut Vec<Row>) {
    let (others, cases): (Vec<&Row>, Vec<&Row>) = rows.iter().partition(|row| is_no_case(row));
    let are_values = |side: Side| cases.iter().all(|row| remarks::is_value(side(row)));
    let are_open = others.iter().all(|it| it.output_text() == "???");
    let are_few = (1..=cases.len()).contains(&others.len());
    if are_few && (are_open || SIDES.into_iter().any(are_values)) {
        rows.retain(|row| !is_no_case(row));
    }
}

/// Whether a row is like `0 -> anything`, `... -> ...`, `a, b -> result` or `n, 1 -> the nth prime`, or is the post's
/// account of its cases, which may start "Input: a list of numbers".
fn is_no_case(row: &Row) -> bool {
    let (input, output) = (&row.input, row.output_text());
    let bare = remarks::marked(output).map_or(output, |found| found.cell);
    let said = bare.trim_matches(['(', ')', '<', '>', '[', ']']);
    let is_general = regex!(r"^([-0-9.]+[, ]+)*[A-Za-z]([, ]+([-0-9.]+|[A-Za-z]))*$");
    OPEN.split('|').any(|it| it.eq_ignore_ascii_case(said)) && !input.contains(said)
        || said.contains(' ') && words::has(said, &[UNSPECIFIED])
        || words::among(output.trim_matches('"'), &["output result"])
            && !words::may_answer(input, output)
        || words::is_ellipsis(input) && words::is_ellipsis(output)
        || words::is_wordy(output) && is_general.is_match(input)
        || words::has_word(output) && words::describes(input) && !is_data(output)
}
