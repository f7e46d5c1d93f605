//! Makes a link its own test, for `judge import --keep-driver`.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use toml::Value;

use crate::case::Case;
use crate::challenge::streams::{Stderr, Stdin, Streams};
use crate::config::Config;
use crate::convention::Invocation;
use crate::exec::Limits;
use crate::permalink::Imported;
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
pub fn test_of(imported: &mut Imported, given: &Case, config: Config) -> Result<String> {
    let language = imported
        .language
        .context("the link's language is unknown, so it cannot be run; judge.toml can add it")?;
    if let Some(missing) = not_installed(language) {
        bail!(missing);
    }
    let workspace = Arc::new(Workspace::new(config, SandboxMode::Auto, vec![".".into()]));
    let program = |source: &[u8], streams: Streams| {
        let sidecar = toml_file::parse("the link's sidecar", &imported.sidecar)?;
        let submission = Submission {
            source: source.to_vec(),
            language: language.clone(),
            sidecar,
        };
        let mut program = Program::new("the link's code".to_owned(), submission, None, &workspace)?;
        program.streams = streams;
        anyhow::Ok(program)
    };
    let invocation = || Invocation::program(given.args.clone(), given.input.clone());
    let run = |program: &Program| program.run_once(invocation(), LIMITS);
    let (stdin, stderr) = (Stdin::File, Stderr::Ignored);
    let mut original = program(&imported.source, Streams { stdin, stderr })?;
    let mut first = run(&original)?;
    let succeeds = first.run.ending == Ending::Finished;
    // Some drivers print only there, as Go's `println` does.
    if succeeds && first.printed.is_empty() && !first.run.stderr.is_empty() {
        original.streams.stderr = Stderr::Output;
        first = run(&original)?;
    }
    let fails_after_printing =
        matches!(first.run.ending, Ending::Failed(_)) && !first.printed.is_empty();
    if !succeeds && !fails_after_printing {
        return Err(original.failure(&first.run));
    }
    ensure!(
        str::from_utf8(&first.printed).is_ok(),
        "the link's code prints bytes that are not UTF-8"
    );

    let would_pass = |other: &Captured| {
        let ends_well =
            other.run.ending == Ending::Finished || !succeeds && other.run.ending.has_answer();
        ends_well && other.printed.trim_ascii_end() == first.printed.trim_ascii_end()
    };
    let mut warnings = Vec::from_iter(workspace.runner()?.enforced().note.clone());
    if !would_pass(&run(&original)?) {
        warnings.push("two runs of the link's code differ, so it may fail its own test".to_owned());
    }
    if would_pass(&run(&program(b"", original.streams)?)?) {
        warnings.push("an empty source passes too, so the link does not test its code".to_owned());
    }
    imported.warnings.splice(..0, warnings);
    Ok(settings(given, &first, original.streams))
}

const OPENING: &str = "\
# The link's header and footer are in the sidecar. The output is what its code printed.
io = \"fixed\"
function = false
extras = \"free\"
stdin = \"file\"
";

fn settings(given: &Case, Captured { run, printed }: &Captured, streams: Streams) -> String {
    let mut text = OPENING.to_owned();
    if streams.stderr == Stderr::Output {
        text += "stderr = \"output\"\n";
    }
    if run.ending == Ending::Finished {
        text += "exit_status = \"zero\"\n";
    }
    let time_limit = (SLOWDOWN * run.usage.cpu.as_secs_f64()).ceil();
    if time_limit > USUAL_TIME_LIMIT {
        text += &format!("time_limit = {time_limit:.1}\n");
    }
    text += "\n[[case]]\nname = \"link\"\n";
    if !given.args.is_empty() {
        text += &format!("args = {}\n", Value::from(given.args.clone()));
    }
    if !given.input.is_empty() {
        text += &format!("input = {}\n", Value::from(given.input.as_str()));
    }
    let output = Value::from(String::from_utf8_lossy(printed).as_ref());
    text + &format!("output = {output}\n")
}
