//! The interface of every checker: it is fed an output piece by piece, and then finished.

use std::ops::ControlFlow;

use anyhow::Result;

use super::decision::Decision;
use crate::outcome::Evidence;
use crate::reference::Rejection;
use crate::value::Respellings;

/// Judges one output for one case.
pub trait Check {
    /// Breaks once the output is wrong whatever follows.
    fn feed(&mut self, piece: &[u8]) -> ControlFlow<()>;

    /// Whether it has found a fault, though it may still read on a little to describe it.
    fn has_fault(&self) -> bool {
        false
    }

    /// An error is the checker's own fault.
    fn finish(self: Box<Self>) -> Result<CheckResult>;

    /// Judges a whole output.
    fn check(mut self: Box<Self>, output: &[u8]) -> Result<CheckResult> {
        _ = self.feed(output);
        self.finish()
    }

    /// The program was cut off by a limit: how far it got, if that can be told.
    fn progress(self: Box<Self>) -> Option<(String, Vec<Evidence>)> {
        None
    }
}

/// What a checker made of an output.
#[derive(Clone, Debug, Default)]
pub struct CheckResult {
    /// None is a pass.
    pub rejection: Option<Rejection>,
    pub evidence: Vec<Evidence>,
    /// For a decision by two values.
    pub answer: Option<Decision>,
    /// Each expected symbol, with the answer's own for it. Only other cases can show them wrong.
    pub symbols: Vec<(String, String)>,
    /// How a right answer differs from the expected one all the same.
    pub respellings: Respellings,
    /// For a format that is learnt: those in which the output is right, or else the nearest.
    pub learnt: Vec<String>,
}

impl CheckResult {
    pub(super) fn of_symbols(symbols: Vec<(String, String)>) -> Self {
        Self {
            symbols,
            ..Self::default()
        }
    }
}

impl From<Rejection> for CheckResult {
    fn from(rejection: Rejection) -> Self {
        Self {
            rejection: Some(rejection),
            ..Self::default()
        }
    }
}
