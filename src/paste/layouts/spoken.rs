//! Labels in other words: `I:` and `O:`, `Result:`, or a sentence such as "The output should be:".

use regex::regex;

use super::labels;
use crate::paste::lines::{Line, Paste, texts};
use crate::paste::reading::Attempt;
use crate::paste::split::Sign;
use crate::paste::words::{self, among, has};

const INPUT: &str = "input given";
const OUTPUT: &str = "output outputs result results print prints return returns produce produces give gives yield yields become becomes";

/// Reads the paste with each such label replaced by the usual one.
pub fn read(paste: &Paste) -> Attempt {
    relabelled(paste, usual_label)
}

/// Reads lines that start with "Input" and "Output" in turn, and have some other sign than a colon.
pub fn without_colons(paste: &Paste) -> Attempt {
    let is_pair = |pair: &[Line]| {
        let names = texts(pair).map(|text| Some(label_and_sign(text)?.0));
        names.eq([Some("Input"), Some("Output")])
    };
    // A lone pair in lower case may be two cases that are those words.
    let is_seen = paste.lines.len() > 2 || paste.lines.first()?.text().starts_with('I');
    let usual =
        |line: &str| label_and_sign(line.trim()).map(|(name, inline)| format!("{name}: {inline}"));
    (is_seen && paste.lines.chunks(2).all(is_pair)).then(|| relabelled(paste, usual))?
}

/// The label and the text of a line such as `in => 1` or `Output 2`.
fn label_and_sign(text: &str) -> Option<(&'static str, &str)> {
    let label = regex!(r"^(?i-u:(in|out)(?:put)?)(?:\s*(?:->|=>|- |> |→)|[ \t])");
    let (whole, [word]) = label.captures(text)?.extract();
    let name = if word.len() == 2 { "Input" } else { "Output" };
    let inline = text[whole.len()..].trim();
    (!inline.is_empty() && !inline.contains([':', '=', '|']) && !Sign::Arrow.is_in(inline))
        .then_some((name, inline))
}

fn relabelled(paste: &Paste, usual: fn(&str) -> Option<String>) -> Attempt {
    let usual: Vec<_> = paste.all.iter().map(|line| usual(line)).collect();
    usual.iter().flatten().next()?;
    let lines = usual.iter().zip(paste.all);
    let lines: Vec<&str> = lines
        .map(|(usual, line)| usual.as_deref().unwrap_or(line))
        .collect();
    labels::read(&Paste::new(&lines, paste.hints))
}

fn usual_label(line: &str) -> Option<String> {
    let text = line.trim();
    let (name, inline) = text.split_once(':').unwrap_or((text, ""));
    let is_sentence = words::leads_in(text) || among(text.trim_end_matches(','), &[OUTPUT]);
    let (label, inline) = match (has(text, &[INPUT]), has(text, &[OUTPUT])) {
        _ if name.len() < text.len() && among(name, &["i q"]) => ("Input", inline),
        _ if name.len() < text.len() && among(name, &["o a", OUTPUT]) => ("Output", inline),
        (true, false) if is_sentence => ("Input", ""),
        (false, true) if is_sentence => ("Output", ""),
        _ => return None,
    };
    let indent = &line[..line.len() - line.trim_start().len()];
    Some(format!("{indent}{label}:{inline}"))
}
