//! What JUnit, Markdown, HTML and annotations say, whatever contestants wrote or printed.

use std::fs::File;
use std::process::Command;

use golf_judge::outcome::{Board, Evidence, Report, Sandbox, SubmissionReport, Verdict};
use golf_judge::report::{Format, github, html, markdown};
use quick_xml::events::Event;

use crate::common::Folder;
use crate::sample::{PUBLISHED, case, entry, render, report};

const NASTY: &str = "<script>x()</script>\"'|[a](b) `*c*` \\| www.example.com a@example.com ]]></pre>\
                     \n\n::error::forged\r  ::stop-commands::x ##[error]forged %0A\x1b[2J\0\u{ffff}";

/// Two passes and a failure, with `NASTY` wherever a stranger's text can be.
pub fn hostile() -> Report {
    let nasty = || NASTY.to_owned();
    let entries = [
        ("a", Verdict::Pass),
        ("b", Verdict::Pass),
        ("b", Verdict::Wrong),
    ];
    let entries = entries.map(|(challenge, verdict)| {
        let mut entry = entry(&format!("{challenge}/x.py"), 9, verdict);
        entry.path += &(nasty() + verdict.name());
        (entry.author, entry.source) = (nasty(), nasty());
        (entry.message, entry.again) = (Some(nasty()), Some(nasty()));
        (entry.flags, entry.hints) = (vec![nasty()], vec![nasty()]);
        (entry.header, entry.footer) = (Some(nasty()), Some(nasty()));
        (entry.function_name, entry.convention) = (Some(nasty()), Some(nasty()));
        entry.language_name = Some(nasty());
        let case = &mut entry.cases[0];
        (case.name, case.message) = (nasty(), Some(nasty()));
        let board = Board {
            title: nasty(),
            rows: vec![vec![nasty(), "<".into()]],
            walk: vec![(0, 0), (0, 1)],
            ..Board::default()
        };
        case.evidence = vec![
            Evidence::Text {
                label: nasty(),
                text: nasty(),
            },
            Evidence::Boards {
                boards: vec![board],
            },
        ];
        entry
    });
    let mut report = report(entries.into());
    report.challenges[0].title = nasty();
    report.challenges[0].statement = format!("{NASTY}\n\n<img src=x onerror=x()>");
    report.contest.repository = Some(format!("https://example.org/{NASTY}"));
    report
}

fn expecting(expect: Verdict, mut entry: SubmissionReport) -> SubmissionReport {
    entry.expect = Some(expect);
    entry
}

fn one_of_each() -> Report {
    let mut stretched = entry("a/pass.py", 9, Verdict::Pass);
    stretched.cases.push(case("large", Verdict::Unfinished));
    report(vec![
        stretched,
        entry("a/wrong.py", 9, Verdict::Wrong),
        entry("a/invalid.py", 9, Verdict::Invalid),
        entry("a/skipped.py", 9, Verdict::Skipped),
        entry("a/error.py", 9, Verdict::Error),
        expecting(Verdict::Wrong, entry("a/met.py", 9, Verdict::Wrong)),
        expecting(Verdict::Wrong, entry("a/unmet.py", 9, Verdict::Pass)),
    ])
}

/// The names of an XML document's elements, in order. Panics unless it is well formed.
fn elements(xml: &str) -> Vec<String> {
    let (mut reader, mut names) = (quick_xml::Reader::from_str(xml), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => {
                assert!(tag.attributes().all(|attribute| attribute.is_ok()));
                names.push(tag.name().0.to_owned());
            }
            Event::Eof => return names,
            _ => {}
        }
    }
}

