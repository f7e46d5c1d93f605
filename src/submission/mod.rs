//! A submission: its source, language and sidecar, checked against its challenge.

pub mod discovery;
pub mod score;
pub mod sidecar;

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::challenge::Challenge;
use crate::config::Config;
use crate::language::{Function, Language};
use crate::outcome::{Metric, Via};
use crate::reference::Puzzle;
use crate::reference::detection::Delivery;
use crate::reference::options::{OwnCase, SubmissionOptions};
use crate::text::{name_of, read_bytes, toml_file::nearest};
use crate::visible::excerpt;
use discovery::Entry;
use sidecar::{SOURCE_LIMIT, Sidecar};

/// The most bytes that a driver may have, since it must fit in an environment variable.
const DRIVER_LIMIT: usize = 1 << 16;

/// A source, and how to run it.
#[derive(Clone)]
pub struct Submission {
    pub source: Vec<u8>,
    pub language: Language,
    pub sidecar: Sidecar,
}

/// What a sidecar and a challenge settle between them. What is left open is detected.
#[derive(Default)]
pub struct Declared {
    pub function: Option<Function>,
    pub input_via: Option<Via>,
    pub input_format: Option<&'static str>,
    pub output_format: Option<&'static str>,
    /// On any other flexible challenge, and where a puzzle learns it, a format goes by
    /// the words that describe it.
    pub input_words: Option<String>,
    pub output_words: Option<String>,
    /// Whether the sidecar says nothing that only a full program could mean.
    pub suits_function: bool,
    pub options: SubmissionOptions,
    pub own_case: Option<OwnCase>,
}

/// Reads an entry's source, unless it is no ordinary file.
pub fn read_source(entry: &Entry) -> Result<Vec<u8>> {
    let name = name_of(&entry.path);
    // A link could make the judge publish any file of the organiser's.
    ensure!(!entry.linked, "{name} is a symbolic link, or is behind one");
    ensure!(
        entry.path == Path::new("-") || entry.path.is_file(),
        "{name} is not a file that can be read"
    );
    read_bytes(&entry.path, SOURCE_LIMIT)
}

impl Submission {
    /// Reads the sidecar of the source at `path`. `lang` overrides it and the extension.
    pub fn new(path: &Path, source: Vec<u8>, lang: Option<&str>, config: &Config) -> Result<Self> {
        let sidecar = Sidecar::load(path)?;
        let (all, sidecar_name) = (&config.languages, || name_of(&Sidecar::path_for(path)));
        let language = match (lang, &sidecar.language) {
            (Some(name), _) => all.find(name)?,
            (_, Some(name)) => all.find(name).with_context(sidecar_name)?,
            _ => all.for_path(path)?,
        };
        Ok(Self {
            source,
            language: language.clone(),
            sidecar,
        })
    }

    /// The size of the code outside the source. A name that the challenge demands is free.
    pub fn extra_size(&self, challenge: &Challenge, metric: Metric) -> u64 {
        let mut charged = self.sidecar.clone();
        if matches!(challenge.function, Some(Function::Named(_))) {
            charged.function = None;
        }
        charged.extra_size(&self.source, &self.language, metric)
    }

    /// What is ranked: the size of the source, and of the extras unless they are free.
    pub fn score(&self, challenge: &Challenge) -> u64 {
        let metric = challenge.rules.metric;
        let extras = (!challenge.extras_free).then(|| self.extra_size(challenge, metric));
        score::size(&self.source, Some(&self.language), metric) + extras.unwrap_or(0)
    }

    /// Checks the sidecar against the challenge.
    pub fn declare(&self, challenge: &Challenge) -> Result<Declared> {
        self.declare_as(challenge, self.function(challenge)?)
    }

