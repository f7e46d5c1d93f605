//! What any Unix offers: a process group and resource limits, but no confinement or sampling.

use std::io;
use std::os::fd::BorrowedFd;
use std::time::Duration;

use rustix::process::{Resource, getrlimit, getuid};

use super::checked;
use super::job::{Job, Mode};
use super::result::{Enforced, Sample};

/// Confines nothing.
pub struct Confinement;

impl Confinement {
    pub fn install(mode: Mode) -> io::Result<(Self, Enforced)> {
        let reason = "this system has no sandbox: programs can reach your files, processes and network, \
            and memory is checked only when they end";
        Ok((Self, Enforced::off((mode != Mode::Open).then_some(reason))))
    }

    pub fn prepare(&mut self, _job: &Job) -> io::Result<()> {
        Ok(())
    }

    /// Programs need the supervisor for nothing here.
    pub fn requests(&self) -> Option<BorrowedFd<'_>> {
        None
    }

    pub fn answer(&self, _job: &Job) {}

    pub fn enter(&mut self) -> io::Result<()> {
        // SAFETY: takes no pointer.
        checked(unsafe { libc::setpgid(0, 0) }).map(drop)
    }
}

/// Calls `child` in a new process, which exits if that returns.
pub fn fork(child: &mut dyn FnMut()) -> io::Result<i32> {
    // SAFETY: a supervisor has one thread, so its copy is whole; the copy never returns from here.
    unsafe {
        let id = checked(libc::fork())?;
        if id == 0 {
            child();
            libc::_exit(127);
        }
        Ok(id)
    }
}

/// Orphans go to the system here, so there are none to find.
pub fn children() -> Vec<i32> {
    Vec::new()
}

/// Another process's clock cannot be read here.
pub fn cpu_time(_id: i32) -> Duration {
    Duration::ZERO
}

/// Other processes cannot be counted here, so this is the most that there could be room for.
pub fn spare_tasks() -> Option<u64> {
    let limit = getrlimit(Resource::Nproc).current;
    limit.filter(|_| !getuid().is_root())
}

/// Sees nothing; limits are checked against what `wait4` reports at the end.
pub struct Processes;

impl Processes {
    pub fn of(_group: i32) -> Self {
        Self
    }

    pub fn sample(&self, _memory_limit: u64) -> Sample {
        Sample::default()
    }

    pub fn nameless_bytes(&self) -> u64 {
        0
    }
}

/// Only Linux lets a process forget its peak.
pub fn shed_memory() {}
