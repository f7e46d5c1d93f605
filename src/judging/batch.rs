//! Runs many cases for their answers alone, where there is no expected output to check yet.

use anyhow::Result;

use super::case::Judge;
use crate::challenge::Calls;
use crate::challenge::prepared::PreparedCase;
use crate::convention::{Answer, InputFormat, OutputFormat, words_ended};
use crate::outcome::Tier;
use crate::program::{Captured, Event, Flow, Options};

/// After so many timeouts, or one on a stretch case, the later and larger cases are not run.
const MOST_TIMEOUTS: usize = 3;

impl Judge<'_> {
    /// Whether calls in this format may follow one another in one process.
    pub fn may_share(&self, input: &InputFormat) -> bool {
        input.is_function() && self.checking.challenge.calls != Calls::Fresh
    }

    /// Each case's run, unless it does not fit the format or was given up.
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
        let mut all = Vec::from_iter(cases.iter().map(|_| None));
        let (mut done, mut printed, mut words, mut timeouts) = (0, Vec::new(), 0, 0);
        let options = Options {
            share,
            ..Options::fresh(self.limits)
        };
        self.executor.execute(&invocations, options, &mut |event| {
            let case = &cases[places[done]];
            match event {
                _ if self.is_abandoned() => return Flow::StopAll,
                Event::Output(piece) => {
                    printed.extend_from_slice(piece);
                    words += words_ended(&printed, printed.len() - piece.len());
                    let enough = conventions.enough_words(input, case);
                    if input.is_endless() && enough.is_some_and(|enough| words >= enough) {
                        return Flow::StopRun;
                    }
                }
                Event::Ended(run) => {
                    let is_timeout = run.ending.is_timeout();
                    timeouts += usize::from(is_timeout);
                    let (run, printed) = (*run, std::mem::take(&mut printed));
                    all[places[done]] = Some(Captured { run, printed });
                    (done, words) = (done + 1, 0);
                    if timeouts == MOST_TIMEOUTS || is_timeout && case.case.tier == Tier::Stretch {
                        return Flow::StopAll;
                    }
                }
            }
            Flow::Continue
        })?;
        Ok(all)
    }

    /// What a run answered in a format, as a text that is the same for the same answer.
    pub fn answer_in(&self, format: &OutputFormat, ran: &Captured) -> Option<Vec<u8>> {
        let observed = ran.run.observed(&ran.printed);
        match format.read(&observed, self.conventions.dialect()) {
            _ if !ran.run.ending.has_answer() => None,
            Answer::Text(text) => Some(text.trim_ascii_end().to_vec()),
            Answer::Value(value) => Some(value.to_string().into_bytes()),
            Answer::Decision(side) => Some(side.to_string().into_bytes()),
            _ => None,
        }
    }
}
