//! Makes a challenge's files from a whole post, for `judge new --from`.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::output;
use crate::case::{Case, Expected};
use crate::paste::{self, Hints};
use crate::site::{self, Address, Style};
use crate::text::{MIB, read_text};
use crate::visible;

const NOT_READ: &str = "nothing was written; to paste the cases by hand, leave out --from";

/// Each file's name in the challenge's folder, and its text.
pub fn files(source: &str, sequence: bool) -> Result<Vec<(&'static str, String)>> {
    let (mut settings, mut warnings) = ("io = \"flexible\"\n".to_owned(), Vec::new());
    let (text, statement, tags) = if let Some(address) = Address::parse(source) {
        let post = address.question(&mut warnings)?;
        let title = html_escape::decode_html_entities(&post.title);
        let [title, credit] = [&*title, &post.credit()].map(visible::line);
        settings += &format!("title = {}\n", toml_edit::Value::from(&title));
        let [title, credit] = [title, credit].map(|it| Style::Markdown.escape(&it));
        let body = site::to_text(&post.body, Style::Markdown);
        let statement = format!("# {title}\n\n{body}\n{credit}\n");
        let text = site::to_text(&post.body, Style::Paste);
        (text, statement, post.tags)
    } else {
        ensure!(
            !source.contains("://"),
            "only a post on codegolf.stackexchange.com can be downloaded"
        );
        let text = read_text(Path::new(source), 16 * MIB)?;
        (text.clone(), text, Vec::new())
    };
    warnings.iter().for_each(output::warn);
    let has_tag = |tag: &str| tags.iter().any(|own| own == tag);
    let hints = Hints {
        sequence: sequence || has_tag("sequence"),
        ..Hints::default()
    };
    let mut files = vec![("README.md", statement)];
    match read(&text, hints) {
        Ok(cases) => {
            // A post with that tag may also give a sequence's terms for some other input.
            let is_position = |case: &Case| case.input.trim().parse::<u64>().is_ok();
            if hints.sequence && cases.iter().all(is_position) {
                settings += "sequence = true\n";
            }
            let plain = paste::write(&cases, |text| read(text, hints).ok());
            files.push(("cases.txt", plain.unwrap_or(text)));
        }
        Err(_) if has_tag("quine") => settings += "\n[source]\nquine = true\n",
        Err(error) => {
            let fixed = paste::fixed_text(&text, has_tag("kolmogorov-complexity"));
            files.push(("cases/text.out", fixed.ok_or(error).context(NOT_READ)?));
        }
    }
    files.push(("challenge.toml", settings));
    Ok(files)
}

/// A post's cases, if it has some and each has an output.
fn read(text: &str, hints: Hints) -> Result<Vec<Case>> {
    let (cases, notes) = paste::parse("the post", text, hints)?;
    let is_whole = !cases.is_empty() && cases.iter().all(|it| it.expected != Expected::Missing);
    let why = notes.iter().find(|it| it.contains("no line has an output"));
    let why = why.map_or("the post has no cases with outputs", String::as_str);
    ensure!(is_whole, "{why}");
    Ok(cases)
}
