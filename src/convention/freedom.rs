//! What only a post's own words can allow, and the flag that says so.

use crate::challenge::{Challenge, Checker};
use crate::outcome::Allowance;

/// Formats that need one which is not granted are tried too, but only to name the flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Freedom {
    Sequence,
    AnyOrder,
    IgnoreCase,
    Allow(Allowance),
}

impl Freedom {
    pub fn is_granted(self, challenge: &Challenge) -> bool {
        match self {
            Self::Sequence => challenge.sequence,
            Self::AnyOrder => challenge.any_order,
            Self::IgnoreCase => {
                matches!(challenge.checker, Checker::Compare(how) if how.ignore_case)
            }
            Self::Allow(allowance) => challenge.allow.contains(&allowance),
        }
    }

    pub fn flag(self) -> String {
        match self {
            Self::Sequence => "--sequence".to_owned(),
            Self::AnyOrder => "--any-order".to_owned(),
            Self::IgnoreCase => "--ignore-case".to_owned(),
            Self::Allow(allowance) => format!("--allow {}", allowance.name()),
        }
    }
}
