//! Names submissions in the text report: briefly, but so that no two under a heading look alike.

use std::collections::{HashMap, HashSet};

use crate::outcome::ChallengeReport;
use crate::visible;

/// The label of each path. One that would share its label is given whole.
pub fn labels<'a>(
    paths: impl Iterator<Item = &'a str>,
    challenges: &[ChallengeReport],
) -> HashMap<String, String> {
    let mut alike: HashMap<_, Vec<&str>> = HashMap::new();
    let names: HashSet<String> = challenges.iter().map(|it| it.name.to_lowercase()).collect();
    let is_challenge = |name: &str| names.contains(&name.to_lowercase());
    for path in paths {
        let (mut folder, mut name) = split(path);
        let file = name.rsplit('/').next().unwrap_or_default();
        let is_named = file.split('.').next().is_some_and(is_challenge);
        if is_named && !folder.is_empty() && !is_challenge(folder) {
            // That folder is an author's, and the file is named after its challenge.
            (folder, name) = ("", &path[path.len() - name.len() - folder.len() - 1..]);
        }
        // In a run of several challenges, each submission is under the one that its folder names.
        let heading = (challenges.len() > 1).then(|| folder.to_lowercase());
        alike.entry((heading, name)).or_default().push(path);
    }
    let mut labels = HashMap::new();
    for ((_, name), paths) in alike {
        for &path in &paths {
            let label = if paths.len() > 1 { path } else { name };
            labels.insert(path.to_owned(), visible::line(label));
        }
    }
    labels
}

/// The folder under `submissions/` that a path leads through, if any, and the rest of the path.
pub(super) fn split(path: &str) -> (&str, &str) {
    let below = path.split_once("submissions/");
    (below.and_then(|(_, below)| below.split_once('/'))).unwrap_or(("", path))
}
