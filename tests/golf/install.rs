//! `judge install`, with a stand-in for the conda client.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::common::{Done, Folder, finish, until};

/// Makes an environment whose one program prints its package.
const CLIENT: &str = r#"
until [ "$1" = --prefix ]; do shift; done
mkdir -p "$2/bin"
printf '#!/bin/sh\necho %s' "$3" >"$2/bin/toy"
chmod +x "$2/bin/toy"
"#;

/// A golfer's folder, and a machine with nothing on `PATH` but what the stand-in needs.
struct Machine {
    work: Folder,
    own: Folder,
}

impl Machine {
    fn new() -> Self {
        let [work, own] = [Folder::new(), Folder::new()];
        fs::create_dir(own.path().join("bin")).unwrap();
        for tool in ["mkdir", "chmod", "sleep"] {
            symlink(format!("/bin/{tool}"), own.path().join("bin").join(tool)).unwrap();
        }
        work.write("cases.txt", "-> toy=1\n");
        work.write("a.toy", "");
        let machine = Self { work, own };
        machine.pin("toy=1");
        machine
    }

    fn pin(&self, package: &str) {
        let table = "[languages.toy]\nextensions = ['toy']\nrun = ['toy']";
        (self.work).write("judge.toml", format!("{table}\nconda = ['{package}']"));
    }

    fn client(&self, script: &str) {
        let path = (self.own).write("bin/micromamba", format!("#!/bin/sh\n{script}"));
        fs::set_permissions(path, Permissions::from_mode(0o755)).unwrap();
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = self.work.command(args);
        (command.env("PATH", self.own.path().join("bin")))
            .env("XDG_DATA_HOME", self.own.path().join("data"));
        command
    }

    fn judge(&self, args: &[&str]) -> Done {
        finish(&mut self.command(args), b"")
    }

    /// How many files and folders the languages' folder has.
    fn stored(&self) -> usize {
        let folder = self.own.path().join("data/golf-judge/languages");
        fs::read_dir(folder).map_or(0, Iterator::count)
    }
}

#[test]
fn an_installed_language_runs_with_no_change_to_path() {
    let machine = Machine::new();
    machine.client(CLIENT);
    assert_eq!(machine.judge(&["run", "a.toy"]).code, 2);
    let first = machine.judge(&["install", "toy"]);
    assert!(first.code == 0 && first.err.contains("installing toy=1 from conda-forge"));
    assert_eq!(machine.judge(&["run", "a.toy"]).code, 0);

    machine.client("exit 1");
    let again = machine.judge(&["install", "toy"]);
    assert!(again.code == 0 && again.out.starts_with("toy is already installed"));
}

#[test]
fn another_version_replaces_the_old_one_only_once_it_is_whole() {
    let machine = Machine::new();
    machine.client(CLIENT);
    machine.judge(&["install", "toy"]);
    machine.pin("toy=2");
    machine.client(&format!("{CLIENT}\nexit 1"));
    assert_eq!(machine.judge(&["install", "toy"]).code, 2);
    assert_eq!(machine.judge(&["run", "a.toy"]).code, 0);

    machine.client(CLIENT);
    assert_eq!(machine.judge(&["install", "toy"]).code, 0);
    assert!(machine.judge(&["run", "a.toy"]).out.contains("toy=2"));
    assert_eq!(machine.stored(), 2, "a link and its installation");
}

#[test]
fn a_failure_is_explained_and_leaves_nothing() {
    for (client, message) in [
        (None, "no micromamba, mamba or conda on PATH"),
        (
            Some("echo 'Could not resolve host: x'; exit 1"),
            "is this machine offline?",
        ),
        (Some("echo 'no such package'; exit 1"), "no such package"),
        (
            Some("echo 'nothing provides toy'; exit 1"),
            "no package of it for this machine. Get it from its makers",
        ),
        (Some("true"), "its packages have no `toy`"),
    ] {
        let machine = Machine::new();
        client.inspect(|script| machine.client(script));
        let done = machine.judge(&["install", "toy"]);
        assert!(done.code == 2 && done.err.contains(message), "{done:?}");
        assert_eq!(machine.stored(), 0);
    }
}

