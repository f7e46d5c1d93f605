//! A case's row in the table that `--verbose` shows.

use itertools::Itertools;

use super::case::{CaseResult, Judge};
use super::case_list::ListedCase;
use crate::case::Expected;
use crate::convention::OutputFormat;
use crate::visible::excerpt;

const WIDEST_CELL: usize = 32;

/// Its input, its expected output, and what it gave.
pub fn of<'a>(
    judge: &Judge<'a>,
    listed: ListedCase<'a>,
    output: Option<&OutputFormat>,
    result: &CaseResult,
) -> Option<Box<[String; 3]>> {
    let case = (judge.prepare)(listed).ok()?;
    let expected = match case.expected {
        Expected::Decision(side) => side.to_string(),
        other => other
            .outputs()
            .iter()
            .map(|own| own.trim_end())
            .join(" or "),
    };
    let is_printed = output.is_some_and(|own| own.source.is_printed());
    let given = result
        .returned
        .as_ref()
        .filter(|_| !is_printed)
        .unwrap_or(&result.printed);
    let cell = |text: &str| excerpt(text.trim_end().replace('\n', " ⏎ "), WIDEST_CELL);
    Some(Box::new(
        [&case.as_lines(), &expected, given].map(|text| cell(text)),
    ))
}
