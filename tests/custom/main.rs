//! Challenges of one's own: case files, values, comparisons and diffs.

#[path = "../common/mod.rs"]
mod common;

mod commands;
mod comparisons;
mod diffs;
mod files;
mod fuzz;
mod layouts;
mod pasted;
mod posts;
mod site;
mod values;

use golf_judge::case::Case;
use golf_judge::challenge::comparison::{Comparison, Kind};

const KINDS: [Kind; 5] = [
    Kind::Exact,
    Kind::Lines,
    Kind::Tokens,
    Kind::UnorderedLines,
    Kind::Json,
];

fn checker(kind: Kind) -> Comparison {
    Comparison {
        kind,
        ..Comparison::default()
    }
}

/// The cases in a `cases.txt`, and the warnings about it.
fn parse(text: &str) -> anyhow::Result<(Vec<Case>, Vec<String>)> {
    golf_judge::paste::parse("cases.txt", text, Default::default())
}
