//! Makes the link of a post: the source, with cases as the judge gave them.

use std::iter::{repeat, zip};

use anyhow::{Context, Result, bail};

use crate::convention::{Call, Invocation, Source};
use crate::judging::Example;
use crate::language::Function;
use crate::permalink::{Answer, Outcome, Rules, Wanted, as_text, lines, shows};
use crate::submission::Submission;
use crate::value::Value;

/// How many drivers are run before a function is left without a link.
const MOST_DRIVERS: usize = 40;

/// The error says why no link would work.
pub fn link(example: &Example) -> Result<String> {
    let submission = &example.submission;
    let (language, sidecar) = (&submission.language, &submission.sidecar);
    if language.ato.is_empty() && language.tio.is_empty() {
        bail!("neither ATO nor TIO is known to run {}", language.name);
    }
    let code = language.to_utf8(&submission.source);
    let text = as_text(&code).context(
        "the sites run only text, and this source is not UTF-8 or has a carriage return",
    )?;
    let first = example.invocations.first();
    let first = first.context("no public case is small enough to go in it")?;
    let rules = Rules::of(language)?;
    let mut answer = Answer {
        header: sidecar.header.clone().unwrap_or_default(),
        code: text.into(),
        footer: sidecar.footer.clone().unwrap_or_default(),
        flags: language.spelt_flags(&sidecar.flags),
        ..Answer::default()
    };
    let (mut answer, mut program) = match first {
        Invocation::Program { args, stdin, .. } => {
            answer.input.clone_from(stdin);
            if !language.refuses_arguments {
                answer.arguments.clone_from(args);
            }
            (rules.apply(answer)?, submission.clone())
        }
        Invocation::Function(call) => {
            let whole = lines([&answer.header, text, &answer.footer]);
            let mut wanted = wanted(&whole, call, example)?;
            // Cases of different types may have no driver in common.
            match driven(&answer, &wanted, &rules, example) {
                Err(_) if wanted.calls.drain(1..).count() > 0 => {
                    driven(&answer, &wanted, &rules, example)?
                }
                driven => driven?,
            }
        }
    };
    // A limit ends the output early or wraps it. What is printed may be random, so only that is compared.
    let outcome = |program: &Submission| Some(example.output_of(program.clone())?.lines().count());
    for limit in &rules.limits {
        let lifted = outcome(&program);
        if program.language.env.remove(&limit.variable).is_some() && outcome(&program) != lifted {
            limit.apply(&mut answer)?;
        }
        program.language.env.clone_from(&language.env);
    }
    answer.link(language)
}

/// The calls that the judge made, from `first` on.
fn wanted<'a>(source: &'a str, first: &Call, example: &'a Example) -> Result<Wanted<'a>> {
    if example.results.is_empty() {
        bail!("the function has no result that a driver could show");
    }
    let result = match example.source {
        source if source.is_printed() && first.take > 0 => bail!("the function prints without end"),
        source if source.is_printed() => Outcome::Printed,
        Source::Argument(place) => Outcome::Changed(place),
        _ if first.take > 0 => Outcome::Endless(first.take),
        _ => Outcome::Returned,
    };
    let arguments = |invocation: &'a Invocation| {
        let Invocation::Function(call) = invocation else {
            return None;
        };
        let forms = call.forms.iter().map(String::as_str).chain(repeat(""));
        let values = call.arguments.iter().map(|json| Value::parse(json));
        zip(values, forms).map(|it| Some((it.0?, it.1))).collect()
    };
    let ran = &example.invocations[..example.results.len()];
    let calls = Vec::from_iter(ran.iter().map_while(arguments));
    if calls.is_empty() {
        bail!("a driver could not spell the function's arguments");
    }
    Ok(Wanted {
        source,
        name: example.function.as_ref().and_then(Function::name),
        through: example.submission.sidecar.driver.as_deref(),
        calls,
        result,
    })
}

/// The answer with the first driver that really runs, and shows what the function gave the judge;
/// and the same as a full program.
fn driven(
    answer: &Answer,
    wanted: &Wanted,
    rules: &Rules,
    example: &Example,
) -> Result<(Answer, Submission)> {
    let results = Value::List(example.results[..wanted.calls.len()].to_vec());
    let name = &example.submission.language.name;
    let driver = (rules.driver.as_ref())
        .with_context(|| format!("the judge cannot write a driver for a function in {name}"))?;
    for (header, footer) in driver.drafts(wanted)?.into_iter().take(MOST_DRIVERS) {
        let driven = rules.apply(Answer {
            header: lines([&header, &answer.header]),
            footer: lines([&answer.footer, &footer]),
            ..answer.clone()
        })?;
        let mut program = example.submission.clone();
        program.sidecar.header = Some(driven.header.clone());
        program.sidecar.footer = Some(driven.footer.clone());
        let output = example.output_of(program.clone());
        if output.is_some_and(|output| shows(&output, &results)) {
            return Ok((driven, program));
        }
    }
    bail!("no small driver could call this function")
}
