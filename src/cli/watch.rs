//! `judge run --watch`: judges again whenever a file changes.

use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use super::best;
use super::judging::{OpenSession, Scope};
use super::live::Live;
use super::output::{self, Exit};
use super::publish::Publish;
use crate::amount::counted;
use crate::challenge::{self, Challenge};
use crate::outcome::{Event, Report, Settings, SubmissionReport, Verdict};
use crate::report::labels::labels;
use crate::submission::sidecar::Sidecar;
use crate::text::name_of;

/// Looking costs little, and unlike a notification it follows any way of saving on any file system.
const LOOK_EVERY: Duration = Duration::from_millis(50);

const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

/// How many of a challenge's files are watched.
const MOST_FILES: usize = 1000;

/// Enough about each watched file to tell that it was saved.
type Stamps = Vec<(PathBuf, Option<[i64; 4]>)>;

/// What is remembered of a submission from round to round.
#[derive(Default)]
struct Memory {
    /// Of the challenge on which the rest was found.
    digest: Option<String>,
    score: Option<u64>,
    best: Option<u64>,
    /// Where the source of the best is kept.
    copy: Option<PathBuf>,
    /// The best that passed the required cases, and was saved over before the rest were done.
    best_unconfirmed: Option<u64>,
}

/// How a round ended.
enum Round {
    Judged(Box<Report>),
    /// A file changed; with the score, if a lone submission had passed its required cases by then.
    Overtaken(Option<u64>),
}

pub fn run(mut session: OpenSession, settings: &Settings, publish: &Publish) -> Result<Exit> {
    ensure!(
        session
            .entries
            .iter()
            .all(|entry| entry.path != Path::new("-")),
        "--watch needs a file, not standard input"
    );
    let mut memories: HashMap<String, Memory> = HashMap::new();
    let mut failing = None;
    let mut settings_read = stamp_all(session.settings_files());
    loop {
        let settings_now = stamp_all(session.settings_files());
        let reopened = if settings_now == settings_read {
            Ok(())
        } else {
            session.reopen()
        };
        if reopened.is_ok() {
            settings_read = settings_now;
        }
        let scope = session.scope.clone();
        let mut extra: Vec<PathBuf> = settings.against.iter().map(PathBuf::from).collect();
        for folder in scope.challenge_folders(&session.entries) {
            let found = scope
                .catalog
                .find(&Path::new(".").join(folder).to_string_lossy());
            extra.extend(found.iter().flat_map(Challenge::programs).cloned());
        }
        extra.extend(Vec::from_iter(
            extra.iter().map(|program| Sidecar::path_for(program)),
        ));
        extra.extend(session.settings_files());
        let before = stamps(&scope, &extra);
        let changed = AtomicBool::new(false);
        thread::scope(|threads| {
            threads.spawn(|| {
                while stamps(&scope, &extra) == before {
                    thread::sleep(LOOK_EVERY);
                }
                changed.store(true, Relaxed);
            });
            match reopened.and_then(|()| round(&mut session, settings, &mut failing, &changed)) {
                Ok(Round::Judged(report)) => {
                    let paths = report.submissions.iter().map(|entry| entry.path.as_str());
                    let labels = labels(paths, &report.challenges);
                    let lines = report.submissions.iter().map(|entry| {
                        let memory = memories.entry(entry.path.clone()).or_default();
                        let own = report
                            .challenges
                            .iter()
                            .find(|it| it.name == entry.challenge);
                        own.inspect(|challenge| memory.keep_to(&challenge.digest));
                        memory.update(entry, &labels[&entry.path], settings)
                    });
                    let said = output::print(lines.collect::<String>());
                    said.and(publish.save(&report))
                        .unwrap_or_else(|error| output::error(&error));
                }
                Ok(Round::Overtaken(score)) => {
                    if let (Some(score), [entry]) = (score, session.entries.as_slice()) {
                        memories
                            .entry(entry.path.to_string_lossy().into_owned())
                            .or_default()
                            .overtaken(score);
                    }
                    return;
                }
                Err(error) => output::error(&error),
            }
            output::note("watching for changes; Ctrl-C stops");
        });
        // An editor may take a moment to finish saving.
        thread::sleep(LOOK_EVERY);
        output::print(if io::stdout().is_terminal() {
            CLEAR_SCREEN
        } else {
            "\n"
        })?;
    }
}

