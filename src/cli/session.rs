//! Finds the entries to judge, and adds to their report what the contest and git know.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, ensure};
use itertools::{Itertools, chain};

use super::options::Options;
use super::subject::{cores, drawn_seed};
use crate::challenge::{self, Catalog};
use crate::config::Config;
use crate::history::{Dates, Repository};
use crate::judging::{Judged, Request, Session, judge_earlier, unentered};
use crate::outcome::{Event, Report, Settings, Shard, SubmissionReport, Ties};
use crate::program::Workspace;
use crate::report::leaderboard::Leaderboard;
use crate::submission::discovery::{self, Entry, discover};
use crate::text::name_of;

/// Is shown each submission whose cases have just been run.
pub type Witness<'a> = &'a (dyn Fn(&Judged) + Sync);

/// A session, and what its runs have in common.
pub struct OpenSession<'a> {
    pub options: &'a Options,
    session: Session,
    pub seed: u64,
    /// Whether the seed was chosen rather than drawn.
    pub is_seeded: bool,
    pub entries: Vec<Entry>,
    /// The files that a pull request may not change, which end the report.
    pub refused: Vec<SubmissionReport>,
    pub shard: Option<Shard>,
    pub scope: Scope,
    /// Whether the whole contest was searched, and has no entry.
    pub is_new_contest: bool,
}

/// Where the entries and their challenges are looked for.
#[derive(Clone)]
pub struct Scope {
    pub paths: Vec<PathBuf>,
    pub root: Option<PathBuf>,
    pub catalog: Catalog,
    pub challenge: Option<String>,
}

impl Scope {
    pub fn new(config: &Config, paths: Vec<PathBuf>) -> Self {
        Self {
            paths,
            root: config.root.clone(),
            catalog: config.catalog.clone(),
            challenge: None,
        }
    }

    /// The entries that are there now.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        let mut entries = discover(&self.paths, self.root.as_deref())?;
        if self.challenge.is_none() {
            discovery::place_by_name(&mut entries, &self.catalog);
        }
        Ok(entries)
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
        let named = self.challenge.as_ref();
        let names = entries
            .iter()
            .flat_map(|it| named.or(it.challenge.as_ref()));
        let under_root = names.unique().filter_map(|name| self.catalog.path(name));
        chain(under_root, named.map(PathBuf::from)).collect()
    }
}

/// `submissions/`, here or at the contest's root; with `-c`, only that challenge's part.
fn usual_folder(config: &Config, challenge: Option<&str>) -> Result<PathBuf> {
    let here = env::current_dir()?;
    let upwards = |root: &PathBuf| match here.strip_prefix(root) {
        Ok(below) => below.iter().map(|_| "..").collect(),
        Err(_) => root.clone(),
    };
    let bases = chain([PathBuf::new()], config.root.iter().map(upwards));
    let mut folders = bases.map(|base| base.join(discovery::FOLDER));
    let mut folder = folders.find(|folder| folder.is_dir()).context(
        "nothing to judge: there is no submissions/ folder; name a file, as in `judge run a.py -c hitori`",
    )?;
    folder.extend(challenge.and_then(|name| Path::new(name).file_name()));
    Ok(folder)
}

impl<'a> OpenSession<'a> {
    /// Finds the entries at these paths, or else the contest's, and gets ready to judge them.
    pub fn find(options: &'a Options, paths: &[PathBuf]) -> Result<Self> {
        let (config, named) = (options.setup.root.config()?, options.challenge.as_deref());
        let may_be_empty = options.may_be_empty && paths.is_empty() && named.is_none();
        let mut scope = Scope::new(&config, paths.to_vec());
        if paths.is_empty() {
            match usual_folder(&config, named) {
                // Git keeps no empty folder, so a new contest may have no submissions/ at all.
                Err(_) if may_be_empty && config.root.is_some() => {}
                folder => scope.paths.push(folder?),
            }
        }
        let mut entries = discover(&scope.paths, config.root.as_deref())?;
        let is_empty = entries.is_empty();
        let names = scope.paths.iter().take(3).map(|it| name_of(it)).join(", ");
        ensure!(may_be_empty || !is_empty, "nothing to judge in {names}");

        let is_homeless = |entry: &Entry| entry.challenge.is_none() && !entry.linked;
        let are_homeless = |entries: &[Entry]| !is_empty && entries.iter().all(is_homeless);
        let is_here = || are_homeless(&entries) && challenge::is_challenge(Path::new("."));
        scope.challenge = named.or_else(|| is_here().then_some(".")).map(Into::into);
        if scope.challenge.is_none() {
            discovery::place_by_name(&mut entries, &config.catalog);
            ensure!(
                !are_homeless(&entries),
                "which challenge is {} for? Name it with -c: {}, or a folder",
                name_of(&entries[0].path),
                config.catalog.names().iter().take(8).join(", ")
            );
        }
        let mut session = Self::new(options, config, scope, entries)?;
        session.is_new_contest = is_empty;
        Ok(session)
    }