#[test]
fn junit_has_the_right_test_cases_for_each_verdict() {
    let xml = render(Format::Junit, &one_of_each());
    let mut names = elements(&xml);
    names.retain(|name| !name.starts_with("propert") && name != "testsuites");
    let names = names.join(" ");
    assert_eq!(
        Vec::from_iter(names.split("testsuite").skip(1).map(str::trim)),
        [
            "testcase testcase skipped",
            "testcase failure",
            "testcase failure",
            "testcase skipped",
            "testcase error",
            "testcase",
            "testcase failure",
        ]
    );
    assert!(
        xml.contains(r#"tests="8" failures="3" errors="1""#),
        "{xml}"
    );
}

#[test]
fn annotations_mark_just_what_fails_the_run() {
    let marked = |report: &Report, level: &str| {
        let log = github::render(report);
        let start = format!("::{level} file=submissions/a/");
        let files = log
            .lines()
            .filter_map(|line| line.strip_prefix(&start)?.split('.').next());
        Vec::from_iter(files).join(" ")
    };
    let mut report = one_of_each();
    assert_eq!(
        marked(&report, "error"),
        "wrong invalid skipped error unmet"
    );
    report.settings.skip_missing = true;
    assert_eq!(marked(&report, "error"), "wrong invalid error unmet");
    assert_eq!(marked(&report, "warning"), "skipped");
}

#[test]
fn every_format_says_what_the_sandbox_enforced() {
    let mut report = one_of_each();
    for format in PUBLISHED {
        let name = format!("{format:?}").to_lowercase();
        assert!(render(format, &report).contains("sandbox full"), "{name}");
    }
    (report.sandbox, report.sandbox_note) = (Sandbox::Partial, Some("no Landlock".into()));
    for format in PUBLISHED {
        let name = format!("{format:?}").to_lowercase();
        let text = render(format, &report);
        assert!(
            text.contains("partial") && text.contains("no Landlock"),
            "{name}"
        );
    }
}

#[test]
fn no_format_lets_a_contestant_forge_markup_or_a_workflow_command() {
    for format in PUBLISHED {
        let name = format!("{format:?}").to_lowercase();
        let text = render(format, &hostile());
        assert!(text.contains("forged"), "{name}");
        assert!(
            !text.contains("##[") && !text.contains(['\x1b', '\0', '\r', '\u{ffff}']),
            "{name}"
        );
        let commands = text
            .lines()
            .filter(|line| line.trim_start().starts_with("::"));
        let commands = Vec::from_iter(commands.filter_map(|line| line.split(' ').next()));
        if name == "github" {
            assert_eq!(commands, ["::error", "::notice"]);
            assert!(
                text.contains("%250A") && text.contains("%3A%3Aerror"),
                "{text}"
            );
        } else {
            assert!(commands.is_empty() && !text.contains("<script>x"), "{name}");
        }
    }
    assert!(!elements(&render(Format::Junit, &hostile())).contains(&"script".into()));
}

#[test]
#[ignore = "needs cmark-gfm"]
fn githubs_markdown_parser_finds_no_markup_in_a_contestants_text() {
    let folder = Folder::new();
    let file = folder.write("summary.md", markdown::render(&hostile()));
    let parsed = Command::new("cmark-gfm")
        .args([
            "--unsafe",
            "-e",
            "table",
            "-e",
            "autolink",
            "-e",
            "strikethrough",
        ])
        .stdin(File::open(file).unwrap())
        .output();
    let page = String::from_utf8(parsed.unwrap().stdout).unwrap();
    let mut tags = Vec::from_iter(
        page.split('<')
            .skip(1)
            .filter_map(|rest| rest.split([' ', '>']).next()),
    );
    tags.retain(|tag| !tag.starts_with('/'));
    tags.sort_unstable();
    tags.dedup();
    assert_eq!(
        tags.join(" "),
        "code h1 h2 h3 p pre table tbody td th thead tr wbr"
    );
    assert_eq!(page.matches("<td align=\"right\">1000.0</td>").count(), 2);
}

/// So many submissions, half of them failing with as much evidence as there can be.
fn crowd(count: u64) -> Report {
    let entries = (0..count).map(|n| {
        let verdict = [Verdict::Pass, Verdict::Wrong][n as usize % 2];
        let mut entry = entry(&format!("a/author{n}.py"), count - n, verdict);
        entry.source = "<".repeat(1_000);
        let (label, text) = ("output".into(), "&&&&&&&&&\n".repeat(100));
        entry.cases[0].evidence = vec![Evidence::Text { label, text }];
        entry
    });
    report(entries.collect())
}

#[test]
fn a_long_summary_is_cut_to_fit_and_keeps_both_leaders_and_failures() {
    let text = markdown::render(&crowd(20_000));
    assert!(
        (950_000..=1_000_000).contains(&text.len()),
        "{}",
        text.len()
    );
    let place = |mark| text.find(mark).unwrap();
    assert!(place("| 1 | `author19998` |") < place("author1.py`: wrong"));
    assert_eq!(
        text.matches("<pre>").count(),
        text.matches("</pre>").count()
    );
    assert_eq!(text.matches("left out").count(), 2);
}

#[test]
fn a_summary_of_thousands_of_challenges_keeps_the_first_tables_and_the_failure() {
    for count in [5_000, 20_000] {
        let verdict = |n| [Verdict::Pass, Verdict::Wrong][usize::from(n == 2_000)];
        let entries = (0..count).map(|n| entry(&format!("c{n:05}/ada.py"), 9, verdict(n)));
        let text = markdown::render(&report(entries.collect()));
        assert!(text.len() <= 1_000_000 && text.contains("c02000/ada.py`: wrong"));
        assert!(text.contains("## Overall") && text.contains("c01000/ada.py"));
        assert_eq!(text.matches("left out").count(), 1);
    }
}

#[test]
fn junit_that_would_pass_gitlabs_limit_has_a_test_for_each_submission() {
    let mut wrong = entry("a/ada.py", 9, Verdict::Wrong);
    wrong.cases[0].message = Some(format!("too few\n{}", "<".repeat(9_000)));
    wrong.cases = vec![wrong.cases[0].clone(); 500];
    let xml = render(Format::Junit, &report(vec![wrong; 2]));
    assert!(xml.len() < 30_000_000 && xml.contains("too few"));
    assert_eq!(xml.matches("<testcase ").count(), 2);
}

#[test]
fn an_annotation_names_its_file_from_the_top_of_the_repository() {
    let mut report = report(vec![entry("a/ada.py", 9, Verdict::Wrong)]);
    report.contest.working_folder = "golf/challenges".into();
    for (path, file) in [("../a.py", "golf/a.py"), ("/w/a.py", "/w/a.py")] {
        report.submissions[0].path = path.into();
        assert!(render(Format::Github, &report).contains(&format!("file={file},")));
    }
}

#[test]
fn jenkins_finds_the_file_in_a_class_name() {
    let mut report = report(vec![entry("a/ada.v2.py", 9, Verdict::Pass); 2]);
    report.submissions[1].path = "bo.c".into();
    let xml = render(Format::Junit, &report);
    for class in ["submissions/a.ada_v2_py", "bo_c"] {
        assert!(xml.contains(&format!("classname=\"{class}\"")), "{xml}");
    }
}

#[test]
fn no_two_rows_under_a_heading_have_one_label() {
    let labels = |entries: &[(&str, &str)]| {
        let entries = entries.iter().map(|&(challenge, path)| SubmissionReport {
            challenge: challenge.into(),
            path: path.into(),
            ..entry("a/a.py", 9, Verdict::Pass)
        });
        let text = golf_judge::report::text::render(&report(entries.collect()), false);
        let rows = text.lines().filter_map(|line| line.strip_prefix("  PASS"));
        Vec::from_iter(rows.map(|row| row.split_whitespace().next().unwrap().to_owned()))
    };
    let (one, other) = ("submissions/x/a.py", "submissions/y/a.py");
    assert_eq!(labels(&[("x", one), ("y", other)]), ["a.py", "a.py"]);
    for twin in [other, "a.py", "old/submissions/x/a.py"] {
        assert_eq!(labels(&[("x", one), ("x", twin)]), [one, twin]);
    }
}

#[test]
fn the_page_stays_bounded_for_a_crowd_and_keeps_its_leader() {
    let page = html::render(&crowd(3_000)).unwrap();
    assert!(page.len() < 11 << 20, "{}", page.len());
    assert!(
        page.contains("<code>author2998.py</code>") && page.contains("<code>author1.py</code>")
    );
    assert!(page.contains("more submissions are left out"));
}

#[test]
fn the_page_stays_small_for_100_000_cases_and_keeps_the_one_that_failed() {
    let mut entry = entry("a/ada.py", 9, Verdict::Wrong);
    entry.source = "\0".repeat(1 << 20);
    entry.cases = vec![case("fine", Verdict::Pass); 100_000];
    entry.cases.push(case("last", Verdict::Wrong));
    let page = html::render(&report(vec![entry])).unwrap();
    assert!(page.len() < 100_000, "{}", page.len());
    assert!(page.contains("<tr><td>last<") && page.contains("200 of 100001 cases"));
}
