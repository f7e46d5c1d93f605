//! A challenge's cases for one seed. Each is prepared when it is first needed, and then shared.

use std::iter::zip;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::reference::Reference;
use super::schedule::Pool;
use crate::case::{Case, Chance, Expected};
use crate::challenge::prepared::PreparedCase;
use crate::challenge::{Challenge, Checker};
use crate::checker::{Checking, OutsideChecker, Predicate};
use crate::exec::Limits;
use crate::fuzz::Fuzzer;
use crate::outcome::{Settings, Tier};
use crate::program::{Program, Workspace, helper_limits};
use crate::reference::rng::Rng;
use crate::reference::{DEFAULT_BUDGET, Instance};
use crate::submission::{Declared, Submission};
use crate::text::decode;

/// A generator's seed stays below this, so that it fits any language's integers.
const GENERATOR_SEEDS: usize = 1 << 31;

/// For how many cases a program is run just to learn the challenge's notation and shapes.
const MADE_FOR_SAMPLE: usize = 50;

pub struct Plan {
    pub challenge: Challenge,
    pub(super) workspace: Arc<Workspace>,
    /// About how many bytes its cases take.
    pub(super) size: usize,
    pub(super) seed: u64,
    /// For the challenge's own programs.
    limits: Limits,
    generator: Option<Program>,
    validator: Option<Program>,
    outside: Option<OutsideChecker>,
    predicate: Option<Predicate>,
    pub(super) reference: Option<Reference>,
    pub(super) fuzzer: Option<Fuzzer>,
    prepared: Vec<OnceLock<Result<Box<Prepared>, String>>>,
}

/// What a case lacks as it is written.
#[derive(Default)]
pub struct Prepared {
    /// The case again, with the input or the arguments that a generator has given it.
    case: Option<Case>,
    expected: Option<Expected>,
    instance: Option<Box<dyn Instance>>,
}

impl Prepared {
    pub fn task<'a>(&'a self, case: &'a Case) -> PreparedCase<'a> {
        let case = self.case.as_ref().unwrap_or(case);
        PreparedCase {
            case,
            input: &case.input,
            expected: self.expected.as_ref().unwrap_or(&case.expected),
            instance: self.instance.as_deref(),
        }
    }
}

impl Plan {
    /// Of the settings it takes the limits, and the ungolfed version that gives the expected outputs.
    pub fn new(
        challenge: Challenge,
        seed: u64,
        settings: &Settings,
        workspace: Arc<Workspace>,
    ) -> Result<Self> {
        // A shorter limit is for the contestants alone.
        let time_limit = settings.time_limit.unwrap_or(0.0).max(challenge.time_limit);
        let memory_limit = settings.memory_limit.unwrap_or(0);
        let limits = helper_limits(time_limit, memory_limit.max(challenge.memory_limit));
        let against = settings.against.as_deref().map(Path::new);
        let reference = Reference::of(&challenge, against, limits, &workspace)?;
        let trusted = |role, path: &Option<PathBuf>| {
            let program = |path: &PathBuf| Program::trusted(role, path, None, &workspace);
            path.as_ref().map(program).transpose()
        };
        let bytes = |case: &Case| {
            let outputs = case.expected.outputs().iter();
            size_of::<Case>() + 2 * case.input.len() + outputs.map(String::len).sum::<usize>()
        };
        Ok(Self {
            size: challenge.cases.iter().map(bytes).sum(),
            seed,
            limits,
            generator: trusted("generator", &challenge.generator)?,
            validator: trusted("validator", &challenge.validator)?,
            outside: match &challenge.checker {
                Checker::Outside(keys) => Some(OutsideChecker::new(keys, limits, &workspace)?),
                _ => None,
            },
            predicate: Predicate::of(&challenge, limits, &workspace)?,
            reference,
            fuzzer: None,
            prepared: challenge.cases.iter().map(|_| OnceLock::new()).collect(),
            challenge,
            workspace,
        })
    }

