//! The built-in languages' folders, which `build.rs` embeds from `languages/`.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use parking_lot::Mutex;
use toml::Table;

use super::definition::Language;
use super::harness::{Harness, HarnessKey};
use super::keys;
use crate::text::toml_file;

/// The language's id, the path inside its folder, and the text of an embedded file.
type File = (&'static str, &'static str, &'static str);

const FILES: &[File] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));

/// The language of each folder's `language.toml`, by id.
pub fn languages() -> Result<BTreeMap<String, Language>> {
    let tables = FILES.iter().filter(|(_, path, _)| *path == "language.toml");
    let read = |&(id, path, text): &File| {
        let mut language: Language = toml_file::parse(&format!("languages/{id}/{path}"), text)?;
        language.files.extend(files_under(id, "files/"));
        Ok((id.to_owned(), keys::settle(id, language, Path::new(""))?))
    };
    tables.map(read).collect()
}

/// The keys of a file in a language's folder, with the support files of a subfolder added.
pub fn table(id: &str, path: &str, subfolder: &str) -> Result<Table> {
    let text = embedded(id, path).unwrap_or_default();
    let own = toml_file::parse(&format!("languages/{id}/{path}"), text)?;
    let files = BTreeMap::from_iter(files_under(id, subfolder));
    let files = Table::from_iter([("files".to_owned(), files.into())]);
    Ok(keys::overlay(own, files))
}

/// The text of a file in a language's folder, if it is built in and has that file.
pub fn embedded(id: &str, path: &str) -> Option<&'static str> {
    let found = FILES.iter().find(|file| (file.0, file.1) == (id, path));
    found.map(|file| file.2)
}

impl Language {
    /// The text of a file in its folder, if it is built in and has that file.
    pub(crate) fn embedded(&self, path: &str) -> Option<&'static str> {
        embedded(&self.id, path)
    }

    /// Whether it can be run from a folder that the user brings.
    pub(crate) fn has_checkout(&self) -> bool {
        self.embedded("checkout.toml").is_some()
    }

    /// What calls its functions. A built-in harness is only read when it is needed.
    pub fn function_harness(&self) -> Result<Option<Arc<Harness>>> {
        match &self.harness_key {
            Some(HarnessKey::BuiltIn(id)) => harness(id).map(Some),
            Some(HarnessKey::Own(harness)) => Ok(Some(Arc::clone(harness))),
            None => Ok(None),
        }
    }
}

/// The harness in a language's folder: its `harness.toml`, and the files beside that.
fn harness(id: &str) -> Result<Arc<Harness>> {
    static READ: Mutex<BTreeMap<String, Arc<Harness>>> = Mutex::new(BTreeMap::new());
    let mut read = READ.lock();
    if let Some(harness) = read.get(id) {
        return Ok(Arc::clone(harness));
    }
    let mut files: BTreeMap<String, String> = files_under(id, "harness/").collect();
    let settings = files.remove("harness.toml").unwrap_or_default();
    let harness: Harness =
        toml_file::parse(&format!("languages/{id}/harness/harness.toml"), &settings)?;
    let harness = Arc::new(Harness { files, ..harness });
    read.insert(id.to_owned(), Arc::clone(&harness));
    Ok(harness)
}

/// The name and the text of each file in a subfolder of a language's folder.
fn files_under(id: &str, subfolder: &str) -> impl Iterator<Item = (String, String)> {
    let own = FILES.iter().filter(move |(owner, ..)| *owner == id);
    own.filter_map(move |&(_, path, text)| {
        Some((path.strip_prefix(subfolder)?.to_owned(), text.to_owned()))
    })
}
