//! The words that a post uses about its cases, and what makes a sentence.

use std::collections::HashSet;

use regex::regex;

use super::split;

/// Words that name what goes in.
pub const INPUTS: &str =
    "input inputs in argument arguments args number string list array value word text integer";
/// Words that name what comes out.
pub const OUTPUTS: &str = "output outputs out result results expected answer returns";
/// Words that name what explains a case.
pub const EXPLANATIONS: &str = "conversion intermediate explanation explanations comment comments note notes remark remarks reason why because steps working description";
/// Words for the cases that an answer is tested on, and for those that only show the task.
pub const TESTS: &str = "test tests testcase testcases case cases";
pub const EXAMPLES: &str = "example examples sample samples";
/// Words that say nothing by themselves.
pub const FILLERS: &str = "the these those this following are is all some more for to of and or with should must be that which here";

/// Outputs in words that a case may have, though all the others are numbers.
const VERDICTS: &str = "error invalid undefined impossible none null nan no yes true false nothing";

pub const TRUTHY: &str = "truthy truthies truthful truey truish";
pub const FALSY: &str = "falsy falsey falsies falseys falsish";

/// With the fillers, the words that few sentences lack.
const COMMON: &str = "a an in on it you your we i as if not will can may by from each any has have but so at there no";
/// Words with which a post describes its task.
const DESCRIBING: &str = "input inputs output outputs program function submission answer code bytes challenge integer integers number numbers string list array format note because cases example result";

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
}

pub fn among(word: &str, lists: &[&str]) -> bool {
    let mut known = lists.iter().flat_map(|list| list.split(' '));
    starts_with_letter(word) && known.any(|known| known.eq_ignore_ascii_case(word))
}

pub fn has(text: &str, lists: &[&str]) -> bool {
    // A heading is short, and a case may be huge.
    words(text).take(40).any(|word| among(word, lists))
}

pub fn all_among(text: &str, lists: &[&str]) -> bool {
    words(text).all(|word| among(word, lists))
}

pub fn starts_with(text: &str, lists: &[&str]) -> bool {
    words(text).next().is_some_and(|word| among(word, lists))
}

pub fn has_word(text: &str) -> bool {
    words(text).any(|word| word.len() > 1)
}

/// Whether a text has nothing but letters and these signs.
pub fn are_letters_or(text: &str, signs: &str) -> bool {
    text.chars().all(|c| c.is_alphabetic() || signs.contains(c))
}

pub fn starts_with_letter(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
}

pub fn is_capitalised(text: &str) -> bool {
    text.starts_with(char::is_uppercase)
}

/// What a word such as "True" or "falsy" stands for.
pub fn truth(word: &str) -> Option<bool> {
    let is_true = among(word, &[TRUTHY, "true"]);
    (is_true || among(word, &[FALSY, "false"])).then_some(is_true)
}

/// The output of a case that asks for any true value, or any false one.
pub fn verdict(truth: bool) -> &'static str {
    if truth { "truthy" } else { "falsy" }
}

/// Whether a word may be a word's output, and no column's name: it is "error" or the like, or is
/// made of the input's letters.
pub fn may_answer(input: &str, output: &str) -> bool {
    let letters = HashSet::<char>::from_iter(input.to_lowercase().chars());
    among(output, &[VERDICTS]) || output.to_lowercase().chars().all(|c| letters.contains(&c))
}

/// Whether a text starts with a word and has at least three.
pub fn is_wordy(text: &str) -> bool {
    starts_with_letter(text.trim_start_matches('('))
        && words(text).filter(|word| word.len() > 1).nth(2).is_some()
}

/// Whether a text reads as a sentence, by what it has outside its strings and lists.
pub fn is_sentence(text: &str) -> bool {
    let is_word = |word: &&str| word.len() > 1 && are_letters_or(word, "'’-/");
    let is_plain = |word: &&str| is_word(word) && word.ends_with(char::is_lowercase);
    let masked = split::masked(text);
    let all = masked.split_whitespace().take(40);
    let all = all.map(|word| word.trim_matches(|c| "(),.:;!?*".contains(c)));
    let plain = Vec::from_iter(all.clone().filter(is_plain));
    let is_common = |word: &&&str| among(word, &[FILLERS, COMMON]);
    let common = plain.iter().filter(is_common).count();
    let has_form = common > 0 || is_capitalised(text) && text.ends_with(['.', '!', ':']);
    // It may be a footnote.
    let start = text.trim_start_matches(|c| "(*_^† -".contains(c));
    let opens =
        start.starts_with(char::is_alphanumeric) || regex!(r"^\[[0-9]\] [A-Z]").is_match(text);
    opens && (common > 2 || has_form && plain.len() > 2 && 2 * plain.len() >= all.count())
}

/// Whether a text is a sentence about the task, as "a list of whole numbers" is.
pub fn describes(text: &str) -> bool {
    is_sentence(text) && has(text, &[DESCRIBING])
}

/// Whether a sentence brings in a text that is only to be printed.
pub fn asks_for_text(text: &str) -> bool {
    let prints = has(text, &["print prints printing output outputs draw"]);
    prints
        && has(text, &["this following exact"])
        && !has(text, &["given input inputs", EXAMPLES, TESTS])
}

/// Whether a line is only a rule, such as the one under a table's head.
pub fn is_rule(text: &str) -> bool {
    let is_of_rule = |c: char| "-=+|:".contains(c) || ('─'..='╬').contains(&c) || c.is_whitespace();
    text.chars().all(is_of_rule) && regex!(r"---|^- - -$|===|───|═══|-:?\|").is_match(text)
}

/// Whether a text stands for cases that are left out.
pub fn is_ellipsis(text: &str) -> bool {
    let signs = r"…|⋮|⋯|. . . etc|[...]|(...)|. . .|etc|etc.|etc...|and so on|\dots|\ldots|\cdots";
    text.starts_with("...") && text.bytes().all(|byte| byte == b'.')
        || text.len() < 10 && signs.split('|').any(|sign| sign == text)
}
