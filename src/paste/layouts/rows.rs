//! One case a line, split at a sign: `1 -> 2`, `1 = 2`, `1: 2`, or columns.

use itertools::Itertools;

use super::cut::{self, Cut};
use super::table;
use crate::paste::kind::{is_caption, is_data, is_drawn, most, only_if};
use crate::paste::lines::{count, paragraphs};
use crate::paste::words::{self, is_capitalised};
use crate::paste::{Attempt, Block, Kind, Line, Reading, Refusal, Role, Sign, markdown, remarks};

const STRAY: &str = "is no case by itself, and may be more of the one beside it; put a case of several lines under `Input:` and `Output:`, or `#` before a remark";

/// The cases that have a sign, and the strays that lack it.
type Sorted<'a> = (Vec<Cut<'a>>, Vec<&'a Line<'a>>);

/// Reads a block whose every case is split at this sign.
pub fn by(block: Block, sign: Sign) -> Attempt {
    let (cuts, strays) = sort(block, sign).filter(|it| !it.0.is_empty())?;
    if matches!(sign, Sign::Space | Sign::Tight(_)) {
        // Nearly any line has such a sign, so nothing may stand among the lines, nor group them.
        let groups = paragraphs(&block).iter().filter(|it| it.len() > 1).count();
        only_if(cuts.len() > 1 && strays.is_empty() && groups <= 2)?;
    }
    if most(&cuts, |it| it.cells.iter().all(|it| is_drawn(it))) {
        // Unlike a picture's rows, cases made of signs all start in one column, and all differ.
        let mut shapes = cuts.iter().map(|it| (it.line.indent(), it.cells.len()));
        let is_table = shapes.all_equal() && cuts.iter().map(|it| it.cells[0]).all_unique();
        let is_told = sign == Sign::TightArrow || is_table && sign != Sign::Space;
        only_if(strays.is_empty() && is_told)?;
    }
    only_if(!cut::is_misplaced(&cuts, sign))?;
    only_if(sign.is_vague() || count(&block, Role::Label) < 2)?;
    // A picture or a poem may have a vague sign on each line too, but will not read as a function.
    let is_text = |it: &Reading| !it.is_whole() || it.contradiction().is_some();
    let is_unread = |it: &Reading| it.rows.is_empty() || sign.is_vague() && is_text(it);
    Some(read(block, (cuts, strays), sign)).filter(|it| !it.as_ref().is_ok_and(is_unread))
}

/// Reads lines that are split at an arrow, or else at a pipe or a gap.
pub fn at_arrows(block: Block) -> Result<Reading, Refusal> {
    let (mut cuts, mut strays) = sort(block, Sign::Any).unwrap_or_default();
    // Among arrows, a line with only a gap may be a row of a picture.
    if most(&cuts, Cut::has_arrow) || cuts.len() < strays.len() {
        let is_pair = |cut: &Cut| matches!(cut.cells[..], [a, b] if is_data(a) && is_data(b));
        let others = cuts.extract_if(.., |cut| !cut.has_arrow() && !is_pair(cut));
        strays.extend(others.map(|cut| cut.line));
    }
    read(block, (cuts, strays), Sign::Arrow)
}

/// Reads each line as an input, but for the post's words.
pub fn inputs_only(block: Block) -> Reading {
    let (mut reading, lines) = (Reading::default(), markdown::plain(block));
    let is_text = !block.in_post && !lines.iter().any(|line| is_data(line.text()));
    let is_input = |line: &&Line| line.is_case() || line.role == Role::Prose && is_text;
    for line in lines.iter().filter(is_input) {
        reading.add(line.alone(), line.text(), None);
    }
    reading
}

