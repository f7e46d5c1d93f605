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

use crate::exec::errno::checked;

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
    key: u64,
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
            seccompiler::apply_filter(&compile(always(RELAYED), EPERM).ok()?).ok()?;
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

    /// The secret, passed as a spare argument, with which a new child may start its own group
    /// and the supervisor may change a file for it. A program cannot read its filters, so can do neither.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Completes the filtering of the calling child. Allocates nothing.
    pub fn enter(&mut self) -> io::Result<()> {
        let Some(template) = &self.signals else {
            return Ok(());
        };
        let mut program: [_; 256] = std::array::from_fn(|_| statement(0, 0));
        let program = program
            .get_mut(..template.len())
            .ok_or(io::ErrorKind::InvalidInput)?;
        program.clone_from_slice(template);
        for step in program.iter_mut().filter(|step| step.k == OWN_ID) {
            step.k = std::process::id();
        }
        seccompiler::apply_filter(program).map_err(|_| io::Error::last_os_error())
    }
}

/// That an argument, taken as an `int`, compares so with a value.
type Test = (u8, Op, u64);

/// A call is refused if all the tests of any one of its rules hold, or if it has no rules.
type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

fn programs(key: u64) -> Result<Vec<BpfProgram>> {
    const F_SETOWN_EX: c_int = 15;
    const LISTENER: u64 = SECCOMP_FILTER_FLAG_NEW_LISTENER;
    const NEW_NAMESPACE: u64 = CLONE_NEWUSER as u64;
    let is = |argument: u8, value: c_int| (argument, Op::Eq, value as u64);
    let is_not = |argument: u8, value: c_int| (argument, Op::Ne, value as u64);
    let socket_kind = |kind: c_int| (1, Op::MaskedEq(0xf), kind as u64);

    let mut forbidden = always(FORBIDDEN.iter().chain(FORBIDDEN_OLD));
    let keyless = SeccompCondition::new(2, Width::Qword, Op::Ne, key)?;
    forbidden.insert(SYS_setpgid, vec![SeccompRule::new(vec![keyless])?]);
    for call in [
        SYS_prlimit64,
        SYS_sched_setaffinity,
        SYS_sched_setscheduler,
        SYS_sched_setparam,
        SYS_sched_setattr,
    ] {
        forbidden.insert(call, any_of([is_not(0, 0)])?);
    }
    forbidden.extend([
        (
            SYS_setpriority,
            any_of([is_not(0, PRIO_PROCESS as c_int), is_not(1, 0)])?,
        ),
        // One of a pair of datagram sockets can still send to any address.
        (
            SYS_socketpair,
            any_of([
                is_not(0, AF_UNIX),
                socket_kind(SOCK_DGRAM),
                socket_kind(SOCK_RAW),
            ])?,
        ),
        // These send signals, or hold up whoever else opens a file.
        (
            SYS_fcntl,
            any_of([F_SETOWN, F_SETOWN_EX, F_SETLEASE].map(|command| is(1, command)))?,
        ),
        // A listener of the program's own could allow what ours is there to hear.
        (
            SYS_seccomp,
            any_of([(1, Op::MaskedEq(LISTENER), LISTENER)])?,
        ),
        // A process that cannot be dumped cannot be measured either.
        (SYS_prctl, any_of([is(0, PR_SET_DUMPABLE)])?),
        (
            SYS_clone,
            any_of([(0, Op::MaskedEq(NEW_NAMESPACE), NEW_NAMESPACE)])?,
        ),
    ]);

    let harmless = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];
    // These work only on the listener, which no program has.
    let listening = [SECCOMP_IOCTL_NOTIF_RECV, SECCOMP_IOCTL_NOTIF_SEND];
    let allowed = harmless.into_iter().chain(listening);
    let other_control = all_of(allowed.map(|request| (1, Op::Ne, u64::from(request as u32))))?;
    Ok(vec![
        compile(forbidden, EPERM)?,
        compile(always(ABSENT), ENOSYS)?,
        compile([(SYS_ioctl, other_control)].into(), ENOTTY)?,
        compile(always(UNSUPPORTED), EOPNOTSUPP)?,
        ceiling(),
    ])
}

