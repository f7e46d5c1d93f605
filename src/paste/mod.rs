//! Reads `cases.txt`: a block of test cases as it was pasted from a post, or the whole post.
//!
//! Each line gets its `role` once. By those roles `post` finds the blocks of cases, and one of the
//! `layouts` explains each block as rows of an input and an output. Then `cells` settles what the
//! inputs and the outputs mean. A reading that is in doubt is refused.

mod cells;
mod kind;
mod layouts;
mod lines;
mod markdown;
mod plain;
mod post;
mod reading;
mod remarks;
mod role;
mod split;
mod words;

use anyhow::{Result, anyhow, ensure};

use crate::case::Case;
use kind::Kind;
use lines::{Block, Line};
use reading::{Attempt, Reading, Refusal, Row, origin};
use role::Role;
use split::Sign;

pub use lines::Hints;
pub use plain::{fixed_text, write};

const LINE_LIMIT: usize = 1_000_000;

/// The cases in a text that came from the file called `name`, and notes on how it was read.
pub fn parse(name: &str, text: &str, hints: Hints) -> Result<(Vec<Case>, Vec<String>)> {
    let all: Vec<&str> = text.lines().take(LINE_LIMIT + 1).collect();
    let fits = all.len() <= LINE_LIMIT;
    ensure!(fits, "{name} is over the limit of {LINE_LIMIT} lines");
    let lines = lines::classify(&all);
    let message = |(line, text)| format!("{}: {text}", origin(name, line));
    let refused = |Refusal(line, text)| anyhow!(message((line, text)));
    let paste = Block {
        all: &all,
        lines: &lines,
        hints,
        in_post: false,
    };
    let mut reading = post::read(paste).map_err(refused)?;
    reading.notes.extend(reading.passed_over(&lines));
    let cases = cells::into_cases(&mut reading, name, hints).map_err(refused)?;
    Ok((cases, reading.notes.into_iter().map(message).collect()))
}
