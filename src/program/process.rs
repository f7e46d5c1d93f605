//! Runs one process of a built program, and reports the runs that it makes.

use std::mem;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::build::Build;
use super::describe;
use super::executor::{Ending, Event, Flow, Loaded, Options, Run};
use super::protocol;
use super::redirection::redirect;
use crate::challenge::Streams;
use crate::convention::Invocation;
use crate::exec::{CannotStart, Limit, Limits, Message, Reply, RunResult, Runner, Status};

const LOST_OUTPUT: &str = "a crash loses any output that is still buffered, which may be the cause";

/// How long a hasty call may take, besides three times what loading took.
const PATIENCE: Duration = Duration::from_millis(300);

/// Makes as many of the invocations as one process will: a program's one, or a function's calls
/// until it dies. Gives their number, or breaks if the listener wants no more.
pub fn run(
    runner: &Runner,
    build: &Build,
    invocations: &[Invocation],
    (options, streams): (Options, Streams),
    listener: &mut dyn FnMut(Event) -> Flow,
) -> Result<ControlFlow<(), usize>> {
    let mut requests = String::new();
    let (mut args, mut stdin, mut endless) = (&[][..], "", false);
    let mut arguments = None;
    for invocation in invocations {
        match invocation {
            Invocation::Program {
                args: own,
                stdin: input,
                endless: is_so,
            } => (args, stdin, endless) = (own, input, *is_so),
            Invocation::Function(call) => {
                protocol::write_request(call, &mut requests);
                endless |= call.take > 0;
                // Only a full program would read this as it loads.
                stdin = "\n";
                arguments.get_or_insert(call.arguments.len());
            }
        }
    }
    let mut launch = build.launch(args, stdin.as_bytes(), options.limits, endless);
    if options.is_guess {
        let flags = build.language.guess_flags.clone();
        launch.command.splice(1..1, flags);
    }
    let requests = (!requests.is_empty()).then_some(requests.as_bytes());
    let (stage, _input) = match requests {
        Some(_) => (Stage::Loading { printed: false }, None),
        None => (
            Stage::Running(None),
            redirect(&mut launch, streams, runner)?,
        ),
    };
    let mut process = Process {
        build,
        listener,
        stage,
        flow: Flow::Continue,
        stderr: Vec::new(),
        last: None,
        hasty_arguments: arguments.filter(|_| options.is_hasty),
        deadline: None,
        left: invocations.len(),
    };
    let hear = &mut |message: Message| process.hear(message);
    let run = match runner.execute(&launch, requests, options.company, hear) {
        Ok((result, crowded)) => Run {
            crowded,
            ..process.finish(result, &options.limits)
        },
        Err(error) => match error.downcast_ref::<CannotStart>() {
            // It built no real executable, or its input is too long for an argument.
            Some(refusal) if build.own_executable().is_some() || !args.is_empty() => Run::ended(
                Ending::Refused(format!("could not be started: {}", refusal.cause)),
            ),
            _ => return Err(error),
        },
    };
    if process.flow == Flow::StopAll
        || (process.listener)(Event::Ended(Box::new(run))) == Flow::StopAll
    {
        return Ok(ControlFlow::Break(()));
    }
    Ok(ControlFlow::Continue(invocations.len() + 1 - process.left))
}

struct Process<'a> {
    build: &'a Build,
    listener: &'a mut dyn FnMut(Event) -> Flow,
    stage: Stage,
    flow: Flow,
    /// What a harness wrote to standard error as it loaded the source.
    stderr: Vec<u8>,
    /// The last call, which waits for the limits that are only checked when the process ends.
    last: Option<Run>,
    /// How many arguments the first call has, if it may be cut short.
    hasty_arguments: Option<usize>,
    deadline: Option<Instant>,
    /// How many invocations have not been reported.
    left: usize,
}

enum Stage {
    Loading {
        printed: bool,
    },
    /// With what the harness found, if this is a function.
    Running(Option<Loaded>),
    NotLoaded(Ending),
}

