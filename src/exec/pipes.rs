//! The supervisor's ends of a program's pipes, none of which blocks.
//!
//! A program that takes calls writes a line to descriptor 4 once it is ready. It then reads a
//! request, which is a line on descriptor 3, writes a line in reply, and so on. The next request
//! is held back until the reply has come, so output and usage belong to exactly one call.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::Duration;

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio, ioctl_fionread, read};

/// What a pipe holds, and how much output is worth a message.
pub const PIECE: u64 = 64 << 10;

/// How much of each end of standard error is kept.
const STDERR_END: usize = 16 << 10;

/// Those for requests and replies are open only if the program takes calls.
#[derive(Default)]
pub struct Pipes<'a> {
    pub stdin: Feeder<'a>,
    pub stdout: Drain,
    pub stderr: Drain,
    /// Holds the current request.
    pub requests: Feeder<'a>,
    pub replies: Drain,
    /// The requests after the current one.
    pub waiting: &'a [u8],
    /// The program's ends, in the order of its descriptors. Once it has started only the first is
    /// kept, which shows what it has left unread.
    pub theirs: Vec<OwnedFd>,
}

impl Pipes<'_> {
    pub fn open(takes_calls: bool) -> io::Result<Self> {
        let mut own = Self::default();
        own.theirs = vec![own.stdin.open()?, own.stdout.open()?, own.stderr.open()?];
        if takes_calls {
            let more = [own.requests.open()?, own.replies.open()?];
            own.theirs.extend(more);
        }
        Ok(own)
    }

    /// Whether the program has taken anything from standard input.
    pub fn has_read_input(&self) -> bool {
        self.stdin.total > 0 && ioctl_fionread(&self.theirs[0]).unwrap_or(0) < self.stdin.total
    }

    /// Reads what has come of a reply, and gives it once it is whole.
    pub fn reply(&mut self) -> Option<Vec<u8>> {
        let before = self.replies.bytes.len();
        self.replies.read();
        let end = before + memchr::memchr(b'\n', &self.replies.bytes[before..])?;
        self.replies.bytes.truncate(end);
        self.drain();
        Some(self.replies.bytes.split_off(0))
    }

    /// Starts to send the next request, and tells whether there was one.
    pub fn send_next(&mut self) -> bool {
        let length = memchr::memchr(b'\n', self.waiting).map_or(0, |end| end + 1);
        (self.requests.input, self.waiting) = self.waiting.split_at(length);
        (self.stdout.total, self.replies.total) = (0, 0);
        self.requests.feed();
        length > 0
    }

    /// Reads all the output that waits. This is bounded, since a writer may still be alive.
    pub fn drain(&mut self) {
        _ = (0..64).all(|_| self.stdout.read() | self.stderr.read());
        self.stderr.keep_ends();
    }
}

/// An input pipe, and what is still to go into it.
#[derive(Default)]
pub struct Feeder<'a> {
    pipe: Option<PipeWriter>,
    pub input: &'a [u8],
    total: u64,
}

impl Feeder<'_> {
    /// Makes the pipe, and gives the program's end of it.
    fn open(&mut self) -> io::Result<OwnedFd> {
        let (theirs, ours) = io::pipe()?;
        ioctl_fionbio(self.pipe.insert(ours), true)?;
        Ok(theirs.into())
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
            Ok(written) => {
                self.input = &self.input[written..];
                self.total += written as u64;
            }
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
    /// Makes the pipe, and gives the program's end of it.
    fn open(&mut self) -> io::Result<OwnedFd> {
        let (ours, theirs) = io::pipe()?;
        ioctl_fionbio(self.pipe.insert(ours), true)?;
        Ok(theirs.into())
    }

    pub fn fd(&self) -> Option<BorrowedFd<'_>> {
        self.pipe.as_ref().map(AsFd::as_fd)
    }

    /// Reads what is waiting, and tells whether there was any.
    pub fn read(&mut self) -> bool {
        let Some(pipe) = &self.pipe else { return false };
        self.bytes.reserve(PIECE as usize);
        match read(pipe, spare_capacity(&mut self.bytes)) {
            Ok(count @ 1..) => {
                self.total += count as u64;
                return true;
            }
            Err(Errno::AGAIN | Errno::INTR) => {}
            _ => self.pipe = None,
        }
        false
    }

    /// A compiler's first complaint and a crash's last words matter most.
    pub fn keep_ends(&mut self) {
        if self.bytes.len() > 2 * STDERR_END {
            self.bytes.drain(STDERR_END..self.bytes.len() - STDERR_END);
        }
    }
}

/// Waits until one of these descriptors is ready or the time is up, and tells which are ready.
pub fn wait_for<const R: usize, const W: usize>(
    readers: [Option<BorrowedFd>; R],
    writers: [Option<BorrowedFd>; W],
    time: Duration,
) -> ([bool; R], [bool; W]) {
    let reading = (readers.iter().flatten()).map(|fd| PollFd::new(fd, PollFlags::IN));
    let writing = (writers.iter().flatten()).map(|fd| PollFd::new(fd, PollFlags::OUT));
    let mut open = Vec::from_iter(reading.chain(writing));
    // If a signal cuts it short, none is ready.
    _ = poll(&mut open, Timespec::try_from(time).ok().as_ref());
    let mut ready = open.iter().map(|fd| !fd.revents().is_empty());
    let mut is_ready = |fd: Option<BorrowedFd>| fd.is_some() && ready.next() == Some(true);
    (readers.map(&mut is_ready), writers.map(is_ready))
}
