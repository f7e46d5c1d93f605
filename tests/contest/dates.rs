//! Dates from git: deadlines, and ties that go to the earliest.

use serde_json::Value;

use crate::common::{Folder, finish};
use crate::runner::Repo;
use crate::scoring::{run, standings};

/// In its scripts, `on DAY ARGS` runs git at noon of that day of 2024.
pub fn club(script: &str) -> Repo {
    let repo = Repo(Folder::new(), Folder::new());
    repo.0.challenge("closes = 2024-03-01T00:00:00Z", "", "42");
    repo.0.write("judge.toml", "[scoring]\nties = 'earliest'");
    repo.sh(&format!(
        r#"git init -qb main; git config user.name t; git config user.email t@example.invalid
           on() {{ GIT_COMMITTER_DATE=2024-$1T12:00:00Z git "${{@:2}}"; }}
           save() {{ git add -A; on "$1" commit -qm change; }}
           enter() {{ mkdir -p $a; printf 'echo 42' >$a/$1.sh; save "$2"; }}
           a=submissions/answer; mkdir -p $a; save 01-01
           {script}"#
    ));
    repo
}

/// Each submission's author and day, and whether it is late.
fn days(report: &Value) -> Vec<String> {
    let day = |entry: &Value| {
        let day = entry["submitted"]
            .as_str()
            .map_or("none", |time| &time[5..10]);
        let late = if entry["late"] == true { " late" } else { "" };
        format!("{} {day}{late}", entry["author"].as_str().unwrap())
    };
    report["submissions"]
        .as_array()
        .unwrap()
        .iter()
        .map(day)
        .collect()
}

#[test]
#[ignore = "needs git"]
fn the_earliest_wins_a_tie_and_a_late_entry_is_judged_but_not_ranked() {
    let repo = club("enter zoe 01-10; enter ada 02-10; enter cy 03-10; cp $a/cy.sh $a/di.sh");
    let report = run(&repo.0, &[]);
    assert_eq!(
        days(&report),
        ["ada 02-10", "cy 03-10 late", "di none late", "zoe 01-10"]
    );
    assert_eq!(standings(&report), ["1 zoe 1000", "2 ada 1000"]);
    let done = repo.0.judge(&["run"]);
    assert!(
        done.code == 0 && done.out.matches("too late").count() == 2,
        "{done:?}"
    );
    let markdown = repo.0.judge(&["run", "--format", "markdown"]).out;
    let (_, by_language) = markdown.split_once("each language").unwrap();
    assert!(by_language.contains("| `zoe` |") && !by_language.contains("| `ada` |"));
}

#[test]
#[ignore = "needs git"]
fn a_sender_cannot_backdate_an_entry() {
    let repo = club(
        "git checkout -qb topic; enter ada 01-02; git checkout -q main; enter bo 02-01
         on 03-05 merge -q --no-ff topic -m merge; enter cy 01-03",
    );
    let report = run(&repo.0, &[]);
    assert_eq!(
        days(&report),
        ["ada 03-05 late", "bo 02-01", "cy 03-05 late"]
    );
}

#[test]
#[ignore = "needs git"]
fn an_entry_is_dated_by_its_present_content_and_its_sidecar() {
    let repo = club(
        "echo >$a/di.sh.toml; for who in ada bo cy di ed; do enter $who 01-05; done
         chmod +x $a/ada.sh; echo >>$a/bo.sh; save 01-06
         echo >$a/cy.sh.toml; save 01-07; rm $a/di.sh.toml; save 01-08; echo >$a/ed.sh.toml",
    );
    let expected = [
        "ada 01-05",
        "bo 01-06",
        "cy 01-07",
        "di 01-08",
        "ed none late",
    ];
    assert_eq!(days(&run(&repo.0, &[])), expected);
}

/// The report of a run in a folder of the repo's.
fn run_in(repo: &Repo, folder: &str, env: &[(&str, &str)]) -> (i32, Value) {
    let mut command = repo.0.command(&["run", "--format", "json"]);
    command.current_dir(repo.0.path().join(folder));
    let done = finish(command.envs(env.iter().copied()), b"");
    (done.code, done.json())
}

