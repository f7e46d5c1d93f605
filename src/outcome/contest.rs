//! The rules of a contest that a report carries, so that it can be ranked with no other file.

use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

/// How scores become points, and points become ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, SmartDefault)]
#[serde(default)]
pub struct Scoring {
    #[default(PointsRule::Ratio)]
    pub points: PointsRule,
    #[default = 2500]
    pub par: u32,
    /// Under [`PointsRule::Total`], what each unsolved challenge costs.
    #[default = 1000]
    pub miss: u32,
    #[default(Ties::Shared)]
    pub ties: Ties,
}

impl Scoring {
    /// How many decimals of its points are shown.
    pub fn decimals(&self) -> usize {
        usize::from(self.points == PointsRule::Ratio)
    }
}

/// What an author's best score on a challenge is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PointsRule {
    /// 1,000 × the best score / one's own.
    Ratio,
    /// Par less the score, and at least 1.
    Par,
    /// The score itself, so that the lowest sum wins.
    Total,
}

/// What settles the order of equal scores, or of equal points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ties {
    Shared,
    Earliest,
}

/// What a score counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Metric {
    #[default]
    Bytes,
    Chars,
}

impl Metric {
    /// In the singular.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Bytes => "byte",
            Self::Chars => "char",
        }
    }
}

/// When reports may show the sources of a challenge's submissions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ShowSource {
    #[default]
    Always,
    AfterClose,
}

/// An author's place over all the challenges.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub rank: usize,
    pub author: String,
    pub points: f64,
    /// On how many challenges the author ranks.
    #[serde(skip)]
    pub solved: usize,
}
