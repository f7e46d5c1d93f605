//! The interface between judging and running, which unit tests fake.

use std::time::Duration;

use anyhow::{Context, Result};

use crate::convention::{Exit, Invocation, Observed, Returned};
use crate::exec::{Company, Limit, Limits, Usage};

/// Runs one submission.
pub trait Executor: Sync {
    /// Runs each invocation in turn, and tells `listener` of its output and then of its end. An
    /// error is the judge's own, or the machine's.
    fn execute(
        &self,
        invocations: &[Invocation],
        options: Options,
        listener: &mut dyn FnMut(Event) -> Flow,
    ) -> Result<()>;

    /// Makes one run in a process of its own.
    fn run_once(&self, invocation: Invocation, limits: Limits) -> Result<Captured> {
        let mut recorder = Recorder::default();
        let listener = &mut |event: Event| recorder.hear(event);
        self.execute(&[invocation], Options::fresh(limits), listener)?;
        recorder.runs.pop().context("the run was cut short")
    }

    /// Invocations that have the same number share a build. Asking builds nothing.
    fn build_number(&self, _: &Invocation) -> usize {
        0
    }
}

/// A run, and all that it printed.
pub struct Captured {
    pub run: Run,
    pub printed: Vec<u8>,
}

/// A listener that puts each run together with its output.
#[derive(Default)]
pub struct Recorder {
    pub runs: Vec<Captured>,
    /// What the run after those has printed so far.
    pub printed: Vec<u8>,
}

impl Recorder {
    pub fn hear(&mut self, event: Event) -> Flow {
        match event {
            Event::Output(piece) => self.printed.extend_from_slice(piece),
            Event::Ended(run) => {
                let printed = std::mem::take(&mut self.printed);
                self.runs.push(Captured { run: *run, printed });
            }
        }
        Flow::Continue
    }
}

impl Captured {
    pub fn observed(&self) -> Observed<'_> {
        self.run.observed(&self.printed)
    }

    /// Tells a listener of it, as if it were running now.
    pub fn replay(&self, listener: &mut dyn FnMut(Event) -> Flow) -> Flow {
        match listener(Event::Output(&self.printed)) {
            Flow::StopAll => Flow::StopAll,
            _ => listener(Event::Ended(Box::new(self.run.clone()))),
        }
    }
}

/// It answers one invocation, with the run that it holds.
impl Executor for Captured {
    fn execute(
        &self,
        _: &[Invocation],
        _: Options,
        listener: &mut dyn FnMut(Event) -> Flow,
    ) -> Result<()> {
        self.replay(listener);
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// They hold for each invocation.
    pub limits: Limits,
    pub company: Company,
    /// Whether calls of a function may follow one another in one process.
    pub share: bool,
    /// Whether the first call is cut short if it seems to hang, and its arguments may be to blame.
    pub is_hasty: bool,
    /// Whether it is started with its language's `guess_flags`.
    pub is_guess: bool,
}

impl Options {
    /// A process for each invocation, beside any others.
    pub fn fresh(limits: Limits) -> Self {
        Self {
            limits,
            company: Company::Any,
            share: false,
            is_hasty: false,
            is_guess: false,
        }
    }

    /// The same, or with `share` one process for all of a function's calls.
    pub fn sharing(limits: Limits, share: bool) -> Self {
        Self {
            share,
            ..Self::fresh(limits)
        }
    }
}

pub enum Event<'a> {
    /// A piece of standard output, or an empty one now and then.
    Output(&'a [u8]),
    Ended(Box<Run>),
}

/// What a listener wants to happen next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    /// This run has shown enough, and the next may start.
    StopRun,
    /// No more is wanted, not even this run's end.
    StopAll,
}

impl Flow {
    pub fn until(is_done: bool) -> Self {
        [Self::Continue, Self::StopAll][usize::from(is_done)]
    }
}

/// What came of one invocation, apart from what it printed.
#[derive(Clone, Debug, Default)]
pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    /// Its last lines.
    pub stderr: String,
    pub read_input: bool,
    /// Whether it exited with a status other than 0, and wrote nothing to standard error.
    pub chose_status: bool,
    /// What a full program exited with, and all that was kept of the run's standard error.
    pub status: i32,
    pub whole_stderr: Vec<u8>,
    /// What this machine lacks, if that may be why the run failed.
    pub machine_fault: Option<String>,
    /// A hint for when its output is not right.
    pub note: Option<&'static str>,
    /// Whether it timed out only because of [`Options::is_hasty`].
    pub was_cut_short: bool,
    /// Whether another program ran meanwhile.
    pub crowded: bool,
    pub returned: Option<Returned>,
    /// A function's arguments as it left them, if the call asked for them.
    pub arguments: Vec<String>,
    /// What a harness learnt as it loaded the source, if it found a function there.
    pub loaded: Option<Loaded>,
}

impl Run {
    pub fn ended(ending: Ending) -> Self {
        Self {
            ending,
            ..Self::default()
        }
    }

    /// Whether it ran out of wall time while other programs may have kept it from the processor.
    pub fn was_kept_waiting(&self) -> bool {
        self.crowded && matches!(self.ending, Ending::OverLimit(Limit::Wall, _))
    }

    pub fn has_failed(&self) -> bool {
        !matches!(self.ending, Ending::Finished | Ending::Stopped)
    }

    pub fn observed<'a>(&'a self, printed: &'a [u8]) -> Observed<'a> {
        Observed {
            printed,
            returned: self.returned.as_ref(),
            arguments: &self.arguments,
            exit: match self.has_failed() {
                false => Exit::Clean,
                true if self.chose_status => Exit::Chosen,
                true => Exit::Error,
            },
            status: self.status,
            stderr: &self.whole_stderr,
            values: Default::default(),
        }
    }
}

/// How a run ended. Each text follows "the program" in a sentence, unless it says otherwise.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    Finished,
    /// The listener had seen enough.
    Stopped,
    /// It ended with an error, an exception or a signal.
    Failed(String),
    /// It failed, and its standard error says that memory or stack ran out.
    OutOfMemory(String),
    OverLimit(Limit, String),
    /// It could not be started, or the function does not take such arguments.
    Refused(String),
    /// The function returned another, when it had been given all the arguments.
    WantsMore,
    NoFunction(String),
    /// With the compiler's complaint.
    NotBuilt(String),
    /// The judge or the challenge is at fault. The text is a whole message.
    Error(String),
}

impl From<anyhow::Error> for Ending {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(format!("{error:#}"))
    }
}

impl Ending {
    /// A driver is no part of the answer, so one that does not load is an error.
    pub fn bad_driver(why: &str) -> Self {
        Self::Error(format!("the driver does not load: {why}"))
    }

    pub fn is_limit(&self) -> bool {
        matches!(self, Self::OverLimit(..) | Self::OutOfMemory(_))
    }

    pub fn is_timeout(&self) -> bool {
        matches!(self, Self::OverLimit(Limit::Cpu | Limit::Wall, _))
    }

    /// Whether the submission's own code ran to an end, so that it may have answered.
    pub fn has_answer(&self) -> bool {
        matches!(
            self,
            Self::Finished | Self::Stopped | Self::Failed(_) | Self::OutOfMemory(_)
        )
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Loaded {
    /// How many arguments the function must have, if the harness can tell.
    pub required: Option<usize>,
    /// How many its first call can take, if there is such a number and the harness can tell.
    pub most: Option<usize>,
    /// Whether loading printed anything or looked at the input, as a full program does.
    pub is_program: bool,
    /// The CPU time that loading took.
    pub cpu: Duration,
}
