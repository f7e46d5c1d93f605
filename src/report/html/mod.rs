//! The report as one web page, which needs no other file and no network.

mod anchor;
mod chart;
mod code;
mod entry;
mod escape;
mod evidence;
mod overview;
mod section;
mod statement;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::syntax::SyntaxConfig;
use minijinja::value::merge_maps;
use minijinja::{Environment, UndefinedBehavior, Value, context};
use sha2::{Digest, Sha256};

use super::leaderboard::Leaderboard;
use crate::amount::grouped;
use crate::outcome::Report;
use entry::Entries;

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = concat!(include_str!("replay.js"), include_str!("page.js"));

pub fn render(report: &Report) -> Result<String> {
    let templates = templates()?;
    let board = Leaderboard::of(report);
    let entries = Entries::render(report, &board, &templates.get_template("entry.html")?)?;
    let page = context! {
        entries_more => entries.left_out(),
        policy => Value::from_safe_string(policy()),
        style => Value::from_safe_string(STYLE.to_owned()),
        script => Value::from_safe_string(SCRIPT.to_owned()),
        ..merge_maps([overview::view(report, &board), section::views(report, &board, &entries)])
    };
    Ok(templates.get_template("page.html")?.render(page)? + "\n")
}

fn templates() -> Result<Environment<'static>> {
    let mut templates = Environment::new();
    let mut syntax = SyntaxConfig::builder();
    templates.set_syntax(syntax.trim_blocks(true).lstrip_blocks(true).build()?);
    templates.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    templates.set_formatter(escape::formatter);
    templates.add_filter("clip", escape::clip);
    templates.add_filter("grouped", grouped);
    templates.add_template("page.html", include_str!("page.html"))?;
    templates.add_template("section.html", include_str!("section.html"))?;
    templates.add_template("parts.html", include_str!("parts.html"))?;
    templates.add_template("entry.html", include_str!("entry.html"))?;
    templates.add_template("evidence.html", include_str!("evidence.html"))?;
    Ok(templates)
}

/// Lets the page's own style and script run, and nothing else load.
fn policy() -> String {
    // A browser hashes the text with its line ends made LF, however git checked the files out.
    let hash = |text: &str| BASE64_STANDARD.encode(Sha256::digest(text.replace("\r\n", "\n")));
    format!(
        "default-src 'none'; style-src 'sha256-{}'; script-src 'sha256-{}'; img-src data:; \
         base-uri 'none'; form-action 'none'",
        hash(STYLE),
        hash(SCRIPT)
    )
}
