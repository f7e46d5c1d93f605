//! The one queue of a search, plainest first.

use std::collections::VecDeque;
use std::time::Duration;

use super::evidence::Evidence;
use super::probe::{Choice, Pause, Probe, Space, Trial};
use super::screening::{MOST_HANGS, Screening};
use crate::convention::{Arity, Channel, InputFormat};
use crate::outcome::{Verdict, Via};
use crate::program::Ending;

/// How many argument formats are tried on a program that reads standard input.
const UNLIKELY_FORMATS: usize = 2;
/// How many formats are tried on a function before it is given the time for a slow call.
const BRIEF_FORMATS: usize = 3;
/// A format that passes so many cases and then runs out of time is right, and only slow.
const SURELY_SLOW: usize = 3;
/// How often a case is repeated to see that its results are steady, if there is the time.
const MOST_REPEATS: usize = 4;
const REPEAT_TIME: Duration = Duration::from_secs(1);

pub struct Search<'a> {
    space: Space<'a>,
    evidence: Evidence<'a>,
    queue: VecDeque<Task>,
    /// What the last probe was for.
    current: Option<Task>,
    /// The time that guesses have wasted, in time limits.
    wasted: f64,
    /// The format that has passed, and the plainer one that it must be told from.
    winner: Option<(usize, Option<usize>)>,
    /// The first format that would pass with some flags, and those.
    hinted: Option<(usize, String)>,
    choice: Choice,
}

enum Task {
    Run(usize, Pause),
    /// Lists a channel's other formats, which takes what the runs before it have shown.
    List(Channel),
    Screen(Box<Screening>),
    /// Repeats, in this format, the case at which the winner's rival failed.
    Repeat(usize),
}

impl Task {
    fn run(format: usize) -> Self {
        Self::Run(format, Pause::Never)
    }
}

impl<'a> Search<'a> {
    /// Each of the `first` formats is run in full, in this order.
    pub fn new(first: Vec<InputFormat>, space: Space<'a>) -> Self {
        let mut queue = VecDeque::new();
        for (format, input) in first.iter().enumerate() {
            let next_is_function = first.get(format + 1).is_some_and(InputFormat::is_function);
            let is_last_function = input.is_function() && !next_is_function;
            let pause = match (input.is_function(), next_is_function) {
                (false, true) if space.telling.is_some() => Pause::IfIdle,
                (true, false) if space.is_wary && !space.are_alike => Pause::IfHanging,
                _ => Pause::Never,
            };
            queue.push_back(Task::Run(format, pause));
            queue.extend(is_last_function.then_some(Task::List(input.channel)));
        }
        // A source that shows a function is run as a program only if it turns out to have none.
        let shows_function = (space.harness).is_some_and(|own| own.shows_function(space.source));
        if shows_function
            && first.first().is_some_and(|own| !own.is_function())
            && let Some(place) = queue.iter().position(|task| matches!(task, Task::List(_)))
        {
            queue.insert(place + 1, Task::run(0));
            queue.pop_front();
        }
        queue.extend(space.programs.iter().copied().map(Task::List));
        let (attempts, harness) = (Vec::new(), space.harness);
        let mut evidence = Evidence { attempts, harness };
        evidence.add(first);
        Self {
            space,
            evidence,
            queue,
            current: None,
            wasted: 0.0,
            winner: None,
            hinted: None,
            choice: Choice::default(),
        }
    }

    pub fn input(&self, format: usize) -> &InputFormat {
        &self.evidence.attempts[format].input
    }

