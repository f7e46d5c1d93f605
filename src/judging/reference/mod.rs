//! Gets expected outputs from a program: the challenge's reference, or an ungolfed version.
//!
//! It is called as a submission is, and its convention is found on the written cases.

mod convention;
mod strings;

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;

use super::case::Judge;
use super::schedule::Pool;
use crate::case::{Chance, Expected};
use crate::challenge::comparison::Kind;
use crate::challenge::prepared::PreparedCase;
use crate::challenge::{Challenge, Checker, truth};
use crate::checker::Checking;
use crate::convention::{Answer, Conventions, InputFormat, OutputFormat, Source, Style, Terms};
use crate::exec::Limits;
use crate::program::{Captured, Program, Workspace, not_installed};
use crate::submission::sidecar::SOURCE_LIMIT;
use crate::submission::{Declared, Submission};
use crate::text::{name_of, read_bytes};

/// From how many cases its notation and types are learnt.
const SAMPLE: usize = 50;

/// Fewer calls are not worth a process of their own.
const FEWEST_CALLS: usize = 500;

/// With no output format, its answer is what it returns, or else what it prints.
type Convention = (InputFormat, Option<OutputFormat>);

pub struct Reference {
    program: Program,
    declared: Declared,
    limits: Limits,
    /// Whether it is the golfer's own version, and not the challenge's.
    pub is_ungolfed: bool,
    convention: OnceLock<Result<Convention, String>>,
    prints_bare_strings: OnceLock<bool>,
}

impl Reference {
    /// The ungolfed version at `against`, which runs as a submission does, or else the challenge's
    /// own reference.
    pub fn of(
        challenge: &Challenge,
        against: Option<&Path>,
        limits: Limits,
        workspace: &Arc<Workspace>,
    ) -> Result<Option<Self>> {
        let demanded = challenge.function.as_ref();
        let ungolfed = |path: &Path| {
            let name = &challenge.name;
            ensure!(
                challenge.puzzle().is_none(),
                "{name} has a validator of its own"
            );
            let source = read_bytes(path, SOURCE_LIMIT)?;
            let submission = Submission::new(path, source, None, &workspace.config)?;
            if let Some(missing) = not_installed(&submission.language) {
                bail!(missing);
            }
            let function = submission.sidecar.function.as_ref().or(demanded).cloned();
            Program::new(name_of(path), submission, function, workspace)
        };
        let program = match (against, &challenge.reference) {
            (Some(path), _) => ungolfed(path).context("--against")?,
            (_, Some(path)) => Program::trusted("reference", path, demanded, workspace)?,
            _ => return Ok(None),
        };
        // What the challenge demands of contestants does not bind it.
        let own = program.submission.sidecar.function.clone();
        let declared = program.submission.declare_as(challenge, own);
        Ok(Some(Self {
            declared: declared.with_context(|| program.title.clone())?,
            program,
            limits,
            is_ungolfed: against.is_some(),
            convention: OnceLock::new(),
            prints_bare_strings: OnceLock::new(),
        }))
    }

    /// What it makes a case expect, in a process of its own.
    pub fn expected(&self, checking: Checking, case: PreparedCase) -> Result<Expected> {
        self.expected_all(checking, &[case], &Pool::new(1))?
            .remove(0)
    }

    /// The same for many cases, the small ones first. The outer error is one that holds for all.
    pub fn expected_all(
        &self,
        checking: Checking,
        cases: &[PreparedCase],
        pool: &Pool,
    ) -> Result<Vec<Result<Expected>>> {
        self.with_judge(checking, cases, pool, &|judge| {
            let found = self.convention.get_or_init(|| {
                let found = convention::find(judge, &self.program, self.is_ungolfed);
                let found = found.and_then(|own| self.ensure_sides(judge, own));
                found.map_err(|error| format!("{error:#}"))
            });
            let convention = found.as_ref().map_err(|cause| anyhow!("{cause}"))?;
            let fewest = [1, FEWEST_CALLS][usize::from(judge.may_share(&convention.0))];
            let size = cases.len().div_ceil(pool.available()).max(fewest);
            let parts = Vec::from_iter(cases.chunks(size));
            let answers = pool.map(parts.len(), |at| self.answers(judge, convention, parts[at]));
            answers.into_iter().flatten_ok().collect()
        })
    }

    /// Whether it gives the written outputs often enough for them to be meant as outputs.
    pub fn mostly_agrees(&self, checking: Checking, pool: &Pool) -> bool {
        let agrees = |judge: Judge| convention::mostly_agrees(judge, &self.program);
        self.with_judge(checking, &[], pool, &agrees)
            .unwrap_or(false)
    }

