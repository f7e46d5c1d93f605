//! The conventions that one submission may be using on one challenge.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use parking_lot::Mutex;

use super::expected::ExpectedOutputs;
use super::freedom::Freedom;
use super::input::InputFormat;
use super::observed::Source;
use super::output::OutputFormat;
use super::sequence::Sequence;
use super::style::ValueStyle;
use crate::challenge::prepared::PreparedCase;
use crate::challenge::{Challenge, Checker};
use crate::language::harness::Harness;
use crate::submission::{Declared, Submission};
use crate::value::Dialect;

/// Where an answer may be, whether it has no end, and the number that its input counts from.
type OutputKey = (Vec<Source>, bool, Option<i64>);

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
    /// The output formats that have been listed, by what they depend on.
    pub(super) outputs: Mutex<HashMap<OutputKey, Arc<[OutputFormat]>>>,
}

impl<'a> Conventions<'a> {
    pub fn new(
        challenge: &'a Challenge,
        (submission, declared, harness): (&'a Submission, &'a Declared, Option<&'a Harness>),
        sample: &'a [PreparedCase<'a>],
    ) -> Self {
        // Cases that start as a sequence does may be one, though the challenge does not say so.
        let is_likely = |own: &Sequence| challenge.sequence || own.cases.range(..3).count() == 3;
        let may_be_one = challenge.flexible && matches!(challenge.checker, Checker::Compare(_));
        Self {
            challenge,
            submission,
            declared,
            harness,
            sample,
            outputs: Mutex::default(),
            expected: ExpectedOutputs::of(challenge, sample),
            sequence: may_be_one
                .then(|| Sequence::of(sample))
                .flatten()
                .filter(is_likely),
        }
    }

    pub fn dialect(&self) -> &'a Dialect {
        &self.submission.language.display
    }

    /// The first cases, on which formats are drafted. A format must still fit all the rest.
    pub(super) fn first_cases(&self) -> &'a [PreparedCase<'a>] {
        &self.sample[..self.sample.len().min(200)]
    }

    /// The flags without which these formats are only tried for a hint.
    pub fn lacking(
        &self,
        input: Option<&InputFormat>,
        output: Option<&OutputFormat>,
    ) -> Vec<Freedom> {
        let style = output.and_then(OutputFormat::value_style);
        let of_input = input.into_iter().flat_map(InputFormat::freedoms);
        let all = of_input.chain(style.into_iter().flat_map(ValueStyle::freedoms));
        let lacking = all.filter(|own| !own.is_granted(self.challenge));
        lacking.sorted().dedup().collect()
    }

    /// The place of a case's term in the sequence, from 0.
    pub fn place(&self, case: &PreparedCase) -> Option<usize> {
        self.sequence.as_ref()?.place(case)
    }
}
