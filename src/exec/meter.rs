//! Measures what a running program uses, and tells when that is too much.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::folder;
use super::job::{FILE_LIMIT, Job, TASK_LIMIT};
use super::platform::{self, Processes};
use super::result::{Limit, Usage};
use super::spawn::Group;

const SAMPLE_EVERY: Duration = Duration::from_millis(10);
const WEIGH_FILES_EVERY: Duration = Duration::from_millis(50);

/// Waking a sleeping processor takes a good part of such a call, so the supervisor stays awake for it.
const QUICK_CALL: Duration = Duration::from_micros(250);

/// However busy the machine, a program gets no more than this many times its wall limit on top.
const MOST_PATIENCE: u32 = 10;

/// One program's account.
pub struct Meter<'a> {
    job: &'a Job,
    next_sample: Instant,
    next_weighing: Instant,
    /// Time in which the program may have been waiting for the judge.
    excused: Duration,
    seen: Usage,
    /// How long each thread had run when it was last seen. The kernel forgets that of an ended
    /// process whose parent does not wait for it.
    threads: HashMap<i32, Duration>,
    ran: Duration,
    /// Time in which some thread had a processor or was waiting for one, however many were. Each
    /// sample stands for the time since the last, so this covers children too short to be seen.
    runnable: Duration,
    sampled: Instant,
    /// When the program, or its current call, began.
    began: Instant,
    /// The CPU time that a program which takes calls needed to get ready. Each call is charged
    /// for it, as it would be in a process of its own.
    loading: Option<Duration>,
    /// The CPU time of the calls that have ended.
    earlier_calls: Duration,
    was_last_call_quick: bool,
}

impl<'a> Meter<'a> {
    pub fn new(job: &'a Job, group: &Group) -> Self {
        Self {
            job,
            next_sample: group.began + SAMPLE_EVERY,
            next_weighing: group.began + WEIGH_FILES_EVERY,
            excused: Duration::ZERO,
            seen: Usage::default(),
            threads: HashMap::new(),
            ran: Duration::ZERO,
            runnable: Duration::ZERO,
            sampled: group.began,
            began: group.began,
            loading: None,
            earlier_calls: Duration::ZERO,
            was_last_call_quick: false,
        }
    }

    /// How long the supervisor may sleep. If not at all, whatever waits for its processor goes first.
    pub fn until_due(&self) -> Duration {
        if self.was_last_call_quick && self.began.elapsed() < QUICK_CALL {
            std::thread::yield_now();
            return Duration::ZERO;
        }
        self.next_sample.saturating_duration_since(Instant::now())
    }

    /// Leaves out of the wall time a stretch in which the judge was not taking output.
    pub fn excuse(&mut self, time: Duration) {
        self.excused += time;
        self.sampled += time;
    }

    /// Takes a sample if one is due.
    pub fn check(&mut self, group: &Group) -> Option<Limit> {
        if Instant::now() < self.next_sample {
            return None;
        }
        let limits = &self.job.limits;
        let processes = Processes::of(group.id);
        let sample = processes.sample(limits.memory);
        let now = Instant::now();
        // Where CPU time is hidden, running cannot be told from waiting, and wall time must bound it.
        if sample.is_runnable && !sample.hides_children {
            self.runnable += now.saturating_duration_since(self.sampled);
        }
        (self.sampled, self.next_sample) = (now, now + SAMPLE_EVERY);
        for (thread, ran) in sample.threads {
            let before = self.threads.insert(thread, ran).unwrap_or_default();
            self.ran += ran.saturating_sub(before);
        }
        self.seen.cpu = self.seen.cpu.max(sample.cpu + group.used.cpu).max(self.ran);
        self.seen.peak = self.seen.peak.max(sample.memory);
        if sample.tasks > TASK_LIMIT {
            return Some(Limit::Tasks);
        }
        if let Some(limit) = self.exceeded() {
            return Some(limit);
        }

        let kept_waiting = self.runnable.saturating_sub(self.cpu());
        let excused = self.excused + kept_waiting.min(limits.wall() * MOST_PATIENCE);
        if now - self.began > limits.wall() + excused {
            return Some(Limit::Wall);
        }
        if now >= self.next_weighing {
            let named = folder::size(&self.job.folder, FILE_LIMIT);
            let all = named.map(|named| named.saturating_add(processes.nameless_bytes()));
            if let Some(limit) = files_limit(all) {
                return Some(limit);
            }
            self.next_weighing = Instant::now() + WEIGH_FILES_EVERY.max(now.elapsed());
        }
        None
    }

    /// What the call that has just ended used, or the limit that it passed. The next starts now.
    pub fn end_call(&mut self, group: &Group) -> Result<Usage, Limit> {
        self.seen.cpu = self.seen.cpu.max(platform::cpu_time(group.id));
        if let Some(limit) = self.exceeded() {
            return Err(limit);
        }
        let usage = Usage {
            cpu: self.cpu(),
            wall: self.began.elapsed(),
            peak: self.seen.peak,
        };
        self.was_last_call_quick = usage.wall < QUICK_CALL;
        if let Some(loading) = self.loading {
            self.earlier_calls = self.seen.cpu - loading;
            (self.began, self.excused, self.runnable) =
                (Instant::now(), Duration::ZERO, Duration::ZERO);
        }
        self.loading.get_or_insert(self.seen.cpu);
        Ok(usage)
    }

    fn cpu(&self) -> Duration {
        self.seen.cpu - self.earlier_calls
    }

    /// Once all processes are reaped: what they used, any limit passed, and if files are left.
    pub fn close(mut self, group: &Group) -> (Usage, Option<Limit>, bool) {
        self.seen = Usage {
            cpu: self.seen.cpu.max(group.used.cpu),
            wall: group.used.wall.saturating_sub(self.began - group.began),
            peak: self.seen.peak.max(group.used.peak),
        };
        let files = folder::size(&self.job.folder, FILE_LIMIT);
        let exceeded = self.exceeded().or(files_limit(files));
        self.seen.cpu = self.cpu();
        (self.seen, exceeded, files != Some(0))
    }

    fn exceeded(&self) -> Option<Limit> {
        if self.seen.peak > self.job.limits.memory {
            Some(Limit::Memory)
        } else {
            (self.cpu() > self.job.limits.cpu).then_some(Limit::Cpu)
        }
    }
}

fn files_limit(bytes: Option<u64>) -> Option<Limit> {
    match bytes {
        Some(bytes) => (bytes > FILE_LIMIT).then_some(Limit::Files),
        None => Some(Limit::HiddenFiles),
    }
}
