//! Looks for a smaller input on which a submission fails as it did on a fuzzed one.

use std::cell::Cell;
use std::collections::HashSet;

use super::case::Judge;
use super::case_list::ListedCase;
use super::prepare::Plan;
use super::results::Results;
use crate::case::Case;
use crate::fuzz;
use crate::outcome::{CaseReport, Tier, Verdict};

/// How many smaller inputs are tried, unless so many milliseconds of CPU time are spent first.
const MOST_TRIES: usize = 300;
const MOST_CPU_MS: f64 = 30_000.0;

/// If the first failure is on a fuzzed case, shows it on the smallest input found, and gives a hint.
pub fn first_failure(
    plan: &Plan,
    judge: Judge,
    cases: &[ListedCase],
    results: &mut Results,
) -> Option<String> {
    let place = results.failure.as_ref()?.place;
    let first = Some(cases.get(place)?.case).filter(|case| fuzz::has_made(case))?;
    let mut smallest = first.clone();
    let (fuzzer, spent, mut tried) = (plan.fuzzer.as_ref()?, Cell::new(0.0), HashSet::new());
    // A smaller input is further from any limit, and each try would take all of that limit.
    while let Verdict::Wrong | Verdict::Crash = results.cases[place].verdict {
        let failed = &results.cases[place];
        let has_time = |_: &Case| spent.get() < MOST_CPU_MS && !judge.is_abandoned();
        let is_new = |case: &Case| {
            tried.len() < MOST_TRIES && tried.insert((case.input.clone(), case.args.clone()))
        };
        let fails_alike = |case: Case| {
            let report = run(plan, judge, &case, results)?;
            spent.set(spent.get() + report.cpu_ms);
            (report.verdict == failed.verdict && report.reason == failed.reason)
                .then_some((case, report))
        };
        let smaller = fuzzer.smaller(&smallest).into_iter().take_while(has_time);
        let Some((case, report)) = smaller.filter(is_new).find_map(fails_alike) else {
            break;
        };
        (smallest, results.cases[place]) = (case, report);
    }
    Some(format!(
        "the input of {} is made up, and may break a rule of the post that the examples do not show",
        smallest.name
    ))
}

/// The result of one more case under the same convention, unless the ungolfed version fails on it.
fn run(plan: &Plan, judge: Judge, case: &Case, earlier: &Results) -> Option<CaseReport> {
    let prepared = plan.prepare(case).ok()?;
    let judge = Judge {
        prepare: &|_| Ok(prepared.task(case)),
        ..judge
    };
    let mut results = earlier.restarted();
    let (tier, index) = (Tier::Required, None);
    let only = [ListedCase { case, tier, index }];
    judge.run_cases(&only, &mut results, &|_, _| false);
    results.cases.pop()
}
