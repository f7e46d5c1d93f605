//! Adds to a plan the cases that `--inputs` and `--fuzz` make up.

use anyhow::{Context, Result, ensure};

use super::prepare::{Plan, Prepared};
use super::schedule::Pool;
use crate::amount::counted;
use crate::case::Case;
use crate::challenge::prepared::PreparedCase;
use crate::fuzz::{FUZZ, Fuzzer, RANGE};
use crate::outcome::Settings;

pub fn add(plan: &mut Plan, settings: &Settings, pool: &Pool) -> Result<()> {
    let mut all = Vec::new();
    if let Some((first, last)) = settings.inputs {
        all.extend(in_range(plan, (first, last), pool).context(RANGE)?);
    }
    if let Some(count) = settings.fuzz {
        all.extend(fuzzed(plan, count, pool).context(FUZZ)?);
    }
    plan.insert(all);
    Ok(())
}

/// A made-up input is shown, and has words of those that it was learnt from, so none is secret.
pub fn fuzzer(plan: &Plan) -> Result<Fuzzer> {
    let is_public = |case: &&Case| !plan.challenge.rules.is_secret(&case.name);
    Fuzzer::new(plan.challenge.cases.iter().filter(is_public))
}

fn in_range(
    plan: &mut Plan,
    (mut first, last): (i64, i64),
    pool: &Pool,
) -> Result<Vec<(Case, Prepared)>> {
    if plan.challenge.sequence {
        // A term before the first would change what the others' numbers mean.
        let is_zero = |case: &Case| PreparedCase::as_written(case).arguments(true) == ["0"];
        first = first.max(i64::from(!plan.challenge.cases.iter().any(is_zero)));
    }
    let made = fuzzer(plan)?.range(first..=last)?;
    answered(plan, RANGE, made, pool)
}

fn fuzzed(plan: &mut Plan, count: usize, pool: &Pool) -> Result<Vec<(Case, Prepared)>> {
    let fuzzer = fuzzer(plan)?;
    let made = fuzzer.cases(count, plan.seed, plan.challenge.sequence);
    ensure!(
        !made.is_empty(),
        "the written inputs leave room for no new one; add a case that differs more"
    );
    if made.len() < count {
        let room = counted(made.len(), "new one");
        (plan.challenge.warnings).push(format!(
            "{FUZZ}: the written inputs leave room for only {room}"
        ));
    }
    plan.fuzzer = Some(fuzzer);
    answered(plan, FUZZ, made, pool)
}

/// The cases with their outputs, less those that the validator or the reference refuses.
fn answered(
    plan: &mut Plan,
    flag: &str,
    made: Vec<Case>,
    pool: &Pool,
) -> Result<Vec<(Case, Prepared)>> {
    ensure!(
        plan.reference.is_some() || plan.challenge.predicate.is_some(),
        "nothing can judge a new input; give an ungolfed version with --against, or a predicate with --valid"
    );
    let prepared = plan.prepare_all(&Vec::from_iter(&made), pool)?;
    let (total, mut kept, mut cause) = (made.len(), Vec::new(), None);
    for (case, prepared) in made.into_iter().zip(prepared) {
        match prepared {
            Ok(prepared) => kept.push((case, prepared)),
            Err(error) => _ = cause.get_or_insert(error),
        }
    }
    match cause {
        Some(cause) if kept.is_empty() => {
            return Err(cause.context("the ungolfed version fails on every made-up input"));
        }
        Some(cause) => plan.challenge.warnings.push(format!(
            "{flag}: dropped {} of {total} inputs; on the first, {}",
            total - kept.len(),
            format!("{cause:#}").lines().next().unwrap_or_default()
        )),
        None => {}
    }
    Ok(kept)
}
