//! Finds when each entry's present content reached the main line: the first parents of `HEAD`.
//!
//! The commits of a merged branch carry whatever dates its sender chose, so they are never read.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::repository::{Repository, raw_changes};
use crate::outcome::{SubmissionReport, Timestamp};
use crate::submission::discovery::Entry;
use crate::submission::sidecar::Sidecar;

/// How many paths go on one command line.
const BATCH: usize = 200;

#[derive(Default)]
pub struct Dates {
    /// By path, as a report has it. An entry that is not here has no known date.
    dates: HashMap<String, Date>,
    /// Why some dates are not known.
    pub doubt: Option<String>,
}

#[derive(Clone, Copy)]
enum Date {
    At(Timestamp),
    /// Its present content has not reached the main line yet.
    Pending,
}

/// The last change to a file's content.
struct LastChange {
    /// How many commits ago.
    age: usize,
    /// None if it was deleted.
    content: Option<String>,
}

impl Dates {
    /// The dates of these entries, from the repository that `folder` is in.
    pub fn of(entries: &[Entry], folder: &Path) -> Self {
        let read = Repository::around(folder).and_then(|found| Self::read(&found, entries));
        read.unwrap_or_else(|error| Self {
            doubt: Some(format!("{error:#}")),
            ..Self::default()
        })
    }

    /// Gives a submission its date, and says whether it missed a deadline.
    pub fn mark(&self, report: &mut SubmissionReport, closes: Option<Timestamp>) {
        let (submitted, earliest) = match self.dates.get(&report.path) {
            Some(&Date::At(time)) => (Some(time), Some(time)),
            Some(Date::Pending) => (None, Some(Timestamp::now())),
            None => (None, None),
        };
        report.submitted = submitted;
        report.late = closes.is_some() && earliest > closes;
    }

    fn read(repository: &Repository, entries: &[Entry]) -> Result<Self> {
        // A sidecar holds code too, so a change to it dates the entry anew.
        let files = |entry: &Entry| {
            let source = repository.name_for(&entry.path).filter(|_| !entry.linked)?;
            let mut files = Vec::from(Sidecar::spellings_for(&source));
            files.push(source);
            Some((entry.path.to_string_lossy().into_owned(), files))
        };
        let tracked: Vec<(String, Vec<PathBuf>)> = entries.iter().filter_map(files).collect();
        let files = tracked.iter().flat_map(|(_, files)| files);
        let files: Vec<&Path> = files.map(PathBuf::as_path).collect();
        let mut found = Self::default();
        if tracked.len() < entries.iter().filter(|entry| !entry.linked).count() {
            found.doubt = Some("they are outside the contest's git repository".to_owned());
        }
        if files.is_empty() {
            return Ok(found);
        }

        let commits = main_line(repository)?;
        let changes = last_changes(repository, &commits, &files)?;
        let on_disk = contents(repository, &files)?;
        for (path, files) in &tracked {
            let is_committed = |file: &PathBuf| {
                let committed = changes.get(file).and_then(|last| last.content.as_ref());
                committed == on_disk.get(file.as_path())
            };
            let ages = files.iter().filter_map(|file| changes.get(file));
            let date = match ages.map(|last| last.age).min() {
                _ if !files.iter().all(is_committed) => Date::Pending,
                Some(age) if repository.is_shallow && age + 1 == commits.len() => {
                    let advice = "fetch the rest with `git fetch --unshallow`";
                    found.doubt = Some(format!("the clone is shallow; {advice}"));
                    continue;
                }
                Some(age) => Date::At(commits[age].1),
                None => Date::Pending,
            };
            found.dates.insert(path.clone(), date);
        }
        Ok(found)
    }
}

/// Each commit's id and time, newest first.
fn main_line(repository: &Repository) -> Result<Vec<(String, Timestamp)>> {
    let listed = repository.text("rev-list --first-parent --timestamp HEAD --", &[])?;
    let (now, mut floor) = (Timestamp::now(), Timestamp::from_unix(0));
    let mut commits = Vec::new();
    for (seconds, id) in listed.lines().rev().filter_map(|line| line.split_once(' ')) {
        // No commit came before its parent. A date that lies ahead holds back no later commit.
        let time = Timestamp::from_unix(seconds.parse().unwrap_or(i64::MAX)).max(floor);
        if time <= now {
            floor = time;
        }
        commits.push((id.to_owned(), time));
    }
    commits.reverse();
    Ok(commits)
}

fn last_changes(
    repository: &Repository,
    commits: &[(String, Timestamp)],
    files: &[&Path],
) -> Result<HashMap<PathBuf, LastChange>> {
    // Each commit is compared with its first parent alone.
    let line = |(age, (id, _)): (usize, &(String, Timestamp))| match commits.get(age + 1) {
        Some((parent, _)) => format!("{id} {parent}\n"),
        None => format!("{id}\n"),
    };
    let pairs: String = commits.iter().enumerate().map(line).collect();
    let tops = files.iter().filter_map(|file| file.iter().next());
    let tops = BTreeSet::from_iter(tops.map(Path::new));
    let scope = match tops.len() {
        _ if files.len() <= BATCH => files.to_vec(),
        ..=BATCH => Vec::from_iter(tops),
        _ => Vec::new(),
    };
    let asked = "diff-tree --stdin -r --root --raw -z --no-renames --";
    let output = repository.git(asked, &scope, &pairs)?;

    let ages: HashMap<&str, usize> = commits.iter().map(|(id, _)| &**id).zip(0..).collect();
    let mut changes = HashMap::new();
    for change in raw_changes(&output) {
        if let Some(&age) = ages.get(change.commit)
            && change.old_id != change.new_id
        {
            let content = (change.new_mode != "000000").then(|| change.new_id.to_owned());
            (changes.entry(change.path.to_owned())).or_insert(LastChange { age, content });
        }
    }
    Ok(changes)
}

/// The ids that git would give the bytes now in those of these files that can be read.
fn contents<'a>(repository: &Repository, files: &[&'a Path]) -> Result<HashMap<&'a Path, String>> {
    let is_readable = |file: &&Path| {
        let path = repository.top.join(file);
        path.is_file() && std::fs::File::open(path).is_ok()
    };
    let present: Vec<&Path> = files.iter().copied().filter(is_readable).collect();
    let mut ids = HashMap::new();
    for batch in present.chunks(BATCH) {
        let listed = repository.text("hash-object --no-filters --", batch)?;
        ids.extend(batch.iter().copied().zip(listed.lines().map(str::to_owned)));
    }
    Ok(ids)
}
