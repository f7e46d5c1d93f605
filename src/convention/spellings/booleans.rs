//! Zeros and ones as booleans, and the reverse.

use super::spelling::{Side, Spelling, Use};
use crate::value::{Shape, Value};

pub enum Booleans {
    FromBits,
    AsBits,
}

impl Spelling for Booleans {
    fn words(&self) -> [&'static str; 2] {
        match self {
            Self::FromBits => ["zeros and ones", "booleans"],
            Self::AsBits => ["booleans", "zeros and ones"],
        }
    }

    /// In an output and in a program's input, the two are the same already.
    fn fits(&self, part: &Shape, at: Use) -> Option<Shape> {
        match (self, part) {
            _ if at.side != Side::Argument => None,
            (Self::FromBits, Shape::Integer { .. }) if at.is_item => Some(Shape::Bool),
            (Self::AsBits, Shape::Bool) => Some(Shape::Integer { bits: 32 }),
            _ => None,
        }
    }

    fn encode(&self, part: &Value) -> Option<Value> {
        match (part, part.number()) {
            (&Value::Bool(truth), _) => Some(Value::integer(u8::from(truth))),
            (_, Some(bit @ ("0" | "1"))) => Some(Value::Bool(bit == "1")),
            _ => None,
        }
    }

    fn decode(&self, part: &Value) -> Option<Value> {
        self.encode(part)
    }
}
