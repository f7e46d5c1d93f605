//! seccomp: the system calls by which a program could get around Landlock or the limits.
//!
//! Installing a filter costs as much as a small program, so a supervisor takes the filters on itself
//! once and its programs inherit them.

use std::collections::BTreeMap;
use std::env::consts::ARCH;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use anyhow::Result;
use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen as Width, SeccompCmpOp as Op, SeccompCondition,
    SeccompFilter, SeccompRule,
};

use crate::exec::checked;

/// `cachestat`, of Linux 6.5. Later calls are refused unseen, as an older kernel would refuse
/// them; so are those of the x32 interface, whose numbers are higher still.
const LAST_REVIEWED: u32 = 451;

/// Stands for the program's process id in a filter that is completed in the child.
const OWN_ID: u32 = 0x7fff_fffe;

const FORBIDDEN: &[c_long] = &[
    // The network, and local servers.
    SYS_socket,
    SYS_connect,
    SYS_bind,
    // A file that is sent over a pair of sockets lives on where no limit sees it.
    SYS_sendmsg,
    SYS_sendmmsg,
    // What Landlock does not guard of a file. A filter sees no path, so this is for all files.
    SYS_fchown,
    SYS_fchownat,
    SYS_setxattr,
    SYS_lsetxattr,
    SYS_fsetxattr,
    SYS_removexattr,
    SYS_lremovexattr,
    SYS_fremovexattr,
    SYS_inotify_add_watch,
    SYS_fanotify_init,
    // What outlives a process, or is shared with outsiders.
    SYS_shmget,
    SYS_shmat,
    SYS_shmctl,
    SYS_semget,
    SYS_semop,
    SYS_semtimedop,
    SYS_semctl,
    SYS_msgget,
    SYS_msgsnd,
    SYS_msgrcv,
    SYS_msgctl,
    SYS_mq_open,
    SYS_mq_unlink,
    SYS_add_key,
    SYS_request_key,
    SYS_keyctl,
    SYS_syslog,
    // Other processes, and ways out of the process group.
    SYS_ptrace,
    SYS_process_vm_readv,
    SYS_process_vm_writev,
    SYS_ioprio_set,
    SYS_migrate_pages,
    SYS_move_pages,
    SYS_setsid,
    SYS_unshare,
    SYS_setns,
    // The kernel's own instruments.
    SYS_bpf,
    SYS_perf_event_open,
    SYS_userfaultfd,
];

#[cfg(target_arch = "x86_64")]
const FORBIDDEN_OLD: &[c_long] = &[SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat];
#[cfg(not(target_arch = "x86_64"))]
const FORBIDDEN_OLD: &[c_long] = &[];

/// Calls that the supervisor makes in a program's place, if the file is the program's own.
const RELAYED: &[c_long] = &[
    SYS_utimensat,
    SYS_fchmod,
    SYS_fchmodat,
    #[cfg(target_arch = "x86_64")]
    SYS_chmod,
];

/// Calls that runtimes do without when they are told that the kernel lacks them.
const ABSENT: &[c_long] = &[
    // A filter cannot see what these ask for.
    SYS_clone3,
    SYS_io_uring_setup,
    SYS_io_uring_enter,
    SYS_io_uring_register,
    // Memory that is not counted, and handles on other processes.
    SYS_memfd_create,
    SYS_memfd_secret,
    SYS_pidfd_open,
    SYS_pidfd_getfd,
    SYS_pidfd_send_signal,
];

/// Calls that tools do without when they are told that the file system lacks them.
const UNSUPPORTED: &[c_long] = &[
    // It can reserve space beyond a file's size, where no limit sees it.
    SYS_fallocate,
    // Landlock does not guard a hidden file's attributes.
    SYS_getxattr,
    SYS_lgetxattr,
    SYS_listxattr,
    SYS_llistxattr,
];

/// The filters that a supervisor has taken on.
pub struct Filter {
    /// The secret, passed as a spare argument, with which a new child may start its own group
    /// and the supervisor may change a file for it. A program cannot read its filters, so can do neither.
    pub key: u64,
    /// Where the calls that `requests.rs` answers are heard of.
    pub listener: Option<OwnedFd>,
    /// For each child to add, where Landlock cannot keep signals in.
    signals: Option<BpfProgram>,
}

