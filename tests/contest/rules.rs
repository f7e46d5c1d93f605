//! A challenge's rules on the source, the language, the exit status and random arguments.

use serde_json::Value;

use crate::common::Folder;

/// The verdict, and the reason code of the first case if it has one.
fn outcome(entry: &Value) -> String {
    let reason = entry["cases"][0]["reason"].as_str().unwrap_or_default();
    format!("{} {reason}", entry["verdict"].as_str().unwrap())
        .trim_end()
        .to_owned()
}

#[test]
fn forbidden_text_is_found_in_a_source_that_is_saved_in_its_code_page() {
    let folder = Folder::new();
    folder.challenge("[source]\nforbid = 'Æ'", "", "42");
    let entry = folder.submit("a.jelly", b"\rP", &[]);
    assert_eq!(outcome(&entry), "wrong source.forbidden");
}

#[test]
fn forbidden_text_is_looked_for_in_all_of_a_submissions_code() {
    let folder = Folder::new();
    folder.challenge("[source]\nforbid = '[0-9]|[^\\x00-\\x7f]'", "", "42");
    for (source, sidecar, place) in [
        (&b"print ord'*'"[..], "", None),
        (
            b"print\n  42",
            "",
            Some("`4` is forbidden, at line 2, column 3 of the source"),
        ),
        (b"print ord'*'#\xff", "", Some("column 14 of the source")),
        (b"print$n", "header = '$n=42;'", Some("of the header")),
        (b"print", "footer = '42'", Some("of the footer")),
        (
            b"print N",
            "flags = ['-Mconstant N,42']",
            Some("of the flags"),
        ),
        (b"", "function = 'atan2'", Some("of the function's name")),
        (b"", "types = ['u8']", Some("of the types")),
    ] {
        folder.write("submissions/answer/a.pl.toml", sidecar);
        let entry = folder.submit("a.pl", source, &[]);
        let message = entry["cases"][0]["message"].as_str().unwrap_or_default();
        assert_eq!(
            outcome(&entry),
            place.map_or("pass", |_| "wrong source.forbidden")
        );
        assert!(message.contains(place.unwrap_or_default()), "{message}");
    }
    // The command that is printed with the failure shows it again.
    assert_eq!(folder.entry(&["--case", "source"])["exit"], 1);
}

#[test]
fn a_bad_rule_is_refused_with_its_line() {
    for (settings, said) in [
        (
            "[source]\nforbid = '[0-9'",
            "line 2: `forbid` is no regular expression: unclosed",
        ),
        (
            "[source]\nforbid = '[0-9]*'",
            "line 2: `forbid` matches every source",
        ),
        (
            "checker.tolerance = 1e6",
            "line 1: `tolerance` must be from 0 to below 1",
        ),
        ("secret = ['a[']", "line 1: `secret`:"),
        ("[source]\nquine = true", "a quine has no cases"),
        ("languages = ['pythn']", "line 1: `languages`:"),
    ] {
        let folder = Folder::new();
        folder.challenge(settings, "", "42");
        let entry = folder.submit("a.sh", "echo 42", &[]);
        assert!(
            entry["exit"] == 2 && entry["message"].as_str().unwrap().contains(said),
            "{entry}"
        );
    }
}

fn quine() -> Folder {
    let folder = Folder::new();
    folder.write("challenges/answer/challenge.toml", "[source]\nquine = true");
    folder
}

