//! One case a line, split at a sign: `1 -> 2`, `1 = 2`, `1: 2`, or columns.

use std::collections::HashSet;
use std::ops::Range;

use super::heads;
use super::table::{self, Split};
use crate::paste::kind::{self, all_equal, most};
use crate::paste::lines::{Hints, Line, Paste};
use crate::paste::reading::{Attempt, Notes, Output, Reading, Refusal, Row};
use crate::paste::split::{self, PIPE, Sign};
use crate::paste::words::{self, starts_with_letter};
use crate::paste::{markdown, remarks};
use crate::value;

const RUNS_ON: &str = "may be more of the output above; put an output of several lines under `Input:` and `Output:`, or a blank line before a heading";

/// Reads a paste whose every case is split at this sign.
pub fn by(paste: &Paste, sign: Sign) -> Attempt {
    let attempt = read(
        &paste.lines,
        paste.hints,
        sign,
        |text| sign.find(text),
        false,
    )?;
    let is_old_mark = [Sign::TightArrow, PIPE, Sign::Gap].contains(&sign);
    // A picture or a poem may have a vaguer sign on each line too, but will not read as a function.
    match attempt {
        Ok(reading) if !is_old_mark && reading.contradiction().is_some() => None,
        attempt => Some(attempt),
    }
}

/// Reads lines that are split at this sign, or else at any arrow, pipe or gap. If the sign is
/// `certain`, the lines are cases however few of them have it.
pub fn mixed(lines: &[Line], hints: Hints, sign: Sign, certain: bool) -> Attempt {
    read(lines, hints, sign, split::marks, certain)
}

/// Reads each line as an input, but for the headings.
pub fn inputs_only(lines: &[Line], hints: Hints) -> Reading {
    let attempt = read(lines, hints, Sign::Arrow, |_| Vec::new(), true);
    attempt.and_then(Result::ok).unwrap_or_default()
}

fn read(
    lines: &[Line],
    hints: Hints,
    sign: Sign,
    find: impl Fn(&str) -> Vec<Range<usize>>,
    certain: bool,
) -> Attempt {
    let mut reading = Reading::default();
    let mut lines = markdown::join_wrapped(lines);
    let is_heading = |text: &str| {
        is_title(text, sign)
            || words::is_rule(text)
            || starts_with_letter(text) && split::marks(text).is_empty() && find(text).is_empty()
    };
    markdown::strip_bullets(&mut lines, hints, is_heading, &mut reading.notes);
    markdown::strip_borders(&mut lines);

    let (mut splits, mut strays, mut head) = (Vec::<Split>::new(), Vec::new(), None);
    for (index, line) in lines.iter().enumerate() {
        let (number, text) = (line.number, line.text());
        let split = Split::new(line, sign, before_remark(text, find(text)));
        let below = lines.get(index + 1).filter(|next| line.is_just_above(next));
        let is_underlined = below.is_some_and(|next| words::is_rule(next.text()));
        if splits.last().is_some_and(|above| runs_on(above, &split)) {
            return Some(Err(Refusal::new(number, text, RUNS_ON)));
        } else if words::is_rule(text) {
            // Among columns, it may be a case made of dashes.
            if split.cells.len() > 1 && !splits.is_empty() {
                reading.notes.pass_over(number, text);
            }
        } else if heads::name_columns(&split.cells, splits.is_empty(), is_underlined) {
            reading.notes.pass_over(number, text);
            head = head.or(Some(split.cells));
        } else if is_title(text, sign) {
            reading.notes.pass_over(number, text);
        } else if split.cells.len() > 1 {
            splits.push(split);
        } else {
            strays.push(line);
        }
    }
    if !certain && !is_table(&splits, &strays, sign) {
        return None;
    }
    if head.is_none()
        && heads::is_first_a_head(
            &splits
                .iter()
                .map(|split| &split.cells[..])
                .collect::<Vec<_>>(),
            sign,
            hints,
        )
    {
        let first = splits.remove(0);
        reading
            .notes
            .pass_over(first.line.number, first.line.text());
        head = Some(first.cells);
    }
    let settled = table::add_rows(&splits, head.as_deref(), &mut reading)
        .and_then(|()| add_strays(&strays, &splits, &mut reading));
    warn_of_mixed_marks(&splits, &mut reading.notes);
    reading.rows.sort_by_key(|row| row.line);
    Some(settled.map(|()| reading))
}

/// Whether a line is a heading even if it could be split.
fn is_title(text: &str, sign: Sign) -> bool {
    let is_vague = !sign.is_arrow() && sign != PIPE && sign != Sign::Gap;
    words::is_marked(text)
        || words::leads_in(text) && (is_vague || words::speaks_of_cases(text))
        || is_vague
            && (words::is_title(text)
                || text
                    .split_once(':')
                    .is_some_and(|(name, _)| words::among(name, &[words::EXPLANATIONS])))
}

