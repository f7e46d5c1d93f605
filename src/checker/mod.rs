//! Tells a right output from a wrong one, for every kind of checker.

mod answer;
mod check;
mod choices;
pub mod compare;
mod decision;
mod distance;
mod expected;
mod kinds;
mod outside;
mod padding;
mod partial;
mod predicate;
mod predicate_fit;
mod puzzle;
mod sentinel;
mod testlib;

pub use answer::{AnswerCheck, precision};
pub use check::{Check, CheckResult};
pub use choices::Choices;
pub use kinds::Checking;
pub use outside::OutsideChecker;
pub use partial::could_become_right;
pub use predicate::Predicate;
