//! Finds when each entry's present content first reached the main line.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use super::main_line::{Date, MainLine};
use super::pull;
use super::repository::Repository;
use crate::challenge::Catalog;
use crate::outcome::{SubmissionReport, Timestamp, Verdict};
use crate::submission::discovery::{self, Entry};
use crate::submission::sidecar::{SOURCE_LIMIT, Sidecar};
use crate::text::read_bytes;

/// How many paths go on one command line.
const BATCH: usize = 200;

const SHALLOW: &str = "the clone is shallow; fetch the rest with `git fetch --unshallow`";
const NESTED: &str = "it is in a submodule or another repository, whose dates are not read; \
    commit it to the contest's own, or judge from there with --root";
const UNREADABLE: &str = "make `git log` work in the contest's folder; if that is another user's, \
    with `git config --global --add safe.directory FOLDER`";

pub struct Dates {
    /// By path, as a report has it. An entry that is not here is outside git.
    dates: HashMap<String, Date>,
    /// Why some dates are not known.
    pub doubt: Option<String>,
}

impl Dates {
    /// The dates of these entries, from the repository that the contest's `root` is in.
    pub fn of(entries: &[Entry], root: &Path, catalog: &Catalog) -> Self {
        let entries = Vec::from_iter(entries.iter().filter(|entry| !entry.linked));
        let dates = read(&entries, root, catalog).unwrap_or_else(|error| {
            let date = Date::by(Timestamp::now(), &format!("{error:#}; {UNREADABLE}"));
            Vec::from_iter(entries.iter().map(|&entry| (entry, date.clone())))
        });
        let name = |entry: &Entry| entry.path.to_string_lossy().into_owned();
        let outside =
            "they are not in a git repository with the contest, so none is taken for late";
        let doubt = dates.iter().find_map(|(_, date)| match date {
            Date::Between(.., why) => Some(why.clone()),
            _ => None,
        });
        Self {
            doubt: doubt.or((dates.len() < entries.len()).then(|| outside.to_owned())),
            dates: HashMap::from_iter(dates.into_iter().map(|(entry, date)| (name(entry), date))),
        }
    }

    /// Gives a submission its date, and says whether it missed a deadline. If that cannot be told
    /// of one that would be ranked, it is an error.
    pub fn mark(&self, report: &mut SubmissionReport, closes: Option<Timestamp>) {
        let is_late = |time| closes.is_some_and(|closes| time > closes);
        match self.dates.get(&report.path) {
            Some(&Date::At(time)) => (report.submitted, report.late) = (Some(time), is_late(time)),
            Some(Date::Pending) => report.late = is_late(Timestamp::now()),
            Some(Date::Between(earliest, latest, why)) => {
                report.late = is_late(*earliest);
                if is_late(*latest) && report.can_rank() {
                    let cause =
                        format!("the challenge has closed, and its date is not known: {why}");
                    (report.verdict, report.message) = (Verdict::Error, Some(cause));
                }
            }
            None => {}
        }
    }
}

/// A sidecar holds code too, so a change to it dates the entry anew.
pub(super) fn files_of(source: &Path) -> Vec<PathBuf> {
    itertools::chain([source.to_owned()], Sidecar::spellings_for(source)).collect()
}

