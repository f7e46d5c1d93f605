//! The one queue of a search, plainest first.

use std::collections::VecDeque;
use std::time::Duration;

use super::evidence::Evidence;
use super::probe::{Attempt, Choice, Failure, Probe, Space, Trial};
use super::screening::{MOST_HANGS, Screening};
use crate::convention::{Arity, Channel, InputFormat};
use crate::outcome::{Verdict, Via};
use crate::program::Ending;

/// How many argument formats are tried on a program that reads standard input.
const UNLIKELY_FORMATS: usize = 4;
/// How often a case is repeated to see that its results are steady, if there is the time.
const MOST_REPEATS: u32 = 4;
const REPEAT_TIME: Duration = Duration::from_secs(1);

pub struct Search<'a> {
    space: Space<'a>,
    attempts: Vec<Attempt>,
    queue: VecDeque<Task>,
    /// What the last probe was for.
    current: Option<Task>,
    /// The time that guesses have wasted, in time limits.
    wasted: f64,
    winner: Option<usize>,
    choice: Choice,
}

enum Task {
    Run {
        format: usize,
        may_pause: bool,
    },
    /// Lists a channel's other formats, which takes what the runs before it have shown.
    List(Channel),
    Screen(Screening),
    /// Repeats the case at which `rival` failed, in that format or in the winner.
    Repeat {
        format: usize,
        rival: usize,
    },
}

impl<'a> Search<'a> {
    pub fn new(mut space: Space<'a>) -> Self {
        let first = std::mem::take(&mut space.first);
        let mut queue = VecDeque::new();
        for (format, input) in first.iter().enumerate() {
            let next_is_function = first.get(format + 1).is_some_and(InputFormat::is_function);
            // A file that only defines a function does nothing as a program, which may be right by luck.
            let may_pause = next_is_function && !input.is_function() && space.telling.is_some();
            queue.push_back(Task::Run { format, may_pause });
            queue.extend(
                (input.is_function() && !next_is_function).then_some(Task::List(input.channel)),
            );
        }
        let programs = space
            .channels
            .iter()
            .filter(|&&own| own != Channel::Function);
        queue.extend(programs.copied().map(Task::List));
        let mut search = Self {
            space,
            attempts: Vec::new(),
            queue,
            current: None,
            wasted: 0.0,
            winner: None,
            choice: Choice::default(),
        };
        search.add(first);
        search
    }

    pub fn input(&self, format: usize) -> &InputFormat {
        &self.attempts[format].input
    }

    pub fn next(&mut self) -> Option<Probe> {
        if let Some(unfinished @ Task::Screen(_)) = self.current.take() {
            self.queue.push_front(unfinished);
        }
        loop {
            let mut task = self.queue.pop_front()?;
            let probe = match &mut task {
                &mut Task::Run { format, may_pause } => {
                    let is_guess = self.attempts[format]
                        .screened
                        .as_ref()
                        .is_some_and(|own| own.failure.is_some());
                    let is_useless = self.evidence().rules_out(self.input(format));
                    (!is_useless && (!is_guess || self.wasted <= MOST_HANGS))
                        .then_some(Probe::Run { format, may_pause })
                }
                &mut Task::List(channel) => {
                    let screening = self.list(channel);
                    screening
                        .into_iter()
                        .for_each(|own| self.queue.push_front(Task::Screen(own)));
                    None
                }
                Task::Screen(screening) if !screening.passed.is_empty() => {
                    let format = screening.passed.remove(0);
                    screening.promoted += 1;
                    self.queue.push_front(task);
                    self.run_next([format]);
                    continue;
                }
                Task::Screen(screening) => self.screen(screening),
                &mut Task::Repeat { format, rival } => self.repeat(format, rival),
            };
            if probe.is_some() {
                self.current = Some(task);
                return probe;
            }
        }
    }

