//! Remembers which files this process has read, so that nothing is written over one of them.

use std::collections::BTreeSet;
use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::time::SystemTime;

use parking_lot::Mutex;

static READ: Mutex<BTreeSet<FileId>> = Mutex::new(BTreeSet::new());

/// What all the names and links of one file have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileId {
    device: u64,
    inode: u64,
    /// Tells it from an earlier file with the same inode, such as a source before it was saved.
    made: Option<SystemTime>,
}

impl FileId {
    /// None for a pipe or a device, in which there is nothing to overwrite.
    pub fn of(file: &Metadata) -> Option<Self> {
        file.is_file().then(|| Self {
            device: file.dev(),
            inode: file.ino(),
            made: file.created().or_else(|_| file.modified()).ok(),
        })
    }

    pub fn was_read(self) -> bool {
        READ.lock().contains(&self)
    }
}

pub(super) fn record(file: &Metadata) {
    READ.lock().extend(FileId::of(file));
}
