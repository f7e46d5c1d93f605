//! The supervisor's ends of a program's pipes, none of which blocks.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;

/// The most that is read from a pipe at a time, and how much output is worth a message.
pub const PIECE: u64 = 64 << 10;

/// How much of each end of standard error is kept.
const STDERR_END: usize = 16 << 10;

/// An input pipe, and what is still to go into it.
pub struct Feeder<'a> {
    pipe: Option<PipeWriter>,
    pub input: &'a [u8],
}

impl Feeder<'_> {
    /// A new pipe with nothing to go into it yet, and the program's end of it.
    pub fn open() -> io::Result<(Self, PipeReader)> {
        let (theirs, ours) = io::pipe()?;
        ioctl_fionbio(&ours, true)?;
        let (pipe, input) = (Some(ours), &[][..]);
        Ok((Self { pipe, input }, theirs))
    }
    /// The descriptor to wait on, while there is something to write.
    pub fn fd(&self) -> Option<BorrowedFd<'_>> {
        let pipe = self.pipe.as_ref().filter(|_| !self.input.is_empty());
        pipe.map(AsFd::as_fd)
    }

    /// Writes as much as the pipe takes.
    pub fn feed(&mut self) {
        let Some(pipe) = &mut self.pipe else { return };
        match pipe.write(self.input) {
            Ok(written) => self.input = &self.input[written..],
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.pipe = None,
            Err(_) => {}
        }
    }

    /// Writes as much as the pipe takes, and closes it after the last byte.
    pub fn feed_to_end(&mut self) {
        self.feed();
        if self.input.is_empty() {
            self.pipe = None;
        }
    }
}

/// An output pipe, and what has come from it.
#[derive(Default)]
pub struct Drain {
    pipe: Option<PipeReader>,
    pub bytes: Vec<u8>,
    pub total: u64,
}

impl Drain {
    /// A new pipe, and the program's end of it.
    pub fn open() -> io::Result<(Self, PipeWriter)> {
        let (ours, theirs) = io::pipe()?;
        ioctl_fionbio(&ours, true)?;
        let drain = Self {
            pipe: Some(ours),
            ..Self::default()
        };
        Ok((drain, theirs))
    }

    pub fn fd(&self) -> Option<BorrowedFd<'_>> {
        self.pipe.as_ref().map(AsFd::as_fd)
    }

    /// Reads up to a piece of what is waiting, and tells whether there was any.
    pub fn read(&mut self) -> bool {
        let Some(pipe) = &self.pipe else { return false };
        let before = self.bytes.len();
        match pipe.take(PIECE).read_to_end(&mut self.bytes) {
            Ok(read) if read as u64 == PIECE => {}
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            _ => self.pipe = None,
        }
        self.total += (self.bytes.len() - before) as u64;
        self.bytes.len() > before
    }

    /// A compiler's first complaint and a crash's last words matter most.
    pub fn keep_ends(&mut self) {
        if self.bytes.len() > 2 * STDERR_END {
            self.bytes.drain(STDERR_END..self.bytes.len() - STDERR_END);
        }
    }
}

/// Waits until one of these descriptors is ready or the time is up, and tells which are ready.
pub fn wait_for<const N: usize>(
    wanted: [(Option<BorrowedFd>, PollFlags); N],
    time: Duration,
) -> [bool; N] {
    let polled = |&(fd, events): &(Option<_>, _)| Some(PollFd::from_borrowed_fd(fd?, events));
    let mut open = Vec::from_iter(wanted.iter().filter_map(polled));
    // If a signal cuts it short, none is ready.
    _ = poll(&mut open, Timespec::try_from(time).ok().as_ref());
    let mut ready = open.iter().map(|fd| !fd.revents().is_empty());
    wanted.map(|(fd, _)| fd.is_some() && ready.next() == Some(true))
}
