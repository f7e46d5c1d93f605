//! Works out how many more processes and threads this machine lets us start.

use std::fs;
use std::path::Path;

use rustix::process::{Resource, getrlimit, getuid};

use super::procfs;
use crate::exec::job::TASK_LIMIT;

/// The room under the user's limit and under those of our control groups. None if there is plenty.
pub fn spare_tasks() -> Option<u64> {
    let memberships = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let in_groups = spare_in_groups(Path::new("/sys/fs/cgroup"), &memberships);
    spare_for_user().into_iter().chain(in_groups).min()
}

fn spare_for_user() -> Option<u64> {
    let user = getuid();
    // The kernel does not hold root to this limit.
    let limit = (getrlimit(Resource::Nproc).current).filter(|_| !user.is_root())?;
    // Counting a user's tasks is slow, and needless if there is room for the whole machine's.
    if all_tasks().is_some_and(|all| all + TASK_LIMIT <= limit) {
        return None;
    }
    Some(limit.saturating_sub(procfs::tasks_of(user.as_raw())))
}

/// The number after the slash in a line such as `0.20 0.18 0.12 1/80 11206`.
fn all_tasks() -> Option<u64> {
    let line = fs::read_to_string("/proc/loadavg").ok()?;
    line.split_once('/')?.1.split(' ').next()?.parse().ok()
}

/// Each line of `memberships` is `ID:CONTROLLERS:PATH`, with no controllers in version 2.
fn spare_in_groups(mount: &Path, memberships: &str) -> Option<u64> {
    let groups = memberships.lines().filter_map(|line| {
        let (controllers, path) = line.split_once(':')?.1.split_once(":/")?;
        matches!(controllers, "" | "pids").then(|| mount.join(controllers).join(path))
    });
    let number = |path| fs::read_to_string(path).ok()?.trim().parse::<u64>().ok();
    let spare = |group: &Path| {
        Some(number(group.join("pids.max"))?.saturating_sub(number(group.join("pids.current"))?))
    };
    let groups = Vec::from_iter(groups);
    let above = groups.iter().flat_map(|group| group.ancestors());
    (above.filter(|it| it.starts_with(mount)).filter_map(spare)).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_control_group_above_us_counts() {
        let mount = tempfile::tempdir().unwrap();
        for (group, most, now) in [
            ("a", "50", "45"),
            ("a/b", "20", "3"),
            ("c", "max", "9"),
            ("pids", "8", "1"),
        ] {
            let folder = mount.path().join(group);
            fs::create_dir(&folder).unwrap();
            fs::write(folder.join("pids.max"), format!("{most}\n")).unwrap();
            fs::write(folder.join("pids.current"), format!("{now}\n")).unwrap();
        }
        let spare = |memberships| spare_in_groups(mount.path(), memberships);
        assert_eq!(spare("0::/a/b\n"), Some(5));
        assert_eq!(spare("0::/c\n"), None);
        assert_eq!(spare("8:pids:/docker/1\n1:cpu:/a\n"), Some(7));
    }
}
