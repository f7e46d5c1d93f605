//! Settles which cells of the split lines are the inputs, and which is the output.

use std::collections::HashMap;
use std::ops::Range;

use super::heads;
use crate::paste::kind::{self, Kind, all_equal, most};
use crate::paste::lines::Line;
use crate::paste::reading::{Reading, Refusal};
use crate::paste::split::{self, Sign};
use crate::paste::{remarks, words};

const AMBIGUOUS: &str = "could be split in more than one way; put its input and its output each in backticks, so that only the arrow between them is outside";

/// More columns than this, with no names over them, are a matrix to be printed.
const WIDTH_LIMIT: usize = 5;

/// A line and its cells.
pub struct Split<'a> {
    pub line: &'a Line<'a>,
    pub cells: Vec<&'a str>,
    pub has_arrow: bool,
}

impl<'a> Split<'a> {
    pub fn new(line: &'a Line<'a>, sign: Sign, places: Vec<Range<usize>>) -> Self {
        let text = line.text();
        let is_arrow = |place: &Range<usize>| {
            let mark = text[place.clone()].trim();
            Sign::TightArrow.is_in(mark) || sign == Sign::Arrow && Sign::Arrow.is_in(mark)
        };
        Self {
            line,
            cells: split::cells(text, &places),
            has_arrow: places.first().is_some_and(is_arrow),
        }
    }

    pub fn last(&self) -> &'a str {
        self.cells[self.cells.len() - 1]
    }

    /// Whether each cell leads to the next, where the cells of a table stand side by side.
    fn is_chain(&self) -> bool {
        let between = self.stretch(0..2)[self.cells[0].len()..].trim_start();
        self.has_arrow || between.starts_with("= ") && !self.cells[1].starts_with('=')
    }

    /// The text from one cell to another, with the signs between them.
    fn stretch(&self, cells: Range<usize>) -> &'a str {
        let offset = |part: &str| part.as_ptr().addr() - self.line.raw.as_ptr().addr();
        let (first, last) = (self.cells[cells.start], self.cells[cells.end - 1]);
        &self.line.raw[offset(first)..offset(last) + last.len()]
    }
}

/// Adds a row for each line. `head` has the columns' names, if the paste gives them.
pub fn add_rows(
    splits: &[Split],
    head: Option<&[&str]>,
    reading: &mut Reading,
) -> Result<(), Refusal> {
    let width = splits
        .iter()
        .map(|split| split.cells.len())
        .min()
        .unwrap_or(2);
    let Some(wide) = splits.iter().find(|split| split.cells.len() > 2) else {
        let input = usize::from(head.is_some_and(heads::is_reversed));
        for Split { line, cells, .. } in splits {
            reading.add(line.number, cells[input], cells[1 - input]);
        }
        return Ok(());
    };
    if let Some(lines) = side_by_side(splits, head) {
        reading.notes.warn_that(
            wide.line.number,
            wide.line.text(),
            "is taken as several cases",
        );
        for (split, cells) in splits.iter().zip(lines) {
            cells
                .chunks(2)
                .for_each(|case| reading.add(split.line.number, case[0], case[1]));
        }
        return Ok(());
    }
    let has_arrows = splits.iter().any(Split::is_chain);
    let named = head
        .and_then(heads::output_column)
        .filter(|&column| column < width);
    if let Some(column) = named.or_else(|| output_column(splits, width, has_arrows)) {
        if named.is_none() && head.is_none() && column > 1 {
            let note = format!(
                "column {} is taken as the output, and those before it as inputs",
                column + 1
            );
            reading.notes.warn(wide.line.number, note);
        }
        let input_count = if has_arrows { 1 } else { column };
        let is_input = |&index: &usize| {
            head.and_then(|head| head.get(index))
                .is_none_or(|name| !heads::explains(name))
        };
        for split in splits {
            let inputs: Vec<_> = (0..input_count)
                .filter(is_input)
                .map(|index| split.cells[index])
                .collect();
            reading.add(split.line.number, inputs.join(", "), split.cells[column]);
        }
        let others = (0..wide.cells.len())
            .filter(|index| *index != column && !(*index < input_count && is_input(index)));
        others.for_each(|index| {
            reading.notes.warn_that(
                wide.line.number,
                wide.cells[index],
                "is passed over, with the rest of its column",
            )
        });
    } else if has_arrows
        && splits
            .iter()
            .all(|split| split.has_arrow && split.cells[0] == split.last())
    {
        add_cycles(splits, reading);
    } else if has_arrows
        && most(splits, |split| split.cells.len() > 2)
        && splits
            .iter()
            .all(|split| split.is_chain() && kind::is_data(remarks::bare(split.last())))
    {
        reading.notes.warn_that(
            wide.line.number,
            wide.line.text(),
            "is taken as an input, the working and an output",
        );
        splits
            .iter()
            .for_each(|split| reading.add(split.line.number, split.cells[0], split.last()));
    } else if let Some(start) = shared_start(splits).filter(|_| !has_arrows) {
        for split in splits {
            let inputs = split
                .cells
                .iter()
                .take_while(|cell| split.line.column_of(cell) < start)
                .count();
            reading.add(
                split.line.number,
                split.stretch(0..inputs),
                split.stretch(inputs..split.cells.len()),
            );
        }
    } else {
        return Err(Refusal::new(wide.line.number, wide.line.text(), AMBIGUOUS));
    }
    Ok(())
}

