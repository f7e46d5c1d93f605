//! The languages: how each is recognised, built, run and counted. All of it is data.

mod checks;
mod code_page;
mod command;
mod definition;
mod folders;
mod function_key;
pub mod harness;
mod keys;
pub mod pattern;
mod store;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use toml::Table;

pub use self::code_page::CodePage;
pub(crate) use self::command::{ARGS, FLAGS, fill};
pub use self::definition::Language;
pub use self::function_key::Function;
use self::harness::HarnessKey;
pub(crate) use self::store::{Store, program_in};
use crate::text::toml_file;
use crate::visible;

/// The languages that a contest knows.
#[derive(Clone, Debug)]
pub struct Languages {
    by_id: BTreeMap<String, Language>,
}

impl Languages {
    /// Those that ship with the judge.
    pub fn built_in() -> Self {
        let by_id = folders::languages().expect("the tests read every built-in language");
        let mut all = Self { by_id };
        let remembered = all.iter().filter(|it| it.has_checkout());
        let remembered = remembered.filter_map(|it| all.at_home(it, &store::home(&it.id)?).ok());
        let remembered = Vec::from_iter(remembered.map(|it| (it.id.clone(), it)));
        all.by_id.extend(remembered);
        all
    }

    /// A built-in language as it is run from the user's checkout.
    pub(crate) fn at_home(&self, language: &Language, home: &Path) -> Result<Language> {
        let home = home.to_str().context("the folder's path is not UTF-8")?;
        let table = Table::from_iter([("home".to_owned(), home.into())]);
        self.with(&language.id, table, Path::new(""))
    }

    /// Adds languages, or overrides the keys that their tables give. The tables are from a file in
    /// `folder`.
    pub fn extend(&mut self, tables: BTreeMap<String, Table>, folder: &Path) -> Result<()> {
        let mut owners: BTreeMap<String, String> = BTreeMap::new();
        for (id, table) in tables {
            let id = id.to_lowercase();
            let place = || format!("[languages.{}]", visible::excerpt(&id, 60));
            let claims_extensions = table.contains_key("extensions");
            let mut language = self.with(&id, table, folder).with_context(place)?;
            for extension in language.extensions.iter().filter(|_| claims_extensions) {
                let other = owners.insert(extension.clone(), id.clone());
                if let Some(other) = other.filter(|other| *other != id) {
                    bail!("{}: `{extension}` is an extension of {other} too", place());
                }
            }
            language.is_users = true;
            self.by_id.insert(id, language);
        }
        for (id, language) in &mut self.by_id {
            (language.extensions).retain(|it| owners.get(it).is_none_or(|owner| owner == id));
        }
        Ok(())
    }

    /// The language that a user's table makes of the built-in one of its id, or of nothing.
    fn with(&self, id: &str, table: Table, folder: &Path) -> Result<Language> {
        let inherits = table.get("inherit") != Some(&false.into());
        let has_run = table.contains_key("run");
        let base = self.by_id.get(id).filter(|_| inherits);
        let mut lower = Table::new();
        if let Some(base) = base {
            lower = folders::table(id, "language.toml", "files/")?;
            // Other extensions do not rename the source.
            lower.insert("file".to_owned(), base.file.clone().into());
            lower.extend((base.home.as_deref()).map(|home| ("home".to_owned(), home.into())));
            if (table.contains_key("home") || base.home.is_some()) && !has_run {
                lower = keys::overlay(lower, folders::table(id, "checkout.toml", "checkout/")?);
            }
        }
        let language: Language = keys::overlay(lower, table).try_into()?;
        ensure!(
            !language.run.is_empty() || base.is_some() && !has_run,
            "{} needs a command, such as run = [\"tool\", \"{{source}}\"]",
            if has_run { "`run`" } else { "a new language" }
        );
        if let Some(HarnessKey::BuiltIn(other)) = &language.harness_key
            && folders::embedded(other, "harness/harness.toml").is_none()
        {
            let other = visible::excerpt(other, 60);
            bail!("`harness`: no built-in language `{other}` has one");
        }
        keys::settle(id, language, folder)
    }

    /// In order of id.
    pub fn iter(&self) -> impl Iterator<Item = &Language> {
        self.by_id.values()
    }

    /// By id, name, alias, TIO or ATO name, or extension, in any letter case.
    pub fn find(&self, name: &str) -> Result<&Language> {
        let wanted = name.trim().to_lowercase();
        let rank = |it: &Language| {
            let is_named = it.names().any(|known| known.to_lowercase() == wanted);
            let fits = is_named || it.extensions.contains(&wanted);
            fits.then_some((!it.is_users, it.id != wanted, !is_named))
        };
        let found = (self.iter().filter(|it| rank(it).is_some())).min_by_key(|it| rank(it));
        found.with_context(|| {
            let near = toml_file::nearest(&wanted, self.by_id.keys().map(String::as_str));
            let (name, near) = (visible::excerpt(name, 60), near.unwrap_or_default());
            format!("unknown language `{name}`; the nearest is `{near}`, and `judge languages` lists them all")
        })
    }

    /// By the name that a link gives it. An extension is no guide there: TIO's `b` is not brainfuck.
    pub fn for_site(&self, name: &str) -> Option<&Language> {
        let is_named = |it: &&Language| it.names().any(|known| known.eq_ignore_ascii_case(name));
        self.iter().filter(is_named).min_by_key(|it| !it.is_users)
    }

    /// By the interpreter that a script's `#!` line names.
    pub fn for_script(&self, source: &[u8]) -> Option<&Language> {
        let line = source.split(|&it| it == b'\n').next()?;
        let line = line.strip_prefix(b"#!")?;
        let words = str::from_utf8(line).ok()?.split_whitespace();
        (words.filter_map(|word| word.rsplit('/').next())).find_map(|tool| self.find(tool).ok())
    }

    /// By a file's extension, in any letter case.
    pub fn for_path(&self, path: &Path) -> Result<&Language> {
        const ADVICE: &str = "name one with --lang, or with `language` in the sidecar";
        let Some(extension) = path.extension() else {
            bail!("no extension tells the file's language; {ADVICE}");
        };
        let extension = extension.to_string_lossy();
        let wanted = extension.to_lowercase();
        (self.iter().find(|it| it.extensions.contains(&wanted))).with_context(|| {
            let extension = visible::excerpt(&*extension, 60);
            format!("no language has the extension `.{extension}`; {ADVICE}")
        })
    }
}
