//! Holds a decision to one answer for true and another for false.

use super::compare::canonical;
use crate::reference::Rejection;
use crate::text::digest::Digest;
use crate::visible::excerpt;

/// A decision's output, in little space however long it was. Only other cases can show it wrong.
#[derive(Clone, Debug)]
pub struct Decision {
    side: bool,
    digest: String,
    shown: String,
    /// Whether its language takes it for true.
    pub(super) is_truthy: bool,
    /// Whether it may be the language's true for false, and its false for true.
    pub(super) may_swap: bool,
}

impl Decision {
    pub fn new(side: bool, output: &[u8], ignore_case: bool) -> Self {
        let mut digest = Digest::default();
        digest.add(canonical(output, ignore_case));
        Self {
            side,
            digest: digest.finish(),
            shown: match output.trim_ascii_end() {
                b"" => "nothing".to_owned(),
                text => format!("`{}`", excerpt(text, 40)),
            },
            is_truthy: side,
            may_swap: true,
        }
    }

    fn is_swapped(&self) -> bool {
        self.is_truthy != self.side
    }
}

/// The first case and answer of the false side, and of the true.
#[derive(Clone, Default)]
pub struct Sides([Option<(String, Decision)>; 2]);

impl Sides {
    pub fn record(&mut self, case: &str, answer: &Decision) {
        self.0[usize::from(answer.side)].get_or_insert_with(|| (case.to_owned(), answer.clone()));
    }

    pub fn contradiction(&self, answer: &Decision) -> Option<Rejection> {
        let Decision { side, shown, .. } = answer;
        let (reason, rest) = match (&self.0[usize::from(*side)], &self.0[usize::from(!side)]) {
            (Some((case, first)), _) if first.digest != answer.digest => (
                "decision.inconsistent",
                format!("but the {side} case {case} gave {}", first.shown),
            ),
            (_, Some((case, other))) if other.digest == answer.digest => (
                "decision.same",
                format!("and so did the {} case {case}", !side),
            ),
            (_, Some((_, other)))
                if !answer.may_swap && answer.is_swapped() && other.is_swapped() =>
            {
                ("decision.wrong", format!("which means {}", !side))
            }
            _ => return None,
        };
        Some(Rejection::new(
            reason,
            format!("this {side} case gives {shown}, {rest}"),
        ))
    }

    /// The two answers in words, if they are swapped, or if they were free to choose and are not just truthy and falsy.
    pub fn words(&self) -> Option<String> {
        let [Some((_, no)), Some((_, yes))] = &self.0 else {
            return None;
        };
        let words = format!("answers {} for true and {} for false", yes.shown, no.shown);
        let swapped = usize::from(no.is_swapped()) + usize::from(yes.is_swapped());
        (swapped > usize::from(yes.may_swap)).then_some(words)
    }
}
