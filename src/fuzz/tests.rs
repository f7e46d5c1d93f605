//! What made-up inputs keep of the written ones, and how far they shrink.

use super::Fuzzer;
use crate::case::Case;
use crate::outcome::Tier;
use crate::paste::{self, Hints};

fn fuzzer(inputs: &[&str]) -> Fuzzer {
    let paste: String = inputs
        .iter()
        .map(|input| format!("Input:\n{input}\nOutput: 0\n"))
        .collect();
    Fuzzer::new(
        &paste::parse("cases.txt", &paste, Hints::default())
            .unwrap()
            .0,
    )
    .unwrap()
}

/// New inputs like these and of their sizes, and the smaller versions of some of them.
fn inputs(written: &[&str]) -> Vec<String> {
    let fuzzer = fuzzer(written);
    let mut cases = fuzzer.cases(60, 1, false);
    cases.retain(|case| case.tier == Tier::Required);
    assert!(cases.len() >= 20, "{written:?} gives only {}", cases.len());
    let smaller = cases
        .iter()
        .rev()
        .take(5)
        .flat_map(|case| fuzzer.smaller(case));
    let all = smaller.chain(cases.clone());
    all.map(|case| case.input.trim_end_matches('\n').to_owned())
        .collect()
}

fn json<T: serde::de::DeserializeOwned>(written: &[&str]) -> Vec<T> {
    let read = |input: &String| serde_json::from_str(input).unwrap_or_else(|_| panic!("{input}"));
    inputs(written).iter().map(read).collect()
}

/// The input at which shrinking stops, from the longest new case that fails.
fn shrunk(written: &[&str], fails: impl Fn(&str) -> bool) -> String {
    let fuzzer = fuzzer(written);
    let fails = |case: &Case| fails(&case.input);
    let mut case = fuzzer
        .cases(200, 1, false)
        .into_iter()
        .rfind(fails)
        .unwrap();
    while let Some(smaller) = fuzzer.smaller(&case).into_iter().find(fails) {
        case = smaller;
    }
    case.input.trim_end().to_owned()
}

#[test]
fn numbers_stay_in_their_range() {
    assert!(
        json::<i64>(&["-5", "3", "900"])
            .iter()
            .all(|n| (-5..=900).contains(n))
    );
    assert!(
        json::<f64>(&["0.25", "2", "7.5"])
            .iter()
            .all(|n| (0.25..=7.5).contains(n))
    );
}

#[test]
fn lists_keep_their_lengths_and_their_order() {
    for list in json::<Vec<u8>>(&["[1, 2, 40]", "[3]", "[5, 7, 9, 20]"]) {
        assert!(
            (1..=4).contains(&list.len()) && list.is_sorted_by(|a, b| a < b),
            "{list:?}"
        );
    }
    let free = json::<Vec<u8>>(&["[2,2,1]", "[]", "[5,7,9,3]"]);
    assert!(free.iter().any(|list| !list.is_sorted()) && free.iter().any(|list| list.len() == 2));
}

#[test]
fn matrices_stay_rectangular_or_square() {
    for rows in json::<Vec<Vec<u8>>>(&["[[1,0,0],[0,1,1]]", "[[1]]", "[[0,1],[1,1],[0,0]]"]) {
        assert!(
            rows.iter().all(|row| row.len() == rows[0].len()),
            "{rows:?}"
        );
    }
    for grid in inputs(&["#.\n.#", "#", "..#.\n####\n#..#\n.#.."]) {
        assert!(
            grid.lines().all(|row| row.len() == grid.lines().count()),
            "{grid}"
        );
    }
}

#[test]
fn text_keeps_its_alphabet_and_its_escapes() {
    for text in json::<String>(&[r#""ab\n""#, r#""""#, r#""b\"aab""#]) {
        assert!(
            text.len() <= 5 && text.chars().all(|c| "ab\n\"".contains(c)),
            "{text}"
        );
    }
    assert!(
        inputs(&["10110", "1", "1100101"])
            .concat()
            .chars()
            .all(|c| "01".contains(c))
    );
    for text in inputs(&["(a)(b)", "((ab)(c))", "a"]) {
        assert_eq!(
            text.matches('(').count(),
            text.matches(')').count(),
            "{text}"
        );
    }
    for time in inputs(&["09:15", "12:00", "23:59"]) {
        assert!(
            time.len() == 5 && &time[..2] <= "23" && &time[3..] <= "59",
            "{time}"
        );
    }
}

#[test]
fn fields_keep_their_types_and_how_their_sizes_compare() {
    for input in inputs(&["3\n5 1 9", "1\n4", "5\n2 2 8 1 3"]) {
        let (count, items) = input.split_once('\n').unwrap();
        assert_eq!(count.parse(), Ok(items.split(' ').count()), "{input}");
    }
    for case in fuzzer(&["\"abc\", 2", "\"de\", 0", "\"fghij\", 3"]).cases(50, 1, false) {
        let [text, index] = &case.call.unwrap()[..] else {
            panic!("{}", case.input)
        };
        assert!(
            index.parse::<usize>().unwrap() < text.len() - 2,
            "{}",
            case.input
        );
    }
}

#[test]
fn cases_follow_from_the_seed_and_repeat_nothing() {
    let fuzzer = fuzzer(&["1", "3", "4"]);
    let mut all: Vec<_> = fuzzer
        .cases(100, 1, false)
        .into_iter()
        .map(|case| case.input)
        .collect();
    all.sort();
    assert_eq!(all, ["2\n", "5\n", "6\n", "7\n", "8\n"]);
    let wide = self::fuzzer(&["1", "1000000"]);
    assert_eq!(wide.cases(9, 1, false), wide.cases(9, 1, false));
    assert_ne!(wide.cases(9, 1, false), wide.cases(9, 2, false));
}

#[test]
fn a_failure_shrinks_to_the_least_input_that_shows_it() {
    assert_eq!(
        shrunk(&["1", "90000"], |n| n.trim().parse::<u32>().unwrap() > 1234),
        "1235"
    );
    assert_eq!(
        shrunk(&["[1, 9, 9, 4, 7, 2, 8]", "[3]"], |list| list.contains('7')),
        "[7]"
    );
    assert_eq!(
        shrunk(&["#.\n.#", ".", "..#.\n####\n#..#\n.#.."], |grid| grid
            .contains('#')),
        "#"
    );
}

#[test]
fn only_sizes_grow_and_never_out_of_their_type() {
    let all = |written| {
        fuzzer(written)
            .cases(300, 1, false)
            .into_iter()
            .map(|case| case.input)
    };
    let lists = all(&["[1, 9]", "[3]", "[4, 4, 2]"]).map(|it| serde_json::from_str(&it).unwrap());
    let lists: Vec<Vec<u8>> = lists.collect();
    assert_eq!(lists.iter().map(Vec::len).max(), Some(7));
    assert_eq!(lists.concat().into_iter().max(), Some(9));
    assert!(all(&["1", "2000000000"]).all(|it| it.trim().parse::<i32>().is_ok()));
    assert!(
        all(&["9:15", "23:59"])
            .all(|it| it.split(':').all(|n| n.trim().parse::<u8>().unwrap() < 60))
    );
}
