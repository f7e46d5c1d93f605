//! Seeded random texts against simple models. `FUZZ_ROUNDS` makes the run longer.

use golf_judge::case::Expected;
use golf_judge::checker::compare::{compare, matches};
use golf_judge::outcome::Side;
use golf_judge::reference::rng::Rng;
use golf_judge::report;
use golf_judge::value;
use serde_json::{Value, json};

use crate::*;

#[rustfmt::skip]
const VALUE_SCRAPS: &[&str] = &[
    "[", "]", "(", ")", "{", "}", ",", ":", "=>", " ", "\n", "\"", "'", "`", "\\", "\\u", "\\x", "d83d", "\\u{", "0", "1", "-", ".",
    "e", "n", "é", "True", "null", "nan", "\"a\"", "[1,2]", "{\"a\":1}",
];

#[rustfmt::skip]
const PASTE_SCRAPS: &[&str] = &[
    "\n", "\n", "\n", "\n\n", " -> ", " -> ", "->", "→", "\n->\n", "  ", "\t", "\u{a0}", " ", " | ", "|", "1", "2, 3", "ab", "é", "[", "]",
    "(", ")", ",", "\"", "'", "`", "```", "---", "- ", "# ", "// ", "**", ":", " or ", "<empty>", "Truthy", "\nFalsy\n", "true", "no",
    "Input:", "\nOutput:", "output:", "Test cases", "\x1b", "\r",
];

fn rounds(name: &str) -> impl Iterator<Item = Rng> {
    let count = std::env::var("FUZZ_ROUNDS").map_or(10_000, |rounds| rounds.parse().unwrap());
    (0..count).map(move |seed| Rng::new(seed, &[name]))
}

fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[rng.below(items.len())]
}

fn jumble(scraps: &[&str], most: usize, rng: &mut Rng) -> String {
    (0..rng.below(most)).map(|_| pick(scraps, rng)).collect()
}

fn assert_presentable(message: &str) {
    assert!(
        message.len() < 1000 && !message.contains(char::is_control),
        "{message:?}"
    );
}

fn random_value(depth: usize, rng: &mut Rng) -> Value {
    let text = |rng: &mut Rng| jumble(&["a", "\"", "\\", "\n", "😀", " -> "], 3, rng);
    match rng.below(if depth == 0 { 4 } else { 6 }) {
        0 => json!(pick(&[None, Some(true), Some(false)], rng)),
        1 => json!(rng.below(3) as i64 - 1),
        2 => json!(pick(&[0.5, -1.5e-9], rng)),
        3 => json!(text(rng)),
        4 => (0..rng.below(3))
            .map(|_| random_value(depth - 1, rng))
            .collect(),
        _ => (0..rng.below(4))
            .map(|_| (text(rng), random_value(depth - 1, rng)))
            .collect(),
    }
}

/// The same value with its keys in another order, and now and then a part replaced.
fn reworked(value: &Value, rng: &mut Rng) -> Value {
    match value {
        _ if rng.one_in(12) => random_value(1, rng),
        Value::Array(items) => items.iter().map(|item| reworked(item, rng)).collect(),
        Value::Object(members) => {
            let mut members: Vec<_> = members
                .iter()
                .map(|(key, item)| (key.clone(), reworked(item, rng)))
                .collect();
            rng.shuffle(&mut members);
            members.into_iter().collect()
        }
        simple => simple.clone(),
    }
}

#[test]
fn the_value_parser_agrees_with_serde_and_writes_what_serde_reads() {
    for mut rng in rounds("values") {
        let text = jumble(VALUE_SCRAPS, 9, &mut rng);
        let ours = value::to_json(&text);
        if let Some(json) = &ours {
            assert!(
                serde_json::from_str::<serde::de::IgnoredAny>(json).is_ok(),
                "{text:?}"
            );
            assert!(
                matches(&checker(Kind::Json), text.as_bytes(), json.as_bytes()).unwrap(),
                "{text:?}"
            );
        }
        if let Ok(theirs) = serde_json::from_str::<Value>(&text) {
            assert_eq!(
                serde_json::from_str::<Value>(&ours.unwrap()).unwrap(),
                theirs,
                "{text:?}"
            );
        }
    }
}

#[test]
fn the_json_checker_agrees_with_serde() {
    for mut rng in rounds("json") {
        let expected = json!([random_value(3, &mut rng)]);
        let actual = reworked(&expected, &mut rng);
        let texts = [format!("{expected}"), format!("{actual:#}")];
        let same = matches(
            &checker(Kind::Json),
            texts[0].as_bytes(),
            texts[1].as_bytes(),
        )
        .unwrap();
        assert_eq!(same, expected == actual, "{texts:?}");
    }
}

