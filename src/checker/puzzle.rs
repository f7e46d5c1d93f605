//! A built-in puzzle's validator, as a check.

use std::ops::ControlFlow;

use anyhow::Result;

use super::check::{Check, CheckResult};
use crate::checker::compare::diff;
use crate::outcome::Evidence;
use crate::reference::Validator;
use crate::reference::drawing::Drawing;

pub struct Validation<'a>(pub Box<dyn Validator + 'a>);

impl Check for Validation<'_> {
    fn feed(&mut self, piece: &[u8]) -> ControlFlow<()> {
        self.0.feed(piece)
    }

    fn has_fault(&self) -> bool {
        self.0.has_fault()
    }

    fn finish(self: Box<Self>) -> Result<CheckResult> {
        let (finding, learnt) = self.0.finish_with_formats()?;
        Ok(CheckResult {
            rejection: finding.rejection,
            evidence: evidence(finding.drawings),
            learnt,
            ..CheckResult::default()
        })
    }

    fn progress(self: Box<Self>) -> Option<(String, Vec<Evidence>)> {
        self.0
            .progress()
            .map(|(words, drawings)| (words, evidence(drawings)))
    }
}

fn evidence(drawings: Vec<Drawing>) -> Vec<Evidence> {
    let convert = |drawing| match drawing {
        Drawing::Boards(boards) => Evidence::Boards { boards },
        Drawing::Mismatch { expected, actual } => {
            Evidence::Diff(diff(expected.as_bytes(), &actual))
        }
        Drawing::Replay(replay) => Evidence::Replay(replay),
    };
    drawings.into_iter().map(convert).collect()
}
