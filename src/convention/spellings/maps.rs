//! A map as a list of its keys and values in pairs, and the reverse.

use itertools::Itertools;

use super::spelling::{Side, Spelling, Use};
use crate::value::{Shape, Value};

pub enum Maps {
    AsPairs,
    FromPairs,
}

impl Spelling for Maps {
    fn words(&self) -> [&'static str; 2] {
        match self {
            Self::AsPairs => ["maps", "lists of pairs"],
            Self::FromPairs => ["lists of pairs", "maps"],
        }
    }

    fn fits(&self, part: &Shape, at: Use) -> Option<Shape> {
        let (fits, spelt) = match self {
            Self::AsPairs => (
                *part == Shape::Mixed,
                Shape::list_of(Shape::list_of(Shape::Mixed)),
            ),
            Self::FromPairs => (part.depth() == 2 && at.side != Side::Input, Shape::Mixed),
        };
        (fits && at.has(|own| own.is_truthy() && self.encode(own).is_some())).then_some(spelt)
    }

    fn encode(&self, part: &Value) -> Option<Value> {
        match self {
            Self::AsPairs => pairs(part),
            Self::FromPairs => map(part),
        }
    }

    fn decode(&self, part: &Value) -> Option<Value> {
        match self {
            Self::AsPairs => map(part),
            Self::FromPairs => pairs(part),
        }
    }

    fn cost(&self) -> u32 {
        2
    }

    fn is_separable(&self) -> bool {
        true
    }
}

/// Whether it is a map, and every key spells an integer.
pub fn has_integer_keys(value: &Value) -> bool {
    let is_integer = |key: &String| key.parse::<i128>().is_ok_and(|own| own.to_string() == *key);
    matches!(value, Value::Map(members) if members.iter().all(|(key, _)| is_integer(key)))
}

fn pairs(map: &Value) -> Option<Value> {
    let Value::Map(members) = map else {
        return None;
    };
    let key = if has_integer_keys(map) {
        Value::Number
    } else {
        Value::Text
    };
    let pair = |(own, item): &(String, Value)| Value::List(vec![key(own.clone()), item.clone()]);
    Some(Value::List(members.iter().map(pair).collect()))
}

fn map(pairs: &Value) -> Option<Value> {
    let member = |pair: &Value| {
        let [key, item] = pair.items()? else {
            return None;
        };
        Some((key.text().or(key.number())?.to_owned(), item.clone()))
    };
    let members: Vec<_> = pairs.items()?.iter().map(member).collect::<Option<_>>()?;
    members
        .iter()
        .map(|(key, _)| key)
        .all_unique()
        .then_some(Value::Map(members))
}
