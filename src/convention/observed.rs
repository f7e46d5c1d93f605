//! Everywhere that a run may have left its answer.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::invocation::Returned;
use crate::value::Value;

/// In how many of a function's arguments an answer is looked for.
pub const MOST_ARGUMENTS: usize = 8;

#[derive(Default)]
pub struct Observed<'a> {
    pub printed: &'a [u8],
    pub returned: Option<&'a Returned>,
    /// A function's arguments after the call, each as JSON.
    pub arguments: &'a [String],
    pub exit: Exit,
    /// What a full program exited with, and all that the run wrote to standard error.
    pub status: i32,
    pub stderr: &'a [u8],
    /// What was returned, and then the arguments. Each is read once, however many formats ask.
    pub values: [OnceCell<Option<Value>>; 1 + MOST_ARGUMENTS],
}

/// How a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Exit {
    #[default]
    Clean,
    /// With a status other than 0, and no complaint.
    Chosen,
    /// With an uncaught error or a signal.
    Error,
}

/// Where an answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Printed,
    /// It is printed by a function that returns nothing.
    OnlyPrinted,
    Returned,
    /// It is returned as plain data, and a string is only ever a string.
    ReturnedData,
    /// It is left in the function's argument at this place.
    Argument(usize),
    /// It is told by how the run ends.
    Status,
    /// It is written to standard error by a run that gives nothing else, and ends cleanly.
    Stderr,
}

impl Source {
    pub fn is_printed(self) -> bool {
        matches!(self, Self::Printed | Self::OnlyPrinted | Self::Stderr)
    }
}

impl Observed<'_> {
    /// Whether it printed nothing but white space, and returned nothing.
    pub fn is_silent(&self) -> bool {
        self.printed.trim_ascii().is_empty() && self.returned.is_none()
    }

    /// The JSON that a function left in this place.
    pub fn json(&self, source: Source) -> Option<&str> {
        // Nothing is itself a value, which other cases may show to be the one meant.
        let is_null = self.printed.is_empty() && self.exit == Exit::Clean;
        match (source, self.returned) {
            (Source::Argument(place), _) => self.arguments.get(place).map(String::as_str),
            (Source::Returned, Some(returned)) => Some(&returned.json),
            (Source::Returned, None) => is_null.then_some("null"),
            (Source::ReturnedData, Some(returned)) => returned.is_data.then_some(&returned.json),
            _ => None,
        }
    }

    /// The same, as a value.
    pub fn value(&self, source: Source) -> Option<&Value> {
        let json = self.json(source)?;
        let known = match source {
            Source::Argument(place) => self.values.get(1 + place)?,
            _ => &self.values[0],
        };
        known.get_or_init(|| Value::parse(json)).as_ref()
    }

    /// What was printed, a string as it is, or any other value as JSON.
    pub fn text(&self, source: Source) -> Option<Cow<'_, [u8]>> {
        match (source, self.exit) {
            (Source::Printed, _) => return Some(self.printed.into()),
            (Source::OnlyPrinted, _) if self.returned.is_none() => {
                return Some(self.printed.into());
            }
            (Source::Status, Exit::Clean | Exit::Chosen) if self.is_silent() => {
                return Some(self.status.to_string().into_bytes().into());
            }
            (Source::Stderr, Exit::Clean) if self.is_silent() => return Some(self.stderr.into()),
            _ => {}
        }
        let json = self.json(source)?;
        // A harness writes a set in braces, which JSON lacks.
        let needs_reading = json.starts_with('"') || json.contains('{');
        Some(match needs_reading.then(|| self.value(source)).flatten() {
            Some(Value::Text(text)) => text.as_bytes().into(),
            Some(value) if value.has_set() => value.to_string().into_bytes().into(),
            _ => json.as_bytes().into(),
        })
    }
}

/// What a run answered under one format.
pub enum Answer<'a> {
    /// There is nothing where the format looks.
    Absent,
    /// There is something, but it is not written as the format says.
    Unreadable,
    Text(Cow<'a, [u8]>),
    Value(Cow<'a, Value>),
    Decision(bool),
}
