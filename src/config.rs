//! A contest's `judge.toml`, and the folder that holds it.

use std::collections::BTreeMap;
use std::env;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use smart_default::SmartDefault;
use toml::{Spanned, Table};

use crate::challenge::{self, Catalog, Defaults};
use crate::language::{Language, Languages};
use crate::outcome::{Contest, PointsRule, SEED_LIMIT, Scoring, Ties};
use crate::text::{MIB, entry_named, name_of, read_text, toml_file};

const FILE: &str = "judge.toml";

/// What holds for a whole contest.
#[derive(Debug, SmartDefault)]
pub struct Config {
    /// Where `challenges/` and `judge.toml` are read; none outside a contest.
    pub root: Option<PathBuf>,
    pub catalog: Catalog,
    /// Its title, its repository and its scoring.
    pub contest: Contest,
    pub seed: Option<u64>,
    /// Whether its own programs and commands run unconfined. Only a flag sets this, never a file.
    pub is_trusted: bool,
    /// By id; none if every language is allowed.
    pub allowed_languages: Option<Vec<String>>,
    /// Read on first use, since that takes longer than most puzzles do.
    #[default(LazyLock::new(Languages::built_in))]
    pub languages: LazyLock<Languages>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File<L, D> {
    title: Option<String>,
    repository: Option<String>,
    challenges: Option<Spanned<PathBuf>>,
    built_in: Option<bool>,
    defaults: Option<D>,
    #[serde(default, with = "ScoringTable")]
    scoring: Scoring,
    seed: Option<Spanned<u64>>,
    allowed_languages: Option<Vec<Spanned<String>>>,
    languages: Option<BTreeMap<String, L>>,
}

/// Unlike a saved report's scoring, this refuses a key that it does not know.
#[derive(Deserialize)]
#[serde(remote = "Scoring", default = "Scoring::default", deny_unknown_fields)]
struct ScoringTable {
    points: PointsRule,
    par: u32,
    miss: u32,
    ties: Ties,
}

impl Config {
    /// Reads the contest at `root`, or else the nearest one from the working folder upwards.
    pub fn load(root: Option<&Path>) -> Result<Self> {
        let mut config = Self::without_file(root)?;
        if let Some(path) = config.root.as_deref().map_or(Ok(None), file_in)? {
            ensure!(path.is_file(), "{} is not a file", name_of(&path));
            config.read(&name_of(&path), &read_text(&path, MIB)?)?;
        }
        Ok(config)
    }

    /// As [`Self::load`], as if the contest had no `judge.toml`.
    pub(crate) fn without_file(root: Option<&Path>) -> Result<Self> {
        if let Some(root) = root {
            ensure!(root.is_dir(), "--root: {} is not a folder", name_of(root));
        }
        let root = root.map(Path::to_owned).or_else(nearest_root);
        Ok(Self {
            catalog: Catalog::at(root.as_deref()),
            root,
            ..Self::default()
        })
    }

    /// Where a folder's `judge.toml` is, or would be.
    pub(crate) fn path_in(folder: &Path) -> PathBuf {
        let found = file_in(folder).unwrap_or_default();
        found.unwrap_or_else(|| folder.join(FILE))
    }

    /// Whether the contest takes submissions in the language with this id.
    pub fn allows(&self, id: &str) -> bool {
        (self.allowed_languages.as_ref()).is_none_or(|ids| ids.iter().any(|allowed| allowed == id))
    }

    fn read(&mut self, name: &str, text: &str) -> Result<()> {
        // Read as what they stand for, the tables give each fault its line. It is their keys that are used.
        toml_file::parse::<File<Language, challenge::File>>(name, text)?;
        let file: File<Table, Table> = toml_file::parse(name, text)?;
        let root = self.root.as_deref().unwrap_or(Path::new("."));
        let place = |span: Range<usize>| toml_file::place(name, text, span.start);
        if let Some(tables) = file.languages {
            (self.languages.extend(tables, root)).with_context(|| name.to_owned())?;
        }
        (self.contest.title, self.contest.repository) = (file.title, file.repository);
        self.contest.scoring = file.scoring;
        if let Some(given) = file.challenges {
            let folder: PathBuf = root.join(given.get_ref()).components().collect();
            let (place, shown) = (place(given.span()), name_of(given.get_ref()));
            ensure!(
                folder.is_dir(),
                "{place}: `challenges`: there is no folder {shown}"
            );
            self.catalog.folder = Some(folder);
        }
        self.catalog.built_in = file.built_in.unwrap_or(true);
        if let Some(table) = file.defaults {
            self.catalog.defaults = Defaults {
                file: name.to_owned(),
                text: text.to_owned(),
                canonical: table.to_string(),
            };
        }
        if let Some(seed) = (file.seed.as_ref()).filter(|seed| *seed.get_ref() >= SEED_LIMIT) {
            bail!("{}: a seed must be below 2^53", place(seed.span()));
        }
        self.seed = file.seed.map(Spanned::into_inner);
        if let Some(names) = file.allowed_languages {
            let ids = names.iter().map(|name| {
                let language = self.languages.find(name.get_ref());
                let language = language.with_context(|| place(name.span()))?;
                let extension = language.extensions.first().map(|it| format!(" (.{it})"));
                (self.contest.languages)
                    .push(language.name.clone() + &extension.unwrap_or_default());
                Ok(language.id.clone())
            });
            self.allowed_languages = Some(ids.collect::<Result<_>>()?);
        }
        Ok(())
    }
}

/// A folder's `judge.toml`, in any letter case.
fn file_in(folder: &Path) -> Result<Option<PathBuf>> {
    if folder.read_dir().is_ok() {
        return entry_named(folder, FILE);
    }
    // A folder that cannot be listed may still be passed through.
    Ok(Some(folder.join(FILE)).filter(|path| path.symlink_metadata().is_ok()))
}

fn nearest_root() -> Option<PathBuf> {
    let here = env::current_dir().ok()?;
    let is_root = |folder: &&Path| {
        folder.join(challenge::FOLDER).is_dir() || !matches!(file_in(folder), Ok(None))
    };
    here.ancestors().find(is_root).map(Path::to_owned)
}
