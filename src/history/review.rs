//! The rules of a pull request: what its sender may change, and what must then be judged.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::changes::{Changes, State};
use crate::challenge::Catalog;
use crate::outcome::Timestamp;
use crate::submission::discovery::{self, Entry};
use crate::submission::sidecar::Sidecar;
use crate::text::has_extension;
use crate::visible::excerpt;

/// A changed file that the rules do not allow, and why.
pub type Refusal = (Entry, String);

/// A contest's layout, as far as the rules need it. All paths are absolute.
pub struct Review<'a> {
    pub root: &'a Path,
    /// The folders of the entries.
    pub folders: &'a [PathBuf],
    pub catalog: &'a Catalog,
    pub changes: Changes,
}

impl Review<'_> {
    /// The sources that were changed, or whose sidecars were, and that are still there.
    pub fn sources(&self) -> BTreeSet<PathBuf> {
        let sources = self.changed(true).map(|path| source_of(path));
        sources.filter(|source| self.is_entry(source)).collect()
    }

    /// Every breach of the rules by a contestant. With no login, only deadlines are enforced. They
    /// are read only from a change that may be trusted.
    pub fn refusals(&self, login: Option<&str>) -> Vec<Refusal> {
        let trespasses = login.map(|login| self.trespasses(login));
        (trespasses.filter(|found| !found.is_empty())).unwrap_or_else(|| self.closed())
    }

    /// The challenges on disk, and the built-in ones, whose verdicts the change may alter.
    pub fn challenges(&self) -> BTreeSet<String> {
        let folder = self.challenges_folder();
        let mut names = BTreeSet::new();
        for path in self.changed(false) {
            let below = folder.as_ref().and_then(|it| path.strip_prefix(it).ok());
            let name = below.and_then(|below| match below.iter().count() {
                1 if has_extension(below, "json") => below.file_stem(),
                1 if !path.is_dir() => None,
                _ => below.iter().next(),
            });
            let in_root = path.strip_prefix(self.root).ok();
            let is_hidden = |path: &Path| path.as_os_str().as_encoded_bytes().starts_with(b".");
            match name {
                Some(name) if !is_hidden(name.as_ref()) => {
                    _ = names.insert(name.to_string_lossy().into_owned())
                }
                _ if has_extension(path, "md")
                    || below.is_some_and(is_hidden)
                    || in_root.is_none_or(is_hidden) => {}
                // The settings, or a program that challenges share.
                _ => names.extend(self.catalog.names()),
            }
        }
        names
    }

    fn trespasses(&self, login: &str) -> Vec<Refusal> {
        let is_entering = self.changed(true).next().is_some();
        let statements = self.challenges_folder();
        let is_note = |path: &Path| {
            has_extension(path, "md") && !statements.iter().any(|it| path.starts_with(it))
        };
        let entries = self.placed(self.changes.keys().map(|path| source_of(path)));
        let judge = |((path, &state), mut entry): ((&PathBuf, &State), Entry)| {
            let is_own = self.is_among_entries(path)
                && entry.challenge.is_some()
                && entry.author.eq_ignore_ascii_case(login);
            let cause = match state {
                _ if !is_entering && is_note(path) && state != State::Other => return None,
                _ if !is_entering => "only an organiser may change this file".to_owned(),
                _ if !is_own => {
                    let login = excerpt(login, 60);
                    // A file's author is its name up to the first dot.
                    let files = match login.contains('.') {
                        true => String::new(),
                        false => format!("submissions/CHALLENGE/{login}.* and "),
                    };
                    format!(
                        "it is not an entry of {login}'s; change only {files}submissions/CHALLENGE/{login}/"
                    )
                }
                State::Deleted => return None,
                State::Other => "an entry is a plain file, not a link or a submodule".to_owned(),
                State::File if self.is_entry(&entry.path) => return None,
                State::File => {
                    "it is neither an entry nor the sidecar of one; remove it".to_owned()
                }
            };
            entry.path.clone_from(path);
            Some((entry, cause))
        };
        self.changes.iter().zip(entries).filter_map(judge).collect()
    }

    /// The entries to challenges that are not open. The clock decides, since a sender dates commits.
    fn closed(&self) -> Vec<Refusal> {
        let known = self.catalog.names();
        let why_closed = |name: &str| match self.catalog.of_contest(name) {
            Ok(challenge) => (challenge.rules.closes)
                .filter(|&closes| Timestamp::now() > closes)
                .map(|closes| format!("the challenge closed at {closes}")),
            // A broken challenge is no fault of the sender's, and shows when the entry is judged.
            Err(_) if known.iter().any(|known| known.eq_ignore_ascii_case(name)) => None,
            Err(error) => Some(format!("{error:#}")),
        };
        let mut causes = BTreeMap::new();
        let refuse = |entry: Entry| {
            let known = causes.entry(entry.challenge.clone()?);
            let cause = known.or_insert_with_key(|name| why_closed(name));
            Some((entry, cause.clone()?))
        };
        let entries = self.placed(self.sources());
        entries.into_iter().filter_map(refuse).collect()
    }

    /// Places files as a run would, so that whoever owns a file is also its author on the board.
    fn placed(&self, paths: impl IntoIterator<Item = PathBuf>) -> Vec<Entry> {
        let place = |path| discovery::place(path, self.root, Some(self.root));
        let mut entries: Vec<Entry> = paths.into_iter().map(place).collect();
        discovery::place_by_name(&mut entries, self.catalog);
        entries
    }

    fn challenges_folder(&self) -> Option<PathBuf> {
        let folder = self.catalog.folder.as_ref()?;
        // The last challenge may have been deleted, and its folder with it.
        let usual = |_| self.root.join(crate::challenge::FOLDER);
        Some(folder.canonicalize().unwrap_or_else(usual))
    }

    /// The changed paths that are among the entries, or else the others.
    fn changed(&self, among_entries: bool) -> impl Iterator<Item = &PathBuf> {
        (self.changes.keys()).filter(move |path| self.is_among_entries(path) == among_entries)
    }

    fn is_among_entries(&self, path: &Path) -> bool {
        let is_in = |folder: &PathBuf| path.starts_with(folder);
        self.folders.iter().any(is_in) && !self.challenges_folder().iter().any(is_in)
    }

    /// Whether a run of the whole contest would take this file for an entry.
    fn is_entry(&self, path: &Path) -> bool {
        let mut below = self.folders.iter().flat_map(|it| path.strip_prefix(it));
        path.symlink_metadata().is_ok_and(|found| !found.is_dir()) && below.any(discovery::is_taken)
    }
}

/// The source that a file belongs to: itself, unless it is a sidecar that would be read.
fn source_of(path: &Path) -> PathBuf {
    let is_read = |source: &PathBuf| !path.exists() || Sidecar::path_for(source) == path;
    let source = Sidecar::source_of(path).filter(is_read);
    source.unwrap_or_else(|| path.to_owned())
}
