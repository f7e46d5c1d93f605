//! Checks that the words in a sidecar name formats that these cases have.

use anyhow::{Result, bail};

use super::conventions::Conventions;
use super::input::InputFormat;
use crate::text::toml_file::nearest;
use crate::visible::excerpt;

impl Conventions<'_> {
    pub fn check_pins(&self) -> Result<()> {
        let (declared, mut inputs) = (self.declared, self.first_inputs());
        let fits = |input: &InputFormat| !self.outputs(input).is_empty();
        match (&declared.input_words, &declared.output_words) {
            (Some(pin), _) if inputs.is_empty() => {
                let known = self.all_inputs(None);
                refuse(
                    "input_format",
                    pin,
                    known.iter().filter_map(InputFormat::words),
                )
            }
            (_, None) => Ok(()),
            (input_pin, Some(pin)) => {
                if input_pin.is_none() && !inputs.iter().any(fits) {
                    inputs = self.all_inputs(None);
                }
                let known = inputs.iter().take(50).flat_map(|own| self.all_outputs(own));
                match inputs.iter().any(fits) {
                    true => Ok(()),
                    false => refuse("output_format", pin, known.filter_map(|own| own.words())),
                }
            }
        }
    }
}

fn refuse(key: &str, pin: &str, known: impl Iterator<Item = String>) -> Result<()> {
    let (known, shown) = (Vec::from_iter(known), excerpt(pin, 60));
    match nearest(pin, known.iter().map(String::as_str)) {
        Some(near) => {
            bail!("`{key}`: these cases have no format `{shown}`; the nearest is `{near}`")
        }
        None => bail!("this challenge takes no `{key}`"),
    }
}
