//! `judge post`.

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Context, Result};

use super::best;
use super::link::link;
use super::output::{self, Exit};
use super::passing::passing;
use super::run::Options;
use crate::challenge::Challenge;
use crate::judging::Example;
use crate::permalink::Post;
use crate::submission::sidecar::Sidecar;

/// Judge a submission and, if it passes, print it as an answer for Code Golf Stack Exchange
///
/// The answer has a heading with the count, the code, how it takes input and gives output, and a
/// link that runs it on the cases.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge post submissions/hitori/ada.rb
  judge post a.py -c desert > answer.md")]
pub struct Args {
    /// The source
    file: PathBuf,
    #[command(flatten)]
    options: Options,
    /// Write this run's flags and the convention that fitted to the sidecar and challenge.toml
    #[arg(long)]
    save: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let found = OnceLock::new();
    let passed = passing(
        &args.file,
        &args.options,
        args.save,
        "there is no post",
        &|judged| {
            let (example, challenge) = (Example::of(judged), &judged.plan.challenge);
            let demo = shown_input(challenge, &example.submission.sidecar).map(str::to_owned);
            found.get_or_init(|| (example, demo, challenge.extras_free));
        },
    )?;
    let entry = match passed {
        Ok(entry) => entry,
        Err(exit) => return Ok(exit),
    };
    let (example, demo, extras_free) = found.into_inner().context("no case was run")?;
    let link = link(&example)
        .inspect_err(|reason| output::warn(format_args!("no link: {reason:#}")))
        .ok();
    for hint in &entry.hints {
        output::note(format_args!("hint: {hint}"));
    }
    let post = Post {
        submission: &example.submission,
        earlier: &best::kept(&args.file, &example.submission),
        extras_free,
        usage: &example.usage(entry.convention.as_deref()),
        demo: demo.as_deref(),
        link: link.as_ref(),
    };
    output::print(post.markdown(entry.metric))?;
    Ok(Exit::Passed)
}

/// The input that the puzzle wants a post to show, if it wants one.
fn shown_input<'a>(challenge: &'a Challenge, sidecar: &'a Sidecar) -> Option<&'a str> {
    let input_of = |name: &str| {
        let case = challenge.cases.iter().find(|case| case.name == name)?;
        Some(case.input.as_str())
    };
    (sidecar.puzzle_keys()).shown_input(challenge.puzzle()?, input_of)
}
