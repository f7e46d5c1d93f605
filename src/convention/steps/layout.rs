//! Writes values as a program's standard input or arguments, and refuses where that loses anything.

use itertools::Itertools;

use super::calling::Switch;
use super::draft::{Draft, Setting};
use crate::convention::input::{Given, Step};
use crate::outcome::Via;
use crate::value::{Shape, Value};

/// What stands between two inputs. Arguments end where no argument has a character.
const LINES: &str = "\n";
const SPACES: &str = " ";
const COMMAS: &str = ", ";
const ARGUMENTS: &str = "\0";

struct Layout {
    between: &'static str,
    lists: Lists,
    /// Whether text keeps its quotes outside a literal.
    is_quoted: bool,
    /// How the language opens a list, separates its items and closes it.
    syntax: Option<[String; 3]>,
    /// What the inputs hold, and so what is worth saying.
    has_lists: bool,
    has_text: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lists {
    Literal,
    /// The items on one line with this between them; a matrix takes a line for each row.
    Joined(&'static str),
    /// Each item stands as an input would.
    Spread,
}

/// The draft in each layout. A program's format must have one, unless it has no input.
pub fn offer(draft: &Draft, setting: &Setting, via: Via) -> Vec<Draft> {
    use Lists::{Joined, Literal, Spread};
    let is_stdin = via == Via::Stdin;
    if draft.input.is_endless() {
        return Vec::from_iter(is_stdin.then(|| draft.clone()));
    }
    let between = if is_stdin { LINES } else { ARGUMENTS };
    let all = [
        (between, Literal, false, 0),
        (between, Literal, true, 1),
        (between, Spread, false, 0),
        (between, Joined(" "), false, 0),
        (between, Joined(","), false, 3),
        (between, Spread, true, 4),
        (SPACES, Spread, false, 0),
        (COMMAS, Literal, true, 1),
        (SPACES, Literal, true, 3),
    ];
    // Without brackets and quotes, `5`, `[5]` and `"5"` would look the same.
    let is_mixed = draft.has(|shape| *shape.leaf() == Shape::Mixed);
    let mut drafts = Vec::new();
    for (between, lists, is_quoted, cost) in all {
        if is_mixed && !(lists == Literal && is_quoted) || !is_stdin && between != ARGUMENTS {
            continue;
        }
        let layout = Layout {
            between,
            lists,
            is_quoted,
            syntax: setting.list_syntax.cloned(),
            has_lists: draft.has_depth(1),
            has_text: draft.untyped.iter().any(|shape| shape.leaf().is_text()),
        };
        let laid_out = draft.then(cost, layout);
        if is_stdin && !is_quoted && draft.untyped.last().is_some_and(Shape::is_text) {
            let cost = if draft.shapes.len() > 1 { 3 } else { 1 };
            drafts.push(laid_out.then(cost, Switch::NoNewline));
        }
        drafts.push(laid_out);
    }
    drafts
}

impl Layout {
    /// An input's lines, words or arguments, and whether a reader can tell where they end.
    fn write(&self, value: &Value, has_lengths: bool) -> Option<(Vec<String>, bool)> {
        let is_by_word = [SPACES, COMMAS].contains(&self.between);
        let runs_on = |field: &String| {
            is_by_word && (field.is_empty() || field.contains(['\n', '\t']))
                || field.contains(&self.between[..1])
        };
        Some(match (value.items(), self.lists) {
            (None, _) | (_, Lists::Literal) => {
                let field = self.single(value);
                let is_bounded = value.text().is_none() || self.is_quoted || !runs_on(&field);
                (vec![field], is_bounded)
            }
            (Some(items), Lists::Joined(between))
                if items.iter().all(|it| it.items().is_none()) =>
            {
                (vec![self.joined(items, between)?], true)
            }
            // One empty row would look like no row at all.
            (Some([Value::List(row)]), Lists::Joined(_)) if row.is_empty() => return None,
            (Some(items), lists) => {
                let between = match lists {
                    Lists::Joined(between) => between,
                    _ => " ",
                };
                let field = |item: &Value| match item.items() {
                    Some(row) => self.joined(row, between).filter(|_| !is_by_word),
                    None => Some(self.single(item)).filter(|field| !runs_on(field)),
                };
                (items.iter().map(field).collect::<Option<_>>()?, has_lengths)
            }
        })
    }

    fn joined(&self, items: &[Value], between: &str) -> Option<String> {
        let word = |item: &Value| {
            let word = self.single(item);
            let is_word =
                !word.is_empty() && !word.contains(between) && !word.contains(['\n', '\t']);
            (is_word && item.items().is_none()).then_some(word)
        };
        let words: Vec<String> = items.iter().map(word).collect::<Option<_>>()?;
        Some(words.join(between))
    }

    fn single(&self, value: &Value) -> String {
        match value {
            Value::Text(text) if !self.is_quoted => text.clone(),
            _ => self.literal(value),
        }
    }

    /// Booleans are written as 1 and 0, which every language can evaluate.
    fn literal(&self, value: &Value) -> String {
        let syntax = self.syntax.as_ref();
        let [open, between, close] =
            syntax.map_or(["[", ",", "]"], |own| own.each_ref().map(String::as_str));
        match (value, value.items()) {
            (Value::Bool(truth), _) => u8::from(*truth).to_string(),
            (_, Some(items)) => {
                let items = items.iter().map(|item| self.literal(item)).join(between);
                format!("{open}{items}{close}")
            }
            _ => value.to_string(),
        }
    }
}

impl Step for Layout {
    fn words(&self) -> String {
        let between = match self.between {
            LINES => "one value a line",
            SPACES => "values with spaces between",
            COMMAS => "values with commas between",
            _ => "one value an argument",
        };
        let lists = match self.lists {
            _ if !self.has_lists => "",
            Lists::Literal => ", lists as literals",
            Lists::Joined(" ") => ", lists as items with spaces between",
            Lists::Joined(_) => ", lists as items with commas between",
            Lists::Spread => ", lists item by item",
        };
        let text = match self.is_quoted {
            _ if !self.has_text => "",
            true => ", text in quotes",
            false => ", text without quotes",
        };
        [between, lists, text].concat()
    }

    /// A reader can find where the inputs end if at most one of them has no set length.
    fn apply(&self, mut given: Given) -> Option<Given> {
        let (mut fields, mut unbounded) = (Vec::new(), 0);
        for input in &given.values {
            let (own, is_bounded) = self.write(&input.value, given.has_lengths)?;
            unbounded += usize::from(!is_bounded);
            fields.extend(own);
        }
        let has_nul = self.between == ARGUMENTS && fields.iter().any(|own| own.contains('\0'));
        given.fields = (fields, self.between);
        (unbounded < 2 && !has_nul).then_some(given)
    }
}
