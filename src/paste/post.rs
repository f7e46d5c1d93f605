//! Tells a whole post from a block of cases, and finds the blocks in a post.

use std::{cmp::Reverse, convert::identity};

use itertools::Itertools;

use super::kind::{Kind, is_drawn, most, only_if};
use super::lines::{Block, Line, count};
use super::reading::{Attempt, HOW_TO_WRITE, Reading, Refusal, Row};
use super::role::{self, Role, Weight};
use super::{layouts, remarks, words};

const FIXED_TEXT: &str = "If the task is to print one text, save that as cases/NAME.out instead";
const SEQUENCE: &str = "For the terms of a sequence, use --sequence, or set `sequence = true`. ";
const NO_CASES: &str = "starts a post whose cases were not found; put `Test cases` above them";
const TWO_TABLES: &str = "but the post has another table; put `Test cases` above the right one";

pub fn read(mut paste: Block) -> Result<Reading, Refusal> {
    let sequence = move || layouts::has_terms(paste).then_some(SEQUENCE);
    let advice = || sequence().unwrap_or_default().to_owned() + FIXED_TEXT;
    // Cases may be sentences too, but then they start at once, and no rules follow them.
    let covers = |it: &Reading, at: usize| paste.get(at).is_some_and(|line| it.covers(line.number));
    let fills = |it: &Reading| most(0..paste.len(), |at| covers(it, at));
    let starts_at_once = |it: Reading| covers(&it, 0) || covers(&it, 1) && fills(&it);
    let is_block = || read_to_end(paste).is_some_and(|it| it.is_ok_and(starts_at_once));
    let has_more = || count(&paste, Role::Topic) > 0 || is_description(&paste[0], paste.get(1));
    paste.in_post = is_post(&paste) && (has_more() || !is_block());
    let attempt = match paste.in_post {
        true => find(paste).or_else(|| told(paste)),
        false => read_to_end(paste),
    };
    let no_cases = || Err(Refusal::at(&paste[0], NO_CASES));
    if let Some(attempt) = attempt.or_else(|| paste.in_post.then(no_cases)) {
        return attempt.map_err(|refusal| refusal.advise(&advice()));
    }
    let mut reading = layouts::inputs_only(paste);
    let first = paste.first().filter(|_| !paste.hints.outputs_supplied);
    let note = format!("no line has an output. {HOW_TO_WRITE}. {}", advice());
    reading.notes.extend(first.map(|line| (line.number, note)));
    Ok(reading)
}

/// Reads the cases that a post's sentences bring in, as "For 3, the output is:" does.
fn told(post: Block) -> Attempt {
    let leads_in = |it: &Line| words::has_word(it.text()) && layouts::caption(it).is_some();
    let start = post.iter().position(leads_in)?;
    let reading = layouts::captions(post.with(&post.lines[start..]))?.ok()?;
    let is_picture = |it: &Row| it.output_text().contains('\n') && is_drawn(it.output_text());
    (reading.rows.len() > 1 && most(&reading.rows, is_picture)).then_some(Ok(reading))
}

/// Whether the lines open with words about a task, and have more than a block of cases.
fn is_post(lines: &[Line]) -> bool {
    let title = lines.iter().position(|it| weight(it).is_some());
    let opening = &lines[..title.unwrap_or(lines.len())];
    let is_words = |line: &&Line| line.role.is_talk() || is_description(line, None);
    let is_no_case = |line: &&Line| !line.has_arrow() && line.kind() == Kind::Text;
    let first = opening.iter().take(3).take_while(is_no_case).find(is_words);
    let telling = lines.iter().filter(|it| is_words(it) && it.describes());
    let has_more = title.is_some() || count(lines, Role::Topic) > 0 || telling.count() > 1;
    first.is_some() && has_more
        || title.is_some() && count(opening, Role::Topic) > 0 && count(opening, Role::Prose) > 1
}

/// The weight of a title that opens a section, or of a label that does, as "Sample input" does.
fn weight(line: &Line) -> Option<Weight> {
    match line.role {
        Role::Title(weight) if weight > Weight::Mention => Some(weight),
        Role::Label | Role::Head => role::weight(line.text().split(':').next()?),
        _ => None,
    }
}

/// Whether a line is a label that has a description beside or below it, and no case.
fn is_description(line: &Line, next: Option<&Line>) -> bool {
    let inline = line.text().split_once(':').map_or("", |it| it.1.trim());
    let below = next.filter(|_| inline.is_empty()).map(Line::text);
    line.role == Role::Label && words::describes(below.unwrap_or(inline))
}

