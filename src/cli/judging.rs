//! The flags that say how to judge, shared by the commands that run submissions.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, bail, ensure};
use clap::builder::RangedU64ValueParser;
use clap::value_parser;
use itertools::{Itertools, chain};

use super::again;
use super::ranking::Ranker;
use super::subject::{Root, cores, draw_seed, seconds, seed_parser};
use crate::challenge::many_outputs::MOST_REPEATS;
use crate::challenge::{self, Catalog, Challenge, LARGEST_MEMORY_LIMIT, Overrides};
use crate::config::Config;
use crate::judging::{Judged, Request, Session, judge_earlier, unentered};
use crate::outcome::{Event, Report, Settings, Shard, SubmissionReport};
use crate::program::{SandboxMode, Workspace};
use crate::report::leaderboard;
use crate::submission::discovery::{self, Entry, discover};
use crate::text::name_of;

#[derive(clap::Args)]
pub struct Judging {
    /// The challenge [default: the folder under submissions/]
    #[arg(short, long, value_name = "NAME|DIR")]
    pub challenge: Option<String>,
    /// The language [default: by the sidecar or the extension]
    #[arg(long, value_name = "LANGUAGE")]
    pub lang: Option<String>,
    /// The seed of the random cases [default: the contest's, or a new one]
    #[arg(long, value_name = "N", value_parser = seed_parser())]
    pub seed: Option<u64>,
    /// How many programs to run at once [default: one a core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// CPU time a case [default: the challenge's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<f64>,
    /// Memory a case [default: the challenge's]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u64).range(1..=LARGEST_MEMORY_LIMIT))]
    pub memory_limit: Option<u64>,
    /// Make the stretch cases required
    #[arg(long)]
    pub strict: bool,
    /// Take the outputs that are not written down from this ungolfed version
    #[arg(long, value_name = "FILE")]
    pub against: Option<String>,
    /// A function that gets the inputs and an output, and says whether that is right
    #[arg(long, value_name = "FILE")]
    valid: Option<String>,
    /// For random outputs: run each case N times; all outputs must be right, and must vary
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::from(2..=MOST_REPEATS as u64))]
    repeat: Option<usize>,
    /// A function to call in the answer's place, which calls the answer as f
    #[arg(long, value_name = "CODE", allow_hyphen_values = true)]
    driver: Option<String>,
    /// Whether to confine programs
    #[arg(long, default_value = "auto", value_name = "MODE")]
    pub sandbox: SandboxMode,
    #[command(flatten)]
    pub root: Root,
    /// Whether the report may become the contest's page, which lists every challenge.
    #[arg(skip)]
    pub lists_unentered: bool,
    /// Whether a contest with no entry yet has a report all the same.
    #[arg(skip)]
    pub may_be_empty: bool,
    /// A seed is drawn only once, however often the settings are read.
    #[arg(skip)]
    drawn: OnceLock<u64>,
}

/// A session, and what its runs have in common.
pub struct OpenSession<'a> {
    flags: &'a Judging,
    pub session: Session,
    pub seed: u64,
    /// Whether the seed was chosen rather than drawn.
    pub is_seeded: bool,
    pub entries: Vec<Entry>,
    pub shard: Option<Shard>,
    pub scope: Scope,
    /// Whether the whole contest was searched, and has no entry.
    pub is_new_contest: bool,
}

/// Where the entries and their challenges are looked for.
#[derive(Clone)]
pub struct Scope {
    paths: Vec<PathBuf>,
    root: Option<PathBuf>,
    pub catalog: Catalog,
    challenge: Option<String>,
}

