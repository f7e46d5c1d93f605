//! A challenge: its limits, its checker and its cases, all validated.

pub mod builtin;
mod case_list;
pub mod cases;
mod checker;
pub mod comparison;
mod defaults;
mod definition;
mod file;
mod find;
mod load;
pub(crate) mod model;
mod outline;
pub mod prepared;
mod rules;
mod secrets;

pub use checker::truth;
pub use definition::{Calls, Challenge, Checker, Outside, Protocol, Stderr, Stdin, Streams};
pub use find::{Catalog, FOLDER, is_challenge, is_own_file};
pub use rules::Rules;
pub(crate) use {defaults::Defaults, file::File};
