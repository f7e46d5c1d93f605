//! Records a submission's cases in order, so that scheduling changes no result.

use std::time::Duration;

use super::case::{CaseResult, Judge};
use super::case_list::ListedCase;
use super::row;
use super::survivors::{Finding, Survivors};
use super::verdict::{Demands, decide};
use crate::case::Case;
use crate::checker::CheckResult;
use crate::convention::{InputFormat, Kind, OutputFormat, Source};
use crate::outcome::{CaseReport, Evidence, Tier, Verdict};
use crate::program::Run;
use crate::reference::Rejection;
use crate::search::Failure;
use crate::value::Respellings;

/// Only so many of a submission's cases keep what they showed.
const MOST_SHOWN: usize = 20;

/// One submission's verdicts so far, under one input format.
#[derive(Clone)]
pub struct Results {
    pub input: InputFormat,
    pub survivors: Survivors,
    pub cases: Vec<CaseReport>,
    /// What the first failing case showed.
    pub failure: Option<Failure>,
    /// How a plainer output format failed, where another went on.
    pub setback: Option<Box<Setback>>,
    pub respellings: Respellings,
    /// How a plainer convention failed, if the pass needs the golfer's word.
    pub doubt: Option<String>,
    /// What a golfer should know of how the cases were judged.
    pub hints: Vec<String>,
    /// Whether no run has printed, returned or read anything.
    pub was_idle: bool,
    /// Whether a function's first call may be cut short, if it seems to hang.
    pub is_hasty: bool,
    /// How many failures, and how many passes, have kept what they showed.
    shown: [usize; 2],
    /// The one passing case that keeps its evidence: the last that is worth showing.
    showcase: usize,
}

/// The output formats that a case ruled out while a later one went on, and how they failed it.
#[derive(Clone)]
pub struct Setback {
    pub formats: Survivors,
    pub report: CaseReport,
    pub failure: Failure,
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
            is_hasty: false,
            shown: [0; 2],
            showcase: 0,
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

    /// The most usual output format that fits, or the one that a failure is shown in.
    pub fn output(&self) -> Option<&OutputFormat> {
        let shown = self.failure.as_ref().and_then(|own| own.output.as_ref());
        let shown = shown.filter(|format| format.puzzle_format().is_none() && !format.is_learnt());
        shown.or(self.survivors.leader())
    }

