//! `judge run --since`: judges what a change touches, under the rules of a pull request.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::audit::audit;
use super::options::Options;
use super::output::{self, Exit};
use super::session::{OpenSession, Scope};
use crate::config::Config;
use crate::history::{self, Refusal, Review};
use crate::outcome::{SubmissionReport, Verdict};
use crate::submission::discovery::{self, Entry};
use crate::text::name_of;

#[derive(clap::Args)]
#[command(next_help_heading = "Pull requests")]
pub struct Since {
    /// Judge only what has changed since this git revision
    #[arg(long = "since", id = "since", value_name = "REV", conflicts_with_all = ["watch", "shard", "challenge"])]
    pub revision: Option<String>,
    /// Refuse any change but to this contestant's entries
    #[arg(long, value_name = "LOGIN", requires = "since", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    author: Option<String>,
    /// Allow any change; audit the changed challenges, and judge their entries
    #[arg(long, requires = "since")]
    organiser: bool,
}

impl Since {
    /// Gets ready to judge the change, and audits the challenges that an organiser has changed.
    /// `paths` are folders of entries, besides `submissions/`.
    pub fn open<'a>(
        &self,
        revision: &str,
        options: &'a Options,
        paths: &[PathBuf],
    ) -> Result<(OpenSession<'a>, Exit)> {
        // A contestant who broke judge.toml is to be told that it is not theirs to change.
        let given_root = options.setup.root.root.as_deref();
        let (config, is_sound) = match options.setup.root.config() {
            Ok(config) => (config, Ok(())),
            Err(error) => (Config::without_file(given_root)?, Err(error)),
        };
        let here = env::current_dir()?.canonicalize()?;
        let root = config.root.as_deref().unwrap_or(&here).canonicalize()?;
        let mut folders = vec![root.join(discovery::FOLDER)];
        for path in paths {
            let (name, takes) = (name_of(path), "--since takes folders of entries");
            ensure!(path.is_dir(), "{takes}, and {name} is not one");
            folders.push(path.canonicalize()?);
        }
        let mut watched = folders.clone();
        if let (true, Some(folder)) = (self.organiser, &config.catalog.folder) {
            watched.extend(folder.canonicalize());
        }
        let review = Review {
            root: &root,
            folders: &folders,
            catalog: &config.catalog,
            changes: history::since(revision, &root, &watched).context("--since")?,
        };
        let (refused, changed) = match self.organiser {
            true => (Vec::new(), review.challenges()),
            false => (review.refusals(self.author.as_deref()), Default::default()),
        };
        let mut refused = Vec::from_iter(refused.into_iter().map(|it| reported(it, &here)));
        refused.sort_by(|a, b| (&a.challenge, &a.path).cmp(&(&b.challenge, &b.path)));

        let find = |paths: Vec<&PathBuf>| {
            let paths = paths.into_iter().map(|path| relative(path, &here));
            let mut scope = Scope::new(&config, paths.collect());
            scope.root = Some(root.clone());
            scope.entries()
        };
        // None are judged if anything is refused.
        let mut entries = match refused.is_empty() {
            true => is_sound.and_then(|()| find(review.sources().iter().collect()))?,
            false => Vec::new(),
        };
        if !changed.is_empty() {
            let is_affected = |entry: &Entry| {
                let name = entry.challenge.as_deref().unwrap_or_default();
                changed.iter().any(|it| it.eq_ignore_ascii_case(name))
            };
            let all = find(folders.iter().filter(|folder| folder.is_dir()).collect())?;
            entries.retain(|entry| !is_affected(entry));
            entries.extend(all.into_iter().filter(is_affected));
        }
        if entries.is_empty() && refused.is_empty() {
            output::note("the change leaves no entry to judge");
        }
        let audited = Vec::from_iter(&changed & &config.catalog.names_on_disk());
        let scope = Scope::new(&config, Vec::new());
        let mut session = OpenSession::new(options, config, scope, entries)?;
        session.refused = refused;
        // The findings go to standard error, since standard output may be a report for a program.
        let reveal = options.settings.reveal;
        let is_faulty = !audited.is_empty() && audit(&audited, &options.setup, reveal, true)? > 0;
        Ok((session, Exit::Trouble.only_if(is_faulty)))
    }
}

/// A refused file is an invalid submission, so that every format shows it. It is never read.
fn reported((entry, cause): Refusal, here: &Path) -> SubmissionReport {
    SubmissionReport {
        path: relative(&entry.path, here).to_string_lossy().into_owned(),
        challenge: entry.challenge.unwrap_or_default(),
        author: entry.author,
        verdict: Verdict::Invalid,
        message: Some(format!("not accepted: {cause}")),
        ..SubmissionReport::default()
    }
}

/// The way from one absolute path to another, so that no report says where the checkout is.
fn relative(to: &Path, from: &Path) -> PathBuf {
    let shared = to.iter().zip(from).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(shared).map(|_| "..".as_ref());
    let path: PathBuf = up.chain(to.iter().skip(shared)).collect();
    if path == *"" { ".".into() } else { path }
}
