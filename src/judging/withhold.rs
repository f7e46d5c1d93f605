//! Takes a submission's code out of its report until the close. Every format is made from what is
//! left, so none can show more.

use super::detect::NO_FUNCTION;
use crate::outcome::{Evidence, SubmissionReport, Verdict};

const HIDDEN_ERRORS: &str = "error messages may quote the source, so they are withheld until the close; --reveal shows them";

/// Leaves out all of a submission's code. With `reveal`, the messages that may quote it stay.
pub fn source(report: &mut SubmissionReport, is_quine: bool, reveal: bool) {
    report.source_hidden = true;
    (report.source, report.source_base64, report.flags) = (String::new(), None, Vec::new());
    (report.header, report.footer, report.function_name) = (None, None, None);
    (report.driver, report.types) = (None, Vec::new());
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
        if is_quine || (case.reason.as_ref()).is_some_and(|own| own.starts_with("source.")) {
            (case.message, case.evidence, case.row) = (None, Vec::new(), None);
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
