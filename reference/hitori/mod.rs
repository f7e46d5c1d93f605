//! The Hitori puzzle: shade cells until no number repeats in a row or a column.

mod check;
mod formats;
mod generate;
mod grid;
mod nogoods;
mod other_formats;
mod parse;
mod problem;
mod rules;
mod search;
mod small;
mod solve;
mod walls;
mod words;

use std::io::Write;
use std::time::Duration;

use super::detection::OtherFormats;
use super::puzzle::{About, Instance, Puzzle, PuzzleError, Validator};
use super::reading::Reading;
use super::rng::Rng;
use grid::MAX_SIZE;
use problem::Problem;

/// The Hitori puzzle.
pub struct Hitori;

impl Puzzle for Hitori {
    fn about(&self) -> &'static About {
        &About {
            name: "hitori",
            size_name: "n",
            default_size: 6,
            input_formats: formats::INPUTS,
            deceptive_input: Some("digits"),
            output_formats: formats::OUTPUTS,
            takes_functions: true,
            takes_argument: true,
            streams: false,
            takes_routes: false,
        }
    }

    fn parse(&self, text: &str) -> Result<Box<dyn Instance>, PuzzleError> {
        let grid = parse::grid(text).map_err(PuzzleError::Malformed)?;
        Ok(Box::new(Problem::new(grid)))
    }

    fn generate(&self, size: u32, rng: &mut Rng) -> Result<Box<dyn Instance>, PuzzleError> {
        match size as usize {
            n @ 1..=MAX_SIZE => Ok(Box::new(Problem::new(generate::grid(n, rng)))),
            _ => Err(PuzzleError::Malformed(format!(
                "a Hitori's size runs from 1 to {MAX_SIZE}, not {size}"
            ))),
        }
    }

    fn other_formats(&self) -> &'static OtherFormats {
        &other_formats::FORMATS
    }
}

impl Instance for Problem {
    fn size(&self) -> u32 {
        self.grid.n as u32
    }

    fn input(&self, format: &str) -> String {
        other_formats::input(&self.grid, format)
    }

    fn arguments(&self) -> Vec<serde_json::Value> {
        vec![self.grid.rows().collect(), self.grid.n.into()]
    }

    fn vary(&self, rng: &mut Rng) -> Box<dyn Instance> {
        Box::new(Self::new(self.grid.disguised(rng)))
    }

    fn prove(&self, budget: Duration) -> Result<(), PuzzleError> {
        self.only_solution(budget).map(drop)
    }

    fn solve(&self, budget: Duration, out: &mut dyn Write) -> Result<(), PuzzleError> {
        let shading = self.only_solution(budget)?;
        Ok(out.write_all(formats::answer(&self.grid, &shading).as_bytes())?)
    }

    fn validator(&self, reading: Reading) -> Box<dyn Validator + '_> {
        Box::new(check::Check::new(self, reading.format))
    }
}
