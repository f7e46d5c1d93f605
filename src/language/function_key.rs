//! The `function` key of sidecars and challenges.

use serde::Deserialize;
use toml::Value;

use crate::visible;

/// Whether a submission is a function.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Value")]
pub enum Function {
    /// A full program.
    No,
    /// Whichever function the source turns out to define.
    Any,
    Named(String),
}

impl Function {
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Named(name) => Some(name),
            Self::No | Self::Any => None,
        }
    }
}

impl TryFrom<Value> for Function {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value {
            Value::Boolean(true) => Ok(Self::Any),
            Value::Boolean(false) => Ok(Self::No),
            Value::String(name) if is_name(&name) => Ok(Self::Named(name)),
            Value::String(name) => Err(format!(
                "`{}` is not a function's name; give one, or true or false without quotes",
                visible::excerpt(name, 60)
            )),
            _ => Err("expected true, false or a function's name".to_owned()),
        }
    }
}

/// A harness evaluates the name, so it must be nothing but a name.
fn is_name(name: &str) -> bool {
    let stem = name.strip_suffix(['?', '!']).unwrap_or(name);
    let is_letter = |c: char| c.is_alphabetic() || c == '_' || c == '$';
    stem.starts_with(is_letter)
        && stem.chars().all(|c| is_letter(c) || c.is_ascii_digit())
        && !["true", "false"].contains(&name)
        && name.len() <= 256
}
