//! How the expected outputs are taken as values.

use itertools::Itertools;

use super::notation::{items, literal, rows};
use super::spellings::Pair;
use crate::value::{Decimal, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum View {
    /// Each is one string, which is compared as the checker compares text.
    Text,
    Literal,
    /// Values with separators between them, and no brackets.
    Items,
    /// As `Items`, and a word without quotes is text.
    Words,
    Rows,
    /// A literal whose numbers are fractions or complex, and are held as pairs.
    Pairs(Pair),
}

impl View {
    /// The value that an expected output stands for.
    pub fn read(self, output: &str) -> Option<Value> {
        let word = |word: &str| literal(word).or(Some(Value::Text(word.trim().to_owned())));
        match self {
            Self::Text => Some(Value::Text(
                output.strip_suffix('\n').unwrap_or(output).to_owned(),
            )),
            Self::Literal => literal(output),
            Self::Items => items(output, literal),
            Self::Words => items(output, word),
            Self::Rows => rows(output),
            Self::Pairs(pair) => literal(&pair.as_lists(output)),
        }
    }

    /// An expected output that stands for a value.
    pub fn write(self, value: &Value) -> String {
        let each = |items: &[Value], view: Self, between| {
            items.iter().map(|item| view.write(item)).join(between)
        };
        match (self, value.text(), value.items()) {
            (Self::Text, Some(text), _) => text.to_owned(),
            (Self::Items, _, Some(items)) => each(items, Self::Literal, ", "),
            (Self::Words, _, Some(items)) => each(items, Self::Text, ", "),
            (Self::Rows, _, Some(rows)) => each(rows, Self::Items, "\n"),
            (Self::Pairs(pair), ..) => pair.write(value),
            _ => format!("{value:#}"),
        }
    }

    /// The view, other than as text, that explains all these outputs. There is none where their
    /// spelling looks like the task: padded numbers, thousands, versions, or bare brackets.
    pub fn of_text(outputs: &[&str], is_list: bool) -> Option<Self> {
        let is_padded = |text: &&str| !text.contains('[') && is_padded(text);
        let is_thousands = |text: &&str| {
            let mut groups = text.trim().split(',').skip(1);
            groups.all(|group| group.len() == 3 && !group.starts_with(' '))
        };
        let has_commas = outputs.iter().any(|text| text.contains(','));
        let has_content = outputs
            .iter()
            .any(|text| text.contains(char::is_alphanumeric));
        if !has_content
            || outputs.iter().any(is_padded)
            || has_commas && outputs.iter().all(is_thousands)
            || are_versions(outputs)
        {
            return None;
        }
        let views = [Self::Literal, Self::Items, Self::Rows, Self::Words];
        let mut views = views
            .into_iter()
            .filter(|&view| view != Self::Words || is_list);
        views.find(|view| outputs.iter().all(|text| view.read(text).is_some()))
    }
}

/// Whether each output is bare words with commas between. Were there always as many, as in
/// `Hello, Ada`, the commas would more likely be part of a text.
pub fn are_word_lists(outputs: &[&str]) -> bool {
    let is_word = |word: &str| word.trim().chars().all(char::is_alphanumeric);
    outputs.iter().all(|text| text.split(',').all(is_word))
        && outputs
            .iter()
            .all(|text| text.contains(char::is_alphabetic) || text.trim().is_empty())
        && !outputs
            .iter()
            .map(|text| text.matches(',').count())
            .all_equal()
}

/// Whether spaces put some word of a text in its place, and do not only part it from the last.
pub fn is_padded(text: &str) -> bool {
    let is_padded = |line: &str| line.starts_with(' ') || line.contains("  ");
    text.lines().map(str::trim_end).any(is_padded)
}

/// Whether `1.10` stands among these outputs, and is not just one of a column of two places.
fn are_versions(outputs: &[&str]) -> bool {
    let places = |text: &&str| Decimal::parse(text.trim()).map_or(0, |number| number.places());
    let decimals = outputs.iter().filter(|text| places(text) > 0);
    decimals
        .clone()
        .any(|text| places(text) > 1 && text.trim().ends_with('0'))
        && !decimals.map(places).all_equal()
}
