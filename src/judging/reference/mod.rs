//! Gets expected outputs from a program: the challenge's reference, or an ungolfed version.
//!
//! It is called as a submission is, and its convention is found on the smallest written cases.

mod convention;
mod strings;

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, bail, ensure};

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

/// With no output format, its answer is what it returns, or else what it prints.
type Convention = (InputFormat, Option<OutputFormat>);

pub struct Reference {
    program: Program,
    declared: Declared,
    limits: Limits,
    /// Whether it is an ungolfed version, which overrides the outputs that are written down.
    pub overrides: bool,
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
            overrides: against.is_some(),
            convention: OnceLock::new(),
            prints_bare_strings: OnceLock::new(),
        }))
    }

    /// What it makes a case expect.
    pub fn expected(&self, checking: Checking, case: PreparedCase) -> Result<Expected> {
        let challenge = checking.challenge;
        let written = challenge
            .cases
            .iter()
            .filter(|own| own.chance != Chance::Random);
        let mut sample = Vec::from_iter(written.take(SAMPLE).map(PreparedCase::as_written));
        sample.extend(sample.is_empty().then_some(case));
        let (submission, harness) = (&self.program.submission, self.program.harness.as_deref());
        let conventions =
            Conventions::new(challenge, (submission, &self.declared, harness), &sample);
        let judge = Judge {
            executor: &self.program,
            conventions: &conventions,
            checking,
            prepare: &|listed| Ok(PreparedCase::as_written(listed.case)),
            limits: self.limits,
            pool: &Pool::new(1),
            is_entry: false,
            is_verbose: false,
            abandoned: &AtomicBool::new(false),
        };
        let mut first_run = None;
        let found = self.convention.get_or_init(|| {
            let found =
                convention::find(judge, &self.program, self.overrides, (case, &mut first_run));
            let found = found.and_then(|own| self.ensure_sides(judge, own));
            found.map_err(|error| format!("{error:#}"))
        });
        let (input, output) = found.as_ref().map_err(|cause| anyhow!("{cause}"))?;
        let ran = first_run.map_or_else(|| judge.capture(input, &case), Ok);
        let ran = ran.with_context(|| self.program.title.clone())?;
        self.read(judge, output.as_ref(), case, ran)
    }

    /// Fails if the two values with which it decides do not say true and false the right way round.
    fn ensure_sides(&self, judge: Judge, (input, output): Convention) -> Result<Convention> {
        let sides = [true, false].map(Expected::Decision);
        let first_of = |side| {
            judge
                .conventions
                .sample
                .iter()
                .find(|own| own.expected == side)
        };
        let is_in_doubt = output.is_none() && !self.overrides;
        for &case in sides.iter().filter(|_| is_in_doubt).filter_map(first_of) {
            let given = self.read(judge, None, case, judge.capture(&input, &case)?)?;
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
                None => self.overrides,
            }
        })
    }

    /// Unlike a contestant it must end cleanly, since half an expected output would fail right programs.
    fn read(
        &self,
        judge: Judge,
        format: Option<&OutputFormat>,
        case: PreparedCase,
        Captured { run, printed }: Captured,
    ) -> Result<Expected> {
        let source = match run.returned {
            Some(_) => Source::Returned,
            None => Source::Printed,
        };
        let conventions = judge.conventions;
        let plain = OutputFormat::new(source, Style::AsExpected);
        let (format, observed) = (format.unwrap_or(&plain), run.observed(&printed));
        if run.has_failed() && (format.source != Source::Status || !run.ending.has_answer()) {
            return Err(self.program.failure(&run));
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
