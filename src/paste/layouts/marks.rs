//! Reads cases whose sides are opened by marks: labels, captions, or arrows at the edge of a line.

use std::iter::{once, zip};

use itertools::{Itertools, chain};
use regex::regex;

use super::{beside, rows};
use crate::paste::kind::{is_caption, is_data};
use crate::paste::lines::{count, dedented, margin, paragraphs, stacked};
use crate::paste::role::Weight;
use crate::paste::{Block, Line, Reading, Refusal, Role, markdown, words};

const NO_INPUT: &str = "has no input above it, or none that stands apart from the output before; put a blank line between cases, or `Input:` before each";

/// The most lines over which the named inputs of one case are joined.
const INPUTS_LIMIT: usize = 100;

/// What a line opens, each with its text on that line.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark<'a> {
    /// With the label's name.
    Input(&'a str, &'a str),
    /// With the label's name, or none for an arrow.
    Output(&'a str, &'a str),
    /// An input and its output.
    Both(&'a str, &'a str),
}

/// A mark, and the index of its line.
pub type Placed<'a> = (usize, Mark<'a>);

/// Reads the cases at the marks. The other lines must be cases of one line, or the post's words.
pub fn read(block: Block, marks: &[Placed], are_arrows: bool) -> Result<Reading, Refusal> {
    let start = |nth| start(&block, marks, nth, are_arrows);
    let starts: Vec<usize> = (0..=marks.len()).map(start).try_collect()?;
    let (mut reading, indent) = (Reading::default(), margin(&block));
    let mut rest = unexplained(&block[..starts[0]], are_arrows);
    // The last input's label, and where that input starts, until it has its output.
    let mut waiting: Option<Placed> = None;
    for (nth, &(at, mark)) in marks.iter().enumerate() {
        let (own, next) = (&block[at..starts[nth + 1]], marks.get(nth + 1));
        let has_output = own.len() > 1 && !matches!(next, Some((_, Mark::Output(..))));
        let (input, inline) = match mark {
            // An input may have its output below it with no label.
            Mark::Input(_, text) if !text.is_empty() && has_output => (Some(text), ""),
            Mark::Input(_, text) | Mark::Output(_, text) => (None, text),
            Mark::Both(input, text) => (Some(input), text),
        };
        let end = match (mark, next) {
            (Mark::Input(_, ""), Some((_, Mark::Output(..)))) if is_text(&own[1..]) => own.len(),
            _ => 1 + extent(own, inline, are_arrows, block.in_post && next.is_none()),
        };
        rest.extend(unexplained(&own[end..], are_arrows));
        let text = text(block, &own[..end], inline, indent);
        let is_next_line = at > 0 && block[at - 1].is_just_above(&own[0]);
        match (waiting.take(), mark, input) {
            (Some((start, Mark::Input(first, _))), Mark::Output(name, _), _) => {
                add_output(&block[start..at + end], [first, name], text, &mut reading);
            }
            // As in `Input A: 1` over `Input B: 2`.
            (Some((start, Mark::Input(first, _))), Mark::Input(name, _), None)
                if first != name && is_next_line && at - start < INPUTS_LIMIT =>
            {
                let both = [reading.take_last_input(), text];
                let has_lines = both.iter().any(|it| it.contains('\n'));
                let input = both.join(if has_lines { "\n" } else { ", " });
                reading.add(&block[start..at + end], input, None);
                waiting = Some((start, mark));
            }
            (_, Mark::Input(..), None) => {
                reading.add(&own[..end], text, None);
                waiting = Some((at, mark));
            }
            _ => {
                let above = (starts[nth] < at).then(|| block.side(&block[starts[nth]..at], indent));
                let input = chain(above.as_deref(), input).join("\n");
                let [input, text] = match mark {
                    Mark::Output(name, _) if !name.is_empty() => [input, text],
                    _ => [input, text].map(markdown::unwrapped),
                };
                reading.add(&block[starts[nth]..at + end], input, Some(&text));
            }
        }
    }
    // Among many such cases, a few words are a caption; and in a post, a few arrows are working.
    if reading.rows.len() > count(&rest, Role::Arrow) {
        let is_working = |it: &Line| it.raw.contains(" = ") || block.in_post && it.has_arrow();
        let is_words =
            |it: &Line| is_caption(it.text()) && !it.has_arrow() && !it.raw.contains(": ");
        rest.retain(|line| !is_words(line) && (are_arrows || !is_working(line)));
    }
    let beside = beside::around_arrows(block.with(&rest));
    rest.retain(|line| !beside.covers(line.number));
    let others = rows::at_arrows(block.with(&markdown::plain(block.with(&rest))))?;
    Ok(reading.merge(beside).merge(others))
}

