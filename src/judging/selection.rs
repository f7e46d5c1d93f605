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
        let globs = settings.cases.iter().map(|glob| Glob::new(glob));
        let globs = globs.collect::<Result<Vec<_>, _>>().and_then(GlobSet::new);
        let globs = globs.context("--case")?;
        Ok(Self { settings, globs })
    }

    pub fn has(&self, listed: &ListedCase) -> bool {
        self.takes(&listed.case.name, listed.tier)
    }

    pub fn takes(&self, name: &str, tier: Tier) -> bool {
        let is_named = self.settings.cases.is_empty() || self.globs.is_match(name);
        is_named && (tier == Tier::Required || !self.settings.quick)
    }

    pub fn why_empty(&self, challenge: &str) -> String {
        let tier = if self.settings.quick { "required " } else { "" };
        let wanted = match &self.settings.cases[..] {
            [] => String::new(),
            globs => format!(" like `{}`", excerpt(globs.join("` or `"), 200)),
        };
        format!("there is no {tier}case{wanted}; `judge list {challenge}` shows the cases")
    }
}
