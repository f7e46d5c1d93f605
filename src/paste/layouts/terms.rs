//! A bare list of a sequence's terms, as in `1, 1, 2, 3, 5, ...`.

use std::iter::repeat;

use regex::regex;

use crate::paste::kind;
use crate::paste::lines::Paste;
use crate::paste::reading::{Attempt, Reading};
use crate::paste::split::Sign;
use crate::paste::{remarks, words};

pub fn read(paste: &Paste) -> Attempt {
    paste.hints.sequence.then_some(())?;
    let mut reading = Reading {
        is_terms: true,
        ..Reading::default()
    };
    let mut lines = Vec::new();
    for line in &paste.lines {
        let (before, list, after) = list_in(line.text().trim_matches(['$', '\\', '`']).trim());
        if Sign::TightArrow.is_in(line.text())
            || !before.is_empty() && !list.is_empty() && !lines.is_empty()
        {
            return None;
        }
        for aside in [before, after].into_iter().filter(|it| !it.is_empty()) {
            reading.notes.pass_over(line.number, aside);
        }
        lines.extend((!list.is_empty()).then_some((line.number, list)));
    }
    strip_brackets(&mut lines);
    // Two on every line are a position and its term.
    let is_pair = |&(_, list): &(usize, &str)| {
        let items = items(list);
        !list.ends_with(',') && (items.len() == 2 || items.iter().all(|it| words::is_ellipsis(it)))
    };
    let is_table = lines.len() > 1 && lines.iter().all(is_pair);
    let numbered = |&(number, list): &(usize, &str)| repeat(number).zip(items(list));
    let mut terms = lines.iter().flat_map(numbered);
    for (number, term) in terms.by_ref().take_while(|it| !words::is_ellipsis(&it.1)) {
        (!is_table && kind::is_data(&term)).then_some(())?;
        reading.add(number, (reading.rows.len() + 1).to_string(), term);
    }
    if let Some((number, term)) = terms.next() {
        let what = "and the terms after it are passed over, since their positions are not known";
        reading.notes.warn_that(number, &term, what);
    }
    (reading.rows.len() > 1).then_some(Ok(reading))
}

/// A line's words before its terms, the terms, and its remark after them.
fn list_in(text: &str) -> (&str, &str, &str) {
    let (text, after) = remarks::marked(text).map_or((text, ""), |it| (it.cell, it.remark));
    let is_term = |item: &String| kind::is_data(item) || words::is_ellipsis(text);
    let is_words = words::starts_with_letter(text) && !items(text).first().is_some_and(is_term);
    if !is_words && !words::is_marked(text) {
        return ("", text, after);
    }
    // The words end at the last colon, or else at the last letter before the first comma.
    let comma = regex!("[0-9],").find(text);
    let head = &text[..comma.map_or(text.len(), |found| found.end() - 1)];
    let space = head.rfind(' ').filter(|_| comma.is_some());
    match head
        .rfind([':', '='])
        .or(space)
        .map(|at| text.split_at(at + 1))
    {
        Some((before, list)) if items(list).len() > 2 => (before.trim(), list.trim(), after),
        _ => (text, "", after),
    }
}

/// Takes off the brackets, if one pair encloses all the terms.
fn strip_brackets(lines: &mut [(usize, &str)]) {
    let mut depth = 0;
    let mut depths = lines.iter().flat_map(|(_, list)| list.chars()).map(|c| {
        depth += isize::from("[({".contains(c)) - isize::from("])}".contains(c));
        depth
    });
    let is_one_list = depths.next() == Some(1)
        && depths.by_ref().any(|depth| depth == 0)
        && depths.all(|depth| depth == 0);
    if let (true, Some((_, first))) = (is_one_list, lines.first_mut()) {
        *first = &first[1..];
        let (_, last) = &mut lines[lines.len() - 1];
        let inside = last.trim_end_matches('.').strip_suffix([']', ')', '}']);
        *last = inside.unwrap_or(last);
    }
}

/// What stands between a list's commas or spaces. Among commas with a space, `1,234` is one number.
fn items(list: &str) -> Vec<String> {
    let parts = match list.contains(", ") && list.split(", ").any(kind::has_thousands) {
        true => Sign::Trailing(",").split(list).into_iter(),
        false => Sign::Tight(",").split(list).into_iter(),
    };
    let words = parts.flat_map(|part| Sign::Space.split(part));
    let item = |word: &str| match word.trim_end_matches(['.', '…', ';']) {
        bare if kind::has_thousands(bare) => bare.replace(',', ""),
        // An ellipsis after a whole number belongs to the list, and a full stop to the sentence.
        bare if kind::is_number(bare) && !bare.contains('.') => bare.to_owned(),
        _ => word.to_owned(),
    };
    let words = words.filter(|word| !["", "and"].contains(word));
    words.map(item).collect()
}
