//! Loads the challenges of a run, and keeps in memory only as many as fit.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};

use super::prepare::Plan;
use super::schedule::Pool;
use super::selection::Selection;
use crate::challenge::case::{Chance, Expected};
use crate::challenge::{Challenge, Overrides};
use crate::outcome::{ChallengeReport, Settings};
use crate::program::{Workspace, helper_limits};
use crate::submission::sidecar::{SOURCE_LIMIT, Sidecar};
use crate::text::digest::Digest;
use crate::text::read_bytes;

/// About how many bytes of cases stay in memory. Further challenges are read again at their turn.
const KEPT_BYTES: usize = 48 << 20;

/// The most characters of a statement that a report carries.
const STATEMENT_CHARS: usize = 20_000;

/// The plans of one seed. They are shared between runs while a challenge stays the same.
pub struct Plans {
    pub workspace: Arc<Workspace>,
    pub seed: u64,
    pub pool: Pool,
    /// By the challenge's name, each with the report that it was made for.
    kept: Mutex<BTreeMap<String, (ChallengeReport, Arc<Plan>)>>,
}

/// How an entry's challenge is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wanted<'a> {
    /// The user gave its name or its folder.
    Named(&'a str),
    /// The entry's path gives its name, if it has one.
    ByPath(Option<&'a str>),
}

/// One challenge of a run.
pub struct Loaded<'a> {
    pub report: ChallengeReport,
    /// How many of its cases the run takes.
    pub cases: usize,
    /// What was passed over in its files, unless an earlier run has told of that.
    pub warnings: Vec<String>,
    /// How many of its submissions are still to be judged.
    pub waiting: AtomicUsize,
    wanted: Wanted<'a>,
    /// It is empty while the plan is not in memory. The error says why there is none.
    plan: Mutex<Option<Result<Arc<Plan>, String>>>,
}

impl Plans {
    pub fn new(workspace: Arc<Workspace>, seed: u64, pool: Pool) -> Self {
        Self {
            workspace,
            seed,
            pool,
            kept: Mutex::default(),
        }
    }