impl Filter {
    /// Filters the supervisor. None if the kernel or the architecture does not allow it.
    pub fn install(guard_signals: bool) -> Option<Self> {
        let key = getrandom::u64().ok()?;
        let listener = listen(key).ok();
        if listener.is_none() {
            // Some containers have a listener of their own, and there can be only one.
            seccompiler::apply_filter(&compile(each_if(RELAYED, &[]), EPERM).ok()?).ok()?;
        }
        for program in programs(key).ok()? {
            seccompiler::apply_filter(&program).ok()?;
        }
        let signals = guard_signals.then(signal_program).transpose().ok()?;
        Some(Self {
            key,
            listener,
            signals,
        })
    }

    /// Completes the filtering of the calling child. Allocates nothing.
    pub fn enter(&mut self) -> io::Result<()> {
        let Some(template) = &self.signals else {
            return Ok(());
        };
        let mut room: [_; 256] = std::array::from_fn(|_| statement(0, 0));
        let program = (room.get_mut(..template.len())).ok_or(io::ErrorKind::InvalidInput)?;
        program.clone_from_slice(template);
        for step in program.iter_mut().filter(|step| step.k == OWN_ID) {
            step.k = std::process::id();
        }
        seccompiler::apply_filter(program).map_err(|_| io::Error::last_os_error())
    }
}

/// That the argument with this index compares so with a value.
type Test = (u8, Width, Op, u64);

/// A call, which is refused if all these tests hold. It may have several rules.
type Rule = (c_long, Vec<Test>);

fn programs(key: u64) -> Result<Vec<BpfProgram>> {
    const F_SETOWN_EX: u32 = 15;
    const LISTENER: u32 = SECCOMP_FILTER_FLAG_NEW_LISTENER as u32;
    let masked = |index, mask: u32, bits| test(index, Op::MaskedEq(mask.into()), bits);
    let forbidden_if = [
        (SYS_setpgid, (2, Width::Qword, Op::Ne, key)),
        (SYS_prlimit64, test(0, Op::Ne, 0)),
        (SYS_sched_setaffinity, test(0, Op::Ne, 0)),
        (SYS_sched_setscheduler, test(0, Op::Ne, 0)),
        (SYS_sched_setparam, test(0, Op::Ne, 0)),
        (SYS_sched_setattr, test(0, Op::Ne, 0)),
        (SYS_setpriority, test(0, Op::Ne, PRIO_PROCESS as _)),
        (SYS_setpriority, test(1, Op::Ne, 0)),
        // One of a pair of datagram sockets can still send to any address.
        (SYS_socketpair, test(0, Op::Ne, AF_UNIX as _)),
        (SYS_socketpair, masked(1, 0xf, SOCK_DGRAM as _)),
        (SYS_socketpair, masked(1, 0xf, SOCK_RAW as _)),
        // These send signals, or hold up whoever else opens a file.
        (SYS_fcntl, test(1, Op::Eq, F_SETOWN as _)),
        (SYS_fcntl, test(1, Op::Eq, F_SETOWN_EX)),
        (SYS_fcntl, test(1, Op::Eq, F_SETLEASE as _)),
        // A listener of the program's own could allow what ours is there to hear.
        (SYS_seccomp, masked(1, LISTENER, LISTENER)),
        // A process that cannot be dumped cannot be measured either.
        (SYS_prctl, test(0, Op::Eq, PR_SET_DUMPABLE as _)),
        (SYS_clone, masked(0, CLONE_NEWUSER as _, CLONE_NEWUSER as _)),
    ];
    let mut forbidden = each_if(&[FORBIDDEN, FORBIDDEN_OLD].concat(), &[]);
    forbidden.extend(forbidden_if.map(|(call, test)| (call, vec![test])));

    let harmless = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];
    // These work only on the listener, which no program has.
    let listening = [SECCOMP_IOCTL_NOTIF_RECV, SECCOMP_IOCTL_NOTIF_SEND];
    let allowed = harmless.into_iter().chain(listening);
    let is_other = allowed.map(|request| test(1, Op::Ne, request as u32));
    Ok(vec![
        compile(forbidden, EPERM)?,
        compile(each_if(ABSENT, &[]), ENOSYS)?,
        compile(vec![(SYS_ioctl, is_other.collect())], ENOTTY)?,
        compile(each_if(UNSUPPORTED, &[]), EOPNOTSUPP)?,
        ceiling(),
    ])
}

