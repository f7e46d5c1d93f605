//! Finds interpreters and compilers.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Seek};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, path};

use parking_lot::Mutex;
use wait_timeout::ChildExt;

const PROBE_TIME: Duration = Duration::from_secs(20);
const PROBE_OUTPUT: u64 = 4096;

/// The files that running a tool executes: itself, what it links to, and a script's interpreter.
pub fn executables(tool: &Path) -> Vec<PathBuf> {
    let mut named = vec![tool.to_owned()];
    named.extend(interpreter(tool));
    // Where the path has a space, pip starts a script with `#!/bin/sh`, which hides its Python.
    let real = tool.canonicalize().unwrap_or_default();
    if real.with_file_name("../pyvenv.cfg").is_file() {
        named.push(real.with_file_name("python"));
    }
    let real = Vec::from_iter(named.iter().flat_map(fs::canonicalize));
    [named, real].concat()
}

/// The program that a command's first word names. Each is looked for once.
///
/// The path is absolute, and past any version manager's shim. Links are not followed, since a
/// virtual environment and a many-named binary both go by the name they were called by.
pub fn locate(name: &str) -> Option<PathBuf> {
    static FOUND: Mutex<BTreeMap<String, Option<PathBuf>>> = Mutex::new(BTreeMap::new());
    let mut found = FOUND.lock();
    let search = || candidates(name).find_map(behind_shim);
    found.entry(name.to_owned()).or_insert_with(search).clone()
}

/// What a version manager prints, if it succeeds.
fn ask(command: &mut Command) -> Option<String> {
    super::cleanup::allow_waiting();
    // A file cannot fill up and block the command as a pipe could.
    let stdout = tempfile::tempfile().ok()?;
    let mut child = (command.stdin(Stdio::null()).stderr(Stdio::null()))
        .stdout(stdout.try_clone().ok()?)
        .spawn()
        .ok()?;
    let Ok(Some(status)) = child.wait_timeout(PROBE_TIME) else {
        _ = child.kill();
        _ = child.wait();
        return None;
    };
    let said = start_of(stdout).filter(|_| status.success())?;
    Some(said.trim().to_owned())
}

fn start_of(mut file: File) -> Option<String> {
    let mut bytes = Vec::new();
    file.rewind().ok()?;
    file.take(PROBE_OUTPUT).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

/// The executables of this name.
fn candidates(name: &str) -> impl Iterator<Item = PathBuf> {
    let paths: Vec<PathBuf> = if name.contains('/') {
        path::absolute(name).into_iter().collect()
    } else {
        search_path().map(|folder| folder.join(name)).collect()
    };
    paths.into_iter().filter(|path| is_executable(path))
}

/// The folders of `PATH`. Relative ones would let a checkout supply programs.
fn search_path() -> impl Iterator<Item = PathBuf> {
    let folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    folders.into_iter().filter(|folder| folder.is_absolute())
}

pub fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// The real program, if `path` is a version manager's shim; none if the shim leads nowhere.
///
/// A shim can cost more than the program, and needs an environment that the sandbox removes.
fn behind_shim(path: PathBuf) -> Option<PathBuf> {
    let Some(manager) = manager_of(&path) else {
        return Some(path);
    };
    let real = ask(Command::new(manager).arg("which").arg(path.file_name()?))?;
    Some(PathBuf::from(real)).filter(|real| real.is_absolute() && is_executable(real))
}

/// Such as `pyenv` for `~/.pyenv/shims/python3`, or `rustup` for `~/.cargo/bin/rustc`.
fn manager_of(path: &Path) -> Option<PathBuf> {
    // A contest's settings can name any path, and the manager runs outside the sandbox.
    let folder = search_path().find(|folder| path.parent() == Some(folder))?;
    if folder.ends_with("shims") {
        let home = folder.parent()?;
        let name = home.file_name()?.to_str()?.trim_start_matches('.');
        let own = ["libexec", "bin"].map(|folder| home.join(folder).join(name));
        return (own.into_iter().chain(candidates(name))).find(|path| is_executable(path));
    }
    let identity = |path: &Path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    let is_same_as =
        |shim| identity(&folder.join(shim)).is_some_and(|it| Some(it) == identity(path));
    let mut shims = [("rustup", "rustup"), ("volta-shim", "volta")].into_iter();
    shims.find_map(|(shim, manager)| is_same_as(shim).then(|| folder.join(manager)))
}

/// The program on a script's `#!` line.
pub fn interpreter(script: &Path) -> Option<PathBuf> {
    let start = start_of(File::open(script).ok()?)?;
    let mut words = start.strip_prefix("#!")?.lines().next()?.split_whitespace();
    match words.next()? {
        env if env.ends_with("/env") => locate(words.find(|word| !word.starts_with('-'))?),
        path => Some(path.into()),
    }
}
