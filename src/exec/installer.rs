//! Runs a package manager, and ends it with all its children if the judge stops or is killed.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use std::{ffi::OsString, io};

use wait_timeout::ChildExt;

use super::cleanup;

const POLL: Duration = Duration::from_millis(100);

/// How much of the end of the output is kept.
const TAIL: u64 = 16 << 10;

/// While it lives, a fatal signal only stops the package manager, so that its work can be removed.
/// The judge dies of that signal when this is dropped.
pub(crate) struct Installer {
    /// The signal that has come, or 0.
    signal: Arc<AtomicUsize>,
}

impl Installer {
    pub fn new() -> io::Result<Self> {
        cleanup::allow_waiting();
        let signal = Arc::default();
        for number in cleanup::fatal_signals() {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        Ok(Self { signal })
    }

    pub fn is_interrupted(&self) -> bool {
        self.signal.load(Relaxed) != 0
    }

    /// Runs a trusted command, and now and then shows `progress` the end of its output. If the
    /// command fails, that end is given back.
    pub fn run(
        &self,
        program: &Path,
        args: &[OsString],
        mut progress: impl FnMut(&str),
    ) -> io::Result<Option<String>> {
        let log = tempfile::tempfile()?;
        // Even a judge that is killed closes its end of the guard's pipe, and the group then dies.
        let mut guard = (Command::new("/bin/sh").args(["-c", "read -r _; kill -s KILL 0"]))
            .process_group(0)
            .stdin(Stdio::piped())
            .spawn()?;
        let mut child = (Command::new(program).args(args))
            .process_group(guard.id() as i32)
            .stdin(Stdio::null())
            .stdout(log.try_clone()?)
            .stderr(log.try_clone()?)
            .spawn()?;
        while !self.is_interrupted() && child.wait_timeout(POLL)?.is_none() {
            progress(&tail(&log)?);
        }
        // Waiting closes the pipe.
        guard.wait()?;
        match child.wait()?.success() {
            true => Ok(None),
            false => Ok(Some(tail(&log)?)),
        }
    }
}

impl Drop for Installer {
    fn drop(&mut self) {
        if self.is_interrupted() {
            _ = signal_hook::low_level::emulate_default_handler(self.signal.load(Relaxed) as i32);
        }
    }
}

/// Reads without seeking, since the writer shares the file's position.
fn tail(log: &File) -> io::Result<String> {
    let size = log.metadata()?.len();
    let mut bytes = vec![0; size.min(TAIL) as usize];
    log.read_exact_at(&mut bytes, size.saturating_sub(TAIL))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
