//! Says how two values that count as the same differ all the same, as `2.0` does from 2.

use std::collections::BTreeMap;

use super::number::Decimal;
use super::tree::Value;
use crate::visible::excerpt;

/// One example in words for each kind of difference.
pub type Respellings = BTreeMap<&'static str, String>;

pub fn respellings(expected: &Value, actual: &Value) -> Respellings {
    let mut found = Respellings::new();
    add(expected, actual, &mut found);
    found
}

fn add(expected: &Value, actual: &Value, found: &mut Respellings) {
    let is_integer = |word: &str| Decimal::parse(word).is_some_and(|number| number.is_integer());
    let kind = match (expected, actual) {
        (Value::List(a), Value::List(b)) => {
            return a.iter().zip(b).for_each(|(a, b)| add(a, b, found));
        }
        (Value::Number(a), Value::Number(b)) if a == b => return,
        (Value::Number(a), Value::Number(_)) if is_integer(a) => "integer",
        (Value::Number(_), Value::Number(_)) => "digits",
        (Value::Number(_), Value::Bool(_)) | (Value::Bool(_), Value::Number(_)) => "boolean",
        _ => return,
    };
    let [expected, actual] = [expected, actual].map(|own| excerpt(own.to_string(), 30));
    found
        .entry(kind)
        .or_insert_with(|| format!("gives {actual} for {expected}"));
}
