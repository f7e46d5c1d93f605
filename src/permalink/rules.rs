//! A language's `link.toml`: what a link must add so that the site runs a source as the judge does.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use regex::Regex;
use serde::Deserialize;

use super::answer::{Answer, lines};
use super::driver::Driver;
use crate::language::Language;
use crate::text::toml_file;

const FILE: &str = "link.toml";

/// `languages/README.md` describes each key.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rules {
    flags: Vec<String>,
    flags_in: FlagsIn,
    arguments: Vec<String>,
    no_arguments: bool,
    sources: Vec<Remedy>,
    flag_warnings: BTreeMap<String, String>,
    pub limits: Vec<Remedy>,
    pub driver: Option<Driver>,
}

/// What a link needs for a source that `matches` a pattern, or to lift a limit that the site has
/// and that one of the judge's variables lifts.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Remedy {
    matches: String,
    pub variable: String,
    flags: Vec<String>,
    header: String,
    footer: String,
    refuse: Option<String>,
}

impl Remedy {
    /// Adds it to a link, or says why there is none.
    pub fn apply(&self, answer: &mut Answer) -> Result<()> {
        if let Some(reason) = &self.refuse {
            bail!("{reason}");
        }
        answer.header = lines([&self.header, &answer.header]);
        answer.footer = lines([&answer.footer, &self.footer]);
        answer.flags.splice(..0, self.flags.iter().cloned());
        Ok(())
    }
}

/// Where the site takes the sidecar's flags.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum FlagsIn {
    #[default]
    Options,
    /// As the one word before the arguments, which must be there even if it is empty.
    OneWord,
    Input,
    Nowhere,
}

impl Rules {
    pub fn of(language: &Language) -> Result<Self> {
        let name = format!("languages/{}/{FILE}", language.id);
        toml_file::parse(&name, language.embedded(FILE).unwrap_or_default())
    }

    /// What to tell someone who imports a link with these flags.
    pub fn warnings(&self, flags: &[String]) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        for (pattern, warning) in &self.flag_warnings {
            let pattern = Regex::new(pattern)?;
            if flags.iter().any(|flag| pattern.is_match(flag)) {
                warnings.push(warning.clone());
            }
        }
        Ok(warnings)
    }

    /// An answer as the site must be given it. The error says why the site cannot run it.
    pub fn apply(&self, mut answer: Answer) -> Result<Answer> {
        let code = String::from_utf8_lossy(&answer.code);
        let whole = lines([&answer.header, &code, &answer.footer]);
        for rule in &self.sources {
            if Regex::new(&rule.matches)?.is_match(&whole) {
                rule.apply(&mut answer)?;
                break;
            }
        }
        if self.no_arguments && !answer.arguments.is_empty() {
            bail!("the site cannot give it arguments");
        }
        match self.flags_in {
            FlagsIn::OneWord if !answer.flags.is_empty() || !answer.arguments.is_empty() => {
                answer.flags = vec![answer.flags.concat()];
            }
            FlagsIn::Input if !answer.flags.is_empty() => {
                answer.input = lines([answer.input.trim_end(), &answer.flags.join(" ")]);
                answer.flags.clear();
            }
            FlagsIn::Nowhere if !answer.flags.is_empty() => bail!("the site cannot give it flags"),
            _ => {}
        }
        answer.flags.splice(..0, self.flags.iter().cloned());
        answer.arguments.splice(..0, self.arguments.iter().cloned());
        Ok(answer)
    }

    /// Takes out the words that `apply` put in, which the judge's own command has for free.
    pub(super) fn undo(&self, answer: &mut Answer) {
        for limit in &self.limits {
            answer.flags.retain(|flag| !limit.flags.contains(flag));
        }
        let strip = |words: &[String], added| words.strip_prefix(added).unwrap_or(words).to_vec();
        answer.flags = strip(&answer.flags, &self.flags[..]);
        answer.arguments = strip(&answer.arguments, &self.arguments[..]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;
    use crate::permalink::{Outcome, Wanted};

    #[test]
    fn every_built_in_file_and_its_patterns_are_valid() {
        for language in Languages::built_in().iter() {
            let rules = Rules::of(language).unwrap();
            for rule in &rules.sources {
                Regex::new(&rule.matches).unwrap();
            }
            let wanted = Wanted {
                source: "",
                name: None,
                through: None,
                calls: vec![Vec::new()],
                result: Outcome::Returned,
            };
            (rules.driver).inspect(|driver| _ = driver.drafts(&wanted).unwrap());
        }
    }
}
