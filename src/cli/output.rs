//! Everything that leaves the judge: results, warnings, files and the exit code.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result, bail};
use serde::Serialize;
use tempfile::{Builder, NamedTempFile};

use crate::outcome::{Report, Verdict};
use crate::report::{columns, json};
use crate::text::{name_of, odd_encoding};
use crate::visible;

/// How a command ended. A later one outranks an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Passed = 0,
    /// A contestant's program or output failed.
    Failed = 1,
    /// The judge could not do its job.
    Trouble = 2,
}

impl Exit {
    /// This, or else a pass.
    pub fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::Passed }
    }

    pub fn of(report: &Report) -> Self {
        let exits = report.submissions.iter().map(|entry| match entry.verdict {
            Verdict::Error => Self::Trouble,
            Verdict::Skipped if report.settings.skip_missing => Self::Passed,
            Verdict::Skipped => Self::Trouble,
            _ if entry.as_expected() => Self::Passed,
            _ => Self::Failed,
        });
        exits.max().unwrap_or(Self::Passed)
    }
}

/// The `--format` of the commands that have just two.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}

/// Writes something a piece at a time, so that it need not all be in memory.
pub type Content<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Writes a result to standard output.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    print_with(&|out| out.write_all(text.as_ref()))
}

pub fn print_with(content: Content) -> Result<()> {
    stream(io::stdout().lock(), content).context("cannot write to standard output")
}

/// Writes to an open stream. If nobody reads it any more, the verdict still stands.
pub fn stream(to: impl Write, content: Content) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, to);
    match content(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print_with(&|out| json::write(value, out))
}

/// Whether standard output is to have colour.
pub fn has_colour() -> bool {
    colored::control::SHOULD_COLORIZE.should_colorize()
}

/// Rows as lines, in aligned columns.
pub fn table<R: AsRef<[String]>>(rows: impl IntoIterator<Item = R>) -> String {
    columns::indented("", columns::lines(&Vec::from_iter(rows), &[]))
}

/// Writes a line to standard error. There is nowhere to report a failure to do so.
pub fn note(text: impl Display) {
    _ = writeln!(io::stderr(), "{}", visible::lines(text.to_string()));
}

/// An error is shown with its causes.
pub fn warn(text: impl Display) {
    note(format_args!("warning: {text:#}"));
}

/// Warns if an editor or a shell has marked a file whose bytes count.
pub fn warn_of_encoding(path: &Path, start: &[u8], how: &str) {
    if let Some(oddity) = odd_encoding(start) {
        warn(format!("{} {oddity}, and {how} as bytes", name_of(path)));
    }
}

static HAS_ERRED: AtomicBool = AtomicBool::new(false);

/// A command may go on after an error, but it then ends in trouble.
pub fn error(error: anyhow::Error) {
    HAS_ERRED.store(true, Relaxed);
    note(format_args!("error: {error:#}"));
}

/// Writes a file whole or not at all. One that is there is replaced, and hands on its permissions.
pub fn replace_file(path: &Path, content: Content) -> io::Result<()> {
    let file = draft(path, content)?;
    if let Ok(old) = path.metadata() {
        // Some file systems have no permissions to set.
        _ = file.as_file().set_permissions(old.permissions());
    }
    file.persist(path)?;
    Ok(())
}

/// Writes new files, each whole. If any of them exists, or cannot be written, none is left.
pub fn create_files<P: AsRef<Path>, C: AsRef<[u8]>>(files: &[(P, C)]) -> Result<()> {
    let paths = || files.iter().map(|(path, _)| path.as_ref());
    if let Some(path) = paths().find(|path| path.symlink_metadata().is_ok()) {
        bail!("{} already exists; nothing was written", name_of(path));
    }
    for (done, (path, content)) in files.iter().enumerate() {
        let path = path.as_ref();
        let written = draft(path, &|out| out.write_all(content.as_ref()))
            .and_then(|file| Ok(file.persist_noclobber(path)?));
        if let Err(error) = written {
            for path in paths().take(done) {
                _ = fs::remove_file(path);
            }
            return Err(error).with_context(|| cannot_write(path));
        }
    }
    Ok(())
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", name_of(path))
}

/// A temporary file beside `path`, with the permissions of an ordinary new file.
fn draft(path: &Path, content: Content) -> io::Result<NamedTempFile> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    fs::create_dir_all(&folder)?;
    let mode = std::os::unix::fs::PermissionsExt::from_mode(0o666);
    let mut file = Builder::new().permissions(mode).tempfile_in(folder)?;
    stream(file.as_file_mut(), content)?;
    Ok(file)
}

/// Prints the error, if there is one, and gives the exit code.
pub fn conclude(result: Result<Exit>) -> ExitCode {
    let exit = result.map_err(error).unwrap_or(Exit::Trouble);
    ExitCode::from(exit.max(Exit::Trouble.only_if(HAS_ERRED.load(Relaxed))) as u8)
}
