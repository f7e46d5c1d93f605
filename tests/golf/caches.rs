//! What is kept from one build to the next, in a language whose compiler is a shell script.

use std::fs;

use crate::common::{Folder, finish};

/// Judges a source with a cache folder of the test's own, and gives the exit code.
fn judge(folder: &Folder, cache: &Folder, source: &str) -> i32 {
    folder.write("a.toy", source);
    let mut command = folder.command(&["run", "a.toy"]);
    finish(command.env("XDG_CACHE_HOME", cache.path()), b"").code
}

#[test]
fn a_submission_cannot_change_what_the_next_is_built_with() {
    let (folder, cache) = (Folder::new(), Folder::new());
    let language = r#"[languages.toy]
        extensions = ["toy"]
        warm = ["sh", "-c", "mkdir cache && echo 42 >cache/library"]
        build = ["sh", "{source}"]
        run = ["cat", "{dir}/cache/library"]"#;
    folder.write("judge.toml", language);
    folder.write("cases.txt", "1 -> 42\n");
    assert_eq!(judge(&folder, &cache, "echo 7 >cache/library"), 1);
    assert_eq!(judge(&folder, &cache, ":"), 0);
}

#[test]
fn a_harness_is_warmed_once_and_again_when_its_cache_is_damaged() {
    let (folder, cache) = (Folder::new(), Folder::new());
    let language = r#"[languages.toy]
        extensions = ["toy"]
        run = ["sh", "{source}"]
        [languages.toy.harness]
        main = "main"
        warm = ["sh", "-c", "mkdir cache && cp library cache && od -N8 -tx8 /dev/urandom >cache/luck"]
        files.library = 'echo {} >&4; while read -r _ <&3; do echo 42; echo {} >&4; done'
        files.main = '. "${0%/*}/cache/library"'"#;
    folder.write("judge.toml", language);
    folder.write("cases.txt", "1 -> 42\n");
    folder.write("a.toy.toml", "function = true");
    let kept = || {
        assert_eq!(judge(&folder, &cache, ":"), 0);
        let entries = fs::read_dir(cache.path().join("golf-judge/builds")).unwrap();
        let [entry] = Vec::from_iter(entries.flatten()).try_into().unwrap();
        (entry.path(), fs::read(entry.path()).unwrap())
    };
    let (path, first) = kept();
    assert_eq!(kept().1, first, "the cache is not used");

    let mut changed = first.clone();
    changed[first.windows(2).position(|own| own == b"42").unwrap()] = b'7';
    for damaged in [changed, first[..first.len() / 2].to_vec(), Vec::new()] {
        fs::write(&path, &damaged).unwrap();
        let healed = kept().1;
        assert_ne!(healed, damaged);
        assert_eq!(kept().1, healed);
    }
}

#[test]
fn a_build_is_warmed_where_nothing_can_be_kept() {
    let (folder, cache) = (Folder::new(), Folder::new());
    cache.write("golf-judge", "not a folder");
    let language = r#"[languages.toy]
        extensions = ["toy"]
        warm = ["sh", "-c", "mkdir cache && echo 42 >cache/library"]
        run = ["cat", "{dir}/cache/library"]"#;
    folder.write("judge.toml", language);
    folder.write("cases.txt", "1 -> 42\n");
    assert_eq!(judge(&folder, &cache, ":"), 0);
}

#[test]
fn a_build_that_fails_for_want_of_warming_is_not_the_submissions_fault() {
    let (folder, cache) = (Folder::new(), Folder::new());
    let language = r#"[languages.toy]
        extensions = ["toy"]
        warm = ["false"]
        build = ["cat", "cache/library"]
        run = ["echo", "42"]"#;
    folder.write("judge.toml", language);
    folder.write("cases.txt", "1 -> 42\n");
    assert_eq!(judge(&folder, &cache, ":"), 2);
}

#[test]
fn a_challenges_program_is_built_again_only_when_its_fingerprint_changes() {
    let (folder, cache) = (Folder::new(), Folder::new());
    let language = r#"[languages.toy]
        extensions = ["toy"]
        fingerprint = ["head", "-n1", "{source}"]
        build = ["sh", "-c", "(echo '#!/bin/sh'; cat \"$0\") >\"$1\"", "{source}", "{exe}"]
        run = ["{exe}"]"#;
    folder.write("judge.toml", language);
    let challenge = "[random]\nreference = 'own.toy'\n[[case]]\ninput = '1'";
    folder.write("challenge.toml", challenge);
    for (reference, code) in [("#a\necho 42", 0), ("#a\necho 7", 0), ("#b\necho 7", 1)] {
        folder.write("own.toy", reference);
        assert_eq!(judge(&folder, &cache, "echo 42"), code, "{reference}");
    }
}
