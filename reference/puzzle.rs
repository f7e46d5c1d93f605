//! What every puzzle gives the judge: inputs, a solver and a validator.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use super::detection::{Delivery, OtherFormats};
use super::drawing::Drawing;
use super::reading::Reading;
use super::rng::Rng;

/// How long a solver may search unless it is told otherwise.
pub const DEFAULT_BUDGET: Duration = Duration::from_secs(60);

/// A kind of puzzle.
pub trait Puzzle: Sync {
    fn about(&self) -> &'static About;

    /// Reads one input, in any spelling that the rules allow. Line ends are LF.
    fn parse(&self, text: &str) -> Result<Box<dyn Instance>, PuzzleError>;

    /// A random input, which depends on `size` and `rng` alone.
    fn generate(&self, size: u32, rng: &mut Rng) -> Result<Box<dyn Instance>, PuzzleError>;

    /// The formats that `judge run` detects beyond those of [`About`].
    fn other_formats(&self) -> &'static OtherFormats {
        &OtherFormats::NONE
    }

    /// Whether a mistake in the usual format would look just like the learnt one of these words.
    fn may_be_a_slip(&self, _format: &str) -> bool {
        false
    }
}

impl dyn Puzzle + '_ {
    /// The names of all its input formats, the usual one first.
    pub(crate) fn input_names(&self) -> Vec<&'static str> {
        let others = self.other_formats().inputs.iter().map(|other| &other.0);
        Vec::from_iter(self.about().input_formats.iter().chain(others).copied())
    }

    /// The names of all its output formats, the usual one first.
    pub(crate) fn output_names(&self) -> Vec<&'static str> {
        [self.about().output_formats, self.other_formats().outputs].concat()
    }

    /// How input in the format of this name reaches a submission.
    pub(crate) fn delivery(&self, format: &str) -> Delivery {
        let mut others = self.other_formats().inputs.iter();
        let other = others.find(|other| other.0 == format);
        other.map_or(Delivery::Text, |other| other.1)
    }
}

/// What a puzzle lets its contestants choose.
#[derive(Debug)]
pub struct About {
    /// Also its `kind` of checker.
    pub name: &'static str,
    /// What a size measures, as in "reach n=9".
    pub size_name: &'static str,
    /// The size of a random input when none is asked for.
    pub default_size: u32,
    /// The default comes first.
    pub input_formats: &'static [&'static str],
    /// The one, if any, in which a program that wants the default would read a huge size.
    pub deceptive_input: Option<&'static str>,
    /// The default comes first.
    pub output_formats: &'static [&'static str],
    /// Whether a function may stand in for a full program.
    pub takes_functions: bool,
    /// Whether the input may come as a command-line argument.
    pub takes_argument: bool,
    /// Whether output is judged as it comes, and so needs no limit.
    pub streams: bool,
    /// Whether a submission may declare direction marks and bring a demonstration input.
    pub takes_routes: bool,
}

/// One input of a puzzle.
pub trait Instance: Send + Sync {
    fn size(&self) -> u32;

    /// The text in one of [`About::input_formats`], with its final newline, or in one of the
    /// puzzle's other formats.
    fn input(&self, format: &str) -> String;

    /// What a function is called with: the first value always, the others if it takes them.
    fn arguments(&self) -> Vec<serde_json::Value> {
        Vec::new()
    }

    /// The same problem in disguise, by symmetry and relabelling.
    fn vary(&self, rng: &mut Rng) -> Box<dyn Instance>;

    /// Proves that this input is fit to be a case, and remembers what validators need of it.
    fn prove(&self, budget: Duration) -> Result<(), PuzzleError>;

    /// Writes the reference answer in the default output format; nothing if there is none.
    fn solve(&self, budget: Duration, out: &mut dyn Write) -> Result<(), PuzzleError>;

    /// Why this input will not do as a submission's demonstration, if it will not.
    fn reject_as_demo(&self) -> Option<Rejection> {
        None
    }

    /// A validator for one output.
    fn validator(&self, reading: Reading) -> Box<dyn Validator + '_>;

    /// A validator that learns the output's format, for a puzzle that has more than can be listed.
    /// `formats` are those that the cases before it left, and there are none for the first case.
    fn detector(&self, _formats: &[String], reading: Reading) -> Box<dyn Validator + '_> {
        self.validator(reading)
    }

    /// The part that matters of an input with more rows or columns than these, and where it lies.
    fn excerpt(&self, _rows: usize, _columns: usize) -> Option<(String, String)> {
        None
    }
}

/// Judges one output, piece by piece. Where the pieces are cut changes nothing.
pub trait Validator {
    /// Breaks once the output is wrong whatever follows; `finish` then says why.
    fn feed(&mut self, piece: &[u8]) -> ControlFlow<()>;

    /// Whether it has found a fault, though it may still read on a little to describe it.
    fn has_fault(&self) -> bool {
        false
    }

    /// The output has ended, or `feed` broke.
    fn finish(self: Box<Self>) -> Result<Finding, PuzzleError>;

    /// As `finish`, with the formats that a detector has learnt: all in which the output is right,
    /// or else the one in which it got furthest.
    fn finish_with_formats(self: Box<Self>) -> Result<(Finding, Vec<String>), PuzzleError> {
        Ok((self.finish()?, Vec::new()))
    }

    /// The program was cut off by a limit: how far it got, if that can be told.
    fn progress(self: Box<Self>) -> Option<(String, Vec<Drawing>)> {
        None
    }
}

/// What a validator made of an output.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// `None` is a pass.
    pub rejection: Option<Rejection>,
    /// Pictures of the output, right or wrong, bounded in size whatever was printed.
    pub drawings: Vec<Drawing>,
}

/// Why an output is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    /// Such as `hitori.duplicate`.
    pub reason: &'static str,
    /// One line: where, and what was expected.
    pub message: String,
    /// How far the output is from a right one. Of an output's readings, the nearest is reported.
    pub distance: u32,
}

impl Rejection {
    /// The distance of an output that could not be read at all.
    pub const UNREADABLE: u32 = u32::MAX;
    /// The least distance of an output of the wrong type.
    pub const MISTYPED: u32 = 1 << 30;

    /// A rejection of an output that was read, and is not compared with other readings.
    pub fn new(reason: &'static str, message: impl Into<String>) -> Self {
        Self {
            reason,
            message: message.into(),
            distance: 0,
        }
    }

    /// A rejection of an output that could not be read at all.
    pub fn unreadable(reason: &'static str, message: impl Into<String>) -> Self {
        Self {
            distance: Self::UNREADABLE,
            ..Self::new(reason, message)
        }
    }
}

/// The judge's own trouble with a puzzle; never a contestant's fault.
#[derive(Debug, thiserror::Error)]
pub enum PuzzleError {
    /// The text is not a puzzle, or a size is out of range. Names the place and the cause.
    #[error("{0}")]
    Malformed(String),
    /// The puzzle is well formed, but no answer can be given or proved. May span lines.
    #[error("{0}")]
    Unsolved(String),
    /// The answer could not be written.
    #[error(transparent)]
    Write(#[from] io::Error),
}
