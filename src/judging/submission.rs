//! Judges one submission, from its file to its part of the report.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};

use super::case::Judge;
use super::case_list::{self, ListedCase};
use super::chosen::Chosen;
use super::example::Slot;
use super::prepare::Plan;
use super::results::Results;
use super::schedule::Pool;
use super::selection::Selection;
use super::{shrink, source_rules, summary, withhold};
use crate::challenge::case::{Case, Expected};
use crate::challenge::prepared::PreparedCase;
use crate::config::Config;
use crate::convention::{Conventions, InputFormat};
use crate::exec::Limits;
use crate::outcome::{CaseReport, ChallengeReport, Event, SubmissionReport, Verdict};
use crate::program::{Program, not_installed};
use crate::reference::options::OWN_CASE;
use crate::submission::discovery::Entry;
use crate::submission::sidecar::Sidecar;
use crate::submission::{Submission, read_source, score};
use crate::text::{MIB, name_of};

/// The input format that last fitted each file, with what it was found for.
pub type Remembered = Mutex<HashMap<String, (String, InputFormat)>>;

/// What the judging of any submission needs.
pub struct SubmissionJudge<'a> {
    pub config: &'a Config,
    pub selection: &'a Selection<'a>,
    pub pool: &'a Pool,
    pub remembered: &'a Remembered,
    pub example: Option<&'a Slot>,
    pub abandoned: &'a AtomicBool,
    pub listener: &'a (dyn Fn(Event) + Sync),
}

/// A verdict that no case gave, and why.
struct Refusal(Verdict, String);

fn refuse(verdict: Verdict) -> impl Fn(anyhow::Error) -> Refusal {
    move |error| Refusal(verdict, format!("{error:#}"))
}

