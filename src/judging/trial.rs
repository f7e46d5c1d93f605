//! Tells the search how one format fared, and settles which of its output formats to believe.

use itertools::Itertools;

use super::case::Judge;
use super::case_list::ListedCase;
use super::results::{Results, Setback};
use crate::case::Expected;
use crate::convention::{Kind, Source};
use crate::search::Trial;

/// An output of up to this many bytes, such as `0` or `[1]`, may be given by chance.
const EASY_TO_HIT: usize = 4;
/// So many cases of a decision may pass by chance, in one of many conventions.
const LUCKY_STREAK: usize = 7;

/// Ends a probe of these cases. A pass that takes more than a spelling is marked so, and a failure
/// goes back to the plainer output format if the other got further only by luck.
pub fn conclude(judge: &Judge, cases: &[ListedCase], results: &mut Results) -> Trial {
    let mut passed = results.passed();
    let (kind, has_failed) = (results.kind(), results.failure.is_some());
    let is_constant = is_constant(&cases[..passed]);
    let are_alike = judge.conventions.expected.are_alike;
    let is_guess = !results.input.is_plain() || kind != Kind::Spelling;
    let may_be_luck = are_alike && is_guess && passed <= LUCKY_STREAK;
    let (input, leader) = (&results.input, results.survivors.leader());
    let is_by_status = leader.is_some_and(|own| own.source == Source::Status);
    let is_easy = are_alike || judge.is_decision() || is_by_status || input.is_far_fetched();
    let mut is_credible = !is_constant || !is_easy;
    let lacking = judge.conventions.lacking(Some(input), leader);
    let needs_flags = !lacking.is_empty() && !has_failed && passed == cases.len() && !is_constant;
    let flags = needs_flags.then(|| lacking.iter().map(|own| own.flag()).join(" "));
    // A program that decides and prints nothing can only mean its status.
    let may_mean_status = is_by_status && judge.is_decision() && !input.is_function();
    let is_nearer = |setback: &Setback| match kind {
        Kind::Intent => !is_credible || may_be_luck,
        _ if may_mean_status && setback.failure.was_silent => false,
        _ => !is_credible && (is_by_status || setback.failure.is_typed()),
    };
    let goes_back = has_failed && results.setback.as_deref().is_some_and(is_nearer);
    results.survivors.keep_only(kind);
    match (results.setback.take().map(|own| *own), kind) {
        (setback, Kind::Intent) if !has_failed => {
            let copies = || "as written, it could pass by handing its input back".to_owned();
            results.doubt = Some(setback.map_or_else(copies, |own| own.failure.summary))
        }
        (Some(setback), _) if goes_back || kind == Kind::Freedom => {
            (passed, is_credible) = (setback.failure.place, is_credible || !has_failed);
            results.cases.splice(passed.., [setback.report]);
            (results.survivors, results.failure) = (setback.formats, Some(setback.failure));
            results.survivors.keep_only(results.kind());
        }
        _ => {}
    }
    Trial {
        passed,
        is_credible,
        may_be_luck,
        flags,
        failure: results.failure.clone(),
        slowest: results.slowest(),
        ..Trial::default()
    }
}

/// Whether a short answer that never changes would have passed these cases.
fn is_constant(passed: &[ListedCase]) -> bool {
    let expected = passed.iter().map(|listed| &listed.case.expected);
    let is_easy_to_hit = |expected: &Expected| match expected {
        Expected::Outputs(outputs) => outputs[0].trim().len() <= EASY_TO_HIT,
        other => *other != Expected::Missing,
    };
    expected.clone().all_equal() && expected.take(1).all(is_easy_to_hit)
}
