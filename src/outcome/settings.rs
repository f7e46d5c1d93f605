//! The flags that bear on verdicts, which a report records. Their comments are their help.

use clap::builder::RangedU64ValueParser as Within;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::allowance::Allowance;

/// In seconds.
pub const LONGEST_TIME_LIMIT: f64 = 86_400.0;
/// In MiB.
pub const LARGEST_MEMORY_LIMIT: u64 = 1 << 20;
pub const MOST_REPEATS: usize = 100_000;
const MOST_INPUTS: u64 = 1_000_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
pub struct Settings {
    /// Make the stretch cases required
    #[arg(long)]
    pub strict: bool,
    /// Run only the required cases
    #[arg(long)]
    pub quick: bool,
    /// Go on past a submission's first failure
    #[arg(long)]
    pub keep_going: bool,
    /// Pass over submissions whose language is not installed
    #[arg(long)]
    pub skip_missing: bool,
    /// Show secret cases, and the messages that may quote a hidden source
    #[arg(long)]
    #[serde(default)]
    pub reveal: bool,
    /// Run only the cases whose names match; may be repeated
    #[arg(long = "case", value_name = "GLOB")]
    pub cases: Vec<String>,
    /// CPU time a case [default: the challenge's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<f64>,
    /// Memory a case [default: the challenge's]
    #[arg(long, value_name = "MIB", value_parser = Within::<u64>::from(1..=LARGEST_MEMORY_LIMIT))]
    pub memory_limit: Option<u64>,
    /// The language [default: by the sidecar or the extension]
    #[arg(long, value_name = "LANGUAGE")]
    pub lang: Option<String>,
    /// Take the outputs that are not written down from this ungolfed version
    #[arg(long, value_name = "FILE")]
    pub against: Option<String>,
    /// With --against, also try N made-up inputs that are shaped like the written ones
    #[arg(long, value_name = "N", value_parser = Within::<usize>::from(1..=100_000))]
    pub fuzz: Option<usize>,
    /// With --against, also try every integer from A to B as the input
    #[arg(long, value_name = "A..B", allow_hyphen_values = true, value_parser = range)]
    pub inputs: Option<(i64, i64)>,
    /// A function that gets the inputs and an output, and says whether that is right
    #[arg(long, value_name = "FILE")]
    pub valid: Option<String>,
    /// For random outputs: run each case N times; all outputs must be right, and must vary
    #[arg(long, value_name = "N", value_parser = Within::<usize>::from(2..=MOST_REPEATS as u64))]
    pub repeat: Option<usize>,
    /// Flags for the interpreter or the compiler [default: the sidecar's]
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, value_parser = flag_words)]
    pub flags: Option<Words>,
    /// A function to call in the answer's place, which calls the answer as f
    #[arg(long, value_name = "CODE", allow_hyphen_values = true)]
    pub driver: Option<String>,
    /// Let a number be off by this much, or by this fraction of it
    #[arg(long, value_name = "T", value_parser = tolerance)]
    pub tolerance: Option<f64>,
    /// Let the outermost list of an output come in any order
    #[arg(long)]
    #[serde(default)]
    pub any_order: bool,
    /// Take the cases as the terms of a sequence
    #[arg(long)]
    #[serde(default)]
    pub sequence: bool,
    /// Let letters be in either case
    #[arg(long)]
    #[serde(default)]
    pub ignore_case: bool,
    /// Let an answer do this, as its post does; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    #[serde(default)]
    pub allow: Vec<Allowance>,
    /// Show a table of the cases, their stderr and debug output, and the sidecar lines that would pin the convention
    #[arg(short, long)]
    #[serde(default)]
    pub verbose: bool,
}

impl Settings {
    /// Whether some cases were left out. Such a run is never ranked.
    pub fn narrowed(&self) -> bool {
        self.quick || !self.cases.is_empty()
    }
}

pub fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok();
    let seconds = seconds.filter(|it| (0.001..=LONGEST_TIME_LIMIT).contains(it));
    seconds.ok_or_else(|| format!("give a number of seconds from 0.001 to {LONGEST_TIME_LIMIT}"))
}

pub fn tolerance(text: &str) -> Result<f64, &'static str> {
    let given = text.parse().ok().filter(|it| (0.0..1.0).contains(it));
    given.ok_or("give a number from 0 to below 1, as in 1e-6, since it is a fraction too")
}

/// Several words in one value of a flag. Under this name, clap does not take them for repeats of it.
pub type Words = Vec<String>;

/// The flags in a text such as `-p -l`, split as a shell would.
pub fn flag_words(text: &str) -> Result<Words, &'static str> {
    let words = shlex::split(text).ok_or("a quote is not closed")?;
    // An empty flag would tell the program something for nothing.
    let is_usable = words.iter().all(|word| !word.is_empty());
    is_usable.then_some(words).ok_or("a flag cannot be empty")
}

fn range(text: &str) -> Result<(i64, i64), String> {
    match text.split("..").map(str::parse::<i64>).collect_tuple() {
        Some((Ok(a), Ok(b))) if a <= b && a.abs_diff(b) <= MOST_INPUTS => Ok((a, b)),
        _ => Err(format!(
            "give two integers, the lesser first and at most {MOST_INPUTS} apart, as in 1..100"
        )),
    }
}
