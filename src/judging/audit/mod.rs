//! Looks for a setter's mistakes in a challenge.

mod cases;
mod checker;
mod findings;

use std::sync::Arc;

use anyhow::Result;

use super::prepare::Plan;
use super::schedule::Pool;
use super::source_rules;
use crate::challenge::Challenge;
use crate::program::Workspace;
use findings::Findings;

pub use findings::{Finding, Severity};

/// All that is wrong with a challenge, and then all that is doubtful. Unless `reveal` is set,
/// nothing that is said quotes a secret case.
pub fn audit(
    challenge: Challenge,
    seed: u64,
    reveal: bool,
    workspace: &Arc<Workspace>,
    pool: &Pool,
) -> Vec<Finding> {
    let mut findings = Findings::new(challenge.rules.has_secrets() && !reveal);
    let warnings = challenge.notes.iter().chain(&challenge.warnings);
    warnings.for_each(|warning| findings.warn(warning));
    let plan = || -> Result<Plan> {
        source_rules::languages(&challenge.rules, &workspace.config)?;
        let plan = Plan::new(challenge, seed, &Default::default(), Arc::clone(workspace))?;
        plan.check_outputs()?;
        Ok(plan)
    };
    match plan() {
        Err(error) => findings.fault(format!("{error:#}")),
        // Its one case is made from each submission.
        Ok(plan) if plan.challenge.rules.quine => {}
        Ok(plan) => {
            if let Err(error) = cases::check_generator(&plan) {
                findings.fault(format!("{error:#}"));
            }
            let prepared = cases::prepare(&plan, pool, &mut findings);
            cases::check_written(&plan, &prepared, pool, &mut findings);
            cases::check_agreement(&plan, &prepared, &mut findings);
            checker::check(&plan, &prepared, &mut findings);
        }
    }
    findings.all.sort_by_key(|finding| finding.severity);
    findings.all
}
