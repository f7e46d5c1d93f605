//! The ways in which posts lay out their cases, and the choice among them.

mod across;
mod arrows;
mod asserts;
mod beside;
mod captions;
mod cut;
mod heads;
mod label;
mod labels;
mod lists;
mod openings;
mod rows;
mod shapes;
mod spoken;
mod table;
mod terms;
mod turns;

use super::calls;
use super::lines::Paste;
use super::reading::{Attempt, Reading, Refusal, quoted};
use super::split::{PIPE, Sign};
use turns::End;

const HOW_TO_WRITE: &str = "Write each case as `1, 2 -> 3`, or under `Input:` and `Output:`";
const FIXED_TEXT: &str = "If all of this is one text to print, save it as cases/NAME.out instead";

/// A layout, as a message names it, and its reader.
type Layout = (&'static str, fn(&Paste) -> Attempt);

/// Layouts whose marks leave no doubt. The first whose marks are there must explain the paste.
const MARKED: [fn(&Paste) -> Attempt; 7] = [
    terms::read,
    spoken::without_colons,
    lists::in_columns,
    lists::read,
    labels::read,
    asserts::read,
    |paste| arrows::read(paste, &paste.lines),
];

/// Layouts that compete on equal terms.
struct Rank {
    /// Whether a line that is only an input could look like this. Where a program supplies the
    /// outputs, it is taken to be one.
    resembles_inputs: bool,
    /// Whether there is so little to go by that a warning says how the paste was read.
    is_guess: bool,
    layouts: &'static [Layout],
}

/// The plainer before the vaguer, since a line such as `1 = 2` can be split at a space too.
#[rustfmt::skip]
const RANKS: [Rank; 7] = [
    Rank { resembles_inputs: false, is_guess: false, layouts: &[("a table on its side", across::read)] },
    Rank { resembles_inputs: false, is_guess: false, layouts: &[
        ("split at an arrow", |paste| rows::by(paste, Sign::TightArrow)),
        ("split at `|`", |paste| rows::by(paste, PIPE)),
        ("in columns", |paste| rows::by(paste, Sign::Gap)),
    ] },
    Rank { resembles_inputs: false, is_guess: false, layouts: &[
        ("split at `|`, an arrow or a gap", |paste| rows::mixed(&paste.lines, paste.hints, Sign::Gap, false)),
    ] },
    Rank { resembles_inputs: true, is_guess: true, layouts: &[("labelled in other words than `Input:` and `Output:`", spoken::read)] },
    Rank { resembles_inputs: true, is_guess: false, layouts: &[
        ("each output under a caption", captions::read),
        ("split at `=`", |paste| rows::by(paste, Sign::Spaced(&["=", "==", "===", "≈", "~=", "≡"]))),
        ("split at `:`", |paste| rows::by(paste, Sign::Trailing(":"))),
        ("split at a verb", |paste| rows::by(paste, Sign::Verb)),
    ] },
    Rank { resembles_inputs: true, is_guess: true, layouts: &[
        ("each output beside its input", beside::in_columns),
        ("split at a dash", |paste| rows::by(paste, Sign::Spaced(&["-", "--", "–", "—"]))),
        ("split at `>`", |paste| rows::by(paste, Sign::Spaced(&[">", ">>", ">>>", "»", "↔", "⇔"]))),
        ("split at `;`", |paste| rows::by(paste, Sign::Tight(";")).filter(|_| paste.lines.len() > 1)),
        ("split at a comment", |paste| rows::by(paste, Sign::Spaced(&["//", "#"]))),
    ] },
    Rank { resembles_inputs: true, is_guess: true, layouts: &[
        ("each output below its input", |paste| turns::read(paste, End::First)),
        ("each output below its input", |paste| turns::read(paste, End::Last)),
        ("paragraphs of input and output in turn", turns::paragraphs_in_turn),
        ("split at a space", shapes::at_space),
        ("split at the last comma", shapes::at_comma),
        ("split at `=`", |paste| shapes::at_tight(paste, "=")),
        ("split at `:`", |paste| shapes::at_tight(paste, ":")),
        ("split at `|`", |paste| shapes::at_tight(paste, "|")),
    ] },
];

pub fn read(paste: &Paste) -> Result<Reading, Refusal> {
    let supplied = paste.hints.outputs_supplied;
    let marked = MARKED.iter().find_map(|layout| layout(paste));
    let mut reading = marked.unwrap_or_else(|| unmarked(paste))?;
    if let Some(row) = reading.contradiction().filter(|_| reading.is_whole()) {
        let (line, input) = (row.line, row.input.clone());
        let what = "has another output further up";
        reading.notes.warn_that(line, &input, what);
    }
    let missing: Vec<usize> = reading.missing().map(|row| row.line).collect();
    if let (false, Some(&line)) = (supplied, missing.first()) {
        // One or two are reported when their turn comes, but more mean that the layout is unknown.
        let which = match missing.len() {
            all if all == reading.rows.len() => "no line has an output",
            1 | 2 => return Ok(reading),
            _ => "this line and others have no output",
        };
        let note = format!("{which}. {HOW_TO_WRITE}. {FIXED_TEXT}");
        reading.notes.warn(line, note);
    }
    Ok(reading)
}

/// The whole reading of the first rank that has one. Failing that, the first attempt that got
/// anywhere; failing that, each line as an input.
fn unmarked(paste: &Paste) -> Result<Reading, Refusal> {
    let mut partial = None;
    for rank in &RANKS {
        if rank.resembles_inputs && paste.hints.outputs_supplied {
            break;
        }
        let mut whole: Vec<(&str, Reading)> = Vec::new();
        for (name, layout) in rank.layouts {
            match layout(paste) {
                Some(Ok(reading)) if reading.is_whole() => whole.push((name, reading)),
                Some(attempt) if !rank.resembles_inputs => _ = partial.get_or_insert(attempt),
                _ => {}
            }
        }
        let mut whole = whole.into_iter();
        if let Some((name, mut reading)) = whole.next() {
            if let Some(rival) = whole.find(|(_, rival)| rival.rows != reading.rows) {
                return Err(ambiguity(paste, &reading, &rival.1));
            } else if rank.is_guess {
                let first = example(&reading, 0);
                let note = format!("the cases are taken to be {name}, so {first}. {FIXED_TEXT}");
                reading.notes.warn(reading.rows[0].line, note);
            }
            // Even a fixed challenge means a call by `f(4) = 2`.
            if rank.resembles_inputs {
                calls::unwrap(&mut reading.rows, &mut reading.notes);
            }
            return Ok(reading);
        }
    }
    let attempt = partial.unwrap_or_else(|| Ok(rows::inputs_only(&paste.lines, paste.hints)));
    attempt.map_err(|refusal| refusal.advise(FIXED_TEXT))
}

/// Names the first case on which two readings differ.
fn ambiguity(paste: &Paste, one: &Reading, other: &Reading) -> Refusal {
    let alike = one.rows.iter().zip(&other.rows).take_while(|(a, b)| a == b);
    let index = alike.count().min(one.rows.len().min(other.rows.len()) - 1);
    let number = one.rows[index].line;
    let line = paste.lines.iter().find(|line| line.number >= number);
    let (one, other) = (example(one, index), example(other, index));
    let cause = format!("can be read in two ways: {one}, or {other}");
    let refusal = Refusal::new(number, line.map_or("", |line| line.text()), &cause);
    refusal.advise(HOW_TO_WRITE).advise(FIXED_TEXT)
}

fn example(reading: &Reading, index: usize) -> String {
    let row = &reading.rows[index];
    let shown = |text: &str, empty: &str| match text {
        "" => empty.to_owned(),
        _ => quoted(text),
    };
    let output = shown(row.output_text(), "nothing");
    format!("{} gives {output}", shown(&row.input, "no input"))
}
