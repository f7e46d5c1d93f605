//! The regular expressions that are looked for in a source.
//!
//! Compiling them can take longer than all else that the judge does for a small answer. So each is
//! compiled only when it is used, and without Unicode's classes where the source has no use for them.

use itertools::Itertools;
use regex::bytes::Regex;
use serde::{Deserialize, Deserializer, de};

const ASCII_CLASSES: [(&str, &str); 4] = [
    (r"\w", "[[:word:]]"),
    (r"\W", "[[:^word:]]"),
    (r"\d", "[0-9]"),
    (r"\pL", "[[:alpha:]]"),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Pattern(String);

impl Pattern {
    pub fn is_in(&self, source: &[u8]) -> bool {
        Regex::new(&narrowed(&self.0, source)).is_ok_and(|own| own.is_match(source))
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let pattern = String::deserialize(from)?;
        let mut parser = regex_syntax::ParserBuilder::new().utf8(false).build();
        parser.parse(&pattern).map_err(de::Error::custom)?;
        Ok(Self(pattern))
    }
}

/// A pattern that finds the same in this text, and compiles sooner.
pub fn narrowed(pattern: &str, text: &[u8]) -> String {
    let classes = || ASCII_CLASSES.iter().filter(|_| text.is_ascii());
    let narrow = |part: &str| classes().fold(part.to_owned(), |own, it| own.replace(it.0, it.1));
    pattern.split(r"\\").map(narrow).join(r"\\")
}
