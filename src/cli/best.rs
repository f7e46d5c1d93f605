//! Keeps a copy of a source that passed, so that golfing it further cannot lose it.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::output;
use crate::outcome::SubmissionReport;
use crate::submission::sidecar::Sidecar;

/// It stands beside the source. Being hidden, it is not searched for submissions.
const FOLDER: &str = ".best";

/// Saves the source as it was judged, with its sidecar, as `.best/NAME.SCORE.EXTENSION`. It never
/// writes over another copy.
pub fn keep(entry: &SubmissionReport) -> Result<PathBuf> {
    let source = entry.exact_source();
    let original = Path::new(&entry.path);
    let sidecar = fs::read(Sidecar::path_for(original)).ok();
    let folder = original.with_file_name(FOLDER);
    let mut nth = 1;
    let copy = loop {
        let mut name = original.file_stem().unwrap_or_default().to_owned();
        name.push(format!(".{}", entry.score));
        name.extend((nth > 1).then(|| OsString::from(format!("-{nth}"))));
        let copy = folder
            .join(name)
            .with_added_extension(original.extension().unwrap_or_default());
        if copy.symlink_metadata().is_err() {
            break copy;
        } else if fs::read(&copy).is_ok_and(|kept| kept == source)
            && fs::read(Sidecar::path_for(&copy)).ok() == sidecar
        {
            return Ok(copy);
        }
        nth += 1;
    };
    let mut files = vec![(copy.clone(), source)];
    files.extend(sidecar.map(|sidecar| (Sidecar::path_for(&copy), sidecar)));
    // In a contest's repository, a file that is no entry would have a pull request refused.
    files.extend((!folder.exists()).then(|| (folder.join(".gitignore"), b"*\n".to_vec())));
    output::create_files(&files)?;
    Ok(copy)
}
