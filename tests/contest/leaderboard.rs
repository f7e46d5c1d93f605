//! Who ranks where.

use golf_judge::outcome::Verdict::{self, Pass};
use golf_judge::outcome::{Report, SubmissionReport};
use golf_judge::report::leaderboard::Leaderboard;

use crate::sample::{entry, report};

fn passing(entries: &[(&str, u64)]) -> Report {
    report(Vec::from_iter(
        entries
            .iter()
            .map(|&(path, score)| entry(path, score, Pass)),
    ))
}

fn rows(report: &Report) -> Vec<String> {
    let rankings = Leaderboard::of(report).rankings;
    let rows = rankings.iter().flat_map(|ranking| &ranking.by_author);
    rows.map(|row| format!("{} {} {:.1}", row.rank, file(row.submission), row.points))
        .collect()
}

fn file(entry: &SubmissionReport) -> &str {
    entry.path.splitn(3, '/').last().unwrap()
}

#[test]
fn each_author_has_one_row_and_ties_share_a_rank() {
    let report = passing(&[
        ("a/ada.py", 40),
        ("a/Ada.pl", 20),
        ("a/bo/x.py", 10),
        ("a/bo/y.py", 15),
        ("a/cy.py", 20),
        ("a/di.py", 30),
    ]);
    assert_eq!(
        rows(&report),
        [
            "1 bo/x.py 1000.0",
            "2 Ada.pl 500.0",
            "2 cy.py 500.0",
            "4 di.py 333.3"
        ]
    );
}

#[test]
fn a_language_record_counts_even_if_it_is_not_its_authors_best() {
    let report = passing(&[
        ("a/ada.pl", 10),
        ("a/ada.py", 20),
        ("a/bo.py", 20),
        ("a/cy.py", 21),
    ]);
    let board = Leaderboard::of(&report);
    let records = board.rankings[0].by_language.iter().map(|it| file(it));
    assert_eq!(Vec::from_iter(records), ["ada.pl", "ada.py", "bo.py"]);
}

#[test]
fn equal_sums_tie_overall_whatever_their_order() {
    let mut entries = Vec::new();
    for (challenge, ada, bo) in [("a", 3, 11), ("b", 7, 7), ("c", 11, 3)] {
        for (author, score) in [("ada", ada), ("bo", bo), ("cy", 1)] {
            entries.push(entry(&format!("{challenge}/{author}.py"), score, Pass));
        }
    }
    entries.push(entry("c/di.py", 4, Pass));
    let report = report(entries);
    let overall = Leaderboard::of(&report).overall;
    let rows = overall
        .iter()
        .map(|it| format!("{} {} {} {:.1}", it.rank, it.author, it.solved, it.points));
    assert_eq!(
        Vec::from_iter(rows),
        [
            "1 cy 3 3000.0",
            "2 ada 3 567.1",
            "2 bo 3 567.1",
            "4 di 1 250.0"
        ]
    );
}

#[test]
fn an_empty_program_gets_full_marks() {
    let report = passing(&[("a/ada.py", 0), ("a/bo.py", 5)]);
    assert_eq!(rows(&report), ["1 ada.py 1000.0", "2 bo.py 0.0"]);
}

#[test]
fn only_passes_without_an_expect_rank() {
    let mut known_bad = entry("a/ed.py", 1, Pass);
    known_bad.expect = Some(Verdict::Wrong);
    let report = report(vec![
        entry("a/ada.py", 9, Pass),
        entry("a/bo.py", 1, Verdict::Wrong),
        entry("a/cy.py", 1, Verdict::Skipped),
        known_bad,
    ]);
    assert_eq!(rows(&report), ["1 ada.py 1000.0"]);
}

#[test]
fn a_narrowed_run_is_not_ranked() {
    let mut report = passing(&[("a/ada.py", 9)]);
    report.settings.quick = true;
    assert!(rows(&report).is_empty());
}
