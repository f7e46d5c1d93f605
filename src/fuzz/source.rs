//! Lists the edits that would make a source shorter, in any language. Most of them break it.

use std::ops::Range;

use itertools::{Itertools, chain};
use regex::bytes::regex;

use super::shrink::halves;

/// The longest run of tokens that is dropped at every place. Longer runs go by halves.
const LONGEST_RUN: usize = 4;

/// Runs of tokens, and what stands in the place of each token.
type Edit = (Vec<Range<usize>>, Vec<u8>);

pub struct Edits<'a> {
    tokens: Vec<&'a [u8]>,
    /// Those that are likely to save the most come first.
    edits: Vec<Edit>,
}

impl<'a> Edits<'a> {
    pub fn of(source: &'a [u8]) -> Self {
        let token = regex!(r"[A-Za-z_][A-Za-z0-9_]*|[0-9]+|\r?\n[ \t]*|[ \t]+|.|(?-u:.)");
        let tokens = Vec::from_iter(token.find_iter(source).map(|it| it.as_bytes()));
        let count = tokens.len();
        let places = |test: &dyn Fn(usize) -> bool| {
            Vec::from_iter((0..count).filter(|&at| test(at)).map(|at| at..at + 1))
        };
        let one = |run: Range<usize>, text: &[u8]| (vec![run], text.to_vec());
        let is_word = |at: usize| (tokens.get(at)).is_some_and(|it| it[0].is_ascii_alphanumeric());
        let is_space = |at: usize| tokens[at].trim_ascii().is_empty();
        let is_break = |at: usize| tokens[at].contains(&b'\n');
        let is_quoted = Vec::from_iter(tokens.iter().scan(false, |inside, token| {
            *inside ^= b"\"'".contains(&token[0]);
            Some(*inside)
        }));
        let is_spare = |at: usize| {
            is_space(at) && !is_quoted[at] && !(is_word(at.wrapping_sub(1)) && is_word(at + 1))
        };
        let spare = places(&is_spare);
        let spare_in_lines = places(&|at| is_spare(at) && !is_break(at));
        let each_alone = spare.clone().into_iter().map(|run| vec![run]);
        let spaces = chain([spare, spare_in_lines], each_alone);

        let everywhere = |token: &[u8], text: Vec<u8>| (places(&|at| tokens[at] == token), text);
        let distinct = || tokens.iter().unique();
        let unused = chain(b'a'..=b'z', b'A'..=b'Z').find(|&it| !tokens.contains(&&[it][..]));
        let names = distinct().filter(|it| it[0].is_ascii_alphabetic() && it.len() > 1);
        let indents = (distinct().filter(|it| it[0] == b'\n')).sorted_by_key(|it| it.len());
        let least_indent = |depth: usize| format!("\n{:depth$}", "").into_bytes();

        let breaks = || (0..count).filter(|&at| is_break(at));
        let lines = chain([0], breaks()).chain([count]).tuple_windows();
        let sizes = halves(count as i128 / 2).map(|size| size as usize);
        let parts = |size| ((0..count).step_by(size)).map(move |at| at..count.min(at + size));
        let runs = |size| (size..=count).map(move |end| end - size..end);
        let long_runs = sizes.filter(|&size| size > LONGEST_RUN).flat_map(parts);
        let edits = chain!(
            spaces.map(|runs| (runs, Vec::new())),
            names.map(|name| everywhere(name, Vec::from_iter(unused))),
            (indents.enumerate()).map(|(depth, it)| everywhere(it, least_indent(depth))),
            lines.map(|(start, end)| one(start..end, b"")),
            brackets(&tokens),
            breaks().flat_map(|at| [&b""[..], b";"].map(|text| one(at..at + 1, text))),
            chain(long_runs, (1..=LONGEST_RUN).flat_map(runs)).map(|run| one(run, b"")),
        );
        let edits = edits.collect();
        Self { tokens, edits }
    }

    pub fn count(&self) -> usize {
        self.edits.len()
    }

    /// The source after the edit with this number.
    pub fn apply(&self, number: usize) -> Vec<u8> {
        let ((runs, text), mut tokens) = (&self.edits[number], self.tokens.clone());
        for run in runs {
            tokens[run.clone()].fill(text);
        }
        tokens.concat()
    }
}

/// Drops each pair of brackets: with what it holds, alone, or with the name before it.
fn brackets(tokens: &[&[u8]]) -> Vec<Edit> {
    let (mut edits, mut open) = (Vec::new(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        if b"([{".contains(&token[0]) {
            open.push(at);
        } else if let Some(start) = open.pop_if(|_| b")]}".contains(&token[0])) {
            let (whole, end) = (start..at + 1, at..at + 1);
            edits.push((vec![whole], Vec::new()));
            edits.push((vec![start..start + 1, end.clone()], Vec::new()));
            edits.push((vec![start.saturating_sub(1)..start + 1, end], Vec::new()));
        }
    }
    edits
}
