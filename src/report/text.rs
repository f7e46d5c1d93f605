//! The report for a terminal: one line a submission, and detail only for what failed.

use std::collections::HashMap;

use colored::{Color, Colorize};
use itertools::{Itertools, chain};
use unicode_width::UnicodeWidthStr;

use super::leaderboard::{self, Leaderboard};
use super::{columns, labels, words};
use crate::amount::counted;
use crate::outcome::{CaseReport, ChallengeReport, Evidence, Report, SubmissionReport, Verdict};
use crate::visible;

/// The usual width of a verdict.
const VERDICT_WIDTH: usize = 7;
const WIDEST_NAME: usize = 32;

/// How many failures after the first are listed, under `--keep-going`.
const MORE_FAILURES: usize = 20;

pub fn render(report: &Report, colour: bool) -> String {
    let paths = report.submissions.iter().map(|entry| entry.path.clone());
    let is_verbose = report.settings.verbose;
    let mut page = Page::new(report.seed, paths.collect(), is_verbose, colour);
    page.entries(report) + &page.closing(report)
}

/// The verdict on one output, with its reason code and message if it failed.
pub fn check_lines(
    verdict: Verdict,
    why: Option<(&str, String)>,
    evidence: &[Evidence],
    colour: bool,
) -> String {
    let (label, hue) = label(verdict, verdict == Verdict::Pass);
    let why = why.map_or_else(String::new, |(reason, message)| {
        visible::line(format!("  {message} [{reason}]"))
    });
    let shown = words::evidence_blocks(evidence, colour);
    let gap = if shown.is_empty() { "" } else { "\n" };
    let shown = columns::indented("  ", shown);
    format!("{}{why}\n{gap}{shown}", paint(&label, Some(hue), colour))
}

/// Lays out submissions one at a time, so that each can be printed as soon as it is judged.
#[derive(Default)]
pub struct Page {
    seed: u64,
    paths: Vec<String>,
    pub challenges: Vec<ChallengeReport>,
    /// By path.
    labels: HashMap<String, String>,
    name_width: usize,
    is_verbose: bool,
    colour: bool,
    challenge: Option<String>,
    /// Whether the last thing laid out ended with an empty line.
    spaced: bool,
}

impl Page {
    /// `paths` are those of all the submissions to come.
    pub fn new(seed: u64, paths: Vec<String>, is_verbose: bool, colour: bool) -> Self {
        Self {
            seed,
            paths,
            is_verbose,
            colour,
            spaced: true,
            ..Self::default()
        }
    }

    /// Takes in the run's challenges, on which the submissions' labels depend.
    pub fn start(&mut self, challenges: &[ChallengeReport]) {
        self.labels = labels::labels(self.paths.iter().map(String::as_str), challenges);
        let widths = self.labels.values().map(|label| label.width());
        self.name_width = widths.max().unwrap_or(0).min(WIDEST_NAME);
        self.challenges = challenges.to_vec();
    }

    /// The lines of all the submissions of a run that is over.
    pub fn entries(&mut self, report: &Report) -> String {
        self.start(&report.challenges);
        report.submissions.iter().map(|it| self.entry(it)).collect()
    }

    /// A submission's lines, under its challenge's heading if it is the first.
    pub fn entry(&mut self, entry: &SubmissionReport) -> String {
        let mut out = String::new();
        if self.challenge.as_ref() != Some(&entry.challenge) {
            let name = match entry.challenge.as_str() {
                "" => "no challenge",
                name => name,
            };
            let name = paint(&visible::line(name), None, self.colour);
            out += &format!("{}{name}   seed {}\n", self.space(), self.seed);
            self.challenge = Some(entry.challenge.clone());
        }
        let name = self.labels.get(&entry.path).cloned();
        let name = name.unwrap_or_else(|| visible::line(labels::split(&entry.path).1));
        let gap = " ".repeat(self.name_width.saturating_sub(name.width()));
        let language = visible::line(entry.language_name.as_deref().unwrap_or_default());
        let (label, hue) = label(entry.verdict, entry.as_expected());
        let indent = " ".repeat(label.len().max(VERDICT_WIDTH) + 4);
        let label = paint(&format!("{label:<VERDICT_WIDTH$}"), Some(hue), self.colour);
        let (size, summary) = (words::size(entry), words::summary(entry, &self.challenges));
        out += &format!("  {label}  {name}{gap}  {language:<10} {size:>12}   {summary}\n");

        let failure = (!entry.as_expected()).then(|| self.details(entry));
        let details = words::blocks([
            table(entry),
            debug_output(entry),
            failure.unwrap_or_default(),
        ]);
        self.spaced = !details.is_empty();
        let space = self.spaced.then(String::new);
        let lines = chain!(notes(entry, self.is_verbose), space.clone(), details, space);
        out + &columns::indented(&indent, lines)
    }

    pub fn closing(&self, report: &Report) -> String {
        let warned = |caveat: &String| paint(caveat, Some(Color::Yellow), self.colour) + "\n";
        let caveats: String = words::caveats(report).iter().map(warned).collect();
        let (space, standings) = (self.space(), self.standings(report));
        let (tally, sandbox) = (words::tally(report), report.sandbox);
        format!("{space}{standings}{tally}, sandbox {sandbox}\n{caveats}")
    }

