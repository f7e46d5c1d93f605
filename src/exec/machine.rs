//! Tells when a failure may be this machine's fault, and not the program's.
//!
//! The sandbox promises a program room for files, processes and so on. A machine that has less is
//! not at fault for that alone, or in a small container every wrong answer would be an error. The
//! run must also show a sign of that very shortage, unless next to nothing is left.

use std::io;
use std::path::Path;

use anyhow::anyhow;
use rustix::fs::{StatVfsMountFlags, statvfs};
use rustix::process::{Resource, getrlimit};

use super::job::{FILE_LIMIT, Job, OPEN_FILE_LIMIT, STACK_LIMIT, TASK_LIMIT};
use super::platform;
use super::result::{CannotStart, Limit, NotStarted, Status, Usage};

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;

/// With less room than this, compilers and runtimes fail in ways of their own, or hang.
const FEW_BYTES: u64 = 64 * KIB;
const FEW_FILES: u64 = 8;
const FEW_TASKS: u64 = 32;

/// What a run shows of its trouble.
struct Run<'a> {
    job: &'a Job,
    status: Status,
    usage: &'a Usage,
    /// In lower case.
    stderr: String,
}

impl Run<'_> {
    fn failed(&self) -> bool {
        self.status != Status::Exited(0)
    }

    fn says(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.stderr.contains(phrase))
    }

    /// A shell passes on its command's signal as a status.
    fn died_of(&self, signal: i32) -> bool {
        [Status::Signalled(signal), Status::Exited(128 + signal)].contains(&self.status)
    }
}

/// What this machine lacks, if that may explain a run. For a supervisor to ask, since it has the
/// limits that its programs get.
pub fn fault(job: &Job, status: Status, usage: &Usage, stderr: &[u8]) -> Option<String> {
    match status {
        Status::Exited(0) if stderr.is_empty() => return None,
        Status::Exited(_) | Status::Signalled(_) | Status::Exceeded(Limit::Wall) => {}
        Status::Exceeded(_) | Status::Stopped => return None,
    }
    let run = Run {
        job,
        status,
        usage,
        stderr: String::from_utf8_lossy(stderr).to_lowercase(),
    };
    let shortages = [
        space, execution, file_size, tasks, open_files, memory, stack, cpu_time,
    ];
    shortages.iter().find_map(|shortage| shortage(&run))
}

/// Whose fault it is that a job's program could not be started.
pub fn not_started(job: &Job, error: io::Error) -> NotStarted {
    let program = job.command.first().cloned().unwrap_or_default();
    let cause = error.to_string();
    let is_barred = is_noexec(Path::new(&program));
    NotStarted::Machine(match error.raw_os_error() {
        Some(libc::EACCES | libc::EPERM) if is_barred => match is_noexec(&job.folder) {
            true => NOEXEC.to_owned(),
            false => format!("{program} is on a file system that is mounted noexec"),
        },
        Some(libc::EAGAIN | libc::ENOMEM | libc::EMFILE | libc::ENFILE | libc::EIO) => {
            format!("cannot start a program: {:#}", explain(error))
        }
        None if error.kind() == io::ErrorKind::Other => {
            format!("cannot set up the sandbox: {cause}")
        }
        _ => return NotStarted::Program(CannotStart { program, cause }),
    })
}

/// Puts plainly the system's refusal to make a process or a thread.
pub fn explain(error: io::Error) -> anyhow::Error {
    match error.raw_os_error() {
        Some(libc::EAGAIN) => anyhow!("this machine allows no more processes {TASK_LIMITS}"),
        _ => error.into(),
    }
}

const NOEXEC: &str =
    "the temporary folder is mounted noexec; set TMPDIR to a folder where programs can run";
const TASK_LIMITS: &str = "(ulimit -u, or a container's limit)";

fn is_noexec(path: &Path) -> bool {
    #[cfg(target_os = "linux")]
    let noexec = StatVfsMountFlags::NOEXEC;
    // Elsewhere, `statvfs` has no such flag.
    #[cfg(not(target_os = "linux"))]
    let noexec = StatVfsMountFlags::empty();
    statvfs(path).is_ok_and(|found| found.f_flag.intersects(noexec))
}

