//! `judge import`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use regex::regex;

use super::subject::Root;
use super::{link_test, options, output};
use crate::amount::counted;
use crate::challenge::is_challenge;
use crate::language::Languages;
use crate::permalink::{Answer, Imported, LINK_LIMIT};
use crate::site::{self, Address, Style};
use crate::submission::score;
use crate::submission::sidecar::Sidecar;
use crate::text::{name_of, read_text};
use crate::visible;

/// Turn a TIO or ATO link, or an answer's address, into a submission and its sidecar
///
/// A link holds the whole answer, so only an address on Code Golf Stack Exchange needs the network.
/// It never overwrites a file.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge import 'https://tio.run/##...' -o submissions/hitori/ada.rb
  judge import 'https://tio.run/##...' --keep-driver && judge run answer.py --watch
  judge import https://codegolf.stackexchange.com/a/12345
  judge import - < answer.md")]
pub struct Args {
    /// The link or the address, or `-` to take the first link on standard input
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

pub fn run(args: Args) -> Result<()> {
    let config = args.root.config()?;
    let link = match args.link.as_str() {
        "-" => read_text(Path::new("-"), LINK_LIMIT)?,
        _ => args.link,
    };
    let mut warnings = Vec::new();
    let post = Address::parse(&link).map(|address| address.answer(&mut warnings));
    let post = post.transpose()?;
    let answer = match &post {
        Some(post) => answer_in(&post.body, &config.languages)?,
        None => Answer::from_link(&link)?,
    };
    let mut imported = Imported::new(answer, &config.languages, args.keep_driver)?;
    imported.warnings.append(&mut warnings);
    (imported.sidecar).extend(post.map(|it| format!("\n# {}\n", visible::line(it.credit()))));
    let extension = imported.language.and_then(|known| known.extensions.first());
    let name = Path::new("answer").with_extension(extension.map_or("txt", String::as_str));
    let mut path = args.output.unwrap_or_default();
    if path == *"" || path.is_dir() || path.to_string_lossy().ends_with('/') {
        path.push(name);
    }
    ensure!(
        path != Path::new("-"),
        "-o needs a file's name, since a sidecar is written too"
    );
    let sidecar = Sidecar::path_for(&path);
    let settings = path.with_file_name("challenge.toml");
    let folder = Path::new(".").join(&settings).with_file_name(".");
    ensure!(
        !args.keep_driver || !is_challenge(&folder),
        "there is a challenge beside {} already; name another folder with -o. Nothing was written",
        name_of(&path)
    );
    let test = (args.keep_driver).then(|| link_test::test_of(&mut imported, args.root.config()?));
    let test = test.transpose().context("--keep-driver")?;
    let mut files = vec![
        (&path, imported.answer.code.as_slice()),
        (&sidecar, imported.sidecar.as_bytes()),
    ];
    files.extend(test.iter().map(|text| (&settings, text.as_bytes())));
    output::create_files(&files)?;
    imported.warnings.iter().for_each(output::warn);
    let count = score::count(&imported.answer.code, imported.language);
    let size = counted(count.bytes, "byte");
    let language = imported.language.map_or("unknown language", |it| &it.name);
    let [name, sidecar, settings] = [&path, &sidecar, &settings].map(|it| name_of(it));
    output::print(format!("wrote {name} ({language}, {size}) and {sidecar}\n"))?;
    if test.is_some() {
        let mut command = format!("judge run {}", options::quote(&name));
        if let Some(folder) = path.parent().filter(|folder| *folder != Path::new("")) {
            command += &format!(" -c {}", options::quote(&(name_of(folder) + "/")));
        }
        output::print(format!(
            "wrote {settings}, which expects what it prints now. Next: {command} --watch\n"
        ))?;
    }
    Ok(())
}

/// The answer in a post's first link to TIO or ATO, or else in its first code block.
fn answer_in(html: &str, languages: &Languages) -> Result<Answer> {
    let links = regex!(r#"https?://(tio\.run/[^"\s<]*#|ato\.pxeger\.com/run)[^"\s<]+"#);
    if let Some(link) = links.find(html) {
        return Answer::from_link(&html_escape::decode_html_entities(link.as_str()));
    }
    let code = site::code_blocks(html).next();
    let code = code.context("the answer has no link and no code block")?;
    // The heading starts with the language, as in "Python 3.8 (pre-release), 42 bytes".
    let text = site::to_text(html, Style::Paste);
    let mut pieces = text.trim_start_matches(['#', ' ']).split([',', '\n']);
    let heading = pieces.next().unwrap_or_default().trim();
    let ends = heading.match_indices([' ', '.', ':']).take(9);
    let names = ends.map(|(end, _)| &heading[..end]).chain([heading]);
    let known = names.filter(|name| languages.for_site(name).is_some());
    Ok(Answer {
        language: known.last().unwrap_or(heading).to_owned(),
        code: code.into(),
        ..Answer::default()
    })
}
