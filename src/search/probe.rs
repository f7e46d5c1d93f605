//! What a search is given, what it asks for, and what it is told.

use std::time::Duration;

use super::budget::Budget;
use crate::convention::{Arity, Channel, InputFormat, OutputFormat};
use crate::exec::Limits;
use crate::language::harness::Harness;
use crate::outcome::Verdict;
use crate::program::Run;
use crate::reference::Rejection;

/// The formats to search, and the cases to try them on. A case is known by its place.
pub struct Space<'a> {
    /// The channels of a full program whose other formats may be tried.
    pub programs: Vec<Channel>,
    /// The rest of a channel's formats, the likeliest first. They are screened on a few cases.
    pub others: &'a (dyn Fn(Channel, Arity) -> Vec<InputFormat> + Sync),
    /// A format again, with no limit on recursion.
    pub deeper: &'a (dyn Fn(&InputFormat) -> Option<InputFormat> + Sync),
    pub harness: Option<&'a Harness>,
    pub source: &'a [u8],
    pub limits: Limits,
    /// Whether calls may share a process.
    pub shares: bool,
    /// How many of the cases, which come first, are required.
    pub required: usize,
    /// A format that passes so many cases is plainly in the right channel.
    pub settling: usize,
    /// The first case that printing nothing fails.
    pub telling: Option<usize>,
    /// Whether a format that passes must show that it did not do so by chance.
    pub is_wary: bool,
    /// Whether the expected outputs are so alike that a wrong answer could match them by luck.
    pub are_alike: bool,
}

/// What to run next. A format is known by its number.
pub enum Probe {
    /// All cases in order, up to the first that does not pass.
    Run { format: usize, pause: Pause },
    /// Each format in turn on these cases, up to its first failure, while the search wants more.
    Screen {
        formats: Vec<usize>,
        cases: Vec<usize>,
        budget: Budget,
    },
    /// One case so many times, whatever comes of it, in the output formats that were left.
    Repeat {
        format: usize,
        case: usize,
        times: usize,
    },
}

/// When a run ends early, to be made again if no other format passes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pause {
    Never,
    /// After a case in which a program did nothing at all.
    IfIdle,
    /// In a function's first call, where its arguments were a guess.
    IfHanging,
}

/// How one format fared in a probe.
#[derive(Clone, Default)]
pub struct Trial {
    pub passed: usize,
    /// Whether what it passed is more than one answer for all cases would have.
    pub is_credible: bool,
    /// Whether it is no more than one of many guesses would have.
    pub may_be_luck: bool,
    pub failure: Option<Failure>,
    /// The flags with which it would have passed, if it needs a freedom that is not granted.
    pub flags: Option<String>,
    pub is_paused: bool,
    /// The longest time that a case took without meeting a limit.
    pub slowest: Duration,
    /// The time that it wasted, in time limits.
    pub wasted: f64,
}

/// What a failed case shows about how a source wants to be called.
#[derive(Clone)]
pub struct Failure {
    /// Its place among the cases.
    pub place: usize,
    pub verdict: Verdict,
    /// The format, the case and what is wrong: "as written, case 3 fails: expected 1, got 2".
    pub summary: String,
    pub run: Run,
    /// Whether standard input held something that it did not read.
    pub left_input: bool,
    pub was_silent: bool,
    /// The start of what it printed.
    pub printed: String,
    /// How far its output was from a right one.
    pub distance: u32,
    /// The format under which it came nearest.
    pub output: Option<OutputFormat>,
}

impl Failure {
    /// Whether it gave an answer that could be read.
    pub fn has_answer(&self) -> bool {
        self.distance < Rejection::UNREADABLE
    }

    /// Whether it read its input, and gave an answer of the right type.
    pub fn is_heard(&self) -> bool {
        self.is_typed() && !self.left_input
    }

    /// Whether it ran cleanly and gave an answer of the right type.
    pub fn is_typed(&self) -> bool {
        self.verdict == Verdict::Wrong && self.distance < Rejection::MISTYPED
    }
}

/// The format that fits, or else the nearest miss.
#[derive(Default)]
pub struct Choice {
    pub format: usize,
    /// How a plainer format failed, if the cases cannot prove that this one was meant.
    pub doubt: Option<String>,
    /// The flags with which the source would pass.
    pub flags: Option<String>,
    /// Whether another format passed, and then failed when a case was repeated.
    pub is_erratic: bool,
    /// What the harness made of a source that was most likely meant as a function.
    pub why_no_function: Option<String>,
}
