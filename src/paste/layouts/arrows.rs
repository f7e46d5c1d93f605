//! Cases around an arrow: on one line, beside each other, or with a side on lines of its own.

use std::ops::Range;

use itertools::Itertools;

use super::{beside, rows};
use crate::paste::lines::{Line, Paste, margin, run_above, run_below, span, texts};
use crate::paste::reading::{Attempt, Reading, Refusal};
use crate::paste::split::{Sign, is_lone_arrow};
use crate::paste::words::{is_ellipsis, is_heading, is_title};
use crate::paste::{markdown, remarks};

const NO_INPUT: &str =
    "could have any of the lines above as its input; put a blank line between cases";

/// Reads these lines of a paste, if any of them has an arrow outside a remark.
pub fn read(paste: &Paste, lines: &[Line]) -> Attempt {
    let has_arrow = |line: &Line| {
        let text = line.text();
        let remark =
            remarks::marked(text).filter(|found| found.is_set_off && Sign::Gap.is_in(found.cell));
        let case = remark.map_or(text, |found| found.cell);
        is_lone_arrow(text) || Sign::Arrow.is_in(markdown::code_span(case).unwrap_or(case))
    };
    lines.iter().any(has_arrow).then(|| {
        let mut reading = Reading::default();
        let mut rest = take(lines, &mut reading, |it, at| {
            around_lone_arrow(paste, it, at)
        });
        if let Some(first) = reading.rows.first() {
            let is_left = |it: &&Line| it.number > first.line && is_lone_arrow(it.text());
            if let Some(arrow) = rest.iter().find(is_left) {
                return Err(Refusal::at(arrow, NO_INPUT));
            }
            let asides = rest.extract_if(.., |line| remarks::is_between_cases(line.text()));
            asides.for_each(|line| reading.notes.skip(&line));
        }
        let rest = beside::around_arrows(&rest, paste.hints, &mut reading);
        let rest = around_edge_arrows(paste, &rest, &mut reading);
        let one_line = rows::mixed(&rest, paste.hints, Sign::Arrow, true).transpose()?;
        Ok(reading.merge(one_line.unwrap_or_default()))
    })
}

/// A case that takes several lines: their indices, its input and its output.
type Found = (Range<usize>, String, String);

/// Adds the case that `find` sees around each line, and gives the lines that are left. It is shown
/// only the lines after the last case.
fn take<'a>(
    mut lines: &[Line<'a>],
    reading: &mut Reading,
    find: impl Fn(&[Line], usize) -> Option<Found>,
) -> Vec<Line<'a>> {
    let mut rest = Vec::new();
    while let Some((own, input, output)) = (0..lines.len()).find_map(|at| find(lines, at)) {
        reading.add(lines[own.start].number, input, output);
        rest.extend_from_slice(&lines[..own.start]);
        lines = &lines[own.end..];
    }
    [&rest, lines].concat()
}

/// The paragraphs above and below an arrow that has a line to itself.
fn around_lone_arrow(paste: &Paste, lines: &[Line], at: usize) -> Option<Found> {
    let arrow = Some(&lines[at]).filter(|line| is_lone_arrow(line.text()))?;
    let is_side = |line: &Line| !is_lone_arrow(line.text()) && !is_title(line.text());
    let above = run_above(lines, at, is_side);
    let is_apart = !lines[above.clone()].last()?.is_just_above(arrow);
    let fence = paste.fence_after(arrow).filter(|_| is_apart);
    let end = match &fence {
        Some(fence) => lines.partition_point(|line| line.number < fence.end),
        None => run_below(lines, at + 1, is_side).end,
    };
    let indent = margin(&lines[above.start..end]);
    let output = paste.text(fence.unwrap_or(span(&lines[at + 1..end])), indent);
    Some((
        above.start..end,
        paste.text(span(&lines[above]), indent),
        output,
    ))
}

/// Takes the input above each arrow that starts a line, and the output below each that ends one,
/// and gives the lines that are left.
fn around_edge_arrows<'a>(
    paste: &Paste,
    lines: &[Line<'a>],
    reading: &mut Reading,
) -> Vec<Line<'a>> {
    let is_side = |it: &Line| !it.has_arrow() && !is_heading(it.text()) && !is_ellipsis(it.text());
    let is_edge = |line: &Line| matches!(Sign::Arrow.split(line.text())[..], ["", _] | [_, ""]);
    // A blank line may stand inside a case only where it cannot be what parts the cases.
    let all_at_edges = lines.iter().all(|line| !line.has_arrow() || is_edge(line));
    let indent = margin(lines);
    let side = |own: &[Line]| markdown::unwrapped(paste.side(own, indent));

    take(lines, reading, |lines, at| {
        let line = &lines[at];
        let (left, right) = Sign::Arrow.split(line.text()).into_iter().collect_tuple()?;
        (left.is_empty() || right.is_empty()).then_some(())?;
        let mut above = &lines[run_above(lines, at, is_side)];
        let mut below = &lines[run_below(lines, at + 1, is_side)];
        let touches = |at: usize| {
            lines
                .get(at)
                .is_some_and(|it| lines[at - 1].is_just_above(it))
        };
        if !(above.is_empty() || touches(at) || all_at_edges && left.is_empty()) {
            above = &[];
        }
        if !(touches(at + 1) || all_at_edges && right.is_empty()) {
            below = &[];
        }
        let (input, output) = if left.is_empty() && !above.is_empty() {
            if touches(at + 1 + below.len()) || below.iter().any(|it| it.indent() <= line.indent())
            {
                below = &[];
            }
            (side(above), beside::hanging(line, right, below))
        } else if right.is_empty() && !below.is_empty() {
            let input = texts(above).chain([left]).join("\n");
            (markdown::unwrapped(input), side(below))
        } else {
            return None;
        };
        Some((at - above.len()..at + 1 + below.len(), input, output))
    })
}
