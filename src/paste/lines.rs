//! A paste as numbered lines, and the paragraphs that they form.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;
use regex::regex;

use super::kind::is_drawn;
use super::split::Sign;

/// What the rest of a challenge says about its paste.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    /// The paste may be a bare list of a sequence's terms.
    pub sequence: bool,
    /// Calls, numbering and words such as `nothing` are meant as they stand.
    pub is_fixed: bool,
    /// A program gives or checks the outputs, so a line such as `1 2` may well be only an input.
    pub outputs_supplied: bool,
}

pub struct Paste<'a> {
    pub all: &'a [&'a str],
    /// The lines that hold something: no blank ones, and no code fences.
    pub lines: Vec<Line<'a>>,
    pub hints: Hints,
}

impl<'a> Paste<'a> {
    pub fn new(all: &'a [&'a str], hints: Hints) -> Self {
        let lines = (all.iter().zip(1..))
            .filter(|(text, _)| !text.trim().is_empty() && !is_fence(text))
            .map(|(&text, number)| Line {
                number,
                end: number + 1,
                raw: text.into(),
            });
        let lines = lines.collect();
        Self { all, lines, hints }
    }

    /// The numbers of the lines inside the code fence that opens next after a line, if one does.
    pub fn fence_after(&self, line: &Line) -> Option<Range<usize>> {
        let mut below = self.all[line.end - 1..].iter().zip(line.end..);
        let (first, open) = below.find(|(text, _)| !text.trim().is_empty())?;
        is_fence(first).then_some(())?;
        let (_, close) = below.find(|(text, _)| is_fence(text))?;
        Some(open + 1..close)
    }

    /// The lines with these numbers as one text, less an indent if all of them have it.
    pub fn text(&self, numbers: Range<usize>, indent: usize) -> String {
        let lines = self.all[numbers.start - 1..numbers.end - 1].iter().copied();
        let lines: Vec<_> = lines.filter(|text| !is_fence(text)).collect();
        dedented(&lines, indent)
    }

    /// Some lines as an input or an output. Only a picture, or one of several lines, keeps its indent.
    pub fn side(&self, lines: &[Line], indent: usize) -> String {
        match lines {
            [only] if !is_drawn(only.text()) => only.text().to_owned(),
            _ => self.text(span(lines), indent),
        }
    }
}

/// A line that holds something.
#[derive(Clone)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    /// The number of the next line, which is further on if this one was wrapped.
    pub end: usize,
    pub raw: Cow<'a, str>,
}

impl Line<'_> {
    /// Without the space around it.
    pub fn text(&self) -> &str {
        self.raw.trim()
    }

    /// The column, from 0, at which a slice of this line starts.
    pub fn column_of(&self, part: &str) -> usize {
        let before = &self.raw[..part.as_ptr().addr() - self.raw.as_ptr().addr()];
        before.chars().fold(0, |column, c| match c {
            '\t' => column / 8 * 8 + 8,
            _ => column + 1,
        })
    }

    pub fn indent(&self) -> usize {
        self.column_of(self.text())
    }

    pub fn has_arrow(&self) -> bool {
        Sign::Arrow.is_in(self.text())
    }

    pub fn is_just_above(&self, other: &Self) -> bool {
        self.end == other.number
    }
}

pub fn paragraphs<'s, 'a>(lines: &'s [Line<'a>]) -> impl Iterator<Item = &'s [Line<'a>]> {
    lines.chunk_by(Line::is_just_above)
}

/// The texts of some lines.
pub fn texts<'s>(lines: &'s [Line]) -> impl Iterator<Item = &'s str> + Clone {
    lines.iter().map(Line::text)
}

/// The last lines before an index that pass a test and have no blank line between them.
pub fn run_above(lines: &[Line], end: usize, passes: impl Fn(&Line) -> bool) -> Range<usize> {
    let goes_on = |&at: &usize| {
        passes(&lines[at]) && (at + 1 == end || lines[at].is_just_above(&lines[at + 1]))
    };
    end - (0..end).rev().take_while(goes_on).count()..end
}

/// The first lines from an index on that pass a test and have no blank line between them.
pub fn run_below(lines: &[Line], start: usize, passes: impl Fn(&Line) -> bool) -> Range<usize> {
    let goes_on = |&at: &usize| {
        passes(&lines[at]) && (at == start || lines[at - 1].is_just_above(&lines[at]))
    };
    start..start + (start..lines.len()).take_while(goes_on).count()
}

/// The numbers from the first of these lines to the last.
pub fn span(lines: &[Line]) -> Range<usize> {
    let ends = lines.first().zip(lines.last());
    ends.map_or(1..1, |(first, last)| first.number..last.end)
}

/// The indent that all these lines have, which belongs to the post and not to its cases.
pub fn margin(lines: &[Line]) -> usize {
    let indents = lines.iter().map(|line| spaces_before(&line.raw));
    indents.min().unwrap_or(0)
}

/// The lines as one text, less an indent if all of them have it.
pub fn dedented(lines: &[&str], indent: usize) -> String {
    let has_it = |line: &&str| line.trim().is_empty() || spaces_before(line) >= indent;
    let indent = if lines.iter().all(has_it) { indent } else { 0 };
    let start = |line: &str| indent.min(spaces_before(line));
    lines.iter().map(|line| &line[start(line)..]).join("\n")
}

pub fn spaces_before(text: &str) -> usize {
    text.len() - text.trim_start_matches(' ').len()
}

fn is_fence(line: &str) -> bool {
    regex!("^((```|~~~)([a-z][a-z-]*)?|</?pre>|<pre><code>|</code></pre>)$").is_match(line.trim())
}
