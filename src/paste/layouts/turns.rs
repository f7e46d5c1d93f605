//! Inputs and outputs that take turns, with nothing to mark them but their looks and blank lines.

use itertools::Itertools;

use super::label;
use crate::paste::kind::{Kind, is_drawn, is_grid, most};
use crate::paste::lines::{Line, Paste, margin, paragraphs, texts};
use crate::paste::reading::{Attempt, Reading};
use crate::paste::{markdown, remarks, words};

/// Which end of a case is a single line. The rest of the case is its other side.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    /// An input on one line, and then its output.
    First,
    /// An input, and then its output on one line.
    Last,
}

impl End {
    fn part<'s, 'a>(self, case: &'s [Line<'a>]) -> (&'s Line<'a>, &'s [Line<'a>]) {
        match self {
            Self::First => (&case[0], &case[1..]),
            Self::Last => (&case[case.len() - 1], &case[..case.len() - 1]),
        }
    }
}

pub fn read(paste: &Paste, end: End) -> Attempt {
    let mut reading = Reading::default();
    let lines = markdown::join_wrapped(&without_titles(paste, &mut reading));
    let cases = by_paragraph(&lines, end)
        .or_else(|| by_kind(&lines, end))
        .or_else(|| by_indent(&lines).filter(|_| end == End::First))?;
    let indent = margin(&lines);
    for case in cases {
        let (input, output) = case.split_at(if end == End::First { 1 } else { case.len() - 1 });
        add(paste, [input, output], indent, &mut reading);
    }
    let is_caption = |input: &str| input.ends_with(':') && !is_drawn(input);
    if reading.inputs().all(is_caption) {
        reading.rows.iter_mut().for_each(|row| _ = row.input.pop());
    }
    Some(Ok(reading))
}

/// The cases, if each is a line at the margin over one that is indented.
fn by_indent<'s, 'a>(lines: &'s [Line<'a>]) -> Option<Vec<&'s [Line<'a>]>> {
    let indents = |case: &[Line]| Some((case[0].indent(), case.get(1)?.indent()));
    let (outer, inner) = indents(lines.chunks(2).next()?)?;
    let fits = |case: &[Line]| indents(case) == Some((outer, inner)) && !is_drawn(case[0].text());
    let is_seen = outer + 1 < inner && lines.len() > 2;
    (is_seen && lines.chunks(2).all(fits)).then(|| lines.chunks(2).collect())
}

/// The paragraphs, if each is a case with a line at this end that stands out from its others.
fn by_paragraph<'s, 'a>(lines: &'s [Line<'a>], end: End) -> Option<Vec<&'s [Line<'a>]>> {
    let cases: Vec<_> = paragraphs(lines).collect();
    let are_pairs = cases.len() > 2 && cases.iter().all(|case| case.len() == 2);
    let is_verse = !are_pairs && most(texts(lines), words::is_sentence);
    let singles = || cases.iter().map(|case| end.part(case).0.text());
    let is_picture = !singles().any(|text| text.contains(char::is_alphanumeric));
    if cases.len() < 2 || is_verse || is_picture || cases.iter().any(|case| case.len() < 2) {
        return None;
    }
    let stands_out = |case: &&[Line], end: End| {
        let (own, others) = end.part(case);
        kind_of(own) != Kind::Text && others.iter().all(|other| kind_of(other) != kind_of(own))
            || is_grid(texts(others)) && !is_grid(texts(case))
            || !is_drawn(own.text()) && texts(others).all(is_drawn)
    };
    let longer = || cases.iter().filter(|case| case.len() > 2);
    let kinds = |end: End| cases.iter().map(move |case| kind_of(end.part(case).0));
    let fits = |end: End| kinds(end).all_equal() && most(longer(), |case| stands_out(case, end));
    // Where neither end stands out, three lines are most often two inputs and an output.
    let is_triple = |case: &&[Line]| case.len() == 3 && !texts(case).any(is_drawn);
    let are_triples = end == End::Last
        && cases.iter().all(is_triple)
        && !fits(End::First)
        && !cases.iter().all(|case| is_grid(texts(case)));
    (longer().next().is_none() || fits(end) || are_triples).then_some(cases)
}

/// The cases, if the lines of one kind of value each start one, or each end one.
fn by_kind<'s, 'a>(lines: &'s [Line<'a>], end: End) -> Option<Vec<&'s [Line<'a>]>> {
    lines.first()?;
    let marker = kind_of(end.part(lines).0);
    let cases: Vec<_> = match end {
        End::First => lines.chunk_by(|_, next| kind_of(next) != marker).collect(),
        End::Last => lines.chunk_by(|last, _| kind_of(last) != marker).collect(),
    };
    let mut singles = cases.iter().map(|case| end.part(case).0.text());
    let is_verse = most(texts(lines), words::is_sentence);
    let has_both = cases.iter().all(|case| case.len() > 1);
    let is_seen = match &cases[..] {
        [only] => only.len() == 2 || texts(end.part(only).1).all(is_drawn),
        _ => end == End::Last || !singles.all_equal(),
    };
    (marker != Kind::Text && has_both && is_seen && !is_verse).then_some(cases)
}

/// An input paragraph and an output paragraph, with a wider space or a rule between the cases.
pub fn paragraphs_in_turn(paste: &Paste) -> Attempt {
    let mut reading = Reading::default();
    let lines = without_titles(paste, &mut reading);
    let indent = margin(&lines);
    for case in lines.chunk_by(|last, next| next.number <= last.end + 1) {
        let sides = paragraphs(case).collect_array()?;
        add(paste, sides, indent, &mut reading);
    }
    (reading.rows.len() > 1).then_some(Ok(reading))
}

/// The lines, less the titles and the rules that stand between paragraphs.
fn without_titles<'a>(paste: &Paste<'a>, reading: &mut Reading) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    let has_pictures = texts(&paste.lines).any(|text| is_drawn(text) && !words::is_rule(text));
    let has_dividers = !has_pictures && paragraphs(&paste.lines).count() == 1;
    let is_rule = |line: &Line| words::is_rule(line.text()) && line.text().chars().all_equal();
    let goes_on =
        |a: &Line, b: &Line| a.is_just_above(b) && !(has_dividers && (is_rule(a) || is_rule(b)));
    for paragraph in paste.lines.chunk_by(goes_on) {
        let is_preface = |text: &&str| {
            words::is_title(text)
                || label::is_legend(paragraph)
                || words::leads_in(text) && words::is_sentence(text)
                || paragraph.len() == 1 && words::is_rule(text)
        };
        let (titles, rest) = paragraph.split_at(texts(paragraph).take_while(is_preface).count());
        reading.notes.skip_all(titles);
        lines.extend_from_slice(rest);
    }
    lines
}

fn kind_of(line: &Line) -> Kind {
    Kind::of(remarks::bare(line.text()))
}

/// Adds a case from the lines of its input and of its output. An indented one loses its bullet.
fn add(paste: &Paste, sides: [&[Line]; 2], indent: usize, reading: &mut Reading) {
    let has_bullet = |line: &Line| line.indent() > indent && line.text().starts_with("- ");
    let [input, output] = sides.map(|lines| match lines {
        [only] if has_bullet(only) => only.text()[2..].to_owned(),
        _ => paste.side(lines, indent),
    });
    reading.add(sides[0][0].number, input, output);
}
