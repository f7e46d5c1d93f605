//! A bare list of a sequence's terms, as in `1, 1, 2, 3, 5, ...`.

use std::iter::repeat;

use regex::regex;

use crate::paste::kind::{self, is_number, most, only_if};
use crate::paste::lines::texts;
use crate::paste::{Attempt, Block, Reading, Sign, remarks, words};

/// Whether some line looks like a list of terms, though nothing says that the task is a sequence.
pub fn has_terms(block: Block) -> bool {
    let is_terms = |text: &str| items(text).len() > 3 && most(items(text), |it| is_number(&it));
    let mut lines = texts(block.lines).take(100).filter(|it| it.len() < 10_000);
    let is_column = block.lines.len() > 3 && lines.clone().all(is_number);
    !block.hints.sequence && (is_column || lines.any(|it| is_terms(list_in(it).1)))
}

pub fn read(block: Block) -> Attempt {
    only_if(block.hints.sequence)?;
    let mut lists = Vec::new();
    for line in block.lines {
        let (has_words, list) = list_in(line.text());
        if block.in_post && has_words && !lists.is_empty() {
            break;
        }
        only_if(!has_words || list.is_empty() || lists.is_empty())?;
        only_if(!line.is_case() || !Sign::TightArrow.is_in(line.text()))?;
        lists.extend((!list.is_empty() && !words::is_rule(list)).then_some((line, list)));
    }
    // One pair of brackets may enclose all the terms.
    let brackets = |it: &(_, &str)| it.1.matches(['[', '(', '{']).count();
    if lists.iter().map(brackets).sum::<usize>() == 1 {
        (lists.iter_mut()).for_each(|it| it.1 = it.1.trim_matches(|c| "[](){}.".contains(c)));
    }
    // Two on every line are a position and its term.
    let is_pair = |it: &str| !it.ends_with(',') && (items(it).len() == 2 || words::is_ellipsis(it));
    only_if(lists.len() == 1 || !lists.iter().all(|it| is_pair(it.1)))?;
    let mut reading = Reading::default();
    // The terms after an ellipsis have no known positions.
    let terms = lists.iter().flat_map(|it| repeat(it.0).zip(items(it.1)));
    for (line, term) in terms.take_while(|it| !words::is_ellipsis(&it.1)) {
        only_if(kind::is_data(&term))?;
        let position = reading.rows.len() + 1;
        reading.add(line.alone(), position.to_string(), Some(&term));
    }
    reading.is_terms = true;
    (reading.rows.len() > 1).then_some(Ok(reading))
}

/// Whether a line starts with words, and the terms that it has after those and before any remark.
fn list_in(text: &str) -> (bool, &str) {
    let text = text.trim_matches(['$', '\\', '`']).trim();
    let text = remarks::marked(text).map_or(text, |it| it.cell);
    let start = text.trim_start_matches(['(', '*', '/', '#', ' ']);
    let is_term = items(text).first().is_some_and(|it| kind::is_data(it));
    let is_words = words::starts_with_letter(start) || kind::is_caption(start);
    if !is_words || words::is_ellipsis(text) || is_term {
        return (false, text);
    }
    // The words end at the last colon, or else at the last space before the first comma.
    let list = regex!(r"^[^,]*[:=](.*)|(-?[0-9.]+,.*)").captures(text);
    let list = list.map_or("", |found| found.extract::<1>().1[0].trim());
    (true, if items(list).len() > 2 { list } else { "" })
}

/// What stands between a list's commas or spaces. Among commas with a space, `1,234` is one number.
fn items(list: &str) -> Vec<String> {
    let has_thousands = list.contains(", ") && list.split(", ").any(kind::has_thousands);
    let parts = Sign::Tight(if has_thousands { ", " } else { "," }).split(list);
    let words = parts.into_iter().flat_map(|part| Sign::Space.split(part));
    let item = |word: &str| match word.trim_end_matches(['.', '…', ';']) {
        bare if kind::has_thousands(bare) => bare.replace(',', ""),
        // An ellipsis after a whole number belongs to the list, and a full stop to the sentence.
        bare if kind::is_number(bare) && !bare.contains('.') => bare.to_owned(),
        _ => word.to_owned(),
    };
    Vec::from_iter(words.filter(|word| !["", "and"].contains(word)).map(item))
}
