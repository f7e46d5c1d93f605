//! `judge check`.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;

use super::output::{self, Exit, TextOrJson};
use super::subject::{Root, case_for, discreetly, seed_parser};
use crate::checker::{Check, Checking};
use crate::convention::Style;
use crate::outcome::Verdict;
use crate::reference::options::Flags;
use crate::report::text::check_lines;
use crate::submission::output_format_of;
use crate::text::{self, MIB, name_of};

/// Judge an output
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge check hitori puzzle.txt answer.txt
  judge check hitori example-1 cells.txt --as cells
  python3 a.py < map.txt | judge check desert map.txt -")]
pub struct Args {
    /// A name or a folder
    challenge: String,
    /// A file, or the name of one of the challenge's cases
    input: PathBuf,
    /// A file, or - for standard input
    output: PathBuf,
    /// The output's format; `judge list CHALLENGE` shows them
    #[arg(long = "as", value_name = "FORMAT")]
    output_format: Option<String>,
    #[command(flatten)]
    puzzle: Flags,
    /// Take a named case as the run with this seed gave it
    #[arg(long, value_name = "N", value_parser = seed_parser())]
    seed: Option<u64>,
    /// What to print
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    /// Show why an output fails a secret case
    #[arg(long)]
    reveal: bool,
    #[command(flatten)]
    root: Root,
}

pub fn run(args: Args) -> Result<Exit> {
    let stdin = Path::new("-");
    ensure!(
        args.input != stdin || args.output != stdin,
        "only one of INPUT and OUTPUT can be standard input"
    );
    let plan = args.root.plan(&args.challenge, args.seed, args.reveal)?;
    let style = match output_format_of("--as", &args.output_format, plan.challenge.puzzle())? {
        (Some(name), _) => Style::Puzzle(name),
        (_, Some(words)) => Style::Learnt(vec![words]),
        _ => Style::AsExpected,
    };
    let options = args.puzzle.read().map_err(anyhow::Error::msg)?;
    let case = case_for(&plan, &args.input, args.seed.is_some())?;
    let prepared = discreetly(plan.prepare(&case), &plan, args.reveal)?;
    let is_secret = !args.reveal && plan.challenge.rules.is_secret(&case.name);

    let checking = Checking {
        options,
        ..plan.checking()
    };
    let mut check = checking.start(prepared.task(&case), &style);
    let limit = plan.challenge.output_cap().unwrap_or(u64::MAX);
    let mut evidence = Vec::new();
    let (verdict, why) = if feed_file(&args.output, check.as_mut(), limit)? {
        let result = check.finish().with_context(|| case.origin.clone());
        let result = discreetly(result, &plan, args.reveal)?;
        if result.answer.is_some() {
            bail!("a decision cannot be judged from one output; use `judge run`");
        }
        match result.rejection {
            Some(_) if is_secret => {
                output::note("the case is secret; --reveal shows why it fails");
                (Verdict::Wrong, None)
            }
            Some(it) => {
                evidence = result.evidence;
                (Verdict::Wrong, Some((it.reason, it.message)))
            }
            None => (Verdict::Pass, None),
        }
    } else {
        let message = format!("the output is over {} MiB", limit / MIB);
        (Verdict::OutputLimit, Some(("limit.output", message)))
    };
    if let TextOrJson::Json = args.format {
        let (reason, message) = why.unzip();
        output::print_json(&json!({"verdict": verdict, "reason": reason, "message": message}))?;
    } else {
        output::print(check_lines(verdict, why, &evidence, output::has_colour()))?;
    }
    Ok(Exit::Failed.only_if(verdict != Verdict::Pass))
}

/// Feeds a file to a check for as long as that wants more. False if it is past the limit.
fn feed_file(path: &Path, check: &mut dyn Check, limit: u64) -> Result<bool> {
    let (mut file, _) = text::open(path)?;
    let (mut piece, mut total) = (vec![0; 128 << 10], 0);
    loop {
        let length = match file.read(&mut piece) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            read => read.with_context(|| format!("cannot read {}", name_of(path)))?,
        };
        if total == 0 {
            output::warn_of_encoding(path, &piece[..length], "outputs are judged");
        }
        total += length as u64;
        if total > limit {
            return Ok(false);
        }
        if length == 0 || check.feed(&piece[..length]).is_break() {
            return Ok(true);
        }
    }
}
