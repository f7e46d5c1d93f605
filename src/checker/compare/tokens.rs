//! The `tokens` checker.

use std::ops::Range;

use super::mismatch::Mismatch;
use super::spans;
use super::text::{Texts, differing_parts};
use crate::amount::place_after;
use crate::value::{finite, is_close};

pub fn compare([expected, actual]: &Texts, tolerance: Option<f64>) -> Option<Mismatch> {
    let same = |a: &[u8], b: &[u8]| {
        a == b
            || tolerance.is_some_and(|tolerance| match [a, b].map(str::from_utf8) {
                [Ok(a), Ok(b)] => is_close(a, b, tolerance),
                _ => false,
            })
    };
    let (mut wanted, mut got, mut number) = (0..0, 0..0, 0_u64);
    let (left, right) = (&*expected.compared, &*actual.compared);
    while same(&left[wanted.clone()], &right[got.clone()]) {
        wanted = next_token(expected.shown, wanted.end);
        got = next_token(actual.shown, got.end);
        number += 1;
        if wanted.is_empty() && got.is_empty() {
            return None;
        }
    }
    let texts = [expected.shown, actual.shown];
    let place = place_after(&actual.shown[..got.start]);
    let tokens = (&expected.shown[wanted.clone()], &actual.shown[got.clone()]);
    let ([a, b], stretches) = differing_parts(texts, [wanted, got]);
    let difference = match tokens {
        ([], _) => format!("expected no more output, got \"{b}\""),
        (_, []) => format!("the output ends; expected \"{a}\""),
        (x, y) => format!("expected \"{a}\", got \"{b}\"{}", beyond(x, y, tolerance)),
    };
    Some(Mismatch {
        reason: "tokens.different",
        message: format!("token {number} ({place}): {difference}"),
        diff: spans::pointing(texts, stretches),
    })
}

/// The first token from an offset on; at the end of the text, an empty one.
fn next_token(bytes: &[u8], from: usize) -> Range<usize> {
    let is_space = |byte: &&u8| matches!(byte, b' ' | b'\t'..=b'\r');
    let start = from + bytes[from..].iter().take_while(is_space).count();
    let token = bytes[start..].iter().take_while(|byte| !is_space(byte));
    start..start + token.count()
}

/// The end of a message about two numbers that are too far apart.
pub fn beyond(expected: &[u8], actual: &[u8], tolerance: Option<f64>) -> String {
    let [a, b] = [expected, actual].map(|bytes| finite(str::from_utf8(bytes).ok()?));
    match (a, b, tolerance) {
        // Two long numbers may differ by less than a double shows.
        (Some(a), Some(b), Some(tolerance)) if a != b => {
            let error = (a - b).abs();
            format!(" (off by {error:.1e}; the tolerance is {tolerance:e})")
        }
        _ => String::new(),
    }
}
