//! Finds a program's processes in `/proc`, and reads what they use.

use std::collections::HashMap;
use std::fs;
use std::iter::zip;
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};

use crate::exec::folder::{entries, numbered};
use crate::exec::result::Sample;

/// Fields of `/proc/ID/stat`, numbered as in proc(5).
const PARENT: usize = 4;
const CPU_TICKS: [usize; 4] = [14, 15, 16, 17];
const THREADS: usize = 20;
const RESIDENT_PAGES: usize = 24;
const IGNORED_SIGNALS: usize = 33;

/// The processes of one group, at one moment.
pub struct Processes(Vec<i32>);

impl Processes {
    pub fn of(group: i32) -> Self {
        // SAFETY: takes no pointer.
        let is_member = |&id: &i32| unsafe { libc::getpgid(id) } == group;
        Self(numbered("/proc").filter(is_member).collect())
    }

    /// Memory is the sum of resident sizes, which counts shared pages in each process. That is
    /// quick to read, so the exact figure is worked out only if the sum is past the limit.
    pub fn sample(&self, memory_limit: u64) -> Sample {
        let hertz = clock_ticks_per_second();
        let mut sample = Sample::default();
        for &id in &self.0 {
            let Some(stat) = Stat::read(&format!("/proc/{id}")) else {
                // It has only just ended, and so was running.
                sample.is_runnable = true;
                continue;
            };
            let ticks: u64 = CPU_TICKS.iter().map(|&field| stat.field(field)).sum();
            sample.cpu += Duration::from_millis(ticks * 1000 / hertz.max(1));
            sample.tasks += stat.field(THREADS);
            sample.is_runnable |= stat.is_runnable();
            sample.hides_children |= stat.field(IGNORED_SIGNALS) & 1 << (libc::SIGCHLD - 1) != 0;
            let threads = match stat.field(THREADS) {
                1 => vec![id],
                _ => threads(id).collect(),
            };
            for thread in threads {
                if thread != id && !sample.is_runnable {
                    let own = Stat::read(&format!("/proc/{id}/task/{thread}"));
                    sample.is_runnable = own.is_none_or(|stat| stat.is_runnable());
                }
                if let Some(ran) = run_time(id, thread) {
                    sample.threads.push((thread, ran));
                }
            }
            sample.memory += resident(id, &stat);
        }
        if sample.memory > memory_limit && self.0.len() > 1 {
            sample.memory = self.memory_counted_once();
        }
        sample
    }

    /// Each process's share of a page grows as others let go of it. Those that end while the shares
    /// are read would have that page counted again, so each is read twice and the lesser holds.
    fn memory_counted_once(&self) -> u64 {
        let shares = || Vec::from_iter(self.0.iter().map(|&id| self.share(id).unwrap_or(0)));
        zip(shares(), shares()).map(|(a, b)| a.min(b)).sum()
    }

    /// None for a process that has gone, or that lives in its parent's memory, as after `vfork`.
    fn share(&self, id: i32) -> Option<u64> {
        const KCMP_VM: i32 = 1;
        let stat = || Stat::read(&format!("/proc/{id}"));
        let parent = stat()?.field(PARENT) as i32;
        // SAFETY: takes no pointer.
        let order = unsafe { libc::syscall(libc::SYS_kcmp, id, parent, KCMP_VM, 0, 0) };
        if order == 0 && self.0.contains(&parent) {
            return None;
        }
        proportional_share(id).or_else(|| Some(resident(id, &stat()?)))
    }

    /// The size of the open files that are in no folder.
    pub fn nameless_bytes(&self) -> u64 {
        let open_files = |&id: &i32| entries((living_thread(id) + "/fd").as_ref());
        let sizes: HashMap<u64, u64> = (self.0.iter().flat_map(open_files))
            .filter_map(|fd| fs::metadata(fd.path()).ok())
            .filter(|file| file.is_file() && file.nlink() == 0)
            .map(|file| (file.ino(), file.len()))
            .collect();
        sizes.values().sum()
    }
}

/// The CPU time of one process with all its threads, which is exact and quick to ask for.
pub fn cpu_time(id: i32) -> Duration {
    // SAFETY: zeroes are a valid time, which stays if a call fails. Both pointers are to live values.
    let time = unsafe {
        let (mut clock, mut time) = (0, std::mem::zeroed());
        if libc::clock_getcpuclockid(id, &mut clock) == 0 {
            libc::clock_gettime(clock, &mut time);
        }
        time
    };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// The children of the calling process.
pub fn children() -> Vec<i32> {
    let us = u64::from(std::process::id());
    let is_ours =
        |id: &i32| Stat::read(&format!("/proc/{id}")).is_some_and(|stat| stat.field(PARENT) == us);
    numbered("/proc").filter(is_ours).collect()
}

/// How many processes and threads a user has.
pub fn tasks_of(user: u32) -> u64 {
    let folders = numbered("/proc").map(|id| format!("/proc/{id}"));
    let own = folders.filter(|folder| fs::metadata(folder).is_ok_and(|found| found.uid() == user));
    own.filter_map(|folder| Stat::read(&folder))
        .map(|stat| stat.field(THREADS))
        .sum()
}

struct Stat(String);

impl Stat {
    fn read(folder: &str) -> Option<Self> {
        let bytes = fs::read(format!("{folder}/stat")).ok()?;
        // The second field is a name of the program's own choosing, in brackets.
        let after_name = bytes.rsplit(|&byte| byte == b')').next()?;
        Some(Self(String::from_utf8_lossy(after_name).into_owned()))
    }

    fn is_runnable(&self) -> bool {
        self.0.trim_start().starts_with('R')
    }

    fn field(&self, number: usize) -> u64 {
        let text = self.0.split_ascii_whitespace().nth(number - 3);
        text.and_then(|text| text.parse().ok()).unwrap_or(0)
    }
}

fn run_time(id: i32, thread: i32) -> Option<Duration> {
    let text = fs::read_to_string(format!("/proc/{id}/task/{thread}/schedstat")).ok()?;
    Some(Duration::from_nanos(text.split(' ').next()?.parse().ok()?))
}

/// A process's resident bytes, those that it shares included.
fn resident(id: i32, stat: &Stat) -> u64 {
    let pages = match stat.field(RESIDENT_PAGES) {
        0 => Stat::read(&living_thread(id)).map_or(0, |stat| stat.field(RESIDENT_PAGES)),
        pages => pages,
    };
    pages * page_size() as u64
}

/// The same, with each shared page split among its users.
fn proportional_share(id: i32) -> Option<u64> {
    let text = fs::read_to_string(living_thread(id) + "/smaps_rollup").ok()?;
    let line = text.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

/// A process whose first thread has exited shows no memory or files of its own; the rest do.
fn living_thread(id: i32) -> String {
    format!("/proc/{id}/task/{}", threads(id).last().unwrap_or(id))
}

fn threads(id: i32) -> impl Iterator<Item = i32> {
    numbered(&format!("/proc/{id}/task"))
}
