//! What to tell a golfer whose submission fails for a reason that its output does not show.

use super::chosen::Chosen;
use super::results::Results;
use crate::convention::Invocation;
use crate::outcome::Verdict;

/// A hint for the first failure, if there is one to give. A contest takes no driver.
pub fn on_failure(chosen: &Chosen, results: &Results, in_contest: bool) -> Option<String> {
    let (failure, conventions) = (results.failure.as_ref()?, chosen.judge.conventions);
    let (submission, language) = (conventions.submission, &conventions.submission.language);
    let has_passed = (results.cases.iter()).any(|case| case.verdict == Verdict::Pass);
    if !matches!(failure.verdict, Verdict::Wrong | Verdict::Crash) {
        return None;
    }
    if results.input.is_function() {
        let example = conventions.harness?.driver.as_ref()?;
        let is_misfit = !has_passed && !failure.is_typed() && failure.run.loaded.is_some();
        return (is_misfit && !in_contest && submission.sidecar.driver.is_none()).then(|| {
            format!("if it takes or gives its values in another way, call it as f from a driver: --driver '{example}'")
        });
    }
    let case = (chosen.judge.prepare)(*chosen.cases.get(failure.place)?).ok()?;
    let Invocation::Program { stdin, .. } = conventions.invocation(&results.input, &case)? else {
        return None;
    };
    let needs_line_end = language.needs_line_end.as_ref();
    if !stdin.is_empty()
        && !stdin.ends_with('\n')
        && needs_line_end.is_some_and(|own| own.is_in(&submission.source))
    {
        return Some(
            "this input has no final newline, so a loop over its lines skips the last one"
                .to_owned(),
        );
    }
    let is_idle = failure.was_silent && !has_passed;
    (is_idle && conventions.harness.is_none()).then(|| {
        format!("the judge cannot call a function in {}; if this is one, call it from a header and a footer in its sidecar", language.name)
    })
}
