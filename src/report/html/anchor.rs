//! Names the places that a link can point to, so that a link outlives the build that gave it.
//!
//! An entry's name has a slash, an author's starts with `@`, and a challenge's with `challenge-`.

use std::fmt::Write;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use itertools::Itertools;
use sha2::{Digest, Sha256};

use crate::outcome::SubmissionReport;

/// The most bytes of a name that are spelt out. A digest stands for a longer one's end.
const LONGEST: usize = 100;

pub fn challenge(name: &str) -> String {
    format!("challenge-{}", slug(name, "._-"))
}

/// Logins ignore letter case, so `Ada` and `ada` are one author.
pub fn author(name: &str) -> String {
    format!("@{}", slug(&name.to_ascii_lowercase(), "._-"))
}

/// The name of each entry, such as `hitori/ada.py`. Entries that would share one go by their paths.
pub fn entries(entries: &[SubmissionReport]) -> Vec<String> {
    let named = |entry: &SubmissionReport, file: &str| {
        format!("{}/{}", slug(&entry.challenge, "._-"), slug(file, "._-/"))
    };
    let usual = Vec::from_iter(entries.iter().map(|entry| named(entry, file(entry))));
    let counts = usual.iter().counts();
    let unique = |(entry, name): (&SubmissionReport, &String)| match counts[name] {
        1 => name.clone(),
        _ => format!("{name}~~{}", digest(&entry.path)),
    };
    entries.iter().zip(&usual).map(unique).collect()
}

/// The part of an entry's path that does not depend on where the judge was run.
pub fn file(entry: &SubmissionReport) -> &str {
    let below = |folder: &str| Some(entry.path.split_once(folder)?.1);
    below(&format!("submissions/{}/", entry.challenge))
        .or_else(|| below("submissions/"))
        .unwrap_or(&entry.path)
}

/// Letters, digits and the marks in `kept` stay. Any other byte is a tilde and two hex digits.
fn slug(text: &str, kept: &str) -> String {
    let mut out = String::new();
    for byte in text.bytes() {
        if out.len() >= LONGEST {
            return format!("{out}~~{}", digest(text));
        } else if byte.is_ascii_alphanumeric() || kept.as_bytes().contains(&byte) {
            out.push(byte.into());
        } else {
            _ = write!(out, "~{byte:02X}");
        }
    }
    out
}

fn digest(text: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(&Sha256::digest(text)[..9])
}
