//! The few symbols of some outputs, for which an answer may have its own.

use itertools::Itertools;

use crate::value::{Decimal, Value};

/// With more, a table of symbols could do much of the work.
const MOST_SYMBOLS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbols {
    /// Each output is one.
    Labels,
    /// Each output is a picture or a list of them.
    Cells,
}

impl Symbols {
    /// There are none unless they are few, and recur.
    pub fn of(outputs: &[Value]) -> Option<Self> {
        let is_flat = |own: &Value| own.items().is_none() && !own.has_lines();
        let labels = outputs.iter().unique().take(MOST_SYMBOLS + 1).count();
        // One number may come twice among a few results, but a word that does so is a label.
        let are_words = !outputs.iter().all(|own| is_numeric(&symbol(own)));
        let recur = labels < outputs.len() && (are_words || 3 * labels <= 2 * outputs.len());
        if (2..=MOST_SYMBOLS).contains(&labels) && recur && outputs.iter().all(is_flat) {
            return Some(Self::Labels);
        }
        let are_numbers = outputs.iter().all(|own| own.number().is_some());
        let cells = || outputs.iter().flat_map(rows).flatten();
        let kinds = cells().unique().take(MOST_SYMBOLS + 1).count();
        let recur = cells().nth(3 * kinds.max(outputs.len() / 2)).is_some();
        (!are_numbers && kinds <= MOST_SYMBOLS && recur).then_some(Self::Cells)
    }

    /// Each expected symbol with the one that stands in its place. There are none if the two values
    /// differ in size.
    pub fn pair_off(self, expected: &Value, actual: &Value) -> Option<Vec<(String, String)>> {
        if self == Self::Labels {
            return Some(vec![(symbol(expected), symbol(actual))]);
        }
        let (mut wanted, mut got) = (rows(expected), rows(actual));
        // A list of symbols is one row, and a list of lines may be one column.
        if wanted.len() != got.len() && got.len() == 1 && actual.items().is_some() {
            got = got.concat().into_iter().map(|own| vec![own]).collect();
        }
        // Spaces at the end of a picture's line may be left out on either side.
        let width = wanted.iter().map(Vec::len).max()?;
        if expected.text().is_some() {
            for row in wanted.iter_mut().chain(&mut got) {
                row.resize(row.len().max(width), " ".to_owned());
            }
        }
        let is_alike = wanted.iter().map(Vec::len).eq(got.iter().map(Vec::len));
        let pairs = std::iter::zip(wanted.concat(), got.concat());
        is_alike.then(|| pairs.unique().collect())
    }
}

/// Whether a text is a decimal or a fraction.
pub fn is_numeric(text: &str) -> bool {
    text.splitn(2, '/').all(|own| Decimal::parse(own).is_some())
}

fn symbol(value: &Value) -> String {
    (value.text()).map_or_else(|| value.to_string(), str::to_owned)
}

/// A picture, a matrix or a list, as rows of symbols.
fn rows(value: &Value) -> Vec<Vec<String>> {
    let line = |text: &str| text.chars().map(String::from).collect();
    let row = |row: &Value| match (row.items(), row.text()) {
        (Some(items), _) => items.iter().map(symbol).collect(),
        (_, Some(text)) => line(text),
        _ => vec![symbol(row)],
    };
    let is_row = |item: &Value| item.items().is_some() || row(item).len() != 1;
    match (value.items(), value.text()) {
        (Some(items), _) if items.iter().any(is_row) => items.iter().map(row).collect(),
        (_, Some(text)) => text.split('\n').map(line).collect(),
        _ => vec![row(value)],
    }
}
