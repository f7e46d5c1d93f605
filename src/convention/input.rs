//! The input side of a convention: a channel, a way to read a case, and a list of steps.

use std::sync::{Arc, OnceLock};

use super::freedom::Freedom;
use super::invocation::Signature;
use super::notation::Notation;
use crate::outcome::Via;
use crate::value::Value;

/// How input reaches a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Function,
    Program(Via),
}

#[derive(Clone)]
pub struct InputFormat {
    pub channel: Channel,
    pub start: Start,
    /// Whether a program that wants a puzzle's usual format would read a huge size in this one.
    pub(super) is_deceptive: bool,
    /// Whether it needs a freedom that the challenge does not grant, and so can only give a hint.
    pub is_barred: bool,
    pub(super) steps: Vec<Arc<dyn Step>>,
    /// A compiled function's types, which take all the cases to work out.
    pub(super) signature: Arc<OnceLock<Arc<Signature>>>,
}

/// What the steps start from.
#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    /// The case as it is written.
    Written,
    /// The values that a notation finds in it.
    Values(Notation),
    /// The puzzle's format of this name.
    Puzzle(&'static str),
    /// So many of the arguments that the puzzle offers a function.
    PuzzleArguments(usize),
}

/// One change to what a submission is given.
pub trait Step: Send + Sync {
    /// How it is shown, and pinned in a sidecar. Users have stored these words.
    fn words(&self) -> String;

    /// There is nothing if the step would lose some of the input.
    fn apply(&self, given: Given) -> Option<Given>;

    /// Whether it gives a submission other types or more values than the case has. A failure after
    /// such a step is likely to be the step's doing.
    fn is_far_fetched(&self) -> bool {
        false
    }

    /// Whether it changes which input is which.
    fn reorders(&self) -> bool {
        false
    }

    /// Whether a common mistake would look just like it, whatever the outputs are.
    fn may_hide_a_slip(&self) -> bool {
        false
    }

    /// What a post must grant, if the site does not allow it by default.
    fn freedom(&self) -> Option<Freedom> {
        None
    }

    /// If it asks for every term of a sequence: how many are wanted past the case's own.
    fn further_terms(&self) -> Option<usize> {
        None
    }
}

/// A case on its way to a submission.
#[derive(Default)]
pub struct Given {
    pub values: Vec<Argument>,
    /// The place of its term in a sequence, from 0.
    pub term: Option<usize>,
    /// Whether the values tell how long their lists are.
    pub has_lengths: bool,
    /// A program's arguments, or the parts of its standard input and what stands between them.
    pub fields: (Vec<String>, &'static str),
    pub lacks_newline: bool,
    pub is_curried: bool,
    pub is_deep: bool,
}

#[derive(Clone)]
pub struct Argument {
    pub value: Value,
    /// The names of the language's own types that the harness is to give it.
    pub forms: Vec<String>,
}

impl From<Value> for Argument {
    fn from(value: Value) -> Self {
        let forms = Vec::new();
        Self { value, forms }
    }
}

impl InputFormat {
    pub fn new(channel: Channel, start: Start) -> Self {
        Self {
            channel,
            start,
            is_deceptive: false,
            is_barred: false,
            steps: Vec::new(),
            signature: Arc::default(),
        }
    }

    /// The same format with one more step.
    pub fn then(&self, step: impl Step + 'static) -> Self {
        let mut steps = self.steps.clone();
        steps.push(Arc::new(step));
        Self {
            steps,
            is_barred: self.is_barred,
            ..Self::new(self.channel, self.start.clone())
        }
    }

    pub fn is_function(&self) -> bool {
        self.channel == Channel::Function
    }

    /// Whether it starts from the values in a case, and not from its text.
    pub fn has_values(&self) -> bool {
        matches!(self.start, Start::Values(_))
    }

    /// Whether it gives a case just as the challenge has it.
    pub fn is_plain(&self) -> bool {
        self.steps.is_empty() && !self.has_values()
    }

    /// Whether a failure under it is likely to be its own doing.
    pub fn is_far_fetched(&self) -> bool {
        self.is_one_string()
            || self.is_deceptive
            || self.steps.iter().any(|step| step.is_far_fetched())
    }

    fn is_one_string(&self) -> bool {
        matches!(&self.start, Start::Values(own) if own.is_one_string())
    }

    /// Whether it changes what an input means, so that passing one case shows nothing.
    pub fn is_wild(&self) -> bool {
        self.may_hide_a_slip()
            || self.is_one_string() && !self.steps.is_empty() && self.is_function()
    }

    pub fn reorders(&self) -> bool {
        self.steps.iter().any(|step| step.reorders())
    }

    pub fn may_hide_a_slip(&self) -> bool {
        self.steps.iter().any(|step| step.may_hide_a_slip())
    }

    pub(super) fn freedoms(&self) -> impl Iterator<Item = Freedom> {
        self.steps.iter().filter_map(|step| step.freedom())
    }

    /// Whether it has a step with the same words as this one.
    pub fn has(&self, step: &dyn Step) -> bool {
        self.steps.iter().any(|own| own.words() == step.words())
    }

    pub fn further_terms(&self) -> Option<usize> {
        self.steps
            .iter()
            .rev()
            .find_map(|step| step.further_terms())
    }

    /// Whether the submission gets no input, and gives all terms of a sequence.
    pub fn is_endless(&self) -> bool {
        self.further_terms().is_some()
    }

    pub fn puzzle_format(&self) -> Option<&'static str> {
        match self.start {
            Start::Puzzle(name) => Some(name),
            _ => None,
        }
    }

    /// What is unusual about it, in plain words. A sidecar pins it by the same words.
    pub fn words(&self) -> Option<String> {
        let start = match &self.start {
            Start::Values(notation) => notation.words(),
            _ => self.puzzle_format().map(str::to_owned),
        };
        let words = start
            .into_iter()
            .chain(self.steps.iter().map(|step| step.words()));
        Some(Vec::from_iter(words).join(", ")).filter(|words| !words.is_empty())
    }
}

impl PartialEq for InputFormat {
    fn eq(&self, other: &Self) -> bool {
        (self.channel, &self.start) == (other.channel, &other.start)
            && self.words() == other.words()
    }
}
