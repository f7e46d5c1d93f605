//! Whole posts as pastes, and `judge new --from` on a file.

use std::time::{Duration, Instant};

use crate::common::Folder;
use crate::parse;

const TASK: &str = "Double a number, as a child would do it.

Input: a whole number, in any format.

Output: the same number, but twice as large.

";
const RULES: &str = "\nRules\nYou may take the number as a string.\nThe shortest code wins.\n";

fn pairs(post: &str) -> Vec<String> {
    let (cases, _) = parse(post).unwrap_or_else(|error| panic!("{post}\n{error}"));
    let pair =
        |case: &golf_judge::case::Case| case.input.clone() + &case.expected.outputs().concat();
    cases
        .iter()
        .map(|case| pair(case).trim_end().replace('\n', " "))
        .collect()
}

#[test]
fn the_cases_are_found_in_a_whole_post() {
    for cases in [
        "Test cases\n1 -> 2\n30 -> 60\n",
        "Examples\n1 -> 2\n30 -> 60\n\nExample in pseudocode\n\nin = 4\nout = 4 + 4\n",
        "## Test cases\nEach line has an input and then its output.\n\nn  2n\n1  2\n30 60\n",
        "Examples\nInput: 1\nOutput: 2\nThat is because 1 + 1 is 2.\n\nInput:\n30\nOutput:\n60\nSee how it grows?\n",
        "Example 1\nInput: 1\nOutput: 2\n\nExample 2\nInput: 30\nOutput: 60\n",
        "Sample input\n1\nSample output\n2\nSample input\n30\nSample output\n60\n",
        "Here it is for a few numbers, for example:\n\n1 -> 2\n30 -> 60\n",
        "Example\nFor 5, the steps are these:\n5 -> 6\n6 -> 7\n\nTask\nDo it for any number.\n\nTest cases\n1 -> 2\n30 -> 60\n",
        "Test cases\n1: 2\n30: 60\nHere is the program that made them.\n\ndef f(n):\n    return n + n\n",
    ] {
        assert_eq!(
            pairs(&format!("{TASK}{cases}{RULES}")),
            ["1 2", "30 60"],
            "{cases}"
        );
    }
}

#[test]
fn a_case_in_a_post_is_named_after_its_line() {
    let (cases, notes) = parse(&format!("{TASK}Test cases\n1 -> 2\n{RULES}")).unwrap();
    assert_eq!(cases[0].name, "line-8");
    assert!(notes[0].ends_with("or up to line 7"), "{notes:?}");
}

#[test]
fn no_case_is_lost_from_a_paste_that_opens_with_a_sentence() {
    let paste = "These are the cases that I wrote.\n1 -> 2\n2 -> 4\n3 -> 6\n\nLarger test cases:\n30 -> 60\n";
    assert_eq!(pairs(paste), ["1 2", "2 4", "3 6", "30 60"]);
}

#[test]
fn lines_that_look_like_more_of_a_case_are_told_from_those_that_are() {
    for (paste, cases) in [
        (
            "a\t1\nb\t2\n\n-> 0\nc -> 3\nd -> 4\n",
            &["a 1", "b 2", " 0", "c 3", "d 4"][..],
        ),
        (
            "x1 y1  sum\n1  2  3\n2  2  4\n3  2  5\n",
            &["1, 2 3", "2, 2 4", "3, 2 5"],
        ),
        (
            "Input: 1\nOutput: (1, 1)\n\nInput: 2\nOutput:\n(1, 2)\n(2, 1)\n",
            &["1 (1, 1)", "2 (1, 2) (2, 1)"],
        ),
    ] {
        assert_eq!(pairs(paste), cases);
    }
}