#[test]
fn an_interrupted_install_leaves_nothing() {
    let machine = Machine::new();
    machine.client(&format!("{CLIENT}\n: >begun\nsleep 60"));
    let mut command = machine.command(&["install", "toy"]);
    let mut judge = command.stderr(Stdio::null()).spawn().unwrap();
    assert!(until(|| machine.work.path().join("begun").exists()));
    let signal = format!("kill -TERM {}", judge.id());
    Command::new("sh").args(["-c", &signal]).status().unwrap();
    assert_eq!(judge.wait().unwrap().signal(), Some(15));
    assert_eq!(machine.stored(), 0);
}

#[test]
fn a_missing_language_says_how_to_get_it() {
    let machine = Machine::new();
    for (language, advice) in [
        ("kotlin", "try: judge install kotlin"),
        ("racket", "try: apt install racket"),
        ("pyth", "run `judge install pyth --from DIR`"),
    ] {
        let done = machine.judge(&["run", "a.toy", "--lang", language]);
        let is_told = done.out.contains("skipped") && done.out.contains(advice);
        assert!(done.code == 2 && is_told, "{done:?}");
    }
    let done = machine.judge(&["install", "racket"]);
    assert!(done.code == 2 && done.err.contains("try: apt install racket"));
}

#[test]
fn a_killed_install_leaves_no_installer_running() {
    let machine = Machine::new();
    // It holds a pipe open, whose end shows that it has died.
    let pipe = machine.work.path().join("pipe");
    assert!(
        Command::new("mkfifo")
            .arg(&pipe)
            .status()
            .unwrap()
            .success()
    );
    machine.client("exec 3>pipe\nsleep 60\necho survived >&3");
    let mut command = machine.command(&["install", "toy"]);
    let mut judge = command.stderr(Stdio::null()).spawn().unwrap();
    let pipe = fs::File::open(pipe).unwrap();
    judge.kill().unwrap();
    judge.wait().unwrap();
    assert_eq!(std::io::read_to_string(pipe).unwrap(), "");
}

#[test]
fn a_crate_is_built_with_cargo() {
    let machine = Machine::new();
    let table = "[languages.toy]\nextensions = ['toy']\nrun = ['toy']\ncargo = ['toy@1', 'a', 'b']";
    machine.work.write("judge.toml", table);
    let script = "#!/bin/sh\n[ \"$5 $6 $7\" = 'a,b toy@1 --root' ] || exit 1\nmkdir -p \"${10}\"\nset -- --prefix \"$8\" toy=1";
    let cargo = machine.own.write("bin/cargo", format!("{script}{CLIENT}"));
    fs::set_permissions(cargo, Permissions::from_mode(0o755)).unwrap();
    assert_eq!(machine.judge(&["install", "toy"]).code, 0);
    assert_eq!(machine.judge(&["run", "a.toy"]).code, 0);
}

#[test]
fn a_users_own_installation_is_remembered_and_never_removed() {
    let (machine, copy) = (Machine::new(), Folder::new());
    let from = ["install", "toy", "--from", copy.path().to_str().unwrap()];
    let done = machine.judge(&from);
    assert!(
        done.code == 2 && done.err.contains("there is no `bin/toy`"),
        "{done:?}"
    );

    let toy = copy.write("bin/toy", "#!/bin/sh\necho toy=1");
    fs::set_permissions(&toy, Permissions::from_mode(0o755)).unwrap();
    assert_eq!(machine.judge(&from).code, 0);
    assert_eq!(machine.judge(&["run", "a.toy"]).code, 0);
    machine.client(CLIENT);
    assert_eq!(machine.judge(&["install", "toy"]).code, 0);
    assert!(toy.exists());
}
