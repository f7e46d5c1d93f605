//! Takes in one run's output as it comes, and then checks it under each output format.

use anyhow::Result;

use super::case_list::ListedCase;
use super::survivors::{Finding, Findings, Survivors};
use crate::challenge::Checker;
use crate::challenge::prepared::PreparedCase;
use crate::checker::{AnswerCheck, Check, Checking, could_become_right};
use crate::convention::{Conventions, Exit, InputFormat, OutputFormat, Source, Style, words_ended};
use crate::outcome::Tier;
use crate::program::{Ending, Flow, Run};
use crate::reference::Instance;

/// How much of the start of an output is kept to be shown.
const SHOWN: usize = 8 << 10;

pub struct Intake<'a> {
    checking: Checking<'a>,
    conventions: &'a Conventions<'a>,
    case: PreparedCase<'a>,
    formats: Vec<(usize, &'a OutputFormat)>,
    /// How many of those, which come first, still fit.
    fitting: usize,
    /// All of the output, or only its start where it is checked as it comes.
    printed: Vec<u8>,
    /// For such an output: each format's check, and whether that wants more.
    streams: Vec<(Box<dyn Check + 'a>, bool)>,
    /// For a sequence: how many more words are wanted.
    words_left: Option<usize>,
    tier: Tier,
    /// Whether an error may be the input format's doing, so that it is never an answer.
    doubts_errors: bool,
}

impl<'a> Intake<'a> {
    pub fn new(
        (checking, conventions): (Checking<'a>, &'a Conventions<'a>),
        case: PreparedCase<'a>,
        (listed, input, survivors): (ListedCase, &InputFormat, &'a Survivors),
    ) -> Self {
        let puzzle = checking.challenge.puzzle();
        let narrowed = survivors.after_first.get().cloned();
        let mut places = narrowed.unwrap_or_else(|| survivors.places().collect());
        let fitting = places.len();
        // A puzzle's report says so if an output is right only in a format that no longer fits.
        let all = 0..puzzle.map_or(0, |_| survivors.formats.len());
        places.extend(Vec::from_iter(all.filter(|place| !places.contains(place))));
        let formats = Vec::from_iter(places.into_iter().map(|it| (it, &survivors.formats[it])));
        let is_streamed = puzzle.is_some_and(|puzzle| puzzle.about().streams);
        let streamed = formats.iter().filter(|_| is_streamed);
        let streams = streamed.map(|(_, format)| (checking.start(case, &format.style), true));
        Self {
            streams: streams.collect(),
            words_left: conventions.enough_words(input, &case),
            printed: Vec::new(),
            tier: listed.tier,
            doubts_errors: conventions.may_cause_errors(input),
            checking,
            conventions,
            case,
            formats,
            fitting,
        }
    }

    pub fn feed(&mut self, piece: &[u8]) -> Flow {
        let before = self.printed.len();
        let kept = match self.streams.is_empty() {
            true => piece.len(),
            false => piece.len().min(SHOWN - before),
        };
        self.printed.extend_from_slice(&piece[..kept]);
        for (check, is_open) in self.streams.iter_mut().filter(|(_, is_open)| *is_open) {
            *is_open = check.feed(piece).is_continue();
        }
        if let Some(left) = &mut self.words_left {
            *left = left.saturating_sub(words_ended(&self.printed, before));
        }
        let is_settled =
            !self.streams.is_empty() && self.streams.iter().all(|(_, is_open)| !is_open);
        if is_settled || self.words_left == Some(0) {
            Flow::StopRun
        } else {
            Flow::Continue
        }
    }

    pub fn instance(&self) -> Option<&'a dyn Instance> {
        self.case.instance
    }

    /// The start of what was printed.
    pub fn printed_start(&self) -> String {
        String::from_utf8_lossy(&self.printed[..self.printed.len().min(SHOWN)]).into_owned()
    }

    /// An error is the checker's own. A run that was wrong before it ended is marked as stopped.
    pub fn finish(mut self, run: &mut Run) -> Result<Findings> {
        if !self.streams.is_empty() && self.streams.iter().all(|(check, _)| check.has_fault()) {
            (run.ending, run.machine_fault) = (Ending::Stopped, None);
        }
        let mut streams = std::mem::take(&mut self.streams).into_iter();
        let observed = run.observed(&self.printed);
        let answers = AnswerCheck::new(self.checking, self.conventions, self.case);
        let (mut findings, wants_content) = (Findings::new(), answers.wants_content());
        for (number, &(place, format)) in self.formats.iter().enumerate() {
            if number >= self.fitting && findings.iter().any(|(_, own)| own.is_right()) {
                break;
            }
            let (stream, ending) = (streams.next().map(|(check, _)| check), &run.ending);
            let is_unfinished = ending.is_limit()
                && match &stream {
                    Some(check) => !check.has_fault(),
                    None => self.tier == Tier::Required || self.could_finish(format, ending),
                };
            let is_error_alone = observed.exit == Exit::Error
                && (observed.is_silent() || format.source == Source::Status);
            let may_read = || format.is_usual || format.may_read(&observed, wants_content);
            let result = match stream {
                _ if is_unfinished && !ending.has_answer() => {
                    let progress = stream.and_then(|own| own.progress());
                    findings.push((place, Finding::Unfinished(progress)));
                    continue;
                }
                _ if !ending.has_answer() && !ending.is_limit() => None,
                _ if is_error_alone && self.doubts_errors => None,
                Some(check) => Some(check.finish()?),
                None if number > 0 && !may_read() => None,
                None => answers.check(format, &observed)?,
            };
            let checked = result.map(Finding::Checked);
            let finding = (checked.filter(|own| !is_unfinished || own.is_right()))
                .or(is_unfinished.then_some(Finding::Unfinished(None)));
            findings.extend(finding.map(|own| (place, own)));
        }
        findings.sort_by_key(|&(place, _)| place);
        Ok(findings)
    }

    /// Whether a run that met a limit could still have become right under a format.
    fn could_finish(&self, format: &OutputFormat, ending: &Ending) -> bool {
        match (&self.checking.challenge.checker, &format.style) {
            _ if !format.source.is_printed() || self.printed.trim_ascii().is_empty() => true,
            (Checker::Compare(how), Style::AsExpected) => (self.case.outputs().iter())
                .any(|output| could_become_right(how, output, &self.printed)),
            // Where it cannot be told, a limit that the judge measured is an excuse, and a
            // program's own word that it ran out of memory is not.
            _ => !ending.has_answer(),
        }
    }
}
