//! Seeded property tests of what an output is taken to mean.

use golf_judge::convention::spellings::{self, Use};
use golf_judge::outcome::{SubmissionReport, Verdict};
use golf_judge::reference::rng::Rng;
use golf_judge::value::{Shape, Value};

use crate::fake::{Act, Fake, challenge, judged, on_integers};

/// Judges a program that prints the nth of these outputs for the input n, from 1.
fn printing(
    outputs: &[String],
    expected: &[String],
    settings: &str,
    sidecar: &str,
) -> SubmissionReport {
    let case = |(n, output): (usize, &String)| match output.contains('\n') {
        true => format!("Input: {n}\nOutput:\n{output}\n\n"),
        false => format!("{n} -> {output}\n"),
    };
    let cases = String::from_iter((1..).zip(expected).map(case));
    let program = |_: &[String], stdin: &str| {
        let output = stdin
            .trim()
            .parse()
            .ok()
            .and_then(|n: usize| outputs.get(n.wrapping_sub(1)));
        output.map_or(Act::Raise, |output| Act::Print(format!("{output}\n")))
    };
    judged(
        &challenge(&cases, settings),
        sidecar,
        &Fake::program(&program),
    )
}

fn verdict(outputs: &[String], expected: &[String]) -> Verdict {
    printing(outputs, expected, "", "").verdict
}

