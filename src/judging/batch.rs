//! Runs many cases for their answers alone, where there is no expected output to check yet.

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::case::Judge;
use crate::challenge::Calls;
use crate::challenge::prepared::PreparedCase;
use crate::convention::{Answer, InputFormat, OutputFormat, words_ended};
use crate::outcome::Tier;
use crate::program::{Captured, Flow, Options, Recorder};

/// After so many timeouts, or one on a stretch case, the later and larger cases are not run.
const MOST_TIMEOUTS: usize = 3;

impl Judge<'_> {
    /// Whether calls in this format may follow one another in one process.
    pub fn may_share(&self, input: &InputFormat) -> bool {
        input.is_function() && self.checking.challenge.calls != Calls::Fresh
    }

    /// Runs a case in a process of its own.
    pub fn capture(&self, input: &InputFormat, case: &PreparedCase) -> Result<Captured> {
        let ran = self.capture_all(input, &[*case], false)?.remove(0);
        ran.context("this input cannot be given in the format of the others")
    }

    /// Each case's run, unless it does not fit the format or was given up. Unless `share` is false,
    /// calls share a process where they may.
    pub fn capture_all(
        &self,
        input: &InputFormat,
        cases: &[PreparedCase],
        share: bool,
    ) -> Result<Vec<Option<Captured>>> {
        let conventions = self.conventions;
        let given = |(place, case)| Some((place, conventions.invocation(input, case)?));
        let (places, invocations): (Vec<usize>, Vec<_>) =
            cases.iter().enumerate().filter_map(given).unzip();
        let (mut recorder, mut words, mut timeouts) = (Recorder::default(), 0, 0);
        let options = Options::sharing(self.limits, share && self.may_share(input));
        self.executor.execute(&invocations, options, &mut |event| {
            let (done, start) = (recorder.runs.len(), recorder.printed.len());
            let case = &cases[places[done]];
            recorder.hear(event);
            let Some(ended) = recorder.runs.get(done) else {
                words += words_ended(&recorder.printed, start);
                return match conventions.enough_words(input, case) {
                    Some(enough) if input.is_endless() && words >= enough => Flow::StopRun,
                    _ => Flow::until(self.is_abandoned()),
                };
            };
            let is_timeout = ended.run.ending.is_timeout();
            (words, timeouts) = (0, timeouts + usize::from(is_timeout));
            let is_last =
                timeouts == MOST_TIMEOUTS || is_timeout && case.case.tier == Tier::Stretch;
            Flow::until(is_last || self.is_abandoned())
        })?;
        let mut ran: HashMap<usize, Captured> = places.into_iter().zip(recorder.runs).collect();
        Ok((0..cases.len()).map(|place| ran.remove(&place)).collect())
    }

    /// What a run answered in a format, as a text that is the same for the same answer.
    pub fn answer_in(&self, format: &OutputFormat, ran: &Captured) -> Option<Vec<u8>> {
        match format.read(&ran.observed(), self.conventions.dialect()) {
            _ if !ran.run.ending.has_answer() => None,
            Answer::Text(text) => Some(text.trim_ascii_end().to_vec()),
            Answer::Value(value) => Some(value.to_string().into_bytes()),
            Answer::Decision(side) => Some(side.to_string().into_bytes()),
            _ => None,
        }
    }
}
