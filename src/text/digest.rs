//! A short fingerprint by which two runs can be told to have judged the same thing.

use std::io::{self, Write};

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

    /// Adds all the fields of a value, so that a new field is never forgotten.
    pub fn add_value(&mut self, value: impl serde::Serialize) -> anyhow::Result<()> {
        Ok(rmp_serde::encode::write(self, &value)?)
    }

    pub fn finish(self) -> String {
        format!("{:02x}", self.0.finalize()[..16].iter().format(""))
    }
}

impl Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
