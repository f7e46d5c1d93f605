//! Spawns, limits, confines and kills programs. Knows nothing of golf.
//!
//! Each worker has a *supervisor*: a small, long-lived copy of the judge that starts one program at
//! a time, watches it, and relays its output. Being a process of its own, a supervisor adopts the
//! program's orphans, lends it no memory, and is still there to kill it if the judge dies. One
//! more copy, the *janitor*, then removes the temporary folder.

#![allow(unsafe_code)]

pub mod access;
mod calls;
mod cleanup;
mod enforced;
mod errno;
mod folder;
pub(crate) mod git;
pub(crate) mod inherited;
pub(crate) mod installer;
mod job;
mod limits;
mod link;
mod machine;
mod meter;
pub(crate) mod opens;
mod pipes;
pub(crate) mod result;
mod runner;
mod sample;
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
pub use limits::{FILE_LIMIT, Limit, Limits, TASK_LIMIT};
pub(crate) use result::Reply;
pub use result::{CannotStart, RunResult, Status, Usage};
pub(crate) use runner::{Company, Message};
pub use runner::{Launch, Runner, Trust};
