//! Lays one table of a language's keys over another, and makes a language of the result.

use std::env;
use std::path::{self, Path};

use anyhow::{Context, Result};
use itertools::chain;
use toml::{Table, Value};

use super::checks;
use super::command::HOME;
use super::definition::Language;

/// Each key of `upper` replaces that of `lower`, except that `env` and `files` add to it.
pub fn overlay(mut lower: Table, upper: Table) -> Table {
    if upper.contains_key("build") {
        // These go with a build.
        lower.retain(|key, _| !["needs", "warm", "fingerprint"].contains(&key));
    }
    for (key, value) in upper {
        match (key.as_str(), lower.get_mut(&key), value) {
            ("env" | "files", Some(Value::Table(old)), Value::Table(new)) => old.extend(new),
            (.., value) => _ = lower.insert(key, value),
        }
    }
    lower
}

/// Fills in and checks a language as it was read. A relative `home` starts from `folder`.
pub fn settle(id: &str, mut language: Language, folder: &Path) -> Result<Language> {
    language.id = id.to_owned();
    for extension in &mut language.extensions {
        *extension = extension.trim_start_matches('.').to_lowercase();
    }
    if language.name.is_empty() {
        language.name = id.to_owned();
    }
    if language.file.is_empty() {
        let first = language.extensions.first();
        language.file = first.map_or("main".to_owned(), |first| format!("main.{first}"));
    }
    checks::validate(&language)?;
    if let Some(home) = &mut language.home {
        *home = absolute(home.as_ref(), folder)?;
    }
    language.reads.extend(language.home.clone());
    let words = chain!(
        &mut language.build,
        &mut language.warm,
        &mut language.fingerprint,
        &mut language.run,
        &mut language.needs,
        &mut language.version,
        language.env.values_mut()
    );
    for word in words.filter(|word| word.contains(HOME)) {
        let lack = || format!("`{HOME}` needs a value, such as home = \"~/src/interpreter\"");
        *word = word.replace(HOME, language.home.as_ref().with_context(lack)?);
    }
    Ok(language)
}

/// A `home` from the folder of the file that gives it, or with `~` from the user's.
fn absolute(home: &Path, folder: &Path) -> Result<String> {
    let home = match (home.strip_prefix("~"), env::home_dir()) {
        (Ok(inside), Some(users)) => users.join(inside),
        _ => folder.join(home),
    };
    // A checkout that is not there makes its language missing, and spoils no other.
    (home.canonicalize().or_else(|_| path::absolute(&home)).ok())
        .and_then(|home| home.into_os_string().into_string().ok())
        .filter(|home| !home.contains(['{', '*', '\0']))
        .context("`home` must be a path in UTF-8, with no `{` or `*`")
}
