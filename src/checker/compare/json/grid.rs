//! Shows two lists of lists as grids, a row to a line, with the cells that differ marked.

use std::ops::Range;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::checker::compare::spans::push;
use crate::outcome::{Diff, DiffLine, Side, Span};
use crate::value::{Item, Precision, Reader, Value, differ};
use crate::visible;

/// A value of more bytes is not laid out.
const LARGEST: usize = 256 << 10;
/// How many rows are shown, and how many characters of each.
const HEIGHT: usize = 30;
const WIDTH: usize = 100;
/// A longer cell is better shown by the diff of a line, which marks characters.
const WIDEST_CELL: usize = 24;

/// The text of each cell, by rows.
type Grid<'a> = Vec<Vec<&'a str>>;

/// The diff of the expected and the actual value, if the first is a rectangle of several rows and
/// columns, and the second has rows too.
pub fn diff(how: &Precision, texts: [&str; 2]) -> Option<Diff> {
    let grids = [read(texts[0])?, read(texts[1])?];
    let [expected, actual] = &grids;
    let is_rectangle = expected.iter().map(Vec::len).all_equal();
    if expected.len() < 2
        || expected[0].len() < 2
        || !is_rectangle
        || actual.iter().all(Vec::is_empty)
    {
        return None;
    }
    let height = expected.len().max(actual.len());
    let length_in = |grid: &Grid, row: usize| grid.get(row).map_or(0, Vec::len);
    let length = |row| length_in(expected, row).max(length_in(actual, row));
    let cells = |row: usize, column: usize| grids.each_ref().map(|it| it.get(row)?.get(column));
    let differs = |row, column| match cells(row, column) {
        [Some(a), Some(b)] => (Value::parse(a).zip(Value::parse(b)))
            .is_none_or(|(a, b)| differ(&a, &b, how).is_some()),
        [a, b] => a != b,
    };
    let first_change = |row: usize| (0..length(row)).find(|&column| differs(row, column));
    let is_changed =
        |row: usize| row >= expected.len().min(actual.len()) || first_change(row).is_some();
    let first_row = (0..height).find(|&row| is_changed(row))?;

    let all_cells = grids.iter().flatten().flatten();
    let width = all_cells.map(|cell| cell.width()).max()?;
    let rows = window(first_row, HEIGHT, height);
    let (first_column, longest) = (first_change(first_row), rows.clone().map(length).max()?);
    let columns = window(first_column.unwrap_or(0), WIDTH / (width + 1), longest);
    let line = |side: Side, row: usize| {
        let cells = grids[usize::from(side == Side::Actual)].get(row)?;
        Some(DiffLine {
            side,
            number: row as u64 + 1,
            spans: spans(cells, columns.clone(), width, |at| differs(row, at)),
        })
    };
    // Rows that differ stay together, so that each grid keeps its shape.
    let mut lines = Vec::new();
    for run in Vec::from_iter(rows.clone()).chunk_by(|&a, &b| is_changed(a) == is_changed(b)) {
        let mut show = |side| lines.extend(run.iter().filter_map(|&row| line(side, row)));
        match is_changed(run[0]) {
            true => [Side::Expected, Side::Actual].into_iter().for_each(show),
            false => show(Side::Both),
        }
    }
    Some(Diff {
        hunks: vec![lines],
        more: (rows.end..height).any(is_changed),
    })
}

/// At most `size` of `count` places, with `focus` among them.
fn window(focus: usize, size: usize, count: usize) -> Range<usize> {
    let start = (focus >= size).then(|| (focus - size / 4).min(count - size));
    let start = start.unwrap_or(0);
    start..count.min(start + size)
}

fn spans(
    cells: &[&str],
    columns: Range<usize>,
    width: usize,
    is_marked: impl Fn(usize) -> bool,
) -> Vec<Span> {
    let mut spans = Vec::new();
    if columns.start > 0 {
        push(&mut spans, "…", false);
    }
    for (column, cell) in columns.clone().zip(cells.iter().skip(columns.start)) {
        let padding = " ".repeat(usize::from(column > 0) + width - cell.width());
        push(&mut spans, &padding, false);
        push(&mut spans, &visible::line(cell), is_marked(column));
    }
    if cells.len() > columns.end {
        push(&mut spans, " …", false);
    }
    spans
}

/// The cells of a list of lists, if each is short and holds no list. A set has no rows to show.
fn read(text: &str) -> Option<Grid<'_>> {
    let mut reader = Reader::new(Some(text).filter(|text| text.len() <= LARGEST)?);
    list(&mut reader, |reader| {
        list(reader, |reader| {
            let start = reader.next_offset();
            let is_plain = !matches!(reader.item().ok()?, Item::Open(_));
            Some(&text[start..reader.offset()]).filter(|cell| is_plain && cell.len() <= WIDEST_CELL)
        })
    })
}

fn list<T>(reader: &mut Reader, item: impl Fn(&mut Reader) -> Option<T>) -> Option<Vec<T>> {
    let Item::Open(mut group) = reader.item().ok()? else {
        return None;
    };
    let mut items = Vec::new();
    while !group.keyed && reader.more(&mut group).ok()? {
        items.push(item(reader)?);
    }
    (!group.keyed && !group.is_set()).then_some(items)
}
