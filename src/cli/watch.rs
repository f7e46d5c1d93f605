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
use itertools::chain;
use walkdir::{DirEntry, WalkDir};

use super::live::Live;
use super::output::{self, Exit};
use super::publish::{Publish, with_sidecar};
use super::session::{OpenSession, Scope};
use super::{best, options};
use crate::amount::counted;
use crate::challenge::{self, Challenge};
use crate::config::Config;
use crate::outcome::{Event, Report, Settings, SubmissionReport, Verdict};
use crate::report::labels::labels;
use crate::submission::sidecar::Sidecar;
use crate::text::name_of;
use crate::visible;

/// Looking costs little, and unlike a notification it follows any way of saving on any file system.
const LOOK_EVERY: Duration = Duration::from_millis(50);

const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

/// How many of a challenge's files are watched.
const MOST_FILES: usize = 1000;

/// Enough about each watched file to tell that it was saved.
type Stamps = Vec<(PathBuf, Option<(u64, u64, i64, i64)>)>;

/// What is remembered of a submission from round to round.
#[derive(Default)]
struct Memory {
    /// Of the challenge on which the rest was found.
    digest: Option<String>,
    best: Option<u64>,
    /// Where the source of the best is kept.
    copy: Option<PathBuf>,
    /// The best that passed the required cases, and was saved over before the rest were done.
    best_unfinished: Option<u64>,
}

pub fn run(mut session: OpenSession, publish: &Publish) -> Result<Exit> {
    let is_piped = session.entries.iter().any(|entry| entry.path == *"-");
    ensure!(!is_piped, "--watch needs a file, not standard input");
    let mut rounds = Rounds::default();
    let mut settings_read = stamp_all(settings_files(&session.scope));
    loop {
        let settings_now = stamp_all(settings_files(&session.scope));
        let mut reopened = Ok(());
        if settings_now != settings_read {
            let anew = OpenSession::find(session.options, &session.scope.paths);
            reopened = anew.map(|anew| (session, settings_read) = (anew, settings_now));
        }
        let (scope, extra) = (session.scope.clone(), other_files(&session));
        let before = stamps(&scope, &extra);
        let changed = AtomicBool::new(false);
        thread::scope(|threads| {
            threads.spawn(|| {
                while stamps(&scope, &extra) == before {
                    thread::sleep(LOOK_EVERY);
                }
                changed.store(true, Relaxed);
            });
            let played = reopened.and_then(|()| rounds.play(&mut session, &changed));
            if let Ok(Some(report)) = played.map_err(output::error) {
                let printed = output::print(rounds.compare(&report, &session.options.settings));
                (printed.and(publish.write(&report, false))).unwrap_or_else(output::error);
            }
            if !changed.load(Relaxed) {
                output::note("watching for changes; Ctrl-C stops");
            }
        });
        // An editor may take a moment to finish saving.
        thread::sleep(LOOK_EVERY);
        let is_terminal = io::stdout().is_terminal();
        output::print(if is_terminal { CLEAR_SCREEN } else { "\n" })?;
    }
}

/// Where the contest's settings are, or would be if they were written now.
fn settings_files(scope: &Scope) -> Vec<PathBuf> {
    let folders = chain(scope.root.as_deref(), [Path::new(".")]);
    folders.map(Config::path_in).collect()
}

/// What is watched besides the entries and their challenges' folders.
fn other_files(session: &OpenSession) -> Vec<PathBuf> {
    let settings = &session.options.settings;
    let mut programs = Vec::from_iter(chain(&settings.against, &settings.valid).map(PathBuf::from));
    for folder in session.scope.challenge_folders(&session.entries) {
        let folder = Path::new(".").join(folder);
        let found = session.scope.catalog.find(&folder.to_string_lossy());
        programs.extend(found.iter().flat_map(Challenge::programs).cloned());
    }
    let sidecars = Vec::from_iter(programs.iter().map(|it| Sidecar::path_for(it)));
    [programs, sidecars, settings_files(&session.scope)].concat()
}

/// What lasts from one round to the next.
#[derive(Default)]
struct Rounds {
    /// By path.
    memories: HashMap<String, Memory>,
    /// The case to try first.
    failing: Option<String>,
}