/// The inputs and outputs of each line in turn, if lines hold several cases: `1 -> 1    2 -> 4`, or
/// columns whose names repeat.
fn side_by_side<'a>(splits: &[Split<'a>], head: Option<&[&str]>) -> Option<Vec<Vec<&'a str>>> {
    let is_repeated = head.is_some_and(|head| head.len() > 2 && all_equal(head.chunks(2)));
    let cases = |split: &Split<'a>| {
        if is_repeated {
            return split
                .cells
                .len()
                .is_multiple_of(2)
                .then(|| split.cells.clone());
        }
        let mut cells = vec![split.cells[0]];
        for middle in &split.cells[1..split.cells.len() - 1] {
            let signs = [Sign::Gap, Sign::Trailing(";"), Sign::Trailing(",")];
            let places = signs
                .iter()
                .map(|sign| sign.find(middle))
                .find(|places| places.len() == 1)?;
            let halves = split::cells(middle, &places);
            // The next input is like the line's first, which a step of some working need not be.
            (Kind::of(halves[1]) == Kind::of(cells[0])).then_some(())?;
            cells.extend(halves);
        }
        cells.push(split.last());
        (split.has_arrow || cells.iter().step_by(2).all(|input| kind::is_number(input)))
            .then_some(cells)
    };
    splits.iter().map(cases).collect()
}

/// The last column that is no explanation, if every line has it and nothing else after it.
fn output_column(splits: &[Split], width: usize, has_arrows: bool) -> Option<usize> {
    let cells = |column: usize| {
        splits
            .iter()
            .filter_map(move |split| split.cells.get(column).copied())
    };
    let is_data = |column| cells(column).all(kind::is_data);
    let is_explanation = |column| {
        most(cells(column), |cell| {
            !kind::is_data(cell)
                && (words::has_word(cell) && cell.contains(' ') || cell.contains('='))
        })
    };
    let widest = splits.iter().map(|split| split.cells.len()).max()?;
    if widest <= width + 1 && widest > 2 && is_data(widest - 2) && is_explanation(widest - 1) {
        return Some(widest - 2).filter(|&column| column == 1 || !has_arrows);
    }
    (widest == width && width <= WIDTH_LIMIT && !has_arrows && splits.len() > 1)
        .then_some(width - 1)
}

/// In `a -> b -> c -> a`, which ends where it began, each arrow is a case.
fn add_cycles(splits: &[Split], reading: &mut Reading) {
    reading.notes.warn(
        splits[0].line.number,
        "each line ends where it began, so each arrow is taken as a case",
    );
    for split in splits {
        split
            .cells
            .windows(2)
            .for_each(|step| reading.add(split.line.number, step[0], step[1]));
    }
}

/// The one column of the page at which a cell starts on every line, where other gaps come and go.
fn shared_start(splits: &[Split]) -> Option<usize> {
    let mut counts: HashMap<usize, usize> = HashMap::new();
    for split in splits {
        for cell in split.cells[1..].iter().take(20) {
            *counts.entry(split.line.column_of(cell)).or_default() += 1;
        }
    }
    counts.retain(|_, count| *count == splits.len());
    counts
        .keys()
        .next()
        .copied()
        .filter(|_| counts.len() == 1 && splits.len() > 1)
}

/// Whether the gaps only line up some other sign, as in `1   = 2`, or line up numbers on their
/// right, as in `1   20 <` over `1  300 >`.
pub fn is_padding(splits: &[Split]) -> bool {
    const SIGNS: [&str; 11] = ["=", "==", ":", "-", "–", "—", ">", "≈", "|", "│", "║"];
    let is_beside_sign = |split: &Split| {
        let (left, right) = (split.cells[0], split.cells[1]);
        let sign = right.split(' ').next().unwrap_or_default();
        let has_more = split.cells.len() > 2 || sign.len() < right.len();
        let is_case = |cell: &&str| {
            cell.split_once([':', '=']).is_some_and(|(input, output)| {
                kind::is_number(input.trim()) && output.starts_with(' ')
            })
        };
        [":", " =", " |"].iter().any(|sign| left.ends_with(sign))
            || has_more && SIGNS.contains(&sign)
            || split.cells.iter().all(is_case)
    };
    let is_lined_up = |cell: fn(&Split<'_>) -> usize| {
        let middle = cell(&splits[splits.len() / 2]);
        4 * splits.iter().filter(|split| cell(split) == middle).count() >= 3 * splits.len()
    };
    let has_two_words = |split: &Split| {
        split.cells.len() == 2
            && split.cells[1]
                .split_once(' ')
                .is_some_and(|(first, second)| kind::is_number(first) && !second.contains(' '))
    };
    let cases = || splits.iter().skip(usize::from(splits.len() > 2));
    cases().all(is_beside_sign)
        || splits.iter().all(has_two_words)
            && is_lined_up(|split| {
                split
                    .line
                    .column_of(split.last().rsplit(' ').next().unwrap_or_default())
            })
            && !is_lined_up(|split| split.line.column_of(split.cells[1]))
}
