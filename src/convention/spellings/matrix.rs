//! Results in a language where a value, a list and a matrix are one type in different sizes.

use super::spelling::{Side, Spelling, Use};
use super::transposed::{Transposed, are_lists_of_tuples, rows};
use crate::value::{Shape, Value};

pub enum Matrix {
    /// Any spelling takes a lone value for a list of one in such a language. This does no more.
    Unwrapped,
    OneRow,
    Vector,
    Columns,
}

impl Spelling for Matrix {
    fn words(&self) -> [&'static str; 2] {
        match self {
            Self::Unwrapped => ["a list of one", "its item"],
            Self::OneRow => ["a matrix of one row", "that row"],
            Self::Vector => ["a list", "a matrix of one row or column"],
            Self::Columns => ["each item", "a column"],
        }
    }

    fn fits(&self, part: &Shape, at: Use) -> Option<Shape> {
        let has_matrix = at.has_matrices && *part.leaf() != Shape::Mixed;
        let fits = match (self, part.depth()) {
            (Self::Unwrapped, 1..) | (Self::OneRow, 2) => true,
            (Self::Vector, 1) => has_matrix,
            (Self::Columns, 2) => has_matrix && are_lists_of_tuples(at.values),
            _ => false,
        };
        let shape = match self {
            Self::Unwrapped => part.clone(),
            _ => Shape::list_of(part.leaf().clone()),
        };
        (fits && at.unwraps_single && at.side == Side::Output && !at.is_item).then_some(shape)
    }

    /// A harness makes such a language's arguments itself.
    fn encode(&self, _: &Value) -> Option<Value> {
        None
    }

    fn decode(&self, part: &Value) -> Option<Value> {
        let items = part.items()?;
        let is_flat = !items.is_empty() && items.iter().all(|item| item.items().is_none());
        let list = match (self, is_flat) {
            (Self::Unwrapped, _) | (Self::OneRow, false) | (Self::Vector, true) => items.to_vec(),
            (Self::OneRow | Self::Columns, true) => vec![part.clone()],
            (Self::Vector, false) => {
                let rows = rows(part)?;
                (rows.len() == 1 || rows.iter().all(|row| row.len() == 1)).then(|| rows.concat())?
            }
            (Self::Columns, false) if items.is_empty() => Vec::new(),
            (Self::Columns, false) => return Transposed.decode(part),
        };
        Some(Value::List(list))
    }
}
