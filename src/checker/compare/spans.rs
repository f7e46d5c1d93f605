//! Turns lines into a diff's spans: cut to a width around the change, with everything visible.

use std::ops::Range;

use itertools::izip;
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

use super::text::{self, Line};
use crate::outcome::{Diff, DiffLine, Side, Span};
use crate::visible::{self, Character, characters};

/// How many characters of a line are shown.
const WIDTH: usize = 100;
/// How many of them come before the first change, in a line that is cut.
const LEAD: usize = 30;
/// How many characters are aligned: more than are shown, since the cut spoils the end of an alignment.
const ALIGNED: usize = 3 * WIDTH;

/// A line that is wholly changed, or wholly unchanged if it is in both texts.
pub fn whole(line: &Line, side: Side) -> DiffLine {
    let bytes = without_newline(line.shown);
    render(side, line.number, bytes, 0, |_| side != Side::Both)
}

/// An expected line and the actual one in its place, with the characters that differ marked.
pub fn paired(lines: [&Line; 2]) -> [DiffLine; 2] {
    // A newline is shown only where the other line has none.
    let both_end = lines.iter().all(|line| line.shown.ends_with(b"\n"));
    let [old, new] =
        lines.map(|line| &line.compared[..line.compared.len() - usize::from(both_end)]);
    let first = text::shared_start(old, new);
    let from = window_start(&lines[1].shown[..new.len()], first)
        .max(window_start(&lines[0].shown[..old.len()], first));
    let changed = changed_ranges([old, new], first);
    [(0, Side::Expected, old), (1, Side::Actual, new)].map(|(index, side, compared)| {
        let line = lines[index];
        let marked = |at| changed[index].iter().any(|range| range.contains(&at));
        let shown = &line.shown[..compared.len()];
        render(side, line.number, shown, from, marked)
    })
}

/// A diff that shows, of each text, the line on which a stretch starts, with that stretch marked.
pub fn pointing(texts: [&[u8]; 2], stretches: [Range<usize>; 2]) -> Diff {
    let sides =
        izip!([Side::Expected, Side::Actual], texts, stretches).filter(|it| !it.1.is_empty());
    let lines = sides.map(|(side, whole, stretch)| {
        let (line, number) = text::line_around(whole, stretch.start);
        let bytes = &whole[line.clone()];
        let from = window_start(bytes, stretch.start - line.start);
        let marked = |at| stretch.contains(&(line.start + at));
        render(side, number, bytes, from, marked)
    });
    Diff {
        hunks: vec![lines.collect()],
        more: false,
    }
}

pub fn without_newline(bytes: &[u8]) -> &[u8] {
    bytes.strip_suffix(b"\n").unwrap_or(bytes)
}

fn spell(character: Character) -> String {
    let mut spelt = String::new();
    visible::push(&mut spelt, character);
    spelt
}

/// From where to show a line so that the byte at `focus` is in view.
fn window_start(bytes: &[u8], focus: usize) -> usize {
    let width = |(_, character)| spell(character).chars().count();
    let fits = |bytes, most| characters(bytes).take(most + 1).map(width).sum::<usize>() <= most;
    if fits(bytes, WIDTH) || fits(&bytes[..focus], WIDTH - LEAD) {
        return 0;
    }
    let mut start = focus;
    while start > 0 && fits(&bytes[start..focus], LEAD - 1) {
        start = text::char_start(bytes, start - 1);
    }
    start
}

/// Which bytes of two texts are changed, for some way past their first difference.
fn changed_ranges(texts: [&[u8]; 2], first: usize) -> [Vec<Range<usize>>; 2] {
    let texts = texts.map(|bytes| &bytes[first..]);
    let [(old_starts, old), (new_starts, new)]: [(Vec<_>, Vec<_>); 2] =
        texts.map(|bytes| characters(bytes).take(ALIGNED).unzip());
    let from_end = old.iter().rev().zip(new.iter().rev());
    let shared_end = from_end.take_while(|(a, b)| a == b).count();
    let [old, new] = [&old, &new].map(|all| &all[..all.len() - shared_end]);
    let ops = capture_diff_slices(Algorithm::Myers, old, new);
    let is_equal = |op: &&DiffOp| op.tag() == DiffTag::Equal;
    let (equal, changes): (Vec<&DiffOp>, Vec<_>) = ops.iter().partition(is_equal);
    let kept: usize = equal.iter().map(|op| op.old_range().len()).sum();
    // What unlike texts share, they share by chance, and marking around it would only be noise.
    let ranges = match 2 * kept < old.len().min(new.len()) {
        true => [vec![0..old.len(); 1], vec![0..new.len(); 1]],
        false => [DiffOp::old_range, DiffOp::new_range]
            .map(|range| changes.iter().map(|op| range(op)).collect()),
    };
    [(0, old_starts), (1, new_starts)].map(|(index, starts)| {
        let offset = |place: usize| first + starts.get(place).unwrap_or(&texts[index].len());
        let in_bytes = |range: &Range<usize>| offset(range.start)..offset(range.end);
        ranges[index].iter().map(in_bytes).collect()
    })
}

fn render(
    side: Side,
    number: u64,
    bytes: &[u8],
    from: usize,
    changed: impl Fn(usize) -> bool,
) -> DiffLine {
    let mut spans = Vec::new();
    if from > 0 {
        push(&mut spans, "…", false);
    }
    let last_ink = bytes.iter().rposition(|&byte| byte != b' ');
    let mut width = 0;
    for (at, character) in characters(&bytes[from..]) {
        let at = from + at;
        if width >= WIDTH {
            push(&mut spans, "…", changed(at));
            break;
        }
        let spelt = match last_ink.is_none_or(|ink| at > ink) {
            true => "␣".to_owned(),
            false => spell(character),
        };
        width += spelt.chars().count();
        push(&mut spans, &spelt, changed(at));
    }
    DiffLine {
        side,
        number,
        spans,
    }
}

/// Adds to the last span if that is marked alike.
pub fn push(spans: &mut Vec<Span>, text: &str, changed: bool) {
    let text = text.to_owned();
    match spans.last_mut() {
        Some(last) if last.changed == changed => last.text += &text,
        _ => spans.extend((!text.is_empty()).then_some(Span { text, changed })),
    }
}