#[test]
fn a_quine_prints_its_source_exactly() {
    let folder = quine();
    for (name, source, verdict) in [
        ("a.py", "s='s=%r;print(s%%s)';print(s%s)\n", "pass"),
        ("a.py", "s='s=%r;print(s%%s)';print(s%s)", "wrong"),
        // The warning has Python open the file again.
        (
            "a.py",
            "s='s=%r;import warnings as w;w.showwarning(s,Warning,__file__,1);print(s%%s)';import warnings as w;w.showwarning(s,Warning,__file__,1);print(s%s)\n",
            "pass",
        ),
        ("a.pl", r#"$_=q{print"\$_=q{$_};eval"};eval"#, "pass"),
        (
            "a.sh",
            r#"s='s=\47%s\47;printf "$s" "$s"';printf "$s" "$s""#,
            "pass",
        ),
        (
            "a.c",
            r#"main(){char*s="main(){char*s=%c%s%c;printf(s,34,s,34);}";printf(s,34,s,34);}"#,
            "pass",
        ),
    ] {
        let entry = folder.submit(name, source, &[]);
        assert_eq!(entry["verdict"], verdict, "{entry}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_that_is_empty_or_reads_its_file_or_has_help_is_no_quine() {
    let folder = quine();
    folder.write("submissions/answer/helped.sh.toml", "header = 'printf \\#'");
    for (name, source) in [
        ("a.py", ""),
        ("a.py", "print(end=open(__file__).read())"),
        ("a.py", "print(open(__file__).read().strip())\n"),
        ("a.sh", "cat $0"),
        ("a.pl", "open 0;print<0>"),
        ("a.pl", "seek DATA,0,0;print<DATA>\n__DATA__\n"),
        (
            "a.c",
            "b[99];main(){write(1,b,read(open(__FILE__,0),b,99));}",
        ),
        ("a.sh", "head -1 $0;x\n"),
        ("a.sh", "grep grep $0\n"),
        (
            "a.rs",
            r#"fn main(){print!("{}",include_str!(file!()).trim())}"#,
        ),
        (
            "a.c",
            r#"asm("s:.incbin \"" __FILE__ "\"\n.byte 0");extern char s[];main(){printf("%s",s);}"#,
        ),
        ("helped.sh", "#"),
    ] {
        let entry = folder.submit(name, source, &[]);
        assert_eq!(outcome(&entry), "wrong source.quine", "{entry}");
    }
}

#[test]
#[ignore = "needs PHP"]
fn a_bare_literal_is_no_quine() {
    let entry = quine().submit("a.php", "x", &[]);
    assert_eq!(outcome(&entry), "wrong source.quine");
    let source = "<?php $s='<?php $s=%c%s%c;printf($s,39,$s,39);';printf($s,39,$s,39);";
    assert_eq!(outcome(&quine().submit("a.php", source, &[])), "pass");
}

#[test]
fn a_sidecars_types_are_counted_and_shown() {
    let folder = Folder::new();
    folder.write("cases.txt", "[3,1,2] -> 3\n[9] -> 1\n");
    folder.write("a.rs", "|a|a.len()");
    folder.write("a.rs.toml", "types = ['Vec<i16>', '_']");
    let entry = folder.entry(&["a.rs", "--report=html=page"]);
    assert!(
        entry["score"] == 20 && entry["types"][0] == "Vec<i16>",
        "{entry}"
    );
    assert!(folder.read("page").contains("Types: <code>Vec&lt;i16"));
}

#[test]
fn a_challenge_may_ask_for_a_language_and_a_clean_exit() {
    let folder = Folder::new();
    folder.challenge("exit_status = 'zero'\nlanguages = ['bash']", "", "42");
    for (name, source, expected) in [
        ("a.sh", "echo 42", "pass"),
        ("a.sh", "echo 42;exit 3", "crash exit.status"),
        ("a.sh", "echo 42;kill $$", "crash exit.status"),
        ("a.pl", "print 42", "invalid"),
    ] {
        assert_eq!(
            outcome(&folder.submit(name, source, &[])),
            expected,
            "{source}"
        );
    }
}

#[test]
fn each_generated_line_can_be_an_argument_and_is_validated() {
    let folder = Folder::new();
    let settings = "[random]\ngenerator = 'g.sh'\nreference = 'r.sh'\nvalidator = 'v.sh'\n\
                    input_via = 'argument'\ncount = 2";
    folder.write("challenges/answer/challenge.toml", settings);
    folder.write("challenges/answer/g.sh", "echo a $1;echo;echo -b");
    folder.write("challenges/answer/r.sh", "[ $# = 3 ] && echo \"$3,$2,$1\"");
    folder.write("challenges/answer/v.sh", "[ $(wc -l) = 3 ]");
    assert_eq!(
        outcome(&folder.submit("a.sh", "echo $3,,$1;cat", &[])),
        "pass"
    );
    assert_eq!(folder.submit("a.sh", "cat", &[])["verdict"], "wrong");

    folder.write("challenges/answer/v.sh", "echo too long >&2;exit 1");
    let entry = folder.submit("a.sh", "echo $3,,$1", &[]);
    let message = entry["cases"][0]["message"].as_str().unwrap();
    assert!(
        entry["exit"] == 2 && message.contains("illegal") && message.contains("too long"),
        "{entry}"
    );
}

#[test]
fn a_known_bad_program_may_expect_any_failure_of_its_own() {
    let folder = Folder::new();
    folder.challenge("languages = ['bash']", "", "42");
    for (name, source, exit) in [
        ("a.sh", "echo 4", 0),
        ("a.sh", "exit 1", 0),
        ("a.sh", "echo 42", 1),
        ("a.pl", "", 1),
    ] {
        folder.write(
            &format!("submissions/answer/{name}.toml"),
            "expect = 'fail'",
        );
        let entry = folder.submit(name, source, &[]);
        assert!(
            entry["exit"] == exit && entry["expects_any_failure"] == true,
            "{entry}"
        );
    }
    let report = folder.judge(&["run", "--format", "json"]).json();
    assert_eq!(report["standings"], serde_json::json!([]));
}
