//! Finds the input format under which a source is right, or else the one whose failure tells most.
//!
//! It runs nothing. Its user asks for the next [`Probe`], runs that, and records what came of it.
//! The usual format comes first and its runs are the cases' own, so it costs nothing when it fits.

mod budget;
mod evidence;
mod nearness;
mod probe;
mod queue;
mod screening;

pub use budget::Budget;
pub use probe::{Failure, Pause, Probe, Space, Trial};
pub use queue::Search;
