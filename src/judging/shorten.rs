//! Looks for a shorter source that does what a passing one does: the shrinker, pointed at the source.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;

use super::case::Judge;
use super::case_list::ListedCase;
use super::prepare::Plan;
use super::results::Results;
use super::schedule::Pool;
use super::submission::Judged;
use super::survivors::Survivors;
use super::{made_up, source_rules};
use crate::case::Case;
use crate::challenge::prepared::PreparedCase;
use crate::fuzz::source::Edits;
use crate::outcome::{Tier, Verdict};
use crate::program::Captured;
use crate::search::{Pause, Trial};
use crate::submission::Submission;

/// How many inputs are made up for calls that share a process, and for runs that each need one.
const CALLS: usize = 1000;
const RUNS: usize = 100;
/// The original may take so long on all of them, and a shorter source so many times as long on one.
const MOST_TIME: Duration = Duration::from_secs(2);
const SLOWDOWN: u32 = 4;

pub struct Shortened {
    pub source: Vec<u8>,
    pub score: u64,
    /// On how many cases, and on how many made-up inputs, each edit was checked.
    pub cases: usize,
    pub made_up: usize,
    /// Whether the time ran out while edits were left to try.
    pub was_cut: bool,
}

/// What a shorter source must do.
struct Test<'a> {
    plan: &'a Plan,
    judge: Judge<'a>,
    /// The convention that passed, and no other.
    blank: Results,
    cases: Vec<PreparedCase<'a>>,
    /// The made-up inputs, and the original's answers.
    inputs: Vec<PreparedCase<'a>>,
    answers: Vec<Option<Vec<u8>>>,
}

pub fn shorten(judged: &Judged, time: Duration) -> Result<Shortened> {
    ensure!(
        !judged.plan.challenge.rules.quine,
        "a quine changes its own expected output, so it cannot be shortened"
    );
    let is_over = &AtomicBool::new(false);
    thread::scope(|threads| {
        // The timer ends early when the search drops its end of the channel.
        let (_searching, done) = mpsc::channel::<()>();
        threads.spawn(move || is_over.store(done.recv_timeout(time).is_err(), Relaxed));
        search(judged, is_over)
    })
}

fn search(judged: &Judged, is_over: &AtomicBool) -> Result<Shortened> {
    let judge = Judge {
        abandoned: is_over,
        prepare: &|listed| Ok(PreparedCase::as_written(listed.case)),
        ..judged.chosen.judge
    };
    let (plan, input) = (judged.plan, &judged.results.input);
    let count = if judge.may_share(input) { CALLS } else { RUNS };
    let (challenge, mut made) = (&plan.challenge, Vec::new());
    if let (Ok(fuzzer), None) = (made_up::fuzzer(plan), challenge.puzzle()) {
        made = fuzzer.cases(count, plan.seed, challenge.sequence);
    }
    let test = Test::new(judged, judge, &made)?;

    let mut best = judge.conventions.submission.clone();
    let tried = Mutex::new(HashSet::new());
    let mut start = 0;
    // After a gain it goes on from the same place in the list, since the edits before have just failed.
    while !judge.is_abandoned() {
        let (edits, score, mut gain) = (Edits::of(&best.source), best.score(challenge), None);
        let attempt = |step: usize| {
            let mut shorter = best.clone();
            shorter.source = edits.apply((start + step) % edits.count());
            let is_new =
                shorter.score(challenge) < score && !tried.lock().contains(&shorter.source);
            if is_new && test.is_met_by(&shorter) {
                return Some(shorter);
            }
            tried.lock().insert(shorter.source);
            None
        };
        let take = |step: usize, shorter: Option<Submission>| {
            gain = shorter.map(|own| ((start + step) % edits.count(), own));
            gain.is_none() && !judge.is_abandoned()
        };
        (judge.pool).in_order(0..edits.count(), |step, _| attempt(step), take);
        let Some(found) = gain else { break };
        (start, best) = found;
    }
    Ok(Shortened {
        score: best.score(challenge),
        source: best.source,
        cases: test.cases.len(),
        made_up: test.inputs.len(),
        was_cut: judge.is_abandoned(),
    })
}

impl<'a> Test<'a> {
    /// Of the made-up inputs it keeps those that the original answers soon, and twice in the same way.
    fn new<'b: 'a>(
        judged: &Judged<'b, 'a>,
        mut judge: Judge<'a>,
        made: &'a [Case],
    ) -> Result<Self> {
        let (results, mut blank) = (judged.results, judged.results.restarted());
        let output = results.output().context("its output format is unknown")?;
        blank.survivors = Survivors::new(vec![output.clone()]);
        let passed = (judged.chosen.cases.iter().zip(&results.cases))
            .filter(|it| it.1.verdict == Verdict::Pass);
        let cases = passed.map(|(&listed, _)| (judged.chosen.judge.prepare)(listed));
        let cases = cases.collect::<Result<Vec<_>>>()?;
        // Many edits make an endless loop, which must not take the whole time limit.
        let began = Instant::now();
        let first = cases.first().context("no case was run")?;
        judged.chosen.judge.capture(&results.input, first)?;
        let cpu = (began.elapsed() + results.slowest()) * SLOWDOWN;
        judge.limits.cpu = cpu.min(judge.limits.cpu);
        let mut test = Self {
            plan: judged.plan,
            judge,
            blank,
            cases,
            inputs: Vec::new(),
            answers: Vec::new(),
        };

        let made = Vec::from_iter(made.iter().map(PreparedCase::as_written));
        let (parts, began) = (made.chunks(made.len().div_ceil(10).max(1)), Instant::now());
        for part in parts.take_while(|_| began.elapsed() < MOST_TIME) {
            let runs = judge.pool.map(2, |_| test.answers_of(judge, part));
            for ((&case, first), second) in part.iter().zip(&runs[0]).zip(&runs[1]) {
                if first.is_some() && first == second {
                    test.inputs.push(case);
                    test.answers.push(first.clone());
                }
            }
        }
        Ok(test)
    }

    /// An error with no output is an answer only where the convention says so.
    fn answers_of(&self, judge: Judge, cases: &[PreparedCase]) -> Vec<Option<Vec<u8>>> {
        let ran = judge.capture_all(&self.blank.input, cases, true);
        let answer = |ran: Option<Captured>| {
            let (ran, output) = (ran?, self.blank.output()?);
            let answer = judge.answer_in(output, &ran)?;
            (!ran.run.has_failed() || !answer.is_empty()).then_some(answer)
        };
        ran.into_iter().flatten().map(answer).collect()
    }

    fn is_met_by(&self, shorter: &Submission) -> bool {
        let (plan, declared) = (self.plan, self.judge.conventions.declared);
        let Ok(program) = plan.program(String::new(), shorter.clone(), declared) else {
            return false;
        };
        let judge = Judge {
            executor: &program,
            prepare: &|listed| Ok(self.cases[listed.index.unwrap_or(0)]),
            pool: &Pool::new(1),
            ..self.judge
        };
        let listed = |index: usize| ListedCase {
            case: self.cases[index].case,
            tier: Tier::Required,
            index: Some(index),
        };
        let cases = Vec::from_iter((0..self.cases.len()).map(listed));
        let run = || judge.run_in_full(&cases, &mut self.blank.clone(), Pause::Never, &|_| {});
        source_rules::breach(&plan.challenge.rules, shorter).is_none()
            && matches!(run(), Trial { passed, failure: None, .. } if passed == cases.len())
            && self.answers_of(judge, &self.inputs) == self.answers
    }
}
