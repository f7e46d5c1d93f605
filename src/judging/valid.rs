//! Holds back a function's results for a moment, so that a predicate sees many in one process.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::survivors::Survivors;
use crate::challenge::prepared::PreparedCase;
use crate::checker::Predicate;
use crate::convention::Invocation;
use crate::program::{Captured, Event, Executor, Flow, Options, Recorder};
use crate::value::Dialect;

/// A wrong answer goes on for at most so long before it is stopped.
const LONGEST_WAIT: Duration = Duration::from_millis(200);

/// An executor that asks the predicate about its runs before it tells of them.
pub struct Asking<'a> {
    pub executor: &'a dyn Executor,
    pub predicate: &'a Predicate,
    pub dialect: &'a Dialect,
    /// For each run: the output formats to be checked, and its case.
    pub checks: Vec<(&'a Survivors, PreparedCase<'a>)>,
}

impl Executor for Asking<'_> {
    fn execute(
        &self,
        invocations: &[Invocation],
        options: Options,
        listener: &mut dyn FnMut(Event) -> Flow,
    ) -> Result<()> {
        let (mut held, mut done, mut since) = (Recorder::default(), 0, Instant::now());
        self.executor.execute(invocations, options, &mut |event| {
            let has_ended = matches!(event, Event::Ended(_));
            held.hear(event);
            let has_more = done + held.runs.len() < invocations.len();
            if !has_ended || has_more && since.elapsed() < LONGEST_WAIT {
                return listener(Event::Output(&[]));
            }
            let checks = self.checks[done..].iter().copied();
            ask_ahead(self.predicate, self.dialect, checks.zip(&held.runs));
            (done, since) = (done + held.runs.len(), Instant::now());
            Flow::until((held.runs.drain(..)).any(|ran| ran.replay(listener) == Flow::StopAll))
        })
    }
}

/// Asks the predicate all that checking these runs will. An error comes up again at that check.
pub fn ask_ahead<'a>(
    predicate: &Predicate,
    dialect: &Dialect,
    runs: impl Iterator<Item = ((&'a Survivors, PreparedCase<'a>), &'a Captured)>,
) {
    let mut questions = Vec::new();
    for ((survivors, case), ran) in runs.filter(|own| own.1.run.ending.has_answer()) {
        let observed = ran.observed();
        for format in survivors.places().map(|place| &survivors.formats[place]) {
            let value = predicate.value_of(&format.read(&observed, dialect), format, &observed);
            questions.extend(value.map(|value| (case, value)));
        }
    }
    _ = predicate.ask(&questions);
}
