//! `judge run --save`.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::json;

use crate::common::{Done, Folder};

const DIFFERENCES: &str = "7, 2 -> 5\n10, 1 -> 9\n3, 20 -> -17\n";
const PINS: &str = "function = true\ninput_format = \"the second input first\"\n";

fn with(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("cases.txt", DIFFERENCES);
    folder.write("a.py", "lambda b,a:a-b");
    files
        .iter()
        .for_each(|(name, text)| _ = folder.write(name, text));
    folder
}

fn save(folder: &Folder, args: &[&str]) -> Done {
    folder.judge(&[&["run", "--save"], args].concat())
}

fn has(folder: &Folder, name: &str) -> bool {
    folder.path().join(name).exists()
}

#[test]
fn the_convention_is_pinned_once_and_the_run_says_so() {
    let folder = with(&[]);
    let done = save(&folder, &["a.py"]);
    assert!(
        done.code == 0 && done.out.contains("  PASS     a.py"),
        "{done:?}"
    );
    assert_eq!(
        done.err,
        "saved in a.py.toml:\n  function = true\n  input_format = \"the second input first\"\n"
    );
    assert_eq!(folder.read("a.py.toml"), PINS);
    assert!(!has(&folder, "challenge.toml"));
    assert_eq!(
        save(&folder, &["a.py"]).err,
        "there is nothing new to save\n"
    );
    assert_eq!(folder.read("a.py.toml"), PINS);
}

#[test]
fn an_answer_that_swaps_true_and_false_passes_from_its_first_save() {
    let cases = "1 -> true\n2 -> false\n7 -> true\n10 -> false\n13 -> true\n4 -> false\n";
    let folder = with(&[("cases.txt", cases), ("a.py", "lambda n:n%2==0")]);
    let done = save(&folder, &["a.py"]);
    assert!(
        done.code == 0 && done.out.contains("  PASS     a.py"),
        "{done:?}"
    );
    assert!(!done.out.contains("UNCONFIRMED"), "{done:?}");
    assert_eq!(folder.entry(&["a.py"])["verdict"], "pass");
}

#[test]
fn a_plain_run_or_post_repeats_what_each_flag_did() {
    for (cases, name, source, flags, settings) in [
        (
            "4 -> 8\n5 -> 10\n",
            "a.pl",
            "$_*=2",
            "--flags=-p --time-limit=9 --memory-limit=500",
            "time_limit = 9.0\nmemory_limit = 500\n",
        ),
        (
            "5 -> [4, 6]\n9 -> [8, 10]\n",
            "a.txt",
            "lambda n:[n+1,n-1]",
            "--lang=python3 --any-order",
            "any_order = true\n",
        ),
        (
            "1 -> 0.3\n2 -> 0.7\n",
            "a.py",
            "lambda n:n/3+.01",
            "--tolerance=0.05",
            "[checker]\ntolerance = 0.05\n",
        ),
        (
            "1 -> a 0.3\n2 -> a 0.7\n",
            "a.py",
            "lambda n:'a %f'%(n/3+.01)",
            "--tolerance=0.05",
            "[checker]\ntolerance = 0.05\n",
        ),
        (
            "1, 4, 9, 16, 25\n",
            "a.py",
            "lambda n:(n+1)**2",
            "--sequence",
            "sequence = true\n",
        ),
    ] {
        let folder = with(&[("cases.txt", cases), (name, source)]);
        assert_ne!(folder.judge(&["run", name]).code, 0, "{flags}");
        let flags = Vec::from_iter([name, "--save"].into_iter().chain(flags.split(' ')));
        let (saving, plain) = (folder.entry(&flags), folder.entry(&[name]));
        assert_eq!(folder.read("challenge.toml"), settings);
        assert_eq!(plain["verdict"], "pass", "{plain}");
        for key in ["verdict", "convention", "score", "language", "flags"] {
            assert_eq!(saving[key], plain[key], "{flags:?}");
        }
        assert_eq!(folder.judge(&["post", name]).code, 0, "{flags:?}");
    }
}

