//! Confinement on Linux, by Landlock, seccomp and a mount namespace. `portable.rs` has the same interface.

mod landlock;
mod procfs;
mod requests;
mod resident;
mod seccomp;
mod tasks;
mod view;

use std::ffi::{c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};

use super::access::Readable;
use super::checked;
use super::job::{Job, Mode};
use super::result::Enforced;
use crate::outcome::Sandbox;
use rustix::process::{Signal, getpid, set_child_subreaper, set_parent_process_death_signal};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};

pub use procfs::{Processes, children, cpu_time};
pub use resident::shed_memory;
pub use tasks::spare_tasks;

/// The first Landlock that can stop a file from being truncated.
const LANDLOCK_TRUNCATE: i32 = 3;

/// The first Landlock that keeps signals inside the sandbox.
const LANDLOCK_SIGNALS: i32 = 6;

const NO_VIEW: &str = "without a mount namespace, programs have no /dev/shm, \
    and can learn the size of any file whose path they guess";

/// What stands between a supervisor's programs and the machine.
#[derive(Default)]
pub struct Confinement {
    paths: Option<landlock::Rules>,
    calls: Option<seccomp::Filter>,
    view: Option<view::View>,
    /// The folder and the paths of the last job, for which all is prepared.
    prepared: Option<(PathBuf, Readable)>,
}

impl Confinement {
    /// Gives up, for the supervisor and all its programs, whatever can be given up once for all.
    pub fn install(mode: Mode) -> io::Result<(Self, Enforced)> {
        _ = set_child_subreaper(Some(getpid()));
        // Should the machine run out of memory all the same, the programs are the ones to go.
        _ = std::fs::write("/proc/self/oom_score_adj", "1000");
        let view = match mode {
            Mode::Open => return Ok((Self::default(), Enforced::off(None))),
            Mode::Confined => None,
            Mode::Enclosed => view::View::enter()?,
        };
        // The supervisor goes on mounting, so each program gives that right up for itself.
        let mut kept = CapabilitySet::empty();
        kept.set(CapabilitySet::SYS_ADMIN, view.is_some());
        let unprivileged = set_no_new_privs(true).and_then(|()| keep_only(kept));
        let landlock = landlock::version();
        let confinement = Self {
            paths: (landlock > 0).then(landlock::Rules::default),
            calls: seccomp::Filter::install(landlock < LANDLOCK_SIGNALS),
            view,
            prepared: None,
        };
        let mut gaps = Vec::new();
        if landlock == 0 {
            gaps.push("without Landlock, programs can read and change your files");
        } else if landlock < LANDLOCK_TRUNCATE {
            gaps.push("with a Landlock from before Linux 6.2, programs can empty your files");
        }
        if confinement.calls.is_none() {
            gaps.push("without seccomp, programs can reach the network and other processes");
        }
        if unprivileged.is_err() {
            gaps.push("privileges could not be dropped");
        }
        if !Path::new("/proc/self/stat").exists() {
            gaps.push("without /proc, memory is checked only when a program ends");
        }
        let level = match (&confinement.paths, &confinement.calls) {
            _ if gaps.is_empty() => Sandbox::Full,
            (None, None) => Sandbox::Off,
            _ => Sandbox::Partial,
        };
        // Containers and some systems refuse a namespace, and a contest can be run without one.
        gaps.extend(confinement.view.is_none().then_some(NO_VIEW));
        let note = (!gaps.is_empty()).then(|| gaps.join("; "));
        Ok((confinement, Enforced { level, note }))
    }

    /// Does in the supervisor whatever `enter` needs and may not do itself.
    pub fn prepare(&mut self, job: &Job) -> io::Result<()> {
        let is_alike = |last: &(_, _)| (&last.0, &last.1) == (&job.folder, &job.readable);
        let last = self.prepared.take().filter(is_alike);
        if let (Some(view), None) = (&self.view, &last) {
            view.prepare(job).map_err(io::Error::other)?;
        }
        (self.paths.iter_mut()).try_for_each(|paths| paths.prepare(job, last.is_none()))?;
        self.prepared = last.or_else(|| Some((job.folder.clone(), job.readable.clone())));
        Ok(())
    }

    /// Readable when a program has asked for something that `answer` must do for it.
    pub fn requests(&self) -> Option<BorrowedFd<'_>> {
        Some(self.calls.as_ref()?.listener.as_ref()?.as_fd())
    }

    pub fn answer(&self, job: &Job) {
        if let (Some(listener), Some(filter)) = (self.requests(), &self.calls) {
            requests::answer(listener, &job.folder, filter.key);
        }
    }

    /// Confines the calling child, in a process group of its own. Allocates nothing.
    pub fn enter(&mut self) -> io::Result<()> {
        let key = self.calls.as_ref().map_or(0, |filter| filter.key);
        // SAFETY: takes no pointer. The kernel ignores the third argument; the filter does not.
        checked(unsafe { libc::syscall(libc::SYS_setpgid, 0, 0, key) })?;
        if self.view.is_some() {
            keep_only(CapabilitySet::empty())?;
        }
        set_parent_process_death_signal(Some(Signal::KILL))?;
        self.paths.as_ref().map_or(Ok(()), landlock::Rules::enter)?;
        self.calls.as_mut().map_or(Ok(()), seccomp::Filter::enter)
    }
}

/// With no new privileges allowed, not even root gets any other back by executing a program.
fn keep_only(kept: CapabilitySet) -> rustix::io::Result<()> {
    let sets = CapabilitySets {
        effective: kept,
        permitted: kept,
        inheritable: CapabilitySet::empty(),
    };
    set_capabilities(None, sets)
}

/// Calls `child` in a new process, which exits if that returns.
///
/// The child borrows our memory until it executes a program, as with `vfork`: copying page
/// tables would cost more than all the confinement does.
pub fn fork(mut child: &mut dyn FnMut()) -> io::Result<i32> {
    extern "C" fn begin(child: *mut c_void) -> c_int {
        // SAFETY: this is the pointer made below, and its owner is suspended meanwhile.
        unsafe { (*child.cast::<&mut dyn FnMut()>())() };
        127
    }
    let mut stack = MaybeUninit::<[u128; 2048]>::uninit();
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    let top = stack.as_mut_ptr().wrapping_add(1);
    // SAFETY: the stack is aligned and unused, and CLONE_VFORK suspends the supervisor's only thread
    // until the child is done with it and with `child`.
    checked(unsafe { libc::clone(begin, top.cast(), flags, (&raw mut child).cast()) })
}