    /// Gets ready to judge these entries.
    pub fn new(
        options: &'a Options,
        config: Config,
        scope: Scope,
        entries: Vec<Entry>,
    ) -> Result<Self> {
        let (settings, setup) = (&options.settings, &options.setup);
        if let Some(name) = &settings.lang {
            config.languages.find(name)?;
        }
        let chosen = setup.seed.or(config.seed);
        let seed = chosen.unwrap_or_else(drawn_seed);
        let folders = entries.iter().filter_map(|entry| entry.path.parent());
        let hidden = Vec::from_iter(chain!(
            folders.map(Path::to_owned),
            scope.paths.clone(),
            chain(&settings.against, &settings.valid).map(PathBuf::from),
            scope.challenge_folders(&entries),
            scope.catalog.folder.clone()
        ));
        let jobs = options.jobs.map_or_else(cores, usize::from);
        Ok(Self {
            options,
            session: Session::new(Workspace::new(config, setup.sandbox, hidden), seed, jobs)?,
            seed,
            is_seeded: chosen.is_some(),
            entries,
            refused: Vec::new(),
            shard: None,
            scope,
            is_new_contest: false,
        })
    }

    pub fn run(
        &mut self,
        settings: &Settings,
        abandoned: &AtomicBool,
        listener: &(dyn Fn(Event) + Sync),
        witness: Witness,
    ) -> Result<Report> {
        // Shards are merged only if their settings are equal, however their flags were ordered.
        let mut settings = settings.clone();
        settings.allow = settings.allow.into_iter().sorted().dedup().collect();
        let (scope, entries) = (&self.scope, &self.entries);
        let root = scope.root.as_deref().unwrap_or(Path::new("."));
        // A lone file outside any contest is not looked for in git.
        let is_contest = scope.root.is_some() || entries.iter().any(|it| it.challenge.is_some());
        let dates = Dates::of(if is_contest { entries } else { &[] }, root, &scope.catalog);
        let mut report = self.session.run(Request {
            entries,
            challenge: scope.challenge.as_deref(),
            settings: &settings,
            shard: self.shard.clone(),
            complete: &|entry, challenges| {
                let again = || self.options.again(self.seed, entry);
                entry.again = entry.verdict.fails().then(again);
                dates.mark(
                    entry,
                    entry.challenge_in(challenges).and_then(|it| it.closes),
                );
            },
            abandoned,
            witness: &|judged| witness(&judged),
            listener,
        })?;
        let dates_matter = report.contest.scoring.ties == Ties::Earliest
            || report.challenges.iter().any(|it| it.closes.is_some());
        if let Some(doubt) = dates.doubt.filter(|_| dates_matter) {
            let warning = format!("some entries have no date, and lose every tie: {doubt}");
            listener(Event::Warning(&warning));
        }
        report.contest.working_folder = Repository::working_folder().unwrap_or_default();
        if self.is_new_contest || scope.is_whole_contest() {
            report.contest.challenges = Vec::from_iter(scope.catalog.names_on_disk());
            if self.options.lists_unentered {
                // Another shard may hold a challenge's entries.
                let all = self.shard.as_ref().map(|_| scope.entries()).transpose()?;
                let entries = all.as_ref().unwrap_or(entries);
                report.contest.unentered = unentered(&scope.catalog, entries, &settings, listener);
                // Without the history, the page says what its charts cover.
                if !settings.narrowed() {
                    _ = judge_earlier(&mut self.session, &mut report, root);
                }
            }
        }
        report.standings = Leaderboard::of(&report).overall;
        for entry in &self.refused {
            listener(Event::Judged(entry));
            report.submissions.push(entry.clone());
        }
        Ok(report)
    }
}
