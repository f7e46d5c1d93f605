//! The optional `NAME.toml` beside a source, which says what a comment would cost bytes to say.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use itertools::chain;
use memchr::memmem;
use serde::Deserialize;
use serde::de::{self, Deserializer};

use crate::language::{Function, Language};
use crate::outcome::{Metric, Verdict, Via};
use crate::reference::options::with_sidecar_keys;
use crate::submission::score;
use crate::text::{MIB, name_of, read_text, toml_file};
use crate::visible::excerpt;

/// The most bytes that a source may have.
pub const SOURCE_LIMIT: u64 = MIB;

/// The most bytes that a submission's flags may have, joined by spaces.
const FLAGS_LIMIT: usize = 4096;

/// The most bytes that one of a function's types may have.
const TYPE_LIMIT: usize = 80;

with_sidecar_keys! {
    /// What a submission declares about itself. It cannot set commands or limits.
    #[derive(Clone, Debug, Default, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub struct Sidecar {
        pub language: Option<String>,
        pub input_format: Option<String>,
        pub output_format: Option<String>,
        pub input_via: Option<Via>,
        pub function: Option<Function>,
        pub header: Option<String>,
        pub footer: Option<String>,
        /// A function that is called in the answer's place, and calls the answer as `f`.
        pub driver: Option<String>,
        #[serde(default, deserialize_with = "flags")]
        pub flags: Vec<String>,
        /// The types of a function's arguments and then of its result, in its language's words.
        #[serde(default, deserialize_with = "types")]
        pub types: Vec<String>,
        pub expect: Option<Expectation>,
    }
}

impl Sidecar {
    /// Where the sidecar of a source is, or would be.
    pub fn path_for(source: &Path) -> PathBuf {
        let spelt = Self::spellings_for(source);
        let found = spelt.iter().find(|path| path.symlink_metadata().is_ok());
        found.unwrap_or(&spelt[0]).clone()
    }

    /// The paths at which a source's sidecar is looked for, in order.
    pub(crate) fn spellings_for(source: &Path) -> [PathBuf; 3] {
        ["toml", "TOML", "Toml"].map(|end| source.with_added_extension(end))
    }

    /// The source that a path would be the sidecar of, if it is named as one.
    pub fn source_of(path: &Path) -> Option<PathBuf> {
        let is_toml = path.extension()?.eq_ignore_ascii_case("toml");
        is_toml.then(|| path.with_extension(""))
    }

    /// A hint for a source whose sidecar seems to be there under the wrong name.
    pub fn misnamed(source: &Path) -> Option<String> {
        let right = Self::path_for(source);
        let is_judges =
            |path: &Path| path.ends_with("judge.toml") || path.ends_with("challenge.toml");
        let is_spoken_for = |path: &Path| path.with_extension("").is_file() || is_judges(path);
        let bare = Some(source.with_extension("toml")).filter(|path| !is_spoken_for(path));
        let mut near = bare.into_iter().chain([right.with_added_extension("txt")]);
        let wrong = near.find(|path| !right.exists() && path.is_file())?;
        let [wrong, right] = [wrong, right].map(|path| name_of(&path));
        Some(format!(
            "{wrong} is not read; as a sidecar, it must be named {right}"
        ))
    }

    /// Reads the sidecar of a source. Having none is having an empty one.
    pub fn load(source: &Path) -> Result<Self> {
        let path = Self::path_for(source);
        let found = path.symlink_metadata().ok();
        let Some(found) = found.filter(|_| source != Path::new("-")) else {
            return Ok(Self::default());
        };
        let name = name_of(&path);
        // An error quotes the file, which a link could make any file of the organiser's.
        ensure!(!found.is_symlink(), "{name} is a symbolic link");
        ensure!(found.is_file(), "{name} is not a file");
        toml_file::parse(&name, &read_text(&path, SOURCE_LIMIT)?)
    }

    /// Whether what it says of the input is true of a function, which is called with JSON's values.
    pub fn suits_function(&self) -> bool {
        let is_json = |format: &String| format.eq_ignore_ascii_case("json");
        self.input_via.is_none() && self.input_format.as_ref().is_none_or(is_json)
    }

    /// The program that is run: header, source and footer, joined by newlines.
    pub fn assemble(&self, source: &[u8]) -> Vec<u8> {
        let [header, footer] = [&self.header, &self.footer].map(|part| {
            part.as_deref()
                .filter(|it| !it.is_empty())
                .map(str::as_bytes)
        });
        Vec::from_iter(chain!(header, [source], footer)).join(&b'\n')
    }

    pub(crate) fn function_name(&self) -> Option<&str> {
        self.function.as_ref()?.name()
    }

    /// The size of all the code that is outside the source.
    pub fn extra_bytes(&self, source: &[u8], language: &Language) -> u64 {
        self.extra_size(source, language, Metric::Bytes)
    }

    /// The size of header and footer with their joining newlines, and of the flags, the types and
    /// the function's name, any of which can do the work. A name of one letter is free if the code
    /// has it, and so is not simply a built-in function.
    pub(super) fn extra_size(&self, source: &[u8], language: &Language, metric: Metric) -> u64 {
        let name = self.function_name().unwrap_or_default();
        let is_in_code =
            !name.is_empty() && memmem::find(&self.assemble(source), name.as_bytes()).is_some();
        let declared = [&self.flags.join(" "), &self.types.join(" "), name].concat();
        let surrounding = score::size(&self.assemble(b""), Some(language), metric);
        surrounding + score::size(declared.as_bytes(), None, metric) - u64::from(is_in_code)
    }
}

fn flags<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    let flags = Vec::<String>::deserialize(from)
        .map_err(|_| de::Error::custom("expected a list of flags, such as [\"-n\"]"))?;
    // An empty flag would tell the program something for nothing.
    if flags.iter().any(|f| f.is_empty() || f.contains('\0')) {
        return Err(de::Error::custom("a flag cannot be empty or hold a NUL"));
    }
    if flags.join(" ").len() > FLAGS_LIMIT {
        let message = format_args!("the flags are over the limit of {FLAGS_LIMIT} bytes");
        return Err(de::Error::custom(message));
    }
    Ok(flags)
}

/// Types are put into code, so they must have no room for a statement.
fn types<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    let types = Vec::<String>::deserialize(from).map_err(|_| {
        de::Error::custom("expected a type for each argument and one for the result, in a list")
    })?;
    let is_plain = |c: char| c.is_ascii_alphanumeric() || " _.:,&*<=>[]()".contains(c);
    let is_type =
        |text: &&String| (1..=TYPE_LIMIT).contains(&text.len()) && text.chars().all(is_plain);
    match (types.iter().find(|it| !is_type(it))).map(|it| excerpt(it, 60)) {
        Some(text) => Err(de::Error::custom(format!("`{text}` is not a type"))),
        None => Ok(types),
    }
}

/// The verdict that a submission is meant to get.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Expectation {
    pub verdict: Verdict,
    /// Whether it was written as `fail`, which any failure meets. The verdict is then `wrong`.
    pub is_any_failure: bool,
}

impl TryFrom<String> for Expectation {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        const NAMES: &str = "pass, wrong, crash, timeout, memory-limit, output-limit, build-error, unconfirmed, fail";
        if !NAMES.split(", ").any(|known| known == name) {
            return Err(format!("`expect` must be one of {NAMES}"));
        }
        let verdict = toml::Value::from(name).try_into::<Verdict>().ok();
        Ok(Self {
            verdict: verdict.unwrap_or(Verdict::Wrong),
            is_any_failure: verdict.is_none(),
        })
    }
}