fn space(run: &Run) -> Option<String> {
    const ADVICE: &str = "make room, or set TMPDIR to another folder";
    let found = statvfs(&run.job.folder).ok()?;
    // A file system with no fixed number of blocks or files has none, and none free.
    let bytes = (found.f_blocks > 0).then(|| found.f_bavail.saturating_mul(found.f_frsize));
    let files = (found.f_files > 0).then_some(found.f_favail);
    let (bytes, files) = (bytes.unwrap_or(u64::MAX), files.unwrap_or(u64::MAX));
    let is_short = bytes < FILE_LIMIT || files < OPEN_FILE_LIMIT;
    let is_full = is_short && run.says(&["no space left on device"])
        || run.failed() && (bytes < FEW_BYTES || files < FEW_FILES);
    let state = match is_full {
        true => "full",
        false if run.says(&["disk quota exceeded"]) => "over its quota",
        false => return None,
    };
    Some(format!("the temporary folder is {state}; {ADVICE}"))
}

fn execution(run: &Run) -> Option<String> {
    (run.says(&["permission denied", "failed to map segment"]) && is_noexec(&run.job.folder))
        .then(|| NOEXEC.to_owned())
}

fn file_size(run: &Run) -> Option<String> {
    let limit = limit_below(Resource::Fsize, FILE_LIMIT)?;
    let complains = run.says(&["file too large", "file size limit exceeded"]);
    (run.died_of(libc::SIGXFSZ) || complains).then(|| limits("a file", limit / KIB, "KiB", "f"))
}

fn tasks(run: &Run) -> Option<String> {
    let complains = run.says(&[
        "temporarily unavailable",
        "eagain",
        "fork",
        "new thread",
        "native thread",
        "os thread",
        "thread_create",
        "create thread",
    ]);
    if !complains && !run.failed() {
        return None;
    }
    let spare = platform::spare_tasks()?;
    (spare < if complains { TASK_LIMIT } else { FEW_TASKS }).then(|| {
        format!("this machine allows only {spare} more processes and threads {TASK_LIMITS}")
    })
}

fn open_files(run: &Run) -> Option<String> {
    let limit = limit_below(Resource::Nofile, OPEN_FILE_LIMIT)?;
    (run.says(&["too many open files"]))
        .then(|| format!("this machine allows only {limit} open files (ulimit -n)"))
}

/// Runtimes reserve far more address space than they use, so no such limit is known to be enough.
fn memory(run: &Run) -> Option<String> {
    let limit = |(resource, flag)| Some((limit_below(resource, u64::MAX)?, flag));
    let both = [(Resource::As, "v"), (Resource::Data, "d")].map(limit);
    let (limit, flag) = both.into_iter().flatten().min()?;
    let is_short = run.says(&["memory", "alloc", "reserve", "failed to map"])
        || limit < run.job.limits.memory && matches!(run.status, Status::Signalled(_));
    is_short.then(|| limits("a process", limit / MIB, "MiB of address space", flag))
}

fn stack(run: &Run) -> Option<String> {
    // macOS's hard limit is a few KiB short of ours, which is as good.
    let limit = limit_below(Resource::Stack, STACK_LIMIT - MIB)?;
    (run.died_of(libc::SIGSEGV) && run.usage.peak >= limit)
        .then(|| limits("the stack", limit / KIB, "KiB", "Hs"))
}

fn cpu_time(run: &Run) -> Option<String> {
    let limit = limit_below(Resource::Cpu, u64::MAX)?;
    let was_killed = run.died_of(libc::SIGKILL) || run.died_of(libc::SIGXCPU);
    // The kernel enforces the limit by a coarser clock than it reports.
    (was_killed && run.usage.cpu.as_secs_f64() >= 0.5 * limit as f64)
        .then(|| limits("a process", limit, "s of CPU time", "t"))
}

fn limits(what: &str, amount: u64, unit: &str, flag: &str) -> String {
    format!("this machine limits {what} to {amount} {unit} (ulimit -{flag})")
}

fn limit_below(resource: Resource, promised: u64) -> Option<u64> {
    let most = getrlimit(resource).maximum;
    most.filter(|&limit| limit < promised)
}
