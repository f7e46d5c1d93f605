//! Adds to a run what ranking needs: each submission's date, and where in git it is.

use std::collections::HashMap;
use std::env;
use std::path::Path;
use std::sync::OnceLock;

use crate::challenge::Catalog;
use crate::history::Dates;
use crate::outcome::{Event, Report, SubmissionReport, Ties, Timestamp};
use crate::submission::discovery::Entry;

pub struct Ranker {
    dates: Dates,
    /// By challenge, known once the run has started.
    deadlines: OnceLock<HashMap<String, Timestamp>>,
}

impl Ranker {
    /// `root` is the contest's. A lone file outside any contest is not looked for in git.
    pub fn new(entries: &[Entry], root: Option<&Path>, catalog: &Catalog) -> Self {
        let is_contest = root.is_some() || entries.iter().any(|entry| entry.challenge.is_some());
        let dates = match is_contest && !entries.is_empty() {
            true => Dates::of(entries, root.unwrap_or(Path::new(".")), catalog),
            false => Dates::default(),
        };
        let deadlines = OnceLock::new();
        Self { dates, deadlines }
    }

    /// Hands an event on, with a judged submission dated.
    pub fn relay(&self, event: Event, listener: &dyn Fn(Event)) {
        match event {
            Event::Started { challenges, .. } => {
                let closing =
                    (challenges.iter()).flat_map(|it| Some((it.name.clone(), it.closes?)));
                _ = self.deadlines.set(closing.collect());
                listener(event);
            }
            Event::Judged(submission) => {
                let mut submission = submission.clone();
                self.mark(&mut submission);
                listener(Event::Judged(&submission));
            }
            _ => listener(event),
        }
    }

    pub fn finish(&self, report: &mut Report, listener: &dyn Fn(Event)) {
        for submission in &mut report.submissions {
            self.mark(submission);
        }
        let here = env::current_dir().unwrap_or_default();
        let top = here.ancestors().find(|above| above.join(".git").exists());
        let below = top.and_then(|top| here.strip_prefix(top).ok());
        report.contest.working_folder =
            below.map(|it| it.display().to_string()).unwrap_or_default();
        let dates_matter = report.contest.scoring.ties == Ties::Earliest
            || self.deadlines.get().is_some_and(|all| !all.is_empty());
        if let Some(doubt) = self.dates.doubt.as_ref().filter(|_| dates_matter) {
            listener(Event::Warning(&format!(
                "some entries have no date, and lose every tie: {doubt}"
            )));
        }
    }

    fn mark(&self, submission: &mut SubmissionReport) {
        let closes = (self.deadlines.get()).and_then(|all| all.get(&submission.challenge));
        self.dates.mark(submission, closes.copied());
    }
}
