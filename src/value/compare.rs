//! Finds the first difference between two values.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::precision::{Precision, finite};
use super::tree::Value;

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// The members that lead to it, the innermost first.
    pub path: Vec<Member>,
    pub fault: Fault,
}

/// A member of a list or a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    /// Its place in the expected value, and in the actual one.
    pub places: [usize; 2],
    pub key: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    Unequal,
    /// With the expected and the actual number of items.
    Length([usize; 2]),
    /// The member at this place of the expected set has no partner.
    NoMember(usize),
    /// Only one side has this key: 0 is the expected one. The place is the key's on that side.
    LoneKey {
        side: usize,
        place: usize,
        key: String,
    },
}

impl Difference {
    pub fn of(fault: Fault) -> Self {
        let path = Vec::new();
        Self { path, fault }
    }

    /// The same difference, seen from the list that holds it.
    pub fn in_item(mut self, place: usize) -> Self {
        let (places, key) = ([place; 2], None);
        self.path.push(Member { places, key });
        self
    }
}

pub fn differ(expected: &Value, actual: &Value, how: &Precision) -> Option<Difference> {
    let is_same = match (expected, actual) {
        (Value::Set(a), Value::Set(b)) => return sets(a, b, how),
        (Value::Set(a), Value::List(b)) if !how.keeps_order => return sets(a, b, how),
        (Value::List(a) | Value::Set(a), Value::List(b) | Value::Set(b)) => {
            return lists(a, b, how);
        }
        // `{}` is both.
        (Value::Set(a), Value::Map(b)) => a.is_empty() && b.is_empty(),
        (Value::Map(a), Value::Map(b)) => return maps([a, b], how),
        (Value::Number(a), Value::Number(b)) => a == b || how.same_number(a, b),
        (Value::Bool(truth), Value::Number(word)) | (Value::Number(word), Value::Bool(truth)) => {
            let digit = if *truth { "1" } else { "0" };
            how.booleans_are_numbers && Precision::default().same_number(digit, word)
        }
        (Value::Text(a), Value::Text(b)) => a == b || how.folded(a) == how.folded(b),
        _ => expected == actual,
    };
    (!is_same).then(|| Difference::of(Fault::Unequal))
}

fn lists(expected: &[Value], actual: &[Value], how: &Precision) -> Option<Difference> {
    let mut pairs = expected.iter().zip(actual).enumerate();
    let inside = pairs.find_map(|(place, (a, b))| Some(differ(a, b, how)?.in_item(place)));
    inside.or_else(|| lengths(expected, actual))
}

fn lengths(expected: &[Value], actual: &[Value]) -> Option<Difference> {
    let lengths = [expected.len(), actual.len()];
    (lengths[0] != lengths[1]).then(|| Difference::of(Fault::Length(lengths)))
}

fn maps(maps: [&[(String, Value)]; 2], how: &Precision) -> Option<Difference> {
    let [wanted, got] = maps.map(|members| {
        let mut keys = Vec::from_iter(members.iter().map(|(key, _)| how.folded(key)).zip(0..));
        keys.sort();
        keys
    });
    let lone = |side, (key, place): (String, usize)| {
        Some(Difference::of(Fault::LoneKey { side, place, key }))
    };
    let mut got = got.into_iter();
    for (key, place) in wanted {
        let other = match got.next() {
            Some((other, place)) if other == key => place,
            Some(other) if other.0 < key => return lone(1, other),
            _ => return lone(0, (key, place)),
        };
        if let Some(mut found) = differ(&maps[0][place].1, &maps[1][other].1, how) {
            let (places, key) = ([place, other], Some(key));
            found.path.push(Member { places, key });
            return Some(found);
        }
    }
    lone(1, got.next()?)
}

/// Pairs the members off in order of weight, which puts those that may be equal side by side.
fn sets(expected: &[Value], actual: &[Value], how: &Precision) -> Option<Difference> {
    if let Some(difference) = lengths(expected, actual) {
        return Some(difference);
    }
    let is_ordered = !expected.iter().any(Value::has_set);
    let [wanted, mut left] = [expected, actual].map(|members| {
        let key = |place: usize| {
            (
                (weight(&members[place], is_ordered, how) * 1e6) as i128,
                place,
            )
        };
        BTreeMap::from_iter((0..members.len()).map(|place| (key(place), &members[place])))
    });
    for ((weight, place), member) in wanted {
        // Under a tolerance the lightest partner must go first, or a later member may find none.
        let likely = left.iter().take(1).chain(left.range((weight, 0)..).take(8));
        let partner = (likely.chain(&left)).find(|(_, own)| differ(member, own, how).is_none());
        match partner {
            Some((&key, _)) => left.remove(&key),
            None => return Some(Difference::of(Fault::NoMember(place))),
        };
    }
    None
}

/// A number that is nearly the same for values that count as equal, and seldom so for others.
fn weight(value: &Value, is_ordered: bool, how: &Precision) -> f64 {
    let of_text = |text: &str| {
        f64::from(BuildHasherDefault::<DefaultHasher>::default().hash_one(how.folded(text)) as u32)
    };
    let of = |part| weight(part, is_ordered, how);
    match value {
        Value::Null => 0.0,
        Value::Bool(truth) => f64::from(u8::from(*truth)),
        Value::Number(word) => finite(word).unwrap_or(0.0),
        Value::Text(text) => of_text(text),
        Value::List(items) | Value::Set(items) => {
            let share = |place: u32| {
                if is_ordered {
                    f64::from(place).ln()
                } else {
                    1.0
                }
            };
            let shares = (2..).zip(items);
            shares
                .map(|(place, item)| share(place) * of(item).cbrt())
                .sum()
        }
        Value::Map(members) => members
            .iter()
            .map(|(key, item)| of_text(key) + of(item))
            .sum(),
    }
}
