//! Shows a run as it goes: a progress bar on a terminal, and each submission once it is judged.

use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use parking_lot::Mutex;

use super::output;
use crate::outcome::{Event, Report, Settings};
use crate::report::text::Page;
use crate::submission::discovery::Entry;

pub struct Live {
    bar: ProgressBar,
    printer: Option<Mutex<Printer>>,
}

struct Printer {
    page: Page,
    /// The first failure to print.
    result: Result<()>,
}

impl Live {
    /// Shows only progress.
    pub fn silent() -> Self {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} cases, {elapsed}");
        let bar =
            ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self {
            bar: bar.with_finish(ProgressFinish::AndClear),
            printer: None,
        }
    }

    /// Also prints the text report.
    pub fn printing(seed: u64, entries: &[Entry], settings: &Settings) -> Self {
        let paths = entries.iter().map(|entry| entry.path.to_string_lossy());
        let printer = Printer {
            page: Page::new(seed, paths, settings, output::has_colour()),
            result: Ok(()),
        };
        Self {
            printer: Some(Mutex::new(printer)),
            ..Self::silent()
        }
    }

    pub fn hear(&self, event: Event) {
        match event {
            Event::Started { challenges, cases } => {
                self.bar.set_length(cases);
                self.bar.reset();
                if !self.bar.is_hidden() {
                    self.bar.enable_steady_tick(Duration::from_millis(200));
                }
                self.print(|printer| {
                    printer.page.start(challenges);
                    String::new()
                });
            }
            Event::Advanced { cases } => self.bar.inc(cases),
            Event::Judged(entry) => self.print(|printer| printer.page.entry(entry)),
            Event::Warning(text) => self.pause(|| output::warn(text)),
            Event::RequiredPassed { .. } | Event::FailsAsItLastPassed(_) => {}
        }
    }

    /// Hides the bar while something else prints.
    pub fn pause<T>(&self, printing: impl FnOnce() -> T) -> T {
        self.bar.suspend(printing)
    }

    /// Prints a line of the caller's own above the bar.
    pub fn say(&self, line: &str) {
        self.print(|_| format!("{line}\n"));
    }

    /// Takes the bar away, and prints the closing lines.
    pub fn close(self, report: &Report) -> Result<()> {
        self.bar.finish_and_clear();
        self.print(|printer| printer.page.closing(report));
        self.printer.map_or(Ok(()), |it| it.into_inner().result)
    }

    fn print(&self, text: impl FnOnce(&mut Printer) -> String) {
        let Some(printer) = &self.printer else { return };
        let mut printer = printer.lock();
        let text = text(&mut printer);
        if printer.result.is_ok() {
            printer.result = self.pause(|| output::print(text));
        }
    }
}
