//! Finds the versions that entries have had on the main line, and writes one out again.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::repository::{Repository, raw_changes};
use crate::outcome::Timestamp;
use crate::submission::sidecar::Sidecar;

/// An entry as one commit left it.
pub struct Version {
    /// The entry's place in the list that was given.
    pub entry: usize,
    pub date: Timestamp,
    /// The id of the content of its source, and of its sidecar, by file.
    files: BTreeMap<PathBuf, String>,
}

impl Repository {
    /// Every version of the entries at these paths, oldest first.
    pub fn versions<'a>(&self, paths: impl Iterator<Item = &'a Path>) -> Result<Vec<Version>> {
        ensure!(!self.is_shallow, "the clone is shallow");
        let mut owners = HashMap::new();
        for (entry, path) in paths.enumerate() {
            let source = self.name_for(path).context("outside the repository")?;
            owners.extend(Sidecar::spellings_for(&source).map(|file| (file, entry)));
            owners.insert(source, entry);
        }
        let asked = "log --first-parent --diff-merges=first-parent --reverse --root --raw -z \
                     --no-abbrev --no-renames --no-show-signature --format=%ct,%H HEAD --";
        let listed = self.git(asked, &[], "")?;
        let (mut present, mut versions) = (HashMap::<usize, BTreeMap<_, _>>::new(), Vec::new());
        let mut date = Timestamp::from_unix(0);
        for commit in raw_changes(&listed).chunk_by(|a, b| a.commit == b.commit) {
            let seconds = commit[0].commit.split(',').next().unwrap_or_default();
            date = date.max(Timestamp::from_unix(seconds.parse()?).min(Timestamp::now()));
            let changes = commit
                .iter()
                .filter_map(|it| Some((*owners.get(it.path)?, it)));
            for (entry, changes) in changes.into_group_map() {
                let files = present.entry(entry).or_default();
                for change in changes {
                    match change.new_mode.starts_with("100") {
                        true => files.insert(change.path.to_owned(), change.new_id.to_owned()),
                        false => files.remove(change.path),
                    };
                }
                let files = files.clone();
                versions.push(Version { entry, date, files });
            }
        }
        Ok(versions)
    }

    /// Writes a version's files into a folder, under their own names.
    pub fn restore(&self, version: &Version, folder: &Path) -> Result<()> {
        version.files.iter().try_for_each(|(file, id)| {
            let content = self.git("cat-file blob", &[Path::new(id)], "")?;
            let name = file.file_name().unwrap_or_default();
            Ok(fs::write(folder.join(name), content)?)
        })
    }
}
