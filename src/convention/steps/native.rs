//! One of a language's own types, which its harness makes of an argument that bears its name.

use itertools::Itertools;

use super::draft::{Draft, Setting};
use crate::convention::input::{Argument, Start};
use crate::convention::spellings::{
    Pair, Quotient, Spelling, TextAs, Use, has_integer_keys, in_lowest_terms, is_no_pair,
    two_numbers,
};
use crate::language::harness::Target;
use crate::value::{Shape, Value};

#[derive(Clone)]
pub struct Native {
    pub of: Target,
    name: String,
    words: String,
    /// Whether it makes sets of lists, since the cases write no sets.
    drops_order: bool,
    /// Whether the cases write fractions, so that `2/6` is a number and may be reduced.
    may_reduce: bool,
}

impl Native {
    /// Those that are offered at the `target`'s turn. All that are made of lists share one.
    pub fn all(draft: &Draft, setting: &Setting, target: Target, at: Use) -> Vec<Self> {
        let may_reduce = matches!(&draft.input.start, Start::Values(own) if own.pair().is_some());
        let natives = setting
            .natives
            .iter()
            .filter(move |(_, form)| match form.of {
                Target::Text | Target::Integer | Target::Call | Target::Buffer => form.of == target,
                _ => target == Target::List,
            });
        let natives = natives.map(move |&(name, form)| Self {
            of: form.of,
            name: name.clone(),
            words: form.words.clone(),
            drops_order: form.of == Target::Set && !at.has(Value::has_set),
            may_reduce,
        });
        Vec::from_iter(natives.filter(|own| !own.drops_order || !setting.wants_order))
    }

    pub fn suits(&self, shape: &Shape, at: Use) -> bool {
        let is_set = |shape: &Shape| matches!(shape, Shape::Set { .. });
        let (leaf, depth) = (shape.leaf(), shape.depth());
        let is_map = |own: &Value| own.is_truthy() && has_integer_keys(own);
        // Two inputs in one list are a pair too.
        let has_pairs = || at.has(|own| two_numbers(own).is_some()) || !at.has(is_no_pair);
        match self.of {
            Target::Text => leaf.is_text(),
            Target::Integer => matches!(leaf, Shape::Integer { .. } | Shape::Mixed),
            Target::List => depth > 0 || *shape == Shape::Mixed,
            Target::Range => depth > 0,
            Target::Matrix => depth > 1,
            Target::Fraction | Target::Complex => depth > 0 && leaf.is_number() && has_pairs(),
            Target::Map => *leaf == Shape::Mixed && at.has(is_map),
            Target::Set if self.drops_order => depth == 1,
            Target::Set => is_set(shape) || shape.item().is_some_and(is_set),
            Target::Call | Target::Buffer => true,
        }
    }

    /// The shape that it gives an input. Two numbers that become one have no length any more.
    pub fn shape(&self, shape: &Shape) -> Shape {
        match (self.of, shape.item()) {
            (Target::Fraction | Target::Complex, Some(item)) if item.is_number() => Shape::Float,
            _ => shape.clone(),
        }
    }

    /// A set may sort its items for an answer that forgot to, and a rational may divide for it.
    pub fn may_hide_a_slip(&self) -> bool {
        self.drops_order || self.of == Target::Fraction && !self.may_reduce
    }

    /// What it changes and into what, as a spelling tells it.
    pub fn words(&self) -> [&str; 2] {
        let subject = if self.drops_order {
            Target::List
        } else {
            self.of
        };
        [subject.words(), &self.words]
    }

    /// Gives an argument its name. There is nothing if the type cannot hold the value.
    pub fn mark(&self, Argument { value, forms }: &mut Argument) -> Option<()> {
        let has_repeats = || value.items().is_some_and(|own| !own.iter().all_unique());
        match self.of {
            Target::Set if self.drops_order && has_repeats() => return None,
            // A list beside a set stays a list.
            Target::Set if !self.drops_order && !value.has_set() => return Some(()),
            Target::Fraction | Target::Complex if value.contains(&is_no_pair) => return None,
            Target::Fraction if self.may_reduce => *value = in_lowest_terms(value)?,
            // A rational would reduce any other pair, and so could do the work.
            Target::Fraction if in_lowest_terms(value)? != *value => return None,
            _ => {}
        }
        forms.push(self.name.clone());
        Some(())
    }
}

/// What a value is as well, once it has such a type: bytes are numbers, and a rational is one number.
pub fn likenesses(target: Target, value: &Value) -> Vec<Value> {
    let changes: &[fn(&Value) -> Option<Value>] = match target {
        Target::Text => &[|own| TextAs::CodePoints.encode(own)],
        Target::Complex => &[|own| Pair::Complex.encode(own)],
        Target::Fraction => &[
            |own| Pair::Fraction.encode(own),
            |own| Quotient.decode(&Pair::Fraction.encode(own)?),
        ],
        _ => &[],
    };
    Vec::from_iter(changes.iter().map(|&change| changed(value, change)))
}

fn changed(value: &Value, change: fn(&Value) -> Option<Value>) -> Value {
    let inside = || value.map_at(1, &|item| Some(changed(item, change)));
    change(value)
        .or_else(inside)
        .unwrap_or_else(|| value.clone())
}
