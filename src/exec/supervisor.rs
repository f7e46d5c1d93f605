//! A supervisor's life: prepare itself once, then run the judge's programs one at a time.

use std::ffi::OsStr;
use std::io;
use std::os::fd::FromRawFd;
use std::os::unix::net::UnixStream;
use std::path::Path;

use rustix::process::Resource;

use super::job::{FILE_LIMIT, Job, Mode, OPEN_FILE_LIMIT, STACK_LIMIT};
use super::link::Link;
use super::platform::{Confinement, shed_memory};
use super::result::{Message, Ran};
use super::spawn::{self, block_only, set_limit};
use super::watch::supervise;
use super::{folder, machine};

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
    link.queue(enforced)?.send()?;
    shed_memory();

    let mut body = Vec::new();
    loop {
        // Word to stop may come after its program has ended.
        let Some(job): Option<Job> = link.receive(&mut body)? else {
            continue;
        };
        // The program starts first, or its peak memory would include its input.
        let started = spawn::start(&job, &mut confinement);
        let [input, requests]: [&[u8]; 2] = link.receive(&mut body)?;
        let ran: Ran = match started {
            Ok((group, mut pipes)) => {
                (pipes.stdin.input, pipes.waiting) = (input, requests);
                Ok(supervise((group, pipes), &job, link, &confinement, &exits)?)
            }
            Err(error) => Err(machine::not_started(&job, error)),
        };
        link.queue(None::<Message>)?.queue(ran)?.send()?;
    }
}

/// Sheds what the judge inherited, so that no program inherits it in turn.
fn settle() {
    let open = Vec::from_iter(folder::numbered("/dev/fd"));
    // SAFETY: nothing in this process owns a file yet, and no handler that is reset is ours to
    // keep: SIGPIPE stays ignored.
    unsafe {
        for fd in open.into_iter().filter(|&fd| fd > 2) {
            libc::close(fd);
        }
        libc::setsid();
        libc::umask(0o022);
        for signal in (1..32).filter(|&signal| signal != libc::SIGPIPE) {
            libc::signal(signal, libc::SIG_DFL);
        }
    }
    block_only(&FATAL_SIGNALS);
    set_limit(Resource::Core, Some(0));
    set_limit(Resource::Fsize, Some(FILE_LIMIT + 1));
    set_limit(Resource::Nofile, Some(OPEN_FILE_LIMIT));
    set_limit(Resource::Stack, Some(STACK_LIMIT));
    for resource in [Resource::Nproc, Resource::As, Resource::Data] {
        set_limit(resource, None);
    }
}