    /// The same, with `function` in place of what the two say of that.
    pub(crate) fn declare_as(
        &self,
        challenge: &Challenge,
        function: Option<Function>,
    ) -> Result<Declared> {
        let (sidecar, puzzle) = (&self.sidecar, challenge.puzzle());
        let goes_by_words = challenge.flexible && puzzle.is_none();
        let (mut input_format, mut output_format) = (None, None);
        let mut output_words = sidecar.output_format.clone();
        if !goes_by_words {
            let names = puzzle.map(|puzzle| puzzle.input_names());
            input_format = format_named("input_format", &sidecar.input_format, names)?;
            (output_format, output_words) =
                output_format_of("output_format", &sidecar.output_format, puzzle)?;
        }
        let is_call = (puzzle.zip(input_format))
            .is_some_and(|(puzzle, name)| puzzle.delivery(name) == Delivery::Call);
        let suits_function =
            sidecar.suits_function() || (goes_by_words || is_call) && sidecar.input_via.is_none();
        let is_function = matches!(function, Some(Function::Any | Function::Named(_)));
        let name = &self.language.name;
        if is_function && self.language.harness_key.is_none() {
            bail!("the judge cannot call a function in {name}");
        } else if is_function && !suits_function {
            bail!("a function takes no `input_via`, and no `input_format` but `json`");
        }
        ensure!(
            sidecar.input_via != Some(Via::Argument)
                || puzzle.is_none_or(|puzzle| puzzle.about().takes_argument),
            "`input_via`: this challenge's input comes on standard input"
        );
        let keys = sidecar.puzzle_keys().read(puzzle);
        let (options, own_case) = keys.map_err(anyhow::Error::msg)?;
        Ok(Declared {
            function,
            input_via: sidecar.input_via,
            input_words: sidecar.input_format.clone().filter(|_| goes_by_words),
            output_words,
            suits_function,
            input_format,
            output_format,
            options,
            own_case,
        })
    }

    /// What the sidecar says of being a function. One that has a driver is.
    pub(crate) fn own_function(&self) -> Result<Option<Function>> {
        let (language, declared) = (&self.language, self.sidecar.function.clone());
        let Some(driver) = &self.sidecar.driver else {
            return Ok(declared);
        };
        let (harness, name) = (language.function_harness()?, &language.name);
        if harness.is_none_or(|harness| harness.driver.is_none()) {
            bail!(
                "the judge cannot call a driver in {name}; a full program takes a header and a footer"
            );
        } else if driver.trim().is_empty() || driver.contains('\0') || driver.len() > DRIVER_LIMIT {
            bail!("a driver cannot be empty, hold a NUL, or be over {DRIVER_LIMIT} bytes");
        } else if declared == Some(Function::No) {
            bail!("a driver calls a function, but `function` is false");
        }
        Ok(declared.or(Some(Function::Any)))
    }

    fn function(&self, challenge: &Challenge) -> Result<Option<Function>> {
        let demanded = match challenge.puzzle() {
            Some(puzzle) if !puzzle.about().takes_functions => Some(Function::No),
            _ => challenge.function.clone(),
        };
        Ok(match (demanded, self.own_function()?) {
            (None, declared) => declared,
            (Some(Function::No), Some(Function::Any | Function::Named(_))) => {
                bail!("this challenge takes full programs only")
            }
            (Some(Function::Any | Function::Named(_)), Some(Function::No)) => {
                bail!("this challenge takes functions only")
            }
            (Some(Function::Named(name)), Some(Function::Named(other))) if name != other => {
                bail!("this challenge wants the function to be named `{name}`")
            }
            (Some(Function::Any), Some(declared)) => Some(declared),
            (demanded, _) => demanded,
        })
    }
}

/// The puzzle's output format that a flag or key gives: its name, or the words for a learnt one.
pub fn output_format_of(
    key: &str,
    given: &Option<String>,
    puzzle: Option<&dyn Puzzle>,
) -> Result<(Option<&'static str>, Option<String>)> {
    let names = puzzle.map(|puzzle| puzzle.output_names());
    let check_words = puzzle.and_then(|puzzle| puzzle.other_formats().learnt);
    match (format_named(key, given, names), check_words, given) {
        (Err(_), Some(check), Some(words)) => {
            check(words).map_err(|cause| anyhow!("`{key}`: {cause}"))?;
            Ok((None, given.clone()))
        }
        (name, ..) => Ok((name?, None)),
    }
}

/// The known format that the flag or key called `key` names, if it names any.
fn format_named(
    key: &str,
    name: &Option<String>,
    known: Option<Vec<&'static str>>,
) -> Result<Option<&'static str>> {
    let Some(name) = name else { return Ok(None) };
    let known = known.with_context(|| format!("this challenge takes no `{key}`"))?;
    let found = known.iter().find(|known| known.eq_ignore_ascii_case(name));
    found.copied().map(Some).with_context(|| {
        let near = nearest(name, known.iter().copied()).unwrap_or_default();
        let name = excerpt(name, 60);
        format!("`{key}`: unknown format `{name}`; the nearest known one is `{near}`")
    })
}
