//! Finds how a reference takes its input and gives its output.

use anyhow::{Result, bail};
use itertools::Itertools;

use crate::case::Expected;
use crate::challenge::prepared::PreparedCase;
use crate::convention::{InputFormat, OutputFormat, Style, Truth};
use crate::judging::case::Judge;
use crate::judging::case_list::{ListedCase, SETTLING_CASES};
use crate::judging::first_answer;
use crate::language::Function;
use crate::outcome::Tier;
use crate::program::{Captured, Program};

/// On how many written cases it is tried where it may choose among many conventions.
const FLEXIBLE_CASES: usize = 7;
/// How many formats a function is offered where no written output can tell which is right.
const MOST_GUESSES: usize = 8;

/// The convention under which it agrees with the smallest written cases. If there are none, or it
/// `overrides` them, it is the first in which it answers `case`, and that run is left in `ran`.
pub fn find(
    judge: Judge,
    program: &Program,
    overrides: bool,
    (case, ran): (PreparedCase, &mut Option<Captured>),
) -> Result<(InputFormat, Option<OutputFormat>)> {
    let (conventions, is_flexible) = (judge.conventions, judge.checking.challenge.flexible);
    let mut first = conventions.first_inputs();
    // It most likely has the function that the challenge demands of contestants.
    if matches!(program.function, Some(Function::Any | Function::Named(_))) {
        first.sort_by_key(|input| !input.is_function());
    }
    let cases = smallest_written(judge);
    if !cases.is_empty() && (is_flexible || !overrides) {
        let results = judge.detect(&cases, first.clone(), &|_| {})?;
        // Two consistent values do not say which is true, so they are read as the words are.
        let tells = |own: &&OutputFormat| {
            own.words().is_some() || matches!(own.style, Style::Decision(Truth::Boolean))
        };
        let Some(failure) = &results.failure else {
            return Ok((
                results.input.clone(),
                results.output().filter(tells).cloned(),
            ));
        };
        let (place, cause) = (
            failure.place,
            results.cases[failure.place]
                .message
                .as_deref()
                .unwrap_or_default(),
        );
        if !overrides {
            let cause = match failure.run.has_failed() {
                true => program.failure(&failure.run).to_string(),
                false => cause.to_owned(),
            };
            let (title, origin) = (&program.title, &cases[place].case.origin);
            bail!("{title} contradicts {origin}: {cause}");
        }
    }
    let others = |channel, arity| {
        conventions
            .other_inputs(channel, arity)
            .take(MOST_GUESSES)
            .collect()
    };
    let run = |input: &InputFormat| judge.capture(input, &case);
    let (input, captured) = first_answer::find((program, judge.limits), first, &others, run)?;
    *ran = Some(captured);
    Ok((input, None))
}

/// A few cases that have an output, with two different outputs among them if there are such.
fn smallest_written(judge: Judge) -> Vec<ListedCase> {
    let challenge = judge.checking.challenge;
    let written = challenge
        .cases
        .iter()
        .enumerate()
        .filter(|(_, case)| case.expected != Expected::Missing);
    let written = Vec::from_iter(
        written.sorted_by_key(|(_, case)| (case.tier, case.input.len() + case.args.concat().len())),
    );
    let count = if challenge.flexible {
        FLEXIBLE_CASES
    } else {
        SETTLING_CASES
    };
    let other_side = written
        .iter()
        .position(|(_, case)| case.expected != written[0].1.expected);
    let chosen = written
        .iter()
        .enumerate()
        .filter(|&(place, _)| place < count || Some(place) == other_side);
    Vec::from_iter(chosen.map(|(_, &(index, case))| ListedCase {
        case,
        tier: Tier::Required,
        index: Some(index),
    }))
}
