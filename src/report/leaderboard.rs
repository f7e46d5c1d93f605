//! Ranks the passing submissions: on each challenge, by language, and overall.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::outcome::{
    ChallengeReport, PointsRule, Report, Scoring, Standing, SubmissionReport, Ties, Timestamp,
};
use itertools::Itertools;

/// Every table of a run. All are empty if the run was narrowed.
pub struct Leaderboard<'a> {
    /// The challenges on which something ranks, by name.
    pub rankings: Vec<Ranking<'a>>,
    /// Best first.
    pub overall: Vec<Standing>,
}

/// The tables of one challenge.
pub struct Ranking<'a> {
    pub challenge: &'a ChallengeReport,
    /// Each author's best, best first.
    pub by_author: Vec<Row<'a>>,
    /// The best in each language, with every author who ties for it.
    pub by_language: Vec<&'a SubmissionReport>,
}

/// An author's best submission to a challenge.
pub struct Row<'a> {
    /// One more than the number of better rows, so that ties share it.
    pub rank: usize,
    pub submission: &'a SubmissionReport,
    pub points: f64,
}

/// What a score is worth under the contest's scoring.
fn points(score: u64, best: u64, scoring: &Scoring) -> f64 {
    match scoring.points {
        // An empty program can pass, and 0 / 0 is then full marks.
        PointsRule::Ratio if score == 0 => 1000.0,
        PointsRule::Ratio => 1000.0 * best as f64 / score as f64,
        PointsRule::Par => u64::from(scoring.par).saturating_sub(score).max(1) as f64,
        PointsRule::Total => score as f64,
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
    pub(crate) fn overall_with_news(&self, scoring: &Scoring) -> &[Standing] {
        let adds_news = self.rankings.len() > 1 || scoring.points == PointsRule::Total;
        if adds_news { &self.overall } else { &[] }
    }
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
            points: points(submission.score, best, scoring),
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

fn overall(rankings: &[Ranking], report: &Report) -> Vec<Standing> {
    let (scoring, challenges) = (&report.contest.scoring, counted_challenges(report));
    let rows = rankings.iter().flat_map(|ranking| &ranking.by_author);
    let by_author = rows.into_group_map_by(|row| who(row.submission));
    let totals = BTreeMap::from_iter(by_author).into_values().map(|rows| {
        let (sign, miss) = match scoring.points {
            PointsRule::Total => (1, f64::from(scoring.miss)),
            _ => (-1, 0.0),
        };
        let missed = challenges.saturating_sub(rows.len()) as f64;
        let points = rows.iter().map(|row| row.points).sum::<f64>() + missed * miss;
        // An author reached their total with the last of the entries that count.
        let times = rows.iter().map(|row| tie_break(row.submission, scoring));
        // Points are rounded, so that equal sums tie in whatever order they were added.
        let merit = (sign * (points * 1e6).round() as i64, times.max());
        (merit, points, rows)
    });
    let standings = ranked(totals.sorted_by_key(|total| total.0), |total| total.0);
    Vec::from_iter(standings.map(|(rank, (_, points, rows))| Standing {
        rank,
        author: rows[0].submission.author.clone(),
        points,
        solved: rows.len(),
    }))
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
pub(super) fn who(entry: &SubmissionReport) -> String {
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
