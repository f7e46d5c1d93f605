//! Finds the streams that the judge was started with, such as a log that a shell has opened.

use std::fs::{File, Metadata};
use std::os::fd::FromRawFd;
use std::os::unix::fs::MetadataExt;

use super::checked;
use super::folder::numbered;

/// An inherited descriptor that writes to this file. It shares its position with whoever opened it.
pub fn writer_to(file: &Metadata) -> Option<File> {
    let is_same = |open: Metadata| (open.dev(), open.ino()) == (file.dev(), file.ino());
    let mut writers = numbered("/dev/fd").filter_map(inherited_writer);
    writers.find(|writer| writer.metadata().is_ok_and(is_same))
}

fn inherited_writer(fd: i32) -> Option<File> {
    // SAFETY: none of the commands takes a pointer, and nothing else owns the copy.
    unsafe {
        // All that the judge opens itself is closed on exec.
        let is_inherited = libc::fcntl(fd, libc::F_GETFD) == 0;
        if !is_inherited || libc::fcntl(fd, libc::F_GETFL) & libc::O_ACCMODE == libc::O_RDONLY {
            return None;
        }
        let copy = checked(libc::fcntl(fd, libc::F_DUPFD_CLOEXEC, 0)).ok()?;
        Some(File::from_raw_fd(copy))
    }
}
