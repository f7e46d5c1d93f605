//! Shows a run as it goes: a progress bar on a terminal, and each submission once it is judged.

use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use parking_lot::Mutex;

use super::output;
use super::session::OpenSession;
use crate::outcome::{Event, Report};
use crate::report::text::Page;

pub struct Live {
    bar: ProgressBar,
    page: Option<Mutex<Page>>,
    /// The first failure to print.
    failure: OnceLock<anyhow::Error>,
}

/// A progress bar that leaves no trace when it is dropped.
pub fn bar(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar());
    let bar = ProgressBar::new(0).with_style(style);
    bar.with_finish(ProgressFinish::AndClear)
}

impl Live {
    /// Shows only progress.
    pub fn silent() -> Self {
        Self {
            bar: bar("{bar:30} {pos}/{len} cases, {elapsed}"),
            page: None,
            failure: OnceLock::new(),
        }
    }

    /// Also prints the text report.
    pub fn printing(session: &OpenSession) -> Self {
        let paths = (session.entries.iter()).map(|it| it.path.display().to_string());
        let (is_verbose, colour) = (session.options.settings.verbose, output::has_colour());
        let mut live = Self::silent();
        live.page = Some(Page::new(session.seed, paths.collect(), is_verbose, colour).into());
        live
    }

    pub fn hear(&self, event: Event) {
        match event {
            Event::Started { challenges, cases } => {
                self.bar.set_length(cases);
                self.bar.reset();
                if !self.bar.is_hidden() {
                    self.bar.enable_steady_tick(Duration::from_millis(200));
                }
                self.page.iter().for_each(|it| it.lock().start(challenges));
            }
            Event::Advanced { cases } => self.bar.inc(cases),
            Event::Judged(entry) => self.print(|page| page.entry(entry)),
            Event::Warning(text) => self.bar.suspend(|| output::warn(text)),
            Event::RequiredPassed { .. } | Event::FailsAsItLastPassed(_) => {}
        }
    }

    /// Takes the bar away, and prints the closing lines.
    pub fn close(self, report: &Report) -> Result<()> {
        self.bar.finish_and_clear();
        self.print(|page| page.closing(report));
        self.failure.into_inner().map_or(Ok(()), Err)
    }

    /// Prints above the bar.
    pub fn print(&self, text: impl FnOnce(&mut Page) -> String) {
        if let (Some(page), None) = (&self.page, self.failure.get())
            && let Err(error) = self.bar.suspend(|| output::print(text(&mut page.lock())))
        {
            _ = self.failure.set(error);
        }
    }
}
