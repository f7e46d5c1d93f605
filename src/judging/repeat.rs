//! Runs each case of a random challenge many times: every output must be right, and they must vary.

use std::cmp::Reverse;

use itertools::Itertools;

use super::case::{CaseResult, Judge};
use super::case_list::ListedCase;
use super::results::Results;
use super::shared::passes;
use super::survivors::Survivors;
use super::valid;
use crate::case::Expected;
use crate::challenge::prepared::PreparedCase;
use crate::outcome::{Tier, Verdict};
use crate::program::{Captured, Run, describe};
use crate::reference::Rejection;
use crate::visible::excerpt;

const MISSING: &str = "repeat.missing";
const CONSTANT: &str = "repeat.constant";

/// One case's different runs, each with how often it came up.
type Tally = Vec<(Captured, usize)>;

type Given<'a> = (ListedCase<'a>, PreparedCase<'a>);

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
    let (passed, last) = (results.passed(), results.cases.last());
    let is_whole =
        passed == cases.len() || last.is_some_and(|own| own.verdict == Verdict::Unfinished);
    let lacking = (judge.conventions).lacking(Some(&results.input), results.survivors.leader());
    if !judge.is_entry || !is_whole || !lacking.is_empty() {
        return;
    }
    results.survivors.keep_only(results.kind());
    let ready = cases[..passed].iter().map(|&own| (judge.prepare)(own));
    let ready = Vec::from_iter(ready.map_while(Result::ok));
    let tallies = (judge.pool).map(ready.len(), |at| tally(judge, results, ready[at], times));
    if let Some(predicate) = judge.checking.predicate {
        let checks = ready.iter().map(|&case| (&results.survivors, case));
        let runs = (checks.zip(&tallies))
            .flat_map(|(check, all)| all.iter().map(move |own| (check, &own.0)));
        valid::ask_ahead(predicate, judge.conventions.dialect(), runs);
    }

    // A few chosen cases may be just those whose output cannot vary.
    let all = judge.checking.challenge.cases.iter();
    let is_narrowed = cases.len() < all.filter(|own| own.tier == Tier::Required).count();
    let mut has_varied = false;
    for (place, (&case, tally)) in ready.iter().zip(&tallies).enumerate() {
        let listed = cases[place];
        let wrong = tally.iter().find_map(|(ran, _)| {
            let result = replay(*judge, (listed, case), results, ran);
            (!passes(&mut results.survivors, listed, &result)).then_some(result)
        });
        let counts = counts(judge, &results.survivors, tally);
        has_varied |= counts.len() > 1;
        let lacking = |reason, what: &str| {
            let rejection = Rejection::new(reason, format!("{what} {times} runs"));
            results.survivors.rejected(&rejection).into()
        };
        let failure = match (wrong, missing(*judge, (listed, case), results, tally)) {
            (Some(wrong), _) => wrong,
            (_, Some(output)) => lacking(MISSING, &format!("{output} never came up in")),
            _ if has_varied || place + 1 < ready.len() || is_narrowed => continue,
            _ => lacking(CONSTANT, "each case gave one output in all its"),
        };
        results.overturn(judge, cases, place, &failure);
        let counts = describe::text("counts", describe::start_of(&counts.join("\n")));
        return results.cases[place].evidence.extend(counts);
    }
}

fn tally(judge: &Judge, results: &Results, case: PreparedCase, times: usize) -> Tally {
    let runs = judge.capture_all(&results.input, &vec![case; times], true);
    let runs = runs.unwrap_or_else(|error| {
        let (run, printed) = (Run::ended(error.into()), Vec::new());
        vec![Some(Captured { run, printed })]
    });
    let groups = (runs.into_iter().flatten()).into_group_map_by(|Captured { run, printed }| {
        let returned = run.returned.as_ref().map(|own| own.json.clone());
        let ending = (describe::words(&run.ending), run.stderr.clone());
        (returned, printed.clone(), run.arguments.clone(), ending)
    });
    let groups = groups.into_iter().sorted_by(|a, b| a.0.cmp(&b.0));
    Vec::from_iter(groups.map(|(_, mut alike)| (alike.swap_remove(0), alike.len() + 1)))
}

/// Checks a run that has been made.
fn replay(judge: Judge, (listed, case): Given, results: &Results, ran: &Captured) -> CaseResult {
    let judge = Judge {
        executor: ran,
        prepare: &|_| Ok(case),
        ..judge
    };
    judge.run_fresh((listed, &results.input, &results.survivors))
}

/// The first of a case's several written outputs that never came up.
fn missing(
    mut judge: Judge,
    (listed, case): Given,
    results: &Results,
    tally: &Tally,
) -> Option<String> {
    judge.checking.predicate = None;
    let has_come_up = |output: &String| {
        let mut only = case.case.clone();
        only.expected = Expected::Outputs(vec![output.clone()]);
        let given = (listed, PreparedCase::as_written(&only));
        let mut replayed = tally
            .iter()
            .map(|own| replay(judge, given, results, &own.0));
        replayed.any(|result| passes(&mut results.survivors.clone(), listed, &result))
    };
    let mut alternatives = case.outputs().iter().filter(|_| case.outputs().len() > 1);
    Some(excerpt(
        alternatives.find(|own| !has_come_up(own))?.trim_end(),
        60,
    ))
}

/// A line for each different answer, the commonest first.
fn counts(judge: &Judge, survivors: &Survivors, tally: &Tally) -> Vec<String> {
    let answer = |ran| judge.answer_in(survivors.leader()?, ran);
    let counts = tally.iter().map(|(ran, count)| (answer(ran), *count));
    let counts = counts.into_grouping_map().sum().into_iter();
    let sorted = counts.sorted_by_key(|(answer, count)| (Reverse(*count), answer.clone()));
    let shown =
        |answer: Option<Vec<u8>>| answer.map_or("no answer".to_owned(), |own| excerpt(own, 60));
    Vec::from_iter(sorted.map(|(answer, count)| format!("{count} × {}", shown(answer))))
}
