//! Reads files within a size limit, and decodes text however it was saved.

pub mod digest;
pub mod inputs;
pub mod toml_file;

use std::env;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use encoding_rs::{Encoding, UTF_8};

use crate::visible;

pub const MIB: u64 = 1 << 20;

/// A path as messages name it.
pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") {
        return "standard input".to_owned();
    }
    visible::line(path.as_os_str().as_encoded_bytes())
}

/// The start of a message about a file, such as "cannot read a.py".
pub fn cannot(verb: &str, path: &Path) -> String {
    format!("cannot {verb} {}", name_of(path))
}

/// A text without its final newline.
pub fn without_newline(text: &str) -> &str {
    text.strip_suffix('\n').unwrap_or(text)
}

/// Whether a path has this extension, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    (path.extension()).is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The judge's place in the folder that an XDG variable names, or else in the usual one at home.
pub fn user_folder(variable: &str, usual: &str) -> Option<PathBuf> {
    // The XDG specification says to ignore a relative path.
    let chosen = env::var_os(variable).filter(|path| Path::new(path).is_absolute());
    let top = (chosen.map(PathBuf::from)).or_else(|| Some(env::home_dir()?.join(usual)))?;
    Some(top.join("golf-judge"))
}

/// Whether an editor or the system left a file or a folder of this name.
pub fn is_clutter(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    matches!(name.as_bytes(), [b'.', ..] | [.., b'~'] | [b'#', .., b'#'])
        || ["__pycache__", "__macosx", "thumbs.db", "desktop.ini"].contains(&&*name)
}

/// What a folder holds under this name in any letter case, the exact spelling first.
fn entries_named(folder: &Path, name: &str) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.flatten();
    let alike = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
    let mut paths: Vec<PathBuf> = alike.map(|entry| entry.path()).collect();
    paths.sort_by_key(|path| (!path.ends_with(name), path.clone()));
    Ok(paths)
}

/// The first of those, if there is one.
pub fn first_named(folder: &Path, name: &str) -> Option<PathBuf> {
    entries_named(folder, name).ok()?.into_iter().next()
}

/// The same, where more than one is an error.
pub fn entry_named(folder: &Path, name: &str) -> Result<Option<PathBuf>> {
    let mut paths = entries_named(folder, name).with_context(|| cannot("read", folder))?;
    if let [a, b, ..] = &paths[..] {
        let (a, b) = (name_of(a), name_of(b));
        bail!("{a} and {b} differ only in letter case; keep one");
    }
    Ok(paths.pop())
}

/// Opens a file, or standard input for `-`, and gives the size that it says it has.
pub fn open(path: &Path) -> Result<(File, u64)> {
    let file = match path == Path::new("-") {
        true => io::stdin().as_fd().try_clone_to_owned().map(File::from),
        false => File::open(path),
    };
    let found = file.and_then(|file| Ok((file.metadata()?, file)));
    let (metadata, file) = found.with_context(|| cannot("read", path))?;
    inputs::record(&metadata);
    Ok((file, metadata.len()))
}

/// A file's bytes, untouched. One of over `limit` bytes is refused without being read whole.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let (file, size) = open(path)?;
    let mut bytes = Vec::with_capacity(size.min(limit) as usize + 1);
    (file.take(limit + 1).read_to_end(&mut bytes)).with_context(|| cannot("read", path))?;
    if bytes.len() as u64 > limit {
        bail!("{} is over the limit of {} MiB", name_of(path), limit / MIB);
    }
    Ok(bytes)
}

/// A file as UTF-8 with LF line ends and no byte order mark.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    let bytes = read_bytes(path, limit)?;
    decode(bytes).with_context(|| name_of(path))
}

/// Text saved as UTF-8, or as UTF-16 with a byte order mark, as UTF-8 with LF and no such mark.
pub fn decode(mut bytes: Vec<u8>) -> Result<String> {
    if let Some((encoding, mark)) = Encoding::for_bom(&bytes) {
        bytes.drain(..mark);
        if encoding != UTF_8 {
            let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
            let cause = "the file starts as UTF-16 but does not go on so; save it as UTF-8";
            bytes = text.context(cause)?.into_owned().into_bytes();
        }
    } else if let Some(oddity) = odd_encoding(&bytes) {
        bail!("the file {oddity}, but has no byte order mark; save it as UTF-8");
    }
    let mut text = String::from_utf8(bytes).map_err(|error| {
        let (good, bad) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
        let (line, byte) = (1 + memchr::memchr_iter(b'\n', good).count(), bad[0]);
        anyhow!("line {line}: the byte 0x{byte:02X} is not UTF-8; save the file as UTF-8")
    })?;
    if text.contains('\r') {
        // A lone CR ends a line only in a file that has no LF at all.
        let line_end = if text.contains('\n') { "\r\n" } else { "\r" };
        text = text.replace(line_end, "\n");
    }
    Ok(text)
}

/// How an editor or a shell has marked a file, unasked.
pub fn odd_encoding(bytes: &[u8]) -> Option<&'static str> {
    let (pairs, _) = bytes.as_chunks::<2>();
    let is_wide = |[a, b]: &[u8; 2]| (*a == 0) != (*b == 0);
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) if encoding == UTF_8 => Some("starts with a byte order mark (BOM)"),
        Some(_) => Some("is UTF-16"),
        None => {
            (pairs.len() > 1 && pairs.iter().take(32).all(is_wide)).then_some("looks like UTF-16")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_reads_the_same_however_it_was_saved() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        for saved in [
            b"a\r\nb\r\n".to_vec(),
            b"a\rb\r".to_vec(),
            b"\xef\xbb\xbfa\nb\n".to_vec(),
            utf16("\u{feff}a\r\nb\r\n", u16::to_le_bytes),
            utf16("\u{feff}a\nb\n", u16::to_be_bytes),
        ] {
            assert_eq!(decode(saved).unwrap(), "a\nb\n");
        }
    }

    #[test]
    fn another_encoding_is_refused_with_its_line() {
        let error = decode(b"a\ncaf\xe9\n".to_vec()).unwrap_err().to_string();
        assert!(error.starts_with("line 2: the byte 0xE9"), "{error}");
    }

    #[test]
    fn utf16_without_its_mark_is_refused_and_other_nul_bytes_are_kept() {
        let error = decode(b"a\0b\0".to_vec()).unwrap_err().to_string();
        assert!(error.contains("has no byte order mark"), "{error}");
        assert_eq!(decode(b"a\0b\0cd".to_vec()).unwrap(), "a\0b\0cd");
    }
}
