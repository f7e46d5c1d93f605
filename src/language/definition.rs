//! What the judge knows of one language, and what it takes to run it on this machine.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use itertools::chain;
use serde::{Deserialize, Deserializer};

use super::code_page::CodePage;
use super::command::FLAGS;
use super::harness::{HarnessKey, Pattern};
use super::store;
use crate::outcome::Via;
use crate::value::Dialect;

/// One language. `docs/languages.md` describes each field, and the placeholders in commands.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[serde(expecting = "a table of keys such as `run`")]
pub struct Language {
    /// Such as `python3`.
    #[serde(skip)]
    pub id: String,
    /// Whether the user has a table for it, so that it wins a name that it claims.
    #[serde(skip)]
    pub is_users: bool,
    /// False if a user's table replaces the built-in language of its id whole.
    pub inherit: Option<bool>,
    /// Such as `Python 3`.
    pub name: String,
    pub aliases: Vec<String>,
    /// Its names at Try It Online. Links are written with the first.
    pub tio: Vec<String>,
    /// Its names at Attempt This Online. Links are written with the first.
    pub ato: Vec<String>,
    /// In lower case, without the dot.
    pub extensions: Vec<String>,
    /// The fixed name under which a source is built and run.
    pub file: String,
    /// Empty if there is nothing to build.
    pub build: Vec<String>,
    /// A command that fills `{dir}/cache` with what every build needs. Each build gets a copy.
    pub warm: Vec<String>,
    /// A command whose output changes with anything that a build reads, so that a challenge's own
    /// program can be kept from one run to the next.
    pub fingerprint: Vec<String>,
    /// Empty if it can only be counted, or until it has a `home`.
    pub run: Vec<String>,
    /// Whether a case's arguments are kept from it, as its interpreter would take them for its own.
    #[serde(rename = "takes_arguments", deserialize_with = "negated")]
    pub refuses_arguments: bool,
    /// Further programs that the commands run, as a launcher does, and files by absolute path.
    pub needs: Vec<String>,
    /// The user's checkout of the interpreter, as an absolute path. `{home}` is already filled.
    pub home: Option<String>,
    /// For both commands. Values may hold placeholders.
    pub env: BTreeMap<String, String>,
    /// Further absolute paths that its runtime must read. A `*` may end the last component.
    pub reads: Vec<String>,
    /// Support files, by name, that are put beside the source.
    pub files: BTreeMap<String, String>,
    /// What it writes to standard error when it runs out of memory or stack.
    pub memory_marks: Vec<String>,
    /// How a line on standard error starts when a checker has died of its own error.
    pub death_marks: Vec<String>,
    /// If it complains about a line and carries on, the words that show a complaint to be fatal.
    pub fatal_marks: Vec<String>,
    /// Text after which a program is handed its own file, already open.
    pub open_file_marks: Vec<String>,
    /// What starts a comment that may stand on any line, and ends with it.
    pub comment: Option<String>,
    /// The variables with which a checker's death gets an exit status that no verdict has.
    pub checker_env: BTreeMap<String, String>,
    pub hints: Vec<Hint>,
    /// A source that matches it misses a last line of input that has no newline.
    pub(crate) needs_line_end: Option<Pattern>,
    /// Flags that would take the source's path for code, and what does their work for a file.
    pub(crate) code_flags: Vec<CodeFlag>,
    /// How its programs usually get their input.
    pub input_via: Via,
    /// What calls its functions, if it takes any.
    #[serde(rename = "harness")]
    pub harness_key: Option<HarnessKey>,
    /// Whether it makes no difference between a list of one item and that item.
    pub(crate) unwraps_single: bool,
    /// How it shows a value, and which values it takes for false.
    pub(crate) display: Dialect,
    /// How a list that it reads opens, separates its items and closes, if not as in JSON.
    pub(crate) list_syntax: Option<[String; 3]>,
    /// Flags that make a short run quicker and a long one slower, for guesses at a convention.
    pub(crate) guess_flags: Vec<String>,
    /// The variables that keep it from buffering its output.
    pub(crate) unbuffered: BTreeMap<String, String>,
    pub code_page: Option<CodePage>,
    /// A command that prints its version; empty if there is none.
    pub version: Vec<String>,
    /// How to install it, for people.
    pub install: String,
    /// The Debian and Ubuntu packages that install it.
    pub apt: Vec<String>,
    /// The conda-forge packages that `judge install` installs, with their versions.
    pub conda: Vec<String>,
    /// The PyPI packages that it installs after those.
    pub pypi: Vec<String>,
    /// The crate that it builds instead, with its version, and then the crate's features.
    pub cargo: Vec<String>,
    /// Where its makers offer it, for a machine that has no package of it.
    pub website: Option<String>,
}

