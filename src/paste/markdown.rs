//! Undoes the typesetting of one-line cases: wrapped lists, bullets, tables' borders and code spans.

use itertools::{Itertools, chain};

use super::lines::{paragraphs, texts};
use super::split::{self, PIPE, between, code_span};
use super::{Block, Hints, Line, Role, Sign, words};
use crate::value;

/// How many lines one value may be wrapped over.
const WRAP_LIMIT: usize = 200;
/// How many brackets may be open where it is wrapped. Lines that only open more are given up on.
const WRAP_DEPTH: isize = 10;

/// `#` stands for the count.
const NUMBERINGS: &str = "#. |#) |Case #: |Test #: |Test case #: |Example #: ";

/// The lines without their typesetting.
pub fn plain(block: Block) -> Vec<Line> {
    let mut lines = Vec::from_iter(paragraphs(block.lines).into_iter().flat_map(join_wrapped));
    strip_bullets(&mut lines, block.hints);
    strip_borders(&mut lines);
    lines
}

/// A cell on one line, if it is values that were wrapped over several.
pub fn unwrapped(cell: String) -> String {
    let joined = cell.lines().map(str::trim).join(" ");
    let is_list = joined.starts_with(['[', '(', '{']) && value::arguments(&joined).is_some();
    if is_list { joined } else { cell }
}

/// A paragraph, with each list or string that is wrapped over several lines on one.
fn join_wrapped<'a>(mut lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let mut joined = Vec::with_capacity(lines.len());
    while let Some(first) = lines.first() {
        let (mut line, mut count) = (first.clone(), 1);
        let near = &lines[..lines.len().min(WRAP_LIMIT)];
        if let Some((own, raw)) = wrapped_list(near).or_else(|| wrapped_string(near)) {
            (line.role, line.end, count) = (Role::of_case(raw.trim()), lines[own - 1].end, own);
            line.raw = raw.into();
        }
        joined.push(line);
        lines = &lines[count..];
    }
    joined
}

/// How many lines a list takes that the first leaves open, and those lines as one.
fn wrapped_list(lines: &[Line]) -> Option<(usize, String)> {
    let count = |line: &Line, brackets| line.raw.matches(brackets).count() as isize;
    let depth = |line: &Line| count(line, ['[', '(', '{']) - count(line, [']', ')', '}']);
    let mut open = Some(depth(&lines[0])).filter(|&open| open > 0)?;
    let count = 2 + lines[1..].iter().position(|line| {
        open += depth(line);
        !(1..=WRAP_DEPTH).contains(&open)
    })?;
    let rest = texts(&lines[1..count]).join(" ");
    let joined = format!("{} {rest}", lines[0].raw.trim_end());
    let is_value = split::masked(&joined).as_bytes()[lines[0].raw.trim_end().len()] == b'_';
    // Lines of nothing but brackets are cases of their own.
    let holds_data = joined.contains(|c: char| c.is_alphanumeric() || c == ',');
    (is_value && holds_data).then_some((count, joined))
}

/// As [`wrapped_list`], for a string in double quotes. Its line ends become `\n`.
fn wrapped_string(lines: &[Line]) -> Option<(usize, String)> {
    let has_odd_quote = |line: &Line| line.raw.matches('"').count() % 2 == 1;
    let first = Some(&lines[0]).filter(|first| has_odd_quote(first))?;
    let count = 2 + lines[1..].iter().position(has_odd_quote)?;
    let (before, opened) = first.raw.rsplit_once('"')?;
    let whole = chain([opened], lines[1..count].iter().map(|it| &*it.raw)).join("\n");
    let (inside, after) = whole.split_once('"')?;
    // A case that holds a lone quote has its arrow inside the supposed string, or none outside.
    let has_arrow = |text: &str| Sign::Arrow.is_in(text);
    let is_string = !inside.lines().any(has_arrow) && has_arrow(before) != has_arrow(after);
    is_string.then(|| (count, format!("{before}{}{after}", value::quote(inside))))
}

/// Takes off the bullets or the numbering, if every line but the headings has them. In a fixed
/// challenge, numbers stay.
fn strip_bullets(lines: &mut [Line], hints: Hints) {
    let is_words = |line: &Line| !line.is_case() || words::are_letters_or(line.text(), " |");
    let has_bullet = |line: &Line| line.raw.split(' ').any(|it| matches!(it, "-" | "*" | "•"));
    let is_heading = |line: &Line| is_words(line) && !has_bullet(line);
    let has_it = |(line, bullet): &(&mut Line, String)| line.text().starts_with(bullet);
    let numberings = NUMBERINGS.split('|').filter(|_| !hints.is_fixed);
    for style in "- |* |• ".split('|').chain(numberings) {
        let bullet = |count: usize| style.replace('#', &count.to_string());
        let cases = lines.iter_mut().filter(|it| !is_heading(it));
        let cases = Vec::from_iter(cases.zip((1..).map(bullet)).take_while_inclusive(has_it));
        if cases.iter().all(has_it) {
            for (line, bullet) in cases {
                line.raw = line.text()[bullet.len()..].to_owned().into();
            }
        }
    }
}

/// Takes the outer pipes off a table's rows, and the backticks off a line that is one code span.
fn strip_borders(lines: &mut [Line]) {
    // Where all rows have as many pipes, each parts two cells, though a full cell has no space by it.
    let piped = lines.iter().filter(|it| it.raw.contains('|'));
    let (rules, rows): (Vec<_>, Vec<_>) = piped.partition(|it| it.role == Role::Rule);
    let pipes = |line: &&Line| line.raw.matches('|').count();
    let is_spaced =
        |it: &&Line| PIPE.find(it.text()).len() == pipes(it) && words::has_word(&it.raw);
    let is_shown = !rules.is_empty() || rows.iter().any(is_spaced);
    let is_table = is_shown && rows.iter().map(pipes).all_equal();
    for line in lines.iter_mut().filter(|line| line.role != Role::Rule) {
        let text = line.text();
        let row = between(text, ['|', '│', '║'], ['|', '│', '║']);
        line.raw = match (row, code_span(text)) {
            _ if is_table && text.contains('|') => row.unwrap_or(text).replace('|', " | ").into(),
            (Some(row), _) if PIPE.is_in(row.trim()) => row.to_owned().into(),
            (_, Some(span)) if Sign::Any.is_in(span) => span.to_owned().into(),
            _ => continue,
        };
    }
}
