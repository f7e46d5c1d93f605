//! The cases that have been read from a challenge's files so far.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::case::{Case, Expected};
use crate::challenge::definition::CASE_LIMIT;
use crate::text::{MIB, name_of, read_text};

/// The size of `cases.json`, or of one file under `cases/`.
pub const FILE_LIMIT: u64 = 64 * MIB;

/// What a challenge's case files hold.
#[derive(Debug, Default)]
pub struct Found {
    pub cases: Vec<Case>,
    /// What was passed over, or read otherwise than it stands.
    pub warnings: Vec<String>,
    /// Whether the default checker is `json`: `cases.txt` or `cases.json` expects values, and
    /// nothing expects text.
    pub values_only: bool,
    /// How many of the cases, which are the first, come from `cases.txt`.
    pub(crate) pasted: usize,
    /// How `cases.txt` was read.
    pub notes: Vec<String>,
    /// Whether a pasted case has no output, and nothing to give it one.
    pub(crate) lacks_outputs: bool,
    /// The cases of `cases.json` that expect a string, by index, each with its bare text.
    pub(super) strings: Vec<(usize, String)>,
}

impl Found {
    /// For any checker but `json`: a string that `cases.json` expects is its text, without quotes.
    pub fn unquote(&mut self) {
        for (index, text) in self.strings.drain(..) {
            self.cases[index].expected = Expected::Outputs(vec![text]);
            self.cases[index].added_newline = false;
        }
    }

    pub(super) fn add(&mut self, case: Case) -> Result<()> {
        let origin = &case.origin;
        if self.cases.len() >= CASE_LIMIT {
            bail!("{origin}: a challenge may have at most {CASE_LIMIT} cases");
        }
        self.cases.push(case);
        Ok(())
    }
}

pub fn read(path: &Path, limit: u64) -> Result<String> {
    // Opening a named pipe would wait for ever.
    let is_other = fs::metadata(path).is_ok_and(|found| !found.is_file());
    ensure!(!is_other, "{} is not a regular file", name_of(path));
    read_text(path, limit)
}
