//! Counts how often a file is opened, by any process.

use std::io;
use std::path::Path;

/// What `during` gives, and how often the file was opened meanwhile.
#[cfg(target_os = "linux")]
pub fn count<T>(file: &Path, during: impl FnOnce() -> T) -> io::Result<(T, usize)> {
    use rustix::fs::inotify::{self, CreateFlags, ReadFlags, Reader, WatchFlags};
    use rustix::io::Errno;

    let queue = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK)?;
    // The kernel joins equal events that follow each other, so the reads between opens are watched.
    let kinds = WatchFlags::OPEN | WatchFlags::ACCESS | WatchFlags::CLOSE_NOWRITE;
    inotify::add_watch(&queue, file, kinds)?;
    let result = during();
    let mut buffer = [std::mem::MaybeUninit::uninit(); 4096];
    let (mut events, mut opens) = (Reader::new(&queue, &mut buffer), 0_usize);
    loop {
        match events.next().map(|event| event.events()) {
            Ok(kinds) if kinds.contains(ReadFlags::QUEUE_OVERFLOW) => opens = usize::MAX,
            Ok(kinds) => opens = opens.saturating_add(kinds.contains(ReadFlags::OPEN).into()),
            Err(Errno::AGAIN) => return Ok((result, opens)),
            Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
    }
}

/// Only Linux tells when a file is opened.
#[cfg(not(target_os = "linux"))]
pub fn count<T>(_: &Path, during: impl FnOnce() -> T) -> io::Result<(T, usize)> {
    Ok((during(), 0))
}
