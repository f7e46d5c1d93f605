//! The one rule for which of a source's definitions is its answer.
//!
//! Golfed code has nothing unused, so the answer is a definition that no other code mentions. Of
//! those that tie, `f` is preferred, and then the last. A template asks for the winner. Any other
//! harness is handed the whole ranking, and calls the first name that turns out to be a function.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use minijinja::Error;
use regex::{Match, Regex};

use super::filters::{outline, regex};
use crate::language::harness::Definitions;
use crate::language::pattern::narrowed;

const USUAL_NAME: &str = "f";

/// The ranking must fit in an environment variable.
const MOST_NAMES: usize = 200;
const LONGEST_NAME: usize = 256;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Mention {
    #[default]
    None,
    /// In a string, unless it looks like a call, or where a parameter may hide the definition.
    Doubtful,
    Sure,
}

/// A definition, or else code between definitions, with the words that it has.
struct Piece<'a> {
    name: Option<&'a str>,
    words: Vec<(String, Mention)>,
}

/// Of definitions, each a name and its code, the name of the answer.
pub fn entry_point(definitions: Vec<Vec<String>>, word: &str) -> Result<Option<String>, Error> {
    let word = regex(word)?;
    let sure = |found: Match| (found.as_str().to_owned(), Mention::Sure);
    let pieces = Vec::from_iter(definitions.iter().map(|definition| {
        let code = definition.get(1).map_or("", String::as_str);
        Piece {
            name: definition.first().map(String::as_str),
            words: word.find_iter(code).map(sure).collect(),
        }
    }));
    Ok(best_first(&pieces).first().map(|&name| name.to_owned()))
}

/// The names that a source seems to define, the likeliest answer first, with spaces between.
pub fn ranking(source: &str, patterns: Option<&Definitions>) -> Result<String, Error> {
    let source = source.trim_start_matches('\u{feff}');
    let pieces = patterns.map_or(Ok(Vec::new()), |patterns| pieces(source, patterns))?;
    let mut names = best_first(&pieces);
    // If `f` is defined in a way that the text does not show, nothing speaks against it.
    if !names.contains(&USUAL_NAME) {
        names.insert(0, USUAL_NAME);
    }
    names.retain(|name| name.len() <= LONGEST_NAME && !name.contains([' ', '\0']));
    names.truncate(MOST_NAMES);
    Ok(names.join(" "))
}

fn best_first<'a>(pieces: &[Piece<'a>]) -> Vec<&'a str> {
    // The strongest mention of each word, by definitions and by the code between them.
    let mut strongest: HashMap<(&str, bool), Mention> = HashMap::new();
    for piece in pieces {
        for (word, mention) in piece.words.iter().filter(|it| Some(&*it.0) != piece.name) {
            let known = strongest.entry((word, piece.name.is_some())).or_default();
            *known = *mention.max(known);
        }
    }
    let last_first = pieces.iter().rev().filter_map(|piece| piece.name);
    let mut names = last_first.unique().collect_vec();
    names.sort_by_key(|&name| {
        let [inside, between] =
            [true, false].map(|it| strongest.get(&(name, it)).copied().unwrap_or_default());
        // Code between definitions may be a test of the answer, so it never counts against `f`.
        match name {
            USUAL_NAME => (inside, None),
            _ => (inside.max(between), Some(inside)),
        }
    });
    names
}

/// Cuts a source wherever the pattern `start` is found outside brackets, strings and comments.
fn pieces<'a>(source: &'a str, patterns: &Definitions) -> Result<Vec<Piece<'a>>, Error> {
    let regex = |pattern| regex(&narrowed(pattern, source.as_bytes()));
    let (mut text, mut code) = (source.to_owned(), source.to_owned());
    for found in regex(&patterns.not_code)?.captures_iter(source) {
        for part in found.iter().skip(1).flatten() {
            code.replace_range(part.range(), &" ".repeat(part.len()));
        }
        if let Some(part) = found.name("comment") {
            text.replace_range(part.range(), &" ".repeat(part.len()));
        }
    }
    // Each copy has a byte for each of the source's, so a range means the same in all.
    let mask = outline(&code, char::len_utf8);
    let mut starts = vec![(0, None)];
    for found in regex(&patterns.start)?.captures_iter(&mask) {
        let name = found.iter().skip(1).flatten().next();
        let name = name.and_then(|it| source.get(it.range()));
        starts.push((found.get_match().start(), name));
    }
    // Where nothing has a name, there is nothing to rank.
    if starts.iter().all(|(_, name)| name.is_none()) {
        return Ok(Vec::new());
    }
    let ends = starts.iter().skip(1).map(|it| it.0).chain([source.len()]);
    let (word, local) = (regex(&patterns.word)?, regex(&patterns.local)?);
    let piece = |(&(start, name), end)| {
        let [text, code] = [&text, &code].map(|it| it.get(start..end).unwrap_or_default());
        let words = weighed_words(text, code, &word, &local);
        Piece { name, words }
    };
    Ok(starts.iter().zip(ends).map(piece).collect())
}

/// The words of one piece's `text`, of which `code` is a copy without strings.
fn weighed_words(text: &str, code: &str, word: &Regex, local: &Regex) -> Vec<(String, Mention)> {
    let is_called = |text: &str, found: &Match| text[found.end()..].starts_with(['(', '[']);
    let mut locals = HashSet::new();
    for list in local.find_iter(code).map(|it| it.as_str()) {
        // What a parameter's default value calls is no parameter.
        let names = word.find_iter(list).filter(|it| !is_called(list, it));
        locals.extend(names.map(|it| it.as_str()));
    }
    let weigh = |found: Match| {
        let is_code = code.get(found.range()) == Some(found.as_str()) || is_called(text, &found);
        let mention = match is_code && !locals.contains(found.as_str()) {
            true => Mention::Sure,
            false => Mention::Doubtful,
        };
        (found.as_str().to_owned(), mention)
    };
    word.find_iter(text).map(weigh).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entry_point_is_what_nothing_else_uses() {
        for (definitions, answer) in [
            ([["g", "g(f)"], ["f", "f"]], "g"),
            ([["f", "g"], ["g", "f"]], "f"),
            ([["f", ""], ["g", ""]], "f"),
            ([["g", "hh"], ["h", "gg"]], "h"),
        ] {
            let definitions = definitions.map(|it| it.map(str::to_owned).to_vec());
            let found = entry_point(definitions.to_vec(), r"\w+").unwrap();
            assert_eq!(found.as_deref(), Some(answer));
        }
    }
}
