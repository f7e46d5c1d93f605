//! A paste as numbered lines with their roles, and the blocks and paragraphs that they form.

use std::borrow::Cow;
use std::ops::Deref;

use itertools::Itertools;
use regex::regex;

use super::kind::{Kind, is_drawn};
use super::{remarks, role::Role, words};

/// What the rest of a challenge says about its paste.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    /// The paste may be a bare list of a sequence's terms.
    pub sequence: bool,
    /// Calls, numbering and words such as `nothing` are meant as they stand.
    pub is_fixed: bool,
    /// A program gives or checks the outputs, so a line such as `1 2` may well be only an input.
    pub outputs_supplied: bool,
    /// That program is the golfer's own, so `6: false` is still a case with an output.
    pub keeps_marks: bool,
    /// Outputs are random, so every one may be a choice.
    pub is_random: bool,
}

/// A line that holds something.
#[derive(Clone)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    /// The number of the next line, which is further on if this one was wrapped.
    pub end: usize,
    pub raw: Cow<'a, str>,
    pub role: Role,
    /// The number of the line that opens the code fence around it.
    pub fence: Option<usize>,
}

/// The lines that are neither blank nor a code fence, each with its role.
pub fn classify<'a>(all: &[&'a str]) -> Vec<Line<'a>> {
    let (mut lines, mut fence) = (Vec::new(), None);
    let farewell = regex!(r"(?i-u)^((good luck|have fun|happy golfing)([ ,.!:)]|and)*)+$");
    let has_fences = all.iter().any(|it| is_fence(it));
    for (&raw, number) in all.iter().zip(1..) {
        if is_fence(raw) {
            fence = fence.xor(Some(number));
        } else if !raw.trim().is_empty() {
            let next = all[number..].iter().find(|it| !it.trim().is_empty());
            let next = next.filter(|_| fence.is_none()).map_or("", |it| it.trim());
            // Where code blocks hold the cases, words outside them are no part of any.
            let is_outside = has_fences && fence.is_none() && words::is_wordy(raw.trim());
            let role = match Role::of(raw.trim(), next) {
                _ if next.is_empty() && fence.is_none() && farewell.is_match(raw) => Role::Topic,
                Role::Plain if is_outside && !raw.contains(['|', '\t']) => Role::Prose,
                role => role,
            };
            lines.push(Line {
                number,
                end: number + 1,
                raw: raw.into(),
                role,
                fence,
            });
        }
    }
    lines
}

/// Some lines of a paste that are read together.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub all: &'a [&'a str],
    pub lines: &'a [Line<'a>],
    pub hints: Hints,
    /// Whether it was cut out of a whole post, whose prose may go on after the cases.
    pub in_post: bool,
}

impl<'a> Deref for Block<'a> {
    type Target = [Line<'a>];

    fn deref(&self) -> &Self::Target {
        self.lines
    }
}

impl<'a> Block<'a> {
    pub fn with(self, lines: &'a [Line<'a>]) -> Self {
        Self { lines, ..self }
    }

    /// Some lines as an input or an output, less an indent if all of them have it. A single line
    /// keeps the rest of its indent only if it is a picture.
    pub fn side(&self, lines: &[Line], indent: usize) -> String {
        let all = match lines {
            [] => &[],
            [only] if !is_drawn(only.text()) => return only.text().to_owned(),
            [first, ..] => &self.all[first.number - 1..lines[lines.len() - 1].end - 1],
        };
        let kept = all.iter().copied().filter(|it| !is_fence(it));
        dedented(&Vec::from_iter(kept), indent)
    }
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

    pub fn alone(&self) -> &[Self] {
        std::slice::from_ref(self)
    }

    pub fn kind(&self) -> Kind {
        remarks::kind(self.text())
    }

    pub fn describes(&self) -> bool {
        words::describes(self.text())
    }

    pub fn is_case(&self) -> bool {
        matches!(self.role, Role::Plain | Role::Arrow)
    }

    pub fn holds_case(&self) -> bool {
        self.is_case() || self.role == Role::Label
    }

    pub fn has_arrow(&self) -> bool {
        self.role == Role::Arrow
    }

    pub fn is_just_above(&self, other: &Self) -> bool {
        self.end == other.number
    }
}

pub fn paragraphs<'s, 'a>(lines: &'s [Line<'a>]) -> Vec<&'s [Line<'a>]> {
    lines.chunk_by(Line::is_just_above).collect()
}

pub fn texts<'s>(lines: &'s [Line]) -> impl DoubleEndedIterator<Item = &'s str> + Clone {
    lines.iter().map(Line::text)
}

pub fn count(lines: &[Line], role: Role) -> usize {
    lines.iter().filter(|line| line.role == role).count()
}

/// The indent that all the cases among these lines have, which belongs to the post.
pub fn margin(lines: &[Line]) -> usize {
    let own = lines.iter().filter(|it| it.holds_case());
    own.map(|line| spaces_before(&line.raw)).min().unwrap_or(0)
}

/// Parts of some lines as one text, without the blank around it.
pub fn stacked(rows: &[&str]) -> String {
    let filled = rows.iter().filter(|row| !row.is_empty());
    let indent = filled.map(|row| spaces_before(row)).min().unwrap_or(0);
    dedented(rows, indent).trim_matches('\n').to_owned()
}

/// The lines as one text, less an indent if all of them have it.
pub fn dedented(lines: &[&str], indent: usize) -> String {
    let has_it = |line: &&str| line.trim().is_empty() || spaces_before(line) >= indent;
    let indent = if lines.iter().all(has_it) { indent } else { 0 };
    let start = |line: &str| indent.min(spaces_before(line));
    lines.iter().map(|line| &line[start(line)..]).join("\n")
}

fn spaces_before(text: &str) -> usize {
    text.len() - text.trim_start_matches(' ').len()
}

fn is_fence(line: &str) -> bool {
    let fence = regex!("^((```|~~~)([a-z][a-z-]*)?|</?pre>|<pre><code>|</code></pre>)$");
    line.trim().starts_with(['`', '~', '<']) && fence.is_match(line.trim())
}
