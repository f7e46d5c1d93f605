//! `judge shorten`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::options::Options;
use super::output::{self, Exit};
use super::passing::if_passing;
use crate::amount::counted;
use crate::judging::{Judged, Shortened, shorten};
use crate::outcome::SubmissionReport;
use crate::outcome::settings::seconds;

/// Look for a shorter source that does the same, and print it; the file is not changed
///
/// It drops spaces, tokens and brackets, and renames. Each edit must pass the cases in the same
/// convention, and agree with the original on made-up inputs.
#[derive(clap::Args)]
#[command(after_help = "Example:
  judge shorten a.py > b.py")]
pub struct Args {
    /// The source
    file: PathBuf,
    /// Stop after so long, with the best so far
    #[arg(long, default_value = "30", value_parser = seconds)]
    seconds: f64,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: Args) -> Result<Exit> {
    let search = |judged: &Judged| shorten(judged, Duration::from_secs_f64(args.seconds));
    let or_else = "it was not shortened";
    if_passing(&args.file, &args.options, false, or_else, search, show)
}

fn show(entry: &SubmissionReport, found: Result<Shortened>) -> Result<()> {
    let found = found?;
    output::print(found.source)?;
    let (before, score, unit) = (entry.score, found.score, entry.metric.unit());
    let mut saved = match before - score {
        0 => format!("found nothing shorter than {}", counted(before, unit)),
        saved => format!("saved {}, from {before} to {score}", counted(saved, unit)),
    };
    if found.was_cut {
        saved += "; the time ran out, and more --seconds may find more";
    }
    output::note(format_args!(
        "\n{saved}\neach edit had to pass {} and agree with the original on {}; that is no proof, so read it before you post it",
        counted(found.cases, "case"),
        counted(found.made_up, "made-up input")
    ));
    Ok(())
}