/// A letter that ends a flag, as in `-nE`, and the words that take its place.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CodeFlag {
    #[serde(rename = "if")]
    condition: Pattern,
    words: Vec<String>,
}

/// What to tell the golfer about a source that matches a pattern.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hint {
    #[serde(rename = "if")]
    pub condition: Pattern,
    pub say: String,
}

impl Language {
    /// Whether a sidecar's flags have a place in its commands, or may have once it has any.
    pub fn takes_flags(&self) -> bool {
        self.run.is_empty() || (self.build.iter().chain(&self.run)).any(|word| word == FLAGS)
    }

    /// A sidecar's flags as its interpreter is given them.
    pub(crate) fn spelt_flags(&self, flags: &[String]) -> Vec<String> {
        let (mut spelt, mut last) = (Vec::new(), Vec::new());
        for mut flag in flags.iter().cloned() {
            let is_met = |own: &&CodeFlag| own.condition.is_in(flag.as_bytes());
            if let Some(own) = self.code_flags.iter().find(is_met) {
                flag.pop();
                spelt.extend((flag != "-").then_some(flag));
                last.clone_from(&own.words);
            } else {
                spelt.push(flag);
            }
        }
        [spelt, last].concat()
    }

    /// A source as its interpreter is given it: in UTF-8, if it was saved in the raw code page.
    pub(crate) fn to_utf8<'a>(&self, source: &'a [u8]) -> Cow<'a, [u8]> {
        (self.code_page).map_or(source.into(), |page| page.to_utf8(source))
    }

    /// Whether `judge install` has packages of it.
    pub(crate) fn is_installable(&self) -> bool {
        !self.packages().is_empty()
    }

    pub(crate) fn packages(&self) -> Vec<String> {
        [&self.conda[..], &self.pypi, &self.cargo].concat()
    }

    /// The programs that building and running take, as its commands name them.
    pub(crate) fn tool_names(&self) -> impl Iterator<Item = &str> {
        let first_words = self.run.first().into_iter().chain(self.build.first());
        // What it needs comes first on `PATH`, since a launcher's own tool is only a shell.
        let programs = self.needs.iter().filter(|need| !is_file_path(need));
        (programs.chain(first_words))
            .map(String::as_str)
            .filter(|word| !word.contains('{'))
    }

    /// What to look for when a command names a tool: the copy from `judge install`, if there is one.
    pub(crate) fn tool(&self, name: &str) -> String {
        let home = self.is_installable().then(|| store::home(&self.id));
        let own = home.and_then(|home| store::program_in(&home?, name));
        (own.as_deref().and_then(Path::to_str).unwrap_or(name)).to_owned()
    }

    /// The packages, with their versions, from which `judge install` installed it, if it did.
    pub(crate) fn installed_packages(&self) -> Option<String> {
        store::packages(&self.id).filter(|_| self.is_installable())
    }

    /// The first tool, or file that it needs, that this machine lacks.
    pub(crate) fn missing(&self, is_found: impl Fn(&str) -> bool) -> Option<&str> {
        if self.run.is_empty() {
            return Some(&self.id);
        }
        let words = self.run.iter().chain(&self.build).chain(self.env.values());
        let is_in_home = |word: &&String| {
            (self.home.as_ref()).is_some_and(|home| word.starts_with(home) && !word.contains('{'))
        };
        let files = self.needs.iter().filter(|need| is_file_path(need));
        chain!(&self.home, words.filter(is_in_home), files)
            .map(String::as_str)
            .find(|path| !Path::new(path).exists())
            .or_else(|| self.tool_names().find(|name| !is_found(&self.tool(name))))
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        chain!([&self.id, &self.name], &self.aliases, &self.tio, &self.ato)
    }
}

fn negated<'de, D: Deserializer<'de>>(from: D) -> Result<bool, D::Error> {
    bool::deserialize(from).map(|truth| !truth)
}

/// Whether an item of `needs` is a file that must exist, and not a program to look for.
fn is_file_path(need: &str) -> bool {
    need.starts_with('/')
}
