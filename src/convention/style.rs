//! The styles in which an output can hold a value. Each is a function from the output to one value,
//! so no output can stand for two.

use std::borrow::Cow;

use itertools::Itertools;

use super::sequence::Terms;
use super::spellings::{self, Spelling, Use};
use super::syntax::Syntax;
use super::view::{View, is_padded};
use crate::value::{Dialect, Shape, Value};

#[derive(Clone)]
pub struct ValueStyle {
    /// How the expected outputs are taken.
    pub view: View,
    pub terms: Terms,
    pub syntax: Syntax,
    /// With how deep the parts lie that it changes.
    spelling: Option<(&'static dyn Spelling, usize)>,
    /// The shape of every output as the submission gives it. It tells the text `1` from the number.
    shape: Shape,
    /// Whether the language makes no difference between a list of one item and that item.
    unwraps_single: bool,
    /// Whether the expected outputs are pictures, in which spaces are never just separators.
    is_picture: bool,
    pub leeway: Option<Leeway>,
}

/// What the comparison overlooks in a style. A pass that needs it takes more than a spelling.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leeway {
    /// The members of an expected set may come in another order.
    Order,
    /// A text may have white space round it, or every line indented alike.
    Spaces,
}

impl Leeway {
    pub fn words(self) -> &'static str {
        match self {
            Self::Order => "sets in any order",
            Self::Spaces => "text with white space round it",
        }
    }
}

impl ValueStyle {
    /// A function's own value, with nothing changed.
    pub fn native(view: View) -> Self {
        Self {
            view,
            terms: Terms::Nth,
            syntax: Syntax::Native,
            spelling: None,
            shape: Shape::Unknown,
            unwraps_single: false,
            is_picture: false,
            leeway: None,
        }
    }

    /// All for outputs of this shape, the likeliest first.
    pub fn all(
        (view, terms): (View, Terms),
        shape: &Shape,
        at: Use,
        is_picture: bool,
    ) -> Vec<Self> {
        let plain = Self {
            terms,
            shape: shape.clone(),
            unwraps_single: at.unwraps_single,
            is_picture,
            ..Self::native(view)
        };
        let spelt = spellings::ALL.iter().filter_map(|&spelling| {
            let (shape, depth) = spelling.applied_to(shape, at)?;
            let spelling = Some((spelling, depth));
            Some(Self {
                spelling,
                shape,
                ..plain.clone()
            })
        });
        let in_each_syntax = |style: Self| {
            let is_separable = style.spelling.is_none_or(|(own, _)| own.is_separable());
            let syntaxes = Syntax::all(&style.shape, is_separable, terms == Terms::Endless);
            // The lines of a picture are not words on one line.
            let keeps_lines = |own: &Syntax| !is_picture || own.separators().first() != Some(&" ");
            let syntaxes = syntaxes.into_iter().filter(keeps_lines);
            Vec::from_iter(syntaxes.map(|syntax| Self {
                syntax,
                ..style.clone()
            }))
        };
        [plain.clone()]
            .into_iter()
            .chain(spelt)
            .flat_map(in_each_syntax)
            .collect()
    }

    pub fn with(&self, leeway: Leeway) -> Self {
        let leeway = Some(leeway);
        Self {
            leeway,
            ..self.clone()
        }
    }

    /// The value that a text spells.
    pub fn parse(&self, text: &str, dialect: &Dialect) -> Option<Cow<'static, Value>> {
        if self.is_picture && !self.syntax.separators().is_empty() && is_padded(text) {
            return None;
        }
        let text = text.replace("\r\n", "\n");
        let text = dialect.unlabelled(&text);
        let value = match self.terms {
            Terms::Endless => self.syntax.first_items(text, &self.shape, dialect),
            _ => self.syntax.read(text, &self.shape, dialect),
        };
        let lone = || match text.trim() {
            "" => Some(Value::Null),
            word => self
                .shape
                .leaf()
                .is_text()
                .then(|| Value::Text(word.to_owned())),
        };
        let may_be_lone = self.syntax == Syntax::Literal && self.wraps();
        self.decode(Cow::Owned(
            value.or_else(|| lone().filter(|_| may_be_lone))?,
        ))
    }

    /// The value in the expected outputs' own types.
    pub fn decode<'a>(&self, value: Cow<'a, Value>) -> Option<Cow<'a, Value>> {
        let Some((spelling, depth)) = self.spelling else {
            return Some(value);
        };
        let value = match self.wraps() {
            true => Cow::Owned(wrapped(value.into_owned(), &self.shape)),
            false => value,
        };
        value
            .map_at(depth, &|part| spelling.decode(part))
            .map(Cow::Owned)
    }

    /// Whether a lone value stands for a list of one.
    fn wraps(&self) -> bool {
        self.unwraps_single && self.spelling.is_some() && self.shape.depth() > 0
    }

    /// Whether it is a string's literal.
    pub fn is_quoted_text(&self) -> bool {
        self.syntax == Syntax::Literal && self.shape.is_text()
    }

    /// What is unusual about it, in plain words.
    pub fn words(&self) -> Option<String> {
        let terms = match self.terms {
            Terms::Nth => None,
            Terms::First => Some("the first terms".to_owned()),
            Terms::Endless => Some("every term".to_owned()),
        };
        let spelling = self.spelling.map(|(own, _)| own.words().join(" as "));
        let leeway = self.leeway.map(|own| own.words().to_owned());
        let mut words = [terms, self.syntax.words(), spelling, leeway]
            .into_iter()
            .flatten();
        Some(words.join(", ")).filter(|words| !words.is_empty())
    }
}

/// A value with a list round each lone part where the shape has one. Nothing is a list of none.
fn wrapped(value: Value, shape: &Shape) -> Value {
    let Some(item) = shape.item() else {
        return value;
    };
    let items = match value {
        Value::Null => Vec::new(),
        Value::List(items) | Value::Set(items) => items,
        lone => vec![lone],
    };
    Value::List(items.into_iter().map(|own| wrapped(own, item)).collect())
}
