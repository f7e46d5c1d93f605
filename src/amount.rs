//! Counts things, and puts counts into words, in the same way for every layer.

use std::fmt::Display;

/// How many characters a text has. A byte that is no part of a UTF-8 character counts as one.
pub fn chars(text: &[u8]) -> usize {
    text.utf8_chunks()
        .map(|chunk| chunk.valid().chars().count() + chunk.invalid().len())
        .sum()
}

/// Such as "line 2, column 5", for what follows this text.
pub fn place_after(text: &[u8]) -> String {
    let line = 1 + memchr::memchr_iter(b'\n', text).count();
    let start = memchr::memrchr(b'\n', text).map_or(0, |end| end + 1);
    format!("line {line}, column {}", 1 + chars(&text[start..]))
}

/// Such as "1 case" or "2 cases".
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let ending = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// Such as "312 bytes", or "254 +2 bytes" with extra ones.
pub fn size(bytes: u64, extra: u64) -> String {
    match extra {
        0 => counted(bytes, "byte"),
        _ => format!("{bytes} +{extra} bytes"),
    }
}

/// A count with its thousands set apart: 1,204,331.
pub fn grouped(count: u64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}
