//! Asks a language for its version, in the sandbox, since a contest's settings can name any command.

use itertools::chain;

use super::build::{Build, only_building};
use super::cache::Entry;
use super::source::helper_limits;
use super::workspace::Workspace;
use crate::exec::{Status, tool};
use crate::language::Language;

/// What the language's `version` command prints, on standard output or else on standard error.
/// Some take a second to say, so it is kept for as long as the tools stay the same.
pub fn version(workspace: &Workspace, language: &Language) -> Option<String> {
    let names = chain([&**language.version.first()?], language.tool_names());
    let tools = Vec::from_iter(names.filter_map(|name| tool::locate(&language.tool(name))));
    let recipe = format!("{:?} {:?}", language.version, language.env);
    let entry = Entry::of(&tools, &recipe);
    if let Some(kept) = entry.as_ref().and_then(Entry::read) {
        return String::from_utf8(kept).ok();
    }
    let said = ask(workspace, language)?;
    entry.map(|entry| entry.store(said.as_bytes()));
    Some(said)
}

fn ask(workspace: &Workspace, language: &Language) -> Option<String> {
    let mut asking = only_building(language, &[]);
    asking.run.clone_from(&language.version);
    let build = Build::new(workspace, &asking, None).ok()?.ok()?;
    let launch = build.launch(&[], &[], helper_limits(0.0, 0), false);
    let (ran, printed) = workspace.runner().ok()?.capture(&launch).ok()?;
    let said = [printed, ran.stderr].map(|text| build.tidy(text.trim_ascii()));
    (said.into_iter()).find(|text| ran.status == Status::Exited(0) && !text.is_empty())
}
