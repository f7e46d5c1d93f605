//! One case of a challenge, as it is written down.

use serde::Serialize;

use crate::outcome::Tier;

/// An input, and what is wanted for it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Case {
    pub name: String,
    /// Whether the judge named it after its place in a file, as with `line-3`.
    pub is_numbered: bool,
    /// Where it is written, for messages: a file, and a line if it shares the file.
    #[serde(skip)]
    pub origin: String,
    /// What a program reads on standard input.
    pub input: String,
    /// A program's command-line arguments.
    pub args: Vec<String>,
    /// A function's arguments, each as JSON, where the case's file spells them out.
    pub call: Option<Vec<String>>,
    /// The input as it was pasted, if that looked like a call and `input` is only its arguments.
    pub pasted_call: Option<String>,
    pub expected: Expected,
    /// Whether the judge put a newline after each expected output, which was written without one.
    pub added_newline: bool,
    /// Whether the paste has the output in backticks, so that every space of it counts.
    pub keeps_spaces: bool,
    /// Whether the expected output is an `.ans` file, which to an outside checker may be any data.
    pub answer_file: bool,
    pub tier: Tier,
    pub size: Option<u32>,
    pub chance: Chance,
    /// Whether the judge made up its input, so that a program gave its output.
    pub is_made_up: bool,
}

impl Case {
    /// The input without its final newline.
    pub fn bare_input(&self) -> &str {
        self.input.strip_suffix('\n').unwrap_or(&self.input)
    }
}

/// What a run's seed does to a case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Chance {
    #[default]
    Fixed,
    /// A built-in puzzle disguises it by symmetry and relabelling.
    Varied,
    /// A generator makes its input.
    Random,
}

/// What a case wants.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub enum Expected {
    /// Left to a validator or a reference program.
    #[default]
    Missing,
    /// Any one of these; never empty.
    Outputs(Vec<String>),
    /// The submission's own output for true, or for false.
    Decision(bool),
}

impl Expected {
    /// The outputs that are right, where they are written out.
    pub fn outputs(&self) -> &[String] {
        match self {
            Self::Outputs(outputs) => outputs,
            _ => &[],
        }
    }
}
