//! The phrases that every format shares. All are safe to print, whatever a contestant wrote.

use std::collections::BTreeMap;
use std::iter;

use super::{diff, picture};
use crate::amount::{self, counted};
use crate::outcome::{
    CaseReport, ChallengeReport, Evidence, Metric, PointsRule, Report, Sandbox, Shard,
    SubmissionReport, Ties, Verdict,
};
use crate::visible;
use itertools::{Itertools, chain};

const WITHHELD: &str = "the details are withheld";

/// Such as "2 passed, 1 failed in 6.1 s".
pub fn tally(report: &Report) -> String {
    let kind = |entry: &SubmissionReport| match entry.verdict {
        Verdict::Pass if entry.as_expected() => (0, "passed"),
        _ if entry.as_expected() => (1, "failed as expected"),
        Verdict::Unconfirmed => (3, "unconfirmed"),
        Verdict::Skipped => (4, "skipped"),
        Verdict::Error => (5, "not judged"),
        _ => (2, "failed"),
    };
    // The number is a kind's place in the line.
    let mut counts = BTreeMap::from([((0, "passed"), 0)]);
    for entry in &report.submissions {
        *counts.entry(kind(entry)).or_default() += 1;
    }
    let mut counts = counts.iter().map(|((_, name), n)| format!("{n} {name}"));
    format!("{} in {:.1} s", counts.join(", "), report.wall_ms / 1000.0)
}

/// Such as "seed 7, sandbox full".
pub fn conditions(report: &Report) -> String {
    format!("seed {}, sandbox {}", report.seed, report.sandbox)
}

/// How the standings are reckoned, such as "2500 less each score, summed".
pub(crate) fn scoring(report: &Report) -> String {
    let scoring = &report.contest.scoring;
    let points = match scoring.points {
        PointsRule::Ratio => "1,000 × the best score / one's own, summed".to_owned(),
        PointsRule::Par => format!("{} less each score, summed", scoring.par),
        PointsRule::Total => format!("scores summed, {} for a miss, lowest first", scoring.miss),
    };
    match scoring.ties {
        Ties::Shared => points,
        Ties::Earliest => points + "; a tie goes to the earliest",
    }
}

/// What a reader must know before trusting the verdicts, a sentence each.
pub fn caveats(report: &Report) -> Vec<String> {
    let mut caveats = Vec::new();
    if report.sandbox != Sandbox::Full || report.sandbox_note.is_some() {
        let note = report.sandbox_note.as_ref().map(visible::line);
        let note = note.map_or_else(String::new, |note| format!(": {note}"));
        caveats.push(format!("The sandbox was {}{note}.", report.sandbox));
    }
    if report.settings.narrowed() {
        let is_quick = report.settings.cases.is_empty();
        let flag = if is_quick { "--quick" } else { "--case" };
        let caveat = format!("This run was narrowed by {flag}, so it is not ranked.");
        caveats.push(caveat);
    }
    caveats.extend(report.submissions.iter().filter_map(|entry| {
        let (path, driver) = (&entry.path, entry.driver.as_ref()?);
        let said = format!("{path} is called by a driver, which is free: {driver}");
        (entry.verdict != Verdict::Invalid).then(|| visible::line(said))
    }));
    if let Some(Shard { index, count, .. }) = &report.shard {
        caveats.push(format!("This is only shard {index} of {count}."));
    }
    caveats
}

/// Such as "312 bytes", "254 +2 bytes" or "90 chars".
pub fn size(entry: &SubmissionReport) -> String {
    match (entry.metric, entry.score.saturating_sub(entry.chars)) {
        (Metric::Bytes, _) => amount::size(entry.bytes, entry.extra_bytes),
        (Metric::Chars, 0) => counted(entry.chars, entry.metric.unit()),
        (Metric::Chars, extra) => format!("{} +{extra} chars", entry.chars),
    }
}

/// One line on how a submission fared: its cases and reach, or its failure.
pub fn summary(entry: &SubmissionReport, challenges: &[ChallengeReport]) -> String {
    let said = match (entry.failure(), entry.verdict) {
        (Some(case), _) => case_summary(case),
        (None, Verdict::Pass) => {
            let own = entry.challenge_in(challenges);
            passing_summary(entry, own.map_or("size", |it| &it.size_name))
        }
        (None, Verdict::BuildError) => "it does not build".to_owned(),
        (None, verdict) => match first_line(&entry.message) {
            None if verdict == Verdict::Unconfirmed => format!("as written, it fails; {WITHHELD}"),
            None if entry.source_hidden => WITHHELD.to_owned(),
            first => first.unwrap_or_default().to_owned(),
        },
    };
    visible::line(match entry.expect {
        Some(_) if entry.as_expected() => format!("as expected; {said}"),
        Some(_) if entry.expects_any_failure => {
            format!("but its sidecar expects a failure; {said}")
        }
        Some(expected) => format!("but its sidecar expects `{}`; {said}", expected.name()),
        None if entry.late => format!("too late to be ranked; {said}"),
        None => said,
    })
}

