//! The settings of the checkers that compare an output with an expected one.

use crate::value::Precision;

/// When two outputs count as the same.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub kind: Kind,
    /// For numbers under `Tokens` and `Json`: absolute or relative.
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
    /// Under `Json`.
    pub booleans_are_numbers: bool,
}

impl Comparison {
    /// When two values count as the same.
    pub fn precision(&self) -> Precision {
        Precision {
            tolerance: self.tolerance,
            ignore_case: self.ignore_case,
            booleans_are_numbers: self.booleans_are_numbers,
            ..Precision::default()
        }
    }
}

/// What a comparison overlooks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    /// Byte for byte
    Exact,
    /// Ignore CRLF, spaces at line ends and blank lines at the end
    #[default]
    Lines,
    /// Ignore how much white space there is between words
    Tokens,
    /// As lines, in any order
    UnorderedLines,
    /// Compare values, in JSON's or Python's spelling
    Json,
}
