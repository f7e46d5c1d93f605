//! Judges the one file of `post` or `shorten`, which go on only if it passes.

use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result, bail, ensure};

use super::live::Live;
use super::options::Options;
use super::output::{self, Exit};
use super::save::judge_and_save;
use super::session::{OpenSession, Witness};
use crate::judging::Judged;
use crate::outcome::{SubmissionReport, Verdict};
use crate::report::text;
use crate::text::name_of;

/// Hands `go_on` the report of a pass, with what `learn` made of it while its cases were at hand.
/// A failure is shown instead, with its `consequence`.
pub fn if_passing<T: Send + Sync>(
    file: &Path,
    options: &Options,
    saves: bool,
    consequence: &str,
    learn: impl Fn(&Judged) -> T + Sync,
    go_on: impl FnOnce(&SubmissionReport, T) -> Result<()>,
) -> Result<Exit> {
    let (name, settings, learnt) = (name_of(file), &options.settings, OnceLock::new());
    ensure!(!file.is_dir(), "{name} is a folder; give one file");
    let judge = |session: &mut OpenSession, witness: Witness| {
        let live = Live::silent();
        session.run(settings, &false.into(), &|it| live.hear(it), &|judged| {
            witness(judged);
            if judged.has_passed {
                learnt.get_or_init(|| learn(judged));
            }
        })
    };
    let mut session = OpenSession::find(options, &[file.to_owned()])?;
    let report = match saves {
        true => judge_and_save(&mut session, &judge).and_then(|(it, saved)| saved.and(Ok(it)))?,
        false => judge(&mut session, &|_| {})?,
    };
    let [entry] = &report.submissions[..] else {
        bail!("{name} is not one submission");
    };
    if entry.verdict != Verdict::Pass || settings.verbose || settings.narrowed() {
        output::note(text::render(&report, false).trim_end());
    }
    let why = match entry.verdict {
        Verdict::Pass => {
            go_on(entry, learnt.into_inner().context("no case was run")?)?;
            return Ok(Exit::Passed);
        }
        Verdict::Unconfirmed => "is unconfirmed until `judge run --save` pins its convention",
        _ => "did not pass",
    };
    output::note(format_args!("{name} {why}, so {consequence}"));
    Ok(Exit::of(&report).max(Exit::Failed))
}
