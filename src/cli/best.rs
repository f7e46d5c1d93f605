//! Keeps a copy of a source that passed, so that golfing it further cannot lose it.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use regex::regex;

use super::output;
use crate::outcome::SubmissionReport;
use crate::submission::Submission;
use crate::submission::sidecar::{SOURCE_LIMIT, Sidecar};
use crate::text::read_bytes;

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
        let mut copy = folder.join(name);
        copy.add_extension(original.extension().unwrap_or_default());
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

/// The copies that are kept of a source, each as a version of `current`.
pub fn kept(original: &Path, current: &Submission) -> Vec<Submission> {
    let version = |copy: PathBuf| {
        let (name, stem) = (copy.file_name()?.to_str()?, original.file_stem()?.to_str()?);
        let ending = regex!(r"^\.\d+(?:-\d+)?(?:\.(.*))?$");
        let extension = ending.captures(name.strip_prefix(stem)?)?.get(1);
        let is_own = extension.map(|it| it.as_str().as_ref()) == original.extension();
        Some(Submission {
            source: is_own.then(|| read_bytes(&copy, SOURCE_LIMIT).ok())??,
            sidecar: Sidecar::load(&copy).ok()?,
            ..current.clone()
        })
    };
    let copies = fs::read_dir(original.with_file_name(FOLDER)).into_iter();
    let files = copies.flatten().flatten().map(|copy| copy.path());
    Vec::from_iter(files.filter(|it| it.is_file()).filter_map(version))
}
