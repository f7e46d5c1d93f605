//! The flags that say where a report goes, and in which formats.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use super::destination::Destination;
use super::output;
use crate::outcome::Report;
use crate::report::{Format, recognise::is_replaceable};
use crate::submission::discovery::Entry;
use crate::submission::sidecar::Sidecar;
use crate::text::inputs::FileId;
use crate::text::name_of;

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct Publish {
    /// What to print
    #[arg(long, default_value = "text")]
    pub format: Format,
    /// Also write a report to a file; may be repeated
    #[arg(long = "report", value_name = "FORMAT=FILE", value_parser = format_and_file)]
    files: Vec<(Format, PathBuf)>,
    /// Let --report replace a file that is not one of the judge's reports in that format
    #[arg(long, requires = "files")]
    force: bool,
}

impl Publish {
    /// Refuses two reports for one file, and a report over a file that must be kept.
    pub fn check(&self) -> Result<()> {
        let mut earlier = Vec::new();
        for (format, path) in &self.files {
            let destination = self.destination(*format, path)?;
            let is_taken = earlier.iter().any(|it| destination.clashes_with(it));
            ensure!(!is_taken, "--report names {} twice", name_of(path));
            earlier.push(destination);
        }
        Ok(())
    }

    /// Refuses a report over a submission or its sidecar, whether or not it comes to be read.
    pub fn spare(&self, entries: &[Entry]) -> Result<()> {
        let id = |path: &PathBuf| FileId::of(&path.metadata().ok()?);
        for (_, path) in &self.files {
            if let Some(replaced) = Destination::find(path)?.file
                && let mut judged = entries.iter().flat_map(with_sidecar)
                && let Some(name) = judged.find(|it| id(it) == Some(replaced))
            {
                let name = name_of(&name);
                bail!("--report would overwrite {name}, which is being judged");
            }
        }
        Ok(())
    }

    /// Whether it makes a page, or saves a report from which one can be made.
    pub fn is_for_page(&self) -> bool {
        let mut saved = self.files.iter().map(|(format, _)| format);
        self.format == Format::Html || saved.any(|it| matches!(it, Format::Html | Format::Json))
    }

    /// Writes the report's files, and `prints` it too. A failure to do one does not stop the others.
    pub fn write(&self, report: &Report, prints: bool) -> Result<()> {
        let print = |out: &mut dyn Write| self.format.write(report, output::has_colour(), out);
        let printed = prints.then(|| output::print_with(&print));
        let save = |(format, path): &(Format, PathBuf)| {
            let destination = self.destination(*format, path)?;
            destination.write(&|out| format.write(report, false, out))
        };
        let saved = Vec::from_iter(self.files.iter().map(save));
        saved.into_iter().chain(printed).collect()
    }

    /// Refuses a file that has been read so far, and without `--force` any but an earlier report.
    fn destination(&self, format: Format, path: &Path) -> Result<Destination> {
        let (destination, name) = (Destination::find(path)?, name_of(path));
        ensure!(
            !destination.file.is_some_and(FileId::was_read),
            "--report would overwrite {name}, which this command reads; name another file"
        );
        if let Some(old) = destination.replaced().filter(|_| !self.force) {
            ensure!(
                is_replaceable(old, format).with_context(|| format!("cannot read {name}"))?,
                "--report would overwrite {name}, which is not one of the judge's reports in that format; \
                 name another file, or add --force"
            );
        }
        Ok(destination)
    }
}

/// The paths of an entry's source and of its sidecar.
pub fn with_sidecar(entry: &Entry) -> [PathBuf; 2] {
    [entry.path.clone(), Sidecar::path_for(&entry.path)]
}

fn format_and_file(text: &str) -> Result<(Format, PathBuf), String> {
    let advice = "give text, json, junit, markdown, html or github, then `=`, then a file";
    let parts = text.split_once('=').filter(|(_, file)| !file.is_empty());
    let (format, file) = parts.ok_or(advice)?;
    Ok((Format::from_str(format, true).or(Err(advice))?, file.into()))
}
