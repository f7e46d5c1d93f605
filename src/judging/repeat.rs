//! Runs each case of a random challenge many times: every output must be right, and they must vary.

use std::cmp::Reverse;

use itertools::Itertools;

use super::case::{CaseResult, Judge};
use super::case_list::{self, ListedCase};
use super::results::Results;
use super::shared::passes;
use super::survivors::{Finding, Survivors};
use super::valid;
use crate::case::{Case, Expected};
use crate::challenge::prepared::PreparedCase;
use crate::checker::Checking;
use crate::outcome::Verdict;
use crate::program::{Captured, Ending, Options, Run, describe};
use crate::reference::Rejection;
use crate::visible::excerpt;

const MISSING: &str = "repeat.missing";
const CONSTANT: &str = "repeat.constant";

/// One case's different runs, each with how often it came up.
type Tally = Vec<(Captured, usize)>;

/// Whether every output was right, and the answer failed all the same. No other convention would help.
pub fn lacks_variety(results: &Results) -> bool {
    let reason = results.cases.last().and_then(|case| case.reason.as_deref());
    matches!(reason, Some(MISSING | CONSTANT))
}

/// If all cases have passed once, one of them may fail after all.
pub fn check<'a>(judge: &Judge<'a>, cases: &[ListedCase<'a>], results: &mut Results) {
    let Some(times) = judge.checking.challenge.repeat else {
        return;
    };
    let passed = results
        .cases
        .iter()
        .take_while(|case| case.verdict == Verdict::Pass)
        .count();
    let is_whole = passed == cases.len()
        || results
            .cases
            .last()
            .is_some_and(|own| own.verdict == Verdict::Unfinished);
    let is_granted = judge
        .conventions
        .lacking(Some(&results.input), results.survivors.leader())
        .is_empty();
    if !judge.is_entry || !is_whole || !is_granted {
        return;
    }
    results.survivors.keep_only(results.kind());
    let ready = Vec::from_iter(
        cases[..passed]
            .iter()
            .map_while(|&listed| (judge.prepare)(listed).ok()),
    );
    let tallies = judge.pool.map(ready.len(), |place| {
        tally(judge, results, ready[place], times)
    });
    let runs = ready
        .iter()
        .zip(&tallies)
        .flat_map(|(&case, tally)| tally.iter().map(move |own| (case, &own.0)));
    if let Some(predicate) = judge.checking.predicate {
        let runs = runs.map(|(case, ran)| ((&results.survivors, case), ran));
        valid::ask_ahead(predicate, judge.conventions.dialect(), runs);
    }

    // A few chosen cases may be just those whose output cannot vary.
    let is_narrowed = cases.len()
        < case_list::required(&case_list::list(
            &judge.checking.challenge.cases,
            None,
            false,
        ));
    let mut has_varied = false;
    for (place, (&case, tally)) in ready.iter().zip(&tallies).enumerate() {
        let listed = cases[place];
        let wrong = tally.iter().find_map(|(ran, _)| {
            let result = replay(*judge, (listed, case), results, ran);
            (!passes(&mut results.survivors, listed, &result)).then_some(result)
        });
        let counts = counts(judge, &results.survivors, tally);
        has_varied |= counts.len() > 1;
        let lacking = |reason, message: String| {
            let finding = Finding::from(Rejection::new(reason, message));
            let findings = results
                .survivors
                .places()
                .map(|own| (own, finding.clone()))
                .collect();
            CaseResult {
                findings,
                ..CaseResult::default()
            }
        };
        let failure = match (wrong, missing(judge, (listed, case), results, tally)) {
            (Some(wrong), _) => wrong,
            (_, Some(output)) => {
                lacking(MISSING, format!("{output} never came up in {times} runs"))
            }
            _ if !has_varied && place + 1 == ready.len() && !is_narrowed => lacking(
                CONSTANT,
                format!("each case gave one output in all its {times} runs"),
            ),
            _ => continue,
        };
        results.cases.truncate(place);
        results.enter(judge, listed.required(), &failure);
        results.cases[place].evidence.extend(describe::text(
            "counts",
            describe::start_of(&counts.join("\n")),
        ));
        return;
    }
}

fn tally(judge: &Judge, results: &Results, case: PreparedCase, times: usize) -> Tally {
    let runs = match judge.capture_all(
        &results.input,
        &vec![case; times],
        judge.may_share(&results.input),
    ) {
        Ok(runs) => runs,
        Err(error) => {
            let run = Run::ended(Ending::Error(format!("{error:#}")));
            vec![Some(Captured {
                run,
                printed: Vec::new(),
            })]
        }
    };
    let groups = runs
        .into_iter()
        .flatten()
        .into_group_map_by(|Captured { run, printed }| {
            let returned = run.returned.as_ref().map(|own| own.json.clone());
            (
                returned,
                printed.clone(),
                run.arguments.clone(),
                describe::words(&run.ending),
                run.stderr.clone(),
            )
        });
    let groups = groups.into_iter().sorted_by(|a, b| a.0.cmp(&b.0));
    groups
        .map(|(_, mut alike)| (alike.swap_remove(0), alike.len() + 1))
        .collect()
}

/// Checks a run that has been made.
fn replay(
    judge: Judge,
    (listed, case): (ListedCase, PreparedCase),
    results: &Results,
    ran: &Captured,
) -> CaseResult {
    let judge = Judge {
        executor: ran,
        prepare: &|_| Ok(case),
        ..judge
    };
    judge.run_one(
        (listed, &results.input, &results.survivors),
        Options::fresh(judge.limits),
        &|| true,
    )
}

/// The first of a case's several written outputs that never came up.
fn missing(
    judge: &Judge,
    (listed, case): (ListedCase, PreparedCase),
    results: &Results,
    tally: &Tally,
) -> Option<String> {
    let judge = Judge {
        checking: Checking {
            predicate: None,
            ..judge.checking
        },
        ..*judge
    };
    let has_come_up = |output: &&String| {
        let only = Case {
            expected: Expected::Outputs(vec![output.to_string()]),
            ..case.case.clone()
        };
        let given = (listed, PreparedCase::as_written(&only));
        tally.iter().any(|(ran, _)| {
            passes(
                &mut results.survivors.clone(),
                listed,
                &replay(judge, given, results, ran),
            )
        })
    };
    let mut alternatives = case.outputs().iter().filter(|_| case.outputs().len() > 1);
    alternatives
        .find(|own| !has_come_up(own))
        .map(|own| excerpt(own.trim_end(), 60))
}

/// A line for each different answer, the commonest first.
fn counts(judge: &Judge, survivors: &Survivors, tally: &Tally) -> Vec<String> {
    let answer = |ran| {
        survivors
            .leader()
            .and_then(|format| judge.answer_in(format, ran))
    };
    let counts = tally
        .iter()
        .map(|(ran, count)| (answer(ran), *count))
        .into_grouping_map()
        .sum();
    let sorted = counts
        .into_iter()
        .sorted_by_key(|(answer, count)| (Reverse(*count), answer.clone()));
    let shown =
        |answer: Option<Vec<u8>>| answer.map_or("no answer".to_owned(), |own| excerpt(own, 60));
    sorted
        .map(|(answer, count)| format!("{count} × {}", shown(answer)))
        .collect()
}
