//! Inputs in another type: a spelling, or one of the language's own that its harness makes.

use itertools::Itertools;

use super::draft::{Draft, Setting};
use super::native::Native;
use crate::convention::freedom::Freedom;
use crate::convention::input::{Given, Step};
use crate::convention::spellings::{self, Floats, Side, Spelling, Use};
use crate::language::harness::Target;
use crate::value::Shape;

#[derive(Clone)]
enum Type {
    /// With whether a common mistake would look just like it.
    Spelt(&'static dyn Spelling, bool),
    Native(Native),
}

struct Retyped {
    to: Type,
    /// The input that it is for, unless it is for all.
    only: Option<usize>,
    /// For each input, how deep the parts lie that it changes. The last also stands for any later.
    depths: Vec<Option<usize>>,
}

/// The types that change inputs of one kind: each for all that it suits, and for each of them alone.
pub fn offer(draft: &Draft, setting: &Setting, target: Target) -> Vec<Draft> {
    let (is_function, is_pinned) = (draft.input.is_function(), setting.pin.is_some());
    let at = Use {
        side: [Side::Input, Side::Argument][usize::from(is_function)],
        has_lines: draft.has_lines,
        values: &draft.sample,
        ..Use::default()
    };
    let natives = Native::all(draft, setting, target, at).into_iter();
    let natives = natives.filter(|_| is_function).map(Type::Native);
    let has_such = draft.has(|shape| target_of(shape) == target);
    let spelt = spellings::ALL.iter().filter(|_| has_such);
    let spelt = spelt.filter(|own| setting.wants_floats || own.words() != Floats.words());
    let spelt = spelt.map(|&own| Type::Spelt(own, own.may_hide_a_slip(at)));
    // Big integers are likelier than floats or strings, and a list of characters likelier than bytes.
    let all: Vec<Type> = match target {
        Target::Text => spelt.chain(natives).collect(),
        _ => natives.chain(spelt).collect(),
    };
    let mut drafts = Vec::new();
    for to in all {
        let change = |shape: &Shape| match &to {
            Type::Spelt(own, _) => {
                (target_of(shape) == target).then(|| own.applied_to(shape, at))?
            }
            Type::Native(own) => (is_pinned || own.suits(shape, at)).then(|| (own.shape(shape), 0)),
        };
        let changes = Vec::from_iter(draft.shapes.iter().map(change));
        let suited = Vec::from_iter(changes.iter().positions(Option::is_some));
        // What an earlier type has made, such as a code point, is no reason for another, but for a list.
        let is_new = |own: &Shape| target == Target::List || change(own).is_some();
        if suited.is_empty() || !draft.untyped.iter().any(is_new) {
            continue;
        }
        let cost = match &to {
            // Programs read text, and seldom want another type.
            Type::Spelt(own, _) if !is_function && own.freedom().is_none() => own.cost() + 3,
            Type::Spelt(own, _) => own.cost(),
            Type::Native(_) => 1,
        };
        let has_several = is_pinned || suited.len() > 1 && target != Target::Call;
        let alone = suited.iter().filter(|_| has_several).copied();
        for only in [None].into_iter().chain(alone.map(Some)) {
            let (mut shapes, mut depths) = (draft.shapes.clone(), vec![None; changes.len()]);
            for &place in only.as_ref().map_or(&suited[..], std::slice::from_ref) {
                let (shape, depth) = changes[place].clone().unwrap_or_default();
                (shapes[place], depths[place]) = (shape, Some(depth));
            }
            let (to, cost) = (to.clone(), cost + 2 * u32::from(only.is_some()));
            let is_range = matches!(&to, Type::Native(own) if own.of == Target::Range);
            let mut retyped = draft.then(cost, Retyped { to, only, depths });
            (retyped.shapes, retyped.has_more) = (shapes, draft.has_more || is_range);
            drafts.push(retyped);
        }
    }
    drafts
}

/// At which turn the spellings of an input are offered.
fn target_of(shape: &Shape) -> Target {
    match shape.leaf() {
        Shape::Text { .. } => Target::Text,
        Shape::Integer { .. } | Shape::Float => Target::Integer,
        _ => Target::List,
    }
}

impl Step for Retyped {
    fn words(&self) -> String {
        let [subject, form] = match &self.to {
            Type::Spelt(spelling, _) => spelling.words(),
            Type::Native(own) if own.of == Target::Call => return own.words()[1].to_owned(),
            Type::Native(own) => own.words(),
        };
        match self.only {
            Some(place) => format!("argument {} as {form}", place + 1),
            None => format!("{subject} as {form}"),
        }
    }

    fn apply(&self, mut given: Given) -> Option<Given> {
        for (place, input) in given.values.iter_mut().enumerate() {
            match (&self.to, *self.depths.get(place).or(self.depths.last())?) {
                (Type::Spelt(own, _), Some(depth)) => {
                    input.value = input.value.map_at(depth, &|part| own.encode(part))?
                }
                (Type::Native(own), _) if self.only.is_none_or(|it| it == place) => {
                    own.mark(input)?
                }
                _ => {}
            }
        }
        Some(given)
    }

    /// A paste's `{1: 2}` has an integer for its key, which only JSON lacks.
    fn is_far_fetched(&self) -> bool {
        !matches!(&self.to, Type::Native(own) if own.of == Target::Map)
    }

    fn may_hide_a_slip(&self) -> bool {
        match &self.to {
            Type::Spelt(_, may_hide) => *may_hide,
            Type::Native(own) => own.may_hide_a_slip(),
        }
    }

    fn freedom(&self) -> Option<Freedom> {
        match self.to {
            Type::Spelt(spelling, _) => spelling.freedom(),
            Type::Native(_) => None,
        }
    }
}
