//! Cases under the labels "Input:" and "Output:".

use std::ops::Range;

use super::arrows::{self, run_above, run_below};
use super::rows;
use crate::paste::lines::{Line, Paste, margin, paragraphs, spaces_before, span};
use crate::paste::reading::{Attempt, Output, Reading, Refusal, Row};
use crate::paste::split::{self, Sign};
use crate::paste::words::{self, EXPLANATIONS, among};
use crate::paste::{kind, remarks};

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Input,
    Output,
    /// An explanation, or the title of an example.
    Aside,
}

/// A label such as "Input:", "**Output 2:**", "output = 5" or a line of just "Sample input".
struct Label<'a> {
    role: Role,
    name: &'a str,
    /// What follows it on its line.
    inline: &'a str,
}

fn label(text: &str) -> Option<Label<'_>> {
    let (head, rest) = text.split_once([':', '=']).unwrap_or((text, ""));
    // "Input => Output" and "Input    Output:" are the heads of columns.
    if head.len() > 40
        || rest.starts_with(['>', '=']) && text[head.len()..].starts_with('=')
        || !split::marks(head.trim()).is_empty()
    {
        return None;
    }
    let name = head.trim_matches(|c: char| c.is_whitespace() || "#*_".contains(c));
    let unexplained = name
        .split_once('(')
        .filter(|_| name.ends_with(')'))
        .map_or(name, |(name, _)| name);
    let unnumbered = unexplained.trim_end_matches(|c: char| c.is_ascii_digit() || " #".contains(c));
    let word = match unnumbered.split_once(' ') {
        Some((first, word))
            if among(
                first,
                &["sample example expected test possible valid correct your"],
            ) =>
        {
            word
        }
        Some((word, second)) if second.len() == 1 || among(second, &[words::INPUTS]) => word,
        _ => unnumbered,
    };
    let has_sign = head.len() < text.len();
    let role = [
        (Role::Input, "input inputs in stdin"),
        (
            Role::Output,
            "output outputs out stdout result expected returns answer",
        ),
        (Role::Aside, EXPLANATIONS),
    ];
    let (role, _) = role.into_iter().find(|(_, names)| among(word, &[names]))?;
    let is_plain = has_sign || among(word, &["input output result explanation"]);
    let inline = rest
        .strip_prefix("**")
        .filter(|_| text.starts_with("**"))
        .unwrap_or(rest)
        .trim();
    is_plain.then_some(Label { role, name, inline })
}

pub fn is_output_label(text: &str) -> bool {
    label(text)
        .is_some_and(|label| label.role == Role::Output && words::has(label.name, &["output"]))
}

pub fn read(paste: &Paste) -> Attempt {
    let lines = &paste.lines[..];
    let roles: Vec<_> = lines
        .iter()
        .map(|line| Some(label(line.text())?.role))
        .collect();
    let is_one_line = |line: &Line| {
        label(line.text()).is_some_and(|label| {
            label.role == Role::Input
                && on_one_line(label.inline).is_some_and(|(input, _)| !input.is_empty())
        })
    };
    let has_both = roles.contains(&Some(Role::Input)) && roles.contains(&Some(Role::Output));
    let is_output = |line: &Line| is_output_label(line.text());
    let has_arrow = |line: &Line| Sign::Arrow.is_in(line.text());
    let has_only_outputs =
        || lines.iter().any(is_output) && !is_output(&lines[0]) && !lines.iter().any(has_arrow);
    let is_input = |line: &Line| {
        label(line.text())
            .is_some_and(|label| label.role == Role::Input && !label.inline.is_empty())
    };
    let has_only_inputs = || lines.iter().all(|line| is_input(line) && !has_arrow(line));
    let has_legend = roles.iter().flatten().count() == 2
        && paragraphs(lines).count() > 2
        && paragraphs(lines).take(2).any(is_legend);
    let is_used =
        has_both || lines.iter().any(is_one_line) || has_only_outputs() || has_only_inputs();
    (is_used && !has_legend)
        .then(|| read_labelled(paste))
        .filter(|attempt| {
            attempt
                .as_ref()
                .map_or(true, |reading| !reading.rows.is_empty())
        })
}

/// Whether a paragraph is just "Input" over "Output", which says in what order the lines come.
pub fn is_legend(paragraph: &[Line]) -> bool {
    let role = |line: &Line| {
        Some(
            label(line.text().trim_matches(['<', '>']))
                .filter(|label| label.inline.is_empty())?
                .role,
        )
    };
    paragraph
        .iter()
        .map(role)
        .eq([Some(Role::Input), Some(Role::Output)])
}

