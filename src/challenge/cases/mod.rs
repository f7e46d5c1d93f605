//! Finds the cases that a challenge keeps outside `challenge.toml`.

mod files;
mod found;
mod json;

use std::path::Path;

use anyhow::Result;

pub use self::found::Found;
use self::found::{FILE_LIMIT, read};
use crate::case::{Case, Expected};
use crate::text::{MIB, entry_named, first_named, name_of};
use crate::{paste, value};

/// The size of `cases.txt`.
const PASTE_LIMIT: u64 = 16 * MIB;

const JSON_FILE: &str = "cases.json";
const FOLDER: &str = "cases";

/// Whether a challenge's folder has case files other than `cases.txt`.
pub(crate) fn has_more_than_paste(folder: &Path) -> bool {
    first_named(folder, JSON_FILE).is_some() || first_named(folder, FOLDER).is_some()
}

/// Reads the case files in a challenge's folder: `cases.txt`, `cases.json`, then `cases/`.
pub fn load(folder: &Path, hints: paste::Hints) -> Result<Found> {
    let mut found = Found::default();
    if let Some(path) = entry_named(folder, "cases.txt")? {
        let text = read(&path, PASTE_LIMIT)?;
        let (cases, notes) = paste::parse(&name_of(&path), &text, hints)?;
        cases.into_iter().try_for_each(|case| found.add(case))?;
        let is_bare = |case: &Case| case.expected == Expected::Missing;
        found.lacks_outputs = !hints.outputs_supplied && found.cases.iter().any(is_bare);
        found.notes = notes;
    }
    found.pasted = found.cases.len();
    (found.cases.iter_mut()).for_each(|case| case.is_numbered = true);
    if let Some(path) = entry_named(folder, JSON_FILE)? {
        let text = read(&path, FILE_LIMIT)?;
        json::read(&name_of(&path), &text, &mut found)?;
    }
    let listed = found.cases.len();
    if let Some(path) = entry_named(folder, FOLDER)? {
        files::read(&path, &mut found)?;
    }
    let cases = &found.cases;
    found.values_only = outputs(&cases[..listed]).next().is_some()
        && are_values(&cases[..found.pasted])
        && are_values(&cases[listed..]);
    Ok(found)
}

/// Reads a JSON task: a file of any name that is laid out as `cases.json` is.
pub(crate) fn load_task(path: &Path) -> Result<Found> {
    let mut found = Found::default();
    json::read(&name_of(path), &read(path, FILE_LIMIT)?, &mut found)?;
    found.values_only = found
        .cases
        .iter()
        .any(|it| it.expected != Expected::Missing);
    Ok(found)
}

fn outputs(cases: &[Case]) -> impl Iterator<Item = &String> {
    cases.iter().flat_map(|case| case.expected.outputs())
}

/// Whether it is safe to take these cases' outputs as values, however a program spells them.
fn are_values(cases: &[Case]) -> bool {
    // Where there is nothing but brackets, which kind they are is the point.
    let only_brackets = |output: &String| output.trim().chars().all(|c| "()[]{}".contains(c));
    let about_brackets = outputs(cases).all(only_brackets)
        && outputs(cases).any(|output| output.contains(['(', '{']));
    !about_brackets && outputs(cases).all(|output| value::is_plain(output))
}
