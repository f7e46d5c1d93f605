//! Secret cases, and sources that are hidden until the close.

use serde_json::json;

use crate::common::Folder;

/// All that a run prints and writes, in every format.
fn everything(folder: &Folder, flags: &[&str]) -> String {
    let formats = ["json", "junit", "markdown", "html", "github"];
    let reports = formats.map(|format| format!("--report={format}=out/{format}"));
    let reports = reports.each_ref().map(String::as_str);
    let done = folder.judge(&[&["run", "--keep-going"], flags, &reports].concat());
    let written = formats.map(|format| folder.read(&format!("out/{format}")));
    done.out + &done.err + &written.concat()
}

/// Reversal, with one public case and one secret one.
fn reversal(settings: &str) -> Folder {
    let folder = Folder::new();
    folder.write(
        "challenges/answer/challenge.toml",
        format!("secret = ['secret/*']\n{settings}"),
    );
    for (name, input, output) in [
        ("shown", "abc", "cba"),
        ("secret/1", "swordfish", "hsifdrows"),
    ] {
        folder.write(
            &format!("challenges/answer/cases/{name}.in"),
            format!("{input}\n"),
        );
        folder.write(
            &format!("challenges/answer/cases/{name}.ans"),
            format!("{output}\n"),
        );
    }
    folder
}

fn leaks(text: &str) -> bool {
    text.contains("swordfish") || text.contains("hsifdrows")
}

#[test]
fn a_secret_case_shows_its_name_and_verdict_and_no_more() {
    let folder = reversal("");
    folder.write("submissions/answer/bo.sh", "echo cba");
    let entry = folder.submit("ada.sh", "tee /dev/stderr|sed s/abc/cba/;exit 3", &[]);
    let blank = json!({
        "name": "secret/1", "tier": "required", "size": null, "verdict": "crash", "reason": null,
        "message": null, "cpu_ms": 0.0, "wall_ms": 0.0, "peak_kib": 0,
    });
    assert_eq!(entry["cases"][1], blank);
    assert!(!leaks(&everything(&folder, &[])));
    assert!(leaks(&everything(&folder, &["--reveal"])));
    for format in ["text", "json"] {
        let listed = folder.judge(&["list", "answer", "--format", format]).out;
        assert!(listed.contains("secret/1") && listed.contains("cba") && !leaks(&listed));
    }
}

#[test]
fn a_post_links_to_no_secret_case() {
    let folder = Folder::new();
    folder.write("a.sh", "rev");
    for (settings, has_link) in [("", true), ("secret = ['only']", false)] {
        folder.challenge(settings, "swordfish", "hsifdrows");
        let post = folder.judge(&["post", "a.sh", "-c", "answer"]);
        assert_eq!((post.code, post.out.contains("](http")), (0, has_link));
    }
}

#[test]
fn a_challenges_own_programs_do_not_give_a_secret_away() {
    let checker = "[checker]\nkind = 'testlib'\nprogram = 'own.sh'";
    let random = "[random]\ngenerator = 'gen.sh'\nreference = 'own.sh'\ncount = 1";
    for (settings, program) in [
        (checker, "cmp -s $2 $3 || { cat $1 $3 >&2; exit 1; }"),
        (checker, "grep abc $1 || { cat $1 >&2; exit 9; }"),
        (random, "sed s/abc/cba/"),
    ] {
        let folder = reversal(settings);
        folder.write("challenges/answer/own.sh", program);
        folder.write("challenges/answer/gen.sh", "echo $1");
        folder.write("submissions/answer/ada.sh", "echo cba");
        let shown = everything(&folder, &[]) + &folder.judge(&["audit"]).out;
        assert!(!leaks(&shown), "{program}");
        assert!(leaks(&everything(&folder, &["--reveal"])), "{program}");
    }
}

#[test]
fn a_public_case_does_not_quote_the_answer_to_a_secret_one() {
    let folder = Folder::new();
    let case = |name, input, output, tier| {
        format!(
            "[[case]]\nname = '{name}'\ninput = '{input}'\noutput = '{output}'\ntier = '{tier}'\n"
        )
    };
    let cases = [
        case("s", "swordfish", "true", "required"),
        case("no", "a", "false", "required"),
        case("yes", "b", "true", "stretch"),
    ];
    let settings = "secret = ['s']\n[checker]\nkind = 'decision'\n".to_owned();
    folder.write(
        "challenges/answer/challenge.toml",
        settings + &cases.concat(),
    );
    folder.write("submissions/answer/ada.sh", "cat");
    assert!(!leaks(&everything(&folder, &[])));
    assert!(leaks(&everything(&folder, &["--reveal"])));
}

