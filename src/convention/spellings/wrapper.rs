//! An output with more lists round it than the cases have.

use itertools::Itertools;

use super::spelling::{Side, Spelling, Use};
use super::transposed::rows;
use crate::value::{Shape, Value};

pub enum Wrapper {
    ListOfOne,
    /// In a language of matrices, for a list whose order is free.
    Cells,
}

impl Spelling for Wrapper {
    fn words(&self) -> [&'static str; 2] {
        match self {
            Self::ListOfOne => ["the answer", "a list of one"],
            Self::Cells => ["the items", "a matrix's cells"],
        }
    }

    fn fits(&self, part: &Shape, at: Use) -> Option<Shape> {
        let fits = match self {
            Self::ListOfOne => !at.unwraps_single,
            Self::Cells => at.any_order && at.has_matrices && part.depth() > 0,
        };
        (fits && at.side == Side::Output && !at.is_item).then(|| Shape::list_of(part.clone()))
    }

    fn encode(&self, part: &Value) -> Option<Value> {
        Some(Value::List(vec![part.clone()]))
    }

    fn decode(&self, part: &Value) -> Option<Value> {
        match self {
            Self::ListOfOne => part.items()?.iter().exactly_one().ok().cloned(),
            Self::Cells => Some(Value::List(rows(part)?.concat())),
        }
    }

    fn is_wrapper(&self) -> bool {
        true
    }
}
