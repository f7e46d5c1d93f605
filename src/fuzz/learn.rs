//! Finds the pattern of some examples.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::iter::zip;

use itertools::{Itertools, iproduct};

use super::pattern::{Kind, Numbers, Pattern, Rule, Separator, Sequence, Wrapped};

/// More parts than this are a list, and not fields that each have a pattern of their own.
const MOST_FIELDS: usize = 6;
/// What lies deeper than this is only picked from the examples.
const MOST_LEVELS: usize = 24;

/// The marks that may part a list or fields, the widest first.
const LIST_MARKS: [&str; 6] = ["\0", "\n\n", "\n", "\\n", ",", " "];
/// These part only fields, as in a date.
const FIELD_MARKS: [&str; 6] = [";", "|", ":", "/", "-", "."];

/// Where a text stands in an input.
#[derive(Clone, Copy, Default)]
struct Place {
    level: usize,
    in_brackets: bool,
    in_quotes: bool,
    /// Whether it is an item of a list, or a field such as a date's.
    is_part: bool,
}

pub fn pattern(examples: &[&str]) -> Pattern {
    learn(examples, Place::default())
}

fn learn(texts: &[&str], mut place: Place) -> Pattern {
    if texts.is_empty() || place.level > MOST_LEVELS {
        return choice(texts);
    }
    place.level += 1;
    numbers(texts, place)
        .or_else(|| by_kind(texts, place))
        .or_else(|| parted_at_any(texts, &LIST_MARKS, place))
        .or_else(|| named(texts, place))
        .or_else(|| parted_at_any(texts, &FIELD_MARKS, place))
        .unwrap_or_else(|| words(texts, place))
}

fn choice(texts: &[&str]) -> Pattern {
    Pattern::Choice(texts.iter().map(|&text| text.to_owned()).collect())
}

fn numbers(texts: &[&str], place: Place) -> Option<Pattern> {
    let longest = |most: usize, text| Some(most.max(Numbers::read(text)?.1));
    let places = texts.iter().copied().try_fold(0, longest)?;
    let is_padded = |text: &&str| text.len() > 1 && text.starts_with('0') && !text.contains('.');
    let width = usize::from(texts.iter().any(is_padded)) * texts[0].len();
    let is_binary =
        texts.concat().chars().all(|c| "01".contains(c)) && texts.iter().any(|text| text.len() > 3);
    let is_code =
        width > 2 && place.level == 1 || width > 0 && texts.iter().any(|text| text.len() != width);
    if is_binary || is_code {
        return Some(characters(texts, place));
    }
    let is_flag = place.level > 1 && texts.iter().all(|text| ["0", "1"].contains(text));
    let mut numbers = Numbers {
        seen: Vec::new(),
        may_grow: !place.is_part && !is_flag && width == 0,
        places,
        width,
    };
    let values = texts.iter().filter_map(|text| numbers.value(text));
    numbers.seen = values.sorted().collect();
    Some(Pattern::Number(numbers))
}

/// The pattern of values, where none of the texts is anything else.
fn by_kind(texts: &[&str], place: Place) -> Option<Pattern> {
    let kinds = Vec::from_iter(texts.iter().map(|text| Kind::of(text)).unique());
    let group = |&kind: &Kind| {
        let own = Vec::from_iter(texts.iter().copied().filter(|text| Kind::of(text) == kind));
        (kind, learn(&own, place), own.len())
    };
    Some(match kinds[..] {
        _ if kinds.contains(&Kind::Text) => return None,
        [Kind::Enclosed(open)] => enclosed(texts, open, place),
        [_] => choice(texts),
        _ => Pattern::Either(kinds.iter().map(group).collect()),
    })
}

fn enclosed(texts: &[&str], open: char, mut place: Place) -> Pattern {
    let insides = texts.iter().map(|text| &text[1..text.len() - 1]);
    let inner = if "\"'".contains(open) {
        place.in_quotes = true;
        learn(&insides.collect_vec(), place)
    } else {
        place.in_brackets = true;
        let insides = insides.map(str::trim).collect_vec();
        parted_at_any(&insides, &[",", " "], place)
            // Where no list has two items, there is no mark to be seen.
            .or_else(|| sequence(&insides, Separator::Mark(","), place))
            .unwrap_or_else(|| choice(&insides))
    };
    wrapped(&texts[0][..1], inner, &texts[0][texts[0].len() - 1..])
}

/// Texts that all start with the same name, as `n=4` and `n=5` do.
fn named(texts: &[&str], place: Place) -> Option<Pattern> {
    let before = &texts[0][..=texts[0].find('=')?];
    let insides: Option<Vec<&str>> = texts.iter().map(|text| text.strip_prefix(before)).collect();
    Some(wrapped(before, learn(&insides?, place), ""))
}

