//! Fills in a harness's templates for one source, and for each of its signatures.

use anyhow::{Chain, Context, Result};
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, Error, ErrorKind, UndefinedBehavior, Value, context};
use serde::Serialize;

use super::executor::Ending;
use super::{filters, pick};
use crate::convention::Signature;
use crate::language::harness::{Harness, TEMPLATE};

/// The name and the content of each file for a build folder.
pub type Files = Vec<(String, Vec<u8>)>;

/// The template that runs once for a source. It makes no file, and the others see what it sets.
const SURVEY: &str = "survey.j2";

/// What a template can use, besides `attempt` and the signature.
#[derive(Serialize)]
pub struct Variables<'a> {
    pub source: &'a str,
    pub flags: &'a [String],
    /// The function's name, if the challenge or the sidecar gives one.
    pub name: Option<&'a str>,
    /// Whether the challenge or the sidecar says that the source is a function.
    pub declared: bool,
    /// The sidecar's types for the arguments and the result.
    pub types: &'a [String],
    /// The code of the function to call in the answer's place, if there is one.
    pub driver: Option<&'a str>,
    /// What the harness's `inspect` command printed.
    pub facts: &'a str,
    pub data: &'a toml::Table,
}

/// A harness's templates, with all that is known of one source.
pub struct Templates(Environment<'static>);

/// The ending with which a template gives up.
#[derive(Debug, thiserror::Error)]
#[error("it gives up")]
struct Refusal(Ending);

impl Templates {
    /// The inner error is the ending with which the survey gave up.
    pub fn new(harness: &Harness, variables: &Variables) -> Result<Result<Self, Ending>> {
        let mut environment = environment()?;
        for (name, text) in harness.files.iter().filter(|it| it.0.ends_with(TEMPLATE)) {
            let added = environment.add_template_owned(name.clone(), text.clone());
            added.with_context(|| format!("the harness's {name}"))?;
        }
        let variables = Value::from(Serde(variables));
        for name in variables.try_iter()? {
            environment.add_global(name.to_string(), variables.get_item(&name)?);
        }
        if let Ok(survey) = environment.clone().get_template(SURVEY) {
            let done = match survey.render_captured(()) {
                Ok(done) => done,
                Err(error) => return refusal(error, SURVEY).map(Err),
            };
            for name in done.state().exports() {
                environment.add_global(name.to_owned(), done.state().lookup(name));
            }
        }
        Ok(Ok(Self(environment)))
    }

    /// The files of one attempt, or why there are none. If it has a `warm`, that gets the plain ones.
    pub fn render(
        &self,
        harness: &Harness,
        signature: &Signature,
        attempt: u32,
    ) -> Result<Result<Files, Ending>> {
        let variables = context! { attempt, ..Value::from(Serde(signature)) };
        let mut files = Files::new();
        for (name, text) in harness.files.iter().filter(|it| it.0 != SURVEY) {
            if let Some(own) = name.strip_suffix(TEMPLATE) {
                match self.0.get_template(name)?.render(variables.clone()) {
                    Ok(text) => files.push((own.to_owned(), (text + "\n").into())),
                    Err(error) => return refusal(error, name).map(Err),
                }
            } else if harness.warm.is_none() || *name == harness.main {
                files.push((name.clone(), text.clone().into()));
            }
        }
        Ok(Ok(files))
    }
}

/// The ending with which a template gave up, unless it has a fault of its own.
fn refusal(error: Error, name: &str) -> Result<Ending> {
    let refusal = Chain::new(&error).find_map(|cause| cause.downcast_ref::<Refusal>());
    let ending = refusal.map(|own| own.0.clone()).ok_or(error);
    ending.with_context(|| format!("the harness's {name}"))
}

fn environment() -> Result<Environment<'static>> {
    let mut environment = Environment::new();
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    // Logic leaves no white space behind, which would make files differ that can share a build.
    let mut syntax = SyntaxConfig::builder();
    environment.set_syntax(syntax.trim_blocks(true).lstrip_blocks(true).build()?);
    let giving_up = |ending: fn(String) -> Ending| {
        move |reason: String| -> Result<(), Error> {
            Err(Error::from(ErrorKind::InvalidOperation).with_source(Refusal(ending(reason))))
        }
    };
    let misfit = |why| Ending::Refused(format!("cannot take these arguments: {why}"));
    environment.add_function("refuse", giving_up(Ending::NoFunction));
    environment.add_function("misfit", giving_up(misfit));
    filters::add_to(&mut environment);
    environment.add_filter("entry_point", pick::entry_point);
    Ok(environment)
}
