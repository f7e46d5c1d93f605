//! What came of running a program, or of one call to it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::limits::Limit;

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Exited(i32),
    Signalled(i32),
    Exceeded(Limit),
    /// Whoever read its output had seen enough.
    Stopped,
}

/// What a program used, over all its processes.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    /// Resident bytes.
    pub peak: u64,
}

/// What came of running a program.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunResult {
    pub status: Status,
    pub usage: Usage,
    /// Its start and its end, if it was long.
    #[serde(with = "serde_bytes")]
    pub stderr: Vec<u8>,
    /// Whether it took anything from standard input.
    pub read_input: bool,
    /// Whether its folder holds anything.
    pub(crate) left_files: bool,
    /// What this machine lacks, if that may be why the run failed. A run whose output is not right
    /// all the same is then an error, and no verdict on the program.
    pub(crate) machine_fault: Option<String>,
}

/// A line that a program wrote to descriptor 4, and what it did since the line before.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Reply {
    #[serde(with = "serde_bytes")]
    pub line: Vec<u8>,
    #[serde(with = "serde_bytes")]
    pub stderr: Vec<u8>,
    pub usage: Usage,
    /// Whether it has taken anything from standard input.
    pub read_input: bool,
    /// As in [`RunResult`].
    pub machine_fault: Option<String>,
}

/// The system refused to start a program for what it is, or for the arguments that it was given.
#[derive(Debug, Serialize, Deserialize, thiserror::Error)]
#[error("cannot start {program}: {cause}")]
pub struct CannotStart {
    pub(super) program: String,
    pub cause: String,
}

/// Why a supervisor did not start a program.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum NotStarted {
    Program(CannotStart),
    /// What this machine lacks.
    Machine(String),
}
