//! All inputs in one list, or the items or the columns of each list as inputs of their own.

use itertools::chain;

use super::draft::{Draft, Setting};
use crate::convention::input::{Argument, Given, Step};
use crate::convention::spellings::{Spelling, Transposed, are_lists_of_tuples};
use crate::value::{Shape, Value};

enum Grouping {
    Packed,
    Spread,
    /// Points as a list of each coordinate.
    Columns,
}

pub fn offer(draft: &Draft, _: &Setting) -> Vec<Draft> {
    let (shapes, is_function) = (draft.shapes.iter(), draft.input.is_function());
    let packed = (shapes.len() > 1).then(|| {
        // Where cases differ in how many values they have, a list is what was meant.
        let cost = u32::from(draft.fewest == shapes.len()) * if is_function { 1 } else { 3 };
        let list = Shape::list_of(common(shapes.clone()));
        let packed = draft.then(cost, Grouping::Packed).regrouped(vec![list]);
        Draft {
            fewest: 1,
            ..packed
        }
    });
    // A program's lists are spread by its layout.
    let item = common(shapes.map(|shape| shape.item().unwrap_or(shape)));
    let may_spread = is_function && draft.has_depth(1) && draft.ragged < 2;
    let columns = are_lists_of_tuples(&draft.sample).then_some((2, Grouping::Columns));
    let ways = chain([(1, Grouping::Spread)], columns).filter(|_| may_spread);
    let spread = ways.map(|(cost, way)| draft.then(cost, way).regrouped(vec![item.clone()]));
    chain(packed, spread.map(Draft::with_more)).collect()
}

/// The shape that several have in common, where that is plain to see.
fn common<'a>(mut shapes: impl Iterator<Item = &'a Shape>) -> Shape {
    let first = shapes.next().cloned().unwrap_or_default();
    let is_alike = |shape: &Shape| {
        let (own, other) = (shape.leaf(), first.leaf());
        shape.depth() == first.depth() && own.is_text() == other.is_text() && *own != Shape::Mixed
    };
    if shapes.all(is_alike) {
        first
    } else {
        Shape::Mixed
    }
}

/// The values, with the items of each list in its place.
pub fn spread(values: impl IntoIterator<Item = Value>) -> impl Iterator<Item = Value> {
    values.into_iter().flat_map(|value| match value {
        Value::List(items) | Value::Set(items) => items,
        other => vec![other],
    })
}

impl Step for Grouping {
    fn words(&self) -> String {
        match self {
            Self::Packed => "all inputs in one list".to_owned(),
            Self::Spread => "a list's items as separate inputs".to_owned(),
            Self::Columns => "a matrix's columns as separate inputs".to_owned(),
        }
    }

    fn apply(&self, mut given: Given) -> Option<Given> {
        let values = given.values.into_iter().map(|own| own.value);
        given.values = match self {
            Self::Packed => vec![Value::List(values.collect()).into()],
            Self::Spread => spread(values).map(Argument::from).collect(),
            Self::Columns => {
                let turned = |own: Value| {
                    own.items()
                        .map_or(Some(own.clone()), |_| Transposed.encode(&own))
                };
                let turned: Vec<_> = values.map(turned).collect::<Option<_>>()?;
                spread(turned).map(Argument::from).collect()
            }
        };
        Some(given)
    }
}
