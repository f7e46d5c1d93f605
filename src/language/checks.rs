//! The checks that a language's keys must pass.

use anyhow::{Context, Result, bail, ensure};

use super::command;
use super::definition::Language;
use super::harness::{Harness, HarnessKey};
use crate::visible;

pub fn validate(language: &Language) -> Result<()> {
    if !is_word(&language.id) {
        bail!("a language's id may have only letters, digits and `+-_.#`");
    } else if language.name.is_empty() || !language.name.chars().all(visible::shows) {
        bail!("`name` must be one line of visible characters");
    }
    for command in [&language.build, &language.run, &language.version] {
        command::validate(command)?;
    }
    if let Some(HarnessKey::Own(harness)) = &language.harness_key {
        validate_harness(harness)?;
    }
    let is_extension = |it: &str| is_word(it) && !it.contains('.') && it != "toml";
    each(&language.extensions, is_extension, "cannot be an extension")?;
    file_names(language.files.keys().chain([&language.file]))?;
    if language.files.contains_key(&language.file) {
        bail!("`files` would replace the source, {}", language.file);
    }
    let fault = "in `reads` is not an absolute path";
    each(&language.reads, |path| path.starts_with('/'), fault)?;
    let is_variable = |name: &str| is_word(name) && !language.env[name].contains('\0');
    let fault = "in `env` is not a valid variable";
    each(language.env.keys(), is_variable, fault)?;
    // Otherwise it would be an option of the package manager's.
    let is_package = |it: &str| it.starts_with(char::is_alphanumeric) && !it.contains(['\0', '\n']);
    each(&language.packages(), is_package, "is not a package")?;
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

fn validate_harness(harness: &Harness) -> Result<()> {
    for command in harness.build.iter().chain(&harness.run) {
        command::validate(command)?;
    }
    ensure!(!harness.files.is_empty(), "a harness needs `files`");
    let definitions = harness.definitions.iter();
    for pattern in definitions.flat_map(|it| [&it.not_code, &it.start, &it.local, &it.word]) {
        regex::Regex::new(pattern).context("a harness's `definitions`")?;
    }
    let has_run = harness.run.as_ref().is_none_or(|run| !run.is_empty());
    ensure!(has_run, "a harness's `run` cannot be empty");
    let has_attempts = matches!(harness.attempts, None | Some(1..=32));
    ensure!(has_attempts, "`attempts` must be from 1 to 32");
    let source = Some(&harness.source).filter(|name| !name.is_empty());
    file_names(harness.files.keys().chain(source))
}

fn file_names<'a>(names: impl IntoIterator<Item = &'a String>) -> Result<()> {
    each(names, is_word, "is not a plain file name")
}

/// Names the first text that does not fit.
fn each<'a>(
    texts: impl IntoIterator<Item = &'a String>,
    fits: impl Fn(&str) -> bool,
    fault: &str,
) -> Result<()> {
    for text in texts {
        ensure!(fits(text), "`{}` {fault}", visible::excerpt(text, 60));
    }
    Ok(())
}

/// Whether a text is safe as a name, a file's included.
fn is_word(text: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || "+-_.#".contains(c);
    (1..=64).contains(&text.len()) && !text.starts_with('.') && text.chars().all(is_plain)
}
