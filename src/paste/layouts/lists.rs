//! Inputs listed under "Truthy" and "Falsy".

use super::labels;
use super::openings::{self, Opening, opening};
use crate::paste::kind::{self, Kind, most};
use crate::paste::lines::{Line, Paste, margin, paragraphs, span};
use crate::paste::reading::{Attempt, Notes, Output, Reading, Refusal, Row};
use crate::paste::split::{self, Sign};
use crate::paste::words::{self, FALSY, TRUTHY};
use crate::paste::{markdown, remarks};
use crate::value;

/// How many values a line must hold to be a list of inputs, and not one input.
const MANY: usize = 5;

/// The inputs under one heading.
struct List<'a> {
    truth: bool,
    lines: Vec<Line<'a>>,
}

/// Reads the two lists side by side, each under its heading.
pub fn in_columns(paste: &Paste) -> Attempt {
    let (head, lines) = paste.lines.split_first()?;
    let [left, right] = split::cells(head.text(), &split::marks(head.text()))[..] else {
        return None;
    };
    let truths = [opening(left)?, opening(right)?].map(|opening| opening.truth);
    let is_head = truths[0] != truths[1] && words::has(head.text(), &[TRUTHY]);
    let mut reading = Reading::default();
    for line in lines
        .iter()
        .filter(|line| is_head && !words::is_rule(line.text()))
    {
        let cells = split::cells(line.text(), &split::marks(line.text()));
        let is_right =
            cells.len() == 1 && 2 * line.indent() > head.indent() + head.column_of(right);
        (cells.len() <= 2).then_some(())?;
        let sides = cells
            .iter()
            .zip(&truths[usize::from(is_right)..])
            .filter(|(cell, _)| !cell.is_empty());
        reading
            .rows
            .extend(sides.map(|(cell, &truth)| Row::new(line.number, *cell, Output::Truth(truth))));
    }
    // Where the lines are truths too, the first is a case like them.
    let is_case = reading
        .rows
        .iter()
        .all(|row| words::truth(&row.input).is_some());

    (!is_case).then_some(Ok(reading))
}

pub fn read(paste: &Paste) -> Attempt {
    let texts = || paste.lines.iter().map(Line::text);
    let openings: Vec<_> = texts().filter_map(opening).collect();
    let has = |truth| openings.iter().any(|opening| opening.truth == truth);
    let is_listed = openings.iter().any(|opening| opening.explicit)
        || has(true)
            && has(false)
            && !texts().any(|text| Sign::Arrow.is_in(text))
            && !are_outputs(&paste.lines);
    let is_labelled =
        || texts().any(|text| labels::is_output_label(text) && opening(text).is_none());
    (is_listed && !is_labelled() && !are_outputs(&paste.lines)).then(|| {
        let mut reading = Reading::default();
        let lists = lists(paste, &mut reading.notes)?;
        add_inputs(paste, &lists, &mut reading)?;
        Ok(reading)
    })
}

/// Whether the supposed headings follow their inputs, as outputs do.
fn are_outputs(lines: &[Line]) -> bool {
    let is_truth =
        |line: &Line| words::truth(line.text()).is_some() || words::among(line.text(), &["yes no"]);
    let first = lines.iter().find(|line| !words::is_title(line.text()));
    let is_explicit = |line: &Line| words::among(line.text(), &[TRUTHY, FALSY]);
    let is_like_others = |last: &Line| is_explicit(last) == lines.iter().any(is_explicit);
    lines
        .last()
        .is_some_and(|last| is_truth(last) && is_like_others(last))
        && first.is_some_and(|line| opening(line.text()).is_none() && !words::is_prose(line.text()))
}

fn is_heading(text: &str) -> bool {
    opening(text).is_some()
        || words::leads_in(text)
        || words::is_marked(text)
        || words::is_rule(text)
}

