//! Runs what the search asks for, and gives the results of the convention that it chooses.

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::case::{Job, Judge};
use super::case_list::{self, ListedCase};
use super::results::Results;
use super::{endless, learn, repeat, screen, trial};
use crate::challenge::Calls;
use crate::convention::InputFormat;
use crate::outcome::Verdict;
use crate::program::Options;
use crate::search::{Pause, Probe, Search, Space, Trial};

/// How the hint starts that may name the source's functions.
pub const NO_FUNCTION: &str = "no function was called";
const ERRATIC: &str = "its output for one input changes from run to run";

pub type Progress<'a> = &'a (dyn Fn(&Results) + Sync);

impl<'a> Judge<'a> {
    /// Runs the cases, up to the first that does not pass, under the convention that it finds.
    /// `first` are the input formats to start with.
    pub fn detect(
        &self,
        cases: &[ListedCase<'a>],
        first: Vec<InputFormat>,
        progress: Progress,
    ) -> Result<Results> {
        let (conventions, challenge) = (self.conventions, self.checking.challenge);
        let others = |channel, arity| {
            let all = conventions.possible_inputs(channel, arity);
            all.filter(|own| self.is_entry || !own.is_barred).collect()
        };
        let deeper = |input: &InputFormat| conventions.deeper(input);
        let space = Space {
            programs: conventions.programs(),
            others: &others,
            deeper: &deeper,
            harness: conventions.harness,
            source: &conventions.submission.source,
            limits: self.limits,
            shares: challenge.calls != Calls::Fresh,
            required: case_list::required(cases),
            settling: case_list::settling(cases),
            telling: case_list::first_telling(cases),
            is_wary: challenge.flexible
                && self.is_entry
                && challenge.repeat.is_none()
                && conventions.declared.input_words.is_none(),
            are_alike: conventions.expected.are_alike,
        };
        let mut search = Search::new(first, space);
        let mut kept: HashMap<usize, Results> = HashMap::new();
        while let Some(probe) = search.next() {
            if self.is_abandoned()
                && let Some((_, results)) = kept.drain().next()
            {
                return Ok(results);
            }
            match probe {
                Probe::Run { format, pause } => {
                    let mut results = self.blank_results(search.input(format).clone());
                    let trial = self.run_in_full(cases, &mut results, pause, progress);
                    if self.is_abandoned() || repeat::lacks_variety(&results) {
                        return Ok(results);
                    }
                    search.record(format, trial);
                    kept.insert(format, results);
                }
                Probe::Screen {
                    formats,
                    cases: places,
                    budget,
                } => {
                    let chosen =
                        Vec::from_iter(places.iter().map(|&place| cases[place].required()));
                    kept.extend(screen::run(self, &mut search, formats, (&chosen, budget)));
                }
                Probe::Repeat {
                    format,
                    case,
                    times,
                } => {
                    let trial = self.repeat(&kept[&format], cases[case].required(), times);
                    search.record(format, trial);
                }
            }
        }
        let choice = search.finish().context("no convention fits the sidecar")?;
        let results = kept.remove(&choice.format);
        let mut results = results.context("the chosen format was not run")?;
        results.doubt = choice.doubt.or(results.doubt);
        let has_code = !conventions.submission.source.is_empty();
        let why = choice.why_no_function.filter(|_| has_code);
        let dropped = kept
            .iter()
            .filter(|(_, own)| own.survivors.formats.is_empty());
        let dropped = dropped
            .min_by_key(|own| own.0)
            .and_then(|own| own.1.input.words());
        results.hints.extend(itertools::chain!(
            (dropped.filter(|_| results.failure.is_some()))
                .map(|own| format!("it may not take {own}, since that would do the work")),
            why.map(|why| format!("{NO_FUNCTION}: {why}")),
            choice.is_erratic.then(|| ERRATIC.to_owned()),
            (choice.flags).map(|own| format!("it passes with `{own}`, if the post grants that"))
        ));
        Ok(learn::better_than(self, cases, &results, progress).unwrap_or(results))
    }

    pub(super) fn run_in_full(
        &self,
        cases: &[ListedCase<'a>],
        results: &mut Results,
        pause: Pause,
        progress: Progress,
    ) -> Trial {
        let is_paused = |results: &Results| {
            pause == Pause::IfIdle && results.was_idle && results.cases.len() < cases.len()
        };
        results.is_hasty = pause == Pause::IfHanging;
        self.run_cases(cases, results, &|results, verdict| {
            progress(results);
            verdict == Verdict::Pass && !is_paused(results)
        });
        results.is_hasty = false;
        if results.input.is_endless() && self.is_entry {
            endless::check(self, cases, results);
        }
        repeat::check(self, cases, results);
        Trial {
            is_paused: is_paused(results),
            ..trial::conclude(self, cases, results)
        }
    }

    /// How often a case passes when it is run again and again.
    fn repeat(&self, earlier: &Results, listed: ListedCase<'a>, times: usize) -> Trial {
        let jobs: Vec<Job> = vec![(listed, &earlier.input, &earlier.survivors); times];
        let options = Options::sharing(self.limits, self.may_share(&earlier.input));
        let mut trial = Trial::default();
        self.run_jobs(&jobs, options, &|| true, &mut |_, result| {
            let mut results = earlier.restarted();
            trial.passed += usize::from(results.enter(self, listed, &result) == Verdict::Pass);
            trial.failure = trial.failure.take().or(results.failure);
            true
        });
        trial
    }
}
