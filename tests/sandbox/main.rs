//! Each promise of the sandbox, shown by a small program that succeeds without it.
//!
//! The programs touch only what the test set up. Run as root, every test is repeated as an
//! ordinary user.

#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;

#[cfg(not(feature = "portable"))]
mod confinement;
mod fallback;
mod leftovers;
#[cfg(not(feature = "portable"))]
mod limits;
mod machine;
#[cfg(not(feature = "portable"))]
mod setters;
#[cfg(not(feature = "portable"))]
mod shared;
#[cfg(not(feature = "portable"))]
mod view;

use std::fs;
use std::os::unix::fs::{MetadataExt, lchown};
use std::os::unix::process::CommandExt;
use std::process::Command;

use serde_json::Value;

use common::{Folder, JUDGE, finish};

const NOBODY: u32 = 65534;

/// A contest whose one case wants 42, and the user who judges it.
struct Stage {
    folder: Folder,
    user: Option<u32>,
    env: Vec<(&'static str, &'static str)>,
}

/// One stage for the current user, and one for an ordinary user if that is root.
fn stages(settings: &str) -> Vec<Stage> {
    let is_root = fs::metadata("/proc/self").unwrap().uid() == 0;
    let users = [None].into_iter().chain(is_root.then_some(Some(NOBODY)));
    let stage = |user| {
        let folder = Folder::new();
        folder.challenge(settings, "", "42\n");
        folder.write("home/.secret", "secret");
        fs::create_dir(folder.path().join("tmp")).unwrap();
        // The project's own folder may be closed to that user. `cp` makes the copy, since a file
        // that this process has open for writing while another test forks cannot be executed.
        assert!(
            Command::new("cp")
                .arg(JUDGE)
                .arg(folder.path())
                .status()
                .unwrap()
                .success()
        );
        Stage {
            folder,
            user,
            env: Vec::new(),
        }
    };
    users.map(stage).collect()
}

impl Stage {
    /// A command in the contest's folder, as its user, who is given all that is there.
    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let top = self.folder.path();
        let mut command = Command::new(program);
        command
            .current_dir(top)
            .env("HOME", top.join("home"))
            .env("TMPDIR", top.join("tmp"));
        command
            .env("PATH", system_path(self.user))
            .envs(self.env.iter().copied());
        if let Some(user) = self.user {
            for entry in walkdir::WalkDir::new(top) {
                lchown(entry.unwrap().path(), Some(user), Some(user)).unwrap();
            }
            command.uid(user).gid(user);
        }
        command
    }

    fn judge(&self, name: &str, source: &str, sandbox: &str) -> Command {
        let path = self
            .folder
            .write(&format!("submissions/answer/{name}"), source);
        let mut command = self.command(self.folder.path().join("judge"));
        command
            .arg("run")
            .arg(path)
            .args(["--format", "json", "--sandbox", sandbox]);
        command
    }

    fn entry(&self, name: &str, source: &str, sandbox: &str) -> Value {
        finish(&mut self.judge(name, source, sandbox), b"").json()["submissions"][0].take()
    }

    /// The entry of a Python function on enough cases to share a process. Each wants 42.
    #[cfg(not(feature = "portable"))]
    fn shared_entry(&self, source: &str, settings: &str) -> Value {
        self.folder.write(
            "challenges/calls/cases.txt",
            String::from_iter((1..=8).map(|n| format!("{n} -> 42\n"))),
        );
        self.folder.write(
            "challenges/calls/challenge.toml",
            format!("function = true\n{settings}"),
        );
        finish(
            self.judge("f.py", source, "require").args(["-c", "calls"]),
            b"",
        )
        .json()["submissions"][0]
            .take()
    }

    /// Asserts that a Python statement is refused in the sandbox, in a shared process too, and works without it.
    #[cfg(not(feature = "portable"))]
    fn stops(&self, statement: &str) {
        let source = format!(
            "import os,socket,fcntl,resource\ntry:\n {statement}\n print('escaped')\nexcept OSError:print(42)"
        );
        let entry = self.entry("a.py", &source, "require");
        assert_eq!(
            entry["verdict"], "pass",
            "not stopped: {statement}: {entry}"
        );
        let function = format!(
            "import os,socket,fcntl,resource\ndef f(_):\n try:\n  {statement}\n except OSError:return 42"
        );
        let entry = self.shared_entry(&function, "calls = 'reused'");
        assert_eq!(
            entry["verdict"], "pass",
            "not stopped in a call: {statement}: {entry}"
        );
        let entry = self.entry("a.py", &source, "off");
        assert_eq!(
            entry["verdict"], "wrong",
            "proves nothing: {statement}: {entry}"
        );
    }
}

/// Root's own version managers are out of an ordinary user's reach.
fn system_path(user: Option<u32>) -> String {
    let own = std::env::var("PATH").unwrap();
    if user.is_some() {
        "/usr/bin:/bin".to_owned()
    } else {
        format!("/usr/bin:/bin:{own}")
    }
}

/// How many live processes have `mark` on their command line.
fn running(mark: &str) -> usize {
    let lines = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|entry| fs::read(entry.path().join("cmdline")).ok());
    lines
        .filter(|line| String::from_utf8_lossy(line).contains(mark))
        .count()
}

/// Sends a signal to a process that the test started.
fn signal(name: &str, id: u32) {
    let kill = format!("kill -{name} {id}");
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
}

/// A number of seconds to sleep that no other test or process uses.
fn mark(test: u32) -> String {
    format!("40.{}0{test}", std::process::id())
}