#[test]
fn what_a_post_says_beside_a_case_is_no_part_of_it() {
    for (paste, cases) in [
        (
            "ab -> ba (2 letters change places)\nc -> c\nde -> ed",
            &["ab ba", "c c", "de ed"][..],
        ),
        (
            "a -> /| (see the picture)\nb -> |/\nc -> //",
            &["a /|", "b |/", "c //"],
        ),
        ("3 -> 1/3 (0.333)\n4 -> 1/4 (0.25)", &["3 1/3", "4 1/4"]),
        ("> f(1)\n2\n> f(2)   # 2 + 2\n4", &["1 2", "2 4"]),
        (
            "In/Out  Out/In\n------\nab  cd\nef  gh",
            &["ab cd", "ef gh"],
        ),
        (
            "0   15 16\n1   7  8\n2   9  10\n3   2  3\n4   11 12\n5   30 31",
            &[
                "0 15 16", "1 7  8", "2 9  10", "3 2  3", "4 11 12", "5 30 31",
            ],
        ),
        (
            "f(1) = 2 because the number is doubled\nf(2) = 4 because that is the result",
            &["1 2", "2 4"],
        ),
        (
            "Metals\nFE -> 26\nAU -> 79\nGases\nHE -> 2",
            &["FE 26", "AU 79", "HE 2"],
        ),
        (
            "Input: 1\nOutput:\n2\n\n- - -\n\nInput: 2\nOutput:\n4",
            &["1 2", "2 4"],
        ),
        (
            "Input  Conversion  Output\n1  01  2\n2  10  4",
            &["1 2", "2 4"],
        ),
        ("3 (0.5) -> 1\n4 (0.25) -> 2", &["3 (0.5) 1", "4 (0.25) 2"]),
        (
            "2 -> [1,1]\n9 -> [4,5] OR one of the others",
            &["2 [1,1]", "9 [4,5]"],
        ),
        ("3 -> ~0.333\n4 -> 0.25", &["3 0.333", "4 0.25"]),
        (
            "ab -> True (1, 2)\nba -> False (2, 1)",
            &["ab True", "ba False"],
        ),
        ("Ab -> bA\nCd -> dC\nGood Luck", &["Ab bA", "Cd dC"]),
        (
            "11\n01\nThis gives 3.\n\n10\n00\nThis gives 1.",
            &["11 01 3", "10 00 1"],
        ),
        (
            "n=1\n#####\nn=2\n#####\n#####\n...\n\nn=0\n-",
            &["1 #####", "2 ##### #####", "0 -"],
        ),
        (
            "bytes (written in hex)\ttext\n41\tA\n42 43\tBC\n44\tD",
            &["41 A", "42 43 BC", "44 D"],
        ),
        (
            "The output for 2 should be:\n\n1*1=1\n2*2=4",
            &["2 1*1=1 2*2=4"],
        ),
    ] {
        assert_eq!(pairs(paste), cases, "{paste}");
    }
}

#[test]
fn a_remark_that_only_some_texts_have_is_passed_over() {
    for (paste, cases) in [
        (
            "Truthy\nabba\nFalsy\nabc (odd)\nab",
            &["abba", "abc", "ab"][..],
        ),
        (
            "Input: R\nOutput: a\nInput: L (left)\nOutput: b",
            &["R a", "L b"],
        ),
        ("1 -> a-b    Note: not b-a\n2 -> c-d", &["1 a-b", "2 c-d"]),
        (
            "w=1, h=2 (h=2w) -> 2\nw=2, h=2 (h=w) -> 4",
            &["w=1, h=2 2", "w=2, h=2 4"],
        ),
        (
            "1 -> [1]\n2 -> [2]\n3 -> [3].",
            &["1 [1]", "2 [2]", "3 [3]"],
        ),
        ("sin (x) -> cos (x)\nx -> 1", &["sin (x) cos (x)", "x 1"]),
        (
            "1: [1] which is a list of one\n2: [2,2] which has two of them",
            &["1 [1]", "2 [2,2]"],
        ),
        ("9, 1 -> 0x10 // NOT 0x0A", &["9, 1 0x10"]),
        (
            "[a,b) -> result\n[1,3) -> 2\n[a,b] -> result\n[1,3] -> 6",
            &["[1,3) 2", "[1,3] 6"],
        ),
        ("print(f(1))\n2\nprint(f(3))\n6", &["1 2", "3 6"]),
        (
            "1. N 3\n\n    0, 3\n\n2. E 1\n\n    1, 0",
            &["N 3 0, 3", "E 1 1, 0"],
        ),
        (
            "1101\nYour code outputs the bit-wise inverse:\n\n0010",
            &["1101 0010"],
        ),
    ] {
        assert_eq!(pairs(paste), cases, "{paste}");
    }
}

