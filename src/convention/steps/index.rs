//! What a submission is told of the term of a sequence that is wanted.

use super::draft::{Draft, Setting};
use crate::convention::freedom::Freedom;
use crate::convention::input::{Given, Start, Step};
use crate::convention::notation::Notation;
use crate::value::Value;

pub enum Index {
    /// Its place, where the first term has this number.
    From(usize),
    /// Nothing, since it gives them all. So many are wanted past the case's own.
    Endless(usize),
}

pub fn offer(draft: &Draft, setting: &Setting) -> Vec<Draft> {
    let is_written = draft.input.start == Start::Values(Notation::Written);
    let Some(first) = setting.first_term.filter(|_| is_written) else {
        return Vec::new();
    };
    let mut endless = draft.then(0, Index::Endless(0)).regrouped(Vec::new());
    endless.fewest = 0;
    vec![draft.then(0, Index::From(1 - first)), endless]
}

impl Step for Index {
    fn words(&self) -> String {
        match self {
            Self::From(first) => format!("the index from {first}"),
            Self::Endless(_) => "no input".to_owned(),
        }
    }

    fn apply(&self, mut given: Given) -> Option<Given> {
        given.values = match self {
            Self::From(first) => vec![Value::integer(given.term? + first).into()],
            Self::Endless(_) => Vec::new(),
        };
        Some(given)
    }

    fn is_far_fetched(&self) -> bool {
        matches!(self, Self::From(_))
    }

    fn freedom(&self) -> Option<Freedom> {
        Some(Freedom::Sequence)
    }

    fn further_terms(&self) -> Option<usize> {
        match self {
            Self::From(_) => None,
            Self::Endless(further) => Some(*further),
        }
    }
}
