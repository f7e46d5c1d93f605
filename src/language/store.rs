//! The folder in which `judge install` keeps languages.
//!
//! A conda environment works only where it was made, so it cannot be moved into place when it is
//! whole. Each is made under a hidden name of its own, and a link named after its language is
//! then pointed at it. The judge follows only those links, and so never sees half an installation.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::text::{cannot, user_folder};

/// Starts the name of every installation's own folder.
const HIDDEN: &str = ".installation-";

/// In an installation, lists the packages that it was made from.
const PACKAGES: &str = "golf-judge-packages.txt";

/// Where the languages are kept; none if the user has no data folder.
fn folder() -> Option<PathBuf> {
    let data = user_folder("XDG_DATA_HOME", ".local/share")?;
    Some(data.join("languages")).filter(|path| path.is_absolute())
}

/// Where a language's link leads: to its installation, or to the user's own copy.
pub(super) fn home(id: &str) -> Option<PathBuf> {
    folder()?.join(id).canonicalize().ok()
}

/// One of an installation's programs. conda keeps `dotnet` in a folder of that name under `lib`.
pub(crate) fn program_in(installation: &Path, name: &str) -> Option<PathBuf> {
    let folders = ["bin".into(), Path::new("lib").join(name)];
    (folders.iter().map(|it| installation.join(it).join(name))).find(|path| path.is_file())
}

/// The packages that an installed language was made from, one a line.
pub(super) fn packages(id: &str) -> Option<String> {
    fs::read_to_string(folder()?.join(id).join(PACKAGES)).ok()
}

/// The folder, held against any other `judge install`. Dropping it removes unfinished work.
pub(crate) struct Store {
    folder: PathBuf,
    _lock: File,
}

impl Store {
    /// Calls `on_wait` if another process holds the folder, and then waits for it.
    pub fn open(on_wait: impl FnOnce()) -> Result<Self> {
        let folder = folder().context("there is no data folder; set XDG_DATA_HOME or HOME")?;
        let lock = || -> io::Result<Self> {
            fs::create_dir_all(&folder)?;
            let lock = File::open(&folder)?;
            if let Err(TryLockError::WouldBlock) = lock.try_lock() {
                on_wait();
                lock.lock()?;
            }
            Ok(Self {
                folder: folder.canonicalize()?,
                _lock: lock,
            })
        };
        let store = lock().with_context(|| cannot("write to", &folder))?;
        store.sweep();
        Ok(store)
    }

    /// The path by which a language's installation is found.
    pub fn link(&self, id: &str) -> PathBuf {
        self.folder.join(id)
    }

    /// Whether a language is installed from just these packages.
    pub fn has(&self, id: &str, packages: &[String]) -> bool {
        self::packages(id).is_some_and(|listed| listed.lines().eq(packages))
    }

    /// A path at which to make an installation. Nothing is there yet, as conda wants it.
    pub fn draft(&self) -> Result<PathBuf> {
        let reserved = tempfile::TempDir::with_prefix_in(HIDDEN, &self.folder);
        let reserved = reserved.with_context(|| cannot("write to", &self.folder))?;
        Ok(reserved.path().to_owned())
    }

    /// Makes a finished draft the language's installation, in one step.
    pub fn publish(&self, id: &str, draft: &Path, packages: &[String]) -> Result<()> {
        fs::write(draft.join(PACKAGES), packages.join("\n") + "\n")
            .with_context(|| cannot("write to", draft))?;
        self.point(id, draft.file_name().unwrap_or_default().as_ref())
    }

    /// Makes a language's link lead to a folder, in one step.
    pub fn point(&self, id: &str, target: &Path) -> Result<()> {
        let (new, link) = (self.draft()?, self.link(id));
        let pointed = symlink(target, &new).and_then(|()| fs::rename(new, &link));
        pointed.with_context(|| cannot("write", &link))
    }

    /// Removes the installations that no link leads to: unfinished ones, and replaced ones.
    pub fn sweep(&self) {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let (hidden, links): (Vec<_>, Vec<_>) =
            entries.partition(|entry| entry.file_name().to_string_lossy().starts_with(HIDDEN));
        let in_use: BTreeSet<PathBuf> = (links.iter())
            .filter_map(|link| link.path().canonicalize().ok())
            .collect();
        for unused in hidden.iter().filter(|it| !in_use.contains(&it.path())) {
            // What cannot be removed now harms nothing, and is tried again next time.
            _ = fs::remove_dir_all(unused.path());
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.sweep();
    }
}
