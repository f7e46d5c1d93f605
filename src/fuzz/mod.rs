//! Makes up inputs that are shaped like a challenge's written ones, and smaller versions of them.
//!
//! It works on the inputs' text, so what it makes is in the same notation. Nothing here runs anything.

mod generate;
mod learn;
mod pattern;
mod shrink;

#[cfg(test)]
mod tests;

use std::collections::HashSet;

use anyhow::{Context, Result};

use crate::case::{Case, Chance, Expected};
use crate::reference::rng::Rng;
use crate::value;
use pattern::Pattern;

/// How many written cases are learnt from, and how many bytes each may have.
const MOST_EXAMPLES: usize = 200;
const LONGEST_EXAMPLE: usize = 10_000;

/// How many inputs in a row may be repeats before all are taken to have been seen.
const MOST_MISSES: usize = 200;

const ORIGIN: &str = "--fuzz";

/// Stands after each of a case's arguments, none of which can hold it.
const AFTER_ARGUMENT: char = '\0';

/// A function's arguments for an input, as [`Case::call`] has them.
type Caller = fn(&str) -> Option<Vec<String>>;

/// The ways in which the case files get a function's arguments from an input.
const CALLERS: [Caller; 5] = [
    value::arguments,
    |text| Some(value::named_arguments(text)?.1),
    |text| value::arguments(text.strip_prefix('[')?.strip_suffix(']')?),
    |text| Some(vec![value::quote(text)]),
    |text| {
        (value::arguments(text).filter(|values| values.len() > 1))
            .or_else(|| Some(vec![value::quote(text)]))
    },
];

pub struct Fuzzer {
    pattern: Pattern,
    /// The texts of the written cases.
    examples: Vec<String>,
    /// The first of those cases, from which a new one takes all but its input.
    model: Case,
    caller: Option<Caller>,
}

impl Fuzzer {
    pub fn new<'a>(cases: impl IntoIterator<Item = &'a Case>) -> Result<Self> {
        let is_example =
            |case: &&Case| case.chance == Chance::Fixed && case.input.len() <= LONGEST_EXAMPLE;
        let written = Vec::from_iter(cases.into_iter().filter(is_example).take(MOST_EXAMPLES));
        let model = written.iter().find(|case| !text_of(case).is_empty());
        let model = *model.with_context(|| {
            format!("no written case has an input of 1 to {LONGEST_EXAMPLE} bytes to imitate")
        })?;
        let calls = || written.iter().filter(|case| case.call.is_some());
        let explains = |caller: &Caller| calls().all(|case| caller(&text_of(case)) == case.call);
        let caller = CALLERS.into_iter().find(explains);
        let examples: Vec<String> = written.iter().map(|case| text_of(case)).collect();
        Ok(Self {
            pattern: learn::pattern(&examples.iter().map(String::as_str).collect::<Vec<_>>()),
            examples,
            model: model.clone(),
            caller: caller.filter(|_| model.call.is_some()),
        })
    }

    /// Up to `count` new cases, from `fuzz-1` on. The short ones come first, so that the first
    /// failure is a small one.
    pub fn cases(&self, count: usize, seed: u64) -> Vec<Case> {
        let mut rng = Rng::new(seed, &["fuzz"]);
        let mut seen: HashSet<String> = self.examples.iter().cloned().collect();
        let longest = self.examples.iter().map(String::len).max().unwrap_or(0);
        let (mut texts, mut misses) = (Vec::new(), 0);
        while texts.len() < count && misses < MOST_MISSES {
            let text = generate::text(&self.pattern, &mut rng)
                .filter(|text| text.len() <= longest && seen.insert(text.clone()));
            misses = if text.is_some() { 0 } else { misses + 1 };
            texts.extend(text);
        }
        texts.sort_by_key(String::len);
        let mut cases = Vec::new();
        for text in texts {
            cases.extend(self.case(format!("fuzz-{}", cases.len() + 1), &text));
        }
        cases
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
        let input = args.pop()?;
        let call = match self.caller {
            Some(caller) => Some(caller(&input)?),
            None => None,
        };
        let newline = self.model.input.ends_with('\n').then_some("\n");
        let pasted_call = self.model.pasted_call.as_ref().and_then(|whole| {
            let (before, after) = whole.rsplit_once(self.model.input.trim_end())?;
            Some([before, &input, after].concat())
        });
        Some(Case {
            name,
            pasted_call,
            origin: ORIGIN.to_owned(),
            input: input + newline.unwrap_or_default(),
            args,
            call,
            expected: Expected::Missing,
            added_newline: self.model.added_newline,
            ..Case::default()
        })
    }
}

/// Whether a case is a made-up one.
pub fn has_made(case: &Case) -> bool {
    case.origin == ORIGIN
}

/// A case's arguments and its input as one text, without the final newline.
fn text_of(case: &Case) -> String {
    let args = case.args.iter().map(|arg| format!("{arg}{AFTER_ARGUMENT}"));
    args.collect::<String>() + case.input.strip_suffix('\n').unwrap_or(&case.input)
}
