//! Runs a list of cases under one input format, and records them in order.

use parking_lot::Mutex;

use super::case::{CaseResult, Job, Judge};
use super::case_list::ListedCase;
use super::results::Results;
use super::schedule::IsWanted;
use super::shared::{self, LEAST_SHUFFLED};
use crate::challenge::Calls;
use crate::exec::Company;
use crate::outcome::{Tier, Verdict};
use crate::program::Options;

/// Hears of each case once it is recorded, and says whether to go on.
pub type GoOn<'a> = &'a (dyn Fn(&Results, Verdict) -> bool + Sync);

impl<'a> Judge<'a> {
    /// Runs the cases that `results` does not hold yet, for as long as `go_on` says after each.
    pub fn run_cases(&self, cases: &[ListedCase<'a>], results: &mut Results, go_on: GoOn) {
        // Made-up stretch cases are many and small, so they too share a process.
        let is_small = |own: &&ListedCase| own.tier == Tier::Required || own.case.is_made_up;
        let required = &cases[..cases.iter().take_while(is_small).count()];
        let is_shared = required.len() >= LEAST_SHUFFLED || self.demands_reuse();
        match self.checking.challenge.calls {
            _ if !results.input.is_function() || !results.cases.is_empty() => {}
            Calls::Reused => return self.run_reused(cases, results, go_on),
            Calls::Shared if is_shared => {
                let standing = shared::run(self, required, results);
                let enter = |(&listed, result)| self.enter(listed, result, results, go_on);
                if !required.iter().zip(&standing).all(enter) {
                    return;
                }
            }
            _ => {}
        }
        self.run_each(cases, results, go_on);
    }

    /// Records a case, and tells whether to go on.
    fn enter(
        &self,
        listed: ListedCase<'a>,
        result: &CaseResult,
        results: &mut Results,
        go_on: GoOn,
    ) -> bool {
        let verdict = results.enter(self, listed, result);
        !self.is_abandoned() && go_on(results, verdict)
    }

    fn run_each(&self, cases: &[ListedCase<'a>], results: &mut Results, go_on: GoOn) {
        let (input, options) = (results.input.clone(), Options::fresh(self.limits));
        let mut wants_more = true;
        while wants_more && results.cases.len() < cases.len() {
            // Formats that no longer fit need not be checked.
            let latest = Mutex::new(results.survivors.clone());
            let run = |place: usize, options, is_wanted: IsWanted| {
                let survivors = latest.lock().clone();
                self.run_one((cases[place], &input, &survivors), options, is_wanted)
            };
            // A format that is being learnt starts each case from what the last one left of it.
            let is_learning = (results.survivors.leader()).is_some_and(|own| own.is_learnt());
            let start = results.cases.len();
            let mut kept_waiting = None;
            self.pool.in_order(
                start..if is_learning { start + 1 } else { cases.len() },
                |place, is_wanted| run(place, options, is_wanted),
                |place, result| {
                    kept_waiting = result.run.was_kept_waiting().then_some(place);
                    wants_more =
                        kept_waiting.is_none() && self.enter(cases[place], &result, results, go_on);
                    latest.lock().clone_from(&results.survivors);
                    wants_more
                },
            );
            // The later cases have been stopped, so only this one is run again, alone.
            if let Some(place) = kept_waiting {
                let company = Company::Alone;
                let result = run(place, Options { company, ..options }, &|| true);
                wants_more = self.enter(cases[place], &result, results, go_on);
            }
        }
    }

    fn run_reused(&self, cases: &[ListedCase<'a>], results: &mut Results, go_on: GoOn) {
        let blank = results.clone();
        let job = |&own| (own, &blank.input, &blank.survivors);
        let jobs: Vec<Job> = cases.iter().map(job).collect();
        let shared = Options::sharing(self.limits, true);
        for company in [Company::Any, Company::Alone] {
            let mut was_kept_waiting = false;
            results.clone_from(&blank);
            let options = Options { company, ..shared };
            self.run_jobs(&jobs, options, &|| true, &mut |place, result| {
                was_kept_waiting = result.run.was_kept_waiting();
                !was_kept_waiting && self.enter(cases[place], &result, results, go_on)
            });
            if !was_kept_waiting {
                return;
            }
        }
    }
}