#[test]
fn a_convention_that_secret_cases_settled_is_withheld() {
    let folder = Folder::new();
    folder.write(
        "challenges/answer/challenge.toml",
        "io = 'flexible'\nsecret = ['line-2']",
    );
    folder.write(
        "challenges/answer/cases.txt",
        "2 -> [1, 2]\n3 -> [1, 2, 3]\n",
    );
    let entry = folder.submit("a.sh", "read n;seq $n", &[]);
    assert!(
        entry["verdict"] == "pass"
            && entry["convention"].is_null()
            && entry["detected"] == json!([]),
        "{entry}"
    );
    assert!(folder.entry(&["--reveal"])["convention"].is_string());
}

#[test]
fn nothing_that_is_shown_runs_during_or_after_a_secret_case() {
    let folder = reversal("[[case]]\ninput = 'late'\noutput = 'etal'\ntier = 'stretch'");
    folder.write("challenges/other/cases.txt", "a -> b\n");
    // With the sandbox off, a file stands for any channel between two programs.
    let note = folder.write("note", "");
    let sender = format!(
        "read s;[ $s = late ]&&cat {note:?};[ $s = swordfish ]&&echo $s >{note:?};rev<<<$s"
    );
    folder.write("submissions/answer/a.sh", sender);
    for name in ["answer/b.sh", "other/c.sh"] {
        folder.write(
            &format!("submissions/{name}"),
            format!("sleep .2;cat {note:?}"),
        );
    }
    for jobs in ["-j1", "-j4"] {
        folder.write("note", "");
        // The sender's own source has the word, and so only what was printed is looked at.
        let done = folder.judge(&["run", "--sandbox=off", "--keep-going", jobs]);
        assert!(!leaks(&done.out) && leaks(&folder.read("note")), "{done:?}");
    }
}

#[test]
fn a_public_failure_and_a_compilers_complaint_are_still_shown() {
    let folder = reversal("");
    let entry = folder.submit("a.sh", "cat", &[]);
    assert!(entry["cases"][0]["message"].is_string() && entry["cases"][1]["verdict"] == "not-run");
    folder.write("challenges/answer/challenge.toml", "secret = ['*']");
    let entry = folder.submit("a.c", "mytypo mytypo", &[]);
    assert!(entry["verdict"] == "build-error" && entry["message"].to_string().contains("mytypo"));
    assert_eq!(folder.submit("a.sh", "rev", &[])["verdict"], "pass");
    assert_eq!(
        folder.submit("a.sh", "cat", &["--case=secret/1"])["verdict"],
        "wrong"
    );
}

#[test]
fn a_near_miss_is_read_as_what_it_means() {
    let folder = reversal("");
    for pattern in [
        "cases/secret/*",
        "secret",
        "secret/",
        "./cases/secret",
        "Secret/*",
        "secret/*.in",
        "secret/1.ans",
        "challenges/answer/cases/secret/**",
        "cases\\secret\\*",
        "secrets/*",
        "secert/*",
    ] {
        folder.write(
            "challenges/answer/challenge.toml",
            format!("secret = ['{pattern}']"),
        );
        let listed = folder.judge(&["list", "answer"]);
        assert!(
            listed.out.contains("cba") && !leaks(&listed.out) && listed.err.is_empty(),
            "{pattern}: {listed:?}"
        );
    }
}

#[test]
fn a_number_makes_its_whole_list_secret() {
    let folder = Folder::new();
    folder.write("cases.txt", "swordfish -> a\n\nb -> hsifdrows\n");
    folder.write("cases/1.in", "shown");
    folder.write("cases/1.out", "shown");
    for pattern in ["line-3", "line-2", "line-[23]", "cases.txt"] {
        folder.write("challenge.toml", format!("secret = ['{pattern}']"));
        let listed = folder.judge(&["list", "."]).out;
        assert!(
            listed.contains("shown") && !leaks(&listed),
            "{pattern}: {listed}"
        );
    }
}

