//! Shows two lists of lists as grids, a row to a line, with the cells that differ marked.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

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
    let is_rectangle = expected.len() > 1
        && expected
            .iter()
            .all(|row| row.len() == expected[0].len() && row.len() > 1);
    if !is_rectangle || actual.iter().all(Vec::is_empty) {
        return None;
    }
    let height = expected.len().max(actual.len());
    let length = |row: usize| {
        grids
            .iter()
            .filter_map(|grid| Some(grid.get(row)?.len()))
            .max()
            .unwrap_or(0)
    };
    let differs =
        |row: usize, column: usize| match grids.each_ref().map(|grid| grid.get(row)?.get(column)) {
            [Some(a), Some(b)] => (Value::parse(a).zip(Value::parse(b)))
                .is_none_or(|(a, b)| differ(&a, &b, how).is_some()),
            [a, b] => a != b,
        };
    let first_change = |row: usize| (0..length(row)).find(|&column| differs(row, column));
    let is_changed =
        |row: usize| row >= expected.len().min(actual.len()) || first_change(row).is_some();
    let first_row = (0..height).find(|&row| is_changed(row))?;

    let cell_width = grids
        .iter()
        .flatten()
        .flatten()
        .map(|cell| cell.width())
        .max()?;
    let rows = window(first_row, HEIGHT, height);
    let columns = window(
        first_change(first_row).unwrap_or(0),
        WIDTH / (cell_width + 1),
        rows.clone().map(length).max()?,
    );
    let line = |side: Side, row: usize| {
        let cells = grids[usize::from(side == Side::Actual)].get(row)?;
        let spans = spans(cells, columns.clone(), cell_width, |column| {
            differs(row, column)
        });
        Some(DiffLine {
            side,
            number: row as u64 + 1,
            spans,
        })
    };
    // Rows that differ stay together, so that each grid keeps its shape.
    let shown: Vec<usize> = rows.clone().collect();
    let runs = shown.chunk_by(|&a, &b| is_changed(a) == is_changed(b));
    let lines = runs.flat_map(|run| {
        let sides: &[Side] = if is_changed(run[0]) {
            &[Side::Expected, Side::Actual]
        } else {
            &[Side::Both]
        };
        sides
            .iter()
            .flat_map(|&side| run.iter().filter_map(move |&row| line(side, row)))
            .collect::<Vec<_>>()
    });
    Some(Diff {
        hunks: vec![lines.collect()],
        more: (rows.end..height).any(is_changed),
    })
}

/// At most `size` of `count` places, with `focus` among them.
fn window(focus: usize, size: usize, count: usize) -> Range<usize> {
    let start = if focus < size {
        0
    } else {
        (focus - size / 4).min(count - size)
    };
    start..count.min(start + size)
}

fn spans(
    cells: &[&str],
    columns: Range<usize>,
    width: usize,
    is_marked: impl Fn(usize) -> bool,
) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    let mut push = |text: &str, changed: bool| match spans.last_mut() {
        Some(last) if last.changed == changed => last.text.push_str(text),
        _ => spans.push(Span {
            text: text.to_owned(),
            changed,
        }),
    };
    if columns.start > 0 {
        push("…", false);
    }
    for (column, cell) in cells
        .iter()
        .enumerate()
        .take(columns.end)
        .skip(columns.start)
    {
        push(
            &" ".repeat(usize::from(column > 0) + width - cell.width()),
            false,
        );
        push(&visible::line(cell), is_marked(column));
    }
    if cells.len() > columns.end {
        push(" …", false);
    }
    spans.retain(|span| !span.text.is_empty());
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
