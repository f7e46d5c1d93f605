//! How values are handed to a submission and read back from it. Nothing here runs anything.
//!
//! A convention is an [`InputFormat`] and an [`OutputFormat`]. [`Conventions`] lists those that a
//! submission may be using, and the search looks among them for one under which it is right.

mod conventions;
mod decision;
mod expected;
mod freedom;
mod handover;
mod input;
mod inputs;
mod invocation;
mod leeway;
mod notation;
mod observed;
mod output;
mod outputs;
mod pins;
mod puzzle;
mod sentinel;
mod sequence;
pub mod spellings;
mod steps;
mod style;
mod styles;
mod symbols;
mod syntax;
mod view;

pub use conventions::Conventions;
pub use decision::{Truth, is_truthy};
pub use expected::ExpectedOutputs;
pub use input::{Channel, InputFormat, Start};
pub use inputs::channels;
pub use invocation::{Call, Invocation, Returned, Signature};
pub use leeway::Leeway;
pub use notation::{Notation, has_quotes, written_values};
pub use observed::{Answer, Exit, Observed, Source};
pub use output::{Kind, OutputFormat, Style};
pub use sentinel::Sentinel;
pub use sequence::{Terms, words_ended};
pub use steps::{Arity, Index, MOST_REORDERED};
pub use style::ValueStyle;
pub use symbols::Symbols;
pub use view::View;
