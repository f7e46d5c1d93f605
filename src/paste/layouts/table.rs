//! Settles which cells of the split lines are the inputs, and which is the output.

use itertools::Itertools;

use super::cut::Split;
use super::heads;
use crate::paste::kind::{self, Kind, most};
use crate::paste::reading::{Reading, Refusal};
use crate::paste::split::Sign;
use crate::paste::{remarks, words};

const AMBIGUOUS: &str = "could be split in more than one way; put its input and its output each in backticks, so that only the arrow between them is outside";

/// More columns than this, with no names over them, are a matrix to be printed.
const WIDTH_LIMIT: usize = 5;

/// Adds a row for each line. `head` has the columns' names, if the paste gives them.
pub fn add_rows(splits: &[Split], head: &[&str], reading: &mut Reading) -> Result<(), Refusal> {
    let Some(wide) = splits.iter().find(|split| split.is_wide()) else {
        let input = usize::from(heads::is_reversed(head));
        for Split { line, cells, .. } in splits {
            reading.add(line.number, cells[input], cells[1 - input]);
        }
        return Ok(());
    };
    let width = splits.iter().map(|it| it.cells.len()).min().unwrap_or(2);
    let has_arrows = splits.iter().any(Split::is_chain);
    let named = heads::output_column(head).filter(|&it| it < width);
    let is_cycle = |split: &Split| split.has_arrow && split.cells[0] == split.last();
    let is_working = |split: &Split| split.is_chain() && kind::is_data(remarks::bare(split.last()));

    if let Some(lines) = side_by_side(splits, head) {
        let what = "is taken as several cases";
        reading.notes.warn_of(wide.line, what);
        for (split, cells) in splits.iter().zip(lines) {
            for (input, output) in cells.into_iter().tuples() {
                reading.add(split.line.number, input, output);
            }
        }
    } else if let Some(column) = named.or_else(|| output_column(splits, width, has_arrows)) {
        if let ([], number @ 3..) = (head, column + 1) {
            let note =
                format!("column {number} is taken as the output, and those before it as inputs");
            reading.notes.warn(wide.line.number, note);
        }
        let explains = |&index: &usize| head.get(index).is_some_and(|it| heads::explains(it));
        let before = 0..if has_arrows { 1 } else { column };
        let inputs = Vec::from_iter(before.filter(|index| !explains(index)));
        for Split { line, cells, .. } in splits {
            let input = inputs.iter().map(|&index| cells[index]).join(", ");
            reading.add(line.number, input, cells[column]);
        }
        for (index, cell) in wide.cells.iter().enumerate() {
            if index != column && inputs.binary_search(&index).is_err() {
                let what = "is passed over, with the rest of its column";
                reading.notes.warn_that(wide.line.number, cell, what);
            }
        }
    } else if splits.iter().all(is_cycle) {
        // As in `a -> b -> c -> a`.
        let note = "each line ends where it began, so each arrow is taken as a case";
        reading.notes.warn(splits[0].line.number, note);
        for Split { line, cells, .. } in splits {
            for (&input, &output) in cells.iter().tuple_windows() {
                reading.add(line.number, input, output);
            }
        }
    } else if most(splits, Split::is_wide) && splits.iter().all(is_working) {
        let what = "is taken as an input, the working and an output";
        reading.notes.warn_of(wide.line, what);
        for split in splits {
            reading.add(split.line.number, split.cells[0], split.last());
        }
    } else if let Some(start) = shared_start(splits).filter(|_| !has_arrows) {
        for split in splits {
            let end = split.cells.len();
            let cut = (0..end).take_while(|&it| split.start(it) < start).count();
            let (input, output) = (split.stretch(0..cut), split.stretch(cut..end));
            reading.add(split.line.number, input, output);
        }
    } else {
        return Err(Refusal::at(wide.line, AMBIGUOUS));
    }
    Ok(())
}

/// The inputs and outputs of each line in turn, if lines hold several cases: `1 -> 1    2 -> 4`, or
/// columns whose names repeat.
fn side_by_side<'a>(splits: &[Split<'a>], head: &[&str]) -> Option<Vec<Vec<&'a str>>> {
    let is_repeated = head.len() > 2 && head.chunks(2).all_equal();
    let cases = |split: &Split<'a>| {
        if is_repeated {
            return Some(split.cells.clone()).filter(|cells| cells.len().is_multiple_of(2));
        }
        let mut cells = vec![split.cells[0]];
        for middle in &split.cells[1..split.cells.len() - 1] {
            let signs = [Sign::Gap, Sign::Trailing(";"), Sign::Trailing(",")];
            let mut ways = signs.iter().map(|sign| sign.split(middle));
            let halves = ways.find(|halves| halves.len() == 2)?;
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
    let cells = |at: usize| splits.iter().filter_map(move |it| it.cells.get(at));
    let is_data = |column| cells(column).all(|cell| kind::is_data(cell));
    let is_words = |cell: &&str| words::has_word(cell) && cell.contains(' ') || cell.contains('=');
    let is_explanation = |column| most(cells(column), |it| !kind::is_data(it) && is_words(it));
    let widest = splits.iter().map(|split| split.cells.len()).max()?;
    if widest <= width + 1 && widest > 2 && is_data(widest - 2) && is_explanation(widest - 1) {
        return Some(widest - 2).filter(|&column| column == 1 || !has_arrows);
    }
    (widest == width && width <= WIDTH_LIMIT && !has_arrows && splits.len() > 1)
        .then_some(width - 1)
}

/// The one column of the page at which a cell starts on every line, where other gaps come and go.
fn shared_start(splits: &[Split]) -> Option<usize> {
    let starts =
        |split: &Split| Vec::from_iter((1..split.cells.len()).take(20).map(|it| split.start(it)));
    let mut counts = splits.iter().flat_map(starts).counts();
    counts.retain(|_, count| *count == splits.len() && splits.len() > 1);
    counts.into_keys().exactly_one().ok()
}

/// Whether the gaps only line up some other sign, as in `1   = 2`, or line up numbers on their
/// right, as in `1   20 <` over `1  300 >`.
pub fn is_padding(splits: &[Split]) -> bool {
    const SIGNS: [&str; 11] = ["=", "==", ":", "-", "–", "—", ">", "≈", "|", "│", "║"];
    let is_beside_sign = |split: &Split| {
        let (left, right) = (split.cells[0], split.cells[1]);
        let sign = right.split(' ').next().unwrap_or_default();
        let has_more = split.is_wide() || sign.len() < right.len();
        [":", " =", " |"].iter().any(|sign| left.ends_with(sign))
            || has_more && SIGNS.contains(&sign)
    };
    let is_lined_up = |cell: fn(&Split<'_>) -> usize| {
        let middle = cell(&splits[splits.len() / 2]);
        4 * splits.iter().filter(|split| cell(split) == middle).count() >= 3 * splits.len()
    };
    let has_two_words = |split: &Split| {
        let words = split.cells[1].split(' ').collect_tuple();
        !split.is_wide() && words.is_some_and(|(first, _)| kind::is_number(first))
    };
    let last_word = |split: &Split| {
        let word = split.last().rsplit(' ').next().unwrap_or_default();
        split.line.column_of(word)
    };
    let mut cases = splits.iter().skip(usize::from(splits.len() > 2));
    cases.all(is_beside_sign)
        || splits.iter().all(has_two_words)
            && is_lined_up(last_word)
            && !is_lined_up(|split| split.start(1))
}
