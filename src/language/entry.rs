//! A `[languages.NAME]` table as it is written, and the checks that make it a language.

use std::collections::BTreeMap;
use std::env;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::code_page::CodePage;
use super::command::{self, HOME};
use super::definition::{Hint, Language};
use super::harness::HarnessKey;
use crate::outcome::Via;
use crate::visible;

/// The keys that one table gives.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table of keys such as `run`")]
pub struct Entry {
    inherit: Option<bool>,
    name: Option<String>,
    aliases: Option<Vec<String>>,
    tio: Option<Vec<String>>,
    ato: Option<Vec<String>>,
    extensions: Option<Vec<String>>,
    file: Option<String>,
    build: Option<Vec<String>>,
    warm: Option<Vec<String>>,
    fingerprint: Option<Vec<String>>,
    run: Option<Vec<String>>,
    takes_arguments: Option<bool>,
    needs: Option<Vec<String>>,
    home: Option<PathBuf>,
    env: Option<BTreeMap<String, String>>,
    reads: Option<Vec<String>>,
    pub(super) files: Option<BTreeMap<String, String>>,
    memory_marks: Option<Vec<String>>,
    death_marks: Option<Vec<String>>,
    fatal_marks: Option<Vec<String>>,
    open_file_marks: Option<Vec<String>>,
    hints: Option<Vec<Hint>>,
    input_via: Option<Via>,
    harness: Option<HarnessKey>,
    unwraps_single: Option<bool>,
    list_syntax: Option<[String; 3]>,
    unbuffered: Option<BTreeMap<String, String>>,
    code_page: Option<CodePage>,
    version: Option<Vec<String>>,
    install: Option<String>,
    apt: Option<Vec<String>>,
    conda: Option<Vec<String>>,
    pypi: Option<Vec<String>>,
}

impl Entry {
    /// The extensions that it claims, in lower case and without a dot.
    pub(super) fn extensions(&self) -> Vec<String> {
        let given = self.extensions.iter().flatten();
        given
            .map(|extension| extension.trim_start_matches('.').to_lowercase())
            .collect()
    }

    /// Whether it extends the built-in language of its id. Otherwise it replaces that language.
    pub(super) fn inherits(&self) -> bool {
        self.inherit != Some(false)
    }

    pub(super) fn has_run(&self) -> bool {
        self.run.is_some()
    }

    pub(super) fn has_home(&self) -> bool {
        self.home.is_some()
    }

    /// Makes `home` start from the folder of the file that gives it, or with `~` from the user's.
    pub(crate) fn anchor(&mut self, folder: &Path) {
        if let Some(home) = &mut self.home {
            *home = match (home.strip_prefix("~"), env::home_dir()) {
                (Ok(inside), Some(users)) => users.join(inside),
                _ => folder.join(&home),
            };
        }
    }

    /// The finished language that results from laying these keys over `base`, or over nothing.
    pub(super) fn apply(mut self, id: &str, base: Option<Language>) -> Result<Language> {
        ensure!(
            self.run.as_ref().is_none_or(|run| !run.is_empty()),
            "`run` needs a command, such as [\"tool\", \"{{source}}\"]"
        );
        let home = self.home.take();
        let mut language = self.over(id, base);
        validate(&language)?;
        match home {
            Some(home) => fill_home(&mut language, &home)?,
            None => ensure!(
                !words(&mut language).any(|word| word.contains(HOME)),
                "`{HOME}` needs a value, such as home = \"~/src/interpreter\""
            ),
        }
        Ok(language)
    }

    /// These keys laid over `base`, unchecked.
    pub(super) fn over(self, id: &str, base: Option<Language>) -> Language {
        let extensions = self.extensions();
        let base = base.unwrap_or_else(|| Language {
            name: id.to_owned(),
            file: (extensions.first()).map_or("main".to_owned(), |first| format!("main.{first}")),
            ..Language::default()
        });
        // These go with a build.
        let [needs, warm, fingerprint] = [self.needs, self.warm, self.fingerprint]
            .map(|own| own.or(self.build.as_ref().map(|_| Vec::new())));
        Language {
            id: id.to_owned(),
            name: self.name.unwrap_or(base.name),
            aliases: self.aliases.unwrap_or(base.aliases),
            tio: self.tio.unwrap_or(base.tio),
            ato: self.ato.unwrap_or(base.ato),
            extensions: self.extensions.map_or(base.extensions, |_| extensions),
            file: self.file.unwrap_or(base.file),
            build: self.build.unwrap_or(base.build),
            warm: warm.unwrap_or(base.warm),
            fingerprint: fingerprint.unwrap_or(base.fingerprint),
            run: self.run.unwrap_or(base.run),
            refuses_arguments: (self.takes_arguments).map_or(base.refuses_arguments, |it| !it),
            needs: needs.unwrap_or(base.needs),
            home: base.home,
            env: (base.env.into_iter().chain(self.env.into_iter().flatten())).collect(),
            reads: self.reads.unwrap_or(base.reads),
            files: (base
                .files
                .into_iter()
                .chain(self.files.into_iter().flatten()))
            .collect(),
            memory_marks: self.memory_marks.unwrap_or(base.memory_marks),
            death_marks: self.death_marks.unwrap_or(base.death_marks),
            fatal_marks: self.fatal_marks.unwrap_or(base.fatal_marks),
            open_file_marks: self.open_file_marks.unwrap_or(base.open_file_marks),
            hints: self.hints.unwrap_or(base.hints),
            input_via: self.input_via.unwrap_or(base.input_via),
            harness_key: self.harness.or(base.harness_key),
            unwraps_single: self.unwraps_single.unwrap_or(base.unwraps_single),
            list_syntax: self.list_syntax.or(base.list_syntax),
            unbuffered: self.unbuffered.unwrap_or(base.unbuffered),
            code_page: self.code_page.or(base.code_page),
            version: self.version.unwrap_or(base.version),
            install: self.install.unwrap_or(base.install),
            apt: self.apt.unwrap_or(base.apt),
            conda: self.conda.unwrap_or(base.conda),
            pypi: self.pypi.unwrap_or(base.pypi),
        }
    }
}

