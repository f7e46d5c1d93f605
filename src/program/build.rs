//! Builds a source once, and gives the command that runs it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use parking_lot::Mutex;

use super::cache::{self, Entry};
use super::describe;
use super::workspace::Workspace;
use crate::exec::access::Readable;
use crate::exec::{Folder, Launch, Limits, Runner, Status, Trust, tool};
use crate::language::{ARGS, FLAGS, Language, fill};
use crate::text::{MIB, cannot};

const BUILD_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    memory: 4096 * MIB,
    output: Some(MIB),
};

/// The folder in a build's own that the language's `warm` command fills.
const WARMED: &str = "cache";

const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// A build, or the compiler's complaint.
pub type Built = Result<Build, String>;

type Variables = BTreeMap<String, String>;

/// The first tool that a language needs and this machine lacks.
pub fn missing_tool(language: &Language) -> Option<String> {
    (language.missing(|name| tool::locate(name).is_some())).map(str::to_owned)
}

/// Why a language cannot be run here, and what to do about it.
pub fn not_installed(language: &Language) -> Option<String> {
    let (name, missing) = (&language.name, missing_tool(language)?);
    let lack = match language.run.is_empty() {
        true => format!("{name} is not set up to run"),
        false => format!("{name} is not installed (no `{missing}`)"),
    };
    Some(match language.install.as_str() {
        "" => lack,
        advice => format!("{lack}; try: {advice}"),
    })
}

/// A language whose build is this command, and which runs nothing.
pub fn only_building(language: &Language, command: &[String]) -> Language {
    Language {
        build: command.to_vec(),
        needs: language.tool_names().map(str::to_owned).collect(),
        warm: Vec::new(),
        run: Vec::new(),
        ..language.clone()
    }
}

/// A source's flags, and the variables for its harness. Neither has placeholders.
pub type Told<'a> = (&'a [String], &'a [(String, String)]);

/// What is to be built.
#[derive(Default)]
pub struct Code<'a> {
    /// For the build folder. With none, the source is at `home`.
    pub files: &'a [(String, Vec<u8>)],
    /// The source's own path, if it is a challenge's own program.
    pub home: Option<&'a Path>,
    pub told: Told<'a>,
}

/// A program that is ready to run.
#[derive(Clone)]
pub struct Build {
    pub language: Language,
    /// What its build command wrote to standard output.
    pub printed: String,
    flags: Vec<String>,
    env: Vec<(String, String)>,
    folder: Arc<Folder>,
    /// The file that holds the source.
    pub source: PathBuf,
    /// Where a challenge's own program runs.
    start_in: Option<PathBuf>,
    readable: Readable,
    /// The value of `PATH`.
    path: String,
    trust: Trust,
}

