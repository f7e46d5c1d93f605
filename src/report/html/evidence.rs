//! Lays out a case's evidence for the page, within limits that hold even for a tampered report.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;
use minijinja::value::Serde;
use minijinja::{Value, context};
use serde_json::json;

use super::escape::clip;
use crate::outcome::{Board, Evidence, Place, Replay};

/// The most boards side by side, and attempts of a replay.
const PICTURES: usize = 12;
/// The most cells of a board, and tiles of a map.
const CELLS: usize = 4_096;
/// The most steps of a walk or an attempt.
const STEPS: usize = 2_000;
/// A cell's width in the units of `page.css`.
const PITCH: f64 = 12.0;

pub fn view(evidence: &Evidence) -> Value {
    match evidence {
        Evidence::Text { .. } | Evidence::Diff(_) => Serde(evidence).into(),
        Evidence::Boards { boards } => {
            let boards = Value::from_iter(boards.iter().take(PICTURES).map(board));
            context! { kind => "boards", boards }
        }
        Evidence::Replay(found) => replay(found),
    }
}

fn board(board: &Board) -> Value {
    let columns = board.rows.iter().map(Vec::len).max().unwrap_or(0);
    let places = (0..)
        .zip(&board.rows)
        .flat_map(|(row, labels)| (0..).map(move |column| (row, column)).zip(labels));
    let filled = places.filter(|(_, label)| !label.is_empty());
    if filled.clone().count() > CELLS {
        return context! { title => &board.title, cells => () };
    }

    let label = |&(row, column): &Place| board.rows.get(row as usize)?.get(column as usize);
    let walk = board.walk.iter().take(STEPS);
    let walk: Vec<Place> = walk.take_while(|at| label(at).is_some()).copied().collect();
    let spelt: String = walk.iter().filter_map(label).map(|l| clip(l, 1)).collect();
    let kinds: [(&str, HashSet<&Place>); 3] = [
        ("shaded", board.shaded.iter().collect()),
        ("marked", board.marked.iter().collect()),
        ("start", walk.first().into_iter().collect()),
    ];
    let cells = filled.map(|(place, label)| {
        let classes = kinds.iter().filter(|(_, places)| places.contains(&place));
        let class = classes.map(|&(name, _)| name).join(" ");
        let (x, y) = centre(place);
        context! { x => x as u64, y => y as u64, class, label => clip(label, 3) }
    });
    context! {
        title => &board.title,
        cells => Value::from_iter(cells),
        size => [columns, board.rows.len()],
        walked => !board.walk.is_empty(),
        walk => arrows(&walk),
        spelt,
    }
}

fn centre((row, column): Place) -> (f64, f64) {
    let middle = |index| (f64::from(index) + 0.5) * PITCH;
    (middle(column), middle(row))
}

/// An SVG path with an arrow between the cubes for each step. A way back runs beside the way there.
fn arrows(walk: &[Place]) -> String {
    let pairs = walk.iter().tuple_windows::<(_, _)>();
    let steps: BTreeSet<_> = pairs.filter(|(from, to)| from != to).collect();
    let arrow = |&(&from, &to): &(&Place, &Place)| {
        let ((x, y), (to_x, to_y)) = (centre(from), centre(to));
        let length = (to_x - x).hypot(to_y - y);
        let (dx, dy) = ((to_x - x) / length, (to_y - y) / length);
        let lane = f64::from(steps.contains(&(&to, &from)));
        let point = |along: f64, across: f64| {
            let aside = lane + across;
            let (x, y) = (x + along * dx - aside * dy, y + along * dy + aside * dx);
            format!("{x:.1} {y:.1}")
        };
        let clear = if dx * dy == 0.0 { 4.3 } else { 5.2 };
        let end = length - clear;
        let (tail, tip) = (point(clear, 0.0), point(end, 0.0));
        let (left, right) = (point(end - 1.1, -0.7), point(end - 1.1, 0.7));
        format!("M{tail}L{tip}M{left}L{tip}L{right}")
    };
    steps.iter().map(arrow).collect()
}

/// `data` is the `Replay` of `page.js`; `map` stands in where scripts do not run.
fn replay(replay: &Replay) -> Value {
    let columns = replay.map.iter().map(String::len).max().unwrap_or(0);
    if columns.saturating_mul(replay.map.len()) > CELLS || columns == 0 {
        return context! { kind => "replay", map => () };
    }
    let map = replay.map.iter();
    let map = Vec::from_iter(map.map(|row| row.replace(|c: char| !c.is_ascii_graphic(), "?")));
    // The last attempt is the one that tells how it ended.
    let left_out = PICTURES - 1..replay.attempts.len().saturating_sub(1);
    let attempts = replay.attempts.iter().enumerate();
    let attempts = attempts.filter(|(index, _)| !left_out.contains(index));
    let attempts = attempts.map(|(_, attempt)| {
        let steps = attempt.steps.iter().take(STEPS).map(|step| {
            let (turn, (row, column)) = (clip(&step.turn, 8), step.at);
            json!([turn, row, column, step.carried, step.water])
        });
        json!({
            "number": attempt.number,
            "ending": attempt.ending,
            "turns": attempt.turns,
            "steps": Vec::from_iter(steps),
        })
    });
    let data = json!({ "map": map, "deaths": replay.deaths, "attempts": Vec::from_iter(attempts) });
    context! { kind => "replay", map => map.join("\n"), data => data.to_string() }
}
