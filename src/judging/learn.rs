//! Takes a second look at a puzzle's failure, in an output format that has to be learnt.
//!
//! Learning makes the cases run one at a time, so it waits until the usual format fails.

use std::cmp::Reverse;

use super::case::Judge;
use super::case_list::ListedCase;
use super::results::Results;
use super::survivors::{Finding, Survivors};
use crate::convention::{OutputFormat, Source, Style};
use crate::outcome::Verdict;
use crate::search::Failure;

/// The results of a learnt format, if they get further than those that `failed`.
pub fn better_than<'a>(
    judge: &Judge<'a>,
    cases: &[ListedCase<'a>],
    failed: &Results,
    progress: &(dyn Fn(&Results) + Sync),
) -> Option<Results> {
    let (declared, challenge) = (judge.conventions.declared, judge.checking.challenge);
    let is_open =
        challenge.flexible && declared.output_format.is_none() && declared.output_words.is_none();
    let puzzle = challenge.puzzle()?;
    let failure = failed.failure.as_ref()?;
    let has_answered = matches!(failure.verdict, Verdict::Wrong | Verdict::Crash);
    if !is_open || !has_answered || puzzle.other_formats().learnt.is_none() {
        return None;
    }
    let formats = first_guesses(judge, cases[failure.place], failed, failure)?;
    let mut results = Results::new(failed.input.clone(), Survivors::learnt(formats));
    judge.run_cases(cases, &mut results, &|results, verdict| {
        progress(results);
        verdict == Verdict::Pass
    });
    let words = results.output().and_then(OutputFormat::words);
    results.doubt =
        (words.is_some_and(|words| puzzle.may_be_a_slip(&words))).then(|| failure.summary.clone());
    // A limit comes nearest, since nothing that was printed is wrong.
    let distance =
        |own: &Failure| Some(own.distance).filter(|&it| it > 0 && !own.verdict.is_limit());
    let rank = |own: &Failure| (own.place, Reverse(distance(own)));
    let is_further = (results.failure.as_ref()).is_none_or(|own| rank(own) > rank(failure));
    is_further.then_some(results)
}

/// The formats that explain a failure better than the usual one, unless there are none. Learning
/// starts from these, so a format that only excuses one mistake is soon contradicted.
fn first_guesses<'a>(
    judge: &Judge<'a>,
    listed: ListedCase<'a>,
    failed: &Results,
    failure: &Failure,
) -> Option<Vec<String>> {
    let unknown = OutputFormat::new(Source::Printed, Style::Learnt(Vec::new()));
    let mut check = (judge.checking).start((judge.prepare)(listed).ok()?, &unknown.style);
    _ = check.feed(failure.printed.as_bytes());
    let has_fault = check.has_fault();
    let mut seen = check.finish().ok().filter(|_| !failure.was_silent)?;
    // The program was stopped, or only the start of its output was kept, so it is run again.
    if seen.rejection.is_some() && !has_fault {
        let both = Survivors::new(vec![failure.output.clone()?, unknown]);
        let result = judge.run_fresh((listed, &failed.input, &both));
        seen = match &result.findings[..] {
            // A program that is right only some of the time gets no second try.
            [(_, usual), _] if usual.is_right() && failure.distance == 0 => return None,
            [_, (_, Finding::Checked(own))] => own.clone(),
            [_, _] => Default::default(),
            _ => return None,
        };
    }
    let is_nearer = (seen.rejection).is_none_or(|own| own.distance < failure.distance);
    is_nearer.then_some(seen.learnt)
}
