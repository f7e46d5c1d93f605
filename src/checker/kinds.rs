//! Chooses the check for a challenge's kind of checker.

use std::ops::ControlFlow;

use anyhow::{Result, bail};

use super::check::{Check, CheckResult};
use super::decision::Decision;
use super::outside::OutsideChecker;
use super::predicate::Predicate;
use super::{compare, expected, puzzle};
use crate::case::Expected;
use crate::challenge::prepared::PreparedCase;
use crate::challenge::{Challenge, Checker};
use crate::convention::Style;
use crate::reference::options::{self, SubmissionOptions};

/// What it takes to check a challenge's outputs.
#[derive(Clone, Copy)]
pub struct Checking<'a> {
    pub challenge: &'a Challenge,
    pub outside: Option<&'a OutsideChecker>,
    /// It takes the place of a comparison with the expected outputs.
    pub predicate: Option<&'a Predicate>,
    /// What the submission has told a puzzle.
    pub options: SubmissionOptions,
}

impl<'a> Checking<'a> {
    /// A check of one output as it comes. `style` may name a puzzle's format, or have it learnt.
    pub fn start(self, case: PreparedCase<'a>, style: &Style) -> Box<dyn Check + 'a> {
        let (&Checker::Puzzle(puzzle, own), Some(instance)) =
            (&self.challenge.checker, case.instance)
        else {
            return Box::new(Whole(self, case, Vec::new()));
        };
        let reading = |format| options::reading(format, own, self.options);
        let usual = reading(puzzle.about().output_formats[0]);
        Box::new(puzzle::Validation(match style {
            Style::Learnt(formats) => instance.detector(formats, usual),
            Style::Puzzle(name) => instance.validator(reading(name)),
            _ => instance.validator(usual),
        }))
    }

    /// Checks an output that has ended.
    pub fn check(self, case: PreparedCase<'a>, output: &[u8]) -> Result<CheckResult> {
        match (&self.challenge.checker, case.expected, self.outside) {
            _ if case.instance.is_some() => self.start(case, &Style::AsExpected).check(output),
            _ if let Some(own) = self.predicate => own.check((case, own.read(output))),
            (.., Some(outside)) => outside.check(&case, output),
            (Checker::Compare(how), Expected::Outputs(outputs), _) => {
                expected::check(how, outputs, output)
            }
            (&Checker::Decision { ignore_case }, &Expected::Decision(side), _) => Ok(CheckResult {
                answer: Some(Decision::new(side, output, ignore_case)),
                ..CheckResult::default()
            }),
            _ => bail!("{}: there is no expected output", case.case.origin),
        }
    }

    /// Fails if the checker would reject a case's expected output itself.
    pub fn validate(self, case: &PreparedCase) -> Result<()> {
        match (&self.challenge.checker, self.outside) {
            _ if let Some(own) = self.predicate => {
                for question in own.written(*case) {
                    if let Some(rejection) = own.check(question)?.rejection {
                        bail!("{}, which is the expected output", rejection.message);
                    }
                }
                Ok(())
            }
            (_, Some(outside)) => outside.validate(case),
            (Checker::Compare(how), _) => (case.outputs().iter()).try_for_each(|output| {
                compare::matches(how, output.as_bytes(), output.as_bytes()).map(drop)
            }),
            _ => Ok(()),
        }
    }
}

/// The check of the checkers that need the whole output at once, with what has come of that.
struct Whole<'a>(Checking<'a>, PreparedCase<'a>, Vec<u8>);

impl Check for Whole<'_> {
    fn feed(&mut self, piece: &[u8]) -> ControlFlow<()> {
        self.2.extend(piece);
        ControlFlow::Continue(())
    }

    fn finish(self: Box<Self>) -> Result<CheckResult> {
        let Self(checking, case, output) = *self;
        checking.check(case, &output)
    }
}
