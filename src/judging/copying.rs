//! Drops the conventions that would do a challenge's work: those under which a program passes by
//! handing back an input, or all of them as a list.

use std::borrow::Cow;

use super::case::Judge;
use super::echoes::{self, Echoes, MOST_INPUTS};
use super::results::Results;
use super::survivors::{Finding, Survivors};
use crate::challenge::Checker;
use crate::challenge::comparison::Kind;
use crate::challenge::prepared::PreparedCase;
use crate::checker::{AnswerCheck, CheckResult, precision};
use crate::convention::{
    self, Arity, InputFormat, Observed, OutputFormat, Returned, Source, View, written_values,
};
use crate::value::{Precision, Value, differ};

const TOO_FEW: &str = "a copy of the input would pass these cases too; add more of them";
pub const ONLY_COPIES: &str = "the inputs were not given as written, since handing them back would then pass; if that is the task, set io = \"fixed\" in challenge.toml";

impl Judge<'_> {
    /// Results with no case in them yet, in the output formats that do no work.
    pub fn blank_results(&self, input: InputFormat) -> Results {
        let (conventions, all) = (self.conventions, self.conventions.outputs(&input));
        let honest = |own: &InputFormat| {
            self.honest_outputs(own, conventions.outputs(own).to_vec(), echoes::given)
        };
        let mut formats = honest(&input);
        let has_none = |input: &InputFormat| !honest(input).iter().any(is_answer);
        let others = || conventions.other_inputs(input.channel, Arity::default());
        let is_telling =
            |own: &&OutputFormat| own.is_usual || input.is_far_fetched() && is_answer(own);
        let has_dropped_usual =
            all.iter().filter(is_telling).count() > formats.iter().filter(is_telling).count();
        // A decision with one input on each side is passed by any two outputs that differ.
        let is_trivial = input.is_plain()
            && has_dropped_usual
            && (self.is_decision() || has_none(&input) && others().all(|own| has_none(&own)));
        if is_trivial {
            formats.retain(|format| !format.is_usual);
            formats.splice(0..0, all.iter().filter(is_usual).cloned());
        }
        // An input format that does the work does it for every output format.
        let are_barred = (formats.iter()).all(|own| own.kind == convention::Kind::Freedom);
        if has_dropped_usual && !input.is_plain() || are_barred && !input.is_barred {
            formats.clear();
        }
        let formats = self.honest_outputs(&input, formats, echoes::restored);
        let mut results = Results::new(input, Survivors::new(formats));
        results.hints.extend(is_trivial.then(|| TOO_FEW.to_owned()));
        results
    }

    /// Whether the written format of this one's channel is dropped, since handing back would pass.
    pub fn drops_written_format(&self, input: &InputFormat) -> bool {
        let is_dropped = |input: InputFormat| {
            let formats = self.blank_results(input).survivors.formats;
            !formats.iter().any(|own| own.is_usual)
        };
        let is_open = self.conventions.declared.output_words.is_none() && self.must_do_work();
        let plain = self.conventions.plain_inputs(input.channel);
        is_open && plain.into_iter().all(is_dropped)
    }

    fn must_do_work(&self) -> bool {
        let challenge = self.checking.challenge;
        challenge.flexible && challenge.puzzle().is_none() && !self.is_copying_the_task()
    }

    /// Those of the output formats under which, with this input format, copying does not pass.
    fn honest_outputs(
        &self,
        input: &InputFormat,
        mut formats: Vec<OutputFormat>,
        echoes: Echoes,
    ) -> Vec<OutputFormat> {
        let (challenge, must_do_work) = (self.checking.challenge, self.must_do_work());
        let first = match self.conventions.sample {
            &[first, ..] if first.instance.is_none() && challenge.flexible => first,
            _ => return formats,
        };
        let handed = echoes(self.conventions, input, &first).unwrap_or_default();
        // Nearly every format fails on the first case, so its check is shared.
        let check = AnswerCheck::new(self.checking, self.conventions, first).terse();
        let handed = Vec::from_iter(handed.into_iter().map(Echo::of));
        let observed = Vec::from_iter(handed.iter().map(Echo::observed));
        formats.retain(|format| {
            let is_suspect = match format.source {
                Source::Status if self.is_decision() => false,
                // Even where copying is the task, an argument that was left alone is no answer.
                Source::Argument(_) => challenge.repeat.is_none(),
                _ => must_do_work,
            };
            let mut copies = itertools::iproduct!(0..handed.len(), [false, true]);
            !is_suspect
                || !copies.any(|(which, is_respelt)| {
                    result(&check, format, &handed[which], &observed[which], is_respelt).is_some()
                        && self.passes_by_copying((input, format), (echoes, which), is_respelt)
                })
        });
        formats
    }

    /// Whether the expected outputs are the inputs as they are written, so that copying is the task.
    fn is_copying_the_task(&self) -> bool {
        if let Some(predicate) = self.checking.predicate {
            return predicate.accepts_copies;
        }
        let Checker::Compare(how) = &self.checking.challenge.checker else {
            return false;
        };
        // Where outputs are values, `"[1,2]" -> [1,2]` is a task; where they are text, `"a" -> a` is none.
        let views = &[View::Literal, View::Text][..if how.kind == Kind::Json { 1 } else { 2 }];
        let is_copied = |which: usize, case: &PreparedCase| {
            let values = written_values(case).unwrap_or_default();
            let any_order = self.checking.challenge.any_order;
            let precision = Precision {
                booleans_are_numbers: false,
                keeps_order: !any_order,
                ..precision(self.conventions, how, case)
            };
            let is_same = |wanted, own| {
                differ(&Value::unordered_if(wanted, any_order), own, &precision).is_none()
            };
            let is_copy = |output: &String| match which.checked_sub(1).map(|at| values.get(at)) {
                None => output.trim_end() == case.input.trim_end() && !case.case.keeps_spaces,
                Some(None) => false,
                Some(Some(own)) => {
                    (views.iter().flat_map(|view| view.read(output))).any(|it| is_same(it, own))
                }
            };
            case.outputs().iter().any(is_copy)
        };
        let sample = self.conventions.sample;
        (0..=MOST_INPUTS).any(|which| sample.iter().all(|case| is_copied(which, case)))
    }

    /// `which` is the place of what is handed back, among all that could be.
    fn passes_by_copying(
        &self,
        (input, format): (&InputFormat, &OutputFormat),
        (echoes, which): (Echoes, usize),
        is_respelt: bool,
    ) -> bool {
        let mut survivors = Survivors::new([format.clone()]);
        let mut passes = |case: &PreparedCase| {
            let all = echoes(self.conventions, input, case)?;
            let echo = Echo::of(all.into_iter().nth(which)?);
            let check = AnswerCheck::new(self.checking, self.conventions, *case).terse();
            let result = result(&check, format, &echo, &echo.observed(), is_respelt)?;
            survivors.narrow("", &vec![(0, Finding::Checked(result))])
        };
        (self.conventions.sample.iter()).all(|case| passes(case).is_some())
    }
}

