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
    /// Put white space before the output
    Spaces,
}

impl Allowance {
    /// As `--allow`, `challenge.toml` and JSON spell it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