/// Judges once. `failing` is the case to try first.
fn round(
    session: &mut OpenSession,
    settings: &Settings,
    failing: &mut Option<String>,
    changed: &AtomicBool,
) -> Result<Round> {
    session.entries = session.scope.entries()?;
    let live = Live::printing(session, settings);
    if let Some(case) = failing.as_ref().filter(|_| !settings.keep_going) {
        let narrowed = Settings {
            cases: vec![super::again::exactly(case)],
            ..settings.clone()
        };
        let report = session.run(&narrowed, changed, &|_| {})?;
        if report
            .submissions
            .iter()
            .any(|entry| entry.failure().is_some())
        {
            live.hear(Event::Started {
                challenges: &report.challenges,
                cases: 0,
            });
            report
                .submissions
                .iter()
                .for_each(|entry| live.hear(Event::Judged(entry)));
            return Ok(Round::Judged(Box::new(report)));
        }
    }
    let (passed_required, metric) = (OnceLock::new(), OnceLock::new());
    let is_alone = session.entries.len() == 1;
    let report = session.run(settings, changed, &|event| match event {
        Event::Started {
            challenges: [only], ..
        } => {
            _ = metric.set(only.metric);
            live.hear(event);
        }
        Event::RequiredPassed { cases, score } if is_alone => {
            _ = passed_required.set(score);
            live.say(&format!(
                "{}: {} pass; trying the stretch ones",
                counted(score, metric.get().copied().unwrap_or_default().unit()),
                counted(cases, "required case")
            ));
        }
        _ => live.hear(event),
    })?;
    if changed.load(Relaxed) {
        return Ok(Round::Overtaken(passed_required.into_inner()));
    }
    live.close(&report)?;
    *failing = report
        .submissions
        .first()
        .filter(|_| is_alone)
        .and_then(|entry| Some(entry.failure()?.name.clone()));
    Ok(Round::Judged(Box::new(report)))
}

impl Memory {
    /// Forgets the best if the challenge has changed, since that source may no longer pass.
    fn keep_to(&mut self, digest: &str) {
        if self
            .digest
            .replace(digest.to_owned())
            .is_some_and(|old| old != digest)
        {
            (self.best, self.best_unconfirmed, self.copy) = (None, None, None);
        }
    }

    fn overtaken(&mut self, score: u64) {
        self.score = Some(score);
        self.best_unconfirmed = self.best_unconfirmed.into_iter().chain([score]).min();
    }

    /// Takes in a new result, and says how its size compares.
    fn update(&mut self, entry: &SubmissionReport, label: &str, settings: &Settings) -> String {
        let change = match self.score.replace(entry.score) {
            Some(before) if before != entry.score => {
                format!(" ({:+})", entry.score as i64 - before as i64)
            }
            _ => String::new(),
        };
        let is_record =
            entry.verdict == Verdict::Pass && self.best.is_some_and(|best| entry.score < best);
        if entry.verdict == Verdict::Pass && self.best.is_none_or(|best| entry.score < best) {
            self.best = Some(entry.score);
            self.copy = best::keep(entry)
                .map_err(|error| output::warn(format_args!("{error:#}")))
                .ok();
        }
        let cases = if settings.narrowed() {
            " on these cases"
        } else {
            ""
        };
        let best = match self.best {
            Some(_) if is_record => format!("a new best{cases}"),
            Some(best) => format!("best passing{cases} so far: {best}"),
            None => "no pass so far".to_owned(),
        };
        let lower = self
            .best_unconfirmed
            .filter(|&lower| self.best.is_none_or(|best| lower < best));
        let lower = lower.map_or_else(String::new, |lower| {
            format!(" ({lower} passed the required cases)")
        });
        let copy = self
            .copy
            .as_ref()
            .map(|copy| format!("the best is kept in {}\n", name_of(copy)));
        let copy = copy.unwrap_or_default();
        format!(
            "{label}: {}{change}; {best}{lower}\n{copy}",
            counted(entry.score, entry.metric.unit())
        )
    }
}

fn stamps(scope: &Scope, extra: &[PathBuf]) -> Stamps {
    let entries = scope.entries().unwrap_or_default();
    let own = entries
        .iter()
        .flat_map(|entry| [entry.path.clone(), Sidecar::path_for(&entry.path)]);
    let folders = scope.challenge_folders(&entries);
    let walks = folders.iter().flat_map(|folder| {
        // That folder may be the working one, where logs and reports are written too.
        let is_own = |found: &walkdir::DirEntry| {
            found.depth() != 1 || challenge::is_own_file(found.file_name())
        };
        WalkDir::new(folder)
            .min_depth(usize::from(folder.is_dir()))
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_own)
            .flatten()
            .take(MOST_FILES)
    });
    stamp_all(
        own.chain(extra.iter().cloned())
            .chain(walks.map(walkdir::DirEntry::into_path)),
    )
}

fn stamp_all(paths: impl IntoIterator<Item = PathBuf>) -> Stamps {
    let stamp = |path: PathBuf| {
        let stamp = path.metadata().ok().map(|file| {
            [
                file.ino() as i64,
                file.len() as i64,
                file.ctime(),
                file.ctime_nsec(),
            ]
        });
        (path, stamp)
    };
    paths.into_iter().map(stamp).collect()
}
