//! Asks a challenge's predicate whether an output is right, many calls to a process.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use itertools::Itertools;
use parking_lot::Mutex;

use super::check::CheckResult;
use super::distance::{distance, is_same_type};
use crate::challenge::prepared::PreparedCase;
use crate::convention::{
    Answer, Call, Invocation, Notation, Observed, OutputFormat, Signature, View,
};
use crate::exec::Limits;
use crate::program::{Ending, Event, Executor, Flow, Options, Program, Run, describe};
use crate::reference::Rejection;
use crate::value::{Shape, Value};
use crate::visible::excerpt;

/// A case, and an output for it.
pub type Question<'a> = (PreparedCase<'a>, Value);

pub struct Predicate {
    pub(super) program: Program,
    pub(super) limits: Limits,
    pub(super) calling: Calling,
    /// Whether it accepts so much that a near miss could pass by luck.
    pub is_lax: bool,
    /// Whether it accepts a copy of an input on every written case.
    pub accepts_copies: bool,
    pub(super) runs: Mutex<HashMap<Invocation, Arc<Run>>>,
}

/// How a case and an output become its arguments.
#[derive(Clone)]
pub(super) struct Calling {
    pub notation: Notation,
    pub view: View,
    pub takes_written: bool,
    /// The types that the written cases give its arguments, for a language that needs them.
    pub shapes: Vec<Shape>,
}

impl Calling {
    pub fn arguments(&self, (case, output): &Question) -> Vec<Value> {
        let mut values = self.notation.read(case).unwrap_or_default();
        values.push(output.clone());
        let written = || (case.outputs().first()).map_or(Value::Null, |own| self.read(own));
        values.extend(self.takes_written.then(written));
        values
    }

    pub fn read(&self, output: &str) -> Value {
        let text = || Value::Text(output.strip_suffix('\n').unwrap_or(output).to_owned());
        self.view.read(output).unwrap_or_else(text)
    }
}

impl Predicate {
    /// An output's text as the value that the predicate gets.
    pub fn read(&self, output: &[u8]) -> Value {
        self.calling.read(&String::from_utf8_lossy(output))
    }

    /// The value that it gets for what a format has read from a run.
    pub fn value_of(
        &self,
        answer: &Answer,
        format: &OutputFormat,
        observed: &Observed,
    ) -> Option<Value> {
        match answer {
            Answer::Value(value) => self.in_own_view(format.value_style()?.view, value),
            Answer::Text(text) => Some(match observed.value(format.source) {
                Some(value) if value.text().is_none() && self.calling.view != View::Text => {
                    value.clone()
                }
                _ => self.read(text),
            }),
            _ => None,
        }
    }

    pub(super) fn in_own_view(&self, view: View, value: &Value) -> Option<Value> {
        match view {
            View::Text if value.text().is_none() => None,
            _ if view == self.calling.view => Some(value.clone()),
            _ => Some(self.calling.read(&view.write(value))),
        }
    }

    /// A case's own outputs, each of which it must accept.
    pub fn written<'a>(&self, case: PreparedCase<'a>) -> impl Iterator<Item = Question<'a>> {
        (case.outputs().iter()).map(move |own| (case, self.calling.read(own)))
    }

    /// An error is the predicate's own: it ran into a limit, or could not be run.
    pub fn check(&self, question: Question) -> Result<CheckResult> {
        let run = self.ask(std::slice::from_ref(&question))?.remove(0);
        let (case, value) = question;
        let written = self.written(case).next().map_or(value.clone(), |own| own.1);
        let (title, shown) = (&self.program.title, excerpt(format!("{value:#}"), 60));
        let message = match &run.ending {
            _ if accepts(&run) => return Ok(CheckResult::default()),
            Ending::Finished => format!("{title} rejects {shown}"),
            Ending::OverLimit(..) | Ending::Error(_) => return Err(self.program.failure(&run)),
            ending => format!("given {shown}, {title} {}", describe::words(ending)),
        };
        let is_typed = !run.has_failed() && is_same_type(&written, &value);
        Ok(CheckResult {
            evidence: Vec::from_iter(describe::text("predicate", run.stderr.clone())),
            ..CheckResult::from(Rejection {
                distance: distance(is_typed, &written.to_string(), &value.to_string()),
                ..Rejection::new("checker.rejected", message)
            })
        })
    }

    /// Its run on each question. Those that are new share a process, and none is asked twice.
    pub fn ask(&self, questions: &[Question]) -> Result<Vec<Arc<Run>>> {
        let calls = Vec::from_iter(questions.iter().map(|own| self.call(own)));
        let is_new = |call: &&Invocation| !self.runs.lock().contains_key(call);
        let new = Vec::from_iter(calls.iter().filter(is_new).unique().cloned());
        let (mut waiting, mut fault) = (new.iter().cloned(), None);
        let options = Options::sharing(self.limits, true);
        self.program.execute(&new, options, &mut |event| {
            if let Event::Ended(run) = event {
                fault = run.ending.is_timeout().then(|| self.program.failure(&run));
                (self.runs.lock()).extend(waiting.next().zip(Some(run.into())));
            }
            Flow::until(fault.is_some())
        })?;
        let runs = self.runs.lock();
        let all: Option<_> = calls.iter().map(|call| runs.get(call).cloned()).collect();
        all.ok_or_else(|| fault.unwrap_or_else(|| anyhow!("{} did not answer", self.program.title)))
    }

    fn call(&self, question: &Question) -> Invocation {
        let values = self.calling.arguments(question);
        let shapes = self.calling.shapes.iter().zip(&values);
        Invocation::Function(Call {
            arguments: values.iter().map(Value::to_string).collect(),
            signature: Arc::new(Signature {
                arguments: Vec::from_iter(shapes.map(|(own, value)| own.clone().with(value))),
                forms: vec![String::new(); self.calling.shapes.len()],
                result: Shape::Bool,
            }),
            ..Call::default()
        })
    }
}

pub(super) fn accepts(run: &Run) -> bool {
    !run.has_failed() && run.returned.as_ref().is_some_and(|own| own.truthy)
}
