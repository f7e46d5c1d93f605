//! The checkers that compare an output with an expected one.

mod hunks;
mod json;
mod lines;
mod mismatch;
mod spans;
mod text;
mod tokens;
mod unordered;

use anyhow::Result;

use crate::challenge::comparison::{Comparison, Kind};
use crate::outcome::Diff;
pub(super) use json::explain;
pub use mismatch::Mismatch;
use text::{Ends, Text, texts};

/// How the outputs differ, if they do. An error means that the expected one is unusable.
pub fn compare(how: &Comparison, expected: &[u8], actual: &[u8]) -> Result<Option<Mismatch>> {
    let texts = |ends| texts(expected, actual, ends, how.ignore_case);
    Ok(match how.kind {
        Kind::Exact => lines::compare(&texts(Ends::Kept)),
        Kind::Lines => lines::compare(&texts(Ends::Ignored)),
        Kind::Tokens => tokens::compare(&texts(Ends::Ignored), how.tolerance),
        Kind::UnorderedLines => unordered::compare(&texts(Ends::Ignored))?,
        Kind::Json => json::compare(how, expected, actual)?,
    })
}

/// Whether the outputs count as the same. This is [`compare`] without a diff of lines.
pub fn matches(how: &Comparison, expected: &[u8], actual: &[u8]) -> Result<bool> {
    let ends = match how.kind {
        Kind::Exact => Ends::Kept,
        Kind::Lines => Ends::Ignored,
        _ => return Ok(compare(how, expected, actual)?.is_none()),
    };
    Ok(lines::first_difference(&texts(expected, actual, ends, how.ignore_case)).is_none())
}

/// A text that is the same for two outputs just if `lines` counts them as the same.
pub(crate) fn canonical(output: &[u8], ignore_case: bool) -> Vec<u8> {
    let text = Text::new(output, Ends::Ignored, ignore_case);
    Vec::from_iter(text.lines_from(0, 1).map(|line| line.compared)).join(&b'\n')
}

/// The first differences between two texts; those at line ends only if there are no others.
pub fn diff(expected: &[u8], actual: &[u8]) -> Diff {
    let diff = |ends| hunks::diff(&texts(expected, actual, ends, false));
    Some(diff(Ends::Ignored))
        .filter(|diff| !diff.hunks.is_empty())
        .unwrap_or_else(|| diff(Ends::Kept))
}
