//! Makes many calls of a function in one process, in an order that it cannot count on.

use std::time::Duration;

use super::case::{CaseResult, Job, Judge};
use super::case_list::ListedCase;
use super::results::Results;
use super::survivors::Survivors;
use crate::convention::Kind;
use crate::program::Options;
use crate::reference::Rejection;
use crate::reference::rng::Rng;

/// Fewer cases are too few to shuffle. Where a function must be reusable, they are called twice.
pub const LEAST_SHUFFLED: usize = 8;
/// A second round of calls ends at a case that takes longer.
const SLOW_CALL: Duration = Duration::from_millis(100);

const NOT_REUSABLE: &str =
    "the function is not reusable: it failed after earlier calls, so each case got a fresh process";

struct Sharing<'a, 'b> {
    judge: &'b Judge<'a>,
    cases: &'b [ListedCase<'a>],
    blank: Results,
}

/// A case's result, and whether it came from the first call in its process.
type Shared = (CaseResult, bool);

/// The results that stand, from the first case on: those of all cases, or up to one that fails.
/// There are none if each case must have a fresh process.
pub fn run<'a>(
    judge: &Judge<'a>,
    cases: &[ListedCase<'a>],
    results: &mut Results,
) -> Vec<CaseResult> {
    let sharing = Sharing {
        judge,
        cases,
        blank: results.clone(),
    };
    let (mut standing, failure) = sharing.up_to_a_failure();
    let Some(((shared, was_fresh), survivors)) = failure else {
        return standing;
    };
    let listed = cases[standing.len()];
    let is_random = judge.checking.challenge.repeat.is_some();
    let is_final =
        was_fresh || is_random || judge.demands_reuse() && shared.run.ending.is_timeout();
    let job = (listed, &results.input, &results.survivors);
    let mut last = match is_final {
        true => shared.clone(),
        false => judge.run_fresh(job),
    };
    let passes_alone = !is_final && passes(&mut survivors.clone(), listed, &last);
    if shared.run.was_kept_waiting() || last.run.was_kept_waiting() {
        return Vec::new();
    } else if passes_alone && judge.demands_reuse() {
        let (_, found) = survivors.nearest(&shared.findings);
        let rejection = found.rejection().filter(|_| !shared.was_silent);
        let what = rejection.map_or("it failed", |own| &own.message);
        let message =
            format!("the function is right in a fresh process, but not after other calls: {what}");
        last.findings = survivors.rejected(&Rejection::new("function.not-reusable", message));
        (last.run.ending, last.was_silent) = (Default::default(), false);
        last.returned = shared.returned;
    // A decision's answer is wrong only beside earlier ones, which may be those at fault.
    } else if passes_alone || !is_final && judge.is_decision() && !judge.demands_reuse() {
        (results.hints).extend(passes_alone.then(|| NOT_REUSABLE.to_owned()));
        return Vec::new();
    }
    standing.push(last);
    standing
}

impl<'a> Sharing<'a, '_> {
    /// The results before the first case that fails, that case's, and the formats left for it.
    fn up_to_a_failure(&self) -> (Vec<CaseResult>, Option<(Shared, Survivors)>) {
        let (judge, count) = (self.judge, self.cases.len());
        let order = self.order();
        let threads = judge.pool.available().min(count / LEAST_SHUFFLED).max(1);
        let parts = Vec::from_iter(order.chunks(order.len().div_ceil(threads).max(1)));
        let share = |part: usize| self.share(parts[part], self.blank.survivors.clone());
        let mut ran = judge.pool.map(parts.len(), share).concat();
        let mut known: Vec<Option<Shared>> = vec![None; count];
        let (mut standing, mut survivors) = (Vec::new(), self.blank.survivors.clone());
        while standing.len() < count && !judge.is_abandoned() {
            for (place, shared) in ran.drain(..) {
                known[place] = Some(shared);
            }
            let place = standing.len();
            match known[place].take() {
                Some((result, _)) if passes(&mut survivors, self.cases[place], &result) => {
                    standing.push(result)
                }
                Some(shared) => return (standing, Some((shared, survivors))),
                // Some later case has failed, so these can be in order: they lead to no pass.
                None => {
                    let end = known.iter().rposition(Option::is_some).unwrap_or(count);
                    let missing = (place..end).filter(|&own| known[own].is_none());
                    ran = self.share(&Vec::from_iter(missing), survivors.clone());
                }
            }
        }
        (standing, None)
    }

    /// How many cases come first and in order, since that is where a wrong format fails.
    fn leading(&self) -> usize {
        (self.cases.len() / 50).clamp(1, 4)
    }

    fn order(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.cases.len());
        let mut rng = Rng::new(getrandom::u64().unwrap_or_default(), &[]);
        if order.len() < LEAST_SHUFFLED {
            let mut again = order.clone();
            rng.shuffle(&mut again);
            order.extend(again);
        } else {
            rng.shuffle(&mut order[self.leading()..]);
        }
        order
    }

    /// Runs the cases at these places in one process, up to the first that fails. A case that comes
    /// twice is given again only if it fails then.
    fn share(&self, places: &[usize], mut survivors: Survivors) -> Vec<(usize, Shared)> {
        let blank = &self.blank;
        let job = |&place: &usize| (self.cases[place], &blank.input, &blank.survivors);
        let jobs: Vec<Job> = places.iter().map(job).collect();
        let has_repeats = places.len() > self.cases.len();
        let mut ran: Vec<(usize, Shared)> = Vec::new();
        let mut repeats = 0;
        let mut options = Options::sharing(self.judge.limits, true);
        options.is_hasty = blank.is_hasty && places.first() == Some(&0);
        let take = &mut |number: usize, mut result: CaseResult| {
            let (place, leader) = (places[number], survivors.places().next());
            let is_right = passes(&mut survivors, self.cases[place], &result);
            if is_right && place == number && place + 1 == self.leading() && places[0] == 0 {
                _ = blank
                    .survivors
                    .after_first
                    .set(survivors.places().collect());
            }
            // A case that only an unusual format passes may yet be shown as a failure.
            let is_settled = survivors.places().next() == leader
                && (survivors.leader()).is_some_and(|own| own.kind == Kind::Spelling);
            let is_repeat = has_repeats && places[..number].contains(&place);
            repeats += usize::from(is_repeat);
            if is_repeat {
                // It stands in for the first call, whose choice of format must still bind it.
                (result.findings).retain(|found| survivors.places().any(|own| own == found.0));
            }
            if is_right && is_settled && !self.judge.is_verbose {
                result.drop_evidence();
            }
            ran.extend((!is_right || !is_repeat).then_some((place, (result, number == 0))));
            let is_slow = |(own, (result, _)): &(usize, Shared)| {
                places.get(number + 1) == Some(own) && result.run.usage.cpu > SLOW_CALL
            };
            let has_shown_reuse = repeats > 0 && ran.len() == self.cases.len();
            is_right && !(has_shown_reuse && ran.iter().any(is_slow))
        };
        self.judge.run_jobs(&jobs, options, &|| true, take);
        ran
    }
}

/// Whether a case is right after those that `survivors` has seen, which it then joins.
pub fn passes(survivors: &mut Survivors, listed: ListedCase, result: &CaseResult) -> bool {
    let mut narrowed = || survivors.narrow(&listed.case.name, &result.findings);
    result.run.ending.has_answer() && narrowed().is_some()
}
