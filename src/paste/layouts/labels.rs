//! Cases under the labels "Input:" and "Output:".

use std::ops::Range;

use itertools::{Itertools, izip};

use super::label::{Label, Role, is_legend, is_output_label, label, on_one_line};
use super::{arrows, rows};
use crate::paste::kind::{self, Kind};
use crate::paste::lines::{
    Line, Paste, margin, paragraphs, run_above, run_below, spaces_before, span, texts,
};
use crate::paste::reading::{Attempt, Notes, Output, Reading, Refusal, Row};
use crate::paste::split::{self, Sign};
use crate::paste::{remarks, words};

pub fn read(paste: &Paste) -> Attempt {
    let lines = &paste.lines[..];
    let labels = Vec::from_iter(texts(lines).filter_map(label));
    let has = |role| labels.iter().any(|label| label.role == role);
    let is_inline = |label: &&Label| label.role == Role::Input && !label.inline.is_empty();
    let inline = || labels.iter().filter(is_inline).map(|label| label.inline);
    let has_both = has(Role::Input) && has(Role::Output)
        || inline().filter_map(on_one_line).any(|it| !it.0.is_empty());
    let has_one_side =
        texts(lines).position(is_output_label) > Some(0) || inline().count() == lines.len();
    let has_legend = labels.len() == 2
        && paragraphs(lines).count() > 2
        && paragraphs(lines).take(2).any(is_legend);
    let is_used = has_both || has_one_side && !lines.iter().any(Line::has_arrow);
    let attempt = (is_used && !has_legend).then(|| read_labelled(paste));
    attempt.filter(|attempt| !attempt.as_ref().is_ok_and(|it| it.rows.is_empty()))
}

/// Takes off the rule that ends each output but the last, since it parts the cases.
fn strip_dividers(reading: &mut Reading) {
    let rule_at = |row: &Row| {
        let (above, last) = row.output.text()?.rsplit_once('\n')?;
        // A picture's own edge is no wider than the rest of it.
        let is_wide = above.lines().all(|line| line.len() + 2 < last.len());
        (is_wide && words::is_rule(last)).then_some(above.trim_end_matches('\n').len())
    };
    let last = reading.rows.last().map_or("", Row::output_text);
    let others = reading.rows.iter().dropping_back(1);
    let lengths: Option<Vec<_>> = others.map(rule_at).collect();
    let lengths = lengths.filter(|_| !last.lines().any(words::is_rule));
    for (row, length) in reading.rows.iter_mut().zip(lengths.unwrap_or_default()) {
        if let Output::Text(text) = &mut row.output {
            (reading.notes).pass_over(row.line, text.split_off(length).trim());
        }
    }
}

fn read_labelled(paste: &Paste) -> Result<Reading, Refusal> {
    let lines = &paste.lines[..];
    let (mut reading, mut rest) = (Reading::default(), Vec::<Line>::new());
    // The name of the last row's label, while that row waits for its output.
    let mut open = None;
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        let Some(Label { role, name, inline }) = label(line.text()) else {
            rest.push(line.clone());
            at += 1;
            continue;
        };
        if let (Role::Input, Some((input, output))) = (role, on_one_line(inline)) {
            match input.is_empty() {
                true => reading.notes.skip(line),
                false => reading.add(line.number, input, output),
            }
            (open, at) = (None, at + 1);
            continue;
        }
        let (text, end) = cell(paste, at, inline, role, &mut reading.notes);
        match (role, open.zip(reading.rows.last_mut())) {
            (Role::Aside, _) => reading.notes.skip(line),
            (Role::Input, Some((other, row)))
                if other != name && lines[at - 1].is_just_above(line) =>
            {
                let has_lines = row.input.contains('\n') || text.contains('\n');
                row.input += if has_lines { "\n" } else { ", " };
                row.input += &text;
            }
            (Role::Input, _) => {
                open = Some(name);
                reading.push(line.number, text, Output::Missing);
            }
            (Role::Output, _) => {
                if open.is_none() {
                    add_unlabelled(paste, at, &mut rest, &mut reading)?;
                }
                add_output([open.take().unwrap_or_default(), name], text, &mut reading);
            }
        }
        at = end;
    }
    strip_dividers(&mut reading);
    let is_words = |it: &mut Line| is_remark(it.text()) || remarks::is_between_cases(it.text());
    (rest.extract_if(.., is_words)).for_each(|line| reading.notes.skip(&line));
    let others = arrows::read(paste, &rest).or_else(|| {
        rows::mixed(&rest, paste.hints, Sign::Gap, true)
            .filter(|_| !texts(&rest).any(kind::is_drawn))
    });
    Ok(reading.merge(others.unwrap_or_else(|| Ok(rows::inputs_only(&rest, paste.hints)))?))
}

