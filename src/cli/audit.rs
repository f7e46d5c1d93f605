//! `judge audit`.

use std::path::Path;

use anyhow::{Result, ensure};
use colored::Color;
use itertools::chain;

use super::output::{self, Exit};
use super::session::Scope;
use super::subject::{Setup, cores, drawn_seed};
use crate::amount::counted;
use crate::judging::{Finding, Request, Session, Severity};
use crate::outcome::{Report, Settings, SubmissionReport, Verdict};
use crate::program::Workspace;
use crate::report::{text, words};
use crate::submission::discovery::{self, Entry};
use crate::submission::sidecar::Sidecar;
use crate::text::name_of;
use crate::{challenge, visible};

/// Check challenges for a setter's mistakes
///
/// The exit code is 2 if a challenge is faulty. Warnings do not change it.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge audit         every challenge of the contest's own
  judge audit sum")]
pub struct Args {
    /// Names or folders [default: those under challenges/]
    challenges: Vec<String>,
    /// Show what is wrong with secret cases too
    #[arg(long)]
    reveal: bool,
    #[command(flatten)]
    setup: Setup,
}

pub fn run(args: Args) -> Result<Exit> {
    let (config, mut names) = (args.setup.root.config()?, args.challenges);
    if names.is_empty() {
        names.extend(config.catalog.names_on_disk());
    }
    if names.is_empty() {
        ensure!(
            challenge::is_challenge(Path::new(".")),
            "nothing to audit: there is no challenge here; name one, as in `judge audit hitori`"
        );
        names.push(".".to_owned());
    }
    let faulty = audit(&names, &args.setup, args.reveal, false)?;
    let seed = args.setup.seed.or(config.seed).unwrap_or_else(drawn_seed);
    let audited = counted(names.len(), "challenge");
    let tally = format!("\n{audited} audited, {faulty} faulty, seed {seed}\n");
    output::print(tally)?;
    Ok(Exit::Trouble.only_if(faulty > 0))
}

/// Shows the findings on each challenge, and tells how many are faulty. They are audited one after
/// another, so that only one's cases are in memory.
pub fn audit(names: &[String], setup: &Setup, reveal: bool, to_stderr: bool) -> Result<usize> {
    let (config, here) = (setup.root.config()?, std::env::current_dir()?);
    let folder = (config.root.as_ref().unwrap_or(&here)).join(discovery::FOLDER);
    let folder = folder.strip_prefix(&here).unwrap_or(&folder).to_owned();
    let scope = Scope::new(&config, Vec::from_iter(folder.is_dir().then_some(folder)));
    let mut known_bad = scope.entries()?;
    known_bad.retain(|entry| {
        let expected = Sidecar::load(&entry.path).map(|sidecar| sidecar.expect);
        matches!(expected, Ok(Some(expected)) if expected.verdict != Verdict::Pass)
    });
    let seed = setup.seed.or(config.seed).unwrap_or_else(drawn_seed);
    let hidden = chain(scope.paths, scope.catalog.folder).collect();
    let mut session = Session::new(Workspace::new(config, setup.sandbox, hidden), seed, cores())?;

    let mut faulty = 0;
    for wanted in names {
        let (name, mut findings) = session.audit(wanted, reveal);
        let is_own = |it: &&Entry| it.challenge.iter().any(|it| it.eq_ignore_ascii_case(&name));
        let entries = Vec::from_iter(known_bad.iter().filter(is_own).cloned());
        if !entries.is_empty() && !findings.iter().any(is_fault) {
            let report = session.run(Request {
                entries: &entries,
                challenge: Some(wanted),
                settings: &Settings {
                    reveal,
                    ..Settings::default()
                },
                shard: None,
                complete: &|_, _| {},
                abandoned: &false.into(),
                witness: &|_| {},
                listener: &|_| {},
            })?;
            findings.extend((report.submissions.iter()).filter_map(|it| surprise(it, &report)));
            findings.sort_by_key(|finding| finding.severity);
        }
        faulty += usize::from(findings.iter().any(is_fault));
        match to_stderr {
            true => output::note(lines(wanted, &findings, false).trim_end()),
            false => output::print(lines(wanted, &findings, output::has_colour()))?,
        }
    }
    Ok(faulty)
}

fn lines(challenge: &str, findings: &[Finding], colour: bool) -> String {
    let label = match findings.iter().any(is_fault) {
        true => text::paint("FAULTY", Some(Color::Red), colour),
        false => text::paint("SOUND ", Some(Color::Green), colour),
    };
    let mut out = format!("{label}  {}\n", visible::line(challenge));
    for it in findings {
        let mut start = if is_fault(it) { "fault:" } else { "warning:" };
        for line in it.message.lines().map(visible::line) {
            out += &format!("        {start} {line}\n");
            start = " ";
        }
    }
    out
}

/// A known-bad program that does not fail as its sidecar says.
fn surprise(entry: &SubmissionReport, report: &Report) -> Option<Finding> {
    let verdict = entry.verdict.name();
    let summary = words::summary(entry, &report.challenges);
    let (severity, fate) = match entry.verdict {
        _ if entry.as_expected() => return None,
        Verdict::Pass => (Severity::Fault, "passes; add a case that it fails".into()),
        _ => (Severity::Warning, format!("gets `{verdict}`, {summary}")),
    };
    let path = name_of(entry.path.as_ref());
    let message = format!("the known-bad program {path} {fate}");
    Some(Finding { severity, message })
}

fn is_fault(finding: &Finding) -> bool {
    finding.severity == Severity::Fault
}
