//! Records a submission's cases in order, so that scheduling changes no result.

use std::time::Duration;

use itertools::Itertools;

use super::case::{CaseResult, Judge};
use super::case_list::ListedCase;
use super::survivors::{Finding, Survivors};
use super::verdict::{Demands, decide};
use crate::challenge::case::{Case, Expected};
use crate::convention::{InputFormat, Kind, OutputFormat, Source};
use crate::outcome::{CaseReport, Evidence, Tier, Verdict};
use crate::reference::Rejection;
use crate::search::{Failure, Trial};
use crate::value::Respellings;

/// Only so many of a submission's cases keep what they showed.
pub const MOST_SHOWN: usize = 20;
/// An output of up to this many bytes, such as `0` or `[1]`, may be given by chance.
const EASY_TO_HIT: usize = 4;
/// So many cases of a decision may pass by chance, in one of many conventions.
const LUCKY_STREAK: usize = 7;

/// One submission's verdicts so far, under one input format.
#[derive(Clone)]
pub struct Results {
    pub input: InputFormat,
    pub survivors: Survivors,
    pub cases: Vec<CaseReport>,
    /// What the first failing case showed.
    pub failure: Option<Failure>,
    /// How a plainer output format failed, where another went on.
    setback: Option<Box<(Survivors, CaseReport, Failure)>>,
    pub respellings: Respellings,
    /// How a plainer convention failed, if the pass needs the golfer's word.
    pub doubt: Option<String>,
    /// What a golfer should know of how the cases were judged.
    pub hints: Vec<String>,
    /// Whether no run has printed, returned or read anything.
    pub was_idle: bool,
    failures: usize,
    /// The one passing case that keeps its evidence: the last that is worth showing.
    showcase: usize,
    /// What the first few passing cases wrote besides their answers, by place.
    pub debug_output: Vec<(usize, Vec<Evidence>)>,
}

impl Results {
    pub fn new(input: InputFormat, survivors: Survivors) -> Self {
        Self {
            input,
            survivors,
            cases: Vec::new(),
            failure: None,
            setback: None,
            respellings: Respellings::new(),
            doubt: None,
            hints: Vec::new(),
            was_idle: true,
            failures: 0,
            showcase: 0,
            debug_output: Vec::new(),
        }
    }

    /// The same convention, with no case recorded.
    pub fn restarted(&self) -> Self {
        Self {
            doubt: self.doubt.clone(),
            hints: self.hints.clone(),
            ..Self::new(self.input.clone(), self.survivors.clone())
        }
    }

    /// Leaves only these of the cases that were recorded.
    pub fn keep_only(&mut self, cases: Vec<CaseReport>) {
        let place_of = |old: usize| {
            cases
                .iter()
                .position(|own| own.name == self.cases[old].name)
        };
        let notes = self.debug_output.drain(..);
        self.debug_output = notes
            .filter_map(|(old, own)| Some((place_of(old)?, own)))
            .collect();
        let moved = |own: Failure| {
            Some(Failure {
                place: place_of(own.place)?,
                ..own
            })
        };
        self.failure = self.failure.take().and_then(moved);
        self.cases = cases;
    }

    /// The most usual output format that fits, or the one that a failure is shown in.
    pub fn output(&self) -> Option<&OutputFormat> {
        let shown = self.failure.as_ref().and_then(|own| own.output.as_ref());
        let shown = shown.filter(|format| format.puzzle_format().is_none() && !format.is_learnt());
        shown.or(self.survivors.leader())
    }

    /// Records the next case, and gives its verdict.
    pub fn enter(&mut self, judge: &Judge, listed: ListedCase, result: &CaseResult) -> Verdict {
        let place = self.cases.len();
        let overtaken = self.survivors.narrow(&listed.case.name, &result.findings);
        let is_freedom = self
            .survivors
            .leader()
            .is_some_and(|own| own.kind > Kind::Intent);
        if let Some(overtaken) = overtaken.filter(|own| own.leader().is_some())
            && (is_freedom || self.setback.as_ref().is_none_or(|own| !own.2.is_typed()))
            && let (report, Some(failure), _) = judged(judge, (place, listed), &overtaken, result)
        {
            self.setback = Some(Box::new((overtaken, report, failure)));
        }
        let (mut report, failure, finding) =
            judged(judge, (place, listed), &self.survivors, result);
        self.was_idle &=
            result.was_silent && !result.run.read_input && report.verdict == Verdict::Pass;
        if let Some(failure) = failure {
            self.failures += 1;
            report.evidence.retain(|_| self.failures <= MOST_SHOWN);
            self.failure.get_or_insert(failure);
        } else if let (Verdict::Pass, Finding::Checked(right)) = (report.verdict, finding) {
            let notes = (self.debug_output.len() < MOST_SHOWN).then(|| result.notes());
            self.debug_output
                .extend(notes.filter(|own| !own.is_empty()).map(|own| (place, own)));
            self.respellings = right
                .respellings
                .into_iter()
                .chain(self.respellings.clone())
                .collect();
            if !right.learnt.is_empty() {
                self.survivors = Survivors::learnt(right.learnt);
            }
            if is_worth_showing(listed.case, &right.evidence) {
                let earlier = self.cases.get_mut(self.showcase);
                earlier
                    .into_iter()
                    .filter(|own| own.verdict == Verdict::Pass)
                    .for_each(|own| own.evidence.clear());
                (self.showcase, report.evidence) = (place, right.evidence);
            }
        }
        self.cases.push(report);
        self.cases[place].verdict
    }