/// Gives nothing if there are too many strays.
fn sort(block: Block, sign: Sign) -> Option<Sorted> {
    let (mut cuts, mut strays) = (Vec::<Cut>::new(), Vec::new());
    let is_text = !block.in_post && most(block.lines, |line| line.role == Role::Prose);
    for line in block.lines {
        let cut = Cut::new(line, sign);
        let hangs = |above: &Cut| above.runs_on(line) && !remarks::is_value(above.last());
        let gives_value =
            || is_data(cut.last()) && !line.describes() || !words::has_word(cut.cells[0]);
        match (line.role, cut.cells.len()) {
            (Role::Arrow, 3..) if block.in_post && line.describes() => {}
            (Role::Plain | Role::Arrow, 1) => strays.push(line),
            (Role::Plain | Role::Arrow, _) => cuts.push(cut),
            (Role::Rule | Role::Prose, _) if cuts.last().is_some_and(hangs) => strays.push(line),
            // A case may look like a sentence or a label, as `to be or not: 4` and `in: 2` do.
            (Role::Prose, 2..10) if is_text && sign.is_vague() => cuts.push(cut),
            _ if sign == Sign::Space || !sign.is_vague() => {}
            (Role::Prose | Role::Label | Role::Remark, 2..) if gives_value() => cuts.push(cut),
            _ => {}
        }
        only_if(strays.len() < 4 + cuts.len() || !sign.is_vague())?;
    }
    Some((cuts, strays))
}

fn read(block: Block, (mut cuts, strays): Sorted, sign: Sign) -> Result<Reading, Refusal> {
    let head = block.lines.iter().find(|line| line.role == Role::Head);
    // Below the names of the columns, a second head may give a formula.
    let is_new = |it: &&Line| head.is_none() || it.text().ends_with(')');
    let head = cut::head(&cuts, sign, block).filter(is_new).or(head);
    // The head may be repeated further down, or have a row of nothing but signs under it.
    let is_head = |cut: &Cut| head.is_some_and(|head| head.text() == cut.line.text());
    cuts.retain(|cut| !is_head(cut) && cut.cells.iter().any(|it| !it.is_empty()));
    let is_case = |cut: &Cut| cut.has_arrow() || cut.cells[0].is_empty();
    let runs_on = |pair: &&[Cut]| pair[0].runs_on(pair[1].line) && !is_case(&pair[1]);
    if let Some(pair) = cuts.windows(2).find(runs_on) {
        return Err(Refusal::at(pair[1].line, STRAY));
    }
    let mut others = Reading::default();
    let inputs = || cuts.iter().map(|cut| cut.cells[0]);
    let has_words = cuts.is_empty() || inputs().any(words::starts_with_letter);
    let is_name = |it: &str| is_capitalised(it) && it.contains(char::is_lowercase);
    let are_names_odd = cuts.len() > strays.len() && !inputs().any(is_name);
    // A stray that is like the inputs is one, whose output is for a program to give.
    let kind = (inputs().next().map(Kind::of)).filter(|_| sign == Sign::Arrow && !block.in_post);
    for line in strays {
        let at = cuts.binary_search_by_key(&line.number, |it| it.line.end);
        let (text, above) = (line.text(), at.ok().map(|at| &cuts[at]));
        let may_be_input = block.hints.outputs_supplied && !block.in_post && !text.contains(' ');
        let is_odd = are_names_odd && is_name(text) && !may_be_input;
        let is_first = block.in_post && at == Err(0) && !text.contains(": ");
        let is_heading = is_caption(text) && (!has_words || is_odd || is_first);
        let is_under_text = above.is_some_and(|it| !remarks::is_value(it.last()));
        let is_like = kind == Some(line.kind()) && line.indent() <= 4 && !text.contains(" = ");
        let is_input = (block.hints.outputs_supplied || is_like) && !is_drawn(text);
        match (above.is_some_and(|it| it.runs_on(line)), is_heading) {
            (false, true) if !is_under_text || is_capitalised(text) => {}
            (false, false) if is_input => others.add(line.alone(), text, None),
            _ => return Err(Refusal::at(line, STRAY)),
        }
    }
    Ok(table::read(cuts, head, sign)?.merge(others))
}
