//! Refuses rows that may not be what the post means, since a right answer would then be called wrong.

use regex::{Regex, regex};

use crate::paste::kind::{self, is_data, only_if};
use crate::paste::lines::Hints;
use crate::paste::reading::{Reading, Refusal, Row};
use crate::paste::split::Sign;
use crate::paste::words::{self, INPUTS};

/// Finds a row that is in doubt.
type Doubt = fn(&[Row]) -> Option<&Row>;

const CONTRADICTION: &str = "but that input has another output above; write `1 or 2` for a choice";

/// What only looks wrong. A fixed challenge means its cells as they stand.
#[rustfmt::skip]
const DOUBTS: [(Doubt, &str); 5] = [
    (may_be_head, "but it may name the columns; delete it, or put its input in backticks"),
    (value_with_tail, "where other outputs are just a value; put `#` before a remark, or the output in backticks"),
    (description, "which may be words about the case; put `Note:` before those, or the output in backticks"),
    (thousands, "whose commas may only part thousands; take them out, or put a list in brackets"),
    (swallowed, "which may hold text that is no part of it; delete that, or put `Input:` and `Output:` above each side"),
];

pub fn check(reading: &Reading, hints: Hints) -> Option<Refusal> {
    only_if(!hints.is_fixed)?;
    let contradiction = reading.contradiction().filter(|_| !hints.outputs_supplied);
    let find = |(doubt, why): (Doubt, _)| Some(Refusal::of(doubt(&reading.rows)?, why));
    let other = || DOUBTS.into_iter().find_map(find);
    (contradiction.map(|row| Refusal::of(row, CONTRADICTION))).or_else(other)
}

fn outputs(rows: &[Row]) -> impl Iterator<Item = &str> {
    rows.iter().filter_map(|row| row.output.text())
}

/// Finds a first row such as `word -> translation`.
fn may_be_head(rows: &[Row]) -> Option<&Row> {
    let (first, rest) = rows.split_first().filter(|it| it.1.len() > 1)?;
    let (input, output) = (&*first.input, first.output_text());
    only_if(words::has_word(output) && !first.has_value() && !input.starts_with('`'))?;
    only_if(words::among(input, &[INPUTS]) || outputs(rest).all(is_data))?;
    (!words::may_answer(input, output) && !output.contains(input.get(1..)?)).then_some(first)
}

/// Finds an output such as `1 + 4 = 5` or `4 primes` among values, or a value over a paragraph.
fn value_with_tail(rows: &[Row]) -> Option<&Row> {
    let values = Some(outputs(rows).filter(|it| is_data(it)).count()).filter(|&it| it > 0)?;
    let has_aside = |it: &str| it.ends_with(')') && !it.lines().all(is_data);
    let is_wordy = |it: &str| words::has_word(it) || has_aside(it) || it.contains("\n\n");
    let is_unlike = |it: &str| it.contains(" = ") || 2 * values >= rows.len() && is_wordy(it);
    let starts =
        |it: &str| is_data(Sign::Space.split(it)[0].trim_end_matches([',', ';', ':', '.']));
    let is_remark = |it: &str| it.starts_with('(') && words::is_wordy(it);
    let has_tail = |it: &str| is_unlike(it) && (starts(it) || is_remark(it)) && !is_data(it);
    rows.iter().find(|row| has_tail(row.output_text()))
}

/// Finds a line that describes the task in an output, where the inputs have no such words.
fn description(rows: &[Row]) -> Option<&Row> {
    only_if(!(rows.iter()).any(|it| words::is_wordy(&it.input) && !words::describes(&it.input)))?;
    only_if(rows.len() < 3 || !outputs(rows).all(words::is_sentence))?;
    let is_choice = |it: &str| it.starts_with("Either ") || it.to_lowercase().contains("\nor\n");
    let is_doubtful =
        |it: &str| is_choice(it) || !it.starts_with('`') && it.lines().any(words::describes);
    rows.iter().find(|row| is_doubtful(row.output_text()))
}

/// Finds `1,234` among numbers, unless the task is to put such commas in.
fn thousands(rows: &[Row]) -> Option<&Row> {
    only_if(outputs(rows).all(|it| kind::is_number(it) || kind::has_thousands(it)))?;
    let is_new = |row: &&Row| !row.input.starts_with(&row.output_text().replace(',', ""));
    (rows.iter()).find(|row| kind::has_thousands(row.output_text()) && is_new(row))
}

/// Finds a side that holds some of the post's own text, or working that most cases lack.
fn swallowed(rows: &[Row]) -> Option<&Row> {
    let has = |row: &Row, it: &Regex| it.is_match(&row.input) || it.is_match(row.output_text());
    let foreign = regex!(
        r"(?x) \n ((In|Out)(put)?(:|\ +[^a-z\ ]) | (gives|returns)\ )             # a label
        | ^\[ (?s:.*) \]\n+ [A-Z][a-z]+ (\n|$)                                  # a word under a list
        | [0-9]\ + (\([a-z]+\ [a-z0-9\ ]+\) | \[[01]-[a-z]+\]) \n               # a remark on one line
        | [a-z0-9]{4}\n \.\.\.\n | ^https?://i\.s | ^\?\?\?$                    # something left out"
    );
    let working = regex!(r"\n.*\w [-=]> \w");
    let are_few = 2 * rows.iter().filter(|it| has(it, working)).count() <= rows.len();
    let aside = regex!(r"(?m)^ *[^\pL\s][^\pL\n]*(   | //)[^a-z\n]{0,6}[a-z]+ [a-z ]{3}.*[a-z.)]$");
    let has_aside = |it: &Row| !words::has_word(&it.input) && has(it, aside) && it.lines.len() > 2;
    let are_values = kind::most(rows, |it| kind::is_number(&it.input));
    let is_odd = |it: &Row| has_aside(it) || are_values && words::describes(&it.input);
    (rows.iter()).find(|it| has(it, foreign) || are_few && has(it, working) || is_odd(it))
}
