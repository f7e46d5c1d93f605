//! Keeps what is slow to build in the user's cache folder, from one run to the next.
//!
//! Only the judge reads and writes there, and it hands out copies. Nothing is kept from a build
//! that had a submission in it, so no submission can change what another is built with.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use walkdir::WalkDir;

use crate::text::digest::Digest;
use crate::text::user_folder;

/// An entry that has not been used for so long is removed when another is added.
const LIFETIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// The place of one folder of files. A cache is never worth an error, so nothing here gives one.
pub struct Entry(PathBuf);

impl Entry {
    /// The entry for what these tools make of this recipe; none if the user has no cache folder.
    pub fn of(tools: &[PathBuf], recipe: &str) -> Option<Self> {
        let mut digest = Digest::default();
        digest.add(recipe);
        for tool in tools {
            let (path, file) = (tool.canonicalize().ok()?, tool.metadata().ok()?);
            digest.add(format!("{path:?} {} {:?}", file.len(), file.modified()));
        }
        let folder = user_folder("XDG_CACHE_HOME", ".cache")?.join("builds");
        fs::create_dir_all(&folder).ok()?;
        Some(Self(folder.join(digest.finish())))
    }

    /// Copies its files into a folder, and tells whether all went well.
    pub fn restore(&self, to: &Path) -> bool {
        _ = fs::File::open(&self.0).and_then(|own| own.set_modified(SystemTime::now()));
        copy_files(&self.0, to).is_ok()
    }

    /// Keeps a folder's files. They appear all at once, or not at all.
    pub fn store(&self, from: &Path) {
        let Some(folder) = self.0.parent() else {
            return;
        };
        for other in fs::read_dir(folder).into_iter().flatten().flatten() {
            let used = other.metadata().and_then(|it| it.modified());
            if used.is_ok_and(|used| used.elapsed().is_ok_and(|age| age > LIFETIME)) {
                _ = fs::remove_dir_all(other.path());
            }
        }
        _ = tempfile::tempdir_in(folder).and_then(|draft| {
            copy_files(from, draft.path())?;
            fs::rename(draft.path(), &self.0)
        });
    }
}

fn copy_files(from: &Path, to: &Path) -> io::Result<()> {
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let inside = entry.path().strip_prefix(from).map_err(io::Error::other)?;
        if entry.file_type().is_file() {
            let copy = to.join(inside);
            fs::create_dir_all(copy.parent().unwrap_or(to))?;
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}
