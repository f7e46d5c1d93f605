//! Sees through the merge that a plain `git pull` makes, which puts the host's main line second.

use std::path::PathBuf;

use regex::regex;

use super::main_line::{Commit, Date};
use super::repository::Repository;
use crate::outcome::Timestamp;
use crate::visible::excerpt;

/// If a pull of the main branch made this commit: when these files reached the branch that was
/// pulled, which is in doubt if that may have been a sender's copy.
pub fn date(repository: &Repository, commit: &Commit, files: &[PathBuf]) -> Option<Date> {
    let usual = regex!(
        r"^Merge (?:branch '(.+?)' of (.+?)|remote-tracking branch 'origin/(.+?)')(?: into (\S+))?$"
    );
    let parts = usual.captures(&commit.subject)?;
    let part = |number| parts.get(number).map(|it| it.as_str());
    let branch = part(1).or(part(3));
    if !matches!(branch, Some("main" | "master")) && branch != part(4) {
        return None;
    }
    let asked = format!("rev-list -1 --first-parent --timestamp {}^2 --", commit.id);
    let found = repository.text(&asked, files).ok()?;
    let time = Timestamp::from_unix(found.split_once(' ')?.0.parse().ok()?).min(commit.time);
    let own = repository.text("config --get-all remote.origin.url", &[]);
    let own = Vec::from_iter(own.unwrap_or_default().lines().map(place));
    let Some(address) = part(2).filter(|address| !own.contains(&place(address))) else {
        return Some(Date::At(time));
    };
    let address = excerpt(address, 200);
    let doubt = format!(
        "it came by a `git pull` of {address}; if that is the contest's own repository, say so with \
         `git config --add remote.origin.url ADDRESS`, and if not, the entry is late and should be removed"
    );
    Some(Date::Between(time, commit.time, doubt))
}

/// What the addresses of one repository have in common, such as `example.org/club/golf`.
fn place(address: &str) -> String {
    let clutter = regex!(r"^(\w+://)?([^/@]*@)?|(/?\.git)?(/\.?)*$");
    let bare = clutter.replace_all(address, "");
    bare.replace(':', "/").to_lowercase()
}
