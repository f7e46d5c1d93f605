//! A number that an answer gives as a fraction.

use super::pair::{Pair, in_lowest_terms, two_numbers};
use super::spelling::{Side, Spelling, Use};
use crate::value::{Shape, Value, finite};

pub struct Quotient;

impl Spelling for Quotient {
    fn words(&self) -> [&'static str; 2] {
        ["numbers", "fractions"]
    }

    fn fits(&self, part: &Shape, at: Use) -> Option<Shape> {
        (part.is_number() && at.side == Side::Output).then_some(Shape::Text { single: false })
    }

    fn encode(&self, _: &Value) -> Option<Value> {
        None
    }

    /// It must be in its lowest terms, or the judge would do the dividing.
    fn decode(&self, part: &Value) -> Option<Value> {
        if !part.text().is_some_and(|text| text.contains('/')) {
            return part.number().map(|_| part.clone());
        }
        let pair = Pair::Fraction.decode(part)?;
        match two_numbers(&pair)? {
            [whole, "1"] => Some(Value::integer(whole)),
            _ if in_lowest_terms(&pair)? != pair => None,
            [a, b] => Some(Value::Number(format!("{:?}", finite(a)? / finite(b)?))),
        }
    }
}
