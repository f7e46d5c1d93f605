//! Lays out each challenge: what it asks, when it closes, who leads it, and its entries.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use itertools::{Itertools, chain};
use minijinja::value::Serde;
use minijinja::{Value, context};

use super::entry::{self, Entries};
use super::escape::clip;
use super::overview::{self, ROWS};
use super::{anchor, chart, evidence, statement};
use crate::outcome::{
    ChallengeReport, Evidence, Metric, PointsRule, Report, Scoring, ShowSource, SubmissionReport,
    Timestamp, Verdict,
};
use crate::report::leaderboard::{Leaderboard, Ranking};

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
    let real = report
        .challenges
        .iter()
        .filter(|it| !it.digest.is_empty() || is_own(&it.name));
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
            tables => ranking.map(|it| tables(it, entries, &report.contest.scoring, rows)),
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
        markup => Value::from_iter(own.iter().filter_map(|entry| entries.markup(entry))),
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
    // A challenge with no title of its own goes by its statement's.
    let (title, subtitle) = match statement.heading {
        Some(heading) if challenge.title == challenge.name => (heading, None),
        heading => (challenge.title.clone(), heading),
    };
    let subtitle = subtitle.filter(|text| text.to_lowercase() != title.to_lowercase());
    context! {
        id => anchor::challenge(&challenge.name),
        name => clip(&challenge.name, 100),
        title => clip(&title, 200),
        subtitle => subtitle.map(|text| clip(&text, 200)),
        loads => !challenge.digest.is_empty(),
        deadline => challenge.closes.map(String::from),
        closed => challenge.closes.is_some_and(|time| time < Timestamp::now()),
        unit => if challenge.metric == Metric::Chars { "characters" } else { "bytes" },
        time_limit => challenge.time_limit.to_string(),
        memory_limit => challenge.memory_limit,
        output_limit => challenge.output_limit,
        hides_sources => challenge.show_source == ShowSource::AfterClose,
        rules => fits.then_some(Serde(&challenge.rules)).map(Value::from),
        examples => fits.then_some(Serde(&challenge.examples)).map(Value::from),
        lead => fits.then(|| Value::from_safe_string(statement.lead)),
        rest => fits.then(|| Value::from_safe_string(statement.rest)),
    }
}

/// A challenge's tables, each of at most `most` rows.
fn tables(ranking: &Ranking, entries: &Entries, scoring: &Scoring, most: usize) -> Value {
    let cells = |entry| cells(entry, entries);
    let rows = ranking.by_author.iter().sorted_by_cached_key(|row| {
        let entry = row.submission;
        (row.rank, Reverse(entry.reach), entry.author.to_lowercase())
    });
    let rows = rows.take(most).map(|row| {
        let points = overview::points(row.points, ranking.by_author[0].points, scoring);
        context! { rank => row.rank, points, ..cells(row.submission) }
    });
    let languages = ranking.by_language.iter().take(most);
    context! {
        rows => Value::from_iter(rows),
        rows_more => ranking.by_author.len().saturating_sub(most),
        has_points => scoring.points != PointsRule::Total,
        size_name => clip(&ranking.challenge.size_name, 12),
        sized => ranking.by_author.iter().any(|row| row.submission.reach.is_some()),
        languages => Value::from_iter(languages.map(|entry| cells(entry))),
        languages_more => ranking.by_language.len().saturating_sub(most),
    }
}

fn cells(entry: &SubmissionReport, entries: &Entries) -> Value {
    context! {
        id => entries.id(entry),
        author => clip(&entry.author, 60),
        key => anchor::author(&entry.author),
        file => entry::file(entry),
        language => entry::language(entry),
        score => entry.score,
        reach => entry.reach,
    }
}

/// A picture of a leader's answer, to stand beside the table. A replay with deaths is preferred.
fn showcase(ranking: &Ranking, entries: &Entries) -> Option<Value> {
    let leaders = ranking.by_author.iter().take(10).map(|row| row.submission);
    // What an entry shows whole is known to fit the page.
    let shown_whole = leaders.filter(|entry| entries.is_whole(entry));
    let is_picture = |it: &&_| matches!(it, Evidence::Boards { .. } | Evidence::Replay(_));
    let pictures = shown_whole.filter_map(|entry| {
        let case = entry::pictured(entry).find(|case| case.verdict == Verdict::Pass)?;
        let mut evidence = case.evidence.iter().take(entry::EVIDENCE);
        Some((entry, case, evidence.find(is_picture)?))
    });
    let is_dull = |it: &Evidence| matches!(it, Evidence::Replay(replay) if replay.deaths == 0);
    let (entry, case, picture) = pictures.min_by_key(|it| is_dull(it.2))?;
    Some(context! {
        author => clip(&entry.author, 60),
        case => clip(&case.name, 100),
        evidence => evidence::view(picture),
    })
}
