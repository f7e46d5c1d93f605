//! A short fingerprint by which two runs can be told to have judged the same thing.

use itertools::Itertools;
use sha2::{Digest as _, Sha256};

#[derive(Default)]
pub struct Digest(Sha256);

impl Digest {
    /// Adds one part, so that no two lists of parts run together alike.
    pub fn add(&mut self, part: impl AsRef<[u8]>) {
        self.0.update((part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part);
    }

    pub fn finish(self) -> String {
        format!("{:02x}", self.0.finalize()[..16].iter().format(""))
    }
}
