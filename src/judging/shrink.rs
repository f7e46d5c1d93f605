//! Looks for a smaller input on which a submission fails as it did on a fuzzed one.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;

use super::case::Judge;
use super::case_list::ListedCase;
use super::prepare::{Plan, Prepared};
use super::results::Results;
use crate::case::Case;
use crate::challenge::prepared::PreparedCase;
use crate::fuzz::{FUZZ, RANGE};
use crate::outcome::{CaseReport, Tier, Verdict};
use crate::program::Options;

/// How many smaller inputs are tried, unless the time is spent first.
const MOST_TRIES: usize = 1000;
const MOST_TIME: Duration = Duration::from_secs(30);
/// How many are tried in one process, where calls may share one.
const BATCH: usize = 32;

/// If the first failure is on a new input, shows it on the smallest one found, and gives that case
/// with its expected output.
pub fn first_failure<'a>(
    plan: &Plan,
    judge: Judge<'a>,
    cases: &[ListedCase<'a>],
    results: &mut Results,
) -> Option<Case> {
    let place = results.failure.as_ref()?.place;
    let is_new = |own: &&ListedCase| [FUZZ, RANGE].contains(&&*own.case.origin);
    let listed = *cases.get(place).filter(is_new)?;
    let expected = (judge.prepare)(listed).ok()?.expected.clone();
    let mut smallest = Case {
        expected,
        ..listed.case.clone()
    };
    let Some(fuzzer) = plan.fuzzer.as_ref().filter(|_| smallest.origin == FUZZ) else {
        return Some(smallest);
    };
    let (began, mut tried) = (Instant::now(), HashSet::new());
    // Only where a function must be reusable does a failure after other calls count.
    let share = judge.may_share(&results.input) && judge.demands_reuse();
    // A smaller input is further from any limit, and each try would take all of that limit.
    while let Verdict::Wrong | Verdict::Crash = results.cases[place].verdict {
        let has_time = |_: &Case| began.elapsed() < MOST_TIME && !judge.is_abandoned();
        let is_new = |case: &Case| {
            tried.len() < MOST_TRIES && tried.insert((case.input.clone(), case.args.clone()))
        };
        let smaller = fuzzer.smaller(&smallest).into_iter().take_while(has_time);
        let batches = smaller.filter(is_new).chunks(if share { BATCH } else { 1 });
        let found = batches.into_iter().find_map(|batch| {
            let cases = answered(plan, judge, batch.collect());
            first_alike(judge, (&cases, share), results, &results.cases[place])
        });
        let Some(found) = found else { break };
        (smallest, results.cases[place]) = found;
    }
    results.hints.push(format!(
        "the input of {} is made up, and may break a rule of the post that the examples do not show",
        smallest.name
    ));
    Some(smallest)
}

/// The cases with their expected outputs, less those that the validator or the ungolfed version refuses.
fn answered(plan: &Plan, judge: Judge, cases: Vec<Case>) -> Vec<Case> {
    let prepared = plan.prepare_all(&Vec::from_iter(&cases), judge.pool);
    let complete = |(case, prepared): (Case, Result<Prepared>)| {
        let expected = prepared.ok()?.task(&case).expected.clone();
        Some(Case { expected, ..case })
    };
    let pairs = cases.into_iter().zip(prepared.unwrap_or_default());
    pairs.filter_map(complete).collect()
}

/// The first of the cases that fails as an earlier one did, under the same convention.
fn first_alike(
    judge: Judge,
    (cases, share): (&[Case], bool),
    earlier: &Results,
    failed: &CaseReport,
) -> Option<(Case, CaseReport)> {
    let judge = Judge {
        prepare: &|listed| Ok(PreparedCase::as_written(listed.case)),
        ..judge
    };
    let (tier, index, mut found) = (Tier::Required, None, None);
    let listed = cases.iter().map(|case| ListedCase { case, tier, index });
    let jobs = Vec::from_iter(listed.map(|own| (own, &earlier.input, &earlier.survivors)));
    let options = Options::sharing(judge.limits, share);
    judge.run_jobs(&jobs, options, &|| true, &mut |at, result| {
        let mut results = earlier.restarted();
        results.enter(&judge, jobs[at].0, &result);
        let report = results.cases.remove(0);
        let is_alike = report.verdict == failed.verdict && report.reason == failed.reason;
        found = is_alike.then(|| (cases[at].clone(), report));
        !is_alike
    });
    found
}
