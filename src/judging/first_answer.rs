//! Finds how to call a source where no expected output can tell: in the first way that it answers.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::convention::{self, Arity, Call, Channel, InputFormat, Invocation, Signature, Start};
use crate::exec::Limits;
use crate::outcome::{Verdict, Via};
use crate::program::{Captured, Ending, Executor, Program};
use crate::reference::Rejection;
use crate::search::{Failure, Probe, Search, Space, Trial};
use crate::value::{Shape, Value, loose};

/// The format in which `program` answers, or else the one whose failure tells most, with its run.
/// A function is offered the `others` after the `first`.
pub fn find(
    (program, limits): (&Program, Limits),
    first: Vec<InputFormat>,
    others: &(dyn Fn(Channel, Arity) -> Vec<InputFormat> + Sync),
    run: impl Fn(&InputFormat) -> Result<Captured>,
) -> Result<(InputFormat, Captured)> {
    let space = Space {
        programs: Vec::new(),
        others,
        deeper: &|_| None,
        harness: program.harness.as_deref(),
        source: &program.submission.source,
        limits,
        shares: false,
        required: 1,
        settling: 1,
        telling: None,
        is_wary: false,
        are_alike: false,
    };
    let mut search = Search::new(first, space);
    let mut ran = HashMap::new();
    while let Some(probe) = search.next() {
        let format = match probe {
            Probe::Run { format, .. } | Probe::Repeat { format, .. } => format,
            Probe::Screen { formats, .. } => formats[0],
        };
        let input = search.input(format).clone();
        let captured = ran
            .remove(&format)
            .map_or_else(|| run(&input), |(_, own)| Ok(own))?;
        search.record(format, trial(program, &input, &captured));
        ran.insert(format, (input, captured));
    }
    let chosen = search
        .finish()
        .and_then(|choice| ran.remove(&choice.format));
    chosen.with_context(|| format!("{} has no function to call", program.title))
}

fn trial(program: &Program, input: &InputFormat, Captured { run, printed }: &Captured) -> Trial {
    let echoes = program.harness.as_ref().is_some_and(|own| own.echoes);
    let has_answered = match input.is_function() {
        true => run.loaded.is_some() && run.ending == Ending::Finished,
        false => run.read_input || !printed.is_empty() && !echoes,
    };
    let failure = (!has_answered && !run.ending.is_limit()).then(|| Failure {
        place: 0,
        verdict: match run.ending {
            Ending::NotBuilt(_) => Verdict::BuildError,
            _ => Verdict::Crash,
        },
        summary: String::new(),
        run: run.clone(),
        left_input: false,
        was_silent: printed.is_empty(),
        printed: String::new(),
        distance: Rejection::UNREADABLE,
        output: None,
    });
    Trial {
        passed: usize::from(failure.is_none()),
        failure,
        ..Trial::default()
    }
}

/// Runs a source once as what it turns out to be. A function gets `args` as values, and no input.
pub fn try_out(
    program: &Program,
    args: &[String],
    stdin: String,
    limits: Limits,
) -> Result<Captured> {
    let source = (program.harness.as_deref(), &program.submission.source[..]);
    let channels = convention::channels(
        vec![Channel::Program(Via::Stdin)],
        program.function.as_ref(),
        source,
    );
    let first = channels
        .into_iter()
        .map(|own| InputFormat::new(own, Start::Written));
    let run = |input: &InputFormat| match input.is_function() {
        true => program.run_once(Invocation::Function(call_with(args)), limits),
        false => program.run_once(Invocation::program(args.to_vec(), stdin.clone()), limits),
    };
    Ok(find((program, limits), first.collect(), &|_, _| Vec::new(), run)?.1)
}

/// A call with each word as the value that it spells, or else as text.
fn call_with(words: &[String]) -> Call {
    let value = |word: &String| {
        let value = Value::parse(word).or_else(|| loose::scalar(word));
        value.unwrap_or_else(|| Value::Text(word.clone()))
    };
    let values: Vec<Value> = words.iter().map(value).collect();
    let arguments = values.iter().map(|value| Shape::of([value])).collect();
    Call {
        arguments: values.iter().map(Value::to_string).collect(),
        signature: Arc::new(Signature {
            arguments,
            ..Signature::default()
        }),
        ..Call::default()
    }
}
