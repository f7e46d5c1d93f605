//! Hands a program its requests one at a time, and collects its replies.
//!
//! A program that takes calls writes a line to descriptor 4 once it is ready. It then reads a
//! request, which is a line on descriptor 3, writes a line in reply, and so on. The next request
//! is held back until the reply has come, so output and usage belong to exactly one call.

use std::io;
use std::mem;
use std::os::fd::OwnedFd;

use super::pipes::{Drain, Feeder};

pub struct Calls<'a> {
    /// Holds the current request.
    pub requests: Feeder<'a>,
    pub replies: Drain,
    /// The requests after the current one.
    pub waiting: &'a [u8],
}

impl Calls<'_> {
    /// New pipes with no request yet, and the program's ends of them.
    pub fn open() -> io::Result<(Self, [OwnedFd; 2])> {
        let (requests, their_requests) = Feeder::open()?;
        let (replies, their_replies) = Drain::open()?;
        let calls = Self {
            requests,
            replies,
            waiting: &[],
        };
        Ok((calls, [their_requests.into(), their_replies.into()]))
    }

    /// Reads what has come, and gives the reply once it is whole.
    pub fn reply(&mut self) -> Option<Vec<u8>> {
        let before = self.replies.bytes.len();
        self.replies.read();
        let end = before + memchr::memchr(b'\n', &self.replies.bytes[before..])?;
        let mut line = mem::take(&mut self.replies.bytes);
        line.truncate(end);
        Some(line)
    }

    /// Starts to send the next request, and tells whether there was one.
    pub fn send_next(&mut self) -> bool {
        let Some(end) = memchr::memchr(b'\n', self.waiting) else {
            return false;
        };
        (self.requests.input, self.waiting) = self.waiting.split_at(end + 1);
        self.replies.total = 0;
        self.requests.feed();
        true
    }
}
