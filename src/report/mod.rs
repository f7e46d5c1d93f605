//! Turns a report into text, JSON, JUnit, Markdown, HTML or GitHub annotations.

pub mod columns;
pub mod diff;
pub mod github;
pub mod html;
pub mod json;
pub mod junit;
pub(crate) mod labels;
pub mod leaderboard;
pub mod markdown;
pub mod merge;
pub mod picture;
pub mod recognise;
pub mod text;
pub mod words;

use std::io::{self, Write};

use crate::outcome::Report;

/// A form in which a report can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Junit,
    Markdown,
    Html,
    Github,
}

impl Format {
    /// Only text has colour. JSON may be of any size, so it is never held whole.
    pub fn write(self, report: &Report, colour: bool, out: &mut dyn Write) -> io::Result<()> {
        let whole = match self {
            Self::Json => return json::write(report, out),
            Self::Junit => return junit::write(report, out),
            Self::Text => text::render(report, colour),
            Self::Markdown => markdown::render(report),
            Self::Html => html::render(report).map_err(io::Error::other)?,
            Self::Github => github::render(report),
        };
        out.write_all(whole.as_bytes())
    }
}