impl Rounds {
    /// Judges once. There is no report if a file changes first.
    fn play(&mut self, session: &mut OpenSession, changed: &AtomicBool) -> Result<Option<Report>> {
        session.entries = session.scope.entries()?;
        let (settings, live) = (&session.options.settings, Live::printing(session));
        if let Some(case) = self.failing.as_ref().filter(|_| !settings.keep_going) {
            let mut narrowed = settings.clone();
            narrowed.cases = vec![options::exactly(case)];
            let report = session.run(&narrowed, changed, &|_| {}, &|_| {})?;
            if report.submissions.iter().any(|it| it.failure().is_some()) {
                live.print(|page| page.entries(&report));
                return Ok(Some(report));
            }
        }
        let (passed_required, is_alone) = (OnceLock::new(), session.entries.len() == 1);
        let listener = |event: Event| match event {
            Event::RequiredPassed { cases, score } if is_alone => live.print(|page| {
                _ = passed_required.set(score);
                let metric = page.challenges.first().map(|it| it.metric);
                let size = counted(score, metric.unwrap_or_default().unit());
                let cases = counted(cases, "required case");
                format!("{size}: {cases} pass; trying the stretch ones\n")
            }),
            Event::FailsAsItLastPassed(how) if is_alone => {
                live.print(|_| visible::excerpt(how, 200) + "; trying other conventions\n");
            }
            _ => live.hear(event),
        };
        let report = session.run(settings, changed, &listener, &|_| {})?;
        if changed.load(Relaxed) {
            if let (Some(&score), [entry]) = (passed_required.get(), &session.entries[..]) {
                let path = entry.path.to_string_lossy().into_owned();
                let best = &mut self.memories.entry(path).or_default().best_unfinished;
                *best = chain(*best, [score]).min();
            }
            return Ok(None);
        }
        live.close(&report)?;
        let lone = report.submissions.first().filter(|_| is_alone);
        self.failing = lone.and_then(|entry| Some(entry.failure()?.name.clone()));
        Ok(Some(report))
    }

    /// Says how each size compares with the earlier ones.
    fn compare(&mut self, report: &Report, settings: &Settings) -> String {
        let paths = report.submissions.iter().map(|entry| entry.path.as_str());
        let (labels, mut lines) = (labels(paths, &report.challenges), String::new());
        for entry in &report.submissions {
            let memory = self.memories.entry(entry.path.clone()).or_default();
            let digest = (entry.challenge_in(&report.challenges)).map(|it| it.digest.clone());
            // On a challenge that has changed, the best source may no longer pass.
            if memory.digest.is_some() && memory.digest != digest {
                *memory = Memory::default();
            }
            memory.digest = digest;
            lines += &memory.update(entry, &labels[&entry.path], settings);
        }
        lines
    }
}

impl Memory {
    /// Takes in a new result, and says how its size compares with the best pass.
    fn update(&mut self, entry: &SubmissionReport, label: &str, settings: &Settings) -> String {
        let before = self.best.or(self.best_unfinished).unwrap_or(entry.score);
        let change = match entry.score as i64 - before as i64 {
            0 => String::new(),
            change => format!(" ({change:+})"),
        };
        let beats_best = |best: Option<u64>, score| best.is_none_or(|best| score < best);
        let is_best = entry.verdict == Verdict::Pass && beats_best(self.best, entry.score);
        let is_record = is_best && self.best.is_some();
        if is_best {
            self.best = Some(entry.score);
            self.copy = best::keep(entry).map_err(output::warn).ok();
        }
        let is_narrowed = settings.narrowed();
        let cases = if is_narrowed { " on these cases" } else { "" };
        let best = match self.best {
            Some(_) if is_record => format!("a new best{cases}"),
            Some(best) => format!("best passing{cases} so far: {best}"),
            None => "no pass so far".to_owned(),
        };
        let size = counted(entry.score, entry.metric.unit());
        let mut said = format!("{label}: {size}{change}; {best}");
        if let Some(lower) = self.best_unfinished.filter(|&it| beats_best(self.best, it)) {
            said += &format!(" ({lower} passed the required cases)");
        }
        if let Some(copy) = &self.copy {
            said += &format!("\nthe best is kept in {}", name_of(copy));
        }
        said + "\n"
    }
}

fn stamps(scope: &Scope, extra: &[PathBuf]) -> Stamps {
    let entries = scope.entries().unwrap_or_default();
    let own = entries.iter().flat_map(with_sidecar);
    let folders = scope.challenge_folders(&entries);
    let walks = folders.iter().flat_map(|folder| {
        // That folder may be the working one, where logs and reports are written too.
        let is_own = |it: &DirEntry| it.depth() != 1 || challenge::is_own_file(it.file_name());
        WalkDir::new(folder)
            .min_depth(usize::from(folder.is_dir()))
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_own)
            .flatten()
            .take(MOST_FILES)
    });
    let walked = walks.map(DirEntry::into_path);
    stamp_all(chain!(own, extra.iter().cloned(), walked))
}

fn stamp_all(paths: impl IntoIterator<Item = PathBuf>) -> Stamps {
    let stamp = |path: PathBuf| {
        let file = path.metadata().ok();
        let stamp = file.map(|it| (it.ino(), it.len(), it.ctime(), it.ctime_nsec()));
        (path, stamp)
    };
    paths.into_iter().map(stamp).collect()
}
