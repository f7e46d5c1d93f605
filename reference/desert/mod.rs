//! The desert: cross a map from S to E on five units of water, dying as often as you like.

mod check;
mod demo;
mod detect;
pub(super) mod directions;
mod fault;
mod generate;
mod history;
mod line;
mod map;
mod messages;
mod notation;
mod rules;
mod solve;
mod spelling;
mod steps;
mod translate;

use std::io::Write;
use std::time::Duration;

use super::detection::OtherFormats;
use super::puzzle::{About, Instance, Puzzle, PuzzleError, Rejection, Validator};
use super::reading::Reading;
use super::rng::Rng;
pub use directions::Directions;
use map::Map;
use notation::Notation;

/// The desert puzzle.
pub struct Desert;

impl Puzzle for Desert {
    fn about(&self) -> &'static About {
        &About {
            name: "desert",
            size_name: "distance",
            default_size: 11,
            input_formats: &["map"],
            deceptive_input: None,
            output_formats: &["attempts"],
            takes_functions: false,
            takes_argument: false,
            streams: true,
            takes_routes: true,
        }
    }

    fn parse(&self, text: &str) -> Result<Box<dyn Instance>, PuzzleError> {
        Ok(Box::new(Map::parse(text).map_err(PuzzleError::Malformed)?))
    }

    fn generate(&self, size: u32, rng: &mut Rng) -> Result<Box<dyn Instance>, PuzzleError> {
        Ok(Box::new(generate::random(size, rng)?))
    }

    fn other_formats(&self) -> &'static OtherFormats {
        &OtherFormats {
            learnt: Some(|words| words.parse::<Notation>().map(drop)),
            ..OtherFormats::NONE
        }
    }

    fn may_be_a_slip(&self, format: &str) -> bool {
        format
            .parse()
            .is_ok_and(|own: Notation| own.permutes_the_letters())
    }
}

impl Instance for Map {
    fn size(&self) -> u32 {
        self.distance() as u32
    }

    fn input(&self, _format: &str) -> String {
        String::from_utf8_lossy(self.text()).into_owned()
    }

    fn vary(&self, rng: &mut Rng) -> Box<dyn Instance> {
        Box::new(generate::turned(self, rng))
    }

    /// Every map can be won, as `solve` shows, and a validator needs nothing but the map.
    fn prove(&self, _budget: Duration) -> Result<(), PuzzleError> {
        Ok(())
    }

    fn solve(&self, budget: Duration, out: &mut dyn Write) -> Result<(), PuzzleError> {
        solve::solve(self, budget, out)
    }

    fn reject_as_demo(&self) -> Option<Rejection> {
        demo::triviality(self).map(|why| Rejection::new("desert.trivial-demo", why))
    }

    fn validator(&self, reading: Reading) -> Box<dyn Validator + '_> {
        Box::new(check::Check::new(self, reading))
    }

    fn detector(&self, formats: &[String], reading: Reading) -> Box<dyn Validator + '_> {
        let notations = formats.iter().filter_map(|words| words.parse().ok());
        Box::new(detect::Detector::new(self, notations.collect(), reading))
    }

    fn excerpt(&self, rows: usize, columns: usize) -> Option<(String, String)> {
        self.window(rows, columns)
    }
}
