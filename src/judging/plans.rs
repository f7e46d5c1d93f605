//! Loads the challenges of a run, and keeps in memory only as many as fit.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;

use super::made_up;
use super::prepare::Plan;
use super::schedule::Pool;
use super::selection::Selection;
use crate::case::{Case, Chance, Expected};
use crate::challenge::Challenge;
use crate::outcome::{ChallengeReport, Settings};
use crate::program::Workspace;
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
        let name = match wanted {
            Wanted::Named(name) | Wanted::ByPath(Some(name)) => Path::new(name).file_name(),
            Wanted::ByPath(None) => None,
        };
        let mut loaded = Loaded {
            report: ChallengeReport::default(),
            cases: 0,
            warnings: Vec::new(),
            waiting: 0.into(),
            wanted,
            plan: None.into(),
        };
        loaded.report.name = name.unwrap_or_default().to_string_lossy().into_owned();
        loaded.report.title.clone_from(&loaded.report.name);
        let found = match (self.find(wanted, selection.settings), wanted) {
            (Err(error), Wanted::Named(_)) => return Err(error),
            (found, _) => found,
        };
        if let Err(error) = found.and_then(|own| self.fill(&mut loaded, own, selection)) {
            loaded.plan = Some(Err(format!("{error:#}"))).into();
        }
        Ok(loaded)
    }

    fn fill(&self, loaded: &mut Loaded, challenge: Challenge, selection: &Selection) -> Result<()> {
        let report = describe(&challenge, selection.settings)?;
        // A folder such as `.` tells no name, and the plan may yet fail.
        (loaded.report.name, loaded.report.title) = (report.name.clone(), report.title.clone());
        let earlier = self.kept.lock().remove(&report.name);
        let plan = match earlier.filter(|(made_for, _)| *made_for == report) {
            Some((_, plan)) => plan,
            None => {
                loaded.warnings.clone_from(&challenge.warnings);
                let plan = self.plan(challenge, selection.settings)?;
                // Making the plan may have added cases, and warnings about them.
                loaded.warnings.clone_from(&plan.challenge.warnings);
                plan
            }
        };
        let is_taken = |case: &&Case| selection.takes(&case.name, case.tier);
        loaded.cases = plan.challenge.cases.iter().filter(is_taken).count();
        let mut kept = self.kept.lock();
        let size: usize = kept.values().map(|(_, plan)| plan.size).sum();
        if kept.is_empty() || size + plan.size <= KEPT_BYTES {
            kept.insert(report.name.clone(), (report.clone(), Arc::clone(&plan)));
            loaded.plan = Some(Ok(plan)).into();
        }
        loaded.report = report;
        Ok(())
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
            let is_same = describe(&challenge, settings)? == loaded.report;
            ensure!(is_same, "the challenge changed during the run");
            self.plan(challenge, settings)
        };
        let read_again = || read_again().map_err(|error| format!("{error:#}"));
        let plan = loaded.plan.lock().get_or_insert_with(read_again).clone();
        let judged = judge(plan.as_deref().map_err(String::as_str));
        if loaded.waiting.fetch_sub(1, Relaxed) == 1 {
            *loaded.plan.lock() = None;
        }
        judged
    }

    /// Under `--against`, a pasted `1 2` is only an input, unless the ungolfed version turns 1 into 2.
    fn find(&self, wanted: Wanted, settings: &Settings) -> Result<Challenge> {
        const ASTRAY: &str =
            "it is in no challenge's folder under submissions/; name the challenge with -c";
        let find = |flags: &Settings| {
            let catalog = self.workspace.config.catalog.with(flags);
            match wanted {
                Wanted::Named(name) => catalog.find(name),
                Wanted::ByPath(name) => catalog.of_contest(name.context(ASTRAY)?),
            }
        };
        let is_bare =
            |case: &Case| case.expected == Expected::Missing && case.chance == Chance::Fixed;
        let lacks_outputs = |challenge: &Challenge| challenge.cases.iter().any(is_bare);
        let is_confirmed = |other: Challenge| {
            let plan = |own| Plan::new(own, self.seed, settings, Arc::clone(&self.workspace));
            let agrees = |plan: Plan| {
                (plan.reference.iter()).all(|own| own.mostly_agrees(plan.checking(), &self.pool))
            };
            !lacks_outputs(&other) && plan(other).is_ok_and(agrees)
        };
        let (found, mut unaided) = (find(settings)?, settings.clone());
        match unaided.against.take().is_some() && lacks_outputs(&found) {
            true if find(&unaided).is_ok_and(is_confirmed) => find(&unaided),
            _ => Ok(found),
        }
    }

    fn plan(&self, challenge: Challenge, settings: &Settings) -> Result<Arc<Plan>> {
        let mut plan = Plan::new(challenge, self.seed, settings, Arc::clone(&self.workspace))?;
        plan.check_outputs()?;
        plan.ask_ungolfed(&self.pool)?;
        made_up::add(&mut plan, settings, &self.pool)?;
        Ok(Arc::new(plan))
    }
}

pub fn describe(challenge: &Challenge, settings: &Settings) -> Result<ChallengeReport> {
    let mut digest = Digest::default();
    digest.add(&challenge.digest);
    digest.add_value((settings.fuzz, settings.inputs, settings.repeat))?;
    digest.add_value((settings.tolerance, settings.ignore_case, &settings.allow))?;
    digest.add_value((settings.any_order, settings.sequence))?;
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
        rules: challenge.stated_rules(),
        examples: challenge.examples(),
        statement: match challenge.statement.char_indices().nth(STATEMENT_CHARS) {
            Some((end, _)) => format!("{}…", &challenge.statement[..end]),
            None => challenge.statement.clone(),
        },
    })
}
