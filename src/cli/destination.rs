//! Where a report's path leads, and how to write there without losing anything.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Context, Result};

use super::output::{self, Content, cannot_write};
use crate::exec::inherited;
use crate::text::inputs::FileId;

/// As many as Linux follows in one path.
const MOST_LINKS: u32 = 40;

pub struct Destination {
    /// As the user spelt it.
    name: PathBuf,
    /// The regular file that is there now.
    pub file: Option<FileId>,
    kind: Kind,
}

enum Kind {
    StandardOutput,
    /// What the judge was started with, and so must add to.
    Open(File),
    /// A device or a named pipe.
    Special,
    /// A path with no link or `..` in it, where a regular file is or will be.
    Regular(PathBuf),
}

impl Destination {
    pub fn find(name: &Path) -> Result<Self> {
        let (file, kind) = match name.as_os_str() == "-" {
            true => (None, Kind::StandardOutput),
            false => inspect(name).with_context(|| cannot_write(name))?,
        };
        let name = name.to_owned();
        Ok(Self { name, file, kind })
    }

    /// Whether writing to one would undo writing to the other.
    pub fn clashes_with(&self, other: &Self) -> bool {
        match (&self.kind, &other.kind) {
            (Kind::Regular(ours), Kind::Regular(theirs)) => {
                ours == theirs || self.file.is_some() && self.file == other.file
            }
            _ => self.name == other.name,
        }
    }

    /// The file that writing would replace, if there is one.
    pub fn replaced(&self) -> Option<&Path> {
        match &self.kind {
            Kind::Regular(path) if self.file.is_some() => Some(path),
            _ => None,
        }
    }

    pub fn write(&self, content: Content) -> Result<()> {
        match &self.kind {
            Kind::StandardOutput => return output::print_with(content),
            Kind::Open(stream) => output::stream(stream, content),
            Kind::Special => File::create(&self.name).and_then(|to| output::stream(to, content)),
            Kind::Regular(path) => output::replace_file(path, content),
        }
        .with_context(|| cannot_write(&self.name))
    }
}

fn inspect(name: &Path) -> io::Result<(Option<FileId>, Kind)> {
    let path = resolve(&path::absolute(name)?, &mut { MOST_LINKS })?;
    // Only the system can follow /dev/stdout to a pipe, and only we can follow `new/../a`.
    let Ok(found) = fs::metadata(name).or_else(|_| fs::metadata(&path)) else {
        if name.as_os_str().as_encoded_bytes().ends_with(b"/") {
            return Err(ErrorKind::IsADirectory.into());
        }
        return Ok((None, Kind::Regular(path)));
    };
    let kind = match inherited::writer_to(&found) {
        Some(stream) => Kind::Open(stream),
        None if found.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        None if found.is_file() => Kind::Regular(path),
        None => Kind::Special,
    };
    Ok((FileId::of(&found), kind))
}

/// As `canonicalize`, but the file and its folders need not exist yet.
fn resolve(path: &Path, links_left: &mut u32) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            real.pop();
        } else if let Ok(target) = real.join(part).read_link() {
            *links_left = (links_left.checked_sub(1))
                .ok_or_else(|| io::Error::from_raw_os_error(libc::ELOOP))?;
            real = resolve(&real.join(target), links_left)?;
        } else {
            real.push(part);
        }
    }
    Ok(real)
}
