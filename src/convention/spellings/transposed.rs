//! A matrix as a list of its columns.

use itertools::Itertools;

use super::spelling::{Side, Spelling, Use};
use crate::value::{Shape, Value};

pub struct Transposed;

impl Spelling for Transposed {
    fn words(&self) -> [&'static str; 2] {
        ["matrices", "lists of columns"]
    }

    fn fits(&self, part: &Shape, at: Use) -> Option<Shape> {
        (part.depth() == 2 && at.side != Side::Output).then(|| part.clone())
    }

    /// Rows without items would be lost.
    fn encode(&self, part: &Value) -> Option<Value> {
        let rows = rows(part)?;
        let width = rows.iter().map(|row| row.len()).all_equal_value().ok()?;
        let column = |at: usize| Value::List(rows.iter().map(|row| row[at].clone()).collect());
        (width > 0).then(|| Value::List((0..width).map(column).collect()))
    }

    fn decode(&self, part: &Value) -> Option<Value> {
        self.encode(part)
    }

    fn cost(&self) -> u32 {
        2
    }

    fn may_hide_a_slip(&self, at: Use) -> bool {
        !are_lists_of_tuples(at.values)
    }
}

/// Whether the matrices among these differ in length while all their rows have the same. Other
/// matrices may be pictures, where swapping rows and columns would mend a wrong answer.
pub fn are_lists_of_tuples(values: &[Value]) -> bool {
    let lists = Vec::from_iter(values.iter().filter_map(rows).filter(|own| !own.is_empty()));
    let mut sizes = lists.iter().flatten().map(|tuple| tuple.len());
    sizes.all_equal_value().is_ok_and(|size| size > 1) && !lists.iter().map(Vec::len).all_equal()
}

pub fn rows(matrix: &Value) -> Option<Vec<&[Value]>> {
    matrix.items()?.iter().map(Value::items).collect()
}
