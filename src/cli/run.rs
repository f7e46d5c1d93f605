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
use super::save::Lesson;
use super::since::Since;
use super::subject::{Words, flag_words, tolerance};
use super::{save, watch};
use crate::outcome::{Allowance, Event, Report, Settings, Shard};
use crate::report::Format;
use crate::text::digest::Digest;

const MOST_INPUTS: u64 = 1_000_000;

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
    options: Options,
    /// Exit with 0, not 2, when the contest has no submission yet
    #[arg(long)]
    allow_empty: bool,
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

/// The flags that `post` and `shorten` take too.
#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub judging: Judging,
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
    /// With --against, also try N made-up inputs that are shaped like the written ones
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    fuzz: Option<u32>,
    /// With --against, also try every integer from A to B as the input
    #[arg(long, value_name = "A..B", allow_hyphen_values = true, value_parser = range)]
    inputs: Option<(i64, i64)>,
    /// Flags for the interpreter or the compiler [default: the sidecar's]
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, value_parser = flag_words)]
    flags: Option<Words>,
    /// Let a number be off by this much, or by this fraction of it
    #[arg(long, value_name = "T", value_parser = tolerance)]
    tolerance: Option<f64>,
    /// Let the outermost list of an output come in any order
    #[arg(long)]
    any_order: bool,
    /// Let letters be in either case
    #[arg(long)]
    ignore_case: bool,
    /// Take the cases as the terms of a sequence
    #[arg(long)]
    sequence: bool,
    /// Let an answer do this, as its post does; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    allow: Vec<Allowance>,
    /// Show a table of the cases, their stderr and debug output, and the sidecar lines that would pin the convention
    #[arg(short, long)]
    verbose: bool,
    /// Show secret cases, and the messages that may quote a hidden source
    #[arg(long)]
    reveal: bool,
}

impl Options {
    pub fn settings(&self) -> Settings {
        Settings {
            quick: self.quick,
            keep_going: self.keep_going,
            skip_missing: self.skip_missing,
            cases: self.cases.clone(),
            fuzz: self.fuzz.map(|count| count as usize),
            inputs: self.inputs,
            flags: self.flags.clone(),
            tolerance: self.tolerance,
            any_order: self.any_order,
            ignore_case: self.ignore_case,
            sequence: self.sequence,
            allow: self.allow.iter().copied().collect(),
            verbose: self.verbose,
            reveal: self.reveal,
            ..self.judging.settings()
        }
    }
}

pub fn run(args: Args) -> Result<Exit> {
    args.publish.check()?;
    let (settings, mut judging) = (args.options.settings(), args.options.judging);
    judging.may_be_empty = args.allow_empty || args.publish.is_for_page();
    judging.lists_unentered = args.publish.is_for_page() || args.publish.format == Format::Json;
    let mut audited = Exit::Passed;
    let (mut session, not_accepted) = match &args.since.revision {
        None => (judging.open(&args.paths)?, Vec::new()),
        Some(revision) => {
            let work = args.since.work(revision, &judging, &args.paths)?;
            if work.entries.is_empty() && work.refused.is_empty() {
                output::note("the change leaves no entry to judge");
            }
            let session = judging.open_for(work.config, Vec::new(), work.entries, None)?;
            audited = audit_changed(&work.audited, &judging, session.seed, settings.reveal)?;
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
    let lesson = Lesson::default();
    let mut report = judge(&mut session, &settings, &args.publish, &live, &lesson)?;
    let mut confirmed = Ok(false);
    if args.save {
        confirmed = live.pause(|| save::save(&report, &session.scope, &lesson));
        args.publish.spare(&session.entries)?;
    }
    if matches!(confirmed, Ok(true)) {
        report = judge(&mut session, &settings, &args.publish, &live, &lesson)?;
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
    lesson: &Lesson,
) -> Result<Report> {
    let refused = AtomicBool::new(false);
    let listener = |event: Event| {
        // The challenges have been read by now, and no time has gone into judging.
        if matches!(event, Event::Started { .. }) {
            refused.store(publish.check().is_err(), Relaxed);
        }
        live.hear(event)
    };
    let report = session.run(settings, &refused, &listener, &|judged| {
        lesson.learn(&judged)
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

fn range(text: &str) -> Result<(i64, i64), String> {
    match text.split("..").map(str::parse::<i64>).collect_tuple() {
        Some((Ok(a), Ok(b))) if a <= b && a.abs_diff(b) <= MOST_INPUTS => Ok((a, b)),
        _ => Err(format!(
            "give two integers, the lesser first and at most {MOST_INPUTS} apart, as in 1..100"
        )),
    }
}

fn shard(text: &str) -> Result<(u32, u32), &'static str> {
    let numbers = text.split('/').map(str::parse).collect_tuple();
    match numbers {
        Some((Ok(index), Ok(count))) if (1..=count).contains(&index) => Ok((index, count)),
        _ => Err("give I/N with I from 1 to N, as in 2/4"),
    }
}
