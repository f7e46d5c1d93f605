//! The other types that can hold a value, such as a list of code points for a text.
//!
//! To add one, write a file that implements [`Spelling`], and name it in [`ALL`]. It is then tried
//! on inputs and on outputs, at any depth of their lists, and can be pinned by its words.

mod code_point;
mod floats;
mod joined;
mod matrix;
mod number_text;
mod spelling;
mod text;

pub use spelling::{Side, Spelling, Use};

use matrix::Matrix;
use number_text::NumberText;
use text::TextAs;

/// The likeliest first.
pub const ALL: &[&dyn Spelling] = &[
    &Matrix::Unwrapped,
    &Matrix::OneRow,
    &TextAs::Characters,
    &TextAs::CodePoints,
    &TextAs::Lines,
    &TextAs::CharacterRows,
    &TextAs::CodePointRows,
    &code_point::CodePoint,
    &joined::Joined,
    &floats::Floats,
    &NumberText(None),
    &NumberText(Some(TextAs::Characters)),
    &NumberText(Some(TextAs::CodePoints)),
    &Matrix::Vector,
    &Matrix::Columns,
];
