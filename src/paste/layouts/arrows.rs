//! Cases around an arrow: on one line, beside each other, or with a side on lines of its own.

use itertools::Itertools;

use super::{beside, rows};
use crate::paste::lines::{Line, Paste, margin, run_above, run_below, span, texts};
use crate::paste::reading::{Attempt, Reading, Refusal};
use crate::paste::split::{self, Sign};
use crate::paste::{markdown, remarks, words};

/// Reads these lines of a paste, if any of them has an arrow outside a remark.
pub fn read(paste: &Paste, lines: &[Line]) -> Attempt {
    let has_arrow = |line: &Line| {
        let text = line.text();
        let remark =
            remarks::marked(text).filter(|found| found.is_set_off && Sign::Gap.is_in(found.cell));
        let case = remark.map_or(text, |found| found.cell);
        split::is_lone_arrow(text) || Sign::Arrow.is_in(markdown::code_span(case).unwrap_or(case))
    };
    lines.iter().any(has_arrow).then(|| {
        let mut reading = Reading::default();
        let mut rest = around_lone_arrows(paste, lines, &mut reading)?;
        if !reading.rows.is_empty() {
            let asides = rest.extract_if(.., |line| remarks::is_between_cases(line.text()));
            reading.notes.skip_all(&Vec::from_iter(asides));
        }
        let rest = beside::around_arrows(&rest, paste.hints, &mut reading);
        let rest = around_edge_arrows(paste, &rest, &mut reading);
        let one_line = rows::mixed(&rest, paste.hints, Sign::Arrow, true).transpose()?;
        Ok(reading.merge(one_line.unwrap_or_default()))
    })
}

/// Takes the paragraph above and the one below each arrow that has a line to itself, and gives the
/// lines that are left.
fn around_lone_arrows<'a>(
    paste: &Paste,
    lines: &[Line<'a>],
    reading: &mut Reading,
) -> Result<Vec<Line<'a>>, Refusal> {
    let is_side = |line: &Line| !split::is_lone_arrow(line.text()) && !words::is_title(line.text());
    let (mut rest, mut done) = (Vec::new(), 0);
    for (at, arrow) in lines.iter().enumerate() {
        if at < done || !split::is_lone_arrow(arrow.text()) {
            continue;
        }
        let input = run_above(lines, at, |it| {
            is_side(it) && it.number >= lines[done].number
        });
        if input.is_empty() && done == at && at > 0 {
            let cause =
                "could have any of the lines above as its input; put a blank line between cases";
            return Err(Refusal::at(arrow, cause));
        } else if input.is_empty() {
            continue;
        }
        let fence = paste
            .fence_after(arrow)
            .filter(|_| !lines[at - 1].is_just_above(arrow));
        let output = match &fence {
            Some(fence) => at + 1..lines.partition_point(|line| line.number < fence.end),
            None => run_below(lines, at + 1, is_side),
        };
        let indent = margin(&lines[input.start..output.end]);
        let numbers = fence.unwrap_or(span(&lines[output.clone()]));
        let given = paste.text(span(&lines[input.clone()]), indent);
        let output_text = paste.text(numbers, indent);
        reading.add(lines[input.start].number, given, output_text);
        rest.extend_from_slice(&lines[done..input.start]);
        done = output.end;
    }
    rest.extend_from_slice(&lines[done..]);
    Ok(rest)
}

/// Takes the input above each arrow that starts a line, and the output below each that ends one,
/// and gives the lines that are left.
fn around_edge_arrows<'a>(
    paste: &Paste,
    lines: &[Line<'a>],
    reading: &mut Reading,
) -> Vec<Line<'a>> {
    let is_side = |line: &Line| {
        !line.has_arrow() && !words::is_heading(line.text()) && !words::is_ellipsis(line.text())
    };
    let arrows = |line: &Line| Sign::Arrow.find(line.text());
    let is_edge = |line: &Line| matches!(&arrows(line)[..], [only] if only.start == 0 || only.end == line.text().len());
    // A blank line may stand inside a case only where it cannot be what parts the cases.
    let all_at_edges = lines.iter().all(|line| !line.has_arrow() || is_edge(line));
    let indent = margin(lines);
    let side = |own: &[Line]| markdown::unwrapped(paste.side(own, indent));

    let (mut rest, mut done) = (Vec::new(), 0);
    for (at, line) in lines.iter().enumerate() {
        if at < done || !is_edge(line) {
            continue;
        }
        let cells = Sign::Arrow.split(line.text());
        let (left, right) = (cells[0], cells[1]);
        let is_free = |above: &Line| is_side(above) && above.number >= lines[done].number;
        let mut above = run_above(lines, at, is_free);
        let mut below = run_below(lines, at + 1, is_side);
        let is_apart =
            |a: usize, b: usize| lines.get(b).is_none_or(|it| !lines[a].is_just_above(it));
        let ends_paragraph = is_apart(below.end - 1, below.end);
        if above.is_empty()
            || is_apart(at - 1, at) && !(all_at_edges && left.is_empty())
            || words::speaks_of_cases(lines[at - 1].text())
        {
            above = at..at;
        }
        if below.is_empty() || is_apart(at, at + 1) && !(all_at_edges && right.is_empty()) {
            below = at + 1..at + 1;
        }
        let (input, output) = if left.is_empty() && !above.is_empty() {
            let hangs = |next: &Line| next.indent() > line.indent();
            if !ends_paragraph || !lines[below.clone()].iter().all(hangs) {
                below.end = below.start;
            }
            let output = beside::hanging(line, right, &lines[below.clone()]);
            (side(&lines[above.clone()]), output)
        } else if right.is_empty() && !below.is_empty() {
            let input = texts(&lines[above.clone()]).chain([left]).join("\n");
            (markdown::unwrapped(input), side(&lines[below.clone()]))
        } else {
            continue;
        };
        reading.add(lines[above.start].number, input, output);
        rest.extend_from_slice(&lines[done..above.start]);
        done = below.end;
    }
    rest.extend_from_slice(&lines[done..]);
    rest
}