    /// Takes in how a format fared in the last probe, and tells whether more of that is wanted.
    pub fn record(&mut self, format: usize, mut trial: Trial) -> bool {
        self.wasted += trial.wasted;
        match &mut self.current {
            Some(Task::Screen(screening)) => {
                trial
                    .failure
                    .iter_mut()
                    .for_each(|own| own.place = screening.cases[own.place]);
                screening.waiting.retain(|&own| own != format);
                match trial.passed == screening.cases.len() {
                    true => screening.passed.push(format),
                    false => screening.failed.push(format),
                }
                self.attempts[format].screened = Some(trial);
                let evidence = Evidence {
                    attempts: &self.attempts,
                    harness: self.space.harness,
                };
                return screening.passed.is_empty()
                    && !screening.is_exhausted(evidence, self.wasted);
            }
            // A plainer format that passes only sometimes may be the one that was meant.
            &mut Some(Task::Repeat { rival, .. }) if rival == format && trial.passed > 0 => {
                self.choice.doubt = self.failure(rival).map(|own| own.summary.clone())
            }
            Some(Task::Repeat { .. }) if self.winner == Some(format) && trial.failure.is_some() => {
                self.queue.clear();
                self.run_next(
                    self.rival(format)
                        .filter(|&own| self.attempts[own].ran.is_none()),
                );
                (self.winner, self.choice.is_erratic) = (None, true);
            }
            Some(Task::Run { .. }) => self.record_run(format, trial),
            _ => {}
        }
        false
    }

    /// There is no choice if nothing was run.
    pub fn finish(self) -> Option<Choice> {
        if let Some(format) = self.winner {
            return Some(Choice {
                format,
                ..self.choice
            });
        }
        let (format, _) = self.evidence().nearest()?;
        let why = self.evidence().why_no_function();
        Some(Choice {
            format,
            doubt: None,
            why_no_function: why.filter(|_| !self.input(format).is_function()),
            ..self.choice
        })
    }

