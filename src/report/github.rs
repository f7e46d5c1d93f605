//! The report as workflow commands, which GitHub shows beside the files of a pull request.

use std::path::Path;

use super::words;
use crate::outcome::{Report, SubmissionReport, Verdict};
use crate::visible;
use itertools::Itertools;

/// GitHub shows so many annotations of one level from a step. The rest stay in the log.
const SHOWN: usize = 10;

/// It cuts a message at about 4,000 characters.
const MESSAGE: usize = 3_500;

pub fn render(report: &Report) -> String {
    let warning = |caveat| command("warning", &[("title", "judge")], &[caveat]);
    let mut out = String::from_iter(words::caveats(report).into_iter().map(warning));
    let mut errors = 0;
    for entry in &report.submissions {
        let level = match entry.verdict {
            Verdict::Skipped if report.settings.skip_missing => "warning",
            Verdict::Skipped | Verdict::Error => "error",
            _ if entry.as_expected() => continue,
            _ => "error",
        };
        errors += usize::from(level == "error");
        out += &annotation(level, entry, report);
    }
    let mut closing = vec![words::tally(report), words::conditions(report)];
    if errors > SHOWN {
        closing.push(format!(
            "GitHub shows {SHOWN} of the {errors} errors; the log has them all."
        ));
    }
    out + &command("notice", &[("title", "judge")], &closing)
}

fn annotation(level: &str, entry: &SubmissionReport, report: &Report) -> String {
    let surprise = entry.expect.map_or("", |_| "unexpected ");
    let challenge = match entry.challenge.as_str() {
        "" => "judge",
        name => name,
    };
    let title = format!("{challenge}: {surprise}{}", entry.verdict.name());
    // GitHub finds a file by its path from the top of the repository, or by an absolute one.
    let file = path_clean::clean(Path::new(&report.contest.working_folder).join(&entry.path));
    let file = file.to_string_lossy();
    let properties = [("file", &*file), ("line", "1"), ("title", &title)];
    command(level, &properties, &words::account(entry, report, MESSAGE))
}

/// One line that the runner obeys. Nothing in the values can end it or begin another.
fn command(level: &str, properties: &[(&str, &str)], lines: &[String]) -> String {
    let data = |text: &str| visible::line(text).replace('%', "%25");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let properties = properties
        .iter()
        .map(|(key, value)| format!("{key}={}", property(value)))
        .join(",");
    let message = lines.iter().map(|line| data(line)).join("%0A");
    format!("::{level} {properties}::{message}\n")
}
