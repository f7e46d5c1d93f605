//! Makes a link its own test, for `judge import --keep-driver`.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::challenge::{Stderr, Stdin, Streams};
use crate::config::Config;
use crate::convention::Invocation;
use crate::exec::Limits;
use crate::permalink::{Imported, line};
use crate::program::{Captured, Ending, Executor, Program, SandboxMode, Workspace, not_installed};
use crate::submission::Submission;
use crate::text::{MIB, toml_file};

/// The sites allow a minute too, and less output.
const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    memory: 1024 * MIB,
    output: Some(MIB),
};

/// A shorter version may be this many times slower than the link's, or take the usual time limit.
const SLOWDOWN: f64 = 4.0;
const USUAL_TIME_LIMIT: f64 = 5.0;

/// Runs the link's code as its site would, and expects what it prints. Gives the text of
/// `challenge.toml`, and adds any doubts about it to the import's warnings.
pub fn test_of(imported: &mut Imported, config: Config) -> Result<String> {
    let unknown = "the link's language is unknown, so it cannot be run; judge.toml can add it";
    let (language, given) = (imported.language.context(unknown)?, &imported.answer);
    if let Some(missing) = not_installed(language) {
        bail!(missing);
    }
    let workspace = Arc::new(Workspace::new(config, SandboxMode::Auto, vec![".".into()]));
    let program = |source: &[u8], streams: Streams| {
        let submission = Submission {
            source: source.to_vec(),
            language: language.clone(),
            sidecar: toml_file::parse("the link's sidecar", &imported.sidecar)?,
        };
        let mut program = Program::new("the link's code".to_owned(), submission, None, &workspace)?;
        program.streams = streams;
        anyhow::Ok(program)
    };
    let invocation = || Invocation::program(given.arguments.clone(), given.input.clone());
    let run = |program: &Program| program.run_once(invocation(), LIMITS);
    let (stdin, stderr) = (Stdin::File, Stderr::Ignored);
    let mut original = program(&given.code, Streams { stdin, stderr })?;
    let mut first = run(&original)?;
    let succeeds = first.run.ending == Ending::Finished;
    // Some drivers print only there, as Go's `println` does.
    if succeeds && first.printed.is_empty() && !first.run.stderr.is_empty() {
        original.streams.stderr = Stderr::Output;
        first = run(&original)?;
    }
    let has_failed = matches!(first.run.ending, Ending::Failed(_));
    if !succeeds && (!has_failed || first.printed.is_empty()) {
        return Err(original.failure(&first.run));
    }
    let output = str::from_utf8(&first.printed).ok();
    let output = output.context("the link's code prints bytes that are not UTF-8")?;

    let would_pass = |other: &Captured| {
        let ends_well =
            other.run.ending == Ending::Finished || !succeeds && other.run.ending.has_answer();
        ends_well && other.printed.trim_ascii_end() == first.printed.trim_ascii_end()
    };
    let mut warnings = Vec::from_iter(workspace.runner()?.enforced.note.clone());
    if !would_pass(&run(&original)?) {
        warnings.push("two runs of the link's code differ, so it may fail its own test".to_owned());
    }
    if would_pass(&run(&program(b"", original.streams)?)?) {
        warnings.push("an empty source passes too, so the link does not test its code".to_owned());
    }
    imported.warnings.splice(..0, warnings);

    let time_limit = (SLOWDOWN * first.run.usage.cpu.as_secs_f64()).ceil();
    let settings = [
        Some(OPENING.to_owned()),
        (original.streams.stderr == Stderr::Output).then(|| line("stderr", "output")),
        succeeds.then(|| line("exit_status", "zero")),
        (time_limit > USUAL_TIME_LIMIT).then(|| line("time_limit", time_limit)),
        Some("\n[[case]]\nname = \"link\"\n".to_owned()),
        (!given.arguments.is_empty()).then(|| line("args", given.arguments.clone())),
        (!given.input.is_empty()).then(|| line("input", given.input.as_str())),
        Some(line("output", output)),
    ];
    Ok(settings.into_iter().flatten().collect())
}

const OPENING: &str = "\
# The link's header and footer are in the sidecar. The output is what its code printed.
io = \"fixed\"
function = false
extras = \"free\"
stdin = \"file\"
";
