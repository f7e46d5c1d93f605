//! The formats of one channel that wait to be tried cheaply, and what that may cost.

use std::cmp::Reverse;
use std::time::Duration;

use itertools::Itertools;

use super::budget::Budget;
use super::evidence::Evidence;
use super::probe::{Failure, Space, Trial};

/// The most processes that are started for one channel, unless they are cheap; and the most for a
/// source that gives answers of the right type in the usual format.
const MOST_PROCESSES: [usize; 2] = [40, 16];
/// A program that fares the same in so many formats, and reads no input, ignores what it is given.
const MOST_ALIKE: usize = 12;
/// How many time limits may be spent on formats under which the source hangs.
pub const MOST_HANGS: f64 = 2.0;
/// How many formats get a full run because they passed the screening.
const MOST_PROMOTED: usize = 8;

pub(super) struct Screening {
    pub waiting: Vec<usize>,
    /// Those that have passed, and wait for a full run.
    pub passed: Vec<usize>,
    failed: Vec<usize>,
    pub cases: Vec<usize>,
    pub budget: Budget,
    pub promoted: usize,
    is_function: bool,
    /// A compiled function's builds are dear and its processes are cheap.
    counts_processes: bool,
    /// Whether the usual format gave an answer of the right type.
    is_usual_typed: bool,
    /// Whether no format that fails it gets a full run.
    pub is_brief: bool,
}

impl Screening {
    /// `usual` is how the source fared in the usual format.
    pub fn new(waiting: Vec<usize>, is_function: bool, space: &Space, usual: &Trial) -> Self {
        let loading = usual.failure.as_ref().and_then(|own| own.run.loaded);
        let needed = usual.slowest + loading.unwrap_or_default().cpu;
        let cpu = (space.limits.cpu / 20).max(Duration::from_millis(250)) + 3 * needed;
        let harness = space.harness.filter(|_| is_function);
        let is_batch = space.shares && harness.is_some_and(|own| !own.fragile);
        let mut limits = space.limits;
        limits.cpu = cpu.min(limits.cpu);
        Self {
            budget: Budget {
                limits,
                is_batch,
                patience: MOST_HANGS,
                full: space.limits,
                is_fragile: harness.is_some_and(|own| own.fragile),
            },
            counts_processes: !is_batch && !harness.is_some_and(|own| own.has_templates()),
            is_usual_typed: usual.failure.as_ref().is_some_and(Failure::is_heard),
            is_brief: false,
            waiting,
            passed: Vec::new(),
            failed: Vec::new(),
            cases: Vec::new(),
            promoted: 0,
            is_function,
        }
    }

    /// A better format must pass the case at which the best so far failed, so that one comes first,
    /// unless it is slow.
    pub fn choose_cases(&mut self, space: &Space, hardest: Option<&Failure>) {
        let mut places = Vec::from_iter(hardest.map(|failure| failure.place));
        places.extend([0].into_iter().chain(space.telling));
        if hardest.is_some_and(|failure| failure.verdict.is_limit()) {
            places.rotate_left(1);
        }
        places.extend(0..space.required.min(if self.is_function { 50 } else { 2 }));
        self.cases = places.into_iter().unique().collect();
    }

    /// Takes in a format's trial, whose failure gets its place among all the cases.
    pub fn record(&mut self, format: usize, trial: &mut Trial) {
        self.waiting.retain(|&own| own != format);
        let has_passed = trial.failure.is_none() && trial.passed == self.cases.len();
        if let Some(failure) = &mut trial.failure {
            failure.place = self.cases[failure.place];
        }
        match has_passed || trial.flags.is_some() {
            true => self.passed.push(format),
            false => self.failed.push(format),
        }
    }

    pub fn is_exhausted(&self, evidence: &Evidence, wasted: f64) -> bool {
        let failed = self.failed.iter().filter_map(|&own| evidence.failed(own));
        let fates = failed.clone().take(MOST_ALIKE).map(|(_, own)| own);
        let is_ignoring = !self.is_function
            && self.failed.len() >= MOST_ALIKE
            && fates.clone().all(|own| !own.run.read_input)
            && fates.map(|own| (&own.printed, &own.run.stderr)).all_equal();
        let processes = || failed.map(|(own, _)| 1 + own.passed).sum::<usize>();
        let next_hang = (self.budget.limits.cpu).div_duration_f64(self.budget.full.cpu);
        let most = MOST_PROCESSES[usize::from(self.is_usual_typed)];
        is_ignoring
            || self.promoted >= MOST_PROMOTED
            || wasted + next_hang > MOST_HANGS
            || self.counts_processes && processes() >= most
    }

    /// The formats that failed and still deserve a full run: those that came nearest, since an
    /// earlier call may have spoilt their process, and the first that only lacked time.
    pub fn nearest(&self, evidence: &Evidence) -> Vec<usize> {
        let usual = evidence.nearest().map(|(_, failure)| failure);
        let open = (self.failed.iter()).filter(|&&own| !evidence.attempts[own].input.is_barred);
        let failed = open.filter_map(|&own| Some((own, evidence.failed(own)?)));
        let is_slow = |(_, (_, own)): &(usize, (_, &Failure))| own.run.ending.is_timeout();
        let (mut slow, mut near): (Vec<_>, Vec<_>) = failed.partition(is_slow);
        slow.sort_by_key(|(_, (trial, _))| Reverse(trial.passed));
        slow.truncate(usize::from(self.budget.limits.cpu < self.budget.full.cpu));
        near.retain(|(_, (trial, own))| {
            trial.passed > 0 && trial.is_credible || own.has_answer() && !self.is_usual_typed
        });
        near.sort_by_cached_key(|&(format, (trial, _))| {
            Reverse((trial.passed, evidence.nearness(format, trial, usual)))
        });
        near.truncate(if self.budget.is_batch { 2 } else { 1 });
        near.into_iter().chain(slow).map(|own| own.0).collect()
    }
}
