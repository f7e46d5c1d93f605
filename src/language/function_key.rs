//! The `function` key of sidecars and challenges.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, Visitor};

use crate::visible;

/// Whether a submission is a function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Function {
    /// A full program.
    No,
    /// Whichever function the source turns out to define.
    Any,
    Named(String),
}

impl<'de> Deserialize<'de> for Function {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(FunctionVisitor)
    }
}

struct FunctionVisitor;

impl Visitor<'_> for FunctionVisitor {
    type Value = Function;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("true, false or a function's name")
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Function, E> {
        Ok(if value { Function::Any } else { Function::No })
    }

    /// A harness evaluates the name, so it must be nothing but a name.
    fn visit_str<E: de::Error>(self, name: &str) -> Result<Function, E> {
        let stem = name.strip_suffix(['?', '!']).unwrap_or(name);
        let is_letter = |c: char| c.is_alphabetic() || c == '_' || c == '$';
        let is_name = stem.starts_with(is_letter)
            && stem.chars().all(|c| is_letter(c) || c.is_ascii_digit())
            && !["true", "false"].contains(&name);
        if !is_name || name.len() > 256 {
            let name = visible::excerpt(name, 60);
            let message = format_args!(
                "`{name}` is not a function's name; give one, or true or false without quotes"
            );
            return Err(E::custom(message));
        }
        Ok(Function::Named(name.to_owned()))
    }
}
