//! Tells whether an output that was cut off could still have become right.

use super::compare;
use crate::challenge::comparison::{Comparison, Kind};
use crate::value;

/// Whether more output could make `start` count as the same as `expected`.
pub fn could_become_right(how: &Comparison, expected: &str, start: &[u8]) -> bool {
    let matches = |expected: &str, actual: &str| {
        compare::matches(how, expected.as_bytes(), actual.as_bytes()).unwrap_or(true)
    };
    let start = String::from_utf8_lossy(start);
    // The last line or word may have been cut anywhere, so only those before it are compared.
    let is_end = |c: char| c == '\n' || how.kind == Kind::Tokens && c.is_ascii_whitespace();
    let (whole, rest) = start.split_at(start.rfind(is_end).map_or(0, |end| end + 1));
    match how.kind {
        Kind::Exact | Kind::Lines => {
            let mut lines = expected.split_inclusive('\n');
            let same: String = lines.by_ref().take(whole.matches('\n').count()).collect();
            let rest = rest
                .trim_end_matches([' ', '\r', char::REPLACEMENT_CHARACTER])
                .to_lowercase();
            let next = lines.next().unwrap_or_default().to_lowercase();
            matches(&same, whole) && next.starts_with(&rest)
        }
        Kind::Tokens => {
            let words = Vec::from_iter(expected.split_ascii_whitespace());
            let count = whole.split_ascii_whitespace().count();
            count + usize::from(!rest.is_empty()) <= words.len()
                && matches(&words[..count].join(" "), whole)
        }
        Kind::UnorderedLines => {
            let key = |line: &str| line.trim_end().to_lowercase();
            let known: std::collections::HashSet<String> =
                expected.lines().chain([""]).map(key).collect();
            whole.lines().all(|line| known.contains(&key(line)))
        }
        Kind::Json => {
            let lower = whole.trim_end().to_lowercase();
            let is_bare = |text: String| text.to_lowercase().starts_with(&lower);
            value::to_text(expected).is_some_and(is_bare)
                || match value::check(whole) {
                    Ok(()) => matches(expected, whole),
                    Err(error) => error.at >= whole.trim_end().len(),
                }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_start_of_a_right_output_could_become_right() {
        #[rustfmt::skip]
        let rows = [
            (Kind::Lines, "12\n34\n", ["", "12 \r\n3", "12\n34\n\n"], ["1\n", "12\n4", "12\n34\n5"]),
            (Kind::Exact, "12\n34\n", ["1", "12\n", "12\n34"], ["12 \n", "2", "12\n34\n\n"]),
            (Kind::Tokens, "12 34", ["1", "12\n", "12\t34 "], ["1 ", "12 3\n", "12 34 5"]),
            (Kind::UnorderedLines, "a\nb", ["b\n", "b\na", ""], ["c\n", "a\nab\n", "b\nc\na"]),
            (Kind::Json, "[1, 2]", ["[1,", "[\n1,\n", "[1,2]\n"], ["1\n", "[2,1]\n", "no\n"]),
        ];
        for (kind, expected, right, wrong) in rows {
            let how = Comparison {
                kind,
                ..Comparison::default()
            };
            let could = |start: &str| could_become_right(&how, expected, start.as_bytes());
            assert_eq!(right.map(could), [true; 3], "{kind:?}");
            assert_eq!(wrong.map(could), [false; 3], "{kind:?}");
        }
    }
}
