//! The main line, which is the first parents of `HEAD`, and what each of its commits did to the entries.
//!
//! The commits of a merged branch carry whatever dates its sender chose, so they are not on it.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::repository::{Repository, raw_changes};
use crate::outcome::Timestamp;

pub struct Commit {
    pub id: String,
    pub time: Timestamp,
    pub subject: String,
}

/// When something reached the main line.
#[derive(Clone)]
pub enum Date {
    At(Timestamp),
    /// Its present content has not reached the main line yet.
    Pending,
    /// Somewhere from the first time to the second, for this reason.
    Between(Timestamp, Timestamp, String),
}

impl Date {
    pub fn by(latest: Timestamp, why: &str) -> Self {
        Self::Between(Timestamp::from_unix(0), latest, why.to_owned())
    }
}

/// A commit's age is how many commits came after it.
pub struct MainLine {
    /// By age.
    pub commits: Vec<Commit>,
    /// For each file, by age, the ids of its contents; none once it was deleted.
    versions: HashMap<PathBuf, BTreeMap<usize, Option<String>>>,
    /// The files that were deleted, by the commit's age and their last content.
    deleted: HashMap<(usize, String), Vec<PathBuf>>,
}

impl MainLine {
    /// Only the files at or under the paths of `scope` are looked at; with none, all are.
    pub fn read(repository: &Repository, scope: &[PathBuf]) -> Result<Self> {
        let commits = commits(repository)?;
        // Each commit is compared with its first parent alone.
        let pair = |(age, own): (usize, &Commit)| match commits.get(age + 1) {
            Some(parent) => format!("{} {}\n", own.id, parent.id),
            None => format!("{}\n", own.id),
        };
        let pairs: String = commits.iter().enumerate().map(pair).collect();
        let asked = "diff-tree --stdin -r --root --raw -z --no-renames --";
        let output = repository.git(asked, scope, &pairs)?;

        let ages: HashMap<&str, usize> = commits.iter().map(|own| &*own.id).zip(0..).collect();
        let mut versions = HashMap::<_, BTreeMap<_, _>>::new();
        let mut deleted = HashMap::<_, Vec<_>>::new();
        for change in raw_changes(&output) {
            let Some(&age) = ages.get(change.commit) else {
                continue;
            };
            let content = (change.new_mode != "000000").then(|| change.new_id.to_owned());
            if content.is_none() {
                let alike = deleted.entry((age, change.old_id.to_owned())).or_default();
                alike.push(change.path.to_owned());
            }
            (versions.entry(change.path.to_owned()).or_default()).insert(age, content);
        }
        Ok(Self {
            commits,
            versions,
            deleted,
        })
    }

    /// The age of the last change to any of these files, at this age or before.
    pub fn last_change(&self, files: &[PathBuf], age: usize) -> Option<usize> {
        let last = |file| Some(*self.versions.get(file)?.range(age..).next()?.0);
        files.iter().filter_map(last).min()
    }

    /// The id of a file's content at this age, if it was there.
    pub fn content(&self, file: &Path, age: usize) -> Option<&String> {
        self.versions.get(file)?.range(age..).next()?.1.as_ref()
    }

    /// The files with this one's content that were deleted by the commit of this age.
    pub fn moved_to(&self, file: &Path, age: usize) -> &[PathBuf] {
        let content = self.content(file, age);
        let moved = content.and_then(|own| self.deleted.get(&(age, own.to_owned())));
        moved.map_or(&[], Vec::as_slice)
    }
}

/// A repository with no commit yet has none.
fn commits(repository: &Repository) -> Result<Vec<Commit>> {
    let asked = "rev-list --first-parent --ignore-missing --format=%ct:%H:%s HEAD --";
    let (now, mut floor) = (Timestamp::now(), Timestamp::from_unix(0));
    let mut commits = Vec::new();
    for line in repository.text(asked, &[])?.lines().rev() {
        let [seconds, id, subject] = Vec::from_iter(line.splitn(3, ':'))[..] else {
            continue;
        };
        // No commit came before its parent. A date that lies ahead holds back no later commit.
        let time = Timestamp::from_unix(seconds.parse().unwrap_or(i64::MAX)).max(floor);
        if time <= now {
            floor = time;
        }
        let (id, subject) = (id.to_owned(), subject.to_owned());
        commits.push(Commit { id, time, subject });
    }
    commits.reverse();
    Ok(commits)
}