    /// Holds an ungolfed version to the written outputs, and has it give those that are missing.
    pub(super) fn ask_ungolfed(&self, pool: &Pool) -> Result<()> {
        let cases = self.challenge.cases.iter().zip(&self.prepared);
        let written = Vec::from_iter(cases.filter(|(case, _)| case.chance == Chance::Fixed));
        if written.is_empty() || !self.reference.as_ref().is_some_and(|own| own.is_ungolfed) {
            return Ok(());
        }
        let is_due = |it: &Case| it.expected == Expected::Missing && it.tier == Tier::Required;
        let (due, places): (Vec<_>, Vec<_>) = written.into_iter().filter(|it| is_due(it.0)).unzip();
        for (place, prepared) in places.into_iter().zip(self.prepare_all(&due, pool)?) {
            _ = place.set(prepared.map(Box::new).map_err(|error| format!("{error:#}")));
        }
        Ok(())
    }

    /// As [`Self::prepare`], for cases that have an input and no output.
    pub(super) fn prepare_all(
        &self,
        cases: &[&Case],
        pool: &Pool,
    ) -> Result<Vec<Result<Prepared>>> {
        let asked = Vec::from_iter(cases.iter().map(|case| PreparedCase::as_written(case)));
        let answers = match &self.reference {
            Some(reference) => reference.expected_all(self.checking(), &asked, pool)?,
            None => cases.iter().map(|_| Ok(Expected::Missing)).collect(),
        };
        let prepared = Vec::from_iter(answers.into_iter().map(|expected| {
            Ok(Prepared {
                expected: Some(expected?),
                ..Prepared::default()
            })
        }));
        if let Some(predicate) = &self.predicate {
            let given =
                zip(cases, &prepared).flat_map(|(case, own)| own.iter().map(|it| it.task(case)));
            let questions = given.flat_map(|case| predicate.written(case));
            predicate.ask(&Vec::from_iter(questions))?;
        }
        let validate = |(case, prepared): (&&Case, Result<Prepared>)| {
            let prepared = prepared?;
            if case.is_made_up {
                self.validate_input(&PreparedCase::as_written(case))?;
            }
            self.validated(case, prepared)
        };
        Ok(zip(cases, prepared).map(validate).collect())
    }

    /// Puts prepared cases, the required ones first, after the required ones that it has.
    pub(super) fn insert(&mut self, made: Vec<(Case, Prepared)>) {
        let end = (self.challenge.cases).partition_point(|case| case.tier == Tier::Required);
        let ready = |(case, prepared)| (case, OnceLock::from(Ok(Box::new(prepared))));
        let (cases, prepared): (Vec<_>, Vec<_>) = made.into_iter().map(ready).unzip();
        self.challenge.cases.splice(end..end, cases);
        self.prepared.splice(end..end, prepared);
    }

    /// An entry's source, set up as the challenge wants it to be run.
    pub(super) fn program(
        &self,
        title: String,
        submission: Submission,
        declared: &Declared,
    ) -> Result<Program> {
        let challenge = &self.challenge;
        let mut outputs = (challenge.cases.iter()).flat_map(|own| own.expected.outputs());
        let function = declared.function.clone();
        let mut program = Program::new(title, submission, function, &self.workspace)?;
        program.streams = challenge.streams;
        program.keeps_fractions = challenge.flexible && !outputs.any(|own| own.contains('.'));
        Ok(program)
    }

