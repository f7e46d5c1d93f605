//! A git repository, and the form in which git lists changed files.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::exec::git;
use crate::text::name_of;

pub struct Repository {
    /// The top of the working tree, without links.
    pub top: PathBuf,
    /// Whether the oldest commits were left out of the clone.
    pub is_shallow: bool,
}

/// One file's line in the output of `--raw -z`.
pub struct RawChange<'a> {
    /// The commit that it is listed under, if any.
    pub commit: &'a str,
    /// From the top of the working tree.
    pub path: &'a Path,
    /// Such as `100644`; all zeros for a deleted file.
    pub new_mode: &'a str,
    /// The ids of its content; all zeros where there is none.
    pub old_id: &'a str,
    pub new_id: &'a str,
}

impl Repository {
    /// The top of the repository that a folder seems to be in. Most are in none, and are spared a process.
    pub fn top_above(folder: &Path) -> Option<PathBuf> {
        let real = folder.canonicalize().ok()?;
        let top = real.ancestors().find(|above| above.join(".git").exists());
        top.map(Path::to_owned)
    }

    /// The way from the top of its repository to the working folder.
    pub fn working_folder() -> Option<String> {
        let here = std::env::current_dir().ok()?;
        let below = here.strip_prefix(Self::top_above(&here)?).ok()?;
        Some(below.display().to_string())
    }

    /// The repository that a folder is in.
    pub fn around(folder: &Path) -> Result<Self> {
        let outside = || format!("{} is not in a git repository", name_of(folder));
        Self::top_above(folder).with_context(outside)?;
        let asked = ["rev-parse", "--is-shallow-repository", "--show-toplevel"];
        let answer = git::run(folder, asked, b"")?;
        let mut lines = answer.splitn(2, |&byte| byte == b'\n');
        let is_shallow = lines.next() == Some(b"true");
        let top = lines.next().and_then(|top| top.strip_suffix(b"\n"));
        Ok(Self {
            top: path_of(top.unwrap_or_default()).canonicalize()?,
            is_shallow,
        })
    }

    /// Runs a command such as `diff --raw` at the top of the working tree. Each of `operands`,
    /// which are paths or revisions, is one more word.
    pub fn git(&self, command: &str, operands: &[PathBuf], input: &str) -> Result<Vec<u8>> {
        let words = command.split(' ').map(OsStr::new);
        let words = words.chain(operands.iter().map(|it| it.as_os_str()));
        git::run(&self.top, words, input.as_bytes())
    }

    /// As [`Self::git`], for an answer that holds no paths.
    pub fn text(&self, command: &str, operands: &[PathBuf]) -> Result<String> {
        let answer = self.git(command, operands, "")?;
        Ok(String::from_utf8_lossy(&answer).trim().to_owned())
    }

    /// What git calls a file, unless it is outside the working tree.
    pub fn name_for(&self, file: &Path) -> Option<PathBuf> {
        let folder = Path::new(".").join(file.parent()?).canonicalize().ok()?;
        Some(folder.strip_prefix(&self.top).ok()?.join(file.file_name()?))
    }
}

pub fn path_of(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

/// Reads `:OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS`, each before its path, and commits between them.
pub fn raw_changes(output: &[u8]) -> Vec<RawChange<'_>> {
    let mut fields = output.split(|&byte| byte == 0);
    let (mut commit, mut changes) = ("", Vec::new());
    while let Some(field) = fields.next() {
        let words = Vec::from_iter(str::from_utf8(field).unwrap_or_default().split(' '));
        match words[..] {
            [_, new_mode, old_id, new_id, _] => changes.push(RawChange {
                commit,
                path: path_of(fields.next().unwrap_or_default()),
                new_mode,
                old_id,
                new_id,
            }),
            _ => commit = words[0],
        }
    }
    changes
}
