//! A source that is built when it is first needed, as a full program or round a harness.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use parking_lot::Mutex;
use regex::regex;

use super::build::{Build, Built, Code, Told, not_installed, only_building};
use super::executor::{Ending, Event, Executor, Flow, Options, Run};
use super::recipe::{Recipe, Recipes, Version, Versions};
use super::template::{Files, Templates, Variables};
use super::together::Together;
use super::workspace::Workspace;
use super::{describe, pick, process};
use crate::challenge::Streams;
use crate::convention::{Invocation, Signature};
use crate::exec::{Limits, RunResult, Status, opens, tool};
use crate::language::harness::Harness;
use crate::language::{Function, Language};
use crate::submission::Submission;
use crate::submission::sidecar::{SOURCE_LIMIT, Sidecar};
use crate::text::{MIB, name_of, read_bytes};

/// The limits for a challenge's own programs, which get more than its contestants.
pub fn helper_limits(time_limit: f64, memory_limit: u64) -> Limits {
    Limits {
        cpu: Duration::from_secs_f64((2.0 * time_limit).max(10.0)),
        memory: memory_limit.max(2048) * MIB,
        output: Some(256 * MIB),
    }
}

pub struct Program {
    /// Such as "the generator gen.py".
    pub title: String,
    pub submission: Submission,
    pub harness: Option<Arc<Harness>>,
    pub function: Option<Function>,
    /// They hold when it runs as a full program.
    pub streams: Streams,
    /// Whether a fraction that it returns is written as one, and not as a decimal.
    pub keeps_fractions: bool,
    /// Where it is, if it is the challenge's own. Such a program runs there, and may read the contest.
    home: Option<PathBuf>,
    pub workspace: Arc<Workspace>,
    recipes: Mutex<Recipes>,
    templates: OnceLock<Result<Templates, Ending>>,
    /// The attempts that built for the first signature. They suit the source, so no others are tried.
    proven: OnceLock<Vec<u32>>,
    together: Mutex<Together>,
}

impl Program {
    /// A stranger's source, which runs in the sandbox. `function` is what has been declared.
    pub fn new(
        title: String,
        submission: Submission,
        function: Option<Function>,
        workspace: &Arc<Workspace>,
    ) -> Result<Self> {
        Ok(Self {
            title,
            harness: submission.language.function_harness()?,
            submission,
            function,
            streams: Streams::default(),
            keeps_fractions: false,
            home: None,
            workspace: Arc::clone(workspace),
            recipes: Mutex::default(),
            templates: OnceLock::new(),
            proven: OnceLock::new(),
            together: Mutex::default(),
        })
    }

    /// One of a challenge's own programs: a source with its sidecar, or any executable.
    pub fn trusted(
        role: &str,
        path: &Path,
        function: Option<&Function>,
        workspace: &Arc<Workspace>,
    ) -> Result<Self> {
        let file = name_of(path.file_name().unwrap_or_default().as_ref());
        let title = format!("the {role} {file}");
        let sidecar = Sidecar::load(path)?;
        let languages = &workspace.config.languages;
        // A source that is too large to be a function can still run where it is.
        let source = read_bytes(path, SOURCE_LIMIT).unwrap_or_default();
        let submission = if sidecar.language.is_some() || languages.for_path(path).is_ok() {
            Submission::new(path, source, None, &workspace.config)?
        } else if tool::is_executable(path) {
            let interpreted = languages.for_script(&source).cloned().unwrap_or_default();
            let language = Language {
                run: vec!["{source}".to_owned()],
                fatal_marks: interpreted.fatal_marks,
                reads: interpreted.reads,
                checker_env: interpreted.checker_env,
                ..Language::default()
            };
            Submission {
                source: Vec::new(),
                language,
                sidecar,
            }
        } else {
            bail!("{title} is neither in a known language nor executable");
        };
        let function = submission.own_function()?.or(function.cloned());
        Ok(Self {
            home: Some(path.to_owned()),
            ..Self::new(title, submission, function, workspace)?
        })
    }

