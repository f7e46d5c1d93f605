//! Finds the cases that the `secret` key means. A near miss would publish them, so it is read generously.

use std::collections::HashSet;

use anyhow::{Error, Result, anyhow};
use globset::{Glob, GlobBuilder, GlobSet};
use regex::regex;
use toml::Spanned;

use super::file::Source;
use crate::case::Case;
use crate::visible::excerpt;

/// The names of the secret cases. A pattern that means none is only warned of, since a
/// contestant's copy of the contest lacks those cases.
pub fn find(
    patterns: &[Spanned<String>],
    cases: &[Case],
    source: &Source,
    warnings: &mut Vec<String>,
) -> Result<HashSet<String>> {
    let mut names = HashSet::new();
    for written in patterns {
        let pattern = written.get_ref();
        Glob::new(pattern)
            .map_err(|error| source.error(written, format_args!("`secret`: {}", error.kind())))?;
        let mut meant = meant_by(pattern, cases);
        // A number goes astray when a case is inserted, so it stands for its whole list.
        let numbered = meant.iter().filter(|case| case.is_numbered);
        let mut lists = HashSet::<_>::from_iter(numbered.map(|case| unnumbered(&case.name)));
        lists.insert(unnumbered(pattern));
        let is_listed = |case: &&Case| case.is_numbered && lists.contains(&unnumbered(&case.name));
        meant.extend(cases.iter().filter(is_listed));
        if meant.is_empty()
            && let Some(place) = source.own_place_of(&Some(written.clone()))
        {
            let cause = format!("no case is named like `{}`", excerpt(pattern, 60));
            warnings.push(format!("{place}: `secret`: {cause}"));
        }
        names.extend(meant.into_iter().map(|case| case.name.clone()));
    }
    Ok(names)
}

/// The cases of the first reading that has any: as written, as a path or a group, or as misspelt.
fn meant_by<'a>(pattern: &str, cases: &'a [Case]) -> Vec<&'a Case> {
    let path = pattern.trim().replace('\\', "/").to_lowercase();
    let clutter = regex!(r"^(.*/)?(cases|data)(/|$)|^\.?/|\.(in|out|ans|\*|\{.*\})$");
    let name = clutter.replace_all(&path, "");
    let stem = regex!(r"(/\*+)*/?$").replace(&name, "");
    let stem = if stem.is_empty() { "*" } else { &stem };
    let exact = any_of(&[pattern], &["", "/*"]);
    let loose = any_of(&[stem, &format!("*/{stem}")], &["", "[-_./0-9]*"]);
    let (file, word) = (format!("{stem}, line "), unnumbered(stem));
    let is_misspelt = |own: &str| {
        word.chars().all(char::is_alphabetic)
            && strsim::damerau_levenshtein(&unnumbered(own), &word) <= (word.len() / 3).min(2)
    };
    let readings: [&dyn Fn(&&Case) -> bool; 3] = [
        &|case| exact.is_match(&case.name),
        &|case| loose.is_match(&case.name) || stem.contains('.') && case.origin.contains(&file),
        &|case| !word.is_empty() && case.name.split('/').any(is_misspelt),
    ];
    let mut found = (readings.iter()).map(|own| Vec::from_iter(cases.iter().filter(own)));
    found.find(|meant| !meant.is_empty()).unwrap_or_default()
}

/// The globs that have one of these starts and one of these ends, in any letter case.
fn any_of(starts: &[&str], ends: &[&str]) -> GlobSet {
    let patterns = itertools::iproduct!(starts, ends).map(|(start, end)| format!("{start}{end}"));
    let glob = |pattern: String| GlobBuilder::new(&pattern).case_insensitive(true).build();
    GlobSet::new(patterns.flat_map(glob)).unwrap_or_default()
}

/// Such as `line`, for `line-3` or `line-[3-5]`.
fn unnumbered(name: &str) -> String {
    let is_of_number = |c: char| c.is_ascii_digit() || "-_ *?[]{},".contains(c);
    name.trim_end_matches(is_of_number).to_lowercase()
}

/// Puts one warning in place of the notes that quote a paste, whose first case this is.
pub fn withhold_notes(notes: &mut Vec<String>, Case { origin, .. }: &Case) {
    if !notes.is_empty() {
        *notes = vec![format!(
            "{origin}: this case is secret, so the warnings about the file are withheld; `judge audit --reveal` shows them"
        )];
    }
}

/// Keeps only the place of a fault in the cases, since its cause may quote a secret one.
pub fn withhold(error: Error) -> Error {
    match format!("{error:#}").split_once(": ") {
        Some((place, _)) => anyhow!(
            "{place}: the cause is withheld, since it may quote a secret case; `judge audit --reveal` shows it"
        ),
        None => error,
    }
}
