//! Charts a challenge's record over time, from the entries and their earlier versions.

use minijinja::{Value, context};

use super::escape::clip;
use crate::amount::counted;
use crate::outcome::{SubmissionReport, Timestamp};

/// The most records that are drawn: the first, and the latest ones.
const RECORDS: usize = 30;
/// The plot's edges, in the units of the chart's `viewBox`.
const LEFT: f64 = 44.0;
const RIGHT: f64 = 350.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 80.0;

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
    let x = |time: Timestamp| {
        let share = (time.unix() - start.unix()) as f64 / (end.unix() - start.unix()).max(1) as f64;
        (LEFT + share * (RIGHT - LEFT)).round()
    };
    let y = |score: u64| {
        let share = (score - best) as f64 / (first - best).max(1) as f64;
        (BOTTOM - share * (BOTTOM - TOP)).round()
    };
    let steps = records.iter().map(|it| format!("H{}V{}", x(it.0), y(it.1)));
    let steps: String = steps.collect();
    let points = records.iter().map(|&(time, score, entry)| {
        let size = counted(score, entry.metric.unit());
        let title = format!("{size} by {} on {}", clip(&entry.author, 60), day(time));
        context! { x => x(time), y => y(score), score, title }
    });
    Some(context! {
        // A record that was never beaten has no history to draw.
        line => (records.len() > 1).then(|| format!("M{LEFT} {}{steps}H{RIGHT}", y(first))),
        points => Value::from_iter(points),
        start => day(start),
        end => day(end),
        has_history => entries.iter().all(|entry| entry.earlier.is_some()),
    })
}

/// Such as `2027-03-01`, in UTC.
pub fn day(time: Timestamp) -> String {
    time.to_string().chars().take(10).collect()
}
