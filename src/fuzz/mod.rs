//! Makes up inputs that are shaped like a challenge's written ones, and smaller versions of them.
//!
//! It works on the inputs' text, so what it makes is in the same notation. Nothing here runs anything.

mod generate;
mod learn;
mod pattern;
mod shrink;
pub mod source;

#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use itertools::Itertools;
use regex::regex;

use crate::case::{Case, Chance};
use crate::challenge::model::Model;
use crate::outcome::Tier;
use crate::reference::rng::Rng;
use pattern::Pattern;

/// How many written cases are learnt from, and how many bytes each may have.
const MOST_EXAMPLES: usize = 200;
const LONGEST_EXAMPLE: usize = 10_000;

/// How many inputs in a row may be repeats before all are taken to have been seen.
const MOST_MISSES: usize = 200;

/// Even the shortest inputs may grow by so many bytes.
const SPARE_BYTES: usize = 16;

/// The origins of the cases that it makes.
pub const FUZZ: &str = "--fuzz";
pub const RANGE: &str = "--inputs";

/// Stands after each of a case's arguments, none of which can hold it.
const AFTER_ARGUMENT: char = '\0';

pub struct Fuzzer {
    pattern: Pattern,
    /// The texts of the written cases.
    examples: Vec<String>,
    model: Model,
}

impl Fuzzer {
    pub fn new<'a>(cases: impl IntoIterator<Item = &'a Case>) -> Result<Self> {
        let is_example =
            |case: &&Case| case.chance == Chance::Fixed && case.input.len() <= LONGEST_EXAMPLE;
        let written = Vec::from_iter(cases.into_iter().filter(is_example).take(MOST_EXAMPLES));
        let model = Model::of(&written).with_context(|| {
            format!("no written case has an input of 1 to {LONGEST_EXAMPLE} bytes to imitate")
        })?;
        let examples: Vec<String> = written.iter().map(|case| text_of(case)).collect();
        Ok(Self {
            pattern: learn::pattern(&examples.iter().map(String::as_str).collect::<Vec<_>>()),
            examples,
            model,
        })
    }

    /// Up to `count` new cases, from `fuzz-1` on. The short ones come first, so that the first
    /// failure is a small one. Those past the written sizes are stretch cases, since a golfed answer
    /// may be too slow for them. A sequence has as many later terms as it takes.
    pub fn cases(&self, count: usize, seed: u64, is_sequence: bool) -> Vec<Case> {
        let mut rng = Rng::new(seed, &["fuzz"]);
        let mut seen: HashSet<String> = self.examples.iter().cloned().collect();
        let longest = self.examples.iter().map(String::len).max().unwrap_or(0);
        let (mut texts, mut misses) = (Vec::new(), 0);
        while texts.len() < count && misses < MOST_MISSES {
            let fits = |(tier, text): &(Tier, String)| match tier {
                Tier::Required => text.len() <= longest,
                Tier::Stretch => text.len() <= 3 * longest + SPARE_BYTES,
            };
            let text = generate::text(&self.pattern, &mut rng)
                .filter(|drawn| fits(drawn) && seen.insert(drawn.1.clone()));
            misses = if text.is_some() { 0 } else { misses + 1 };
            texts.extend(text);
        }
        if is_sequence && let Some((write, last)) = self.integers() {
            let later = (last..).map(write).filter(|text| !seen.contains(text));
            let later = later.take(count - texts.len());
            texts.extend(later.map(|text| (Tier::Stretch, text)));
        }
        texts.sort_by_cached_key(|(tier, text)| (*tier, text.len(), text.clone()));
        let mut cases = Vec::new();
        for (tier, text) in texts {
            let case = self.case(format!("fuzz-{}", cases.len() + 1), &text);
            cases.extend(case.map(|case| Case { tier, ..case }));
        }
        cases
    }

    /// A case for each of these integers that no written case has, named such as `input-7`.
    pub fn range(&self, numbers: RangeInclusive<i64>) -> Result<Vec<Case>> {
        let (write, _) = (self.integers()).context("each written input must be one integer")?;
        let case = |number: i64| {
            let text = Some(write(number.into())).filter(|text| !self.examples.contains(text))?;
            let mut case = self.case(format!("input-{number}"), &text)?;
            case.origin = RANGE.to_owned();
            Some(case)
        };
        Ok(numbers.filter_map(case).collect())
    }

    /// If each input is one integer: how to write one, as in `n=4`, and the greatest of them.
    fn integers(&self) -> Option<(impl Fn(i128) -> String, i128)> {
        let parts = |text| {
            let (_, [before, digits, after]) =
                regex!(r"^(\D*?)(-?\d+)(\D*)$").captures(text)?.extract();
            Some(((before, after), i128::from(digits.parse::<i64>().ok()?)))
        };
        let all: Vec<_> = (self.examples.iter().map(|it| parts(it))).collect::<Option<_>>()?;
        let (before, after) = all.iter().map(|it| it.0).all_equal_value().ok()?;
        let last = all.iter().map(|it| it.1).max()?;
        Some((move |number| format!("{before}{number}{after}"), last))
    }

    /// Versions of a case that are smaller and still of the same shape, the smallest first.
    pub fn smaller(&self, case: &Case) -> Vec<Case> {
        let text = text_of(case);
        let mut smaller = shrink::smaller(&self.pattern, &text);
        // Each step goes down in this order, so shrinking comes to an end.
        let order = |text: &String| (text.len(), text.clone());
        smaller.retain(|other| order(other) < order(&text));
        smaller.sort_by_cached_key(order);
        smaller.dedup();
        let version = |text: &String| self.case(case.name.clone(), text);
        smaller.iter().filter_map(version).collect()
    }

    fn case(&self, name: String, text: &str) -> Option<Case> {
        let mut args: Vec<String> = text.split(AFTER_ARGUMENT).map(str::to_owned).collect();
        self.model.complete(Case {
            name,
            origin: FUZZ.to_owned(),
            input: args.pop()?,
            args,
            ..Case::default()
        })
    }
}

/// A case's arguments and its input as one text, without the final newline.
fn text_of(case: &Case) -> String {
    let args = case.args.iter().map(|arg| format!("{arg}{AFTER_ARGUMENT}"));
    args.collect::<String>() + case.bare_input()
}
