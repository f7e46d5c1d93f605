//! Judges the one file of `post` or `shorten`, which go on only if it passes.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, bail, ensure};

use super::live::Live;
use super::output::{self, Exit};
use super::run::Options;
use super::save::{self, Lesson};
use crate::judging::Judged;
use crate::outcome::{SubmissionReport, Verdict};
use crate::report::text;
use crate::text::name_of;

/// The report of a pass, or else the exit code, once the failure and its `consequence` are shown.
pub fn passing(
    file: &Path,
    options: &Options,
    saves: bool,
    consequence: &str,
    on_pass: &(dyn Fn(&Judged) + Sync),
) -> Result<Result<SubmissionReport, Exit>> {
    let name = name_of(file);
    ensure!(!file.is_dir(), "{name} is a folder; give one file");
    let (mut open, settings) = (
        options.judging.open(&[file.to_owned()])?,
        options.settings(),
    );
    let (scope, lesson) = (open.scope.clone(), Lesson::default());
    if saves {
        save::check(&open.entries)?;
    }
    let mut judge = || {
        let live = Live::silent();
        open.run(
            &settings,
            &AtomicBool::new(false),
            &|event| live.hear(event),
            &|judged| {
                lesson.learn(&judged);
                if judged.has_passed {
                    on_pass(&judged);
                }
            },
        )
    };
    let mut report = judge()?;
    if saves && save::save(&report, &scope, &lesson)? {
        report = judge()?;
    }
    let [entry] = &report.submissions[..] else {
        bail!("{name} is not one submission");
    };
    if entry.verdict != Verdict::Pass || settings.verbose || settings.narrowed() {
        output::note(text::render(&report, false).trim_end());
    }
    let why = match entry.verdict {
        Verdict::Pass => return Ok(Ok(entry.clone())),
        Verdict::Unconfirmed => "is unconfirmed until `judge run --save` pins its convention",
        _ => "did not pass",
    };
    output::note(format_args!("{name} {why}, so {consequence}"));
    Ok(Err(Exit::of(&report).max(Exit::Failed)))
}
