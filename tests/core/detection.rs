//! Which convention is found, which failure is shown, and what the search costs.

use std::sync::atomic::Ordering::Relaxed;

use crate::fake::{Act, Fake, challenge, judged, on_integers};
use golf_judge::judging::reach;
use golf_judge::outcome::{CaseReport, Verdict};
use golf_judge::value::Value;

const DIFFERENCES: &str = "9, 1 -> 8\n8, 3 -> 5\n7, 5 -> 2\n6, 2 -> 4\n3, 8 -> -5\n";
const THREE_INPUTS: &str =
    "[1, 2, 7], 2, \"ab\" -> 1000\n[3, 2], 5, \"cde\" -> 1031\n[4], 6, \"f\" -> 1062\n";

#[test]
fn the_written_convention_costs_one_process_a_case() {
    let fake = Fake::program(&|_, stdin| {
        let (a, b) = stdin.trim().split_once(", ").unwrap();
        Act::Print((a.parse::<i64>().unwrap() - b.parse::<i64>().unwrap()).to_string())
    });
    let report = judged(&challenge(DIFFERENCES, ""), "", &fake);
    assert_eq!(
        (
            report.verdict,
            report.convention,
            fake.processes.into_inner()
        ),
        (Verdict::Pass, None, 5)
    );
}

#[test]
fn a_late_failure_reopens_the_search() {
    let fake = Fake::function(&|given, _| on_integers(given, |n| Some(n.get(1)? - n[0])));
    let report = judged(
        &challenge(
            "1, 1 -> 0\n2, 2 -> 0\n3, 3 -> 0\n4, 4 -> 0\n5, 1 -> 4\n30, 3 -> 27\n",
            "",
        ),
        "",
        &fake,
    );
    assert_eq!(
        (report.verdict, report.convention.as_deref()),
        (Verdict::Pass, Some("takes the second input first"))
    );
}

#[test]
fn the_convention_that_got_furthest_is_shown() {
    let fake = Fake::function(&|given, _| on_integers(given, |n| Some((n.get(1)? - n[0]).max(0))));
    let report = judged(&challenge(DIFFERENCES, ""), "", &fake);
    assert_eq!(
        (
            report.failure().unwrap().name.as_str(),
            report.convention.as_deref()
        ),
        ("line-5", Some("takes the second input first"))
    );
}

#[test]
fn a_fixed_challenge_tries_no_other_order() {
    let fake = Fake::function(&|given, _| on_integers(given, |n| Some(n.get(1)? - n[0])));
    assert_eq!(
        judged(&challenge(DIFFERENCES, "io = 'fixed'"), "", &fake).verdict,
        Verdict::Wrong
    );
}

#[test]
fn a_decision_fails_at_its_own_mistake_and_not_where_luck_ends() {
    let fake = Fake::function(&|given, _| {
        Act::Return(Value::Bool(
            ["2", "4", "8"].contains(&given[0].to_string().as_str()),
        ))
    });
    let report = judged(
        &challenge("Truthy\n2\n4\n6\n8\nFalsy\n3\n5\n", ""),
        "",
        &fake,
    );
    assert_eq!(
        (
            report.failure().unwrap().name.as_str(),
            report.detected.as_slice()
        ),
        ("line-4", &["function = true".to_owned()][..])
    );
}

#[test]
fn learning_that_nothing_fits_takes_few_processes() {
    let function = Fake::function(&|_, _| Act::Return(Value::integer(1)));
    let program = Fake::program(&|_, stdin| Act::Print(stdin.len().to_string()));
    for (fake, most) in [(function, 8), (program, 55)] {
        assert_eq!(
            judged(&challenge(THREE_INPUTS, ""), "", &fake).verdict,
            Verdict::Wrong
        );
        assert!(
            (3..=most).contains(&fake.processes.load(Relaxed)),
            "{:?}",
            fake.processes
        );
    }
}

#[test]
fn the_other_conventions_add_at_most_three_time_limits_to_a_hang() {
    for fake in [
        Fake::function(&|_, _| Act::Hang),
        Fake::program(&|_, _| Act::Hang),
    ] {
        let report = judged(&challenge(THREE_INPUTS, ""), "", &fake);
        assert_eq!(
            (report.verdict, report.convention),
            (Verdict::Timeout, None)
        );
        assert!(fake.hung.load(Relaxed) <= 4 * 5000, "{:?}", fake.hung);
    }
}

#[test]
fn a_format_that_hangs_does_not_hide_one_that_fits() {
    let fake = Fake::function(&|given, _| match given {
        [Value::List(pair)] => on_integers(pair, |n| Some(n.first()? - n.get(1)?)),
        _ => Act::Hang,
    });
    assert_eq!(
        judged(&challenge(DIFFERENCES, ""), "", &fake).verdict,
        Verdict::Pass
    );
}

#[test]
fn reach_ends_below_the_smallest_case_that_did_not_pass_or_was_left_out() {
    let passed = judged(
        &challenge("1 -> 2\n", ""),
        "",
        &Fake::program(&|_, _| Act::Print("2".to_owned())),
    )
    .cases
    .remove(0);
    let case = |(size, verdict)| CaseReport {
        size: Some(size),
        verdict,
        ..passed.clone()
    };
    let cases = [
        (1, Verdict::Pass),
        (2, Verdict::Pass),
        (3, Verdict::Pass),
        (3, Verdict::Unfinished),
        (4, Verdict::Pass),
    ]
    .map(case);
    assert_eq!(
        [None, Some(2), Some(1)].map(|left_out| reach(&cases, left_out)),
        [Some(2), Some(1), None]
    );
}