impl Scope {
    /// The entries that are there now.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        let mut entries = discover(&self.paths, self.root.as_deref())?;
        if self.challenge.is_none() {
            discovery::place_by_name(&mut entries, &self.catalog);
        }
        Ok(entries)
    }

    /// The challenge on which a submission was judged, as the run's flags change it.
    pub fn challenge_of(&self, entry: &SubmissionReport, settings: &Settings) -> Result<Challenge> {
        let catalog = self.catalog.with(Overrides::of(settings));
        match &self.challenge {
            Some(named) => catalog.find(named),
            None => catalog.of_contest(&entry.challenge),
        }
    }

    /// Whether any challenge may have entries here, so that one without is one that nobody solved.
    fn is_whole_contest(&self) -> bool {
        let is_part = |path: &PathBuf| {
            let real = path.canonicalize().unwrap_or_default();
            let named = real.file_name().unwrap_or_default().to_string_lossy();
            let mut above = real.ancestors().skip(1).take(2);
            !real.is_dir()
                || self.catalog.path(&named).is_some()
                || above.any(|folder| folder.ends_with(discovery::FOLDER))
        };
        self.challenge.is_none() && !self.paths.iter().all(is_part)
    }

    /// The folders that these entries' challenges may be in.
    pub fn challenge_folders(&self, entries: &[Entry]) -> BTreeSet<PathBuf> {
        let names =
            (entries.iter()).filter_map(|it| self.challenge.as_ref().or(it.challenge.as_ref()));
        let under_root = names.unique().filter_map(|name| self.catalog.path(name));
        chain(under_root, self.challenge.iter().map(PathBuf::from)).collect()
    }
}

impl Judging {
    pub fn settings(&self) -> Settings {
        Settings {
            strict: self.strict,
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            lang: self.lang.clone(),
            against: self.against.clone(),
            valid: self.valid.clone(),
            repeat: self.repeat,
            driver: self.driver.clone(),
            ..Settings::default()
        }
    }

    /// Finds the entries at these paths, or else the contest's, and gets ready to judge them.
    pub fn open(&self, paths: &[PathBuf]) -> Result<OpenSession<'_>> {
        let config = self.root.config()?;
        let may_be_empty = self.may_be_empty && paths.is_empty() && self.challenge.is_none();
        let paths = match paths {
            [] => match self.usual_folder(&config) {
                // Git keeps no empty folder, so a new contest may have no submissions/ at all.
                Err(_) if may_be_empty && config.root.is_some() => Vec::new(),
                folder => vec![folder?],
            },
            _ => paths.to_vec(),
        };
        let mut entries = discover(&paths, config.root.as_deref())?;
        if entries.is_empty() && may_be_empty {
            let mut session = self.open_for(config, paths, entries, None)?;
            session.is_new_contest = true;
            return Ok(session);
        }
        let names = paths.iter().take(3).map(|path| name_of(path)).join(", ");
        ensure!(!entries.is_empty(), "nothing to judge in {names}");