/// Sorts the lines under their headings, and passes over the asides.
fn lists<'a>(paste: &Paste<'a>, notes: &mut Notes) -> Result<Vec<List<'a>>, Refusal> {
    let mut lines = markdown::join_wrapped(&paste.lines);
    markdown::strip_bullets(
        &mut lines,
        paste.hints,
        |text| is_heading(text) || words::speaks_of_cases(text),
        notes,
    );
    let inputs = lines
        .iter()
        .map(Line::text)
        .filter(|text| !is_heading(text));
    let mostly_values = most(inputs, |text| {
        value::arguments(remarks::bare(text)).is_some()
    });
    let openings = true_openings(&lines, notes)?;

    let (mut lists, mut opened) = (Vec::<List>::new(), 0);
    for (index, line) in lines.iter().enumerate() {
        let (number, text) = (line.number, line.text());
        if let Some(Opening { truth, inline, .. }) = openings[index] {
            if value::check(inline).is_err()
                && inline.contains([',', ' '])
                && items(inline).len() < MANY
            {
                return Err(Refusal::new(
                    number,
                    text,
                    "could be one input or several; put each on a line of its own",
                ));
            }
            let first = Line {
                raw: inline.to_owned().into(),
                ..line.clone()
            };
            lists.push(List {
                truth,
                lines: Vec::from_iter((!inline.is_empty()).then_some(first)),
            });
            opened = number;
            continue;
        }
        let Some(list) = lists.last_mut() else {
            if !is_heading(text) && !words::starts_with_letter(text) {
                return Err(Refusal::new(
                    number,
                    text,
                    "is under neither Truthy nor Falsy; put one of them above it",
                ));
            }
            notes.pass_over(number, text);
            continue;
        };
        let is_before_heading = lines.get(index + 1).is_some_and(|next| {
            openings[index + 1].is_some()
                || words::is_marked(next.text())
                || words::leads_in(next.text())
        });
        let is_plain_input = !split::marks(text).is_empty()
            || value::check(text).is_ok()
            || markdown::code_span(text).is_some();
        if words::has(text, &[TRUTHY, FALSY]) && !is_plain_input {
            return Err(Refusal::new(
                number,
                text,
                "may or may not open a list; make it just Truthy or Falsy, or put an input in backticks",
            ));
        } else if words::is_rule(text)
            && number != opened + 1
            && !mostly_values
            && !is_before_heading
        {
            notes.warn_that(number, text, "is taken as an input, not as a rule");
            list.lines.push(line.clone());
        } else if is_heading(text) && opening(text).is_none()
            || mostly_values && (words::is_prose(text) || words::is_ellipsis(text))
        {
            notes.pass_over(number, text);
        } else {
            list.lines.push(line.clone());
        }
    }
    Ok(lists)
}

/// For each line, the list that it opens. Under "Truthy" or "Valid:", a bare "no" is an input.
fn true_openings<'a>(
    lines: &'a [Line],
    notes: &mut Notes,
) -> Result<Vec<Option<Opening<'a>>>, Refusal> {
    let is_plain = |opening: Opening| opening.explicit || opening.set_off;
    let mut found: Vec<_> = lines.iter().map(|line| opening(line.text())).collect();
    let (mut headings, mut inputs) = (Vec::<(&Line, Opening)>::new(), Vec::new());
    for (line, slot) in lines.iter().zip(&mut found) {
        let Some(new) = *slot else { continue };
        match headings.last() {
            Some(&(_, old)) if is_plain(old) && !is_plain(new) => {
                inputs.push((line, new.truth));
                *slot = None;
            }
            _ => headings.push((line, new)),
        }
    }
    let opened =
        [false, true].map(|truth| headings.iter().any(|(_, opening)| opening.truth == truth));
    if let Some((line, _)) = inputs
        .iter()
        .find(|(_, truth)| !opened[usize::from(*truth)])
    {
        let cause =
            "may or may not open a list; end a heading with a colon, or put an input in backticks";
        return Err(Refusal::new(line.number, line.text(), cause));
    }
    for (&(_, old), &(line, new)) in headings.iter().zip(headings.iter().skip(1)) {
        let is_doubtful = match new.explicit {
            true => new.truth == old.truth && new.inline.is_empty() && !new.set_off,
            false => old.explicit || headings.len() > 2,
        };
        if is_doubtful {
            notes.warn_that(
                line.number,
                line.text(),
                "is taken as a heading; if it is an input, put it in backticks",
            );
        }
    }
    Ok(found)
}