fn wrapped(before: &str, inner: Pattern, after: &str) -> Pattern {
    Pattern::Wrapped(Wrapped {
        before: before.to_owned(),
        inner: Box::new(inner),
        after: after.to_owned(),
    })
}

fn parted_at_any(texts: &[&str], marks: &[&'static str], place: Place) -> Option<Pattern> {
    marks.iter().find_map(|mark| parted(texts, mark, place))
}

/// Each text's parts.
fn rows<'a>(texts: &[&'a str], separator: Separator) -> Option<Vec<Vec<&'a str>>> {
    texts.iter().map(|text| separator.split(text)).collect()
}

/// The texts as parts around this mark, if it parts any of them.
fn parted(texts: &[&str], mark: &'static str, place: Place) -> Option<Pattern> {
    let is_spaced = mark == "," && texts.iter().any(|text| text.contains(", "));
    let separator = Separator::Mark(if is_spaced { ", " } else { mark });
    let rows = rows(texts, separator)?;
    let parts = || rows.iter().flatten();
    let are_words = || parts().all(|part| part.contains(char::is_alphanumeric));
    let is_single_spaced = || zip(&rows, texts).all(|(row, text)| row.join(" ") == *text);
    let is_regular = rows.iter().map(Vec::len).all_equal();
    let mut lines = texts.iter().flat_map(|text| text.lines());
    let fits = match mark {
        // A list that is wrapped over lines is not a list of lines.
        "\n" => !lines.any(|line| line.ends_with("],")),
        "\\n" => place.in_quotes && !texts.iter().any(|text| text.contains("\\\\")),
        // In a picture, a space is a character like any other.
        " " => {
            parts().all(|part| Kind::of(part) != Kind::Text) || are_words() && is_single_spaced()
        }
        "," => is_regular || place.in_brackets || parts().all(|part| !part.is_empty()),
        _ => !FIELD_MARKS.contains(&mark) || is_regular && are_words(),
    };
    (fits && rows.iter().any(|row| row.len() > 1)).then(|| sequence(texts, separator, place))?
}

fn sequence(texts: &[&str], separator: Separator, mut place: Place) -> Option<Pattern> {
    let rows = rows(texts, separator)?;
    let count = rows[0].len();
    let is_mixed = |row: &Vec<&str>| !row.iter().map(|part| Kind::of(part)).all_equal();
    let are_fields = rows.iter().all(|row| row.len() == count)
        && (2..=MOST_FIELDS).contains(&count)
        && (!place.in_brackets || rows.iter().all(is_mixed));
    place.is_part |= !are_fields || FIELD_MARKS.map(Separator::Mark).contains(&separator);
    if are_fields {
        let field = |index| learn(&Vec::from_iter(rows.iter().map(|row| row[index])), place);
        // Two examples could differ by chance, so it takes more to show that sizes are never equal.
        let rules = iproduct!(0..count, 0..count, [Less, Greater, Equal])
            .filter(|&(a, b, order)| b < a && (order != Equal || rows.len() > 2))
            .map(|(a, b, order)| Rule::Between(a, b, order));
        let fields = (0..count).map(field).collect();
        return Some(fitted(&rows, separator, fields, rules.collect()));
    }
    let item = learn(&rows.concat(), place);
    let mut rules = vec![Rule::Never(Less), Rule::Never(Greater), Rule::Distinct];
    if item.has_parts() {
        rules.extend([Rule::Rectangular, Rule::Square]);
    }
    Some(fitted(&rows, separator, vec![item], rules))
}

/// Words from a small vocabulary, or else any text in the same alphabet.
fn words(texts: &[&str], place: Place) -> Pattern {
    let distinct = texts.iter().unique().count();
    let are_words = texts.concat().chars().all(char::is_alphabetic);
    match distinct == 1 && place.level > 2 || are_words && 2 * distinct <= texts.len() {
        true => choice(texts),
        false => characters(texts, place),
    }
}

fn characters(texts: &[&str], place: Place) -> Pattern {
    let escapes = place.in_quotes;
    let separator = Separator::Characters { escapes };
    let rows = rows(texts, separator).unwrap_or_default();
    let alphabet = choice(&rows.concat());
    fitted(&rows, separator, vec![alphabet], vec![Rule::Balanced])
}

/// A sequence of these rows' lengths, with those of the rules that all the rows keep.
fn fitted(
    rows: &[Vec<&str>],
    separator: Separator,
    parts: Vec<Pattern>,
    mut rules: Vec<Rule>,
) -> Pattern {
    let sequence = Sequence {
        separator,
        parts,
        lengths: rows.iter().map(|row| row.len() as i128).sorted().collect(),
        rules: Vec::new(),
    };
    rules.retain(|&rule| rows.iter().all(|row| sequence.holds(rule, row)));
    Pattern::Sequence(Sequence { rules, ..sequence })
}
