//! Seeded property tests of the freedoms: each lets its own kind of answer pass, and no wrong one.

use golf_judge::outcome::{SubmissionReport, Verdict};
use golf_judge::reference::rng::Rng;
use golf_judge::value::Value;
use itertools::Itertools;

use crate::fake::{Act, Fake, challenge, judged};

const FREEDOMS: [&str; 5] = ["index", "digits", "sentinel", "spaces", "symbols"];

/// A case as the post writes it, and its input and output as an answer has them.
type Case = [String; 4];

/// The freedoms that its answer needs, and its case for a number from 1 to 9.
type Task = (&'static [&'static str], fn(usize) -> Case);

fn case(parts: [&dyn ToString; 4]) -> Case {
    parts.map(ToString::to_string)
}

fn digits(number: usize) -> String {
    format!("[{}]", number.to_string().chars().join(","))
}

fn picture(n: usize, symbols: [&str; 2], between: &str) -> [String; 2] {
    [n, n * 5 + 1].map(|bits| (0..4).map(|at| symbols[bits >> at & 1]).join(between))
}

const TASKS: [Task; 10] = [
    (&["index"], |n| {
        let list = format!("[{n},{}]", 7 * n);
        case([&list, &(n * n - 1), &list, &(n * n)])
    }),
    (&["index"], |n| {
        case([&(7 * n - 7), &(n * n * 31), &(7 * n - 6), &(n * n * 31)])
    }),
    (&["digits"], |n| {
        case([&(n * 137), &(n * n * 31), &digits(n * 137), &(n * n * 31)])
    }),
    (&["digits"], |n| {
        case([&(7 * n), &(n * n * 31), &(7 * n), &digits(n * n * 31)])
    }),
    (&["sentinel"], |n| match n % 3 {
        0 => case([&(7 * n), &-1, &(7 * n), &"null"]),
        _ => case([&(7 * n), &(n * n + 9), &(7 * n), &(n * n + 9)]),
    }),
    (&["index", "sentinel"], |n| match n % 3 {
        0 => case([&(7 * n), &-1, &(7 * n), &0]),
        _ => case([&(7 * n), &(n * n - 1), &(7 * n), &(n * n)]),
    }),
    (&["spaces"], |n| {
        let text = "abcdefghijk"[n..].to_owned();
        let [own, padded] = ["", " "].map(|pad| format!("\"{text}{pad}\""));
        case([&(7 * n), &own, &(7 * n), &padded])
    }),
    (&["symbols"], |n| {
        let [a, b] = picture(n, [".", "#"], "");
        let [c, d] = picture(n, ["0", "1"], ",");
        let (own, other) = (format!("\"{a}\\n{b}\""), format!("[[{c}],[{d}]]"));
        case([&(7 * n), &own, &(7 * n), &other])
    }),
    (&["symbols"], |n| {
        let [a, b] = picture(n, [".", "#"], "");
        let [c, d] = picture(n, ["0", "1"], ",");
        let (own, other) = (format!("\"{a}\\n{b}\""), format!("[[{c}],[{d}]]"));
        case([&own, &(n * n * 31), &other, &(n * n * 31)])
    }),
    (&["symbols"], |n| {
        let label = ["\"low\"", "\"even\"", "\"high\""][n % 3];
        case([&(7 * n), &label, &(7 * n), &(n % 3 * 50)])
    }),
];

/// The report on a function that knows just these cases.
fn report(cases: &[Case], allowed: &[&str]) -> SubmissionReport {
    let paste = cases
        .iter()
        .map(|own| format!("{} -> {}\n", own[0], own[1]));
    let challenge = challenge(&String::from_iter(paste), &format!("allow = {allowed:?}"));
    let answer = |given: &[Value], _| {
        let known = cases.iter().find(|own| own[2] == given.iter().join(","));
        known.map_or(Act::Raise, |own| {
            Act::Return(Value::parse(&own[3]).unwrap())
        })
    };
    judged(&challenge, "function = true", &Fake::function(&answer))
}

fn has_failed(report: &SubmissionReport) -> bool {
    matches!(report.verdict, Verdict::Wrong | Verdict::Crash)
}

fn cases(task: fn(usize) -> Case, rng: &mut Rng) -> Vec<Case> {
    let mut cases = Vec::from_iter((1..10).map(task));
    rng.shuffle(&mut cases);
    cases
}

#[test]
fn an_answer_that_needs_a_freedom_passes_with_it_and_is_told_the_flag_without() {
    for (seed, (needs, task)) in (0..).zip(TASKS) {
        let cases = cases(task, &mut Rng::new(seed, &[]));
        for allowed in [needs, &FREEDOMS] {
            let granted = report(&cases, allowed);
            assert_eq!(granted.verdict, Verdict::Pass, "{seed} {granted:?}");
            assert!(granted.convention.is_some(), "{seed} {granted:?}");
        }
        let barred = report(&cases, &[]);
        let flags = needs.iter().map(|own| format!("--allow {own}")).join(" ");
        assert!(has_failed(&barred), "{seed} {barred:?}");
        let hint = format!("it passes with `{flags}`");
        assert!(barred.hints.concat().contains(&hint), "{seed} {barred:?}");
    }
}

#[test]
fn no_set_of_freedoms_lets_one_wrong_output_through() {
    for (seed, allowed) in (0..).zip(FREEDOMS.into_iter().powerset()) {
        let mut rng = Rng::new(seed, &[]);
        for (needs, task) in TASKS {
            if !needs.iter().all(|own| allowed.contains(own)) {
                continue;
            }
            let mut cases = cases(task, &mut rng);
            let other = cases.iter().find(|own| own[1] != cases[0][1]);
            cases[0][3] = other.unwrap()[3].clone();
            rng.shuffle(&mut cases);
            let wrong = report(&cases, &allowed);
            assert!(has_failed(&wrong), "{cases:?} {wrong:?}");
            assert!(!wrong.hints.concat().contains("passes"), "{wrong:?}");
        }
    }
}

#[test]
fn an_input_and_an_output_count_from_the_same_number() {
    let task = |n: usize| case([&(7 * n), &(n * n + 5), &(7 * n + 1), &(n * n + 4)]);
    let wrong = report(&Vec::from_iter((1..10).map(task)), &FREEDOMS);
    assert!(has_failed(&wrong), "{wrong:?}");
}

#[test]
fn a_sentinel_is_one_value_and_no_real_answer() {
    for own in [["null", "false", "null"], ["44"; 3], ["0"; 3]] {
        let task = |n: usize| match n % 3 {
            0 => case([&(7 * n), &-1, &(7 * n), &own[n / 3 - 1]]),
            _ => case([&(7 * n), &(n * n - 1), &(7 * n), &(n * n - 1)]),
        };
        let wrong = report(&Vec::from_iter((1..10).map(task)), &["sentinel"]);
        assert_eq!(wrong.verdict, Verdict::Wrong, "{own:?}");
    }
}
