//! What the judge knows of one challenge, once its files are read.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::Deserialize;

use super::comparison::{Comparison, Kind};
use super::rules::Rules;
use crate::case::Case;
use crate::language::Function;
use crate::outcome::Allowance;
use crate::reference::Puzzle;
use crate::reference::options::ChallengeOptions;
use crate::text::MIB;

/// The most cases that a challenge may have.
pub const CASE_LIMIT: usize = 1_000_000;

pub struct Challenge {
    pub name: String,
    pub title: String,
    pub statement: String,
    /// None for a built-in one. For a JSON task, the folder that it is in.
    pub folder: Option<PathBuf>,
    /// The `challenge.toml` that a golfer may add to, whether or not it exists; or why there is none.
    pub(crate) own_file: Result<PathBuf, &'static str>,
    /// CPU seconds a case.
    pub time_limit: f64,
    /// MiB.
    pub memory_limit: u64,
    /// MiB.
    pub output_limit: u64,
    /// Whether header, footer and flags are left out of the score.
    pub extras_free: bool,
    /// Whether the cases are the terms of a sequence.
    pub sequence: bool,
    /// Whether a submission chooses how it takes its input and gives its output.
    pub(crate) flexible: bool,
    /// Whether the outermost list of an output may come in any order.
    pub(crate) any_order: bool,
    /// What its file and `--allow` let an answer do. Empty unless it is flexible.
    pub allow: BTreeSet<Allowance>,
    /// Whether a checker of text was asked for by name, so that no output is taken for a value.
    pub(crate) wants_text: bool,
    pub(crate) calls: Calls,
    pub(crate) streams: Streams,
    /// Whether a function must return plain data.
    pub(crate) returns_data: bool,
    pub function: Option<Function>,
    pub rules: Rules,
    pub checker: Checker,
    /// A function that says whether an output is right. The checker then only says how outputs are written.
    pub predicate: Option<PathBuf>,
    /// How often each case is run, where outputs are random.
    pub repeat: Option<usize>,
    /// The written and the random ones, in case order.
    pub cases: Vec<Case>,
    pub generator: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    /// It reads an input, and exits with 0 if that is legal.
    pub validator: Option<PathBuf>,
    /// Whether each line of a generated input is one argument.
    pub generates_arguments: bool,
    pub digest: String,
    /// What was passed over in its files.
    pub warnings: Vec<String>,
    /// How its paste was read, which is shown only to those who ask about the challenge.
    pub notes: Vec<String>,
}

impl Challenge {
    /// The built-in puzzle that validates its outputs, if one does.
    pub fn puzzle(&self) -> Option<&'static dyn Puzzle> {
        match self.checker {
            Checker::Puzzle(puzzle, _) => Some(puzzle),
            _ => None,
        }
    }

    /// The most bytes that an output may have; no limit where it is judged as it comes.
    pub fn output_cap(&self) -> Option<u64> {
        let streams = self.puzzle().is_some_and(|puzzle| puzzle.about().streams);
        (!streams).then_some(self.output_limit * MIB)
    }

    /// Its generator, reference, validator, predicate and checker, where it has them.
    pub fn programs(&self) -> impl Iterator<Item = &PathBuf> {
        let checker = match &self.checker {
            Checker::Outside(outside) => Some(&outside.program),
            _ => None,
        };
        let random = [&self.generator, &self.reference, &self.validator];
        itertools::chain!(random.into_iter().flatten(), &self.predicate, checker)
    }

    /// Its checker's kind, as `challenge.toml` spells it.
    pub fn checker_kind(&self) -> String {
        (self.predicate.as_ref()).map_or_else(|| self.checker.kind(), |_| "valid".to_owned())
    }

    /// What a size measures, as in "reach n=9".
    pub fn size_name(&self) -> &'static str {
        self.puzzle().map_or("size", |it| it.about().size_name)
    }
}

/// Which calls of a function are made in one process.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Calls {
    /// Many, in a shuffled order, and a fresh process has the last word.
    #[default]
    Shared,
    /// All, in case order, and their results stand.
    Reused,
    /// Only one.
    Fresh,
}

/// What a full program's standard streams are connected to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Streams {
    pub stdin: Stdin,
    pub stderr: Stderr,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stdin {
    #[default]
    Pipe,
    /// As on TIO and ATO, where a program can seek in its input or open it again.
    File,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stderr {
    #[default]
    Ignored,
    /// It is judged along with standard output.
    Output,
}

/// What tells a right output from a wrong one.
pub enum Checker {
    Compare(Comparison),
    /// One consistent output for the true cases, and another for the false.
    Decision {
        ignore_case: bool,
    },
    Outside(Outside),
    Puzzle(&'static dyn Puzzle, ChallengeOptions),
}

impl Checker {
    /// As `challenge.toml` spells it.
    pub fn kind(&self) -> String {
        match self {
            Self::Compare(how) => how.kind.to_string(),
            Self::Decision { .. } => "decision".to_owned(),
            Self::Outside(outside) => format!("{:?}", outside.protocol).to_lowercase(),
            Self::Puzzle(puzzle, _) => puzzle.about().name.to_owned(),
        }
    }

    /// Whether it compares an output with the expected one in this way.
    pub fn compares(&self, kind: Kind) -> bool {
        matches!(self, Self::Compare(how) if how.kind == kind)
    }
}

/// A checker that is a program of the challenge's.
#[derive(Clone)]
pub struct Outside {
    pub protocol: Protocol,
    pub program: PathBuf,
    pub args: Vec<String>,
}

/// How an outside checker is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Icpc,
    Testlib,
}
