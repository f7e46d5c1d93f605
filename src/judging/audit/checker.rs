//! Tries on a challenge the answers that do no work: nonsense, nothing, the input, and a table.

use std::collections::HashSet;

use itertools::Itertools;

use super::findings::{Findings, Severity};
use crate::case::Chance;
use crate::challenge::Checker;
use crate::challenge::prepared::PreparedCase;
use crate::judging::prepare::Plan;
use crate::outcome::Tier;

/// Words, and numbers, since a checker may well insist on the form of an output and on no more.
const NONSENSE: [&str; 2] = ["qzx vjk wpf\n", "-987654321\n"];

pub fn check(plan: &Plan, prepared: &[PreparedCase], findings: &mut Findings) {
    let is_required = |ready: &&PreparedCase| ready.case.tier == Tier::Required;
    let required = Vec::from_iter(prepared.iter().filter(is_required).copied());
    let Some(&first) = required.first() else {
        return;
    };
    warn_of_a_table(plan, &required, findings);
    if let Checker::Decision { .. } | Checker::Puzzle(..) = plan.challenge.checker {
        return;
    }
    let verdict = |ready, output: &str| plan.checking().check(ready, output.as_bytes());
    let passes = |output: &dyn Fn(&PreparedCase) -> String| {
        let mut verdicts = required.iter().map(|ready| verdict(*ready, &output(ready)));
        verdicts.all(|verdict| verdict.is_ok_and(|it| it.rejection.is_none()))
    };

    let accepted = Vec::from_iter(NONSENSE.iter().filter(|it| passes(&|_| it.to_string())));
    if let Some(output) = accepted.first().map(|output| output.trim_end()) {
        let is_lax = accepted.len() == NONSENSE.len();
        let what = if is_lax { "anything" } else { "nonsense" };
        let fault = format!("the checker accepts {what}: the output `{output}` passes every case");
        return findings.fault(fault);
    }
    let mut outputs = NONSENSE.into_iter().chain([""]);
    if let Some(error) = outputs.find_map(|output| verdict(first, output).err()) {
        let problem = "gets `error`, not `wrong`, for a malformed output";
        findings.of_cases(Severity::Warning, problem, vec![(first.case, error)]);
    }
    if passes(&|_| String::new()) {
        findings.warn("a program that prints nothing would pass");
    } else if passes(&|ready| ready.as_lines()) {
        findings.warn("a copy of the input would pass");
    } else if let Some(output) = first.outputs().first()
        && !required.iter().map(PreparedCase::as_lines).all_equal()
        && passes(&|_| output.clone())
    {
        findings.warn("one output, whatever the input, would pass");
    }
}

fn warn_of_a_table(plan: &Plan, required: &[PreparedCase], findings: &mut Findings) {
    let is_fixed = |ready: &&PreparedCase| ready.case.chance == Chance::Fixed;
    let known = HashSet::<_>::from_iter(required.iter().filter(is_fixed).map(|it| it.as_lines()));
    let is_new = |ready: &PreparedCase| {
        ready.case.chance == Chance::Varied
            || ready.instance.is_some() && !is_fixed(&ready)
            || !known.contains(&ready.as_lines())
    };
    // Where there is no input, printing a fixed text is the task.
    let is_blank = |it: &PreparedCase| it.instance.is_none() && it.as_lines().trim().is_empty();
    let is_secret = |it: &PreparedCase| plan.challenge.rules.is_secret(&it.case.name);
    if required.iter().all(is_blank) || required.iter().any(is_secret) {
        return;
    }
    let why = match plan.workspace.config.seed {
        _ if !required.iter().any(is_new) => {
            "every required input is written down; add random or secret cases"
        }
        Some(_) => "judge.toml fixes the seed, so anyone can work out the random cases",
        None => return,
    };
    findings.warn(format!("a table of answers would pass, since {why}"));
}
