//! Draws a random text that fits a pattern.

use std::cmp::Ordering::{Greater, Less};
use std::iter::repeat_n;

use super::pattern::{Pattern, Rule, Sequence, range};
use crate::outcome::Tier;
use crate::reference::rng::Rng;

/// How many parts may be drawn for one text, those that are thrown away included.
const MOST_DRAWS: usize = 50_000;
/// How often a sequence is drawn before its rules are given up on.
const MOST_TRIES: usize = 30;

/// One text in so many may go past the sizes that were seen.
const RARITY_OF_GROWTH: usize = 3;

/// Its tier is stretch if it is past the sizes that were seen. There is none if the draws kept
/// breaking the pattern's rules.
pub fn text(pattern: &Pattern, rng: &mut Rng) -> Option<(Tier, String)> {
    let mut generator = Generator {
        may_grow: rng.one_in(RARITY_OF_GROWTH),
        tier: Tier::Required,
        draws_left: MOST_DRAWS,
        rng,
    };
    let text = generator.draw(pattern, None)?;
    Some((generator.tier, text))
}

struct Generator<'a> {
    rng: &'a mut Rng,
    draws_left: usize,
    may_grow: bool,
    tier: Tier,
}

impl Generator<'_> {
    /// `size` is what [`Pattern::size`] should give for the text, where another part settles that.
    fn draw(&mut self, pattern: &Pattern, size: Option<i128>) -> Option<String> {
        self.draws_left = self.draws_left.checked_sub(1)?;
        match pattern {
            Pattern::Number(numbers) => {
                Some(numbers.write(self.like(&numbers.seen, numbers.may_grow, size)?))
            }
            Pattern::Choice(texts) => texts.get(self.rng.below(texts.len())).cloned(),
            Pattern::Wrapped(wrapped) => Some(wrapped.wrap(&self.draw(&wrapped.inner, size)?)),
            Pattern::Sequence(sequence) => {
                (0..MOST_TRIES).find_map(|_| self.sequence(sequence, size))
            }
            Pattern::Either(kinds) => {
                let mut each = kinds.iter().flat_map(|(_, it, count)| repeat_n(it, *count));
                let chosen = each.nth(self.rng.below(each.clone().count()))?;
                self.draw(chosen, None)
            }
        }
    }

    /// A number that was seen, or one between two neighbours, so that one huge example does not
    /// make all the inputs huge. Now and then it is one past them all.
    fn like(&mut self, seen: &[i128], may_grow: bool, wanted: Option<i128>) -> Option<i128> {
        let (range, last) = (range(seen, may_grow && self.may_grow)?, *seen.last()?);
        let at = self.rng.below(seen.len());
        let (low, high) = match wanted {
            Some(wanted) => range.contains(&wanted).then_some((wanted, wanted))?,
            None if last < *range.end() && self.rng.one_in(2) => (last + 1, *range.end()),
            None => (seen[at], *seen.get(at + 1).unwrap_or(&last)),
        };
        if low > last {
            self.tier = Tier::Stretch;
        }
        let span = usize::try_from(high - low + 1).unwrap_or(usize::MAX);
        Some(low + self.rng.below(span) as i128)
    }

    fn sequence(&mut self, sequence: &Sequence, size: Option<i128>) -> Option<String> {
        let length = self.like(&sequence.lengths, sequence.may_grow(), size)?;
        let has = |rule| sequence.rules.contains(&rule);
        let mut parts: Vec<String> = Vec::new();
        for index in 0..length as usize {
            let never = |other, order| has(Rule::Between(index, other, order));
            let is_twin =
                |&it: &usize| has(Rule::Rectangular) || never(it, Less) && never(it, Greater);
            let twin = (0..index).find(is_twin);
            let twin = twin.and_then(|other| sequence.part(other).size(&parts[other]));
            let size = has(Rule::Square).then_some(length).or(twin);
            let mut draws = (0..MOST_TRIES).map_while(|_| self.draw(sequence.part(index), size));
            let part = draws.find(|part| !(has(Rule::Distinct) && parts.contains(part)))?;
            parts.push(part);
        }
        match (has(Rule::Never(Greater)), has(Rule::Never(Less))) {
            (true, true) => parts = vec![parts.first().cloned().unwrap_or_default(); parts.len()],
            (true, false) => parts.sort_by(|a, b| sequence.compare(a, b)),
            (false, true) => parts.sort_by(|a, b| sequence.compare(b, a)),
            (false, false) => {}
        }
        sequence.join(&parts)
    }
}
