//! `judge run`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, bail, ensure};
use clap::value_parser;
use itertools::Itertools;

use super::audit::Auditor;
use super::judging::{Judging, OpenSession};
use super::live::Live;
use super::output::{self, Exit};
use super::publish::Publish;
use super::since::Since;
use super::subject::{Words, flag_words, tolerance};
use super::{save, watch};
use crate::outcome::{Allowance, Event, Report, Settings, Shard};
use crate::report::Format;
use crate::text::digest::Digest;

/// Judge submissions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge run a.py -c hitori            one file, in any folder
  judge run a.py -c hitori --watch    again on each save
  judge run a.py --any-order --save   so that a plain run does the same
  judge run                           everything under submissions/
  judge run a.py -c ./sum --against long.py --fuzz 500
  judge run --since main --author ada    what a pull request changes
  judge run --seed 7 --shard 1/4 --report json=1.json")]
pub struct Args {
    /// Files or folders [default: submissions/]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    judging: Judging,
    /// Run only the cases whose names match; may be repeated
    #[arg(long = "case", value_name = "GLOB")]
    cases: Vec<String>,
    /// Run only the required cases
    #[arg(long)]
    quick: bool,
    /// Go on past a submission's first failure
    #[arg(long)]
    keep_going: bool,
    /// Pass over submissions whose language is not installed
    #[arg(long)]
    skip_missing: bool,
    /// Exit with 0, not 2, when the contest has no submission yet
    #[arg(long)]
    allow_empty: bool,
    /// With --against, also try N made-up inputs that are shaped like the written ones
    #[arg(long, value_name = "N", requires = "against", value_parser = value_parser!(u32).range(1..=100_000))]
    fuzz: Option<u32>,
    /// Flags for the interpreter or the compiler [default: the sidecar's]
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, value_parser = flag_words)]
    flags: Option<Words>,
    /// Let a number be off by this much, or by this fraction of it
    #[arg(long, value_name = "T", value_parser = tolerance)]
    tolerance: Option<f64>,
    /// Let the outermost list of an output come in any order
    #[arg(long)]
    any_order: bool,
    /// Take the cases as the terms of a sequence
    #[arg(long)]
    sequence: bool,
    /// Let an answer do this, as its post does; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    allow: Vec<Allowance>,
    /// On a pass, show the sidecar lines that would pin its convention, and stderr and debug output
    #[arg(short, long)]
    verbose: bool,
    /// Show secret cases, and the messages that may quote a hidden source
    #[arg(long)]
    reveal: bool,
    /// Write this run's flags and the convention that fitted to the sidecar and challenge.toml
    #[arg(long, conflicts_with_all = ["watch", "shard", "since"])]
    save: bool,
    /// Judge again on each save
    #[arg(long, conflicts_with_all = ["shard", "format"])]
    watch: bool,
    /// Judge only the Ith of N parts of the submissions; needs a seed
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(u32, u32)>,
    #[command(flatten)]
    since: Since,
    #[command(flatten)]
    publish: Publish,
}