#[track_caller]
fn assert_refused((code, report): &(i32, Value), place: usize, remedy: &str) {
    let entry = &report["submissions"][place];
    let message = entry["message"].as_str().unwrap_or_default();
    assert!(
        *code == 2 && entry["verdict"] == "error" && message.contains(remedy),
        "{entry}"
    );
}

#[test]
#[ignore = "needs git"]
fn a_closed_challenge_whose_dates_cannot_be_read_is_an_error_with_the_remedy() {
    let repo = club(
        "enter ada 01-10; echo >README.md; save 03-09; enter bo 03-10
         for depth in 2 3; do git clone -q --no-local --depth $depth . clone$depth; done",
    );
    let shallow = run_in(&repo, "clone2", &[]);
    assert_eq!(days(&shallow.1), ["ada none", "bo 03-10 late"]);
    assert_refused(&shallow, 0, "git fetch --unshallow");
    // This clone reaches back to before the close, which is all that a deadline needs.
    let (code, report) = run_in(&repo, "clone3", &[]);
    assert_eq!(
        (code, standings(&report)),
        (0, vec!["1 ada 1000".to_owned()])
    );
    let foreign = run_in(
        &repo,
        ".",
        &[
            ("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1"),
            ("GIT_CONFIG_GLOBAL", "/dev/null"),
            ("GIT_CONFIG_NOSYSTEM", "1"),
        ],
    );
    assert_refused(&foreign, 1, "safe.directory");
}

#[test]
#[ignore = "needs git"]
fn an_entry_in_a_submodule_is_not_taken_for_late() {
    let repo = club("git init -q $a/ada; echo 'echo 42' >$a/ada/a.sh");
    assert_refused(&run_in(&repo, ".", &[]), 0, "submodule");
}

#[test]
#[ignore = "needs git"]
fn an_entry_keeps_its_date_through_what_does_not_change_it() {
    let repo = club(
        "enter ada 01-10; printf 'echo 42\\n:' >$a/bo.sh; enter cy 01-11; enter di 01-12
         echo ' ' >>$a/ada.sh; save 03-02; on 03-03 revert --no-edit HEAD
         mkdir $a/cy; git mv $a/cy.sh $a/cy/a.sh; git mv $a/di.sh $a/mal.sh; save 03-04
         git mv challenges/answer challenges/b; git mv $a submissions/b; save 03-05
         git clone -qc core.autocrlf=true . clone",
    );
    let expected = ["ada 01-10", "bo 01-11", "cy 01-11", "mal 03-04 late"];
    for folder in [".", "clone"] {
        assert_eq!(days(&run_in(&repo, folder, &[]).1), expected);
    }
}

#[test]
#[ignore = "needs git"]
fn an_entry_that_moves_to_another_challenge_is_dated_anew() {
    let repo = club(
        "cp -r challenges/answer challenges/b; enter ada 01-10
         git mv $a submissions/b; save 03-05",
    );
    assert_eq!(days(&run(&repo.0, &[])), ["ada 03-05 late"]);
}

#[test]
#[ignore = "needs git"]
fn a_plain_pull_makes_no_entry_late_and_backdates_none() {
    let repo = club(
        "echo /own >.gitignore; save 01-02; git clone -q . own; enter ada 02-10; enter bo 03-02
         cd own; git config user.name t; git config user.email t@example.invalid
         echo >README.md; save 03-03; on 03-04 pull -q --no-rebase --no-edit",
    );
    let expected = ["ada 02-10", "bo 03-02 late"];
    assert_eq!(days(&run_in(&repo, "own", &[]).1), expected);
    // What was pulled may now have been a sender's fork, with dates of their choosing.
    repo.sh("git -C own remote set-url origin https://example.invalid/club");
    assert_refused(&run_in(&repo, "own", &[]), 0, "remote.origin.url");
    repo.sh("git -C own config --add remote.origin.url \"$PWD\"");
    assert_eq!(days(&run_in(&repo, "own", &[]).1), expected);
}

#[test]
fn outside_git_a_deadline_cannot_be_enforced_and_the_judge_says_so() {
    let folder = Folder::new();
    folder.challenge("closes = 2024-03-01T00:00:00Z", "", "42");
    folder.write("submissions/answer/ada.sh", "echo 42");
    let done = folder.judge(&["run", "--format", "json"]);
    assert_eq!(days(&done.json()), ["ada none"]);
    assert!(done.err.contains("not in a git repository"), "{done:?}");
}
