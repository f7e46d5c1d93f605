//! What a mount namespace adds, and what holds where the kernel refuses one.

use std::os::unix::fs::symlink;

use serde_json::Value;

use crate::common::finish;
use crate::{Stage, stages};

const POOL: &str = "from multiprocessing import*\nprint(Pool(2).map(abs,[-42])[0])";

#[test]
#[ignore = "needs a mount namespace"]
fn no_file_of_the_contest_or_the_user_exists_for_a_program() {
    for stage in stages("[random]\ngenerator = 'g.sh'\nreference = 'g.sh'\ncount = 1") {
        // The generator has the contest in sight, and runs first.
        stage.folder.write("challenges/answer/g.sh", "echo 42");
        let top = stage.folder.path();
        for path in ["challenges/answer/challenge.toml", "home/.secret"] {
            let path = top.join(path);
            stage.stops(&format!("os.stat({path:?})"));
            stage.stops(&format!("os.stat('../'*20+{path:?})"));
            stage.stops(&format!("os.stat(f'/proc/{{os.getppid()}}/root'+{path:?})"));
        }
        let report = finish(&mut stage.judge("a.sh", "echo 42", "require"), b"").json();
        assert_eq!(report["sandbox_note"], Value::Null);
    }
}

#[test]
#[ignore = "needs a mount namespace"]
fn each_case_has_shared_memory_of_its_own() {
    for stage in stages("[[case]]\noutput = '42'\n[[case]]\noutput = '42'") {
        for source in [POOL, "open('/dev/shm/golf-note','x');print(42)"] {
            let done = finish(stage.judge("a.py", source, "require").arg("-j1"), b"");
            assert_eq!(done.code, 0, "{done:?}");
        }
        assert!(!std::fs::exists("/dev/shm/golf-note").unwrap());
    }
}

#[test]
fn an_interpreter_is_found_through_links_in_private_folders() {
    for stage in stages("") {
        let top = stage.folder.path();
        stage.folder.write("home/real/notes", "");
        symlink("/bin/sh", top.join("home/real/shell")).unwrap();
        symlink("../home/real", top.join("home/link")).unwrap();
        let shell = top.join("challenges/../home/link/shell");
        let settings = format!("[languages.bash]\nrun = [{shell:?}, '{{source}}']");
        stage.folder.write("judge.toml", settings);
        let entry = stage.entry("a.sh", "echo 42", "require");
        assert_eq!(entry["verdict"], "pass", "{entry}");
    }
}

/// The report of a run in a user namespace of the test's own, after `setup`, with no capabilities.
fn report_after(stage: &Stage, setup: &str, source: &str) -> Value {
    stage.folder.write("a.py", source);
    let script = format!(
        "{setup} && exec setpriv --bounding-set=-all --inh-caps=-all \
         ./judge run a.py -c answer --sandbox require --format json"
    );
    let mut shell = stage.command("unshare");
    finish(shell.args(["--map-root-user", "sh", "-c", &script]), b"").json()
}

#[test]
#[ignore = "needs unshare and a user namespace"]
fn where_a_namespace_is_refused_the_rest_holds_and_the_report_says_so() {
    for stage in stages("") {
        let secret = stage.folder.path().join("home/.secret");
        let source = format!(
            "import os\nopen('a','w');os.chmod('a',0o700)\ntry:open({secret:?})\nexcept PermissionError:print(42)"
        );
        // In the second, a namespace is given, but root cannot be mapped into it.
        for setup in ["echo 0 >/proc/sys/user/max_user_namespaces", ":"] {
            let report = report_after(&stage, setup, &source);
            let note = report["sandbox_note"].as_str().unwrap_or_default();
            assert!(note.contains("without a mount namespace"), "{report}");
            assert_eq!(report["submissions"][0]["verdict"], "pass", "{report}");
        }
    }
}
