//! Runs prepared cases under an input format, and checks each output under the output formats.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;
use itertools::chain;

use super::case_list::ListedCase;
use super::intake::Intake;
use super::schedule::{IsWanted, Pool};
use super::survivors::{Findings, Survivors};
use super::valid::Asking;
use crate::challenge::Checker;
use crate::challenge::prepared::PreparedCase;
use crate::checker::Checking;
use crate::convention::{Conventions, InputFormat, Invocation};
use crate::exec::Limits;
use crate::outcome::Evidence;
use crate::program::{Ending, Event, Executor, Flow, Options, Run, describe};
use crate::reference::Instance;

/// How many rows and columns are shown of a puzzle's input that has more.
const EXCERPT: (usize, usize) = (16, 72);

/// What it takes to judge one submission's cases.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub executor: &'a dyn Executor,
    pub conventions: &'a Conventions<'a>,
    pub checking: Checking<'a>,
    pub prepare: &'a (dyn Fn(ListedCase<'a>) -> Result<PreparedCase<'a>> + Sync),
    pub limits: Limits,
    pub pool: &'a Pool,
    /// A reference is held to less than an entry is, since nothing is gained by its luck.
    pub is_entry: bool,
    /// Whether passing cases keep what they wrote besides their answers.
    pub is_verbose: bool,
    /// It is set once no result is wanted any more.
    pub abandoned: &'a AtomicBool,
}

