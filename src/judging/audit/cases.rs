//! Checks a challenge's cases against its validator, its reference, and one another.

use std::collections::HashMap;

use anyhow::{Result, bail};

use super::findings::{Findings, Severity};
use crate::case::{Case, Chance, Expected};
use crate::challenge::prepared::PreparedCase;
use crate::judging::prepare::Plan;
use crate::judging::schedule::Pool;
use crate::outcome::Tier;

/// Prepares every case as a run would, and gives those for which that works.
pub fn prepare<'a>(plan: &'a Plan, pool: &Pool, findings: &mut Findings) -> Vec<PreparedCase<'a>> {
    let cases = &plan.challenge.cases;
    let (mut prepared, mut failed) = (Vec::new(), Vec::new());
    for (case, result) in cases
        .iter()
        .zip(pool.map(cases.len(), |index| plan.task(index)))
    {
        match result {
            Ok(ready) => prepared.push(ready),
            Err(error) => failed.push((case, format!("{error:#}"))),
        }
    }
    findings.of_cases(Severity::Fault, "cannot be judged", failed);
    prepared
}

/// A run trusts what is written down, so only an audit shows it to the validator and the reference.
pub fn check_written(plan: &Plan, prepared: &[PreparedCase], pool: &Pool, findings: &mut Findings) {
    let written = prepared
        .iter()
        .filter(|ready| ready.case.chance != Chance::Random);
    let written = Vec::from_iter(written.copied());
    let results = pool.map(written.len(), |place| {
        let ready = written[place];
        (plan.validate_input(&ready), against_reference(plan, ready))
    });
    let [mut illegal, mut contradicted, mut unchecked] = [const { Vec::new() }; 3];
    for (ready, (legality, agreement)) in written.iter().zip(results) {
        let at = |detail: String| (ready.case, format!("{}: {detail}", ready.case.origin));
        illegal.extend(legality.err().map(|error| at(format!("{error:#}"))));
        match agreement {
            Ok(difference) => contradicted.extend(difference.map(at)),
            // A reference need not be fast enough for a stretch case whose output is given.
            Err(error) if ready.case.tier == Tier::Stretch => {
                unchecked.push((ready.case, format!("{error:#}")))
            }
            Err(error) => contradicted.push((ready.case, format!("{error:#}"))),
        }
    }
    findings.of_cases(Severity::Fault, "has an illegal input", illegal);
    findings.of_cases(Severity::Fault, "and the reference disagree", contradicted);
    findings.of_cases(Severity::Warning, "is beyond the reference", unchecked);
}

/// Two cases with one input must have an output in common, or no program could pass.
pub fn check_agreement(plan: &Plan, prepared: &[PreparedCase], findings: &mut Findings) {
    let mut alike: HashMap<_, Vec<PreparedCase>> = HashMap::new();
    let mut contradictions: Vec<(&Case, String)> = Vec::new();
    for &later in prepared.iter().filter(|ready| ready.instance.is_none()) {
        // Where answers take values, `1,2` and `1, 2` are one input.
        let input = match &later.case.call {
            Some(values) if plan.challenge.flexible => values.join("\0"),
            _ => later.input_text().to_owned(),
        };
        let earlier = alike.entry((&later.case.args, input)).or_default();
        if earlier.iter().any(|other| other.expected == later.expected) {
            continue;
        }
        let agrees = |a: PreparedCase, b: PreparedCase| {
            a.case.answer_file && plan.has_outside_checker()
                || !matches!(difference(plan, a.expected, b), Ok(Some(_)))
        };
        let other = earlier
            .iter()
            .find(|&&other| !agrees(other, later) && !agrees(later, other));
        contradictions.extend(other.map(|other| {
            let (here, there) = (&later.case.origin, &other.case.origin);
            (
                later.case,
                format!("{here} and {there} have the same input, and no output in common"),
            )
        }));
        earlier.push(later);
    }
    findings.of_cases(
        Severity::Fault,
        "contradicts an earlier one",
        contradictions,
    );
}

fn against_reference(plan: &Plan, ready: PreparedCase) -> Result<Option<String>> {
    if ready.case.expected == Expected::Missing || ready.instance.is_some() {
        return Ok(None);
    }
    match plan.ask_reference(ready)? {
        Some(answer) => difference(plan, &answer, ready),
        None => Ok(None),
    }
}

/// Why a case would accept none of these answers, if it would not.
fn difference(plan: &Plan, answers: &Expected, ready: PreparedCase) -> Result<Option<String>> {
    let outputs = match (answers, ready.expected) {
        (Expected::Missing, _) => return Ok(None),
        (Expected::Decision(given), Expected::Decision(wanted)) => {
            return Ok((given != wanted).then(|| format!("expected {wanted}, got {given}")));
        }
        (Expected::Outputs(outputs), _) => outputs,
        _ => bail!("a decision stands beside an output"),
    };
    let mut first = None;
    for output in outputs {
        let ended = ready.case.added_newline.then(|| format!("{output}\n"));
        for output in [output].into_iter().chain(&ended) {
            match plan.checking().check(ready, output.as_bytes())?.rejection {
                Some(rejection) => _ = first.get_or_insert(rejection.message),
                None => return Ok(None),
            }
        }
    }
    Ok(first)
}
