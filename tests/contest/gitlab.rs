//! Stands in for GitLab: runs the script that `init --ci gitlab` writes, on a clone.

use crate::common::Folder;
use crate::runner::{Repo, bash};
use crate::workflow::enter_size_seeker;

/// The blocks of the job's script, which GitLab runs in one shell.
fn script() -> String {
    let folder = Folder::new();
    assert_eq!(folder.judge(&["init", "--ci", "gitlab"]).code, 0);
    assert!(
        !folder.read("README.md").contains("GitHub") && !folder.path().join(".github").exists()
    );
    let file = folder.read(".gitlab-ci.yml");
    let (_, job) = file.split_once("  script:\n").unwrap();
    let lines = job.lines().take_while(|line| line.starts_with("    "));
    Vec::from_iter(lines.filter_map(|line| line.strip_prefix("      "))).join("\n")
}

/// Whether the job on a branch is green, its log, and whether it leaves a page.
fn pipeline(repo: &Repo, branch: &str, env: &[(&str, &str)]) -> (bool, String, bool) {
    let machine = repo.clean_machine();
    let start = r#"exec 2>&1; PATH=$PWD/tools:$PATH; export TMPDIR=$PWD
                   git clone -q --no-local -b "$1" "$0" work; cd work; CI_PROJECT_DIR=$PWD"#;
    let mut command = bash(machine.path(), &format!("{start}\n{}", script()));
    let source = if branch == "main" {
        "push"
    } else {
        "merge_request_event"
    };
    command.arg(repo.0.path()).arg(branch).envs([
        ("JUDGE_SOURCE", "--git URL"),
        ("CI_PIPELINE_SOURCE", source),
        ("CI_PROJECT_PATH", "ada/golf"),
        (
            "CI_REPOSITORY_URL",
            "https://job:token@example.invalid/ada/golf.git",
        ),
        ("CI_MERGE_REQUEST_PROJECT_PATH", "club/golf"),
        ("CI_MERGE_REQUEST_SOURCE_PROJECT_PATH", "ada/golf"),
        ("CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "main"),
        ("GITLAB_USER_LOGIN", "boss"),
    ]);
    // The contest is private: git finds it only at an address that has the token.
    command.envs([
        ("GIT_ALLOW_PROTOCOL", "file"),
        ("GIT_CONFIG_COUNT", "1"),
        (
            "GIT_CONFIG_KEY_0",
            &format!("url.{}.insteadOf", repo.0.path().display()),
        ),
        (
            "GIT_CONFIG_VALUE_0",
            "https://job:token@example.invalid/club/golf.git",
        ),
    ]);
    command.env("XDG_DATA_HOME", machine.path());
    let done = command.envs(env.iter().copied()).output().unwrap();
    let log = String::from_utf8_lossy(&done.stdout).into_owned();
    (
        done.status.success(),
        log,
        machine.path().join("work/public/index.html").is_file(),
    )
}

#[test]
#[ignore = "needs git, jq and the full sandbox"]
fn a_merge_request_is_judged_as_merged_under_the_rules_of_a_pull_request() {
    let repo = Repo::new();
    repo.commit("echo 'echo 41' >$a/bo.sh");
    let seeker = enter_size_seeker(&repo);
    for (script, organisers, is_green, said) in [
        ("echo 'echo 42' >$a/ada.sh", "boss", true, "1 passed"),
        ("echo 'echo 42' >$a/bo.sh", "boss", false, "not accepted"),
        ("echo 'echo 42' >$a/bo.sh", "boss, Ada", true, "1 passed"),
        (&seeker, "", false, "unseen"),
    ] {
        repo.sh("git checkout -qB topic main");
        repo.commit(script);
        repo.sh("git checkout -q main");
        repo.commit("echo >>judge.toml");
        let (green, log, _) = pipeline(&repo, "topic", &[("ORGANISERS", organisers)]);
        assert!(green == is_green && log.contains(said), "{script}: {log}");
    }
    let (green, log, has_page) = pipeline(&repo, "main", &[]);
    assert!(green && has_page && log.contains("1 failed"), "{log}");
}

#[test]
#[ignore = "needs git and jq"]
fn a_contest_that_cannot_be_fetched_or_a_language_that_cannot_be_installed_fails_the_job() {
    let repo = Repo::new();
    repo.0.write(
        "judge.toml",
        "allowed_languages = ['rare']\n\
         [languages.rare]\nextensions = ['rare']\nrun = ['no-rare']\nconda = ['rare=1']\n",
    );
    repo.commit("git branch topic");
    let closed = [("CI_MERGE_REQUEST_PROJECT_PATH", "other/golf")];
    let (green, log, _) = pipeline(&repo, "topic", &closed);
    assert!(!green && log.contains("job token allowlist"), "{log}");

    let (green, log, _) = pipeline(&repo, "main", &[("REAL_LANGUAGES", "1")]);
    assert!(!green && log.contains("no such package"), "{log}");
}

#[test]
fn init_says_what_the_runner_needs() {
    let said = Folder::new().judge(&["init", "--ci", "gitlab"]).out;
    assert!(said.contains("Linux 6.2 or later and Landlock"), "{said}");
}

#[test]
#[ignore = "needs shellcheck"]
fn the_script_passes_shellcheck() {
    let folder = Folder::new();
    folder.write("job.sh", script());
    let done = bash(folder.path(), "shellcheck --shell bash job.sh")
        .output()
        .unwrap();
    assert!(done.status.success(), "{done:?}");
}
