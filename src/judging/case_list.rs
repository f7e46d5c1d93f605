//! The cases that one submission is given, and what is learnt from their order.

use crate::case::{Case, Expected};
use crate::outcome::{CaseReport, Tier};

/// On how many cases a convention must be right to be settled, where the challenge is fixed.
pub const SETTLING_CASES: usize = 3;

/// One of the cases that a submission may be given, before it is prepared.
#[derive(Clone, Copy)]
pub struct ListedCase<'a> {
    pub case: &'a Case,
    pub tier: Tier,
    /// Its place in the challenge's list; none for the one that the submission brings.
    pub index: Option<usize>,
}

impl ListedCase<'_> {
    /// The same case, where no limit is an excuse.
    pub fn required(self) -> Self {
        let tier = Tier::Required;
        Self { tier, ..self }
    }

    pub fn not_run(&self) -> CaseReport {
        CaseReport {
            name: self.case.name.clone(),
            tier: self.tier,
            size: self.case.size,
            ..CaseReport::default()
        }
    }
}

/// All of a submission's cases, in order. The one that it brings is the last required one.
pub fn list<'a>(cases: &'a [Case], own: Option<&'a Case>, strict: bool) -> Vec<ListedCase<'a>> {
    let listed = |(index, case): (usize, &'a Case)| ListedCase {
        case,
        tier: if strict { Tier::Required } else { case.tier },
        index: Some(index),
    };
    let mut list = Vec::from_iter(cases.iter().enumerate().map(listed));
    let (tier, index) = (Tier::Required, None);
    let end = cases.partition_point(|case| case.tier == tier);
    list.splice(end..end, own.map(|case| ListedCase { case, tier, index }));
    list
}

/// How many of the cases, which come first, are required.
pub fn required(cases: &[ListedCase]) -> usize {
    cases.partition_point(|listed| listed.tier == Tier::Required)
}

/// The place of the first case that printing nothing fails: a decision's other side, or an output
/// that is not blank.
pub fn first_telling(cases: &[ListedCase]) -> Option<usize> {
    cases.iter().position(|listed| match &listed.case.expected {
        Expected::Decision(_) => listed.case.expected != cases[0].case.expected,
        Expected::Outputs(outputs) => outputs.iter().all(|output| !output.trim().is_empty()),
        Expected::Missing => true,
    })
}

/// How many of the first cases it takes to settle a convention.
pub fn settling(cases: &[ListedCase]) -> usize {
    required(cases)
        .min(SETTLING_CASES)
        .max(1 + first_telling(cases).unwrap_or(0))
        .min(cases.len())
}
