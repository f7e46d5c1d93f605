//! Runs the cases that a run has chosen, under the convention that all cases would have settled.

use anyhow::Result;

use super::case::Judge;
use super::case_list::{self, ListedCase};
use super::detect::Progress;
use super::results::Results;
use super::selection::Selection;
use crate::challenge::Calls;
use crate::convention::InputFormat;
use crate::outcome::{CaseReport, Verdict};

/// How many of the first cases settle a flexible convention when only some cases are chosen.
const NARROWED_SETTLING: usize = 50;

pub struct Chosen<'a, 'b> {
    pub judge: Judge<'a>,
    all: &'b [ListedCase<'a>],
    pub cases: Vec<ListedCase<'a>>,
    pub selection: &'b Selection<'b>,
}

impl<'a, 'b> Chosen<'a, 'b> {
    pub fn new(judge: Judge<'a>, all: &'b [ListedCase<'a>], selection: &'b Selection<'b>) -> Self {
        let cases = Vec::from_iter(all.iter().copied().filter(|listed| selection.has(listed)));
        Self {
            judge,
            all,
            cases,
            selection,
        }
    }

    /// The smallest size among the cases that were not chosen.
    pub fn smallest_left_out(&self) -> Option<u32> {
        let left_out = self.all.iter().filter(|listed| !self.selection.has(listed));
        left_out.filter_map(|listed| listed.case.size).min()
    }

    /// The results, and the case at which the search failed, which need not be a chosen one.
    /// `remembered` is the format that fitted when the submission was last judged.
    pub fn run(
        &self,
        remembered: Option<InputFormat>,
        progress: Progress,
    ) -> Result<(Results, Option<CaseReport>)> {
        let (judge, keep_going) = (self.judge, self.selection.settings.keep_going);
        let (challenge, mut first) = (judge.checking.challenge, judge.conventions.first_inputs());
        // Where luck could decide, the plainer formats must have their turn.
        let are_alike = judge.conventions.expected.are_alike;
        first.extend(remembered.filter(|own| !first.contains(own) && !are_alike));
        // So many cases are run whichever are chosen, or a failure would not reproduce.
        let few = case_list::settling(self.all);
        let many = few.max(case_list::required(self.all).min(NARROWED_SETTLING));
        let settling = match challenge.puzzle() {
            None if challenge.flexible => many,
            _ if challenge.flexible || judge.is_decision() || first.len() > 1 => few,
            _ => 0,
        };
        let (mut results, mut are_chosen) = self.detect(settling, first.clone(), progress)?;
        let is_unusual =
            !first.contains(&results.input) || results.output().is_some_and(|own| own.is_learnt());
        let has_gaps = !self.all[..many].iter().all(|own| self.selection.has(own));
        if is_unusual && has_gaps && settling < many && results.failure.is_none() {
            (results, are_chosen) = self.detect(many, first, progress)?;
        }
        let failed = (results.cases.last().cloned()).filter(|last| last.verdict.fails());
        if (failed.as_ref()).is_some_and(|own| own.verdict == Verdict::BuildError) {
            return Ok((results, failed));
        }
        // A process that is reused cannot be taken up where it stopped.
        if !are_chosen || failed.is_some() && keep_going && challenge.calls == Calls::Reused {
            let is_chosen = |own: &CaseReport| self.selection.takes(&own.name, own.tier);
            results.cases.retain(is_chosen);
            let has_all = results.cases.len() == self.cases.len();
            let shown = failed.as_ref().filter(|own| is_chosen(own));
            match (results.failure.as_mut(), shown) {
                (None, _) => {}
                (Some(failure), Some(_)) if has_all || !keep_going => {
                    failure.place = results.cases.len() - 1
                }
                _ => results = results.restarted(),
            }
        }
        let go_on = |verdict: Verdict| verdict == Verdict::Pass || keep_going && verdict.fails();
        if results.cases.len() < self.cases.len()
            && results.cases.last().is_none_or(|last| go_on(last.verdict))
        {
            judge.run_cases(&self.cases, &mut results, &|results, verdict| {
                progress(results);
                go_on(verdict)
            });
        }
        Ok((results, failed))
    }

    /// Searches on so many of the first cases and on the chosen ones. Tells whether all were chosen.
    fn detect(
        &self,
        settling: usize,
        first: Vec<InputFormat>,
        progress: Progress,
    ) -> Result<(Results, bool)> {
        let (start, rest) = self.all.split_at(settling);
        let later = rest.iter().filter(|listed| self.selection.has(listed));
        let cases = Vec::from_iter(start.iter().chain(later).copied());
        let are_chosen = cases.len() == self.cases.len();
        let progress = if are_chosen {
            progress
        } else {
            &|_: &Results| {}
        };
        Ok((self.judge.detect(&cases, first, progress)?, are_chosen))
    }
}