/// A value that is handed back in every way at once.
struct Echo {
    value: Value,
    printed: String,
    returned: Returned,
    arguments: Vec<String>,
}

impl Echo {
    fn of(value: Value) -> Self {
        let (json, truthy) = (value.to_string(), value.is_truthy());
        Self {
            printed: format!("{}\n", value.text().unwrap_or(&json)),
            arguments: vec![json.clone(); MOST_INPUTS],
            returned: Returned {
                json,
                truthy,
                is_data: true,
            },
            value,
        }
    }

    /// As a program that prints it, and as a function that returns it.
    fn observed(&self) -> [Observed<'_>; 2] {
        [None, Some(&self.returned)].map(|returned| Observed {
            printed: self.printed.as_bytes(),
            returned,
            arguments: &self.arguments,
            ..Observed::default()
        })
    }
}

/// The pass of a value that is handed back as it is, or with `is_respelt` in the format's own syntax.
fn result(
    check: &AnswerCheck,
    format: &OutputFormat,
    echo: &Echo,
    [printed, returned]: &[Observed; 2],
    is_respelt: bool,
) -> Option<CheckResult> {
    let result = match format.source {
        _ if is_respelt => {
            let (style, value) = (format.value_style()?, Cow::Borrowed(&echo.value));
            // An answer may also undo the spelling of its input, and spell its output anew.
            let values = style.unspelt(value.clone()).into_iter().chain([value]);
            let mut results = values.filter_map(|own| check.styled(style, &own).ok());
            results.find(|own| own.rejection.is_none())?
        }
        Source::Stderr | Source::Status => {
            let format = OutputFormat::new(Source::Printed, format.style.clone());
            check.check(&format, printed).ok()??
        }
        source if source.is_printed() => check.check(format, printed).ok()??,
        _ => check.check(format, returned).ok()??,
    };
    result.rejection.is_none().then_some(result)
}

/// Whether a format looks at what is returned or printed.
fn is_answer(format: &OutputFormat) -> bool {
    !matches!(format.source, Source::Status | Source::Argument(_))
        && format.kind < convention::Kind::Freedom
}

fn is_usual(format: &&OutputFormat) -> bool {
    format.is_usual
}
