//! Positions that are counted from another first number than in the cases.

use super::spelling::{Spelling, Use};
use crate::convention::freedom::Freedom;
use crate::outcome::Allowance;
use crate::value::{Shape, Value};

/// Where the answer starts to count. The cases then start at the other of 0 and 1.
pub struct Origin(pub i64);

impl Origin {
    /// The number that a format with these words counts from, if they say.
    pub fn named(words: &str) -> Option<i64> {
        (0..2).find(|&first| words.contains(Self(first).words()[1]))
    }
}

/// A position that is counted from `from`, as one that is counted from the other number. A negative
/// number is no position, and stays.
fn recounted(part: &Value, from: i64) -> Option<Value> {
    let word = part.number()?;
    let number: i64 = word.strip_suffix(".0").unwrap_or(word).parse().ok()?;
    match number {
        ..0 => Some(part.clone()),
        _ if number < from => None,
        _ => (number - from).checked_add(1 - from).map(Value::integer),
    }
}

impl Spelling for Origin {
    fn words(&self) -> [&'static str; 2] {
        match self.0 {
            0 => ["integers", "positions from 0"],
            _ => ["integers", "positions from 1"],
        }
    }

    fn fits(&self, part: &Shape, _: Use) -> Option<Shape> {
        matches!(part, Shape::Integer { .. }).then(|| part.clone())
    }

    fn encode(&self, part: &Value) -> Option<Value> {
        recounted(part, 1 - self.0)
    }

    fn decode(&self, part: &Value) -> Option<Value> {
        recounted(part, self.0)
    }

    fn is_separable(&self) -> bool {
        true
    }

    fn freedom(&self) -> Option<Freedom> {
        Some(Freedom::Allow(Allowance::Index))
    }
}