    /// A challenge that the user named must load. One that a path names fails only its entries.
    pub fn load<'a>(&self, wanted: Wanted<'a>, selection: &Selection) -> Result<Loaded<'a>> {
        let found = match wanted {
            Wanted::Named(_) => Ok(self.find(wanted, selection.settings)?),
            Wanted::ByPath(_) => self.find(wanted, selection.settings),
        };
        let (Wanted::Named(name) | Wanted::ByPath(Some(name))) = wanted else {
            return Ok(Loaded::failed(wanted, "", found.err()));
        };
        let mut warnings = Vec::new();
        let loaded = found.and_then(|challenge| {
            let report = describe(&challenge, selection.settings)?;

            let earlier = lock(&self.kept)
                .remove(&report.name)
                .filter(|(made_for, _)| *made_for == report);
            let is_new = earlier.is_none();
            if is_new {
                warnings.clone_from(&challenge.warnings);
            }
            let plan = earlier.map_or_else(
                || self.plan(challenge, selection.settings),
                |(_, plan)| Ok(plan),
            )?;
            // Making the plan may have added cases, and warnings about them.
            if is_new {
                warnings.clone_from(&plan.challenge.warnings);
            }
            let cases = plan
                .challenge
                .cases
                .iter()
                .filter(|case| selection.takes(&case.name, case.tier))
                .count();
            let mut kept = lock(&self.kept);
            let fits = kept.is_empty()
                || plan.size + kept.values().map(|(_, plan)| plan.size).sum::<usize>()
                    <= KEPT_BYTES;
            kept.extend(fits.then(|| (report.name.clone(), (report.clone(), Arc::clone(&plan)))));
            Ok(Loaded {
                report,
                cases,
                warnings: Vec::new(),
                waiting: 0.into(),
                wanted,
                plan: fits.then_some(Ok(plan)).into(),
            })
        });
        Ok(Loaded {
            warnings,
            ..loaded.unwrap_or_else(|error| Loaded::failed(wanted, name, Some(error)))
        })
    }

    /// Calls `judge` with a challenge's plan, or with why it has none.
    pub fn with_plan<T>(
        &self,
        loaded: &Loaded,
        settings: &Settings,
        judge: impl FnOnce(Result<&Plan, &str>) -> T,
    ) -> T {
        let read_again = || {
            let challenge = self.find(loaded.wanted, settings)?;
            ensure!(
                describe(&challenge, settings)? == loaded.report,
                "the challenge changed during the run"
            );
            self.plan(challenge, settings)
        };
        let plan = lock(&loaded.plan)
            .get_or_insert_with(|| read_again().map_err(|error| format!("{error:#}")))
            .clone();
        let judged = judge(plan.as_deref().map_err(String::as_str));
        if loaded.waiting.fetch_sub(1, Relaxed) == 1 {
            *lock(&loaded.plan) = None;
        }
        judged
    }

    /// Under `--against`, a pasted `1: 2` is only an input, unless the ungolfed version turns 1 into 2.
    fn find(&self, wanted: Wanted, settings: &Settings) -> Result<Challenge> {
        let overrides = Overrides::of(settings);
        let found = self.find_with(wanted, overrides.clone())?;
        let lacks_outputs = |challenge: &Challenge| {
            challenge
                .cases
                .iter()
                .any(|case| case.expected == Expected::Missing && case.chance == Chance::Fixed)
        };
        if !overrides.has_reference || !lacks_outputs(&found) {
            return Ok(found);
        }
        let with_outputs = || {
            self.find_with(
                wanted,
                Overrides {
                    has_reference: false,
                    ..overrides.clone()
                },
            )
        };
        let plain = Settings {
            fuzz: None,
            ..settings.clone()
        };
        let is_confirmed = |other: Challenge| {
            !lacks_outputs(&other)
                && self
                    .plan(other, &plain)
                    .is_ok_and(|plan| plan.confirms_first_output())
        };
        if with_outputs().is_ok_and(is_confirmed) {
            with_outputs()
        } else {
            Ok(found)
        }
    }

    fn find_with(&self, wanted: Wanted, overrides: Overrides) -> Result<Challenge> {
        let catalog = self.workspace.config.catalog.with(overrides);
        match wanted {
            Wanted::Named(name) => catalog.find(name),
            Wanted::ByPath(Some(name)) => catalog.of_contest(name),
            Wanted::ByPath(None) => Err(anyhow!(
                "it is in no challenge's folder under submissions/; name the challenge with -c"
            )),
        }
    }

    fn plan(&self, challenge: Challenge, settings: &Settings) -> Result<Arc<Plan>> {
        // A shorter limit is for the contestants alone.
        let time_limit = settings.time_limit.unwrap_or(0.0).max(challenge.time_limit);
        let limits = helper_limits(
            time_limit,
            settings
                .memory_limit
                .unwrap_or(0)
                .max(challenge.memory_limit),
        );
        let against = settings.against.as_deref().map(Path::new);
        let mut plan = Plan::with_limits(
            challenge,
            self.seed,
            against,
            limits,
            Arc::clone(&self.workspace),
        )?;
        plan.check_outputs()?;
        if let Some(count) = settings.fuzz {
            plan.add_fuzzed(count, &self.pool).context("--fuzz")?;
        }
        Ok(Arc::new(plan))
    }
}

impl<'a> Loaded<'a> {
    fn failed(wanted: Wanted<'a>, name: &str, error: Option<anyhow::Error>) -> Self {
        let name = Path::new(name)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let report = ChallengeReport {
            title: name.clone(),
            name,
            ..ChallengeReport::default()
        };
        let plan = error.map(|error| Err(format!("{error:#}"))).into();
        Self {
            report,
            cases: 0,
            warnings: Vec::new(),
            waiting: 0.into(),
            wanted,
            plan,
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn describe(challenge: &Challenge, settings: &Settings) -> Result<ChallengeReport> {
    let mut digest = Digest::default();
    digest.add(&challenge.digest);
    let changes = (
        settings.fuzz,
        settings.tolerance,
        settings.any_order,
        settings.sequence,
    );
    if changes != Default::default() {
        digest.add(format!("{changes:?}"));
    }
    for allowance in &settings.allow {
        digest.add(allowance.name());
    }
    let against = settings.against.as_deref().map(Path::new);
    if let Some(path) = against {
        digest.add(read_bytes(path, SOURCE_LIMIT).context("--against")?);
    }
    for program in challenge.programs().map(AsRef::as_ref).chain(against) {
        digest.add(read_bytes(&Sidecar::path_for(program), SOURCE_LIMIT).unwrap_or_default());
    }
    Ok(ChallengeReport {
        name: challenge.name.clone(),
        title: challenge.title.clone(),
        digest: digest.finish(),
        size_name: challenge.size_name().to_owned(),
        time_limit: settings.time_limit.unwrap_or(challenge.time_limit),
        memory_limit: settings.memory_limit.unwrap_or(challenge.memory_limit),
        output_limit: challenge.output_limit,
        metric: challenge.rules.metric,
        closes: challenge.rules.closes,
        show_source: challenge.rules.show_source,
        statement: match challenge.statement.char_indices().nth(STATEMENT_CHARS) {
            Some((end, _)) => format!("{}…", &challenge.statement[..end]),
            None => challenge.statement.clone(),
        },
    })
}
