//! The other types that can hold a value, such as a list of code points for a text.
//!
//! To add one, write a file that implements [`Spelling`], and name it in [`ALL`]. It is then tried
//! on inputs and on outputs, at any depth of their lists, and can be pinned by its words.

mod booleans;
mod code_point;
mod digits;
mod floats;
mod joined;
mod maps;
mod matrix;
mod number_text;
mod origin;
mod pair;
mod quotient;
mod spelling;
mod text;
mod transposed;
mod wrapper;

pub use floats::Floats;
pub use maps::has_integer_keys;
pub use origin::Origin;
pub use pair::{Pair, in_lowest_terms, is_no_pair, two_numbers};
pub use quotient::Quotient;
pub use spelling::{Side, Spelling, Use};
pub use text::TextAs;
pub use transposed::{Transposed, are_lists_of_tuples};

use digits::Digits;
use maps::Maps;
use matrix::Matrix;
use number_text::NumberText;
use wrapper::Wrapper;

/// The likeliest first.
pub const ALL: &[&dyn Spelling] = &[
    &Matrix::Unwrapped,
    &Matrix::OneRow,
    &code_point::CodePoint,
    &TextAs::Lines,
    &TextAs::CharacterRows,
    &TextAs::Characters,
    &TextAs::CodePoints,
    &TextAs::CodePointRows,
    &joined::Joined,
    &booleans::Booleans::FromBits,
    &booleans::Booleans::AsBits,
    &Floats,
    &NumberText(None),
    &NumberText(Some(TextAs::Characters)),
    &NumberText(Some(TextAs::CodePoints)),
    &Matrix::Vector,
    &Matrix::Columns,
    &Pair::Fraction,
    &Pair::Complex,
    &Quotient,
    &Maps::AsPairs,
    &Maps::FromPairs,
    &Transposed,
    &Wrapper::ListOfOne,
    &Wrapper::Cells,
    &Origin(1),
    &Origin(0),
    &Digits::OfNumber,
    &Digits::OfText,
    &Digits::OfPicture,
    &Digits::AsText,
    &Digits::AsNumber,
    &Digits::Bits,
];
