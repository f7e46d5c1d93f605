//! Files that users stored with a release open whole in every later one. The fixtures never change.

mod common;

use std::fs;

use serde_json::{Value, json};

use common::{Folder, PROJECT, finish};

/// A contest with its report, for release 1.0.0, and one with the keys that 1.1.0 added.
fn fixtures() -> [String; 2] {
    ["format-1", "format-1-added-keys"].map(|name| format!("{PROJECT}/tests/fixtures/{name}"))
}

/// Whether everything in `old` is in `new` too.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (_, Value::Object(old)) => old
            .iter()
            .all(|(key, old)| new.get(key).is_some_and(|new| keeps(new, old))),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn a_format_1_report_is_read_whole_and_renders_in_every_format() {
    fixtures().iter().for_each(|contest| is_read_whole(contest));
}

fn is_read_whole(contest: &str) {
    let (folder, path) = (Folder::new(), format!("{contest}/report.json"));
    let saved: Value = serde_json::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
    assert!(keeps(
        &folder.judge(&["report", &path, "--format", "json"]).json(),
        &saved
    ));
    for format in ["text", "junit", "markdown", "html", "github"] {
        let done = folder.judge(&["report", &path, "--format", format]);
        assert!(
            done.code == 1 && done.out.contains("off-by-one.sh"),
            "{format}: {done:?}"
        );
    }
}

#[test]
fn a_format_1_contest_is_judged_as_it_was() {
    fixtures()
        .iter()
        .for_each(|contest| is_judged_as_it_was(contest));
}

fn is_judged_as_it_was(contest: &str) {
    let mut command = Folder::new().command(&["run", "--format", "json"]);
    let now = finish(command.current_dir(contest), b"").json();
    let then: Value =
        serde_json::from_str(&fs::read_to_string(format!("{contest}/report.json")).unwrap())
            .unwrap();
    let outline = |report: &Value| -> Vec<Value> {
        let entries = report["submissions"].as_array().unwrap().iter();
        entries
            .map(|entry| {
                json!([
                    report["seed"],
                    entry["path"],
                    entry["verdict"],
                    entry["score"],
                    entry["formats"]
                ])
            })
            .collect()
    };
    assert_eq!(outline(&now), outline(&then));
}

#[test]
fn the_freedoms_pins_and_drivers_of_release_2_0_0_are_read() {
    let folder = format!("{PROJECT}/tests/fixtures/format-1-2.0.0/freedoms");
    let mut command = Folder::new().command(&["run", "pinned.py", "driven.py", "-c", "."]);
    let done = finish(command.current_dir(folder), b"");
    assert!(done.code == 0 && done.out.contains("5 cases"), "{done:?}");
}