#[test]
fn a_row_whose_output_is_left_open_is_no_case() {
    for output in ["???", "(need not be handled)", "does not matter"] {
        assert_eq!(
            pairs(&format!("a -> 1\nb -> 2\n+ -> {output}")),
            ["a 1", "b 2"]
        );
    }
    assert_eq!(pairs("0 -> 1 (handle this too)\n1 -> 2"), ["0 1", "1 2"]);
}

#[test]
fn cases_under_a_later_title_are_read_after_a_worked_example() {
    let paste = "Input: 1\nOutput: 2\n\nThat is because it is doubled.\n\nTest cases\n3   6\n4   8";
    assert_eq!(pairs(paste), ["1 2", "3 6", "4 8"]);
}

#[test]
fn a_table_that_a_post_wants_printed_is_not_its_cases() {
    let table = "\n\n1 -> I\n2 -> II\n3 -> III\n";
    let post = |lead: &str| format!("Here is a task for you to solve.\n{lead}{table}{RULES}");
    assert_eq!(pairs(&post("These are the numerals to use:")).len(), 3);
    let error = parse(&post("Your program prints the following:")).unwrap_err();
    assert!(error.to_string().contains("cases/NAME.out"), "{error}");
}

#[test]
fn formulas_joined_by_or_are_choices() {
    let outputs = |paste| parse(paste).unwrap().0[1].expected.outputs().to_vec();
    assert_eq!(outputs("1 -> 1\n4 -> 2+2 or 2*2"), ["2+2\n", "2*2\n"]);
    assert_eq!(outputs("1 -> tea\n2 -> tea or milk"), ["tea or milk\n"]);
}

#[test]
fn lines_of_words_stay_in_an_output_that_may_well_have_them() {
    for output in [
        "1\n2\nFizz\n4\nBuzz",
        "7\nno such pair\n9",
        "`##\n##\nthe end`",
    ] {
        let read = pairs(&format!("Input: 5\nOutput:\n{output}"));
        assert_eq!(
            read,
            [format!("5 {}", output.replace('\n', " ").replace('`', ""))]
        );
    }
}

#[test]
fn a_colon_among_sentences_makes_no_case() {
    let post = "Paint a flag with two stripes on it.\nThe colours are these: red and white\nIt can be of any size.\nYou may save it to a file.";
    let (cases, _) = parse(post).unwrap();
    assert!(cases.iter().all(|case| case.expected.outputs().is_empty()));
}

#[test]
fn a_list_of_inputs_keeps_rows_of_dots_and_loses_remarks() {
    let inputs = |paste| Vec::from_iter(parse(paste).unwrap().0.into_iter().map(|it| it.input));
    let grids = "Truthy\n\n...\n.#.\n\n#..\n..#\n\nFalsy\n\n##.\n...\n";
    assert_eq!(inputs(grids), ["...\n.#.\n", "#..\n..#\n", "##.\n...\n"]);
    let words = "Truthy\nabba\nFalsy\nab\u{2003}(too short)\nabc (3 letters differ)\n";
    assert_eq!(inputs(words), ["abba\n", "ab\n", "abc\n"]);
}

#[test]
fn cases_may_speak_of_winning() {
    let paste = "Count these words should print 3\n\nThe fewest bytes win should print 4\n\nAvoid all the loopholes should print 4";
    assert_eq!(pairs(paste)[1], "The fewest bytes win 4");
}

