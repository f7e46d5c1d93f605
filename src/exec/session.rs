//! Ends what a killed supervisor has left running.
//!
//! A supervisor leads a session, which a confined program cannot leave. The session's id cannot
//! be reused until the supervisor is reaped, so until then it finds no outsider.

use std::collections::HashSet;
use std::process::Child;

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::folder::numbered;

/// The largest process id on macOS and the BSDs, which have no `/proc` to list.
const LAST_ID: i32 = 99_999;

/// Waits for a supervisor. If it did not end in good order, kills its programs first.
pub fn wait(supervisor: &mut Child) {
    let id = Pid::from_child(supervisor);
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
    if let Ok(Some(ending)) = rustix::io::retry_on_intr(|| waitid(WaitId::Pid(id), options))
        && ending.exit_status() != Some(0)
    {
        kill_all(id.as_raw_pid());
    }
    _ = supervisor.wait();
}

/// A group is killed at a stroke, so no process escapes by forking.
fn kill_all(session: i32) {
    let mut killed = HashSet::new();
    while let Some(group) = groups(session).find(|group| !killed.contains(group)) {
        _ = kill_process_group(group, Signal::KILL);
        killed.insert(group);
    }
}

fn groups(session: i32) -> impl Iterator<Item = Pid> {
    let mut ids = Vec::from_iter(numbered("/proc"));
    if ids.is_empty() {
        ids.extend(1..=LAST_ID);
    }
    // SAFETY: neither takes a pointer. The wrappers in rustix cannot give a kernel thread's 0.
    let group = move |id| unsafe { (libc::getsid(id) == session).then(|| libc::getpgid(id)) };
    (ids.into_iter().filter_map(group))
        .filter(|&group| group > 1)
        .filter_map(Pid::from_raw)
}
