//! An input and an output side by side, of which one or both take several lines.

use std::ops::Range;

use itertools::Itertools;

use crate::paste::kind::{is_data, is_drawn, is_grid, most, only_if};
use crate::paste::lines::{count, paragraphs, stacked};
use crate::paste::{Attempt, Block, Line, Reading, Role, Sign, markdown, words};

/// The left and the right parts of some lines.
type Halves<'a> = (Vec<&'a str>, Vec<&'a str>);

/// Cuts out some columns of the page, if every line without an arrow is blank in them.
fn halves<'a>(lines: &'a [Line], gutter: Range<usize>) -> Option<Halves<'a>> {
    let cut = |line: &'a Line| {
        let offset = |column| line.raw.chars().take(column).map(char::len_utf8).sum();
        let (start, end): (usize, usize) = (offset(gutter.start), offset(gutter.end));
        only_if(line.has_arrow() || line.raw[start..end].trim().is_empty())?;
        Some((line.raw[..start].trim_end(), line.raw[end..].trim_end()))
    };
    lines.iter().map(cut).collect()
}

fn cell(rows: &[&str]) -> String {
    markdown::unwrapped(stacked(rows))
}

fn filled<'a>(rows: &[&'a str]) -> impl Iterator<Item = &'a str> + Clone {
    rows.iter().copied().filter(|row| !row.is_empty())
}

/// A paragraph without the post's words at its ends.
fn body<'s, 'a>(lines: &'s [Line<'a>]) -> Option<&'s [Line<'a>]> {
    let is_own = |it: &Line| it.is_case() || it.indent() > lines[0].indent();
    Some(&lines[lines.iter().position(is_own)?..=lines.iter().rposition(is_own)?])
}

/// Reads the cases that have more lines than their arrow's.
pub fn around_arrows(block: Block) -> Reading {
    let (mut reading, mut is_plain) = (Reading::default(), false);
    for body in paragraphs(&block).into_iter().filter_map(body) {
        let is_one = count(body, Role::Arrow) == 1;
        let cases = body.chunk_by(|_, next| is_one || !next.has_arrow());
        for (case, (left, right)) in cases.filter_map(|it| Some((it, around_arrow(it)?))) {
            // With no blank lines between the cases, only an output can go on.
            if is_one || filled(&left[1..]).next().is_none() {
                let is_grid = !block.hints.outputs_supplied && is_grid(filled(&left));
                is_plain |= case.len() > 2 && right[0].is_empty() && is_grid;
                is_plain |= filled(&right).count() > 1 && case.len() + filled(&left).count() > 3;
                reading.add(case, cell(&left), Some(&cell(&right)));
            }
        }
    }
    // A stray line beside one case may be anything, so the layout must be seen twice, or be plain.
    if reading.rows.len() < 2 && !is_plain {
        reading.rows.clear();
    }
    reading
}

/// The halves of several lines, of which one has an arrow between an input and an output.
fn around_arrow<'a>(lines: &'a [Line]) -> Option<Halves<'a>> {
    let at = lines.get(1).and(lines.iter().position(Line::has_arrow))?;
    let (line, text, is_last) = (&lines[at], lines[at].text(), at + 1 == lines.len());
    let arrow = Sign::Arrow.find(text).into_iter().exactly_one().ok()?;
    let (input, output) = (text[..arrow.start].trim_end(), text[arrow.end..].trim());
    let gutter = line.column_of(&text[arrow.start..])..line.column_of(&text[arrow.end..]);
    let aligned = halves(lines, gutter).filter(|_| !line.raw.contains('\t'));
    // Above an arrow on its last line, an input may be of any width.
    let above = lines[..at].iter().map(|line| (line.raw.trim_end(), ""));
    let own = &line.raw[..line.raw.len() - line.raw.trim_start().len() + input.len()];
    let (left, right) = aligned.or(is_last.then(|| above.chain([(own, output)]).unzip()))?;
    for (own, rows) in [(input, &left), (output, &right)] {
        only_if(words::is_wordy(own) || !filled(rows).map(str::trim).any(words::is_sentence))?;
    }
    let is_picture = is_grid(filled(&left)) || filled(&left).any(is_drawn);
    let is_whole = is_last || is_picture || !cell(&left).contains('\n');
    (is_whole || filled(&right).count() > 1).then_some((left, right))
}

/// Reads paragraphs that a blank column parts in two, with no arrow.
pub fn in_columns(block: Block) -> Attempt {
    let mut reading = Reading::default();
    let head = block.iter().find(|line| line.role == Role::Head);
    let gap = |line: &Line| {
        let text = Some(line.text()).filter(|text| !text.contains('\t'))?;
        let gap = Sign::Gap.find(text).into_iter().next()?;
        Some(line.column_of(&text[gap.start..])..line.column_of(&text[gap.end..]))
    };
    for body in paragraphs(&block).into_iter().filter_map(body) {
        // The column is in the head's gap, or else in that of the first line that has one.
        let Some(gap) = head.into_iter().chain(body).find_map(gap) else {
            only_if(body.len() == 1 && is_data(body[0].text()))?;
            reading.add(body, body[0].text(), Some(""));
            continue;
        };
        let mut columns = gap.rev().take(200);
        let (left, right) = columns.find_map(|at| halves(body, at..at + 1))?;
        let is_matrix = filled(&left).count() > 1 && !cell(&left).contains('\n');
        let is_grid = filled(&right).count() == 1 && is_grid(filled(&left));
        let is_one = is_matrix || is_grid && is_data(&cell(&right));
        let starts = (0..body.len()).filter(|&at| at == 0 || !is_one && !left[at].is_empty());
        for (start, end) in starts.chain([body.len()]).tuple_windows() {
            let (input, output) = (cell(&left[start..end]), cell(&right[start..end]));
            only_if(!input.is_empty() && !output.is_empty())?;
            only_if(is_one || head.is_some() || !is_drawn(&input))?;
            reading.add(&body[start..end], input, Some(&output));
        }
    }
    let is_matrix = most(&reading.rows, |it| Sign::Gap.is_in(it.output_text()));
    only_if(head.is_some() || reading.rows.iter().any(|it| it.lines.len() > 1) || !is_matrix)?;
    (reading.rows.len() > 1 && reading.contradiction().is_none()).then_some(Ok(reading))
}
