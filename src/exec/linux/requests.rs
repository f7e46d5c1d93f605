//! Answers the system calls that seccomp cannot judge, since it sees no path and no memory.
//!
//! Landlock guards neither a file's times nor its mode. So the supervisor opens the file, sees that
//! it is in the program's folder, and makes the call on that descriptor. The program's own call
//! never goes through, so changing its arguments meanwhile gains nothing.

use std::ffi::{CStr, CString};
use std::fs::{self, File};
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::{io, mem};

use libc::{SECCOMP_IOCTL_NOTIF_RECV, SECCOMP_IOCTL_NOTIF_SEND, ioctl};
use rustix::fs::{CWD, Mode, OFlags, ResolveFlags, openat, openat2};

use crate::exec::checked;

/// Carries out or refuses the call that waits at `listener`. `key` gets our own past the filter.
pub fn answer(listener: BorrowedFd, folder: &Path, key: u64) {
    let listener = listener.as_raw_fd();
    // SAFETY: zeroes are a valid notification, and the request writes one through the pointer.
    let heard = unsafe {
        let mut call: libc::seccomp_notif = mem::zeroed();
        checked(ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &raw mut call)).map(|_| call)
    };
    // The caller may have been killed since.
    let Ok(call) = heard else { return };
    let (thread, [a, b, c, d, ..]) = (call.pid, call.data.args);
    let caller = Caller {
        thread,
        folder,
        key,
    };
    let mut flags = 0;
    let result = match call.data.nr.into() {
        libc::SYS_utimensat => caller.set_times((a, b), c, d),
        libc::SYS_fchmodat => caller.set_mode((a, b), c),
        libc::SYS_fchmod => caller.set_mode((a, 0), b),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_chmod => caller.set_mode((libc::AT_FDCWD as u64, a), b),
        // The kernel would forget the CPU time of its children, so the call is made to do nothing.
        _ if caller.disowns_children(b) => Ok(()),
        _ => {
            flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32;
            Ok(())
        }
    };
    let mut response = libc::seccomp_notif_resp {
        id: call.id,
        val: 0,
        error: result.map_or_else(|error| -error.raw_os_error().unwrap_or(libc::EPERM), |()| 0),
        flags,
    };
    // SAFETY: the request reads one response through the pointer.
    unsafe { ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &raw mut response) };
}

struct Caller<'a> {
    thread: u32,
    folder: &'a Path,
    key: u64,
}

/// A descriptor, and the address of a path from there, which may be null.
type Named = (u64, u64);

impl Caller<'_> {
    /// Whether a new action for SIGCHLD ignores it, or has `SA_NOCLDWAIT`.
    fn disowns_children(&self, action_at: u64) -> bool {
        // The kernel's `sigaction` starts with these two.
        let word = |offset| self.read(action_at.wrapping_add(offset));
        let [handler, flags] = [0, 8].map(|offset| word(offset).map_or(0, u64::from_ne_bytes));
        handler == libc::SIG_IGN as u64 || flags & libc::SA_NOCLDWAIT as u64 != 0
    }

    fn set_times(&self, file: Named, times_at: u64, flags: u64) -> io::Result<()> {
        let times: [u8; 2 * size_of::<libc::timespec>()] = self.read(times_at)?;
        // The folder itself may serve the next case, so it takes no time but the present.
        let (_file, link) = self.own_file(file, flags, times_at == 0)?;
        let address = (times_at != 0).then_some(times.as_ptr() as u64);
        self.call(libc::SYS_utimensat, &link, address.unwrap_or(0))
    }

    fn set_mode(&self, file: Named, mode: u64) -> io::Result<()> {
        let (_file, link) = self.own_file(file, 0, false)?;
        self.call(libc::SYS_fchmodat, &link, mode & 0o777)
    }

    fn call(&self, number: libc::c_long, path: &CStr, argument: u64) -> io::Result<()> {
        let (here, path) = (libc::AT_FDCWD, path.as_ptr());
        // SAFETY: the path is a C string, and the argument is a mode, null, or the address of two
        // live `timespec`s. The kernel ignores the fifth argument; the filter does not.
        checked(unsafe { libc::syscall(number, here, path, argument, 0, self.key) }).map(drop)
    }

    /// A file in the program's folder, and a path that means it for as long as it stays open.
    fn own_file(
        &self,
        (base, path_at): Named,
        flags: u64,
        may_be_folder: bool,
    ) -> io::Result<(OwnedFd, CString)> {
        let path: [u8; libc::PATH_MAX as usize] = self.read(path_at)?;
        let path = CStr::from_bytes_until_nul(&path).map_err(io::Error::other)?;
        let file = open(self.thread, base as i32, path, flags as i32)?;
        let link = format!("/proc/self/fd/{}", file.as_raw_fd());
        let place = fs::read_link(&link)?;
        if !place.starts_with(self.folder) || place == self.folder && !may_be_folder {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        Ok((file, CString::new(link)?))
    }

    /// The program's memory at an address, with zeroes for a null one and past its end.
    fn read<const N: usize>(&self, address: u64) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        if address != 0 {
            File::open(format!("/proc/{}/mem", self.thread))?.read_at(&mut bytes, address)?;
        }
        Ok(bytes)
    }
}

/// The file that a thread means by a descriptor and a path from there, which may be empty.
fn open(thread: u32, base: i32, path: &CStr, flags: i32) -> io::Result<OwnedFd> {
    let base = match base {
        libc::AT_FDCWD => format!("/proc/{thread}/cwd"),
        fd => format!("/proc/{thread}/fd/{fd}"),
    };
    let mut how = OFlags::PATH | OFlags::CLOEXEC;
    let base = openat(CWD, base, how, Mode::empty())?;
    if path.is_empty() {
        return Ok(base);
    }
    how.set(OFlags::NOFOLLOW, flags & libc::AT_SYMLINK_NOFOLLOW != 0);
    // The supervisor can follow other processes' links in `/proc`, which the program may not.
    let resolving = ResolveFlags::NO_MAGICLINKS;
    Ok(openat2(base, path, how, Mode::empty(), resolving)?)
}