    /// Runs it as a full program; gives how it ended and what it printed. It may write in `folder`,
    /// or else in an empty one.
    pub fn capture(
        &self,
        folder: Option<&Path>,
        args: &[String],
        stdin: &[u8],
        limits: Limits,
    ) -> Result<(RunResult, Vec<u8>)> {
        let recipe = self.recipe(None)?;
        let mut launch = self.usable(&recipe)?.launch(args, stdin, limits, false);
        launch.folder = folder;
        (self.workspace.runner()?.capture(&launch)).with_context(|| self.title.clone())
    }

    /// What its compiler says, if it does not build as a full program.
    pub fn complaint(&self) -> Result<Option<String>> {
        let recipe = self.recipe(None)?;
        Ok(match self.built(&recipe)? {
            Err(Ending::NotBuilt(complaint)) => Some(complaint.clone()),
            _ => None,
        })
    }

    /// Runs it as a full program, and gives what it printed if it succeeds.
    pub fn output(&self, args: &[String], stdin: &[u8], limits: Limits) -> Result<Vec<u8>> {
        match self.capture(None, args, stdin, limits)? {
            (result, output) if result.status == Status::Exited(0) => Ok(output),
            (result, _) => Err(self.bad_exit(&result, &limits)),
        }
    }

    /// Runs it as a full program without input; also tells how often its source's file was opened
    /// meanwhile, where the system can.
    pub fn count_opens(&self, limits: Limits) -> Result<((RunResult, Vec<u8>), usize)> {
        let recipe = self.recipe(None)?;
        let source = &self.usable(&recipe)?.source;
        let (ran, opens) = opens::count(source, || self.capture(None, &[], &[], limits))?;
        Ok((ran?, opens))
    }

    /// The error for a process of one of the challenge's own programs that did not end as it should.
    pub fn bad_exit(&self, result: &RunResult, limits: &Limits) -> anyhow::Error {
        let mut run = Run::ended(Ending::Failed(describe::ending(result.status, limits)));
        run.stderr = describe::end_of(&String::from_utf8_lossy(&result.stderr));
        self.failure(&run)
    }

    /// The same, for a run.
    pub fn failure(&self, run: &Run) -> anyhow::Error {
        let words = describe::words(&run.ending);
        let text = format!("{} {words}\n{}", self.title, run.stderr);
        let lacks = regex!("(?i)denied|not permitted|no such|not found|no module|cannot find");
        let is_held_back = self.home.is_some() && !self.workspace.is_trusting();
        let advice = (is_held_back && lacks.is_match(&text))
            .then_some("\nit runs in the sandbox; if it needs more of this machine, add --trust");
        anyhow!("{}{}", text.trim_end(), advice.unwrap_or_default())
    }

    fn recipe(&self, signature: Option<&Arc<Signature>>) -> Result<Arc<Recipe>> {
        let mut recipes = self.recipes.lock();
        if let Some(recipe) = recipes.get(signature) {
            return Ok(recipe);
        }
        let language = &self.submission.language;
        if let Some(missing) = not_installed(language) {
            bail!("{} cannot be run: {missing}", self.title);
        }
        let code = self.code();
        // A challenge's own source stays where it finds its headers and modules, if it can.
        let mut whole = Version::default();
        if self.home.is_none() || code != self.submission.source {
            whole.files.push((language.file.clone(), code.clone()));
        }
        let versions = match signature {
            Some(signature) => self.function_versions(&code, signature)?,
            None => Ok(vec![whole]),
        };
        Ok(recipes.add(signature, versions))
    }

    /// The source in UTF-8, with its header and footer.
    fn code(&self) -> Vec<u8> {
        let source = self.submission.language.to_utf8(&self.submission.source);
        self.submission.sidecar.assemble(&source)
    }