#[test]
fn comments_line_ends_and_permissions_are_kept() {
    let settings = "\u{feff}# mine\r\ntime_limit = 3 # slow\r\nallow = [\r\n  'error', # the post says so\r\n]\r\n\r\n[checker] # how\r\ntolerance = 0.5 # loose\r\n";
    let folder = with(&[("challenge.toml", settings), ("a.py.toml", "# by Ada")]);
    let path = folder.path().join("challenge.toml");
    fs::set_permissions(&path, Permissions::from_mode(0o600)).unwrap();
    let done = save(
        &folder,
        &["a.py", "--allow=swap", "--tolerance=0.01", "--any-order"],
    );
    assert_eq!(done.code, 0, "{done:?}");
    assert_eq!(
        folder.read("challenge.toml"),
        "\u{feff}# mine\r\ntime_limit = 3 # slow\r\nallow = [\r\n  'error', \"swap\", # the post says so\r\n]\r\nany_order = true\r\n\r\n[checker] # how\r\ntolerance = 0.01 # loose\r\n"
    );
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(folder.read("a.py.toml"), format!("# by Ada\n{PINS}"));
}

#[test]
fn what_the_defaults_allowed_stays_allowed() {
    let folder = with(&[("judge.toml", "[defaults]\nallow = ['error']")]);
    save(&folder, &["a.py", "--allow=swap"]);
    assert_eq!(
        folder.read("challenge.toml"),
        "allow = [\"swap\", \"error\"]\n"
    );
}

#[test]
fn only_a_convention_that_fitted_every_case_is_pinned() {
    let folder = with(&[("wrong.py", "lambda b,a:abs(a-b)")]);
    for (args, code, why) in [
        (&["wrong.py"][..], 1, "the submission did not pass"),
        (&["a.py", "--case=line-1"], 0, "some cases were left out"),
        (&["a.py", "--quick"], 0, "some cases were left out"),
    ] {
        let done = save(&folder, args);
        assert!(done.code == code && done.err.contains(why), "{done:?}");
        assert!(!has(&folder, &format!("{}.toml", args[0])));
    }
}

#[test]
fn a_challenge_that_is_not_the_golfers_own_is_left_alone() {
    let folder = with(&[
        ("challenges/minus/cases.txt", DIFFERENCES),
        ("challenges/minus/challenge.toml", "io = 'flexible'"),
        ("task.json", r#"[{"input": [7, 2], "output": 5}]"#),
        ("b.sh", "echo"),
    ]);
    for (file, challenge, why) in [
        (
            "a.py",
            "minus",
            "a contest's challenge.toml is changed only by hand",
        ),
        ("b.sh", "task.json", "a JSON task has no challenge.toml"),
        ("b.sh", "hitori", "the challenge is built in"),
    ] {
        let done = save(&folder, &[file, "-c", challenge, "--time-limit=9"]);
        let said = format!("not saved, since {why}:\n  time_limit = 9.0\n");
        assert!(done.err.contains(&said), "{done:?}");
    }
    assert_eq!(
        folder.read("challenges/minus/challenge.toml"),
        "io = 'flexible'"
    );
    assert_eq!(folder.read("a.py.toml"), PINS);
    assert!(!has(&folder, "challenge.toml"));
}

#[test]
fn anything_but_one_file_is_refused_before_judging() {
    let folder = with(&[("b.py", "lambda a,b:a-b"), ("challenge", "lambda a,b:a-b")]);
    for (args, why) in [
        (&["a.py", "b.py"][..], "--save takes one submission, not 2"),
        (&["-", "--lang=python3"], "not standard input"),
        (&["challenge", "--lang=python3"], "rename the source"),
        (&["a.py", "--watch"], "cannot be used with"),
        (&["a.py", "--shard=1/2", "--seed=1"], "cannot be used with"),
    ] {
        let done = save(&folder, args);
        assert!(
            done.code == 2 && done.out.is_empty() && done.err.contains(why),
            "{done:?}"
        );
    }
    assert!(!has(&folder, "a.py.toml"));
}

#[test]
fn a_link_is_not_followed_and_then_nothing_is_saved() {
    let folder = with(&[("shared.toml", "# shared")]);
    symlink("shared.toml", folder.path().join("challenge.toml")).unwrap();
    let done = save(&folder, &["a.py", "--time-limit=9"]);
    assert!(done.code == 2 && done.out.contains("PASS"), "{done:?}");
    assert_eq!(
        done.err,
        "error: challenge.toml is a symbolic link; nothing was saved\n"
    );
    assert!(!has(&folder, "a.py.toml"));

    symlink("shared.toml", folder.path().join("a.py.toml")).unwrap();
    let entry = folder.entry(&["a.py", "--save", "--flags=-O"]);
    assert_eq!(
        json!([entry["verdict"], entry["exit"]]),
        json!(["invalid", 1])
    );
    assert_eq!(folder.read("shared.toml"), "# shared");
}