    pub fn next(&mut self) -> Option<Probe> {
        if let Some(unfinished @ Task::Screen(_)) = self.current.take() {
            self.queue.push_front(unfinished);
        }
        loop {
            let mut task = self.queue.pop_front()?;
            let probe = match task {
                Task::Run(format, pause) => self.run(format, pause),
                Task::Repeat(format) => self.repeat(format),
                Task::List(channel) => {
                    let screening = self.list(channel, false);
                    self.do_next(screening);
                    continue;
                }
                Task::Screen(ref mut screening) if !screening.passed.is_empty() => {
                    (screening.promoted, screening.cases) = (screening.promoted + 1, Vec::new());
                    self.do_next([Task::run(screening.passed.remove(0)), task]);
                    continue;
                }
                Task::Screen(ref mut screening) => self.screen(screening),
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
        match (&self.current, &self.hinted) {
            (_, Some(_)) => trial.flags = None,
            (Some(Task::Run(..)), _) => self.hinted = trial.flags.take().map(|own| (format, own)),
            _ => {}
        }
        match &mut self.current {
            Some(Task::Screen(screening)) => {
                screening.record(format, &mut trial);
                self.evidence.attempts[format].screened = Some(trial);
                return screening.passed.is_empty()
                    && !screening.is_exhausted(&self.evidence, self.wasted);
            }
            Some(Task::Repeat(_)) => self.record_repeats(format, &trial),
            _ if self.evidence.attempts[format].input.is_barred => {}
            _ if trial.failure.is_some() => self.record_failure(format, trial),
            _ if trial.is_paused => {
                let is_function = |task: &Task| matches!(task, Task::List(Channel::Function));
                let place = self.queue.iter().position(is_function);
                let place = place.map_or(0, |own| own + 1);
                self.queue.insert(place, Task::run(format));
            }
            _ => self.crown(format, trial),
        }
        false
    }

    /// There is no choice if nothing was run.
    pub fn finish(mut self) -> Option<Choice> {
        let winner = self.winner.map(|(format, _)| format);
        let (hinted, flags) = self.hinted.take().filter(|_| winner.is_none()).unzip();
        // Beside a hint, another guess would only confuse.
        let hinted = hinted.and_then(|own| match self.input(own) {
            input if input.is_barred => Some(self.evidence.usual_for(input.channel)?.0),
            _ => Some(own),
        });
        let nearest = || Some(self.evidence.nearest()?.0);
        (self.choice.format, self.choice.flags) = (winner.or(hinted).or_else(nearest)?, flags);
        if winner.is_none() && !self.input(self.choice.format).is_function() {
            self.choice.why_no_function = self.evidence.why_no_function();
        }
        Some(self.choice)
    }

    fn do_next(&mut self, tasks: impl IntoIterator<Item = Task>) {
        self.queue = tasks.into_iter().chain(self.queue.drain(..)).collect();
    }

    fn run(&self, format: usize, pause: Pause) -> Option<Probe> {
        let is_too_dear = self.evidence.failed(format).is_some() && self.wasted > MOST_HANGS;
        let is_useless = self.evidence.rules_out(self.input(format));
        (!is_useless && !is_too_dear).then_some(Probe::Run { format, pause })
    }

    fn record_failure(&mut self, format: usize, trial: Trial) {
        let attempt = &mut self.evidence.attempts[format];
        let is_guess = attempt.screened.is_some();
        let Some(failure) = &attempt.ran.insert(trial).failure else {
            return;
        };
        if failure.run.was_cut_short {
            let screening = self.list(Channel::Function, true);
            return self.do_next(screening.into_iter().chain([Task::run(format)]));
        }
        let has_hung = failure.verdict == Verdict::Timeout;
        self.wasted += f64::from(u8::from(is_guess && has_hung));
        if has_hung && failure.place >= self.space.settling.max(SURELY_SLOW) {
            self.queue.clear();
        } else if failure.place >= self.space.settling && !is_guess {
            self.queue
                .retain(|task| !matches!(task, Task::Run(_, Pause::Never | Pause::IfHanging)));
        }
        if let Ending::OutOfMemory(_) = failure.run.ending {
            let deeper = (self.space.deeper)(&attempt.input);
            let deeper = self.evidence.add(deeper);
            self.do_next(deeper.into_iter().map(Task::run));
        }
    }

    /// Trying many formats must give a wrong answer no more chances than trying one.
    fn crown(&mut self, format: usize, trial: Trial) {
        self.evidence.attempts[format].ran = Some(trial);
        let rival = self.evidence.rival(format).filter(|_| self.space.is_wary);
        self.winner = Some((format, rival));
        let repeated = rival.into_iter().flat_map(|own| [format, own]);
        self.queue = repeated.map(Task::Repeat).collect();
        let may_be_luck = self.space.are_alike || self.input(format).may_hide_a_slip();
        let doubted = rival.filter(|_| may_be_luck);
        self.choice.doubt = doubted.and_then(|own| self.summary(own));
    }

    fn repeat(&self, format: usize) -> Option<Probe> {
        let (winner, rival) = self.winner?;
        let case = self.evidence.failed(rival?)?.1.place;
        let trial = self.evidence.attempts[winner].ran.as_ref()?;
        let affordable = REPEAT_TIME.div_duration_f64(trial.slowest) as usize;
        let times = affordable.clamp(1, MOST_REPEATS);
        let is_needed = case < trial.passed && (format == winner || self.choice.doubt.is_none());
        is_needed.then_some(Probe::Repeat {
            format,
            case,
            times,
        })
    }

    /// A winner that fails once was lucky. A rival that passes once may be the format that was meant.
    fn record_repeats(&mut self, format: usize, trial: &Trial) {
        let is_winner = self.winner.is_some_and(|(own, _)| own == format);
        if is_winner && trial.failure.is_some() {
            (self.winner, self.choice.doubt, self.choice.is_erratic) = (None, None, true);
        } else if !is_winner && trial.passed > 0 {
            self.choice.doubt = self.summary(format);
        }
    }

    fn summary(&self, format: usize) -> Option<String> {
        Some(self.evidence.failed(format)?.1.summary.clone())
    }

    /// A brief screening has only the few likeliest formats.
    fn list(&mut self, channel: Channel, is_brief: bool) -> Option<Task> {
        let evidence = &self.evidence;
        let (usual, failure) = evidence.usual_for(channel)?;
        let is_compiled = evidence.harness.is_some_and(|own| own.has_templates());
        let arity = Arity {
            required: failure.run.loaded.and_then(|loaded| loaded.required),
            wants_more: failure.run.ending == Ending::WantsMore,
            // A compiled function returns junk of the right type for any arguments.
            is_nearly_met: failure.is_heard() && !(channel == Channel::Function && is_compiled),
        };
        let mut inputs = (self.space.others)(channel, arity);
        let was_run = |input: &InputFormat| evidence.failures().any(|(_, own, _)| own == input);
        inputs.retain(|input| !evidence.rules_out(input) && !was_run(input));
        if channel == Channel::Program(Via::Argument) && evidence.reads_stdin() {
            inputs.truncate(UNLIKELY_FORMATS);
        }
        if is_brief {
            inputs.retain(|input| !input.is_far_fetched());
            inputs.truncate(BRIEF_FORMATS);
        }
        let (waiting, is_function) = (self.evidence.add(inputs), channel == Channel::Function);
        let (usual, _) = self.evidence.failed(usual)?;
        let mut screening = Screening::new(waiting, is_function, &self.space, usual);
        screening.is_brief = is_brief;
        Some(Task::Screen(screening.into()))
    }

    /// The next probe of a screening. After its last, the nearest misses get a full run.
    fn screen(&mut self, screening: &mut Screening) -> Option<Probe> {
        if self.hinted.is_some() {
            screening.waiting.retain(|&own| !self.input(own).is_barred);
        }
        if screening.waiting.is_empty() || screening.is_exhausted(&self.evidence, self.wasted) {
            let nearest = screening.nearest(&self.evidence).into_iter();
            self.do_next(nearest.filter(|_| !screening.is_brief).map(Task::run));
            return None;
        }
        // They stay the same until a full run, so that it does not matter where a batch was cut.
        if screening.cases.is_empty() {
            screening.choose_cases(&self.space, self.evidence.nearest().map(|own| own.1));
        }
        screening.budget.patience = MOST_HANGS - self.wasted;
        Some(Probe::Screen {
            formats: screening.waiting.clone(),
            cases: screening.cases.clone(),
            budget: screening.budget,
        })
    }
}
