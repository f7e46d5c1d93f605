//! What the contest's page says, and what a report carries for it.

use base64::prelude::{BASE64_STANDARD, Engine};
use golf_judge::outcome::{ChallengeReport, Report, Verdict};
use golf_judge::report::html;
use serde_json::{Value, json};

use crate::common::{Folder, finish};
use crate::sample::{contest, entry, report};

/// The text between each `start` and the `end` after it.
fn between<'a>(page: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    let pieces = page.split(start).skip(1);
    Vec::from_iter(pieces.filter_map(|rest| rest.split(end).next()))
}

fn downloads(page: &str) -> Vec<Vec<u8>> {
    let links = between(page, "octet-stream;base64,", "\"").into_iter();
    Vec::from_iter(links.map(|text| BASE64_STANDARD.decode(text).unwrap()))
}

/// The page of a saved report after an edit.
fn edited(report: Report, edit: impl FnOnce(&mut Value)) -> String {
    let mut saved = json!(report);
    edit(&mut saved);
    html::render(&serde_json::from_value(saved).unwrap()).unwrap()
}

#[test]
fn a_new_contest_has_a_page_that_lists_its_challenges() {
    let folder = Folder::new();
    folder.write(
        "judge.toml",
        "title = 'Club'\nrepository = 'https://example.org/club'\nbuilt_in = false",
    );
    folder.write("challenges/sum/cases.txt", "1 2 -> 3\n");
    folder.write("challenges/sum/README.md", "# Add\n\nAdd **two** numbers.");
    folder.write(
        "challenges/sum/challenge.toml",
        "closes = 2999-03-01T18:30:00+01:00",
    );
    folder.write("challenges/draft/README.md", "No cases yet.");
    for has_folder in [false, true] {
        if has_folder {
            folder.write("submissions/.gitkeep", "");
        }
        let done = folder.judge(&["run", "--format", "html", "--allow-empty"]);
        assert_eq!(done.code, 0, "{}", done.err);
        assert!(done.err.contains("the challenge draft is not listed"));
        assert_eq!(between(&done.out, "id=\"challenge-", "\""), ["sum"]);
        for words in [
            "<h1>Club</h1>",
            "<a href=\"https://example.org/club\">",
            ">Add</a>",
            "<p>Add <strong>two</strong> numbers.</p>",
            ">Open</b>",
            ">2999-03-01 17:30 UTC</time>",
        ] {
            assert!(done.out.contains(words), "{words}");
        }
        assert_eq!(folder.judge(&["run"]).code, 2);
    }
}

#[test]
fn nothing_to_judge_exits_with_2_even_though_the_page_is_written() {
    let folder = Folder::new();
    folder.write("submissions/.gitkeep", "");
    let done = folder.judge(&["run", "--report", "html=index.html"]);
    assert_eq!(done.code, 2);
    assert!(done.err.contains("--allow-empty"), "{}", done.err);
    assert!(folder.read("index.html").contains("challenge-hitori"));
    assert_eq!(folder.judge(&["run", "--allow-empty"]).code, 0);
}

#[test]
fn merged_shards_list_just_the_challenges_that_no_shard_entered() {
    let folder = contest();
    folder.write("challenges/lone/cases.txt", "x -> 1\n");
    folder.write("submissions/lone/ada.sh", "echo 1");
    folder.write("challenges/new/cases.txt", "x -> 1\n");
    folder.write("challenges/new/README.md", "é".repeat(30_000));
    for index in ["1", "2"] {
        let (shard, file) = (format!("{index}/2"), format!("json={index}.json"));
        folder.judge(&["run", "--seed", "7", "--shard", &shard, "--report", &file]);
    }
    for files in [&["1.json", "2.json"], &["2.json", "1.json"]] {
        let merged = folder.judge(&[&["report", "--format", "json"], &files[..]].concat());
        let unentered = merged.json()["contest"]["unentered"].take();
        let names = unentered.as_array().unwrap().iter().map(|it| &it["name"]);
        assert_eq!(Vec::from_iter(names), ["boggle", "desert", "hitori", "new"]);
        assert_eq!(unentered[3]["statement"], "é".repeat(20_000) + "…");
    }
}

