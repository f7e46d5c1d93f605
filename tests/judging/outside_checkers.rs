//! Outside checkers against the testlib and ICPC specifications, and when they are broken.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::common::Folder;

/// The entry of a program that prints `printed`. The case has no expected output, so nothing but
/// the checker's own ending can show that it is broken.
fn checked_by(name: &str, source: &str, printed: &str) -> Value {
    let folder = Folder::new();
    let settings =
        format!("[checker]\nkind = 'testlib'\nprogram = '{name}'\n[[case]]\ninput = '2'");
    folder.write("challenges/answer/challenge.toml", settings);
    folder.write(&format!("challenges/answer/{name}"), source);
    folder.submit("a.sh", format!("cat;cat<<'END'\n{printed}\nEND"), &[])
}

#[track_caller]
fn assert_all(verdict: &str, checkers: &[(&str, &str)]) {
    for (name, source) in checkers {
        let entry = checked_by(name, source, "x");
        assert_eq!(entry["verdict"], verdict, "{source}: {entry}");
    }
}

#[test]
fn partial_results_are_wrong_whatever_the_status() {
    for (words, status) in [
        ("partially correct (0) none", 0),
        ("partially correct (3) few", 3),
        ("partially correct (50) half", 100),
        ("points 0.5 near", 7),
    ] {
        let entry = checked_by(
            "c.sh",
            &format!("exec>&2;echo debug;echo '{words}';exit {status}"),
            "x",
        );
        assert_eq!(entry["verdict"], "wrong", "{entry}");
        assert_eq!(entry["cases"][0]["message"], format!("debug {words}"));
    }
    let quoting = "exec>&2;echo ok got;cat \"$2\"";
    assert_eq!(
        checked_by("c.sh", quoting, "\npartially correct (0) ")["verdict"],
        "pass"
    );
}

#[test]
fn a_checker_that_dies_of_its_own_error_is_the_challenges_fault() {
    assert_all(
        "error",
        &[
            ("c.py", "if x"),
            ("c.py", "import sys;print('checking',file=sys.stderr);1/0"),
            ("c.py", "# coding: ascii\n'é'"),
            ("c.sh", "if then"),
            ("c.sh", "echo 'a"),
            ("c.sh", "set -u;echo $unset;:"),
            ("c.sh", "nosuch||exit 1"),
            ("c.sh", "/dev/null||exit 1"),
            ("c.sh", "if ((1/0));then exit 1;fi"),
            ("c.sh", "if [ \"$(cat \"$2\")\" -ne 42 ];then exit 1;fi"),
            ("c.pl", "use No::Such;"),
            ("c.pl", "open F,'nosuch' or die \"no table\\n\""),
            ("c.pl", "open F,'nosuch' or die $!"),
        ],
    );
}

#[test]
fn a_checker_that_grumbles_and_rejects_has_given_a_verdict() {
    assert_all(
        "wrong",
        &[
            ("c.sh", "[ \"$(cat \"$2\")\" -eq 42 ]"),
            ("c.sh", "echo \"$0: 3 is not it\">&2;exit 1"),
            ("c.pl", "use warnings;open F,$ARGV[1];exit 1 if <F>!=42"),
            ("c.py", "import sys;sys.exit('Error: 42 not found')"),
        ],
    );
    let quoting = "import sys;sys.exit(' '.join(open(sys.argv[2]).read().split()))";
    for forged in ["c.py:1: SyntaxError", "Exception  in\nthread main"] {
        assert_eq!(checked_by("c.py", quoting, forged)["verdict"], "wrong");
    }
}

#[test]
#[ignore = "needs Node, Ruby, Lua, Go, Java, GHC, Tcl, AWK and Zsh"]
fn a_checkers_death_is_told_from_a_rejection_in_other_languages() {
    assert_all(
        "error",
        &[
            ("c.js", "nosuch()"),
            ("c.js", "throw 'text'"),
            ("c.js", "if ("),
            ("c.rb", "nosuch()"),
            ("c.rb", "if"),
            ("c.lua", "nosuch()"),
            ("c.lua", "if"),
            ("c.go", "package main\nfunc main(){var a []int;print(a[1])}"),
            (
                "c.java",
                "class C{public static void main(String[]a){a[9]=null;}}",
            ),
            ("c.hs", "main=print(read\"x\"::Int)"),
            ("c.tcl", "nosuch"),
            ("c.awk", "BEGIN{if}"),
            ("c.zsh", "if then fi )"),
            ("c.zsh", "if ((1/0));then exit 1;fi"),
        ],
    );
    assert_all(
        "wrong",
        &[
            ("c.js", "console.error('Error: no');process.exit(1)"),
            ("c.rb", "A=1;A=2;abort 'no'"),
            ("c.hs", "import System.Exit\nmain=die\"no\""),
            ("c.zsh", "[ x -eq 42 ]"),
        ],
    );
}

