//! Gives a line its role: a case or a part of one, or something that the post says around its cases.

use regex::{Regex, regex};

use super::words::{self, EXAMPLES, EXPLANATIONS, FILLERS, INPUTS, OUTPUTS, TESTS};
use super::words::{all_among, are_letters_or, has, words};
use super::{kind, remarks, split, split::Sign};

/// Words that head the parts of a post that hold no cases.
const TOPICS: &str = "rules scoring score task challenge goal objective specs spec specification specifications \
    background introduction intro winning winner notes clarifications details constraints restrictions assumptions \
    requirements bonus bonuses implementation hint hints credit credits related reference references leaderboard leaderboards format formats";
/// Words for an example of something other than a case.
const OTHER_EXAMPLES: &str =
    "implementation solution code pseudocode program steps formatting invalid";

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// A case, a part of one, or whatever else is not words.
    Plain,
    /// The same, with an arrow in it.
    Arrow,
    /// `Input:` or `Output:`, with or without its text.
    Label,
    /// The names of the columns, as in `Input -> Output`.
    Head,
    /// What announces cases.
    Title(Weight),
    /// What starts another part of a post, as "Scoring" or "The shortest code wins." does.
    Topic,
    /// Any other heading, a lead-in or a comment.
    Heading,
    /// `Note:` or `Explanation:`, with or without its text.
    Remark,
    Prose,
    Rule,
    Ellipsis,
}

/// How surely the lines under a title are the post's cases.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// A sentence that mentions an example.
    Mention,
    Examples,
    Tests,
}

/// Matches "Input:", "**Output 2:**", "output = 5" or a line of just "Sample input".
pub fn label() -> &'static Regex {
    regex!(
        r"(?xi-u) ^ [\#*_\ ]* ((example|sample)[a-z0-9\ ]*:\ +)? (?<name>
            ((sample|example|test|expected|possible|valid|correct|corresponding|your|the)\ )*
            ((?<input>inputs?|in|stdin) | outputs?|ouput|out|stdout|result|expected|returns|answer)
            (\ (string|number|list|array|value|word|text|[a-z]) | \ ?\#?[0-9]+)* (\ ?\((?u-i:[^)]*)\))?
        ) [*_\ \t]* ($ | (:(\*\*)?|=\ ) (?<text>(?u:.*)))"
    )
}

impl Role {
    /// `next` is the line after this one, by which a few words can be seen to be a heading.
    pub fn of(text: &str, next: &str) -> Self {
        let counter = text.strip_prefix('#').or(text.strip_suffix(')'));
        match text {
            _ if words::is_rule(text) => Self::Rule,
            _ if words::is_ellipsis(text) => Self::Ellipsis,
            _ if counter.is_some_and(|it| it.len() < 3 && kind::is_number(it)) => Self::Heading,
            _ if words::has_word(text) || text.starts_with("// ") => Self::of_words(text, next),
            _ => Self::of_case(text),
        }
    }

    fn of_words(text: &str, next: &str) -> Self {
        let bare = text.trim_matches(|c| "#*_/ ".contains(c));
        let is_marked = text.starts_with(['/', '#', '*'])
            && regex!(r"^((//|#+) [0-9A-Za-z].*[^#]|#+[A-Z][a-z]+ .*|\*\*[A-Za-z][^*]*\*\*:?)$")
                .is_match(text);
        let remark =
            regex!(r"(?i-u)^((note|comment|remark|reason|why|steps)s?:|explanations?( ?\d*:|$))");
        let tests = regex!(r"(?i-u)^test( ?cases:? ?\((?u:.*)\)| io| data):?$");
        let leads_in = bare.ends_with(':') && bare.starts_with(char::is_alphanumeric);
        let is_set_off = leads_in || is_marked;
        let is_short = words(bare).nth(5).is_none();
        let is_name = words::is_capitalised(bare) && are_letters_or(bare, " /&+-#.()0123456789");
        let is_heading = is_short && (is_set_off || is_name) && !kind::is_data(bare);
        let is_over_words = is_set_off || kind::is_caption(next) && next.contains(' ');
        let is_other = has(bare, &[OTHER_EXAMPLES]) && !has(bare, &["cases inputs"]);
        let weight = weight(bare).filter(|_| is_set_off || announces(bare, is_heading));
        let is_aside = is_marked || leads_in && weight.is_some();
        let is_passing = !is_short || has(bare, &["for"]);
        let is_topic = || is_over_words && has(bare, &[TOPICS]) || has(bare, &["ungolfed"]);
        let said = || remarks::marked(text).map_or(text, |it| it.cell);
        match weight {
            _ if is_head(text) => Self::Head,
            _ if label().is_match(text) && (text.len() > 4 || text.contains(':')) => Self::Label,
            _ if tests.is_match(bare) => Self::Title(Weight::Tests),
            _ if remark.is_match(bare) => Self::Remark,
            _ if !is_aside && has_sign(text) => Self::of_case(text),
            Some(_) if is_heading && is_other => Self::Topic,
            Some(Weight::Examples) if is_passing => Self::Title(Weight::Mention),
            Some(weight) => Self::Title(weight),
            _ if is_heading && is_topic() || is_scoring(text) => Self::Topic,
            _ if words::is_sentence(said()) => Self::Prose,
            _ if text.starts_with("http") && text.contains("://") => Self::Prose,
            _ if is_heading && are_letters_or(bare, " ") && words::describes(next) => Self::Heading,
            _ if is_set_off => Self::Heading,
            _ => Self::Plain,
        }
    }

