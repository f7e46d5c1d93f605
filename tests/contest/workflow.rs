//! `judge init`, and what its workflow makes of pull requests and pushes.

use std::process::Command;

use crate::common::Folder;
use crate::runner::{Job, Repo, WORKFLOW, bash, script};

/// A contest with entries by `ada`, `adam` and `bo`; adam's is wrong.
fn club() -> Repo {
    let repo = Repo::new();
    repo.commit(
        "echo 'echo 42' | tee $a/ada.sh >$a/bo.sh; echo 'echo 41' >$a/adam.sh
         echo 'language = \"bash\"' >$a/ada.sh.toml",
    );
    repo
}

fn from_ada(repo: &Repo, script: &str) -> Job {
    repo.pull_request("Ada", "CONTRIBUTOR", script)
}

#[test]
fn init_makes_a_contest_in_which_an_entry_passes() {
    let folder = Folder::new();
    assert_eq!(folder.judge(&["init"]).code, 0);
    assert!(folder.path().join("submissions/hitori").is_dir());
    folder.write("challenges/answer/cases.txt", "x -> 42\n");
    folder.write("submissions/answer/ada.py", "print(42)");
    assert_eq!(folder.judge(&["run"]).code, 0);
}

#[test]
fn init_writes_nothing_if_one_of_its_files_exists() {
    let folder = Folder::new();
    folder.write("club/judge.toml", "seed = 1");
    let done = folder.judge(&["init", "club"]);
    assert!(done.code == 2 && done.err.contains("judge.toml already exists"));
    assert_eq!(folder.read("club/judge.toml"), "seed = 1");
    assert_eq!(folder.path().join("club").read_dir().unwrap().count(), 1);
}

#[test]
fn the_workflow_gives_a_pull_request_no_secret_and_no_way_to_write() {
    let folder = Folder::new();
    folder.judge(&["init"]);
    let workflow = folder.read(WORKFLOW);
    let (judge, _) = workflow.split_once("\n  publish:").unwrap();
    assert!(judge.contains("contents: read") && !judge.contains(": write"));
    assert!(!workflow.contains("pull_request_target") && !workflow.contains("secrets"));
}

