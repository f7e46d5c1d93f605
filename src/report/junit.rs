//! The report as JUnit XML: a test suite for each submission, and a test case for each case.

use std::collections::HashMap;
use std::io::{self, Write};

use itertools::chain;
use quick_xml::escape::escape;

use super::words;
use crate::outcome::{Report, SubmissionReport, Verdict};
use crate::visible;

/// The most characters that explain a test which stands for a whole submission.
const DETAIL: usize = 8_000;

/// GitLab reads no file of 30 MB.
const FILE_LIMIT: usize = 29_000_000;

/// Some `<testcase>`s, or the suites that hold them.
#[derive(Default)]
struct Tests {
    xml: String,
    /// By the element that tells of a problem; passes go by an empty name.
    counts: HashMap<&'static str, usize>,
    wall_ms: f64,
}

/// A verdict, a line on it, and the details.
type Problem = (Verdict, String, Vec<String>);

impl Tests {
    fn add(&mut self, class: &str, name: &str, wall_ms: f64, problem: Option<Problem>) {
        let element = problem.as_ref().map_or("", |problem| match problem.0 {
            Verdict::Error => "error",
            Verdict::Skipped | Verdict::Unfinished | Verdict::NotRun => "skipped",
            _ => "failure",
        });
        *self.counts.entry(element).or_default() += 1;
        self.wall_ms += wall_ms;
        let (name, time) = (text(name), time(wall_ms));
        self.xml += &format!(r#"    <testcase name="{name}" classname="{class}" {time}"#);
        let Some((verdict, message, lines)) = problem else {
            return self.xml.push_str("/>\n");
        };
        let message = escape(visible::excerpt(message, 1_000));
        let details = escape(visible::lines(lines.join("\n")));
        let end = match element {
            "skipped" => "/>".to_owned(),
            _ => format!(r#" type="{}">{details}</{element}>"#, verdict.name()),
        };
        self.xml += &format!(">\n      <{element} message=\"{message}\"{end}\n    </testcase>\n");
    }

    fn count(&self, element: &str) -> usize {
        self.counts.get(element).copied().unwrap_or(0)
    }

    /// The attributes that sum them up. Some servers refuse a count of skipped tests on the root.
    fn totals(&self) -> String {
        let tests: usize = self.counts.values().sum();
        let (failures, errors) = (self.count("failure"), self.count("error"));
        format!(r#"tests="{tests}" failures="{failures}" errors="{errors}""#)
    }
}

/// Lists every case if the file then stays under the limit, and otherwise every submission.
pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let all = suites(report, true).or_else(|| suites(report, false));
    let (all, conditions) = (all.unwrap_or_default(), words::conditions(report));
    let (totals, time) = (all.totals(), time(report.wall_ms));
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    let root = format!(r#"<testsuites name="judge: {conditions}" {totals} {time}>"#);
    writeln!(out, "{root}\n{}</testsuites>", all.xml)
}

/// None if they list the cases, and pass the limit.
fn suites(report: &Report, by_case: bool) -> Option<Tests> {
    let (mut all, caveats) = (Tests::default(), words::caveats(report));
    for entry in &report.submissions {
        let own = tests(entry, report, by_case)?;
        let (name, totals, time) = (text(&entry.path), own.totals(), time(own.wall_ms));
        let skipped = own.count("skipped");
        all.xml += &format!(r#"  <testsuite name="{name}" {totals} skipped="{skipped}" {time}>"#);
        all.xml += "\n    <properties>\n";
        let facts = [
            ("challenge", entry.challenge.clone()),
            ("author", entry.author.clone()),
            ("verdict", entry.verdict.name().to_owned()),
            ("score", entry.score.to_string()),
            ("seed", report.seed.to_string()),
            ("sandbox", report.sandbox.to_string()),
        ];
        let language = entry.language.clone().map(|id| ("language", id));
        let reach = entry.reach.map(|reach| ("reach", reach.to_string()));
        let caveats = caveats.iter().map(|caveat| ("caveat", caveat.clone()));
        for (name, value) in chain!(facts, language, reach, caveats) {
            let value = text(&value);
            all.xml += &format!("      <property name=\"{name}\" value=\"{value}\"/>\n");
        }
        all.xml += &format!("    </properties>\n{}  </testsuite>\n", own.xml);
        for (element, count) in own.counts {
            *all.counts.entry(element).or_default() += count;
        }
        (!by_case || all.xml.len() <= FILE_LIMIT).then_some(())?;
    }
    Some(all)
}

/// Its cases, where they tell its verdict; otherwise one test that stands for the submission.
fn tests(entry: &SubmissionReport, report: &Report, by_case: bool) -> Option<Tests> {
    // Jenkins takes what follows the last dot for the class, and the rest for its package.
    let class = match text(&entry.path).rsplit_once('/') {
        Some((folder, file)) => format!("{folder}.{}", file.replace('.', "_")),
        None => text(&entry.path).replace('.', "_"),
    };
    let (mut tests, failure) = (Tests::default(), entry.failure());
    let passed = entry.verdict == Verdict::Pass && !entry.cases.is_empty();
    if by_case && entry.expect.is_none() && (passed || failure.is_some()) {
        for case in entry.all_cases() {
            let problem = (case.verdict != Verdict::Pass).then(|| {
                let first_line = case.message.iter().find_map(|text| text.lines().next());
                let message = first_line.unwrap_or(case.verdict.name()).to_owned();
                let is_first = failure.is_some_and(|first| first.name == case.name);
                let again = entry.again.iter().filter(|_| is_first);
                let again = again.map(|again| format!("again: {again}"));
                let lines = chain!(case.reason.clone(), words::case_lines(case, false), again);
                (case.verdict, message, lines.collect())
            });
            tests.add(&class, &case.name, case.wall_ms, problem);
            (tests.xml.len() <= FILE_LIMIT).then_some(())?;
        }
        return Some(tests);
    }
    // Escaping can make a text six times as long.
    let most = DETAIL.min(FILE_LIMIT / 12 / report.submissions.len());
    let is_unjudged = matches!(entry.verdict, Verdict::Error | Verdict::Skipped);
    let problem = (is_unjudged || !entry.as_expected()).then(|| {
        let summary = words::summary(entry, &report.challenges);
        (entry.verdict, summary, words::account(entry, report, most))
    });
    let wall_ms = entry.cases.iter().map(|case| case.wall_ms).sum();
    tests.add(&class, "submission", wall_ms, problem);
    Some(tests)
}

/// A stranger's text, for an attribute.
fn text(text: &str) -> String {
    escape(visible::line(text)).into()
}

fn time(ms: f64) -> String {
    // Adding zero turns the -0 of an empty sum into 0.
    format!(r#"time="{:.3}""#, ms / 1000.0 + 0.0)
}
