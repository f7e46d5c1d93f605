//! Charts a challenge's record over time, from the entries and their earlier versions.

use minijinja::{Value, context};

use crate::outcome::SubmissionReport;

/// The most records that are drawn: the first, and the latest ones.
const RECORDS: usize = 30;

/// None if no ranked entry has a date.
pub fn view(entries: &[&SubmissionReport]) -> Option<Value> {
    let versions = entries.iter().flat_map(|&entry| {
        let present = entry.submitted.filter(|_| entry.can_rank());
        let earlier = entry.earlier.iter().flatten().copied();
        (earlier.chain(present.map(|time| (time, entry.score))))
            .map(move |(time, score)| (time, score, entry))
    });
    let mut records = Vec::from_iter(versions);
    records.sort_by_key(|&(time, score, _)| (time, score));
    let (start, end) = (records.first()?.0, records.last()?.0);
    records.dedup_by(|later, record| later.1 >= record.1);
    records.drain(1..records.len().saturating_sub(RECORDS - 1).max(1));

    let (first, best) = (records.first()?.1, records.last()?.1);
    let points = records.iter().map(|&(time, score, entry)| {
        context! {
            across => (time.unix() - start.unix()) as f64 / (end.unix() - start.unix()).max(1) as f64,
            up => (score - best) as f64 / (first - best).max(1) as f64,
            time => time.to_string(),
            score,
            unit => entry.metric.unit(),
            author => &entry.author,
        }
    });
    Some(context! {
        points => Value::from_iter(points),
        end => end.to_string(),
        has_history => entries.iter().all(|entry| entry.earlier.is_some()),
    })
}
