//! Builds a source once, and gives the command that runs it.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};

use super::cache::Entry;
use super::describe;
use super::workspace::Workspace;
use crate::exec::tool::{self, Tool};
use crate::exec::{Folder, Launch, Limits, Runner, Status, Trust};
use crate::language::{ARGS, FLAGS, Language, Placeholders};
use crate::text::MIB;

const BUILD_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    memory: 4096 * MIB,
    output: Some(MIB),
};

/// The folder in a build's own that the language's `warm` command fills.
const WARMED: &str = "cache";

/// The variable that tells a harness the function's name; it is empty if any name will do. It is
/// not set where the source may turn out to be a full program.
pub const FUNCTION_VARIABLE: &str = "JUDGE_FUNCTION";

/// The variable that tells a harness which names to try, in order.
pub const RANKING_VARIABLE: &str = "JUDGE_RANKING";

const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// The first tool that a language needs and this machine lacks.
pub fn missing_tool(language: &Language) -> Option<String> {
    (language.missing(|name| tool::locate(name).is_some())).map(str::to_owned)
}

/// Why a language cannot be run here, and what to do about it.
pub fn not_installed(language: &Language) -> Option<String> {
    Some(language.not_installed(&missing_tool(language)?))
}

/// What is to be built.
#[derive(Default)]
pub struct Code<'a> {
    /// For the build folder. With none, the source is at `home`.
    pub files: &'a [(String, Vec<u8>)],
    /// The source's own path, if it is trusted.
    pub home: Option<&'a Path>,
    pub flags: &'a [String],
}

/// A program that is ready to run.
pub struct Build {
    pub language: Language,
    /// What its build command wrote to standard output.
    pub printed: String,
    flags: Vec<String>,
    folder: Folder,
    source: PathBuf,
    /// Where a trusted program runs.
    start_in: Option<PathBuf>,
    readable: Vec<PathBuf>,
    /// The value of `PATH`.
    path: String,
    trust: Trust,
}

