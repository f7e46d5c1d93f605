//! Decides what a confined program may read: the system and its runtime, and nothing private.

use std::collections::BTreeSet;
use std::env;
use std::fs::DirEntry;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::folder::entries;

/// Programs, libraries, and the few settings that runtimes look at. The rest of `/etc` and
/// `/proc` can hold secrets.
const SYSTEM: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/gnu/store",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/passwd",
    "/etc/group",
    "/etc/nsswitch.conf",
    "/etc/ssl/openssl.cnf",
    "/etc/crypto-policies",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
    "/sys/kernel/mm/transparent_hugepage",
];

/// Hiding these would stop every program, so they stay readable even if a contest is in one.
const VITAL: &[&str] = &[
    "/usr",
    "/usr/bin",
    "/usr/lib",
    "/usr/local",
    "/usr/local/bin",
];

/// What a confined program may read. Where there is a mount namespace, nothing else exists for it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Readable {
    /// Files and folders, with no link in their paths.
    pub(super) paths: Vec<PathBuf>,
    /// Paths with links or `..` in them, which must lead where they do outside. They open nothing.
    pub(super) ways: Vec<PathBuf>,
}

impl Readable {
    /// Adds a file or a folder, private or not.
    pub fn push(&mut self, path: PathBuf) {
        let real = self.follow(path);
        self.paths.extend(real);
    }

    /// Where a path leads, if anywhere. The way there is kept.
    fn follow(&mut self, path: PathBuf) -> Option<PathBuf> {
        let real = path.canonicalize().ok()?;
        let way = std::path::absolute(path).ok();
        self.ways.extend(way.filter(|way| *way != real));
        Some(real)
    }
}

/// The places that stay unreadable even inside a readable folder.
#[derive(Debug)]
pub struct Private {
    paths: BTreeSet<PathBuf>,
    home: Option<PathBuf>,
}

impl Private {
    /// These paths, and the home, working and temporary folders.
    pub fn new(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let home = env::home_dir().and_then(|home| home.canonicalize().ok());
        let usual = [home.clone(), env::current_dir().ok(), Some(env::temp_dir())];
        let paths = (paths.into_iter().chain(usual.into_iter().flatten()))
            .filter_map(|path| path.canonicalize().ok())
            .filter(|path| !VITAL.iter().any(|vital| Path::new(vital) == path));
        Self {
            paths: paths.collect(),
            home,
        }
    }

    /// What a program may read that needs these executables, and `extra` paths, each of which
    /// may end in `*`.
    pub fn readable(&self, executables: &[PathBuf], extra: &[String]) -> Readable {
        let mut wanted: Vec<PathBuf> = SYSTEM.iter().map(PathBuf::from).collect();
        wanted.extend(extra.iter().flat_map(|pattern| expand(pattern)));
        wanted.extend(executables.iter().flat_map(|file| self.installation(file)));
        wanted.extend_from_slice(executables);
        let (mut readable, mut allowed) = (Readable::default(), BTreeSet::new());
        for path in BTreeSet::from_iter(wanted) {
            self.allow(path, &mut readable, &mut allowed);
        }
        let is_topmost = |path: &&PathBuf| !path.ancestors().skip(1).any(|it| allowed.contains(it));
        readable.paths = allowed.iter().filter(is_topmost).cloned().collect();
        readable
    }

    /// What is the contest's in one of its folders. Of the home folder, that is only its plain files.
    pub fn contest_part(&self, folder: &Path) -> Vec<PathBuf> {
        let real = folder.canonicalize().unwrap_or_default();
        if real.parent().is_some() && !self.home.iter().any(|home| home.starts_with(&real)) {
            return vec![folder.to_owned()];
        }
        let is_plain = |entry: &DirEntry| {
            entry.file_type().is_ok_and(|kind| kind.is_file())
                && !entry.file_name().as_bytes().starts_with(b".")
        };
        Vec::from_iter(entries(folder).filter(is_plain).map(|entry| entry.path()))
    }

    /// The parts of the installation that an executable belongs to.
    fn installation(&self, file: &Path) -> Vec<PathBuf> {
        let Some(folder) = file.parent().and_then(|folder| folder.canonicalize().ok()) else {
            return Vec::new();
        };
        let above_bin = folder.parent().filter(|_| folder.ends_with("bin"));
        let prefix = above_bin.unwrap_or(&folder);
        // Such folders hold much besides programs: keys, tokens, other projects.
        let is_mixed = self.paths.iter().any(|private| private.starts_with(prefix))
            || prefix.parent() == self.home.as_deref()
                && (prefix.ends_with(".local") || prefix.ends_with(".cargo"));
        if is_mixed {
            vec![file.to_owned(), prefix.join("lib")]
        } else {
            vec![prefix.to_owned()]
        }
    }

    /// Landlock can only allow, so a folder with something private in it is allowed piecemeal.
    fn allow(&self, path: PathBuf, readable: &mut Readable, allowed: &mut BTreeSet<PathBuf>) {
        let Some(path) = readable.follow(path) else {
            return;
        };
        match self.paths.range(path.clone()..).next() {
            Some(private) if *private == path => {}
            Some(private) if private.starts_with(&path) => {
                for inner in entries(&path).map(|entry| entry.path()) {
                    // A link is as readable as its target, which a rule on it would open up.
                    if inner.is_symlink() {
                        readable.follow(inner);
                    } else {
                        self.allow(inner, readable, allowed);
                    }
                }
            }
            _ => _ = allowed.insert(path),
        }
    }
}

fn expand(pattern: &str) -> Vec<PathBuf> {
    let Some((folder, start)) = pattern.strip_suffix('*').and_then(|it| it.rsplit_once('/')) else {
        return vec![pattern.into()];
    };
    let matches = |it: &DirEntry| it.file_name().as_bytes().starts_with(start.as_bytes());
    let matching = entries(format!("{folder}/").as_ref()).filter(matches);
    matching.map(|entry| entry.path()).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn tree(files: &[&str]) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let top = folder.path().canonicalize().unwrap();
        for file in files {
            fs::create_dir_all(top.join(file).parent().unwrap()).unwrap();
            fs::write(top.join(file), "").unwrap();
        }
        (folder, top)
    }

    fn covers(readable: &Readable, path: &Path) -> bool {
        readable.paths.iter().any(|own| path.starts_with(own))
    }

    #[test]
    fn a_contest_inside_a_readable_folder_is_cut_out_of_it() {
        let (_folder, top) = tree(&["src/app/answers", "src/other", "lib/x"]);
        std::os::unix::fs::symlink(top.join("src/app"), top.join("shortcut")).unwrap();
        let readable =
            Private::new([top.join("src/app")]).readable(&[], &[top.display().to_string()]);
        assert!(covers(&readable, &top.join("lib/x")) && covers(&readable, &top.join("src/other")));
        assert!(!covers(&readable, &top.join("src/app/answers")));
        assert!(!readable.paths.contains(&top.join("shortcut")));
    }

    #[test]
    fn a_runtime_inside_a_private_folder_opens_only_itself() {
        let (_folder, top) = tree(&["venv/bin/python", "venv/pyvenv.cfg", "bin/tool", "notes"]);
        let tools = [top.join("venv/bin/python"), top.join("bin/tool")];
        let readable = Private::new([top.clone()]).readable(&tools, &[]);
        assert!(covers(&readable, &top.join("venv/pyvenv.cfg")) && covers(&readable, &tools[1]));
        assert!(!covers(&readable, &top.join("notes")));
    }
}
