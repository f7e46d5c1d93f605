//! The messages between the judge and a supervisor.
//!
//! The supervisor opens with its `Enforced`. For each program the judge sends a `Some(Job)`, then
//! the input and the requests, and may send a `None` to stop it. The supervisor sends any number of
//! `Some(Message)`, a `None`, and the result.

use std::io::{self, BufReader, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;

use rustix::io::Errno;
use rustix::net::{SendFlags, send};
use serde::{Deserialize, Serialize};

/// The bytes before each message, which give its length.
const HEAD: usize = size_of::<usize>();

/// One end of the connection.
pub struct Link {
    reader: BufReader<UnixStream>,
    queued: Vec<u8>,
}

impl Link {
    pub fn new(socket: UnixStream) -> Self {
        Self {
            reader: BufReader::new(socket),
            queued: Vec::new(),
        }
    }

    /// Queues a message. Sending several at once wakes the other side only once.
    pub fn queue(&mut self, message: impl Serialize) -> io::Result<&mut Self> {
        let start = self.queued.len();
        self.queued.extend([0; HEAD]);
        rmp_serde::encode::write(&mut self.queued, &message).map_err(io::Error::other)?;
        let (head, body) = self.queued[start..].split_at_mut(HEAD);
        head.copy_from_slice(&body.len().to_ne_bytes());
        Ok(self)
    }

    /// How many bytes wait to be sent.
    pub fn queued(&self) -> usize {
        self.queued.len()
    }

    pub fn send(&mut self) -> io::Result<()> {
        let sent = self.reader.get_mut().write_all(&self.queued);
        self.queued.clear();
        sent
    }

    /// Sends as much as the other side takes at once, and tells whether that was all.
    pub fn offer(&mut self) -> io::Result<bool> {
        match send(&*self, &self.queued, SendFlags::DONTWAIT) {
            Ok(sent) => _ = self.queued.drain(..sent),
            Err(Errno::AGAIN | Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        Ok(self.queued.is_empty())
    }

    /// Waits for the next message, which may borrow from `body`.
    pub fn receive<'a, T: Deserialize<'a>>(&mut self, body: &'a mut Vec<u8>) -> io::Result<T> {
        let mut head = [0; HEAD];
        self.reader.read_exact(&mut head)?;
        body.resize(usize::from_ne_bytes(head), 0);
        self.reader.read_exact(body)?;
        rmp_serde::from_slice(body).map_err(io::Error::other)
    }

    /// Whether a message has been read ahead, where `poll` cannot see it.
    pub fn has_read_ahead(&self) -> bool {
        !self.reader.buffer().is_empty()
    }
}

impl AsFd for Link {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.reader.get_ref().as_fd()
    }
}
