//! A code-golf judge. The modules are its layers, and each imports only from those below it.
//!
//! The `judge` command is the public interface. A module is public only if the tests use it.

pub mod cli;

pub mod report;

pub mod judging;

mod search;

pub mod checker;

pub mod program;

pub mod convention;

mod fuzz;

mod history;

pub mod permalink;

pub mod site;
pub mod submission;

pub mod config;

pub mod challenge;

pub mod paste;

pub mod case;

pub mod language;

pub mod value;

pub mod exec;

pub mod outcome;

mod text;

#[path = "../reference/mod.rs"]
pub mod reference;

mod amount;
mod visible;
