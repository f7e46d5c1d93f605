//! How a value is written out: as a literal, as bare text, or as items with separators between.

use crate::value::{Dialect, Shape, Value, loose};

/// What stands between items, or between rows and then between columns.
const SEPARATORS: [&[&str]; 16] = [
    &["\n"],
    &[" "],
    &[","],
    &[";"],
    &["|"],
    &[":"],
    &["/"],
    &["\n\n"],
    &["\n", " "],
    &["\n", ","],
    &[";", " "],
    &[";", ","],
    &["|", " "],
    &[" ", ","],
    &[",", " "],
    &["\n\n", "\n"],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// It is a function's own value, and was not written out.
    Native,
    Literal,
    /// Text without quotes.
    Bare,
    AfterNewline,
    /// With `trails`, a separator follows the last item of text. It must then always do so, or it
    /// could not be told from an empty item.
    Separated {
        by: &'static [&'static str],
        trails: bool,
    },
}

impl Syntax {
    /// Those that can hold a value of this shape, the likeliest first.
    pub fn all(shape: &Shape, is_separable: bool, is_endless: bool) -> Vec<Self> {
        let mut all = vec![Self::Native, Self::Literal];
        if shape.is_text() || *shape == Shape::Mixed {
            all.extend([Self::Bare, Self::AfterNewline]);
        }
        let depth = if is_separable { shape.depth() } else { 0 };
        for by in SEPARATORS.into_iter().filter(|by| by.len() <= depth) {
            let may_trail = by != ["\n"] && shape.leaf().is_text() && !is_endless;
            all.push(Self::Separated { by, trails: false });
            all.extend(may_trail.then_some(Self::Separated { by, trails: true }));
        }
        all
    }

    pub fn separators(self) -> &'static [&'static str] {
        match self {
            Self::Separated { by, .. } => by,
            _ => &[],
        }
    }

    pub fn read(self, text: &str, shape: &Shape, dialect: &Dialect) -> Option<Value> {
        let line = text.strip_suffix('\n').unwrap_or(text);
        match self {
            Self::Native => None,
            Self::Literal => dialect.read(line, shape.depth() > 0),
            Self::Bare => Some(Value::Text(line.to_owned())),
            Self::AfterNewline => Some(Value::Text(line.strip_prefix('\n')?.to_owned())),
            Self::Separated { by, trails } => items(line, by, shape, (trails, dialect)),
        }
    }

    /// The first items of a list that is never closed, and whose last item may have been cut short.
    /// Those that overflowed, long after the wanted ones, do no harm.
    pub fn first_items(self, text: &str, shape: &Shape, dialect: &Dialect) -> Option<Value> {
        let &[separator] = self.separators() else {
            return None;
        };
        let opened = text.trim_start().strip_prefix(['[', '(', '⟨']);
        let opened = opened.filter(|_| shape.depth() == 1 && !dialect.is_indexed(text));
        let text = opened.unwrap_or(text);
        let line = text
            .strip_suffix('\n')
            .filter(|_| !separator.contains('\n'));
        let whole = line.or_else(|| Some(text.rsplit_once(separator)?.0))?;
        let each = each_item(whole, (separator, &[]), shape.item()?, (false, dialect))?;
        Some(Value::List(each.map_while(|item| item).collect()))
    }

    pub fn words(self) -> Option<String> {
        let name = |separator| match separator {
            "\n" => "line ends".to_owned(),
            "\n\n" => "blank lines".to_owned(),
            " " => "spaces".to_owned(),
            "," => "commas".to_owned(),
            other => format!("`{other}`"),
        };
        let words = match (self, self.separators()) {
            (Self::Native, _) => return None,
            (Self::Literal, _) => "a literal".to_owned(),
            (Self::AfterNewline, _) => "text after a newline".to_owned(),
            (_, []) => "text without quotes".to_owned(),
            (_, ["\n"]) => "one item a line".to_owned(),
            (_, [separator]) => format!("items with {} between", name(separator)),
            (_, &[rows, columns, ..]) => {
                let [rows, columns] = [rows, columns].map(name);
                format!("{rows} between rows and {columns} between columns")
            }
        };
        match self {
            Self::Separated { trails: true, .. } => Some(words + ", a separator at the end"),
            _ => Some(words),
        }
    }
}

/// A list whose outermost separator is the first. It may trail where no item can be empty.
fn items(text: &str, separators: &[&str], shape: &Shape, how: (bool, &Dialect)) -> Option<Value> {
    let (Some((&separator, inner)), Some(item)) = (separators.split_first(), shape.item()) else {
        let bare = || Value::Text(text.to_owned());
        return match shape {
            Shape::Text { .. } => Some(bare()),
            Shape::Mixed if is_word(text) => loose::parse(text).or(Some(bare())),
            _ => how.1.read(text, shape.depth() > 0),
        };
    };
    let each = each_item(text, (separator, inner), item, how)?;
    each.collect::<Option<_>>().map(Value::List)
}

/// Each item of a list, or none for one that cannot be read. `inner` has the items' own separators.
fn each_item(
    text: &str,
    (separator, inner): (&str, &[&str]),
    item: &Shape,
    (trails, dialect): (bool, &Dialect),
) -> Option<impl Iterator<Item = Option<Value>>> {
    // Only text without quotes can hold a bracket that has no partner.
    let mut parts = match item.is_text() || !inner.is_empty() {
        true => text.split(separator).collect(),
        false => loose::split(text, separator)?,
    };
    let is_last_empty = parts
        .last()
        .is_some_and(|last| last.trim_matches([' ', '\n']).is_empty());
    if text.is_empty() {
        parts.clear();
    } else if item.is_text() {
        // With blank lines between items, the final newline was the second half of the last.
        let last = if trails { parts.pop()? } else { "" };
        if separator == "\n\n" && trails {
            parts.push(last.strip_suffix('\n')?);
        } else if !last.trim_matches(' ').is_empty() {
            return None;
        }
    } else if separator == " " && inner.is_empty() {
        // Spaces may line numbers up. Between rows, two of them have an empty row between.
        parts.retain(|part| !part.is_empty());
    } else if is_last_empty && (inner.is_empty() || separator != "\n") {
        parts.pop();
    }
    // After a comma or the like, one space is part of the separator.
    let is_spaced = !separator.starts_with(['\n', ' '])
        && parts.iter().skip(1).all(|part| part.starts_with(' '));
    let read = move |(place, part): (usize, &str)| {
        let part = &part[usize::from(is_spaced && place > 0)..];
        items(part, inner, item, (trails, dialect))
    };
    Some(parts.into_iter().enumerate().map(read))
}

/// Among numbers, only a word is plainly text without its quotes.
fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(char::is_alphabetic)
}
