//! Inputs listed under "Truthy" and "Falsy".

use std::collections::HashMap;

use itertools::Itertools;

use super::label;
use super::openings::{self, Opening, opening};
use crate::paste::kind::{self, Kind, most};
use crate::paste::lines::{Line, Paste, margin, paragraphs, span, texts};
use crate::paste::markdown::{self, code_span};
use crate::paste::reading::{Attempt, Notes, Output, Reading, Refusal};
use crate::paste::remarks;
use crate::paste::split::Sign;
use crate::paste::words::{self, FALSY, TRUTHY, is_prose};
use crate::value;

/// How many values a line must hold to be a list of inputs, and not one input.
const MANY: usize = 5;

const MAY_OPEN: &str = "may or may not open a list; write a heading as just Truthy or Falsy, or put an input in backticks";
const MAY_BE_SEVERAL: &str = "could be one input or several; put each on a line of its own";
const MAY_HAVE_OUTPUT: &str =
    "could be one input, or an input and its output; put the input in backticks";
const UNDER_NEITHER: &str = "is under neither Truthy nor Falsy; put one of them above it";

/// The inputs under one heading.
struct List<'a> {
    truth: bool,
    lines: Vec<Line<'a>>,
}

/// Reads the two lists side by side, each under its heading.
pub fn in_columns(paste: &Paste) -> Attempt {
    let (head, lines) = paste.lines.split_first()?;
    let (left, right) = Sign::Any.split(head.text()).into_iter().collect_tuple()?;
    let truths = [opening(left)?, opening(right)?].map(|opening| opening.truth);
    let is_head = truths[0] != truths[1] && words::has(head.text(), &[TRUTHY]);
    let mut reading = is_head.then(Reading::default)?;
    for line in lines.iter().filter(|line| !words::is_rule(line.text())) {
        let cells = Some(Sign::Any.split(line.text())).filter(|cells| cells.len() <= 2)?;
        let is_right =
            cells.len() == 1 && 2 * line.indent() > head.indent() + head.column_of(right);
        let sides = cells.into_iter().zip(&truths[usize::from(is_right)..]);
        for (cell, &truth) in sides.filter(|(cell, _)| !cell.is_empty()) {
            reading.push(line.number, cell, Output::Truth(truth));
        }
    }
    // Where the lines are truths too, the first is a case like them.
    let is_case = reading.inputs().all(|input| words::truth(input).is_some());
    (!is_case).then_some(Ok(reading))
}

pub fn read(paste: &Paste) -> Attempt {
    let lines = &paste.lines[..];
    let openings = Vec::from_iter(texts(lines).filter_map(opening));
    let has = |truth| openings.iter().any(|opening| opening.truth == truth);
    let is_listed = openings.iter().any(|opening| opening.explicit)
        || has(true) && has(false) && !lines.iter().any(Line::has_arrow);
    let is_label = |text: &str| label::is_output_label(text) && opening(text).is_none();
    (is_listed && !texts(lines).any(is_label) && !are_outputs(lines)).then(|| {
        let mut reading = Reading::default();
        let lists = lists(paste, &mut reading.notes)?;
        add_inputs(paste, &lists, &mut reading)?;
        Ok(reading)
    })
}

/// Whether the supposed headings follow their inputs, as outputs do.
fn are_outputs(lines: &[Line]) -> bool {
    let is_truth = |text: &str| words::truth(text).is_some() || words::among(text, &["yes no"]);
    let first = texts(lines).find(|text| !words::is_title(text));
    texts(lines).last().is_some_and(is_truth)
        && first.is_some_and(|text| opening(text).is_none() && !is_prose(text))
}

