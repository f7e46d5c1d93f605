//! Which cases a run's settings choose.

use anyhow::{Context, Result};
use globset::{Glob, GlobSet};

use super::case_list::ListedCase;
use crate::outcome::{Settings, Tier};
use crate::visible::excerpt;

pub struct Selection<'a> {
    pub settings: &'a Settings,
    globs: GlobSet,
}

impl<'a> Selection<'a> {
    pub fn new(settings: &'a Settings) -> Result<Self> {
        let globs = settings
            .cases
            .iter()
            .map(|glob| Glob::new(glob))
            .collect::<Result<Vec<_>, _>>();
        Ok(Self {
            settings,
            globs: globs.and_then(GlobSet::new).context("--case")?,
        })
    }

    pub fn has(&self, listed: &ListedCase) -> bool {
        self.takes(&listed.case.name, listed.tier)
    }

    pub fn takes(&self, name: &str, tier: Tier) -> bool {
        let is_named = self.settings.cases.is_empty() || self.globs.is_match(name);
        is_named && (tier == Tier::Required || !self.settings.quick)
    }

    pub fn why_empty(&self, challenge: &str) -> String {
        let kind = if self.settings.quick {
            "required case"
        } else {
            "case"
        };
        let wanted = if self.settings.cases.is_empty() {
            String::new()
        } else {
            format!(
                " like `{}`",
                excerpt(self.settings.cases.join("` or `"), 200)
            )
        };
        format!("there is no {kind}{wanted}; `judge list {challenge}` shows the cases")
    }
}
