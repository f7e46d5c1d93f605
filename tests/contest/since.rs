//! `judge run --since`, apart from any CI. The workflow's tests have the rest of its table.

use crate::common::Done;
use crate::runner::Repo;

fn club() -> Repo {
    let repo = Repo::new();
    repo.commit("echo 'echo 42' >$a/ada.sh; echo 'echo 41' >$a/bo.sh");
    repo
}

/// Judges what a script changes on a new branch.
fn change(repo: &Repo, script: &str, flags: &[&str]) -> Done {
    repo.sh("git checkout -qfB topic main");
    repo.commit(script);
    repo.0.judge(&[&["run", "--since", "main"], flags].concat())
}

const ADA: &[&str] = &["--author", "Ada"];

#[test]
#[ignore = "needs git"]
fn a_file_that_is_neither_an_entry_nor_a_sidecar_is_refused() {
    let repo = club();
    for name in [
        "ada/notes.md",
        "ada/.x",
        "ada/a.sh~",
        "ada/a.toml",
        "ada/__pycache__/a.sh",
        "ada.md",
    ] {
        let done = change(
            &repo,
            &format!("mkdir -p $a/ada/__pycache__; echo >$a/{name}"),
            ADA,
        );
        assert!(
            done.code == 1 && done.out.contains("neither an entry nor"),
            "{name}: {done:?}"
        );
    }
    // Of two spellings of a sidecar, only one is read.
    let done = change(&repo, "echo | tee $a/ada.sh.toml >$a/ada.sh.TOML", ADA);
    assert!(
        done.code == 1 && done.out.contains("ada.sh.TOML"),
        "{done:?}"
    );

    repo.sh("git checkout -qf main");
    repo.commit("echo >$a/ada.md");
    assert_eq!(change(&repo, "rm $a/ada.md", ADA).code, 0);
}

#[test]
#[ignore = "needs git"]
fn a_contestant_who_breaks_the_settings_or_mistypes_a_challenge_is_refused() {
    let repo = club();
    for (script, said) in [
        ("echo = >judge.toml", "only an organiser"),
        (
            "mkdir submissions/answr; cp $a/ada.sh submissions/answr",
            "the nearest is `answer`",
        ),
        (
            "mkdir -p submissions/bo/ada; cp $a/ada.sh submissions/bo/ada/answer.sh",
            "not an entry of Ada's",
        ),
    ] {
        let done = change(&repo, script, ADA);
        assert!(
            done.code == 1 && done.out.contains(said),
            "{script}: {done:?}"
        );
    }
    assert_eq!(
        change(&repo, "echo = >judge.toml", &["--organiser"]).code,
        2
    );
}

#[test]
#[ignore = "needs git"]
fn an_author_may_keep_files_named_after_their_challenges() {
    let repo = club();
    let done = change(
        &repo,
        "mkdir submissions/ada; cp $a/ada.sh submissions/ada/answer.sh",
        ADA,
    );
    assert!(done.code == 0 && done.out.contains("1 passed"), "{done:?}");
    let script = "mkdir -p teams/ada; cp $a/ada.sh teams/ada/answer.sh";
    let done = change(&repo, script, &["teams", "--author", "ada"]);
    assert!(done.code == 0 && done.out.contains("1 passed"), "{done:?}");
    assert_eq!(change(&repo, script, &["teams", "--author", "bo"]).code, 1);
}

#[test]
#[ignore = "needs git"]
fn after_the_close_an_entry_is_refused_whatever_its_commit_says() {
    let repo = club();
    repo.commit("echo 'closes = 2024-03-01T00:00:00Z' >challenges/answer/challenge.toml");
    let script = "echo >>$a/ada.sh; export GIT_COMMITTER_DATE=2024-01-01T00:00:00Z";
    for flags in [ADA, &[]] {
        let done = change(&repo, script, flags);
        assert!(
            done.code == 1 && done.out.contains("closed at 2024-03-01T00:00:00Z"),
            "{done:?}"
        );
    }
    assert_eq!(change(&repo, script, &["--organiser"]).code, 0);
    assert_eq!(change(&repo, "rm $a/ada.sh", ADA).code, 0);
}

#[test]
#[ignore = "needs git"]
fn what_main_gained_meanwhile_is_not_the_senders_and_unsaved_work_is() {
    let repo = club();
    repo.sh("git branch topic");
    repo.commit("echo >>$a/bo.sh");
    repo.sh("git checkout -q topic; echo 'print 42' >submissions/answer/ada.pl; echo >report.json");
    let done = repo.0.judge(&["run", "--since", "main", "--author", "ada"]);
    assert!(
        done.code == 0 && done.out.contains("ada.pl") && done.out.contains("1 passed"),
        "{done:?}"
    );
}

#[test]
#[ignore = "needs git"]
fn an_organisers_change_reaches_the_challenges_that_it_may_alter() {
    let repo = club();
    for (script, is_judged) in [
        ("echo >>README.md; echo >>.gitattributes", false),
        (
            "mkdir challenges/new; echo '1 -> 2' >challenges/new/cases.txt",
            false,
        ),
        ("echo >>judge.toml", true),
        ("echo >challenges/shared.py", true),
        ("rm -r challenges/answer", true),
    ] {
        let done = change(&repo, script, &["--organiser"]);
        assert_eq!(
            (done.out.contains("bo.sh"), done.code != 0),
            (is_judged, is_judged),
            "{script}: {done:?}"
        );
    }
}

#[test]
#[ignore = "needs git"]
fn an_organisers_change_that_breaks_a_challenge_fails_even_with_no_entries() {
    let script = r"mkdir challenges/new; printf '1 -> 2\n1 -> 3\n' >challenges/new/cases.txt";
    let done = change(&club(), script, &["--organiser", "--format", "json"]);
    assert!(
        done.code == 2 && done.err.contains("contradicts"),
        "{done:?}"
    );
    assert_eq!(done.json()["submissions"], serde_json::json!([]));
}

#[test]
#[ignore = "needs git"]
fn a_revision_that_git_does_not_know_is_an_error() {
    let repo = club();
    for revision in ["--since=nowhere", "--since=--all"] {
        let done = repo.0.judge(&["run", revision]);
        assert!(
            done.code == 2 && done.err.contains("is no commit"),
            "{done:?}"
        );
    }
    assert_eq!(repo.0.judge(&["run", "--author", "ada"]).code, 2);
}

#[test]
#[ignore = "needs git"]
fn a_contestant_may_change_notes_but_no_statement() {
    let repo = club();
    assert_eq!(change(&repo, "echo >NOTES.md", ADA).code, 0);
    let done = change(&repo, "echo >challenges/answer/README.md", ADA);
    assert!(
        done.code == 1 && done.out.contains("only an organiser"),
        "{done:?}"
    );
}

#[test]
#[ignore = "needs git"]
fn a_file_that_was_only_touched_has_not_changed() {
    let repo = club();
    repo.sh("git config diff.autoRefreshIndex false; touch -d 2020-01-01 $a/bo.sh challenges/*/*");
    let done = repo.0.judge(&["run", "--since", "main", "--author", "ada"]);
    assert_eq!(done.code, 0, "{done:?}");
}

#[test]
#[ignore = "needs git"]
fn a_login_with_a_dot_is_sent_to_a_folder() {
    let done = change(&club(), "cp $a/ada.sh $a/a.b.sh", &["--author", "a.b"]);
    assert!(
        done.out.contains("change only submissions/CHALLENGE/a.b/"),
        "{done:?}"
    );
}
