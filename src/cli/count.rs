//! `judge count`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use super::output::{self, TextOrJson};
use super::subject::Root;
use crate::amount;
use crate::language::{Language, Languages};
use crate::report::columns;
use crate::submission::score;
use crate::submission::sidecar::{SOURCE_LIMIT, Sidecar};
use crate::text::{name_of, read_bytes};

/// Count the bytes and characters of sources
///
/// A golfing language is counted in its code page, if every character is on it.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge count submissions/hitori/*.py
  printf '“¡¢£»' | judge count - --lang jelly")]
pub struct Args {
    /// Sources, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The language [default: the sidecar's, or else by extension]
    #[arg(long)]
    lang: Option<String>,
    /// What to print
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    root: Root,
}

#[derive(Serialize)]
struct Counted {
    path: String,
    language: Option<String>,
    #[serde(flatten)]
    count: score::Count,
    extra_bytes: u64,
}

pub fn run(args: Args) -> Result<()> {
    let languages = args.root.config()?.languages;
    let chosen = args.lang.map(|name| languages.find(&name)).transpose()?;
    let mut all = Vec::new();
    for path in &args.files {
        let source = Sidecar::source_of(path).filter(|source| source.is_file());
        if !source.iter().any(|source| args.files.contains(source)) {
            let counted = count(source.as_ref().unwrap_or(path), chosen, &languages);
            all.extend(counted.map_err(output::error));
        }
    }
    match args.format {
        TextOrJson::Text => output::print(text(&all)),
        TextOrJson::Json => output::print_json(&all),
    }
}

fn count(path: &Path, chosen: Option<&Language>, languages: &Languages) -> Result<Counted> {
    let source = read_bytes(path, SOURCE_LIMIT)?;
    let sidecar = Sidecar::load(path)?;
    let language = chosen.or_else(|| match &sidecar.language {
        Some(name) => (languages.find(name))
            .inspect_err(|error| output::warn(format_args!("{}: {error}", name_of(path))))
            .ok(),
        None => languages.for_path(path).ok(),
    });
    let mut count = score::count(&source, language);
    count.hints.extend(Sidecar::misnamed(path));
    Ok(Counted {
        path: path.to_string_lossy().into_owned(),
        language: language.map(|language| language.id.clone()),
        count,
        extra_bytes: sidecar.extra_bytes(&source, language.unwrap_or(&Language::default())),
    })
}

fn text(all: &[Counted]) -> String {
    let row = |it: &Counted| {
        let size = amount::size(it.count.bytes, it.extra_bytes);
        let chars = amount::counted(it.count.chars, "char");
        [size, chars, it.count.encoding.clone()]
    };
    let rows = columns::lines(&Vec::from_iter(all.iter().map(row)), &[0, 1]);
    let mut out = String::new();
    for (Counted { path, count, .. }, row) in all.iter().zip(rows) {
        out += &format!("{row}  {}\n", name_of(Path::new(path)));
        out.extend(count.hints.iter().map(|hint| format!("  hint: {hint}\n")));
    }
    out
}
