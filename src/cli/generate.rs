//! `judge gen`.

use anyhow::Result;

use super::output;
use super::subject::{Root, drawn_seed, seed_parser};

/// Print a random input
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge gen hitori --size 9
  judge gen boggle --seed 7 --size 12")]
pub struct Args {
    /// A name or a folder
    challenge: String,
    /// The same seed gives the same input [default: a new one]
    #[arg(long, value_name = "N", value_parser = seed_parser())]
    seed: Option<u64>,
    /// The distance from S to E, the side of the grid, or the length of the word
    #[arg(long, value_name = "N")]
    size: Option<u32>,
    #[command(flatten)]
    root: Root,
}

pub fn run(args: Args) -> Result<()> {
    let plan = args.root.plan(&args.challenge, args.seed, false)?;
    let seed = args.seed.unwrap_or_else(drawn_seed);
    let input = plan.generate(seed, args.size)?;
    if args.seed.is_none() {
        output::note(format_args!("seed {seed}"));
    }
    output::print(input)
}