/// Adds a row for each line; or for each paragraph if they are grids; or for each value if every
/// list is one long run of them.
fn add_inputs(paste: &Paste, lists: &[List], reading: &mut Reading) -> Result<(), Refusal> {
    let groups = || {
        lists
            .iter()
            .flat_map(|list| paragraphs(&list.lines))
            .filter(|group| group.len() > 1)
    };
    let is_grid = |group: &[Line]| {
        let rows = || group.iter().map(Line::text);
        !rows().any(|row| matches!(Kind::of(row), Kind::Quoted | Kind::List))
            && (kind::is_grid(rows()) || rows().all(kind::is_drawn))
    };
    let is_run = |list: &List| {
        let (wrapped, _) = list.lines.split_at(list.lines.len().saturating_sub(1));
        wrapped.iter().all(|line| line.text().ends_with(','))
            && list
                .lines
                .iter()
                .map(|line| items(line.text()).len())
                .sum::<usize>()
                >= MANY
    };
    let has_several = |list: &List| paragraphs(&list.lines).count() > 1;
    // Rows of words or of arguments may be single inputs in groups, so it takes more of them.
    let is_plain = |line: &Line| {
        !line
            .text()
            .contains(|c: char| c.is_alphabetic() || c == ',')
            && !kind::is_number(line.text())
    };
    let least = if groups().flatten().all(is_plain) {
        2
    } else {
        3
    };
    let are_grids =
        groups().count() >= least && lists.iter().any(has_several) && groups().all(is_grid);
    let are_runs = lists.iter().all(is_run);
    let first = lists
        .iter()
        .find_map(|list| list.lines.first())
        .map_or(1, |line| line.number);
    match (are_grids, are_runs) {
        (true, _) => reading
            .notes
            .warn(first, "each paragraph is taken as an input"),
        (_, true) => reading.notes.warn(first, "each value is taken as an input"),
        _ => lists
            .iter()
            .for_each(|list| warn_of_grouping(list, &mut reading.notes)),
    }
    for List { truth, lines } in lists {
        let row = |number: usize, input: &str| Row::new(number, input, Output::Truth(*truth));
        if are_grids {
            let grid =
                |group: &[Line]| row(group[0].number, &paste.text(span(group), margin(lines)));
            reading.rows.extend(paragraphs(lines).map(grid));
            continue;
        }
        for line in lines {
            match are_runs {
                true => reading
                    .rows
                    .extend(items(line.text()).iter().map(|item| row(line.number, item))),
                false => reading
                    .rows
                    .push(row(line.number, input(line, *truth, &mut reading.notes)?)),
            }
        }
    }
    Ok(())
}

/// The values between a line's commas or spaces, if it holds nothing else.
fn items(text: &str) -> Vec<&str> {
    let sign = if Sign::Tight(",").is_in(text) {
        Sign::Tight(",")
    } else {
        Sign::Space
    };
    let mut items = split::cells(text, &sign.find(text));
    items.retain(|item| !item.is_empty() && !words::is_ellipsis(item));
    match items.iter().all(|item| value::check(item).is_ok()) {
        true => items,
        false => Vec::new(),
    }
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
        Some(_) => Err(Refusal::new(
            line.number,
            text,
            "could be one input, or an input and its output; put the input in backticks",
        )),
        None => Ok(text),
    }
}

/// Warns where the post may not mean one input a line.
fn warn_of_grouping(list: &List, notes: &mut Notes) {
    let mut groups = paragraphs(&list.lines).filter(|group| group.len() > 1);
    match (&list.lines[..], groups.nth(1)) {
        ([only], _)
            if only.text().matches(',').count() > 1 && value::check(only.text()).is_err() =>
        {
            notes.warn(
                only.number,
                "this line is taken as one input; if it is several, put each on a line of its own",
            );
        }
        (lines, Some([first, ..]))
            if !most(lines, |line| value::arguments(line.text()).is_some()) =>
        {
            notes.warn(
                first.number,
                "each line is taken as an input, though blank lines group them",
            );
        }
        _ => {}
    }
}
