//! The `json` checker.

mod explain;
mod grid;

use anyhow::{Result, anyhow};

use super::mismatch::Mismatch;
use super::text::{Ends, texts};
use super::{lines, spans};
use crate::amount::place_after;
use crate::challenge::comparison::Comparison;
use crate::value::{self, Difference, Fault, Item, Precision, Reader, SyntaxError, Value, differ};
pub use explain::explain;

pub fn compare(how: &Comparison, expected: &[u8], actual: &[u8]) -> Result<Option<Mismatch>> {
    let wanted = as_value(expected).map_err(|fault| {
        let place = place_after(&expected[..fault.at]);
        anyhow!("the expected output is not a value: {place}: {fault}")
    })?;
    if expected.trim_ascii() == actual.trim_ascii() {
        return Ok(None);
    }
    let got = as_value(actual);
    if let Some(string) = value::to_text(wanted) {
        let as_text = compare_bare(how, &string, actual);
        let in_quotes = got.is_ok_and(|got| value::to_text(got).is_some());
        if as_text.is_none() || !in_quotes {
            return Ok(as_text);
        }
    }
    let precision = how.precision();
    let difference = |got| first_difference(&precision, [wanted, got]);
    let fault = match got {
        Ok(got) => return Ok(difference(got)?.map(|it| explain(&precision, [wanted, got], &it))),
        Err(fault) => fault,
    };
    // Where the right value stands on lines of its own, only what follows is at fault.
    let shown = match as_value(&actual[..fault.at]) {
        Ok(got) if got[got.trim_end().len()..].contains('\n') && difference(got)?.is_none() => &[],
        _ => expected,
    };
    Ok(Some(malformed(shown, actual, fault)))
}

/// Two lists are read an item at a time, so that a long one takes little memory.
fn first_difference(how: &Precision, texts: [&str; 2]) -> Result<Option<Difference>, SyntaxError> {
    let [mut a, mut b] = texts.map(Reader::new);
    let (mut wanted, mut got) = match (a.item()?, b.item()?) {
        (Item::Open(a), Item::Open(b)) if !a.keyed && !a.is_set() && !b.keyed => (a, b),
        _ => {
            let [a, b] = texts.map(|text| Value::read(&mut Reader::new(text)));
            return Ok(differ(&a?, &b?, how));
        }
    };
    let (longer, list) = loop {
        match (a.more(&mut wanted)?, b.more(&mut got)?) {
            (true, true) => {}
            (true, false) => break (&mut a, &mut wanted),
            (false, true) => break (&mut b, &mut got),
            (false, false) => return Ok(None),
        }
        if let Some(found) = differ(&Value::read(&mut a)?, &Value::read(&mut b)?, how) {
            return Ok(Some(found.in_item(wanted.count - 1)));
        }
    };
    longer.skip()?;
    longer.skip_rest(list)?;
    let lengths = [wanted.count, got.count];
    Ok(Some(Difference::of(Fault::Length(lengths))))
}

fn as_value(bytes: &[u8]) -> Result<&str, SyntaxError> {
    let text = str::from_utf8(bytes).map_err(|error| SyntaxError {
        at: error.valid_up_to(),
        cause: "this byte is not UTF-8",
    })?;
    value::check(text).map(|()| text)
}

/// Compares a string with an output that has no quotes, and may have a newline more.
fn compare_bare(how: &Comparison, string: &str, actual: &[u8]) -> Option<Mismatch> {
    let string_and = |actual| texts(string.as_bytes(), actual, Ends::Kept, how.ignore_case);
    let compare = |actual| lines::compare(&string_and(actual));
    let as_printed = compare(actual)?;
    let as_line = match actual {
        [line @ .., b'\r', b'\n'] if !string.ends_with('\r') => Some(compare(line)?),
        [line @ .., b'\n'] => Some(compare(line)?),
        _ => None,
    };
    Some(Mismatch {
        reason: "json.different",
        ..(as_line.filter(|_| !string.ends_with('\n'))).unwrap_or(as_printed)
    })
}

fn malformed(expected: &[u8], actual: &[u8], fault: SyntaxError) -> Mismatch {
    let place = place_after(&actual[..fault.at]);
    let message = match actual.trim_ascii() {
        [] => "the output is empty; expected a value".to_owned(),
        _ => format!("the output is not a value: {place}: {fault}"),
    };
    // A fault at the very end would otherwise be shown on the empty line after it.
    let at = fault.at.min(actual.trim_ascii_end().len());
    let start = expected.len() - expected.trim_ascii_start().len();
    Mismatch {
        reason: "json.malformed",
        message,
        diff: spans::pointing([expected, actual], [start..start, at..at + 1]),
    }
}
