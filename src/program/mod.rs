//! The one way to build and call a program, be it a submission, a reference, a generator or a
//! checker.
//!
//! A [`Program`] is a source that is built when it is first needed. It is the real [`Executor`],
//! which turns an invocation into a [`Run`].

mod build;
mod cache;
pub mod describe;
mod executor;
mod filters;
mod pick;
mod process;
mod protocol;
mod recipe;
mod redirection;
mod source;
mod template;
mod together;
mod version;
mod workspace;

pub use build::{missing_tool, not_installed};
pub use executor::{Captured, Ending, Event, Executor, Flow, Loaded, Options, Recorder, Run};
pub use source::{Program, helper_limits};
pub use version::version;
pub use workspace::{SandboxMode, Workspace};
