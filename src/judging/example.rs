//! Some cases as a submission that passed was given them, for `judge post` to put in a link.

use std::sync::Arc;

use itertools::{Itertools, chain, iproduct};

use super::case_list;
use super::submission::Judged;
use crate::case::Chance;
use crate::convention::{Channel, Invocation, Source};
use crate::exec::{Limits, Status};
use crate::fuzz::{FUZZ, RANGE};
use crate::language::Function;
use crate::outcome::{Verdict, Via};
use crate::program::{Captured, Program, Workspace};
use crate::submission::Submission;
use crate::value::Value;

/// Longer inputs would take the link past what a post may hold.
const MOST_BYTES: usize = 4096;
/// About what a driver adds to each input.
const BYTES_A_CALL: usize = 16;
/// A case that takes so much longer than the quickest would keep a reader waiting.
const SLOWEST_MS: f64 = 500.0;
/// How many cases are looked at.
const MOST_TRIED: usize = 200;

pub(crate) struct Example {
    pub submission: Submission,
    /// What has been declared.
    pub function: Option<Function>,
    /// Those that fit in a link, the most telling first.
    pub invocations: Vec<Invocation>,
    /// Where it leaves its answer, and for a function what each invocation left there.
    pub source: Source,
    pub results: Vec<Value>,
    channel: Channel,
    limits: Limits,
    workspace: Arc<Workspace>,
}

impl Example {
    /// The submission's own demonstration, or else the small public cases that passed. They start
    /// with one that asks for more than silence.
    pub fn of(judged: &Judged) -> Self {
        let (chosen, results) = (judged.chosen, judged.results);
        let (judge, input) = (chosen.judge, &results.input);
        let passed = (chosen.cases.iter().zip(&results.cases))
            .filter(|(listed, report)| report.verdict == Verdict::Pass && !judge.is_secret(listed));
        let mut passed = Vec::from_iter(passed.map(|(&listed, report)| (listed, report.cpu_ms)));
        passed.retain(|(listed, _)| ![FUZZ, RANGE].contains(&&*listed.case.origin));
        passed.sort_by_key(|(listed, _)| listed.case.chance == Chance::Random);
        let slow = SLOWEST_MS + passed.iter().map(|own| own.1).fold(f64::MAX, f64::min);
        let own = passed.iter().position(|(listed, _)| listed.index.is_none());
        let first = match own {
            // One call shows all the terms, and a driver shows any number of other calls.
            None if input.is_endless() => passed.iter().rposition(|own| own.1 < slow),
            None if input.is_function() => None,
            _ => own.or_else(|| {
                case_list::first_telling(&Vec::from_iter(passed.iter().map(|it| it.0)))
            }),
        };
        passed.rotate_left(first.unwrap_or(0));
        let (mut room, mut cases, mut invocations) = (MOST_BYTES, Vec::new(), Vec::new());
        for (listed, cpu_ms) in passed.into_iter().take(MOST_TRIED) {
            let is_extra = listed.case.chance == Chance::Random || cpu_ms > slow;
            if (cases.is_empty() || input.is_function() && !input.is_endless() && !is_extra)
                && let Ok(case) = (judge.prepare)(listed)
                && let Some(invocation) = judge.conventions.invocation(input, &case)
                && let Some(left) = room.checked_sub(size(&invocation))
            {
                room = left.saturating_sub(BYTES_A_CALL);
                cases.push(case);
                invocations.push(invocation);
            }
        }
        // The calls are made once more, since judging keeps no results.
        cases.retain(|_| input.is_function());
        let ran = judge.capture_all(input, &cases, true).unwrap_or_default();
        let source = results.output().map_or(Source::Printed, |own| own.source);
        Self {
            submission: judge.conventions.submission.clone(),
            function: judge.conventions.declared.function.clone(),
            invocations,
            source,
            results: Vec::from_iter(ran.into_iter().map_while(|own| result(own?, source))),
            channel: input.channel,
            limits: judge.limits,
            workspace: Arc::clone(&judged.plan.workspace),
        }
    }

    /// A sentence on how it takes input and gives output. `unusual` is the report's `convention`.
    pub fn usage(&self, unusual: Option<&str>) -> String {
        let unusual = Vec::from_iter(unusual.into_iter().flat_map(|words| words.split("; ")));
        let says =
            |verbs: &[&str]| iproduct!(&unusual, verbs).any(|(own, verb)| own.starts_with(verb));
        let has_input =
            self.invocations.is_empty() || self.invocations.iter().any(|own| size(own) > 0);
        let input = match self.channel {
            _ if !has_input => Some("takes no input"),
            Channel::Function => (!says(&["takes "])).then_some("takes the input as arguments"),
            Channel::Program(Via::Stdin) => Some("reads standard input"),
            Channel::Program(Via::Argument) => Some("reads its arguments"),
        };
        let output = match self.source {
            _ if says(&["prints ", "returns ", "leaves ", "exits ", "ends "]) => None,
            source if source.is_printed() => Some("prints the result"),
            _ => Some("returns the result"),
        };
        let is_input = |own: &&str| own.starts_with("reads ") || own.starts_with("takes ");
        let (before, after) = unusual.split_at(unusual.partition_point(is_input));
        let clauses = chain!(input, before.iter().copied(), output, after.iter().copied());
        let mut clauses = Vec::from_iter(clauses.unique());
        let kind = match self.channel {
            Channel::Function => "function",
            Channel::Program(_) => "full program",
        };
        let last = clauses.pop().unwrap_or_default();
        format!("A {kind} that {}, and {last}.", clauses.join(", "))
    }

    /// What a full program prints with its input, if it has any, and under the same limits, if it succeeds.
    pub fn output_of(&self, submission: Submission) -> Option<String> {
        let program = Program::new(String::new(), submission, None, &self.workspace).ok()?;
        let (args, stdin) = match self.invocations.first()? {
            Invocation::Program { args, stdin, .. } => (&args[..], stdin.as_bytes()),
            Invocation::Function(_) => Default::default(),
        };
        let (ran, output) = program.capture(None, args, stdin, self.limits).ok()?;
        (ran.status == Status::Exited(0)).then(|| String::from_utf8_lossy(&output).into_owned())
    }
}

fn size(invocation: &Invocation) -> usize {
    let total = |texts: &[String]| texts.iter().map(String::len).sum::<usize>();
    match invocation {
        Invocation::Program { args, stdin, .. } => total(args) + stdin.trim_end_matches('\n').len(),
        Invocation::Function(call) => total(&call.arguments),
    }
}

/// What a call left in this place.
fn result(Captured { run, printed }: Captured, source: Source) -> Option<Value> {
    match source.is_printed() {
        true => Some(Value::Text(String::from_utf8_lossy(&printed).into_owned())),
        false => run.observed(&printed).value(source).cloned(),
    }
}