/// One case to be run under one input format, and the output formats to check.
pub type Job<'a, 'b> = (ListedCase<'a>, &'b InputFormat, &'b Survivors);

/// What came of one job.
#[derive(Clone, Debug, Default)]
pub struct CaseResult {
    pub run: Run,
    pub findings: Findings,
    /// Whether it printed nothing but white space, and returned nothing.
    pub was_silent: bool,
    /// Whether its standard input held anything.
    pub had_input: bool,
    /// What it was given.
    pub given: Vec<Evidence>,
    /// The start of what it printed.
    pub printed: String,
    /// The start of what it returned.
    pub returned: Option<String>,
}

impl From<Findings> for CaseResult {
    fn from(findings: Findings) -> Self {
        Self {
            findings,
            ..Self::default()
        }
    }
}

impl CaseResult {
    /// The result of a job that could not be run.
    fn ended(ending: Ending) -> Self {
        Self {
            run: Run::ended(ending),
            was_silent: true,
            ..Self::default()
        }
    }

    /// Saves the space of what a passing case does not show.
    pub fn drop_evidence(&mut self) {
        (self.run.stderr, self.given, self.printed, self.returned) = Default::default();
    }

    /// All that is shown with a failure. `found` is the checker's part.
    pub fn evidence(&self, found: Vec<Evidence>) -> Vec<Evidence> {
        let is_drawn = (found.iter()).any(|own| !matches!(own, Evidence::Text { .. }));
        let output = (self.returned.clone()).unwrap_or_else(|| describe::start_of(&self.printed));
        let output = describe::text("output", output).filter(|_| !is_drawn);
        chain!(self.given.clone(), output, found, self.notes()).collect()
    }

    /// What it wrote besides its answer.
    pub fn notes(&self) -> Vec<Evidence> {
        let printed = (self.returned.as_ref()).map(|_| describe::start_of(&self.printed));
        let notes = chain!(
            describe::text("printed", printed.unwrap_or_default()),
            describe::text("stderr", self.run.stderr.clone()),
            describe::text("note", self.run.note.unwrap_or_default().to_owned())
        );
        notes.collect()
    }
}

impl<'a> Judge<'a> {
    pub fn is_abandoned(&self) -> bool {
        self.abandoned.load(Relaxed)
    }

    pub fn is_decision(&self) -> bool {
        matches!(self.checking.challenge.checker, Checker::Decision { .. })
    }

    /// Whether a function that works only once in a process is wrong.
    pub fn demands_reuse(&self) -> bool {
        self.checking.challenge.flexible && self.is_entry
    }

    pub fn is_secret(&self, listed: &ListedCase) -> bool {
        self.checking.challenge.rules.is_secret(&listed.case.name)
    }

    /// Runs one job in a process of its own.
    pub fn run_fresh(&self, job: Job<'a, '_>) -> CaseResult {
        self.run_one(job, Options::fresh(self.limits), &|| true)
    }

    /// The same, with these options. The result means nothing once it is not wanted.
    pub fn run_one(&self, job: Job<'a, '_>, options: Options, is_wanted: IsWanted) -> CaseResult {
        let mut only = CaseResult::ended(Ending::Error("the run was cut short".to_owned()));
        self.run_jobs(&[job], options, is_wanted, &mut |_, result| {
            only = result;
            true
        });
        only
    }

    /// Runs the jobs in turn, for as long as `take` says after each.
    pub fn run_jobs(
        &self,
        jobs: &[Job<'a, '_>],
        options: Options,
        is_wanted: IsWanted,
        take: &mut dyn FnMut(usize, CaseResult) -> bool,
    ) {
        let mut done = 0;
        while done < jobs.len() {
            let (mut cases, mut invocations, mut refusal) = (Vec::new(), Vec::new(), None);
            for job in &jobs[done..] {
                match self.invocation(job) {
                    Ok((case, invocation)) => _ = (cases.push(case), invocations.push(invocation)),
                    Err(result) => {
                        refusal = Some(*result);
                        break;
                    }
                }
            }
            let (first, mut intake, mut is_stopped) = (done, None, false);
            let mut listener = |event: Event| {
                let place = done - first;
                let start =
                    || Intake::new((self.checking, self.conventions), cases[place], jobs[done]);
                match event {
                    _ if !is_wanted() || self.is_abandoned() => is_stopped = true,
                    Event::Output(piece) => return intake.get_or_insert_with(start).feed(piece),
                    Event::Ended(run) => {
                        let intake = intake.take().unwrap_or_else(start);
                        is_stopped = !take(done, Self::finish(intake, *run, &invocations[place]));
                        done += 1;
                    }
                }
                Flow::until(is_stopped)
            };
            let asking = self.checking.predicate.map(|predicate| Asking {
                executor: self.executor,
                predicate,
                dialect: self.conventions.dialect(),
                checks: Vec::from_iter(jobs[first..].iter().map(|job| job.2).zip(cases.clone())),
            });
            let executor = asking.as_ref().map_or(self.executor, |own| own);
            if let Err(error) = executor.execute(&invocations, options, &mut listener) {
                refusal = Some(CaseResult::ended(error.into()));
            }
            let result = match refusal {
                Some(result) if !is_stopped => result,
                None if !is_stopped && done == first + invocations.len() => continue,
                _ => return,
            };
            if !take(done, result) {
                return;
            }
            done += 1;
        }
    }

    /// The error is the result of a job that cannot be run.
    fn invocation(
        &self,
        &(listed, input, survivors): &Job<'a, '_>,
    ) -> Result<(PreparedCase<'a>, Invocation), Box<CaseResult>> {
        let case = (self.prepare)(listed).map_err(|error| CaseResult::ended(error.into()))?;
        let own_case = self.conventions.declared.own_case.as_ref();
        let own_case = own_case.filter(|_| listed.index.is_none());
        if let Some(rejection) = own_case.and_then(|own| own.rejection.as_ref()) {
            return Err(Box::new(survivors.rejected(rejection).into()));
        }
        let why = "cannot be given this input in the format of the earlier ones";
        let misfit = || CaseResult::ended(Ending::Refused(why.to_owned()));
        let invocation = self.conventions.invocation(input, &case);
        Ok((case, invocation.ok_or_else(misfit)?))
    }

    fn finish(intake: Intake, mut run: Run, invocation: &Invocation) -> CaseResult {
        let (printed, instance) = (intake.printed_start(), intake.instance());
        let findings = intake.finish(&mut run).unwrap_or_else(|error| {
            run.ending = error.into();
            Vec::new()
        });
        // The values may be large, and nothing needs them any more.
        let returned = (run.returned.take()).map(|own| describe::start_of(&own.json));
        (run.arguments, run.whole_stderr) = Default::default();
        CaseResult {
            given: given(invocation, instance),
            was_silent: printed.trim().is_empty() && returned.is_none(),
            had_input: matches!(invocation, Invocation::Program { stdin, .. } if !stdin.is_empty()),
            printed,
            returned,
            run,
            findings,
        }
    }
}

fn given(invocation: &Invocation, instance: Option<&dyn Instance>) -> Vec<Evidence> {
    let (arguments, input) = match invocation {
        Invocation::Function(call) => (call.arguments.join(", "), ""),
        Invocation::Program { args, stdin, .. } => (
            shlex::try_join(args.iter().map(String::as_str)).unwrap_or_default(),
            stdin.as_str(),
        ),
    };
    let (rows, columns) = EXCERPT;
    let excerpt = instance.and_then(|instance| instance.excerpt(rows, columns));
    let excerpt = excerpt.map(|(place, part)| format!("({place})\n{part}"));
    let input = excerpt.as_deref().unwrap_or(input);
    let texts = [("arguments", arguments.as_str()), ("input", input)].into_iter();
    texts
        .filter_map(|(label, text)| describe::text(label, describe::start_of(text)))
        .collect()
}
