//! Inputs and outputs that take turns, with nothing to mark them but their looks and blank lines.

use itertools::Itertools;

use crate::paste::kind::{is_caption, is_data, is_drawn, is_grid, most, only_if};
use crate::paste::lines::{count, margin, paragraphs, texts};
use crate::paste::{Attempt, Block, Kind, Line, Reading, Role, markdown, words};

type Cases<'s, 'a> = Vec<&'s [Line<'a>]>;

/// A case's single line, which is its first or its last, and its others.
fn part<'s, 'a>(case: &'s [Line<'a>], is_first: bool) -> (&'s Line<'a>, &'s [Line<'a>]) {
    let at = if is_first { 0 } else { case.len() - 1 };
    (&case[at], if is_first { &case[1..] } else { &case[..at] })
}

/// `is_first` says that each input is one line, where otherwise each output is.
pub fn read(block: Block, is_first: bool) -> Attempt {
    only_if(!(block.iter()).any(|it| it.role == Role::Head && it.raw.contains("  ")))?;
    let kept = without_words(block);
    let lines = markdown::plain(block.with(&kept));
    let cases = by_paragraph(&lines, is_first).or_else(|| by_kind(&lines, is_first));
    let cases = cases.or_else(|| by_indent(&lines))?;
    // A post may have any value over any picture.
    only_if(cases.len() > 1 || !block.in_post)?;
    let talk = count(&block, Role::Prose) - count(&kept, Role::Prose);
    only_if(talk <= cases.len() || block.in_post)?;
    let (mut reading, indent) = (Reading::default(), margin(&lines));
    for case in cases {
        let (input, output) = case.split_at(if is_first { 1 } else { case.len() - 1 });
        let (input, output) = (block.side(input, indent), block.side(output, indent));
        let name = input.strip_suffix(':').filter(|it| !is_drawn(it));
        // Words under a name, as in `fruit:` over `apple`, may just as well be its inputs.
        only_if(name.is_none() || !words::are_letters_or(&output, " \n"))?;
        let has_bullet = case[1].indent() > indent && case.len() == 2 && output.starts_with("- ");
        let output = &output[if has_bullet { 2 } else { 0 }..];
        reading.add(case, name.unwrap_or(&input), Some(output));
    }
    reading.contradiction().is_none().then_some(Ok(reading))
}

/// The paragraphs, if each is a case with a line at one end that stands out from its others.
fn by_paragraph<'s, 'a>(lines: &'s [Line<'a>], is_first: bool) -> Option<Cases<'s, 'a>> {
    let cases = paragraphs(lines);
    let are_pairs = cases.len() > 2 && cases.iter().all(|case| case.len() == 2);
    let singles = |is_first| cases.iter().map(move |case| part(case, is_first).0);
    only_if(cases.len() > 1 && cases.iter().all(|case| case.len() > 1))?;
    only_if(are_pairs || !most(lines, |it| it.role == Role::Prose))?;
    only_if(singles(is_first).any(|it| it.raw.contains(char::is_alphanumeric)))?;
    let stands_out = |case: &&[Line], is_first| {
        let (own, others) = part(case, is_first);
        own.kind() != Kind::Text && !others.iter().map(Line::kind).contains(&own.kind())
            || is_grid(texts(others)) && !is_grid(texts(case))
            || !is_drawn(own.text()) && texts(others).all(is_drawn)
    };
    let longer = || cases.iter().filter(|case| case.len() > 2);
    let are_alike = |is_first| singles(is_first).map(Line::kind).all_equal();
    let fits = |is_first| are_alike(is_first) && most(longer(), |it| stands_out(it, is_first));
    let has_gaps = texts(lines).any(|text| text.contains("   "));
    let are_two_pairs = longer().next().is_none() && are_alike(true) && !has_gaps;
    // Where neither end stands out, three lines are most often two inputs and an output.
    let is_triple = |case: &&[Line]| case.len() == 3 && !texts(case).any(is_drawn);
    let are_triples = cases.iter().all(is_triple) && !cases.iter().all(|it| is_grid(texts(it)));
    let is_seen = are_pairs || are_two_pairs || !is_first && are_triples && !fits(true);
    (is_seen || fits(is_first)).then_some(cases)
}

