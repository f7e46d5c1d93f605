//! The `unordered-lines` checker.

use std::collections::BinaryHeap;
use std::hash::{DefaultHasher, Hasher};

use anyhow::{Result, ensure};
use itertools::{EitherOrBoth, chain, merge_join_by};

use super::hunks::CHANGE_LINES;
use super::mismatch::Mismatch;
use super::spans;
use super::text::{self, Line, Lines, Text, Texts, quoted};
use crate::amount::counted;
use crate::outcome::{Diff, Side};

pub fn compare(texts: &Texts) -> Result<Option<Mismatch>> {
    let [expected, actual] = texts;
    let fit = u32::try_from(expected.shown.len().max(actual.shown.len())).is_ok();
    ensure!(fit, "unordered lines are limited to 4 GiB");

    let [wanted, got] = text::past_shared_lines(texts, 0);
    let ((wanted, mut missing), (got, mut extra)) = (sorted(expected, wanted), sorted(actual, got));
    // In another order, a blank line may have come last, where it was left out.
    let (wanted_blanks, got_blanks) = (missing.count, extra.count);
    missing.forgive(got_blanks + actual.final_blanks());
    extra.forgive(wanted_blanks + expected.final_blanks());
    let order = |a: &Key, b: &Key| {
        (a.hash().cmp(&b.hash())).then_with(|| a.line(expected).cmp(b.line(actual)))
    };
    for pair in merge_join_by(wanted, got, order) {
        match pair {
            EitherOrBoth::Left(key) => missing.add(key.start()),
            EitherOrBoth::Right(key) => extra.add(key.start()),
            EitherOrBoth::Both(..) => {}
        }
    }
    Ok((missing.count + extra.count > 0).then(|| describe(texts, [missing, extra])))
}

/// A line in eight bytes: a hash of it, which sorts fast, then its offset.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key(u64);

impl Key {
    fn of(line: Line) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(line.compared);
        Self(hasher.finish() << 32 | line.start as u64)
    }

    fn hash(self) -> u64 {
        self.0 >> 32
    }

    fn start(self) -> usize {
        self.0 as u32 as usize
    }

    fn line<'a>(self, text: &'a Text) -> &'a [u8] {
        let line = text.lines_from(self.start(), 1).next();
        line.unwrap_or_default().compared
    }
}

/// A text's lines in an order that depends only on what they hold. The blank ones are kept apart
/// and only counted, since there may be one for each byte.
fn sorted(text: &Text, lines: Lines) -> (Vec<Key>, Unmatched) {
    let (mut keys, mut blanks) = (Vec::new(), Unmatched::default());
    for line in lines {
        if line.compared.is_empty() {
            blanks.add(line.start);
        } else {
            keys.push(Key::of(line));
        }
    }
    keys.sort_unstable();
    for run in keys.chunk_by_mut(|a, b| a.hash() == b.hash()) {
        run.sort_unstable_by_key(|key| (key.line(text), key.start()));
    }
    (keys, blanks)
}

/// The lines of one text that the other lacks.
#[derive(Default)]
struct Unmatched {
    count: usize,
    /// The offsets of the first few.
    first: BinaryHeap<usize>,
}

impl Unmatched {
    /// Drops the last so many, which the other text turns out to have.
    fn forgive(&mut self, matched: usize) {
        self.count = self.count.saturating_sub(matched);
        while self.first.len() > self.count {
            self.first.pop();
        }
    }

    fn add(&mut self, start: usize) {
        self.count += 1;
        if self.first.len() < CHANGE_LINES {
            self.first.push(start);
        } else if let Some(mut last) = self.first.peek_mut()
            && start < *last
        {
            *last = start;
        }
    }

    fn lines<'a>(self, text: &'a Text) -> Vec<Line<'a>> {
        let number = |start| text::line_around(text.shown, start).1;
        let line = |start| text.lines_from(start, number(start)).next();
        let starts = self.first.into_sorted_vec();
        starts.into_iter().filter_map(line).collect()
    }
}

fn describe([expected, actual]: &Texts, [missing, extra]: [Unmatched; 2]) -> Mismatch {
    let counts = [missing.count, extra.count];
    let [missing, extra] = [missing.lines(expected), extra.lines(actual)];
    let mut parts = Vec::new();
    if let Some(line) = missing.first() {
        let count = counted(counts[0], "line");
        parts.push(format!("{count} missing, first {}", quoted(line.shown)));
    }
    if let Some(line) = extra.first() {
        let (count, first, at) = (counted(counts[1], "line"), quoted(line.shown), line.number);
        parts.push(format!("{count} too many, first {first} on line {at}"));
    }
    let hunk = match (&missing[..], &extra[..]) {
        ([old], [new]) => spans::paired([old, new]).into(),
        _ => {
            let missing = missing.iter().map(|it| spans::whole(it, Side::Expected));
            let extra = extra.iter().map(|it| spans::whole(it, Side::Actual));
            chain(missing, extra).collect()
        }
    };
    Mismatch {
        reason: "unordered-lines.different",
        message: parts.join("; "),
        diff: Diff {
            hunks: vec![hunk],
            more: counts.iter().any(|&count| count > CHANGE_LINES),
        },
    }
}
