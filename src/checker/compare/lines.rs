//! The `exact` and `lines` checkers.

use super::hunks;
use super::mismatch::Mismatch;
use super::spans::without_newline;
use super::text::{self, Ends, Line, Texts, quoted};
use crate::{amount, visible};

/// How many bytes of a word before its first difference a message repeats.
const LEAD: usize = 12;

pub fn compare(texts: &Texts) -> Option<Mismatch> {
    let message = match first_difference(texts)? {
        [Some(expected), Some(actual)] => within_line(expected, actual),
        [Some(expected), None] if expected.number == 1 => {
            format!("the output is empty; expected {}", whole(expected))
        }
        [Some(expected), None] => {
            let (number, line) = (expected.number, whole(expected));
            format!("line {number}, column 1: the output ends; expected {line}")
        }
        [None, actual] => {
            let (number, line) = (actual?.number, whole(actual?));
            format!("line {number}, column 1: expected no more output, got {line}")
        }
    };
    let reason = match texts[0].ends {
        Ends::Kept => "exact.different",
        Ends::Ignored => "lines.different",
    };
    Some(Mismatch {
        reason,
        message,
        diff: hunks::diff(texts),
    })
}

/// The first two lines that differ. One is missing if its text has ended.
pub fn first_difference<'a>(texts: &'a Texts) -> Option<[Option<Line<'a>>; 2]> {
    let [mut expected, mut actual] = text::past_shared_lines(texts, 0);
    loop {
        match [expected.next(), actual.next()] {
            [None, None] => return None,
            [Some(a), Some(b)] if a.compared == b.compared => {}
            different => return Some(different),
        }
    }
}

fn whole(line: Line) -> String {
    match without_newline(line.shown) {
        [] => "a blank line".to_owned(),
        text => quoted(text),
    }
}

fn within_line(expected: Line, actual: Line) -> String {
    let at = text::shared_start(expected.compared, actual.compared);
    let rests = [&expected.shown[at..], &actual.shown[at..]];
    let difference = match rests {
        [b"\n", b""] => "the final newline is missing".to_owned(),
        [b"", [b'\n', ..]] => "expected no final newline".to_owned(),
        _ => {
            let word = actual.shown[..at].iter().rev().take(LEAD);
            let lead = word.take_while(|&&byte| byte != b' ').count();
            let from = text::char_start(actual.shown, at - lead);
            let [wanted, got] = [expected, actual].map(|line| match &line.shown[from..] {
                [] | [b'\n'] => "the end of the line".to_owned(),
                rest => quoted(without_newline(rest)),
            });
            format!("expected {wanted}, got {got}{}", code_points(rests))
        }
    };
    let column = 1 + amount::chars(&actual.shown[..at]);
    format!("line {}, column {column}: {difference}", actual.number)
}

/// Names two characters that may look alike, such as a Latin and a Cyrillic `a`.
fn code_points(rests: [&[u8]; 2]) -> String {
    match rests.map(|rest| visible::first_char(rest).filter(|&c| visible::shows(c))) {
        [Some(a), Some(b)] if !(a.is_ascii() && b.is_ascii()) => {
            format!(" (U+{:04X}, not U+{:04X})", u32::from(b), u32::from(a))
        }
        _ => String::new(),
    }
}
