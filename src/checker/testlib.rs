//! Reads a testlib checker's verdict from its exit status and its standard error.
//!
//! The status alone is not enough. `_pc(N)` exits with N, even if that is 0; and most runtimes
//! exit with 1 or 2 when a program dies, just as a rejection does.

use std::path::Path;

use crate::language::Language;

const PARTIAL: &str = "partially correct (";

/// How testlib's message starts, for each of its results.
const RESULTS: [&str; 7] = [
    "ok ",
    "wrong answer ",
    "wrong output format ",
    "unexpected eof ",
    "points ",
    "FAIL ",
    PARTIAL,
];

/// How the runtimes that may name no line of the source report a death.
const DEATHS: [&str; 8] = [
    "Traceback (most recent call last):",
    "stack traceback:",
    "Exception in thread ",
    "Unhandled exception",
    "Fatal error: exception ",
    "Execution halted",
    "\ngoroutine ",
    "\nNode.js v",
];

/// Shells complain about a line and carry on, as when a number is wanted and the output has none.
/// These complaints, and a language's `fatal_marks`, show that the checker itself is broken.
const BROKEN: [&str; 14] = [
    "syntax error near",
    "Syntax error: ",
    "syntax error at",
    "unexpected EOF",
    "unexpected end of file",
    "not found",
    "unbound variable",
    "parameter not set",
    "bad substitution",
    "Bad substitution",
    "division by ",
    "No such file or directory",
    "Permission denied",
    "Operation not permitted",
];

/// A checker's source, and its language.
type Script<'a> = (&'a Path, &'a Language);

/// Whether the `checker` accepted `output`. None if it failed, and so gave no verdict.
pub fn accepts(status: i32, stderr: &[u8], checker: Script, output: &[u8]) -> Option<bool> {
    let text = String::from_utf8_lossy(stderr);
    let result_in = |line: &str| RESULTS.into_iter().find(|start| line.starts_with(start));
    match status {
        _ if text.lines().find_map(result_in) == Some(PARTIAL) => Some(false),
        0 if !stumbled(stderr, checker) => Some(true),
        1 | 2 | 7 | 8 if !died(&text, checker, output) => Some(false),
        _ => None,
    }
}

/// Whether the checker's runtime gave up on a line and carried on, as a shell does after dividing
/// by zero. That line may have been the test, so an acceptance means nothing.
pub fn stumbled(stderr: &[u8], (checker, language): Script) -> bool {
    let name = checker.to_string_lossy();
    String::from_utf8_lossy(stderr).lines().any(|line| {
        let is_shells = |place: &str| {
            place.starts_with(": ") || place.starts_with(':') && !language.fatal_marks.is_empty()
        };
        let place = line.strip_prefix(&*name).filter(|place| is_shells(place));
        place.is_some_and(|place| names_line(place) && !place.contains(": warning: "))
            || (language.death_marks.iter()).any(|sign| line.trim_start().starts_with(sign))
    })
}

/// Whether `stderr` holds a runtime's report that the checker died.
fn died(stderr: &str, (checker, language): Script, output: &[u8]) -> bool {
    // A message may quote the output, so what that holds too is no sign.
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let output = squeezed(&String::from_utf8_lossy(output));
    let shows = |text: &str, sign: &str| text.contains(sign) && !output.contains(&squeezed(sign));

    let name = checker.file_name().unwrap_or_default().to_string_lossy();
    let is_fatal = |line: &str| {
        let Some((_, place)) = line.rsplit_once(&*name).filter(|_| shows(line, &name)) else {
            return false;
        };
        if place.starts_with(": ") || !language.fatal_marks.is_empty() {
            let own = language.fatal_marks.iter().map(String::as_str);
            return own.chain(BROKEN).any(|sign| shows(line, sign));
        }
        names_line(place) && !line.to_lowercase().contains("warning")
    };
    let starts_a_line = |sign| stderr.lines().any(|it| it.trim_start().starts_with(sign));
    DEATHS.iter().any(|sign| shows(stderr, sign))
        || (language.death_marks.iter()).any(|sign| shows(stderr, sign) && starts_a_line(sign))
        || stderr.lines().any(is_fatal)
}

/// Whether what follows a file's name is a line's number, as in `:3`, `(3)` and `", line 3`.
fn names_line(place: &str) -> bool {
    let place = place.trim_start_matches(['"', '\'', ',', ' ', ':', '(']);
    (place.trim_start_matches("line ")).starts_with(|c: char| c.is_ascii_digit())
}
