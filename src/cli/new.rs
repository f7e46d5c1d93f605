//! `judge new`.

use std::env;

use anyhow::{Result, bail, ensure};

use super::{from_post, list, output};
use crate::challenge::{self, builtin};
use crate::config::Config;
use crate::text::{first_named, name_of};
use crate::visible;

/// Start a challenge in challenges/NAME
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge new sum                    a small challenge that works, to paste your cases into
  judge new sum --from post.txt    from a whole post: a file, - or its address
  judge new hitori                 a copy of a built-in challenge, which then takes its place")]
pub struct Args {
    /// The challenge's name: letters, digits, -, _ and .
    name: String,
    /// A post to take the statement and the cases from: a file, `-`, or its address on Code Golf Stack Exchange
    #[arg(long, value_name = "FILE|-|URL")]
    from: Option<String>,
    /// The post's cases are the terms of a sequence
    #[arg(long, requires = "from")]
    sequence: bool,
}

pub fn run(args: Args) -> Result<()> {
    let mut name = args.name;
    let in_name = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    ensure!(
        name.starts_with(char::is_alphanumeric) && name.chars().all(in_name),
        "`{}` cannot name a challenge: start with a letter or a digit, and use only those, -, _ and .",
        visible::excerpt(&name, 60)
    );
    let built_in = builtin::files(&name).filter(|_| args.from.is_none());
    if built_in.is_some() {
        name = name.to_lowercase();
    }

    let here = env::current_dir().unwrap_or_default();
    let catalog = Config::load(None)?.catalog;
    let task = catalog.path(&name).filter(|path| path.is_file());
    let challenges = catalog.folder.unwrap_or_else(|| challenge::FOLDER.into());
    let challenges = challenges.strip_prefix(here).unwrap_or(&challenges);
    // Cases that were added to another challenge's would spoil it, even with no file overwritten.
    let other = first_named(challenges, &name).filter(|it| challenge::is_challenge(it));
    if let Some(path) = task.or(other) {
        bail!("{} already exists; nothing was written", name_of(&path));
    }
    let folder = challenges.join(&name);
    let own = |(file, text): (&'static str, &str)| (file, text.to_owned());
    let files = match (&args.from, built_in) {
        (Some(source), _) => from_post::files(source, args.sequence)?,
        (_, Some(files)) => files.map(own).into(),
        _ => vec![
            own(("challenge.toml", include_str!("new/challenge.toml"))),
            own(("cases.txt", include_str!("new/cases.txt"))),
            ("README.md", format!("# {name}\n")),
        ],
    };
    let files = files.iter().map(|(file, text)| (folder.join(file), text));
    output::create_files(&Vec::from_iter(files))?;

    let shown = name_of(&folder);
    output::print(match built_in {
        Some(_) => {
            format!("Copied the built-in challenge to {shown}, which now takes its place.\n")
        }
        None if args.from.is_some() => {
            let cases = list::cases(&Config::load(None)?.catalog.find(&name)?);
            format!(
                "Wrote {shown}. Check its cases against the post:\n{cases}Next: judge run YOUR_PROGRAM -c {name}\n"
            )
        }
        None => format!(
            "Wrote {shown}, whose cases ask for the sum of two numbers. Next:\n  \
             1. paste your test cases into {shown}/cases.txt, in place of its own\n  \
             2. describe the task in {shown}/README.md\n  \
             3. judge run YOUR_PROGRAM -c {name}\n\
             For a function of several arguments, put commas between them: 1, 2 -> 3\n"
        ),
    })
}
