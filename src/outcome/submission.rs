//! One submission's part of the report.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::contest::Metric;
use super::evidence::Evidence;
use super::tail::Tail;
use super::timestamp::Timestamp;
use super::verdict::{Tier, Verdict};

/// What came of one submission.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SubmissionReport {
    pub path: String,
    pub challenge: String,
    pub author: String,
    /// Such as `python3`; none if it is unknown.
    pub language: Option<String>,
    /// Such as `Python 3`.
    pub language_name: Option<String>,
    /// For the interpreter or compiler.
    pub flags: Vec<String>,
    pub bytes: u64,
    pub chars: u64,
    /// In which `bytes` is counted.
    pub encoding: String,
    pub extra_bytes: u64,
    /// What is ranked: the size of the source, and of the extras unless they are free.
    pub score: u64,
    /// What `score` counts.
    #[serde(default)]
    pub metric: Metric,
    /// When its present content reached the main line in git.
    pub submitted: Option<Timestamp>,
    /// The date and score of each earlier version that was a record; none if they were not judged.
    pub earlier: Option<Vec<(Timestamp, u64)>>,
    /// Whether it came after its challenge closed. Such a submission is never ranked.
    #[serde(default)]
    pub late: bool,
    pub verdict: Verdict,
    /// The verdict that a known-bad program declares. Such a submission is never ranked.
    pub expect: Option<Verdict>,
    /// Whether it declares that any failure will do. `expect` is then the one that it met.
    #[serde(default)]
    pub expects_any_failure: bool,
    /// Why, where no case tells: a bad sidecar, a missing language, a compiler's complaint.
    pub message: Option<String>,
    /// The largest size up to which it passed every case.
    pub reach: Option<u32>,
    /// How it was called and read; none if it never ran.
    pub formats: Option<Formats>,
    /// What is unusual about that, in plain words.
    pub convention: Option<String>,
    /// Sidecar lines that would pin what was detected; empty where the defaults fit.
    pub detected: Vec<String>,
    /// Bytes that could be saved, and doubts about the count.
    pub hints: Vec<String>,
    /// The command that reproduces its failure.
    pub again: Option<String>,
    /// With U+FFFD for what is not UTF-8.
    pub source: String,
    /// The exact source, if it is not UTF-8.
    pub source_base64: Option<String>,
    /// The code that its sidecar puts before the source.
    pub header: Option<String>,
    /// The code that its sidecar puts after the source.
    pub footer: Option<String>,
    /// The function that is called in its place, and calls it.
    pub driver: Option<String>,
    /// The name by which its sidecar says to call it.
    pub function_name: Option<String>,
    /// The types that its sidecar gives a function's arguments and result.
    #[serde(default)]
    pub types: Vec<String>,
    /// Whether all its code is left out of the report, since its challenge is still open.
    #[serde(default)]
    pub source_hidden: bool,
    /// In case order: required ones, then stretch ones from small to large. The report writes them.
    #[serde(skip_serializing)]
    pub cases: Vec<CaseReport>,
    /// Where thousands of cases at the end were not run, the last of them. Submissions share these
    /// to save memory. In JSON they are the end of `cases`.
    #[serde(skip)]
    pub more_cases: Tail<CaseReport>,
}

impl SubmissionReport {
    /// A submission of which nothing is known yet but where it is.
    pub fn blank(path: &str, challenge: &str, author: &str) -> Self {
        Self {
            path: path.to_owned(),
            challenge: challenge.to_owned(),
            author: author.to_owned(),
            verdict: Verdict::Error,
            ..Self::default()
        }
    }

    /// The case that gave a failing submission its verdict.
    pub fn failure(&self) -> Option<&CaseReport> {
        self.cases
            .iter()
            .find(|case| case.verdict == self.verdict && case.verdict.fails())
    }

    /// Whether it passed, or failed as its `expect` says.
    pub fn as_expected(&self) -> bool {
        self.verdict == self.expect.unwrap_or(Verdict::Pass)
    }

    /// Whether it belongs on a leaderboard, if the run has one.
    pub(crate) fn can_rank(&self) -> bool {
        self.verdict == Verdict::Pass && self.expect.is_none() && !self.late
    }

    /// The source as it was judged, byte for byte.
    pub(crate) fn exact_source(&self) -> Vec<u8> {
        let exact = self.source_base64.as_ref();
        let exact = exact.and_then(|text| BASE64_STANDARD.decode(text).ok());
        exact.unwrap_or_else(|| self.source.clone().into_bytes())
    }

    pub(crate) fn all_cases(&self) -> impl Iterator<Item = &CaseReport> {
        self.cases.iter().chain(self.more_cases.items())
    }

    /// Moves what it can from `cases` to `more_cases`. `known` is kept from one submission to the next.
    pub(crate) fn compact(&mut self, known: &mut Tail<CaseReport>) {
        /// More than any format shows, short of those that list every case.
        const KEPT: usize = 1_000;
        let is_not_run = |case: &&CaseReport| case.verdict == Verdict::NotRun;
        let not_run = self.cases.iter().rev().take_while(is_not_run).count();
        if not_run > KEPT {
            self.more_cases = known.share(self.cases.split_off(self.cases.len() - not_run + KEPT));
            self.cases.shrink_to_fit();
        }
    }
}

pub(super) fn write_in_full<S: Serializer>(
    entries: &[SubmissionReport],
    to: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Whole<'a> {
        #[serde(flatten)]
        entry: &'a SubmissionReport,
        cases: Vec<&'a CaseReport>,
    }
    to.collect_seq(entries.iter().map(|entry| Whole {
        entry,
        cases: entry.all_cases().collect(),
    }))
}

pub(super) fn read_compactly<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<Vec<SubmissionReport>, D::Error> {
    struct Entries;
    impl<'de> Visitor<'de> for Entries {
        type Value = Vec<SubmissionReport>;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("a list of submissions")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let (mut entries, mut known) = (Vec::new(), Tail::default());
            while let Some(mut entry) = list.next_element::<SubmissionReport>()? {
                entry.compact(&mut known);
                entries.push(entry);
            }
            Ok(entries)
        }
    }
    from.deserialize_seq(Entries)
}

/// How a submission took its input and gave its output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Formats {
    pub function: bool,
    /// None for a function.
    pub input_via: Option<Via>,
    /// On a built-in puzzle.
    pub input_format: Option<String>,
    /// On a built-in puzzle.
    pub output_format: Option<String>,
}

/// The way by which input reaches a full program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Via {
    #[default]
    Stdin,
    Argument,
}

/// What came of one case.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CaseReport {
    pub name: String,
    pub tier: Tier,
    pub size: Option<u32>,
    pub verdict: Verdict,
    /// A code such as `hitori.duplicate` or `limit.cpu`.
    pub reason: Option<String>,
    pub message: Option<String>,
    /// The three measures are 0 for a case that was not run.
    pub cpu_ms: f64,
    pub wall_ms: f64,
    pub peak_kib: u64,
    /// For a failure, and for one passing case of each submission to a built-in puzzle.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Evidence>,
    /// Under `--verbose`: the start of its input, of the expected output, and of the answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub row: Option<Box<[String; 3]>>,
}
