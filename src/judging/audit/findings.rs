//! Gathers what an audit finds, briefly, and without a secret case's content.

use anyhow::Error;

use crate::amount::counted;
use crate::case::Case;
use crate::visible::excerpt;

/// Of each kind of fault, so many cases are told.
const MOST_TOLD: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Some verdict on the challenge would be wrong, or could not be given.
    Fault,
    Warning,
}

#[derive(Debug)]
pub struct Finding {
    pub severity: Severity,
    pub message: String,
}

pub struct Findings {
    pub all: Vec<Finding>,
    keeps_secrets: bool,
}

impl Findings {
    pub fn new(keeps_secrets: bool) -> Self {
        let all = Vec::new();
        Self { all, keeps_secrets }
    }

    pub fn fault(&mut self, message: impl Into<String>) {
        self.add(Severity::Fault, message.into());
    }

    pub fn warn(&mut self, message: impl Into<String>) {
        self.add(Severity::Warning, message.into());
    }

    /// Tells of one kind of problem in some cases: `problem` follows a case's name, and each case
    /// has its detail. Any detail may quote another case, so all go if there are secret ones.
    pub fn of_cases(&mut self, severity: Severity, problem: &str, mut cases: Vec<(&Case, Error)>) {
        let count = cases.len();
        // A broken program gives every case the same error.
        cases.dedup_by_key(|(_, detail)| format!("{detail:#}"));
        cases.truncate(MOST_TOLD);
        for (case, detail) in &cases {
            let name = excerpt(&case.name, 100);
            let detail = match self.keeps_secrets {
                true => "--reveal shows why, which may quote a secret case",
                false => &format!("{detail:#}"),
            };
            self.add(severity, format!("case {name} {problem}: {detail}"));
        }
        if count > cases.len() {
            let others = counted(count - cases.len(), "more case");
            self.add(severity, format!("and the same for {others}"));
        }
    }

    fn add(&mut self, severity: Severity, message: String) {
        self.all.push(Finding { severity, message });
    }
}
