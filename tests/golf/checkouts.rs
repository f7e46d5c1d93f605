//! Languages that users bring as their own checkout, with stand-ins for the interpreters.

use crate::common::{Folder, finish};

/// Stands where Jelly's `__main__.py` does, and prints the source and the inputs.
const JELLY: &str = "import sys;print(open(sys.argv[2]).read(),*sys.argv[3:])";

#[test]
fn home_is_relative_to_judge_toml_and_readable_in_the_sandbox() {
    let folder = Folder::new();
    folder.write("tools/jelly/jelly/__main__.py", JELLY);
    folder.write("judge.toml", "[languages.jelly]\nhome = 'tools/jelly'");
    folder.write("own/cases.txt", "1, 2 -> Ḥ+ 1 2\n");
    folder.write("own/a.jelly", "Ḥ+");
    let entry = folder.entry(&["own/a.jelly", "-c", "./own"]);
    assert_eq!(entry["verdict"], "pass", "{entry}");
}

#[test]
fn a_checkout_that_lacks_its_interpreter_is_skipped_and_the_file_is_named() {
    let folder = Folder::new();
    folder.write("pyth/README.md", "");
    folder.write("judge.toml", "[languages.pyth]\nhome = 'pyth'");
    folder.write("cases.txt", "-> 1\n");
    folder.write("a.pyth", "1");
    let entry = folder.entry(&["a.pyth"]);
    assert_eq!(entry["verdict"], "skipped");
    assert!(entry["message"].as_str().unwrap().contains("pyth/pyth.py"));
}

#[test]
fn a_source_in_its_raw_code_page_reaches_the_interpreter_as_utf8() {
    let folder = Folder::new();
    folder.write("tools/jelly/jelly/__main__.py", JELLY);
    folder.write("judge.toml", "[languages.jelly]\nhome = 'tools/jelly'");
    folder.write("cases.txt", "-> Ḥ×\n");
    folder.write("a.jelly", b"\xaf\x11");
    let entry = folder.entry(&["a.jelly"]);
    assert_eq!(
        (&entry["verdict"], &entry["bytes"]),
        (&"pass".into(), &2.into())
    );
}

#[test]
fn an_interpreter_that_takes_no_arguments_is_given_none() {
    let folder = Folder::new();
    folder.write("pyth/pyth.py", "import sys;print(len(sys.argv))");
    folder.write("judge.toml", "[languages.pyth]\nhome = 'pyth'");
    folder.write("challenge.toml", "[[case]]\nargs = ['a']\noutput = '2'");
    folder.write("a.pyth", "");
    assert_eq!(folder.entry(&["a.pyth"])["verdict"], "pass");
}

#[test]
fn a_checkout_is_named_once_for_every_folder_and_a_contests_own_wins() {
    let (tools, folder) = (Folder::new(), Folder::new());
    let judge = |folder: &Folder, args: &[&str]| {
        finish(
            folder
                .command(args)
                .env("XDG_DATA_HOME", tools.path().join("data")),
            b"",
        )
    };
    tools.write("pyth/README.md", "");
    let done = judge(&tools, &["install", "pyth", "--from", "pyth"]);
    assert!(
        done.code == 2 && done.err.contains("pyth/pyth.py"),
        "{done:?}"
    );

    tools.write("pyth/pyth.py", "print(1)");
    assert_eq!(
        judge(&tools, &["install", "pyth", "--from", "pyth"]).code,
        0
    );
    folder.write("cases.txt", "-> 1\n");
    folder.write("a.pyth", "1");
    assert_eq!(judge(&folder, &["run", "a.pyth"]).code, 0);
    folder.write("judge.toml", "[languages.pyth]\nname = 'Renamed'");
    assert_eq!(judge(&folder, &["run", "a.pyth"]).code, 0);
    folder.write("own/pyth.py", "print(2)");
    folder.write("judge.toml", "[languages.pyth]\nhome = 'own'");
    assert_eq!(judge(&folder, &["run", "a.pyth"]).code, 1);
}
