//! How much of the sandbox holds.

use serde::{Deserialize, Serialize};

use crate::outcome::Sandbox;

/// What the sandbox really enforces on this machine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Enforced {
    pub level: Sandbox,
    /// What is missing, unless the level is full.
    pub note: Option<String>,
}

impl Enforced {
    pub(super) const TURNED_OFF: &str = "programs can reach your files, processes and network";

    /// Nothing is enforced, for this reason.
    pub(super) fn off(note: &str) -> Self {
        Self {
            level: Sandbox::Off,
            note: Some(note.to_owned()),
        }
    }
}
