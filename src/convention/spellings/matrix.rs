//! Results in a language where a value, a list and a matrix are one type in different sizes.

use super::spelling::{Side, Spelling, Use};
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
            (Self::Columns, 2) => has_matrix && are_lists_of_tuples(at.outputs),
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
            (Self::Columns, false) => {
                let rows = rows(part)?;
                let width = rows.first().map_or(0, |row| row.len());
                let column =
                    |at: usize| Value::List(rows.iter().map(|row| row[at].clone()).collect());
                (rows.iter().all(|row| row.len() == width))
                    .then(|| (0..width).map(column).collect())?
            }
        };
        Some(Value::List(list))
    }
}

/// Whether these lists differ in length while all their items have the same. Other matrices may be
/// pictures, where swapping rows and columns would mend a wrong answer.
fn are_lists_of_tuples(lists: &[Value]) -> bool {
    let Some(lists) = lists.iter().map(rows).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let mut sizes = lists.iter().flatten().map(|tuple| tuple.len());
    let is_regular =
        (sizes.next()).is_some_and(|first| first > 1 && sizes.all(|size| size == first));
    let mut lengths = lists.iter().map(Vec::len).filter(|&length| length > 0);
    is_regular && (lengths.next()).is_some_and(|first| lengths.any(|length| length != first))
}

fn rows(matrix: &Value) -> Option<Vec<&[Value]>> {
    matrix.items()?.iter().map(Value::items).collect()
}
