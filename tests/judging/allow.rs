//! `allow` in a challenge's settings, and `--allow`.

use serde_json::json;

use crate::common::Folder;

fn pasted(settings: &str) -> Folder {
    let folder = Folder::new();
    folder.write("cases.txt", "4 -> 8\n5 -> 10\n");
    folder.write("challenge.toml", settings);
    folder.write("a.sh", "read n;echo $[3*n]");
    folder
}

#[test]
fn backticks_round_an_output_change_the_digest() {
    let folder = pasted("");
    let digests = ["1 -> a b\n2 -> c\n", "1 -> `a b`\n2 -> `c`\n"].map(|paste| {
        folder.write("cases.txt", paste);
        folder.judge(&["run", "a.sh", "--format=json"]).json()["challenges"][0]["digest"].take()
    });
    assert_ne!(digests[0], digests[1]);
}

#[test]
fn the_flag_is_in_the_settings_the_digest_and_the_command_to_run_again() {
    let folder = pasted("");
    let run = |flags: &[&str]| {
        folder
            .judge(&[&["run", "a.sh", "--format=json"], flags].concat())
            .json()
    };
    let (plain, allowing) = (run(&[]), run(&["--allow", "spaces,swap", "--allow=error"]));
    assert_eq!(plain["settings"]["allow"], json!([]));
    assert_eq!(
        allowing["settings"]["allow"],
        json!(["swap", "error", "spaces"])
    );
    assert_ne!(
        plain["challenges"][0]["digest"],
        allowing["challenges"][0]["digest"]
    );
    let again = allowing["submissions"][0]["again"].as_str().unwrap();
    let words = shlex::split(again).unwrap();
    assert_eq!(words[3..5], ["--allow", "swap,error,spaces"]);
}

#[test]
fn an_unknown_name_is_refused_with_the_known_ones() {
    let by_flag = pasted("").judge(&["run", "a.sh", "--allow", "sawp"]);
    let by_key = pasted("\nallow = ['sawp']").judge(&["run", "a.sh"]);
    assert!(by_key.err.contains("challenge.toml, line 2"), "{by_key:?}");
    for done in [by_flag, by_key] {
        let names = ["sawp", "swap", "error", "spaces"];
        assert!(
            done.code == 2 && names.iter().all(|name| done.err.contains(name)),
            "{done:?}"
        );
    }
}

#[test]
fn a_fixed_challenge_refuses_the_key_and_the_flag_and_passes_a_default_over() {
    let by_key = pasted("io = 'fixed'\nallow = ['swap']").judge(&["run", "a.sh"]);
    let folder = pasted("io = 'fixed'");
    folder.write("judge.toml", "[defaults]\nallow = ['swap']");
    let by_flag = folder.judge(&["run", "a.sh", "--allow", "swap"]);
    for done in [by_key, by_flag] {
        assert!(
            done.code == 2 && done.err.contains("needs io = \"flexible\""),
            "{done:?}"
        );
    }
    assert_eq!(folder.entry(&["a.sh"])["verdict"], "wrong");
    let listed = || folder.judge(&["list", ".", "--format=json"]).json()["allow"].clone();
    assert_eq!(listed(), json!([]));
    folder.write("challenge.toml", "");
    assert_eq!(listed(), json!(["swap"]));
}
