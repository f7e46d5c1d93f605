//! A supervisor's life: prepare itself once, then run the judge's programs one at a time.

use std::ffi::OsStr;
use std::os::fd::FromRawFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::{io, mem, ptr};

use rustix::process::Resource;

use super::enforced::Mode;
use super::job::Job;
use super::limits::{FILE_LIMIT, OPEN_FILE_LIMIT, STACK_LIMIT};
use super::link::{self, Link, Tag};
use super::platform::{Confinement, shed_memory};
use super::spawn::{self, set_limit};
use super::watch::supervise;
use super::{folder, inherited, machine};

/// The first argument with which the judge starts itself as a supervisor.
pub const ARGUMENT: &str = "--supervisor";

/// The judge clears up after these. A supervisor blocks them, so that it is there to help.
pub(super) const FATAL_SIGNALS: [i32; 4] =
    [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT];

/// The second is a supervisor's [`Mode`], or this for the janitor.
pub(super) const JANITOR: &str = "janitor";

/// Serves the judge on standard input until it hangs up. `temp` is the judge's own folder.
pub fn serve(mode: &OsStr, temp: &Path) {
    settle();
    let Some(mode) = mode.to_str().and_then(|mode| mode.parse().ok()) else {
        // Nothing is written. The pipe ends once the judge and all its supervisors have.
        _ = io::copy(&mut io::stdin(), &mut io::sink());
        _ = folder::remove(temp);
        return;
    };
    // SAFETY: the judge gave a socket as standard input, and nothing else here reads it.
    let mut link = Link::new(unsafe { UnixStream::from_raw_fd(0) });
    _ = take_jobs(&mut link, mode);
}

fn take_jobs(link: &mut Link, mode: Mode) -> io::Result<()> {
    let (exits, bell) = UnixStream::pair()?;
    exits.set_nonblocking(true)?;
    signal_hook::low_level::pipe::register(libc::SIGCHLD, bell)?;
    let (mut confinement, enforced) = Confinement::install(mode)?;
    link.queue(Tag::Ready, &link::encode(&enforced)?).send()?;
    shed_memory();

    let mut body = Vec::new();
    loop {
        match link.receive(&mut body)? {
            Tag::Job => {}
            Tag::Quit => return Ok(()),
            // A `Stop` may come after its program has ended.
            _ => continue,
        }
        let job: Job = link::decode(&body)?;
        // The program starts first, or its peak memory would include its input.
        let started = spawn::start(&job, &mut confinement);
        link.receive(&mut body)?;
        let mut requests = Vec::new();
        link.receive(&mut requests)?;
        let ran = match started {
            Ok(mut program) => {
                program.stdin.input = &body;
                if let Some(calls) = &mut program.calls {
                    calls.waiting = &requests;
                }
                Ok(supervise(program, &job, link, &confinement, &exits)?)
            }
            Err(error) => Err(machine::not_started(&job, error)),
        };
        link.queue(Tag::Done, &link::encode(&ran)?).send()?;
    }
}

/// Sheds what the judge inherited, so that no program inherits it in turn.
fn settle() {
    let open = inherited::descriptors();
    // SAFETY: nothing in this process owns a file yet, and no handler that is reset is ours to
    // keep: SIGPIPE stays ignored. The signal set is initialised before it is used.
    unsafe {
        for fd in open.into_iter().filter(|&fd| fd > 2) {
            libc::close(fd);
        }
        libc::setsid();
        libc::umask(0o022);
        for signal in (1..32).filter(|&signal| signal != libc::SIGPIPE) {
            libc::signal(signal, libc::SIG_DFL);
        }
        let mut blocked = mem::zeroed();
        libc::sigemptyset(&mut blocked);
        FATAL_SIGNALS
            .iter()
            .for_each(|&signal| _ = libc::sigaddset(&mut blocked, signal));
        libc::sigprocmask(libc::SIG_SETMASK, &blocked, ptr::null_mut());
    }
    set_limit(Resource::Core, Some(0));
    set_limit(Resource::Fsize, Some(FILE_LIMIT + 1));
    set_limit(Resource::Nofile, Some(OPEN_FILE_LIMIT));
    set_limit(Resource::Stack, Some(STACK_LIMIT));
    for resource in [Resource::Nproc, Resource::As, Resource::Data] {
        set_limit(resource, None);
    }
}
