//! Judges a list of entries, and puts the report together.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use anyhow::Result;
use itertools::Itertools;

use super::audit::{Finding, Severity, audit};
use super::plans::{Loaded, Plans, Wanted};
use super::schedule::{IsWanted, Pool};
use super::secrets::{self, Round};
use super::selection::Selection;
use super::submission::{Judged, Memory, SubmissionJudge};
use crate::exec::Folder;
use crate::outcome::{ChallengeReport, Event, FORMAT, Report, Settings, Shard, SubmissionReport};
use crate::program::Workspace;
use crate::submission::discovery::Entry;

/// What to judge.
pub struct Request<'a> {
    pub entries: &'a [Entry],
    /// A name or a folder, in place of the challenge that each entry's path gives.
    pub challenge: Option<&'a str>,
    pub settings: &'a Settings,
    pub shard: Option<Shard>,
    /// Adds to a judged submission what only the caller knows, given the run's challenges.
    pub complete: &'a (dyn Fn(&mut SubmissionReport, &[ChallengeReport]) + Sync),
    /// Ends the run early, with a report that means nothing.
    pub abandoned: &'a AtomicBool,
    pub listener: &'a (dyn Fn(Event) + Sync),
    pub witness: &'a (dyn Fn(Judged) + Sync),
}

/// Any number of runs with one seed. They share prepared cases while a challenge stays the same.
pub struct Session {
    plans: Plans,
    memory: Memory,
}

impl Session {
    pub fn new(workspace: Workspace, seed: u64, jobs: usize) -> Result<Self> {
        workspace.runner()?;
        Ok(Self {
            plans: Plans::new(Arc::new(workspace), seed, Pool::new(jobs)),
            memory: Memory::default(),
        })
    }

    /// A new temporary folder, which goes when it is dropped.
    pub(super) fn folder(&self) -> Result<Folder> {
        self.plans.workspace.runner()?.folder()
    }

    /// The name of the challenge with this name or path, and what is wrong with it.
    pub(crate) fn audit(&self, wanted: &str, reveal: bool) -> (String, Vec<Finding>) {
        let Plans {
            workspace, seed, ..
        } = &self.plans;
        match workspace.config.catalog.revealing(reveal).find(wanted) {
            Ok(found) => (
                found.name.clone(),
                audit(found, *seed, reveal, workspace, &self.plans.pool),
            ),
            Err(error) => {
                let (severity, message) = (Severity::Fault, format!("{error:#}"));
                (wanted.to_owned(), vec![Finding { severity, message }])
            }
        }
    }

    pub fn run(&mut self, request: Request) -> Result<Report> {
        let began = Instant::now();
        let selection = Selection::new(request.settings)?;
        let pool = &self.plans.pool;
        let wanted = Vec::from_iter(request.entries.iter().map(|entry| {
            let by_path = Wanted::ByPath(entry.challenge.as_deref());
            request.challenge.map_or(by_path, Wanted::Named)
        }));
        let keys = Vec::from_iter(BTreeSet::from_iter(wanted.iter().copied()));
        let loaded = pool.map(keys.len(), |place| self.plans.load(keys[place], &selection));
        let loaded: Vec<Loaded> = loaded.into_iter().collect::<Result<_>>()?;
        for warning in loaded.iter().flat_map(|loaded| &loaded.warnings) {
            (request.listener)(Event::Warning(warning));
        }
        let mut queue = Vec::new();
        for (entry, wanted) in request.entries.iter().zip(wanted) {
            let loaded = &loaded[keys.partition_point(|&key| key < wanted)];
            loaded.waiting.fetch_add(1, Relaxed);
            queue.push((entry, loaded));
        }
        queue.sort_by_cached_key(|(entry, own)| (&own.report.name, entry.path.to_string_lossy()));
        let challenges = queue.iter().map(|(_, loaded)| &loaded.report);
        let challenges = Vec::from_iter(challenges.dedup_by(|a, b| a.name == b.name).cloned());
        (request.listener)(Event::Started {
            challenges: &challenges,
            cases: queue.iter().map(|(_, loaded)| loaded.cases as u64).sum(),
        });

        let judge = SubmissionJudge {
            round: Round::Public,
            config: &self.plans.workspace.config,
            selection: &selection,
            pool,
            memory: &self.memory,
            abandoned: request.abandoned,
            listener: request.listener,
            witness: request.witness,
        };
        let public_round = |place: usize, _: IsWanted| {
            let (entry, loaded) = queue[place];
            self.plans.with_plan(loaded, request.settings, |plan| {
                let report = judge.judge(entry, &loaded.report, plan);
                let rules = plan.ok().map(|plan| &plan.challenge.rules);
                let is_due =
                    rules.is_some_and(|own| secrets::are_due(&report, own, request.settings));
                // The plan stays in memory for the secret round.
                loaded.waiting.fetch_add(is_due.into(), Relaxed);
                (place, report, is_due)
            })
        };
        let mut submissions = Vec::with_capacity(queue.len());
        let mut not_run = Default::default();
        let mut finish = |mut report: SubmissionReport| {
            if request.abandoned.load(Relaxed) {
                return false;
            }
            (request.complete)(&mut report, &challenges);
            (request.listener)(Event::Judged(&report));
            report.compact(&mut not_run);
            submissions.push(report);
            true
        };
        // Reports come in order, so all wait that follow one with secret cases to run.
        let mut held = Vec::new();
        pool.in_order(0..queue.len(), public_round, |_, judged| {
            if held.is_empty() && !judged.2 {
                return finish(judged.1);
            }
            held.push(judged);
            !request.abandoned.load(Relaxed)
        });

        let judge = SubmissionJudge {
            round: Round::Secret,
            listener: &|_| {},
            ..judge
        };
        let secret_round = |number: usize, _: IsWanted| {
            let (place, mut report, is_due) = held[number].clone();
            let (entry, loaded) = queue[place];
            if is_due {
                self.plans.with_plan(loaded, request.settings, |plan| {
                    let whole = judge.judge(entry, &loaded.report, plan);
                    match plan {
                        Ok(plan) => secrets::conclude(&mut report, &whole, &plan.challenge.rules),
                        Err(_) => report = whole,
                    }
                });
            }
            report
        };
        pool.in_order(0..held.len(), secret_round, |_, report| finish(report));

        let (sandbox, sandbox_note) = self.plans.workspace.enforced()?;
        Ok(Report {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            seed: self.plans.seed,
            sandbox,
            sandbox_note,
            settings: request.settings.clone(),
            shard: request.shard,
            wall_ms: began.elapsed().as_millis() as f64,
            challenges,
            submissions,
            contest: self.plans.workspace.config.contest.clone(),
            standings: Vec::new(),
        })
    }
}
