//! A single character as its code point.

use super::spelling::{Side, Spelling, Use};
use crate::value::{Shape, Value};

pub struct CodePoint;

impl Spelling for CodePoint {
    fn words(&self) -> [&'static str; 2] {
        ["characters", "their code points"]
    }

    fn fits(&self, part: &Shape, at: Use) -> Option<Shape> {
        let is_character = *part == Shape::Text { single: true };
        (is_character && at.side != Side::Input).then_some(Shape::Integer { bits: 32 })
    }

    fn encode(&self, part: &Value) -> Option<Value> {
        let character: char = part.text()?.parse().ok()?;
        Some(Value::integer(u32::from(character)))
    }

    fn decode(&self, part: &Value) -> Option<Value> {
        let word = part.number()?;
        let code = word.strip_suffix(".0").unwrap_or(word).parse().ok()?;
        Some(Value::Text(char::from_u32(code)?.into()))
    }
}
