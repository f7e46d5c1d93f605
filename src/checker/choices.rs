//! Holds an answer to what it has chosen: a decision's two values, its symbols and its sentinel.

use itertools::Itertools;

use super::check::CheckResult;
use super::decision::Sides;
use crate::reference::Rejection;
use crate::visible::excerpt;

#[derive(Clone, Default)]
pub struct Choices {
    sides: Sides,
    /// Each expected symbol, with the answer's own for it.
    symbols: Vec<(String, String)>,
}

impl Choices {
    pub fn record(&mut self, case: &str, result: &CheckResult) {
        if let Some(answer) = &result.answer {
            self.sides.record(case, answer);
        }
        for pair in &result.symbols {
            if !self.symbols.contains(pair) {
                self.symbols.push(pair.clone());
            }
        }
    }

    /// Each symbol must have one of the answer's, and no two the same.
    pub fn contradiction(&self, result: &CheckResult) -> Option<Rejection> {
        if let Some(answer) = &result.answer {
            return self.sides.contradiction(answer);
        }
        let known = || self.symbols.iter().chain(&result.symbols);
        let (new, old) = result.symbols.iter().find_map(|new| {
            Some((
                new,
                known().find(|old| (old.0 == new.0) != (old.1 == new.1))?,
            ))
        })?;
        let message = format!("it gives {}, but also {}", words(new), words(old));
        Some(Rejection::new("symbols.inconsistent", message))
    }

    /// In words, if they are worth telling.
    pub fn words(&self) -> Option<String> {
        let own = self.symbols.iter().filter(|(wanted, got)| wanted != got);
        let own = Some(own.map(words).join(", ")).filter(|own| !own.is_empty());
        self.sides.words().or(own.map(|own| format!("gives {own}")))
    }
}

fn words((wanted, got): &(String, String)) -> String {
    format!("`{}` for `{}`", excerpt(got, 20), excerpt(wanted, 20))
}
