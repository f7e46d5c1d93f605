//! Checks the answer to a case that has no real one.

use super::check::CheckResult;
use crate::convention::{
    Answer, Exit, Leeway, Observed, OutputFormat, Sentinel, Source, is_truthy,
};
use crate::value::Dialect;

/// The pass of an answer that need not match the sentinel as it is written, if it is one.
pub fn check(
    (sentinel, expected): (&Sentinel, &str),
    (format, dialect): (&OutputFormat, &Dialect),
    observed: &Observed,
) -> Option<CheckResult> {
    let is_free = (format.value_style()).is_some_and(|own| own.has(Leeway::Sentinel));
    let (source, is_error) = (format.source, observed.exit == Exit::Error);
    let value = |text: &str| match format.read(observed, dialect) {
        Answer::Value(value) => Some(value.into_owned()),
        Answer::Text(_) => dialect.read(text, false),
        _ => None,
    };
    let (text, fits) = if is_error && observed.is_silent() {
        ("an error".to_owned(), is_free || sentinel.means_error)
    } else {
        let text = String::from_utf8_lossy(observed.text(source)?.trim_ascii_end()).into_owned();
        let is_falsy = sentinel.means_falsy && !is_truthy(source, observed, dialect);
        let fits = text == expected.trim() && source != Source::ReturnedData
            || is_free && value(&text).is_none_or(|own| sentinel.is_no_answer(&own))
            || is_falsy && value(&text).is_none_or(|own| !sentinel.answers.contains(&own));
        (text, fits)
    };
    // Any falsy value will do for `falsy`, but a sentinel of its own must be the same each time.
    let symbols = Vec::from_iter(is_free.then(|| (sentinel.text.clone(), text)));
    fits.then(|| CheckResult::of_symbols(symbols))
}

/// A real answer that is given as `false`, with what it stands for. It cannot be the sentinel too.
pub fn rival(
    expected: &str,
    format: &OutputFormat,
    observed: &Observed,
) -> Option<(String, String)> {
    format
        .value_style()
        .filter(|own| own.has(Leeway::Sentinel))?;
    let text = String::from_utf8_lossy(observed.text(format.source)?.trim_ascii_end()).into_owned();
    (text.eq_ignore_ascii_case("false")).then(|| (expected.trim().to_owned(), text))
}
