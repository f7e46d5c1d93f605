//! Takes out what a post says among its cases: remarks on either side, and rows that are no case.

use itertools::izip;

use crate::paste::kind::{self, is_data, most};
use crate::paste::lines::Hints;
use crate::paste::reading::{Notes, Output, Row};
use crate::paste::remarks::{self, Remarked};
use crate::paste::words;

/// What a post writes for an output that does not matter.
const UNSPECIFIED: &str = "anything|whatever|unspecified|don't care|doesn't matter|does not matter|undefined behavior|undefined behaviour|any output";

/// A cell, and the part of it that looks like a remark.
type Cell<'a> = (&'a str, Option<Remarked<'a>>);

pub fn strip(rows: &mut Vec<Row>, hints: Hints, notes: &mut Notes) {
    if !hints.is_fixed {
        drop_other_rows(rows, notes);
        strip_inputs(rows, hints, notes);
    }
    strip_outputs(rows, hints, notes);
}

fn strip_inputs(rows: &mut [Row], hints: Hints, notes: &mut Notes) {
    let inputs = rows.iter().map(|row| row.input.as_str());
    let cells = Vec::from_iter(inputs.map(|text| (text, remarks::marked(text))));
    // Among text, only a list of inputs has room for remarks after them.
    let is_list = (rows.iter()).all(|row| matches!(row.output, Output::Truth(_)));
    let cuts = cuts(&cells, hints, |found| {
        is_list && found.is_set_off && words::is_prose(said(found))
    });
    for (row, cut) in rows.iter_mut().zip(cuts) {
        if let Some(length) = cut {
            notes.pass_over(row.line, row.input.split_off(length).trim());
        }
    }
}

fn strip_outputs(rows: &mut [Row], hints: Hints, notes: &mut Notes) {
    // Parentheses or a `#` in the inputs are what the challenge is about.
    let inputs = || rows.iter().map(|row| &row.input);
    let is_in_inputs = |&c: &char| inputs().any(|it| it.contains(c) && !is_data(it));
    let in_inputs: Vec<char> = "(#/<-".chars().filter(is_in_inputs).collect();
    let outputs = rows.iter().map(Row::output_text);
    let remark_in =
        |text| remarks::any(text).filter(|found| !(hints.is_fixed && found.follows_comma(text)));
    let cells: Vec<Cell> = outputs.map(|text| (text, remark_in(text))).collect();
    let cuts = cuts(&cells, hints, |found| {
        let is_wordy =
            found.is_set_off && words::has_word(found.remark) || words::is_prose(said(found));
        is_wordy && !found.remark.starts_with(&in_inputs[..]) && !kind::is_drawn(found.cell)
    });
    let mut kept = izip!(&*rows, &cells, &cuts).filter(|(.., cut)| cut.is_none());
    if let Some((line, found)) = kept.find_map(|(row, cell, _)| Some((row.line, cell.1?))) {
        let what = "is taken as part of the output, not as a remark";
        notes.warn_that(line, found.remark, what);
    }
    for (row, cut) in rows.iter_mut().zip(cuts) {
        if let (Output::Text(text), Some(length)) = (&mut row.output, cut) {
            notes.pass_over(row.line, text.split_off(length).trim());
        }
    }
}

/// A remark without the mark that opens it.
fn said<'a>(found: &Remarked<'a>) -> &'a str {
    found.remark.trim_start_matches(['#', '/', '<', '-', ' '])
}

/// For each cell of a column that has a remark, its length without it. Among values any remark
/// counts, and among text only one that `is_plain` accepts.
fn cuts(cells: &[Cell], hints: Hints, is_plain: impl Fn(&Remarked) -> bool) -> Vec<Option<usize>> {
    if cells.iter().all(|(_, found)| found.is_none()) {
        return vec![None; cells.len()];
    }
    let filled = || cells.iter().filter(|(cell, _)| !cell.is_empty());
    let is_sum = |it: &str| it.contains(['+', '*', '×', '^']) && !it.contains(char::is_alphabetic);
    // Where every cell has parentheses after it, those are part of it, unless they are a
    // sentence or a sum.
    let is_telling = |found: Remarked| {
        found.is_set_off
            || !found.remark.starts_with('(')
            || words::is_prose(found.remark)
            || found.remark.contains('=')
            || !hints.is_fixed && is_sum(found.remark)
    };
    let are_remarks = filled().any(|(_, found)| found.is_none_or(is_telling));
    // A column of values may have a few words in it, such as "error".
    let texts = filled().filter(|(cell, found)| !is_data(found.map_or(cell, |found| found.cell)));
    let among_values = 5 * texts.count() <= filled().count();
    let follows_value =
        |it: &Remarked| it.is_set_off && is_data(it.cell) && !words::starts_with_letter(it.remark);
    let is_remark =
        |it: &Remarked| are_remarks && (among_values || follows_value(it) || is_plain(it));
    let cut = |(_, found): &Cell| Some(found.filter(is_remark)?.cell.len());
    cells.iter().map(cut).collect()
}

/// Passes over the few rows that are no case, where the inputs or the outputs of the rest are values.
fn drop_other_rows(rows: &mut Vec<Row>, notes: &mut Notes) {
    if !rows.iter().any(is_no_case) || !most(rows.iter(), |row| !is_no_case(row)) {
        return;
    }
    let cases = || rows.iter().filter(|row| !is_no_case(row));
    let is_value = |cell: &str| is_data(remarks::bare(cell));
    if cases().all(|row| is_value(&row.input))
        || cases().all(|row| row.output.text().is_some_and(is_value))
    {
        for row in rows.extract_if(.., |row| is_no_case(row)) {
            let output = row.output_text();
            notes.pass_over(row.line, &format!("{} -> {output}", row.input));
        }
    }
}

/// Whether a row is like `0 -> anything`, `... -> ...` or `n, 1 -> the nth prime`.
fn is_no_case(row: &Row) -> bool {
    let output = row.output_text();
    let bare = remarks::marked(output).map_or(output, |found| found.cell);
    let bare = bare.trim_matches(['(', ')', '<', '>', '[', ']']);
    let is_unspecified =
        |word: &str| word.eq_ignore_ascii_case(bare) && !row.input.to_lowercase().contains(word);
    let is_variable = |part: &str| part.len() == 1 && words::starts_with_letter(part);
    let parts = || row.input.split([',', ' ']).filter(|part| !part.is_empty());
    let is_term = |part: &str| is_variable(part) || kind::is_number(part);
    UNSPECIFIED.split('|').any(is_unspecified)
        || words::is_ellipsis(&row.input) && words::is_ellipsis(output)
        || words::is_prose(output) && parts().any(is_variable) && parts().all(is_term)
}
