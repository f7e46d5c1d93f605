//! Charts a challenge's record over time, from the dates of the entries that stand.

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
    let dated = entries.iter().filter(|entry| entry.can_rank());
    let mut records = Vec::from_iter(dated.filter_map(|&entry| Some((entry.submitted?, entry))));
    records.sort_by_key(|&(time, entry)| (time, entry.score));
    let (start, end) = (records.first()?.0, records.last()?.0);
    records.dedup_by(|later, record| later.1.score >= record.1.score);
    records.drain(1..records.len().saturating_sub(RECORDS - 1).max(1));

    let (first, (since, best)) = (records.first()?.1, *records.last()?);
    let x = |time: Timestamp| {
        let share = (time.unix() - start.unix()) as f64 / (end.unix() - start.unix()).max(1) as f64;
        (LEFT + share * (RIGHT - LEFT)).round()
    };
    let y = |score: u64| {
        let share = (score - best.score) as f64 / (first.score - best.score).max(1) as f64;
        (BOTTOM - share * (BOTTOM - TOP)).round()
    };
    let told = |time: Timestamp, entry: &SubmissionReport| {
        let size = counted(entry.score, entry.metric.unit());
        format!("{size} by {} on {}", clip(&entry.author, 60), day(time))
    };
    let step = |&(time, entry): &(_, &SubmissionReport)| format!("H{}V{}", x(time), y(entry.score));
    let steps: String = records.iter().map(step).collect();
    let points = records.iter().map(|&(time, entry)| {
        context! { x => x(time), y => y(entry.score), title => told(time, entry) }
    });
    Some(context! {
        // A record that was never beaten has no history to draw.
        line => (records.len() > 1).then(|| format!("M{LEFT} {}{steps}H{RIGHT}", y(first.score))),
        points => Value::from_iter(points),
        first => first.score,
        best => best.score,
        start => day(start),
        end => day(end),
        latest => told(since, best),
    })
}

/// Such as `2027-03-01`, in UTC.
pub fn day(time: Timestamp) -> String {
    time.to_string().chars().take(10).collect()
}