    fn function_versions(&self, code: &[u8], signature: &Signature) -> Result<Versions> {
        let language = &self.submission.language;
        let Some(harness) = &self.harness else {
            bail!("the judge cannot call a function in {}", language.name);
        };
        let mut own = vec![(harness.source.clone(), code.to_vec())];
        own.retain(|(name, _)| !name.is_empty());
        if self.templates.get().is_none() {
            _ = self.templates.set(self.survey(harness, code, &own)?);
        }
        let templates = match self.templates.wait() {
            Ok(templates) => templates,
            Err(ending) => return Ok(Err(ending.clone())),
        };
        let (mut versions, mut refusal) = (Vec::<Version>::new(), None);
        for attempt in 1..=harness.attempts.unwrap_or(1) {
            match templates.render(harness, signature, attempt)? {
                Ok(mut files) => {
                    // The language's commands take the file of its own name.
                    for (name, _) in files.iter_mut().filter(|it| it.0 == harness.main) {
                        name.clone_from(&language.file);
                    }
                    files.extend_from_slice(&own);
                    let attempts = vec![attempt];
                    match versions.iter_mut().find(|it| it.files == files) {
                        Some(same) => same.attempts.push(attempt),
                        None => versions.push(Version { files, attempts }),
                    }
                }
                Err(ending) => _ = refusal.get_or_insert(ending),
            }
        }
        Ok(match refusal {
            Some(ending) if versions.is_empty() => Err(ending),
            _ => Ok(versions),
        })
    }

    /// Learns what holds for all signatures, from the compiler if need be.
    fn survey(
        &self,
        harness: &Harness,
        code: &[u8],
        files: &Files,
    ) -> Result<Result<Templates, Ending>> {
        if self.function.is_none() && harness.is_program(code) {
            let why = "with its header and footer, it is a full program";
            return Ok(Err(Ending::NoFunction(why.to_owned())));
        }
        let (sidecar, mut facts) = (&self.submission.sidecar, String::new());
        let given = [code, sidecar.flags.join(" ").as_bytes()].join(&b' ');
        if let Some(command) = &harness.inspect
            && harness.inspect_if.iter().all(|it| it.is_in(&given))
        {
            let language = only_building(&self.submission.language, command);
            match self.build_files(&language, (&sidecar.flags, &[]), files)? {
                Ok(build) => facts = build.printed,
                Err(complaint) => return Ok(Err(Ending::NotBuilt(complaint))),
            }
        }
        let variables = Variables {
            source: &String::from_utf8_lossy(code),
            flags: &sidecar.flags,
            name: self.function.as_ref().and_then(Function::name),
            declared: self.function.is_some(),
            types: &sidecar.types,
            driver: sidecar.driver.as_deref(),
            facts: &facts,
            data: &harness.data,
        };
        Templates::new(harness, &variables)
    }

    fn build_files(&self, language: &Language, told: Told, files: &Files) -> Result<Built> {
        let home = self.home.as_deref();
        Build::new(&self.workspace, language, Some(Code { files, home, told }))
    }

