//! The styles in which an output can hold a value. Each is a function from the output to one value,
//! so no output can stand for two.

use std::borrow::Cow;

use itertools::Itertools;

use super::freedom::Freedom;
use super::leeway::Leeway;
use super::sequence::Terms;
use super::spellings::{self, Spelling, Use};
use super::syntax::Syntax;
use super::view::{View, is_padded};
use crate::outcome::Allowance;
use crate::value::{Dialect, Shape, Value};

#[derive(Clone)]
pub struct ValueStyle {
    /// How the expected outputs are taken.
    pub view: View,
    pub terms: Terms,
    pub syntax: Syntax,
    /// The innermost first, each with how deep the parts lie that it changes.
    spellings: Vec<(&'static dyn Spelling, usize)>,
    /// The shape of every output as the submission gives it. It tells the text `1` from the number.
    shape: Shape,
    /// Whether the language makes no difference between a list of one item and that item.
    unwraps_single: bool,
    /// Whether the expected outputs are pictures, in which spaces are never just separators.
    is_picture: bool,
    pub leeways: Vec<Leeway>,
}

impl ValueStyle {
    /// A function's own value, with nothing changed.
    pub fn native(view: View) -> Self {
        Self {
            view,
            terms: Terms::Nth,
            syntax: Syntax::Native,
            spellings: Vec::new(),
            shape: Shape::Unknown,
            unwraps_single: false,
            is_picture: false,
            leeways: Vec::new(),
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
        let spelt = |style: &Self, is_wrapper: bool| {
            let all = spellings::ALL
                .iter()
                .filter(|own| own.is_wrapper() == is_wrapper);
            Vec::from_iter(all.filter_map(|&spelling| {
                let (shape, depth) = spelling.applied_to(&style.shape, at)?;
                let spellings = [&style.spellings[..], &[(spelling, depth)]].concat();
                Some(Self {
                    spellings,
                    shape,
                    ..style.clone()
                })
            }))
        };
        let bare = [vec![plain.clone()], spelt(&plain, false)].concat();
        let wrapped = Vec::from_iter(bare.iter().flat_map(|own| spelt(own, true)));
        let in_each_syntax = |style: Self| {
            let is_separable = style.spellings.iter().all(|(own, _)| own.is_separable());
            let syntaxes = Syntax::all(&style.shape, is_separable, terms == Terms::Endless);
            // The lines of a picture are not words on one line.
            let keeps_lines = |own: &Syntax| !is_picture || own.separators().first() != Some(&" ");
            let syntaxes = syntaxes.into_iter().filter(keeps_lines);
            Vec::from_iter(syntaxes.map(|syntax| Self {
                syntax,
                ..style.clone()
            }))
        };
        bare.into_iter()
            .chain(wrapped)
            .flat_map(in_each_syntax)
            .collect()
    }

    /// Those in which an answer's own symbols are looked for, which may be of any type.
    pub fn of_symbols(view: View) -> [Self; 5] {
        let rows = Shape::list_of(Shape::list_of(Shape::Text { single: false }));
        let separated = |by| Syntax::Separated { by, trails: false };
        let syntaxes = [
            Syntax::Native,
            Syntax::Bare,
            Syntax::Literal,
            separated(&["\n", " "]),
            separated(&["\n", ","]),
        ];
        syntaxes.map(|syntax| Self {
            syntax,
            shape: rows.clone(),
            ..Self::native(view).with(Leeway::Symbols)
        })
    }

    pub fn with(&self, leeway: Leeway) -> Self {
        let leeways = [&self.leeways[..], &[leeway]].concat();
        Self {
            leeways,
            ..self.clone()
        }
    }

    pub fn has(&self, leeway: Leeway) -> bool {
        self.leeways.contains(&leeway)
    }

    /// What a post must grant for an answer to have this style.
    pub fn freedoms(&self) -> impl Iterator<Item = Freedom> {
        itertools::chain!(
            (self.terms != Terms::Nth).then_some(Freedom::Sequence),
            (self.syntax == Syntax::AfterNewline).then_some(Freedom::Allow(Allowance::Spaces)),
            self.spellings.iter().filter_map(|(own, _)| own.freedom()),
            self.leeways.iter().filter_map(|own| own.freedom())
        )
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
        let value = match self.wraps() {
            true => Cow::Owned(wrapped(value.into_owned(), &self.shape)),
            false => value,
        };
        self.spellings.iter().try_rfold(value, decoded)
    }

    /// The same, for a value that has no lists round it yet.
    pub fn unspelt<'a>(&self, value: Cow<'a, Value>) -> Option<Cow<'a, Value>> {
        match self.spellings.last() {
            Some((wrapper, _)) if wrapper.is_wrapper() => {
                self.decode(Cow::Owned(wrapper.encode(&value)?))
            }
            _ => self.decode(value),
        }
    }

    /// Whether a lone value stands for a list of one.
    fn wraps(&self) -> bool {
        self.unwraps_single && !self.spellings.is_empty() && self.shape.depth() > 0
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
        let pairs = match self.view {
            View::Pairs(pair) if self.spellings.is_empty() => {
                Some(pair.words()[1].to_owned() + " as pairs")
            }
            _ => None,
        };
        let spellings = self
            .spellings
            .iter()
            .map(|(own, _)| own.words().join(" as "));
        let leeways = self.leeways.iter().map(|own| own.words().to_owned());
        let mut words = itertools::chain!(terms, self.syntax.words(), pairs, spellings, leeways);
        Some(words.join(", ")).filter(|words| !words.is_empty())
    }
}

fn decoded<'a>(
    value: Cow<'a, Value>,
    &(spelling, depth): &(&dyn Spelling, usize),
) -> Option<Cow<'a, Value>> {
    value
        .map_at(depth, &|part| spelling.decode(part))
        .map(Cow::Owned)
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
