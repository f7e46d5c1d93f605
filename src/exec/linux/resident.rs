//! Keeps a supervisor small, since the kernel starts a program's peak memory at its parent's.

use std::fs;

/// Unmaps the pages of code and constants that starting up has touched, and forgets the peak. Those
/// that are still needed come back from the page cache.
pub fn shed_memory() {
    let maps = fs::read_to_string("/proc/self/maps").unwrap_or_default();
    for (start, end) in maps.lines().filter_map(unchanged_range) {
        // SAFETY: these pages are a file's and were never written to, so they read the same again.
        unsafe { libc::madvise(start as *mut _, end - start, libc::MADV_DONTNEED) };
    }
    _ = fs::write("/proc/self/clear_refs", "5");
}

/// The addresses in a line of `maps`, if it is a file's code or its read-only start. The loader
/// writes to other read-only parts.
fn unchanged_range(line: &str) -> Option<(usize, usize)> {
    let [range, access, offset, _, inode, ..] = Vec::from_iter(line.split_whitespace())[..] else {
        return None;
    };
    let hex = |digits| usize::from_str_radix(digits, 16).ok();
    let is_unchanged = access == "r-xp" || access == "r--p" && hex(offset) == Some(0);
    let (start, end) = range.split_once('-')?;
    (is_unchanged && inode != "0").then_some((hex(start)?, hex(end)?))
}
