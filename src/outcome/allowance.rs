//! The names in a challenge's `allow`: what its post lets an answer do, beyond the site's defaults.

use serde::{Deserialize, Serialize};

/// Something that an answer may do only where its challenge says so.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    clap::ValueEnum,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Allowance {
    /// Swap true and false
    Swap,
    /// End with an error for one side of a decision
    Error,
    /// Count positions from 0 or from 1
    Index,
    /// Take or give a number or a text as a list of digits or bits, and the reverse
    Digits,
    /// Give another value, or an error, where the cases have -1, null or the like
    Sentinel,
    /// Put white space before the output, or after a quoted one
    Spaces,
    /// Use its own symbols for a picture's or a list's few, or for a few labels
    Symbols,
}

impl Allowance {
    /// As `--allow`, `challenge.toml` and JSON spell it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