/// Gives the last row its output; or makes a row of each line, where a list of inputs is followed
/// by a list of outputs. `names` are those of the two labels.
fn add_output(names: [&str; 2], output: String, reading: &mut Reading) {
    let Some(row) = reading.rows.pop() else {
        return;
    };
    let count = row.input.lines().count();
    let are_paired = count > 1 && count == output.lines().count();
    if are_paired && names.iter().all(|name| name.ends_with(['s', 'S'])) {
        for (line, input, output) in izip!(row.line + 1.., row.input.lines(), output.lines()) {
            reading.add(line, input.trim(), output.trim());
        }
        return;
    }
    let is_value = |line: &str| !matches!(Kind::of(line.trim()), Kind::Text | Kind::Several);
    if are_paired && count > 2 && reading.rows.is_empty() && output.lines().all(is_value) {
        let note = "these lines are taken as one input; for one case a line, write `Inputs:` and `Outputs:`";
        reading.notes.warn(row.line, note);
    }
    reading.add(row.line, row.input, output);
}

/// Adds the paragraph above the output's label at an index, where no label marks the input.
fn add_unlabelled(
    paste: &Paste,
    at: usize,
    rest: &mut Vec<Line>,
    reading: &mut Reading,
) -> Result<(), Refusal> {
    let above = run_above(rest, rest.len(), |line| !words::is_title(line.text()));
    let number = |lines: &[Line]| Some(lines.last()?.number);
    if above.is_empty() || number(&paste.lines[..at]) != number(rest) {
        let cause = "has no input above it; put `Input:` before each input, or write `-> Hello` where there is none";
        return Err(Refusal::at(&paste.lines[at], cause));
    }
    let own = rest.split_off(above.start);
    let input = paste.text(span(&own), margin(&own));
    reading.push(own[0].number, input, Output::Missing);
    Ok(())
}

/// The text that goes with the label at an index, and the index after it.
fn cell(paste: &Paste, at: usize, inline: &str, role: Role, notes: &mut Notes) -> (String, usize) {
    let (lines, line) = (&paste.lines[..], &paste.lines[at]);
    let (next, mut below) = (lines.get(at + 1), run_below(lines, at + 1, is_content));
    if inline.is_empty() {
        let indent = spaces_before(&line.raw);
        if let Some(fence) = paste.fence_after(line)
            && next.is_none_or(|next| next.number >= fence.end || is_content(next))
        {
            let end = lines.partition_point(|line| line.number < fence.end);
            return (paste.text(fence, indent), end);
        }
        while !below.is_empty() && goes_on(paste, &below, role) {
            let what = "is taken as part of the text above, and so is the blank line between";
            notes.warn_of(&lines[below.end], what);
            below.end = run_below(lines, below.end, is_content).end;
        }
        return (paste.text(span(&lines[below.clone()]), indent), below.end);
    }
    let is_sum = |text: &str| text.contains(" = ") && !words::starts_with_letter(text);
    let is_working = |text| is_sum(text) || words::is_sentence(text) || words::is_marked(text);
    let (end, below) = (below.end, &lines[below]);
    if below.first().is_none_or(|next| !line.is_just_above(next)) {
        return (inline.to_owned(), at + 1);
    } else if kind::is_data(inline) && texts(below).all(is_working) {
        notes.skip_all(below);
        return (inline.to_owned(), end);
    }
    // Lines that go on from a label's own are indented to stand under its text.
    let rest = paste.text(span(below), line.column_of(inline));
    (format!("{inline}\n{rest}"), end)
}

fn is_content(line: &Line) -> bool {
    let text = line.text();
    label(text).is_none() && !words::is_title(text) && !split::is_lone_arrow(text)
}

/// Whether the paragraph after a cell's lines is more of the same, as in a picture with a blank line.
fn goes_on(paste: &Paste, cell: &Range<usize>, role: Role) -> bool {
    let lines = &paste.lines[..];
    let next = &lines[run_below(lines, cell.end, is_content)];
    let Some(first) = next.first().map(Line::text) else {
        return false;
    };
    let is_case = Sign::Arrow.is_in(first) || Sign::Any.is_in(first) && !kind::is_drawn(first);
    let is_like_cell = next.len() > 1 && remarks::is_between_cases(lines[cell.start].text());
    let is_repeated = texts(&lines[cell.clone()]).any(|text| text == first);
    let is_words =
        is_remark(first) || remarks::is_between_cases(first) && !is_like_cell && !is_repeated;
    let next_role = || Some(texts(&lines[cell.end..]).take(500).find_map(label)?.role);
    let is_label_due = || match role {
        Role::Input => next_role() == Some(Role::Output),
        // Where a program supplies the outputs, the paragraph may be one more input.
        Role::Output => !paste.hints.outputs_supplied && next_role() != Some(Role::Output),
        Role::Aside => false,
    };
    !is_case && !is_words && is_label_due()
}

/// Whether a line between the cases is words about them.
fn is_remark(text: &str) -> bool {
    !Sign::Arrow.is_in(text) && (words::is_heading(text) || words::is_sentence(text))
}
