//! Many calls in one process, with a fresh one having the last word.

use crate::fake::{Act, Fake, challenge, judged, on_integers};
use golf_judge::challenge::Challenge;
use golf_judge::outcome::Verdict;
use golf_judge::value::Value;

const DECLARED: &str = "function = true";

fn squares(settings: &str) -> Challenge {
    challenge(
        &String::from_iter((1..=40).map(|n| format!("{n} -> {}\n", n * n))),
        &format!("io = 'fixed'\n{settings}"),
    )
}

#[test]
fn a_right_function_takes_one_process_unless_each_call_is_to_be_fresh() {
    for (settings, processes) in [("", 1), ("calls = 'reused'", 1), ("calls = 'fresh'", 40)] {
        let fake = Fake::function(&|given, _| on_integers(given, |n| Some(n[0] * n[0])));
        assert_eq!(
            (
                judged(&squares(settings), DECLARED, &fake).verdict,
                fake.processes.into_inner()
            ),
            (Verdict::Pass, processes)
        );
    }
}

#[test]
fn the_first_failure_in_case_order_is_shown_whatever_the_shuffle() {
    for _ in 0..20 {
        let fake = Fake::function(&|given, _| {
            on_integers(given, |n| Some(n[0] * n[0] + i64::from(n[0] % 13 == 0)))
        });
        assert_eq!(
            judged(&squares(""), DECLARED, &fake)
                .failure()
                .unwrap()
                .name,
            "line-13"
        );
        assert!(fake.processes.into_inner() <= 3);
    }
}

#[test]
fn counting_calls_gains_nothing() {
    let fake = Fake::function(&|_, earlier| Act::Return(Value::integer((earlier + 1).pow(2))));
    assert_eq!(
        judged(&squares(""), DECLARED, &fake).verdict,
        Verdict::Wrong
    );
}

#[test]
fn a_function_that_works_once_passes_unless_its_process_is_reused() {
    let once = Fake::function(&|given, earlier| {
        on_integers(given, |n| Some(n[0] * n[0] + earlier as i64))
    });
    let report = judged(&squares(""), DECLARED, &once);
    assert!(report.verdict == Verdict::Pass && report.hints[0].contains("not reusable"));
    assert_eq!(
        judged(&squares("calls = 'reused'"), DECLARED, &once)
            .failure()
            .unwrap()
            .name,
        "line-2"
    );
}

#[test]
fn a_fresh_process_is_no_second_guess_and_takes_nothing_from_a_shared_one() {
    let cases = challenge(
        &String::from_iter((1..=20).map(|n| format!("{n} -> {}\n", ["False", "True"][n % 2]))),
        "[checker]\nkind = 'decision'",
    );
    for _ in 0..20 {
        let guesses = Fake::function(&|_, earlier| Act::Return(Value::Bool(earlier > 0)));
        assert_eq!(judged(&cases, DECLARED, &guesses).verdict, Verdict::Wrong);
        let drifts = Fake::function(&|given, earlier| {
            on_integers(given, |n| Some(5 + n[0] % 2 + 2 * earlier as i64))
        });
        assert_eq!(judged(&cases, DECLARED, &drifts).verdict, Verdict::Pass);
    }
}
