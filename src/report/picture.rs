//! Draws boards and desert attempts in characters.

use colored::Colorize;
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::outcome::{Board, Ending, Place, Replay, Step};
use crate::visible;

const GAP: &str = "    ";

/// How many of an attempt's last turns are spelt out.
const TURNS_SHOWN: usize = 16;

/// The most rows and columns of a map that are drawn whole.
const LARGEST_MAP: usize = 40;

/// How many rows and columns round the traveller are drawn of a larger map.
const WINDOW: (usize, usize) = (7, 21);

/// Bounds that no board of the judge's own reaches, for a saved report that was edited.
const MOST_BOARDS: usize = 4;
const LARGEST_BOARD: usize = 64;

/// Boards side by side, each under its title. A marked cell is in brackets.
pub fn boards(boards: &[Board], colour: bool) -> Vec<String> {
    let shown = &boards[..boards.len().min(MOST_BOARDS)];
    let drawn = shown.iter().map(|board| draw(board, colour)).collect_vec();
    let mut rows = vec![String::new(); drawn.iter().map(Vec::len).max().unwrap_or(0)];
    for mut lines in drawn {
        let width = lines.iter().map(|line| line.1).max().unwrap_or(0);
        lines.resize(rows.len(), Default::default());
        for (row, (text, used)) in rows.iter_mut().zip(lines) {
            *row += &format!("{text}{}{GAP}", " ".repeat(width - used));
        }
    }
    rows.iter().map(|row| row.trim_end().to_owned()).collect()
}

/// Each line with its width, which colour does not add to.
fn draw(board: &Board, colour: bool) -> Vec<(String, usize)> {
    let label = |text: &String| match text.as_str() {
        "" => "·".to_owned(),
        text => visible::excerpt(text, 8),
    };
    let widths = board.rows.iter().flatten().map(|text| label(text).width());
    let width = widths.max().unwrap_or(1);
    let title = format!(" {}", visible::excerpt(&board.title, 80));
    let mut lines = vec![(title.clone(), title.width())];
    for (row, labels) in (0..).zip(board.rows.iter().take(LARGEST_BOARD)) {
        let labels = &labels[..labels.len().min(LARGEST_BOARD)];
        let cell = |(column, text): (u32, &String)| {
            let face = match board.shaded.contains(&(row, column)) {
                true => "▒".repeat(width),
                false => label(text),
            };
            let face = format!("{}{face}", " ".repeat(width.saturating_sub(face.width())));
            match (board.marked.contains(&(row, column)), colour) {
                (true, true) => format!("[{face}]").red().bold().to_string(),
                (true, false) => format!("[{face}]"),
                (false, _) => format!(" {face} "),
            }
        };
        let cells = (0..).zip(labels).map(cell).collect();
        lines.push((cells, labels.len() * (width + 2)));
    }
    lines
}

/// The last attempt: its latest legal turns, and where they led if it went no further.
pub fn replay(replay: &Replay, colour: bool) -> Vec<String> {
    // Only the first turns of a long attempt are kept, and they say little about its end.
    let attempt = (replay.attempts.last()).filter(|it| it.turns == it.steps.len() as u64);
    let Some((attempt, last)) = attempt.and_then(|it| Some((it, it.steps.last()?))) else {
        return Vec::new();
    };
    let skipped = attempt.steps.len().saturating_sub(TURNS_SHOWN);
    let turns = attempt.steps[skipped..].iter().map(|it| &it.turn).join(" ");
    let (number, cut) = (attempt.number, if skipped > 0 { "… " } else { "" });
    let mut lines = vec![visible::line(format!("attempt {number}: {cut}{turns}"))];

    if matches!(attempt.ending, Ending::Fault | Ending::Unfinished) {
        let title = format!("after turn {}, carrying {}", attempt.turns, last.carried);
        let board = surroundings(title, &replay.map, &attempt.steps, last.at);
        lines.extend(boards(&[board], colour));
    }
    lines
}

/// The map after these steps, with one place marked. Of a large map it is the part round that
/// place, and the title says where that lies.
fn surroundings(mut title: String, map: &[String], steps: &[Step], (row, column): Place) -> Board {
    let span = |middle: u32, all: usize, window: usize| match all <= LARGEST_MAP {
        true => 0..all,
        false => {
            let centred = (middle as usize).saturating_sub(window / 2);
            let first = centred.min(all - window);
            first..first + window
        }
    };
    let width = map.iter().map(String::len).max().unwrap_or(0);
    let rows = span(row, map.len(), WINDOW.0);
    let columns = span(column, width, WINDOW.1);
    let tiles = |line: &String| -> Vec<String> {
        let shown = line.chars().skip(columns.start).take(columns.len());
        shown.map(String::from).collect()
    };
    let mut shown: Vec<Vec<String>> = map[rows.clone()].iter().map(tiles).collect();
    let inside = |(row, column): Place| {
        let row = row.checked_sub(rows.start as u32)?;
        Some((row, column.checked_sub(columns.start as u32)?))
    };
    for step in steps {
        let tile = inside(step.at)
            .and_then(|(row, column)| shown.get_mut(row as usize)?.get_mut(column as usize));
        if let Some(tile) = tile.filter(|tile| !matches!(tile.as_str(), "S" | "E")) {
            *tile = match step.water {
                0 => "#".to_owned(),
                water => water.to_string(),
            };
        }
    }
    if (rows.len(), columns.len()) != (map.len(), width) {
        let (top, left) = (rows.start + 1, columns.start + 1);
        title += &format!("; from row {top}, column {left}");
    }
    Board {
        title,
        rows: shown,
        marked: Vec::from_iter(inside((row, column))),
        ..Board::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_map_is_drawn_round_the_traveller() {
        let mut map = vec![".".repeat(100); 50];
        map[49] = format!("{}S.E", ".".repeat(97));
        let step = Step {
            turn: "R-1".to_owned(),
            at: (49, 98),
            carried: 3,
            water: 1,
        };
        let board = surroundings(String::new(), &map, &[step], (49, 98));
        assert_eq!(board.title, "; from row 44, column 80");
        assert_eq!(board.rows[6].concat(), "..................S1E");
        assert_eq!((board.rows.len(), board.marked), (7, vec![(6, 19)]));
    }

    #[test]
    fn boards_stand_side_by_side_with_marks_in_brackets() {
        let rows = vec![
            vec!["2".to_owned(), "1".to_owned()],
            vec![String::new(), "3".to_owned()],
        ];
        let plain = Board {
            title: "solution".to_owned(),
            rows,
            ..Board::default()
        };
        let marked = Board {
            title: "yours".to_owned(),
            shaded: vec![(0, 1)],
            marked: vec![(0, 0)],
            ..plain.clone()
        };
        assert_eq!(
            boards(&[marked, plain], false),
            [" yours     solution", "[2] ▒      2  1", " ·  3      ·  3"]
        );
    }
}