/// The dates of those entries that are inside the repository.
fn read<'a>(
    entries: &[&'a Entry],
    root: &Path,
    catalog: &Catalog,
) -> Result<Vec<(&'a Entry, Date)>> {
    if entries.is_empty() || Repository::top_above(root).is_none() {
        return Ok(Vec::new());
    }
    let (repository, root) = (Repository::around(root)?, root.canonicalize()?);
    let named = |&entry: &&'a Entry| Some((entry, repository.name_for(&entry.path)?));
    let sources = Vec::from_iter(entries.iter().filter_map(named));
    if sources.is_empty() {
        return Ok(Vec::new());
    }
    let files = Vec::from_iter(sources.iter().flat_map(|(_, source)| files_of(source)));
    let tops = files.iter().filter_map(|file| file.iter().next());
    let tops = Vec::from_iter(tops.unique().map(PathBuf::from));
    let line = MainLine::read(&repository, if tops.len() <= BATCH { &tops } else { &[] })?;
    let on_disk = contents(&repository, &files)?;

    // An entry keeps its date if it moves with its challenge, or within its author's own files.
    let known = catalog.names();
    let is_known = |name: &str| known.iter().any(|it| it.eq_ignore_ascii_case(name));
    let is_same_entry = |old: &Path, now: &Path| {
        let place = |path| discovery::place(repository.top.join(path), &root, Some(&root));
        let [was, is] = [place(old), place(now)];
        let is_same_name = was.author.eq_ignore_ascii_case(&is.author);
        let (is_same_author, was, is) = match is.challenge.filter(|name| is_known(name)) {
            Some(challenge) => (is_same_name, was.challenge, challenge),
            // The file is named after its challenge, and the folder after its author.
            None => (old.parent() == now.parent(), Some(was.author), is.author),
        };
        is_same_author
            && old.extension() == now.extension()
            && was.is_some_and(|was| was.eq_ignore_ascii_case(&is) || !is_known(&was))
    };
    let date = |source: &Path| {
        let mut above = source.ancestors().skip(1).filter(|it| *it != "");
        if above.any(|folder| repository.top.join(folder).join(".git").exists()) {
            return Date::by(Timestamp::now(), NESTED);
        }
        let ids = |file| on_disk.get(&file).map_or(&[][..], Vec::as_slice);
        let present = Vec::from_iter(files_of(source).into_iter().map(ids));
        let Some((age, files)) = first_arrival(&line, source, &present, is_same_entry) else {
            return Date::Pending;
        };
        let commit = &line.commits[age];
        let pulled = pull::date(&repository, commit, &files);
        match repository.is_shallow && (pulled.is_some() || age + 1 == line.commits.len()) {
            true => Date::by(commit.time, SHALLOW),
            false => pulled.unwrap_or(Date::At(commit.time)),
        }
    };
    let dated = sources.iter().map(|(entry, source)| (*entry, date(source)));
    Ok(dated.collect())
}

/// The age of the oldest commit that left an entry as it is now, and the names of its files then.
/// `present` has the ids that each of its files may have; none if it does not exist.
fn first_arrival(
    line: &MainLine,
    source: &Path,
    present: &[&[String]],
    is_same_entry: impl Fn(&Path, &Path) -> bool,
) -> Option<(usize, Vec<PathBuf>)> {
    let (mut files, mut from, mut found) = (files_of(source), 0, None);
    while let Some(age) = line.last_change(&files, from) {
        let is_as_now = |(file, ids): (&PathBuf, &&[String])| match line.content(file, age) {
            Some(content) => ids.contains(content),
            None => ids.is_empty(),
        };
        if files.iter().zip(present).all(is_as_now) {
            found = Some((age, files.clone()));
        }
        let mut moved = line.moved_to(&files[0], age).iter();
        if let Some(old) = moved.find(|old| is_same_entry(old, source)) {
            files = files_of(old);
        }
        from = age + 1;
    }
    found
}

/// The ids that git would give those of these files that can be read: as they are, and with LF for
/// CRLF, since a checkout may have converted them. Git's own filters could run any command.
fn contents(repository: &Repository, files: &[PathBuf]) -> Result<HashMap<PathBuf, Vec<String>>> {
    let (copies, mut names, mut hashed) = (tempfile::tempdir()?, Vec::new(), Vec::new());
    for file in files {
        let path = repository.top.join(file);
        let Some(Ok(bytes)) = path.is_file().then(|| read_bytes(&path, SOURCE_LIMIT)) else {
            continue;
        };
        hashed.push(path);
        let plain = regex::bytes::regex!("\r\n").replace_all(&bytes, b"\n");
        if plain.len() < bytes.len() {
            let copy = copies.path().join(hashed.len().to_string());
            fs::write(&copy, plain)?;
            hashed.push(copy);
        }
        names.resize(hashed.len(), file.clone());
    }
    let mut ids = Vec::new();
    for batch in hashed.chunks(BATCH) {
        let listed = repository.text("hash-object --no-filters --", batch)?;
        ids.extend(listed.lines().map(str::to_owned));
    }
    Ok(names.into_iter().zip(ids).into_group_map())
}
