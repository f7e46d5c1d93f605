//! Puts a difference between two values into words, and points at it in their texts.

use std::ops::Range;

use super::grid;
use crate::amount::counted;
use crate::checker::compare::mismatch::Mismatch;
use crate::checker::compare::spans;
use crate::checker::compare::text::{differing_parts, quoted};
use crate::checker::compare::tokens::beyond;
use crate::value::{Decimal, Difference, Fault, Item, Precision, Reader, SyntaxError, finite};
use crate::visible::excerpt;

/// How many steps of a path a message gives.
const PATH_STEPS: usize = 12;
/// A number that is off by less than this share may only have too few digits.
const NEAR_MISS: f64 = 1e-3;

/// `texts` spell the expected value and the actual one.
pub fn explain(how: &Precision, texts: [&str; 2], difference: &Difference) -> Mismatch {
    let find = |side: usize, member: Option<usize>| {
        let path = difference.path.iter().rev().map(|step| step.places[side]);
        locate(texts[side], path.chain(member)).unwrap_or(0..0)
    };
    let bytes = texts.map(str::as_bytes);
    let (what, stretches) = match &difference.fault {
        Fault::Unequal => {
            let stretches = [0, 1].map(|side| find(side, None));
            let words = [0, 1].map(|side| &texts[side][stretches[side].clone()]);
            let gap = gap(how, words);
            let ([a, b], stretches) = differing_parts(bytes, stretches);
            (format!("expected {a}, got {b}{gap}"), stretches)
        }
        &Fault::Length([wanted, got]) => (
            format!("expected {}, got {got}", counted(wanted, "item")),
            [0, 1].map(|side| find(side, Some(wanted.min(got)))),
        ),
        &Fault::NoMember(place) => {
            let stretches = [find(0, Some(place)), find(1, None)];
            let member = excerpt(&texts[0][stretches[0].clone()], 40);
            (format!("the member {member} is missing"), stretches)
        }
        Fault::LoneKey { side, place, key } => {
            let fault = ["is missing", "is one too many"][*side];
            let place = |own: usize| if own == *side { *place } else { usize::MAX };
            let what = format!("the key {} {fault}", quoted(key.as_bytes()));
            (what, [0, 1].map(|own| find(own, Some(place(own)))))
        }
    };
    let steps = difference.path.iter().rev().take(PATH_STEPS);
    let path = String::from_iter(steps.map(|own| step(own.key.as_deref(), own.places[0])));
    Mismatch {
        reason: "json.different",
        message: match difference.path.len() {
            0 => what,
            1..=PATH_STEPS => format!("at ${path}: {what}"),
            _ => format!("at ${path}…: {what}"),
        },
        diff: grid::diff(how, texts).unwrap_or_else(|| spans::pointing(bytes, stretches)),
    }
}

/// Where the member is that these places lead to, or else the bracket that closes its group.
fn locate(text: &str, places: impl Iterator<Item = usize>) -> Result<Range<usize>, SyntaxError> {
    let mut reader = Reader::new(text);
    for place in places {
        let Item::Open(mut group) = reader.item()? else {
            break;
        };
        loop {
            if !reader.more(&mut group)? {
                return Ok(reader.offset() - 1..reader.offset());
            }
            if group.keyed {
                reader.key()?;
            }
            if group.count > place {
                break;
            }
            reader.skip()?;
        }
    }
    let start = reader.next_offset();
    reader.skip()?;
    Ok(start..reader.offset())
}

/// The end of a message about two numbers, if a tolerance bears on them or might.
fn gap(how: &Precision, [a, b]: [&str; 2]) -> String {
    let is_integer = |word| Decimal::parse(word).is_some_and(|number| number.is_integer());
    let error = |(a, b): (f64, f64)| (a - b).abs() / a.abs().max(1.0);
    match finite(a).zip(finite(b)).map(error) {
        _ if is_integer(a) && is_integer(b) => String::new(),
        Some(error @ 1e-12..NEAR_MISS) if how.forgives_noise && how.tolerance.is_none() => {
            let power = error.log10().ceil();
            format!(" (if the post allows that much, add --tolerance 1e{power})")
        }
        _ => beyond(a.as_bytes(), b.as_bytes(), how.tolerance),
    }
}

fn step(key: Option<&str>, place: usize) -> String {
    let is_name = |key: &str| {
        key.starts_with(char::is_alphabetic) && key.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    match key {
        None => format!("[{place}]"),
        Some(key) if is_name(key) => format!(".{}", excerpt(key, 30)),
        Some(key) => format!("[{}]", quoted(key.as_bytes())),
    }
}