fn texts(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

#[test]
fn every_spelling_gives_back_what_it_was_given() {
    let values =
        r#"["ab\ncd", "x", ["a","b"], [[12,-7],[]], [[1,2],[3,4]], {"1":2}, "10\n01", 12, [1,0]]"#;
    let values = Value::parse(values).unwrap();
    let mut tried = 0;
    for (spelling, value) in itertools::iproduct!(spellings::ALL, values.items().unwrap()) {
        let at = Use {
            has_lines: value.has_lines(),
            values: std::slice::from_ref(value),
            ..Use::default()
        };
        if let Some((_, depth)) = spelling.applied_to(&Shape::of([value]), at)
            && let Some(spelt) = value.map_at(depth, &|part| spelling.encode(part))
        {
            let back = spelt.map_at(depth, &|part| spelling.decode(part));
            assert!(
                spelt != *value && back.as_ref() == Some(value),
                "{:?}",
                spelling.words()
            );
            tried += 1;
        }
    }
    assert!(tried > 45);
}

#[test]
fn precision_is_one_rule_for_the_whole_paste() {
    for seed in 0..10 {
        let rng = &mut Rng::new(seed, &[]);
        let halves = Vec::from_iter((0..4).map(|_| (10 + rng.below(900)) as f64 + 0.5));
        let shifted = |by: f64, places| {
            Vec::from_iter(halves.iter().map(|own| format!("{:.places$}", own + by)))
        };
        // With one place they are exact, but for a float's noise.
        assert_eq!(verdict(&shifted(0.04, 2), &shifted(0.0, 1)), Verdict::Wrong);
        assert_eq!(
            verdict(&shifted(2e-13, 14), &shifted(0.0, 1)),
            Verdict::Pass
        );
        // With more, a number must round to them, and may be cut only before dots.
        assert_eq!(
            verdict(&shifted(0.034, 3), &shifted(0.03, 2)),
            Verdict::Pass
        );
        assert_eq!(
            verdict(&shifted(0.037, 3), &shifted(0.03, 2)),
            Verdict::Wrong
        );
        let cut = Vec::from_iter(shifted(0.03, 2).iter().map(|own| format!("{own}...")));
        assert_eq!(verdict(&shifted(0.037, 3), &cut), Verdict::Pass);
        assert_eq!(verdict(&shifted(0.041, 3), &cut), Verdict::Wrong);
    }
}

#[test]
fn an_integer_must_be_the_nearest_one_and_a_near_miss_is_told_of_the_tolerance() {
    let expected = texts(&["40", "1000000000000001"]);
    assert_eq!(
        verdict(
            &texts(&["39.99999999999999", "1000000000000001.0"]),
            &expected
        ),
        Verdict::Pass
    );
    assert_eq!(
        verdict(&texts(&["40", "1000000000000000.0"]), &expected),
        Verdict::Wrong
    );
    let report = printing(
        &texts(&["1.414214", "9"]),
        &texts(&["1.4142135623", "9"]),
        "",
        "",
    );
    let message = report.failure().unwrap().message.clone().unwrap();
    assert!(message.ends_with("add --tolerance 1e-6)"), "{message}");
}

#[test]
fn no_decimal_is_rounded_where_rounding_is_the_task() {
    let copy = Fake::function(&|given, _| Act::Return(given[0].clone()));
    let cases = challenge("3.14159 -> 3.14\n2.71828 -> 2.72\n", "");
    assert_eq!(judged(&cases, "", &copy).verdict, Verdict::Wrong);
}

#[test]
fn every_respelling_is_shown() {
    for (outputs, expected, words) in [
        (["20.0", "7"], ["20", "7"], "gives 20.0 for 20"),
        (["[True, 5]", "[9]"], ["[1, 5]", "[9]"], "gives true for 1"),
        (["0.3333", "7"], ["0.33", "7"], "gives 0.3333 for 0.33"),
        (
            ["odd", "even"],
            ["true", "false"],
            "answers `odd` for true and `even` for false",
        ),
    ] {
        let report = printing(&texts(&outputs), &texts(&expected), "", "");
        assert_eq!(
            (report.verdict, report.convention.as_deref()),
            (Verdict::Pass, Some(words))
        );
    }
}

#[test]
fn truthiness_and_displays_are_the_answers_own_languages() {
    let (numbers, sides) = (
        texts(&["20", "45"]),
        texts(&["true", "true", "false", "false"]),
    );
    for (outputs, expected, own, other) in [
        (
            texts(&["ans = 20", "ans = 45"]),
            &numbers,
            "octave",
            "python3",
        ),
        (texts(&["[1] 20", "[1] 45"]), &numbers, "r", "ruby"),
        (texts(&["1", "2", "0", "false"]), &sides, "python3", "ruby"),
        (
            texts(&["1", "2", "[]", "0"]),
            &sides,
            "python3",
            "javascript",
        ),
        (
            texts(&["0", "2", "nil", "false"]),
            &sides,
            "ruby",
            "python3",
        ),
    ] {
        let verdict = |language| {
            printing(&outputs, expected, "", &format!("language = '{language}'")).verdict
        };
        assert_eq!(
            [own, other].map(verdict),
            [Verdict::Pass, Verdict::Wrong],
            "{outputs:?}"
        );
    }
}

#[test]
fn a_picture_of_digits_is_text() {
    for seed in 0..10 {
        let rng = &mut Rng::new(seed, &[]);
        let between = [" ", ""][rng.below(2)];
        let mut row = |length| {
            Vec::from_iter((0..length).map(|_| (1 + rng.below(9)).to_string())).join(between)
        };
        let pictures =
            Vec::from_iter((2..5).map(|size| Vec::from_iter((1..=size).map(&mut row)).join("\n")));
        let changed = |from, to| Vec::from_iter(pictures.iter().map(|own| own.replace(from, to)));
        assert_eq!(verdict(&changed("\n", " \n"), &pictures), Verdict::Pass);
        assert_eq!(verdict(&changed("\n", "\n "), &pictures), Verdict::Wrong);
        assert_eq!(verdict(&changed("\n", " "), &pictures), Verdict::Wrong);
    }
}

#[test]
fn spaces_in_backticks_count_and_so_does_the_zero_of_a_version() {
    assert_eq!(
        verdict(&texts(&["ab ", "c"]), &texts(&["ab", "c"])),
        Verdict::Pass
    );
    assert_eq!(
        verdict(&texts(&["ab ", "c"]), &texts(&["`ab`", "`c`"])),
        Verdict::Wrong
    );
    assert_eq!(
        verdict(&texts(&["1.1", "1.9"]), &texts(&["1.10", "1.9"])),
        Verdict::Wrong
    );
    assert_eq!(
        verdict(&texts(&["1.1", "1.9"]), &texts(&["1.10", "1.90"])),
        Verdict::Pass
    );
}

#[test]
fn white_space_round_an_output_is_a_freedom_that_no_pin_grants() {
    let expected = texts(&[" #\n###", "#\n #"]);
    for outputs in [["\n #\n###", "\n#\n #"], ["   #\n  ###", " #\n  #"]].map(|own| texts(&own)) {
        let allowed = printing(&outputs, &expected, "allow = ['spaces']", "");
        assert_eq!(allowed.verdict, Verdict::Pass);
        let refused = printing(&outputs, &expected, "", "");
        assert!(refused.verdict == Verdict::Wrong && refused.hints[0].contains("--allow spaces"));
        assert_eq!(
            printing(&outputs, &expected, "", &allowed.detected.join("\n")).verdict,
            Verdict::Wrong
        );
    }
    let moved = texts(&["#\n###", "#\n #"]);
    assert_eq!(
        printing(&moved, &expected, "allow = ['spaces']", "").verdict,
        Verdict::Wrong
    );
}

#[test]
fn braces_in_another_order_need_the_golfers_word() {
    let (outputs, expected) = (texts(&["30 10", "7"]), texts(&["{10, 30}", "{7}"]));
    let found = printing(&outputs, &expected, "", "");
    assert_eq!(found.verdict, Verdict::Unconfirmed);
    let older = "output_format = 'prints items with spaces between'";
    assert_eq!(
        printing(&outputs, &expected, "", older).detected,
        found.detected
    );
    assert_eq!(
        printing(&outputs, &expected, "", &found.detected.join("\n")).verdict,
        Verdict::Pass
    );
    assert_eq!(
        printing(&outputs, &expected, "any_order = true", "").verdict,
        Verdict::Pass
    );
}

#[test]
fn a_sequence_without_end_gives_a_hundred_more_terms() {
    for seed in 0..5 {
        let written = 3 + Rng::new(seed, &[]).below(9);
        let terms = |count| (1..=count).map(|n: usize| (n * n + 5).to_string());
        let cases = challenge(
            &Vec::from_iter(terms(written)).join(", "),
            "sequence = true",
        );
        for (more, verdict) in [
            (1, Verdict::Wrong),
            (98, Verdict::Wrong),
            (101, Verdict::Pass),
        ] {
            let program = |_: &[String], _: &str| {
                Act::Print(terms(written + more).map(|own| own + "\n").collect())
            };
            assert_eq!(
                judged(&cases, "", &Fake::program(&program)).verdict,
                verdict,
                "{more}"
            );
        }
    }
}

#[test]
fn a_failure_is_shown_as_it_happened() {
    let list = Fake::function(&|_, _| Act::Return(Value::parse(r#"["xy","z"]"#).unwrap()));
    let off_by_one = Fake::function(&|given, _| match given {
        [Value::List(items)] => on_integers(items, |n| Some(n.iter().sum::<i64>() + 1)),
        _ => Act::Return(Value::integer(900)),
    });
    for (cases, fake, said) in [
        ("1 -> a b\n2 -> c d\n", list, r#"got "["xy","z"]""#),
        (
            "1 2 7 -> 10\n4 9 -> 13\n",
            off_by_one,
            "expected 10, got 11",
        ),
    ] {
        let report = judged(&challenge(cases, ""), "", &fake);
        let message = report.failure().unwrap().message.clone().unwrap();
        assert!(message.ends_with(said), "{message}");
    }
}
