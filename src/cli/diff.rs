//! `judge diff`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::output::{self, Exit};
use crate::challenge::comparison::{Comparison, Kind};
use crate::checker::compare::compare;
use crate::outcome::settings::tolerance;
use crate::report;
use crate::text::{MIB, name_of, read_bytes};

const SIZE_LIMIT: u64 = 256 * MIB;

/// Compare two outputs, and show where they differ
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge diff expected.txt actual.txt
  python3 a.py | judge diff expected.txt - --checker exact
  judge diff expected.txt actual.txt --checker tokens --tolerance 1e-6")]
pub struct Args {
    /// The right output; - for standard input
    expected: PathBuf,
    /// The output to compare with it; - for standard input
    actual: PathBuf,
    /// What counts as the same
    #[arg(long, value_name = "KIND", default_value = "lines")]
    checker: Kind,
    /// How far a number may be off, absolutely or relatively, under tokens and json
    #[arg(long, value_name = "ERROR", value_parser = tolerance)]
    tolerance: Option<f64>,
    /// Take upper and lower case as the same
    #[arg(long)]
    ignore_case: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    ensure!(
        [&args.expected, &args.actual] != [Path::new("-"); 2],
        "only one of the two outputs can come from standard input"
    );
    ensure!(
        args.tolerance.is_none() || matches!(args.checker, Kind::Tokens | Kind::Json),
        "--tolerance needs --checker tokens or --checker json"
    );
    let how = Comparison {
        kind: args.checker,
        tolerance: args.tolerance,
        ignore_case: args.ignore_case,
        ..Comparison::default()
    };
    let expected = read_bytes(&args.expected, SIZE_LIMIT)?;
    let actual = read_bytes(&args.actual, SIZE_LIMIT)?;

    let compared = compare(&how, &expected, &actual);
    if matches!(compared, Ok(None)) {
        output::print("no difference\n")?;
        return Ok(Exit::Passed);
    }
    output::warn_of_encoding(&args.expected, &expected, "files are compared");
    output::warn_of_encoding(&args.actual, &actual, "files are compared");
    if let Some(mismatch) = compared.with_context(|| name_of(&args.expected))? {
        let colour = output::has_colour();
        let diff = report::diff::lines(&mismatch.diff, colour).join("\n");
        output::print(format!("{}\n\n{diff}\n", mismatch.message))?;
    }
    Ok(Exit::Failed)
}