/// Every text of a language in which a placeholder can stand.
fn words(language: &mut Language) -> impl Iterator<Item = &mut String> {
    let Language {
        build,
        warm,
        fingerprint,
        run,
        needs,
        version,
        env,
        ..
    } = language;
    ([build, warm, fingerprint, run, needs, version]
        .into_iter()
        .flatten())
    .chain(env.values_mut())
}

fn fill_home(language: &mut Language, home: &Path) -> Result<()> {
    // A checkout that is not there makes its language missing, and spoils no other.
    let home = (home.canonicalize().or_else(|_| path::absolute(home)).ok())
        .and_then(|home| home.into_os_string().into_string().ok())
        .filter(|home| !home.contains(['{', '*', '\0']))
        .context("`home` must be a path in UTF-8, with no `{` or `*`")?;
    words(language).for_each(|word| *word = word.replace(HOME, &home));
    language.reads.push(home.clone());
    language.home = Some(home);
    Ok(())
}

fn validate(language: &Language) -> Result<()> {
    let shown = |text: &str| visible::excerpt(text, 60);
    ensure!(
        is_word(&language.id),
        "a language's id may have only letters, digits and `+-_.#`"
    );
    ensure!(
        !language.name.is_empty() && language.name.chars().all(visible::shows),
        "`name` must be one line of visible characters"
    );
    for command in [&language.build, &language.run, &language.version] {
        command::validate(command)?;
    }
    if let Some(HarnessKey::Own(harness)) = &language.harness_key {
        (harness.build.iter().chain(&harness.run))
            .try_for_each(|command| command::validate(command))?;
        ensure!(!harness.files.is_empty(), "a harness needs `files`");
        let definitions = harness.definitions.iter();
        for pattern in definitions.flat_map(|it| [&it.not_code, &it.start, &it.local, &it.word]) {
            regex::Regex::new(pattern).context("a harness's `definitions`")?;
        }
        ensure!(
            harness.run.as_ref().is_none_or(|run| !run.is_empty()),
            "a harness's `run` cannot be empty"
        );
        ensure!(
            harness
                .attempts
                .is_none_or(|count| (1..=16).contains(&count)),
            "`attempts` must be from 1 to 16"
        );
        for name in harness
            .files
            .keys()
            .chain(Some(&harness.source).filter(|name| !name.is_empty()))
        {
            ensure!(is_word(name), "`{}` is not a plain file name", shown(name));
        }
    }
    for extension in &language.extensions {
        ensure!(
            is_word(extension) && !extension.contains('.') && extension != "toml",
            "`{}` cannot be an extension",
            shown(extension)
        );
    }
    for name in language.files.keys().chain([&language.file]) {
        ensure!(is_word(name), "`{}` is not a plain file name", shown(name));
    }
    ensure!(
        !language.files.contains_key(&language.file),
        "`files` would replace the source, {}",
        language.file
    );
    for path in &language.reads {
        ensure!(
            path.starts_with('/'),
            "`{}` in `reads` is not an absolute path",
            shown(path)
        );
    }
    for (name, value) in &language.env {
        ensure!(
            is_word(name) && !value.contains('\0'),
            "`{}` in `env` is not a valid variable",
            shown(name)
        );
    }
    for package in language.conda.iter().chain(&language.pypi) {
        // Otherwise it would be an option of the package manager's.
        ensure!(
            package.starts_with(char::is_alphanumeric) && !package.contains(['\0', '\n']),
            "`{}` is not a package",
            shown(package)
        );
    }
    for (key, marks) in [
        ("memory_marks", &language.memory_marks),
        ("death_marks", &language.death_marks),
        ("fatal_marks", &language.fatal_marks),
        ("open_file_marks", &language.open_file_marks),
    ] {
        let is_sound = marks.iter().all(|mark| !mark.is_empty());
        ensure!(is_sound, "an empty mark in `{key}` would match every text");
    }
    Ok(())
}

/// Whether a text is safe as a name, a file's included.
fn is_word(text: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || "+-_.#".contains(c);
    (1..=64).contains(&text.len()) && !text.starts_with('.') && text.chars().all(is_plain)
}
