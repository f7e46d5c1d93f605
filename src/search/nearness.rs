//! Which failure comes nearest in meaning: right types first, then most cases, then the smallest
//! difference.

use std::cmp::Reverse;

use super::evidence::Evidence;
use super::probe::{Failure, Trial};
use crate::convention::InputFormat;
use crate::outcome::Verdict;
use crate::program::Ending;
use crate::reference::Rejection;

/// How much a failure tells, from least to most. Nearly any program fails somehow when it is called
/// the wrong way, so another format must show more than the usual one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    /// The format is plainly not the source's.
    Misfit,
    Crash,
    /// The function was called, or the program got to work, but nothing came of it.
    Started,
    WrongType,
    RightType,
    LimitInUsualFormat,
    CheckerError,
}

impl Evidence<'_> {
    /// The number of the format whose full run came nearest, and its failure.
    pub fn nearest(&self) -> Option<(usize, &Failure)> {
        let telling = || {
            self.failures()
                .filter(|(_, input, own)| self.is_news(input, own))
        };
        let (first, _, usual) = telling().next().or_else(|| self.failures().next())?;
        let rank = |&(format, ..): &(usize, &InputFormat, &Failure)| {
            let trial = self.attempts[format].ran.as_ref()?;
            self.nearness(format, trial, (format != first).then_some(usual))
        };
        let nearest = telling().max_by_key(rank);
        let nearest = nearest.map_or((first, usual), |(format, _, failure)| (format, failure));
        let is_refused = matches!(nearest.1.run.ending, Ending::Refused(_));
        self.unbuilt().filter(|_| is_refused).or(Some(nearest))
    }

    /// A template refuses a format before any build, so only another can show that a source is broken.
    fn unbuilt(&self) -> Option<(usize, &Failure)> {
        let calls = (0..self.attempts.len()).filter(|&own| self.attempts[own].input.is_function());
        let mut failed = calls.filter_map(|own| Some((own, self.failed(own)?.1)));
        let has_loaded = failed.clone().any(|(_, own)| own.run.loaded.is_some());
        failed.find(|(_, own)| own.verdict == Verdict::BuildError && !has_loaded)
    }

    /// Greater is nearer. `usual` is the failure of the usual format, unless this is that one.
    pub fn nearness(
        &self,
        format: usize,
        trial: &Trial,
        usual: Option<&Failure>,
    ) -> Option<impl Ord + use<>> {
        let (input, failure) = (&self.attempts[format].input, trial.failure.as_ref()?);
        let is_far_fetched = input.is_far_fetched();
        let is_refused = matches!(
            failure.run.ending,
            Ending::Refused(_) | Ending::WantsMore | Ending::NoFunction(_) | Ending::NotBuilt(_)
        );
        // A format that cannot hold a later case passed the earlier ones by chance.
        let is_fluke =
            is_refused && is_far_fetched && trial.passed > 0 || input.is_wild() && trial.passed < 2;
        let weight = match usual {
            Some(_) if self.is_misfed(input, failure) || is_fluke => Weight::Misfit,
            _ if failure.verdict == Verdict::Error && !failure.was_silent => Weight::CheckerError,
            None if failure.verdict.is_limit() => Weight::LimitInUsualFormat,
            Some(usual) if is_far_fetched && trial.passed == 0 && usual.has_answer() => {
                Weight::Misfit
            }
            _ if failure.distance < Rejection::MISTYPED => Weight::RightType,
            Some(_) if is_far_fetched && trial.passed == 0 => Weight::Misfit,
            _ if failure.has_answer() => Weight::WrongType,
            Some(usual) if failure.verdict.is_limit() && usual.was_silent && !is_far_fetched => {
                Weight::Started
            }
            _ if input.is_function() && !is_refused => Weight::Started,
            _ => Weight::Crash,
        };
        let is_usual_heard = usual.is_some_and(Failure::is_heard);
        let counts = trial.is_credible && !is_fluke && !(trial.may_be_luck && is_usual_heard);
        let progress = if counts { trial.passed } else { 0 };
        Some((
            progress,
            weight,
            !is_far_fetched && !input.reorders(),
            Reverse(failure.distance),
            Reverse(format),
        ))
    }
}
