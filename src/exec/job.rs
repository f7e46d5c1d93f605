//! What the judge asks of a supervisor.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::access::Readable;
use super::limits::Limits;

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
