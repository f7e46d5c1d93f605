//! Cases as a program's assertions: `assert f(1) == 2`, `assert f(3)` and `assert not f(4)`.

use crate::paste::lines::{Paste, texts};
use crate::paste::reading::{Attempt, Reading, Refusal};
use crate::paste::split::Sign;
use crate::paste::{calls, markdown, remarks, words};

const EQUALS: Sign = Sign::Spaced(&["==", "===", "is"]);
const NO_ASSERTION: &str = "is no assertion such as `assert f(1) == 2`";

pub fn read(paste: &Paste) -> Attempt {
    let is_assertion = |text: &str| claim(text).is_some() && !Sign::Arrow.is_in(text);
    let first = texts(&paste.lines).find(|text| !words::is_aside(text))?;
    is_assertion(first).then(|| {
        let mut reading = Reading::default();
        for line in markdown::join_wrapped(&paste.lines) {
            let text = line.text();
            match claim(text).and_then(sides) {
                Some((call, output)) => reading.add(line.number, call, output),
                None if words::is_aside(text) => reading.notes.skip(&line),
                None => return Err(Refusal::at(&line, NO_ASSERTION)),
            }
        }
        calls::unwrap(&mut reading.rows, &mut reading.notes);
        Ok(reading)
    })
}

/// What a line asserts, if that has a call in it.
fn claim(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("assert")?;
    let rest = remarks::marked(rest)
        .filter(|found| !found.remark.starts_with('('))
        .map_or(rest, |found| found.cell);
    let rest = rest.trim_end_matches(';');
    let inside = markdown::between(rest.trim_start(), ['('], [')']);
    (inside.or(rest.strip_prefix(' '))).filter(|claim| claim.contains('('))
}

/// The call and its result.
fn sides(claim: &str) -> Option<(&str, &str)> {
    let negated = claim.strip_prefix("not ").or(claim.strip_prefix('!'));
    match (&EQUALS.split(claim)[..], negated) {
        (&[call, output], None) => Some((call, output)),
        (&[_], Some(call)) if call.ends_with(')') => Some((call, "falsy")),
        (&[call], None) if call.ends_with(')') => Some((call, "truthy")),
        _ => None,
    }
}