    /// Ends a probe of these cases. A pass that takes more than a spelling is marked so, and a
    /// failure goes back to the plainer output format if the other got further only by luck.
    pub fn conclude(&mut self, judge: &Judge, cases: &[ListedCase]) -> Trial {
        let mut passed = self
            .cases
            .iter()
            .take_while(|own| own.verdict == Verdict::Pass)
            .count();
        let kind = self.output().map_or(Kind::Spelling, |own| own.kind);
        let mut is_credible = self.is_credible(judge, &cases[..passed], kind);
        // How a run ends can be right on many cases by luck, however little else is.
        let is_by_status = self
            .output()
            .is_some_and(|own| own.source == Source::Status);
        match (self.setback.take(), kind) {
            (setback, Kind::Intent) if self.failure.is_none() => {
                let copies = || "it could pass by handing its input back".to_owned();
                self.doubt = Some(setback.map_or_else(copies, |own| own.2.summary))
            }
            (Some(setback), Kind::Freedom(freedom)) => {
                let hint = format!(
                    "it passes with `--allow {}`, if the post grants that",
                    freedom.name()
                );
                self.hints.extend(self.failure.is_none().then_some(hint));
                is_credible |= self.failure.is_none();
                self.go_back(*setback);
            }
            (Some(setback), _)
                if self.failure.is_some()
                    && !is_credible
                    && (setback.2.is_typed() || is_by_status || kind == Kind::Intent) =>
            {
                passed = setback.2.place;
                self.go_back(*setback);
            }
            _ => {}
        }
        let finished = self
            .cases
            .iter()
            .filter(|own| !own.verdict.is_limit() && own.verdict != Verdict::Unfinished);
        Trial {
            passed,
            is_credible,
            failure: self.failure.clone(),
            slowest: Duration::from_secs_f64(
                finished.map(|own| own.cpu_ms).fold(0.0, f64::max) / 1000.0,
            ),
            ..Trial::default()
        }
    }

    fn go_back(&mut self, (survivors, report, failure): (Survivors, CaseReport, Failure)) {
        self.cases.truncate(failure.place);
        self.debug_output
            .retain(|(place, _)| *place < failure.place);
        self.cases.push(report);
        (self.survivors, self.failure, self.failures) = (survivors, Some(failure), 1);
    }

    /// Whether passing these cases is more than a short answer that never changes would have done,
    /// and more than one of many guesses at a decision.
    fn is_credible(&self, judge: &Judge, passed: &[ListedCase], kind: Kind) -> bool {
        let expected = passed.iter().map(|listed| &listed.case.expected);
        let is_easy_to_hit = |expected: &Expected| match expected {
            Expected::Outputs(outputs) => outputs[0].trim().len() <= EASY_TO_HIT,
            other => *other != Expected::Missing,
        };
        let is_constant = expected.clone().all_equal() && expected.take(1).all(is_easy_to_hit);
        match judge.conventions.expected.are_alike {
            true if self.input.is_plain() && kind == Kind::Spelling => !is_constant,
            true => !is_constant && passed.len() > LUCKY_STREAK,
            false => !is_constant || !self.input.is_far_fetched() && !judge.is_decision(),
        }
    }
}

/// A case's report under the nearest of some output formats, its failure if any, and its finding.
fn judged(
    judge: &Judge,
    (place, listed): (usize, ListedCase),
    formats: &Survivors,
    result: &CaseResult,
) -> (CaseReport, Option<Failure>, Finding) {
    let (output, finding) = formats.nearest(&result.findings);
    let demands = Demands {
        tier: listed.tier,
        must_exit_with_zero: judge.checking.challenge.rules.must_exit_with_zero,
    };
    let decided = decide(demands, &result.run, &finding, result.was_silent);
    let (usage, fails) = (result.run.usage, decided.verdict.fails());
    let failure = fails.then(|| Failure {
        place,
        verdict: decided.verdict,
        summary: format!(
            "case {} fails: {}",
            listed.case.name,
            decided.message.as_deref().unwrap_or_default()
        ),
        run: result.run.clone(),
        left_input: result.had_input && !result.run.read_input,
        was_silent: result.was_silent,
        printed: result.printed.clone(),
        distance: match finding.rejection() {
            Some(rejection)
                if !result.was_silent || result.run.read_input && judge.is_decision() =>
            {
                rejection.distance
            }
            _ => Rejection::UNREADABLE,
        },
        output: output.cloned(),
    });
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
    let report = CaseReport {
        verdict: decided.verdict,
        reason: decided.reason.map(str::to_owned),
        message: decided.message,
        cpu_ms: milliseconds(usage.cpu),
        wall_ms: milliseconds(usage.wall),
        peak_kib: usage.peak / 1024,
        evidence: if fails {
            result.evidence(decided.evidence)
        } else {
            Vec::new()
        },
        ..listed.not_run()
    };
    (report, failure, finding)
}

/// A post's own examples are the inputs that readers know. A replay must reach its end.
fn is_worth_showing(case: &Case, evidence: &[Evidence]) -> bool {
    let is_cut = |shown: &Evidence| match shown {
        Evidence::Replay(replay) => {
            (replay.attempts.last()).is_some_and(|win| win.turns > win.steps.len() as u64)
        }
        _ => false,
    };
    let is_known = case.tier == Tier::Required || case.name.starts_with("example");
    is_known && !evidence.is_empty() && !evidence.iter().any(is_cut)
}