#[test]
fn a_case_starts_at_the_words_that_bring_in_its_input() {
    let (cases, _) = parse("For input (a pair):\n\n1, 2\nThe output should be:\n\n3").unwrap();
    assert_eq!([&cases[0].name, &cases[0].input], ["line-1", "1, 2\n"]);
}

#[test]
fn a_choice_may_be_written_in_capitals() {
    let (cases, _) = parse("2 -> [1,1]\n4 -> [1,3] OR [2,2]").unwrap();
    assert_eq!(cases[1].expected.outputs(), ["[1,3]\n", "[2,2]\n"]);
}

#[test]
fn pictures_are_found_under_the_sentences_that_bring_them_in() {
    let post = "If the input is 1, the output should be:\n\n#\n#\nAnd so it grows. If the input is 2, the output should be:\n\n##\n##\n";
    assert_eq!(pairs(&format!("{TASK}{post}{RULES}")), ["1 # #", "2 ## ##"]);
}

#[test]
fn a_reading_that_may_hold_more_than_the_cases_is_refused() {
    let columns = "more than one way";
    for (paste, said) in [
        (
            "0  50  51\n1  7   8\n2  9   10\n3  2   3\n4  11  12\n5  30  31",
            columns,
        ),
        ("Input\tSum\tProduct\n[1, 2]\t3\t2\n[2, 3]\t5\t6", columns),
        ("n  first output  second output\n5  1  2\n9  3  4", columns),
        ("n=1\n1 (the first row)\n2\nn=2\n3\n4", "no part of it"),
        ("Input: 4\nOutput:\naaaa\n...\nzzzz", "leaves something out"),
        ("Input: 2\nOutput:\n##    the top row\n##", "no part of it"),
        ("1 -> 1 2 ...\n2 -> 2 4 ...", "leaves something out"),
        ("n=1\n#\nn=2\n##\n##\nDone", "no part of it"),
        ("Input: 8\nOutput:\n44 // two halves\n2222", "no part of it"),
        (
            "(the least) 1, 2 -> 3\n2, 2 -> 4\n3, 2 -> 5",
            "no part of it",
        ),
        (
            "f(list, (size)) -> 0\nf([1], 2) -> 1\nf([2], 2) -> 2",
            "no part of it",
        ),
        ("1 -> 1\n4 -> 2\n2 -> about 1.4", "just a value"),
        (
            "1 -> the output is 2\n2 -> the output is 4\n3 -> the output is 6",
            "words about the case",
        ),
        ("|   | ab | cd |\n| 1 | 2 | 3 |\n|   | ef | gh |", columns),
        ("1 -> ???\n2 -> ???\n3 -> 6", "no part of it"),
        (
            "Input: 1 2 [1-based]\n       0 1 [0-based]\nOutput: 3",
            "no part of it",
        ),
        (
            "1 p 1\n2\n2 p 1\n3\nadd:\n[dup]sa\nExamples:\n\n1 1 lax\n2\n2 1 lax\n3",
            "no part of it",
        ),
        (
            &*(1..=10).fold("n  x  y".to_owned(), |rows, n| {
                format!("{rows}\n{n}  {n}0  {n}1")
            }),
            columns,
        ),
    ] {
        let error = parse(paste).expect_err(paste).to_string();
        assert!(error.contains(said), "{error}");
    }
}

#[test]
fn a_post_is_refused_where_its_cases_are_in_doubt() {
    let two_tables = "a  b\n1  2\n2  4\n3  6\nThis is how it goes in the other direction.\nx  y\n8  4\n6  3\n4  2\n";
    for (cases, said) in [
        ("", "cases were not found"),
        ("Test cases\n/\\\n\\/\n", "no known layout"),
        (
            "Examples\n1 -> 2\n2 -> 4\n\nTest cases\n1, 2, 4, 8, 16\n",
            "--sequence",
        ),
        (two_tables, "another table"),
    ] {
        let error = parse(&format!("{TASK}{cases}{RULES}"))
            .expect_err(cases)
            .to_string();
        assert!(
            error.contains(said) && error.contains("cases/NAME.out"),
            "{error}"
        );
    }
}

