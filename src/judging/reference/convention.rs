//! Finds how a reference takes its input and gives its output.

use anyhow::{Context, Result, bail};

use crate::case::Expected;
use crate::convention::{InputFormat, OutputFormat, Style, Truth};
use crate::judging::case::Judge;
use crate::judging::case_list::{self, ListedCase, SETTLING_CASES};
use crate::judging::first_answer;
use crate::language::Function;
use crate::outcome::Verdict;
use crate::program::Program;

/// On how many written cases it is tried where it may choose among many conventions.
const FLEXIBLE_CASES: usize = 7;
/// How many formats a function is offered where no written output can tell which is right.
const MOST_GUESSES: usize = 8;

/// The convention under which it agrees with the written cases: all of them for an ungolfed
/// version, and otherwise the smallest. If there are none, it is the first in which it answers.
pub fn find(
    judge: Judge,
    program: &Program,
    is_ungolfed: bool,
) -> Result<(InputFormat, Option<OutputFormat>)> {
    let (conventions, first) = (judge.conventions, first_inputs(judge, program));
    let cases = smallest_written(judge, is_ungolfed);
    if cases.is_empty() {
        let others = |channel, arity| {
            let others = conventions.other_inputs(channel, arity);
            others.take(MOST_GUESSES).collect()
        };
        let case = conventions.sample.first().context("there is no case")?;
        let run = |input: &InputFormat| judge.capture(input, case);
        let (input, _) = first_answer::find((program, judge.limits), first, &others, run)?;
        return Ok((input, None));
    }
    let results = judge.detect(&cases, first, &|_| {})?;
    // To be too slow for a large case is not to contradict it.
    let failure = (results.failure.as_ref())
        .filter(|own| !is_ungolfed || !own.verdict.is_limit() || own.place < SETTLING_CASES);
    let Some(failure) = failure else {
        // Two consistent values do not say which is true, so they are read as the words are.
        let tells = |own: &&OutputFormat| {
            own.words().is_some() || matches!(own.style, Style::Decision(Truth::Boolean))
        };
        let output = results.survivors.leader().filter(tells).cloned();
        return Ok((results.input, output));
    };
    let (case, report) = (cases[failure.place], &results.cases[failure.place]);
    let verb = match report.verdict {
        Verdict::Wrong => "contradicts",
        _ => "fails on",
    };
    let (title, origin) = (&program.title, &case.case.origin);
    let what = format!("{title} {verb} {origin} (case {})", report.name);
    let cause = match failure.run.has_failed() {
        true => program.failure(&failure.run).to_string(),
        false => report.message.clone().unwrap_or_default(),
    };
    match is_ungolfed && judge.is_secret(&case) {
        true => bail!(what),
        false => bail!("{what}: {cause}"),
    }
}

/// Whether it gives at least half of the smallest written outputs.
pub fn mostly_agrees(judge: Judge, program: &Program) -> Result<bool> {
    let cases = smallest_written(judge, false);
    let mut results = judge.detect(&cases, first_inputs(judge, program), &|_| {})?;
    judge.run_cases(&cases, &mut results, &|_, verdict| !verdict.is_limit());
    let passed = (results.cases.iter()).filter(|case| case.verdict == Verdict::Pass);
    // In one of many formats, a few small numbers come out right by luck.
    Ok(2 * passed.count() >= cases.len()
        && (results.failure.is_none() || !results.input.is_far_fetched()))
}

fn first_inputs(judge: Judge, program: &Program) -> Vec<InputFormat> {
    let mut first = judge.conventions.first_inputs();
    // It most likely has the function that the challenge demands of contestants.
    if matches!(program.function, Some(Function::Any | Function::Named(_))) {
        first.sort_by_key(|input| !input.is_function());
    }
    first
}

/// The cases that have an output: all, or a few with two different outputs among them if there are such.
fn smallest_written(judge: Judge, wants_all: bool) -> Vec<ListedCase> {
    let challenge = judge.checking.challenge;
    let mut written = case_list::list(&challenge.cases, None, true);
    written.retain(|own| own.case.expected != Expected::Missing);
    written.sort_by_key(|&ListedCase { case, .. }| {
        (case.tier, case.input.len() + case.args.concat().len())
    });
    let count = match challenge.flexible {
        _ if wants_all => return written,
        true => FLEXIBLE_CASES,
        false => SETTLING_CASES,
    };
    let other_side = (written.iter()).position(|own| own.case.expected != written[0].case.expected);
    let later = other_side
        .filter(|&place| place >= count)
        .map(|place| written[place]);
    written.into_iter().take(count).chain(later).collect()
}
