//! The verdicts, and which cases must be finished.

use serde::{Deserialize, Serialize};

/// What became of a case or a submission.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    Pass,
    Wrong,
    Crash,
    Timeout,
    MemoryLimit,
    OutputLimit,
    BuildError,
    /// Cases only: a stretch case hit a limit.
    Unfinished,
    /// Cases only.
    #[default]
    NotRun,
    /// Submissions only: it passes in a convention that its author has yet to confirm.
    Unconfirmed,
    /// Submissions only: it could not be taken as an entry.
    Invalid,
    /// Submissions only: its language is not installed.
    Skipped,
    /// The judge's or the challenge's fault.
    Error,
}

impl Verdict {
    /// As JSON and sidecars spell it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether it says that a limit was hit.
    pub fn is_limit(self) -> bool {
        matches!(self, Self::Timeout | Self::MemoryLimit | Self::OutputLimit)
    }

    /// Whether it says that a program was tried and failed, so that `expect = "fail"` is met.
    pub(crate) fn is_programs_failure(self) -> bool {
        self.fails() && !matches!(self, Self::Invalid | Self::Error)
    }

    /// Whether a case with this verdict fails its submission.
    pub fn fails(self) -> bool {
        !matches!(
            self,
            Self::Pass | Self::Unfinished | Self::NotRun | Self::Skipped
        )
    }
}

/// Whether a case must be finished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    #[default]
    Required,
    Stretch,
}