    /// The role of a line that is a case or a part of one.
    pub fn of_case(text: &str) -> Self {
        // An arrow in a remark after some columns parts nothing.
        let remark =
            || remarks::marked(text).filter(|it| it.is_set_off && Sign::Gap.is_in(it.cell));
        let has_arrow = Sign::Arrow.is_in(split::code_span(text).unwrap_or(text))
            && remark().is_none_or(|it| Sign::Arrow.is_in(it.cell));
        if has_arrow { Self::Arrow } else { Self::Plain }
    }

    /// Whether the line is the post's own words, after which anything may be an explanation.
    pub fn is_talk(self) -> bool {
        matches!(self, Self::Prose | Self::Topic | Self::Remark)
    }
}

/// The weight that a line has by its words, if it is a title.
pub fn weight(text: &str) -> Option<Weight> {
    match has(text, &["test tests testcase testcases"]) {
        true => Some(Weight::Tests),
        false => has(text, &[EXAMPLES, "cases"]).then_some(Weight::Examples),
    }
}

/// Whether a bare line that speaks of cases announces them. Many a case is "test" or "A test string".
fn announces(text: &str, is_heading: bool) -> bool {
    let is_only_that = all_among(text, &[TESTS, EXAMPLES, FILLERS, "input output"]);
    let is_lower_case = text.len() > 7 && are_letters_or(text, " 0123456789");
    has(text, &[EXAMPLES, "case cases testcase testcases tests"])
        && (is_heading || is_only_that && is_lower_case)
}

/// Whether a line names an input and an output, and gives neither.
fn is_head(text: &str) -> bool {
    let has_both =
        has(text, &["input inputs in"]) && has(text, &["output outputs out result expected"]);
    let is_only_names = all_among(text, &[INPUTS, OUTPUTS, EXPLANATIONS])
        && !text.contains(|c| "/0123456789".contains(c));
    let starts = words::starts_with(text, &["input inputs", EXAMPLES]) && !text.starts_with('"');
    let is_list = || are_letters_or(text, ", ") && text.contains(',') && !words::is_sentence(text);
    let is_parted = || has_sign(text) || is_list();
    has_both && (is_only_names || starts && !label().is_match(text) && is_parted())
}

/// Whether a line has what parts a case. A long sentence may have two spaces, or `a->b`, by chance.
fn has_sign(text: &str) -> bool {
    let is_wide = text.contains("   ") || text.contains('\t');
    let is_slip = || words(text).nth(11).is_some() && !is_wide && words::is_sentence(text);
    Role::of_case(text) == Role::Arrow || Sign::Any.is_in(text) && !is_slip()
}

/// Whether a line says how a challenge is won. One that ends in a number is a case about that.
fn is_scoring(text: &str) -> bool {
    let is_won = has(text, &["shortest fewest lowest smallest least"]) && has(text, &["win wins"]);
    let is_said = words::is_wordy(text) && !text.ends_with(char::is_numeric);
    is_said && (is_won || has(text, &["loopholes"]))
}
