//! Makes a challenge a quine: one case, whose expected output is each submission's own source.

use anyhow::{Result, ensure};

use super::comparison::{Comparison, Kind};
use super::definition::{Challenge, Checker};
use super::file::Source;
use crate::case::{Case, Expected};
use crate::language::Function;

/// `cases` are those that the challenge has otherwise. It may have none.
pub fn settle(challenge: &mut Challenge, cases: &[Case], source: &Source) -> Result<Vec<Case>> {
    ensure!(
        cases.is_empty(),
        "{}: a quine has no cases, since it takes no input and its output is its source",
        cases[0].origin
    );
    challenge.checker = Checker::Compare(Comparison {
        kind: Kind::Exact,
        ..Comparison::default()
    });
    challenge.function = Some(Function::No);
    challenge.flexible = false;
    Ok(vec![Case {
        name: "quine".to_owned(),
        origin: source.name.clone(),
        // Only `judge list` shows this; a run puts the source in its place.
        expected: Expected::Outputs(vec!["(the program's own source)".to_owned()]),
        ..Case::default()
    }])
}
