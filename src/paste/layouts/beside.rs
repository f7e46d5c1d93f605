//! An input and an output side by side, of which one or both take several lines.

use std::iter::once;
use std::ops::Range;

use itertools::Itertools;

use super::heads;
use crate::paste::kind::{self, is_drawn, is_grid};
use crate::paste::lines::{Hints, Line, Paste, dedented, paragraphs, spaces_before, texts};
use crate::paste::markdown;
use crate::paste::reading::{Attempt, Reading};
use crate::paste::split::Sign;
use crate::paste::words::{self, starts_with_letter};

/// A case's lines, each cut in two.
struct Halves<'a> {
    lines: &'a [Line<'a>],
    left: Vec<&'a str>,
    right: Vec<&'a str>,
}

impl<'a> Halves<'a> {
    /// Cuts out some columns of the page, if every line but `but` is blank in them.
    fn at(lines: &'a [Line<'a>], gutter: Range<usize>, but: Option<usize>) -> Option<Self> {
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for (index, line) in lines.iter().enumerate() {
            let mut offsets = line.raw.char_indices().map(|(at, _)| at);
            let start = offsets.clone().nth(gutter.start).unwrap_or(line.raw.len());
            let end = offsets.nth(gutter.end).unwrap_or(line.raw.len());
            (Some(index) == but || line.raw[start..end].trim().is_empty()).then_some(())?;
            left.push(line.raw[..start].trim_end());
            right.push(line.raw[end..].trim_end());
        }
        Some(Self { lines, left, right })
    }

    fn add_to(&self, reading: &mut Reading) {
        reading.add(self.lines[0].number, cell(&self.left), cell(&self.right));
    }
}

/// Half of some lines as one text, without the blank around it.
fn cell(rows: &[&str]) -> String {
    let indent = filled(rows).map(spaces_before).min().unwrap_or(0);
    markdown::unwrapped(dedented(rows, indent).trim_matches('\n').to_owned())
}

fn filled<'a>(rows: &[&'a str]) -> impl Iterator<Item = &'a str> + Clone {
    rows.iter().copied().filter(|row| !row.is_empty())
}

/// An output that starts at `first` in a line, with the lines that hang under it.
pub fn hanging(line: &Line, first: &str, below: &[Line]) -> String {
    let first = " ".repeat(line.column_of(first)) + first;
    let below = below.iter().map(|line| line.raw.trim_end());
    cell(&Vec::from_iter(once(&*first).chain(below)))
}

/// Takes the cases that have more lines than their arrow's, and gives the lines that are left.
pub fn around_arrows<'a>(lines: &[Line<'a>], hints: Hints, reading: &mut Reading) -> Vec<Line<'a>> {
    let mut cases = Vec::new();
    for paragraph in paragraphs(lines) {
        let titles = texts(paragraph).take_while(|text| is_preface(text)).count();
        let paragraph = &paragraph[titles..];
        let is_one = paragraph.iter().filter(|line| line.has_arrow()).count() == 1;
        let runs = paragraph.chunk_by(|_, next| is_one || !next.has_arrow());
        // With no blank lines between the cases, only an output can go on.
        let fits = |case: &Halves| is_one || filled(&case.left[1..]).next().is_none();
        cases.extend(runs.filter_map(around_arrow).filter(fits));
    }
    // A stray line beside one case may be anything, so the layout must be seen twice, or be plain.
    let is_plain = |case: &Halves| {
        let is_input_above =
            !hints.outputs_supplied && case.right[0].is_empty() && is_grid(filled(&case.left));
        case.lines.len() > 2 && (is_input_above || filled(&case.right).count() > 1)
            || filled(&case.left).count() > 1 && filled(&case.right).count() > 1
    };
    if cases.len() < 2 && !cases.iter().any(is_plain) {
        return lines.to_vec();
    }
    cases.iter().for_each(|case| case.add_to(reading));
    let mut taken = cases.iter().flat_map(|case| case.lines).peekable();
    let is_left = |line: &&Line| taken.next_if(|next| next.number == line.number).is_none();
    lines.iter().filter(is_left).cloned().collect()
}

