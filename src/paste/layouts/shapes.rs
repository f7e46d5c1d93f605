//! One case a line with only a space, a comma or a tight sign in it, where all lines are alike.

use itertools::Itertools;

use super::cut::Split;
use super::heads::{is_first_a_head, name_columns};
use crate::paste::kind::{self, Kind, is_data, most};
use crate::paste::lines::{Paste, paragraphs};
use crate::paste::reading::{Attempt, Reading};
use crate::paste::split::Sign;
use crate::paste::{remarks, words};

/// More cells than this are the rows of a matrix, or a list that was wrapped.
const WIDTH_LIMIT: usize = 4;

/// The last word is the output; or all but the first, where only the first is a value.
pub fn at_space(paste: &Paste) -> Attempt {
    let (mut rows, reading) = table(paste, Sign::Space)?;
    strip_signs(&mut rows);
    let firsts_are_data = rows.iter().all(|row| is_data(row.cells[0]));
    let lasts_are_data = rows.iter().all(|row| is_data(row.last()));
    let width = width(&rows);
    let are_words = width != Some(2) && most(&rows, |row| !is_data(row.cells[1]));
    if firsts_are_data && !lasts_are_data && are_words {
        return add(&rows, reading, |_| 1, " ");
    }
    let all_are_data = rows.iter().flat_map(|row| &row.cells).all(|it| is_data(it));
    let ends_apart = |row: &Split| Kind::of(row.cells[row.cells.len() - 2]) != Kind::of(row.last());
    let ends_alike = || rows.iter().map(|row| Kind::of(row.last())).all_equal();
    let fits = match width {
        Some(width @ ..=WIDTH_LIMIT) => {
            firsts_are_data || lasts_are_data || width == 2 && rows.len() > 3
        }
        _ => lasts_are_data && (rows.iter().all(ends_apart) || !all_are_data && ends_alike()),
    };
    let are_arguments = all_are_data || width.is_some() && firsts_are_data;
    let joint = if are_arguments { ", " } else { " " };
    fits.then(|| add(&rows, reading, |width| width - 1, joint))?
}

/// Takes out what every line has for a sign: the `.` of `1. a`, or the middle of `1 / a`.
fn strip_signs(rows: &mut [Split]) {
    let counter = |cell: &str| cell.strip_suffix(['.', ')']).is_some_and(kind::is_number);
    if rows.iter().all(|row| counter(row.cells[0])) {
        for Split { cells, .. } in rows.iter_mut() {
            cells[0] = &cells[0][..cells[0].len() - 1];
        }
    }
    let mut middles = rows.iter().map(|row| match row.cells[..] {
        [_, middle, _] if !is_data(middle) => Some(middle.trim_matches('.')),
        _ => None,
    });
    if matches!(middles.all_equal_value(), Ok(Some(_))) {
        rows.iter_mut().for_each(|row| _ = row.cells.remove(1));
    }
}

/// The last of a few cells between commas is the output.
pub fn at_comma(paste: &Paste) -> Attempt {
    let (rows, reading) = table(paste, Sign::Tight(","))?;
    let is_cell =
        |it: &&str| !it.is_empty() && !Sign::Space.is_in(it) && !it.contains([':', '=', '|']);
    let fits = rows.len() > 2
        && width(&rows)? <= WIDTH_LIMIT
        && rows.iter().flat_map(|row| &row.cells).all(is_cell);
    fits.then(|| add(&rows, reading, |width| width - 1, ", "))?
}

/// Each line is two cells around this sign, as in `10=1`.
pub fn at_tight(paste: &Paste, sign: &'static str) -> Attempt {
    let (rows, reading) = table(paste, Sign::Tight(sign))?;
    let is_output = |cell: &str| !cell.is_empty() && (!Sign::Space.is_in(cell) || is_data(cell));
    let fits = width(&rows)? == 2 && rows.iter().map(Split::last).all(is_output);
    fits.then(|| add(&rows, reading, |_| 1, ""))?
}

/// The number of cells, if it is the same in every row.
fn width(rows: &[Split]) -> Option<usize> {
    let mut widths = rows.iter().map(|row| row.cells.len());
    widths.all_equal_value().ok()
}

/// The cells of each line but the headings, if every one has the sign and they are no picture.
fn table<'a>(paste: &'a Paste, sign: Sign) -> Option<(Vec<Split<'a>>, Reading)> {
    // Blank lines that make groups of the lines are part of the layout, and this does not explain them.
    let groups = paragraphs(&paste.lines).filter(|lines| lines.len() > 1);
    (groups.count() <= 2).then_some(())?;
    let (mut rows, mut reading) = (Vec::<Split>::new(), Reading::default());
    for line in &paste.lines {
        let found = remarks::marked(line.text());
        let cells = sign.split(found.map_or(line.text(), |found| found.cell));
        let is_head = cells.len() <= WIDTH_LIMIT && name_columns(&cells, rows.is_empty(), false);
        if is_head || words::is_aside(line.text()) {
            reading.notes.skip(line);
            continue;
        }
        cells.get(1)?;
        found.inspect(|found| reading.notes.pass_over(line.number, found.remark));
        rows.push(Split {
            line,
            cells,
            has_arrow: false,
        });
    }
    if is_first_a_head(&rows, sign, paste.hints) {
        reading.notes.skip(rows.remove(0).line);
    }
    let is_picture = most(&rows, |it| !it.line.raw.contains(char::is_alphanumeric));
    (rows.len() > 1 && !is_picture).then_some((rows, reading))
}

/// Adds each row with so many of its cells as the input, unless one input then has two outputs.
fn add(rows: &[Split], mut reading: Reading, count: fn(usize) -> usize, joint: &str) -> Attempt {
    for Split { line, cells, .. } in rows {
        let (input, output) = cells.split_at(count(cells.len()));
        reading.add(line.number, input.join(joint), output.join(" "));
    }
    reading.contradiction().is_none().then_some(Ok(reading))
}
