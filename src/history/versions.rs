//! Finds the versions that entries have had on the main line, and writes one out again.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::dates::files_of;
use super::main_line::MainLine;
use super::repository::Repository;
use crate::outcome::Timestamp;

/// An entry as one commit left it.
pub struct Version {
    /// The entry's place in the list that was given.
    pub entry: usize,
    pub date: Timestamp,
    /// The id of the content of its source, and of its sidecar, by file.
    files: Vec<(PathBuf, String)>,
}

impl Repository {
    /// Every version of the entries at these paths, oldest first.
    pub fn versions<'a>(&self, paths: impl Iterator<Item = &'a Path>) -> Result<Vec<Version>> {
        ensure!(!self.is_shallow, "the clone is shallow");
        let (line, mut versions) = (MainLine::read(self, &[])?, Vec::new());
        for (entry, path) in paths.enumerate() {
            let own = files_of(&self.name_for(path).context("outside the repository")?);
            let mut from = 0;
            while let Some(age) = line.last_change(&own, from) {
                let held = |it: &PathBuf| Some((it.clone(), line.content(it, age)?.clone()));
                let files = own.iter().filter_map(held).collect();
                let date = line.commits[age].time;
                versions.push(Version { entry, date, files });
                from = age + 1;
            }
        }
        versions.sort_by_key(|version| version.date);
        Ok(versions)
    }

    /// Writes a version's files into a folder, under their own names.
    pub fn restore(&self, version: &Version, folder: &Path) -> Result<()> {
        version.files.iter().try_for_each(|(file, id)| {
            let content = self.git("cat-file blob", &[id.into()], "")?;
            let name = file.file_name().unwrap_or_default();
            Ok(fs::write(folder.join(name), content)?)
        })
    }
}