        let are_homeless = |entries: &[Entry]| {
            (entries.iter()).all(|entry| entry.challenge.is_none() && !entry.linked)
        };
        let is_here = || are_homeless(&entries) && challenge::is_challenge(Path::new("."));
        let challenge = (self.challenge.clone()).or_else(|| is_here().then(|| ".".to_owned()));
        if challenge.is_none() {
            discovery::place_by_name(&mut entries, &config.catalog);
            ensure!(
                !are_homeless(&entries),
                "which challenge is {} for? Name it with -c: {}, or a folder",
                name_of(&entries[0].path),
                config.catalog.names().iter().take(8).join(", ")
            );
        }
        self.open_for(config, paths, entries, challenge)
    }

    /// Gets ready to judge these entries, which were found at `paths`.
    pub fn open_for(
        &self,
        config: Config,
        paths: Vec<PathBuf>,
        entries: Vec<Entry>,
        challenge: Option<String>,
    ) -> Result<OpenSession<'_>> {
        if let Some(name) = &self.lang {
            config.languages.find(name)?;
        }
        let chosen = self.seed.or(config.seed);
        let seed = match chosen.or(self.drawn.get().copied()) {
            Some(seed) => seed,
            None => draw_seed().map(|seed| *self.drawn.get_or_init(|| seed))?,
        };
        let scope = Scope {
            paths,
            root: config.root.clone(),
            catalog: config.catalog.clone(),
            challenge,
        };
        let hidden = Vec::from_iter(chain!(
            entries
                .iter()
                .filter_map(|it| Some(it.path.parent()?.to_owned())),
            scope.paths.clone(),
            chain(&self.against, &self.valid).map(PathBuf::from),
            scope.challenge_folders(&entries),
            scope.catalog.folder.clone()
        ));
        let jobs = self.jobs.map_or_else(cores, usize::from);
        let session = Session::new(Workspace::new(config, self.sandbox, hidden), seed, jobs)?;
        Ok(OpenSession {
            flags: self,
            session,
            seed,
            is_seeded: chosen.is_some(),
            entries,
            shard: None,
            scope,
            is_new_contest: false,
        })
    }

    /// `submissions/`, here or at the contest's root; with `-c`, only that challenge's part.
    fn usual_folder(&self, config: &Config) -> Result<PathBuf> {
        let here = env::current_dir()?;
        let upwards = |root: &PathBuf| match here.strip_prefix(root) {
            Ok(below) => below.iter().map(|_| "..").collect(),
            Err(_) => root.clone(),
        };
        let bases = chain([PathBuf::new()], config.root.iter().map(upwards));
        let mut folders = bases.map(|base| base.join(discovery::FOLDER));
        let Some(folder) = folders.find(|folder| folder.is_dir()) else {
            bail!(
                "nothing to judge: there is no submissions/ folder; name a file, as in `judge run a.py -c hitori`"
            );
        };
        let part = (self.challenge.as_ref()).and_then(|name| Path::new(name).file_name());
        Ok(part.map_or(folder.clone(), |name| folder.join(name)))
    }
}

impl OpenSession<'_> {
    /// Reads the contest's settings again.
    pub fn reopen(&mut self) -> Result<()> {
        *self = self.flags.open(&self.scope.paths)?;
        Ok(())
    }

    /// Where the contest's settings are, or would be if they were written now.
    pub fn settings_files(&self) -> Vec<PathBuf> {
        let folders = chain(self.scope.root.as_deref(), [Path::new(".")]);
        folders.map(Config::path_in).collect()
    }

    pub fn run(
        &mut self,
        settings: &Settings,
        abandoned: &AtomicBool,
        listener: &(dyn Fn(Event) + Sync),
        witness: &(dyn Fn(Judged) + Sync),
    ) -> Result<Report> {
        let (flags, seed) = (self.flags, self.seed);
        let again = again::Flags {
            challenge: flags.challenge.as_deref(),
            root: flags.root.root.as_deref(),
            sandbox: flags.sandbox,
            trust: flags.root.trust,
        };
        let ranker = Ranker::new(
            &self.entries,
            self.scope.root.as_deref(),
            &self.scope.catalog,
        );
        let mut report = self.session.run(Request {
            entries: &self.entries,
            challenge: self.scope.challenge.as_deref(),
            settings,
            shard: self.shard.clone(),
            again: &|entry| again::command(&again, settings, seed, entry),
            abandoned,
            witness,
            listener: &|event| ranker.relay(event, listener),
        })?;
        ranker.finish(&mut report, listener);
        if self.is_new_contest || self.scope.is_whole_contest() {
            report.contest.challenges = Vec::from_iter(self.scope.catalog.names_on_disk());
            if flags.lists_unentered {
                // Another shard may hold a challenge's entries.
                let all = self.shard.as_ref().map(|_| self.scope.entries());
                let all = all.transpose()?;
                let entries = all.as_ref().unwrap_or(&self.entries);
                report.contest.unentered =
                    unentered(&self.scope.catalog, entries, settings, listener);
                // Without the history, the page says what its charts cover.
                if !settings.narrowed() {
                    let root = self.scope.root.as_deref().unwrap_or(Path::new("."));
                    _ = judge_earlier(&mut self.session, &mut report, root);
                }
            }
        }
        report.standings = leaderboard::standings(&report);
        Ok(report)
    }
}
