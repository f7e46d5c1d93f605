//! Lines up rows of text in columns.

use unicode_width::UnicodeWidthStr;

/// Each row as a line, with two spaces between columns. The columns at the places in `right` are
/// aligned to the right, and a column with nothing in it is left out.
pub fn lines<R: AsRef<[String]>>(rows: &[R], right: &[usize]) -> Vec<String> {
    let width = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.as_ref().get(column));
        cells.map(|cell| cell.width()).max()
    };
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &R| {
        let cells = row.as_ref().iter().zip(&widths).enumerate();
        let cells = cells.filter(|(_, (_, width))| **width > 0);
        let padded = cells.map(|(column, (cell, width))| {
            let gap = " ".repeat(width - cell.width());
            match right.contains(&column) {
                true => gap + cell,
                false => format!("{cell}{gap}"),
            }
        });
        Vec::from_iter(padded).join("  ")
    };
    rows.iter().map(line).collect()
}

/// Lines as a text, each after `indent` and without spaces at its end.
pub fn indented(indent: &str, lines: impl IntoIterator<Item = String>) -> String {
    let ended = |line| format!("{indent}{line}").trim_end().to_owned() + "\n";
    lines.into_iter().map(ended).collect()
}
