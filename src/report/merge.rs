//! Reads saved reports, and joins the parts of one run into a whole.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;

use super::leaderboard::Leaderboard;
use crate::outcome::{ChallengeReport, FORMAT, Report, SEED_LIMIT, Shard};
use crate::visible;

/// No count of bytes in a saved report may pass this, so that sums of them cannot overflow.
const COUNT_LIMIT: u64 = 1 << 32;

/// What messages call a saved report, and the report.
pub type Part = (String, Report);

/// Reads a report's JSON form.
pub fn parse(json: &str) -> Result<Report> {
    // A later format may have any shape, so its number is read alone first.
    #[derive(Deserialize)]
    struct Versioned {
        format: u64,
    }
    let Versioned { format } = serde_json::from_str(json).map_err(no_report)?;
    ensure!(
        format <= u64::from(FORMAT),
        "the report has format {format}, but this judge reads format {FORMAT}; install a later release"
    );
    ensure!(format > 0, "there is no report format 0");
    checked(serde_json::from_str(json))
}

/// A report that was read in this judge's format, unless it cannot be right.
pub(crate) fn checked(read: serde_json::Result<Report>) -> Result<Report> {
    let report = read.map_err(no_report)?;
    ensure!(report.seed < SEED_LIMIT, "the seed is not below 2^53");
    if let Some(Shard { index, count, .. }) = report.shard
        && !(1..=count).contains(&index)
    {
        bail!("there is no shard {index}/{count}");
    }
    for entry in &report.submissions {
        let counts = [entry.bytes, entry.chars, entry.extra_bytes, entry.score];
        ensure!(
            counts.iter().all(|&count| count <= COUNT_LIMIT),
            "{} has a size that no submission can have",
            visible::excerpt(&entry.path, 200)
        );
    }
    Ok(report)
}

fn no_report(error: serde_json::Error) -> anyhow::Error {
    if error.is_io() {
        return error.into();
    }
    // The message quotes the value at fault, which may be of any length.
    let place = format!(" at line {} column {}", error.line(), error.column());
    let message = error.to_string();
    let cause = visible::excerpt(message.trim_end_matches(&place), 200);
    anyhow!("not a report that `judge run --format json` wrote: {cause}{place}")
}

/// Joins every shard of a run, or whole runs of different submissions under the same rules.
pub fn merge(parts: Vec<Part>) -> Result<Report> {
    for (name, other) in parts.iter().skip(1) {
        if let Some(difference) = difference(&parts[0].1, other) {
            bail!("{} and {name} {difference}", parts[0].0);
        }
    }
    check_shards(&parts)?;
    check_contents(&parts)?;

    let mut reports = parts.into_iter().map(|(_, report)| report);
    let mut whole = reports.next().context("there is no report to merge")?;
    for report in reports {
        // The whole was only as well confined as its weakest part.
        if report.sandbox < whole.sandbox {
            (whole.sandbox, whole.sandbox_note) = (report.sandbox, report.sandbox_note);
        }
        whole.wall_ms = whole.wall_ms.max(report.wall_ms);
        whole.contest.challenges.extend(report.contest.challenges);
        whole.contest.unentered.extend(report.contest.unentered);
        whole.challenges.extend(report.challenges);
        whole.submissions.extend(report.submissions);
    }
    whole.shard = None;
    whole.contest.challenges.sort();
    whole.contest.challenges.dedup();
    (whole.submissions).sort_by(|a, b| (&a.challenge, &a.path).cmp(&(&b.challenge, &b.path)));
    let entered: HashSet<_> = (whole.challenges.iter().map(|it| it.name.to_lowercase())).collect();
    (whole.contest.unentered).retain(|it| !entered.contains(&it.name.to_lowercase()));
    for challenges in [&mut whole.challenges, &mut whole.contest.unentered] {
        challenges.sort_by(|a, b| a.name.cmp(&b.name));
        challenges.dedup_by(|a, b| a.name == b.name);
    }
    whole.standings = Leaderboard::of(&whole).overall;
    Ok(whole)
}

/// Why two reports cannot be of one run, to follow their names.
fn difference(a: &Report, b: &Report) -> Option<String> {
    let differ = |what: &str, a: String, b: String| {
        let (a_shown, b_shown) = (visible::excerpt(&a, 80), visible::excerpt(&b, 80));
        (a != b).then(|| format!("differ in {what}: {a_shown} and {b_shown}"))
    };
    let split = |report: &Report| match &report.shard {
        Some(shard) => format!("{} shards", shard.count),
        None => "no shards".to_owned(),
    };
    let scoring = |report: &Report| serde_json::json!(report.contest.scoring).to_string();
    let [ours, theirs] = [a, b].map(|report| serde_json::json!(report.settings));
    let [a_roster, b_roster] = [a, b].map(|report| Some(&report.shard.as_ref()?.roster));
    let setting = |(key, value): (&String, &serde_json::Value)| {
        let what = format!("their settings ({key})");
        differ(&what, value.to_string(), theirs[key].to_string())
    };
    let other_roster = "are shards of different sets of submissions";
    differ("the judge's version", a.version.clone(), b.version.clone())
        .or_else(|| differ("their seeds", a.seed.to_string(), b.seed.to_string()))
        .or_else(|| ours.as_object()?.iter().find_map(setting))
        .or_else(|| differ("their scoring", scoring(a), scoring(b)))
        .or_else(|| differ("how the run was split", split(a), split(b)))
        .or_else(|| (a_roster != b_roster).then(|| other_roster.to_owned()))
}

/// Each shard must be there once. The parts are known to agree on how many there are.
fn check_shards(parts: &[Part]) -> Result<()> {
    let (mut found, mut count) = (BTreeMap::new(), 0);
    for (name, report) in parts {
        let Some(shard) = &report.shard else { continue };
        count = shard.count;
        if let Some(earlier) = found.insert(shard.index, name) {
            let index = shard.index;
            bail!("shard {index}/{count} is repeated: {earlier} and {name}");
        }
    }
    if let Some(index) = (1..=count).find(|index| !found.contains_key(index)) {
        let given = found.len();
        bail!("shard {index}/{count} is missing; give all {count} reports, not {given}");
    }
    Ok(())
}

/// A challenge must be the same wherever it appears, and a submission may be in only one report.
fn check_contents(parts: &[Part]) -> Result<()> {
    // No verdict depends on a statement, so it may be reworded between runs.
    let as_judged = |challenge: &ChallengeReport| ChallengeReport {
        statement: String::new(),
        ..challenge.clone()
    };
    let (mut challenges, mut submissions) = (BTreeMap::new(), BTreeMap::new());
    for (name, report) in parts {
        for challenge in &report.challenges {
            let first = challenges.entry(&challenge.name);
            let (earlier, same) = *first.or_insert((name, challenge));
            ensure!(
                as_judged(same) == as_judged(challenge),
                "{earlier} and {name} judged different versions of the challenge {}",
                visible::excerpt(&challenge.name, 200)
            );
        }
        for entry in &report.submissions {
            if let Some(earlier) = submissions.get(&(&entry.challenge, &entry.path)) {
                let path = visible::excerpt(&entry.path, 200);
                bail!("{path} is repeated: it is in both {earlier} and {name}");
            }
        }
        let entries = report.submissions.iter();
        submissions.extend(entries.map(|entry| ((&entry.challenge, &entry.path), name)));
    }
    Ok(())
}
