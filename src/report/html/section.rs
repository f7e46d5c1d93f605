//! Lays out each challenge: what it asks, when it closes, who leads it, and its entries.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use itertools::{Itertools, chain};
use minijinja::value::Serde;
use minijinja::{Value, context};

use super::entry::{self, Entries};
use super::{anchor, chart, evidence, statement};
use crate::outcome::{ChallengeReport, Evidence, Report, SubmissionReport, Timestamp, Verdict};
use crate::report::leaderboard::{Leaderboard, Ranking, Row};

/// The most rows of the overall table, and of the challenges' tables of either kind together.
pub const ROWS: usize = 5_000;
/// The most challenges that are listed with entries, and the most without.
const CHALLENGES: usize = 1_000;
/// Bytes for all the statements, and the most that one may take.
const STATEMENTS_ROOM: usize = 2 << 20;
const STATEMENT_ROOM: usize = 256 << 10;
/// How many challenges get a chart and a picture.
const ILLUSTRATED: usize = 200;

/// The challenges that have entries, then those that have none; and the entries to no challenge.
pub fn views(report: &Report, board: &Leaderboard, entries: &Entries) -> Value {
    // A mistyped folder's name is no challenge: it has no digest, and is not on disk.
    let is_own = |name: &String| report.contest.challenges.binary_search(name).is_ok();
    let is_real = |it: &&ChallengeReport| !it.digest.is_empty() || is_own(&it.name);
    let real = report.challenges.iter().filter(is_real);
    let known: HashMap<_, _> = real.map(|it| (&*it.name, it)).collect();
    let (placed, strays): (Vec<_>, _) =
        (report.submissions.iter()).partition(|it| known.contains_key(&*it.challenge));
    let by_name = placed.into_iter().into_group_map_by(|it| &*it.challenge);
    let mut entered = Vec::from_iter(BTreeMap::from_iter(by_name));
    let mut unentered = Vec::from_iter(&report.contest.unentered);
    let count = entered.len() + unentered.len();
    // Of too many challenges, those with a failure are kept.
    entered.sort_by_cached_key(|(_, own)| own.iter().all(|entry| entry.as_expected()));
    entered.truncate(CHALLENGES);
    entered.sort_by_cached_key(|(name, _)| name.to_lowercase());
    // The contest's own come before the built-in ones.
    unentered.sort_by_cached_key(|it| (!is_own(&it.name), it.name.to_lowercase()));
    unentered.truncate(CHALLENGES);

    let rankings = board.rankings.iter();
    let rankings: HashMap<_, _> = rankings.map(|it| (&*it.challenge.name, it)).collect();
    let rows = ROWS / rankings.len().clamp(1, CHALLENGES);
    let (mut views, mut room) = (Vec::new(), STATEMENTS_ROOM);
    for (name, mut own) in entered {
        own.sort_by_cached_key(|entry| anchor::file(entry).to_lowercase());
        let ranking = rankings.get(name);
        let illustrated = ranking.filter(|_| views.len() < ILLUSTRATED);
        views.push(context! {
            entries => listed(&own, entries),
            tables => ranking.map(|it| tables(it, entries, rows)),
            chart => illustrated.and_then(|_| chart::view(&own)),
            showcase => illustrated.and_then(|it| showcase(it, entries)),
            ..heading(known[name], &mut room)
        });
    }
    views.extend(unentered.iter().map(|it| heading(it, &mut room)));
    context! { sections_more => count - views.len(), sections => views, strays => listed(&strays, entries) }
}

fn listed(own: &[&SubmissionReport], entries: &Entries) -> Value {
    context! {
        count => own.len(),
        failed => own.iter().filter(|entry| !entry.as_expected()).count(),
        markup => Value::from_iter(own.iter().filter_map(|entry| Some(&entries.get(entry)?.markup))),
    }
}

/// What a challenge says of itself. Its statement, rules and examples take from `room`.
fn heading(challenge: &ChallengeReport, room: &mut usize) -> Value {
    let statement = statement::render(&challenge.statement);
    let pairs = chain(&challenge.rules, &challenge.examples);
    // Escaping can make a text about ten times as long.
    let size = 10 * pairs.map(|(a, b)| a.len() + b.len()).sum::<usize>();
    let size = size + statement.lead.len() + statement.rest.len();
    let fits = size <= STATEMENT_ROOM.min(*room);
    *room -= if fits { size } else { 0 };
    context! {
        fits,
        statement => Serde(statement),
        closed => challenge.closes.is_some_and(|time| time < Timestamp::now()),
        time_limit => challenge.time_limit.to_string(),
        ..Serde(challenge)
    }
}

/// A challenge's tables, each of at most `most` rows.
fn tables(ranking: &Ranking, entries: &Entries, most: usize) -> Value {
    let cells = |entry: &SubmissionReport| {
        context! {
            id => entries.get(entry).map(|shown| &shown.id),
            author => &entry.author,
            file => anchor::file(entry),
            language => entry.language_name.as_deref().unwrap_or_default(),
            score => entry.score,
            reach => entry.reach,
        }
    };
    let rows = ranking.by_author.iter().sorted_by_cached_key(|row| {
        let entry = row.submission;
        (row.rank, Reverse(entry.reach), entry.author.to_lowercase())
    });
    let row = |it: &Row| context! { rank => it.rank, points => it.points, ..cells(it.submission) };
    context! {
        rows => Value::from_iter(rows.take(most).map(row)),
        row_count => ranking.by_author.len(),
        sized => ranking.by_author.iter().any(|row| row.submission.reach.is_some()),
        languages => Value::from_iter(ranking.by_language.iter().take(most).map(|it| cells(it))),
        language_count => ranking.by_language.len(),
    }
}

/// A picture of a leader's answer, to stand beside the table. A replay with deaths is preferred.
fn showcase(ranking: &Ranking, entries: &Entries) -> Option<Value> {
    let leaders = ranking.by_author.iter().take(10).map(|row| row.submission);
    // What an entry shows whole is known to fit the page.
    let shown_whole = leaders.filter(|entry| entries.get(entry).is_some_and(|it| it.whole));
    let is_picture = |it: &&_| matches!(it, Evidence::Boards { .. } | Evidence::Replay(_));
    let pictures = shown_whole.filter_map(|entry| {
        let case = entry::pictured(entry).find(|case| case.verdict == Verdict::Pass)?;
        let mut evidence = case.evidence.iter().take(entry::EVIDENCE);
        Some((entry, case, evidence.find(is_picture)?))
    });
    let is_dull = |it: &Evidence| matches!(it, Evidence::Replay(replay) if replay.deaths == 0);
    let (entry, case, picture) = pictures.min_by_key(|it| is_dull(it.2))?;
    let evidence = evidence::view(picture);
    Some(context! { author => &entry.author, case => &case.name, evidence })
}
