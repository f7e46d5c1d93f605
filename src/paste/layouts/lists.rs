//! Inputs listed under "Truthy" and "Falsy".

use std::iter::zip;

use itertools::Itertools;

use crate::paste::kind::{self, most, only_if};
use crate::paste::lines::{count, margin, paragraphs, texts};
use crate::paste::words::{self, EXAMPLES, FALSY, FILLERS, INPUTS, OUTPUTS, TESTS, TRUTHY, has};
use crate::paste::{Attempt, Block, Kind, Line, Reading, Refusal, Role, Sign, markdown, remarks};
use crate::value;

/// How many values a line must hold to be a list of inputs, and not one input.
const MANY: usize = 5;

const MAY_OPEN: &str = "may or may not open a list; write a heading as just Truthy or Falsy, or put an input in backticks";
const MAY_BE_SEVERAL: &str = "could be one input or several; put each on a line, or use brackets";
const MAY_HAVE_OUTPUT: &str = "could be one input, or have an output; put an input in backticks";
const UNDER_NEITHER: &str = "is under neither Truthy nor Falsy; put one of them above it";

const OTHERS: &str = "true yes valid false no invalid a an return give gives evaluate evaluates values numbers strings ones instances yield yields";

/// A list's truth, whether its line is plainly a heading as a bare "no" is not, and the inputs on
/// that line.
type Opening<'a> = (bool, bool, &'a str);

/// The lines under each heading, with its truth.
type Lists<'a> = Vec<(bool, Vec<Line<'a>>)>;

pub fn read(block: Block) -> Attempt {
    let words = [TRUTHY, FALSY, "false no invalid not non dissimilar"];
    only_if(texts(&block).any(|text| has(text, &words)))?;
    let lines = markdown::plain(block);
    if let Some(reading) = in_columns(&lines) {
        return Some(Ok(reading));
    }
    let openings = openings(&lines);
    let (headings, others): (Vec<_>, Vec<_>) =
        zip(&lines, &openings).partition(|it| it.1.is_some());
    let (first, last) = (headings.first()?.0, headings.last()?);
    let is_explicit = headings.iter().any(|it| has(&it.0.raw, &[TRUTHY, FALSY]));
    let has_both = !openings.iter().flatten().map(|it| it.0).all_equal();
    let has_arrows = count(&lines, Role::Arrow) > 0;
    only_if(is_explicit && !block.in_post || has_both && (is_explicit || !has_arrows))?;
    let is_given = |it: &Line| has(&it.raw, &["output"]) || it.raw.contains(": ");
    only_if(!(others.iter()).any(|it| it.0.role == Role::Label && is_given(it.0)))?;
    // The supposed headings may follow their inputs, as outputs do.
    let is_input = |line: &&Line| line.is_case() || line.role == Role::Prose && !line.describes();
    let inputs = Vec::from_iter(others.iter().map(|it| it.0).filter(is_input));
    let is_before = |line: &Line| inputs.first().is_some_and(|it| it.number < line.number);
    let is_last = inputs.last().is_some_and(|it| it.number < last.0.number);
    only_if(!(is_before(first) && is_last && last.1.is_some_and(|it| it.2.is_empty())))?;
    Some(sort(block.with(&lines), &openings).and_then(|lists| add_inputs(block, &lists)))
}

/// For each line, the list that it may open.
fn openings<'a>(lines: &'a [Line]) -> Vec<Option<Opening<'a>>> {
    let mut openings = Vec::from_iter(lines.iter().map(opening));
    // As in "Similar" and "Dissimilar", or "Primes:" and "Not primes:".
    let is_name = |line: &Line| words::words(&line.raw).take(1).any(words::is_capitalised);
    let letters = |at: usize| words::words(&lines[at].raw).join("").to_lowercase();
    let negations = |at: usize| ["not", "non", "dis"].map(|it| it.to_owned() + &letters(at));
    let negates = |&[yes, no]: &[usize; 2]| negations(yes).contains(&letters(no));
    let names = lines.iter().positions(is_name).take(9);
    if openings.iter().all(Option::is_none)
        && let Some([yes, no]) = names.array_combinations().find(negates)
    {
        (openings[yes], openings[no]) = (Some((true, true, "")), Some((false, true, "")));
    }
    openings
}

/// What a text says by its words, if it says only one of true and false.
fn truth(text: &str) -> Option<bool> {
    let says_true = has(text, &[TRUTHY, "true yes valid"]);
    (says_true != has(text, &[FALSY, "false no invalid"])).then_some(says_true)
}

