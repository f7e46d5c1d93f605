//! What a contest asks of a challenge's submissions, besides the right output.

use std::collections::HashSet;

use anyhow::Result;
use regex::Regex;
use toml::Spanned;
use toml::value::{Datetime, Offset};

use super::file::{ExitStatus, File, Source};
use crate::outcome::{Metric, ShowSource, Timestamp};

#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub metric: Metric,
    /// The last moment at which an entry is on time.
    pub closes: Option<Timestamp>,
    pub show_source: ShowSource,
    /// The place of the key and the names in it; none if every language is allowed.
    pub languages: Option<(String, Vec<String>)>,
    pub must_exit_with_zero: bool,
    /// What no part of a submission's code may match.
    pub forbid: Option<Regex>,
    /// Whether the output must be the source.
    pub quine: bool,
    /// The names of the secret cases.
    pub(super) secret: HashSet<String>,
}

impl Rules {
    pub(super) fn read(file: &File, source: &Source) -> Result<Self> {
        let closes = file.closes.as_ref().map(|time| deadline(time, source));
        let forbid = file.source.forbid.as_ref().map(|it| pattern(it, source));
        let languages = file.languages.as_ref();
        Ok(Self {
            metric: file.metric,
            closes: closes.transpose()?,
            show_source: file.show_source,
            languages: languages.map(|names| (source.place(names), names.get_ref().clone())),
            must_exit_with_zero: file.exit_status == ExitStatus::Zero,
            forbid: forbid.transpose()?.flatten(),
            quine: file.source.quine,
            secret: HashSet::new(),
        })
    }

    /// Whether reports show no more of the case with this name than its verdict.
    pub fn is_secret(&self, case: &str) -> bool {
        self.secret.contains(case)
    }

    pub fn has_secrets(&self) -> bool {
        !self.secret.is_empty()
    }

    /// Whether reports must leave out the submissions' code, as of now.
    pub fn hides_sources(&self) -> bool {
        self.show_source == ShowSource::AfterClose
            && self.closes.is_none_or(|closes| Timestamp::now() <= closes)
    }
}

/// An empty pattern forbids nothing, so that a challenge can lift a default.
fn pattern(written: &Spanned<String>, source: &Source) -> Result<Option<Regex>> {
    if written.get_ref().is_empty() {
        return Ok(None);
    }
    let regex = Regex::new(written.get_ref()).map_err(|error| {
        // The lines before the last draw the pattern.
        let message = error.to_string();
        let cause = message.lines().last().unwrap_or_default();
        let cause = cause.trim_start_matches("error: ");
        let cause = format!("`forbid` is no regular expression: {cause}");
        source.error(written, cause)
    })?;
    if ["", "a", "0 \n"].iter().all(|text| regex.is_match(text)) {
        return Err(source.error(written, "`forbid` matches every source, even an empty one"));
    }
    Ok(Some(regex))
}

/// A time without a zone is refused, since a guess would move the deadline by hours.
fn deadline(value: &Spanned<toml::Value>, source: &Source) -> Result<Timestamp> {
    let written = match value.get_ref() {
        toml::Value::Datetime(written) => Some(*written),
        toml::Value::String(text) => text.parse().ok(),
        _ => None,
    };
    let cause = "`closes` needs a date from 1970 on, a time and a zone, \
        as in 2027-03-01T00:00:00Z or 2027-03-01T18:00:00+01:00";
    (written.and_then(moment)).ok_or_else(|| source.error(value, cause))
}

fn moment(written: Datetime) -> Option<Timestamp> {
    let (date, time) = (written.date?, written.time?);
    let ahead = match written.offset? {
        Offset::Z => 0,
        Offset::Custom { minutes } => 60 * i64::from(minutes),
    };
    let (hour, minute, second) = (time.hour, time.minute, time.second.unwrap_or(0));
    let local = Timestamp::try_from(format!("{date}T{hour:02}:{minute:02}:{second:02}Z")).ok()?;
    Some(Timestamp::from_unix(local.unix() - ahead))
}
