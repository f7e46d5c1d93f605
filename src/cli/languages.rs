//! `judge languages`.

use anyhow::Result;
use colored::Colorize;
use serde::Serialize;

use super::output::{self, TextOrJson};
use super::subject::Root;
use crate::judging::Pool;
use crate::language::Language;
use crate::program::{SandboxMode, Workspace};
use crate::report::columns;
use crate::{program, visible};

/// Show which languages are installed, their versions, and how to install the rest
///
/// A contest's judge.toml can add languages, or change these.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge languages
  judge languages --format json")]
pub struct Args {
    /// What to print
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    root: Root,
}

#[derive(Serialize)]
struct Row<'a> {
    id: &'a str,
    name: &'a str,
    extensions: &'a [String],
    installed: bool,
    version: Option<String>,
    install: &'a str,
    apt: &'a [String],
    /// Whether `judge install` has packages of it.
    installable: bool,
    allowed: bool,
}

pub fn run(args: Args) -> Result<()> {
    let workspace = &Workspace::new(args.root.config()?, SandboxMode::Auto, Vec::new());
    let languages: Vec<&Language> = workspace.config.languages.iter().collect();
    // Asking for a version is mostly waiting, so all are asked at once, within reason.
    let rows = Pool::new(32).map(languages.len(), |place| row(languages[place], workspace));
    match args.format {
        TextOrJson::Text => output::print(text(&rows)),
        TextOrJson::Json => output::print_json(&rows),
    }
}

fn row<'a>(language: &'a Language, workspace: &Workspace) -> Row<'a> {
    let installed = program::missing_tool(language).is_none();
    let ask = || program::version(workspace, language).or_else(|| language.installed_packages());
    let said = installed.then(ask).flatten();
    Row {
        id: &language.id,
        name: &language.name,
        extensions: &language.extensions,
        installed,
        version: said.as_deref().and_then(version_in),
        install: &language.install,
        apt: &language.apt,
        installable: language.is_installable(),
        allowed: workspace.config.allows(&language.id),
    }
}

/// The first dotted number in what a tool says of itself, or else its first line.
fn version_in(said: &str) -> Option<String> {
    let line = said.lines().next()?;
    let number = regex::regex!(r"[0-9]+(\.+[0-9]+)+").find(line);
    Some(visible::excerpt(number.map_or(line, |it| it.as_str()), 40))
}

fn text(rows: &[Row]) -> String {
    let cells = |row: &Row| {
        let extensions = Vec::from_iter(row.extensions.iter().map(|end| format!(".{end}")));
        [row.id.to_owned(), row.name.to_owned(), extensions.join(" ")]
    };
    let names = columns::lines(&Vec::from_iter(rows.iter().map(cells)), &[]);
    let line = |(row, names): (&Row, String)| {
        let (state, detail) = match row.installed {
            true => ("installed".green(), row.version.as_deref()),
            false => ("missing  ".yellow(), Some(row.install)),
        };
        let detail = visible::line(detail.unwrap_or_default());
        let ban = (!row.allowed).then_some(" (not allowed in this contest)");
        format!("{names}  {state}  {detail}{}", ban.unwrap_or_default())
    };
    columns::indented("", rows.iter().zip(names).map(line))
}
