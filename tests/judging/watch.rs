use std::fs::{self, File};

use crate::common::{Folder, Running, until};

/// Starts `judge run --watch` with these arguments. All that it prints goes to the file `log`.
fn watch(folder: &Folder, args: &[&str]) -> Running {
    let log = File::create(folder.path().join("log")).unwrap();
    let mut command = folder.command(&[&["run", "--watch"], args].concat());
    command.stdout(log.try_clone().unwrap()).stderr(log);
    Running(command.spawn().unwrap())
}

fn wait_for(folder: &Folder, text: &str) {
    let is_shown = until(|| folder.read("log").contains(text));
    assert!(is_shown, "{text}: {}", folder.read("log"));
}

/// Saves as an editor does, so that no half-written file is seen.
fn save_as(folder: &Folder, name: &str, source: &str) {
    fs::rename(folder.write("saved", source), folder.path().join(name)).unwrap();
}

#[test]
fn each_save_is_judged_and_compared_with_the_best() {
    let folder = Folder::new();
    let runs = folder.write("runs", "");
    let stretch = "[[case]]\nname = 'big'\ninput = '3'\noutput = '3'\ntier = 'stretch'";
    folder.write("challenges/answer/challenge.toml", format!("time_limit = 60\n[[case]]\ninput = '1'\noutput = '1'\n[[case]]\ninput = '2'\noutput = '2'\n{stretch}"));
    folder.write("a.sh", "cat  ");
    let _judge = watch(
        &folder,
        &["a.sh", "-c", "answer", "--sandbox", "off", "-j", "1"],
    );
    let shows = |text| wait_for(&folder, text);
    let save = |source: &str| save_as(&folder, "a.sh", source);

    shows("a.sh: 5 bytes; best passing so far: 5");
    save("echo 1");
    shows("a.sh: 6 bytes (+1); best passing so far: 5");

    // The failing case goes first, and the required ones are announced before the stretch one ends.
    save(&format!(
        "read n;echo $n|tee -a {runs:?};[ $n = 3 ]&&sleep 99"
    ));
    assert!(
        until(|| folder.read("runs") == "2\n1\n2\n3\n"),
        "{}",
        folder.read("runs")
    );
    assert_eq!(
        folder.read("log").matches("2 required cases pass").count(),
        2
    );

    save("cat");
    shows("); a new best");
    save("grep -v 3||sleep 99");
    shows("19 bytes: 2 required cases pass");
    save("exit");
    shows("a.sh: 4 bytes (+1); best passing so far: 3\n");
    let log = folder.read("log");
    let mut seeds: Vec<&str> = log
        .lines()
        .filter(|line| line.starts_with("answer   seed"))
        .collect();
    seeds.dedup();
    assert_eq!(seeds.len(), 1);
}

#[test]
fn the_shortest_pass_is_kept() {
    let folder = Folder::new();
    folder.write("cases.txt", "4 -> 8\n");
    folder.write(".best/a.12.py", "an older copy");
    folder.write("a.py", "lambda n: n * 2");
    let _judge = watch(&folder, &["a.py"]);
    let shows = |text| wait_for(&folder, text);
    let save = |source: &str| save_as(&folder, "a.py", source);

    shows("the best is kept in .best/a.15.py");
    save("lambda n:n*2");
    shows("the best is kept in .best/a.12-2.py");
    save("lambda n:n");
    shows("10 bytes (-2); best passing so far: 12");
    save("lambda n:n*3");
    shows("a.py: 12 bytes; best passing so far: 12");
    assert_eq!(folder.read(".best/a.12-2.py"), "lambda n:n*2");
    assert_eq!(folder.read(".best/a.12.py"), "an older copy");
    assert_eq!(folder.path().join(".best").read_dir().unwrap().count(), 3);
}

#[test]
fn a_change_in_how_a_case_is_called_or_in_the_settings_is_seen() {
    let folder = Folder::new();
    let cases = |key| format!(r#"[{{"input": 3, "output": 3}}, {{"{key}": [1, 2], "output": 3}}]"#);
    folder.write("cases.json", cases("input"));
    folder.write("a.py", "lambda a,b=0:a+b");
    let _judge = watch(&folder, &["a.py"]);
    let shows = |text| wait_for(&folder, text);
    shows("CRASH");
    folder.write("cases.json", cases("args"));
    shows("PASS");
    folder.write("judge.toml", "allowed_languages = [");
    shows("judge.toml, line 1");
    folder.write("judge.toml", "allowed_languages = ['c']");
    shows("INVALID");
}

#[test]
fn the_best_is_forgotten_when_the_cases_change() {
    let folder = Folder::new();
    folder.write("cases.txt", "2 -> 4\n");
    folder.write("a.py", "lambda n:n*n");
    let _judge = watch(&folder, &["a.py"]);
    wait_for(&folder, "best passing so far: 12");
    save_as(&folder, "cases.txt", "2 -> 4\n3 -> 6\n");
    wait_for(&folder, "no pass so far");
    assert_eq!(folder.read(".best/a.12.py"), "lambda n:n*n");
}

#[test]
fn a_failure_is_shown_at_once_in_the_format_that_last_passed() {
    let folder = Folder::new();
    folder.write("cases.txt", "2, 9 -> 70\n1, 30 -> 290\n");
    folder.write("a.py", "lambda b,a:10*(b-a)");
    let _judge = watch(&folder, &["a.py"]);
    wait_for(&folder, "best passing so far");
    save_as(&folder, "a.py", "lambda b,a:9*(b-a)");
    wait_for(&folder, "given the second input first, case line-1 fails");
}
