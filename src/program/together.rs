//! Builds all the versions that wait with one command, for a compiler that is slow to start.

use std::collections::HashMap;

use anyhow::Result;

use super::build::Built;
use super::describe;
use super::recipe::Version;
use super::template::Files;

/// The variable that tells a harness the folder of the version that it is to load.
const VERSION_VARIABLE: &str = "JUDGE_VERSION";

/// By each version's name, the build that it was in.
#[derive(Default)]
pub struct Together(HashMap<String, Built>);

impl Together {
    /// The build of one of `all` the versions. The command's first line names those that it built.
    pub fn take<'a>(
        &mut self,
        name: &str,
        all: impl Iterator<Item = (String, &'a Version)>,
        build: impl Fn(&Files) -> Result<Built>,
    ) -> Result<Built> {
        if !self.0.contains_key(name) {
            let waiting = Vec::from_iter(all.filter(|(own, _)| !self.0.contains_key(own)));
            let files = waiting.iter().flat_map(|(folder, version)| {
                (version.files.iter())
                    .map(move |(own, text)| (format!("{folder}/{own}"), text.clone()))
            });
            let built = build(&files.collect())?;
            self.0
                .extend(waiting.into_iter().map(|(own, _)| (own, built.clone())));
        }
        Ok(self.0[name].clone().and_then(|mut build| {
            let (built, complaint) = build.printed.split_once('\n').unwrap_or_default();
            if !built.split(' ').any(|own| own == name) {
                return Err(describe::start_of(complaint));
            }
            (build.language.env).insert(VERSION_VARIABLE.to_owned(), name.to_owned());
            Ok(build)
        }))
    }
}