    pub(crate) fn checking(&self) -> Checking<'_> {
        Checking {
            challenge: &self.challenge,
            outside: self.outside.as_ref(),
            predicate: self.predicate.as_ref(),
            options: Default::default(),
        }
    }

    /// The cases from which conventions are learnt. A function's types must hold for all of them.
    pub(super) fn sample(&self, needs_types: bool, pool: &Pool) -> Vec<PreparedCase<'_>> {
        let (challenge, mut made) = (&self.challenge, 0);
        let is_taken = |&index: &usize| {
            let case = &challenge.cases[index];
            made += usize::from(
                case.chance == Chance::Random
                    || self.reference_for(case).is_some()
                    || self.outside.is_some(),
            );
            match challenge.puzzle() {
                Some(_) => index == 0 || needs_types && case.tier == Tier::Required,
                None => needs_types || challenge.flexible && made <= MADE_FOR_SAMPLE,
            }
        };
        let taken = Vec::from_iter((0..challenge.cases.len()).filter(is_taken));
        let prepared = pool.map(taken.len(), |place| self.task(taken[place]).ok());
        prepared.into_iter().flatten().collect()
    }

    fn reference_for(&self, case: &Case) -> Option<&Reference> {
        (self.reference.as_ref()).filter(|_| case.expected == Expected::Missing)
    }

    /// Fails if a case has no expected output and nothing to give it one.
    pub fn check_outputs(&self) -> Result<()> {
        let mut cases = self.challenge.cases.iter();
        cases.try_for_each(|case| self.ensure_output(case))
    }

    /// The case at this place in the challenge's list.
    pub fn task(&self, index: usize) -> Result<PreparedCase<'_>> {
        let case = &self.challenge.cases[index];
        let prepare = || {
            let prepared = self.prepare(case)?;
            if let Some(instance) = &prepared.instance {
                (instance.prove(DEFAULT_BUDGET)).with_context(|| case.origin.clone())?;
            }
            anyhow::Ok(Box::new(prepared))
        };
        let prepared =
            self.prepared[index].get_or_init(|| prepare().map_err(|error| format!("{error:#}")));
        let prepared = prepared.as_ref().map_err(|cause| anyhow!("{cause}"))?;
        Ok(prepared.task(case))
    }

    /// Works out all that is needed to check an output for a case, which need not be the
    /// challenge's own.
    pub fn prepare(&self, case: &Case) -> Result<Prepared> {
        self.ensure_output(case)?;
        let mut rng = Rng::new(self.seed, &[&self.challenge.name, &case.name]);
        let mut prepared = Prepared::default();
        if case.chance == Chance::Random && self.generator.is_some() {
            let seed = rng.below(GENERATOR_SEEDS) as u64;
            let input = self.generate(seed, None)?;
            let own = prepared.case.insert(case.clone());
            let illegal = || format!("the generator's input for the seed {seed} is illegal");
            if !self.challenge.generates_arguments {
                own.input = input;
            } else if input.contains('\0') {
                bail!("{}: an argument cannot hold a NUL", illegal());
            } else {
                own.args = input.split_terminator('\n').map(str::to_owned).collect();
            }
            (self.validate_input(&prepared.task(case))).with_context(illegal)?;
        }
        if let Some(puzzle) = self.challenge.puzzle() {
            let instance = match (case.chance, case.size, &self.generator) {
                (Chance::Random, Some(size), None) => puzzle.generate(size, &mut rng),
                (Chance::Varied, ..) => puzzle.parse(&case.input).map(|it| it.vary(&mut rng)),
                _ => puzzle.parse(prepared.task(case).input),
            };
            prepared.instance = Some(instance.with_context(|| case.origin.clone())?);
            return Ok(prepared);
        }
        if let Some(reference) = self.reference_for(case) {
            prepared.expected = Some(reference.expected(self.checking(), prepared.task(case))?);
        }
        self.validated(case, prepared)
    }

    fn validated(&self, case: &Case, prepared: Prepared) -> Result<Prepared> {
        (self.checking().validate(&prepared.task(case))).with_context(|| case.origin.clone())?;
        Ok(prepared)
    }

    /// Fails if the challenge's validator rejects a case's input.
    pub(super) fn validate_input(&self, case: &PreparedCase) -> Result<()> {
        if let Some(validator) = &self.validator {
            validator.output(&[], case.as_lines().as_bytes(), self.limits)?;
        }
        Ok(())
    }

    /// An input from the challenge's generator, or else from its puzzle's.
    pub fn generate(&self, seed: u64, size: Option<u32>) -> Result<String> {
        if let Some(generator) = &self.generator {
            let numbers = [seed].into_iter().chain(size.map(u64::from));
            let args = Vec::from_iter(numbers.map(|number| number.to_string()));
            let output = generator.output(&args, &[], self.limits)?;
            return decode(output).with_context(|| format!("the output of {}", generator.title));
        }
        let lacking = || format!("{} has no generator", self.challenge.name);
        let puzzle = self.challenge.puzzle().with_context(lacking)?;
        let about = puzzle.about();
        let mut rng = Rng::new(seed, &[about.name]);
        let instance = puzzle.generate(size.unwrap_or(about.default_size), &mut rng)?;
        Ok(instance.input(about.input_formats[0]))
    }

    fn ensure_output(&self, case: &Case) -> Result<()> {
        let checker = &self.challenge.checker;
        let needs_one = matches!(checker, Checker::Compare(_) | Checker::Decision { .. })
            && self.predicate.is_none();
        ensure!(
            !needs_one || case.expected != Expected::Missing || self.reference.is_some(),
            "{}: this input has no expected output; give it one, name a `reference` under [random], or use --against",
            case.origin
        );
        Ok(())
    }
}
