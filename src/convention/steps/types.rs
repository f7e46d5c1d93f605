//! Inputs in another type: a spelling, or one of the language's own that its harness makes.

use itertools::Itertools;

use super::draft::{Draft, Setting};
use crate::convention::freedom::Freedom;
use crate::convention::input::{Given, Step};
use crate::convention::spellings::{
    self, Side, Spelling, Use, has_integer_keys, in_lowest_terms, is_no_pair, two_numbers,
};
use crate::language::harness::{NativeForm, Target};
use crate::value::{Shape, Value};

#[derive(Clone)]
enum Type {
    Spelt(&'static dyn Spelling),
    Native(String, NativeForm),
}

struct Retyped {
    to: Type,
    /// The input that it is for, unless it is for all.
    only: Option<usize>,
    /// For each input, how deep the parts lie that it changes. The last also stands for any later.
    depths: Vec<Option<usize>>,
    may_hide_a_slip: bool,
    /// Whether the cases write any sets. If not, it is lists that may become sets.
    has_sets: bool,
}

/// The types that change inputs of one kind: each for all that it suits, and for each of them alone.
pub fn offer(draft: &Draft, setting: &Setting, target: Target) -> Vec<Draft> {
    let is_function = draft.input.is_function();
    let side = if is_function {
        Side::Argument
    } else {
        Side::Input
    };
    let at = Use {
        side,
        has_lines: draft.has_lines,
        values: &draft.sample,
        ..Use::default()
    };
    let natives = setting.natives.iter().filter(|_| is_function);
    let natives = natives.map(|&(name, form)| Type::Native(name.clone(), form.clone()));
    let spelt = spellings::ALL.iter().map(|&spelling| Type::Spelt(spelling));
    // Big integers are likelier than floats or strings, and a list of characters likelier than bytes.
    let all: Vec<Type> = match target {
        Target::Text => spelt.chain(natives).collect(),
        _ => natives.chain(spelt).collect(),
    };
    let (mut drafts, is_pinned) = (Vec::new(), setting.pin.is_some());
    let has_sets = at.has(|own| matches!(own, Value::Set(_)));
    for to in all {
        if !is_pinned
            && matches!(&to, Type::Native(_, form) if form.of == Target::Set && !has_sets && setting.wants_order)
        {
            continue;
        }
        let change = |shape: &Shape| to.applied_to(shape, at, target, is_pinned);
        let changes = Vec::from_iter(draft.shapes.iter().map(change));
        let suited = Vec::from_iter(changes.iter().positions(Option::is_some));
        // What an earlier type has made, such as a code point, is no reason for another, but for a list.
        let is_called_for =
            target == Target::List || draft.untyped.iter().any(|own| change(own).is_some());
        if suited.is_empty() || !is_called_for {
            continue;
        }
        let has_several = is_pinned || suited.len() > 1 && target != Target::Call;
        let alone = suited.iter().filter(|_| has_several).copied();
        for only in [None].into_iter().chain(alone.map(Some)) {
            let (mut shapes, mut depths) = (draft.shapes.clone(), vec![None; changes.len()]);
            for &place in only.as_ref().map_or(&suited[..], std::slice::from_ref) {
                let (shape, depth) = changes[place].clone().unwrap_or_default();
                (shapes[place], depths[place]) = (shape, Some(depth));
            }
            let cost = to.cost()
                + 2 * u32::from(only.is_some())
                + 3 * u32::from(
                    !is_function && !matches!(to, Type::Spelt(own) if own.freedom().is_some()),
                );
            let is_range = matches!(&to, Type::Native(_, form) if form.of == Target::Range);
            let (to, has_more) = (to.clone(), draft.has_more || is_range);
            let retyped = draft.then(
                cost,
                Retyped {
                    may_hide_a_slip: matches!(to, Type::Spelt(own) if own.may_hide_a_slip(at)),
                    to,
                    only,
                    depths,
                    has_sets,
                },
            );
            drafts.push(Draft {
                shapes,
                has_more,
                ..retyped
            });
        }
    }
    drafts
}

impl Type {
    /// What it makes of an input and at what depth, if it changes a part of the `target` kind.
    fn applied_to(
        &self,
        shape: &Shape,
        at: Use,
        target: Target,
        is_pinned: bool,
    ) -> Option<(Shape, usize)> {
        let of_leaf = match shape.leaf() {
            Shape::Text { .. } => Target::Text,
            Shape::Integer { .. } | Shape::Float => Target::Integer,
            _ => Target::List,
        };
        let of = match self {
            Self::Spelt(own) => return (of_leaf == target).then(|| own.applied_to(shape, at))?,
            Self::Native(_, form) => form.of,
        };
        let is_set = |shape: &Shape| matches!(shape, Shape::Set { .. });
        let (kind, suits) = match of {
            Target::Text => (of, of_leaf == of),
            Target::Integer => (
                of,
                matches!(shape.leaf(), Shape::Integer { .. } | Shape::Mixed),
            ),
            Target::List => (of, shape.depth() > 0 || *shape == Shape::Mixed),
            Target::Range => (Target::List, shape.depth() > 0),
            Target::Fraction | Target::Complex => (
                Target::List,
                shape.depth() > 0 && shape.leaf().is_number() && may_be_pairs(at),
            ),
            Target::Map => (
                Target::List,
                *shape.leaf() == Shape::Mixed
                    && at.has(|own| own.is_truthy() && has_integer_keys(own)),
            ),
            Target::Matrix => (Target::List, shape.depth() > 1),
            Target::Set => (
                Target::List,
                is_set(shape)
                    || shape.item().is_some_and(is_set)
                    || shape.depth() == 1 && !at.has(Value::has_set),
            ),
            Target::Call | Target::Buffer => (of, true),
        };
        (kind == target && (suits || is_pinned)).then(|| (shape.clone(), 0))
    }

