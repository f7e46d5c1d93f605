//! Sums up a submission's cases: its verdict, its reach, and its convention in words.

use itertools::{Itertools, chain};

use super::case_list::ListedCase;
use super::chosen::Chosen;
use super::copying::ONLY_COPIES;
use super::results::Results;
use crate::case::Expected;
use crate::convention::{Channel, Conventions, InputFormat, OutputFormat, Source};
use crate::outcome::{CaseReport, Formats, SubmissionReport, Verdict, Via};
use crate::value::quote;

/// Puts the results into the report. `failed` is the case at which the search failed.
pub fn sum_up(
    report: &mut SubmissionReport,
    chosen: &Chosen,
    mut results: Results,
    failed: Option<CaseReport>,
) {
    (report.verdict, report.message) = verdict(chosen, &results, failed);
    if report.verdict == Verdict::BuildError && report.message.is_some() {
        return;
    }
    describe_convention(report, &results, chosen.judge.conventions);
    report.hints.append(&mut results.hints);
    if results.failure.is_some() && chosen.judge.drops_written_format(&results.input) {
        report.hints.push(ONLY_COPIES.to_owned());
    }
    let rest = chosen.cases[results.cases.len()..].iter();
    report.cases = results.cases;
    report.cases.extend(rest.map(ListedCase::not_run));
    report.reach = reach(&report.cases, chosen.smallest_left_out());
}

/// The verdict of a submission that was run, with its message if no case tells why.
fn verdict(
    chosen: &Chosen,
    results: &Results,
    failed: Option<CaseReport>,
) -> (Verdict, Option<String>) {
    let cases = results.cases.iter().zip(&chosen.cases);
    let passed = cases.filter(|(report, _)| report.verdict == Verdict::Pass);
    let mut passed =
        passed.filter_map(|(_, &listed)| Some((chosen.judge.prepare)(listed).ok()?.expected));
    let (first, is_whole) = (passed.next(), !chosen.selection.settings.narrowed());
    let is_one_sided =
        matches!(first, Some(Expected::Decision(_))) && passed.all(|own| Some(own) == first);
    let is_guessed = || usual_input(chosen.judge.conventions, &results.input) != results.input;
    let failure = results.cases.iter().find(|case| case.verdict.fails());
    let (verdict, message) = match (failed, failure, &results.doubt) {
        (Some(case), ..) if case.verdict == Verdict::BuildError => {
            (case.verdict, case.message.unwrap_or_default())
        }
        (_, Some(case), _) => return (case.verdict, None),
        _ if is_whole && first.is_none() => (
            Verdict::Error,
            "no case was finished, and the challenge requires none".to_owned(),
        ),
        _ if is_whole && is_one_sided => (
            Verdict::Error,
            "the decision's cases were all true or all false, so any output would pass".to_owned(),
        ),
        // If the input format was only guessed and no case passed, a timeout is a failure, not an unfinished case.
        (Some(case), ..) if first.is_none() && is_guessed() => {
            let (name, cause) = (case.name, case.message.unwrap_or_default());
            (
                case.verdict,
                format!("case {name} fails in every input format that was tried: {cause}"),
            )
        }
        (.., Some(doubt)) => (Verdict::Unconfirmed, doubt.clone()),
        _ => return (Verdict::Pass, None),
    };
    (verdict, Some(message))
}

/// The largest size up to which every case was run and passed.
pub fn reach(cases: &[CaseReport], smallest_left_out: Option<u32>) -> Option<u32> {
    let sizes = |passed: bool| {
        let is_so = move |case: &&CaseReport| (case.verdict == Verdict::Pass) == passed;
        cases.iter().filter(is_so).filter_map(|case| case.size)
    };
    let barrier = sizes(false).chain(smallest_left_out).min();
    let is_below = |&size: &u32| barrier.is_none_or(|barrier| size < barrier);
    sizes(true).filter(is_below).max()
}

/// The format that a function is tried in first, or a program, whichever `input` is for.
fn usual_input(conventions: &Conventions, input: &InputFormat) -> InputFormat {
    let mut first = conventions.first_inputs().into_iter();
    let usual = first.find(|own| own.is_function() == input.is_function());
    usual.unwrap_or(input.clone())
}

/// Tells a report what was chosen: in words, and as the sidecar's lines that would pin it.
fn describe_convention(
    report: &mut SubmissionReport,
    results: &Results,
    conventions: &Conventions,
) {
    let (input, output, declared) = (&results.input, results.output(), conventions.declared);
    let usual = usual_input(conventions, input);
    let via = match input.channel {
        Channel::Program(via) => Some(via),
        Channel::Function => None,
    };
    let named_input = input.puzzle_format();
    let named_output = output.and_then(OutputFormat::puzzle_format);
    let is_learnt = output.is_some_and(OutputFormat::is_learnt);
    let (mut input_words, mut output_words) = (input.words(), output.and_then(OutputFormat::words));
    report.formats = Some(Formats {
        function: via.is_none(),
        input_via: via,
        input_format: named_input.map(str::to_owned),
        output_format: (output_words.clone()).filter(|_| is_learnt || named_output.is_some()),
    });
    // A puzzle's usual formats have names too, which go without saying.
    let usual_output = (results.survivors.formats.first()).and_then(OutputFormat::puzzle_format);
    input_words.take_if(|_| named_input.is_some() && named_input == usual.puzzle_format());
    output_words.take_if(|_| named_output.is_some() && named_output == usual_output);
    let (via_pin, via_words) = match via.filter(|_| usual.channel != input.channel) {
        Some(Via::Argument) => (Some("argument"), Some("reads its arguments")),
        Some(Via::Stdin) => (Some("stdin"), Some("reads standard input")),
        None => (None, None),
    };
    let pin = |key: &str, words: Option<&str>, is_new: bool| {
        Some(format!("{key} = {}", quote(words.filter(|_| is_new)?)))
    };
    let is_output_open = declared.output_words.is_none() || results.doubt.is_some();
    report.detected = Vec::from_iter(chain!(
        (via.is_none() && declared.function.is_none()).then(|| "function = true".to_owned()),
        pin("input_via", via_pin, true),
        pin(
            "input_format",
            input_words.as_deref(),
            declared.input_words.is_none()
        ),
        pin("output_format", output_words.as_deref(), is_output_open)
    ));

    let takes = input_words.map(|words| match named_input {
        Some(name) => format!("takes the format `{name}`"),
        None => format!("takes {words}"),
    });
    let leaves = match output.map(|own| own.source).zip(named_output) {
        Some((Source::Argument(at), _)) => {
            Some(format!("leaves its answer in argument {}", at + 1))
        }
        _ => None,
    };
    let gives = output_words.map(|words| match named_output {
        Some(name) => format!("answers in the format `{name}`"),
        None if is_learnt => format!("prints {words}"),
        None => words,
    });
    let remarks = chain!(
        results.survivors.choices(),
        results.respellings.values().cloned()
    );
    let remarks = remarks.filter(|_| results.failure.is_none());
    let words = chain!(via_words.map(str::to_owned), takes, leaves, gives, remarks).join("; ");
    report.convention = Some(words).filter(|words| !words.is_empty());
}
