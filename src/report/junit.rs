//! The report as JUnit XML: a test suite for each submission, and a test case for each case.

use std::borrow::Borrow;
use std::io::{self, Cursor, Write};

use itertools::Itertools;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::words;
use crate::outcome::{CaseReport, Report, SubmissionReport, Verdict};
use crate::visible;

type Xml<'a> = Writer<&'a mut dyn Write>;

/// The most characters that explain a test which stands for a whole submission.
const DETAIL: usize = 8_000;

/// GitLab reads no file of 30 MB.
const FILE_LIMIT: usize = 29_000_000;

/// A `<testcase>`.
struct Test<'a> {
    name: &'a str,
    wall_ms: f64,
    /// None for a pass.
    problem: Option<Problem>,
}

struct Problem {
    verdict: Verdict,
    message: String,
    lines: Vec<String>,
}

impl Problem {
    fn element(&self) -> &'static str {
        match self.verdict {
            Verdict::Error => "error",
            Verdict::Skipped | Verdict::Unfinished | Verdict::NotRun => "skipped",
            _ => "failure",
        }
    }
}

/// The attributes that sum up some tests.
fn totals<'a>(
    name: String,
    tests: impl Iterator<Item = impl Borrow<Test<'a>>>,
    wall_ms: f64,
) -> Vec<(&'static str, String)> {
    let counts = tests.counts_by(|test| test.borrow().problem.as_ref().map(Problem::element));
    let count = |element| counts.get(&Some(element)).unwrap_or(&0).to_string();
    vec![
        ("name", name),
        ("tests", counts.values().sum::<usize>().to_string()),
        ("failures", count("failure")),
        ("errors", count("error")),
        ("skipped", count("skipped")),
        ("time", seconds(wall_ms)),
    ]
}

/// Lists every case if the file then stays under the limit, and otherwise every submission.
pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut room = Cursor::new(vec![0; FILE_LIMIT].into_boxed_slice());
    match write_as(report, true, &mut room) {
        Ok(()) => out.write_all(&room.get_ref()[..room.position() as usize]),
        Err(_) => write_as(report, false, out),
    }
}

fn write_as(report: &Report, by_case: bool, out: &mut dyn Write) -> io::Result<()> {
    let tests = |entry| tests(entry, report, by_case);
    let all = report.submissions.iter().flat_map(tests);
    let name = format!("judge: {}", words::conditions(report));
    let mut totals = totals(name, all, report.wall_ms);
    // Some servers refuse a count of skipped tests on the root.
    totals.retain(|&(key, _)| key != "skipped");

    let mut xml = Writer::new_with_indent(out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites")
        .with_attributes(totals.iter().map(|(key, value)| (*key, &**value)))
        .write_inner_content(|xml| {
            (report.submissions.iter())
                .try_for_each(|entry| suite(xml, entry, &tests(entry), report))
        })?;
    xml.into_inner().write_all(b"\n")
}

/// Its cases, where they tell its verdict; otherwise one test that stands for the submission.
fn tests<'a>(entry: &'a SubmissionReport, report: &Report, by_case: bool) -> Vec<Test<'a>> {
    let passed = entry.verdict == Verdict::Pass && !entry.cases.is_empty();
    if by_case && entry.expect.is_none() && (passed || entry.failure().is_some()) {
        return entry.all_cases().map(|case| test(case, entry)).collect();
    }
    // Escaping can make a text six times as long.
    let share = FILE_LIMIT / 12 / report.submissions.len();
    let is_problem =
        !entry.as_expected() || matches!(entry.verdict, Verdict::Error | Verdict::Skipped);
    vec![Test {
        name: "submission",
        wall_ms: entry.cases.iter().map(|case| case.wall_ms).sum(),
        problem: is_problem.then(|| Problem {
            verdict: entry.verdict,
            message: words::summary(entry, &report.challenges),
            lines: words::account(entry, report, DETAIL.min(share)),
        }),
    }]
}

fn test<'a>(case: &'a CaseReport, entry: &SubmissionReport) -> Test<'a> {
    let problem = (case.verdict != Verdict::Pass).then(|| {
        let first_line = case.message.iter().find_map(|text| text.lines().next());
        let message = first_line.unwrap_or(case.verdict.name()).to_owned();
        let mut lines = Vec::from_iter(case.reason.clone());
        lines.extend(words::case_lines(case, false));
        if entry.failure().is_some_and(|first| first.name == case.name) {
            lines.extend(entry.again.iter().map(|again| format!("again: {again}")));
        }
        Problem {
            verdict: case.verdict,
            message,
            lines,
        }
    });
    Test {
        name: &case.name,
        wall_ms: case.wall_ms,
        problem,
    }
}

fn suite(xml: &mut Xml, entry: &SubmissionReport, tests: &[Test], run: &Report) -> io::Result<()> {
    let path = visible::line(&entry.path);
    let (class, wall_ms) = (class_name(&path), tests.iter().map(|it| it.wall_ms).sum());
    let totals = totals(path, tests.iter(), wall_ms);
    let mut properties = vec![
        ("challenge", entry.challenge.clone()),
        ("author", entry.author.clone()),
        ("verdict", entry.verdict.name().to_owned()),
        ("score", entry.score.to_string()),
        ("seed", run.seed.to_string()),
        ("sandbox", run.sandbox.to_string()),
    ];
    properties.extend(entry.language.clone().map(|id| ("language", id)));
    properties.extend(entry.reach.map(|reach| ("reach", reach.to_string())));
    properties.extend(words::caveats(run).into_iter().map(|text| ("caveat", text)));

    xml.create_element("testsuite")
        .with_attributes(totals.iter().map(|(key, value)| (*key, &**value)))
        .write_inner_content(|xml| {
            xml.create_element("properties")
                .write_inner_content(|xml| {
                    for (name, value) in &properties {
                        xml.create_element("property")
                            .with_attributes([("name", *name), ("value", &visible::line(value))])
                            .write_empty()?;
                    }
                    Ok(())
                })?;
            tests.iter().try_for_each(|test| case(xml, &class, test))
        })?;
    Ok(())
}

fn case(xml: &mut Xml, class: &str, test: &Test) -> io::Result<()> {
    let element = xml
        .create_element("testcase")
        .with_attribute(("name", &*visible::line(test.name)))
        .with_attribute(("classname", class))
        .with_attribute(("time", &*seconds(test.wall_ms)));
    let Some(problem) = &test.problem else {
        return element.write_empty().map(drop);
    };
    element.write_inner_content(|xml| {
        let element = xml
            .create_element(problem.element())
            .with_attribute(("message", &*visible::excerpt(&problem.message, 1_000)));
        if problem.element() == "skipped" {
            return element.write_empty().map(drop);
        }
        let text = visible::lines(problem.lines.join("\n"));
        element
            .with_attribute(("type", problem.verdict.name()))
            .write_text_content(BytesText::new(&text))
            .map(drop)
    })?;
    Ok(())
}

/// Jenkins takes what follows the last dot for the class, and the rest for its package.
fn class_name(path: &str) -> String {
    match path.rsplit_once('/') {
        Some((folder, file)) => format!("{folder}.{}", file.replace('.', "_")),
        None => path.replace('.', "_"),
    }
}

fn seconds(ms: f64) -> String {
    // Adding zero turns the -0 of an empty sum into 0.
    format!("{:.3}", ms / 1000.0 + 0.0)
}