/// Has these reported on the descriptor that is given back: each relayed call that lacks the key,
/// and each new action for SIGCHLD.
fn listen(key: u64) -> Result<OwnedFd> {
    let mut rules = each_if(RELAYED, &[(4, Width::Qword, Op::Ne, key)]);
    let (is_child, has_action) = (test(0, Op::Eq, SIGCHLD as _), (1, Width::Qword, Op::Ne, 0));
    rules.push((SYS_rt_sigaction, vec![is_child, has_action]));
    // seccompiler has no such action, so it takes the place of a refusal.
    let mut program = compile(rules, EPERM)?;
    let refusal = statement(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM as u32);
    for step in program.iter_mut().filter(|step| **step == refusal) {
        step.k = SECCOMP_RET_USER_NOTIF;
    }
    let program = sock_fprog {
        len: program.len().try_into()?,
        filter: program.as_mut_ptr().cast(),
    };
    let flags = SECCOMP_FILTER_FLAG_NEW_LISTENER;
    // SAFETY: the steps are alive and have the kernel's layout, and the descriptor is a new one.
    unsafe {
        let fd = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
        Ok(OwnedFd::from_raw_fd(checked(fd)? as c_int))
    }
}

/// Lets a signal go only to the whole group or to the first process.
fn signal_program() -> Result<BpfProgram> {
    let plain = [SYS_kill, SYS_tkill, SYS_tgkill];
    let calls = [&plain[..], &[SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo]].concat();
    let is_other = [test(0, Op::Ne, 0), test(0, Op::Ne, OWN_ID)];
    compile(each_if(&calls, &is_other), EPERM)
}

/// Refuses every call past [`LAST_REVIEWED`], which seccompiler has no way to say.
fn ceiling() -> BpfProgram {
    let load_number = statement(BPF_LD | BPF_W | BPF_ABS, 0);
    let mut unless_above_skip = statement(BPF_JMP | BPF_JGT | BPF_K, LAST_REVIEWED);
    unless_above_skip.jf = 1;
    let refuse = statement(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS as u32);
    let allow = statement(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    vec![load_number, unless_above_skip, refuse, allow]
}

fn statement(code: u32, k: u32) -> seccompiler::sock_filter {
    let (code, jt, jf) = (code as u16, 0, 0);
    seccompiler::sock_filter { code, jt, jf, k }
}

/// A test of an argument that is an `int`.
fn test(index: u8, op: Op, value: u32) -> Test {
    (index, Width::Dword, op, value.into())
}

/// The same rule for each of these calls.
fn each_if(calls: &[c_long], tests: &[Test]) -> Vec<Rule> {
    calls.iter().map(|&call| (call, tests.to_vec())).collect()
}

/// A filter that fails the refused calls with `error`, and kills at any call of a foreign
/// architecture.
fn compile(rules: Vec<Rule>, error: c_int) -> Result<BpfProgram> {
    let mut by_call = BTreeMap::<_, Vec<_>>::new();
    for (call, tests) in rules {
        let condition = |(index, width, op, value)| SeccompCondition::new(index, width, op, value);
        let tests: Vec<_> = tests.into_iter().map(condition).collect::<Result<_, _>>()?;
        // To seccompiler, a call that is always refused has no rules.
        let rule = (!tests.is_empty()).then(|| SeccompRule::new(tests));
        by_call.entry(call).or_default().extend(rule.transpose()?);
    }
    let (allow, refuse) = (SeccompAction::Allow, SeccompAction::Errno(error as u32));
    Ok(SeccompFilter::new(by_call, allow, refuse, ARCH.try_into()?)?.try_into()?)
}
