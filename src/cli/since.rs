//! `judge run --since`: judges what a change touches, under the rules of a pull request.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::judging::Judging;
use crate::config::Config;
use crate::history::{self, Refusal, Review, Sender};
use crate::outcome::{SubmissionReport, Verdict};
use crate::submission::discovery::{self, Entry, discover};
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

/// What there is to do about a change.
pub struct Work {
    pub config: Config,
    /// None are judged if anything is refused.
    pub entries: Vec<Entry>,
    pub refused: Vec<SubmissionReport>,
    /// The challenges on disk that an organiser has changed.
    pub audited: Vec<String>,
}

impl Since {
    /// `paths` are folders of entries, besides `submissions/`.
    pub fn work(&self, revision: &str, judging: &Judging, paths: &[PathBuf]) -> Result<Work> {
        let sender = match &self.author {
            _ if self.organiser => Sender::Organiser,
            Some(login) => Sender::Author(login),
            None => Sender::Anyone,
        };
        // A contestant who broke judge.toml is to be told that it is not theirs to change.
        let given_root = judging.root.root.as_deref();
        let (config, broken) = match judging.root.config() {
            Ok(config) => (config, None),
            Err(error) => (Config::without_file(given_root)?, Some(error)),
        };
        let here = env::current_dir()?.canonicalize()?;
        let root = config.root.as_deref().unwrap_or(&here).canonicalize()?;
        let mut folders = vec![root.join(discovery::FOLDER)];
        for path in paths {
            ensure!(
                path.is_dir(),
                "--since takes folders of entries, and {} is not one",
                name_of(path)
            );
            folders.push(path.canonicalize()?);
        }
        let mut watched = folders.clone();
        if let (true, Some(folder)) = (self.organiser, &config.catalog.folder) {
            watched.extend(folder.canonicalize());
        }
        let changes = history::since(revision, &root, &watched).context("--since")?;
        let review = Review {
            sender,
            root: &root,
            folders: &folders,
            catalog: &config.catalog,
            changes: &changes,
        };

        let refused = review.refusals().into_iter();
        let mut refused: Vec<_> = refused.map(|refusal| reported(refusal, &here)).collect();
        refused.sort_by(|a, b| (&a.challenge, &a.path).cmp(&(&b.challenge, &b.path)));
        if !refused.is_empty() {
            return Ok(Work {
                config,
                entries: Vec::new(),
                refused,
                audited: Vec::new(),
            });
        }
        broken.map_or(Ok(()), Err)?;

        let find = |paths: Vec<&PathBuf>| -> Result<Vec<Entry>> {
            let paths = Vec::from_iter(paths.into_iter().map(|path| relative(path, &here)));
            let mut entries = discover(&paths, Some(&root))?;
            discovery::place_by_name(&mut entries, &config.catalog);
            Ok(entries)
        };
        let mut entries = find(review.sources().iter().collect())?;
        let changed = match sender {
            Sender::Organiser => review.challenges(),
            _ => BTreeSet::new(),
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
        let audited = Vec::from_iter(&changed & &config.catalog.names_on_disk());
        Ok(Work {
            config,
            entries,
            audited,
            refused,
        })
    }
}

/// A refused file is an invalid submission, so that every format shows it. It is never read.
fn reported(Refusal { entry, cause }: Refusal, here: &Path) -> SubmissionReport {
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
