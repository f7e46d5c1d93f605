//! The `unordered-lines` checker.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::hash::{DefaultHasher, Hasher};

use anyhow::{Result, ensure};

use super::hunks::CHANGE_LINES;
use super::mismatch::Mismatch;
use super::spans;
use super::text::{self, Line, Lines, Text, Texts, quoted};
use crate::amount::counted;
use crate::outcome::{Diff, Side};

pub fn compare(texts: &Texts) -> Result<Option<Mismatch>> {
    let [expected, actual] = texts;

    let fits = |text: &Text| u32::try_from(text.shown.len()).is_ok();
    ensure!(
        texts.iter().all(fits),
        "unordered lines are limited to 4 GiB"
    );

    let [wanted, got] = text::past_shared_lines(texts, 0);
    let [mut missing, mut extra] = [Unmatched::default(), Unmatched::default()];
    let [(wanted, wanted_blanks), (got, got_blanks)] =
        [sorted(expected, wanted), sorted(actual, got)];
    // In another order, a blank line may have come last, where it was left out.
    missing.add_blanks(&wanted_blanks, got_blanks.count + actual.final_blanks());
    extra.add_blanks(&got_blanks, wanted_blanks.count + expected.final_blanks());
    let [mut wanted, mut got] = [wanted, got].map(|keys| keys.into_iter().peekable());
    loop {
        let order = match (wanted.peek(), got.peek()) {
            (None, None) => break,
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
            (Some(a), Some(b)) => a
                .hash()
                .cmp(&b.hash())
                .then_with(|| a.line(expected).cmp(b.line(actual))),
        };
        match order {
            Ordering::Less => missing.add(wanted.next()),
            Ordering::Greater => extra.add(got.next()),
            Ordering::Equal => _ = (wanted.next(), got.next()),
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
        text.lines_from(self.start(), 1)
            .next()
            .unwrap_or_default()
            .compared
    }
}

/// A text's blank lines, which are only counted, since there may be one for each byte.
#[derive(Default)]
struct Blanks {
    count: usize,
    /// The offsets of the first few.
    first: Vec<usize>,
}

/// A text's other lines in an order that depends only on what they hold, and its blank ones.
fn sorted(text: &Text, lines: Lines) -> (Vec<Key>, Blanks) {
    let (mut keys, mut blanks) = (Vec::new(), Blanks::default());
    for line in lines {
        if line.compared.is_empty() {
            blanks.count += 1;
            if blanks.count <= CHANGE_LINES {
                blanks.first.push(line.start);
            }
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
    /// Starts with the blank lines beyond as many as the other text has.
    fn add_blanks(&mut self, blanks: &Blanks, matched: usize) {
        self.count = blanks.count.saturating_sub(matched);
        self.first.extend(blanks.first.iter().take(self.count));
    }

    fn add(&mut self, key: Option<Key>) {
        self.count += 1;
        let full = self.first.len() == CHANGE_LINES;
        match key.map(Key::start) {
            Some(start) if !full => self.first.push(start),
            Some(start) if Some(&start) < self.first.peek() => {
                self.first.pop();
                self.first.push(start);
            }
            _ => {}
        }
    }

    fn lines<'a>(self, text: &'a Text) -> Vec<Line<'a>> {
        let line = |start| {
            text.lines_from(start, text::line_around(text.shown, start).1)
                .next()
        };
        self.first
            .into_sorted_vec()
            .into_iter()
            .filter_map(line)
            .collect()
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
        let (count, first) = (counted(counts[1], "line"), quoted(line.shown));
        parts.push(format!(
            "{count} too many, first {first} on line {}",
            line.number
        ));
    }
    let hunk = match (&missing[..], &extra[..]) {
        ([old], [new]) => spans::paired([old, new]).into(),
        _ => {
            let missing = missing
                .iter()
                .map(|line| spans::whole(line, Side::Expected));
            missing
                .chain(extra.iter().map(|line| spans::whole(line, Side::Actual)))
                .collect()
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
