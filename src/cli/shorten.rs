//! `judge shorten`.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result};

use super::output::{self, Exit};
use super::passing::passing;
use super::run::Options;
use super::subject::seconds;
use crate::amount::counted;
use crate::judging::{Shortened, shorten};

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
    let (time, found) = (Duration::from_secs_f64(args.seconds), OnceLock::new());
    let passed = passing(
        &args.file,
        &args.options,
        false,
        "it was not shortened",
        &|judged| {
            found.get_or_init(|| shorten(judged, time));
        },
    )?;
    let entry = match passed {
        Ok(passed) => passed,
        Err(exit) => return Ok(exit),
    };
    let Shortened {
        source,
        score,
        cases,
        made_up,
        was_cut,
    } = found.into_inner().context("no case was run")??;
    output::print(source)?;
    let (before, unit) = (entry.score, entry.metric.unit());
    let saved = match before - score {
        0 => format!("found nothing shorter than {}", counted(before, unit)),
        saved => format!("saved {}, from {before} to {score}", counted(saved, unit)),
    };
    output::note(format_args!(
        "\n{saved}{}\neach edit had to pass {} and agree with the original on {}; that is no proof, so read it before you post it",
        if was_cut {
            "; the time ran out, and more --seconds may find more"
        } else {
            ""
        },
        counted(cases, "case"),
        counted(made_up, "made-up input")
    ));
    Ok(Exit::Passed)
}
