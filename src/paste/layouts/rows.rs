//! One case a line, split at a sign: `1 -> 2`, `1 = 2`, `1: 2`, or columns.

use std::ops::Range;

use itertools::Itertools;
use regex::regex;

use super::cut::Split;
use super::{heads, table};
use crate::paste::kind::{self, most};
use crate::paste::lines::{Hints, Line, Paste};
use crate::paste::reading::{Attempt, Notes, Output, Reading, Refusal};
use crate::paste::split::Sign;
use crate::paste::words::{self, is_capitalised, starts_with_letter};
use crate::paste::{markdown, remarks};
use crate::value;

const RUNS_ON: &str = "may be more of the output above; put an output of several lines under `Input:` and `Output:`, or a blank line before a heading";

/// Reads a paste whose every case is split at this sign.
pub fn by(paste: &Paste, sign: Sign) -> Attempt {
    // A picture or a poem may have a vague sign on each line too, but will not read as a function.
    let is_text = |it: &Reading| sign.is_vague() && it.contradiction().is_some();
    let attempt = read(&paste.lines, paste.hints, sign, Some(sign), false);
    attempt.filter(|attempt| !attempt.as_ref().is_ok_and(is_text))
}

/// Reads lines that are split at this sign, or else at any arrow, pipe or gap. If the sign is
/// `certain`, the lines are cases however few of them have it.
pub fn mixed(lines: &[Line], hints: Hints, sign: Sign, certain: bool) -> Attempt {
    read(lines, hints, sign, Some(Sign::Any), certain)
}

/// Reads each line as an input, but for the headings.
pub fn inputs_only(lines: &[Line], hints: Hints) -> Reading {
    let attempt = read(lines, hints, Sign::Arrow, None, true);
    attempt.and_then(Result::ok).unwrap_or_default()
}

/// `sign` is what the cases are expected to have, and `cut` is where their lines are cut.
fn read(lines: &[Line], hints: Hints, sign: Sign, cut: Option<Sign>, certain: bool) -> Attempt {
    let find = |text: &str| cut.map(|cut| cut.find(text)).unwrap_or_default();
    let mut reading = Reading::default();
    let mut lines = markdown::join_wrapped(lines);
    let is_heading = |text: &str| {
        heads_rows(text, sign)
            || words::is_rule(text)
            || starts_with_letter(text) && !Sign::Any.is_in(text) && find(text).is_empty()
    };
    markdown::strip_bullets(&mut lines, hints, is_heading, &mut reading.notes);
    markdown::strip_borders(&mut lines);

    let (mut splits, mut strays, mut head) = (Vec::<Split>::new(), Vec::new(), None);
    for (index, line) in lines.iter().enumerate() {
        let text = line.text();
        let split = Split::new(line, before_remark(text, find(text)));
        let below = lines.get(index + 1).filter(|next| line.is_just_above(next));
        let is_underlined = below.is_some_and(|next| words::is_rule(next.text()));
        if splits.last().is_some_and(|above| runs_on(above, &split)) {
            return Some(Err(Refusal::at(line, RUNS_ON)));
        } else if words::is_rule(text) {
            // Among columns, it may be a case made of dashes.
            if split.cells.len() > 1 && !splits.is_empty() {
                reading.notes.skip(line);
            }
        } else if heads::name_columns(&split.cells, splits.is_empty(), is_underlined) {
            reading.notes.skip(line);
            head = head.or(Some(split.cells));
        } else if heads_rows(text, sign) {
            reading.notes.skip(line);
        } else if split.cells.len() > 1 {
            splits.push(split);
        } else {
            strays.push(line);
        }
    }
    if !certain && !is_table(&splits, &strays, sign) {
        return None;
    }
    if head.is_none() && heads::is_first_a_head(&splits, sign, hints) {
        let first = splits.remove(0);
        reading.notes.skip(first.line);
        head = Some(first.cells);
    }
    let settled = table::add_rows(&splits, &head.unwrap_or_default(), &mut reading)
        .and_then(|()| add_strays(&strays, &splits, &mut reading));
    warn_of_mixed_marks(&splits, &mut reading.notes);
    reading.rows.sort_by_key(|row| row.line);
    Some(settled.map(|()| reading))
}

/// Whether a line is a heading even if it could be split.
fn heads_rows(text: &str, sign: Sign) -> bool {
    let explains = |(name, _)| words::among(name, &[words::EXPLANATIONS]);
    words::is_marked(text)
        || words::leads_in(text) && words::speaks_of_cases(text)
        || sign.is_vague()
            && (words::is_heading(text) || text.split_once(':').is_some_and(explains))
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
        && (above.has_arrow || below.cells.len() == 1 || below.line.indent() >= above.start(1))
}

/// Whether the lines that have the sign are cases, and not a text or a picture that happens to.
fn is_table(splits: &[Split], strays: &[&Line], sign: Sign) -> bool {
    let strays = || strays.iter().map(|line| line.text());
    let prose = strays().filter(|text| words::is_prose(text)).count();
    let is_picture = most(splits, |it| it.cells.iter().all(|it| kind::is_drawn(it)));
    // Cases made of signs all start in one column, and no input comes twice.
    let mut shapes = splits.iter().map(|it| (it.line.indent(), it.cells.len()));
    let mut is_aligned = || shapes.all_equal() && splits.iter().map(|it| it.cells[0]).all_unique();
    // The rows of a matrix that stands beside another are not cases.
    let is_row_of_list = |cell: &&str| regex!(r"^\[\[[^\]]*\],$").is_match(cell);
    !splits.is_empty()
        && !splits.iter().flat_map(|it| &it.cells).any(is_row_of_list)
        && prose <= splits.len().max(2)
        && (!is_picture
            || strays().all(remarks::is_between_cases) && (sign.is_arrow() || is_aligned()))
        && !(sign == Sign::Gap && table::is_padding(splits))
}

/// Passes over the unsplit lines that are headings, and takes the others as inputs.
fn add_strays(strays: &[&Line], splits: &[Split], reading: &mut Reading) -> Result<(), Refusal> {
    let rows = &reading.rows;
    let first_case = rows.first().map(|row| row.line);
    let inputs_are_words = rows.is_empty() || rows.iter().any(|row| starts_with_letter(&row.input));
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
            return Err(Refusal::at(line, RUNS_ON));
        } else if unlike_an_input || is_heading {
            reading.notes.skip(line);
        } else {
            reading.push(number, text, Output::Missing);
        }
    }
    Ok(())
}

/// Among arrows, a line with only a gap may be an input that has lost its output.
fn warn_of_mixed_marks(splits: &[Split], notes: &mut Notes) {
    let in_columns = most(splits, |split| !split.has_arrow);
    let what = match in_columns {
        true => "is split at an arrow, though most cases are in columns",
        false => "is split into columns, though other cases have an arrow",
    };
    let others = splits.iter().filter(|split| split.has_arrow == in_columns);
    others.for_each(|split| notes.warn_of(split.line, what));
}
