//! A challenge whose cases are the terms of a sequence.

use std::collections::BTreeMap;

use crate::challenge::prepared::PreparedCase;

/// Which terms an output holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Terms {
    /// The one that the case asks for. This is all that any other challenge has.
    #[default]
    Nth,
    /// That one and all before it.
    First,
    /// Those and any number more.
    Endless,
}

pub struct Sequence<'a> {
    /// The number that the cases give the first term: 0 if one has that input, and otherwise 1.
    pub first: usize,
    /// The cases by their term's place, from 0.
    pub cases: BTreeMap<usize, PreparedCase<'a>>,
    /// The most words that a term has.
    pub most_words: usize,
}

impl<'a> Sequence<'a> {
    /// There is none unless every input is one natural number.
    pub fn of(cases: &[PreparedCase<'a>]) -> Option<Self> {
        let numbers = cases.iter().map(number).collect::<Option<Vec<_>>>()?;
        let first = usize::from(!numbers.contains(&0));
        let places = numbers.iter().map(|number| number - first);
        let words = |output: &String| {
            output
                .split(|c: char| !u8::try_from(c).is_ok_and(is_in_word))
                .filter(|word| !word.is_empty())
                .count()
        };
        let most_words = cases
            .iter()
            .flat_map(PreparedCase::outputs)
            .map(words)
            .fold(1, usize::max);
        Some(Self {
            first,
            cases: places.zip(cases.iter().copied()).collect(),
            most_words,
        })
    }

    /// The place of a case's term, from 0.
    pub fn place(&self, case: &PreparedCase) -> Option<usize> {
        number(case)?.checked_sub(self.first)
    }
}

/// How many words in an output are ended by a byte from `start` on. `[1]` is no word, since it is
/// more likely the index that an interpreter shows before a term.
pub fn words_ended(output: &[u8], start: usize) -> usize {
    let ends_word = |&at: &usize| {
        is_in_word(output[at - 1]) && !is_in_word(output[at]) && !output[..=at].ends_with(b"[1]")
    };
    (start.max(1)..output.len()).filter(ends_word).count()
}

/// A number is one word, whether it is written `4` or `4.0`.
fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'.'
}

fn number(case: &PreparedCase) -> Option<usize> {
    let arguments = case.arguments(true);
    let [only] = &arguments[..] else { return None };
    only.parse().ok().filter(|&number| number < usize::MAX / 2)
}
