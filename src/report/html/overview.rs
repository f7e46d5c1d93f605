//! The top of the page: what the contest is, how it is scored and entered, and who leads.

use itertools::Itertools;
use minijinja::value::Serde;
use minijinja::{Value, context};

use super::escape::{clip, web_address};
use super::{anchor, chart};
use crate::amount::counted;
use crate::outcome::{Report, Scoring};
use crate::report::leaderboard::{Leaderboard, Points};
use crate::report::words;

/// The most rows of the overall table, and of the challenges' tables of either kind together.
pub const ROWS: usize = 5_000;

pub fn view(report: &Report, board: &Leaderboard) -> Value {
    let (contest, scoring) = (&report.contest, &report.contest.scoring);
    let is_contest = !board.rankings.is_empty() || !contest.unentered.is_empty();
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
    let authors = report
        .submissions
        .iter()
        .map(|it| it.author.to_ascii_lowercase());
    let challenges = report.challenges.iter().chain(&contest.unentered);
    context! {
        title => contest.title.as_deref(),
        is_contest,
        metrics => Value::from_iter(challenges.map(|it| it.metric.unit())),
        scoring => Serde(scoring),
        languages => clip(&contest.languages.join(", "), 2_000),
        repository,
        address => repository.and_then(web_address).filter(|text| text.len() <= 2_000),
        latest => dates.max().map(chart::day),
        entry_count => report.submissions.len(),
        author_count => counted(authors.unique().count(), "author"),
        tally => words::tally(report),
        conditions => words::conditions(report),
        version => clip(&report.version, 40),
        caveats => words::caveats(report),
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