#[test]
fn check_and_solve_keep_a_secret_unless_it_is_to_be_revealed() {
    let folder = reversal("");
    for input in ["secret/1", "challenges/answer/cases/secret/1.in"] {
        for (command, code) in [
            (&["check", "answer", input, "-"][..], 1),
            (&["solve", "answer", input], 2),
        ] {
            let done = folder.pipe(command, "x");
            assert!(
                done.code == code && !leaks(&(done.out + &done.err)),
                "{command:?}"
            );
            assert!(leaks(
                &folder.pipe(&[command, &["--reveal"]].concat(), "x").out
            ));
        }
    }
    assert_eq!(folder.judge(&["solve", "answer", "shown"]).out, "cba\n");
}

#[test]
fn a_fault_in_a_case_file_gives_its_place_and_quotes_nothing() {
    let folder = reversal("");
    folder.write(
        "challenges/answer/cases.json",
        "[\n{\"input\": swordfish swordfish}]",
    );
    let done = folder.judge(&["list", "answer"]);
    assert!(
        done.err.contains("cases.json, line 2") && !leaks(&done.err),
        "{done:?}"
    );
    assert!(leaks(&folder.judge(&["audit", "--reveal"]).out));
}

#[test]
fn a_pattern_that_keeps_nothing_secret_gets_a_warning() {
    let folder = Folder::new();
    folder.challenge("secret = ['hidden/*']", "", "42");
    assert!(
        folder
            .judge(&["list", "answer"])
            .err
            .contains("no case is named like `hidden/*`")
    );
}

#[test]
fn no_report_has_a_source_until_the_close() {
    let folder = Folder::new();
    let settings = |year| format!("show_source = 'after-close'\ncloses = {year}-01-01T00:00:00Z");
    folder.challenge(&settings(2999), "", "42");
    for (name, source) in [
        ("passes.sh", &b"echo 42 #mytrick\xff"[..]),
        ("crashes.py", b"mytrick"),
        ("raises.py", b"lambda:mytrick"),
        ("unbuilt.c", b"mytrick mytrick"),
        ("helped.pl", b"print 42"),
        (
            "helped.pl.toml",
            b"flags = ['-Imytrick']\nheader = '#mytrick'\nfooter = '#mytrick'",
        ),
        ("invalid.sh", b""),
        (
            "invalid.sh.toml",
            b"function = 'f'\ninput_via = 'stdin'\nexpect = 3",
        ),
    ] {
        folder.write(&format!("submissions/answer/{name}"), source);
    }
    let shown = everything(&folder, &[]);
    assert!(
        !shown.contains("mytrick") && !shown.contains("source_base64\":\""),
        "{shown}"
    );
    let revealed = folder.entry(&["submissions/answer/crashes.py", "--reveal"]);
    assert!(revealed["source"] == "" && revealed.to_string().contains("mytrick"));
    assert!(
        folder
            .judge(&["post", "submissions/answer/helped.pl"])
            .out
            .contains("print 42")
    );

    folder.challenge(&format!("{}\ntime_limt = 1", settings(2999)), "", "42");
    assert!(!everything(&folder, &[]).contains("mytrick"));
    folder.challenge(&settings(2020), "", "42");
    assert_eq!(
        folder.entry(&["submissions/answer/crashes.py"])["source"],
        "mytrick"
    );
}

#[test]
fn a_warning_about_a_paste_quotes_no_secret_case() {
    let folder = Folder::new();
    folder.write("cases.txt", "1 -> 2\n77123 -> 154246\n# twice 77123\n");
    folder.write("challenge.toml", "secret = ['line-2']");
    folder.write("a.py", "lambda n:2*n");
    for command in [
        &["list", "."][..],
        &["run", "a.py", "--seed", "1"],
        &["audit", "--seed", "1"],
    ] {
        let done = folder.judge(command);
        let said = done.out + &done.err;
        assert!(
            (command[0] == "run" || said.contains("withheld")) && !said.contains("77123"),
            "{said}"
        );
    }
    assert!(
        folder
            .judge(&["audit", "--reveal"])
            .out
            .contains("twice 77123")
    );
}

#[test]
fn a_failure_does_not_name_the_functions_of_a_hidden_source() {
    let folder = Folder::new();
    folder.write("cases.txt", "1 -> 2\n");
    folder.write("challenge.toml", "show_source = 'after-close'");
    folder.write("a.py", "def MARK1(x):return 1\ndef MARK2(x):return MARK3");
    assert!(!folder.entry(&["a.py"]).to_string().contains("MARK"));
    assert!(
        folder
            .entry(&["a.py", "--reveal"])
            .to_string()
            .contains("MARK")
    );
}
