//! Judges the versions that authors have since replaced, for the chart of a challenge's record.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::Result;

use super::session::{Request, Session};
use crate::amount::chars;
use crate::history::Repository;
use crate::outcome::{Report, SubmissionReport};
use crate::submission::discovery::Entry;

/// Gives each submission its `earlier`. Only a version that could have been a record is run.
pub fn judge_earlier(session: &mut Session, report: &mut Report, root: &Path) -> Result<()> {
    let repository = Repository::around(root)?;
    let all = &report.submissions;
    let mut earlier = vec![Vec::new(); all.len()];
    let mut records = HashMap::new();
    for version in repository.versions(all.iter().map(|it| Path::new(&it.path)))? {
        let own = &all[version.entry];
        let record = records.entry(&own.challenge).or_insert(u64::MAX);
        if own.submitted.is_some_and(|present| present <= version.date) {
            *record = (*record).min(if own.can_rank() { own.score } else { u64::MAX });
            continue;
        }
        let folder = session.folder()?;
        repository.restore(&version, folder.path())?;
        let name = Path::new(&own.path).file_name().unwrap_or_default();
        let path = folder.path().join(name);
        // In every encoding, a source has at least as many bytes as characters.
        if !fs::read(&path).is_ok_and(|source| (chars(&source) as u64) < *record) {
            continue;
        }
        let judged = session.run(Request {
            entries: &[Entry {
                path,
                challenge: Some(own.challenge.clone()),
                author: own.author.clone(),
                linked: false,
            }],
            challenge: None,
            settings: &report.settings,
            shard: None,
            complete: &|_, _| {},
            abandoned: &false.into(),
            listener: &|_| {},
            witness: &|_| {},
        })?;
        let is_on_time = (judged.challenges.iter())
            .all(|it| it.closes.is_none_or(|closes| version.date <= closes));
        let is_record = |it: &&SubmissionReport| is_on_time && it.can_rank() && it.score < *record;
        if let Some(entry) = judged.submissions.iter().find(is_record) {
            *record = entry.score;
            earlier[version.entry].push((version.date, entry.score));
        }
    }
    for (entry, earlier) in report.submissions.iter_mut().zip(earlier) {
        entry.earlier = Some(earlier);
    }
    Ok(())
}
