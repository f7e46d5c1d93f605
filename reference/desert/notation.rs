//! A way to write turns that no list of formats could name, as far as it is known yet.
//!
//! It is written out in plain words, which a report shows and a sidecar can pin:
//! `steps as marks, ^ for up, > for right, the amount first, the line "Oops." between attempts`.

use std::fmt;
use std::str::FromStr;

use super::directions::Direction;
use super::steps::Steps;
use crate::visible::excerpt;

const AMOUNT_FIRST: &str = "the amount first";
const POSITIVE_DROPS: &str = "a positive amount drops";
const PUNCTUATION: &str = "punctuation ";
const NO_LINE: &str = "nothing between attempts";
const LINE: [&str; 2] = [", the line \"", "\" between attempts"];

/// One way to write turns and attempts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notation {
    pub steps: Steps,
    /// What stands for each direction, once it has been met.
    pub marks: [Option<String>; 4],
    /// The characters that have been passed over, and so can never be marks.
    pub punctuation: String,
    pub amount_first: bool,
    pub positive_drops: bool,
    /// The line after each death's map, once there has been one. An empty line stands for none.
    pub between: Option<String>,
}

impl Notation {
    fn of(steps: Steps) -> Self {
        Self {
            steps,
            marks: Default::default(),
            punctuation: String::new(),
            amount_first: false,
            positive_drops: false,
            between: None,
        }
    }

    /// Those that a program may be using before anything is known of it, the likeliest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let choices = [(false, false), (false, true), (true, false), (true, true)];
        (choices.into_iter()).flat_map(|(amount_first, positive_drops)| {
            Steps::all().map(move |steps| Self {
                amount_first,
                positive_drops,
                ..Self::of(steps)
            })
        })
    }

    pub fn has_all_marks(&self) -> bool {
        self.marks.iter().all(Option::is_some)
    }

    /// Whether its marks are `U`, `D`, `L` and `R`, and one stands for another's direction.
    pub fn permutes_the_letters(&self) -> bool {
        let is_of =
            |mark: &str, own: Direction| mark.eq_ignore_ascii_case(&own.letter().to_string());
        let is_letter = |mark| Direction::ALL.into_iter().any(|own| is_of(mark, own));
        self.known_marks().all(|(mark, _)| is_letter(mark))
            && self.known_marks().any(|(mark, own)| !is_of(mark, own))
    }

    /// Each mark that is known, with its direction.
    pub fn known_marks(&self) -> impl Iterator<Item = (&str, Direction)> {
        let marks = self.marks.iter().zip(Direction::ALL);
        marks.filter_map(|(mark, direction)| Some((mark.as_deref()?, direction)))
    }

    /// This notation with a new mark for each direction that has none, the likeliest first.
    pub fn with_mark(&self, mark: &str) -> Vec<Self> {
        let mut free = Direction::ALL.to_vec();
        free.retain(|&direction| self.marks[direction as usize].is_none());
        free.sort_by_key(|&direction| Some(direction) != Direction::suggested_by(mark));
        let marked = |direction: Direction| {
            let mut notation = self.clone();
            notation.marks[direction as usize] = Some(mark.to_owned());
            notation
        };
        free.into_iter().map(marked).collect()
    }

    /// Takes in one clause, unless it is not one of those that `fmt` writes.
    fn read_clause(&mut self, clause: &str) -> Option<()> {
        match (clause, clause.strip_prefix(PUNCTUATION)) {
            (AMOUNT_FIRST, _) => self.amount_first = true,
            (POSITIVE_DROPS, _) => self.positive_drops = true,
            (NO_LINE, _) => self.between = Some(String::new()),
            (_, Some(characters)) if !characters.contains(' ') => {
                self.punctuation = characters.to_owned();
            }
            _ => {
                let (mark, name) = clause.split_once(" for ")?;
                let direction = Direction::ALL.into_iter().find(|own| own.name() == name)?;
                let is_new = !mark.is_empty() && self.known_marks().all(|known| known.0 != mark);
                self.marks[direction as usize] = Some(is_new.then(|| mark.to_owned())?);
            }
        }
        Some(())
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.steps)?;
        for (mark, direction) in self.known_marks() {
            write!(f, ", {mark} for {}", direction.name())?;
        }
        // Once every mark is known, only the map's own characters still have to be named.
        let is_open = !self.punctuation.is_empty() && !self.has_all_marks();
        if is_open || self.punctuation.contains(['.', '#']) {
            write!(f, ", {PUNCTUATION}{}", self.punctuation)?;
        }
        if self.amount_first {
            write!(f, ", {AMOUNT_FIRST}")?;
        }
        if self.positive_drops {
            write!(f, ", {POSITIVE_DROPS}")?;
        }
        match self.between.as_deref() {
            None => Ok(()),
            Some("") => write!(f, ", {NO_LINE}"),
            Some(line) => write!(f, "{}{line}{}", LINE[0], LINE[1]),
        }
    }
}

impl FromStr for Notation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let refuse = |clause| {
            format!(
                "cannot read `{}`; expected `attempts`, or words such as `steps as marks, ^ for up, {AMOUNT_FIRST}`",
                excerpt(clause, 60)
            )
        };
        let with_line = text.strip_suffix(LINE[1]);
        let with_line = with_line.and_then(|start| start.split_once(LINE[0]));
        let mut clauses = with_line.map_or(text, |(start, _)| start).split(", ");
        let first = clauses.next().unwrap_or_default();
        let steps = Steps::all().find(|steps| steps.to_string() == first);
        let mut notation = Self::of(steps.ok_or_else(|| refuse(first))?);
        notation.between = with_line.map(|(_, line)| line.to_owned());
        for clause in clauses {
            notation.read_clause(clause).ok_or_else(|| refuse(clause))?;
        }
        Ok(notation)
    }
}
