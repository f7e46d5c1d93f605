//! `judge report`: merges saved reports and renders them.

use std::io::{BufReader, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::output::Exit;
use super::publish::Publish;
use crate::outcome::{FORMAT, Report};
use crate::report::merge;
use crate::text::{self, MIB};

/// The most that is held of a report that comes through a pipe in another program's spelling.
const PIPE_LIMIT: u64 = 256 * MIB;

/// Merge saved JSON reports and render them in any format
///
/// The shards of a run must all be there, once each. The exit code is that of the whole run.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge report report.json --format markdown
  judge report shard-*.json --report html=index.html")]
pub struct Args {
    /// Reports saved by `judge run --report json=FILE`; - is standard input
    #[arg(required = true, value_name = "REPORT.json")]
    reports: Vec<PathBuf>,
    #[command(flatten)]
    publish: Publish,
}

pub fn run(args: Args) -> Result<Exit> {
    let read = |path: &PathBuf| {
        let name = text::name_of(path);
        let report = read(text::open(path)?).with_context(|| name.clone())?;
        Ok((name, report))
    };
    let report = merge::merge(args.reports.iter().map(read).collect::<Result<_>>()?)?;
    args.publish.check()?;
    args.publish.write(&report, true)?;
    Ok(Exit::of(&report))
}

/// A report as the judge wrote it is parsed as it comes, and so may be of any size.
fn read((mut source, size): (impl Read, u64)) -> Result<Report> {
    let opening = format!(r#"{{"format":{FORMAT},"#);
    let mut bytes = Vec::new();
    (source.by_ref().take(opening.len() as u64)).read_to_end(&mut bytes)?;
    if bytes == opening.as_bytes() {
        let whole = BufReader::new(bytes.as_slice().chain(source));
        return merge::checked(serde_json::from_reader(whole));
    }
    let limit = PIPE_LIMIT.max(size);
    source.take(limit).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= limit,
        "it is over the limit of {} MiB; save it to a file first",
        limit / MIB
    );
    merge::parse(&text::decode(bytes)?)
}
