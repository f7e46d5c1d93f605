//! How far a wrong answer is from the right one, so that the nearest can be shown.

use crate::reference::Rejection;
use crate::value::{Shape, Value, finite};

/// From 1 for the nearest to about 1,000, and far more for an answer of the wrong type.
pub fn distance(is_typed: bool, expected: &str, actual: &str) -> u32 {
    let (a, b) = (expected.as_bytes(), actual.as_bytes());
    let start = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let end = a[start..].iter().rev().zip(b[start..].iter().rev());
    let shared = start + end.take_while(|(a, b)| a == b).count();
    let share = match finite(expected).zip(finite(actual)) {
        Some((a, b)) => (a - b).abs() / (a.abs() + b.abs()),
        None => 1.0 - shared as f64 / a.len().max(b.len()) as f64,
    };
    1 + (1000.0 * share) as u32 + if is_typed { 0 } else { 1 + Rejection::MISTYPED }
}

pub fn is_same_type(expected: &Value, actual: &Value) -> bool {
    let (own, both) = (Shape::of([expected]), Shape::of([expected, actual]));
    *both.leaf() != Shape::Mixed || both == own
}
