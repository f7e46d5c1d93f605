//! The words of a language's commands: their placeholders, and the checks on them.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::visible;

/// Stands for the sidecar's flags, as a word of its own.
pub(crate) const FLAGS: &str = "{flags}";
/// Stands for the case's arguments, as a word of its own.
pub(crate) const ARGS: &str = "{args}";
/// Stands for the user's checkout of the interpreter. It is filled when `judge.toml` is read.
pub(super) const HOME: &str = "{home}";
const SOURCE: &str = "{source}";
const EXE: &str = "{exe}";
const DIR: &str = "{dir}";
const MEMORY: &str = "{memory}";

const PLACEHOLDERS: [&str; 7] = [SOURCE, EXE, DIR, MEMORY, FLAGS, ARGS, HOME];

/// The fixed name of what a build makes.
const EXE_NAME: &str = "main";

/// A word of a command, or a variable's value, with its placeholders filled. `dir` is the folder of
/// the support files and of what the build makes, and `memory` is the limit in MiB.
pub(crate) fn fill(word: &str, source: &Path, dir: &Path, memory: u64) -> String {
    word.replace(MEMORY, &memory.to_string())
        .replace(DIR, &dir.to_string_lossy())
        .replace(EXE, &dir.join(EXE_NAME).to_string_lossy())
        .replace(SOURCE, &source.to_string_lossy())
}

/// Refuses a command that cannot mean what its author meant.
pub(super) fn validate(command: &[String]) -> Result<()> {
    for word in command {
        ensure!(!word.contains('\0'), "a command cannot hold a NUL");
        let is_inside = |list: &&str| word != list && word.contains(list);
        if let Some(known) = mistyped_placeholder(word) {
            let word = visible::line(word);
            bail!("unknown placeholder `{word}`; the nearest is `{known}`");
        } else if let Some(list) = [FLAGS, ARGS].into_iter().find(is_inside) {
            bail!("`{list}` must be a word of its own");
        }
    }
    match command.first().map(String::as_str) {
        // Otherwise a sidecar or a case would choose the tool.
        Some("" | FLAGS | ARGS) => bail!("a command must start with its tool"),
        Some(tool) if tool.contains(" {") => {
            let tool = visible::excerpt(tool, 60);
            bail!("a command is a list of words and passes through no shell; split `{tool}`")
        }
        _ => Ok(()),
    }
}

/// The placeholder that a word misses by one letter.
fn mistyped_placeholder(word: &str) -> Option<&'static str> {
    if !word.starts_with('{') || !word.ends_with('}') || PLACEHOLDERS.contains(&word) {
        return None;
    }
    (PLACEHOLDERS.into_iter()).find(|known| strsim::damerau_levenshtein(word, known) == 1)
}
