//! Seeded property tests that trying many conventions lets no wrong answer pass.

use std::sync::Mutex;

use golf_judge::outcome::Verdict;
use golf_judge::reference::rng::Rng;
use golf_judge::value::Value;

use crate::fake::{Act, Fake, challenge, judged, on_integers};

type Predicate = fn(i64, i64, i64) -> bool;

/// Each right predicate with two near misses.
const PREDICATES: [[Predicate; 3]; 4] = [
    [
        |a, b, c| a <= b && b <= c,
        |a, b, c| a <= b && b < c,
        |a, _, c| a <= c,
    ],
    [
        |a, b, c| a + b + c > 2 * a.max(b).max(c),
        |a, b, c| a + b > c,
        |a, b, c| a + b >= c,
    ],
    [
        |a, b, c| a * b > c + 8,
        |a, b, c| a * b > c + 9,
        |a, b, c| a + b > c + 8,
    ],
    [
        |a, b, c| c != 0 && (a + b) % c == 0,
        |a, b, c| c != 0 && a * b % c == 0,
        |a, b, c| c != 0 && (a + b) % c < 2,
    ],
];

/// Half true and half false. If `shown` is given, some case shows that it is wrong.
fn decision(rng: &mut Rng, half: usize, right: Predicate, shown: Option<Predicate>) -> String {
    loop {
        let mut draw = |side| loop {
            let [a, b, c] = [(); 3].map(|()| 1 + rng.below(9) as i64);
            if right(a, b, c) == side {
                break (a, b, c, side);
            }
        };
        let cases = Vec::from_iter((0..2 * half).map(|place| draw(place < half)));
        if shown.is_none_or(|wrong| cases.iter().any(|&(a, b, c, side)| wrong(a, b, c) != side)) {
            return cases
                .iter()
                .map(|(a, b, c, side)| format!("{a}, {b}, {c} -> {side}\n"))
                .collect();
        }
    }
}

/// As in Python, it raises an error where it is given another type, unless it has stopped before.
fn call(predicate: Predicate, given: &[Value]) -> Act {
    match given {
        [Value::Number(a), Value::Number(b), Value::Text(_)] if a > b => {
            Act::Return(Value::Bool(false))
        }
        _ => match on_integers(given, |n| {
            (n.len() == 3).then(|| predicate(n[0], n[1], n[2]).into())
        }) {
            Act::Return(value) => Act::Return(Value::Bool(value.is_truthy())),
            other => other,
        },
    }
}

#[test]
fn a_near_miss_never_passes_and_an_error_of_the_judges_making_is_never_its_answer() {
    let rng = &mut Rng::new(1, &[]);
    for ([right, near @ ..], half) in itertools::iproduct!(PREDICATES, [2, 3, 4, 6]) {
        for wrong in near {
            let cases = decision(rng, half, right, Some(wrong));
            for settings in ["", "allow = ['error']"] {
                let report = judged(
                    &challenge(&cases, settings),
                    "",
                    &Fake::function(&|given, _| call(wrong, given)),
                );
                let words = report.convention.unwrap_or_default();
                assert!(
                    report.verdict != Verdict::Pass && !words.contains("error"),
                    "{words}\n{cases}"
                );
            }
        }
    }
}

#[test]
fn a_right_decision_passes_as_written_and_otherwise_once_it_is_pinned() {
    let rng = &mut Rng::new(2, &[]);
    for [right, ..] in PREDICATES {
        let cases = decision(rng, 4, right, None);
        let challenge = challenge(&cases, "");
        let plain = judged(
            &challenge,
            "",
            &Fake::function(&|given, _| call(right, given)),
        );
        assert_eq!((plain.verdict, plain.convention), (Verdict::Pass, None));
        let reversed =
            |given: &[Value], _| call(right, &Vec::from_iter(given.iter().rev().cloned()));
        let negated = |given: &[Value], _| match call(right, given) {
            Act::Return(value) => Act::Return(Value::Bool(!value.is_truthy())),
            other => other,
        };
        for fake in [Fake::function(&reversed), Fake::function(&negated)] {
            let found = judged(&challenge, "", &fake);
            let is_as_written = found.verdict == Verdict::Pass && found.convention.is_none();
            assert!(
                is_as_written || found.verdict == Verdict::Unconfirmed,
                "{found:?}"
            );
            let pinned = judged(&challenge, &found.detected.join("\n"), &fake);
            assert_eq!(
                (pinned.verdict, pinned.convention),
                (Verdict::Pass, found.convention)
            );
        }
    }
}

