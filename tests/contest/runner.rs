//! Stands in for GitHub: keeps a contest in git, and runs its workflow's own scripts on a checkout.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use crate::common::{Folder, JUDGE};

pub const WORKFLOW: &str = ".github/workflows/contest.yml";

/// Bash in a folder, with the judge on its PATH and none of the user's git settings.
pub fn bash(folder: &Path, script: &str) -> Command {
    let judge = Path::new(JUDGE).parent().unwrap().display();
    let mut command = Command::new("bash");
    command.args(["-c", script]).current_dir(folder);
    command.env(
        "PATH",
        format!("{judge}:{}", std::env::var("PATH").unwrap()),
    );
    command.envs([
        // The hosts' runners refuse a namespace, so a workflow must do without one.
        ("JUDGE_NAMESPACE", "0"),
        ("GIT_CONFIG_GLOBAL", "/dev/null"),
        ("GIT_CONFIG_NOSYSTEM", "1"),
    ]);
    command
}

/// A contest with the challenge `answer`, made by `judge init` and committed on `main`.
/// The second folder is the machine that its jobs run on, whose layout anyone may know.
pub struct Repo(pub Folder, pub Folder);

/// What came of the `judge` job.
#[derive(Debug)]
pub struct Job {
    pub green: bool,
    pub log: String,
    pub summary: String,
    /// The files that were judged, below `submissions/answer/`.
    pub judged: Vec<String>,
    pub page: Option<String>,
}

