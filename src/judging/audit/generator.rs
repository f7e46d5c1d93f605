//! Checks that a generator's input depends on its seed, and on nothing else.

use anyhow::{Result, bail};

use crate::judging::prepare::Plan;

/// The seeds are fixed, so that a sound generator never fails by chance.
const REPEATED_SEEDS: u64 = 3;
const VARIED_SEEDS: u64 = 20;

pub fn check(plan: &Plan) -> Result<()> {
    const FAULT: &str = "the generator ignores its seed";
    if plan.challenge.generator.is_none() {
        return Ok(());
    }
    let (mut first, mut varies) = (None, false);
    for seed in 1..=VARIED_SEEDS {
        let input = plan.generate(seed, None)?;
        if seed <= REPEATED_SEEDS && plan.generate(seed, None)? != input {
            bail!(
                "{FAULT}: given {seed} twice, it printed two different inputs, so no failure could be reproduced"
            );
        }
        varies |= *first.get_or_insert_with(|| input.clone()) != input;
        if varies && seed >= REPEATED_SEEDS {
            return Ok(());
        }
    }
    bail!("{FAULT}: it printed the same input for each of {VARIED_SEEDS} seeds")
}
