//! `judge post`.

use std::path::PathBuf;

use anyhow::Result;

use super::best;
use super::link::link;
use super::options::Options;
use super::output::{self, Exit};
use super::passing::if_passing;
use crate::judging::{Example, Judged};
use crate::outcome::SubmissionReport;
use crate::permalink::Post;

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
    let learn = |judged: &Judged| {
        let (example, challenge) = (Example::of(judged), &judged.plan.challenge);
        let case = |name: &str| challenge.cases.iter().find(|case| case.name == name);
        let keys = example.submission.sidecar.puzzle_keys();
        let shown = |puzzle| keys.shown_input(puzzle, |name| Some(&case(name)?.input));
        let demo = challenge.puzzle().and_then(shown).map(str::to_owned);
        (example, demo, challenge.extras_free)
    };
    let print = |entry: &SubmissionReport, (example, demo, extras_free)| {
        let warn = |reason| output::warn(format_args!("no link: {reason:#}"));
        let link = link(&example).map_err(warn).ok();
        for hint in &entry.hints {
            output::note(format_args!("hint: {hint}"));
        }
        let post = Post {
            submission: &example.submission,
            earlier: best::kept(&args.file, &example.submission),
            extras_free,
            usage: example.usage(entry.convention.as_deref()),
            demo,
            link,
        };
        output::print(post.markdown(entry.metric))
    };
    let or_else = "there is no post";
    if_passing(&args.file, &args.options, args.save, or_else, learn, print)
}