    fn evidence(&self) -> Evidence<'_> {
        Evidence {
            attempts: &self.attempts,
            harness: self.space.harness,
        }
    }

    /// Gives the numbers of the new formats.
    fn add(&mut self, inputs: impl IntoIterator<Item = InputFormat>) -> Vec<usize> {
        let start = self.attempts.len();
        let attempt = |input| Attempt {
            input,
            screened: None,
            ran: None,
        };
        self.attempts.extend(inputs.into_iter().map(attempt));
        (start..self.attempts.len()).collect()
    }

    fn run_next(
        &mut self,
        formats: impl IntoIterator<Item = usize, IntoIter: DoubleEndedIterator>,
    ) {
        for format in formats.into_iter().rev() {
            self.queue.push_front(Task::Run {
                format,
                may_pause: false,
            });
        }
    }

    fn record_run(&mut self, format: usize, trial: Trial) {
        let Some(failure) = &trial.failure else {
            return match trial.is_paused {
                true => self.resume_later(format),
                false => self.crown(format, trial),
            };
        };
        let is_guess = self.attempts[format].screened.is_some();
        self.wasted += f64::from(u8::from(is_guess && failure.verdict == Verdict::Timeout));
        if failure.place >= self.space.settling {
            let is_just_slow = failure.verdict == Verdict::Timeout && failure.place >= 3;
            self.queue
                .retain(|task| !is_just_slow && (is_guess || !matches!(task, Task::Run { .. })));
        }
        let input = self.input(format);
        let is_too_deep = matches!(failure.run.ending, Ending::OutOfMemory(_));
        let deeper = is_too_deep.then(|| (self.space.deeper)(input)).flatten();
        let deeper = self.add(deeper);
        self.run_next(deeper);
        self.attempts[format].ran = Some(trial);
    }

    /// A program that did nothing goes on once the function has been tried.
    fn resume_later(&mut self, format: usize) {
        let is_function = |task: &Task| matches!(task, Task::List(Channel::Function));
        let place = self
            .queue
            .iter()
            .position(is_function)
            .map_or(0, |place| place + 1);
        self.queue.insert(
            place,
            Task::Run {
                format,
                may_pause: false,
            },
        );
    }

    /// Trying many formats must give a wrong answer no more chances than trying one.
    fn crown(&mut self, format: usize, trial: Trial) {
        self.queue.clear();
        (self.winner, self.attempts[format].ran) = (Some(format), Some(trial));
        let Some(rival) = self.rival(format).filter(|_| self.space.is_wary) else {
            return;
        };
        if self.space.are_alike {
            self.choice.doubt = self.failure(rival).map(|own| own.summary.clone());
        }
        self.queue
            .extend([format, rival].map(|format| Task::Repeat { format, rival }));
    }

    /// The plainest format that failed, though it ran cleanly and gave answers of the right type.
    fn rival(&self, winner: usize) -> Option<usize> {
        (0..winner).find(|&format| {
            let Attempt {
                input,
                screened,
                ran,
            } = &self.attempts[format];
            let trial = ran.as_ref().or(screened.as_ref());
            trial
                .zip(self.failure(format))
                .is_some_and(|(trial, failure)| {
                    (trial.passed > 0 || failure.is_typed())
                        && matches!(failure.verdict, Verdict::Wrong | Verdict::Crash)
                        && !self.evidence().is_misfed(input, failure)
                })
        })
    }

    fn failure(&self, format: usize) -> Option<&Failure> {
        let Attempt { screened, ran, .. } = &self.attempts[format];
        ran.as_ref().or(screened.as_ref())?.failure.as_ref()
    }

    fn repeat(&self, format: usize, rival: usize) -> Option<Probe> {
        let (case, winner) = (
            self.failure(rival)?.place,
            self.attempts[self.winner?].ran.as_ref()?,
        );
        let affordable = REPEAT_TIME.div_duration_f64(winner.slowest) as u32;
        let times = affordable.clamp(1, MOST_REPEATS) as usize;
        let is_needed = format != rival || self.choice.doubt.is_none();
        (is_needed && case < winner.passed).then_some(Probe::Repeat {
            format,
            case,
            times,
        })
    }

    fn list(&mut self, channel: Channel) -> Option<Screening> {
        let evidence = self.evidence();
        let (usual, failure) = evidence.usual_for(channel)?;
        let arity = Arity {
            required: failure.run.loaded.and_then(|loaded| loaded.required),
            wants_more: failure.run.ending == Ending::WantsMore,
        };
        let mut inputs = (self.space.others)(channel, arity);
        inputs.retain(|input| {
            !evidence.rules_out(input)
                && !self
                    .attempts
                    .iter()
                    .any(|own| own.ran.is_some() && own.input == *input)
        });
        if channel == Channel::Program(Via::Argument) && evidence.reads_stdin() {
            inputs.truncate(UNLIKELY_FORMATS);
        }
        let (waiting, is_function) = (self.add(inputs), channel == Channel::Function);
        Some(Screening::new(
            waiting,
            is_function,
            &self.space,
            self.attempts[usual].ran.as_ref()?,
        ))
    }

    /// The next probe of a screening. After its last, the nearest misses get a full run.
    fn screen(&mut self, screening: &mut Screening) -> Option<Probe> {
        let evidence = self.evidence();
        if screening.waiting.is_empty() || screening.is_exhausted(evidence, self.wasted) {
            self.run_next(screening.nearest(evidence));
            return None;
        }
        screening.choose_cases(&self.space, evidence.nearest().map(|(_, failure)| failure));
        let mut budget = screening.budget;
        budget.patience = MOST_HANGS - self.wasted;
        let (formats, cases) = (screening.waiting.clone(), screening.cases.clone());
        Some(Probe::Screen {
            formats,
            cases,
            budget,
        })
    }
}
