//! Prepares the cases, schedules them, and turns runs into verdicts.
//!
//! `docs/architecture.md` follows one case through these files.

mod attempts;
mod audit;
mod candidates;
mod case;
mod case_list;
mod chosen;
mod detect;
mod example;
mod identity;
mod intake;
mod plans;
mod prepare;
mod reference;
mod reopen;
mod results;
mod runs;
mod schedule;
mod screen;
mod selection;
mod session;
mod shrink;
mod source_rules;
mod submission;
mod summary;
mod survivors;
#[cfg(test)]
mod tests;
mod unentered;
mod verdict;
mod withhold;

pub(crate) use audit::{Finding, Severity};
pub(crate) use example::Example;
pub use prepare::Plan;
pub use session::{Request, Session};
pub(crate) use unentered::unentered;
