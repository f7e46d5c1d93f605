//! Lists the files that have changed since a revision.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::repository::{Repository, path_of, raw_changes};
use crate::visible::excerpt;

/// What a changed path is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    File,
    Deleted,
    /// A symbolic link or a submodule.
    Other,
}

/// By absolute path.
pub type Changes = BTreeMap<PathBuf, State>;

/// How the working tree around `root` differs from the last commit that `HEAD` shares with
/// `revision`. Of the files that git does not track, only those in the `watched` folders count.
pub fn since(revision: &str, root: &Path, watched: &[PathBuf]) -> Result<Changes> {
    let repository = Repository::around(root)?;
    let advice = match repository.is_shallow {
        true => "; the clone is shallow, so fetch more of its history",
        false => "",
    };
    let base = repository.text("merge-base --end-of-options HEAD", &[revision.into()]);
    let Ok(base) = base else {
        let revision = excerpt(revision, 100);
        bail!("`{revision}` is no commit that shares history with HEAD{advice}");
    };

    // Without the setting, a file that was only touched may be listed too.
    let asked = format!(
        "-c diff.autoRefreshIndex=true diff --raw -z --no-renames --ignore-submodules=none {base} --"
    );
    let mut changes = Changes::new();
    for change in raw_changes(&repository.git(&asked, &[], "")?) {
        let state = match change.new_mode {
            "000000" => State::Deleted,
            mode if mode.starts_with("100") => State::File,
            _ => State::Other,
        };
        changes.insert(repository.top.join(change.path), state);
    }

    let mut inside = watched.to_vec();
    inside.retain(|folder| folder.starts_with(&repository.top));
    if !inside.is_empty() {
        let listed = repository.git("ls-files --others --exclude-standard -z --", &inside, "")?;
        for name in listed.split(|&byte| byte == 0).filter(|it| !it.is_empty()) {
            let path = repository.top.join(path_of(name));
            let is_plain = path.symlink_metadata().is_ok_and(|found| found.is_file());
            changes.insert(path, if is_plain { State::File } else { State::Other });
        }
    }
    Ok(changes)
}
