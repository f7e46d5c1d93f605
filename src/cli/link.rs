//! Makes the link of a post: the source, with one case as the judge gave it.

use anyhow::{Context, Result, bail, ensure};

use crate::convention::{Call, Invocation, Source};
use crate::judging::Example;
use crate::language::Function;
use crate::permalink::{Answer, Draft, Link, Outcome, Rules, Wanted, as_text, lines, shows};
use crate::submission::Submission;
use crate::value::Value;

/// How many drivers are run before a function is left without a link.
const MOST_DRIVERS: usize = 40;

/// The error says why no link would work. `function` is what has been declared.
pub fn link(
    submission: &Submission,
    function: Option<&Function>,
    example: Option<&Example>,
) -> Result<Link> {
    let (language, sidecar) = (&submission.language, &submission.sidecar);
    ensure!(
        !(language.ato.is_empty() && language.tio.is_empty()),
        "neither ATO nor TIO is known to run {}",
        language.name
    );
    let code = language.to_utf8(&submission.source);
    let text = as_text(&code).context(
        "the sites run only text, and this source is not UTF-8 or has a carriage return",
    )?;
    let example = example.context("no public case is small enough to go in it")?;
    let rules = Rules::of(language)?;
    let mut answer = Answer {
        header: sidecar.header.clone().unwrap_or_default(),
        code: text.into(),
        footer: sidecar.footer.clone().unwrap_or_default(),
        flags: sidecar.flags.clone(),
        ..Answer::default()
    };
    let answer = match &example.invocation {
        Invocation::Program { args, stdin, .. } => {
            answer.input.clone_from(stdin);
            if !language.refuses_arguments {
                answer.arguments.clone_from(args);
            }
            rules.apply(answer)?
        }
        Invocation::Function(call) => {
            let whole = lines([&answer.header, text, &answer.footer]);
            let wanted = wanted(&whole, function, call, example)?;
            driven(&answer, &wanted, &rules, submission, example)?
        }
    };
    (answer.link(language)?).context("the site cannot hold this source")
}

/// The call that the judge made.
fn wanted<'a>(
    source: &'a str,
    function: Option<&'a Function>,
    call: &'a Call,
    example: &Example,
) -> Result<Wanted<'a>> {
    let result = match example.result {
        None | Some((Source::Status, _)) => {
            bail!("the function has no result that a driver could show")
        }
        Some((source, _)) if source.is_printed() && call.take > 0 => {
            bail!("the function prints without end")
        }
        Some((source, _)) if source.is_printed() => Outcome::Printed,
        Some((Source::Argument(place), _)) => Outcome::Changed(place),
        Some(_) if call.take > 0 => Outcome::Endless(call.take),
        Some(_) => Outcome::Returned,
    };
    let argument = |(place, json): (usize, &String)| {
        let forms = call.forms.get(place).map_or("", String::as_str);
        Some((Value::parse(json)?, forms))
    };
    let arguments: Option<_> = call.arguments.iter().enumerate().map(argument).collect();
    Ok(Wanted {
        source,
        name: function.and_then(Function::name),
        arguments: arguments.context("a driver could not spell the function's arguments")?,
        result,
    })
}

/// The answer with the first driver that really runs, and shows what the function gave the judge.
fn driven(
    answer: &Answer,
    wanted: &Wanted,
    rules: &Rules,
    submission: &Submission,
    example: &Example,
) -> Result<Answer> {
    let name = &submission.language.name;
    let driver = (rules.driver.as_ref())
        .with_context(|| format!("the judge cannot write a driver for a function in {name}"))?;
    for Draft { header, footer } in driver.drafts(wanted)?.into_iter().take(MOST_DRIVERS) {
        let driven = rules.apply(Answer {
            header: lines([&header, &answer.header]),
            footer: lines([&answer.footer, &footer]),
            ..answer.clone()
        })?;
        let mut program = submission.clone();
        program.sidecar.header = Some(driven.header.clone());
        program.sidecar.footer = Some(driven.footer.clone());
        let shown = example.output_of(program).zip(example.result.as_ref());
        if shown.is_some_and(|(output, (_, result))| shows(&output, result)) {
            return Ok(driven);
        }
    }
    bail!("no small driver could call this function")
}
