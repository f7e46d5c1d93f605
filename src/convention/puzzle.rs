//! The conventions of a built-in puzzle, which names its own formats.

use super::input::{Channel, InputFormat, Start};
use super::observed::Source;
use super::output::{OutputFormat, Style};
use crate::outcome::Via;
use crate::reference::Puzzle;
use crate::reference::detection::Delivery;
use crate::submission::Declared;

/// The input formats for a channel that are each tried in full, the usual one first.
pub fn inputs(puzzle: &dyn Puzzle, declared: &Declared, channel: Channel) -> Vec<InputFormat> {
    let about = puzzle.about();
    let starts = match (channel, declared.input_format) {
        (_, Some(name)) if !about.input_formats.contains(&name) => {
            let mut inputs = other_inputs(puzzle, channel);
            inputs.retain(|input| input.puzzle_format() == Some(name));
            return inputs;
        }
        (Channel::Function, _) => vec![Start::PuzzleArguments(1), Start::PuzzleArguments(2)],
        (Channel::Program(Via::Argument), _) if !about.takes_argument => Vec::new(),
        (_, Some(name)) => vec![Start::Puzzle(name)],
        (_, None) => Vec::from_iter(about.input_formats.iter().copied().map(Start::Puzzle)),
    };
    let format = |start| InputFormat {
        is_deceptive: about.deceptive_input.map(Start::Puzzle).as_ref() == Some(&start),
        ..InputFormat::new(channel, start)
    };
    starts.into_iter().map(format).collect()
}

/// The rest of a channel's input formats, which are screened first.
pub fn other_inputs(puzzle: &dyn Puzzle, channel: Channel) -> Vec<InputFormat> {
    let suits = |delivery| match channel {
        Channel::Function => delivery == Delivery::Call,
        Channel::Program(Via::Stdin) => matches!(delivery, Delivery::Text | Delivery::Stdin),
        Channel::Program(Via::Argument) => matches!(delivery, Delivery::Text | Delivery::Arguments),
    };
    let formats = puzzle.other_formats().inputs.iter();
    let formats = formats.filter(|&&(_, delivery)| suits(delivery));
    Vec::from_iter(formats.map(|&(name, _)| InputFormat::new(channel, Start::Puzzle(name))))
}

/// The output formats for output in these places, the usual one first.
pub fn outputs(
    puzzle: &dyn Puzzle,
    (declared, is_flexible): (&Declared, bool),
    sources: &[Source],
) -> Vec<OutputFormat> {
    let styles = match (declared.output_format, &declared.output_words) {
        (Some(name), _) => vec![Style::Puzzle(name)],
        (_, Some(words)) => vec![Style::Learnt(vec![words.clone()])],
        _ if is_flexible => Vec::from_iter(puzzle.output_names().into_iter().map(Style::Puzzle)),
        _ => Vec::from_iter((puzzle.about().output_formats.iter().copied()).map(Style::Puzzle)),
    };
    let places = itertools::iproduct!(styles, sources);
    Vec::from_iter(places.map(|(style, &source)| OutputFormat::new(source, style)))
}
