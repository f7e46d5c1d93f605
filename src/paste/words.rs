//! Tells the words that a post says about its cases from the cases themselves.

use regex::regex;

/// Words that only a heading is likely to use.
pub const TELLING: &str = "test tests testcase testcases case cases example examples sample samples input inputs output outputs";
/// Words that name what goes in.
pub const INPUTS: &str =
    "input inputs in argument arguments args number string list array value word text integer";
/// Words that name what comes out.
pub const OUTPUTS: &str = "output outputs out result results expected answer returns";
/// Words that name what explains a case.
pub const EXPLANATIONS: &str = "explanation explanations comment comments note notes remark remarks reason why because steps working description";

pub const TRUTHY: &str = "truthy truthies truthful truey truish";
pub const FALSY: &str = "falsy falsey falsies falseys falsish";

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
}

pub fn among(word: &str, lists: &[&str]) -> bool {
    let mut known = lists.iter().flat_map(|list| list.split(' '));
    word.starts_with(char::is_alphabetic) && known.any(|known| known.eq_ignore_ascii_case(word))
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
    [(true, [TRUTHY, "true"]), (false, [FALSY, "false"])]
        .into_iter()
        .find_map(|(truth, lists)| among(word, &lists).then_some(truth))
}

/// Whether a line is a comment or a Markdown heading.
pub fn is_marked(text: &str) -> bool {
    match regex!(r"^(?://|#+) ?").find(text) {
        Some(mark) if mark.as_str().ends_with(' ') => {
            text[mark.end()..].starts_with(char::is_alphanumeric)
        }
        Some(_) => has(text, &[TELLING]),
        None => regex!(r"^\*\*[^*]+\*\*:*$").is_match(text) && starts_with_letter(&text[2..]),
    }
}

/// Whether a line leads in to what follows, as "Larger ones:" does.
pub fn leads_in(text: &str) -> bool {
    let counts = || text.starts_with(char::is_numeric) && has_word(text);
    text.ends_with(':') && (starts_with_letter(text) || counts())
}

/// Whether a line is words about test cases.
pub fn speaks_of_cases(text: &str) -> bool {
    starts_with_letter(text.trim_start_matches(['(', '*', '_'])) && has(text, &[TELLING])
}

/// Whether a line is a title over cases, which it is even in the middle of a picture.
pub fn is_title(text: &str) -> bool {
    let text_alone = text.trim_start_matches(['#', ' ']);
    let is_counter = regex!(r"^(#[0-9]{1,2}|[0-9]{1,2}\))$").is_match(text);
    let is_plain = |c: char| c.is_alphanumeric() || " #".contains(c);
    let is_bare =
        || text.contains(' ') && text.chars().all(is_plain) && all_among(text, &[TELLING]);
    is_counter || speaks_of_cases(text_alone) && (leads_in(text) || is_marked(text) || is_bare())
}

/// Whether a line is a heading over cases: a title, a lead-in or a comment.
pub fn is_heading(text: &str) -> bool {
    is_title(text) || leads_in(text) || is_marked(text) && has_word(text)
}

/// Whether a line stands among cases and is none: a heading, a rule or an ellipsis.
pub fn is_aside(text: &str) -> bool {
    is_heading(text) || is_rule(text) || is_ellipsis(text)
}

/// Whether a line reads as a sentence.
pub fn is_prose(text: &str) -> bool {
    starts_with_letter(text.trim_start_matches('('))
        && words(text).filter(|word| word.len() > 1).nth(2).is_some()
}

/// Whether a line is a sentence beyond doubt: plain words with spaces between them.
pub fn is_sentence(text: &str) -> bool {
    let is_plain = |word: &&str| {
        let word = word.trim_matches(|c| "(),.:;!?".contains(c));
        word.len() > 1 && word.chars().skip(1).all(char::is_lowercase)
    };
    is_prose(text) && text.split_whitespace().filter(is_plain).nth(2).is_some()
}

/// Whether a line is only a rule, such as the one under a table's head.
pub fn is_rule(text: &str) -> bool {
    let is_of_rule = |c: char| "-=+|:".contains(c) || ('─'..='╬').contains(&c) || c.is_whitespace();
    text.chars().all(is_of_rule) && regex!(r"---|===|───|═══|-:?\|").is_match(text)
}

/// Whether a text stands for cases that are left out.
pub fn is_ellipsis(text: &str) -> bool {
    let signs = r"...|....|…|⋮|[...]|(...)|. . .|etc|etc.|etc...|and so on|\dots|\ldots|\cdots";
    signs.split('|').any(|sign| sign == text)
}
