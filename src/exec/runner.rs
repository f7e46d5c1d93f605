//! Hands programs to supervisors, from any number of threads.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{env, io};

use anyhow::{Context, Result, anyhow};
use parking_lot::{Mutex, RwLock};
use serde_bytes::Bytes;

use super::access::Readable;
use super::cleanup::CleanupGuard;
use super::folder::Folder;
use super::job::{Job, Limits, Mode};
use super::link::Link;
use super::machine;
use super::result::{Enforced, Message, NotStarted, Ran, RunResult};

/// A program's peak memory starts at its supervisor's, so one that held more input is replaced.
const SMALL_INPUT: usize = 256 << 10;

/// Whose program it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    /// Confined unless the sandbox is off, and given only the environment of its launch.
    Stranger,
    /// The same, but it may read the contest, so it never shares a supervisor with a stranger.
    Setter,
    /// Limited but not confined, and given the judge's environment too.
    Trusted,
}

/// A program to run, and all that it is given.
#[derive(Clone, Debug)]
pub struct Launch<'a> {
    /// The first word is a path.
    pub command: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub stdin: &'a [u8],
    pub readable: Cow<'a, Readable>,
    /// Where it may write, if not in an empty folder.
    pub folder: Option<&'a Path>,
    /// Its working folder, if not that one.
    pub start_in: Option<&'a Path>,
    pub limits: Limits,
    pub trust: Trust,
}

/// Takes each message; breaks to stop the program.
type Listener<'a> = &'a mut dyn FnMut(Message) -> ControlFlow<()>;

/// Whether other programs may run beside one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Company {
    Any,
    /// It starts once every other has ended, and none starts meanwhile.
    Alone,
}

/// Runs programs, and leaves nothing of them behind.
pub struct Runner {
    mode: Mode,
    pub enforced: Enforced,
    /// The supervisors that wait for work, for each kind of [`Trust`].
    idle: [Mutex<Vec<Supervisor>>; 3],
    /// Shared by ordinary runs, and held alone by one that must have no company.
    floor: RwLock<()>,
    begun: AtomicU64,
    ended: AtomicU64,
    guard: Arc<CleanupGuard>,
}

impl Runner {
    /// Starts the first supervisor, which finds out what this machine can enforce.
    pub fn new(sandboxed: bool) -> Result<Self> {
        let guard = CleanupGuard::open()?;
        let spawn = |mode| Supervisor::spawn(&guard, mode).map(|started| (mode, started));
        let (mode, (supervisor, enforced)) = match sandboxed {
            // Some systems give a namespace and then allow nothing in it, which ends the supervisor.
            true => spawn(Mode::Enclosed).or_else(|_| spawn(Mode::Confined))?,
            false => spawn(Mode::Open)?,
        };
        let idle = <[Mutex<Vec<_>>; 3]>::default();
        idle[Trust::Stranger as usize].lock().push(supervisor);
        Ok(Self {
            mode,
            enforced,
            idle,
            floor: RwLock::default(),
            begun: AtomicU64::default(),
            ended: AtomicU64::default(),
            guard,
        })
    }

    /// A new, empty folder.
    pub fn folder(&self) -> Result<Folder> {
        self.guard.folder()
    }

    /// Runs a program, and tells whether any other ran beside it. With `requests`, which are
    /// lines, it takes calls as `pipes.rs` describes, and is ended after the last reply.
    pub(crate) fn execute(
        &self,
        launch: &Launch,
        requests: Option<&[u8]>,
        company: Company,
        listener: Listener,
    ) -> Result<(RunResult, bool)> {
        if company == Company::Alone {
            let _alone = self.floor.write();
            return Ok((self.dispatch(launch, requests, listener)?, false));
        }
        let _shared = self.floor.read();
        let ended_before = self.ended.load(Relaxed);
        self.begun.fetch_add(1, Relaxed);
        let ran = self.dispatch(launch, requests, listener);
        let crowded = self.begun.load(Relaxed) > ended_before + 1;
        self.ended.fetch_add(1, Relaxed);
        Ok((ran?, crowded))
    }

    /// Runs a program, and collects its output.
    pub fn capture(&self, launch: &Launch) -> Result<(RunResult, Vec<u8>)> {
        let mut output = Vec::new();
        let (ran, _) = self.execute(launch, None, Company::Any, &mut |message| {
            if let Message::Output(piece) = message {
                output.extend(piece);
            }
            ControlFlow::Continue(())
        })?;
        Ok((ran, output))
    }