/// The halves of several lines, of which one has an arrow between an input and an output.
fn around_arrow<'a>(lines: &'a [Line<'a>]) -> Option<Halves<'a>> {
    lines.get(1)?;
    let at = lines.iter().position(Line::has_arrow)?;
    let (line, text) = (&lines[at], lines[at].text());
    let arrow = Sign::Arrow.find(text).into_iter().exactly_one().ok()?;
    let (input, output) = (text[..arrow.start].trim_end(), text[arrow.end..].trim());
    if input.is_empty() || output.is_empty() || line.raw.contains('\t') {
        return None;
    }
    let gutter = line.column_of(&text[arrow.start..])..line.column_of(&text[arrow.end..]);
    // Above an arrow on its last line, an input may be of any width.
    let halves = Halves::at(lines, gutter, Some(at)).or_else(|| {
        let above = lines[..at].iter().map(|line| line.raw.trim_end());
        let own = &line.raw[..line.raw.len() - line.raw.trim_start().len() + input.len()];
        let (left, right) = above.map(|row| (row, "")).chain([(own, output)]).unzip();
        (at + 1 == lines.len()).then_some(Halves { lines, left, right })
    })?;
    let is_like = |own: &str, row: &str| {
        let row = row.trim_start();
        let is_remark = !words::is_prose(own) && words::is_sentence(row)
            || words::leads_in(row)
            || words::is_marked(row) && words::has_word(row);
        let is_words = starts_with_letter(row.trim_start_matches('(')) && !kind::is_data(row);
        !(is_remark || is_words && kind::is_data(own))
    };
    let is_input = at + 1 == lines.len()
        || is_grid(filled(&halves.left))
        || filled(&halves.left).any(is_drawn)
        || filled(&halves.right).count() > 1
        || !cell(&halves.left).contains('\n');
    (is_input
        && filled(&halves.left).all(|row| is_like(input, row))
        && filled(&halves.right).all(|row| is_like(output, row)))
    .then_some(halves)
}

/// Reads paragraphs in two columns with no arrow: under a head, or with one side on a single line.
pub fn in_columns(paste: &Paste) -> Attempt {
    let mut reading = Reading::default();
    let (mut lines, mut output_start) = (&paste.lines[..], None);
    while let [line, rest @ ..] = lines {
        let cells = Sign::Gap.split(line.text());
        if cells.len() == 2 && heads::name_columns(&cells, true, false) {
            output_start = Some(line.column_of(cells[1]));
        } else if !is_preface(line.text()) {
            break;
        }
        reading.notes.skip(line);
        lines = rest;
    }
    let mut is_seen = false;
    for paragraph in paragraphs(lines) {
        let whole = match output_start {
            Some(start) => Some(Halves::at(paragraph, start - 1..start, None)?),
            None => beside_one_line(paragraph),
        };
        if let Some(halves) = whole {
            halves.add_to(&mut reading);
            is_seen |= paragraph.len() > 1;
            continue;
        }
        let mut rest = paragraph;
        while let [first, below @ ..] = rest {
            let end = first.indent() + Sign::Gap.split(first.text())[0].chars().count();
            let count = 1 + below.iter().take_while(|line| line.indent() > end).count();
            let halves = Halves::at(&rest[..count], end..end + 1, None)?;
            if is_drawn(halves.left[0].trim()) || halves.right[0].is_empty() && paragraph.len() > 1
            {
                return None;
            }
            halves.add_to(&mut reading);
            is_seen |= count > 1;
            rest = &rest[count..];
        }
    }
    (is_seen && reading.rows.len() > 1).then_some(Ok(reading))
}

/// The halves of a grid that has a value beside one of its rows.
fn beside_one_line<'a>(lines: &'a [Line<'a>]) -> Option<Halves<'a>> {
    let width = |line: &&Line| line.raw.trim_end().chars().count();
    let longest = lines.iter().max_by_key(width)?;
    let output = &longest.text()[Sign::Gap.find(longest.text()).last()?.end..];
    let start = longest.column_of(output);
    let halves = Halves::at(lines, start.saturating_sub(2)..start, None)?;
    let is_case = lines.len() > 1 && filled(&halves.right).count() == 1;
    (is_case && kind::is_data(output) && is_grid(halves.left.iter().copied())).then_some(halves)
}

/// A short rule may be the edge of a picture.
fn is_preface(text: &str) -> bool {
    words::is_heading(text) || words::is_rule(text) && text.len() > 8
}
