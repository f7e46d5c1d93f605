//! `judge post`.

use std::path::PathBuf;
use std::slice;

use anyhow::{Result, bail, ensure};

use super::judging::Judging;
use super::link::link;
use super::output::{self, Exit};
use crate::challenge::Challenge;
use crate::outcome::Verdict;
use crate::permalink::Post;
use crate::report::text;
use crate::submission::Submission;
use crate::submission::sidecar::{SOURCE_LIMIT, Sidecar};
use crate::text::name_of;

/// Judge a submission and, if it passes, print it as an answer for Code Golf Stack Exchange
///
/// The answer has a heading with the count, the code, and a link that runs it on one case.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge post submissions/hitori/ada.rb
  judge post a.py -c desert > answer.md")]
pub struct Args {
    /// The source
    file: PathBuf,
    #[command(flatten)]
    judging: Judging,
}

pub fn run(args: Args) -> Result<Exit> {
    let name = name_of(&args.file);
    ensure!(
        !args.file.is_dir(),
        "{name} is a folder; a post is of one file"
    );
    let mut open = args.judging.open(slice::from_ref(&args.file))?;
    open.session.keep_example();
    let report = open.run_quietly()?;
    let [entry] = &report.submissions[..] else {
        bail!("{name} is not one submission");
    };
    if entry.verdict != Verdict::Pass {
        output::note(text::render(&report, false).trim_end());
        let why = match entry.verdict {
            Verdict::Unconfirmed => "is unconfirmed until `judge run --save` pins its convention",
            _ => "did not pass",
        };
        output::note(format_args!("{name} {why}, so there is no post"));
        return Ok(Exit::of(&report).max(Exit::Failed));
    }
    let config = args.judging.root.config()?;
    let language = entry.language.as_deref().unwrap_or_default();
    let mut submission = Submission {
        language: config.languages.find(language)?.clone(),
        sidecar: Sidecar::load(entry.path.as_ref())?,
        source: match entry.source_hidden {
            true => crate::text::read_bytes(entry.path.as_ref(), SOURCE_LIMIT)?,
            false => entry.exact_source(),
        },
    };
    submission.sidecar.driver = (report.settings.driver.clone()).or(submission.sidecar.driver);
    let challenge = open.scope.challenge_of(entry, &report.settings)?;
    let function = submission.declare(&challenge)?.function;
    let link = link(&submission, function.as_ref(), open.session.example())
        .inspect_err(|reason| output::warn(format_args!("no link: {reason:#}")))
        .ok();
    for hint in &entry.hints {
        output::note(format_args!("hint: {hint}"));
    }
    let post = Post {
        submission: &submission,
        extras_free: challenge.extras_free,
        demo: shown_input(&challenge, &submission.sidecar),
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
