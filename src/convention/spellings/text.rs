//! Text as a list: of its characters, its code points or its lines.

use super::code_point::CodePoint;
use super::spelling::{Side, Spelling, Use};
use crate::value::{Shape, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextAs {
    Characters,
    CodePoints,
    Lines,
    CharacterRows,
    CodePointRows,
}

impl TextAs {
    /// How each line is held, if that is a list too.
    fn row(self) -> Option<Self> {
        match self {
            Self::CharacterRows => Some(Self::Characters),
            Self::CodePointRows => Some(Self::CodePoints),
            _ => None,
        }
    }

    fn has_lines(self) -> bool {
        self == Self::Lines || self.row().is_some()
    }
}

impl Spelling for TextAs {
    fn words(&self) -> [&'static str; 2] {
        let form = match self {
            Self::Characters => "characters",
            Self::CodePoints => "code points",
            Self::Lines => "lines",
            Self::CharacterRows => "rows of characters",
            Self::CodePointRows => "rows of code points",
        };
        ["text", form]
    }

    fn fits(&self, part: &Shape, at: Use) -> Option<Shape> {
        let is_of_use = !self.has_lines() || at.has_lines && at.side != Side::Input;
        let example = self.encode(&Value::Text("ab".to_owned()));
        (part.is_text() && is_of_use).then(|| Shape::of(&example))
    }

    fn encode(&self, part: &Value) -> Option<Value> {
        let text = part.text()?;
        let pieces: Vec<Value> = match self.has_lines() {
            true => text
                .split('\n')
                .map(|line| Value::Text(line.into()))
                .collect(),
            false => text.chars().map(|c| Value::Text(c.into())).collect(),
        };
        match (self, self.row()) {
            (Self::CodePoints, _) => Value::List(pieces).map_at(1, &|c| CodePoint.encode(c)),
            (_, Some(row)) => Value::List(pieces).map_at(1, &|line| row.encode(line)),
            _ => Some(Value::List(pieces)),
        }
    }

    fn decode(&self, part: &Value) -> Option<Value> {
        let piece = |item: &Value| {
            let piece = match (self, self.row()) {
                (Self::CodePoints, _) => CodePoint.decode(item)?,
                (_, Some(row)) => row.decode(item)?,
                _ => item.clone(),
            };
            let is_piece = |text: &&str| match self.has_lines() {
                true => !text.contains('\n'),
                false => text.parse::<char>().is_ok(),
            };
            piece.text().filter(is_piece).map(str::to_owned)
        };
        let pieces: Vec<String> = part.items()?.iter().map(piece).collect::<Option<_>>()?;
        Some(Value::Text(pieces.join(if self.has_lines() {
            "\n"
        } else {
            ""
        })))
    }

    /// Characters with separators between them are no longer the text.
    fn is_separable(&self) -> bool {
        *self == Self::CodePoints
    }
}
