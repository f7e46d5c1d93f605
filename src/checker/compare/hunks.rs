//! Finds the first changed lines of two texts, in time and memory that a huge text cannot inflate.
//!
//! Equal lines are walked past. At each difference, `similar` aligns only the next few hundred.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::{EitherOrBoth, Itertools};
use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::spans;
use super::text::{Line, Lines, Texts, past_shared_lines};
use crate::outcome::{Diff, DiffLine, Side};

/// How many equal lines are shown on each side of a change.
const CONTEXT: usize = 2;
/// How many lines ahead the texts may fall back into step.
const WINDOW: usize = 400;
/// How many lines of each text one change shows.
pub const CHANGE_LINES: usize = 8;
/// No further change is begun once a diff has so many lines.
const DIFF_LINES: usize = 12;

pub fn diff(texts: &Texts) -> Diff {
    let mut rests = past_shared_lines(texts, CONTEXT);
    let mut diff = Diff::default();
    let mut hunk = Vec::new();
    loop {
        let equal = Equal::pass(&mut rests);
        let ended = rests.iter().all(|rest| rest.clone().next().is_none());
        let full = hunk.len() + diff.hunks.iter().map(Vec::len).sum::<usize>() >= DIFF_LINES;
        let mut before = equal.count.min(CONTEXT);
        if !hunk.is_empty() {
            hunk.extend(equal.first.iter().map(context));
            before = before.min(equal.count - equal.first.len());
            if equal.count > 2 * CONTEXT || ended || full {
                diff.hunks.push(std::mem::take(&mut hunk));
            }
        }
        if ended || full {
            diff.more = !ended;
            return diff;
        }
        hunk.extend(equal.last.range(equal.last.len() - before..).map(context));
        let [missing, extra] = next_change(&mut rests);
        show_change(&mut hunk, &missing, &extra);
        if missing.len().max(extra.len()) > CHANGE_LINES {
            diff.hunks.push(hunk);
            diff.more = true;
            return diff;
        }
    }
}

/// A run of equal lines, of which only the ends are kept.
#[derive(Default)]
struct Equal<'a> {
    count: usize,
    first: Vec<Line<'a>>,
    last: VecDeque<Line<'a>>,
}

impl<'a> Equal<'a> {
    /// Moves both texts past the lines that they share.
    fn pass(rests: &mut [Lines<'a>; 2]) -> Self {
        let mut run = Self::default();
        loop {
            let [mut expected, mut actual] = rests.clone();
            let line = match (expected.next(), actual.next()) {
                (Some(wanted), Some(line)) if wanted.compared == line.compared => line,
                _ => return run,
            };
            *rests = [expected, actual];
            run.count += 1;
            if run.count <= CONTEXT {
                run.first.push(line);
            } else {
                run.last.pop_front();
            }
            run.last.push_back(line);
        }
    }
}

/// Takes from each text, whose next lines differ, the lines up to where they agree again.
fn next_change<'a>(rests: &mut [Lines<'a>; 2]) -> [Vec<Line<'a>>; 2] {
    let window = |rest: Lines| Vec::from_iter(rest.take(WINDOW).map(fingerprint));
    let [old, new] = rests.clone().map(window);
    let ops = capture_diff_slices(Algorithm::Myers, &old, &new);
    let is_change = |op: &&DiffOp| !matches!(op, DiffOp::Equal { .. });
    let add =
        |[a, b]: [usize; 2], op: &DiffOp| [a + op.old_range().len(), b + op.new_range().len()];
    let [deleted, _] = ops.iter().filter(is_change).fold([0, 0], add);
    let differ = || old.iter().zip(&new).map(|(a, b)| a != b);
    // Among repeated lines, a shift can be as short as a change in place, but it is harder to read.
    let in_place = old.len() == new.len() && differ().filter(|&differs| differs).count() <= deleted;
    let counts = match in_place {
        true => [differ().take_while(|&differs| differs).count(); 2],
        false => ops.iter().take_while(is_change).fold([0, 0], add),
    };
    // Lines with one fingerprint can still differ.
    let counts = if counts == [0, 0] { [1, 1] } else { counts };
    [0, 1].map(|side| rests[side].by_ref().take(counts[side]).collect())
}

/// Stands for a line while it is aligned. A huge one is known by its length and its ends.
fn fingerprint(line: Line) -> u64 {
    let bytes = line.compared;
    let end = bytes.len().min(512);
    let mut hasher = DefaultHasher::new();
    (bytes.len(), &bytes[..end], &bytes[bytes.len() - end..]).hash(&mut hasher);
    hasher.finish()
}

fn show_change(hunk: &mut Vec<DiffLine>, missing: &[Line], extra: &[Line]) {
    let mut actual = Vec::new();
    for pair in missing.iter().zip_longest(extra).take(CHANGE_LINES) {
        match pair {
            EitherOrBoth::Both(old, new) => {
                let [old, new] = spans::paired([old, new]);
                hunk.push(old);
                actual.push(new);
            }
            EitherOrBoth::Left(old) => hunk.push(spans::whole(old, Side::Expected)),
            EitherOrBoth::Right(new) => actual.push(spans::whole(new, Side::Actual)),
        }
    }
    hunk.append(&mut actual);
}

fn context(line: &Line) -> DiffLine {
    spans::whole(line, Side::Both)
}
