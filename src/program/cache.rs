//! Keeps what is slow to build in the user's cache folder, from one run to the next.
//!
//! Only the judge reads and writes there, and it hands out copies. Nothing is kept from a build
//! that had a submission in it, so no submission can change what another is built with.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use serde_bytes::{ByteBuf, Bytes};
use walkdir::WalkDir;

use crate::text::digest::Digest;
use crate::text::user_folder;

/// An entry that has not been used for so long is removed when another is added.
const LIFETIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// The place of one packed folder. A cache is never worth an error, so nothing here gives one.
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
        Some(Self(folder.join(digest.finish() + ".pack")))
    }

    /// What was stored, unless it is missing or damaged.
    pub fn read(&self) -> Option<Vec<u8>> {
        _ = File::open(&self.0).and_then(|own| own.set_modified(SystemTime::now()));
        let mut kept = fs::read(&self.0).ok()?;
        let sum = kept.split_off(kept.len().checked_sub(4)?);
        (crc32fast::hash(&kept).to_le_bytes() == *sum).then_some(kept)
    }

    /// Copies its files into a folder, and tells whether all went well.
    pub fn restore(&self, to: &Path) -> bool {
        self.read().is_some_and(|it| unpack(&it, to).is_ok())
    }

    /// Keeps a packed folder. It appears all at once, or not at all.
    pub fn store(&self, packed: &[u8]) -> Option<()> {
        let folder = self.0.parent()?;
        for other in fs::read_dir(folder).ok()?.flatten() {
            let used = other.metadata().and_then(|it| it.modified());
            if used.is_ok_and(|used| used.elapsed().is_ok_and(|age| age > LIFETIME)) {
                _ = fs::remove_file(other.path()).or_else(|_| fs::remove_dir_all(other.path()));
            }
        }
        let mut draft = tempfile::NamedTempFile::new_in(folder).ok()?;
        let sum = crc32fast::hash(packed).to_le_bytes();
        draft.write_all(packed).and(draft.write_all(&sum)).ok()?;
        draft.persist(&self.0).ok().map(drop)
    }
}

/// The names and contents of a folder's plain files, in the order of their names.
pub fn pack(folder: &Path) -> Result<Vec<u8>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder)?.to_owned();
            files.push((name, ByteBuf::from(fs::read(entry.path())?)));
        }
    }
    Ok(rmp_serde::to_vec(&files)?)
}

pub fn unpack(packed: &[u8], to: &Path) -> Result<()> {
    for (name, content) in rmp_serde::from_slice::<Vec<(&Path, &Bytes)>>(packed)? {
        let path = to.join(name);
        fs::create_dir_all(path.parent().unwrap_or(to))?;
        let mut options = File::options();
        options.write(true).create(true).truncate(true).mode(0o700);
        options.open(path)?.write_all(content)?;
    }
    Ok(())
}
