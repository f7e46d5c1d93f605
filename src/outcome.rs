//! What came of judging: verdicts, events and the report. Data only.
//!
//! The JSON form of [`Report`] is a public format, described in `docs/reports.md`.

mod allowance;
mod contest;
mod evidence;
pub mod settings;
mod submission;
mod tail;
mod timestamp;
mod verdict;

use serde::{Deserialize, Serialize};
use strum::Display;

pub use self::allowance::Allowance;
pub use self::evidence::{Diff, DiffLine, Evidence, Side, Span};
pub use self::settings::Settings;
pub use self::submission::{CaseReport, Formats, SubmissionReport, Via};
use self::submission::{read_compactly, write_in_full};
pub use self::verdict::{Tier, Verdict};
pub use crate::reference::drawing::{Attempt, Board, Ending, Place, Replay, Step};
pub(crate) use contest::{Metric, PointsRule, Scoring, ShowSource, Standing, Ties};
pub(crate) use timestamp::Timestamp;

/// The version of the report's JSON form.
pub const FORMAT: u32 = 1;

/// Seeds stay below this, so that JavaScript reads them exactly.
pub const SEED_LIMIT: u64 = 1 << 53;

/// How much of the sandbox was really enforced, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Sandbox {
    Off,
    Partial,
    Full,
}

/// One run: all that any format needs, with no other file at hand.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    /// The judge's version.
    pub version: String,
    pub seed: u64,
    pub sandbox: Sandbox,
    /// What was not enforced and why.
    pub sandbox_note: Option<String>,
    pub settings: Settings,
    pub shard: Option<Shard>,
    pub wall_ms: f64,
    /// By name.
    pub challenges: Vec<ChallengeReport>,
    /// By challenge, then by path.
    #[serde(serialize_with = "write_in_full", deserialize_with = "read_compactly")]
    pub submissions: Vec<SubmissionReport>,
    #[serde(default)]
    pub contest: Contest,
    /// Best first. They follow from the rest of the report, and are there for other programs.
    #[serde(default)]
    pub standings: Vec<Standing>,
}

/// What a report knows of the contest as a whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Contest {
    pub title: Option<String>,
    /// Where to enter, as the organiser wrote it. It need not be a safe link.
    pub repository: Option<String>,
    pub scoring: Scoring,
    /// Such as `Lua (.lua)`; empty if every language is allowed.
    pub languages: Vec<String>,
    /// The way from the top of the git repository to where the judge ran, which paths start from.
    pub working_folder: String,
    /// The challenges on disk, entered or not, if the run covered the whole contest.
    pub challenges: Vec<String>,
    /// The challenges that nobody has entered, by name, if the run covered the whole contest.
    pub unentered: Vec<ChallengeReport>,
}

/// Which part of a split run a report holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub index: u32,
    pub count: u32,
    /// A digest of the paths of all the submissions that were split.
    pub roster: String,
}

/// A challenge, as it was judged.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ChallengeReport {
    pub name: String,
    pub title: String,
    /// Of its settings, cases and programs. Empty, like its limits, if it could not be loaded.
    pub digest: String,
    /// What a size measures, as in "reach n=9".
    pub size_name: String,
    /// CPU seconds a case.
    pub time_limit: f64,
    /// MiB.
    pub memory_limit: u64,
    /// MiB.
    pub output_limit: u64,
    #[serde(default)]
    pub metric: Metric,
    /// The last moment at which an entry is on time.
    pub closes: Option<Timestamp>,
    #[serde(default)]
    pub show_source: ShowSource,
    /// What it asks, in Markdown. A long one is cut.
    #[serde(default)]
    pub statement: String,
    /// Each rule that a contestant would not take for granted, and what it says.
    #[serde(default)]
    pub rules: Vec<(String, String)>,
    /// The inputs and outputs of a few public cases.
    #[serde(default)]
    pub examples: Vec<(String, String)>,
}

impl SubmissionReport {
    /// Its own among a run's challenges.
    pub fn challenge_in<'a>(&self, all: &'a [ChallengeReport]) -> Option<&'a ChallengeReport> {
        all.iter().find(|it| it.name == self.challenge)
    }
}

/// What a listener hears while a run goes on.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// Something in a challenge's files was passed over.
    Warning(&'a str),
    /// The challenges are loaded, and about so many cases lie ahead.
    Started {
        challenges: &'a [ChallengeReport],
        cases: u64,
    },
    /// So many more of the run's cases are done with, run or not.
    Advanced { cases: u64 },
    /// A submission has passed its required cases, and stretch ones remain.
    RequiredPassed { cases: u64, score: u64 },
    /// A submission fails so in the format that fitted it last time. Others are still to be tried.
    FailsAsItLastPassed(&'a str),
    /// A submission is judged. These come in the report's order.
    Judged(&'a SubmissionReport),
}
