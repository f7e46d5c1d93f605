//! Asks a language for its version, in the sandbox, since a contest's settings can name any command.

use super::build::{Build, Code, only_building};
use super::source::helper_limits;
use super::workspace::Workspace;
use crate::exec::Status;
use crate::language::Language;

/// What the language's `version` command prints, on standard output or else on standard error.
pub fn version(workspace: &Workspace, language: &Language) -> Option<String> {
    language.version.first()?;
    let mut asking = only_building(language, &[]);
    asking.run.clone_from(&language.version);
    (asking.needs).extend(language.tool_names().map(str::to_owned));
    let build = Build::new(workspace, &asking, Code::command()).ok()?.ok()?;
    let launch = build.launch(&[], &[], helper_limits(0.0, 0), false);
    let (ran, printed) = workspace.runner().ok()?.capture(&launch).ok()?;
    let said = [printed, ran.stderr].map(|text| build.tidy(text.trim_ascii()));
    (said.into_iter()).find(|text| ran.status == Status::Exited(0) && !text.is_empty())
}
