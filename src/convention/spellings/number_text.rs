//! A number as the text of its digits.

use super::spelling::{Side, Spelling, Use};
use super::text::TextAs;
use crate::value::{Shape, Value, loose};

/// With the list that holds that text, unless it is a string.
pub struct NumberText(pub Option<TextAs>);

impl Spelling for NumberText {
    fn words(&self) -> [&'static str; 2] {
        ["numbers", self.0.map_or("strings", |list| list.words()[1])]
    }

    /// An output that is just one string is read as a printed one is.
    fn fits(&self, part: &Shape, at: Use) -> Option<Shape> {
        let text = (part.is_number()).then_some(Shape::Text { single: false })?;
        match (at.side, self.0) {
            (Side::Argument, Some(list)) => list.fits(&text, at),
            (Side::Argument, None) => Some(text),
            (Side::Output, None) if at.is_item => Some(text),
            _ => None,
        }
    }

    fn encode(&self, part: &Value) -> Option<Value> {
        let text = Value::Text(part.number()?.to_owned());
        self.0.map_or(Some(text.clone()), |list| list.encode(&text))
    }

    fn decode(&self, part: &Value) -> Option<Value> {
        let text = self
            .0
            .map_or(Some(part.clone()), |list| list.decode(part))?;
        loose::scalar(text.text()?)
    }

    fn cost(&self) -> u32 {
        if self.0.is_some() { 4 } else { 1 }
    }
}
