//! Reads values and compares them.
//!
//! [`Reader`] takes what JSON, Python, Node and Ruby write. [`Dialect::read`] adds what people and
//! other languages do. [`differ`] is the one comparison of values, for every checker.

mod compare;
mod dialect;
mod error;
pub mod loose;
mod number;
mod precision;
mod quoted;
mod reader;
mod respellings;
mod shape;
mod tree;

pub use compare::{Difference, Fault, differ};
pub use dialect::Dialect;
pub use error::SyntaxError;
pub use number::Decimal;
pub use precision::{Precision, finite, is_close};
pub use reader::{Group, Item, NESTING_LIMIT, Reader};
pub use respellings::{Respellings, respellings};
pub use shape::Shape;
pub use tree::Value;

/// The text's comma-separated values, each as JSON, if it parses so.
pub fn arguments(text: &str) -> Option<Vec<String>> {
    let mut reader = Reader::new(text);
    let mut values = vec![next_as_json(&mut reader).ok()?];
    while reader.take(",") {
        values.push(next_as_json(&mut reader).ok()?);
    }
    reader.end().is_ok().then_some(values)
}

/// The names and the values, each as JSON, of a text such as `n=1, k=[2]`.
pub fn named_arguments(text: &str) -> Option<(Vec<&str>, Vec<String>)> {
    let mut reader = Reader::new(text);
    let (mut names, mut values) = (Vec::new(), Vec::new());
    while names.is_empty() || reader.take(",") {
        names.push(reader.name()?);
        values.push(next_as_json(&mut reader).ok()?);
    }
    reader.end().is_ok().then_some((names, values))
}

/// Whether the text is a value that is a set or holds one.
pub fn has_set(text: &str) -> bool {
    text.contains('{') && Value::parse(text).is_some_and(|value| value.has_set())
}

/// The text as JSON on one line, if it is one value that JSON can spell.
pub fn to_json(text: &str) -> Option<String> {
    let mut reader = Reader::new(text);
    let json = next_as_json(&mut reader).ok()?;
    reader.end().is_ok().then_some(json)
}

/// Checks that the text is one value.
pub fn check(text: &str) -> Result<(), SyntaxError> {
    let mut reader = Reader::new(text);
    reader.skip()?;
    reader.end()
}

/// The string that the text spells, if it is one string.
pub fn to_text(text: &str) -> Option<String> {
    let mut reader = Reader::new(text);
    match (reader.item(), reader.end()) {
        (Ok(Item::Text(text)), Ok(())) => Some(text.into_owned()),
        _ => None,
    }
}

/// A string as JSON.
pub fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Whether the text is a value whose spelling is unlikely to be the point, as that of `1.10` is.
pub fn is_plain(text: &str) -> bool {
    check(text).is_ok()
        && match Reader::new(text).item() {
            Ok(Item::Number(number)) => number::is_plain(number),
            _ => true,
        }
}

/// The reader's next value, as JSON on one line.
pub fn next_as_json(reader: &mut Reader) -> Result<String, SyntaxError> {
    let mut json = String::new();
    write_json(reader, &mut json)?;
    Ok(json)
}

#[inline(always)]
fn write_json(reader: &mut Reader, json: &mut String) -> Result<(), SyntaxError> {
    let at = reader.next_offset();
    match reader.item()? {
        Item::Null => json.push_str("null"),
        Item::Bool(truth) => json.push_str(if truth { "true" } else { "false" }),
        Item::Number(digits) if digits.bytes().all(|own| own.is_ascii_digit()) => {
            json.push_str(digits)
        }
        Item::Number(number) => {
            let cause = "JSON has no such number";
            json.push_str(&number::to_json(number).ok_or(SyntaxError { at, cause })?);
        }
        Item::Text(text) => json.push_str(&quote(&text)),
        Item::Open(group) => write_group(reader, group, json)?,
    }
    Ok(())
}

fn write_group(
    reader: &mut Reader,
    mut group: Group,
    json: &mut String,
) -> Result<(), SyntaxError> {
    json.push(if group.keyed { '{' } else { '[' });
    while reader.more(&mut group)? {
        if group.count > 1 {
            json.push(',');
        }
        if group.keyed {
            json.push_str(&quote(&reader.key()?));
            json.push(':');
        }
        write_json(reader, json)?;
    }
    json.push(if group.keyed { '}' } else { ']' });
    Ok(())
}
