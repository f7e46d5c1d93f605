//! Warns of a row that is unlike the others, since a post's own words may have been taken for a case.

use crate::paste::kind::is_data;
use crate::paste::reading::{Notes, Row};
use crate::paste::split::Sign;
use crate::paste::words::{self, INPUTS, is_capitalised};

/// Only the first row of each kind gets a warning, and only if it has none yet.
pub fn warn(rows: &[Row], notes: &mut Notes) {
    let doubts = [may_be_head, value_with_tail, words_under_value];
    for (line, text, what) in doubts.iter().filter_map(|doubt| doubt(rows)) {
        if !notes.has_line(line) {
            notes.warn_that(line, text, what);
        }
    }
}

/// A row's line, the text in doubt, and what to say of it.
type Doubt<'a> = Option<(usize, &'a str, &'static str)>;

fn outputs(rows: &[Row]) -> impl Iterator<Item = &str> {
    rows.iter().filter_map(|row| row.output.text())
}

/// Finds a first row such as `word -> translation`.
fn may_be_head(rows: &[Row]) -> Doubt<'_> {
    let (first, rest) = rows.split_first().filter(|(_, rest)| rest.len() > 1)?;
    let cells = [first.input.as_str(), first.output.text()?];
    let is_name = |cell: &&str| {
        words::has_word(cell) && words::are_letters_or(cell, " ,()_-") && !is_data(cell)
    };
    let stands_out = outputs(rest).all(is_data)
        || words::among(cells[0], &[INPUTS])
        || cells.into_iter().all(is_capitalised)
            && !rest.iter().any(|row| is_capitalised(&row.input));
    let what = "is taken as an input; if this line names the columns, delete it";
    (cells.iter().all(is_name) && stands_out).then_some((first.line, cells[0], what))
}

/// Finds an output such as `1 + 4 = 5` or `4 primes`, where another is just a value.
fn value_with_tail(rows: &[Row]) -> Doubt<'_> {
    let is_plain = |output: &str| is_data(output) && !Sign::Gap.is_in(output);
    outputs(rows).any(is_plain).then_some(())?;
    rows.iter().find_map(|row| {
        let output = row.output.text().filter(|text| !text.contains('\n'))?;
        let start = &output[..Sign::Space.find(output).first()?.start];
        let what = "is taken as the output; if part of it is a remark, put `#` before that part";
        (is_data(start.trim_end_matches([',', ';', ':', '.'])) && !is_plain(output))
            .then_some((row.line, output, what))
    })
}

/// Finds a line such as `Shortest code wins.` or `Pairs: 1x4` in a cell that starts with a value.
fn words_under_value(rows: &[Row]) -> Doubt<'_> {
    let is_words = |line: &&str| {
        words::is_sentence(line) || words::starts_with_letter(line) && line.contains(": ")
    };
    rows.iter().find_map(|row| {
        let mut cells = [Some(row.input.as_str()), row.output.text()].into_iter();
        cells.find_map(|cell| {
            let (first, rest) = cell?.split_once('\n')?;
            let line = rest.lines().map(str::trim).find(is_words)?;
            let what = "is taken as part of this case; if it is a remark, delete it";
            is_data(first.trim()).then_some((row.line, line, what))
        })
    })
}
