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
    leeways: Vec<Leeway>,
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

    /// All for the outputs that `at` has, the likeliest first.
    pub fn all(view: View, terms: Terms, at: Use, is_picture: bool) -> Vec<Self> {
        let mut plain = Self::native(view);
        (plain.terms, plain.is_picture) = (terms, is_picture);
        (plain.shape, plain.unwraps_single) = (Shape::of(at.values), at.unwraps_single);
        if terms != Terms::Nth {
            plain.shape = Shape::list_of(plain.shape);
        }
        let mut styles = vec![plain];
        for is_wrapper in [false, true] {
            let added = spellings::ALL
                .iter()
                .filter(|own| own.is_wrapper() == is_wrapper);
            let pairs = itertools::iproduct!(&styles, added);
            styles.extend(Vec::from_iter(
                pairs.filter_map(|(style, &own)| style.spelt(own, at)),
            ));
        }
        styles.iter().flat_map(Self::in_each_syntax).collect()
    }

    fn spelt(&self, spelling: &'static dyn Spelling, at: Use) -> Option<Self> {
        let (shape, depth) = spelling.applied_to(&self.shape, at)?;
        let mut style = self.clone();
        style.shape = shape;
        style.spellings.push((spelling, depth));
        Some(style)
    }

    fn in_each_syntax(&self) -> impl Iterator<Item = Self> {
        let is_separable = self.spellings.iter().all(|(own, _)| own.is_separable());
        let mut syntaxes = Syntax::all(&self.shape, is_separable, self.terms == Terms::Endless);
        // The lines of a picture are not words on one line.
        syntaxes.retain(|own| !self.is_picture || own.separators().first() != Some(&" "));
        syntaxes.into_iter().map(|own| self.written(own))
    }

    fn written(&self, syntax: Syntax) -> Self {
        let mut style = self.clone();
        style.syntax = syntax;
        style
    }

    /// Those in which an answer's own symbols are looked for, which may be of any type.
    pub fn of_symbols(view: View) -> [Self; 5] {
        use Syntax::{Bare, Literal, Native, Separated};
        let mut style = Self::native(view).with(Leeway::Symbols);
        style.shape = Shape::list_of(Shape::list_of(Shape::Text { single: false }));
        let [spaces, commas] =
            [&["\n", " "], &["\n", ","]].map(|by| Separated { by, trails: false });
        [Native, Bare, Literal, spaces, commas].map(|own| style.written(own))
    }

    pub fn with(&self, leeway: Leeway) -> Self {
        let mut style = self.clone();
        style.leeways.push(leeway);
        style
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
        let is_text = self.shape.leaf().is_text();
        let lone = || match text.trim() {
            _ if self.syntax != Syntax::Literal || !self.wraps() => None,
            "" => Some(Value::Null),
            word => is_text.then(|| Value::Text(word.to_owned())),
        };
        self.decode(Cow::Owned(value.or_else(lone)?))
    }

    /// The value in the expected outputs' own types.
    pub fn decode<'a>(&self, mut value: Cow<'a, Value>) -> Option<Cow<'a, Value>> {
        if self.wraps() {
            value = Cow::Owned(wrapped(value.into_owned(), &self.shape));
        }
        for &(spelling, depth) in self.spellings.iter().rev() {
            value = Cow::Owned(value.map_at(depth, &|part| spelling.decode(part))?);
        }
        Some(value)
    }

    /// The same, for a value that has no lists round it yet.
    pub fn unspelt<'a>(&self, value: Cow<'a, Value>) -> Option<Cow<'a, Value>> {
        match self.spellings.last() {
            Some((own, _)) if own.is_wrapper() => self.decode(Cow::Owned(own.encode(&value)?)),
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
        let spellings = self.spellings.iter().map(|own| own.0.words().join(" as "));
        let pairs = match (self.view, &*self.spellings) {
            (View::Pairs(pair), []) => Some(pair.words()[1].to_owned() + " as pairs"),
            _ => None,
        };
        let leeways = self.leeways.iter().map(|own| own.words().to_owned());
        let mut words = itertools::chain!(terms, self.syntax.words(), pairs, spellings, leeways);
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
