//! One case as a submission that passed was given it, for `judge post` to put in a link.

use std::sync::Arc;

use super::case_list;
use super::chosen::Chosen;
use super::results::Results;
use crate::case::Chance;
use crate::convention::{Invocation, Source};
use crate::exec::{Limits, Status};
use crate::outcome::Verdict;
use crate::program::{Captured, Program, Workspace};
use crate::submission::Submission;
use crate::value::Value;

/// A longer input would take the link past what a post may hold.
const LARGEST_INPUT: usize = 4096;

/// How many cases are looked at for one that is small enough.
const MOST_TRIED: usize = 20;

pub(crate) struct Example {
    pub invocation: Invocation,
    /// For a function, where it left its result, and what that was.
    pub result: Option<(Source, Value)>,
    limits: Limits,
    workspace: Arc<Workspace>,
}

impl Example {
    /// The submission's own demonstration, or else the first small public case that passed and that
    /// asks for more than silence.
    pub(super) fn of(
        chosen: &Chosen,
        results: &Results,
        workspace: &Arc<Workspace>,
    ) -> Option<Self> {
        let judge = chosen.judge;
        let passed = (chosen.cases.iter().zip(&results.cases))
            .filter(|(listed, report)| report.verdict == Verdict::Pass && !judge.is_secret(listed));
        let mut cases = Vec::from_iter(passed.map(|(&listed, _)| listed));
        cases.sort_by_key(|listed| listed.case.chance == Chance::Random);
        let own = cases.iter().position(|listed| listed.index.is_none());
        let first = own.or_else(|| case_list::first_telling(&cases));
        cases.rotate_left(first.unwrap_or(0));
        let (case, invocation) = cases.iter().take(MOST_TRIED).find_map(|&listed| {
            let case = (judge.prepare)(listed).ok()?;
            let invocation = judge.conventions.invocation(&results.input, &case)?;
            (size(&invocation) <= LARGEST_INPUT).then_some((case, invocation))
        })?;
        let output = results.output().filter(|_| results.input.is_function());
        let ran = || judge.capture(&results.input, &case).ok();
        Some(Self {
            result: output.and_then(|own| Some((own.source, result(ran()?, own.source)?))),
            invocation,
            limits: judge.limits,
            workspace: Arc::clone(workspace),
        })
    }

    /// What a full program prints with no input and under the same limits, if it succeeds.
    pub fn output_of(&self, submission: Submission) -> Option<String> {
        let program = Program::new(String::new(), submission, None, &self.workspace).ok()?;
        let (ran, output) = program.capture(&[], &[], self.limits).ok()?;
        (ran.status == Status::Exited(0)).then(|| String::from_utf8_lossy(&output).into_owned())
    }
}

fn size(invocation: &Invocation) -> usize {
    let total = |texts: &[String]| texts.iter().map(String::len).sum::<usize>();
    match invocation {
        Invocation::Program { args, stdin, .. } => total(args) + stdin.len(),
        Invocation::Function(call) => total(&call.arguments),
    }
}

/// What a call left in this place. It is made once more, since judging keeps no results.
fn result(Captured { run, printed }: Captured, source: Source) -> Option<Value> {
    match source.is_printed() {
        true => Some(Value::Text(String::from_utf8_lossy(&printed).into_owned())),
        false => run.observed(&printed).value(source).cloned(),
    }
}