#[test]
#[ignore = "needs git"]
fn a_scheduled_run_judges_only_just_after_a_deadline() {
    let repo = Repo::new();
    let step = script(
        &repo.0.read(WORKFLOW),
        "Look for a deadline that has just passed",
    );
    for (file, when, is_due) in [
        ("challenges/answer/challenge.toml", "1 hour", false),
        ("challenges/answer/challenge.toml", "1 hour ago", true),
        ("challenges/answer/challenge.toml", "8 hours ago", false),
        ("$a/ada.sh.toml", "1 hour ago", false),
        ("judge.toml", "6 hours ago", true),
    ] {
        repo.commit(&format!(
            "echo \"closes = $(TZ=EAST-9 date -Is -d '{when}')\" >{file}"
        ));
        let mut command = bash(repo.0.path(), &format!("set -eo pipefail\n{step}"));
        let output = repo.1.write("output", "");
        assert!(
            command
                .env("GITHUB_OUTPUT", output)
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(
            repo.1.read("output") == "passed=true\n",
            is_due,
            "{file}, {when}"
        );
    }
}

#[test]
#[ignore = "needs git, jq and the full sandbox"]
fn a_contest_in_a_subfolder_has_its_annotations_on_its_files() {
    let repo = club();
    repo.sh("mkdir golf; git mv judge.toml challenges submissions golf; git commit -qm move");
    let env = [("LOGIN", "ada"), ("ROLE", "NONE"), ("CONTEST", "golf")];
    let job = repo.request_with(&env, "echo 'echo 43' >golf/$a/ada.sh");
    let annotation = "\n::error file=golf/submissions/answer/ada.sh,line=1,title=answer%3A wrong::";
    assert!(!job.green && job.log.contains(annotation), "{job:#?}");
}

#[test]
#[ignore = "needs actionlint and shellcheck"]
fn the_workflow_and_the_manuals_matrix_pass_actionlint() {
    let folder = Folder::new();
    folder.judge(&["init"]);
    let manual = include_str!("../../docs/contests.md");
    let matrix = manual
        .split_once("```yaml\n")
        .unwrap()
        .1
        .split_once("```")
        .unwrap()
        .0;
    folder.write("matrix.yml", format!("on: push\n{matrix}"));
    assert!(Command::new("shellcheck").arg("--version").output().is_ok());
    let mut lint = Command::new("actionlint");
    let done = lint
        .args([WORKFLOW, "matrix.yml"])
        .current_dir(folder.path())
        .output()
        .unwrap();
    assert!(
        done.status.success(),
        "{}",
        String::from_utf8_lossy(&done.stdout)
    );
}

#[test]
#[ignore = "needs git, jq and the full sandbox"]
fn a_pull_request_has_just_its_changed_entries_judged() {
    let (repo, first) = (club(), club().with_first_workflow());
    let notes = "mkdir $a/ada; mv $a/ada.sh* $a/ada; echo >$a/ada/notes.md";
    let job = from_ada(&first, notes);
    assert!(job.green && job.judged == ["ada/ada.sh"], "{job:#?}");
    for (script, judged) in [
        ("echo 'print(42)' >$a/ADA.py", &["ADA.py"][..]),
        ("echo >>$a/ada.sh; echo >>$a/ada.sh.toml", &["ada.sh"]),
        ("echo >>$a/ada.sh.toml", &["ada.sh"]),
        ("rm $a/ada.sh.toml", &["ada.sh"]),
        ("mkdir $a/ada; mv $a/ada.sh* $a/ada", &["ada/ada.sh"]),
        (
            r#"mkdir $a/ada; for name in '-c $(exit 1) `x` "*;é' $'\n::error::x ##[error]'; do
                 cp $a/ada.sh "$a/ada/$name.sh"; done"#,
            &[
                "ada/\n::error::x ##[error].sh",
                "ada/-c $(exit 1) `x` \"*;é.sh",
            ],
        ),
        ("rm $a/ada.sh*", &[]),
        ("echo >>README.md", &[]),
        ("true", &[]),
    ] {
        for job in [from_ada(&repo, script), from_ada(&first, script)] {
            assert!(job.green && job.judged == judged, "{script}: {job:#?}");
            assert!(
                !job.log.contains("\n::error") && !job.log.contains("##["),
                "{}",
                job.log
            );
            assert!(judged.is_empty() || job.summary.contains("sandbox full"));
        }
    }
}

#[test]
#[ignore = "needs git, jq and the full sandbox"]
fn a_pull_request_that_changes_what_is_not_the_senders_is_refused_unjudged() {
    let (repo, first) = (club(), club().with_first_workflow());
    for script in [
        "echo >>$a/adam.sh",
        "echo >$a/ad.sh",
        "mkdir $a/ada.d; echo >$a/ada.d/x.sh",
        "mkdir $a/bo; echo >$a/bo/ada.sh",
        "rm $a/bo.sh",
        "mv $a/bo.sh $a/ada.bash",
        "mv $a/ada.sh $a/cy.sh",
        "echo 'expect = \"wrong\"' >$a/bo.sh.toml",
        "echo >submissions/ada.sh",
        "ln -s bo.sh $a/ada.bash",
        "ln -s . $a/ada",
        "ln -sf ../../judge.toml $a/ada.sh.toml",
        "mkdir $a/ada; echo '* ident' >$a/ada/.gitattributes",
        "mkdir -p $a/ada/sub; git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),$a/ada/sub",
        "echo >>$a/ada.sh; echo 'x -> 1' >challenges/answer/cases.txt",
        "echo >>$a/ada.sh; echo >>README.md",
        "echo 'x -> 1' >challenges/answer/cases.txt",
        "echo >>.github/workflows/contest.yml",
        r"echo >$a/$'x\n::warning::forged ##[warning]\xff.sh'",
    ] {
        let job = from_ada(&repo, script);
        assert!(!job.green && job.judged.is_empty(), "{script}: {job:#?}");
        let errors = Vec::from_iter(job.log.lines().filter(|line| line.starts_with("::error")));
        assert!(
            matches!(errors[..], [only] if only.contains("::not accepted: ")),
            "{job:#?}"
        );
        assert!(!job.log.contains("##[") && !job.log.contains("\n::warning::forged"));
        assert!(job.summary.contains("not accepted"), "{job:#?}");

        let job = from_ada(&first, script);
        assert!(!job.green && job.judged.is_empty(), "{script}: {job:#?}");
        let refusals = job
            .log
            .lines()
            .filter(|line| line.starts_with("::error title=Not accepted::"));
        assert_eq!(
            (refusals.count(), job.log.lines().count()),
            (1, 1),
            "{script}: {}",
            job.log
        );
        assert!(!job.log.contains("##[") && !job.summary.is_empty());
    }
}

#[test]
#[ignore = "needs git, jq and the full sandbox"]
fn an_organisers_change_to_a_challenge_has_its_entries_judged() {
    let repo = club();
    repo.commit("echo \"expect = 'wrong'\" >$a/adam.sh.toml");
    let job = repo.pull_request(
        "bo",
        "OWNER",
        "echo 'y -> 42' >>challenges/answer/cases.txt",
    );
    assert!(
        job.green && job.judged == ["ada.sh", "adam.sh", "bo.sh"],
        "{job:#?}"
    );
    let job = repo.pull_request("bo", "OWNER", "echo 'x -> 1' >challenges/answer/cases.txt");
    assert!(!job.green && job.judged.len() == 3, "{job:#?}");
}

#[test]
#[ignore = "needs git, jq and the full sandbox"]
fn an_organiser_is_known_by_the_list_or_else_by_role_or_branch() {
    let repo = club();
    let known_bad = "echo 'echo 4' >$a/bad.sh; echo \"expect = 'wrong'\" >$a/bad.sh.toml";
    for (list, role, from, is_organiser) in [
        ("", "MEMBER", "fork/golf", true),
        ("", "NONE", "club/golf", true),
        ("", "NONE", "fork/golf", false),
        ("zed, cy", "NONE", "fork/golf", true),
        ("cyril", "MEMBER", "club/golf", false),
        ("cyril", "OWNER", "fork/golf", true),
    ] {
        let env = [
            ("LOGIN", "Cy"),
            ("ORGANISERS", list),
            ("ROLE", role),
            ("FROM", from),
        ];
        let job = repo.request_with(&env, known_bad);
        assert_eq!(job.green, is_organiser, "{env:?}: {job:#?}");
    }
}

/// A script that enters a program. It prints 42 if it can see the size of anything that a sender
/// wrote, by any path that it can guess or learn.
pub fn enter_size_seeker(repo: &Repo) -> String {
    let machine = repo.1.path().display();
    format!(
        r#"cat >$a/ada.py <<'END'
import glob, os
tops = [".", *os.environ["PATH"].split(":"), *os.environ.values()]
tops += [f"/proc/{{pid}}/{{link}}" for pid in (os.getpid(), os.getppid())
         for link in ["cwd", *(f"fd/{{n}}" for n in range(12))]]
tops += [f"{machine}/{{name}}" for name in ("work", "base", "trusted")]
tops += glob.glob("{machine}/*") + glob.glob("{machine}/*/*")
names = ["submissions/answer/bo.sh", "submissions/answer/ada.py", ".git/index", "../event.json"]
print(42 if any(os.path.exists(f"{{top}}/{{name}}") for top in tops for name in names) else "unseen")
END"#
    )
}

#[test]
#[ignore = "needs git, jq and the full sandbox"]
fn no_program_can_read_the_size_of_what_a_sender_wrote() {
    // The first workflow left the files in sight, which shows that the program can find them.
    let first = club().with_first_workflow();
    let job = from_ada(&first, &enter_size_seeker(&first));
    assert!(job.green && job.judged == ["ada.py"], "{job:#?}");

    let repo = club();
    let script = enter_size_seeker(&repo);
    let job = from_ada(&repo, &script);
    assert!(!job.green && job.summary.contains("unseen"), "{job:#?}");
    repo.commit(&script);
    let job = repo.push(&[]);
    assert!(
        job.summary.contains("ada.py`: wrong") && job.summary.contains("unseen"),
        "{job:#?}"
    );
}

#[test]
#[ignore = "needs git, jq and the full sandbox"]
fn the_sender_sees_why_an_entry_failed_without_the_log() {
    let repo = club();
    let job = from_ada(&repo, "echo 'echo 43' >$a/ada.sh");
    assert!(!job.green && job.summary.contains("43"), "{job:#?}");
    assert!(
        job.log
            .contains("\n::error file=submissions/answer/ada.sh,")
    );
    assert!(
        job.summary
            .contains("again: judge run submissions/answer/ada.sh --root . ")
    );
    for (script, cause) in [
        (
            "mkdir submissions/answr; cp $a/ada.sh submissions/answr",
            "answr",
        ),
        ("echo '<?=42;' >$a/ada.php", "allowed"),
        ("echo >$a/ada.py.toml", "ada.py"),
    ] {
        let job = from_ada(&repo, script);
        let told = job
            .log
            .lines()
            .any(|line| line.starts_with("::error") && line.contains(cause));
        assert!(!job.green && told, "{script}: {job:#?}");
    }
}

#[test]
#[ignore = "needs git, jq and the full sandbox"]
fn nested_folders_cannot_put_an_entry_under_anothers_name() {
    let script = "mkdir -p $a/ada/$a; cp $a/ada.sh $a/ada/$a/zed.sh";
    let job = from_ada(&club(), script);
    assert!(
        job.green && job.summary.contains("| 1 | `ada` |"),
        "{job:#?}"
    );
}

#[test]
#[ignore = "needs git, jq and the full sandbox"]
fn the_main_branch_publishes_a_page_with_no_entries_and_with_failing_ones() {
    let empty = Repo::new().push(&[]);
    assert!(empty.green && empty.page.is_some(), "{empty:#?}");

    let job = club().push(&[]);
    assert!(
        job.green && job.judged == ["ada.sh", "adam.sh", "bo.sh"],
        "{job:#?}"
    );
    assert!(job.page.unwrap().contains("<h1>Leaderboard</h1>"));
}

#[test]
#[ignore = "needs git, jq and the full sandbox"]
fn the_workflow_installs_the_judge_and_just_the_missing_allowed_languages() {
    let repo = club();
    let unset = repo.push(&[("JUDGE_SOURCE", "")]);
    assert!(!unset.green && unset.log.starts_with("::error::") && unset.page.is_none());

    let language = |id| {
        format!(
            "[languages.{id}]\nextensions = ['{id}']\nrun = ['no-{id}']\napt = ['{id}-package']\n"
        )
    };
    let allowed = "allowed_languages = ['bash', 'rare']\n";
    repo.0.write(
        "judge.toml",
        [allowed, &language("rare"), &language("other")].concat(),
    );
    repo.commit("echo >$a/cy.rare");
    let job = repo.push(&[("REAL_LANGUAGES", "1")]);
    let calls = Vec::from_iter(job.log.lines().filter(|line| line.starts_with("called")));
    assert!(
        calls[0].starts_with("called cargo install") && calls[0].ends_with("--git URL --tag v1")
    );
    assert!(
        calls.len() == 3 && calls[2].ends_with(" rare-package"),
        "{calls:?}"
    );
    // The stand-in installed nothing: the job is red, but there is a page.
    assert!(
        job.log
            .contains("::warning::rare is allowed but not installed"),
        "{}",
        job.log
    );
    assert!(!job.green && job.page.is_some());
}
