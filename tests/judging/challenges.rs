use crate::common::Folder;

const CASE: &str = "[[case]]\nname = 'a'\noutput = '1'\n";

#[test]
fn a_malformed_challenge_names_the_file_the_line_and_the_cause() {
    let folder = Folder::new();
    folder.write("a.sh", "echo 1");
    for (text, line, cause) in [
        (
            format!("\ntime_limt = 1\n{CASE}"),
            2,
            "the nearest known key is `time_limit`",
        ),
        (format!("time_limit = -1\n{CASE}"), 1, "must be from"),
        (format!("time_limit = nan\n{CASE}"), 1, "must be from"),
        (
            format!("memory_limit = 9999999999999\n{CASE}"),
            1,
            "must be from",
        ),
        (
            format!("[checker]\nkind = 'token'\n{CASE}"),
            2,
            "the nearest known kind is `tokens`",
        ),
        (
            format!("[checker]\ntolerance = 0.1\nkind = 'lines'\n{CASE}"),
            2,
            "`tolerance` is for",
        ),
        (
            format!("[checker]\nkind = 'icpc'\nprogram = 'no.py'\n{CASE}"),
            3,
            "no file `no.py`",
        ),
        (
            format!("[random]\ncount = 3\n{CASE}"),
            2,
            "needs a `generator`",
        ),
        (format!("{CASE}{CASE}"), 4, "a case named `a` is already at"),
        ("[[case]]\ninput = '1'".to_owned(), 1, "no expected output"),
        ("[[case]]\noutput = 1".to_owned(), 2, "text in quotes"),
        ("[[case]]\noutput = []".to_owned(), 1, "is empty"),
        (
            "[checker]\nkind = 'hitori'\n[[case]]\ninput = '1 2 3'".to_owned(),
            3,
            "3",
        ),
        (
            "[checker]\nkind = 'decision'\n[[case]]\noutput = 'true'".to_owned(),
            3,
            "both true and false",
        ),
        (
            "[checker]\nkind = 'json'\n[[case]]\noutput = '[1,'".to_owned(),
            3,
            "expected",
        ),
    ] {
        folder.write("challenges/answer/challenge.toml", &text);
        let done = folder.judge(&["run", "a.sh", "-c", "answer"]);
        let said = done.out + &done.err;
        assert_eq!(done.code, 2, "{text}: {said}");
        assert!(
            said.contains(&format!("challenge.toml, line {line}: ")) && said.contains(cause),
            "{text}: {said}"
        );
    }
}

#[test]
fn a_puzzle_with_several_solutions_is_never_handed_out() {
    let folder = Folder::new();
    folder.write(
        "challenges/answer/challenge.toml",
        "[checker]\nkind = 'hitori'\n[[case]]\ninput = '1 2 3 4 2 3 4 1 3 4 1 2 4 1 2 3'",
    );
    assert_eq!(folder.submit("a.sh", "tail -n 4", &[])["verdict"], "error");
}

#[test]
fn a_folder_on_disk_wins_over_the_built_in_challenge() {
    let folder = Folder::new();
    folder.write("challenges/Boggle/Challenge.TOML", CASE);
    folder.write("deep/down/a.sh", "echo 1");
    let mut command = folder.command(&["run", "a.sh", "-c", "boggle"]);
    assert_eq!(
        crate::common::finish(command.current_dir(folder.path().join("deep/down")), b"").code,
        0
    );
}

#[test]
fn the_working_folder_is_the_challenge_if_it_holds_cases() {
    let folder = Folder::new();
    folder.write("a.sh", "cat");
    let done = folder.judge(&["run", "a.sh"]);
    assert!(
        done.code == 2 && done.err.contains("-c: boggle, desert, hitori"),
        "{done:?}"
    );
    folder.write("cases.txt", "x -> x\n");
    assert_eq!(folder.judge(&["run", "a.sh"]).code, 0);
    assert_eq!(folder.entry(&["."])["verdict"], "pass");
}

#[test]
fn another_root_supplies_the_challenges_and_the_settings() {
    let folder = Folder::new();
    folder.write("base/challenges/answer/cases.txt", "x -> 1\n");
    folder.write("base/judge.toml", "seed = 5\nallowed_languages = ['bash']");
    folder.write("challenges/answer/cases.txt", "x -> 2\n");
    assert_eq!(
        folder.submit("a.sh", "echo 1", &["--root", "base"])["verdict"],
        "pass"
    );
    assert_eq!(
        folder.submit("b.py", "print(1)", &["--root", "base"])["verdict"],
        "invalid"
    );
    assert_eq!(
        folder
            .judge(&["run", "--root", "base", "--format", "json"])
            .json()["seed"],
        5
    );
}

#[test]
fn extras_count_towards_the_score_unless_they_are_free() {
    let folder = Folder::new();
    folder.write("submissions/answer/a.pl.toml", "flags = ['-p']");
    for (settings, score) in [("", 8), ("extras = 'free'", 6)] {
        folder.challenge(settings, "4\n", "42\n");
        let entry = folder.submit("a.pl", "s/$/2/", &[]);
        assert_eq!(
            (&entry["verdict"], &entry["extra_bytes"], &entry["score"]),
            (&"pass".into(), &2.into(), &score.into())
        );
    }
}

#[test]
fn arguments_reach_a_program_untouched() {
    let folder = Folder::new();
    folder.write(
        "challenges/answer/challenge.toml",
        "[[case]]\nargs = ['-n', '$(x) {source}', '']\noutput = '<-n><$(x) {source}><>'",
    );
    assert_eq!(
        folder.submit("a.sh", "printf '<%s>' \"$@\"", &[])["verdict"],
        "pass"
    );
}
