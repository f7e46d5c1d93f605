//! `judge solve`.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::subject::{INPUT_LIMIT, Root, case_for, discreetly, seed_parser};
use crate::case::Expected;
use crate::challenge::prepared::PreparedCase;
use crate::outcome::settings::seconds;
use crate::reference::{self, DEFAULT_BUDGET, PuzzleError};
use crate::text::{name_of, read_text};

/// Print the reference answer
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo MISSISSIPPI | judge solve boggle
  judge solve hitori puzzle.txt example-1
  judge gen desert --size 12 | judge solve desert")]
pub struct Args {
    /// A name or a folder
    challenge: String,
    /// Files, or names of the challenge's cases
    #[arg(default_value = "-")]
    inputs: Vec<PathBuf>,
    /// How long to search for each answer [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<f64>,
    /// Take a named case as the run with this seed gave it
    #[arg(long, value_name = "N", value_parser = seed_parser())]
    seed: Option<u64>,
    /// Print the answers to secret cases too
    #[arg(long)]
    reveal: bool,
    #[command(flatten)]
    root: Root,
}

pub fn run(args: Args) -> Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    let solved = solve_all(&args, &mut out);
    let flushed = out.flush().map_err(|it| PuzzleError::Write(it).into());
    let done = solved.and(flushed);
    done.or_else(|error| match error.downcast_ref() {
        Some(PuzzleError::Write(cause)) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
        Some(PuzzleError::Write(cause)) => bail!("cannot write to standard output: {cause}"),
        _ => Err(error),
    })
}

fn solve_all(args: &Args, out: &mut dyn Write) -> Result<()> {
    let budget = (args.time_limit).map_or(DEFAULT_BUDGET, Duration::from_secs_f64);
    let catalog = args.root.config()?.catalog;
    let is_built_in = catalog.built_in && catalog.path(&args.challenge).is_none();
    let puzzle = reference::puzzle(&args.challenge).filter(|_| is_built_in);
    let mut loaded = None;
    for (number, input) in args.inputs.iter().enumerate() {
        if number > 0 {
            writeln!(out).map_err(PuzzleError::Write)?;
        }
        // Loading a challenge costs as much as fifty small puzzles, and a file needs none of it.
        if let Some(puzzle) = puzzle
            && let text = read_text(input, INPUT_LIMIT)
            && !text.as_ref().is_err_and(|error| error.is::<io::Error>())
        {
            let instance = puzzle.parse(&text?).with_context(|| name_of(input))?;
            (instance.solve(budget, out)).with_context(|| name_of(input))?;
            continue;
        }
        let plan = match &loaded {
            Some(plan) => plan,
            None => loaded.insert(args.root.plan(&args.challenge, args.seed, args.reveal)?),
        };
        let case = case_for(plan, input, args.seed.is_some())?;
        ensure!(
            args.reveal || !plan.challenge.rules.is_secret(&case.name),
            "the case {} is secret; --reveal prints its answer",
            case.name
        );
        let prepared = discreetly(plan.prepare(&case), plan, args.reveal)?;
        answer(prepared.task(&case), budget, out).with_context(|| case.origin.clone())?;
    }
    Ok(())
}

fn answer(task: PreparedCase, budget: Duration, out: &mut dyn Write) -> Result<(), PuzzleError> {
    match (task.instance, task.expected) {
        (Some(instance), _) => instance.solve(budget, out),
        (_, Expected::Outputs(outputs)) => {
            let text = outputs.first().map_or("", String::as_str);
            let line = text.strip_suffix('\n').unwrap_or(text);
            Ok(writeln!(out, "{line}")?)
        }
        (_, Expected::Decision(side)) => Ok(writeln!(out, "{side}")?),
        (_, Expected::Missing) => Err(PuzzleError::Unsolved(
            "the challenge has no `reference` to solve it".to_owned(),
        )),
    }
}
