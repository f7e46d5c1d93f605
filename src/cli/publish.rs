//! The flags that say where a report goes, and in which formats.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use super::destination::Destination;
use super::output;
use crate::outcome::Report;
use crate::report::{Format, recognise};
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
        let destinations = self.destinations()?;
        for (done, destination) in destinations.iter().enumerate() {
            if (destinations[..done].iter()).any(|earlier| earlier.clashes_with(destination)) {
                bail!("--report names {} twice", name_of(&destination.name));
            }
            self.spare_others(destination, self.files[done].0)?;
        }
        Ok(())
    }

    /// Refuses a report over a submission or its sidecar, whether or not it comes to be read.
    pub fn spare(&self, entries: &[Entry]) -> Result<()> {
        let destinations = self.destinations()?;
        let replaced = Vec::from_iter(destinations.iter().filter_map(|found| found.file));
        if replaced.is_empty() {
            return Ok(());
        }
        let is_replaced = |path: &PathBuf| {
            let file = path.metadata().ok().as_ref().and_then(FileId::of);
            file.is_some_and(|file| replaced.contains(&file))
        };
        if let Some(path) = entries.iter().flat_map(with_sidecar).find(is_replaced) {
            let name = name_of(&path);
            bail!("--report would overwrite {name}, which is being judged");
        }
        Ok(())
    }

    /// Whether it makes a page, or saves a report from which one can be made.
    pub fn is_for_page(&self) -> bool {
        let mut saved = self.files.iter().map(|(format, _)| format);
        self.format == Format::Html || saved.any(|it| matches!(it, Format::Html | Format::Json))
    }

    /// Prints the report and saves it. A failure to do one does not stop the others.
    pub fn write(&self, report: &Report) -> Result<()> {
        let colour = output::has_colour();
        let printed = output::print_with(&|out| self.format.write(report, colour, out));
        self.save(report).and(printed)
    }

    /// Writes the report's files.
    pub fn save(&self, report: &Report) -> Result<()> {
        let save = |(format, path): &(Format, PathBuf)| {
            let destination = Destination::find(path)?;
            self.spare_others(&destination, *format)?;
            destination.write(&|out| format.write(report, false, out))
        };
        let results: Vec<Result<()>> = self.files.iter().map(save).collect();
        results.into_iter().collect()
    }

    /// Refuses a file that has been read so far, and without `--force` any but an earlier report.
    fn spare_others(&self, destination: &Destination, format: Format) -> Result<()> {
        let name = name_of(&destination.name);
        ensure!(
            !destination.file.is_some_and(FileId::was_read),
            "--report would overwrite {name}, which this command reads; name another file"
        );
        let Some(path) = destination.replaced().filter(|_| !self.force) else {
            return Ok(());
        };
        ensure!(
            recognise::is_replaceable(path, format)
                .with_context(|| format!("cannot read {name}"))?,
            "--report would overwrite {name}, which is not one of the judge's reports in that format; \
             name another file, or add --force"
        );
        Ok(())
    }

    fn destinations(&self) -> Result<Vec<Destination>> {
        (self.files.iter().map(|(_, path)| Destination::find(path))).collect()
    }
}

/// The paths of an entry's source and of its sidecar.
pub fn with_sidecar(entry: &Entry) -> [PathBuf; 2] {
    [entry.path.clone(), Sidecar::path_for(&entry.path)]
}

fn format_and_file(text: &str) -> Result<(Format, PathBuf), String> {
    let parts = text.split_once('=').filter(|(_, file)| !file.is_empty());
    let parsed =
        parts.and_then(|(format, file)| Some((Format::from_str(format, true).ok()?, file.into())));
    parsed.ok_or_else(|| {
        "give text, json, junit, markdown, html or github, then `=`, then a file".to_owned()
    })
}