/// The places that are not inside a remark after the output.
fn before_remark(text: &str, mut places: Vec<Range<usize>>) -> Vec<Range<usize>> {
    if let [first, _, ..] = &places[..]
        && let Some(found) = remarks::marked(text[first.end..].trim_start())
    {
        let end = text[..text.len() - found.remark.len()].trim_end().len();
        places.retain(|place| place.start < end);
    }
    places
}

/// Whether a line is just below a case, is no case with an arrow, and is indented past its input.
fn runs_on(above: &Split, below: &Split) -> bool {
    let input_end = above.line.indent() + above.cells[0].chars().count();
    above.line.is_just_above(below.line)
        && !below.has_arrow
        && !below.cells[0].is_empty()
        && !words::is_marked(below.line.text())
        && !words::is_ellipsis(below.line.text())
        && below.line.indent() > input_end
        && (above.has_arrow
            || below.cells.len() == 1
            || below.line.indent() >= above.line.column_of(above.cells[1]))
}

/// Whether the lines that have the sign are cases, and not a text or a picture that happens to.
fn is_table(splits: &[Split], strays: &[&Line], sign: Sign) -> bool {
    let prose = strays
        .iter()
        .filter(|line| words::is_prose(line.text()))
        .count();
    let is_picture = most(splits, |split| {
        split.cells.iter().all(|cell| kind::is_drawn(cell))
    });
    let strays_are_words = strays
        .iter()
        .all(|line| remarks::is_between_cases(line.text()));
    // Cases made of signs all start in one column, and no input comes twice.
    let is_aligned = || {
        let inputs: HashSet<_> = splits.iter().map(|split| split.cells[0]).collect();
        all_equal(
            splits
                .iter()
                .map(|split| (split.line.indent(), split.cells.len())),
        ) && inputs.len() == splits.len()
    };
    // The rows of a matrix that stands beside another are not cases.
    let is_row_of_list = |split: &Split| {
        split.cells.iter().any(|cell| {
            cell.strip_prefix("[[")
                .and_then(|row| row.strip_suffix("],"))
                .is_some_and(|row| !row.contains(']'))
        })
    };
    !splits.is_empty()
        && !splits.iter().any(is_row_of_list)
        && prose <= splits.len().max(2)
        && (!is_picture || strays_are_words && (sign.is_arrow() || is_aligned()))
        && !(sign == Sign::Gap && table::is_padding(splits))
}

/// Passes over the unsplit lines that are headings, and takes the others as inputs.
fn add_strays(strays: &[&Line], splits: &[Split], reading: &mut Reading) -> Result<(), Refusal> {
    let rows = &reading.rows;
    let first_case = rows.first().map(|row| row.line);
    let inputs_are_words = rows.is_empty() || rows.iter().any(|row| starts_with_letter(&row.input));
    let is_capitalised = |text: &str| text.starts_with(char::is_uppercase);
    let capitals_stand_out =
        rows.len() > strays.len() && !rows.iter().any(|row| is_capitalised(&row.input));
    for line in strays {
        let (number, text) = (line.number, line.text());
        let is_caption = capitals_stand_out && is_capitalised(text) && text.contains(' ');
        let unlike_an_input =
            !inputs_are_words && starts_with_letter(text) && value::arguments(text).is_none();
        let preface = words::is_prose(text) && (!inputs_are_words || Some(number) < first_case);
        // Where no line has an output, only the first can be told from the inputs by its words.
        let about_cases =
            words::speaks_of_cases(text) && (first_case.is_some() || reading.rows.is_empty());
        let stands_for_more = first_case.is_some() && words::is_ellipsis(text);
        let is_heading = preface
            || is_caption && inputs_are_words
            || words::leads_in(text)
            || about_cases
            || stands_for_more;
        let is_under_text = || {
            let above = splits.binary_search_by_key(&number, |split| split.line.end);
            above.is_ok_and(|index| !kind::is_data(remarks::bare(splits[index].last())))
        };
        if unlike_an_input && !is_heading && is_under_text() {
            return Err(Refusal::new(number, text, RUNS_ON));
        } else if unlike_an_input || is_heading {
            reading.notes.pass_over(number, text);
        } else {
            reading.rows.push(Row::new(number, text, Output::Missing));
        }
    }
    Ok(())
}

/// Among arrows, a line with only a gap may be an input that has lost its output.
fn warn_of_mixed_marks(splits: &[Split], notes: &mut Notes) {
    let (arrows, columns): (Vec<&Split>, Vec<_>) = splits.iter().partition(|split| split.has_arrow);
    let (fewer, what) = match arrows.len() < columns.len() {
        true => (
            arrows,
            "is split at an arrow, though most cases are in columns",
        ),
        false => (
            columns,
            "is split into columns, though other cases have an arrow",
        ),
    };
    for split in fewer {
        notes.warn_that(split.line.number, split.line.text(), what);
    }
}