/// Takes off the rule that ends each output but the last, since it parts the cases.
fn strip_dividers(reading: &mut Reading) {
    let rule_at = |row: &Row| {
        let (above, last) = row.output.text()?.rsplit_once('\n')?;
        // A picture's own edge is no wider than the rest of it.
        let is_wide = above.lines().all(|line| line.len() + 2 < last.len());
        (is_wide && words::is_rule(last)).then_some(above.trim_end_matches('\n').len())
    };
    let Some((last, others)) = reading.rows.split_last_mut() else {
        return;
    };
    let lengths: Option<Vec<usize>> = others.iter().map(rule_at).collect();
    let lengths = lengths.filter(|_| {
        !last
            .output
            .text()
            .is_some_and(|text| text.lines().any(words::is_rule))
    });
    for (row, length) in others.iter_mut().zip(lengths.unwrap_or_default()) {
        if let Output::Text(text) = &mut row.output {
            reading
                .notes
                .pass_over(row.line, text.split_off(length).trim());
        }
    }
}

fn read_labelled(paste: &Paste) -> Result<Reading, Refusal> {
    let lines = &paste.lines[..];
    let (mut reading, mut rest) = (Reading::default(), Vec::<Line>::new());
    // The input that waits for its output, and the name of its label.
    let mut open: Option<(Row, &str)> = None;
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        let Some(Label { role, name, inline }) = label(line.text()) else {
            rest.push(line.clone());
            at += 1;
            continue;
        };
        if let (Role::Input, Some((input, output))) = (role, on_one_line(inline)) {
            match input.is_empty() {
                true => reading.notes.pass_over(line.number, line.text()),
                false => reading.add(line.number, input, output),
            }
            at += 1;
            continue;
        }
        let (text, end) = cell(paste, at, inline, role, &mut reading);
        match (role, &mut open) {
            (Role::Aside, _) => reading.notes.pass_over(line.number, line.text()),
            (Role::Input, Some((row, first)))
                if *first != name && lines[at - 1].is_just_above(line) =>
            {
                let joint = if row.input.contains('\n') || text.contains('\n') {
                    "\n"
                } else {
                    ", "
                };
                row.input = format!("{}{joint}{text}", row.input);
            }
            (Role::Input, _) => {
                let row = Row::new(line.number, text, Output::Missing);
                reading
                    .rows
                    .extend(open.replace((row, name)).map(|(row, _)| row));
            }
            (Role::Output, _) => {
                let (row, input_name) = match open.take() {
                    Some(open) => open,
                    None => (unlabelled_input(paste, line, &mut rest)?, ""),
                };
                let are_plural = [input_name, name]
                    .iter()
                    .all(|name| name.ends_with(['s', 'S']));
                add(row, text, are_plural, &mut reading);
            }
        }
        at = end;
    }
    reading.rows.extend(open.map(|(row, _)| row));
    strip_dividers(&mut reading);
    let (asides, rest): (Vec<_>, Vec<_>) = rest
        .into_iter()
        .partition(|line| is_aside(line.text()) || remarks::is_between_cases(line.text()));
    asides
        .iter()
        .for_each(|line| reading.notes.pass_over(line.number, line.text()));
    let others = arrows::read(paste, &rest).or_else(|| {
        rows::mixed(&rest, paste.hints, Sign::Gap, true)
            .filter(|_| rest.iter().all(|line| !kind::is_drawn(line.text())))
    });
    Ok(reading.merge(others.unwrap_or_else(|| Ok(rows::inputs_only(&rest, paste.hints)))?))
}

/// Adds a case; or one for each line, where a list of inputs is followed by a list of outputs.
fn add(row: Row, output: String, are_plural: bool, reading: &mut Reading) {
    let count = row.input.lines().count();
    if are_plural && count > 1 && count == output.lines().count() {
        for ((input, output), line) in row.input.lines().zip(output.lines()).zip(row.line + 1..) {
            reading.add(line, input.trim(), output.trim());
        }
        return;
    }
    if reading.rows.is_empty()
        && count > 2
        && count == output.lines().count()
        && output.lines().all(|line| {
            !matches!(
                kind::Kind::of(line.trim()),
                kind::Kind::Text | kind::Kind::Several
            )
        })
    {
        reading.notes.warn(row.line, "these lines are taken as one input; for one case a line, write `Inputs:` and `Outputs:`");
    }
    reading.add(row.line, row.input, output);
}

