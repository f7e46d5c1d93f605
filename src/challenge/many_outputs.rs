//! Refuses a predicate or a number of repeats that a challenge could not be judged by.

use anyhow::{Result, bail, ensure};

use super::comparison::Kind;
use super::definition::{Challenge, Checker};

/// A fair answer may fail by chance at most so often.
const BAD_LUCK: f64 = 0.002;

pub fn check(challenge: &Challenge) -> Result<()> {
    let (has_predicate, checker) = (challenge.predicate.is_some(), &challenge.checker);
    let is_strict =
        matches!(checker, Checker::Compare(how) if how.tolerance.is_none()) && !challenge.any_order;
    ensure!(
        !has_predicate || is_strict && !challenge.sequence,
        "a predicate alone says what is right, so it cannot go with a decision, a puzzle, a sequence, a tolerance or any order"
    );
    let Some(times) = challenge.repeat else {
        return Ok(());
    };
    let counts = (challenge.cases.iter()).map(|case| case.expected.outputs().len() as f64);
    let counts = Vec::from_iter(counts.filter(|&count| count > 1.0));
    let has_one_output = is_strict && !checker.compares(Kind::UnorderedLines)
        || matches!(checker, Checker::Decision { .. });
    ensure!(
        has_predicate || !has_one_output || !counts.is_empty(),
        "repeats are for random outputs, and each case has one right output; write alternatives, as in `2 -> 1 or 2`, or give a predicate with --valid"
    );
    // At most this is the chance that some alternative never comes up, or that a coin never varies.
    let risk = |times: usize| {
        let misses = |count: &f64| count * (1.0 - count.recip()).powi(times as i32);
        counts.iter().map(misses).sum::<f64>().max(misses(&2.0))
    };
    match (times..).find(|&own| risk(own) <= BAD_LUCK) {
        Some(enough) if enough > times => bail!(
            "a fair answer would too often fail {times} repeats by chance; give at least {enough}"
        ),
        _ => Ok(()),
    }
}