    fn dispatch(
        &self,
        launch: &Launch,
        requests: Option<&[u8]>,
        listener: Listener,
    ) -> Result<RunResult> {
        let idle = self.idle[launch.trust as usize].lock().pop();
        let mut supervisor = match (idle, launch.trust) {
            (Some(supervisor), _) => supervisor,
            (None, Trust::Trusted) => Supervisor::spawn(&self.guard, Mode::Open)?.0,
            (None, _) => Supervisor::spawn(&self.guard, self.mode)?.0,
        };
        let calls = requests.map(|lines| memchr::memchr_iter(b'\n', lines).count() as u64);
        let folder = launch.folder.unwrap_or(supervisor.folder.path());
        let job = job(launch, folder, calls);
        let requests = requests.unwrap_or_default();
        let ran = (supervisor.run(&job, [launch.stdin, requests], listener))
            .context("lost touch with the process that supervises programs")?;
        let ran = ran.map_err(|refusal| match refusal {
            NotStarted::Program(refusal) => refusal.into(),
            NotStarted::Machine(cause) => anyhow!(cause),
        })?;
        if ran.left_files && launch.folder.is_none() {
            supervisor.folder = self.guard.folder()?;
        }
        if launch.stdin.len() + requests.len() <= SMALL_INPUT {
            self.idle[launch.trust as usize].lock().push(supervisor);
        }
        Ok(ran)
    }
}

fn job(launch: &Launch, folder: &Path, calls: Option<u64>) -> Job {
    let mut variables = launch.env.clone();
    for name in ["HOME", "TMPDIR"] {
        (variables.entry(name.to_owned())).or_insert_with(|| folder.display().to_string());
    }
    // This spelling needs no file, so nothing of the machine's can change what it means.
    (variables.entry("TZ".to_owned())).or_insert_with(|| "UTC0".to_owned());
    if launch.trust == Trust::Trusted {
        // A trusted tool needs the user's packages, but its output must not depend on the locale.
        for (name, value) in env::vars_os() {
            if let (Ok(name), Ok(value)) = (name.into_string(), value.into_string())
                && !name.starts_with("LC_")
                && (name == "PATH" || name == "HOME" || !variables.contains_key(&name))
            {
                variables.insert(name, value);
            }
        }
    }
    let assignment = |(name, value)| format!("{name}={value}");
    Job {
        command: launch.command.clone(),
        env: variables.iter().map(assignment).collect(),
        readable: Readable::clone(&launch.readable),
        folder: folder.to_owned(),
        start_in: launch.start_in.unwrap_or(folder).to_owned(),
        limits: launch.limits,
        calls,
    }
}

/// The judge's handle on one supervisor.
struct Supervisor {
    id: u32,
    link: Link,
    /// Empty between programs, and kept for the next as long as it stays so.
    folder: Folder,
    guard: Arc<CleanupGuard>,
}

impl Supervisor {
    fn spawn(guard: &Arc<CleanupGuard>, mode: Mode) -> Result<(Self, Enforced)> {
        const FAILURE: &str = "cannot start the process that supervises programs";
        let started = guard.spawn_supervisor(mode).map_err(machine::explain);
        let (id, socket) = started.context(FAILURE)?;
        let mut supervisor = Self {
            id,
            link: Link::new(socket),
            folder: guard.folder().inspect_err(|_| guard.stop_supervisor(id))?,
            guard: Arc::clone(guard),
        };
        let enforced = supervisor.link.receive(&mut Vec::new()).context(FAILURE)?;
        Ok((supervisor, enforced))
    }

    fn run(&mut self, job: &Job, input: [&[u8]; 2], listener: Listener) -> io::Result<Ran> {
        self.link.queue(Some(job))?;
        self.link.queue(input.map(Bytes::new))?.send()?;
        let (mut body, mut stopped) = (Vec::new(), false);
        while let Some(message) = self.link.receive(&mut body)? {
            if !stopped && listener(message).is_break() {
                stopped = true;
                self.link.queue(None::<Job>)?.send()?;
            }
        }
        self.link.receive(&mut body)
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.guard.stop_supervisor(self.id);
    }
}
