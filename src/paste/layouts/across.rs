//! A table on its side: a line of inputs over a line of outputs, each after its name.

use super::heads;
use crate::paste::lines::Paste;
use crate::paste::reading::{Attempt, Reading};
use crate::paste::split::{self, Sign};
use crate::paste::{kind, words};

pub fn read(paste: &Paste) -> Attempt {
    let mut lines = paste
        .lines
        .iter()
        .filter(|line| !words::is_rule(line.text()));
    let (Some(above), Some(below), None) = (lines.next(), lines.next(), lines.next()) else {
        return None;
    };
    let (inputs, outputs) = (cells(above.text()), cells(below.text()));
    let ([input_name, inputs @ ..], [output_name, outputs @ ..]) = (&inputs[..], &outputs[..])
    else {
        return None;
    };
    let names = [*input_name, *output_name].map(|name| name.trim_end_matches(':'));
    let is_table = inputs.len() > 2
        && inputs.len() == outputs.len()
        && inputs.iter().all(|input| kind::is_number(input))
        && heads::are_names(&names);
    is_table.then(|| {
        let mut reading = Reading::default();
        inputs
            .iter()
            .zip(outputs)
            .for_each(|(input, output)| reading.add(above.number, *input, *output));
        Ok(reading)
    })
}

fn cells(text: &str) -> Vec<&str> {
    let mut cells = split::cells(text, &Sign::Space.find(text));
    cells.retain(|cell| !["|", ":", "="].contains(cell) && !words::is_ellipsis(cell));
    cells
}
