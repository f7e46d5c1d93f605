//! A list of characters as one string.

use super::spelling::{Side, Spelling, Use};
use super::text::TextAs;
use crate::value::{Shape, Value};

pub struct Joined;

impl Spelling for Joined {
    fn words(&self) -> [&'static str; 2] {
        ["characters", "a string"]
    }

    fn fits(&self, part: &Shape, at: Use) -> Option<Shape> {
        let is_characters = part.item() == Some(&Shape::Text { single: true });
        (is_characters && at.side != Side::Input).then_some(Shape::Text { single: false })
    }

    fn encode(&self, part: &Value) -> Option<Value> {
        TextAs::Characters.decode(part)
    }

    fn decode(&self, part: &Value) -> Option<Value> {
        TextAs::Characters.encode(part)
    }

    fn is_separable(&self) -> bool {
        true
    }
}