/// Whether some lines are all one text, with no values, pictures or words about the task.
fn is_text(lines: &[Line]) -> bool {
    let is_own = |it: &Line| matches!(it.role, Role::Plain | Role::Prose) && !it.describes();
    (lines.iter()).all(|it| is_own(it) && it.fence.is_none() && is_caption(it.text()))
}

/// The lines less any explanation, which goes on to the next title but has no case with an arrow.
fn unexplained<'a>(lines: &[Line<'a>], are_arrows: bool) -> Vec<Line<'a>> {
    let mut is_talk = false;
    let is_own = |it: &&Line| {
        is_talk = match it.role {
            Role::Title(weight) => weight == Weight::Mention,
            role => is_talk || role.is_talk(),
        };
        are_arrows || it.has_arrow() || !is_talk
    };
    let lines = (lines.iter()).take_while(|it| are_arrows || it.role != Role::Remark);
    lines.filter(is_own).cloned().collect()
}

/// Where a mark's own lines start, which is above it if its input has no mark.
fn start(lines: &[Line], marks: &[Placed], nth: usize, are_arrows: bool) -> Result<usize, Refusal> {
    let Some(&(at, mark)) = marks.get(nth) else {
        return Ok(lines.len());
    };
    let before = marks[..nth].last();
    let between = &lines[before.map_or(0, |it| it.0 + 1)..at];
    let last = paragraphs(between).pop().unwrap_or_default();
    let is_over_words = |at: usize| last.get(at + 1).is_none_or(|it| words::has_word(&it.raw));
    let is_input = |&index: &usize| match last[index].role {
        Role::Plain | Role::Rule | Role::Ellipsis => true,
        Role::Arrow => !are_arrows,
        // A sentence may be a line of a poem.
        Role::Prose | Role::Heading => is_over_words(index) && !last[index].describes(),
        _ => false,
    };
    let count = (0..last.len()).rev().take_while(is_input).count();
    let touches = last.last().is_some_and(|it| it.is_just_above(&lines[at]));
    let is_over_case = matches!(&lines[at..], [a, b, ..] if a.is_just_above(b) && b.has_arrow());
    let is_open = matches!(before, Some((_, Mark::Output(_, "") | Mark::Both(_, ""))));
    match (mark, is_open && count == between.len()) {
        _ if matches!(before, Some((_, Mark::Input(..)))) => Ok(at),
        (Mark::Both(..), false) if are_arrows && touches => Ok(at - count),
        (Mark::Input(..) | Mark::Both(..), _) => Ok(at),
        // A case with no input, at the top of some cases of one line.
        (Mark::Output("", text), _) if !text.is_empty() && !touches && is_over_case => Ok(at),
        (Mark::Output(..), true) if count == 2 => Ok(at - 1),
        (Mark::Output(name, _), false) if count > 0 || name.is_empty() => Ok(at - count),
        (Mark::Output(..), _) => Err(Refusal::at(&lines[at], NO_INPUT)),
    }
}