    /// Calls that share a process have one case first and last. If its answer changes, the function
    /// is not reusable, and each call gets a process after all.
    fn answers(
        &self,
        judge: Judge,
        (input, output): &Convention,
        cases: &[PreparedCase],
    ) -> Result<Vec<Result<Expected>>> {
        let title = &self.program.title;
        let run = |cases: &[PreparedCase], share| {
            let ran = (judge.capture_all(input, cases, share)).with_context(|| title.clone())?;
            let read = |(&case, ran): (&PreparedCase, Option<Captured>)| match ran {
                Some(ran) => self.read(judge, output.as_ref(), case, &ran),
                None => bail!("{title} cannot take this input, or was too slow on earlier ones"),
            };
            anyhow::Ok(Vec::from_iter(cases.iter().zip(ran).map(read)))
        };
        let smallest = (judge.conventions.sample.iter()).min_by_key(|case| case.input.len());
        if let Some(&twice) = smallest.filter(|_| cases.len() > 1 && judge.may_share(input)) {
            let mut answers = run(&[&[twice], cases, &[twice]].concat(), true)?;
            let (first, last) = (answers.remove(0).ok(), answers.pop().and_then(Result::ok));
            if last.is_none() || first == last {
                return Ok(answers);
            }
        }
        run(cases, false)
    }

    /// Its notation and types are learnt from the written cases, or else from the first that is `asked`.
    fn with_judge<T>(
        &self,
        checking: Checking,
        asked: &[PreparedCase],
        pool: &Pool,
        work: &dyn Fn(Judge) -> Result<T>,
    ) -> Result<T> {
        let challenge = checking.challenge;
        let written = challenge.cases.iter().filter(|own| {
            own.chance != Chance::Random && (!own.is_made_up || own.expected != Expected::Missing)
        });
        let most = if self.is_ungolfed { usize::MAX } else { SAMPLE };
        let mut sample = Vec::from_iter(written.take(most).map(PreparedCase::as_written));
        sample.extend(asked.first().filter(|_| sample.is_empty()));
        let (submission, harness) = (&self.program.submission, self.program.harness.as_deref());
        let source = (submission, &self.declared, harness);
        work(Judge {
            executor: &self.program,
            conventions: &Conventions::new(challenge, source, &sample),
            checking,
            prepare: &|listed| Ok(PreparedCase::as_written(listed.case)),
            limits: self.limits,
            pool,
            is_entry: false,
            is_verbose: false,
            abandoned: &AtomicBool::new(false),
        })
    }

    /// Fails if the two values with which it decides do not say true and false the right way round.
    fn ensure_sides(&self, judge: Judge, (input, output): Convention) -> Result<Convention> {
        let sides = [true, false].map(Expected::Decision);
        let first_of = |side| (judge.conventions.sample.iter()).find(|own| own.expected == side);
        let telling = sides.iter().filter_map(first_of);
        for &case in telling.filter(|_| output.is_none()) {
            let given = self.read(judge, None, case, &judge.capture(&input, &case)?)?;
            let (title, origin) = (&self.program.title, &case.case.origin);
            ensure!(given == *case.expected, "{title} contradicts {origin}");
        }
        Ok((input, output))
    }

    /// Whether it prints a string without quotes, as a written case shows. With no such case, an
    /// ungolfed version may, while a challenge's reference must print values.
    fn prints_bare_strings(&self, judge: Judge) -> bool {
        let Some(Ok((input, _))) = self.convention.get() else {
            return false;
        };
        *self.prints_bare_strings.get_or_init(|| {
            let mut written = judge.conventions.sample.iter();
            match written.find_map(|case| Some((case, strings::expected_by(case)?))) {
                Some((case, string)) => (judge.capture(input, case))
                    .is_ok_and(|ran| strings::is_bare(&ran.printed, &string)),
                None => self.is_ungolfed,
            }
        })
    }

    /// Unlike a contestant it must end cleanly, since half an expected output would fail right programs.
    fn read(
        &self,
        judge: Judge,
        format: Option<&OutputFormat>,
        case: PreparedCase,
        Captured { run, printed }: &Captured,
    ) -> Result<Expected> {
        let source = match run.returned {
            Some(_) => Source::Returned,
            None => Source::Printed,
        };
        let conventions = judge.conventions;
        let plain = OutputFormat::new(source, Style::AsExpected);
        let (format, observed) = (format.unwrap_or(&plain), run.observed(printed));
        if run.has_failed() && (format.source != Source::Status || !run.ending.has_answer()) {
            return Err(self.program.failure(run));
        }
        let title = &self.program.title;
        let output = match (format.read(&observed, conventions.dialect()), &format.style) {
            (Answer::Decision(side), _) => return Ok(Expected::Decision(side)),
            (Answer::Text(text), _) => {
                let text = String::from_utf8(text.into_owned())
                    .map_err(|_| anyhow!("{title} printed text that is not UTF-8"))?;
                let is_string = match observed.json(format.source) {
                    _ if !conventions.challenge.checker.compares(Kind::Json) => false,
                    Some(json) => json.starts_with('"'),
                    None => self.prints_bare_strings(judge),
                };
                match is_string {
                    true => strings::as_expected(conventions.sample, text, format.source),
                    false => text,
                }
            }
            (Answer::Value(value), Style::Value(style)) => {
                let term = match style.terms {
                    Terms::Nth => Some(&*value),
                    _ => (conventions.place(&case)).and_then(|place| value.items()?.get(place)),
                };
                let term = term.with_context(|| format!("{title} gave too few terms"))?;
                style.view.write(term)
            }
            _ => bail!("{title} did not answer as it did on the written cases"),
        };
        Ok(match conventions.challenge.checker {
            Checker::Decision { .. } => {
                Expected::Decision(truth(&output).context("the reference")?)
            }
            _ => Expected::Outputs(vec![output]),
        })
    }
}
