//! Checks a challenge's cases against its validator, its reference and one another, and their generator.

use std::collections::HashMap;

use anyhow::{Result, anyhow, bail};
use itertools::Itertools;

use super::findings::Findings;
use super::findings::Severity::{Fault, Warning};
use crate::case::{Chance, Expected};
use crate::challenge::prepared::PreparedCase;
use crate::judging::prepare::Plan;
use crate::judging::schedule::Pool;
use crate::outcome::Tier;

/// The seeds are fixed, so that a sound generator never fails by chance.
const REPEATED_SEEDS: u64 = 3;
const VARIED_SEEDS: u64 = 20;

/// Prepares every case as a run would, and gives those for which that works.
pub fn prepare<'a>(plan: &'a Plan, pool: &Pool, findings: &mut Findings) -> Vec<PreparedCase<'a>> {
    let cases = &plan.challenge.cases;
    let prepare = |index| plan.task(index).map_err(|error| (&cases[index], error));
    let results = pool.map(cases.len(), prepare);
    let (prepared, failed) = results.into_iter().partition_result();
    findings.of_cases(Fault, "cannot be judged", failed);
    prepared
}

/// A run trusts what is written down, so only an audit shows it to the validator and the reference.
pub fn check_written(plan: &Plan, prepared: &[PreparedCase], pool: &Pool, findings: &mut Findings) {
    let is_written = |ready: &&PreparedCase| ready.case.chance != Chance::Random;
    let written = Vec::from_iter(prepared.iter().filter(is_written));
    let check = |ready| (plan.validate_input(ready), against_reference(plan, *ready));
    let results = pool.map(written.len(), |place| check(written[place]));
    let [mut illegal, mut contradicted, mut unchecked] = [const { Vec::new() }; 3];
    for (&PreparedCase { case, .. }, (legality, agreement)) in written.into_iter().zip(results) {
        if let Err(error) = legality {
            illegal.push((case, error.context(case.origin.clone())));
        }
        match agreement {
            Ok(None) => {}
            Ok(Some(how)) => contradicted.push((case, anyhow!("{}: {how}", case.origin))),
            // A reference need not be fast enough for a stretch case whose output is given.
            Err(error) if case.tier == Tier::Stretch => unchecked.push((case, error)),
            Err(error) => contradicted.push((case, error)),
        }
    }
    findings.of_cases(Fault, "has an illegal input", illegal);
    findings.of_cases(Fault, "and the reference disagree", contradicted);
    findings.of_cases(Warning, "is beyond the reference", unchecked);
}

/// Two cases with one input must have an output in common, or no program could pass.
pub fn check_agreement(plan: &Plan, prepared: &[PreparedCase], findings: &mut Findings) {
    let mut alike: HashMap<_, Vec<PreparedCase>> = HashMap::new();
    let mut contradictions = Vec::new();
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
            a.case.answer_file && plan.checking().outside.is_some()
                || !matches!(difference(plan, a.expected, b), Ok(Some(_)))
        };
        let contradicts = |other: &&_| !agrees(**other, later) && !agrees(later, **other);
        if let Some(other) = earlier.iter().find(contradicts) {
            let (here, there) = (&later.case.origin, &other.case.origin);
            let fault = anyhow!("{here} and {there} have the same input, and no output in common");
            contradictions.push((later.case, fault));
        }
        earlier.push(later);
    }
    findings.of_cases(Fault, "contradicts an earlier one", contradictions);
}

fn against_reference(plan: &Plan, ready: PreparedCase) -> Result<Option<String>> {
    match &plan.reference {
        Some(own) if ready.case.expected != Expected::Missing && ready.instance.is_none() => {
            difference(plan, &own.expected(plan.checking(), ready)?, ready)
        }
        _ => Ok(None),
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

/// Checks that a generator's input depends on its seed, and on nothing else.
pub fn check_generator(plan: &Plan) -> Result<()> {
    const FAULT: &str = "the generator ignores its seed";
    if plan.challenge.generator.is_none() {
        return Ok(());
    }
    let (mut first, mut varies) = (None, false);
    for seed in 1..=VARIED_SEEDS {
        let input = plan.generate(seed, None)?;
        if seed <= REPEATED_SEEDS && plan.generate(seed, None)? != input {
            bail!(
                "{FAULT}: given {seed} twice, it printed two different inputs, so no failure could be reproduced"
            );
        }
        varies |= *first.get_or_insert_with(|| input.clone()) != input;
        if varies && seed >= REPEATED_SEEDS {
            return Ok(());
        }
    }
    bail!("{FAULT}: it printed the same input for each of {VARIED_SEEDS} seeds")
}
