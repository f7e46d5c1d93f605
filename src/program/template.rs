//! Fills in a harness's templates for one source and one signature.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, Error, ErrorKind, UndefinedBehavior};
use serde::Serialize;

use super::executor::Ending;
use super::{filters, pick};
use crate::convention::Signature;
use crate::language::harness::{Harness, TEMPLATE};

/// The name and the content of each file for a build folder.
pub type Files = Vec<(String, Vec<u8>)>;

/// What a template can use.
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
    /// From 1.
    pub attempt: u32,
    #[serde(flatten)]
    pub signature: &'a Signature,
}

/// The harness's files, or the ending with which a template gave up.
pub fn render(harness: &Harness, variables: &Variables) -> Result<Result<Files, Ending>> {
    let refusal = Arc::new(OnceLock::new());
    let mut files = Files::new();
    for (name, text) in &harness.files {
        let Some(name) = name.strip_suffix(TEMPLATE) else {
            files.push((name.clone(), text.clone().into()));
            continue;
        };
        let text = environment(&refusal)?.render_str(text, Serde(variables));
        if let Some(ending) = refusal.get() {
            return Ok(Err(ending.clone()));
        }
        let text = text.with_context(|| format!("the harness's {name}{TEMPLATE}"))?;
        files.push((name.to_owned(), (text + "\n").into()));
    }
    Ok(Ok(files))
}

fn environment(refusal: &Arc<OnceLock<Ending>>) -> Result<Environment<'static>> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    // Logic leaves no white space behind, which would make files differ that can share a build.
    let mut syntax = SyntaxConfig::builder();
    environment.set_syntax(syntax.trim_blocks(true).lstrip_blocks(true).build()?);
    let giving_up = |ending: fn(String) -> Ending| {
        let refusal = Arc::clone(refusal);
        move |reason: String| -> Result<(), Error> {
            _ = refusal.set(ending(reason));
            Err(ErrorKind::InvalidOperation.into())
        }
    };
    environment.add_function("refuse", giving_up(Ending::NoFunction));
    environment.add_function(
        "misfit",
        giving_up(|why| Ending::Refused(format!("cannot take these arguments: {why}"))),
    );
    filters::add_to(&mut environment);
    environment.add_filter("entry_point", pick::entry_point);
    Ok(environment)
}
