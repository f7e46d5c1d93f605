//! The value of a case, an argument or a result, whatever its spelling.

use std::fmt::{self, Display, Write};

use super::error::SyntaxError;
use super::number;
use super::reader::{Item, Reader};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Null,
    Bool(bool),
    /// Its digits as they were written, so that a number of any size is exact.
    Number(String),
    Text(String),
    List(Vec<Value>),
    /// A list that was written in braces.
    Set(Vec<Value>),
    Map(Vec<(String, Value)>),
}

impl Value {
    /// The one value that a text spells, in JSON's or Python's spelling.
    pub fn parse(text: &str) -> Option<Self> {
        let mut reader = Reader::new(text);
        let value = Self::read(&mut reader).ok()?;
        reader.end().is_ok().then_some(value)
    }

    pub fn integer(number: impl Display) -> Self {
        Self::Number(number.to_string())
    }

    /// The reader's next value.
    pub fn read(reader: &mut Reader) -> Result<Self, SyntaxError> {
        Ok(match reader.item()? {
            Item::Null => Self::Null,
            Item::Bool(truth) => Self::Bool(truth),
            Item::Number(word) => Self::Number(word.to_owned()),
            Item::Text(text) => Self::Text(text.into_owned()),
            Item::Open(mut group) if group.keyed => {
                let mut members = Vec::new();
                while reader.more(&mut group)? {
                    members.push((reader.key()?.into_owned(), Self::read(reader)?));
                }
                Self::Map(members)
            }
            Item::Open(mut group) => {
                let mut items = Vec::new();
                while reader.more(&mut group)? {
                    items.push(Self::read(reader)?);
                }
                if group.is_set() {
                    Self::Set(items)
                } else {
                    Self::List(items)
                }
            }
        })
    }

    /// The items of a list or a set.
    pub fn items(&self) -> Option<&[Self]> {
        match self {
            Self::List(items) | Self::Set(items) => Some(items),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// A number's digits.
    pub fn number(&self) -> Option<&str> {
        match self {
            Self::Number(word) => Some(word),
            _ => None,
        }
    }

    /// The same value, with each part that lies so many lists deep replaced. There is none if it is
    /// not so deep, or if `replace` refuses a part.
    pub fn map_at(&self, depth: usize, replace: &impl Fn(&Self) -> Option<Self>) -> Option<Self> {
        let Some(depth) = depth.checked_sub(1) else {
            return replace(self);
        };
        let items = self.items()?.iter().map(|item| item.map_at(depth, replace));
        let items = items.collect::<Option<_>>()?;
        Some(if let Self::Set(_) = self {
            Self::Set(items)
        } else {
            Self::List(items)
        })
    }

    /// The same value, with each part that is neither a list nor a set replaced. There is none if
    /// `replace` refuses a part.
    pub fn map_leaves(&self, replace: &impl Fn(&Self) -> Option<Self>) -> Option<Self> {
        let all = |items: &[Self]| -> Option<Vec<Self>> {
            items.iter().map(|item| item.map_leaves(replace)).collect()
        };
        match self {
            Self::List(items) => all(items).map(Self::List),
            Self::Set(items) => all(items).map(Self::Set),
            leaf => replace(leaf),
        }
    }

    /// Whether the value, or any part of it, is as `test` wants.
    pub fn contains(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::List(items) | Self::Set(items) => {
                    items.iter().any(|item| item.contains(test))
                }
                Self::Map(members) => members.iter().any(|(_, item)| item.contains(test)),
                _ => false,
            }
    }

    pub fn has_set(&self) -> bool {
        self.contains(&|part| matches!(part, Self::Set(_)))
    }

    /// Whether it holds a text of several lines.
    pub fn has_lines(&self) -> bool {
        self.contains(&|part| part.text().is_some_and(|text| text.contains('\n')))
    }

    /// A list as a set, if its order is free.
    pub fn unordered_if(self, any_order: bool) -> Self {
        match self {
            Self::List(items) if any_order => Self::Set(items),
            other => other,
        }
    }

    /// Whether most languages take it for true: it is not null, false, zero or empty.
    pub fn is_truthy(&self) -> bool {
        match self {
            Self::Null => false,
            Self::Bool(truth) => *truth,
            Self::Number(word) => word.parse::<f64>() != Ok(0.0),
            Self::Text(text) => !text.is_empty(),
            Self::List(items) | Self::Set(items) => !items.is_empty(),
            Self::Map(members) => !members.is_empty(),
        }
    }
}

/// Writes JSON on one line. With `{:#}`, a set keeps its braces.
impl Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Null => out.write_str("null"),
            Self::Bool(truth) => write!(out, "{truth}"),
            Self::Number(word) if !word.contains('.') => out.write_str(word),
            Self::Number(word) => {
                let digits = word.trim_end_matches("...");
                out.write_str(number::to_json(digits).as_deref().unwrap_or(digits))
            }
            Self::Text(text) => write!(out, "{}", serde_json::Value::from(text.as_str())),
            Self::List(items) | Self::Set(items) => {
                let is_braced =
                    out.alternate() && matches!(self, Self::Set(_)) && !items.is_empty();
                out.write_char(if is_braced { '{' } else { '[' })?;
                for (index, item) in items.iter().enumerate() {
                    out.write_str(if index > 0 { "," } else { "" })?;
                    item.fmt(out)?;
                }
                out.write_char(if is_braced { '}' } else { ']' })
            }
            Self::Map(members) => {
                out.write_char('{')?;
                for (index, (key, item)) in members.iter().enumerate() {
                    out.write_str(if index > 0 { "," } else { "" })?;
                    write!(out, "{}:", serde_json::Value::from(key.as_str()))?;
                    item.fmt(out)?;
                }
                out.write_char('}')
            }
        }
    }
}
