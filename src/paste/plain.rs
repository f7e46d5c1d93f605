//! Writes cases in a plain layout, and finds the text that a post with no cases wants printed.

use itertools::{Itertools, chain};

use super::words::{self, verdict};
use super::{lines, lines::Line, role::Role};
use crate::case::{Case, Expected};

/// The cases as a paste from which `read` gets the same ones: with arrows, or else under labels.
pub fn write(cases: &[Case], read: impl Fn(&str) -> Option<Vec<Case>>) -> Option<String> {
    let terms = cases.iter().map(|case| sides(case).1).join(", ") + "\n";
    let arrow = |(a, b)| format!("{a} -> {b}\n");
    let arrows = cases.iter().map(sides).map(arrow).join("");
    let fenced = |(a, b)| format!("Input:\n```\n{a}\n```\nOutput:\n```\n{b}\n```\n");
    let labels = cases.iter().map(sides).map(fenced).join("\n");
    let meaning = |case: &Case| (case.input.clone(), case.call.clone(), case.expected.clone());
    let is_same = |read: Vec<Case>| read.iter().map(meaning).eq(cases.iter().map(meaning));
    let are_terms = cases.first().is_some_and(|it| it.name == "term-1");
    let mut texts = chain(are_terms.then_some(terms), [arrows, labels]);
    texts.find(|text| read(text).is_some_and(is_same))
}

fn sides(case: &Case) -> (String, String) {
    let bare = |text: &String| text.strip_suffix('\n').unwrap_or(text).to_owned();
    let outputs = Vec::from_iter(case.expected.outputs().iter().map(bare));
    let output = match &case.expected {
        Expected::Decision(truth) => verdict(*truth).to_owned(),
        _ if case.keeps_spaces => format!("`{}`", outputs.join("")),
        _ => outputs.join(" or "),
    };
    let call = case.pasted_call.clone();
    (call.unwrap_or_else(|| bare(&case.input)), output)
}

/// The longest code block of a post that takes no input, if words such as "print this" lead to it
/// or the task `is_known` to be a fixed text.
pub fn fixed_text(post: &str, is_known: bool) -> Option<String> {
    let all = Vec::from_iter(post.lines());
    let lines = lines::classify(&all);
    let is_text =
        |line: &Line| line.fence.is_some() || !line.role.is_talk() && line.role != Role::Heading;
    let runs = lines.chunk_by(|a, b| is_text(a) && is_text(b) && a.fence == b.fence);
    let has_fences = lines.iter().any(|line| line.fence.is_some());
    let asks = |it: &Line| is_known || words::asks_for_text(&it.raw);
    let is_code = |it: &Line| it.fence.is_some() == has_fences && is_text(it);
    let is_wanted = |it: &(&[Line], &[Line])| is_code(&it.1[0]) && it.0.last().is_some_and(asks);
    let runs = runs.tuple_windows().filter(is_wanted).map(|it| it.1);
    let lines = runs.max_by_key(|run| run.iter().map(|it| it.raw.len()).sum::<usize>())?;
    let text = &all[lines[0].number - 1..lines[lines.len() - 1].number];
    Some(text.join("\n") + "\n")
}