/// Has these reported on the descriptor that is given back: each relayed call that lacks the key,
/// and each new action for SIGCHLD.
fn listen(key: u64) -> Result<OwnedFd> {
    let keyless = SeccompCondition::new(4, Width::Qword, Op::Ne, key)?;
    let keyless = vec![SeccompRule::new(vec![keyless])?];
    let mut rules = Rules::from_iter(RELAYED.iter().map(|&call| (call, keyless.clone())));
    let new_action = SeccompRule::new(vec![
        SeccompCondition::new(0, Width::Dword, Op::Eq, SIGCHLD as u64)?,
        SeccompCondition::new(1, Width::Qword, Op::Ne, 0)?,
    ])?;
    rules.insert(SYS_rt_sigaction, vec![new_action]);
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
    // SAFETY: the steps are alive and have the kernel's layout, and the descriptor is a new one.
    unsafe {
        let fd = syscall(
            SYS_seccomp,
            SECCOMP_SET_MODE_FILTER,
            SECCOMP_FILTER_FLAG_NEW_LISTENER,
            &raw const program,
        );
        Ok(OwnedFd::from_raw_fd(checked(fd)? as c_int))
    }
}

/// Lets a signal go only to the whole group or to the first process.
fn signal_program() -> Result<BpfProgram> {
    let mut rules = Rules::new();
    for call in [
        SYS_kill,
        SYS_tkill,
        SYS_tgkill,
        SYS_rt_sigqueueinfo,
        SYS_rt_tgsigqueueinfo,
    ] {
        rules.insert(call, all_of([(0, Op::Ne, 0), (0, Op::Ne, OWN_ID.into())])?);
    }
    compile(rules, EPERM)
}

/// Refuses every call past [`LAST_REVIEWED`], which seccompiler has no way to say.
fn ceiling() -> BpfProgram {
    let load_number = statement(BPF_LD | BPF_W | BPF_ABS, 0);
    let mut unless_above_skip = statement(BPF_JMP | BPF_JGT | BPF_K, LAST_REVIEWED);
    unless_above_skip.jf = 1;
    let refuse = statement(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS as u32);
    vec![
        load_number,
        unless_above_skip,
        refuse,
        statement(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    ]
}

fn statement(code: u32, k: u32) -> seccompiler::sock_filter {
    seccompiler::sock_filter {
        code: code as u16,
        jt: 0,
        jf: 0,
        k,
    }
}

fn always<'a>(calls: impl IntoIterator<Item = &'a c_long>) -> Rules {
    calls.into_iter().map(|&call| (call, Vec::new())).collect()
}

fn all_of(tests: impl IntoIterator<Item = Test>) -> Result<Vec<SeccompRule>> {
    let condition =
        |(argument, op, value)| SeccompCondition::new(argument, Width::Dword, op, value);
    let conditions = tests.into_iter().map(condition).collect::<Result<_, _>>()?;
    Ok(vec![SeccompRule::new(conditions)?])
}

fn any_of(tests: impl IntoIterator<Item = Test>) -> Result<Vec<SeccompRule>> {
    let rules = tests.into_iter().map(|test| all_of([test]));
    Ok(rules.collect::<Result<Vec<_>>>()?.concat())
}

/// A filter that fails the refused calls with `error`, and kills at any call of a foreign
/// architecture.
fn compile(rules: Rules, error: c_int) -> Result<BpfProgram> {
    let refuse = SeccompAction::Errno(error as u32);
    Ok(SeccompFilter::new(rules, SeccompAction::Allow, refuse, ARCH.try_into()?)?.try_into()?)
}