/// How many lines below a mark, which is on the first of these, are more of its text.
fn extent(lines: &[Line], inline: &str, are_arrows: bool, ends_post: bool) -> usize {
    let [mark, first, ..] = lines else { return 0 };
    let is_inline = !inline.is_empty();
    let is_fenced = !is_inline && first.fence.is_some() && first.fence != mark.fence;
    let start = if is_inline { inline } else { first.text() };
    let is_text = is_caption(start) || first.role == Role::Prose && !is_inline;
    let (is_value, is_verse) = (is_data(start), is_text && start.contains(' '));
    let belongs = |&at: &usize| {
        let (above, line, text) = (&lines[at - 1], &lines[at], lines[at].text());
        let touches = above.is_just_above(line);
        let below = lines.get(at + 1).filter(|it| line.is_just_above(it));
        let goes_on = below.is_some_and(Line::is_case);
        // Working, or one more field such as `Moves: 3`.
        let is_field = line.indent() <= mark.indent() && (are_arrows || text.contains(": "));
        let is_other = !touches || is_field || is_value && text.contains(" = ");
        match line.role {
            _ if is_fenced => line.fence == first.fence,
            Role::Arrow if are_arrows => false,
            Role::Title(_) | Role::Remark | Role::Label => false,
            _ if !is_inline && at == 1 => touches || !are_arrows || !line.role.is_talk(),
            _ if is_inline && is_other => false,
            Role::Plain | Role::Arrow if touches => true,
            Role::Arrow => first.has_arrow(),
            Role::Plain => line.fence == above.fence && (goes_on || is_text || !is_caption(text)),
            Role::Ellipsis if below.is_none() && regex!("^[^.]{5,}$").is_match(&above.raw) => false,
            Role::Rule | Role::Ellipsis => goes_on || touches && !is_value,
            Role::Topic => false,
            _ if is_verse => touches && !(ends_post && line.describes()),
            _ => touches && goes_on && !text.ends_with(':') && !line.describes(),
        }
    };
    (1..lines.len()).take_while(belongs).count()
}

/// The text on a mark's line, which is the first of these, and the lines below it as one.
fn text(block: Block, lines: &[Line], inline: &str, indent: usize) -> String {
    let (mark, below) = (&lines[0], &lines[1..]);
    let is_rule = |it: &Line| it.role == Role::Rule && words::are_letters_or(mark.text(), "");
    let column = match (inline, below) {
        ("", [rule, _, ..]) if is_rule(rule) && mark.is_just_above(rule) => {
            return block.side(&below[1..], indent);
        }
        // Under a label, the spaces before a text may be part of it.
        ("", [only]) if mark.role == Role::Label && !is_data(only.text()) => {
            return dedented(&[&only.raw], indent);
        }
        ("", _) => return block.side(below, indent),
        _ if below.iter().all(|it| it.indent() > mark.indent()) => mark.column_of(inline),
        _ => indent,
    };
    let first = " ".repeat(column) + inline;
    let below = below.iter().map(|it| it.raw.trim_end());
    stacked(&Vec::from_iter(once(&*first).chain(below)))
}

/// Gives the last row its output; or makes a row of each line, where a list of inputs is followed
/// by a list of outputs. `names` are those of the two labels.
fn add_output(lines: &[Line], names: [&str; 2], output: String, reading: &mut Reading) {
    let input = reading.take_last_input();
    let filled = |text| Vec::from_iter(str::lines(text).filter(|it| !it.trim().is_empty()));
    let (inputs, outputs, first) = (filled(&input), filled(&output), reading.rows.len());
    let are_plural = names.iter().all(|name| name.ends_with(['s', 'S']));
    if !are_plural || inputs.len() < 2 || inputs.len() != outputs.len() {
        return reading.add(lines, &*input, Some(&output));
    }
    for (nth, (input, output)) in zip(inputs, outputs).enumerate() {
        reading.add(lines, input.trim(), Some(output.trim()));
        reading.rows[first + nth].lines.start += 1 + nth;
    }
}
