//! Reads `cases.txt`: test cases as they were pasted from a post.
//!
//! Each of the `layouts` tries to explain the whole paste as rows of an input and an output. The one
//! that does is taken, and two that do are an error. Then `cells` settles what the inputs and the
//! outputs mean. Whatever is guessed, passed over, or not taken as it stands gets a warning.

mod calls;
mod cells;
mod kind;
mod layouts;
mod lines;
mod markdown;
mod reading;
mod remarks;
mod split;
mod words;

use anyhow::{Result, ensure};

use crate::case::Case;
use lines::Paste;

pub use lines::Hints;

const LINE_LIMIT: usize = 1_000_000;

/// The cases in a text that came from the file called `name`, and warnings about it.
pub fn parse(name: &str, text: &str, hints: Hints) -> Result<(Vec<Case>, Vec<String>)> {
    let lines: Vec<&str> = text.lines().take(LINE_LIMIT + 1).collect();
    ensure!(
        lines.len() <= LINE_LIMIT,
        "{name} is over the limit of {LINE_LIMIT} lines"
    );
    let (cases, notes) = layouts::read(&Paste::new(&lines, hints))
        .and_then(|reading| cells::into_cases(reading, name, hints))
        .map_err(|refusal| refusal.into_error(name))?;
    Ok((cases, notes.into_warnings(name)))
}
