//! `judge try`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::value_parser;

use super::output::{self, Exit};
use super::subject::Root;
use crate::amount;
use crate::challenge::Stdin;
use crate::convention::Source;
use crate::exec::Limits;
use crate::judging::try_out;
use crate::outcome::settings::{LARGEST_MEMORY_LIMIT, Words, flag_words, seconds};
use crate::program::{Captured, Ending, Program, SandboxMode, Workspace, describe, not_installed};
use crate::submission::sidecar::SOURCE_LIMIT;
use crate::submission::{Submission, score};
use crate::text::{MIB, name_of, read_bytes};
use crate::visible;

/// The most bytes of input, and of output.
const STREAM_LIMIT: u64 = 64 * MIB;

/// Run a file once in the sandbox, and show what it prints
///
/// A program gets the ARGs and this command's standard input. A function gets the ARGs as values.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo 5 | judge try a.py
  judge try f.js '[1,2,3]' 2
  judge try a.pl --flags=-p < input.txt
  judge try a.sh -- -x        an ARG that looks like a flag")]
pub struct Args {
    /// The source
    file: PathBuf,
    /// Its arguments
    #[arg(value_name = "ARG", allow_negative_numbers = true)]
    args: Vec<String>,
    /// The language [default: by the sidecar or the extension]
    #[arg(long, value_name = "LANGUAGE")]
    lang: Option<String>,
    /// Flags for the interpreter or the compiler [default: the sidecar's]
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, value_parser = flag_words)]
    flags: Option<Words>,
    /// CPU time
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: f64,
    /// Memory
    #[arg(long, value_name = "MIB", default_value = "1024", value_parser = value_parser!(u64).range(1..=LARGEST_MEMORY_LIMIT))]
    memory_limit: u64,
    /// Whether to confine it
    #[arg(long, default_value = "auto", value_name = "MODE")]
    sandbox: SandboxMode,
    #[command(flatten)]
    root: Root,
}

pub fn run(args: Args) -> Result<Exit> {
    let program = program(&args)?;
    let limits = Limits {
        cpu: Duration::from_secs_f64(args.time_limit),
        memory: args.memory_limit * MIB,
        output: Some(STREAM_LIMIT),
    };
    let captured = try_out(&program, &args.args, input(&args.file)?, limits)?;
    show(&captured)?;

    let Captured { run, .. } = captured;
    let (submission, language) = (&program.submission, &program.submission.language);
    let bytes = score::count(&submission.source, Some(language)).bytes;
    let extra = submission.sidecar.extra_bytes(&submission.source, language);
    let notes = [run.stderr.as_str(), run.note.unwrap_or_default()];
    for note in notes.into_iter().filter(|note| !note.is_empty()) {
        output::note(note);
    }
    if let Some(cause) = run.machine_fault.filter(|_| run.ending != Ending::Finished) {
        bail!(cause);
    }
    let (name, kind) = (&language.name, run.loaded.map_or("", |_| " function"));
    let (size, seconds) = (amount::size(bytes, extra), run.usage.cpu.as_secs_f64());
    output::note(format_args!("{name}{kind}, {size}, {seconds:.3} s"));
    if run.ending != Ending::Finished {
        let words = describe::words(&run.ending);
        output::note(format_args!("{} {words}", program.title));
    }
    Ok(Exit::Failed.only_if(run.ending != Ending::Finished))
}

fn program(args: &Args) -> Result<Program> {
    let (config, path) = (args.root.config()?, &args.file);
    let source = read_bytes(path, SOURCE_LIMIT)?;
    let mut submission = Submission::new(path, source, args.lang.as_deref(), &config)?;
    if let Some(missing) = not_installed(&submission.language) {
        bail!(missing);
    }
    if let Some(flags) = &args.flags {
        submission.sidecar.flags.clone_from(flags);
    }
    let hidden = path.ancestors().take(2).map(Path::to_owned);
    let workspace = Arc::new(Workspace::new(config, args.sandbox, hidden.collect()));
    if let Some(note) = &workspace.runner()?.enforced.note {
        output::warn(note);
    }
    let function = submission.sidecar.function.clone();
    let mut program = Program::new(name_of(path), submission, function, &workspace)?;
    program.streams.stdin = Stdin::File;
    Ok(program)
}

/// What is piped in. Nobody is asked to type, since the source may well read nothing.
fn input(source: &Path) -> Result<String> {
    let standard = Path::new("-");
    if source == standard || io::stdin().is_terminal() {
        return Ok(String::new());
    }
    let (reading, done) = mpsc::channel::<()>();
    thread::spawn(move || {
        if done.recv_timeout(Duration::from_secs(2)) == Err(RecvTimeoutError::Timeout) {
            output::note("waiting for standard input to end; for none, add </dev/null");
        }
    });
    let piped = read_bytes(standard, STREAM_LIMIT)?;
    drop(reading);
    String::from_utf8(piped).context("standard input is not UTF-8")
}

/// Writes what it printed, and then what it returned: a string as its text, and the rest as JSON.
fn show(Captured { run, printed }: &Captured) -> Result<()> {
    let mut shown = printed.clone();
    let end_line = |shown: &mut Vec<u8>| {
        if shown.last().is_some_and(|&last| last != b'\n') {
            shown.push(b'\n');
        }
    };
    let observed = run.observed(printed);
    let returned = (run.returned.as_ref()).filter(|own| own.json != "null" || printed.is_empty());
    if let Some(text) = returned.and_then(|_| observed.text(Source::Returned)) {
        end_line(&mut shown);
        shown.extend([&text[..], b"\n"].concat());
    }
    // A stranger's output must not drive a terminal, but a pipe gets it byte for byte.
    if io::stdout().is_terminal() {
        end_line(&mut shown);
        shown = visible::lines(shown).into_bytes();
    }
    output::print(shown)
}
