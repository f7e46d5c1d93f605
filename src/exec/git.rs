//! Runs git, and gives back what it prints.

use std::ffi::OsStr;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{cleanup, tool};
use crate::visible::excerpt;

/// Paths are not patterns, nothing is written, and no settings are taken from a repository that
/// somebody committed as plain files.
const OPTIONS: [&str; 6] = [
    "--literal-pathspecs",
    "--no-optional-locks",
    "-c",
    "safe.bareRepository=explicit",
    "-c",
    "core.fsmonitor=",
];

/// The standard output of a git command that is run in `folder`, if it succeeds.
pub fn run<A: AsRef<OsStr>>(
    folder: &Path,
    args: impl IntoIterator<Item = A>,
    input: &[u8],
) -> Result<Vec<u8>> {
    let git = tool::locate("git").context("git is not installed")?;
    // A file cannot fill up and block the judge as a pipe could.
    let mut stdin = tempfile::tempfile().context("cannot make a temporary file")?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    cleanup::allow_waiting();
    let done = (Command::new(git).args(OPTIONS).args(args))
        .current_dir(folder)
        .stdin(stdin)
        .output()
        .context("cannot run git")?;
    let complaint = String::from_utf8_lossy(&done.stderr);
    let first = complaint.lines().next().unwrap_or("it failed");
    let cause = excerpt(first.trim_start_matches("fatal: "), 300);
    ensure!(done.status.success(), "git: {cause}");
    Ok(done.stdout)
}
