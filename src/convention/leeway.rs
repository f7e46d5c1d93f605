//! What the comparison of an answer may overlook, which takes more than a spelling does.

use super::freedom::Freedom;
use crate::outcome::Allowance;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum Leeway {
    /// The members of an expected set may come in another order. The golfer must confirm this.
    SetOrder,
    /// So may the items of the outermost list.
    ListOrder,
    Case,
    /// A text may have white space round it, or every line indented alike.
    Spaces,
    /// The answer has symbols of its own, one for each of the expected ones.
    Symbols,
    /// Where a case has no real answer, any one value that is none will do.
    Sentinel,
}

impl Leeway {
    pub fn words(self) -> &'static str {
        match self {
            Self::SetOrder => "sets in any order",
            Self::ListOrder => "items in any order",
            Self::Case => "text in any case",
            Self::Spaces => "text with white space round it",
            Self::Symbols => "its own symbols",
            Self::Sentinel => "its own sentinel",
        }
    }

    pub fn freedom(self) -> Option<Freedom> {
        Some(match self {
            Self::SetOrder => return None,
            Self::ListOrder => Freedom::AnyOrder,
            Self::Case => Freedom::IgnoreCase,
            Self::Spaces => Freedom::Allow(Allowance::Spaces),
            Self::Symbols => Freedom::Allow(Allowance::Symbols),
            Self::Sentinel => Freedom::Allow(Allowance::Sentinel),
        })
    }
}
