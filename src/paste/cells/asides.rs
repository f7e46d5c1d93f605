//! Takes out what a post says among its cases: remarks on either side, and rows that are no case.

use std::iter::zip;

use regex::regex;

use super::calls;
use crate::paste::kind::{self, is_data, most};
use crate::paste::lines::Hints;
use crate::paste::reading::{Output, Row};
use crate::paste::remarks::{self, Remarked};
use crate::paste::words;

/// What a post writes for an output that does not matter.
const UNSPECIFIED: &str = "anything|whatever|unspecified|irrelevant|don't care|doesn't matter|does not matter|\
    any output|undefined behavior|undefined behaviour|behavior undefined|behaviour undefined";

pub fn strip(rows: &mut Vec<Row>, hints: Hints) {
    let is_phrase = |it: &Remarked| regex!(r"^\(.*([a-z]{2} | [a-z]{2})").is_match(it.remark);
    if !hints.is_fixed {
        drop_other_rows(rows);
        // Among text, only a list of inputs has room for any remark after them.
        let is_list = (rows.iter()).all(|row| matches!(row.output, Output::Truth(_)));
        let is_plain = |it: &Remarked| match it.remark.starts_with('(') {
            false if it.is_set_off && calls::call(it.cell).is_some() => true,
            true if !is_list => words::is_sentence(it.remark) && !it.cell.contains(' '),
            true if is_phrase(it) && !it.cell.contains('(') => true,
            is_aside => is_list && (is_aside || it.is_set_off) && words::is_wordy(said(it)),
        };
        let inputs = rows.iter_mut().map(|row| &mut row.input);
        strip_column(inputs.collect(), hints, remarks::marked, &is_plain);
    }
    // Parentheses or a `#` in many inputs are what the challenge is about.
    let texts =
        |c: char| (rows.iter()).filter(move |it| it.input.contains(c) && !is_data(&it.input));
    let is_in_inputs = |&c: &char| 3 * texts(c).count() >= rows.len();
    let in_inputs: Vec<char> = "(#/<-".chars().filter(is_in_inputs).collect();
    let is_plain = |it: &Remarked| {
        let is_wordy = it.is_set_off && words::has_word(it.remark) || words::is_wordy(said(it));
        let is_said = is_phrase(it) || is_wordy && !kind::is_drawn(it.cell);
        is_said && !it.remark.starts_with(&in_inputs[..])
    };
    let outputs = rows.iter_mut().filter_map(|row| match &mut row.output {
        Output::Text(text) => Some(text),
        _ => None,
    });
    strip_column(outputs.collect(), hints, remarks::any, &is_plain);
}

type Find = fn(&str) -> Option<Remarked>;
type Test<'a> = &'a dyn Fn(&Remarked) -> bool;

/// A remark without the mark that opens it.
fn said<'a>(found: &Remarked<'a>) -> &'a str {
    found.remark.trim_start_matches(['#', '/', '<', '-', ' '])
}

/// Cuts off the remarks that `find` sees, and then the stops that end most of a column's values.
/// Among values any remark counts, and among text only one that `is_plain` accepts.
fn strip_column(mut cells: Vec<&mut String>, hints: Hints, find: Find, is_plain: Test) {
    cells.retain(|cell| !cell.is_empty());
    let is_kept =
        |cell: &str, it: &Remarked| hints.is_fixed && cell[it.cell.len()..].starts_with(',');
    let found = (cells.iter()).map(|cell| find(cell).filter(|it| !is_kept(cell, it)));
    let found = Vec::from_iter(found);
    // Where every cell has parentheses after it, those are part of it, unless they are a sentence
    // or a sum.
    let is_sum = |it: &str| regex!(r"^\PL*[+*×^.]\PL*$").is_match(it);
    let is_working = |it: &str| it.contains('=') || !hints.is_fixed && is_sum(it);
    let is_telling = |it: &str| !it.starts_with('(') || words::is_wordy(it) || is_working(it);
    let is_truth = |it: &str| words::truth(it).is_some();
    let is_telling = |it: Remarked| it.is_set_off || is_telling(it.remark) || is_truth(it.cell);
    if found.iter().any(Option::is_some) && found.iter().any(|it| it.is_none_or(is_telling)) {
        // A column of values may have a few words in it, such as "error".
        let bare = zip(&cells, &found).map(|(cell, it)| it.map_or(&***cell, |it| it.cell));
        let among_values = 5 * bare.filter(|it| !is_data(it)).count() <= cells.len();
        let is_apart = |it: &Remarked| it.is_set_off || it.remark.contains('=');
        let follows_value =
            |it: &Remarked| is_data(it.cell) && !words::starts_with_letter(it.remark);
        let is_remark = |it: &Remarked| is_apart(it) && follows_value(it) || is_plain(it);
        let are_all = among_values || most(&found, |it| it.as_ref().is_some_and(is_remark));
        let length =
            |it: &Option<Remarked>| Some(it.filter(|it| are_all || is_remark(it))?.cell.len());
        let lengths = Vec::from_iter(found.iter().map(length));
        zip(&mut cells, lengths).for_each(|(cell, end)| cell.truncate(end.unwrap_or(cell.len())));
    }
    let (count, is_value) = (cells.len(), |it: &str| !it.ends_with('.') && is_data(it));
    cells.retain(|cell| cell.strip_suffix([',', ';', '.']).is_some_and(is_value));
    if !hints.is_fixed && 2 * cells.len() >= count {
        cells.into_iter().for_each(|cell| _ = cell.pop());
    }
}

/// Drops the few rows that are no case, where the inputs or the outputs of the rest are values.
fn drop_other_rows(rows: &mut Vec<Row>) {
    let (others, cases): (Vec<&Row>, Vec<&Row>) = rows.iter().partition(|row| is_no_case(row));
    let are_values = |cell: fn(&Row) -> &str| cases.iter().all(|row| remarks::is_value(cell(row)));
    let are_few = (1..=cases.len()).contains(&others.len());
    if are_few && (are_values(|row| &row.input) || are_values(Row::output_text)) {
        rows.retain(|row| !is_no_case(row));
    }
}

/// Whether a row is like `0 -> anything`, `... -> ...` or `n, 1 -> the nth prime`, or is the post's
/// account of its cases, which may start "Input: a list of numbers".
fn is_no_case(row: &Row) -> bool {
    let (input, output) = (&row.input, row.output_text());
    let bare = remarks::marked(output).map_or(output, |found| found.cell);
    let bare = bare.trim_matches(['(', ')', '<', '>', '[', ']']);
    let is_unspecified = |it: &str| it.eq_ignore_ascii_case(bare) && !input.contains(it);
    let is_variable = |part: &str| part.len() == 1 && words::starts_with_letter(part);
    let parts = || input.split([',', ' ']).filter(|part| !part.is_empty());
    let is_term = |part: &str| is_variable(part) || kind::is_number(part);
    UNSPECIFIED.split('|').any(is_unspecified)
        || words::is_ellipsis(input) && words::is_ellipsis(output)
        || words::is_wordy(output)
            && words::has(output, &["behavior behaviour acceptable anything handle"])
        || words::is_wordy(output) && parts().any(is_variable) && parts().all(is_term)
        || words::has_word(output) && words::describes(input) && !is_data(output)
}
