//! Renders each submission, in as much detail as the page has room for.

use std::collections::HashMap;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use minijinja::value::Serde;
use minijinja::{Template, Value, context};

use super::escape::clip;
use super::{anchor, evidence};
use crate::outcome::{CaseReport, Report, SubmissionReport, Verdict};
use crate::report::leaderboard::Leaderboard;
use crate::report::words;

/// Bytes for submissions shown whole, and then for those shown briefly.
const WHOLE_ROOM: usize = 6 << 20;
const BRIEF_ROOM: usize = 3 << 20;
/// No one submission may take more of the room than this.
const ENTRY_ROOM: usize = 512 << 10;
/// The most cases listed for a submission, and the most whose evidence is shown.
const CASES: usize = 200;
const PICTURED: usize = 4;
/// The most pieces of evidence for a case.
pub const EVIDENCE: usize = 8;

/// A submission that is on the page.
#[derive(Clone)]
pub struct Shown {
    /// Its anchor.
    pub id: String,
    /// If not, it is without cases and evidence, and has only the start of a long source.
    pub whole: bool,
    pub markup: Value,
}

/// What the page has of each of a report's submissions.
pub struct Entries<'a> {
    all: &'a [SubmissionReport],
    shown: Vec<Option<Shown>>,
}

impl<'a> Entries<'a> {
    pub fn render(report: &'a Report, board: &Leaderboard, template: &Template) -> Result<Self> {
        let all = &report.submissions[..];
        // A run of a few entries is read for its failures, and a contest for its leaders.
        let failures = all.iter().filter(|entry| !entry.as_expected());
        let opens_failures = all.len() <= 10 && failures.count() <= 3;
        let mut rooms = [(true, WHOLE_ROOM), (false, BRIEF_ROOM)];
        let (ids, mut shown) = (anchor::entries(all), vec![None; all.len()]);
        for place in by_interest(all, board) {
            for (whole, room) in rooms.iter_mut().filter(|(_, room)| *room > 0) {
                let (id, whole) = (ids[place].clone(), *whole);
                let view = view(report, &all[place], whole);
                let markup = template.render(context! { id => &id, opens_failures, ..view })?;
                if markup.len() <= ENTRY_ROOM {
                    *room = room.saturating_sub(markup.len());
                    let markup = Value::from_safe_string(markup);
                    shown[place] = Some(Shown { id, whole, markup });
                    break;
                }
            }
        }
        Ok(Self { all, shown })
    }

    pub fn get(&self, entry: &SubmissionReport) -> Option<&Shown> {
        self.shown[self.all.element_offset(entry)?].as_ref()
    }
}

/// The places in the report of the leaders and the failures, turn about; then of the rest.
fn by_interest(all: &[SubmissionReport], board: &Leaderboard) -> Vec<usize> {
    let rankings = board.rankings.iter();
    let rows: HashMap<usize, usize> = rankings
        .flat_map(|ranking| ranking.by_author.iter().zip(0..))
        .filter_map(|(row, number)| Some((all.element_offset(row.submission)?, number)))
        .collect();
    let mut failures = 0..;
    let mut places = Vec::from_iter(0..all.len());
    places.sort_by_cached_key(|&place| {
        let failure = || (!all[place].as_expected()).then(|| failures.next())?;
        let row = rows.get(&place).copied();
        row.or_else(failure).unwrap_or(usize::MAX)
    });
    places
}

fn view(report: &Report, entry: &SubmissionReport, whole: bool) -> Value {
    let pictured = pictured(entry).filter(|_| whole).map(|case| {
        let evidence = case.evidence.iter().take(EVIDENCE).map(evidence::view);
        context! { evidence => Value::from_iter(evidence), ..Serde(case) }
    });
    context! {
        whole,
        as_expected => entry.as_expected(),
        file => anchor::file(entry),
        unit => entry.metric.unit(),
        summary => words::summary(entry, &report.challenges),
        source => Value::from_bytes(entry.exact_source()),
        pictured => Value::from_iter(pictured),
        cases => whole.then(|| cases(&entry.cases)),
        case_count => entry.all_cases().count(),
        ..Serde(entry)
    }
}

/// The start of a piece of code, and its exact bytes if there are no more than can be `offered`.
pub fn as_code(code: &Value, shown: usize, offered: usize) -> Value {
    let bytes = code.as_bytes().unwrap_or_default();
    // A clipboard holds text, and editors drop or rewrite control characters in what is pasted.
    let is_plain = |c: char| !c.is_control() || matches!(c, '\n' | '\t');
    context! {
        text => clip(bytes, shown),
        ends_line => bytes.ends_with(b"\n"),
        base64 => (bytes.len() <= offered).then(|| BASE64_STANDARD.encode(bytes)),
        is_text => str::from_utf8(bytes).is_ok_and(|text| text.chars().all(is_plain)),
    }
}

/// The cases that are shown in full. Beside a failure, a passing case would read as a second one.
pub fn pictured(entry: &SubmissionReport) -> impl Iterator<Item = &CaseReport> {
    let is_shown = |case: &&CaseReport| match entry.verdict.fails() {
        true => case.verdict.fails(),
        false => !case.evidence.is_empty(),
    };
    entry.cases.iter().filter(is_shown).take(PICTURED)
}

/// The table of cases. Of a long list, those that went badly are kept.
fn cases(cases: &[CaseReport]) -> Value {
    let went_well = |case: &CaseReport| matches!(case.verdict, Verdict::Pass | Verdict::NotRun);
    let kept = (0..cases.len()).k_smallest_by_key(CASES, |&at| (went_well(&cases[at]), at));
    Value::from(Serde(Vec::from_iter(kept.sorted().map(|at| &cases[at]))))
}