fn opening<'a>(line: &'a Line) -> Option<Opening<'a>> {
    let (text, inline) = match line.text().split_once(':') {
        Some((name, rest)) if has(name, &[TRUTHY, FALSY]) => (name, rest.trim_matches(['*', ' '])),
        _ => (line.text(), ""),
    };
    let truth = truth(text).filter(|_| !Sign::Any.is_in(text))?;
    let is_explicit = has(text, &[TRUTHY, FALSY]);
    let leads_in = line.text().trim_end_matches('*').ends_with(':');
    let is_set_off = leads_in || matches!(line.role, Role::Title(_) | Role::Heading | Role::Label);
    let known = [
        TESTS, EXAMPLES, INPUTS, OUTPUTS, FILLERS, OTHERS, TRUTHY, FALSY,
    ];
    let is_plain = words::are_letters_or(text, " #*_-=:./()") && words::all_among(text, &known);
    // "Truthy (the primes):", but not "Not truthy:".
    let is_first = words::starts_with(text, &[TRUTHY, FALSY, "valid invalid"]);
    let is_said = is_explicit || leads_in && has(text, &["true false"]);
    let is_said = is_first || is_said && !has(text, &["not non never"]);
    let has_aside =
        is_first && is_explicit && words::starts_with_letter(text) && text.ends_with(')');
    let is_opening = is_plain || has_aside || is_set_off && inline.is_empty() && is_said;
    is_opening.then_some((truth, is_explicit || is_set_off, inline))
}

/// Reads the two lists side by side, each under its heading.
fn in_columns(lines: &[Line]) -> Option<Reading> {
    let (mut reading, mut lines) = (Reading::default(), lines.iter().filter(|it| it.is_case()));
    let head = lines.next().filter(|head| has(head.text(), &[TRUTHY]))?;
    let names: [_; 2] = Sign::Any.split(head.text()).try_into().ok()?;
    let truths = Some([truth(names[0])?, truth(names[1])?]).filter(|it| it[0] != it[1])?;
    let middle = (head.indent() + head.column_of(names[1])) / 2;
    for line in lines {
        let cells = Some(Sign::Any.split(line.text())).filter(|cells| cells.len() <= 2)?;
        let first = usize::from(cells.len() == 1 && line.indent() > middle);
        for (cell, &truth) in zip(cells, &truths[first..]).filter(|it| !it.0.is_empty()) {
            reading.add(line.alone(), cell, Some(words::verdict(truth)));
        }
    }
    // Where the lines are truths too, the first is a case like them.
    Some(reading).filter(|it| it.rows.iter().any(|row| words::truth(&row.input).is_none()))
}

/// Sorts the lines under their headings, and passes over the post's words.
fn sort<'a>(block: Block<'a>, openings: &[Option<Opening>]) -> Result<Lists<'a>, Refusal> {
    let own = zip(block.lines, openings).filter(|it| it.1.is_none());
    let own = own.filter(|it| matches!(it.0.role, Role::Plain | Role::Prose));
    let are_values = most(own.clone(), |it| it.0.kind() != Kind::Text);
    let is_text = !are_values && (!block.in_post || most(own, |it| words::is_wordy(it.0.text())));
    let is_task = |line: &Line| block.in_post && line.describes();
    let is_opened = [false, true].map(|truth| openings.contains(&Some((truth, true, ""))));
    let (mut lists, mut is_under_plain, mut has_ended) = (Lists::new(), false, false);
    for (index, (line, &opening)) in zip(block.lines, openings).enumerate() {
        let text = line.text();
        let may_open = has(text, &[TRUTHY, FALSY]) && words::are_letters_or(text, " :");
        let may_open = may_open && !line.describes();
        let touches = |at: usize| matches!(&block[at..], [a, b, ..] if a.is_just_above(b));
        let is_underline = line.role == Role::Rule && matches!(openings[..index], [.., Some(_)]);
        let is_among = index > 0 && !is_underline && (touches(index - 1) || touches(index));
        let is_words = words::starts_with_letter(text) && !text.ends_with(':');
        let has_room = !is_under_plain && lists.len() < 2;
        let is_input = match (opening, line.role) {
            // Under "Truthy" or "Valid:", a bare "no" is an input.
            (Some((truth, false, _)), _) if is_under_plain && is_opened[usize::from(truth)] => true,
            (Some((truth, is_plain, inline)), _) if is_plain || has_room => {
                let mut own = line.clone();
                (own.raw, own.role) = (inline.to_owned().into(), Role::Plain);
                lists.push((truth, Vec::from_iter((!inline.is_empty()).then_some(own))));
                (is_under_plain, has_ended) = (is_under_plain || is_plain, false);
                continue;
            }
            _ if opening.is_some() || may_open => return Err(Refusal::at(line, MAY_OPEN)),
            _ if line.kind() != Kind::Text => true,
            (_, Role::Plain | Role::Arrow) => !(are_values && words::is_wordy(text)),
            (_, Role::Prose | Role::Heading) => is_text && is_words && !is_task(line),
            (_, role) => matches!(role, Role::Rule | Role::Ellipsis) && !are_values && is_among,
        };
        match lists.last_mut() {
            None if is_input && !is_words => return Err(Refusal::at(line, UNDER_NEITHER)),
            Some((_, list)) if is_input && !has_ended => list.push(line.clone()),
            Some((_, list)) => has_ended |= line.role == Role::Topic && !list.is_empty(),
            None => {}
        }
    }
    Ok(lists)
}

