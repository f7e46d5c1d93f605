//! Renders each submission, in as much detail as the page has room for.

use std::collections::HashMap;

use anyhow::Result;
use itertools::Itertools;
use minijinja::{Template, Value, context};

use super::escape::clip;
use super::{anchor, chart, code, evidence};
use crate::amount::counted;
use crate::outcome::{CaseReport, Report, SubmissionReport, Tier, Verdict};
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

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Whole,
    /// Without cases and evidence, and with only the start of a long source.
    Brief,
}

/// A submission that is on the page.
#[derive(Clone)]
struct Shown {
    id: String,
    detail: Detail,
    markup: Value,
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
        let mut rooms = [(Detail::Whole, WHOLE_ROOM), (Detail::Brief, BRIEF_ROOM)];
        let (ids, mut shown) = (anchor::entries(all), vec![None; all.len()]);
        for place in by_interest(all, board) {
            let (entry, id) = (&all[place], &ids[place]);
            for (detail, room) in rooms.iter_mut().filter(|(_, room)| *room > 0) {
                let open = opens_failures && !entry.as_expected();
                let markup =
                    template.render(context! { id, open, ..view(report, entry, *detail) })?;
                if markup.len() <= ENTRY_ROOM {
                    *room = room.saturating_sub(markup.len());
                    shown[place] = Some(Shown {
                        id: id.clone(),
                        detail: *detail,
                        markup: Value::from_safe_string(markup),
                    });
                    break;
                }
            }
        }
        Ok(Self { all, shown })
    }

    fn get(&self, entry: &SubmissionReport) -> Option<&Shown> {
        self.shown[self.all.element_offset(entry)?].as_ref()
    }

    pub fn left_out(&self) -> usize {
        self.shown.iter().filter(|shown| shown.is_none()).count()
    }

    /// Its anchor.
    pub fn id(&self, entry: &SubmissionReport) -> Option<&str> {
        Some(&self.get(entry)?.id)
    }

    pub fn is_whole(&self, entry: &SubmissionReport) -> bool {
        self.get(entry).is_some_and(|it| it.detail == Detail::Whole)
    }

    pub fn markup(&self, entry: &SubmissionReport) -> Option<Value> {
        Some(self.get(entry)?.markup.clone())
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

fn view(report: &Report, entry: &SubmissionReport, detail: Detail) -> Value {
    let whole = detail == Detail::Whole;
    // A hint may quote the source.
    let hints = entry.hints.iter().filter(|_| !entry.source_hidden).take(10);
    let pictured = pictured(entry).filter(|_| whole).map(|case| {
        let evidence = case.evidence.iter().take(EVIDENCE).map(evidence::view);
        context! { evidence => Value::from_iter(evidence), ..case_view(case) }
    });
    let is_late = entry.late && entry.verdict == Verdict::Pass;
    let (shown, offered) = if whole {
        (20_000, 128 << 10)
    } else {
        (1_000, 1_000)
    };
    context! {
        whole,
        verdict => if is_late { "late" } else { entry.verdict.name() },
        tone => match entry.expect {
            Some(_) if entry.as_expected() => "quiet",
            Some(_) if entry.verdict == Verdict::Pass => "bad",
            None if is_late => "warn",
            _ => tone(entry.verdict),
        },
        author => clip(&entry.author, 60),
        key => anchor::author(&entry.author),
        submitted => entry.submitted.map(chart::day),
        file => file(entry),
        language => language(entry),
        size => counted(entry.score, entry.metric.unit()),
        summary => clip(&words::summary(entry, &report.challenges), 200),
        message => entry.message.as_deref().map(|text| clip(text, if whole { 4_000 } else { 500 })),
        again => entry.again.as_deref().map(|text| clip(text, 1_000)),
        code => code::view(entry, code::Room { shown, offered }),
        is_function => entry.formats.as_ref().is_some_and(|it| it.function),
        sidecar => clip(entry.path.rsplit('/').next().unwrap_or_default(), 100) + ".toml",
        convention => entry.convention.as_deref(),
        unconfirmed => entry.verdict == Verdict::Unconfirmed && !entry.as_expected(),
        hints => Value::from_iter(hints.map(|hint| clip(hint, 300))),
        detected => entry.detected.join("\n"),
        pictured => Value::from_iter(pictured),
        cases => whole.then(|| cases(&entry.cases)),
        case_count => entry.all_cases().count(),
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
    kept.sorted().map(|at| case_view(&cases[at])).collect()
}

fn case_view(case: &CaseReport) -> Value {
    // A case that was not run has no measures, and neither has a secret one.
    let measure = |number: f64| match case.wall_ms == 0.0 {
        true => String::new(),
        false => clip(&format!("{number:.1}"), 12),
    };
    context! {
        name => clip(&case.name, 100),
        stretch => case.tier == Tier::Stretch,
        verdict => case.verdict.name(),
        fails => case.verdict.fails(),
        tone => tone(case.verdict),
        message => case.message.as_deref().map(|text| clip(text, 1_000)),
        // A failure loses its reason code only if its case is secret.
        secret => case.reason.is_none(),
        brief => case.message.as_deref().map(|text| clip(text, 200)),
        cpu => measure(case.cpu_ms),
        memory => measure(case.peak_kib as f64 / 1024.0),
    }
}

/// The class that colours a verdict.
fn tone(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "good",
        Verdict::NotRun => "quiet",
        Verdict::Unfinished | Verdict::Unconfirmed | Verdict::Skipped => "warn",
        _ => "bad",
    }
}

pub fn file(entry: &SubmissionReport) -> String {
    clip(anchor::file(entry), 100)
}

pub fn language(entry: &SubmissionReport) -> String {
    clip(entry.language_name.as_deref().unwrap_or_default(), 40)
}
