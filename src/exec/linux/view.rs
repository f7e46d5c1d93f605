//! A mount namespace in which only what programs may read exists.
//!
//! Landlock stops a file from being opened, but not from being found and measured. So a supervisor
//! moves to an empty root once, and mounts each path there when a program first needs it.

use std::fs::{self, File};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Component, Path, PathBuf};

use rustix::fs::{AtFlags, CWD, FileType, Stat, lstat, readlinkat, statat, symlinkat, unlinkat};
use rustix::mount::{
    FsMountFlags, FsOpenFlags, MountAttrFlags, MountPropagationFlags, MoveMountFlags,
    OpenTreeFlags, fsconfig_create, fsmount, fsopen, mount_change, move_mount, open_tree,
};
use rustix::process::{chroot, fchdir, getegid, geteuid};

use super::landlock::DEVICES;
use crate::exec::job::Job;

const LINKS: [(&str, &str); 4] = [
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "/proc/self/fd/0"),
    ("/dev/stdout", "/proc/self/fd/1"),
    ("/dev/stderr", "/proc/self/fd/2"),
];

/// Set to 0, it makes the judge act as where namespaces are refused.
const SWITCH: &str = "JUDGE_NAMESPACE";

pub struct View {
    /// The machine's own root, which only the supervisor can still reach.
    machine: File,
    /// The view's own `/dev`, even if the machine's comes to be mounted over it.
    devices: File,
}

impl View {
    /// Moves the calling process into an empty view. None if the kernel refuses it a namespace.
    /// After an error the process is fit for nothing, since it cannot go back.
    pub fn enter() -> io::Result<Option<Self>> {
        let (user, group) = (geteuid().as_raw(), getegid().as_raw());
        let is_wanted = std::env::var_os(SWITCH).is_none_or(|value| value != "0");
        // SAFETY: takes no pointer, and a supervisor has no other thread.
        let unshare = |flags| is_wanted && unsafe { libc::unshare(flags) } == 0;
        if !unshare(libc::CLONE_NEWNS) {
            if !unshare(libc::CLONE_NEWUSER | libc::CLONE_NEWNS) {
                return Ok(None);
            }
            fs::write("/proc/self/setgroups", "deny")?;
            fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
            fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
        }
        // Otherwise the mounts would spread to the machine.
        let private = MountPropagationFlags::PRIVATE | MountPropagationFlags::REC;
        mount_change("/", private)?;
        let machine = File::open("/")?;
        let memory = fsopen("tmpfs", FsOpenFlags::FSOPEN_CLOEXEC)?;
        fsconfig_create(&memory)?;
        let flags = FsMountFlags::FSMOUNT_CLOEXEC;
        let root = fsmount(memory, flags, MountAttrFlags::empty())?;
        attach(&root, Path::new("/"))?;
        fchdir(root)?;
        chroot(".")?;

        fs::create_dir("/dev")?;
        let devices = File::open("/dev")?;
        let view = Self { machine, devices };
        for path in ["/proc", "/sys"].into_iter().chain(DEVICES) {
            view.show(path.as_ref())?;
        }
        for (link, target) in LINKS {
            symlink(target, link)?;
        }
        Ok(Some(view))
    }

    /// Adds what a job needs. Nothing is taken away, since unmounting takes milliseconds.
    pub fn prepare(&self, job: &Job) -> io::Result<()> {
        _ = unlinkat(&self.devices, "shm", AtFlags::empty());
        // All of the judge's folders come with one mount. Their names cannot be listed or guessed.
        self.show(job.folder.parent().unwrap_or(&job.folder))?;
        for path in &job.readable.paths {
            self.show(path)?;
        }
        (job.readable.ways.iter()).for_each(|way| _ = self.make_way(way));
        // Shared memory is then private, counted and removed as the program's other files are.
        // This fails only if the temporary folder or the contest is itself in `/dev/shm`.
        _ = symlinkat(&job.folder, &self.devices, "shm");
        Ok(())
    }

    /// Mounts a path that has no links in it, unless it is there already or does not exist.
    fn show(&self, path: &Path) -> io::Result<()> {
        let is_shown = |real: &Stat| {
            lstat(path).is_ok_and(|own| (own.st_dev, own.st_ino) == (real.st_dev, real.st_ino))
        };
        if self.find(path).is_none_or(|real| is_shown(&real)) {
            return Ok(());
        }
        if !self.make_way(path).exists() {
            File::create_new(path)?;
        }
        let copy = OpenTreeFlags::OPEN_TREE_CLONE
            | OpenTreeFlags::OPEN_TREE_CLOEXEC
            | OpenTreeFlags::AT_RECURSIVE;
        attach(&open_tree(&self.machine, from_root(path), copy)?, path)
    }

    /// Copies the links on a path, and makes its folders, empty. Gives the place that it leads to.
    fn make_way(&self, path: &Path) -> PathBuf {
        let mut place = PathBuf::new();
        for part in path.components() {
            if part == Component::ParentDir {
                place.pop();
                continue;
            }
            place.push(part);
            // Whatever is there already stays as it is.
            if let Ok(target) = readlinkat(&self.machine, from_root(&place), []) {
                let target = Path::new(std::ffi::OsStr::from_bytes(target.as_bytes()));
                _ = symlink(target, &place);
                place = self.make_way(&place.with_file_name(target));
            } else if (self.find(&place))
                .is_some_and(|real| FileType::from_raw_mode(real.st_mode).is_dir())
            {
                _ = fs::create_dir(&place);
            }
        }
        place
    }

    fn find(&self, path: &Path) -> Option<Stat> {
        statat(&self.machine, from_root(path), AtFlags::SYMLINK_NOFOLLOW).ok()
    }
}

fn from_root(path: &Path) -> &Path {
    path.strip_prefix("/").unwrap_or(path)
}

fn attach(mount: &OwnedFd, place: &Path) -> io::Result<()> {
    let whole = MoveMountFlags::MOVE_MOUNT_F_EMPTY_PATH;
    Ok(move_mount(mount, "", CWD, place, whole)?)
}
