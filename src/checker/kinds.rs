//! Chooses the check for a challenge's kind of checker.

use std::ops::ControlFlow;

use anyhow::{Result, bail};

use super::check::{Check, CheckResult};
use super::decision::Decision;
use super::outside::OutsideChecker;
use super::{compare, expected, puzzle};
use crate::challenge::case::Expected;
use crate::challenge::prepared::PreparedCase;
use crate::challenge::{Challenge, Checker};
use crate::convention::Style;
use crate::reference::Reading;
use crate::reference::options::{self, SubmissionOptions};

/// What it takes to check a challenge's outputs.
#[derive(Clone, Copy)]
pub struct Checking<'a> {
    pub challenge: &'a Challenge,
    pub outside: Option<&'a OutsideChecker>,
    /// What the submission has told a puzzle.
    pub options: SubmissionOptions,
}

impl<'a> Checking<'a> {
    /// A check of one output, in one of the puzzle's output formats if the challenge has any.
    pub fn start(
        self,
        case: PreparedCase<'a>,
        format: Option<&'static str>,
    ) -> Box<dyn Check + 'a> {
        match case.instance.zip(self.reading(format)) {
            Some((instance, reading)) => Box::new(puzzle::Validation(instance.validator(reading))),
            None => Box::new(Whole {
                checking: self,
                case,
                output: Vec::new(),
            }),
        }
    }

    /// A check of one output as it comes, in a puzzle's format that is named or learnt.
    pub fn start_as(self, case: PreparedCase<'a>, style: &Style) -> Box<dyn Check + 'a> {
        match (style, case.instance.zip(self.reading(None))) {
            (Style::Learnt(formats), Some((instance, reading))) => {
                Box::new(puzzle::Validation(instance.detector(formats, reading)))
            }
            (&Style::Puzzle(name), _) => self.start(case, Some(name)),
            _ => self.start(case, None),
        }
    }

    fn reading(self, format: Option<&'static str>) -> Option<Reading> {
        let Checker::Puzzle(puzzle, own) = self.challenge.checker else {
            return None;
        };
        let format = format.unwrap_or(puzzle.about().output_formats[0]);
        Some(options::reading(format, own, self.options))
    }

    /// Checks an output that has ended.
    pub fn check(
        self,
        case: PreparedCase<'a>,
        format: Option<&'static str>,
        output: &[u8],
    ) -> Result<CheckResult> {
        match (&self.challenge.checker, case.expected, self.outside) {
            (Checker::Puzzle(..), ..) if case.instance.is_some() => {
                let mut check = self.start(case, format);
                _ = check.feed(output);
                check.finish()
            }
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
            (_, Some(outside)) => outside.validate(case),
            (Checker::Compare(how), _) => (case.outputs().iter()).try_for_each(|output| {
                compare::matches(how, output.as_bytes(), output.as_bytes()).map(drop)
            }),
            _ => Ok(()),
        }
    }
}

/// The check of the checkers that need the whole output at once.
struct Whole<'a> {
    checking: Checking<'a>,
    case: PreparedCase<'a>,
    output: Vec<u8>,
}

impl Check for Whole<'_> {
    fn feed(&mut self, piece: &[u8]) -> ControlFlow<()> {
        self.output.extend(piece);
        ControlFlow::Continue(())
    }

    fn finish(self: Box<Self>) -> Result<CheckResult> {
        self.checking.check(self.case, None, &self.output)
    }
}
