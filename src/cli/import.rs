//! `judge import`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::output::{self, Exit};
use super::subject::Root;
use super::{again, link_test};
use crate::amount::counted;
use crate::challenge::is_challenge;
use crate::permalink::{Answer, Imported, LINK_LIMIT};
use crate::submission::score;
use crate::submission::sidecar::Sidecar;
use crate::text::{name_of, read_text};

/// Turn a TIO or ATO link into a submission and its sidecar
///
/// A link holds the whole answer, so this needs no network. It never overwrites a file.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge import 'https://tio.run/##...' -o submissions/hitori/ada.rb
  judge import 'https://tio.run/##...' --keep-driver && judge run answer.py --watch
  judge import - < answer.md")]
pub struct Args {
    /// The link, or `-` to take the first one on standard input
    link: String,
    /// The file to write [default: answer, with the language's extension]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also write a challenge.toml that makes the link its own test; this runs the link's code
    #[arg(long)]
    keep_driver: bool,
    #[command(flatten)]
    root: Root,
}

pub fn run(args: Args) -> Result<Exit> {
    let config = args.root.config()?;
    let link = match args.link.as_str() {
        "-" => read_text(Path::new("-"), LINK_LIMIT)?,
        _ => args.link,
    };
    let answer = Answer::from_link(&link)?;
    let (mut imported, driver) = match args.keep_driver {
        true => Imported::with_driver(answer, &config.languages).map(|it| (it.0, Some(it.1)))?,
        false => (Imported::new(answer, &config.languages)?, None),
    };
    let extension = imported.language.and_then(|known| known.extensions.first());
    let name = Path::new("answer").with_extension(extension.map_or("txt", String::as_str));
    let path = match args.output {
        Some(folder) if folder.is_dir() || folder.to_string_lossy().ends_with('/') => {
            folder.join(name)
        }
        given => given.unwrap_or(name),
    };
    ensure!(
        path != Path::new("-"),
        "-o needs a file's name, since a sidecar is written too"
    );
    let sidecar = Sidecar::path_for(&path);
    let settings = path.with_file_name("challenge.toml");
    let folder = Path::new(".").join(&settings).with_file_name(".");
    ensure!(
        driver.is_none() || !is_challenge(&folder),
        "there is a challenge beside {} already; name another folder with -o. Nothing was written",
        name_of(&path)
    );
    let test = driver.map(|driver| link_test::test_of(&mut imported, &driver, args.root.config()?));
    let test = test.transpose().context("--keep-driver")?;
    let mut files = vec![
        (&path, imported.source.as_slice()),
        (&sidecar, imported.sidecar.as_bytes()),
    ];
    files.extend(test.iter().map(|text| (&settings, text.as_bytes())));
    output::create_files(&files)?;
    imported.warnings.iter().for_each(output::warn);
    let count = score::count(&imported.source, imported.language);
    let size = counted(count.bytes, "byte");
    let language = imported.language.map_or("unknown language", |it| &it.name);
    let [name, sidecar, settings] = [&path, &sidecar, &settings].map(|it| name_of(it));
    output::print(format!("wrote {name} ({language}, {size}) and {sidecar}\n"))?;
    if test.is_some() {
        let mut command = format!("judge run {}", again::quote(&name));
        if let Some(folder) = path.parent().filter(|folder| *folder != Path::new("")) {
            command += &format!(" -c {}", again::quote(&(name_of(folder) + "/")));
        }
        output::print(format!(
            "wrote {settings}, which expects what it prints now. Next: {command} --watch\n"
        ))?;
    }
    Ok(Exit::Passed)
}
