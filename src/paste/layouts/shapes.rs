//! One case a line with only a space, a comma or a tight sign in it, where all lines are alike.

use super::heads;
use crate::paste::kind::{self, Kind, all_equal, most};
use crate::paste::lines::{Line, Paste, paragraphs};
use crate::paste::reading::{Attempt, Reading};
use crate::paste::split::{self, Sign};
use crate::paste::{remarks, words};

/// More cells than this are the rows of a matrix, or a list that was wrapped.
const WIDTH_LIMIT: usize = 4;

/// A line's number and its cells.
type Cells<'a> = (usize, Vec<&'a str>);

/// The last word is the output; or all but the first, where only the first is a value.
pub fn at_space(paste: &Paste) -> Attempt {
    let (mut rows, reading) = table(paste, Sign::Space)?;
    strip_signs(&mut rows);
    let column = |cell: fn(&[&str]) -> Kind| rows.iter().map(move |(_, cells)| cell(cells));
    let (firsts, seconds) = (
        column(|cells| Kind::of(cells[0])),
        column(|cells| Kind::of(cells[1])),
    );
    let lasts = column(|cells| Kind::of(cells[cells.len() - 1]));
    let is_data = |kind| kind != Kind::Text;
    let width =
        Some(rows[0].1.len()).filter(|&width| rows.iter().all(|(_, cells)| cells.len() == width));
    let all_are_data = rows
        .iter()
        .all(|(_, cells)| cells.iter().all(|cell| kind::is_data(cell)));
    let ends_apart = rows
        .iter()
        .all(|(_, cells)| Kind::of(cells[cells.len() - 2]) != Kind::of(cells[cells.len() - 1]));
    if firsts.clone().all(is_data)
        && width != Some(2)
        && most(seconds, |kind| !is_data(kind))
        && !lasts.clone().all(is_data)
    {
        return add(&rows, reading, |_| 1, " ");
    }
    let fits = match width {
        Some(width) if width <= WIDTH_LIMIT => {
            firsts.clone().all(is_data)
                || lasts.clone().all(is_data)
                || width == 2 && rows.len() > 3
        }
        _ => lasts.clone().all(is_data) && (ends_apart || !all_are_data && all_equal(lasts)),
    };
    let joint = if all_are_data || width.is_some() && firsts.into_iter().all(is_data) {
        ", "
    } else {
        " "
    };
    fits.then(|| add(&rows, reading, |cells| cells.len() - 1, joint))?
}

/// Takes out what every line has for a sign: the `.` of `1. a`, or the middle of `1 / a`.
fn strip_signs(rows: &mut [Cells]) {
    let counter = |cell: &str| cell.strip_suffix(['.', ')']).is_some_and(kind::is_number);
    if rows.iter().all(|(_, cells)| counter(cells[0])) {
        rows.iter_mut()
            .for_each(|(_, cells)| cells[0] = &cells[0][..cells[0].len() - 1]);
    }
    let middles = rows.iter().map(|(_, cells)| match cells[..] {
        [_, middle, _] if !kind::is_data(middle) => Some(middle.trim_matches('.')),
        _ => None,
    });
    if middles.clone().all(|middle| middle.is_some()) && all_equal(middles) {
        rows.iter_mut().for_each(|(_, cells)| _ = cells.remove(1));
    }
}

/// The last of a few cells between commas is the output.
pub fn at_comma(paste: &Paste) -> Attempt {
    let (rows, reading) = table(paste, Sign::Tight(","))?;
    let is_cell = |cell: &&str| {
        !cell.is_empty() && !Sign::Space.is_in(cell) && !cell.contains([':', '=', '|'])
    };
    let fits = rows.len() > 2
        && rows[0].1.len() <= WIDTH_LIMIT
        && rows
            .iter()
            .all(|(_, cells)| cells.len() == rows[0].1.len() && cells.iter().all(is_cell));
    fits.then(|| add(&rows, reading, |cells| cells.len() - 1, ", "))?
}

/// Each line is two cells around this sign, as in `10=1`.
pub fn at_tight(paste: &Paste, sign: &'static str) -> Attempt {
    let (rows, reading) = table(paste, Sign::Tight(sign))?;
    let fits = rows.iter().all(|(_, cells)| {
        cells.len() == 2
            && !cells[1].is_empty()
            && !Sign::Space.is_in(cells[1]) | kind::is_data(cells[1])
    });
    fits.then(|| add(&rows, reading, |_| 1, ""))?
}

/// The cells of each line but the headings, if every one has the sign and they are no picture.
fn table<'a>(paste: &'a Paste, sign: Sign) -> Option<(Vec<Cells<'a>>, Reading)> {
    // Blank lines that make groups of the lines are part of the layout, and this does not explain them.
    if paragraphs(&paste.lines)
        .filter(|lines| lines.len() > 1)
        .count()
        > 2
    {
        return None;
    }
    let (mut rows, mut reading) = (Vec::<Cells>::new(), Reading::default());
    for line in &paste.lines {
        let found = remarks::marked(line.text());
        let text = found.map_or(line.text(), |found| found.cell);
        let cells = split::cells(text, &sign.find(text));
        if is_aside(line)
            || cells.len() <= WIDTH_LIMIT && heads::name_columns(&cells, rows.is_empty(), false)
        {
            reading.notes.pass_over(line.number, line.text());
        } else if cells.len() > 1 {
            found.inspect(|found| reading.notes.pass_over(line.number, found.remark));
            rows.push((line.number, cells));
        } else {
            return None;
        }
    }
    if heads::is_first_a_head(
        &rows.iter().map(|(_, cells)| &cells[..]).collect::<Vec<_>>(),
        sign,
        paste.hints,
    ) {
        let (number, cells) = rows.remove(0);
        reading.notes.pass_over(number, &cells.join(" "));
    }
    let is_picture = most(&rows, |(_, cells)| {
        !cells
            .iter()
            .any(|cell| cell.contains(char::is_alphanumeric))
    });
    (rows.len() > 1 && !is_picture).then_some((rows, reading))
}

fn is_aside(line: &Line) -> bool {
    let text = line.text();
    words::is_title(text)
        || words::leads_in(text)
        || words::is_rule(text)
        || words::is_ellipsis(text)
}

/// Adds each row with so many of its cells as the input, unless one input then has two outputs.
fn add(
    rows: &[Cells],
    mut reading: Reading,
    input_count: fn(&[&str]) -> usize,
    joint: &str,
) -> Attempt {
    for (number, cells) in rows {
        let (input, output) = cells.split_at(input_count(cells));
        reading.add(*number, input.join(joint), output.join(" "));
    }
    reading.contradiction().is_none().then_some(Ok(reading))
}
