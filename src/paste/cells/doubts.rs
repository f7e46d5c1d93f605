//! Refuses rows that may not be what the post means, since a right answer would then be called wrong.

use std::iter::zip;

use itertools::Itertools;
use regex::regex;

use super::spelling::call;
use crate::paste::kind::{self, is_data, most, only_if};
use crate::paste::reading::SIDES;
use crate::paste::split::code_span;
use crate::paste::words::{self, INPUTS};
use crate::paste::{Hints, Reading, Refusal, Sign};

/// Finds the place of a cell that is in doubt in a column, given the other column too.
type Doubt = fn(&[&str], &[&str]) -> Option<usize>;

const INPUT: usize = 0;
const OUTPUT: usize = 1;

const CONTRADICTION: &str = "but that input has another output above; write `1 or 2` for a choice";
const FOREIGN: &str =
    "which may hold text that is no part of it; delete that, or put its side in backticks";

/// What only looks wrong. A fixed challenge means its cells as they stand, as backticks do.
#[rustfmt::skip]
const DOUBTS: [(usize, Doubt, &str); 8] = [
    (INPUT, head, "but it may name the columns; delete it, or put its input in backticks"),
    (OUTPUT, value_with_tail, "where other outputs are just a value; put `#` before a remark, or the output in backticks"),
    (OUTPUT, description, "which may be words about the case; put `Note:` before those, or the output in backticks"),
    (OUTPUT, thousands, "whose commas may only part thousands; take them out, or put a list in brackets"),
    (OUTPUT, shortened, "which leaves something out; write it in full, delete the case, or put the output in backticks"),
    (INPUT, words_among_values, FOREIGN),
    (INPUT, foreign_line, FOREIGN),
    (OUTPUT, foreign_line, FOREIGN),
];

pub fn check(reading: &Reading, hints: Hints) -> Option<Refusal> {
    only_if(!hints.is_fixed)?;
    if let Some(row) = reading.contradiction().filter(|_| !hints.outputs_supplied) {
        return Some(Refusal::of(row, CONTRADICTION));
    }
    let open = |cell| if code_span(cell).is_some() { "" } else { cell };
    let columns = SIDES.map(|side| Vec::from_iter(reading.rows.iter().map(side).map(open)));
    DOUBTS.into_iter().find_map(|(own, doubt, why)| {
        let at = doubt(&columns[own], &columns[1 - own])?;
        Some(Refusal::of(&reading.rows[at], why))
    })
}

/// Finds a first row such as `word -> translation`.
fn head(inputs: &[&str], outputs: &[&str]) -> Option<usize> {
    let (&output, rest) = outputs.split_first().filter(|it| it.1.len() > 1)?;
    let input = inputs[0];
    only_if(output.contains(char::is_alphabetic) && !is_data(input) && !is_data(output))?;
    only_if(words::among(input, &[INPUTS]) || rest.iter().all(|it| is_data(it)))?;
    (!words::may_answer(input, output) && !output.contains(input.get(1..)?)).then_some(0)
}

/// Finds an output such as `1 + 4 = 5` or `4 primes` among values, or a value over a paragraph.
fn value_with_tail(outputs: &[&str], _: &[&str]) -> Option<usize> {
    let values = Some(outputs.iter().filter(|it| is_data(it)).count()).filter(|&it| it > 0)?;
    let is_wordy = |it: &str| words::has_word(it) || it.ends_with(')') || it.contains("\n\n");
    let is_unlike = |it: &str| it.contains(" = ") || 2 * values >= outputs.len() && is_wordy(it);
    let starts =
        |it: &str| is_data(Sign::Space.split(it)[0].trim_end_matches([',', ';', ':', '.']));
    let is_remark = |it: &str| regex!(r"^\(.*[a-z] |^[a-z]{2,} .*[0-9]").is_match(it);
    let has_tail = |it: &str| is_unlike(it) && (starts(it) || is_remark(it));
    (outputs.iter()).position(|it| has_tail(it) && !is_data(it) && !it.lines().all(is_data))
}

