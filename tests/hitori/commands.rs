//! Hitori through the `judge` command.

use crate::common::Folder;

#[test]
fn the_largest_generated_puzzle_is_solved_and_its_answer_passes() {
    let folder = Folder::new();
    folder.write(
        "in",
        folder
            .judge(&["gen", "hitori", "--size", "30", "--seed", "1"])
            .out,
    );
    let answer = folder.judge(&["solve", "hitori", "in"]).out;
    assert_eq!(answer.lines().count(), 30);
    assert_eq!(folder.pipe(&["check", "hitori", "in", "-"], answer).code, 0);
}

#[test]
fn a_puzzle_without_exactly_one_solution_is_the_judges_trouble() {
    for (text, cause) in [
        ("11\n11\n", "no solution"),
        ("12\n21\n", "several solutions"),
    ] {
        let done = Folder::new().pipe(&["solve", "hitori", "-"], text);
        assert_eq!((done.code, &*done.out), (2, ""));
        assert!(done.err.contains(cause), "{done:?}");
    }
}

#[test]
fn files_and_cases_are_solved_in_turn_unless_the_contest_has_another_hitori() {
    let folder = Folder::new();
    folder.write("in", crate::EXAMPLE);
    let args = ["solve", "hitori", "in", "example-1", "in"];
    assert_eq!(folder.judge(&args).out, [crate::ANSWER; 3].join("\n"));

    folder.write("judge.toml", "built_in = false");
    assert!(folder.judge(&args[..3]).err.contains("is closed"));
    folder.write("challenges/hitori/cases.txt", "1 -> 7\n");
    folder.write("judge.toml", "");
    folder.write("in", "1\n");
    assert_eq!(folder.judge(&args[..3]).out, "7\n");
}

#[test]
fn a_subtly_wrong_program_fails_a_required_case_in_its_own_format() {
    let folder = Folder::new();
    folder.write(
        "a.py",
        include_str!("../programs/hitori/flood_from_corner.py"),
    );
    let entry = folder.entry(&["a.py", "-c", "hitori", "--quick"]);
    let mut cases = entry["cases"].as_array().unwrap().iter();
    let failed = cases.find(|case| case["verdict"] == "wrong").unwrap();
    assert_eq!(failed["reason"], "hitori.disconnected", "{entry}");
}
