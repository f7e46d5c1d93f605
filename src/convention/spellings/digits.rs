//! A number or a text as a list of its digits, and the reverse.

use super::spelling::{Side, Spelling, Use};
use super::text::TextAs;
use crate::convention::freedom::Freedom;
use crate::outcome::Allowance;
use crate::value::{Shape, Value};

pub enum Digits {
    OfNumber,
    Bits,
    OfText,
    /// A list of them for each line.
    OfPicture,
    AsText,
    AsNumber,
}

impl Spelling for Digits {
    fn words(&self) -> [&'static str; 2] {
        match self {
            Self::OfNumber => ["numbers", "lists of digits"],
            Self::Bits => ["numbers", "lists of bits"],
            Self::OfText => ["text", "lists of digits"],
            Self::OfPicture => ["text", "rows of digits"],
            Self::AsText => ["lists", "strings of digits"],
            Self::AsNumber => ["lists", "the numbers with those digits"],
        }
    }

    fn fits(&self, part: &Shape, at: Use) -> Option<Shape> {
        let is_integer = |shape: &Shape| matches!(shape, Shape::Integer { .. });
        let example = match self {
            Self::OfNumber | Self::Bits => is_integer(part).then(|| Value::integer(1)),
            Self::OfText | Self::OfPicture => {
                let is_so = part.is_text() && at.has_lines == matches!(self, Self::OfPicture);
                is_so.then(|| Value::Text("10".to_owned()))
            }
            // A program sees no difference between a number and its text.
            Self::AsNumber if at.side == Side::Input => None,
            Self::AsText | Self::AsNumber => {
                part.item().is_some_and(is_integer).then(|| split("10"))?
            }
        };
        let spelt = self.encode(&example?);
        at.has(|own| self.encode(own).is_some())
            .then(|| Shape::of(&spelt))
    }

    fn encode(&self, part: &Value) -> Option<Value> {
        match self {
            Self::OfNumber => split(part.number()?),
            Self::Bits => split(&format!("{:b}", part.number()?.parse::<u128>().ok()?)),
            Self::OfText => split(part.text()?),
            Self::OfPicture => TextAs::Lines
                .encode(part)?
                .map_at(1, &|line| split(line.text()?)),
            Self::AsText => Self::OfText.decode(part),
            Self::AsNumber => Self::OfNumber.decode(part).filter(|_| part.is_truthy()),
        }
    }

    fn decode(&self, part: &Value) -> Option<Value> {
        // A zero in front would be lost. No digits at all are the number 0.
        let number = || match joined(part)? {
            digits if digits.is_empty() => Some("0".to_owned()),
            digits => (digits == "0" || !digits.starts_with('0')).then_some(digits),
        };
        match self {
            Self::OfNumber => number().map(Value::Number),
            Self::Bits => u128::from_str_radix(&number()?, 2).ok().map(Value::integer),
            Self::OfText => joined(part).map(Value::Text),
            Self::OfPicture => {
                TextAs::Lines.decode(&part.map_at(1, &|row| Self::OfText.decode(row))?)
            }
            Self::AsText => Self::OfText.encode(part),
            Self::AsNumber => Self::OfNumber.encode(part),
        }
    }

    fn cost(&self) -> u32 {
        1 + u32::from(matches!(self, Self::Bits | Self::AsNumber))
    }

    fn is_separable(&self) -> bool {
        true
    }

    fn freedom(&self) -> Option<Freedom> {
        Some(Freedom::Allow(Allowance::Digits))
    }
}

fn split(text: &str) -> Option<Value> {
    let digits = text.chars().map(|c| c.to_digit(10).map(Value::integer));
    digits.collect::<Option<_>>().map(Value::List)
}

fn joined(list: &Value) -> Option<String> {
    let digit = |item: &Value| match item {
        Value::Bool(truth) => Some(if *truth { '1' } else { '0' }),
        _ => item.number()?.trim_end_matches(".0").parse().ok(),
    };
    list.items()?.iter().map(digit).collect()
}
