//! `judge audit`.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, ensure};
use itertools::chain;

use super::output::{self, Exit};
use super::subject::{Root, cores, draw_seed, seed_parser};
use crate::amount::counted;
use crate::challenge;
use crate::judging::{Finding, Request, Session, Severity};
use crate::outcome::{Report, Settings, SubmissionReport, Verdict};
use crate::program::{SandboxMode, Workspace};
use crate::report::{text, words};
use crate::submission::discovery::{self, Entry, discover};
use crate::submission::sidecar::Sidecar;
use crate::text::name_of;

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
    /// The seed of the random cases [default: the contest's, or a new one]
    #[arg(long, value_name = "N", value_parser = seed_parser())]
    seed: Option<u64>,
    /// Show what is wrong with secret cases too
    #[arg(long)]
    reveal: bool,
    /// Whether to confine the known-bad programs
    #[arg(long, default_value = "auto", value_name = "MODE")]
    sandbox: SandboxMode,
    #[command(flatten)]
    root: Root,
}

/// Audits one challenge after another, so that only one's cases are in memory.
pub struct Auditor {
    session: Session,
    seed: u64,
    settings: Settings,
    /// The contest's submissions whose sidecars expect a failure.
    known_bad: Vec<Entry>,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut names = args.challenges;
    if names.is_empty() {
        names.extend(args.root.config()?.catalog.names_on_disk());
    }
    if names.is_empty() {
        ensure!(
            challenge::is_challenge(Path::new(".")),
            "nothing to audit: there is no challenge here; name one, as in `judge audit hitori`"
        );
        names.push(".".to_owned());
    }
    let mut auditor = Auditor::new(&args.root, args.sandbox, args.seed, args.reveal)?;
    let faulty = auditor.audit_all(&names, output::has_colour(), output::print)?;
    let (audited, seed) = (counted(names.len(), "challenge"), auditor.seed);
    output::print(format!(
        "\n{audited} audited, {faulty} faulty, seed {seed}\n"
    ))?;
    Ok(Exit::Trouble.only_if(faulty > 0))
}

impl Auditor {
    pub fn new(root: &Root, sandbox: SandboxMode, seed: Option<u64>, reveal: bool) -> Result<Self> {
        let config = root.config()?;
        let seed = seed.or(config.seed).map_or_else(draw_seed, Ok)?;
        let here = std::env::current_dir()?;
        let root = config.root.as_deref().unwrap_or(&here);
        let folder = root.join(discovery::FOLDER);
        let folder = folder.strip_prefix(&here).unwrap_or(&folder).to_owned();
        let folders = Vec::from_iter(folder.is_dir().then_some(folder));
        let mut known_bad = discover(&folders, config.root.as_deref())?;
        known_bad.retain(|entry| {
            let expected = Sidecar::load(&entry.path).map(|sidecar| sidecar.expect);
            matches!(expected, Ok(Some(verdict)) if verdict != Verdict::Pass)
        });
        discovery::place_by_name(&mut known_bad, &config.catalog);

        let hidden = chain(folders, config.catalog.folder.clone()).collect();
        Ok(Self {
            session: Session::new(Workspace::new(config, sandbox, hidden), seed, cores())?,
            seed,
            settings: Settings {
                reveal,
                ..Settings::default()
            },
            known_bad,
        })
    }

    /// Shows the findings on each challenge, and tells how many are faulty.
    pub fn audit_all(
        &mut self,
        names: &[String],
        colour: bool,
        show: fn(String) -> Result<()>,
    ) -> Result<usize> {
        let mut faulty = 0;
        for name in names {
            let findings = self.audit(name)?;
            faulty += usize::from(findings.iter().any(is_fault));
            let said = Vec::from_iter(findings.iter().map(|it| (is_fault(it), &*it.message)));
            show(text::audit_lines(name, &said, colour))?;
        }
        Ok(faulty)
    }

    /// `wanted` is a challenge's name or its path.
    fn audit(&mut self, wanted: &str) -> Result<Vec<Finding>> {
        let (name, mut findings) = self.session.audit(wanted, self.settings.reveal);
        let is_own = |entry: &&Entry| {
            (entry.challenge.as_ref()).is_some_and(|own| own.eq_ignore_ascii_case(&name))
        };
        let entries = Vec::from_iter(self.known_bad.iter().filter(is_own).cloned());
        if !entries.is_empty() && !findings.iter().any(is_fault) {
            let report = self.session.run(Request {
                entries: &entries,
                challenge: Some(wanted),
                settings: &self.settings,
                shard: None,
                again: &|_| String::new(),
                abandoned: &AtomicBool::new(false),
                witness: &|_| {},
                listener: &|_| {},
            })?;
            findings.extend((report.submissions.iter()).filter_map(|it| surprise(it, &report)));
            findings.sort_by_key(|finding| finding.severity);
        }
        Ok(findings)
    }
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
