//! How one language shows a value, and which values it takes for false.

use std::borrow::Cow;

use regex::Regex;
use serde::{Deserialize, Deserializer, de};

use super::loose;
use super::tree::Value;

/// The `[display]` table of a language. The default reads what most languages print.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Dialect {
    /// What the interpreter puts before a value that it shows.
    #[serde(deserialize_with = "pattern")]
    label: Option<Regex>,
    /// What starts each line of a list that is shown without brackets.
    #[serde(deserialize_with = "pattern")]
    index: Option<Regex>,
    /// Its words for an empty list.
    empty: Vec<String>,
    /// How its falsy values are printed, if they are not just null, zero and whatever is empty.
    falsy: Option<Vec<String>>,
}

impl Dialect {
    /// A text without the label in front of it.
    pub fn unlabelled<'a>(&self, text: &'a str) -> &'a str {
        match self.label.as_ref().and_then(|label| label.find(text)) {
            Some(label) if label.start() == 0 => text[label.end()..].trim_end_matches('\n'),
            _ => text,
        }
    }

    /// Whether a text is a list that is shown without brackets.
    pub fn is_indexed(&self, text: &str) -> bool {
        let found = self.index.as_ref().and_then(|index| index.find(text));
        found.is_some_and(|index| index.start() == 0)
    }

    /// The value that a printed text shows. An indexed list of one item is that item, unless a
    /// list is wanted.
    pub fn read(&self, text: &str, wants_list: bool) -> Option<Value> {
        let text = self.unlabelled(text.trim());
        if self.empty.iter().any(|word| word == text) {
            return Some(Value::List(Vec::new()));
        }
        let items: Cow<str> = match &self.index {
            Some(index) if self.is_indexed(text) => index.replace_all(text, ""),
            _ => return loose::parse(text),
        };
        match loose::parse(&format!("[{items}]"))? {
            Value::List(mut items) if items.len() == 1 && !wants_list => items.pop(),
            list => Some(list),
        }
    }

    /// Whether the language takes what a text shows for true. Nothing and `false` never are.
    pub fn is_truthy(&self, printed: &str) -> bool {
        let (text, value) = (printed.trim(), self.read(printed, false));
        let is_falsy =
            |word: &String| word == text || value.is_some() && loose::parse(word) == value;
        match &self.falsy {
            _ if text.is_empty() || value == Some(Value::Bool(false)) => false,
            Some(falsy) => !falsy.iter().any(is_falsy),
            None => value.is_none_or(|value| value.is_truthy()),
        }
    }
}

fn pattern<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Regex>, D::Error> {
    let pattern = Regex::new(&String::deserialize(from)?);
    pattern.map(Some).map_err(de::Error::custom)
}