/// Sorts the lines under their headings, and passes over the asides.
fn lists<'a>(paste: &Paste<'a>, notes: &mut Notes) -> Result<Vec<List<'a>>, Refusal> {
    let is_caption = |text: &str| words::leads_in(text) || words::is_marked(text);
    let is_no_input =
        |text: &str| opening(text).is_some() || is_caption(text) || words::is_rule(text);
    let mut lines = markdown::join_wrapped(&paste.lines);
    let has_no_bullet = |text: &str| is_no_input(text) || words::speaks_of_cases(text);
    markdown::strip_bullets(&mut lines, paste.hints, has_no_bullet, notes);
    let inputs = texts(&lines).filter(|text| !is_no_input(text));
    let mostly_values = most(inputs, |it| value::arguments(remarks::bare(it)).is_some());
    let headings = headings(&lines, notes)?;

    let (mut lists, mut opened) = (Vec::<List>::new(), 0);
    for (index, line) in lines.iter().enumerate() {
        let (number, text) = (line.number, line.text());
        if let Some(&Opening { truth, inline, .. }) = headings.get(&number) {
            if value::check(inline).is_err()
                && inline.contains([',', ' '])
                && items(inline).len() < MANY
            {
                return Err(Refusal::at(line, MAY_BE_SEVERAL));
            }
            let raw = inline.to_owned().into();
            let lines = Vec::from_iter((!inline.is_empty()).then_some(Line { raw, ..*line }));
            lists.push(List { truth, lines });
            opened = number;
            continue;
        }
        let is_heading = |it: &Line| headings.contains_key(&it.number) || is_caption(it.text());
        let is_beside_heading =
            number == opened + 1 || lines.get(index + 1).is_some_and(is_heading);
        let is_plain_input =
            || Sign::Any.is_in(text) || value::check(text).is_ok() || code_span(text).is_some();
        match lists.last_mut() {
            None if is_no_input(text) || words::starts_with_letter(text) => notes.skip(line),
            None => return Err(Refusal::at(line, UNDER_NEITHER)),
            _ if words::has(text, &[TRUTHY, FALSY]) && !is_plain_input() => {
                return Err(Refusal::at(line, MAY_OPEN));
            }
            Some(list) if words::is_rule(text) && !mostly_values && !is_beside_heading => {
                notes.warn_of(line, "is taken as an input, not as a rule");
                list.lines.push(line.clone());
            }
            _ if is_no_input(text) && opening(text).is_none() => notes.skip(line),
            _ if mostly_values && (is_prose(text) || words::is_ellipsis(text)) => notes.skip(line),
            Some(list) => list.lines.push(line.clone()),
        }
    }
    Ok(lists)
}

/// The lists that some lines open, by the lines' numbers.
type Headings<'a> = HashMap<usize, Opening<'a>>;

/// Finds the headings. Under "Truthy" or "Valid:", a bare "no" is an input.
fn headings<'a>(lines: &'a [Line], notes: &mut Notes) -> Result<Headings<'a>, Refusal> {
    let found = (lines.iter()).filter_map(|it| Some((it, opening(it.text())?)));
    let mut is_under_plain = false;
    let (headings, inputs): (Vec<_>, Vec<_>) = found.partition(|(_, it)| {
        is_under_plain |= it.explicit || it.set_off;
        it.explicit || it.set_off || !is_under_plain
    });
    let opened = Vec::from_iter(headings.iter().map(|(_, it)| it.truth).unique());
    if let Some((line, _)) = inputs.iter().find(|(_, it)| !opened.contains(&it.truth)) {
        return Err(Refusal::at(line, MAY_OPEN));
    }
    for (&(_, old), &(line, new)) in headings.iter().tuple_windows() {
        let is_doubtful = match new.explicit {
            true => new.truth == old.truth && new.inline.is_empty() && !new.set_off,
            false => old.explicit || headings.len() > 2,
        };
        if is_doubtful {
            let what = "is taken as a heading; if it is an input, put it in backticks";
            notes.warn_of(line, what);
        }
    }
    let headings = headings.into_iter().map(|(line, it)| (line.number, it));
    Ok(headings.collect())
}