impl Repo {
    pub fn new() -> Self {
        let repo = Self(Folder::new(), Folder::new());
        repo.sh("judge init . && git init -qb main
                 git config user.name test && git config user.email test@example.invalid");
        repo.commit("mkdir challenges/answer; echo 'x -> 42' >challenges/answer/cases.txt");
        repo
    }

    /// Puts the workflow that release 1.0.0 wrote in place of today's.
    pub fn with_first_workflow(self) -> Self {
        let workflow = include_str!("../fixtures/workflow-1.0.0/contest.yml");
        self.0.write(WORKFLOW, workflow);
        self.commit("");
        self
    }

    pub fn sh(&self, script: &str) {
        let done = bash(self.0.path(), &format!("set -e; {script}"))
            .output()
            .unwrap();
        assert!(done.status.success(), "{script}: {done:?}");
    }

    /// Commits what a script does. In it, `$a` is `submissions/answer`.
    pub fn commit(&self, script: &str) {
        self.sh(&format!(
            "a=submissions/answer; mkdir -p $a/; {script}\ngit add -A; git commit -qm change --allow-empty"
        ));
    }

    /// Opens a pull request from a branch that `main` has moved past.
    pub fn pull_request(&self, login: &str, role: &str, script: &str) -> Job {
        self.request_with(&[("LOGIN", login), ("ROLE", role)], script)
    }

    /// As [`Self::pull_request`], with these variables for the workflow.
    pub fn request_with(&self, env: &[(&str, &str)], script: &str) -> Job {
        self.sh("git checkout -qB topic main");
        self.commit(script);
        self.sh("git checkout -q main");
        self.commit("echo >>judge.toml");
        self.sh("git checkout -qB merged main; git merge -q --no-ff topic -m merge; git checkout -q main");
        let env = [&[("GITHUB_EVENT_NAME", "pull_request")], env].concat();
        self.job("merged", "Check what the pull request changes", &env)
    }

    pub fn push(&self, env: &[(&str, &str)]) -> Job {
        let env = [&[("GITHUB_EVENT_NAME", "push")], env].concat();
        self.job("main", "Look for entries", &env)
    }

    /// The machine, with stand-ins for the installers. They only say how they were called, and
    /// cargo leaves the judge under test, and curl a program that fails. Asking every language for its version takes seconds, so
    /// that judge lists none unless `REAL_LANGUAGES` is set.
    pub fn clean_machine(&self) -> &Folder {
        let machine = &self.1;
        fs::remove_dir_all(machine.path()).unwrap();
        let judge = format!(
            r#"if [ "$1$REAL_LANGUAGES" = languages ]; then echo []; else exec '{JUDGE}' "$@"; fi"#
        );
        let said = r#"echo "called $(basename "$0") $*""#;
        let cargo = format!(
            r#"{said}; while [ "$1" != --root ]; do shift; done
               mkdir -p "$2/bin"; cp "$(dirname "$0")/built" "$2/bin/judge""#
        );
        let curl = format!(r#"{said}; printf '#!/bin/sh\necho no such package; exit 1' >"$3""#);
        for (tool, script) in [
            ("built", &*judge),
            ("cargo", &cargo),
            ("sudo", said),
            ("apt-get", said),
            ("curl", &curl),
        ] {
            let file = machine.write(&format!("tools/{tool}"), format!("#!/bin/sh\n{script}\n"));
            fs::set_permissions(file, fs::Permissions::from_mode(0o755)).unwrap();
        }
        machine
    }

    /// `first_step` is where release 1.0.0's workflow starts.
    fn job(&self, branch: &str, first_step: &str, env: &[(&str, &str)]) -> Job {
        let machine = self.clean_machine();
        let workflow = self.0.read(WORKFLOW);
        let depth = if workflow.contains("fetch-depth: 2") {
            "--depth 2"
        } else {
            ""
        };
        let clone = format!(r#"git clone -q --no-local {depth} -b "$1" "$0" work"#);
        let mut clone = bash(machine.path(), &clone);
        assert!(
            clone
                .arg(self.0.path())
                .arg(branch)
                .status()
                .unwrap()
                .success()
        );
        machine.write("event.json", "what the sender wrote");

        let read = |name: &str| fs::read_to_string(machine.path().join(name)).ok();
        let mut log = String::new();
        let mut run = |step: &str| {
            let script = script(&workflow, step);
            let script =
                format!("set -eo pipefail; exec 2>&1; PATH=$RUNNER_TEMP/tools:$PATH\n{script}");
            let mut command = bash(&machine.path().join("work"), &script);
            command
                .env("RUNNER_TEMP", machine.path())
                .env("GITHUB_WORKSPACE", machine.path().join("work"))
                .env("GITHUB_EVENT_PATH", machine.path().join("event.json"))
                .envs([("GITHUB_REPOSITORY", "club/golf"), ("FROM", "fork/golf")])
                .env(
                    "ORGANISER",
                    if read("GITHUB_OUTPUT").is_some() {
                        "true"
                    } else {
                        ""
                    },
                )
                .envs([("JUDGE_SOURCE", "--git URL --tag v1"), ("CONTEST", ".")]);
            for file in ["GITHUB_OUTPUT", "GITHUB_PATH", "GITHUB_STEP_SUMMARY"] {
                command.env(file, machine.path().join(file));
            }
            let done = command.envs(env.iter().copied()).output().unwrap();
            log += &String::from_utf8_lossy(&done.stdout);
            done.status.success()
        };
        let is_first = workflow.contains(first_step);
        let started = if is_first {
            run(first_step)
        } else {
            branch == "main" || run("See who sent the pull request")
        };
        let green = started
            && (is_first && read("GITHUB_OUTPUT").is_none()
                || run("Install the judge and the allowed languages") && run("Judge"));
        // The steps that GitHub adds expect to find these where they were.
        assert!(
            read("work/.git/HEAD").is_some() && read("event.json").is_some(),
            "{log}"
        );

        let report =
            read("site/report.json").map(|json| golf_judge::report::merge::parse(&json).unwrap());
        let entries = report.into_iter().flat_map(|report| report.submissions);
        let is_refused = |message: &str| message.starts_with("not accepted");
        let entries = entries.filter(|it| !it.message.as_deref().is_some_and(is_refused));
        Job {
            green,
            log,
            summary: read("GITHUB_STEP_SUMMARY").unwrap_or_default(),
            judged: entries
                .map(|it| it.path.replacen("submissions/answer/", "", 1))
                .collect(),
            page: read("site/index.html"),
        }
    }
}

/// The `run:` block of the step with this name.
pub fn script(workflow: &str, step: &str) -> String {
    let (_, step) = workflow.split_once(&format!("- name: {step}\n")).unwrap();
    let (_, block) = step.split_once("run: |\n").unwrap();
    let lines = block.lines().map_while(|line| {
        line.strip_prefix("          ")
            .or(line.is_empty().then_some(""))
    });
    Vec::from_iter(lines).join("\n")
}