#[test]
fn time_grows_in_step_with_the_paste() {
    let time = |piece: &str, count: usize| {
        let text: String = (0..count)
            .map(|n| piece.replace('#', &n.to_string()))
            .collect();
        let once = |_| {
            let start = Instant::now();
            _ = parse(&text);
            start.elapsed()
        };
        (0..3).map(once).min().unwrap()
    };
    for piece in [
        "f(#, 1) = #\n",
        "#  #\n",
        "# #\n",
        "Input: #\nOutput: #\n",
        "n=#\n*\n",
        "Truthy\n#\nFalsy\n-#\n",
        "#\n->\n#\n\n",
        "# ",
        "#,",
        "#,000 -> a (b)\n",
        "| # | ab |\n",
        "Input: #\nOutput:\n*\n* word\n*\n",
        "[#,\n",
        "This is the number to add.\nExamples\n# -> #\nRules\nYou may not add the number.\n",
    ] {
        let (small, large) = (time(piece, 250), time(piece, 4000));
        assert!(
            large < 64 * small + Duration::from_millis(200),
            "{piece}: {small:?}, {large:?}"
        );
    }
}

#[test]
fn new_takes_the_statement_and_the_cases_from_a_post() {
    let folder = Folder::new();
    let post = format!("{TASK}Test cases\nn   twice\n1   2   (the least)\n30  60\n{RULES}");
    let done = folder.pipe(
        &["new", "double", "--from", "-"],
        post.replace('\n', "\r\n"),
    );
    assert!(done.code == 0 && done.out.contains("30  →  60"), "{done:?}");
    assert_eq!(folder.read("challenges/double/README.md"), post);
    assert_eq!(
        folder.read("challenges/double/cases.txt"),
        "1 -> 2\n30 -> 60\n"
    );
    folder.write("a.sh", "read n;echo $[n*2]");
    assert_eq!(folder.judge(&["run", "a.sh", "-c", "double"]).code, 0);
    assert_eq!(
        folder
            .pipe(&["new", "double", "--from", "-"], "5 -> 6")
            .code,
        2
    );
    assert_eq!(folder.read("challenges/double/README.md"), post);
}

#[test]
fn new_writes_pictures_terms_and_fixed_texts_so_that_they_read_the_same() {
    let fixed = "Print this exact text:\n\n /\\\n/__\\\n\nThe shortest code wins.\n";
    let picture = "Input:\n```\n1\n```\nOutput:\n```\n*\n```\n\nInput:\n```\n2\n```\nOutput:\n```\n *\n**\n```\n";
    for (post, flags, file, text) in [
        ("n=1\n*\nn=2\n *\n**\n", &[][..], "cases.txt", picture),
        (
            "It starts: 1, 4, 9, ...\n",
            &["--sequence"],
            "cases.txt",
            "1, 4, 9\n",
        ),
        (fixed, &[], "cases/text.out", " /\\\n/__\\\n"),
    ] {
        let folder = Folder::new();
        folder.write("post.txt", post);
        let done = folder.judge(&[&["new", "a", "--from", "post.txt"], flags].concat());
        assert_eq!(done.code, 0, "{done:?}");
        assert_eq!(folder.read(&format!("challenges/a/{file}")), text);
    }
}

#[test]
fn new_writes_nothing_for_a_post_that_it_cannot_read() {
    let folder = Folder::new();
    for (source, said) in [
        ("-", "cases were not found"),
        ("absent.txt", "absent.txt"),
        ("ftp://localhost/a", "only a post on"),
    ] {
        let done = folder.pipe(&["new", "a", "--from", source], format!("{TASK}{RULES}"));
        assert!(done.code == 2 && done.err.contains(said), "{done:?}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_new_challenge_states_no_task_that_its_cases_may_not_have() {
    let folder = Folder::new();
    assert!(folder.judge(&["new", "reverse"]).out.contains("README.md"));
    assert_eq!(folder.read("challenges/reverse/README.md"), "# reverse\n");
}
