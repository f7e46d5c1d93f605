//! A line that is cut into cells, and what the cells of a table's first line and its gaps mean.

use std::ops::Range;

use itertools::Itertools;
use regex::regex;

use crate::paste::kind::only_if;
use crate::paste::remarks::{self, is_value};
use crate::paste::split::{self, COMMENT};
use crate::paste::words::{self, INPUTS, OUTPUTS, among, has, starts_with_letter, words};
use crate::paste::{Block, Line, Role, Sign};

pub struct Cut<'a> {
    pub line: &'a Line<'a>,
    pub cells: Vec<&'a str>,
}

impl<'a> Cut<'a> {
    /// Cuts a line at a sign, but not inside a remark after the output.
    pub fn new(line: &'a Line<'a>, sign: Sign) -> Self {
        let (text, mut places) = (line.text(), sign.find(line.text()));
        if let [first, _, ..] = &places[..]
            && let start = if sign == Sign::Space { 0 } else { first.end }
            && let Some(found) = remarks::marked(text[start..].trim_start())
        {
            let end = text[..text.len() - found.remark.len()].trim_end().len();
            places.retain(|place| place.start < end);
        }
        let cells = split::cells(text, &places);
        Self { line, cells }
    }

    pub fn last(&self) -> &'a str {
        self.cells[self.cells.len() - 1]
    }

    pub fn has_arrow(&self) -> bool {
        let (both, left, right) = (self.stretch(0..2), self.cells[0], self.cells[1]);
        self.line.has_arrow() || Sign::TightArrow.is_in(&both[left.len()..both.len() - right.len()])
    }

    /// Whether a line is just below this one, and is indented past its input.
    pub fn runs_on(&self, below: &Line) -> bool {
        let input_end = self.line.indent() + self.cells[0].chars().count();
        let is_past = self.line.is_just_above(below) && below.indent() > input_end;
        is_past && (self.has_arrow() || below.indent() + 1 >= self.line.column_of(self.cells[1]))
    }

    /// The text from one cell to another, with the signs between them.
    pub fn stretch(&self, cells: Range<usize>) -> &'a str {
        let offset = |part: &str| part.as_ptr().addr() - self.line.raw.as_ptr().addr();
        let (first, last) = (self.cells[cells.start], self.cells[cells.end - 1]);
        &self.line.raw[offset(first)..offset(last) + last.len()]
    }
}

/// The first of these lines if it is names over data, as `n  a(n)` and `Year  Days` are. One such
/// as `a -> A` or `abc -> error` is a case.
pub fn head<'a>(cuts: &[Cut<'a>], sign: Sign, block: Block) -> Option<&'a Line<'a>> {
    let (head, rest) = cuts.split_first().filter(|it| !it.1.is_empty())?;
    let (input, output) = (head.cells[0], head.stretch(1..head.cells.len()));
    let has_value = |cell: &str| cell.contains(char::is_numeric) || is_value(cell);
    only_if(!has_value(input) || has(input, &["indexed based"]) || input.starts_with("x1"))?;
    only_if(output.len() < 200 && output.contains(char::is_alphabetic))?;
    // JavaScript would take `2n` for a number.
    only_if(!is_value(output) || head.cells[1].ends_with(input))?;
    let call = head.cells[1].split_once('(');
    let is_call = call.is_some_and(|it| starts_with_letter(it.0) && words(it.1).eq(words(input)));
    let is_under = |line: &Line| line.role == Role::Rule && head.line.is_just_above(line);
    let is_plain = is_call || block.iter().any(is_under);
    only_if(is_plain || !words::may_answer(input, output))?;

    // One row may be a remark on the others.
    let is_most = |count: usize| rest.len() > 1 && count >= rest.len() - rest.len() / 8;
    let over_inputs = is_most(rest.iter().filter(|it| has_value(it.cells[0])).count());
    let over_outputs = is_most(rest.iter().filter(|it| has_value(it.last())).count());
    let is_name = |it: &str| words::is_capitalised(it) && it.contains(char::is_lowercase);
    let are_names = head.cells.iter().copied().all(is_name);
    let stands_out = are_names && !rest.iter().any(|row| is_name(row.cells[0]));
    let is_variable = |word: &str| word.len() == 1 || among(word, &[INPUTS]);
    let are_variables = starts_with_letter(input) && words(input).all(is_variable);
    let is_output = |it: &&str| words::all_among(it, &[OUTPUTS]) && words::has_word(it);
    let is_head = is_plain
        || has(output, &["output outputs"])
        || head.cells[1..].iter().any(is_output)
        || over_inputs && (over_outputs || are_names)
        || over_inputs && are_variables && (sign != Sign::Arrow || words::has_word(output))
        || over_inputs && sign != Sign::Arrow && input.ends_with(')') && words::is_wordy(input)
        || over_outputs && block.in_post && !has_value(output)
        || over_outputs && stands_out && !block.hints.is_fixed
        || over_outputs && are_variables && has(input, &[INPUTS]);
    is_head.then_some(head.line)
}

/// Whether the lines are not meant to part at this sign. It may open a remark, or leave another
/// sign on both sides. Gaps may only line something up: another sign, as in `1   = 2`; the rows of
/// a matrix; or numbers on their right, as in `1   20 <` over `1  300 >`.
pub fn is_misplaced(cuts: &[Cut], sign: Sign) -> bool {
    let other = regex!(r"(:|[ )]=| \|)\s\s|\s\s(==?|[-:–—>≈|│║]|returns|gives|becomes)\s");
    let has_sign = |it: &Cut| other.is_match(it.line.text()) || it.cells[0] == "|";
    let has_two = |it: &Cut| it.cells[0].contains(" =") && it.last().contains(" =");
    let is_row = |it: &Cut| regex!(r"^\[\[[^\]]*\],$").is_match(it.cells[0]);
    let is_pair = |it: &Cut| regex!(r"^-?[0-9.]+ [^A-Za-z ]+$").is_match(it.last());
    let starts = cuts.iter().map(|it| it.line.column_of(it.last()));
    let is_ragged = starts.unique().count() > 2 && cuts.iter().all(is_pair);
    let cases = &cuts[usize::from(cuts.len() > 2)..];
    let is_padding = cases.iter().all(has_sign) || cuts.iter().any(is_row) || is_ragged;
    match sign {
        COMMENT => !cuts.iter().all(|it| is_value(it.last())),
        Sign::TightArrow => false,
        _ => cases.iter().all(has_two) || is_padding && [Sign::Gap, Sign::Any].contains(&sign),
    }
}