#[test]
fn an_unconfirmed_answer_is_shown_in_both_readings() {
    let cases = challenge(
        "3, 2 -> true\n9, 1 -> true\n2, 3 -> false\n5, 5 -> false\n",
        "",
    );
    let fake =
        Fake::function(&|given, _| on_integers(given, |n| Some((n.first()? < n.get(1)?).into())));
    let report = judged(&cases, "", &fake);
    assert_eq!(
        (
            report.verdict,
            report.message.as_deref(),
            report.convention.as_deref()
        ),
        (
            Verdict::Unconfirmed,
            Some("as written, case line-1 fails: expected true, got false"),
            Some("takes the second input first")
        )
    );
}

#[test]
fn an_order_needs_no_pin_where_luck_could_not_explain_it() {
    let many =
        String::from_iter((1..=30).map(|n| format!("{}, {n} -> true\n{n}, {n} -> false\n", n + 1)));
    let less =
        Fake::function(&|given, _| on_integers(given, |n| Some((n.first()? < n.get(1)?).into())));
    assert_eq!(
        judged(&challenge(&many, ""), "", &less).verdict,
        Verdict::Pass
    );
    // It runs in only one order.
    let holds = Fake::function(&|given, _| match given {
        [item, Value::List(items)] => Act::Return(Value::Bool(items.contains(item))),
        _ => Act::Raise,
    });
    let few = challenge("[1, 2], 2 -> true\n[1], 3 -> false\n[4], 4 -> true\n", "");
    assert_eq!(judged(&few, "", &holds).verdict, Verdict::Pass);
}

#[test]
fn a_coin_toss_passes_no_more_often_than_in_one_convention() {
    let cases = challenge(
        "[1,2], 3 -> 6\n[5], 2 -> 7\n[4,1], 7 -> 12\n",
        "calls = 'fresh'",
    );
    let rng = Mutex::new(Rng::new(3, &[]));
    // It adds up all numbers, so that many conventions suit it.
    let toss = |given: &[Value], _| {
        let text = Value::List(given.to_vec()).to_string().replace(".0", "");
        let sum: usize = text
            .split(|c: char| !c.is_ascii_digit())
            .flat_map(str::parse::<usize>)
            .sum();
        Act::Return(Value::integer(sum + rng.lock().unwrap().below(2)))
    };
    let passes = (0..400).filter(|_| {
        judged(&cases, "function = true", &Fake::function(&toss)).verdict == Verdict::Pass
    });
    // One in eight is 50.
    let passes = passes.count();
    assert!((30..=70).contains(&passes), "{passes}");
}

#[test]
fn a_function_must_be_reusable_however_few_the_cases() {
    for count in 1..=12 {
        let cases = String::from_iter((1..=count).map(|n| format!("{n} -> {}\n", 7 * n)));
        // Only a call that follows the last case's goes wrong.
        let last = Mutex::new(0);
        let spoilt = |given: &[Value], earlier: usize| {
            on_integers(given, |n| {
                let before = std::mem::replace(&mut *last.lock().unwrap(), *n.first()?);
                Some(7 * n[0] + i64::from(earlier > 0 && (before == count || count >= 8)))
            })
        };
        let report = judged(&challenge(&cases, ""), "", &Fake::function(&spoilt));
        let reason = report.failure().and_then(|case| case.reason.as_deref());
        assert_eq!(reason, Some("function.not-reusable"), "{count}");
        let lifted = judged(
            &challenge(&cases, "calls = 'fresh'"),
            "",
            &Fake::function(&spoilt),
        );
        assert_eq!(lifted.verdict, Verdict::Pass);
    }
}

#[test]
fn a_swap_or_an_error_needs_a_pin_or_the_challenges_word() {
    let cases = "2 -> true\n4 -> true\n3 -> false\n7 -> false\n";
    let raises = |given: &[Value], _| on_integers(given, |n| (n[0] % 2 == 0).then_some(n[0]));
    let raises_swapped =
        |given: &[Value], _| on_integers(given, |n| (n[0] % 2 == 1).then_some(n[0]));
    let swapped = |given: &[Value], _| on_integers(given, |n| Some(n[0] % 2));
    for (fake, needs, lacking) in [
        (Fake::function(&raises), "'error'", "'swap'"),
        (Fake::function(&swapped), "'swap'", "'error'"),
        (
            Fake::function(&raises_swapped),
            "'swap', 'error'",
            "'error'",
        ),
    ] {
        let verdict =
            |allow| judged(&challenge(cases, &format!("allow = [{allow}]")), "", &fake).verdict;
        assert_eq!(
            ["", lacking, needs].map(verdict),
            [Verdict::Unconfirmed, Verdict::Unconfirmed, Verdict::Pass]
        );
    }
}
