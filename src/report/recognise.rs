//! Tells one of the judge's own reports from any other file, by how it starts and ends.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::Path;

use regex::bytes::Regex;

use super::Format;

/// How much of each end of a file is looked at.
const END: u64 = 16 << 10;

/// Whether a file is empty or is a report in this format, so that replacing it loses nothing.
pub fn is_replaceable(path: &Path, format: Format) -> io::Result<bool> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    let mut ends = vec![0; size.min(2 * END) as usize];
    let (start, end) = ends.split_at_mut(size.min(END) as usize);
    file.read_exact_at(start, 0)?;
    file.read_exact_at(end, size - end.len() as u64)?;
    let pattern = format!(r"(?-u)\A(?:{})\s*\z", pattern(format));
    Ok(size == 0 || Regex::new(&pattern).is_ok_and(|own| own.is_match(&ends)))
}

/// Reports that are kept in git may have had their line ends changed.
fn pattern(format: Format) -> &'static str {
    match format {
        Format::Text => {
            r"(.*   seed \d+\r?\n  [A-Z](?s:.*)\n)?\d+ passed.* s, sandbox \w+(\r?\n(The sandbox|This run|This is only|.* is called by a driver,) .*)*"
        }
        Format::Json => r#"\{\s*"format":\s*\d+,\s*"version":\s*"[^"]*",\s*"seed":(?s:.*)\}"#,
        Format::Junit => r#"<\?xml.*\s*<testsuites name="judge: seed (?s:.*)</testsuites>"#,
        Format::Markdown => {
            r"# (Leaderboard|Report)\s+\d+ passed.* \(seed \d+, sandbox \w+\)(?s:.*)"
        }
        Format::Html => {
            r"\s*<!doctype html>(?s:.*)default-src 'none'; style-src 'sha256-[^']+'; script-src 'sha256-[^']+'; img-src data:;(?s:.*)"
        }
        Format::Github => r"(::(warning|error) (?s:.*)\n)?::notice title=judge::.*",
    }
}