pub fn run(mut args: Args) -> Result<Exit> {
    args.publish.check()?;
    args.judging.may_be_empty = args.allow_empty || args.publish.is_for_page();
    args.judging.lists_unentered =
        args.publish.is_for_page() || args.publish.format == Format::Json;
    let settings = Settings {
        quick: args.quick,
        keep_going: args.keep_going,
        skip_missing: args.skip_missing,
        cases: args.cases,
        fuzz: args.fuzz.map(|count| count as usize),
        flags: args.flags,
        tolerance: args.tolerance,
        any_order: args.any_order,
        sequence: args.sequence,
        allow: args.allow.into_iter().collect(),
        verbose: args.verbose,
        reveal: args.reveal,
        ..args.judging.settings()
    };
    let mut audited = Exit::Passed;
    let (mut session, not_accepted) = match &args.since.revision {
        None => (args.judging.open(&args.paths)?, Vec::new()),
        Some(revision) => {
            let work = args.since.work(revision, &args.judging, &args.paths)?;
            if work.entries.is_empty() && work.refused.is_empty() {
                output::note("the change leaves no entry to judge");
            }
            let session = (args.judging).open_for(work.config, Vec::new(), work.entries, None)?;
            audited = audit_changed(&work.audited, &args.judging, session.seed, args.reveal)?;
            (session, work.refused)
        }
    };
    args.publish.spare(&session.entries)?;
    if args.watch {
        return watch::run(session, &settings, &args.publish);
    }
    if let Some((index, count)) = args.shard {
        split(&mut session, index, count)?;
    }
    if args.save {
        save::check(&session.entries)?;
    }
    // Under --save, the first verdict may not be the last.
    let is_live = args.publish.format == Format::Text && !args.save;
    let live = if is_live {
        Live::printing(session.seed, &session.entries, &settings)
    } else {
        Live::silent()
    };
    let mut report = judge(&mut session, &settings, &args.publish, &live)?;
    let mut confirmed = Ok(false);
    if args.save {
        confirmed = live.pause(|| save::save(&report, &session.scope));
        args.publish.spare(&session.entries)?;
    }
    if matches!(confirmed, Ok(true)) {
        report = judge(&mut session, &settings, &args.publish, &live)?;
    }
    for submission in not_accepted {
        live.hear(Event::Judged(&submission));
        report.submissions.push(submission);
    }
    let is_new_contest = session.is_new_contest;
    // The cases may be many, and are of no more use while the reports are made.
    drop(session);
    let printed = live.close(&report);
    if is_live {
        args.publish.save(&report)
    } else {
        args.publish.write(&report)
    }
    .and(printed)
    .and(confirmed)?;
    ensure!(
        args.allow_empty || !is_new_contest,
        "nothing to judge, so the report lists only the challenges; add --allow-empty if that is meant"
    );
    Ok(Exit::of(&report).max(audited))
}

/// Judges the entries, unless a report would overwrite a file of their challenges.
fn judge(
    session: &mut OpenSession,
    settings: &Settings,
    publish: &Publish,
    live: &Live,
) -> Result<Report> {
    let refused = AtomicBool::new(false);
    let report = session.run(settings, &refused, &|event| {
        // The challenges have been read by now, and no time has gone into judging.
        if matches!(event, Event::Started { .. }) {
            refused.store(publish.check().is_err(), Relaxed);
        }
        live.hear(event)
    })?;
    if refused.into_inner() {
        publish.check()?;
        bail!("a file named by --report changed as the run began");
    }
    Ok(report)
}

/// The findings go to standard error, since standard output may be a report for a program.
fn audit_changed(names: &[String], flags: &Judging, seed: u64, reveal: bool) -> Result<Exit> {
    if names.is_empty() {
        return Ok(Exit::Passed);
    }
    let mut auditor = Auditor::new(&flags.root, flags.sandbox, Some(seed), reveal)?;
    let faulty = auditor.audit_all(names, false, |lines| {
        output::note(lines.trim_end());
        Ok(())
    })?;
    Ok(Exit::Trouble.only_if(faulty > 0))
}

/// Deals the entries out in order of path, which is the same on every machine.
fn split(session: &mut OpenSession, index: u32, count: u32) -> Result<()> {
    ensure!(
        session.is_seeded,
        "--shard needs --seed, so that every shard gets the same cases"
    );
    let mut roster = Digest::default();
    for entry in &session.entries {
        roster.add(entry.path.as_os_str().as_encoded_bytes());
    }
    session.shard = Some(Shard {
        index,
        count,
        roster: roster.finish(),
    });
    let from_first = session.entries.drain(..).skip(index as usize - 1);
    session.entries = from_first.step_by(count as usize).collect();
    Ok(())
}

fn shard(text: &str) -> Result<(u32, u32), &'static str> {
    let numbers = text.split('/').map(str::parse).collect_tuple();
    match numbers {
        Some((Ok(index), Ok(count))) if (1..=count).contains(&index) => Ok((index, count)),
        _ => Err("give I/N with I from 1 to N, as in 2/4"),
    }
}
