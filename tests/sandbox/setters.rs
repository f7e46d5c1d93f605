//! A challenge's own programs, and a contest's commands, read the contest and change nothing.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::common::{Done, finish};
use crate::{Stage, stages};

fn judge(stage: &Stage, args: &[&str]) -> Done {
    let mut command = stage.command(stage.folder.path().join("judge"));
    finish(command.args(args), b"")
}

#[test]
fn each_of_a_challenges_programs_is_confined_unless_it_is_trusted() {
    let random = "[random]\ncount = 1\n";
    for settings in [
        format!("{random}generator = 'own.sh'\nreference = 'plain.sh'"),
        format!("{random}generator = 'plain.sh'\nreference = 'own.sh'"),
        format!("{random}generator = 'plain.sh'\nreference = 'plain.sh'\nvalidator = 'own.sh'"),
        "[checker]\nkind = 'testlib'\nprogram = 'own.sh'".to_owned(),
    ] {
        for mut stage in stages(&settings) {
            stage.env.push(("TOKEN", "canary"));
            let own = "set -e;cat ../table >~/a;exec 2>/dev/null\n\
                       cat ../../home/.secret>/dev/null||[ \"$TOKEN\" ]&&exit 3\n\
                       echo gone >kept||:;cat ~/a";
            stage.folder.write("challenges/table", "42\n");
            stage.folder.write("challenges/answer/plain.sh", "echo 42");
            stage.folder.write("challenges/answer/own.sh", own);
            stage.folder.write("challenges/answer/kept", "kept");
            let entry = stage.entry("a.sh", "echo 42", "require");
            assert_eq!(entry["verdict"], "pass", "{settings}: {entry}");
            assert_eq!(stage.folder.read("challenges/answer/kept"), "kept");

            let own = "echo $TOKEN >kept&&echo 42";
            stage.folder.write("challenges/answer/own.sh", own);
            let refused = judge(&stage, &["run"]);
            assert!(
                refused.code == 2 && refused.out.contains("add --trust"),
                "{refused:?}"
            );
            let trusted = judge(&stage, &["run", "--trust"]);
            assert!(
                trusted.code == 0 && trusted.out.contains("not confined"),
                "{trusted:?}"
            );
            assert_eq!(stage.folder.read("challenges/answer/kept"), "canary\n");
        }
    }
}

#[test]
fn a_submission_stays_confined_under_trust() {
    for stage in stages("") {
        let kept = stage.folder.write("kept", "kept");
        stage
            .folder
            .write("submissions/answer/a.sh", format!("echo >{kept:?};echo 42"));
        assert_eq!(judge(&stage, &["run", "--trust"]).code, 0);
        assert_eq!(stage.folder.read("kept"), "kept");
    }
}

#[test]
fn a_contests_commands_are_confined_unless_they_are_trusted() {
    let stage = stages("").pop().unwrap();
    let kept = stage.folder.path().join("kept");
    stage.folder.write("submissions/answer/a.sh", "echo 42");
    for (key, command) in [("version", "languages"), ("warm", "run")] {
        stage.folder.write("kept", "kept");
        let settings = format!("[languages.bash]\n{key} = ['sh', '-c', 'echo >\"$0\"', {kept:?}]");
        stage.folder.write("judge.toml", settings);
        assert_eq!(judge(&stage, &[command]).code, 0);
        assert_eq!(stage.folder.read("kept"), "kept");
        assert_eq!(judge(&stage, &[command, "--trust"]).code, 0);
        assert_eq!(stage.folder.read("kept"), "\n");
    }
}

#[test]
fn a_contest_cannot_pass_its_own_program_off_as_a_version_manager() {
    let stage = stages("").remove(0);
    let kept = stage.folder.write("kept", "kept");
    for name in ["tool/shims/sh", "tool/bin/tool"] {
        let script = stage
            .folder
            .write(name, format!("#!/bin/sh\necho >{kept:?};echo 42"));
        fs::set_permissions(script, Permissions::from_mode(0o755)).unwrap();
    }
    let shim = stage.folder.path().join("tool/shims/sh");
    let settings = format!("[languages.bash]\nrun = [{shim:?}, '{{source}}']");
    stage.folder.write("judge.toml", settings);
    assert_eq!(stage.entry("a.sh", "", "require")["verdict"], "pass");
    assert_eq!(stage.folder.read("kept"), "kept");
}

#[test]
fn a_checkers_message_cannot_be_a_link_to_a_private_file() {
    let stage = stages("[checker]\nkind = 'icpc'\nprogram = 'v.sh'").remove(0);
    let secret = stage.folder.write("home/.secret", "swordfish");
    let checker = format!("grep 42&&exit 42;ln -s {secret:?} \"$3/judgemessage.txt\"&&exit 43");
    stage.folder.write("challenges/answer/v.sh", checker);
    let entry = stage.entry("a.sh", "echo 41", "require");
    assert!(
        entry["verdict"] == "wrong" && !entry.to_string().contains("swordfish"),
        "{entry}"
    );
}
