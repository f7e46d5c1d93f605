//! Starts a program in a process group of its own, and ends that group.

use std::convert::Infallible;
use std::ffi::{CString, NulError, c_char};
use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::time::{Duration, Instant};
use std::{mem, ptr};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::checked;
use super::job::Job;
use super::pipes::Pipes;
use super::platform::{self, Confinement};
use super::result::{Status, Usage};

/// The bytes in a unit of `ru_maxrss`.
const PEAK_UNIT: u64 = cfg_select! {
    target_vendor = "apple" => 1,
    _ => 1024,
};

pub fn start<'a>(job: &Job, confinement: &mut Confinement) -> io::Result<(Group, Pipes<'a>)> {
    let (command, env) = (c_strings(&job.command)?, c_strings(&job.env)?);
    let (argv, envp) = (pointers(&command), pointers(&env));
    let folder = CString::new(job.start_in.as_os_str().as_encoded_bytes())?;
    // Its ends become descriptors 0 to 4. None is among those, which the supervisor holds itself.
    let mut pipes = Pipes::open(job.calls.is_some())?;
    let (mut failure, their_failure) = io::pipe()?;
    // A backstop for where usage cannot be sampled, or the supervisor is gone.
    let cpu_seconds = job.limits.cpu.as_secs_f64() * job.calls.unwrap_or(1).max(1) as f64 + 2.0;
    confinement.prepare(job)?;

    // This may share the supervisor's memory, so it only makes system calls and allocates nothing.
    let mut become_program = || -> io::Result<Infallible> {
        // SAFETY: every pointer is to a C string or a null-ended list that outlives the call.
        unsafe {
            for (fd, standard) in pipes.theirs.iter().zip(0..) {
                checked(libc::dup2(fd.as_raw_fd(), standard))?;
            }
            checked(libc::chdir(folder.as_ptr()))?;
            set_limit(Resource::Cpu, Some(cpu_seconds as u64));
            confinement.enter()?;
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            block_only(&[]);
            libc::execve(argv[0], argv.as_ptr(), envp.as_ptr());
        }
        Err(io::Error::last_os_error())
    };
    let began = Instant::now();
    let id = platform::fork(&mut || {
        let Err(error) = become_program();
        let code = error.raw_os_error().unwrap_or(libc::EINVAL).to_ne_bytes();
        // SAFETY: writes the four bytes of a live array to a pipe that is open.
        unsafe { libc::write(their_failure.as_raw_fd(), code.as_ptr().cast(), code.len()) };
    })?;
    let group = Group {
        id,
        began,
        status: None,
        used: Usage::default(),
    };

    drop(their_failure);
    let mut code = [0; 4];
    if failure.read_exact(&mut code).is_ok() {
        return Err(io::Error::from_raw_os_error(i32::from_ne_bytes(code)));
    }
    pipes.theirs.truncate(1);
    Ok((group, pipes))
}

/// A program's processes. Dropping it kills them.
pub struct Group {
    /// That of the first process too.
    pub id: i32,
    pub began: Instant,
    /// By the processes that have been reaped.
    pub used: Usage,
    /// Of the first process, once it has been reaped.
    status: Option<Status>,
}

impl Group {
    /// Reaps the orphans that have ended, and tells whether the first process has.
    ///
    /// That one is left unreaped, so that its id cannot be reused before the group is killed.
    pub fn has_ended(&mut self) -> bool {
        loop {
            let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
            // SAFETY: zeroes are a valid `siginfo_t`, whose process id stays 0 if none has ended.
            let ended = unsafe {
                let mut info: libc::siginfo_t = mem::zeroed();
                libc::waitid(libc::P_ALL, 0, &mut info, options);
                info.si_pid()
            };
            if ended == 0 || ended == self.id {
                return ended != 0;
            }
            _ = self.reap(ended, 0);
        }
    }

    /// Kills and reaps every process; gives how the first one ended.
    pub fn end(&mut self) -> Status {
        if self.status.is_none() {
            self.used.wall = self.began.elapsed();
            kill(-self.id);
            kill(self.id);
            while self.reap(-self.id, 0).is_ok() {}
            // Outside the sandbox a process can leave the group, but we still inherit it.
            while let Ok(reaped) = self.reap(-1, libc::WNOHANG) {
                if reaped {
                    continue;
                }
                let strays = platform::children();
                if strays.is_empty() {
                    break;
                }
                strays.iter().for_each(|&id| kill(id));
                strays.iter().for_each(|&id| _ = self.reap(id, 0));
            }
        }
        *self.status.get_or_insert(Status::Signalled(libc::SIGKILL))
    }

    /// Waits as `wait4` does. Fails if there is no such child, and tells whether one had ended.
    fn reap(&mut self, which: i32, options: i32) -> io::Result<bool> {
        let mut status = 0;
        // SAFETY: zeroes are a valid `rusage`, and both pointers are to live values.
        let (id, usage) = unsafe {
            let mut usage: libc::rusage = mem::zeroed();
            let id = libc::wait4(which, &mut status, options, &mut usage);
            (checked(id)?, usage)
        };
        let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
        self.used.cpu += time(usage.ru_utime) + time(usage.ru_stime);
        self.used.peak = self.used.peak.max(usage.ru_maxrss as u64 * PEAK_UNIT);
        if id == self.id {
            self.status = Some(match libc::WIFSIGNALED(status) {
                true => Status::Signalled(libc::WTERMSIG(status)),
                false => Status::Exited(libc::WEXITSTATUS(status)),
            });
        }
        Ok(id != 0)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.end();
    }
}

/// Sets a resource's soft and hard limit to `wanted`, or as near to it as the machine allows.
/// With none wanted, the soft limit rises to the hard one.
pub fn set_limit(resource: Resource, wanted: Option<u64>) {
    let set = |current, maximum| setrlimit(resource, Rlimit { current, maximum });
    if wanted.is_none() || set(wanted, wanted).is_err() {
        let most = getrlimit(resource).maximum;
        _ = set(most, most);
    }
}

/// Blocks these signals and no others. Allocates nothing.
pub fn block_only(signals: &[i32]) {
    // SAFETY: the set is initialised before it is used.
    unsafe {
        let mut set = mem::zeroed();
        libc::sigemptyset(&mut set);
        (signals.iter()).for_each(|&signal| _ = libc::sigaddset(&mut set, signal));
        libc::sigprocmask(libc::SIG_SETMASK, &set, ptr::null_mut());
    }
}

fn kill(id: i32) {
    // SAFETY: takes no pointer. Callers name only an unreaped child or its group.
    unsafe { libc::kill(id, libc::SIGKILL) };
}

fn c_strings(words: &[String]) -> Result<Vec<CString>, NulError> {
    words.iter().map(|word| CString::new(&**word)).collect()
}

fn pointers(words: &[CString]) -> Vec<*const c_char> {
    let pointers = words.iter().map(|word| word.as_ptr());
    pointers.chain([ptr::null()]).collect()
}
