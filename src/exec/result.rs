//! What a supervisor reports: how much of the sandbox holds, and what came of a program or a call.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::outcome::Sandbox;

/// What the sandbox really enforces on this machine.
#[derive(Debug, Serialize, Deserialize)]
pub struct Enforced {
    pub level: Sandbox,
    /// What is missing, which even at the level `full` may be a mount namespace.
    pub note: Option<String>,
}

impl Enforced {
    /// Nothing is enforced. Unless a reason is given, that is as the user asked.
    pub(super) fn off(reason: Option<&str>) -> Self {
        let note = reason.unwrap_or("programs can reach your files, processes and network");
        let (level, note) = (Sandbox::Off, Some(note.to_owned()));
        Self { level, note }
    }
}

/// A limit that a program went past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Cpu,
    Wall,
    Memory,
    Tasks,
    Output,
    Files,
    /// It made a folder that cannot be looked into, and so could hold anything.
    HiddenFiles,
}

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

/// What a program's processes use at one moment.
#[derive(Default)]
pub struct Sample {
    pub cpu: Duration,
    pub memory: u64,
    pub tasks: u64,
    /// By thread id, how long each has run.
    pub threads: Vec<(i32, Duration)>,
    /// Whether any thread has a processor, or is waiting for one.
    pub is_runnable: bool,
    /// Whether any process ignores SIGCHLD, so that the kernel forgets its children's CPU time.
    pub hides_children: bool,
}

/// What is heard of a running program.
#[derive(Serialize, Deserialize)]
pub enum Message<'a> {
    /// A piece of standard output, or an empty one now and then.
    Output(#[serde(with = "serde_bytes")] &'a [u8]),
    /// The end of a call. All that the call printed has been heard.
    Reply(Reply),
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
    pub left_files: bool,
    /// What this machine lacks, if that may be why the run failed. A run whose output is not right
    /// all the same is then an error, and no verdict on the program.
    pub machine_fault: Option<String>,
}

/// A line that a program wrote to descriptor 4, and what it did since the line before.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reply {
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

pub(super) type Ran = Result<RunResult, NotStarted>;

/// Why a supervisor did not start a program.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum NotStarted {
    Program(CannotStart),
    /// What this machine lacks.
    Machine(String),
}