    fn built<'a>(&self, recipe: &'a Recipe) -> Result<Result<&'a Build, &'a Ending>> {
        let build = || self.build(recipe).map_err(|error| format!("{error:#}"));
        let built = recipe.built.get_or_init(build).as_ref();
        built.map(Result::as_ref).map_err(|it| anyhow!("{it}"))
    }

    /// As [`Self::built`], where a source that does not build is an error.
    fn usable<'a>(&self, recipe: &'a Recipe) -> Result<&'a Build> {
        (self.built(recipe)?).map_err(|ending| self.failure(&Run::ended(ending.clone())))
    }

    /// The first version that builds, or else the first complaint.
    fn build(&self, recipe: &Recipe) -> Result<Result<Build, Ending>> {
        if let Err(ending) = &recipe.versions {
            return Ok(Err(ending.clone()));
        }
        let mut language = self.submission.language.clone();
        let (mut flags, mut env) = (self.submission.sidecar.flags.clone(), Vec::new());
        let harness = self.harness.as_ref().filter(|_| recipe.is_function);
        if let Some(harness) = harness {
            language.needs = language.tool_names().map(str::to_owned).collect();
            if let Some(warm) = &harness.warm {
                language.warm = [&warm[..], &language.build].concat();
                language.files.extend(harness.files.clone());
            }
            language.build = harness.build.clone().unwrap_or(language.build);
            language.run = harness.run.clone().unwrap_or(language.run);
            flags.extend_from_slice(&harness.flags);
            let code = String::from_utf8_lossy(&self.code()).into_owned();
            let name = self.function.as_ref().and_then(Function::name);
            let ranking = match name {
                Some(name) => name.to_owned(),
                None => pick::ranking(&code, harness.definitions.as_ref())
                    .context("the harness's `definitions`")?,
            };
            if harness.precompiles {
                language.warm = language.run.clone();
                language.files.extend(harness.files.clone());
                let main = harness.files.get(&harness.main).cloned();
                (language.files).extend(main.map(|text| (language.file.clone(), text)));
            }
            let declared = self.function.as_ref().map(|_| name.unwrap_or_default());
            // `docs/harnesses.md` says what each means.
            for (variable, value) in [
                ("JUDGE_FUNCTION", declared),
                ("JUDGE_RANKING", Some(&ranking)),
                ("JUDGE_FRACTIONS", self.keeps_fractions.then_some("1")),
                ("JUDGE_DRIVER", self.submission.sidecar.driver.as_deref()),
            ] {
                env.extend(value.map(|it| (variable.to_owned(), it.to_owned())));
            }
        }
        let build = |files: &Files| self.build_files(&language, (&flags, &env), files);
        let is_together = harness.is_some_and(|harness| harness.together);
        let (proven, mut complaint) = (self.proven.get(), None);
        for (name, version) in recipe.worth_building(proven) {
            let built = if is_together {
                let recipes = self.recipes.lock().buildable.clone();
                let all = recipes.iter().flat_map(|it| it.worth_building(proven));
                self.together.lock().take(&name, all, build)?
            } else {
                build(&version.files)?
            };
            match built {
                Ok(build) => {
                    if recipe.is_first {
                        _ = self.proven.set(version.attempts.clone());
                        self.recipes.lock().is_suited = !is_together;
                    }
                    return Ok(Ok(build));
                }
                Err(own) => _ = complaint.get_or_insert(own),
            }
        }
        let advice = harness.and_then(|harness| harness.advice.clone());
        let complaint = Vec::from_iter(complaint.into_iter().chain(advice)).join("\n");
        let file = regex!(r"(\w+)(\.\w+)?:\d+:").captures(&complaint);
        let has_driver = self.submission.sidecar.driver.is_some() && recipe.is_first;
        if has_driver && file.is_none_or(|own| &own[1] == "driver") {
            return Ok(Err(Ending::bad_driver(&complaint)));
        }
        Ok(Err(Ending::NotBuilt(complaint)))
    }

    fn recipe_of(&self, invocation: &Invocation) -> Result<Arc<Recipe>> {
        match invocation {
            Invocation::Program { .. } => self.recipe(None),
            Invocation::Function(call) => self.recipe(Some(&call.signature)),
        }
    }
}

impl Executor for Program {
    fn build_number(&self, invocation: &Invocation) -> usize {
        self.recipe_of(invocation).map_or(0, |recipe| recipe.number)
    }

    fn execute(
        &self,
        invocations: &[Invocation],
        options: Options,
        listener: &mut dyn FnMut(Event) -> Flow,
    ) -> Result<()> {
        let ended = |ending| Event::Ended(Box::new(Run::ended(ending)));
        let listener = &mut |event: Event| match event {
            Event::Ended(run)
                if self.function.is_none() && run.loaded.is_some_and(|own| own.is_program) =>
            {
                let why = "it prints or reads its input as it loads, as a full program does";
                listener(ended(Ending::NoFunction(why.to_owned())))
            }
            event => listener(event),
        };
        // A process is sent all its requests at once, so one that keeps dying is sent fewer.
        let (mut rest, mut window) = (invocations, usize::MAX);
        while let [first, ..] = rest {
            let recipe = self.recipe_of(first)?;
            let is_alike = |it: &&_| self.recipe_of(it).is_ok_and(|it| Arc::ptr_eq(&it, &recipe));
            let is_shared = options.share && recipe.is_function;
            let most = if is_shared { window } else { 1 };
            let batch = &rest[..rest.iter().take(most).take_while(is_alike).count()];
            let flow = match self.built(&recipe)? {
                Ok(build) => {
                    let runner = self.workspace.runner()?;
                    process::run(runner, build, batch, (options, self.streams), listener)?
                }
                Err(ending) => match listener(ended(ending.clone())) {
                    Flow::StopAll => ControlFlow::Break(()),
                    _ => ControlFlow::Continue(1),
                },
            };
            let ControlFlow::Continue(made) = flow else {
                break;
            };
            (rest, window) = (&rest[made..], 64 + 2 * made);
        }
        Ok(())
    }
}