    fn cost(&self) -> u32 {
        match self {
            Self::Spelt(spelling) => spelling.cost(),
            Self::Native(..) => 1,
        }
    }
}

/// Whether some input is a pair of numbers, or all of them together could be one.
fn may_be_pairs(at: Use) -> bool {
    at.has(|own| two_numbers(own).is_some()) || !at.has(is_no_pair)
}

impl Step for Retyped {
    fn words(&self) -> String {
        let [subject, form] = match &self.to {
            Type::Spelt(spelling) => spelling.words(),
            Type::Native(_, form) if form.of == Target::Call => return form.words.clone(),
            Type::Native(_, form) if form.of == Target::Set && !self.has_sets => {
                ["lists", &form.words]
            }
            Type::Native(_, form) => [form.of.words(), &form.words],
        };
        match self.only {
            Some(place) => format!("argument {} as {form}", place + 1),
            None => format!("{subject} as {form}"),
        }
    }

    fn apply(&self, mut given: Given) -> Option<Given> {
        for (place, argument) in given.values.iter_mut().enumerate() {
            match (&self.to, self.depths.get(place).or(self.depths.last())?) {
                (Type::Spelt(spelling), Some(depth)) => {
                    argument.value = argument
                        .value
                        .map_at(*depth, &|part| spelling.encode(part))?
                }
                (Type::Spelt(_), None) => {}
                (Type::Native(..), _) if self.only.is_some_and(|only| only != place) => {}
                (Type::Native(name, form), _) => {
                    let value = &mut argument.value;
                    match form.of {
                        // A list beside a set stays a list.
                        Target::Set if self.has_sets && !value.has_set() => continue,
                        Target::Set if !self.has_sets => value
                            .items()
                            .is_none_or(|own| own.iter().all_unique())
                            .then_some(())?,
                        Target::Fraction | Target::Complex if value.contains(&is_no_pair) => {
                            return None;
                        }
                        Target::Fraction => *value = in_lowest_terms(value)?,
                        _ => {}
                    }
                    argument.forms.push(name.clone());
                }
            }
        }
        Some(given)
    }

    /// A paste's `{1: 2}` has an integer for its key, which only JSON lacks.
    fn is_far_fetched(&self) -> bool {
        !matches!(&self.to, Type::Native(_, form) if form.of == Target::Map)
    }

    fn may_hide_a_slip(&self) -> bool {
        self.may_hide_a_slip
    }

    fn freedom(&self) -> Option<Freedom> {
        match self.to {
            Type::Spelt(spelling) => spelling.freedom(),
            Type::Native(..) => None,
        }
    }
}
