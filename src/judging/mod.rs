//! Prepares the cases, schedules them, and turns runs into verdicts.
//!
//! `docs/architecture.md` follows one case through these files.

mod advice;
mod audit;
mod batch;
mod case;
mod case_list;
mod chosen;
mod copying;
mod detect;
mod earlier;
mod echoes;
mod endless;
mod example;
mod first_answer;
mod intake;
mod learn;
mod made_up;
mod plans;
mod prepare;
mod quine;
mod reference;
mod repeat;
mod results;
mod row;
mod runs;
mod schedule;
mod screen;
mod secrets;
mod selection;
mod session;
mod shared;
mod shorten;
mod shrink;
mod source_rules;
mod submission;
mod summary;
mod survivors;
mod trial;
mod unentered;
mod valid;
mod verdict;
mod withhold;

pub(crate) use audit::{Finding, Severity};
pub(crate) use earlier::judge_earlier;
pub(crate) use example::Example;
pub(crate) use first_answer::try_out;
pub use prepare::Plan;
pub(crate) use secrets::WITHHELD;
pub use session::{Request, Session};
pub(crate) use shorten::{Shortened, shorten};
pub use submission::Judged;
pub(crate) use unentered::unentered;
pub use {
    case::Judge,
    case_list::{ListedCase, list},
    chosen::Chosen,
    schedule::Pool,
    selection::Selection,
    summary::{reach, sum_up},
};
