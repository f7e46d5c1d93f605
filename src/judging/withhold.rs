//! Takes out of a submission's report what a contest keeps to itself: secret cases, and sources
//! until the close. Every format is made from what is left, so none can show more.

use super::detect::NO_FUNCTION;
use crate::challenge::Challenge;
use crate::outcome::{CaseReport, Evidence, SubmissionReport, Verdict};

const SECRET_ERROR: &str =
    "the cause is withheld, since it may quote a secret case; --reveal shows it";
const SECRET_CONVENTION: &str =
    "how it was called and read is withheld, since secret cases settled that; --reveal shows it";
const HIDDEN_ERRORS: &str = "error messages may quote the source, so they are withheld until the close; --reveal shows them";

/// Leaves of each secret case its name and its verdict. `hints` is how many of the report's hints
/// were given before any case ran.
pub fn secrets(report: &mut SubmissionReport, challenge: &Challenge, hints: usize) {
    let is_secret = |name: &str| challenge.rules.is_secret(name);
    if !challenge.cases.iter().any(|case| is_secret(&case.name)) {
        return;
    }
    let (is_puzzle, mut has_run) = (challenge.puzzle().is_some(), false);
    for case in &mut report.cases {
        if is_secret(&case.name) {
            has_run |= case.verdict != Verdict::NotRun;
            (case.size, case.reason) = (None, None);
            (case.cpu_ms, case.wall_ms, case.peak_kib) = (0.0, 0.0, 0);
            silence(case);
        } else if case.verdict == Verdict::Error {
            // A reference is held to the written cases, and its failure quotes them.
            silence(case);
            case.message = Some(SECRET_ERROR.to_owned());
        } else if challenge.sequence || has_run && (is_puzzle || has_reason(case, "decision.")) {
            // A term is shown with those before it, a decision with an earlier case's answer, and
            // a puzzle's output in a format that was learnt from earlier ones.
            silence(case);
        }
    }
    // The search for a convention tries secret cases even where the report shows none as run.
    let was_unusual = report.convention.take().is_some() | !report.detected.is_empty();
    report.detected.clear();
    report.hints.truncate(hints);
    report
        .hints
        .extend(was_unusual.then(|| SECRET_CONVENTION.to_owned()));
    if let Some(formats) = &mut report.formats {
        (formats.input_format, formats.output_format) = (None, None);
    }
    let sizes = report.cases.iter().filter_map(|case| case.size);
    report.reach = sizes.filter(|&size| Some(size) <= report.reach).max();
    if report.verdict == Verdict::Unconfirmed {
        report.message = None;
    } else if !report.cases.is_empty() && report.message.is_some() {
        report.message = Some(SECRET_ERROR.to_owned());
    }
}

/// Leaves out all of a submission's code. With `reveal`, the messages that may quote it stay.
pub fn source(report: &mut SubmissionReport, is_quine: bool, reveal: bool) {
    report.source_hidden = true;
    (report.source, report.source_base64, report.flags) = (String::new(), None, Vec::new());
    (report.header, report.footer, report.function_name) = (None, None, None);
    report.driver = None;
    if reveal {
        return;
    }
    let before = (report.message.clone(), report.cases.clone());
    for hint in report
        .hints
        .iter_mut()
        .filter(|hint| hint.starts_with(NO_FUNCTION))
    {
        NO_FUNCTION.clone_into(hint);
    }
    // A compiler quotes the source, and the sidecar's parser quotes a header or a footer.
    if matches!(report.verdict, Verdict::BuildError | Verdict::Invalid) {
        let quotes_code =
            |message: &String| report.verdict == Verdict::BuildError || message.contains('"');
        report.message = report
            .message
            .take()
            .filter(|message| !quotes_code(message));
    }
    for case in &mut report.cases {
        if is_quine || has_reason(case, "source.") {
            silence(case);
        }
        if matches!(case.verdict, Verdict::Crash | Verdict::BuildError) {
            case.message = None;
        }
        case.evidence
            .retain(|shown| !matches!(shown, Evidence::Text { label, .. } if label == "stderr"));
    }
    if (&report.message, &report.cases) != (&before.0, &before.1) {
        report.hints.push(HIDDEN_ERRORS.to_owned());
    }
}

fn silence(case: &mut CaseReport) {
    (case.message, case.evidence, case.row) = (None, Vec::new(), None);
}

fn has_reason(case: &CaseReport, family: &str) -> bool {
    case.reason
        .as_ref()
        .is_some_and(|reason| reason.starts_with(family))
}