    /// Records the next case, and gives its verdict.
    pub fn enter<'a>(
        &mut self,
        judge: &Judge<'a>,
        listed: ListedCase<'a>,
        result: &CaseResult,
    ) -> Verdict {
        let place = self.cases.len();
        let overtaken = self.survivors.narrow(&listed.case.name, &result.findings);
        let is_news = match &self.setback {
            // A format that passed only one case before a freedom took over was most likely lucky.
            Some(_) if self.kind() == Kind::Freedom => place > 1,
            Some(own) => !own.failure.is_typed(),
            None => true,
        };
        let is_allowed = |own: &Survivors| own.leader().is_some_and(|own| own.kind < Kind::Freedom);
        if let Some(formats) = overtaken.filter(|own| is_news && is_allowed(own))
            && let (report, Some(failure), _) = self.judged(judge, listed, &formats, result)
        {
            self.setback = Some(Box::new(Setback {
                formats,
                report,
                failure,
            }));
        }
        let (report, failure, finding) = self.judged(judge, listed, &self.survivors, result);
        let verdict = report.verdict;
        self.was_idle &= result.was_silent && !result.run.read_input && verdict == Verdict::Pass;
        self.cases.push(report);
        if let Some(failure) = failure {
            self.failure.get_or_insert(failure);
        } else if let (Verdict::Pass, Finding::Checked(right)) = (verdict, finding) {
            self.take_in(right, listed.case);
        }
        let shown = &mut self.shown[usize::from(verdict == Verdict::Pass)];
        let evidence = &mut self.cases[place].evidence;
        if verdict.fails() && *shown >= MOST_SHOWN {
            *evidence = Vec::new();
        } else if verdict == Verdict::Pass && judge.is_verbose && *shown < MOST_SHOWN {
            evidence.extend(result.notes());
        }
        *shown +=
            usize::from(matches!(evidence.last(), Some(Evidence::Text { .. })) || verdict.fails());
        verdict
    }

    /// Fails the case at this place, which had passed, and forgets those after it.
    pub fn overturn<'a>(
        &mut self,
        judge: &Judge<'a>,
        cases: &[ListedCase<'a>],
        place: usize,
        result: &CaseResult,
    ) {
        self.cases.truncate(place);
        self.enter(judge, cases[place].required(), result);
    }

    /// How many of the first cases passed.
    pub fn passed(&self) -> usize {
        let is_pass = |case: &&CaseReport| case.verdict == Verdict::Pass;
        self.cases.iter().take_while(is_pass).count()
    }

    /// The CPU time of the slowest case that came to its end.
    pub fn slowest(&self) -> Duration {
        let has_ended =
            |own: &&CaseReport| !own.verdict.is_limit() && own.verdict != Verdict::Unfinished;
        let times = self.cases.iter().filter(has_ended).map(|own| own.cpu_ms);
        Duration::from_secs_f64(times.fold(0.0, f64::max) / 1000.0)
    }

    /// What it takes to pass by the first output format that still fits.
    pub fn kind(&self) -> Kind {
        (self.survivors.leader()).map_or(Kind::Spelling, |own| own.kind)
    }

    /// Keeps what the checker found of the last case, which passed.
    fn take_in(&mut self, mut right: CheckResult, case: &Case) {
        right.respellings.append(&mut self.respellings);
        self.respellings = right.respellings;
        if !right.learnt.is_empty() {
            self.survivors = Survivors::learnt(right.learnt);
        }
        if is_worth_showing(case, &right.evidence) {
            let last = self.cases.len() - 1;
            let earlier = &mut self.cases[std::mem::replace(&mut self.showcase, last)];
            let stays =
                |own: &Evidence| earlier.verdict.fails() || matches!(own, Evidence::Text { .. });
            earlier.evidence.retain(stays);
            self.cases[last].evidence = right.evidence;
        }
    }

    /// The next case's report under the nearest of some output formats, its failure, and its finding.
    fn judged<'a>(
        &self,
        judge: &Judge<'a>,
        listed: ListedCase<'a>,
        formats: &Survivors,
        result: &CaseResult,
    ) -> (CaseReport, Option<Failure>, Finding) {
        let (output, finding) = formats.nearest(&result.findings);
        let demands = Demands {
            tier: listed.tier,
            must_exit_with_zero: judge.checking.challenge.rules.must_exit_with_zero,
        };
        let (run, source) = (&result.run, output.map(|own| own.source));
        let is_by_status = source == Some(Source::Status);
        // A status that is the wrong answer is no crash.
        let decided = match is_by_status && run.chose_status && !finding.is_right() {
            true => decide(demands, &Run::default(), &finding, false),
            false => decide(demands, run, &finding, result.was_silent),
        };
        let (usage, fails) = (run.usage, decided.verdict.fails());
        let has_answer = !result.was_silent
            || judge.is_decision() && (run.read_input || is_by_status && !self.input.is_function());
        let summary = || {
            let words = self.input.words().filter(|_| !self.input.is_plain());
            let given = words.map_or("as written".to_owned(), |words| format!("given {words}"));
            let cause = decided.message.as_deref().unwrap_or_default();
            format!("{given}, case {} fails: {cause}", listed.case.name)
        };
        let rejection = finding.rejection().filter(|_| has_answer);
        let failure = fails.then(|| Failure {
            place: self.cases.len(),
            verdict: decided.verdict,
            summary: summary(),
            run: run.clone(),
            left_input: result.had_input && !run.read_input,
            was_silent: result.was_silent,
            printed: result.printed.clone(),
            distance: rejection.map_or(Rejection::UNREADABLE, |own| own.distance),
            output: output.filter(|_| has_answer || !run.has_failed()).cloned(),
        });
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        let evidence = fails.then(|| result.evidence(decided.evidence.clone()));
        let row = (judge.is_verbose).then(|| row::of(judge, listed, output, result));
        let report = CaseReport {
            name: listed.case.name.clone(),
            tier: listed.tier,
            size: listed.case.size,
            cpu_ms: milliseconds(usage.cpu),
            wall_ms: milliseconds(usage.wall),
            peak_kib: usage.peak / 1024,
            evidence: evidence.unwrap_or_default(),
            row: row.flatten(),
            ..decided
        };
        (report, failure, finding)
    }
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