/// The paragraph above an output's label, where no label marks the input.
fn unlabelled_input(paste: &Paste, output: &Line, rest: &mut Vec<Line>) -> Result<Row, Refusal> {
    let above = run_above(rest, 0..rest.len(), |line| !words::is_title(line.text()));
    let previous = paste.lines[..paste
        .lines
        .partition_point(|line| line.number < output.number)]
        .last();
    if above.is_empty() || previous.map(|line| line.number) != rest.last().map(|line| line.number) {
        return Err(Refusal::new(
            output.number,
            output.text(),
            "has no input above it; put `Input:` before each input, or write `-> Hello` where there is none",
        ));
    }
    let lines = rest.split_off(above.start);
    Ok(Row::new(
        lines[0].number,
        paste.text(span(&lines), margin(&lines)),
        Output::Missing,
    ))
}

/// Splits what follows "Input:" in "Input: 4, Output: 0".
fn on_one_line(text: &str) -> Option<(&str, &str)> {
    let lower = text.to_ascii_lowercase();
    let (at, label) = [
        "expected output:",
        "output:",
        "output =",
        " out:",
        "result:",
    ]
    .into_iter()
    .find_map(|label| Some((lower.find(label)?, label)))?;
    let input = text[..at].trim_end().trim_end_matches([',', ';']);
    let input = match split::marks(input).last() {
        Some(last) if last.end == input.len() => input[..last.start].trim_end(),
        _ => input,
    };
    Some((input, text[at + label.len()..].trim()))
}

/// The text that goes with the label at an index, and the index after it.
fn cell(
    paste: &Paste,
    at: usize,
    inline: &str,
    role: Role,
    reading: &mut Reading,
) -> (String, usize) {
    let (lines, line) = (&paste.lines[..], &paste.lines[at]);
    let mut below = run_below(lines, at + 1, is_content);
    let numbers = |range: &Range<usize>| span(&lines[range.clone()]);
    let next_is_apart = lines
        .get(at + 1)
        .is_none_or(|next| !line.is_just_above(next));
    if inline.is_empty() {
        let indent = spaces_before(&line.raw);
        if let Some(fence) = paste.fence_after(line).filter(|fence| {
            lines
                .get(at + 1)
                .is_none_or(|next| next.number >= fence.end || is_content(next))
        }) {
            let end = lines.partition_point(|line| line.number < fence.end);
            return (paste.text(fence, indent), end);
        }
        while !below.is_empty() && goes_on(paste, &below, role) {
            let next = &lines[below.end];
            reading.notes.warn_that(
                next.number,
                next.text(),
                "is taken as part of the text above, and so is the blank line between",
            );
            below.end = run_below(lines, below.end, is_content).end;
        }
        return (paste.text(numbers(&below), indent), below.end);
    }
    let is_working = |next: &Line| {
        kind::is_data(inline)
            && (next.text().contains(" = ") && !words::starts_with_letter(next.text())
                || words::is_sentence(next.text())
                || words::is_marked(next.text()))
    };
    if next_is_apart || below.is_empty() {
        return (inline.to_owned(), at + 1);
    } else if lines[below.clone()].iter().all(is_working) {
        lines[below.clone()]
            .iter()
            .for_each(|line| reading.notes.pass_over(line.number, line.text()));
        return (inline.to_owned(), below.end);
    }
    // Lines that go on from a label's own are indented to stand under its text.
    let rest = paste.text(numbers(&below), line.column_of(inline));
    (format!("{inline}\n{rest}"), below.end)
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
    let is_case =
        Sign::Arrow.is_in(first) || !split::marks(first).is_empty() && !kind::is_drawn(first);
    let is_like_cell = next.len() > 1 && remarks::is_between_cases(lines[cell.start].text());
    let is_repeated = lines[cell.clone()].iter().any(|line| line.text() == first);
    let is_remark =
        is_aside(first) || remarks::is_between_cases(first) && !is_like_cell && !is_repeated;
    let may_be_input = role == Role::Output && paste.hints.outputs_supplied;
    role != Role::Aside
        && !is_case
        && !is_remark
        && !may_be_input
        && has_label_after(lines, cell.end, role)
}

/// Whether the next label from an index on is the one that should follow a cell of this role.
fn has_label_after(lines: &[Line], from: usize, role: Role) -> bool {
    let next = lines[from..]
        .iter()
        .take(500)
        .find_map(|line| label(line.text()));
    match role {
        Role::Input => next.is_some_and(|next| next.role == Role::Output),
        _ => next.is_none_or(|next| next.role != Role::Output),
    }
}

/// Whether a line between the cases is words about them, or a rule.
fn is_aside(text: &str) -> bool {
    !Sign::Arrow.is_in(text)
        && (words::is_title(text)
            || words::leads_in(text)
            || words::is_sentence(text)
            || words::is_marked(text) && words::has_word(text))
}
