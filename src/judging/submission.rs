//! Judges one submission, from its file to its part of the report.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use parking_lot::Mutex;

use super::case::Judge;
use super::case_list::{self, ListedCase};
use super::chosen::Chosen;
use super::prepare::Plan;
use super::results::Results;
use super::schedule::Pool;
use super::secrets::{self, Round};
use super::selection::Selection;
use super::{advice, quine, shrink, source_rules, summary, withhold};
use crate::case::{Case, Expected};
use crate::challenge::prepared::PreparedCase;
use crate::checker::Checking;
use crate::config::Config;
use crate::convention::{Conventions, InputFormat};
use crate::exec::Limits;
use crate::language::harness::Harness;
use crate::outcome::{CaseReport, ChallengeReport, Event, Metric, SubmissionReport, Verdict};
use crate::program::not_installed;
use crate::reference::options::OWN_CASE;
use crate::submission::discovery::Entry;
use crate::submission::sidecar::Sidecar;
use crate::submission::{Submission, read_source, score};
use crate::text::{MIB, name_of};

const FIXED_HINT: &str = "with a checker of its own, a challenge gives each input just as it is written; for other conventions, set io = \"flexible\" in challenge.toml";

/// The input format that last fitted each file, with what must stay the same for it to be tried.
pub type Memory = Mutex<HashMap<String, (String, InputFormat)>>;

/// A submission whose cases have just been run, for the commands that go on to do more with it.
pub struct Judged<'a, 'b> {
    pub plan: &'b Plan,
    pub(super) chosen: &'b Chosen<'a, 'b>,
    pub(super) results: &'b Results,
    pub has_passed: bool,
    /// The smallest new input on which it failed, with the expected output.
    pub counterexample: Option<Case>,
}