#[test]
fn pasted_values_come_back_as_they_were_written() {
    for mut rng in rounds("pairs") {
        let mark = pick(&[" -> ", "=>", "\t", "    ", " | "], &mut rng);
        let [a, b, output] = [(); 3].map(|()| random_value(2, &mut rng).to_string());
        let line = format!("{a}, {b}{mark}{output}");
        let (cases, warnings) = crate::parse(&line).unwrap();
        assert_eq!((cases.len(), warnings.len()), (1, 0), "{line}");
        assert_eq!(cases[0].call, Some(vec![a, b]), "{line}");
        assert_eq!(
            cases[0].expected,
            Expected::Outputs(vec![output + "\n"]),
            "{line}"
        );
    }
}

#[test]
fn any_paste_is_read_or_refused_in_one_line() {
    for mut rng in rounds("pastes") {
        let text = jumble(PASTE_SCRAPS, 25, &mut rng);
        match crate::parse(&text) {
            Err(error) => assert_presentable(&error.to_string()),
            Ok((cases, warnings)) => {
                warnings
                    .iter()
                    .for_each(|warning| assert_presentable(warning));
                assert!(
                    cases.windows(2).all(|pair| pair[0].name != pair[1].name),
                    "{text:?}"
                );
                let mut arguments = cases.iter().flat_map(|case| case.call.iter().flatten());
                assert!(
                    arguments.all(|json| value::to_json(json).as_ref() == Some(json)),
                    "{text:?}"
                );
            }
        }
    }
}

/// What a checker of text looks at, in the plainest way.
fn model(kind: Kind, bytes: &[u8]) -> Vec<String> {
    let text: String = bytes.iter().map(|&byte| char::from(byte)).collect();
    let mut lines: Vec<String> = text
        .lines()
        .map(|line| line.trim_end_matches(' ').to_owned())
        .collect();
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    match kind {
        Kind::Tokens => return text.split_ascii_whitespace().map(str::to_owned).collect(),
        Kind::Exact | Kind::Json => return vec![text],
        Kind::UnorderedLines => {
            lines.retain(|line| !line.is_empty());
            lines.sort();
        }
        Kind::Lines => {}
    }
    lines
}

/// Whether the second text has a blank line for each that the first has before its end.
fn has_blanks_for(first: &[u8], second: &[u8]) -> bool {
    let blanks = |bytes: &[u8]| {
        model(Kind::Lines, bytes)
            .iter()
            .filter(|line| line.is_empty())
            .count()
    };
    let second = String::from_utf8_lossy(second);
    let is_blank = |line: &&str| line.bytes().all(|byte| byte == b' ');
    blanks(first) <= second.lines().filter(is_blank).count()
}

#[test]
fn checkers_agree_with_their_models_and_show_every_difference() {
    let long = "é".repeat(120);
    #[rustfmt::skip]
    let scraps: &[&[u8]] = &[
        b"a", b"B", b"1", b"\n", b"\n", b"\r\n", b"\r", b" ", b"\t", b"\xff", b"\xc3", b"\xa9", b"\xe6\xbc\xa2", b"\"", b"[", b"]", long.as_bytes(),
    ];
    for mut rng in rounds("texts") {
        let most = pick(&[4, 12, 60], &mut rng);
        let mut pieces: Vec<&[u8]> = (0..rng.below(most))
            .map(|_| pick(scraps, &mut rng))
            .collect();
        let expected = pieces.concat();
        for _ in 0..rng.below(4) {
            let at = rng.below(pieces.len() + 1);
            pieces.splice(
                at..pieces.len().min(at + rng.below(2)),
                rng.one_in(2).then(|| pick(scraps, &mut rng)),
            );
        }
        let actual = pieces.concat();
        let how = Comparison {
            ignore_case: rng.one_in(2),
            ..checker(pick(&KINDS, &mut rng))
        };
        let context = format!(
            "{how:?} \"{}\" \"{}\"",
            expected.escape_ascii(),
            actual.escape_ascii()
        );
        let Ok(mismatch) = compare(&how, &expected, &actual) else {
            assert_eq!(how.kind, Kind::Json, "{context}");
            continue;
        };
        assert_eq!(
            matches(&how, &expected, &actual).unwrap(),
            mismatch.is_none(),
            "{context}"
        );
        if how.kind != Kind::Json {
            assert_eq!(
                mismatch.is_none(),
                model(how.kind, &expected) == model(how.kind, &actual)
                    && (how.kind != Kind::UnorderedLines
                        || has_blanks_for(&expected, &actual)
                            && has_blanks_for(&actual, &expected)),
                "{context}"
            );
        }
        if let Some(mismatch) = mismatch {
            assert_presentable(&mismatch.message);
            report::diff::lines(&mismatch.diff, false)
                .iter()
                .for_each(|row| assert_presentable(row));
            assert!(
                mismatch
                    .diff
                    .hunks
                    .iter()
                    .flatten()
                    .any(|line| line.side != Side::Both),
                "{context}"
            );
        }
    }
}
