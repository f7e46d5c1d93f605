//! The conventions that one submission may be using on one challenge.

use std::sync::OnceLock;

use super::expected::ExpectedOutputs;
use super::output::Style;
use super::sequence::Sequence;
use crate::challenge::Challenge;
use crate::challenge::prepared::PreparedCase;
use crate::language::harness::Harness;
use crate::submission::{Declared, Submission};
use crate::value::Dialect;

/// `inputs.rs` lists their input formats, and `outputs.rs` their output formats.
pub struct Conventions<'a> {
    pub challenge: &'a Challenge,
    pub submission: &'a Submission,
    pub declared: &'a Declared,
    pub harness: Option<&'a Harness>,
    /// The cases from which notations and shapes are learnt.
    pub sample: &'a [PreparedCase<'a>],
    pub expected: ExpectedOutputs,
    pub sequence: Option<Sequence<'a>>,
    /// The styles of its values, and those for a sequence without end.
    pub(super) styles: [OnceLock<Vec<Style>>; 2],
    /// Whether some input holds a quote.
    pub(super) has_quotes: OnceLock<bool>,
}

impl<'a> Conventions<'a> {
    pub fn new(
        challenge: &'a Challenge,
        (submission, declared, harness): (&'a Submission, &'a Declared, Option<&'a Harness>),
        sample: &'a [PreparedCase<'a>],
    ) -> Self {
        let is_sequence = challenge.flexible && challenge.sequence;
        Self {
            challenge,
            submission,
            declared,
            harness,
            sample,
            styles: Default::default(),
            has_quotes: OnceLock::new(),
            expected: ExpectedOutputs::of(challenge, sample),
            sequence: is_sequence.then(|| Sequence::of(sample)).flatten(),
        }
    }

    pub fn dialect(&self) -> &'a Dialect {
        &self.submission.language.display
    }

    /// The first cases, on which formats are drafted. A format must still fit all the rest.
    pub(super) fn first_cases(&self) -> &'a [PreparedCase<'a>] {
        &self.sample[..self.sample.len().min(200)]
    }

    /// The place of a case's term in the sequence, from 0.
    pub fn place(&self, case: &PreparedCase) -> Option<usize> {
        self.sequence.as_ref()?.place(case)
    }
}