/// Makes a row of each line; or of each paragraph if they are grids; or of each value if every list
/// is one long run of them.
fn add_inputs(block: Block, lists: &Lists) -> Result<Reading, Refusal> {
    let groups = lists.iter().flat_map(|list| paragraphs(&list.1));
    let groups = Vec::from_iter(groups.filter(|group| group.len() > 1));
    let is_whole = |line: &Line| matches!(line.kind(), Kind::Quoted | Kind::List);
    let is_grid = |it: &[Line]| kind::is_grid(texts(it)) || most(texts(it), kind::is_drawn);
    // Rows of words or of arguments may be single inputs in groups, so it takes more of them.
    let is_single = |it: &str| it.contains(',') || words::has_word(it) || kind::is_number(it);
    let least = 2 + usize::from(groups.iter().any(|group| texts(group).any(is_single)));
    let are_grids = groups.len() >= least
        && lists.iter().any(|it| paragraphs(&it.1).len() > 1)
        && (groups.iter()).all(|it| is_grid(it) && !it.iter().any(is_whole));
    let is_wrapped = |lines: &[Line]| texts(lines).rev().skip(1).all(|text| text.ends_with(','));
    let is_long = |lines: &[Line]| texts(lines).flat_map(items).count() >= MANY;
    let may_be_runs = lists.iter().all(|it| is_wrapped(&it.1));
    let are_runs = may_be_runs && lists.iter().all(|it| is_long(&it.1));

    let mut reading = Reading::default();
    for &(wanted, ref lines) in lists {
        // An output may repeat its heading.
        let digit = if wanted { "1" } else { "0" };
        let repeats = |it: &str| it == digit || !it.contains(' ') && truth(it) == Some(wanted);
        let indent = margin(lines);
        for group in lines.chunk_by(|a, b| are_grids && a.is_just_above(b)) {
            let (text, grid) = (remarks::bare(group[0].text()), block.side(group, indent));
            let inputs = match Sign::Arrow.split(text)[..] {
                _ if are_grids => Ok(vec![&*grid]),
                _ if are_runs => Ok(items(text)),
                _ if may_be_runs && items(text).len() > 2 => Err(MAY_BE_SEVERAL),
                [input, output] if repeats(remarks::bare(output)) => Ok(vec![input]),
                [input] => Ok(vec![input]),
                _ => Err(MAY_HAVE_OUTPUT),
            };
            for input in inputs.map_err(|cause| Refusal::at(&group[0], cause))? {
                reading.add(group, input, Some(words::verdict(wanted)));
            }
        }
    }
    Ok(reading)
}

/// The values or the single words between a line's commas, or the values between its spaces.
fn items(text: &str) -> Vec<&str> {
    let comma = Some(Sign::Tight(",")).filter(|comma| comma.is_in(text));
    let mut items = comma.unwrap_or(Sign::Space).split(text);
    items.retain(|item| !item.is_empty() && !words::is_ellipsis(item));
    let is_word = |item: &str| comma.is_some() && words::are_letters_or(item, "");
    let are_items = (items.iter()).all(|it| value::check(it).is_ok() || is_word(it));
    if are_items { items } else { Vec::new() }
}
