//! Outputs under captions that hold their inputs: `n=2`, `Output for n = 2:`, `If n is 2, then`.

use itertools::Itertools;

use crate::paste::lines::{Line, Paste, margin, span, texts};
use crate::paste::reading::{Attempt, Reading};
use crate::paste::words::{self, has, words};
use crate::paste::{kind, markdown, remarks};
use crate::value;

/// Words that bring in an input.
const LEADS: &str = "input for if when given with size order level depth height width";
/// Words that may follow one.
const TRAILS: &str = "then the output outputs result is would should must will be print prints gives give returns return yields produces you get we it your program";

pub fn read(paste: &Paste) -> Attempt {
    let mut reading = Reading::default();
    let start = texts(&paste.lines).position(|text| caption(text).is_some())?;
    let (preface, lines) = paste.lines.split_at(start);
    texts(preface).all(words::is_heading).then_some(())?;
    reading.notes.skip_all(preface);
    // A line of an output may look like a caption too, but not like the first one.
    let style = |line: &Line| caption(line.text()).map(|(_, lead)| lead.is_empty());
    let first_style = style(&lines[0]);
    let cases = Vec::from_iter(lines.chunk_by(|_, next| style(next) != first_style));
    let indent = margin(lines);
    for case in &cases {
        let (input, _) = caption(case[0].text())?;
        let mut output = &case[1..];
        while let [rest @ .., last] = output
            && is_afterword(last, rest)
        {
            reading.notes.skip(last);
            output = rest;
        }
        let text = match output {
            [only] if kind::is_data(only.text()) => only.text().to_owned(),
            _ => paste.text(span(output), indent),
        };
        reading.add(case[0].number, input, markdown::unwrapped(text));
    }
    let is_plain =
        cases.len() > 1 || lines[0].text().contains('=') || has(lines[0].text(), &["input"]);
    let has_outputs = kind::most(&cases, |case| case.len() > 1);
    let is_distinct = cases.len() == 1 || !reading.inputs().all_equal();
    (is_plain && has_outputs && is_distinct).then_some(Ok(reading))
}

/// Whether a line after these lines of an output is a title, or a sentence that stands apart.
fn is_afterword(line: &Line, output: &[Line]) -> bool {
    let is_apart = output.last().is_some_and(|last| !last.is_just_above(line));
    words::is_title(line.text())
        || is_apart && words::is_sentence(line.text()) && !texts(output).any(words::is_sentence)
}

/// The input in a caption, and the words before it.
fn caption(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(['#', '*', '/', ' ']);
    let text = text.trim_end_matches('*');
    // At a prompt, the input is a call, a command's arguments, or what is piped to it.
    let is_typed = |call: &str| words::starts_with_letter(call) || !kind::is_drawn(call);
    match text.split_once(' ') {
        Some((prompt @ (">>>" | ">"), call)) if is_typed(call) => return Some((call, prompt)),
        Some((prompt @ "$", command)) if !kind::is_drawn(command) => {
            let (program, arguments) = command.split_once(' ')?;
            let piped = arguments.rsplit_once('|').filter(|_| program == "echo");
            let piped = piped.map(|(input, _)| input.trim_start_matches("-n ").trim());
            return Some((piped.unwrap_or(arguments), prompt));
        }
        _ => {}
    }
    let remark = text.strip_suffix(':').and_then(remarks::marked);
    let text = remark.map_or(text, |found| found.cell);
    let start = text.find(|c: char| c.is_ascii_digit() || "-\"[{".contains(c))?;
    let end = text.rfind(|c: char| c.is_ascii_digit() || "\"]}".contains(c))? + 1;
    let (lead, input, trail) = (&text[..start], text.get(start..end)?, &text[end..]);
    let is_words = |text: &str, signs| text.len() < 60 && words::are_letters_or(text, signs);
    let is_framed = is_words(lead, " =:(`,_") && is_words(trail, " =:)`,.");
    (is_framed && words::all_among(trail, &[TRAILS])).then_some(())?;
    let is_call = lead.ends_with('(') && trail.starts_with(')') && words(lead).count() == 1;
    let is_named = lead.trim_end().ends_with('=') && words::starts_with_letter(lead);
    let is_caption = is_call || is_named || has(lead, &[LEADS]) || lead.is_empty() && trail == ":";
    if is_caption && kind::is_data(input) {
        return Some((input, lead));
    }
    // With several inputs, as in `w=3, h=2`, the names stay.
    let before = lead.trim_end().strip_suffix('=')?.trim_end();
    let name = before.rsplit(' ').next()?;
    let named = &text[lead.rfind(name)?..end];
    value::named_arguments(named).map(|_| (named, lead))
}
