//! How each format has fared, and what that shows of a source: whether it is a program or a
//! function, and what it reads.

use super::probe::{Failure, Trial};
use crate::convention::{Channel, InputFormat};
use crate::language::harness::Harness;
use crate::outcome::{Verdict, Via};
use crate::program::Ending;

const STDIN: Channel = Channel::Program(Via::Stdin);
const ARGUMENTS: Channel = Channel::Program(Via::Argument);

pub(super) struct Evidence<'a> {
    /// By the format's number.
    pub attempts: Vec<Attempt>,
    pub harness: Option<&'a Harness>,
}

pub(super) struct Attempt {
    pub input: InputFormat,
    pub screened: Option<Trial>,
    pub ran: Option<Trial>,
}

impl Evidence<'_> {
    /// Gives the numbers of the new formats.
    pub fn add(&mut self, inputs: impl IntoIterator<Item = InputFormat>) -> Vec<usize> {
        let start = self.attempts.len();
        for input in inputs {
            let (screened, ran) = (None, None);
            self.attempts.push(Attempt {
                input,
                screened,
                ran,
            });
        }
        (start..self.attempts.len()).collect()
    }

    /// A format's latest trial, if that ended in a failure.
    pub fn failed(&self, format: usize) -> Option<(&Trial, &Failure)> {
        let Attempt { screened, ran, .. } = &self.attempts[format];
        let trial = ran.as_ref().or(screened.as_ref())?;
        Some((trial, trial.failure.as_ref()?))
    }

    /// The plainest format before `winner` that failed, though it gave answers of the right type.
    pub fn rival(&self, winner: usize) -> Option<usize> {
        (0..winner).find(|&format| {
            let input = &self.attempts[format].input;
            self.failed(format).is_some_and(|(trial, failure)| {
                (trial.passed > 0 || failure.is_typed())
                    && matches!(failure.verdict, Verdict::Wrong | Verdict::Crash)
                    && !self.is_misfed(input, failure)
                    && !input.is_barred
                    && (!input.is_far_fetched() || self.attempts[winner].input.is_far_fetched())
            })
        })
    }

    /// The failures of the full runs, each with its format's number.
    pub fn failures(&self) -> impl Iterator<Item = (usize, &InputFormat, &Failure)> {
        let numbered = self.attempts.iter().enumerate();
        numbered.filter_map(|(format, own)| {
            Some((format, &own.input, own.ran.as_ref()?.failure.as_ref()?))
        })
    }

    fn any(&self, channel: Channel, test: impl Fn(&Failure) -> bool) -> bool {
        self.failures()
            .any(|(_, input, failure)| input.channel == channel && test(failure))
    }

    fn as_program(&self, test: impl Fn(&Failure) -> bool) -> bool {
        self.any(STDIN, &test) || self.any(ARGUMENTS, &test)
    }

    /// Whether a harness found a function in the source.
    pub fn has_function(&self) -> bool {
        self.any(Channel::Function, |own| {
            own.place > 0 || own.run.loaded.is_some()
        })
    }

    /// Whether the source's text says that it is no full program.
    fn is_function_first(&self) -> bool {
        matches!(&self.attempts[..], [first, ..] if first.input.is_function())
    }

    fn echoes(&self) -> bool {
        self.harness.is_some_and(|harness| harness.echoes)
    }

    pub fn reads_stdin(&self) -> bool {
        self.any(STDIN, |own| own.run.read_input)
    }

    /// Whether it has read or printed anything as a full program.
    fn acts_as_program(&self) -> bool {
        self.as_program(|own| own.run.read_input || !own.was_silent)
    }

    /// Whether a format is plainly no use.
    pub fn rules_out(&self, input: &InputFormat) -> bool {
        if input.is_function() {
            // A file that only defines a function does nothing when it is run.
            return self.as_program(|own| {
                let has_worked = own.verdict.is_limit() || own.run.ending == Ending::Stopped;
                own.run.read_input || has_worked || !own.was_silent && !self.echoes()
            });
        }
        let hung_unread = |channel| {
            self.any(channel, |own| {
                own.verdict == Verdict::Timeout && !own.run.read_input
            })
        };
        let is_no_program =
            self.as_program(|own| own.verdict == Verdict::BuildError) || self.has_function();
        is_no_program
            || hung_unread(STDIN) && hung_unread(ARGUMENTS)
            || match input.channel {
                STDIN => !input.is_endless() && self.any(STDIN, |own| own.left_input),
                _ => hung_unread(ARGUMENTS) && self.reads_stdin(),
            }
    }

    /// The failure from which a channel's other formats are worked out, if they are worth trying.
    pub fn usual_for(&self, channel: Channel) -> Option<(usize, &Failure)> {
        let is_function = channel == Channel::Function;
        let (format, _, failure) = self
            .failures()
            .find(|(_, own, _)| own.is_function() == is_function)?;
        let is_worth_it = match is_function {
            // What is built from a template depends on the format, so another may fare better.
            true => self.has_function() || self.harness.is_some_and(Harness::has_templates),
            false => !self.has_function() && failure.verdict != Verdict::BuildError,
        };
        (is_worth_it && failure.verdict != Verdict::Error).then_some((format, failure))
    }

    /// Whether a run never got at its input, so that how it failed says nothing.
    pub fn is_misfed(&self, input: &InputFormat, failure: &Failure) -> bool {
        match input.channel {
            Channel::Function => failure.run.loaded.is_none() && failure.place == 0,
            STDIN => !self.reads_stdin() && !failure.run.read_input && !input.is_endless(),
            _ => self.reads_stdin(),
        }
    }

    /// What a function's file does as a program is no news, nor that a program holds no function.
    pub fn is_news(&self, input: &InputFormat, failure: &Failure) -> bool {
        let is_unlinked = self.is_function_first() && failure.verdict == Verdict::BuildError;
        match input.is_function() {
            true => self.has_function() || !self.acts_as_program(),
            false => !self.has_function() && !is_unlinked,
        }
    }

    pub fn why_no_function(&self) -> Option<String> {
        let (.., failure) = self.failures().find(|(_, input, _)| input.is_function())?;
        match &failure.run.ending {
            _ if self.as_program(|own| own.verdict != Verdict::Wrong) => None,
            Ending::NoFunction(why) if !self.acts_as_program() => Some(why.clone()),
            Ending::Refused(_) if self.echoes() => Some(
                "the source does not load; `function = true` in its sidecar shows why".to_owned(),
            ),
            _ => None,
        }
    }
}
