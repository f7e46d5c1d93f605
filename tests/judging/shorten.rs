//! `judge shorten`.

use std::time::Instant;

use crate::flags::pasted;

#[test]
fn spaces_names_and_brackets_go_and_the_file_stays() {
    let long = "lambda numbers: sum([x * x for x in numbers])\n";
    let folder = pasted(
        "[1, 2, 3] -> 14\n[5] -> 25\n[4, 0] -> 16\n",
        &[("a.py", long)],
    );
    let done = folder.judge(&["shorten", "a.py", "--seconds", "300"]);
    assert_eq!((done.code, &*done.out), (0, "lambda a:sum(x*x for x in a)"));
    assert!(
        done.err.contains("saved 18 bytes") && done.err.contains("no proof"),
        "{done:?}"
    );
    assert_eq!(folder.read("a.py"), long);
}

#[test]
fn what_only_a_made_up_input_needs_is_kept() {
    let folder = pasted("1 -> 1\n2 -> 2\n6 -> 6\n", &[("a.py", "lambda n: n%7")]);
    assert_eq!(
        folder.judge(&["shorten", "a.py", "--seconds", "300"]).out,
        "lambda n:n%7"
    );
}

#[test]
fn the_convention_and_the_rules_on_the_source_hold() {
    let files = [
        ("a.sh", "echo ' 5'|tr -d \\ "),
        ("challenge.toml", "[source]\nforbid = 'o.?5'"),
    ];
    let folder = pasted("-> 5\n", &files);
    let done = folder.judge(&["shorten", "a.sh", "--seconds", "300"]);
    folder.write("b.sh", &done.out);
    assert!(
        done.out.len() < 12 && folder.entry(&["b.sh"])["verdict"] == "pass",
        "{done:?}"
    );
}

#[test]
fn it_stops_in_time_with_its_best_so_far() {
    let source = format!("sleep .2;echo {}", "5#".repeat(500));
    let folder = pasted(&format!("-> {}\n", "5#".repeat(500)), &[("a.sh", &source)]);
    let began = Instant::now();
    let done = folder.judge(&["shorten", "a.sh", "--seconds", "0.5"]);
    assert!(
        done.code == 0 && done.err.contains("time ran out") && done.out.ends_with("5#"),
        "{done:?}"
    );
    assert!(began.elapsed().as_secs() < 20);
}

#[test]
fn a_source_that_fails_is_not_shortened() {
    let done = pasted("1 -> 2\n", &[("a.py", "lambda n: 7")]).judge(&["shorten", "a.py"]);
    assert!(
        done.code == 1 && done.out.is_empty() && done.err.contains("did not pass"),
        "{done:?}"
    );
}

#[test]
fn an_answer_in_fractions_is_shortened_too() {
    let source = "from fractions import*\nlambda n: Fraction(n,4)";
    let folder = pasted("1 -> 1/4\n2 -> 1/2\n7 -> 7/4\n", &[("a.py", source)]);
    let done = folder.judge(&["shorten", "a.py", "--seconds", "300"]);
    assert_eq!(done.out, source.replace(": ", ":"), "{done:?}");
}
