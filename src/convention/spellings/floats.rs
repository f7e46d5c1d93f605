//! An integer as a float.

use super::spelling::{Side, Spelling, Use};
use crate::value::{Shape, Value};

/// The largest integer up to which a float is exact.
const EXACT_FLOATS: u64 = 1 << 53;

pub struct Floats;

impl Spelling for Floats {
    fn words(&self) -> [&'static str; 2] {
        ["integers", "floats"]
    }

    /// In an output, `2.0` is 2 already.
    fn fits(&self, part: &Shape, at: Use) -> Option<Shape> {
        let is_integer = matches!(part, Shape::Integer { .. });
        (is_integer && at.side == Side::Argument).then_some(Shape::Float)
    }

    fn encode(&self, part: &Value) -> Option<Value> {
        let integer: i64 = part.number()?.parse().ok()?;
        (integer.unsigned_abs() <= EXACT_FLOATS).then(|| Value::Number(format!("{integer}.0")))
    }

    fn decode(&self, part: &Value) -> Option<Value> {
        Some(Value::integer(part.number()?.strip_suffix(".0")?))
    }
}
