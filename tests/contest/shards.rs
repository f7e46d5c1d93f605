//! Splitting a run, and merging it again.

use serde_json::Value;

use crate::common::Folder;
use crate::sample::contest;

fn shard(folder: &Folder, shard: &str, file: &str, more: &[&str]) {
    let report = format!("json={file}");
    let mut args = vec!["run", "--shard", shard, "--report", &report];
    args.extend(more);
    let done = folder.judge(&args);
    assert_ne!(done.code, 2, "{}", done.err);
}

/// What must not depend on how a run was split.
fn gist(report: &Value) -> Vec<String> {
    let entries = report["submissions"].as_array().unwrap().iter();
    let entries = entries.map(|it| format!("{} {} {}", it["path"], it["verdict"], it["score"]));
    let run = ["seed", "settings", "shard", "challenges"].map(|key| report[key].to_string());
    entries.chain(run).collect()
}

fn json(folder: &Folder, args: &[&str]) -> Value {
    let done = folder.judge(&[args, &["--format", "json"]].concat());
    assert_eq!(done.code, 1, "{}", done.err);
    done.json()
}

#[test]
fn shards_merge_to_the_whole_in_any_order_even_if_some_are_empty() {
    let folder = contest();
    let files = ["3", "8", "1", "5", "2", "7", "4", "6"];
    for file in files {
        shard(&folder, &format!("{file}/8"), file, &["--seed=7"]);
    }
    let merged = json(&folder, &[&["report"], &files[..]].concat());
    assert_eq!(gist(&merged), gist(&json(&folder, &["run", "--seed=7"])));
}

#[test]
fn shards_that_are_not_one_whole_run_are_refused() {
    let folder = contest();
    shard(&folder, "1/2", "one", &["--seed=7"]);
    shard(&folder, "2/2", "two", &["--seed=7"]);
    shard(&folder, "2/2", "reseeded", &["--seed=8"]);
    shard(&folder, "2/2", "slower", &["--seed=7", "--time-limit=9"]);
    shard(&folder, "2/3", "third", &["--seed=7"]);
    shard(&folder, "1/4000000000", "sliver", &["--seed=7"]);
    folder.judge(&["run", "--seed=7", "--report=json=whole"]);
    folder.write("challenges/answer/cases.txt", "x -> 43\n");
    shard(&folder, "2/2", "edited", &["--seed=7"]);
    folder.write("submissions/answer/flo.sh", "echo 42");
    shard(&folder, "2/2", "grown", &["--seed=7"]);

    for (files, cause) in [
        ("report one", "shard 2/2 is missing"),
        ("report sliver", "shard 2/4000000000 is missing"),
        ("report one two one", "shard 1/2 is repeated"),
        ("report one reseeded", "seeds: 7 and 8"),
        ("report one slower", "settings (time_limit)"),
        ("report one third", "2 shards and 3 shards"),
        ("report one two whole", "2 shards and no shards"),
        ("report one edited", "versions of the challenge answer"),
        ("report one grown", "different sets of submissions"),
        ("report whole whole", "ada.py is repeated"),
    ] {
        let done = folder.judge(&Vec::from_iter(files.split(' ')));
        assert_eq!((done.code, &*done.out), (2, ""), "{files}");
        assert!(done.err.contains(cause), "{files}: {}", done.err);
    }
}

#[test]
fn a_merged_report_has_the_weakest_sandbox_of_its_parts() {
    let folder = contest();
    shard(&folder, "1/2", "one", &["--seed=7"]);
    shard(&folder, "2/2", "two", &["--seed=7", "--sandbox=off"]);
    assert_eq!(json(&folder, &["report", "one", "two"])["sandbox"], "off");
}

#[test]
#[ignore = "needs GNU parallel"]
fn the_manuals_parallel_commands_give_the_whole_run() {
    let manual = include_str!("../../docs/contests.md");
    let (_, section) = manual.split_once("```sh\n").unwrap();
    let (commands, _) = section.split_once("```").unwrap();
    let folder = contest();
    let done = crate::runner::bash(folder.path(), commands)
        .output()
        .unwrap();
    assert_eq!(done.status.code(), Some(1), "{done:?}");
    assert_eq!(
        folder.read("index.html").matches("class=\"entry\"").count(),
        6
    );
    let shards = [
        "shard-1.json",
        "shard-2.json",
        "shard-3.json",
        "shard-4.json",
    ];
    let merged = json(&folder, &[&["report"], &shards[..]].concat());
    assert_eq!(gist(&merged), gist(&json(&folder, &["run", "--seed=7"])));
}
