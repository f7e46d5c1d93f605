//! Lists the texts that are one step simpler than a given one, and fit the same pattern.

use std::iter::successors;

use super::pattern::{Kind, Pattern, Rule, Sequence, range};

/// Only so many of a sequence's parts are tried one by one, until it has become shorter.
const MOST_PARTS: usize = 32;

pub fn smaller(pattern: &Pattern, text: &str) -> Vec<String> {
    match pattern {
        Pattern::Number(numbers) => {
            let (Some(value), Some(range)) = (numbers.value(text), range(&numbers.seen, false))
            else {
                return Vec::new();
            };
            // From the simplest number of the range, by halves up to the one next to this.
            let halves = halves(value - 0.clamp(*range.start(), *range.end()));
            halves.map(|step| numbers.write(value - step)).collect()
        }
        Pattern::Choice(texts) => {
            let simplest = (texts.iter()).min_by_key(|it| (it.len(), it.trim().is_empty(), *it));
            Vec::from_iter(simplest.filter(|simplest| *simplest != text).cloned())
        }
        Pattern::Wrapped(wrapped) => {
            let versions = wrapped.inside(text).map(|it| smaller(&wrapped.inner, it));
            Vec::from_iter(versions.iter().flatten().map(|it| wrapped.wrap(it)))
        }
        Pattern::Sequence(sequence) => {
            let parts = sequence.separator.split(text).unwrap_or_default();
            let mut versions = shorter(sequence, &parts);
            versions.extend(narrower(sequence, &parts));
            for (index, part) in parts.iter().enumerate().take(MOST_PARTS) {
                let (before, after) = (&parts[..index], &parts[index + 1..]);
                let simpler = smaller(sequence.part(index), part);
                for part in simpler.iter().take(2 * MOST_PARTS) {
                    versions.extend(sequence.join(&[before, &[part], after].concat()));
                }
            }
            versions
        }
        Pattern::Either(kinds) => {
            let own = kinds.iter().find(|(kind, ..)| *kind == Kind::of(text));
            own.map_or_else(Vec::new, |(_, pattern, _)| smaller(pattern, text))
        }
    }
}

/// A number, half of it, a quarter and so on, short of zero.
pub fn halves(number: i128) -> impl Iterator<Item = i128> {
    successors(Some(number), |it| Some(it / 2)).take_while(|&it| it != 0)
}

/// A list without a half, a quarter and so on of its parts.
fn shorter(sequence: &Sequence, parts: &[&str]) -> Vec<String> {
    let mut versions = Vec::new();
    for size in halves(parts.len() as i128).filter(|_| sequence.parts.len() == 1) {
        for start in (0..parts.len()).step_by(size as usize).take(MOST_PARTS) {
            let after = parts.get(start + size as usize..).unwrap_or_default();
            versions.extend(sequence.join(&[&parts[..start], after].concat()));
        }
    }
    versions
}

/// A sequence without one column. Parts whose sizes are tied together can only shrink together.
fn narrower(sequence: &Sequence, parts: &[&str]) -> Vec<String> {
    let is_tie = |rule: &Rule| matches!(rule, Rule::Rectangular | Rule::Between(..));
    let columns = (0..MOST_PARTS).filter(|_| sequence.rules.iter().any(is_tie));
    let versions = columns.map_while(|column| {
        let cut = |index| without(sequence.part(index), parts[index], column);
        let mut rows: Vec<String> = (0..parts.len()).map(cut).collect::<Option<_>>()?;
        if sequence.rules.contains(&Rule::Square) && column < rows.len() {
            rows.remove(column);
        }
        Some(sequence.join(&rows))
    });
    versions.flatten().collect()
}

/// A sequence without its part at an index, or a number less one.
fn without(pattern: &Pattern, text: &str, index: usize) -> Option<String> {
    match pattern {
        Pattern::Number(numbers) => {
            let less = numbers.value(text)? - 1;
            (less >= *numbers.seen.first()?).then(|| numbers.write(less))
        }
        Pattern::Wrapped(wrapped) => {
            Some(wrapped.wrap(&without(&wrapped.inner, wrapped.inside(text)?, index)?))
        }
        Pattern::Sequence(sequence) => {
            let mut parts = sequence.separator.split(text)?;
            (index < parts.len()).then(|| parts.remove(index))?;
            sequence.join(&parts)
        }
        Pattern::Choice(_) | Pattern::Either(_) => None,
    }
}