/// Adds a row for each line; or for each paragraph if they are grids; or for each value if every
/// list is one long run of them.
fn add_inputs(paste: &Paste, lists: &[List], reading: &mut Reading) -> Result<(), Refusal> {
    let are_grids = are_grids(lists);
    let are_runs = lists.iter().all(is_run);
    let first = lists.iter().find_map(|list| list.lines.first());
    let (first, notes) = (first.map_or(1, |line| line.number), &mut reading.notes);
    match (are_grids, are_runs) {
        (true, _) => notes.warn(first, "each paragraph is taken as an input"),
        (_, true) => notes.warn(first, "each value is taken as an input"),
        _ => lists.iter().for_each(|list| warn_of_grouping(list, notes)),
    }
    for &List { truth, ref lines } in lists {
        let indent = margin(lines);
        for group in lines.chunk_by(|a, b| are_grids && a.is_just_above(b)) {
            let line = &group[0];
            let inputs = match (are_grids, are_runs) {
                (true, _) => vec![paste.text(span(group), indent)],
                (_, true) => items(line.text()).into_iter().map(str::to_owned).collect(),
                _ => vec![input(line, truth, &mut reading.notes)?.to_owned()],
            };
            for input in inputs {
                reading.push(line.number, input, Output::Truth(truth));
            }
        }
    }
    Ok(())
}

fn are_grids(lists: &[List]) -> bool {
    let groups = lists.iter().flat_map(|list| paragraphs(&list.lines));
    let groups = Vec::from_iter(groups.filter(|group| group.len() > 1));
    let is_grid = |group: &&[Line]| {
        !texts(group).any(|row| matches!(Kind::of(row), Kind::Quoted | Kind::List))
            && (kind::is_grid(texts(group)) || texts(group).all(kind::is_drawn))
    };
    // Rows of words or of arguments may be single inputs in groups, so it takes more of them.
    let is_plain =
        |row: &str| !row.contains(|c: char| c.is_alphabetic() || c == ',') && !kind::is_number(row);
    let are_plain = groups.iter().all(|group| texts(group).all(is_plain));
    groups.len() >= if are_plain { 2 } else { 3 }
        && lists.iter().any(|it| paragraphs(&it.lines).count() > 1)
        && groups.iter().all(is_grid)
}

/// Whether a list is one long run of values.
fn is_run(List { lines, .. }: &List) -> bool {
    let wrapped = &lines[..lines.len().saturating_sub(1)];
    texts(wrapped).all(|text| text.ends_with(',')) && texts(lines).flat_map(items).count() >= MANY
}

/// The values between a line's commas or spaces, if it holds nothing else.
fn items(text: &str) -> Vec<&str> {
    let mut items = Sign::Tight(",").split(text);
    if items.len() == 1 {
        items = Sign::Space.split(text);
    }
    items.retain(|item| !item.is_empty() && !words::is_ellipsis(item));
    let are_values = items.iter().all(|item| value::check(item).is_ok());
    if are_values { items } else { Vec::new() }
}

/// A line without its remark, or without an output that repeats its heading.
fn input<'a>(line: &'a Line, truth: bool, notes: &mut Notes) -> Result<&'a str, Refusal> {
    let text = line.text();
    if let Some(found) = remarks::any(text).filter(|found| kind::is_data(found.cell)) {
        notes.pass_over(line.number, found.remark);
        return Ok(found.cell);
    }
    match Sign::Arrow.find(text).last() {
        Some(arrow) if openings::spells(remarks::bare(text[arrow.end..].trim()), truth) => {
            Ok(text[..arrow.start].trim_end())
        }
        Some(_) => Err(Refusal::at(line, MAY_HAVE_OUTPUT)),
        None => Ok(text),
    }
}

/// Warns where the post may not mean one input a line.
fn warn_of_grouping(List { lines, .. }: &List, notes: &mut Notes) {
    let mut groups = paragraphs(lines).filter(|group| group.len() > 1);
    let may_be_several = |text: &str| text.matches(',').count() > 1 && value::check(text).is_err();
    match (&lines[..], groups.nth(1)) {
        ([only], _) if may_be_several(only.text()) => {
            let note =
                "this line is taken as one input; if it is several, put each on a line of its own";
            notes.warn(only.number, note);
        }
        (_, Some([first, ..])) if !most(texts(lines), |it| value::arguments(it).is_some()) => {
            let note = "each line is taken as an input, though blank lines group them";
            notes.warn(first.number, note);
        }
        _ => {}
    }
}
