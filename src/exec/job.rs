//! What the judge asks of a supervisor: how to hold programs, which to run, and what they may use.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::access::Readable;

/// The most processes and threads that a program may have at once.
pub const TASK_LIMIT: u64 = 256;

/// The most bytes that a program may keep in files.
pub const FILE_LIMIT: u64 = 256 << 20;

/// The same everywhere, so that a deep recursion fares alike on every machine.
pub const STACK_LIMIT: u64 = 64 << 20;

/// The most files that a process may have open.
pub const OPEN_FILE_LIMIT: u64 = 1024;

/// How a supervisor is asked to hold its programs.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
pub enum Mode {
    /// By their limits alone.
    Open,
    Confined,
    /// Confined, in a mount namespace if the kernel gives one.
    Enclosed,
}

/// One program for a supervisor to run.
#[derive(Debug, Serialize, Deserialize)]
pub struct Job {
    /// The first word is a path.
    pub command: Vec<String>,
    /// Each as `NAME=value`.
    pub env: Vec<String>,
    pub readable: Readable,
    /// The only place that it may write.
    pub folder: PathBuf,
    pub start_in: PathBuf,
    pub limits: Limits,
    /// How many requests it is to answer, if it takes calls. The limits then hold for each.
    pub calls: Option<u64>,
}

/// What a program may use.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Resident bytes, over all its processes.
    pub memory: u64,
    /// Bytes on standard output.
    pub output: Option<u64>,
}

impl Limits {
    /// Time spent waiting for a processor or for the judge does not count towards this.
    pub fn wall(&self) -> Duration {
        2 * self.cpu + Duration::from_secs(1)
    }
}
