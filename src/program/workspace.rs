//! What all running of programs shares: the contest's settings and the runner.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, anyhow, bail};

use crate::challenge::is_challenge;
use crate::config::Config;
use crate::exec::access::{Private, Readable};
use crate::exec::{Runner, Trust, tool};
use crate::outcome::Sandbox;

/// What to do about the sandbox.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum SandboxMode {
    /// Confine programs as far as this machine can
    #[default]
    Auto,
    /// Refuse to run unless all of the sandbox is enforced
    Require,
    /// Do not confine programs
    Off,
}

/// Where programs are built and run.
pub struct Workspace {
    pub config: Config,
    mode: SandboxMode,
    /// Started when it is first needed, since checking an output seldom runs anything.
    runner: OnceLock<Result<Runner, String>>,
    private: Private,
}

impl Workspace {
    /// No submission may read the contest's root or the `hidden` paths.
    pub fn new(config: Config, mode: SandboxMode, hidden: Vec<PathBuf>) -> Self {
        Self {
            private: Private::new(hidden.into_iter().chain(config.root.clone())),
            config,
            mode,
            runner: OnceLock::new(),
        }
    }

    /// Whether the challenges' own programs and the contest's commands run unconfined.
    pub(super) fn is_trusting(&self) -> bool {
        self.config.is_trusted || self.mode == SandboxMode::Off
    }

    /// How far a program that runs these tools is trusted, and what it may read. `home` is its
    /// source, if it is a challenge's own.
    pub(super) fn access(
        &self,
        tools: &[PathBuf],
        reads: &[String],
        home: Option<&Path>,
    ) -> (Trust, Readable) {
        let executables = Vec::from_iter(tools.iter().flat_map(|it| tool::executables(it)));
        let mut readable = self.private.readable(&executables, reads);
        let Some(folder) = home.and_then(Path::parent) else {
            return (Trust::Stranger, readable);
        };
        let challenge = folder.ancestors().find(|above| is_challenge(above));
        let (root, challenges) = (&self.config.root, &self.config.catalog.folder);
        let contest = itertools::chain(root, challenges).map(PathBuf::as_path);
        for folder in contest.chain(challenge).chain([folder]) {
            (self.private.contest_part(folder).into_iter()).for_each(|part| readable.push(part));
        }
        match self.is_trusting() {
            true => (Trust::Trusted, readable),
            false => (Trust::Setter, readable),
        }
    }

    /// The level of the sandbox, and what a reader of the report must know besides.
    pub(crate) fn enforced(&self) -> Result<(Sandbox, Option<String>)> {
        const TRUSTED: &str = "under --trust, the challenges' own programs are not confined";
        let enforced = &self.runner()?.enforced;
        let trusted = self.config.is_trusted.then(|| TRUSTED.to_owned());
        let notes = enforced.note.clone().into_iter().chain(trusted);
        Ok((enforced.level, notes.reduce(|a, b| format!("{a}; {b}"))))
    }

    pub(crate) fn runner(&self) -> Result<&Runner> {
        let start = || self.start().map_err(|error| format!("{error:#}"));
        (self.runner.get_or_init(start).as_ref()).map_err(|cause| anyhow!("{cause}"))
    }

    fn start(&self) -> Result<Runner> {
        let runner = Runner::new(self.mode != SandboxMode::Off)?;
        if self.mode == SandboxMode::Require && runner.enforced.level != Sandbox::Full {
            let note = runner.enforced.note.as_deref().unwrap_or_default();
            bail!("--sandbox require: {note}; --sandbox auto runs all the same");
        }
        Ok(runner)
    }
}
