//! `judge run`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::live::Live;
use super::options::Options;
use super::output::Exit;
use super::publish::Publish;
use super::session::{OpenSession, Witness};
use super::since::Since;
use super::{save, watch};
use crate::outcome::{Event, Report, Shard};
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

pub fn run(mut args: Args) -> Result<Exit> {
    let (publish, options) = (&args.publish, &mut args.options);
    publish.check()?;
    options.may_be_empty = args.allow_empty || publish.is_for_page();
    options.lists_unentered = publish.is_for_page() || publish.format == Format::Json;
    let (mut session, audited) = match &args.since.revision {
        None => (OpenSession::find(options, &args.paths)?, Exit::Passed),
        Some(revision) => args.since.open(revision, options, &args.paths)?,
    };
    publish.spare(&session.entries)?;
    if args.watch {
        return watch::run(session, publish);
    }
    if let Some((index, count)) = args.shard {
        split(&mut session, index, count)?;
    }
    // Under --save, the first verdict may not be the last.
    let is_live = publish.format == Format::Text && !args.save;
    let (report, mishap) = if args.save {
        let judged = save::judge_and_save(&mut session, &|session, witness| {
            judge(session, publish, &Live::silent(), witness)
        })?;
        publish.spare(&session.entries)?;
        judged
    } else {
        let live = match is_live {
            true => Live::printing(&session),
            false => Live::silent(),
        };
        let report = judge(&mut session, publish, &live, &|_| {})?;
        let printed = live.close(&report);
        (report, printed)
    };
    let is_new_contest = session.is_new_contest;
    // The cases may be many, and are of no more use while the reports are made.
    drop(session);
    publish.write(&report, !is_live).and(mishap)?;
    ensure!(
        args.allow_empty || !is_new_contest,
        "nothing to judge, so the report lists only the challenges; add --allow-empty if that is meant"
    );
    Ok(Exit::of(&report).max(audited))
}

/// Judges the entries, unless a report would overwrite a file of their challenges.
fn judge(open: &mut OpenSession, to: &Publish, live: &Live, witness: Witness) -> Result<Report> {
    let refused = AtomicBool::new(false);
    let listener = |event: Event| {
        // The challenges have been read by now, and no time has gone into judging.
        if matches!(event, Event::Started { .. }) {
            refused.store(to.check().is_err(), Relaxed);
        }
        live.hear(event)
    };
    let report = open.run(&open.options.settings, &refused, &listener, witness)?;
    if refused.into_inner() {
        to.check()?;
        bail!("a file named by --report changed as the run began");
    }
    Ok(report)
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
    match text.split('/').map(str::parse).collect_tuple() {
        Some((Ok(index), Ok(count))) if (1..=count).contains(&index) => Ok((index, count)),
        _ => Err("give I/N with I from 1 to N, as in 2/4"),
    }
}
