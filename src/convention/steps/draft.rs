//! An input format in the making, with what it makes of the cases.

use std::sync::Arc;

use crate::challenge::Challenge;
use crate::challenge::prepared::PreparedCase;
use crate::convention::freedom::Freedom;
use crate::convention::input::{Channel, InputFormat, Start, Step};
use crate::convention::notation::Notation;
use crate::language::harness::NativeForm;
use crate::value::{Shape, Value};

/// What a call has shown of the arguments that a function takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Arity {
    /// How many it must have, if its harness can tell.
    pub required: Option<usize>,
    /// Whether it returned another function when it had been given all the inputs.
    pub wants_more: bool,
    /// Whether the usual format drew an answer of the right type, so that few others are likely.
    pub is_nearly_met: bool,
}

/// What formats are drafted for.
pub struct Setting<'a> {
    pub challenge: &'a Challenge,
    /// Whether some expected output is a list in an order, which a set could not give.
    pub wants_order: bool,
    pub cases: &'a [PreparedCase<'a>],
    /// The number of a sequence's first term.
    pub first_term: Option<usize>,
    /// The language's own types that this source may want, by name.
    pub natives: Vec<(&'a String, &'a NativeForm)>,
    pub wants_floats: bool,
    pub list_syntax: Option<&'a [String; 3]>,
    pub arity: Arity,
    /// A sidecar's words. It may name what the search would not think worth trying.
    pub pin: Option<&'a str>,
}

/// What a freedom that is not granted adds to the cost of a format.
const TOLL: u32 = 3;
/// From how many cases a spelling learns whether it is of use.
const SAMPLE: usize = 12;

#[derive(Clone)]
pub struct Draft {
    pub input: InputFormat,
    pub cost: u32,
    /// The shape of each input. A spread list has one shape for all its items.
    pub shapes: Vec<Shape>,
    /// The fewest inputs that a case has.
    pub fewest: usize,
    /// Whether a step has added inputs that `shapes` and `fewest` do not count.
    pub has_more: bool,
    /// How many of its lists differ in length from case to case.
    pub ragged: usize,
    pub has_lines: bool,
    /// The shapes before any other type was chosen.
    pub untyped: Vec<Shape>,
    /// The inputs of the first cases, before any step.
    pub sample: Arc<[Value]>,
}

impl Draft {
    pub fn new(channel: Channel, notation: Notation, setting: &Setting) -> Option<Self> {
        let rows = setting.cases.iter().map(|case| notation.read(case));
        let rows: Vec<Vec<Value>> = rows.collect::<Option<_>>()?;
        let most = rows.iter().map(Vec::len).max()?;
        let column = |place: usize| rows.iter().filter_map(move |row| row.get(place));
        let length = |value: &Value| value.items().map(<[_]>::len);
        let is_ragged = |&place: &usize| {
            column(place).any(|value| Some(length(value)) != column(place).next().map(length))
        };
        let shapes = Vec::from_iter((0..most).map(|place| Shape::of(column(place))));
        Some(Self {
            cost: u32::from(notation != Notation::Written),
            input: InputFormat::new(channel, Start::Values(notation)),
            untyped: shapes.clone(),
            shapes,
            fewest: rows.iter().map(Vec::len).min()?,
            has_more: false,
            sample: rows.iter().take(SAMPLE).flatten().cloned().collect(),
            ragged: (0..most).filter(is_ragged).count(),
            has_lines: rows.iter().flatten().any(Value::has_lines),
        })
    }

    pub fn then(&self, cost: u32, step: impl Step + 'static) -> Self {
        Self {
            input: self.input.then(step),
            cost: self.cost + cost,
            ..self.clone()
        }
    }

    /// The same, once the cost of a freedom that is not granted is added.
    pub fn with_toll(mut self, setting: &Setting) -> Self {
        let is_granted = |own: Freedom| own.is_granted(setting.challenge);
        if !self.input.is_barred && !self.input.freedoms().all(is_granted) {
            (self.cost, self.input.is_barred) = (self.cost + TOLL, true);
        }
        self
    }

    /// The same, for a step that leaves other inputs than it found.
    pub fn regrouped(mut self, shapes: Vec<Shape>) -> Self {
        (self.untyped, self.shapes) = (shapes.clone(), shapes);
        self
    }

    /// The same, for a step that adds inputs.
    pub fn with_more(mut self) -> Self {
        self.has_more = true;
        self
    }

    pub fn has(&self, test: impl Fn(&Shape) -> bool) -> bool {
        self.shapes.iter().any(test)
    }

    /// Whether it has a list at least so deep.
    pub fn has_depth(&self, depth: usize) -> bool {
        self.has(|shape| shape.depth() >= depth)
    }

    /// Whether it may give a function all the arguments that it requires.
    pub fn may_fill(&self, arity: Arity) -> bool {
        self.has_more || arity.required <= Some(self.fewest)
    }
}
