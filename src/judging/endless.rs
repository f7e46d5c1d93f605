//! Checks that a submission which gives every term of a sequence does not stop at the written ones.

use std::time::Duration;

use super::case::Judge;
use super::case_list::ListedCase;
use super::results::Results;
use crate::amount::counted;
use crate::convention::{Answer, Index};
use crate::program::Ending;
use crate::reference::Rejection;

/// It must give so many more terms, or still be running after so much more time.
const FURTHER_TERMS: usize = 100;
const FURTHER_TIME: Duration = Duration::from_millis(500);

/// If all cases have passed and the submission ends too soon, the last one fails after all.
pub fn check<'a>(judge: &Judge<'a>, cases: &[ListedCase<'a>], results: &mut Results) {
    let is_whole = results.failure.is_none() && results.cases.len() == cases.len();
    let Some(Some(count)) = is_whole.then(|| terms_before_its_end(judge, cases, results)) else {
        return;
    };
    let count = counted(count, "term");
    let message = format!("it ends after {count}, and a sequence has no end");
    let findings = (results.survivors).rejected(&Rejection::new("sequence.ends", message));
    results.overturn(judge, cases, cases.len() - 1, &findings.into());
}

fn terms_before_its_end<'a>(
    judge: &Judge<'a>,
    cases: &[ListedCase<'a>],
    results: &Results,
) -> Option<usize> {
    let conventions = judge.conventions;
    let prepared = cases.iter().flat_map(|&listed| (judge.prepare)(listed));
    let last = prepared.max_by_key(|case| conventions.place(case))?;
    let mut hurried = *judge;
    hurried.limits.cpu = (results.slowest() * 2 + FURTHER_TIME).min(judge.limits.cpu);
    let input = results.input.then(Index::Endless(FURTHER_TERMS));
    let ran = hurried.capture(&input, &last).ok()?;
    let observed = ran.observed();
    let count = match results.output()?.read(&observed, conventions.dialect()) {
        _ if matches!(ran.run.ending, Ending::Stopped | Ending::OverLimit(..)) => return None,
        Answer::Value(terms) => terms.items()?.len(),
        _ => conventions.place(&last)? + 1,
    };
    (count < conventions.terms_wanted(&input, &last)?).then_some(count)
}