impl Process<'_> {
    fn hear(&mut self, message: Message) -> ControlFlow<()> {
        match (message, &mut self.stage) {
            (Message::Output(piece), Stage::Loading { printed }) => {
                *printed |= !piece.is_empty();
                self.flow = (self.listener)(Event::Output(&[]));
            }
            (Message::Output(piece), _) if self.last.is_none() => {
                self.flow = (self.listener)(Event::Output(piece))
            }
            (Message::Reply(reply), &mut Stage::Loading { printed }) => {
                self.stderr = reply.stderr;
                self.stage = match protocol::read_ready(&reply.line) {
                    Ok(loaded) => Stage::Running(Some(Loaded {
                        is_program: loaded.is_program || printed || reply.read_input,
                        cpu: reply.usage.cpu,
                        ..loaded
                    })),
                    Err(ending) => Stage::NotLoaded(ending),
                };
                if let (Stage::Running(Some(loaded)), Some(count)) =
                    (&self.stage, self.hasty_arguments)
                    && (count > 1 || loaded.required.or(loaded.most) > Some(count))
                {
                    self.deadline = Some(Instant::now() + PATIENCE + 3 * loaded.cpu);
                }
            }
            (Message::Reply(reply), &mut Stage::Running(loaded)) => self.end_call(reply, loaded),
            _ => {}
        }
        match self.flow {
            Flow::Continue if !self.is_overdue() => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    }

    fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|own| own < Instant::now())
    }

    fn end_call(&mut self, reply: Reply, loaded: Option<Loaded>) {
        self.deadline = None;
        let run = Run {
            usage: reply.usage,
            machine_fault: reply.machine_fault,
            loaded,
            whole_stderr: reply.stderr.clone(),
            ..protocol::read_reply(&reply.line)
        };
        let run = self.with_stderr(run, &reply.stderr);
        if self.left == 1 {
            self.last = Some(run);
            return;
        }
        self.left -= 1;
        if (self.listener)(Event::Ended(Box::new(run))) == Flow::StopAll {
            self.flow = Flow::StopAll;
        }
    }

    /// The run that the process was making when it ended.
    fn finish(&mut self, result: RunResult, limits: &Limits) -> Run {
        let is_over_limit = matches!(result.status, Status::Exceeded(_));
        if let Some(mut last) = self.last.take().filter(|_| !is_over_limit) {
            last.usage.peak = result.usage.peak;
            return last;
        }
        let words = describe::ending(result.status, limits);
        let was_cut_short = self.is_overdue() && self.flow == Flow::Continue;
        let ending = match (result.status, &self.stage) {
            _ if was_cut_short => Ending::OverLimit(Limit::Cpu, words),
            (_, Stage::NotLoaded(ending)) => ending.clone(),
            // The process may have run ahead into a later call, whose ending is not this run's.
            _ if self.flow == Flow::StopRun => Ending::Stopped,
            (Status::Exceeded(limit), _) => Ending::OverLimit(limit, words),
            (_, Stage::Loading { .. }) => {
                Ending::Refused(format!("{words} before its function was called"))
            }
            (Status::Exited(0), _) => Ending::Finished,
            _ => Ending::Failed(words),
        };
        let loaded = match self.stage {
            Stage::Running(loaded) => loaded,
            _ => None,
        };
        let run = Run {
            ending,
            usage: result.usage,
            read_input: result.read_input,
            chose_status: matches!(result.status, Status::Exited(1..)) && result.stderr.is_empty(),
            note: matches!(result.status, Status::Signalled(_)).then_some(LOST_OUTPUT),
            machine_fault: result.machine_fault,
            loaded,
            status: match result.status {
                Status::Exited(status) => status,
                _ => 0,
            },
            was_cut_short,
            whole_stderr: result.stderr.clone(),
            ..Run::default()
        };
        self.with_stderr(run, &result.stderr)
    }

    fn with_stderr(&mut self, mut run: Run, stderr: &[u8]) -> Run {
        let whole = [&mem::take(&mut self.stderr), stderr].concat();
        let stderr = self.build.tidy(&whole);
        let mut marks = self.build.language.memory_marks.iter();
        if let Ending::Failed(_) = run.ending
            && let Some(mark) = marks.find(|mark| stderr.contains(*mark))
        {
            run.ending = Ending::OutOfMemory(format!("ran out of memory or stack ({mark})"));
        }
        run.stderr = describe::end_of(&stderr);
        run
    }
}
