//! Finds the files to judge, and reads from each one's path its challenge and its author.

use std::collections::HashMap;
use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use path_clean::clean;
use walkdir::{DirEntry, WalkDir};

use crate::challenge::{self, Catalog};
use crate::submission::sidecar::Sidecar;
use crate::text::{cannot, is_clutter, name_of};

pub const FOLDER: &str = "submissions";

/// Endings of files that are no submissions: notes, sidecars and editors' backups.
const PASSED_OVER: [&str; 7] = [".md", ".toml", ".bak", ".swp", ".swo", ".orig", ".tmp"];

/// A file that is offered as a submission.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub path: PathBuf,
    /// The folder under `submissions/` that it is in.
    pub challenge: Option<String>,
    pub author: String,
    /// Whether it is a symbolic link, or is reached through one under `submissions/`.
    pub linked: bool,
}

/// The entries at or under these paths, each once, in order of path.
pub fn discover(paths: &[PathBuf], root: Option<&Path>) -> Result<Vec<Entry>> {
    let here = env::current_dir().context("cannot find the working folder")?;
    let mut files = Vec::new();
    for path in paths {
        gather(path, &mut files)?;
    }
    files.sort();
    let files = files.into_iter().unique_by(|path| clean(here.join(path)));
    Ok(files.map(|path| place(path, &here, root)).collect())
}

fn gather(path: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    // Without a final slash, a link to a folder is seen as the link that it is.
    let path: PathBuf = path.components().collect();
    let rest = path.strip_prefix(".").ok().filter(|rest| *rest != "");
    let path = rest.unwrap_or(&path);
    let found = || {
        path.symlink_metadata()
            .with_context(|| cannot("read", path))
    };
    if path != Path::new("-") && found()?.is_dir() {
        let walk = WalkDir::new(path).min_depth(1).into_iter();
        // The working folder may be the challenge's too.
        let is_here = |entry: &DirEntry| path == Path::new(".") && entry.depth() == 1;
        let is_case = |it: &DirEntry| is_here(it) && challenge::is_own_file(it.file_name());
        for entry in walk.filter_entry(|entry| !is_clutter(entry.file_name()) && !is_case(entry)) {
            // What cannot be listed becomes an invalid entry, and stops no other.
            let file = match entry {
                Ok(it) if it.file_type().is_dir() || is_passed_over(it.file_name()) => continue,
                Ok(entry) => entry.into_path(),
                Err(error) => error.path().unwrap_or(path).to_owned(),
            };
            files.push(file.strip_prefix(".").unwrap_or(&file).to_owned());
        }
    } else if let Some(source) = Sidecar::source_of(path) {
        let (sidecar, name) = (name_of(path), name_of(&source));
        let exists = source.symlink_metadata().is_ok();
        ensure!(exists, "{sidecar} is a sidecar, but there is no {name}");
        files.push(source);
    } else {
        files.push(path.to_owned());
    }
    Ok(())
}

fn is_passed_over(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    PASSED_OVER.iter().any(|end| name.ends_with(end))
}

/// Whether a walk of a folder of entries takes the file at this path below it.
pub(crate) fn is_taken(below: &Path) -> bool {
    !below.iter().any(is_clutter) && below.file_name().is_some_and(|name| !is_passed_over(name))
}

/// Where an entry's path gives no known challenge, a file that is named after one belongs to it,
/// and the file's folder names its author: `ada/task1.py`.
pub(crate) fn place_by_name(entries: &mut [Entry], catalog: &Catalog) {
    let names = catalog.names().into_iter();
    let known: HashMap<_, _> = names.map(|it| (it.to_ascii_lowercase(), it)).collect();
    let find = |name: &str| known.get(&name.to_ascii_lowercase());
    let here = env::current_dir().unwrap_or_default();
    for entry in entries {
        if entry.challenge.as_deref().and_then(find).is_some() {
            continue;
        }
        let file = entry.path.file_name().unwrap_or_default().to_string_lossy();
        let mut stems = file.rmatch_indices('.').map(|(dot, _)| &file[..dot]);
        let Some(name) = stems.find_map(find).or_else(|| find(&file)) else {
            continue;
        };
        // Under `submissions/` it is the outermost folder, since anyone can make one further down.
        let outermost = entry.challenge.replace(name.clone());
        entry.author = outermost.unwrap_or_else(|| {
            let whole = clean(here.join(&entry.path));
            let folder = whole.parent().and_then(Path::file_name).unwrap_or_default();
            folder.to_string_lossy().into_owned()
        });
    }
}

pub(crate) fn place(path: PathBuf, here: &Path, root: Option<&Path>) -> Entry {
    let whole = clean(here.join(&path));
    let mut tops = submissions_folders(&path, here, root).into_iter();
    let below = tops.find_map(|top| whole.strip_prefix(top).ok());
    let names = Vec::from_iter(below.into_iter().flatten().map(OsStr::to_string_lossy));
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    let author = match &names[..] {
        [_, folder, _, ..] => folder,
        _ => file.split('.').next().unwrap_or_default(),
    };
    let mut steps = whole.ancestors().take(names.len().max(1));
    Entry {
        challenge: (names.len() > 1).then(|| names[0].to_string()),
        author: author.to_owned(),
        linked: steps.any(Path::is_symlink),
        path,
    }
}

/// The `submissions` folders that a file may be in. A contestant may have made another further
/// down, to pass as someone else, so the contest's own come first, and the nearest last.
fn submissions_folders(given: &Path, here: &Path, root: Option<&Path>) -> Vec<PathBuf> {
    let absolute = |path: &Path| clean(here.join(path));
    let own = root.into_iter().chain([here]).map(|base| base.join(FOLDER));
    let is_one = |folder: &&Path| folder.ends_with(FOLDER);
    let whole = absolute(given);
    let outermost_given = given.ancestors().skip(1).filter(is_one).last();
    let nearest = whole.ancestors().skip(1).find(is_one);
    let others = outermost_given.into_iter().chain(nearest).map(absolute);
    own.map(|top| absolute(&top)).chain(others).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn placed(path: &str, here: &str) -> (Option<String>, String) {
        let entry = place(path.into(), Path::new(here), None);
        (entry.challenge, entry.author)
    }

    #[test]
    fn the_path_alone_gives_the_challenge_and_the_author() {
        let ada = (Some("sum".to_owned()), "ada".to_owned());
        assert_eq!(placed("submissions/sum/ada.py", "/c"), ada);
        assert_eq!(placed("submissions/sum/ada.v2.py", "/c"), ada);
        assert_eq!(placed("submissions/sum/ada/x/y.py", "/c"), ada);
        assert_eq!(placed("../sum/ada.py", "/c/submissions/other"), ada);
        assert_eq!(placed("ada.py", "/c"), (None, "ada".to_owned()));
    }

    #[test]
    fn a_nested_submissions_folder_passes_for_nobody_else() {
        let (challenge, author) = placed("submissions/sum/bo/submissions/easy/ada.py", "/c");
        assert_eq!((challenge.as_deref(), author.as_str()), (Some("sum"), "bo"));
    }
}