#[test]
#[ignore = "needs Java, PARI/GP, Octave, Racket, SBCL, OCaml, Fortran and SWI-Prolog"]
fn a_death_is_seen_where_the_runtime_names_no_line_of_the_checker() {
    assert_all(
        "error",
        &[
            ("c.java", "class C{}"),
            ("c.gp", "1/0"),
            ("c.gp", "1+)"),
            ("c.m", "nosuch(1)"),
            ("c.m", "if ("),
            ("c.rkt", "#lang racket\n(car 1)"),
            ("c.lisp", "(car 1)"),
            ("c.ml", "failwith \"x\""),
            ("c.f90", "read*,i\nend"),
            ("c.pro", "main :- _ is 1/0."),
        ],
    );
    assert_all(
        "wrong",
        &[("c.gp", "quit(1)"), ("c.m", "fputs(stderr,'no');exit(1)")],
    );
}

#[test]
fn a_checker_may_warn_and_accept() {
    assert_all(
        "pass",
        &[
            ("c.sh", "x=$(printf '\\0');echo \"$0: fine\">&2"),
            ("c.pl", "use warnings;eval{die};exit 1 if 'x'!=0"),
        ],
    );
}

#[test]
fn an_answer_file_may_be_empty_or_in_any_format() {
    let folder = Folder::new();
    let write = |name, content| folder.write(&format!("challenges/answer/{name}"), content);
    write(
        "challenge.toml",
        "[checker]\nkind = 'icpc'\nprogram = 'v.sh'",
    );
    write(
        "v.sh",
        "read _ n<\"$2\";[ \"$(cat)\" = \"${n:-0}\" ]&&exit 42;exit 43",
    );
    write("cases/1.in", "3\n");
    write("cases/1.ans", "count 3\n");
    write("cases/2.in", "0\n");
    write("cases/2.ans", "");
    assert_eq!(folder.submit("a.sh", "cat", &[])["verdict"], "pass");
    assert_eq!(folder.submit("a.sh", "cat;echo 1", &[])["verdict"], "wrong");
    write("cases/0.in", "3\n");
    write("cases/0.out", "count 3\n");
    assert_eq!(folder.submit("a.sh", "cat", &[])["verdict"], "error");
}

#[test]
fn a_samples_answer_file_wins_over_its_example_output() {
    let folder = Folder::new();
    for (name, content) in [
        ("in", "1\n"),
        ("ans", "0.333\n"),
        ("out", "0.3\n"),
        ("ans.statement", ""),
    ] {
        folder.write(&format!("challenges/answer/cases/sample/1.{name}"), content);
    }
    assert_eq!(folder.submit("a.sh", "echo 0.3", &[])["verdict"], "wrong");
    assert_eq!(folder.submit("a.sh", "echo 0.333", &[])["verdict"], "pass");
    assert!(!folder.judge(&["run"]).err.contains("passed over"));
}

#[test]
fn an_executable_checker_complains_as_the_language_of_its_first_line_does() {
    for (code, verdict) in [
        ("use warnings;exit 1 if 'x'!=42", "wrong"),
        ("$!=1;nosuch()", "error"),
    ] {
        let folder = Folder::new();
        let settings = "[checker]\nkind = 'testlib'\nprogram = 'check'\n[[case]]\ninput = '2'";
        folder.write("challenges/answer/challenge.toml", settings);
        folder.write(
            "challenges/answer/check",
            format!("#!/usr/bin/env perl\n{code}"),
        );
        let path = folder.path().join("challenges/answer/check");
        fs::set_permissions(path, Permissions::from_mode(0o755)).unwrap();
        let entry = folder.submit("a.sh", "cat", &[]);
        assert_eq!(entry["verdict"], verdict, "{entry}");
    }
}
