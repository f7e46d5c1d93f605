//! Checks the answer to a case that has no real one.

use super::check::CheckResult;
use crate::convention::{
    Answer, Exit, Leeway, Observed, OutputFormat, Sentinel, Source, is_truthy,
};
use crate::value::{Dialect, Value};

/// The pass of an answer that need not match the sentinel as it is written, if it is one.
pub fn check(
    (sentinel, expected): (&Sentinel, &str),
    (format, dialect): (&OutputFormat, &Dialect),
    observed: &Observed,
) -> Option<CheckResult> {
    let is_free = format
        .value_style()
        .is_some_and(|own| own.has(Leeway::Sentinel));
    let is_error = observed.exit == Exit::Error && observed.is_silent();
    let text = observed.text(format.source).filter(|_| !is_error);
    let text = text.map(|own| String::from_utf8_lossy(&own).trim_end().to_owned());
    let value = || match format.read(observed, dialect) {
        Answer::Value(value) => Some(value.into_owned()),
        Answer::Text(_) => dialect.read(text.as_ref()?, false),
        _ => None,
    };
    let (fits, shown) = match &text {
        None => (is_error && (is_free || sentinel.means_error), "an error"),
        Some(text) if text == expected.trim() && format.source != Source::ReturnedData => {
            (true, text.as_str())
        }
        Some(text) if is_free => (
            value().is_none_or(|own| sentinel.is_no_answer(&own)),
            text.as_str(),
        ),
        Some(text) => {
            let is_falsy = sentinel.means_falsy && !is_truthy(format.source, observed, dialect);
            let is_new = |own: Value| !sentinel.answers.contains(&own);
            (is_falsy && value().is_none_or(is_new), text.as_str())
        }
    };
    // Any falsy value will do for `falsy`, but a sentinel of its own must be the same each time.
    let symbols = Vec::from_iter(is_free.then(|| (sentinel.text.clone(), shown.to_owned())));
    fits.then(|| CheckResult {
        symbols,
        ..CheckResult::default()
    })
}
