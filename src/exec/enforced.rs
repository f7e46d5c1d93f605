//! How much of the sandbox holds.

use serde::{Deserialize, Serialize};

use crate::outcome::Sandbox;

/// How a supervisor is asked to hold its programs.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
pub enum Mode {
    /// By their limits alone.
    Open,
    Confined,
    /// Confined, in a mount namespace if the kernel gives one.
    Enclosed,
}

/// What the sandbox really enforces on this machine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Enforced {
    pub level: Sandbox,
    /// What is missing, which even at the level `full` may be a mount namespace.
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
