//! The top of the page: what the contest is, how it is scored and entered, and who leads.

use std::collections::HashSet;

use minijinja::{Value, context};

use super::escape::{clip, web_address};
use super::{anchor, chart};
use crate::amount::{counted, grouped};
use crate::outcome::{Metric, PointsRule, Report, Scoring, Ties};
use crate::report::leaderboard::{Leaderboard, Points};
use crate::report::words;

/// The most rows of the overall table, and of the challenges' tables of either kind together.
pub const ROWS: usize = 5_000;

pub fn view(report: &Report, board: &Leaderboard) -> Value {
    let (contest, scoring) = (&report.contest, &report.contest.scoring);
    let is_contest = !board.rankings.is_empty() || !contest.unentered.is_empty();
    let title = if is_contest { "Leaderboard" } else { "Report" };
    let overall = match board.overall_adds_news(scoring) {
        true => &board.overall[..],
        false => &[],
    };
    let rows = overall.iter().take(ROWS).map(|standing| {
        context! {
            rank => standing.rank,
            author => clip(standing.author, 60),
            key => anchor::author(standing.author),
            solved => standing.solved,
            points => points(standing.points, overall[0].points, scoring),
        }
    });
    let repository = contest.repository.as_deref();
    let dates = report.submissions.iter().filter_map(|it| it.submitted);
    let authors = report.submissions.iter();
    let authors: HashSet<_> = authors.map(|it| it.author.to_ascii_lowercase()).collect();
    let caveats = words::caveats(report);
    context! {
        title => clip(contest.title.as_deref().unwrap_or(title), 200),
        is_contest,
        unit => unit(report),
        scoring => explain(scoring),
        repository => repository.map(|text| clip(text, 200)),
        address => repository.and_then(web_address).filter(|text| text.len() <= 2_000),
        latest => dates.max().map(chart::day),
        turnout => match report.submissions.len() {
            0 => "No entries yet".to_owned(),
            1 => "1 entry".to_owned(),
            count => format!("{count} entries by {}", counted(authors.len(), "author")),
        },
        tally => words::tally(report),
        conditions => words::conditions(report),
        version => clip(&report.version, 40),
        caveats => Value::from_iter(caveats.iter().map(|text| clip(text, 1_000))),
        overall => Value::from_iter(rows),
        overall_more => overall.len().saturating_sub(ROWS),
    }
}

/// Points, and the length of their bar beside the leader's.
pub fn points(points: Points, best: Points, scoring: &Scoring) -> Value {
    let share = match points == best {
        true => 1.0,
        false => points.0.min(best.0) / points.0.max(best.0),
    };
    context! { sum => points.shown(scoring), percent => (100.0 * share).round() as u64 }
}

/// What the challenges count.
fn unit(report: &Report) -> &'static str {
    let all = report.challenges.iter().chain(&report.contest.unentered);
    let counts = |metric| all.clone().any(|challenge| challenge.metric == metric);
    match (counts(Metric::Bytes), counts(Metric::Chars)) {
        (_, false) => "bytes",
        (false, true) => "characters",
        (true, true) => "bytes (or characters, where a challenge says so)",
    }
}

fn explain(scoring: &Scoring) -> String {
    let points = match scoring.points {
        PointsRule::Ratio => "Your best entry to each challenge earns 1,000 × the best score / \
                              your score. The most points wins."
            .to_owned(),
        PointsRule::Par => format!(
            "Your best entry to each challenge earns {} points less its score, and at least 1. \
             The most points wins.",
            grouped(scoring.par.into())
        ),
        PointsRule::Total => format!(
            "Your best scores are added up, with {} for each challenge that you have not solved. \
             The lowest total wins.",
            grouped(scoring.miss.into())
        ),
    };
    match scoring.ties {
        Ties::Shared => points + " Ties share a rank.",
        Ties::Earliest => points + " A tie goes to the earlier entry.",
    }
}
