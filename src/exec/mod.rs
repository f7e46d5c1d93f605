//! Spawns, limits, confines and kills programs. Knows nothing of golf.
//!
//! Each worker has a *supervisor*: a small, long-lived copy of the judge that starts one program at
//! a time, watches it, and relays its output. Being a process of its own, a supervisor adopts the
//! program's orphans, lends it no memory, and is still there to kill it if the judge dies. One
//! more copy, the *janitor*, then removes the temporary folder.

#![allow(unsafe_code)]

pub mod access;
mod cleanup;
mod folder;
pub(crate) mod git;
pub(crate) mod inherited;
pub(crate) mod installer;
mod job;
mod link;
mod machine;
mod meter;
pub(crate) mod opens;
mod pipes;
mod result;
mod runner;
mod session;
mod spawn;
pub(crate) mod supervisor;
pub mod tool;
mod watch;

#[cfg_attr(
    all(target_os = "linux", not(feature = "portable")),
    path = "linux/mod.rs"
)]
#[cfg_attr(
    any(not(target_os = "linux"), feature = "portable"),
    path = "portable.rs"
)]
mod platform;

pub use folder::Folder;
pub use job::{FILE_LIMIT, Limits, TASK_LIMIT};
pub use result::{CannotStart, Limit, Message, Reply, RunResult, Status, Usage};
pub use runner::{Company, Launch, Runner, Trust};

/// The result of a system call that returns a negative number and sets `errno` when it fails.
fn checked<T: PartialOrd + Default>(result: T) -> std::io::Result<T> {
    if result < T::default() {
        return Err(std::io::Error::last_os_error());
    }
    Ok(result)
}
