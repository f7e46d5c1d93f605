//! Tries many input formats cheaply, on a few cases each, to find those that are worth a full run.

use std::cell::OnceCell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::case::{Job, Judge};
use super::case_list::ListedCase;
use super::results::Results;
use super::schedule::IsWanted;
use super::survivors::Survivors;
use super::trial;
use crate::convention::{InputFormat, Kind};
use crate::program::Options;
use crate::search::{Budget, Search, Trial};

/// So few calls cost less than another process, so they are all made at once.
const FEW_CALLS: usize = 200;
/// The least that a new process is reckoned to cost.
const START: Duration = Duration::from_millis(30);

/// The cases to try, and what that may cost.
type Terms<'a, 'b> = (&'b [ListedCase<'a>], Budget);

/// Tells the search how each format fares, for as long as it wants more. Gives their results.
pub fn run<'a>(
    judge: &Judge<'a>,
    search: &mut Search,
    formats: Vec<usize>,
    terms: Terms<'a, '_>,
) -> Vec<(usize, Results)> {
    let (cases, budget) = terms;
    // Builds are limited, and must go to the likeliest formats with any `--jobs`.
    let (conventions, executor) = (judge.conventions, judge.executor);
    let is_compiled = conventions.harness.is_some_and(|own| own.has_templates());
    let build = |input: &InputFormat| {
        let &first = (cases.first()).filter(|_| is_compiled && input.is_function())?;
        let case = (judge.prepare)(first).ok()?;
        Some(executor.build_number(&conventions.invocation(input, &case)?))
    };
    let inputs = formats.iter().map(|&own| (own, search.input(own).clone()));
    let mut inputs = Vec::from_iter(inputs.map(|(format, input)| (build(&input), format, input)));
    // Formats that share a build are tried together, so that no more is built than is needed.
    inputs.sort_by_key(|&(build, ..)| build.filter(|_| budget.is_batch));
    let groups = Vec::from_iter(inputs.chunk_by(|one, next| budget.is_batch && one.0 == next.0));
    let is_guess = AtomicBool::new(!conventions.submission.language.guess_flags.is_empty());
    let work = |group: usize, is_wanted: IsWanted| {
        let inputs = Vec::from_iter(groups[group].iter().map(|(.., input)| input));
        loop {
            match probe(judge, &inputs, terms, (is_guess.load(Relaxed), is_wanted)) {
                Some(probed) => return probed,
                None => is_guess.store(false, Relaxed),
            }
        }
    };
    let mut kept = Vec::new();
    judge.pool.in_order(0..groups.len(), work, |group, probed| {
        let mut wants_more = true;
        for (&(_, format, _), (mut results, wasted)) in groups[group].iter().zip(probed) {
            // One that was not reached still waits.
            if !results.cases.is_empty() {
                let trial = trial::conclude(judge, cases, &mut results);
                wants_more = search.record(format, Trial { wasted, ..trial });
                kept.push((format, results));
            }
        }
        wants_more
    });
    kept
}

/// Tries these formats on ever more of the cases. Each has its results, and the time that it wasted.
/// There are none if a run met a limit, and the language's flags for a guess may be to blame.
fn probe<'a>(
    judge: &Judge<'a>,
    inputs: &[&InputFormat],
    (cases, mut budget): Terms<'a, '_>,
    (is_guess, is_wanted): (bool, IsWanted),
) -> Option<Vec<(Results, f64)>> {
    let blank = |&input: &&InputFormat| {
        let formats = judge.conventions.outputs(input);
        (Results::new(input.clone(), Survivors::new(formats)), 0.0)
    };
    let mut probes = Vec::from_iter(inputs.iter().map(blank));
    let share = judge.may_share(inputs[0]);
    let mut options = Options::sharing(budget.limits, share);
    options.is_guess = is_guess;
    let is_telling = inputs.len() > 1 && !judge.conventions.expected.are_alike;
    let mut start = 0;
    while start < cases.len() {
        let is_alive =
            |results: &Results| results.failure.is_none() && results.cases.len() == start;
        let alive = probes.iter().positions(|(results, _)| is_alive(results));
        let alive = Vec::from_iter(alive.map(|at| (at, probes[at].0.survivors.clone())));
        let end = match alive.len() {
            _ if !share => start + 1,
            count if start > 0 && count * cases.len() <= FEW_CALLS || inputs.len() == 1 => {
                cases.len()
            }
            _ => cases.len().min(1 + 4 * start),
        };
        let pairs = itertools::iproduct!(&alive, &cases[start..end]);
        let jobs = pairs.map(|((at, survivors), &listed)| (listed, inputs[*at], survivors));
        let jobs: Vec<Job> = jobs.collect();
        let (hope, mut is_void) = (OnceCell::<Instant>::new(), false);
        let is_late = || is_telling && hope.get().is_some_and(|&end| end < Instant::now());
        let is_wanted = &|| is_wanted() && !is_late();
        judge.run_jobs(&jobs, options, is_wanted, &mut |number, result| {
            let (results, wasted) = &mut probes[alive[number / (end - start)].0];
            is_void = is_guess && result.run.ending.is_limit();
            let cost = budget.cost(&result.run);
            (*wasted, budget.patience) = (*wasted + cost, budget.patience - cost);
            if results.failure.is_none() {
                results.enter(judge, jobs[number].0, &result);
            }
            // Later guesses may hang, so one that seems right waits only as long as a process would take.
            if start == 0 && results.failure.is_none() && results.kind() < Kind::Freedom {
                let loading = result.run.loaded.unwrap_or_default().cpu;
                _ = hope.set(Instant::now() + loading.max(START));
            }
            (cost == 0.0 || budget.patience > 0.0 && hope.get().is_none())
                && !is_void
                && (inputs.len() > 1 || results.failure.is_none())
        });
        start = (!is_void).then_some(end)?;
    }
    Some(probes)
}
