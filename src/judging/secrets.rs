//! Keeps secret cases to a round of their own, from which a report takes nothing but verdicts.
//!
//! A program that has seen a secret case could pass it to another, by a lock or by its timing. So
//! all that a report shows comes from the public round, which ends for every submission of the run
//! before the secret round begins.

use super::case_list::ListedCase;
use crate::challenge::{Challenge, Rules};
use crate::outcome::{CaseReport, Formats, Settings, SubmissionReport, Verdict};

pub const WITHHELD: &str =
    "the cause is withheld, since it may quote a secret case; --reveal shows it";
const SECRET_CONVENTION: &str =
    "how it was called and read is withheld, since secret cases settled that; --reveal shows it";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Round {
    /// The cases that may be shown.
    Public,
    /// All cases, since one convention must fit both kinds.
    Secret,
}

/// Withholds what the challenge itself may have said of a secret case in the public round. `hints`
/// is how many of the report's hints were given before any case ran.
pub fn withhold_quotes(report: &mut SubmissionReport, challenge: &Challenge, hints: usize) {
    // A reference is held to all the written cases, and a term is shown with those before it.
    let may_quote = |verdict| verdict == Verdict::Error || challenge.sequence;
    for case in report.cases.iter_mut().filter(|it| may_quote(it.verdict)) {
        case.message = (case.verdict == Verdict::Error).then(|| WITHHELD.to_owned());
        (case.evidence, case.row) = (Vec::new(), None);
    }
    if may_quote(report.verdict) && report.verdict != Verdict::BuildError {
        let is_told = report.message.is_some() && report.verdict != Verdict::Unconfirmed;
        report.message = is_told.then(|| WITHHELD.to_owned());
        report.hints.truncate(hints);
    }
}

/// Lists the secret ones of the `chosen` cases among those of the public round, as not run.
pub fn list(report: &mut SubmissionReport, chosen: &[ListedCase], rules: &Rules) {
    let mut public = std::mem::take(&mut report.cases).into_iter();
    let row = |listed: &ListedCase| match rules.is_secret(&listed.case.name) {
        true => Some(CaseReport {
            size: None,
            ..listed.not_run()
        }),
        false => public.next(),
    };
    report.cases = chosen.iter().filter_map(row).collect();
}

/// Whether the public round has left a submission's secret cases to be run.
pub fn are_due(report: &SubmissionReport, rules: &Rules, settings: &Settings) -> bool {
    !settings.reveal
        && report.cases.iter().any(|case| rules.is_secret(&case.name))
        && (settings.keep_going || report.failure().is_none())
}

/// Gives the report of the public round the verdicts of the secret one.
pub fn conclude(report: &mut SubmissionReport, whole: &SubmissionReport, rules: &Rules) {
    let has_failed = report.failure().is_some();
    let mut unpassed = Vec::new();
    let rows = report.cases.iter_mut().zip(&whole.cases);
    for (row, ran) in rows.filter(|(row, _)| rules.is_secret(&row.name)) {
        row.verdict = ran.verdict;
        unpassed.extend(ran.size.filter(|_| ran.verdict != Verdict::Pass));
    }
    let is_reached =
        |size: &u32| Some(*size) <= report.reach && unpassed.iter().all(|own| size < own);
    let sizes = report.cases.iter().filter_map(|case| case.size);
    report.reach = sizes.filter(is_reached).max();
    if has_failed {
        return;
    }
    if report.verdict != whole.verdict {
        (report.verdict, report.expect) = (whole.verdict, whole.expect);
        let is_told = matches!(whole.verdict, Verdict::Pass | Verdict::Unconfirmed);
        report.message = (!is_told && report.failure().is_none()).then(|| WITHHELD.to_owned());
    }
    let way = |own: &SubmissionReport| (own.convention.clone(), own.detected.clone());
    if whole.formats.is_some() && (way(report) != way(whole) || report.formats != whole.formats) {
        report
            .message
            .take_if(|_| whole.verdict == Verdict::Unconfirmed);
        (report.convention, report.detected) = (None, Vec::new());
        report.formats = whole.formats.clone().map(|own| Formats {
            input_format: None,
            output_format: None,
            ..own
        });
        let is_unusual = whole.convention.is_some();
        (report.hints).extend(is_unusual.then(|| SECRET_CONVENTION.to_owned()));
    }
}
