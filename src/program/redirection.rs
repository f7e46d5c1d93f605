//! Starts a program through a shell, which connects its streams as the challenge wants them.

use std::fs;

use anyhow::{Context, Result};

use crate::challenge::{Stderr, Stdin, Streams};
use crate::exec::{Folder, Launch, Runner};

/// Changes a launch, unless the streams are the usual ones. The folder that it gives holds the
/// input, and must outlive the program.
pub fn redirect(launch: &mut Launch, streams: Streams, runner: &Runner) -> Result<Option<Folder>> {
    if streams == Streams::default() {
        return Ok(None);
    }
    let folder = runner.folder()?;
    let input = folder.path().join("input").display().to_string();
    let mut script = r#"exec "$@""#.to_owned();
    if streams.stdin == Stdin::File {
        fs::write(&input, launch.stdin).with_context(|| format!("cannot write {input}"))?;
        script += r#" <"$0""#;
    }
    if streams.stderr == Stderr::Output {
        script += " 2>&1";
    }
    let shell = ["/bin/sh", "-c", &script, &input].map(str::to_owned);
    launch.command.splice(..0, shell);
    launch.readable.to_mut().push(folder.path().to_owned());
    Ok(Some(folder))
}
