//! The output side of a convention: where a submission leaves its answer, and in what style.

use std::borrow::Cow;
use std::sync::Arc;

use super::decision::Truth;
use super::observed::{Answer, Observed, Source};
use super::style::ValueStyle;
use super::syntax::Syntax;
use crate::value::Dialect;

#[derive(Clone)]
pub struct OutputFormat {
    pub source: Source,
    pub style: Style,
    pub kind: Kind,
    /// Whether it has no words.
    pub is_usual: bool,
}

/// What it takes for a pass to rest on a format. The less it takes, the sooner the format is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Nothing, since any answer may choose it.
    Spelling,
    /// The golfer's word that it was meant, since a wrong answer could look the same.
    Intent,
    /// The challenge's word.
    Freedom,
}

#[derive(Clone)]
pub enum Style {
    /// The checker gets the text as it is, and a returned value as JSON.
    AsExpected,
    /// The same, for the puzzle's output format of this name.
    Puzzle(&'static str),
    /// The same, for a format that the puzzle learns: those that may still be meant, in words and
    /// the likeliest first. Any may be meant while there are none.
    Learnt(Vec<String>),
    Decision(Truth),
    Value(Arc<ValueStyle>),
}

impl OutputFormat {
    pub fn new(source: Source, style: Style) -> Self {
        let mut format = Self {
            source,
            style,
            kind: Kind::Spelling,
            is_usual: false,
        };
        format.is_usual = !format.is_written() && format.words().is_none();
        format
    }

    pub fn read<'a>(&self, observed: &'a Observed, dialect: &Dialect) -> Answer<'a> {
        let source = self.source;
        let style = match &self.style {
            Style::Value(style) => style,
            Style::Decision(truth) => return truth.read(source, observed, dialect),
            _ => return observed.text(source).map_or(Answer::Absent, Answer::Text),
        };
        let value = match observed.value(source) {
            Some(value) if style.syntax == Syntax::Native => style.decode(Cow::Borrowed(value)),
            // Only a string can be text that is still to be parsed.
            Some(value) if value.text().is_none() => None,
            _ => match observed.text(source) {
                Some(text) => {
                    (str::from_utf8(&text).ok()).and_then(|text| style.parse(text, dialect))
                }
                None => return Answer::Absent,
            },
        };
        value.map_or(Answer::Unreadable, Answer::Value)
    }

    /// Whether it is worth reading this run, which most formats can tell at a glance.
    pub fn may_read(&self, observed: &Observed, wants_content: bool) -> bool {
        match observed.json(self.source) {
            _ if !wants_content => true,
            Some(json) => !self.is_written() || json.starts_with('"'),
            None if self.source.is_printed() => observed
                .text(self.source)
                .is_some_and(|own| !own.is_empty()),
            None => self.source == Source::Status,
        }
    }

    /// Whether its value is written out as text.
    fn is_written(&self) -> bool {
        matches!(&self.style, Style::Value(own) if own.syntax != Syntax::Native)
    }

    pub fn value_style(&self) -> Option<&ValueStyle> {
        match &self.style {
            Style::Value(style) => Some(style),
            _ => None,
        }
    }

    pub fn is_learnt(&self) -> bool {
        matches!(self.style, Style::Learnt(_))
    }

    pub fn puzzle_format(&self) -> Option<&'static str> {
        match self.style {
            Style::Puzzle(name) => Some(name),
            _ => None,
        }
    }

    /// What is unusual about it, in plain words. A sidecar pins it by the same words.
    pub fn words(&self) -> Option<String> {
        let what = match &self.style {
            Style::Puzzle(name) => return Some((*name).to_owned()),
            Style::Learnt(formats) => return formats.first().cloned(),
            Style::Decision(truth) if self.source == Source::Status => return truth.words(),
            Style::Decision(truth) => truth.words(),
            Style::Value(style) => style.words(),
            Style::AsExpected => None,
        };
        let usual = self.value_style().map_or("the answer", |_| "the value");
        let it = what.as_deref();
        Some(match self.source {
            Source::Argument(at) => {
                format!("leaves {} in argument {}", it.unwrap_or(usual), at + 1)
            }
            Source::Status => "exits with the answer as its status".to_owned(),
            Source::Stderr => format!("prints {} to standard error", it.unwrap_or(usual)),
            source if source.is_printed() => format!("prints {}", it?),
            _ if self.is_written() => format!("returns a string with {}", it?),
            _ => format!("returns {}", it?),
        })
    }
}