impl Build {
    /// The inner error is the compiler's complaint.
    pub fn new(
        workspace: &Workspace,
        language: &Language,
        code: Code,
    ) -> Result<Result<Self, String>> {
        let runner = workspace.runner()?;
        let folder = runner.folder()?;
        let write = |name: &str, content: &[u8]| {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(&path))
                .and_then(|()| fs::write(&path, content))
                .with_context(|| format!("cannot write {}", path.display()))
        };
        language
            .files
            .iter()
            .try_for_each(|(name, text)| write(name, text.as_bytes()))?;
        let tools: Vec<Tool> = (language.tool_names())
            .filter_map(|name| tool::locate(&language.tool(name)))
            .collect();
        (code.files.iter()).try_for_each(|(name, content)| write(name, content))?;
        let (readable, trust) = match code.home {
            Some(_) => (Vec::new(), Trust::Trusted),
            None => {
                let executables: Vec<PathBuf> = tools.iter().flat_map(Tool::executables).collect();
                let mut readable = workspace.private.readable(&executables, &language.reads);
                readable.push(folder.path().to_owned());
                (readable, Trust::Stranger)
            }
        };
        let in_place = code.home.filter(|_| code.files.is_empty());
        let source = in_place.map_or_else(|| folder.path().join(&language.file), Path::to_owned);
        let tool_folders = tools.iter().filter_map(|tool| tool.path.parent()?.to_str());
        let path = tool_folders
            .chain([SYSTEM_PATH])
            .collect::<Vec<_>>()
            .join(":");
        let program = Self {
            language: language.clone(),
            printed: String::new(),
            flags: code.flags.to_vec(),
            folder,
            source,
            start_in: code.home.and_then(Path::parent).map(Path::to_owned),
            readable,
            path,
            trust,
        };
        program.warm(workspace, &tools)?;
        let kept = program.kept(runner, &tools)?;
        if kept
            .as_ref()
            .is_some_and(|it| it.restore(program.folder.path()))
        {
            return Ok(Ok(program));
        }
        let built = program.compile(runner)?;
        if let Some(entry) = kept.filter(|_| built.is_ok()) {
            entry.store(program.folder.path());
        }
        Ok(built.map(|printed| Self { printed, ..program }))
    }

    /// Copies in what the language's `warm` command makes, which runs with no source in sight.
    fn warm(&self, workspace: &Workspace, tools: &[Tool]) -> Result<()> {
        static WARMING: Mutex<()> = Mutex::new(());
        let Language { warm, env, .. } = &self.language;
        if warm.is_empty() {
            return Ok(());
        }
        let mut env = env.clone();
        env.remove(FUNCTION_VARIABLE);
        env.remove(RANKING_VARIABLE);
        let Some(entry) = Entry::of(tools, &format!("{warm:?} {env:?}")) else {
            return Ok(());
        };
        let _alone = WARMING.lock().unwrap_or_else(PoisonError::into_inner);
        let own = self.folder.path().join(WARMED);
        if !entry.restore(&own) {
            let language = Language {
                build: warm.clone(),
                warm: Vec::new(),
                run: Vec::new(),
                env,
                ..self.language.clone()
            };
            if let Ok(warmed) = Self::new(workspace, &language, Code::default())? {
                entry.store(&warmed.folder.path().join(WARMED));
                entry.restore(&own);
            }
        }
        Ok(())
    }

    /// Where a challenge's own program is kept. Flags could name files that no fingerprint covers.
    fn kept(&self, runner: &Runner, tools: &[Tool]) -> Result<Option<Entry>> {
        let Language {
            build,
            fingerprint,
            env,
            ..
        } = &self.language;
        let is_own = matches!(self.trust, Trust::Trusted) && self.is_own_executable();
        if !is_own || fingerprint.is_empty() || !self.flags.is_empty() {
            return Ok(None);
        }
        let (ran, output) = runner.capture(&self.launch_of(fingerprint, &[], BUILD_LIMITS))?;
        let recipe = format!("{build:?} {env:?} {output:?}");
        Ok(Entry::of(tools, &recipe).filter(|_| ran.status == Status::Exited(0)))
    }

    /// A program that prints without end is kept from buffering, where its language can do that.
    pub fn launch<'a>(
        &'a self,
        args: &[String],
        stdin: &'a [u8],
        limits: Limits,
        endless: bool,
    ) -> Launch<'a> {
        let args = if self.language.refuses_arguments {
            &[]
        } else {
            args
        };
        let mut launch = self.launch_of(&self.language.run, args, limits);
        if !self.language.run.iter().any(|word| word == ARGS) {
            launch.command.extend_from_slice(args);
        }
        let unbuffered = self.language.unbuffered.iter().filter(|_| endless);
        launch
            .env
            .extend(unbuffered.map(|(name, value)| (name.clone(), self.expand(value, &limits))));
        Launch {
            stdin,
            start_in: self.start_in.as_deref(),
            ..launch
        }
    }

    /// The file that holds the source.
    pub fn source(&self) -> &Path {
        &self.source
    }

    /// Whether what is executed is the submission's own work, rather than an installed tool.
    pub fn is_own_executable(&self) -> bool {
        self.language
            .run
            .first()
            .is_some_and(|word| word.contains('{'))
    }

    /// What it or its compiler wrote, without the name of the temporary folder.
    pub fn tidy(&self, text: &[u8]) -> String {
        String::from_utf8_lossy(text).replace(&format!("{}/", self.folder.path().display()), "")
    }

    fn compile(&self, runner: &Runner) -> Result<Result<String, String>> {
        let mut printed = String::new();
        if !self.language.build.is_empty() {
            let launch = self.launch_of(&self.language.build, &[], BUILD_LIMITS);
            let (ran, output) = runner.capture(&Launch {
                folder: Some(self.folder.path()),
                ..launch
            })?;
            printed = self.tidy(&output);
            let complaint = self.tidy(&[ran.stderr, output].concat());
            match ran.status {
                Status::Exited(0) => {}
                _ if let Some(cause) = ran.machine_fault => anyhow::bail!(cause),
                Status::Exited(_) if !complaint.trim().is_empty() => {
                    return Ok(Err(describe::start_of(&complaint)));
                }
                status => {
                    return Ok(Err(format!(
                        "the build {}",
                        describe::ending(status, &BUILD_LIMITS)
                    )));
                }
            }
        }
        // In the sandbox a linker cannot mark its work executable. Only a plain file is marked,
        // since a build could leave a link to any file of the user's.
        if let Some(own) = self
            .language
            .run
            .first()
            .filter(|_| self.is_own_executable())
        {
            let path = PathBuf::from(self.expand(own, &BUILD_LIMITS));
            if !path.symlink_metadata().is_ok_and(|found| found.is_file()) {
                return Ok(Err("the build made no program".to_owned()));
            }
            if path.starts_with(self.folder.path()) {
                fs::set_permissions(&path, Permissions::from_mode(0o700))?;
            }
        }
        Ok(Ok(printed))
    }

    fn launch_of(&self, words: &[String], args: &[String], limits: Limits) -> Launch<'_> {
        let mut command = Vec::new();
        for word in words {
            match word.as_str() {
                FLAGS => command.extend_from_slice(&self.flags),
                _ if self.is_overruled(word) && words.iter().any(|word| word == FLAGS) => {}
                ARGS => command.extend_from_slice(args),
                _ => command.push(
                    match command
                        .is_empty()
                        .then(|| tool::locate(&self.language.tool(word)))
                        .flatten()
                    {
                        Some(tool) => tool.path.display().to_string(),
                        None => self.expand(word, &limits),
                    },
                ),
            }
        }
        let basic = [("PATH", self.path.as_str()), ("LANG", "C.UTF-8")]
            .map(|(name, value)| (name.to_owned(), value.to_owned()));
        let own = self
            .language
            .env
            .iter()
            .map(|(name, value)| (name.clone(), self.expand(value, &limits)));
        Launch {
            command,
            env: basic.into_iter().chain(own).collect(),
            stdin: &[],
            readable: &self.readable,
            folder: None,
            start_in: None,
            limits,
            trust: self.trust,
        }
    }

    /// Whether this is `--x=1` and the flags give `--x` too. Some tools take a flag only once.
    fn is_overruled(&self, word: &str) -> bool {
        let name = word.split_once('=').map(|(name, _)| name);
        word.starts_with("--") && self.flags.iter().any(|flag| flag.split('=').next() == name)
    }

    fn expand(&self, word: &str, limits: &Limits) -> String {
        let placeholders = Placeholders {
            source: &self.source,
            dir: self.folder.path(),
            memory: limits.memory / MIB,
        };
        placeholders.fill(word)
    }
}