impl Build {
    /// With no `code`, it is one of the language's own commands, and has no source in sight.
    pub fn new(workspace: &Workspace, language: &Language, code: Option<Code>) -> Result<Built> {
        let (is_command, code) = (code.is_none(), code.unwrap_or_default());
        let runner = workspace.runner()?;
        let folder = Arc::new(runner.folder()?);
        let support = (language.files.iter()).map(|(name, text)| (name, text.as_bytes()));
        let own = code.files.iter().map(|(name, bytes)| (name, &bytes[..]));
        for (name, content) in support.chain(own) {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(&path))
                .and_then(|()| fs::write(&path, content))
                .with_context(|| cannot("write", &path))?;
        }
        let locate = |name| tool::locate(&language.tool(name));
        let mut tools = Vec::from_iter(language.tool_names().filter_map(locate));
        tools.extend(code.home.and_then(tool::interpreter));
        let (mut trust, mut readable) = workspace.access(&tools, &language.reads, code.home);
        readable.push(folder.path().to_owned());
        if is_command && workspace.is_trusting() {
            trust = Trust::Trusted;
        }
        let in_place = code.home.filter(|_| code.files.is_empty());
        let source = in_place.map_or_else(|| folder.path().join(&language.file), Path::to_owned);
        let tool_folders = tools.iter().filter_map(|tool| tool.parent()?.to_str());
        let program = Self {
            language: language.clone(),
            printed: String::new(),
            flags: language.spelt_flags(code.told.0),
            env: code.told.1.to_vec(),
            folder,
            source,
            start_in: code.home.and_then(Path::parent).map(Path::to_owned),
            readable,
            path: tool_folders.chain([SYSTEM_PATH]).join(":"),
            trust,
        };
        let warmed = program.warm(workspace, &tools)?;
        let kept = program.kept(runner, &tools)?;
        if let Some(entry) = &kept
            && entry.restore(program.folder.path())
        {
            return Ok(Ok(program));
        }
        let built = program.compile(runner)?;
        if let (Err(_), Err(complaint)) = (&built, warmed) {
            bail!("{} could not be made ready:\n{complaint}", language.name);
        } else if let Some(entry) = kept.filter(|_| built.is_ok()) {
            entry.store(&cache::pack(program.folder.path())?);
        }
        Ok(built.map(|printed| Self { printed, ..program }))
    }

    /// Copies in what the language's `warm` command makes, which runs with no source in sight.
    /// The inner error is its complaint.
    fn warm(&self, workspace: &Workspace, tools: &[PathBuf]) -> Result<Result<(), String>> {
        static WARMING: Mutex<()> = Mutex::new(());
        let warm = &self.language.warm;
        if warm.is_empty() {
            return Ok(Ok(()));
        }
        let language = only_building(&self.language, warm);
        let recipe = format!("{warm:?} {:?} {:?}", language.env, language.files);
        let entry = Entry::of(tools, &recipe);
        let _alone = WARMING.lock();
        let own = self.folder.path().join(WARMED);
        if entry.as_ref().is_some_and(|entry| entry.restore(&own)) {
            return Ok(Ok(()));
        }
        let warmed = Self::new(workspace, &language, None)?;
        Ok(warmed.and_then(|warmed| {
            let packed = cache::pack(&warmed.folder.path().join(WARMED));
            let packed = packed.map_err(|error| error.to_string())?;
            entry.map(|entry| entry.store(&packed));
            cache::unpack(&packed, &own).map_err(|error| error.to_string())
        }))
    }

    /// Where a challenge's own program is kept. Flags could name files that no fingerprint covers.
    fn kept(&self, runner: &Runner, tools: &[PathBuf]) -> Result<Option<Entry>> {
        let (language, fingerprint) = (&self.language, &self.language.fingerprint);
        let is_own = self.start_in.is_some() && self.own_executable().is_some();
        if !is_own || fingerprint.is_empty() || !self.flags.is_empty() {
            return Ok(None);
        }
        let (ran, output) = runner.capture(&self.launch_of(fingerprint, &[], BUILD_LIMITS))?;
        let recipe = format!("{:?}", (&language.build, &language.env, &self.env, output));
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
        let language = &self.language;
        let args = if language.refuses_arguments {
            &[]
        } else {
            args
        };
        let mut launch = self.launch_of(&language.run, args, limits);
        if !language.run.iter().any(|word| word == ARGS) {
            launch.command.extend_from_slice(args);
        }
        if endless {
            (launch.env).extend(self.variables(&language.unbuffered, &limits));
        }
        (launch.stdin, launch.start_in) = (stdin, self.start_in.as_deref());
        launch
    }

    /// What is executed, if that is the submission's own work and not an installed tool.
    pub fn own_executable(&self) -> Option<&String> {
        self.language.run.first().filter(|word| word.contains('{'))
    }

    /// What it or its compiler wrote, without the name of the temporary folder.
    pub fn tidy(&self, text: &[u8]) -> String {
        String::from_utf8_lossy(text).replace(&format!("{}/", self.folder.path().display()), "")
    }

    fn compile(&self, runner: &Runner) -> Result<Result<String, String>> {
        let mut printed = String::new();
        if !self.language.build.is_empty() {
            let mut launch = self.launch_of(&self.language.build, &[], BUILD_LIMITS);
            launch.folder = Some(self.folder.path());
            let (ran, output) = runner.capture(&launch)?;
            printed = self.tidy(&output);
            let complaint = self.tidy(&[ran.stderr, output].concat());
            match ran.status {
                Status::Exited(0) => {}
                _ if let Some(cause) = ran.machine_fault => bail!(cause),
                Status::Exited(_) if !complaint.trim().is_empty() => {
                    return Ok(Err(describe::start_of(&complaint)));
                }
                status => {
                    let ending = describe::ending(status, &BUILD_LIMITS);
                    return Ok(Err(format!("the build {ending}")));
                }
            }
        }
        // In some sandboxes a linker cannot mark its work executable. Only a plain file is marked,
        // since a build could leave a link to any file of the user's.
        if let Some(own) = self.own_executable() {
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
                _ if command.is_empty()
                    && let Some(tool) = tool::locate(&self.language.tool(word)) =>
                {
                    command.push(tool.display().to_string())
                }
                _ => command.push(self.expand(word, &limits)),
            }
        }
        let mut env = self.variables(&self.language.env, &limits);
        env.extend(self.env.clone());
        for (name, usual) in [("PATH", &*self.path), ("LANG", "C.UTF-8")] {
            env.entry(name.to_owned()).or_insert(usual.to_owned());
        }
        Launch {
            command,
            env,
            stdin: &[],
            readable: Cow::Borrowed(&self.readable),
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

    fn variables(&self, given: &Variables, limits: &Limits) -> Variables {
        let filled = |(name, value): (&String, &String)| (name.clone(), self.expand(value, limits));
        given.iter().map(filled).collect()
    }

    fn expand(&self, word: &str, limits: &Limits) -> String {
        fill(word, &self.source, self.folder.path(), limits.memory / MIB)
    }
}
