//! What the flags of a run say in place of `challenge.toml`.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};

use super::comparison::{Comparison, Kind};
use super::definition::Checker;
use super::file::{File, Source, given};
use crate::outcome::{Allowance, Settings};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides {
    pub sequence: bool,
    pub any_order: bool,
    pub ignore_case: bool,
    pub tolerance: Option<f64>,
    pub allow: BTreeSet<Allowance>,
    pub valid: Option<String>,
    pub repeat: Option<usize>,
    /// Whether an ungolfed version gives the outputs, so that a paste may be only inputs.
    pub has_reference: bool,
    /// Whether warnings may quote a secret case.
    pub reveal: bool,
}

impl Overrides {
    pub fn of(settings: &Settings) -> Self {
        Self {
            sequence: settings.sequence,
            any_order: settings.any_order,
            ignore_case: settings.ignore_case,
            tolerance: settings.tolerance,
            allow: settings.allow.iter().copied().collect(),
            valid: settings.valid.clone(),
            repeat: settings.repeat,
            has_reference: settings.against.is_some(),
            reveal: settings.reveal,
        }
    }

    /// What the file and the flag allow. A fixed challenge allows nothing, and passes a default over.
    pub(super) fn allowed(
        &self,
        file: &File,
        source: &Source,
        is_flexible: bool,
    ) -> Result<BTreeSet<Allowance>> {
        let written = given(&file.allow).map_or(&[][..], Vec::as_slice);
        if is_flexible {
            return Ok(written.iter().chain(&self.allow).copied().collect());
        } else if !written.is_empty() {
            source.refuse(&file.allow, "`allow` needs io = \"flexible\"")?;
        }
        ensure!(
            self.allow.is_empty(),
            "--allow needs io = \"flexible\" in {}, and this challenge is fixed",
            source.name
        );
        Ok(BTreeSet::new())
    }

    /// The checker with the flags that concern it. `is_named` says that the file chose its kind.
    pub(super) fn adjust(&self, mut checker: Checker, is_named: bool) -> Result<Checker> {
        let kind = checker.kind();
        let compares = matches!(checker, Checker::Compare(_));
        ensure!(
            compares || !self.sequence && !self.any_order,
            "--sequence and --any-order are for checkers that compare, and this one is `{kind}`"
        );
        match &mut checker {
            Checker::Compare(Comparison { ignore_case, .. })
            | Checker::Decision { ignore_case } => *ignore_case |= self.ignore_case,
            _ => ensure!(
                !self.ignore_case,
                "--ignore-case is for checkers that compare, and this one is `{kind}`"
            ),
        }
        match (&mut checker, self.tolerance) {
            (_, None) => {}
            (Checker::Compare(how), tolerance) if matches!(how.kind, Kind::Json | Kind::Tokens) => {
                how.tolerance = tolerance
            }
            (Checker::Compare(how), tolerance) if !is_named => {
                (how.kind, how.tolerance) = (Kind::Tokens, tolerance)
            }
            _ => bail!(
                "--tolerance is for the checkers `tokens` and `json`, and this one is `{kind}`"
            ),
        }
        Ok(checker)
    }
}
