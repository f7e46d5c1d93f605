//! Recognises a label such as "Input:", "**Output 2:**", "output = 5" or a line of just "Sample input".

use regex::regex;

use crate::paste::lines::{Line, texts};
use crate::paste::split::Sign;
use crate::paste::words::{self, EXPLANATIONS, among};

/// Words that may come before the one that gives a label its role.
const QUALIFIERS: &str = "sample example expected test possible valid correct your";
const INPUT: &str = "input inputs in stdin";
const OUTPUT: &str = "output outputs out stdout result expected returns answer";

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Input,
    Output,
    /// An explanation, or the title of an example.
    Aside,
}

pub struct Label<'a> {
    pub role: Role,
    pub name: &'a str,
    /// What follows it on its line.
    pub inline: &'a str,
}

pub fn label(text: &str) -> Option<Label<'_>> {
    let (head, rest) = text.split_once([':', '=']).unwrap_or((text, ""));
    // "Input => Output" and "Input    Output:" are the heads of columns.
    let is_arrow = rest.starts_with(['>', '=']) && text[head.len()..].starts_with('=');
    if head.len() > 40 || is_arrow || Sign::Any.is_in(head.trim()) {
        return None;
    }
    let name = head.trim_matches(|c: char| c.is_whitespace() || "#*_".contains(c));
    let unexplained = name.split_once('(').filter(|_| name.ends_with(')'));
    let unexplained = unexplained.map_or(name, |(name, _)| name);
    let unnumbered = unexplained.trim_end_matches(|c: char| c.is_ascii_digit() || " #".contains(c));
    let word = match unnumbered.split_once(' ') {
        Some((first, word)) if among(first, &[QUALIFIERS]) => word,
        Some((word, second)) if second.len() == 1 || among(second, &[words::INPUTS]) => word,
        _ => unnumbered,
    };
    let role = match word {
        _ if among(word, &[INPUT]) => Role::Input,
        _ if among(word, &[OUTPUT]) => Role::Output,
        _ => among(word, &[EXPLANATIONS]).then_some(Role::Aside)?,
    };
    let is_plain = head.len() < text.len() || among(word, &["input output result explanation"]);
    let after_bold = rest.strip_prefix("**").filter(|_| text.starts_with("**"));
    let inline = after_bold.unwrap_or(rest).trim();
    is_plain.then_some(Label { role, name, inline })
}

pub fn is_output_label(text: &str) -> bool {
    label(text).is_some_and(|it| it.role == Role::Output && words::has(it.name, &["output"]))
}

/// Whether a paragraph is just "Input" over "Output", which says in what order the lines come.
pub fn is_legend(paragraph: &[Line]) -> bool {
    let labels = texts(paragraph).map(|text| label(text.trim_matches(['<', '>'])));
    let roles = labels.map(|label| Some(label.filter(|it| it.inline.is_empty())?.role));
    roles.eq([Some(Role::Input), Some(Role::Output)])
}

/// Splits what follows "Input:" in "Input: 4, Output: 0".
pub fn on_one_line(text: &str) -> Option<(&str, &str)> {
    let label = regex!("(?i-u)expected output:|output:|output =| out:|result:").find(text)?;
    let input = text[..label.start()].trim_end();
    let input = input.trim_end_matches([',', ';']);
    let sign = (Sign::Any.find(input).pop()).filter(|sign| sign.end == input.len());
    let input = sign.map_or(input, |sign| input[..sign.start].trim_end());
    Some((input, text[label.end()..].trim()))
}
