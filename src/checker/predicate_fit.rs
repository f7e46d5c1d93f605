//! Finds how a predicate takes a case: in the way in which it accepts the written outputs.

use std::sync::Arc;

use anyhow::{Error, Result, anyhow};
use itertools::{Itertools, iproduct};

use super::predicate::{Calling, Predicate, Question, accepts};
use crate::case::Chance;
use crate::challenge::Challenge;
use crate::challenge::prepared::PreparedCase;
use crate::convention::{ExpectedOutputs, Notation, View};
use crate::exec::Limits;
use crate::language::Function;
use crate::program::{Program, Run, Workspace};
use crate::value::{Shape, Value};

/// On how many written cases it is tried.
const SAMPLE: usize = 200;

/// Whether it could not be called, whether it wants another number of arguments, and on how many
/// written outputs it raised an error and said no. The less, the nearer.
type Distance = (bool, bool, usize, usize);

impl Predicate {
    /// There is none unless the challenge has one. That must load, and accept the written outputs.
    pub fn of(
        challenge: &Challenge,
        limits: Limits,
        workspace: &Arc<Workspace>,
    ) -> Result<Option<Self>> {
        let Some(path) = &challenge.predicate else {
            return Ok(None);
        };
        let written = (challenge.cases.iter()).filter(|case| case.chance == Chance::Fixed);
        let cases = Vec::from_iter(written.take(SAMPLE).map(PreparedCase::as_written));
        let callings = callings(challenge, &cases);
        let mut predicate = Self {
            program: Program::trusted("predicate", path, Some(&Function::Any), workspace)?,
            limits,
            calling: callings[0].clone(),
            is_lax: false,
            accepts_copies: false,
            runs: Default::default(),
        };
        let mut tried = Vec::new();
        for calling in callings {
            predicate.calling = calling;
            let (distance, fault) = predicate.try_calling(challenge, &cases)?;
            tried.push((distance, fault, predicate.calling.clone()));
            if distance == Distance::default() {
                break;
            }
        }
        tried.sort_by_key(|own| own.0);
        let (_, fault, calling) = tried.swap_remove(0);
        fault.map_or(Ok(()), Err)?;
        predicate.calling = calling;
        predicate.try_lazy_answers(&cases);
        Ok(Some(predicate))
    }

    /// With no written output, it is called once only to see that it can be.
    fn try_calling(
        &mut self,
        challenge: &Challenge,
        cases: &[PreparedCase],
    ) -> Result<(Distance, Option<Error>)> {
        let mut questions = Vec::from_iter(cases.iter().flat_map(|&case| self.written(case)));
        let has_outputs = !questions.is_empty();
        let probe = cases.first().filter(|_| !has_outputs);
        questions.extend(probe.map(|&case| (case, Value::Number("0".to_owned()))));
        let rows = Vec::from_iter(questions.iter().map(|own| self.calling.arguments(own)));
        let count = rows.first().map_or(0, Vec::len);
        let is_compiled = (self.program.harness.as_ref()).is_some_and(|own| own.has_templates());
        let column = |at| Shape::of(rows.iter().filter_map(|row| row.get(at)));
        self.calling.shapes = (0..count).filter(|_| is_compiled).map(column).collect();

        let runs = self.ask(&questions)?;
        let is_uncalled = |run: &Run| !run.ending.has_answer();
        let mut failed = Vec::from_iter(questions.iter().zip(&runs));
        failed.retain(|(_, run)| is_uncalled(run) || has_outputs && !accepts(run));
        let mut required = runs.iter().filter_map(|run| run.loaded?.required);
        let distance = (
            runs.iter().any(|run| is_uncalled(run)),
            required.any(|own| own != count),
            failed.iter().filter(|(_, run)| run.has_failed()).count(),
            failed.len(),
        );
        let fault = failed.first().map(|((PreparedCase { case, .. }, _), run)| {
            let place = format!("{} (case {})", case.origin, case.name);
            match run.has_failed() && !challenge.rules.is_secret(&case.name) {
                true => self.program.failure(run).context(place),
                false => anyhow!("{place}: {} rejects the written output", self.program.title),
            }
        });
        Ok((distance, fault))
    }

    /// Sees whether it takes the next case's output, and a copy of the inputs. One that takes too long does not.
    fn try_lazy_answers(&mut self, cases: &[PreparedCase]) {
        let accepted = |questions: Vec<Question>| {
            let runs = self.ask(&questions).unwrap_or_default();
            runs.iter().filter(|run| accepts(run)).count()
        };
        let borrowed = |(&case, &next)| Some((case, self.written(next).next()?.1));
        let borrowed = Vec::from_iter(cases.iter().circular_tuple_windows().filter_map(borrowed));
        let is_lax = borrowed.len() <= 2 * accepted(borrowed);
        let inputs = |case: &PreparedCase| {
            let each = self.calling.notation.read(case).unwrap_or_default();
            [vec![Value::List(each.clone())], each].concat()
        };
        let copy = |at: usize, case| Some((case, inputs(&case).into_iter().nth(at)?));
        let copies = |at| cases.iter().filter_map(move |&case| copy(at, case));
        let mut places = 0..cases.first().map_or(0, |own| inputs(own).len());
        self.accepts_copies = places.any(|at| accepted(copies(at).collect()) == cases.len());
        self.is_lax = is_lax;
    }
}

/// The likeliest first: values before text, and as many for each case.
fn callings(challenge: &Challenge, cases: &[PreparedCase]) -> Vec<Calling> {
    let mut notations = Notation::all(cases);
    notations.sort_by_cached_key(|own| {
        let rows = Vec::from_iter(cases.iter().filter_map(|case| own.read(case)));
        let has_text = rows.iter().flatten().any(|value| value.text().is_some());
        (!rows.iter().map(Vec::len).all_equal(), has_text)
    });
    let views = ExpectedOutputs::of(challenge, cases).views;
    let mut views = Vec::from_iter(views.iter().map(|own| own.0).dedup());
    views.extend(views.is_empty().then_some(View::Text));
    let calling = |(takes_written, notation, &view)| Calling {
        notation,
        view,
        takes_written,
        shapes: Vec::new(),
    };
    Vec::from_iter(iproduct!([false, true], notations, &views).map(calling))
}
