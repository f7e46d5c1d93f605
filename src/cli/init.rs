//! `judge init`: starts a contest repo.

use std::path::PathBuf;

use anyhow::Result;

use super::output;
use crate::reference::PUZZLES;
use crate::text::name_of;

const ATTRIBUTES: &str =
    "# Every byte counts, so git must not convert line ends.\nsubmissions/** -text\n";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Ci {
    Github,
    Gitlab,
}

/// Start a contest repo: folders, a README for contestants and a CI workflow
///
/// If any of the files is already there, nothing is written.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge init golf-club\n  judge init golf-club --ci gitlab")]
pub struct Args {
    /// The repo's folder, which is made if need be
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Which CI to write the workflow for
    #[arg(long, default_value = "github")]
    ci: Ci,
}

pub fn run(Args { dir, ci }: Args) -> Result<()> {
    let ([host, request, path], workflow, last_steps) = match ci {
        Ci::Github => (
            ["GitHub", "pull request", ".github/workflows/contest.yml"],
            include_str!("init/contest.yml"),
            "3. Push to GitHub, and choose \"GitHub Actions\" under Settings > Pages > Source.",
        ),
        Ci::Gitlab => (
            ["GitLab", "merge request", ".gitlab-ci.yml"],
            include_str!("init/gitlab-ci.yml"),
            "3. Give the project a runner with Linux 6.2 or later and Landlock, which the sandbox needs.
     GitLab's hosted runners may be too old.
  4. Push to GitLab, and find the leaderboard under Deploy > Pages.
  5. For each deadline, add a run under Build > Pipeline schedules.",
        ),
    };
    let readme = include_str!("init/README.md")
        .replace("{host}", host)
        .replace("{request}", request)
        .replace("{workflow}", path);
    let mut files = vec![
        (dir.join("judge.toml"), include_str!("init/judge.toml")),
        (dir.join(".gitattributes"), ATTRIBUTES),
        (dir.join("challenges/.gitkeep"), ""),
        (dir.join("README.md"), &readme),
        (dir.join(path), workflow),
    ];
    for puzzle in PUZZLES {
        let keep = format!("submissions/{}/.gitkeep", puzzle.about().name);
        files.push((dir.join(keep), ""));
    }
    output::create_files(&files)?;
    output::print(format!(
        "Started a contest in {}\n\n\
         Next:\n  \
         1. Set JUDGE_SOURCE and ORGANISERS in {path}, and allowed_languages in judge.toml.\n  \
         2. Add challenges with `judge new NAME`; the built-in ones are open already.\n  \
         {last_steps}\n",
        name_of(&dir)
    ))
}