#[test]
fn all_that_was_scored_is_shown_and_downloads_byte_for_byte() {
    let folder = Folder::new();
    folder.challenge("", "", "42");
    let source = b"42;#\xe9\x01\r\n";
    folder.write("submissions/answer/ada.pl", source);
    folder.write(
        "submissions/answer/ada.pl.toml",
        "header = '$x='\nfooter = 'print$x'\nflags = ['-l']",
    );
    folder.judge(&["run", "--report", "json=saved.json"]);
    let page = folder.judge(&["report", "saved.json", "--format", "html"]);
    assert_eq!(downloads(&page.out), [b"$x=", &source[..], b"print$x"]);
    assert_eq!(page.out.matches("<button class=\"copy\">").count(), 2);
    for words in [
        "42;#‹0xE9›‹U+0001›‹CR›",
        "Flags: <code>-l</code>",
        "The score of 22 is 8 bytes of source, and 14 for the header, footer and flags.",
    ] {
        assert!(page.out.contains(words), "{words}");
    }
}

#[test]
fn no_code_of_a_hidden_entry_is_shown_even_if_the_report_has_it() {
    let mut entry = entry("a/ada.py", 9, Verdict::Pass);
    let trick = || "mytrick".to_owned();
    (entry.source, entry.flags, entry.hints) = (trick(), vec![trick()], vec![trick()]);
    (entry.header, entry.footer) = (Some(trick()), Some(trick()));
    (entry.function_name, entry.source_hidden) = (Some(trick()), true);
    entry.convention = Some("reads its arguments".into());
    let page = html::render(&report(vec![entry])).unwrap();
    assert!(!page.contains("mytrick") && downloads(&page).is_empty());
    assert!(page.contains("hidden until") && page.contains("reads its arguments"));
}

#[test]
fn the_chart_has_a_point_for_each_record_of_a_ranked_entry() {
    let entries = [
        ("ada", 30, Verdict::Pass, "01-01"),
        ("bo", 5, Verdict::Wrong, "01-02"),
        ("cy", 20, Verdict::Pass, "01-05"),
        ("di", 25, Verdict::Pass, "01-03"),
        ("ed", 20, Verdict::Pass, "01-06"),
        ("late", 9, Verdict::Pass, "01-09"),
    ];
    let dated = entries.map(|(author, score, verdict, day)| {
        let mut entry = entry(&format!("a/{author}.py"), score, verdict);
        entry.submitted = serde_json::from_value(json!(format!("2024-{day}T12:00:00Z"))).unwrap();
        entry.late = author == "late";
        entry
    });
    let page = html::render(&report(dated.into())).unwrap();
    assert_eq!(
        between(&page, "\"><title>", "<"),
        [
            "30 bytes by ada on 2024-01-01",
            "25 bytes by di on 2024-01-03",
            "20 bytes by cy on 2024-01-05"
        ]
    );
    assert!(page.contains("d=\"M44 10H44V10H166V45H289V80H350\""));
}

#[test]
#[ignore = "needs git"]
fn the_chart_follows_files_that_were_improved_in_place_or_says_that_it_cannot() {
    let repo = crate::dates::club(
        r#"put() { printf "$2" >$a/$1; save $3; }
           put ada.sh 'echo $[6*7]  # so long.' 01-02
           put bo.sh 'echo 4' 01-03
           put ada.sh 'echo $[6*7]  # even longer' 01-04
           printf 'language = "perl"' >$a/bo.sh.toml; put bo.sh 'print 42' 01-05
           rm $a/bo.sh.toml; put bo.sh 'echo  42' 01-06
           put ada.sh 'echo 42' 01-07
           put cy.sh 'echo   42' 01-08; put cy.sh 'cat' 01-09"#,
    );
    repo.0.judge(&["run", "--report", "json=saved.json"]);
    let page = repo.0.judge(&["report", "saved.json", "--format", "html"]);
    let records = [
        "23 bytes by ada on 2024-01-02",
        "8 bytes by bo on 2024-01-05",
        "7 bytes by ada on 2024-01-07",
    ];
    assert_eq!(between(&page.out, "\"><title>", "<"), records);
    assert!(
        page.out
            .contains("Earlier versions of today’s entries count")
    );

    repo.sh("git clone -q --no-local --depth 4 . shallow");
    let mut command = repo.0.command(&["run", "--format", "html"]);
    let page = finish(command.current_dir(repo.0.path().join("shallow")), b"").out;
    assert!(page.contains("only the entries as they are now") && !page.contains("never beaten"));
}

