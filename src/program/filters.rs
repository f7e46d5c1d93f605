//! The filters with which a harness's templates find their way in a source.

use std::collections::BTreeMap;
use std::iter;
use std::sync::Arc;

use minijinja::{Environment, Error, ErrorKind};
use parking_lot::Mutex;
use regex::{Captures, Regex};

pub fn add_to(environment: &mut Environment) {
    let matches = |text: &str, pattern: &str| Ok::<_, Error>(regex(pattern)?.is_match(text));
    environment.add_filter("matches", matches);
    environment.add_test("matches", matches);
    environment.add_filter("replace_all", |text: &str, pattern: &str, with: &str| {
        Ok::<_, Error>(regex(pattern)?.replace_all(text, with).into_owned())
    });
    environment.add_filter("find_all", find_all);
    environment.add_filter("blank", blank);
    environment.add_filter("outline", |text: &str| outline(text, |_| 1));
    environment.add_filter("pieces", pieces);
}

/// A template runs once for each signature, and compiling its patterns is most of the work.
pub fn regex(pattern: &str) -> Result<Arc<Regex>, Error> {
    static KNOWN: Mutex<BTreeMap<String, Arc<Regex>>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock();
    if let Some(regex) = known.get(pattern) {
        return Ok(Arc::clone(regex));
    }
    let regex = Regex::new(pattern)
        .map_err(|error| Error::new(ErrorKind::InvalidOperation, error.to_string()))?;
    let regex = known.entry(pattern.to_owned()).or_insert(regex.into());
    Ok(Arc::clone(regex))
}

/// For each match, the whole of it and then its groups.
fn find_all(text: &str, pattern: &str) -> Result<Vec<Vec<String>>, Error> {
    let groups = |found: Captures| {
        let text = |group: Option<regex::Match>| group.map_or("", |it| it.as_str()).to_owned();
        found.iter().map(text).collect()
    };
    Ok(regex(pattern)?.captures_iter(text).map(groups).collect())
}

/// Puts a space, or `with`, for each character of each match, unless the pattern's first group took part.
fn blank(text: &str, pattern: &str, with: Option<&str>) -> Result<String, Error> {
    let spaces = |found: &Captures| match found.get(1) {
        Some(_) => found[0].to_owned(),
        None => with.unwrap_or(" ").repeat(found[0].chars().count()),
    };
    Ok(regex(pattern)?.replace_all(text, spaces).into_owned())
}

/// Puts `width` spaces for each character that is inside brackets.
pub fn outline(text: &str, width: fn(char) -> usize) -> String {
    let mut depth = 0_usize;
    let outer = |c: char| {
        depth = depth.saturating_sub(usize::from(")]}".contains(c)));
        let (shown, count) = if depth == 0 { (c, 1) } else { (' ', width(c)) };
        depth += usize::from("([{".contains(c));
        iter::repeat_n(shown, count)
    };
    text.chars().flat_map(outer).collect()
}

/// As [`find_all`] on `mask`, which has a character for each of `text`. It gives the text's own.
fn pieces(text: &str, mask: &str, pattern: &str) -> Result<Vec<Vec<String>>, Error> {
    let characters = Vec::from_iter(text.chars());
    let offsets = Vec::from_iter(mask.char_indices().map(|(offset, _)| offset));
    let place = |offset| offsets.partition_point(|&own| own < offset);
    let own = |group: Option<regex::Match>| {
        let found = group.and_then(|it| characters.get(place(it.start())..place(it.end())));
        String::from_iter(found.unwrap_or_default())
    };
    let groups = |found: Captures| found.iter().map(own).collect();
    Ok(regex(pattern)?.captures_iter(mask).map(groups).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_are_cut_where_the_outline_says() {
        let text = r#"é("λ;)",(a;b));g"#;
        let mask = outline(&blank(text, r#""[^"]*""#, None).unwrap(), |_| 1);
        assert_eq!(mask, "é(           );g");
        let found = pieces(text, &mask, "[^;]+").unwrap();
        assert_eq!(found, [[r#"é("λ;)",(a;b))"#], ["g"]]);
    }
}
