//! Ranks the passing submissions: on each challenge, by language, and overall.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::outcome::{
    ChallengeReport, PointsRule, Report, Scoring, StandingReport, SubmissionReport, Ties, Timestamp,
};
use itertools::Itertools;

/// Every table of a run. All are empty if the run was narrowed.
#[derive(Debug)]
pub struct Leaderboard<'a> {
    /// The challenges on which something ranks, by name.
    pub rankings: Vec<Ranking<'a>>,
    /// Best first.
    pub overall: Vec<Standing<'a>>,
}

/// The tables of one challenge.
#[derive(Debug)]
pub struct Ranking<'a> {
    pub challenge: &'a ChallengeReport,
    /// Each author's best, best first.
    pub by_author: Vec<Row<'a>>,
    /// The best in each language, with every author who ties for it.
    pub by_language: Vec<&'a SubmissionReport>,
}

/// An author's best submission to a challenge.
#[derive(Debug)]
pub struct Row<'a> {
    /// One more than the number of better rows, so that ties share it.
    pub rank: usize,
    pub submission: &'a SubmissionReport,
    pub points: Points,
}

/// An author's place over all the challenges.
#[derive(Debug)]
pub struct Standing<'a> {
    pub rank: usize,
    pub author: &'a str,
    pub points: Points,
    /// On how many challenges the author ranks.
    pub solved: usize,
}

/// What a score is worth under the contest's scoring, or a sum of such.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Points(pub f64);

impl Points {
    fn of(score: u64, best: u64, scoring: &Scoring) -> Self {
        Self(match scoring.points {
            // An empty program can pass, and 0 / 0 is then full marks.
            PointsRule::Ratio if score == 0 => 1000.0,
            PointsRule::Ratio => 1000.0 * best as f64 / score as f64,
            PointsRule::Par => u64::from(scoring.par).saturating_sub(score).max(1) as f64,
            PointsRule::Total => score as f64,
        })
    }

    /// With a decimal only under a scoring that has fractions.
    pub(crate) fn shown(self, scoring: &Scoring) -> String {
        match scoring.points {
            PointsRule::Ratio => format!("{:.1}", self.0),
            PointsRule::Par | PointsRule::Total => format!("{:.0}", self.0),
        }
    }

    /// Rounded, so that equal sums tie in whatever order they were added.
    fn millionths(self) -> i64 {
        (self.0 * 1e6).round() as i64
    }
}

impl<'a> Leaderboard<'a> {
    pub fn of(report: &'a Report) -> Self {
        let can_rank = |entry: &&SubmissionReport| entry.can_rank() && !report.settings.narrowed();
        let mut passing = (report.submissions.iter().filter(can_rank))
            .into_group_map_by(|entry| &*entry.challenge);
        let rank = |challenge: &'a ChallengeReport| {
            let passing = passing.remove(&*challenge.name)?;
            Some(Ranking::of(challenge, passing, &report.contest.scoring))
        };
        let rankings: Vec<_> = report.challenges.iter().filter_map(rank).collect();
        let overall = overall(&rankings, report);
        Self { rankings, overall }
    }

    /// With one challenge, the overall table would repeat that challenge's, unless misses count.
    pub(crate) fn overall_adds_news(&self, scoring: &Scoring) -> bool {
        self.rankings.len() > 1 || scoring.points == PointsRule::Total
    }
}

/// The overall table, as the JSON report has it.
pub(crate) fn standings(report: &Report) -> Vec<StandingReport> {
    let rows = Leaderboard::of(report).overall.into_iter();
    let reported = |row: Standing| StandingReport {
        rank: row.rank,
        author: row.author.to_owned(),
        points: row.points.0,
    };
    rows.map(reported).collect()
}

impl<'a> Ranking<'a> {
    fn of(
        challenge: &'a ChallengeReport,
        mut passing: Vec<&'a SubmissionReport>,
        scoring: &Scoring,
    ) -> Self {
        let merit = |entry: &SubmissionReport| (entry.score, tie_break(entry, scoring));
        passing.sort_by_key(|entry| (merit(entry), Reverse(entry.reach), &entry.path));
        let best = passing.first().map_or(0, |entry| entry.score);

        let bests = passing.iter().unique_by(|entry| who(entry));
        let by_author = ranked(bests, |entry| merit(entry)).map(|(rank, &submission)| Row {
            rank,
            submission,
            points: Points::of(submission.score, best, scoring),
        });
        let by_author = by_author.collect();

        let (mut records, mut holders) = (BTreeMap::new(), HashSet::new());
        passing.retain(|&entry| {
            *records.entry(&entry.language).or_insert(merit(entry)) == merit(entry)
                && holders.insert((&entry.language, who(entry)))
        });
        Self {
            challenge,
            by_author,
            by_language: passing,
        }
    }
}

/// What orders equal scores, the least first. An entry without a date comes after all others.
fn tie_break(entry: &SubmissionReport, scoring: &Scoring) -> i64 {
    match scoring.ties {
        Ties::Shared => 0,
        Ties::Earliest => entry.submitted.map_or(i64::MAX, Timestamp::unix),
    }
}

fn overall<'a>(rankings: &[Ranking<'a>], report: &Report) -> Vec<Standing<'a>> {
    let scoring = &report.contest.scoring;
    let mut totals = BTreeMap::new();
    for row in rankings.iter().flat_map(|ranking| &ranking.by_author) {
        let blank = Standing {
            rank: 0,
            author: &row.submission.author,
            points: Points(0.0),
            solved: 0,
        };
        let (total, reached) = totals.entry(who(row.submission)).or_insert((blank, 0));
        total.points.0 += row.points.0;
        total.solved += 1;
        // An author reached their total with the last of the entries that count.
        *reached = tie_break(row.submission, scoring).max(*reached);
    }
    let mut totals: Vec<_> = totals.into_values().collect();
    let lowest_wins = scoring.points == PointsRule::Total;
    if lowest_wins {
        let challenges = counted_challenges(report);
        for (total, _) in &mut totals {
            let missed = challenges.saturating_sub(total.solved);
            total.points.0 += missed as f64 * f64::from(scoring.miss);
        }
    }
    let merit = |(total, reached): &(Standing, i64)| {
        let sign = if lowest_wins { 1 } else { -1 };
        (sign * total.points.millionths(), *reached)
    };
    totals.sort_by_key(merit);
    ranked(totals.into_iter(), merit)
        .map(|(rank, (total, _))| Standing { rank, ..total })
        .collect()
}

/// How many challenges can be missed: the contest's own, and any other that somebody entered.
fn counted_challenges(report: &Report) -> usize {
    let entries = report.submissions.iter().filter(|it| it.expect.is_none());
    let entered: HashSet<&String> = entries.map(|entry| &entry.challenge).collect();
    // A mistyped folder's name is no challenge, and has no digest.
    let others = (report.challenges.iter())
        .filter(|challenge| !challenge.digest.is_empty() && entered.contains(&challenge.name))
        .map(|challenge| &challenge.name);
    BTreeSet::from_iter(report.contest.challenges.iter().chain(others)).len()
}

/// Logins ignore letter case, so `Ada.py` and `ada.js` have one author.
fn who(entry: &SubmissionReport) -> String {
    entry.author.to_ascii_lowercase()
}

/// Numbers sorted items as 1, 2, 2, 4.
fn ranked<T, K: Copy + Eq>(
    sorted: impl Iterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> impl Iterator<Item = (usize, T)> {
    let (mut rank, mut last) = (0, None);
    (1..).zip(sorted).map(move |(place, item)| {
        if last.replace(key(&item)) != last {
            rank = place;
        }
        (rank, item)
    })
}
