//! Finds the remark at the end of a cell, as in `3  # the least` or `3 (since 1 + 2 = 3)`.

use itertools::chain;
use regex::regex;

use super::kind::{is_data, only_if};
use super::{Kind, split, words};

/// A cell in two parts, of which the second looks like a remark.
#[derive(Clone, Copy)]
pub struct Remarked<'a> {
    pub cell: &'a str,
    pub remark: &'a str,
    /// Whether a tab or several spaces come before the remark.
    pub is_set_off: bool,
}

/// Parts a text before a place, and leaves out any stop that is there.
fn around(text: &str, place: usize) -> Remarked<'_> {
    let (cell, rest) = (text[..place].trim_end(), &text[place..]);
    let remark = rest.trim_start_matches(['.', ',', ';']).trim_start();
    let between = &text[cell.len()..text.len() - remark.len()];
    Remarked {
        cell,
        remark,
        is_set_off: between.contains("  ") || between.contains('\t'),
    }
}

/// Parts a text at a comment, or at the parentheses that end it, unless those hold a tuple.
pub fn marked(text: &str) -> Option<Remarked<'_>> {
    only_if(text.contains(char::is_whitespace) && !text.contains('\n'))?;
    only_if(text.contains(['#', '/', '<', '←', '⟵', ':', '(']) || text.contains("--"))?;
    let masked = split::masked(text);
    let comment =
        regex!(r#"\s(#|//|/\*|<-|←|⟵|-- | Note:)[#/*<←⟵=>-]*\s*[[:word:]"'\[(`[:^ascii:]--\s]"#)
            .find(&masked);
    let is_apart = |&at: &usize| masked[..at].ends_with(char::is_whitespace);
    let aside = last_parentheses(&masked).filter(|at| is_apart(at) && !is_data(&text[*at..]));
    let starts = comment.map(|it| it.start()).into_iter().chain(aside);
    let found = around(text, starts.min()?);
    (!found.cell.is_empty() && found.remark.contains(char::is_alphanumeric)).then_some(found)
}

/// As [`marked`], or else parts a value from what explains it: working after a gap, or words after
/// a gap, a stop, a word such as "since", or true or false.
pub fn any(text: &str) -> Option<Remarked<'_>> {
    only_if(text.contains(char::is_whitespace) && !text.contains('\n'))?;
    let masked = split::masked(text);
    let word = regex!(r"[.,;]? +(- |— |[A-Za-z][A-Za-z.])").find(&masked);
    let gaps = chain(masked.find("  "), masked.find([' ', '\t']));
    let found = chain(gaps, word.map(|it| it.start())).map(|at| around(text, at));
    let found = found.filter(|it| explains_value(it, text));
    found.chain(marked(text)).min_by_key(|it| it.cell.len())
}

fn explains_value(found: &Remarked, text: &str) -> bool {
    let (remark, is_set_off) = (found.remark, found.is_set_off);
    let reason = regex!(r"^((?i-u)since |because |as |note:|i\.e\.|e\.g\.|or one of )|^(- |— )");
    let follows_stop = text[found.cell.len()..].starts_with(['.', ',', ';']);
    let is_reason = reason.is_match(remark) || follows_stop && words::is_sentence(remark);
    let is_working = is_set_off && remark.contains(['+', '*', '=', '×', '^']);
    let is_words = (is_set_off || is_reason) && words::has_word(remark);
    match Kind::of(found.cell) {
        Kind::Text => false,
        Kind::Number if regex!(r"^\([0-9]+\.[0-9]+\)$").is_match(remark) => true,
        Kind::Truth if remark.starts_with(['[', '(']) || remark.find("= ") > Some(1) => true,
        Kind::List if words::is_sentence(remark) && !remark.starts_with("or ") => true,
        Kind::Truth if follows_stop && words::is_wordy(remark) => true,
        _ => (is_working || is_words) && !is_data(remark),
    }
}

/// A text without its remark, if what is left is data.
pub fn bare(text: &str) -> &str {
    let found = any(text).filter(|found| is_data(found.cell));
    found.map_or(text, |found| found.cell)
}

/// The kind of a text, its remark aside.
pub fn kind(text: &str) -> Kind {
    Kind::of(bare(text))
}

pub fn is_value(text: &str) -> bool {
    kind(text) != Kind::Text
}

/// Where the parentheses open that close at the end of a text.
fn last_parentheses(text: &str) -> Option<usize> {
    let mut depth = 0;
    let inside = text.trim_end_matches('.').strip_suffix(')')?;
    inside.rfind(|c| {
        depth += i32::from(c == ')') - i32::from(c == '(');
        depth < 0
    })
}
