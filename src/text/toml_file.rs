//! Parses TOML, with errors that give the file, the line and the nearest known key.

use anyhow::{Error, Result, anyhow};
use serde::de::DeserializeOwned;

use crate::visible;

/// Rust's words in serde's messages, and a user's.
const PLAIN_WORDS: [(&str, &str); 6] = [
    ("unknown variant", "unknown value"),
    ("expected f64", "expected a number"),
    ("expected u32", "expected a whole number"),
    ("expected u64", "expected a whole number"),
    ("expected usize", "expected a whole number"),
    ("expected a sequence", "expected a list in brackets"),
];

/// Parses `text`, which came from the file called `name`.
pub fn parse<T: DeserializeOwned>(name: &str, text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| fault(name, text, &error))
}

/// Words an error from parsing `text`.
pub fn fault(name: &str, text: &str, error: &toml::de::Error) -> Error {
    let cause = explain(error.message());
    let Some(span) = error.span() else {
        return anyhow!("{name}: {cause}");
    };
    let number = line_at(text, span.start);
    let mark = text.lines().nth(number - 1).and_then(pasted_mark);
    anyhow!("{name}, line {number}: {cause}{}", mark.unwrap_or_default())
}

/// Such as "a.toml, line 2", for the byte at `offset`.
pub fn place(name: &str, text: &str, offset: usize) -> String {
    format!("{name}, line {}", line_at(text, offset))
}

/// The line, from 1, that holds the byte at `offset`.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&b| b == b'\n').count()
}

/// Of the `known` names, the one most like `name`.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name: String = name.to_lowercase().chars().take(64).collect();
    let likeness = |known: &str| strsim::jaro_winkler(&name, known);
    (known.into_iter()).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// Names a character that comes with text from a web page or a word processor, and looks right.
fn pasted_mark(line: &str) -> Option<String> {
    let is_pasted = |&c: &char| "“”‘’".contains(c) || !c.is_ascii() && !visible::shows(c);
    let mark = visible::line(line.chars().find(is_pasted)?.to_string());
    let cause = "where TOML needs plain spaces and quotes";
    Some(format!(" (the line has {mark}, {cause})"))
}

/// Rewords serde's "unknown field `x`, expected one of `a`, `b`".
fn explain(message: &str) -> String {
    let unknown = message.strip_prefix("unknown field `");
    let Some((key, known)) = unknown.and_then(|rest| rest.rsplit_once("`, expected ")) else {
        let mut plain = message.to_owned();
        for (rusts, users) in PLAIN_WORDS {
            plain = plain.replace(rusts, users);
        }
        return visible::excerpt(plain.trim(), 300);
    };
    let near = nearest(key, known.split('`').skip(1).step_by(2)).unwrap_or_default();
    let key = visible::excerpt(key, 60);
    format!("unknown key `{key}`; the nearest known key is `{near}`")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_no_break_space_is_named() {
        let error = parse::<toml::Table>("a.toml", "time_limit\u{a0}= 1").unwrap_err();
        assert!(error.to_string().contains("has ‹U+00A0›"), "{error}");
    }
}