/// The lines under each title, as far as the post's next part.
fn sections<'a>(lines: &'a [Line<'a>]) -> Vec<&'a [Line<'a>]> {
    let (mut sections, mut start, mut open, mut has_cases) = (Vec::new(), 0, None, false);
    for (index, line) in lines.iter().enumerate() {
        let own = weight(line).filter(|&own| Some(own) > open);
        let describes = has_cases && is_description(line, lines.get(index + 1));
        if own.is_some() || (line.role == Role::Topic || describes) && line.fence.is_none() {
            sections.extend(open.and(lines.get(start..index)));
            (start, open, has_cases) = (index, own, false);
        }
        has_cases |= line.is_case();
    }
    sections.extend(open.and(lines.get(start..)));
    sections
}

/// Some lines that may hold the cases: their weight, how many could be cases, and their reading.
type Found = (Option<Weight>, usize, Result<Reading, Refusal>);

/// Reads the sections, and each run of lines between the post's sentences that is plainly cases.
fn find(post: Block) -> Attempt {
    let size = |lines: &[Line]| lines.iter().filter(|it| it.holds_case()).count();
    let section = |lines| {
        let block = post.with(lines);
        let attempt = read_to_end(block).unwrap_or_else(|| match post.hints.outputs_supplied {
            true => Ok(layouts::inputs_only(block)),
            false => Err(Refusal::at(&block[0], "heads no known layout").advise(HOW_TO_WRITE)),
        });
        (weight(&block[0]), size(&block), attempt)
    };
    let is_title = |line: &Line| matches!(line.role, Role::Title(_));
    let run = |lines| {
        let (block, is_mentioned) = (post.with(lines), is_title(&lines[0]));
        let reading = layouts::read(block)?.ok().filter(Reading::is_whole)?;
        let (rows, are_values) = (reading.rows.len(), most(&reading.rows, Row::has_value));
        // A line that is neither a case nor one of the post's sentences names the columns.
        let is_unread = |it: &Line| it.is_case() && !reading.covers(it.number);
        let is_sign = |it: &Line| it.has_arrow() || it.role == Role::Head || is_unread(it);
        let are_tall = most(&reading.rows, |it| it.output_text().contains('\n'));
        let is_laid_out = are_tall || block.iter().any(is_sign);
        let reasons = [is_mentioned, are_values, is_laid_out];
        let is_table = most(reasons, identity) && rows + usize::from(is_mentioned) > 2;
        let is_labelled = count(lines, Role::Label) > 0 && (are_values || rows > 1);
        let is_table = is_table && !words::asks_for_text(lines[0].text());
        only_if(is_labelled || is_table || reading.is_terms && rows > 3)?;
        let weight = is_mentioned.then_some(Weight::Mention);
        Some((weight, size(lines).max(rows), Ok(reading)))
    };
    let runs = (post.lines).chunk_by(|_, next| !next.role.is_talk() && !is_title(next));
    let titled = sections(post.lines).into_iter().map(section);
    let found = titled.chain(runs.filter_map(run)).collect();
    choose(found, count(&post, Role::Topic) > 0)
}

/// The largest of the weightiest readings, with the others that belong with it. Where the post has
/// no other topic, every one of the same shape does.
fn choose(mut found: Vec<Found>, has_topics: bool) -> Attempt {
    // An example that is worked through in prose is no reason to refuse a table elsewhere,
    // least of all one with a title.
    let is_titled = |it: &Found| it.0 > Some(Weight::Mention) && it.1 > 3;
    let size = |it: &Found| if is_titled(it) { 3 * it.1 } else { it.1 };
    let largest = found.iter().filter(|it| it.2.is_ok()).map(size).max();
    let is_tests = |it: &Found| it.0 == Some(Weight::Tests) && it.1 > 0;
    found.retain(|it| it.2.is_ok() || Some(it.1) > largest || is_tests(it));
    found.sort_by_key(|it| Reverse((it.0, it.1)));
    let mut found = found.into_iter().take(20);
    let (weight, mut reading) = match found.next()? {
        (weight, _, Ok(reading)) if !reading.is_terms => (weight, reading),
        (.., other) => return Some(other),
    };
    let shape = |it: &Row| [&it.input, it.output_text()].map(remarks::kind);
    for (own, mut other) in found.filter_map(|it| Some((it.0, it.2.ok()?))) {
        (other.rows).retain(|row| !reading.covers(row.lines.start));
        let is_alike = other.rows.first().map(shape) == reading.rows.first().map(shape);
        let mut pairs = reading.rows.iter().take(20).cartesian_product(&other.rows);
        let agrees = pairs.any(|(a, b)| a.input == b.input && a.output == b.output);
        let is_more = agrees && weight < Some(Weight::Tests)
            || reading.rows.len() == 1 && own > Some(Weight::Mention);
        let is_fuller = other.rows.len() > reading.rows.len();
        let is_peer = !has_topics || own == weight && own > Some(Weight::Mention);
        let is_rival = weight.is_none() || is_fuller && weight == Some(Weight::Mention);
        if is_alike && (is_peer || is_fuller && is_more) {
            reading = reading.merge(other);
        } else if is_rival && let Some(row) = other.rows.first() {
            return Some(Err(Refusal::of(row, TWO_TABLES)));
        }
    }
    Some(Ok(reading))
}

/// Reads a block; or failing that, its lines up to one of the post's own, if no cases follow that.
fn read_to_end(block: Block) -> Attempt {
    let may_end = |line: &Line| line.role == Role::Topic || block.in_post && !line.holds_case();
    let ends = (1..block.len()).filter(|&at| may_end(&block[at]) && block[at - 1].is_case());
    let shorter = |end: usize| {
        let (own, rest) = block.lines.split_at(end);
        let reading = layouts::read(block.with(own))?.ok()?;
        let kind = own.iter().find(|it| reading.covers(it.number))?.kind();
        let is_alike = |line: &&Line| kind != Kind::Text && line.kind() == kind;
        let is_last = rest.iter().filter(is_alike).count() < reading.rows.len();
        (is_last && count(rest, Role::Arrow) == 0).then_some(Ok(reading))
    };
    match layouts::read(block) {
        Some(Ok(whole)) => Some(Ok(whole)),
        failed => ends.take(4).filter_map(shorter).last().or(failed),
    }
}