/// The cases, if the lines of one kind of value each start one, or each end one.
fn by_kind<'s, 'a>(lines: &'s [Line<'a>], is_first: bool) -> Option<Cases<'s, 'a>> {
    let single = lines.first().map(|_| part(lines, is_first).0)?;
    // An indented number is more likely a part of a picture.
    let kind = Some(single.kind()).filter(|_| single.indent() == margin(lines) || !is_first)?;
    let is_single = |line: &Line| line.kind() == kind;
    let cases = Cases::from_iter(lines.chunk_by(|a, b| !is_single(if is_first { b } else { a })));
    let is_seen = match &cases[..] {
        [only] => only.len() == 2 || texts(part(only, is_first).1).all(is_drawn),
        _ => !most(lines, |it| it.role == Role::Prose),
    };
    (kind != Kind::Text && is_seen && cases.iter().all(|case| case.len() > 1)).then_some(cases)
}

/// The cases, if each is a line at the margin over one that is indented.
fn by_indent<'s, 'a>(lines: &'s [Line<'a>]) -> Option<Cases<'s, 'a>> {
    let indents = lines.iter().map(Line::indent).tuples();
    let (outer, inner) = indents.dedup().exactly_one().ok()?;
    let is_seen = outer + 1 < inner && lines.len() > 2 && lines.len().is_multiple_of(2);
    (is_seen && !texts(lines).step_by(2).any(is_drawn)).then(|| lines.chunks(2).collect())
}

/// An input paragraph and an output paragraph, with a wider space or a rule between the cases.
pub fn by_paragraphs(block: Block) -> Attempt {
    let (mut reading, lines) = (Reading::default(), without_words(block));
    let indent = margin(&lines);
    for case in lines.chunk_by(|last, next| next.number <= last.end + 1) {
        let sides: [_; 2] = paragraphs(case).try_into().ok()?;
        let [input, output] = sides.map(|it| block.side(it, indent));
        reading.add(case, input, Some(&output));
    }
    (reading.rows.len() > 1).then_some(Ok(reading))
}

/// The lines, less the post's words and the rules that stand between cases.
fn without_words<'a>(block: Block<'a>) -> Vec<Line<'a>> {
    let has_pictures = (block.iter()).any(|it| it.role == Role::Plain && is_drawn(it.text()));
    let mut paragraphs = paragraphs(block.lines);
    // The first paragraph may only show the format, as `width height` over `picture` does.
    if let [first, second, _, ..] = paragraphs[..]
        && !texts(first).any(is_data)
        && is_caption(first[first.len() - 1].text().trim_start_matches(['[', '<']))
        && is_data(second[0].text())
    {
        paragraphs.remove(0);
    }
    // Where most cases have a sentence in them, a sentence is part of a case.
    let is_verse = |line: &Line| line.role == Role::Prose && !line.describes();
    let groups = paragraphs.iter().filter(|it| it.len() > 1);
    let is_text = most(groups, |group| group.iter().any(is_verse));
    let is_own = |line: &Line, is_alone: bool| match line.role {
        Role::Plain | Role::Arrow => true,
        Role::Rule | Role::Ellipsis => !is_alone && (has_pictures || paragraphs.len() > 1),
        Role::Heading => !line.text().contains(' ') && line.text().ends_with(':'),
        Role::Prose => is_text && !is_alone && (is_verse(line) || !block.in_post),
        _ => false,
    };
    let own = |all: &'a [Line<'a>]| all.iter().filter(move |it| is_own(it, all.len() == 1));
    paragraphs.iter().copied().flat_map(own).cloned().collect()
}