    /// The overall table, where there is more to rank than one author on one challenge.
    fn standings(&self, report: &Report) -> String {
        let board = Leaderboard::of(report);
        let entries = || report.submissions.iter();
        // Outside a contest's folders, the "authors" are one golfer's attempts.
        let is_contest = !report.contest.challenges.is_empty()
            || entries().any(|entry| entry.path.contains("submissions/"));
        let has_rivals = is_contest && !entries().map(leaderboard::who).all_equal();
        let is_worth_it = has_rivals || !entries().map(|it| &it.challenge).all_equal();
        if board.overall.is_empty() || report.shard.is_some() || !is_worth_it {
            return String::new();
        }
        let cells = board.overall.iter().map(|row| {
            let author = visible::excerpt(&row.author, WIDEST_NAME);
            let solved = format!(" {}", counted(row.solved, "challenge"));
            let points = format!("{:.*}", report.contest.scoring.decimals(), row.points);
            [row.rank.to_string(), author, points, solved]
        });
        let table = columns::indented("  ", columns::lines(&Vec::from_iter(cells), &[0, 2]));
        let heading = paint("standings", None, self.colour);
        format!("{heading}   {}\n{table}\n", words::scoring(report))
    }

    fn details(&self, entry: &SubmissionReport) -> Vec<String> {
        let mut failures = entry.cases.iter().filter(|case| case.verdict.fails());
        let first = words::details(entry, failures.next(), self.colour);
        let also = |case: &CaseReport| {
            let (verdict, summary) = (case.verdict.name(), words::case_summary(case));
            format!("also {verdict}, {summary}")
        };
        let mut others = Vec::from_iter(failures.by_ref().take(MORE_FAILURES).map(also));
        let left = failures.count();
        others.extend((left > 0).then(|| format!("and {left} more")));
        let is_runnable = entry.failure().is_some() || entry.verdict == Verdict::BuildError;
        let commands = entry.again.iter().filter(|_| is_runnable);
        let again = commands.map(|command| visible::line(format!("again: {command}")));
        words::blocks([first, others, again.collect()])
    }

    fn space(&self) -> &'static str {
        if self.spaced { "" } else { "\n" }
    }
}

pub fn paint(text: &str, hue: Option<Color>, colour: bool) -> String {
    match (colour, hue) {
        (false, _) => text.to_owned(),
        (true, None) => text.bold().to_string(),
        (true, Some(hue)) => text.color(hue).bold().to_string(),
    }
}

/// Each case that was run. A report has their rows only under `--verbose`.
fn table(entry: &SubmissionReport) -> Vec<String> {
    let rows = entry.cases.iter().filter_map(|case| {
        let [input, expected, got] = case.row.as_deref()?;
        Some([&case.name, input, expected, got, case.verdict.name()].map(visible::line))
    });
    let head = ["case", "input", "expected", "got", "result"].map(str::to_owned);
    let rows = Vec::from_iter(chain([head], rows));
    columns::lines(if rows.len() > 1 { &rows } else { &rows[..0] }, &[])
}

/// What the passing cases wrote besides their answers. A report has that only under `--verbose`.
fn debug_output(entry: &SubmissionReport) -> Vec<String> {
    let is_debug = |shown: &&Evidence| matches!(shown, Evidence::Text { label, .. } if label == "printed" || label == "stderr");
    let passed = entry.cases.iter().filter(|it| it.verdict == Verdict::Pass);
    words::blocks(passed.map(|case| {
        let debug = case.evidence.iter().filter(is_debug);
        let mut lines = Vec::from_iter(debug.flat_map(|it| words::evidence_lines(it, false)));
        if !lines.is_empty() {
            lines.insert(0, visible::line(format!("case {}", case.name)));
        }
        lines
    }))
}

/// What is worth knowing even of a pass.
fn notes(entry: &SubmissionReport, is_verbose: bool) -> Vec<String> {
    let mut notes = Vec::from_iter(words::other_reading(entry));
    notes.extend(entry.hints.iter().map(|hint| format!("hint: {hint}")));
    let convention = entry.convention.as_ref();
    match entry.verdict {
        Verdict::Pass => notes.extend(convention.cloned()),
        Verdict::Unconfirmed => {}
        _ => {
            let words = convention.filter(|_| !entry.detected.is_empty());
            notes.extend(words.map(|words| format!("came nearest as an answer that {words}")));
        }
    }
    if is_verbose && matches!(entry.verdict, Verdict::Pass | Verdict::Unconfirmed) {
        notes.extend(words::pin_lines(entry));
    }
    notes.iter().map(visible::line).collect()
}

/// A verdict's first word in capitals, such as `MEMORY`, and its colour.
fn label(verdict: Verdict, as_expected: bool) -> (String, Color) {
    let hue = match verdict {
        Verdict::Skipped => Color::Yellow,
        _ if as_expected => Color::Green,
        Verdict::Unconfirmed => Color::Yellow,
        _ => Color::Red,
    };
    let word = verdict.name().split('-').next().unwrap_or_default();
    (word.to_uppercase(), hue)
}
