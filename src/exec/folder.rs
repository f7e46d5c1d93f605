//! Temporary folders that can be measured and removed whatever a program did in them.

use std::fs::{self, DirBuilder, DirEntry, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// The least that a file counts for, so that empty ones cannot be made without end.
const BLOCK: u64 = 4096;

/// A private folder under a name that tells nothing, removed when it is dropped.
#[derive(Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// A path in `parent` for a folder that is still to be made.
    pub(super) fn choose(parent: &Path, prefix: &str) -> io::Result<PathBuf> {
        let number = getrandom::u64().map_err(|error| io::Error::other(error.to_string()))?;
        Ok(parent.join(format!("{prefix}{number:016x}")))
    }

    pub(super) fn make(path: PathBuf) -> io::Result<Self> {
        DirBuilder::new().mode(0o700).create(&path)?;
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        _ = remove(&self.0);
    }
}

/// Removes a tree, however deep, and even where its owner has been locked out.
///
/// Each subfolder is first moved to the top, so that no path grows long and nothing recurses.
pub(super) fn remove(top: &Path) -> io::Result<()> {
    let mut pending = vec![top.to_owned()];
    let mut spare_names = (0u64..).map(|number| top.join(format!(".{number}")));
    while let Some(folder) = pending.pop() {
        for entry in fs::read_dir(&folder)? {
            let entry = entry?;
            let mut path = entry.path();
            if !entry.file_type()?.is_dir() {
                fs::remove_file(&path)?;
                continue;
            }
            _ = fs::set_permissions(&path, Permissions::from_mode(0o700));
            if folder != top {
                let spare = spare_names.find(|name| name.symlink_metadata().is_err());
                let spare = spare.ok_or(ErrorKind::AlreadyExists)?;
                fs::rename(&path, &spare)?;
                path = spare;
            }
            pending.push(path);
        }
        if folder != top {
            fs::remove_dir(&folder)?;
        }
    }
    fs::remove_dir(top)
}

/// The bytes in a folder, counted no further than just past `limit`. None if a part of it cannot
/// be looked into.
pub(super) fn size(folder: &Path, limit: u64) -> Option<u64> {
    let mut total: u64 = 0;
    for entry in WalkDir::new(folder).min_depth(1) {
        total = total.saturating_add(match entry.and_then(|entry| entry.metadata()) {
            Ok(found) => found.len().max(BLOCK),
            Err(error) => match error.io_error()?.kind() {
                ErrorKind::NotFound | ErrorKind::NotADirectory => 0,
                _ => return None,
            },
        });
        if total > limit {
            break;
        }
    }
    Some(total)
}

/// What can be listed of a folder.
pub(super) fn entries(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// The names in a folder that are numbers, as those of processes and descriptors are.
pub(super) fn numbered(folder: &str) -> impl Iterator<Item = i32> + use<> {
    entries(folder.as_ref()).filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}
