//! The messages between the judge and a supervisor.
//!
//! The supervisor opens with `Ready`. For each program the judge sends `Job`, `Input` and
//! `Requests`, and may send `Stop`; the supervisor sends any number of `Output` and `Reply`, then
//! `Done`. The judge closes with `Quit`.

use std::io::{self, BufReader, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;

use rustix::io::Errno;
use rustix::net::{SendFlags, send};
use serde::de::{self, DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Serialize};

/// What a message holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Tag {
    Ready,
    Job,
    Input,
    Requests,
    Stop,
    Output,
    Reply,
    Done,
    Quit,
}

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
    pub fn queue(&mut self, tag: Tag, body: &[u8]) -> &mut Self {
        self.queued.push(tag as u8);
        self.queued.extend((body.len() as u64).to_le_bytes());
        self.queued.extend(body);
        self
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

    /// Waits for the next message, and leaves it in `body`.
    pub fn receive(&mut self, body: &mut Vec<u8>) -> io::Result<Tag> {
        let mut head = [0; 9];
        self.reader.read_exact(&mut head)?;
        let [tag, length @ ..] = head;
        // serde numbers the variants as `as u8` does.
        let tag = Tag::deserialize(u32::from(tag).into_deserializer());
        body.resize(u64::from_le_bytes(length) as usize, 0);
        self.reader.read_exact(body)?;
        tag.map_err(|_: de::value::Error| io::ErrorKind::InvalidData.into())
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

pub fn encode(value: &impl Serialize) -> io::Result<Vec<u8>> {
    rmp_serde::to_vec(value).map_err(io::Error::other)
}

pub fn decode<T: DeserializeOwned>(body: &[u8]) -> io::Result<T> {
    rmp_serde::from_slice(body).map_err(io::Error::other)
}
