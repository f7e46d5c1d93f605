//! The report as one web page, which needs no other file and no network.
//!
//! The templates read the report's own fields, and clip each text that a stranger may have written.

mod anchor;
mod chart;
mod entry;
mod escape;
mod evidence;
mod section;
mod statement;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::{Itertools, chain};
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior, Value, context};
use sha2::{Digest, Sha256};

use super::leaderboard::{self, Leaderboard};
use super::words;
use crate::amount::{counted, grouped};
use crate::outcome::{Report, Standing};
use entry::Entries;

pub fn render(report: &Report) -> Result<String> {
    let (contest, board) = (&report.contest, Leaderboard::of(report));
    let mut templates = templates()?;
    templates.add_global("scoring", Serde(contest.scoring));
    templates.add_global("decimals", contest.scoring.decimals());
    let entries = Entries::render(report, &board, &templates.get_template("entry.html")?)?;
    let overall = board.overall_with_news(&contest.scoring).iter();
    let row = |it: &Standing| context! { solved => it.solved, ..Serde(it) };
    let all = report.submissions.iter();
    let challenges = chain(&report.challenges, &contest.unentered);
    let page = context! {
        contest => Serde(contest),
        is_contest => !board.rankings.is_empty() || !contest.unentered.is_empty(),
        metrics => Value::from_iter(challenges.map(|it| it.metric.unit())),
        latest => all.clone().filter_map(|it| it.submitted).max().map(String::from),
        entry_count => all.len(),
        entries_more => all.clone().filter(|it| entries.get(it).is_none()).count(),
        author_count => all.unique_by(|it| leaderboard::who(it)).count(),
        overall_count => overall.len(),
        overall => Value::from_iter(overall.take(section::ROWS).map(row)),
        tally => words::tally(report),
        conditions => words::conditions(report),
        caveats => words::caveats(report),
        version => &report.version,
        style => include_str!("page.css"),
        script => concat!(include_str!("replay.js"), include_str!("page.js")),
        ..section::views(report, &board, &entries)
    };
    Ok(templates.get_template("page.html")?.render(page)? + "\n")
}

fn templates() -> Result<Environment<'static>> {
    let mut templates = Environment::new();
    let mut syntax = SyntaxConfig::builder();
    templates.set_syntax(syntax.trim_blocks(true).lstrip_blocks(true).build()?);
    templates.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    templates.set_formatter(escape::formatter);
    templates.add_filter("clip", |text: &str, most| escape::clip(text, most));
    templates.add_filter("as_code", entry::as_code);
    templates.add_filter("grouped", grouped);
    templates.add_filter("counted", counted::<u64>);
    templates.add_filter("author_anchor", anchor::author);
    templates.add_filter("challenge_anchor", anchor::challenge);
    // A browser hashes a text with its line ends made LF, however git checked the files out.
    let hash = |text: &str| BASE64_STANDARD.encode(Sha256::digest(text.replace("\r\n", "\n")));
    templates.add_filter("sha256", hash);
    templates.add_test("web_address", escape::is_web_address);
    templates.add_template("page.html", include_str!("page.html"))?;
    templates.add_template("section.html", include_str!("section.html"))?;
    templates.add_template("parts.html", include_str!("parts.html"))?;
    templates.add_template("entry.html", include_str!("entry.html"))?;
    templates.add_template("evidence.html", include_str!("evidence.html"))?;
    Ok(templates)
}
