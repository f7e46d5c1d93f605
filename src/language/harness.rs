//! A harness: the files and settings with which a language's functions are called.
//!
//! `docs/harnesses.md` describes each key, and the protocol.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, de};

pub use super::pattern::Pattern;

/// A file whose name ends so is a template, and is written without the ending.
pub const TEMPLATE: &str = ".j2";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Harness {
    /// The name under which the submission's own code lies beside the harness.
    pub source: String,
    pub files: BTreeMap<String, String>,
    /// The one of them that takes the place of a full program's source, whatever that is named.
    pub main: String,
    /// These take the place of the language's commands.
    pub build: Option<Vec<String>>,
    pub run: Option<Vec<String>>,
    /// They follow the sidecar's flags, and so extend the language's commands.
    pub flags: Vec<String>,
    /// A command that asks the compiler about the source. Templates see what it prints.
    pub inspect: Option<Vec<String>>,
    /// If given, only a source or flags that match it are inspected.
    pub inspect_if: Option<Pattern>,
    /// In place of the language's. It sees the plain files, and the language's `build` follows it.
    pub warm: Option<Vec<String>>,
    /// Whether one run of `build` takes many versions, each in a folder of its own.
    pub together: bool,
    /// The templates' patterns and tables.
    pub data: toml::Table,
    /// What to tell the golfer, after the compiler's complaint, if no version builds.
    pub advice: Option<String>,
    /// How many versions of the templates there are. The first that builds is used.
    pub attempts: Option<u32>,
    /// A source that matches is a full program, unless its sidecar says otherwise.
    pub program: Option<Pattern>,
    /// A source that matches is tried as a function first, though it may be a full program.
    pub function: Option<Pattern>,
    /// Whether the interpreter prints a source or its last value when it runs it as a program.
    pub echoes: bool,
    /// Whether a function that prints its answer returns something all the same.
    pub always_returns: bool,
    /// Whether a call with the wrong types can corrupt the process for later calls.
    pub fragile: bool,
    /// A source that does not match fixes its numbers' types, so floats would be nothing new to it.
    pub floats_if: Option<Pattern>,
    /// Whether it can lift the language's limit on recursion.
    pub deep: bool,
    /// Whether it fills `{dir}/cache` with its own compiled code when it is run with no source.
    pub precompiles: bool,
    /// An example of a driver, for a hint. A harness that has none takes no driver.
    pub driver: Option<String>,
    pub forms: BTreeMap<String, NativeForm>,
    pub definitions: Option<Definitions>,
}

/// The regular expressions that find a source's definitions, and what each of them mentions.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Definitions {
    /// Its groups are the insides of strings, but for the one named `comment`.
    pub not_code: String,
    /// The start of a definition, whose name is the group that takes part, or else of other code.
    pub start: String,
    /// Text whose words may mean something else within one definition, such as its parameters.
    pub local: String,
    pub word: String,
}

/// One of the language's own types, in which the harness can hand a value over.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct NativeForm {
    pub of: Target,
    /// Such as "tuples".
    pub words: String,
    /// It is only offered to a source that matches.
    #[serde(rename = "if")]
    pub condition: Option<Pattern>,
}

/// The values that a form is for.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    Integer,
    Text,
    List,
    Matrix,
    /// A list that the cases write in braces.
    Set,
    /// Each innermost list of two integers, as a numerator and a denominator.
    Fraction,
    /// Each innermost list of two numbers, as a real and an imaginary part.
    Complex,
    /// Each map whose keys all spell integers, with integers for keys.
    Map,
    /// A list as two arguments: its start and its end.
    Range,
    /// No value, but the way in which the function is called. Every argument bears its name.
    Call,
    /// One more argument, in which the function leaves its answer.
    Buffer,
}

impl Target {
    pub fn words(self) -> &'static str {
        match self {
            Self::Integer => "integers",
            Self::Text => "text",
            Self::List | Self::Range => "lists",
            Self::Fraction | Self::Complex => "pairs",
            Self::Map => "maps",
            Self::Matrix => "matrices",
            Self::Set => "sets",
            Self::Call => "calls",
            Self::Buffer => "a buffer",
        }
    }
}

impl Harness {
    /// Whether what is built depends on the function's types.
    pub fn has_templates(&self) -> bool {
        self.files.keys().any(|name| name.ends_with(TEMPLATE))
    }

    /// Whether the language has a type of its own for matrices.
    pub fn has_matrices(&self) -> bool {
        self.forms.values().any(|form| form.of == Target::Matrix)
    }

    pub fn is_program(&self, source: &[u8]) -> bool {
        self.program.as_ref().is_some_and(|it| it.is_in(source))
    }

    pub fn shows_function(&self, source: &[u8]) -> bool {
        self.function.as_ref().is_some_and(|it| it.is_in(source))
    }

    /// The native forms that a source may want, by name.
    pub fn forms_for(&self, source: &[u8]) -> impl Iterator<Item = (&String, &NativeForm)> {
        let is_met = |pattern: &Pattern| pattern.is_in(source);
        (self.forms.iter()).filter(move |(_, form)| form.condition.as_ref().is_none_or(is_met))
    }
}

/// The `harness` key of a language.
#[derive(Clone, Debug)]
pub enum HarnessKey {
    /// The id of the built-in language whose folder has the harness.
    BuiltIn(String),
    Own(Arc<Harness>),
}

impl<'de> Deserialize<'de> for HarnessKey {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match toml::Value::deserialize(from)? {
            toml::Value::String(id) if id == "python" => Ok(Self::BuiltIn("python3".to_owned())),
            toml::Value::String(id) => Ok(Self::BuiltIn(id)),
            table => match table.try_into() {
                Ok(harness) => Ok(Self::Own(Arc::new(harness))),
                Err(error) => Err(de::Error::custom(error.message())),
            },
        }
    }
}
