//! What a spelling must tell, and how it reaches the parts of a value.

use crate::convention::freedom::Freedom;
use crate::value::{Shape, Value};

/// One other way to hold a value. It loses nothing, so `decode` undoes `encode`.
pub trait Spelling: Sync {
    /// What it spells and how: `["text", "lines"]` is shown and pinned as "text as lines".
    fn words(&self) -> [&'static str; 2];

    /// The shape that it gives a part of this shape, if it is of use there.
    fn fits(&self, part: &Shape, at: Use) -> Option<Shape>;

    /// A part of a case's input, as the answer gets it. There is none if something would be lost.
    fn encode(&self, part: &Value) -> Option<Value>;

    /// A part of an answer's output, as the cases write it.
    fn decode(&self, part: &Value) -> Option<Value>;

    /// How unusual it is as an input. Cheaper formats are tried first.
    fn cost(&self) -> u32 {
        1
    }

    /// Whether the lists that it makes may be printed with separators in place of brackets.
    fn is_separable(&self) -> bool {
        false
    }

    /// What a post must grant, if the site does not allow it by default.
    fn freedom(&self) -> Option<Freedom> {
        None
    }

    /// Whether it only puts lists round an output, and so may be added to another spelling.
    fn is_wrapper(&self) -> bool {
        false
    }

    /// Whether a common mistake would look just like it, whatever the outputs are.
    fn may_hide_a_slip(&self, _: Use) -> bool {
        false
    }
}

/// Where a spelling would be used.
#[derive(Clone, Copy, Default)]
pub struct Use<'a> {
    pub side: Side,
    /// Whether the part lies inside a list.
    pub is_item: bool,
    /// Whether some text there has several lines.
    pub has_lines: bool,
    /// Whether the language makes no difference between a list of one item and that item.
    pub unwraps_single: bool,
    /// Whether the language has a type of its own for matrices.
    pub has_matrices: bool,
    /// Whether the outermost list may come in any order.
    pub any_order: bool,
    /// The expected outputs, or the inputs of the first cases.
    pub values: &'a [Value],
}

impl Use<'_> {
    /// Whether some part of the values is as `test` wants.
    pub fn has(self, test: impl Fn(&Value) -> bool) -> bool {
        self.values.iter().any(|value| value.contains(&test))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Side {
    /// A function's argument.
    #[default]
    Argument,
    /// A program's input, which is written out as text.
    Input,
    Output,
}

impl dyn Spelling {
    /// The shape of a whole value once its parts are spelt, and how deep those parts lie.
    pub fn applied_to(&self, shape: &Shape, at: Use) -> Option<(Shape, usize)> {
        if let Some(spelt) = self.fits(shape, at) {
            return Some((spelt, 0));
        }
        let (item, depth) = self.applied_to(
            shape.item()?,
            Use {
                is_item: true,
                ..at
            },
        )?;
        let item = Box::new(item);
        match shape {
            Shape::Set { .. } => Some((Shape::Set { item }, depth + 1)),
            _ => Some((Shape::List { item }, depth + 1)),
        }
    }
}