#[test]
fn a_saved_report_keeps_its_rules_examples_and_records() {
    let saved = include_str!("../fixtures/format-1-2.0.0/page.json");
    let page = html::render(&golf_judge::report::merge::parse(saved).unwrap()).unwrap();
    for words in [
        "Bash (.sh)",
        "a function named f",
        "<td>flog</td>",
        "7 bytes by al on 2026-01-09",
    ] {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn no_secret_case_is_an_example_even_under_reveal() {
    let folder = Folder::new();
    folder.write("challenges/a/challenge.toml", "secret = ['kept']");
    let numbers = ["4711", "4712", "4721", "4722"];
    let cases = [
        "a/cases/open",
        "a/cases/kept",
        "b/cases/sample/1",
        "b/cases/secret/1",
    ];
    for (case, number) in cases.iter().zip(numbers) {
        for ending in ["in", "ans"] {
            folder.write(&format!("challenges/{case}.{ending}"), number);
        }
    }
    let done = folder.judge(&["run", "--allow-empty", "--reveal", "--format", "html"]);
    let shown = numbers.map(|it| done.out.contains(it));
    assert_eq!(shown, [true, false, true, false], "{}", done.err);
}

#[test]
fn the_page_explains_the_chosen_scoring_and_links_only_to_the_web() {
    let entries = ["a/ada.py", "b/ada.py", "b/bo.py"].map(|path| entry(path, 9, Verdict::Pass));
    for (points, words, sums) in [
        ("ratio", "1,000 × the best score", ["2000.0", "1000.0"]),
        ("par", "2,500 points less its score", ["4982", "2491"]),
        ("total", "The lowest total wins.", ["18", "1009"]),
    ] {
        let page = edited(report(entries.to_vec()), |saved| {
            saved["contest"]["scoring"]["points"] = json!(points);
            saved["contest"]["repository"] = json!("javascript://%0Aalert(1)");
        });
        assert!(page.contains(words) && !page.contains("\"javascript:"));
        assert_eq!(between(&page, "</svg>", "<")[..2], sums);
    }
}

#[test]
fn entries_sort_without_regard_to_case_and_no_two_share_a_link() {
    let paths = ["a/Zoe.py", "a/ada.py", "a/ada.py", "a/b c.py", "a/b~20c.py"];
    let mut entries = paths.map(|path| entry(path, 9, Verdict::Pass));
    entries[2].path.insert_str(0, "old/");
    let page = html::render(&report(entries.into())).unwrap();
    let ids = between(&page, "class=\"entry\" id=\"", "\"");
    assert!(ids[0] != ids[1] && ids[..2].iter().all(|id| id.starts_with("a/ada.py~~")));
    assert_eq!(ids[2..], ["a/b~20c.py", "a/b~7E20c.py", "a/Zoe.py"]);
}

#[test]
fn the_page_stays_bounded_for_thousands_of_statements() {
    let mut report = report(Vec::new());
    report.contest.unentered = Vec::from_iter((0..1_500).map(|n| ChallengeReport {
        name: format!("c{n}"),
        statement: "&".repeat(1_000),
        ..ChallengeReport::default()
    }));
    let page = html::render(&report).unwrap();
    assert!(page.len() < 3 << 20, "{}", page.len());
    assert!(page.contains("500 more challenges are left out"));
    assert!(page.contains("The statement is left out"));
}
