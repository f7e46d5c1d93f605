//! The judge's temporary folder and its supervisors, and their removal however the judge ends.

use std::collections::HashMap;
use std::io::{PipeReader, PipeWriter};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::{env, io, mem, ptr, thread};

use anyhow::{Context, Result};
use parking_lot::{Mutex, MutexGuard};
use signal_hook::iterator::Signals;

use super::folder::{self, Folder};
use super::job::Mode;
use super::{machine, session, supervisor};

/// All that must not outlive the judge.
pub struct CleanupGuard {
    path: PathBuf,
    /// Locked for good once a signal has come.
    state: Mutex<State>,
    /// The judge and every supervisor hold the writing end, and the janitor waits for them all.
    lifeline: (PipeReader, PipeWriter),
}

#[derive(Default)]
struct State {
    /// By process id, each with a handle on its link.
    supervisors: HashMap<u32, (Child, UnixStream)>,
    /// The judge's folder, once it is needed. It comes first, so that it is the first to go.
    folder: Option<(Folder, Janitor)>,
}

/// A process that removes the judge's folder if the judge is killed outright.
struct Janitor(Child);

impl Drop for Janitor {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl CleanupGuard {
    /// From now on, clears up before dying of a signal.
    pub fn open() -> Result<Arc<Self>> {
        allow_waiting();
        // Past the machine's limit on a file's size, a write is then an error and not the end.
        signal_hook::flag::register(libc::SIGXFSZ, Arc::default())?;
        let mut signals = Signals::new(fatal_signals()).context("cannot watch for signals")?;

        let temp = env::temp_dir();
        let path = (temp.canonicalize()).and_then(|temp| Folder::choose(&temp, "judge-"));
        let guard = Arc::new(Self {
            path: path.with_context(|| no_folder_in(&temp))?,
            state: Mutex::default(),
            lifeline: io::pipe()?,
        });
        (guard.path.to_str()).context("the path in TMPDIR is not UTF-8")?;

        let weak = Arc::downgrade(&guard);
        let watcher = thread::Builder::new().spawn(move || {
            for signal in signals.forever() {
                let guard = weak.upgrade();
                let _held = guard.as_deref().map(Self::clear);
                _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
        (watcher.map_err(machine::explain)).context("cannot start a thread")?;
        Ok(guard)
    }

    /// A new folder inside the judge's own.
    pub fn folder(&self) -> Result<Folder> {
        let mut state = self.state.lock();
        let failure = || no_folder_in(&env::temp_dir());
        if state.folder.is_none() {
            // The janitor starts first, so that the folder is never without one.
            let lifeline = self.lifeline.0.try_clone()?;
            let janitor = self.spawn(supervisor::JANITOR, lifeline, Stdio::null());
            let janitor = janitor.map(Janitor).map_err(machine::explain);
            let janitor = janitor.context("cannot start a process")?;
            let folder = Folder::make(self.path.clone()).with_context(failure)?;
            state.folder = Some((folder, janitor));
        }
        (Folder::choose(&self.path, "").and_then(Folder::make)).with_context(failure)
    }

    /// Starts a supervisor; gives its process id and the judge's end of its link.
    pub fn spawn_supervisor(&self, mode: Mode) -> io::Result<(u32, UnixStream)> {
        let mut state = self.state.lock();
        let (ours, theirs) = UnixStream::pair()?;
        let handle = ours.try_clone()?;
        let child = self.spawn(mode.into(), theirs, self.lifeline.1.try_clone()?.into())?;
        let id = child.id();
        state.supervisors.insert(id, (child, handle));
        Ok((id, ours))
    }

    fn spawn(&self, mode: &str, stdin: impl Into<OwnedFd>, stdout: Stdio) -> io::Result<Child> {
        // The second is the running judge even if an upgrade has replaced its file.
        let binary = env::current_exe().ok().filter(|path| path.exists());
        let mut command = Command::new(binary.unwrap_or("/proc/self/exe".into()));
        if mode == supervisor::JANITOR {
            // A signal to the judge's whole group must miss it, from its very start.
            command.process_group(0);
        }
        (command.args([supervisor::ARGUMENT, mode]).arg(&self.path))
            .stdin(stdin.into())
            .stdout(stdout)
            .stderr(Stdio::null())
            .spawn()
    }

    /// Ends a supervisor and its program. Never returns once a signal has come.
    pub fn stop_supervisor(&self, id: u32) {
        let mut state = self.state.lock();
        if let Some((mut child, link)) = state.supervisors.remove(&id) {
            _ = link.shutdown(Shutdown::Both);
            session::wait(&mut child);
        }
    }

    /// Ends every supervisor and removes the folder. Nothing can be started while the guard lives.
    fn clear(&self) -> MutexGuard<'_, State> {
        let mut state = self.state.lock();
        (state.supervisors.values()).for_each(|(_, link)| _ = link.shutdown(Shutdown::Both));
        (state.supervisors.values_mut()).for_each(|(child, _)| session::wait(child));
        // Other threads may still be writing or removing files.
        for _ in 0..100 {
            if state.folder.is_none() || folder::remove(&self.path).is_ok() || !self.path.exists() {
                break;
            }
        }
        state.folder = None;
        state
    }
}

fn no_folder_in(temp: &Path) -> String {
    format!("cannot make a folder in {} (TMPDIR)", temp.display())
}

/// The signals on which to clear up and die. Under `nohup`, SIGHUP is not one.
pub fn fatal_signals() -> impl Iterator<Item = i32> {
    let under_nohup = |signal: i32| signal == libc::SIGHUP && is_ignored(signal);
    (supervisor::FATAL_SIGNALS.into_iter()).filter(move |&signal| !under_nohup(signal))
}

/// With SIGCHLD ignored, as a parent may leave it, no child could be waited for.
pub fn allow_waiting() {
    if is_ignored(libc::SIGCHLD) {
        // SAFETY: restores the default disposition, which involves no handler.
        unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    }
}

fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and a null new action only reads the current one.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