impl SubmissionJudge<'_> {
    /// `plan` is the challenge's, or why it has none.
    pub fn judge(
        &self,
        entry: &Entry,
        challenge: &ChallengeReport,
        plan: Result<&Plan, &str>,
    ) -> SubmissionReport {
        let mut report = SubmissionReport {
            metric: challenge.metric,
            ..SubmissionReport::blank(
                &entry.path.to_string_lossy(),
                &challenge.name,
                &entry.author,
            )
        };
        if let Err(Refusal(verdict, message)) = self.fill(&mut report, entry, challenge, plan) {
            (report.verdict, report.message) = (verdict, Some(message));
        }
        if report.expects_any_failure && report.verdict.is_programs_failure() {
            report.expect = Some(report.verdict);
        }
        let reveal = self.selection.settings.reveal;
        match plan.map(|plan| &plan.challenge.rules) {
            Ok(rules) if !rules.hides_sources() => {}
            Ok(rules) => withhold::source(&mut report, rules.quine, reveal),
            // A challenge that is broken for a day must not publish what it hides on other days.
            Err(_) if self.config.catalog.may_hide_sources(&challenge.name) => {
                withhold::source(&mut report, false, true)
            }
            Err(_) => {}
        }
        report
    }

    fn fill(
        &self,
        report: &mut SubmissionReport,
        entry: &Entry,
        described: &ChallengeReport,
        plan: Result<&Plan, &str>,
    ) -> Result<(), Refusal> {
        let submission = self.read(report, entry).map_err(refuse(Verdict::Invalid))?;
        let plan = plan.map_err(|cause| Refusal(Verdict::Error, cause.to_owned()))?;
        let challenge = &plan.challenge;
        report.extra_bytes = submission.extra_bytes(challenge);
        report.score = submission.score(challenge);
        let rules = &challenge.rules;
        if let Some(allowed) =
            source_rules::languages(rules, self.config).map_err(refuse(Verdict::Error))?
        {
            source_rules::ensure_allowed(&submission.language, &allowed)
                .map_err(refuse(Verdict::Invalid))?;
        }
        let has_sidecar = submission.sidecar != Sidecar::default();
        let invalid = |error: anyhow::Error| {
            refuse(Verdict::Invalid)(if has_sidecar {
                error.context(name_of(&Sidecar::path_for(&entry.path)))
            } else {
                error
            })
        };
        let declared = submission.declare(challenge).map_err(invalid)?;
        if let Some(breach) = source_rules::breach(rules, &submission) {
            (report.verdict, report.cases) = (Verdict::Wrong, vec![source_rules::as_case(breach)]);
            return Ok(());
        }
        if let Some(missing) = not_installed(&submission.language) {
            return Err(Refusal(Verdict::Skipped, missing));
        }

        let mut program = Program::new(
            report.path.clone(),
            submission,
            declared.function.clone(),
            &plan.workspace,
        )
        .map_err(refuse(Verdict::Error))?;
        program.streams = challenge.streams;
        let own_case = declared.own_case.as_ref().map(|_| Case {
            name: OWN_CASE.to_owned(),
            ..Case::default()
        });
        let all = case_list::list(
            &challenge.cases,
            own_case.as_ref(),
            self.selection.settings.strict,
        );
        let has_templates = program.harness.as_ref().is_some_and(|harness| {
            harness.has_templates() && !harness.is_program(&program.submission.source)
        });
        let sample = plan.sample(has_templates, self.pool);
        let conventions = Conventions::new(
            challenge,
            (&program.submission, &declared, program.harness.as_deref()),
            &sample,
        );
        let own_source = rules
            .quine
            .then(|| Expected::Outputs(vec![report.source.clone()]));
        let judge = Judge {
            executor: &program,
            conventions: &conventions,
            checking: plan.checking(declared.options),
            prepare: &|listed| match listed.index {
                Some(_) if let Some(expected) = &own_source => Ok(PreparedCase {
                    expected,
                    ..PreparedCase::as_written(listed.case)
                }),
                Some(index) => plan.task(index),
                None => Ok(PreparedCase {
                    instance: declared.own_case.as_ref().map(|own| &*own.instance),
                    ..PreparedCase::as_written(listed.case)
                }),
            },
            limits: Limits {
                cpu: Duration::from_secs_f64(described.time_limit),
                memory: described.memory_limit * MIB,
                output: challenge.output_cap(),
            },
            pool: self.pool,
            is_entry: true,
            abandoned: self.abandoned,
        };
        conventions.check_pins().map_err(invalid)?;
        let Submission {
            language, sidecar, ..
        } = &program.submission;
        let hints = report.hints.len();
        let ran = self.run(
            report,
            plan,
            judge,
            &all,
            format!("{} {} {sidecar:?}", described.digest, language.id),
        );
        if let Err(Refusal(verdict, message)) = ran {
            (report.verdict, report.message) = (verdict, Some(message));
        }
        if rules.quine && report.verdict == Verdict::Pass {
            let found = source_rules::read_own_file(&program, judge.limits, &plan.workspace);
            if let (Some(breach), [case]) = (
                found.map_err(refuse(Verdict::Error))?,
                &mut report.cases[..],
            ) {
                *case = CaseReport {
                    name: case.name.clone(),
                    ..source_rules::as_case(breach)
                };
                report.verdict = Verdict::Wrong;
            }
        }
        if !self.selection.settings.reveal {
            withhold::secrets(report, challenge, hints);
        }
        Ok(())
    }

    /// Reads and counts the source. What is learnt goes into the report even if a later step fails.
    fn read(&self, report: &mut SubmissionReport, entry: &Entry) -> Result<Submission> {
        let source = read_source(entry)?;
        report.source = String::from_utf8_lossy(&source).into_owned();
        report.source_base64 =
            (report.source.as_bytes() != source).then(|| BASE64_STANDARD.encode(&source));
        let submission = Submission::new(
            &entry.path,
            source.clone(),
            self.selection.settings.lang.as_deref(),
            self.config,
        );
        let count = score::count(
            &source,
            submission
                .as_ref()
                .ok()
                .map(|submission| &submission.language),
        );
        (report.bytes, report.chars, report.score) = (count.bytes, count.chars, count.bytes);
        (report.encoding, report.hints) = (count.encoding, count.hints);
        report.hints.extend(Sidecar::misnamed(&entry.path));

        let mut submission = submission?;
        if let Some(flags) = &self.selection.settings.flags {
            submission.sidecar.flags.clone_from(flags);
        }

        let Submission {
            language, sidecar, ..
        } = &submission;
        (report.header, report.footer) = (sidecar.header.clone(), sidecar.footer.clone());
        report.function_name = sidecar.function_name().map(str::to_owned);
        (report.language, report.language_name) =
            (Some(language.id.clone()), Some(language.name.clone()));
        (report.flags, report.expect) = (
            submission.sidecar.flags.clone(),
            submission
                .sidecar
                .expect
                .filter(|&verdict| verdict != Verdict::Pass),
        );
        report.expects_any_failure = submission.sidecar.expects_any_failure;
        ensure!(
            self.config.allows(&language.id),
            "{} is not among the contest's `allowed_languages`",
            language.name
        );
        Ok(submission)
    }

    /// Runs the chosen cases, and sums them up. `key` is what must stay the same for the
    /// convention to be worth remembering.
    fn run<'a>(
        &self,
        report: &mut SubmissionReport,
        plan: &Plan,
        judge: Judge<'a>,
        all: &[ListedCase<'a>],
        key: String,
    ) -> Result<(), Refusal> {
        let chosen = Chosen::new(judge, all, self.selection);
        let cases = &chosen.cases;
        if cases.is_empty() {
            return Err(Refusal(
                Verdict::Error,
                self.selection.why_empty(&plan.challenge.name),
            ));
        }
        let (required, announced, score) = (
            case_list::required(cases),
            AtomicUsize::new(0),
            report.score,
        );
        let advance = |done: usize| {
            let cases = done.saturating_sub(announced.fetch_max(done, Relaxed)) as u64;
            (self.listener)(Event::Advanced { cases })
        };
        let progress = |results: &Results| {
            advance(results.cases.len());
            if results.cases.len() == required
                && required < cases.len()
                && results.failure.is_none()
            {
                (self.listener)(Event::RequiredPassed {
                    cases: required as u64,
                    score,
                });
            }
        };

        let memory = || {
            self.remembered
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        let remembered = memory()
            .get(&report.path)
            .filter(|(found_for, _)| *found_for == key)
            .map(|(_, input)| input.clone());
        let (mut results, failed) = chosen
            .run(remembered, &progress)
            .map_err(refuse(Verdict::Error))?;
        advance(cases.len());
        if results.failure.is_none() && !judge.is_abandoned() {
            memory().insert(report.path.clone(), (key, results.input.clone()));
        }
        report
            .hints
            .extend(shrink::first_failure(plan, judge, cases, &mut results));
        if let Some(slot) = self.example.filter(|_| results.failure.is_none()) {
            slot.fill(judge, cases, &results);
        }
        summary::sum_up(report, &chosen, results, failed);
        Ok(())
    }
}
