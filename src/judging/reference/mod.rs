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
use crate::challenge::case::{Chance, Expected};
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
    /// The challenge's own, which is trusted.
    pub fn own(
        path: &Path,
        challenge: &Challenge,
        limits: Limits,
        workspace: &Arc<Workspace>,
    ) -> Result<Self> {
        Self::new(
            Program::trusted("reference", path, challenge.function.as_ref(), workspace)?,
            challenge,
            limits,
            false,
        )
    }

    /// An ungolfed version, which runs in the sandbox.
    pub fn against(
        path: &Path,
        challenge: &Challenge,
        limits: Limits,
        workspace: &Arc<Workspace>,
    ) -> Result<Self> {
        let submission = Submission::new(
            path,
            read_bytes(path, SOURCE_LIMIT)?,
            None,
            &workspace.config,
        )?;
        if let Some(missing) = not_installed(&submission.language) {
            bail!(missing);
        }
        let function = submission
            .sidecar
            .function
            .clone()
            .or(challenge.function.clone());
        Self::new(
            Program::new(name_of(path), submission, function, workspace)?,
            challenge,
            limits,
            true,
        )
    }

    fn new(
        program: Program,
        challenge: &Challenge,
        limits: Limits,
        overrides: bool,
    ) -> Result<Self> {
        // What the challenge demands of contestants does not bind it.
        let own = program.submission.sidecar.function.clone();
        let declared = program
            .submission
            .declare_as(challenge, own)
            .with_context(|| program.title.clone())?;
        Ok(Self {
            program,
            declared,
            limits,
            overrides,
            convention: OnceLock::new(),
            prints_bare_strings: OnceLock::new(),
        })
    }

    /// What it makes a case expect.
    pub fn expected(&self, checking: Checking, case: PreparedCase) -> Result<Expected> {
        let challenge = checking.challenge;
        let written = challenge
            .cases
            .iter()
            .filter(|case| case.chance != Chance::Random)
            .take(SAMPLE);
        let mut sample = Vec::from_iter(written.map(PreparedCase::as_written));
        sample.extend(sample.is_empty().then_some(case));
        let parts = (
            &self.program.submission,
            &self.declared,
            self.program.harness.as_deref(),
        );
        let conventions = Conventions::new(challenge, parts, &sample);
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
        self.read(
            judge,
            output.as_ref(),
            case,
            ran.with_context(|| self.program.title.clone())?,
        )
    }

    /// Fails if the two values with which it decides do not say true and false the right way round.
    fn ensure_sides(&self, judge: Judge, (input, output): Convention) -> Result<Convention> {
        for side in [true, false].map(Expected::Decision) {
            let mut written = judge
                .conventions
                .sample
                .iter()
                .filter(|_| output.is_none() && !self.overrides);
            if let Some(&case) = written.find(|case| *case.expected == side) {
                let given = self.read(judge, None, case, judge.capture(&input, &case)?)?;
                ensure!(
                    given == side,
                    "{} contradicts {}",
                    self.program.title,
                    case.case.origin
                );
            }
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
        let source = run
            .returned
            .as_ref()
            .map_or(Source::Printed, |_| Source::Returned);
        let (conventions, plain) = (
            judge.conventions,
            OutputFormat::new(source, Style::AsExpected),
        );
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
                style
                    .view
                    .write(term.with_context(|| format!("{title} gave too few terms"))?)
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
