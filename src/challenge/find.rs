//! Finds a challenge by its name, its folder or its JSON file.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::defaults::Defaults;
use super::definition::Challenge;
use super::load::Home;
use super::{builtin, load};
use crate::outcome::Settings;
use crate::text::{first_named, has_extension, name_of, read_text, toml_file::nearest};
use crate::visible::excerpt;

/// The usual folder of a contest's challenges.
pub const FOLDER: &str = "challenges";
const OWN_FILES: [&str; 4] = [load::FILE, "cases", "cases.txt", "cases.json"];

/// Where a contest's challenges are, and what they have in common.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// None outside a contest.
    pub folder: Option<PathBuf>,
    /// Whether the built-in challenges are open.
    pub built_in: bool,
    pub(crate) defaults: Defaults,
    flags: Settings,
}

impl Catalog {
    /// The challenges of a contest at `root` that says nothing about them.
    pub fn at(root: Option<&Path>) -> Self {
        Self {
            folder: root.map(|root| root.join(FOLDER)),
            built_in: true,
            ..Self::default()
        }
    }

    /// The same challenges, as a run's flags change them.
    pub(crate) fn with(&self, flags: &Settings) -> Self {
        let mut changed = self.clone();
        changed.flags = flags.clone();
        changed
    }

    /// The same challenges, whose warnings may quote a secret case if `reveal` is set.
    pub(crate) fn revealing(&self, reveal: bool) -> Self {
        let mut changed = self.clone();
        changed.flags.reveal = reveal;
        changed
    }

    /// The challenge at the path that `wanted` spells, or else the one of that name: the
    /// contest's, a built-in one, or one in the working folder.
    pub fn find(&self, wanted: &str) -> Result<Challenge> {
        let path = Path::new(wanted);
        if wanted.contains('/') || wanted == "." || wanted == ".." {
            return self.load(path);
        }
        match self.named(wanted)? {
            Some(challenge) => Ok(challenge),
            None if is_challenge(path) || task_name(path).is_some() => self.load(path),
            None => Err(self.unknown(wanted)),
        }
    }

    /// The contest's challenge of this name. Only its own folder and the built-in ones are
    /// searched, since a contestant chooses the name.
    pub fn of_contest(&self, name: &str) -> Result<Challenge> {
        self.named(name)?.ok_or_else(|| self.unknown(name))
    }

    /// The names of the challenges that are open: those on disk, and the built-in ones.
    pub fn names(&self) -> BTreeSet<String> {
        let mut names = self.names_on_disk();
        let built_in = builtin::names().filter(|_| self.built_in);
        names.extend(built_in.map(str::to_owned));
        names
    }

    /// The names of the folders and JSON tasks in the contest's folder of challenges.
    pub fn names_on_disk(&self) -> BTreeSet<String> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten();
        let name = |entry: fs::DirEntry| match entry.path() {
            path if path.is_dir() => entry.file_name().into_string().ok(),
            path => task_name(&path).map(str::to_owned),
        };
        (entries.flatten().filter_map(name))
            .filter(|name| !name.starts_with('.'))
            .collect()
    }

    /// The folder of the contest's challenge of this name, or else its JSON file.
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        let folder = self.folder.as_ref()?;
        let own = first_named(folder, name).filter(|path| path.is_dir());
        own.or_else(|| first_named(folder, &format!("{name}.json")).filter(|path| path.is_file()))
    }

    /// Whether a challenge's settings, or the defaults, speak of hiding sources. This can be told
    /// even of a challenge that does not load.
    pub fn may_hide_sources(&self, name: &str) -> bool {
        let read =
            |folder: PathBuf| read_text(&first_named(&folder, load::FILE)?, load::FILE_LIMIT).ok();
        let own = self.path(name).and_then(read).unwrap_or_default();
        (own + &self.defaults.canonical).contains("after-close")
    }

    fn named(&self, name: &str) -> Result<Option<Challenge>> {
        let (files, mut warning) = (builtin::files(name), None);
        if let Some(path) = self.path(name) {
            let here = std::env::current_dir().unwrap_or_default();
            match self.load(path.strip_prefix(here).unwrap_or(&path)) {
                // A JSON file that is no task may be any data, and hides no built-in challenge.
                Err(error) if path.is_file() && self.built_in && files.is_some() => {
                    warning = Some(format!("{error:#}; the built-in challenge is used"));
                }
                loaded => return loaded.map(Some),
            }
        }
        let Some(files) = files else {
            return Ok(None);
        };
        let name = name.to_lowercase();
        ensure!(
            self.built_in,
            "the built-in challenge `{name}` is closed, since judge.toml has `built_in = false`"
        );
        let home = Home::BuiltIn(files.map(|(_, text)| text));
        let mut challenge = load::assemble(&name, home, &Defaults::default(), &self.flags)?;
        challenge.warnings.extend(warning);
        Ok(Some(challenge))
    }

    fn load(&self, path: &Path) -> Result<Challenge> {
        let path = if path == "" { Path::new(".") } else { path };
        let shown = name_of(path);
        let (name, home, advice) = if let Some(name) = task_name(path) {
            let advice = r#"a task looks like [{"input": [1, 2], "output": 3}]"#;
            (name.to_owned(), Home::Task(path), advice)
        } else if !path.is_dir() {
            bail!("{shown} is not a challenge's folder or JSON file");
        } else {
            let real = path.canonicalize()?;
            let name = path.file_name().or(real.file_name()).unwrap_or_default();
            let name = name.to_string_lossy().into_owned();
            // The contest's own folder of that name may be a link to this one.
            let in_contest = self.path(&name).and_then(|own| own.canonicalize().ok()) == Some(real);
            let advice = "put lines such as `1, 2 -> 3` in its cases.txt";
            (name, Home::Folder { path, in_contest }, advice)
        };
        let challenge = load::assemble(&name, home, &self.defaults, &self.flags)?;
        match (&challenge.cases[..], challenge.warnings.first()) {
            ([], None) => bail!("{shown} has no cases; {advice}"),
            ([], Some(warning)) => bail!("{shown} has no cases ({warning}); {advice}"),
            _ => Ok(challenge),
        }
    }

    fn unknown(&self, name: &str) -> anyhow::Error {
        let known = self.names();
        let near = nearest(name, known.iter().map(String::as_str)).map(|it| excerpt(it, 60));
        let advice = match near {
            Some(near) => format!("the nearest is `{near}`, and `judge list` shows them all"),
            None => "the contest has none yet".to_owned(),
        };
        anyhow::anyhow!("no challenge is named `{}`; {advice}", excerpt(name, 60))
    }
}

/// Whether this is where a challenge keeps its settings or cases.
pub fn is_own_file(name: &OsStr) -> bool {
    OWN_FILES.iter().any(|own| name.eq_ignore_ascii_case(own))
}

/// Whether a folder holds settings or cases.
pub fn is_challenge(folder: &Path) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.any(|entry| is_own_file(&entry.file_name()))
}

/// The name of the challenge that a JSON file is, if `path` is such a file.
fn task_name(path: &Path) -> Option<&str> {
    let is_task = has_extension(path, "json") && path.is_file();
    path.file_stem()?.to_str().filter(|_| is_task)
}
