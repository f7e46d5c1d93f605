//! What made-up inputs keep of the written ones, and how far they shrink.

use std::fmt::Debug;

use itertools::Itertools;

use super::Fuzzer;
use crate::case::Case;
use crate::outcome::Tier;
use crate::paste::{self, Hints};

const GRIDS: [&str; 3] = ["#.\n.#", ".", "..#.\n####\n#..#\n.#.."];

fn fuzzer(inputs: &[&str]) -> Fuzzer {
    let block = |input| format!("Input:\n{input}\nOutput: 0\n");
    let paste: String = inputs.iter().map(block).collect();
    let (cases, _) = paste::parse("cases.txt", &paste, Hints::default()).unwrap();
    Fuzzer::new(&cases).unwrap()
}

fn texts(cases: &[Case]) -> Vec<String> {
    cases.iter().map(|it| it.bare_input().to_owned()).collect()
}

/// New inputs like these, of any size.
fn grown(written: &[&str]) -> Vec<String> {
    texts(&fuzzer(written).cases(300, 1, false))
}

/// New inputs like these and of their sizes, and the smaller versions of some of them.
fn inputs(written: &[&str]) -> Vec<String> {
    let fuzzer = fuzzer(written);
    let mut cases = fuzzer.cases(60, 1, false);
    cases.retain(|case| case.tier == Tier::Required);
    assert!(cases.len() >= 20, "{written:?} gives only {}", cases.len());
    let smaller = cases.iter().tail(5).flat_map(|case| fuzzer.smaller(case));
    texts(&Vec::from_iter(smaller.chain(cases.clone())))
}

fn json<T: serde::de::DeserializeOwned>(inputs: Vec<String>) -> Vec<T> {
    let read = |input: &String| serde_json::from_str(input).expect(input);
    inputs.iter().map(read).collect()
}

#[track_caller]
fn assert_all<T: Debug>(inputs: Vec<T>, holds: impl Fn(&T) -> bool) {
    (inputs.iter()).for_each(|input| assert!(holds(input), "{input:?}"));
}

/// The input at which shrinking stops, from the longest new case that fails.
fn shrunk(written: &[&str], fails: impl Fn(&str) -> bool) -> String {
    let (fuzzer, fails) = (fuzzer(written), |case: &Case| fails(case.bare_input()));
    let longest = fuzzer.cases(200, 1, false).into_iter().rfind(fails);
    let steps = std::iter::successors(longest, |it| fuzzer.smaller(it).into_iter().find(fails));
    steps.last().unwrap().bare_input().to_owned()
}

#[test]
fn numbers_stay_in_their_range() {
    let integers = json::<i64>(inputs(&["-5", "3", "900"]));
    assert_all(integers, |n| (-5..=900).contains(n));
    let decimals = json::<f64>(inputs(&["0.25", "2", "7.5"]));
    assert_all(decimals, |n| (0.25..=7.5).contains(n));
}

#[test]
fn lists_keep_their_lengths_and_their_order() {
    let rising = json::<Vec<u8>>(inputs(&["[1, 2, 40]", "[3]", "[5, 7, 9, 20]"]));
    assert_all(rising.clone(), |list| (1..=4).contains(&list.len()));
    assert_all(rising, |list| list.is_sorted_by(|a, b| a < b));
    let free = json::<Vec<u8>>(inputs(&["[2,2,1]", "[]", "[5,7,9,3]"]));
    assert!(free.iter().any(|list| !list.is_sorted()) && free.iter().any(|list| list.len() == 2));
}

#[test]
fn matrices_stay_rectangular_or_square() {
    let written = ["[[1,0,0],[0,1,1]]", "[[1]]", "[[0,1],[1,1],[0,0]]"];
    let matrices = json::<Vec<Vec<u8>>>(inputs(&written));
    assert_all(matrices, |rows| rows.iter().map(Vec::len).all_equal());
    let is_square = |grid: &String| grid.lines().all(|row| row.len() == grid.lines().count());
    assert_all(inputs(&GRIDS), is_square);
}

#[test]
fn text_keeps_its_alphabet_and_its_escapes() {
    let is_in = |alphabet: &str, text: &str| text.chars().all(|c| alphabet.contains(c));
    let strings = json::<String>(inputs(&[r#""ab\n""#, r#""""#, r#""b\"aab""#]));
    assert_all(strings, |text| text.len() <= 5 && is_in("ab\n\"", text));
    assert_all(inputs(&["10110", "1", "1100101"]), |it| is_in("01", it));
    let is_balanced = |text: &String| text.matches('(').count() == text.matches(')').count();
    assert_all(inputs(&["(a)(b)", "((ab)(c))", "a"]), is_balanced);
    let is_time = |it: &String| it.len() == 5 && &it[..2] <= "23" && &it[3..] <= "59";
    assert_all(inputs(&["09:15", "12:00", "23:59"]), is_time);
}

#[test]
fn fields_keep_their_types_and_how_their_sizes_compare() {
    assert_all(inputs(&["3\n5 1 9", "1\n4", "5\n2 2 8 1 3"]), |input| {
        let (count, items) = input.split_once('\n').unwrap();
        count.parse() == Ok(items.split(' ').count())
    });
    let indexed = fuzzer(&["\"abc\", 2", "\"de\", 0", "\"fghij\", 3"]).cases(50, 1, false);
    assert_all(indexed, |case| {
        let (text, index) = case.call.iter().flatten().collect_tuple().unwrap();
        index.parse::<usize>().unwrap() < text.len() - 2
    });
}

#[test]
fn cases_follow_from_the_seed_and_repeat_nothing() {
    assert_eq!(grown(&["1", "3", "4"]), ["2", "5", "6", "7", "8"]);
    let wide = fuzzer(&["1", "1000000"]);
    assert_eq!(wide.cases(9, 1, false), wide.cases(9, 1, false));
    assert_ne!(wide.cases(9, 1, false), wide.cases(9, 2, false));
}

#[test]
fn a_failure_shrinks_to_the_least_input_that_shows_it() {
    let is_large = |number: &str| number.parse::<u32>().unwrap() > 1234;
    assert_eq!(shrunk(&["1", "90000"], is_large), "1235");
    let lists = ["[1, 9, 9, 4, 7, 2, 8]", "[3]"];
    assert_eq!(shrunk(&lists, |list| list.contains('7')), "[7]");
    assert_eq!(shrunk(&GRIDS, |grid| grid.contains('#')), "#");
}

#[test]
fn only_sizes_grow_and_never_out_of_their_type() {
    let lists = json::<Vec<u8>>(grown(&["[1, 9]", "[3]", "[4, 4, 2]"]));
    assert_eq!(lists.iter().map(Vec::len).max(), Some(7));
    assert_eq!(lists.concat().into_iter().max(), Some(9));
    assert_all(grown(&["1", "2000000000"]), |it| it.parse::<i32>().is_ok());
    let is_time = |it: &String| it.split(':').all(|n| n.parse::<u8>().unwrap() < 60);
    assert_all(grown(&["9:15", "23:59"]), is_time);
}
