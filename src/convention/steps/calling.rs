//! The steps that change how a submission is called, and none of the case's values.

use super::draft::{Draft, Setting};
use crate::convention::input::{Argument, Given, Step};
use crate::language::harness::{NativeForm, Target};
use crate::value::Value;

pub enum Switch {
    /// Each function of a chain gets only the arguments that it requires.
    Curried,
    /// The language's limit on recursion is lifted.
    Deep,
    NoNewline,
}

/// One more argument, in which a function leaves its answer.
struct Buffer {
    name: String,
    /// They start with its place.
    words: String,
}

const FIRST: &str = "first";

pub fn offer_currying(draft: &Draft, setting: &Setting) -> Vec<Draft> {
    Vec::from_iter((setting.arity.wants_more).then(|| draft.then(0, Switch::Curried)))
}

pub fn offer_buffers(draft: &Draft, setting: &Setting) -> Vec<Draft> {
    let buffers = (setting.natives.iter()).filter(|(_, form)| form.of == Target::Buffer);
    let with = |(&(name, form), (cost, place)): (&(&String, &NativeForm), _)| {
        let (name, words) = (name.clone(), format!("{place} {}", form.words));
        draft.then(cost, Buffer { name, words }).with_more()
    };
    Vec::from_iter(itertools::iproduct!(buffers, [(2, "last"), (3, FIRST)]).map(with))
}

impl Step for Switch {
    fn words(&self) -> String {
        match self {
            Self::Curried => "curried arguments".to_owned(),
            Self::Deep => "no limit on recursion".to_owned(),
            Self::NoNewline => "no final newline".to_owned(),
        }
    }

    fn apply(&self, mut given: Given) -> Option<Given> {
        match self {
            Self::Curried => given.is_curried = true,
            Self::Deep => given.is_deep = true,
            Self::NoNewline => given.lacks_newline = true,
        }
        Some(given)
    }
}

impl Step for Buffer {
    fn words(&self) -> String {
        self.words.clone()
    }

    fn apply(&self, mut given: Given) -> Option<Given> {
        let is_first = self.words.starts_with(FIRST);
        let place = if is_first { 0 } else { given.values.len() };
        let (value, forms) = (Value::Null, vec![self.name.clone()]);
        given.values.insert(place, Argument { value, forms });
        Some(given)
    }

    fn is_far_fetched(&self) -> bool {
        true
    }
}