/// Finds a line that describes the task in an output, where the inputs have no such words.
fn description(outputs: &[&str], inputs: &[&str]) -> Option<usize> {
    only_if(!(inputs.iter()).any(|it| words::is_wordy(it) && !words::describes(it)))?;
    let is_verse = |it: &&str| words::is_sentence(it) && !words::has(it, &["output"]);
    only_if(outputs.len() < 3 || !outputs.iter().all(is_verse))?;
    (outputs.iter()).position(|it| it.starts_with("Either ") || it.lines().any(words::describes))
}

/// Finds `1,234` among numbers, unless the task is to put such commas in.
fn thousands(outputs: &[&str], inputs: &[&str]) -> Option<usize> {
    only_if((outputs.iter()).all(|it| kind::is_number(it) || kind::has_thousands(it)))?;
    let is_new = |output: &str, input: &str| !input.starts_with(&output.replace(',', ""));
    zip(outputs, inputs).position(|(it, input)| kind::has_thousands(it) && is_new(it, input))
}

/// Finds an output such as `1, 2, 3, ...`, with which no answer would agree.
fn shortened(outputs: &[&str], inputs: &[&str]) -> Option<usize> {
    only_if((outputs.iter()).any(|it| it.contains("..") || it.contains(['…', '\n'])))?;
    let dots = regex!(r"(?-u)(, ?|[0-9\])] )(\.{3,4}|…)([, \])]|$)|\w{4}\n\.{3}\n|\n(\.\n){3}\d");
    only_if(!inputs.iter().any(|it| it.contains("...")))?;
    (outputs.iter()).position(|it| !it.starts_with(['"', '\'']) && dots.is_match(it))
}

/// Finds an input such as `f(list, size)` or `(the least) 1, 2`, where most are just values.
fn words_among_values(inputs: &[&str], _: &[&str]) -> Option<usize> {
    let is_value = |it: &&str| is_data(it) || call(it).is_some();
    let has_words = |it: &str| regex!(r"\(.*[a-z]{2}.* ").is_match(it) || words::describes(it);
    only_if(most(inputs, is_value))?;
    inputs.iter().position(|it| !is_value(it) && has_words(it))
}

/// Finds a cell with a line that is the post's own: a label, a picture's address, or working or
/// words that most lines lack. An answer's words mostly come from the other side, or stand alone.
fn foreign_line(cells: &[&str], others: &[&str]) -> Option<usize> {
    let label = regex!(
        r"\n((In|Out)(put)?(:| +[!-`{-~])|gives |returns |Examples?:|[Oo]r\n)|[(\[][01]-(based|indexed)|^(https?://i\.s|<- |\?{3}$)"
    );
    let is_working = |it: &&str| it.contains('\n') && regex!(r"\n.*(?-u:\w [-=]> \w)").is_match(it);
    let is_word = |it: &str| regex!("^.[a-z]{2}").is_match(it) && !it.chars().all_equal();
    let is_said = |it: &&str| words::words(it).any(is_word) && !is_data(it) && !it.contains('"');
    let tall = || cells.iter().filter(|it| it.contains('\n'));
    let said = tall().flat_map(|it| it.lines()).filter(is_said).count();
    let are_few = 2 * said <= tall().flat_map(|it| it.lines()).count();
    let is_odd = |it: &str| is_said(&it) && (said == 1 || it.trim().contains(' '));
    let is_answer = |it: &str| is_data(it) || words::are_letters_or(it, " ");
    let has_words = |it: &str| are_few && it.lines().any(is_odd) && !it.lines().all(is_answer);
    let has_working = !most(cells, is_working);
    zip(cells, others).position(|(it, other)| {
        let is_unlike = it.contains('\n') && !words::words(other).any(is_word) && has_words(it);
        label.is_match(it) || has_working && is_working(it) || is_unlike
    })
}