/// What the judging of any submission needs.
pub struct SubmissionJudge<'a> {
    pub round: Round,
    pub config: &'a Config,
    pub selection: &'a Selection<'a>,
    pub pool: &'a Pool,
    pub memory: &'a Memory,
    pub abandoned: &'a AtomicBool,
    pub listener: &'a (dyn Fn(Event) + Sync),
    pub witness: &'a (dyn Fn(Judged) + Sync),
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
        let path = entry.path.to_string_lossy();
        let mut report = SubmissionReport::blank(&path, &challenge.name, &entry.author);
        report.metric = challenge.metric;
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
        report.extra_bytes = submission.extra_size(challenge, Metric::Bytes);
        report.score = submission.score(challenge);
        let rules = &challenge.rules;
        let allowed =
            source_rules::languages(rules, self.config).map_err(refuse(Verdict::Error))?;
        source_rules::ensure_allowed(&submission.language, allowed)
            .map_err(refuse(Verdict::Invalid))?;
        let has_sidecar = submission.sidecar != Sidecar::default();
        let invalid = |error: anyhow::Error| match name_of(&Sidecar::path_for(&entry.path)) {
            name if has_sidecar => refuse(Verdict::Invalid)(error.context(name)),
            _ => refuse(Verdict::Invalid)(error),
        };
        let in_contest =
            entry.challenge.is_some() || self.config.catalog.path(&challenge.name).is_some();
        if in_contest && report.driver.is_some() {
            let why = "a contest takes no driver, since it could do the answer's work for free";
            return Err(Refusal(Verdict::Invalid, why.to_owned()));
        }
        let declared = submission.declare(challenge).map_err(invalid)?;
        if let Some(breach) = source_rules::breach(rules, &submission) {
            (report.verdict, report.cases) = (Verdict::Wrong, vec![source_rules::as_case(breach)]);
            return Ok(());
        }
        if let Some(missing) = not_installed(&submission.language) {
            return Err(Refusal(Verdict::Skipped, missing));
        }

        let program = plan.program(report.path.clone(), submission, &declared);
        let program = program.map_err(refuse(Verdict::Error))?;
        let own_case = declared.own_case.as_ref().map(|_| Case {
            name: OWN_CASE.to_owned(),
            ..Case::default()
        });
        let settings = self.selection.settings;
        let mut all = case_list::list(&challenge.cases, own_case.as_ref(), settings.strict);
        let keeps_secrets = rules.has_secrets() && !settings.reveal && self.round == Round::Public;
        let is_listed = |own: &ListedCase| keeps_secrets && self.selection.has(own);
        let listed = Vec::from_iter(all.iter().copied().filter(is_listed));
        all.retain(|own| !keeps_secrets || !rules.is_secret(&own.case.name));
        let (submission, harness) = (&program.submission, program.harness.as_deref());
        let is_compiled =
            |own: &Harness| own.has_templates() && !own.is_program(&submission.source);
        let sample = plan.sample(harness.is_some_and(is_compiled), self.pool);
        let mut conventions =
            Conventions::new(challenge, (submission, &declared, harness), &sample);
        conventions.expected.are_alike |= plan.checking().predicate.is_some_and(|own| own.is_lax);
        conventions.check_pins().map_err(invalid)?;
        let own_source = (rules.quine).then(|| Expected::Outputs(vec![report.source.clone()]));
        let judge = Judge {
            executor: &program,
            conventions: &conventions,
            checking: Checking {
                options: declared.options,
                ..plan.checking()
            },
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
            is_verbose: settings.verbose,
            abandoned: self.abandoned,
        };
        let has_more = listed.iter().any(|own| judge.is_secret(own));
        if has_more && listed.iter().all(|own| judge.is_secret(own)) {
            // A compiler's complaint can be shown only if it comes before the secret round.
            report.message = program.complaint().map_err(refuse(Verdict::Error))?;
            report.verdict =
                (report.message.as_ref()).map_or(Verdict::NotRun, |_| Verdict::BuildError);
            secrets::list(report, &listed, rules);
            return Ok(());
        }
        let hints = report.hints.len();
        let key = format!(
            "{} {} {:?}",
            described.digest, submission.language.id, submission.sidecar
        );
        let chosen = Chosen::new(judge, &all, self.selection);
        if let Err(error) = self.run(report, (plan, in_contest), chosen, key, has_more) {
            (report.verdict, report.message) = (Verdict::Error, Some(format!("{error:#}")));
        }
        let is_held_fixed = plan.checking().outside.is_some() && !challenge.flexible && !in_contest;
        if is_held_fixed && report.verdict == Verdict::Crash {
            report.hints.push(FIXED_HINT.to_owned());
        }
        if rules.quine && report.verdict == Verdict::Pass {
            let found = quine::read_own_file(&program, judge.limits);
            if let Some(breach) = found.map_err(refuse(Verdict::Error))? {
                let (name, case) = (report.cases[0].name.clone(), source_rules::as_case(breach));
                (report.verdict, report.cases) =
                    (Verdict::Wrong, vec![CaseReport { name, ..case }]);
            }
        }
        if keeps_secrets {
            secrets::withhold_quotes(report, challenge, hints);
            if !report.cases.is_empty() {
                secrets::list(report, &listed, rules);
            }
        }
        Ok(())
    }

    /// Reads and counts the source. What is learnt goes into the report even if a later step fails.
    fn read(&self, report: &mut SubmissionReport, entry: &Entry) -> Result<Submission> {
        let source = read_source(entry)?;
        report.source = String::from_utf8_lossy(&source).into_owned();
        report.source_base64 =
            (report.source.as_bytes() != source).then(|| BASE64_STANDARD.encode(&source));
        let lang = self.selection.settings.lang.as_deref();
        let submission = Submission::new(&entry.path, source.clone(), lang, self.config);
        let count = score::count(&source, submission.as_ref().ok().map(|own| &own.language));
        (report.bytes, report.chars, report.score) = (count.bytes, count.chars, count.bytes);
        (report.encoding, report.hints) = (count.encoding, count.hints);
        report.hints.extend(Sidecar::misnamed(&entry.path));

        let mut submission = submission?;
        if let Some(flags) = &self.selection.settings.flags {
            submission.sidecar.flags.clone_from(flags);
        }
        report.driver =
            (self.selection.settings.driver.clone()).or(submission.sidecar.driver.take());
        submission.sidecar.driver.clone_from(&report.driver);

        let (language, sidecar) = (&submission.language, &submission.sidecar);
        (report.header, report.footer) = (sidecar.header.clone(), sidecar.footer.clone());
        report.function_name = sidecar.function_name().map(str::to_owned);
        (report.language, report.language_name) =
            (Some(language.id.clone()), Some(language.name.clone()));
        (report.flags, report.types) = (sidecar.flags.clone(), sidecar.types.clone());
        report.expect = (sidecar.expect.map(|it| it.verdict)).filter(|&it| it != Verdict::Pass);
        report.expects_any_failure = sidecar.expect.is_some_and(|it| it.is_any_failure);
        ensure!(
            self.config.allows(&language.id),
            "{} is not among the contest's `allowed_languages`: {}",
            language.name,
            self.config.contest.languages.join(", ")
        );
        Ok(submission)
    }

    /// Runs the chosen cases, and sums them up. `key` is what must stay the same for the
    /// convention to be worth remembering, and `has_more` says that secret cases are still to come.
    fn run(
        &self,
        report: &mut SubmissionReport,
        (plan, in_contest): (&Plan, bool),
        chosen: Chosen,
        key: String,
        has_more: bool,
    ) -> Result<()> {
        let (judge, cases) = (chosen.judge, &chosen.cases);
        ensure!(
            !cases.is_empty(),
            self.selection.why_empty(&plan.challenge.name)
        );
        let (required, score) = (case_list::required(cases), report.score);
        let announced = AtomicUsize::new(0);
        let advance = |done: usize| {
            let cases = done.saturating_sub(announced.fetch_max(done, Relaxed)) as u64;
            (self.listener)(Event::Advanced { cases })
        };
        let remembered = self.memory.lock().get(&report.path).cloned();
        let remembered = remembered.and_then(|(own, input)| (own == key).then_some(input));
        let has_secrets = cases.iter().any(|listed| judge.is_secret(listed));
        let last_fit = Mutex::new(remembered.clone().filter(|_| !has_secrets));
        let progress = |results: &Results| {
            if let Some(failure) = &results.failure
                && (last_fit.lock().take_if(|own| *own == results.input)).is_some()
            {
                (self.listener)(Event::FailsAsItLastPassed(&failure.summary));
            }
            let done = results.cases.len();
            advance(done);
            if done == required && done < cases.len() && results.failure.is_none() {
                let cases = required as u64;
                (self.listener)(Event::RequiredPassed { cases, score });
            }
        };
        let (mut results, failed) = chosen.run(remembered, &progress)?;
        advance(cases.len());
        let counterexample = shrink::first_failure(plan, judge, cases, &mut results);
        let fits = results.failure.is_none() && failed.is_none() && !judge.is_abandoned();
        if fits {
            (self.memory.lock()).insert(report.path.clone(), (key, results.input.clone()));
        }
        let judged = Judged {
            plan,
            chosen: &chosen,
            results: &results,
            has_passed: fits && results.doubt.is_none(),
            counterexample,
        };
        if !fits || !has_more {
            (self.witness)(judged);
        }
        (report.hints).extend(advice::on_failure(&chosen, &results, in_contest));
        summary::sum_up(report, &chosen, results, failed);
        Ok(())
    }
}
