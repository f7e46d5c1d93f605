//! Checks an output against the expected one, or against any of its alternatives.

use anyhow::{Context, Result};

use super::check::CheckResult;
use crate::challenge::comparison::{Comparison, Kind};
use crate::checker::compare::{Mismatch, compare, matches};
use crate::outcome::Evidence;
use crate::reference::Rejection;

/// A wrong output is shown beside the alternative that it follows furthest.
pub fn check(how: &Comparison, alternatives: &[String], output: &[u8]) -> Result<CheckResult> {
    // A returned value lacks the final newline, which is no part of a value.
    let is_same =
        |own: &[u8]| own == output || how.kind == Kind::Json && own.trim_ascii() == output;
    if alternatives.iter().any(|own| is_same(own.as_bytes())) {
        return Ok(CheckResult::default());
    }
    let shared_start = |expected: &&String| {
        expected
            .bytes()
            .zip(output)
            .take_while(|(a, b)| a == *b)
            .count()
    };
    let nearest = alternatives
        .iter()
        .rev()
        .max_by_key(shared_start)
        .context("there is no expected output")?;
    for other in alternatives.iter().filter(|other| *other != nearest) {
        if matches(how, other.as_bytes(), output)? {
            return Ok(CheckResult::default());
        }
    }
    let mismatch = compare(how, nearest.as_bytes(), output)?;
    Ok(mismatch.map_or_else(CheckResult::default, |own| {
        rejected(own, alternatives.len())
    }))
}

/// The result for an output that is none of so many `alternatives`.
pub fn rejected(mismatch: Mismatch, alternatives: usize) -> CheckResult {
    let message = match alternatives {
        1 => mismatch.message,
        count => format!(
            "{} (the nearest of {count} right outputs)",
            mismatch.message
        ),
    };
    CheckResult {
        evidence: vec![Evidence::Diff(mismatch.diff)],
        ..Rejection::new(mismatch.reason, message).into()
    }
}