/// The other reading of an unconfirmed submission, and how to confirm it.
pub fn other_reading(entry: &SubmissionReport) -> Option<String> {
    let reading = match &entry.convention {
        Some(words) => format!("if it {words}; if you meant that, run again with --save"),
        None => "in another convention; if you meant one, pin it in its sidecar".to_owned(),
    };
    let is_due = entry.verdict == Verdict::Unconfirmed && !entry.as_expected();
    is_due.then(|| visible::line(format!("it passes {reading}")))
}

/// The sidecar lines that would pin what was detected, under a line that names the sidecar.
pub fn pin_lines(entry: &SubmissionReport) -> Vec<String> {
    let name = entry.path.rsplit('/').next().unwrap_or_default();
    let heading =
        (!entry.detected.is_empty()).then(|| format!("detected; to pin it, put in {name}.toml:"));
    let lines = entry.detected.iter().map(|line| format!("  {line}"));
    chain(heading, lines).map(visible::line).collect()
}

/// Such as "case corner-5: the cell is cut off".
pub fn case_summary(case: &CaseReport) -> String {
    // A case that did not pass has a message, unless the contest keeps that to itself.
    let why = first_line(&case.message).unwrap_or(WITHHELD);
    visible::line(format!("case {}: {why}", case.name))
}

fn passing_summary(entry: &SubmissionReport, size_name: &str) -> String {
    let with = |verdict| entry.cases.iter().filter(move |it| it.verdict == verdict);
    let mut said = counted(with(Verdict::Pass).count(), "case");
    if let Some(reach) = entry.reach {
        said += &format!(", reach {size_name}={reach}");
    }
    if let Some(case) = with(Verdict::Unfinished).next() {
        let size = case.size.map(|size| format!("{size_name}={size}"));
        let fate = first_line(&case.message).unwrap_or("is unfinished");
        said += &format!(" ({} {fate})", size.as_ref().unwrap_or(&case.name));
    }
    said
}

/// What a summary leaves out of a failure: of this case, or else of the submission's own message.
pub fn details(entry: &SubmissionReport, case: Option<&CaseReport>, colour: bool) -> Vec<String> {
    let is_summed_up = entry.verdict != Verdict::BuildError;
    let own = || later_lines(&entry.message, usize::from(is_summed_up));
    case.map_or_else(own, |case| case_lines(case, colour))
}

/// What a summary leaves out of a case: the rest of its message, and its evidence.
pub fn case_lines(case: &CaseReport, colour: bool) -> Vec<String> {
    let shown = evidence_blocks(&case.evidence, colour);
    blocks([later_lines(&case.message, 1), shown])
}

pub fn evidence_blocks(evidence: &[Evidence], colour: bool) -> Vec<String> {
    blocks(evidence.iter().map(|piece| evidence_lines(piece, colour)))
}

/// Blocks of lines, with an empty line between each and the next.
pub fn blocks(blocks: impl IntoIterator<Item = Vec<String>>) -> Vec<String> {
    let filled = blocks.into_iter().filter(|block| !block.is_empty());
    filled.collect_vec().join(&String::new())
}

/// A failure in full, as plain lines of about `most` characters in all.
pub fn account(entry: &SubmissionReport, report: &Report, most: usize) -> Vec<String> {
    let summary = visible::excerpt(summary(entry, &report.challenges), most / 4);
    let again = (entry.again.as_ref()).map(|it| visible::excerpt(format!("again: {it}"), most / 4));
    let mut details = details(entry, entry.failure(), false);
    if let Some(reading) = other_reading(entry) {
        details.push(reading);
        details.extend(pin_lines(entry));
    }

    let mut room = most.saturating_sub(summary.len() + again.as_ref().map_or(0, String::len));
    let mut lines = vec![summary];
    for line in details {
        let Some(left) = room.checked_sub(line.len() + 1) else {
            lines.push("…".to_owned());
            break;
        };
        room = left;
        lines.push(line);
    }
    lines.extend(again);
    lines
}

/// A piece of evidence as text.
pub fn evidence_lines(evidence: &Evidence, colour: bool) -> Vec<String> {
    match evidence {
        Evidence::Text { label, text } => {
            let labels = chain([visible::line(label)], iter::repeat(String::new()));
            let row = |(label, line): (String, &str)| format!("{label:<9} {}", visible::line(line));
            labels.zip(text.split('\n')).map(row).collect()
        }
        Evidence::Diff(changes) => diff::lines(changes, colour),
        Evidence::Boards { boards } => picture::boards(boards, colour),
        Evidence::Replay(replay) => picture::replay(replay, colour),
    }
}

fn first_line(message: &Option<String>) -> Option<&str> {
    Some(message.as_ref()?.lines().next().unwrap_or_default())
}

fn later_lines(message: &Option<String>, skipped: usize) -> Vec<String> {
    let lines = message.iter().flat_map(|text| text.lines());
    lines.skip(skipped).map(visible::line).collect()
}
