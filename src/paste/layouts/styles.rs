//! The styles of mark with which posts open their inputs and outputs.

use itertools::Itertools;
use regex::regex;

use super::marks::{self, Mark, Placed};
use crate::paste::cells::unwrap_calls;
use crate::paste::kind::{is_arguments, is_drawn, most, only_if};
use crate::paste::split::{between, is_lone_arrow};
use crate::paste::{Attempt, Block, Line, Reading, Role, Sign, markdown, role, words};

/// Words with which a sentence brings in an output.
const RESULTS: &str = "output outputs result results print prints return returns produce produces give gives yield yields become becomes";

/// The lines that have a mark of some style.
fn find<'a>(block: Block<'a>, style: impl Fn(&'a Line<'a>) -> Option<Mark<'a>>) -> Vec<Placed<'a>> {
    let marks = block.lines.iter().map(style).enumerate();
    let marks = Vec::from_iter(marks.filter_map(|(at, mark)| Some((at, mark?))));
    // A bare "Input" over a bare "Output" only says in what order the lines come.
    match marks[..] {
        [(a, Mark::Input(_, "")), (b, Mark::Output(_, ""))] if a + 1 == b => Vec::new(),
        _ => marks,
    }
}

/// Cases under `Input:` and `Output:`.
pub fn labels(block: Block) -> Attempt {
    let marks = find(block, label);
    only_if(marks.iter().any(|it| !matches!(it.1, Mark::Output(..))))?;
    only_if(marks.iter().any(|it| !matches!(it.1, Mark::Input(..))))?;
    // Some of the cases may have their labels in other words.
    let is_case = |it: &[Placed]| matches!(it, [(_, Mark::Input(..)), (_, Mark::Output(..))]);
    let all = Some(find(block, any_label)).filter(|all| all.chunks(2).all(is_case));
    Some(marks::read(block, &all.unwrap_or(marks), false))
}

fn label<'a>(line: &'a Line) -> Option<Mark<'a>> {
    let found = (line.role == Role::Label).then(|| role::label().captures(line.text()))??;
    let part = |name| found.name(name).map_or("", |it| it.as_str().trim());
    let (name, text) = (part("name"), part("text"));
    let second =
        regex!(r"(?i-u)([,;|]|[-=]+>|→)?\s*\b(expected output:|output ?[:=]|out:|result:)");
    Some(match found.name("input").map(|_| second.find(text)) {
        Some(Some(at)) => Mark::Both(text[..at.start()].trim(), text[at.end()..].trim()),
        Some(None) => Mark::Input(name, text),
        None => Mark::Output(name, text),
    })
}

/// Lines that take turns at two names: `I:` and `O:`, `Word:` and `Score:`, `in => 1` and `out => 2`.
pub fn fields<'a>(block: Block<'a>) -> Attempt {
    let field = regex!(
        r"^(?:((?i-u)in|out|input|output)(?: *[-=]>| [-→>] |\s)|([A-Za-z ]{1,16}): )\s*(.*)"
    );
    let field = |line: &'a Line| Some(field.captures(line.text())?.extract::<2>().1);
    let cases = block.lines.iter().filter(|it| it.is_case());
    let first = cases.take(3).find_map(field)?[0];
    // Among such lines, `OUT 2` is an output, and not the label of the second one.
    let is_own = |it: &&Line| it.is_case() || it.role == Role::Label && !it.raw.contains(':');
    let field = |line| Some(line).filter(is_own).and_then(field);
    let names = Vec::from_iter(block.lines.iter().filter_map(field).map(|it| it[0]));
    let is_seen = names.len() > 2 || names.len() == 2 && first.starts_with("In");
    only_if(is_seen && names.chunks(2).all_equal() && names[1] != first)?;
    let all = block.iter().filter(|it| it.holds_case()).count();
    only_if(names.len() == all || words::among(first, &["in input"]))?;
    let mark = |line| match field(line)? {
        [name, text] if name == first => Some(Mark::Input(name, text)),
        [name, text] => Some(Mark::Output(name, text)),
    };
    let marks = find(block, mark);
    marks::read(block, &marks, false).ok().map(Ok)
}

/// Labels on one side only, or in other words.
pub fn spoken(block: Block) -> Attempt {
    let marks = find(block, any_label);
    only_if(marks.iter().any(|it| !matches!(it.1, Mark::Input(_, ""))))?;
    let reading = marks::read(block, &marks, false).ok()?;
    (reading.is_whole() || block.hints.outputs_supplied).then_some(Ok(reading))
}

/// A label, or words that stand for one, such as "The output should be:".
fn any_label<'a>(line: &'a Line) -> Option<Mark<'a>> {
    let text = line.text();
    let is_short = text.len() < 30 && words::has(text, &["must should will"]);
    let leads_in = text.ends_with(':') || is_short || words::among(text, &[RESULTS]);
    let says =
        |list| leads_in && words::are_letters_or(text, " ,:'()-") && words::has(text, &[list]);
    label(line).or(match ["input given", RESULTS].map(says) {
        [true, false] => Some(Mark::Input("given", "")),
        [false, true] => Some(Mark::Output("printed", "")),
        _ => None,
    })
}

/// Outputs under captions that hold their inputs: `n=2`, `Output for n = 2:`, `>>> f(2)`.
pub fn captions(block: Block) -> Attempt {
    let start = (block.iter()).position(|it| it.is_case() || caption(it).is_some())?;
    let (first, block) = (&block.lines[start], block.with(&block.lines[start..]));
    // A line of an output may look like a caption too, but not like the first one.
    let is_bare = caption(first)?.0.is_empty();
    let own = |line| caption(line).filter(|it| it.0.is_empty() == is_bare);
    let mark = |line| label(line).or_else(|| Some(Mark::Input("", own(line)?.1)));
    let mut reading = marks::read(block, &find(block, mark), false).ok()?;
    let is_bare_name = first.raw.contains('=') && !block.in_post || first.raw.ends_with(')');
    let is_named = is_bare_name && start < 2 || words::has(&first.raw, &["input output"]);
    let differ = !reading.rows.iter().map(|it| &it.input).all_equal();
    only_if(differ || reading.rows.len() == 1 && is_named)?;
    (reading.rows.iter_mut()).for_each(|row| _ = row.output.get_or_insert_default());
    unwrap_calls(&mut reading.rows);
    let empty = reading.rows.iter().filter(|it| it.output_text().is_empty());
    (empty.count() < reading.rows.len().div_ceil(2).min(2)).then_some(Ok(reading))
}

/// The words that lead a caption, and its input.
pub fn caption<'a>(line: &'a Line) -> Option<(&'a str, &'a str)> {
    let caption = regex!(
        r#"(?x) ^ [\#*/\ ]* (?:
            (>{1,3})\ * (.+) | (\$)\ echo\ (?:-n\ )? (.+?)\ *\|[^|]* | (\$)\ [^\ ]+\ (.+)   # at a prompt
            | () ([-0-9"\[{].*?) (?:\ [A-Za-z]+|\ \([A-Za-z\ ]+\))? \ ?:                       # `5 floors:`
            | ([A-Za-z]+\() (.+) \) \ ?:?                                                   # a call
            | (?:[A-Za-z,\ ]+\.\ )? (?: ([A-Za-z,\ ]*?) (?-u:\b) ([A-Za-z][[:word:]]*\ ?=.*,\ *[A-Za-z][[:word:]]*\ ?=.*?)                    # `w=3, h=2`
                | ([A-Za-z,_`\ ]*= | (?:[A-Za-z,\ ]*\ )?(?i-u:input|for|if|when|given|with|size|order|level|depth|height|width)(?-u:\b)[A-Za-z:\ ]*)
                  [\ `]* ([-0-9"\[{].*?) )
              (?:\ \([A-Za-z\ ]+\))?
              (?i-u:[`,.:\ ]|then|the|outputs?|result|is|would|should|must|will|be|prints?|gives?|returns?|yields|produces|you|get|we|it|your|program|on|as|input|this|following)*
              (?:\([A-Za-z][A-Za-z0-9,\ -]+\):?)?
        ) \** $"#
    );
    let (_, [lead, input]) = caption.captures(line.text())?.extract();
    let is_typed =
        lead.starts_with(['>', '$']) && (words::starts_with_letter(input) || !is_drawn(input));
    (is_typed || is_arguments(input)).then_some((lead, input))
}

/// Cases as a program's assertions: `assert f(1) == 2`, `assert f(3)` and `assert not f(4)`.
pub fn assertions(block: Block) -> Attempt {
    let is_own = |line: &&Line| line.is_case() || line.text().starts_with("assert");
    only_if(block.iter().find(is_own)?.text().starts_with("assert"))?;
    let mut reading = Reading::default();
    for line in markdown::plain(block).iter().filter(is_own) {
        let claim = regex!(r"^assert\b *(.+?);?( +(#|//) .*)?$").captures(line.text())?;
        let claim = between(&claim[1], ['('], [')']).unwrap_or(&claim[1]);
        let negated = claim.strip_prefix("not ").or(claim.strip_prefix('!'));
        let (call, output) = match (&Sign::Spaced("==,===,is").split(claim)[..], negated) {
            (&[call, output], _) => (call, output),
            (_, Some(call)) => (call, "falsy"),
            (_, None) => (claim, "truthy"),
        };
        only_if(call.ends_with(')') && !line.has_arrow())?;
        reading.add(line.alone(), call, Some(output));
    }
    unwrap_calls(&mut reading.rows);
    Some(Ok(reading))
}

/// Cases around an arrow: on one line, beside each other, or with a side on lines of its own.
pub fn arrows(block: Block) -> Attempt {
    let has_arrow = |line: &Line| line.has_arrow() || is_lone_arrow(line.text());
    // In a table, a few cells may have an arrow of their own.
    let cases = || block.iter().filter(|line| line.is_case());
    let is_table = cases().all(|it| it.text().contains('\t')) && !most(cases(), has_arrow);
    only_if(block.iter().any(has_arrow) && !is_table)?;
    Some(marks::read(block, &edges(block, Sign::Arrow), true))
}

/// The same for arrows with no space around them, if some are at the edge of a line, as in `4->`.
pub fn tight_arrows(block: Block) -> Attempt {
    let marks = edges(block, Sign::TightArrow);
    only_if(block[marks.first()?.0].raw.contains(char::is_alphanumeric))?;
    marks::read(block, &marks, true).ok().map(Ok)
}

fn edges(block: Block, arrow: Sign) -> Vec<Placed> {
    let mut marks = find(block, |line| match arrow.split(line.text())[..] {
        _ if is_lone_arrow(line.text()) => Some(Mark::Output(line.text(), "")),
        ["", output] if line.is_case() => Some(Mark::Output("", output)),
        [input, ""] if line.is_case() => Some(Mark::Both(input, "")),
        _ => None,
    });
    // With nothing below it, `a ->` is a case of one line.
    let has_below = |at: usize| block.get(at + 1).is_some_and(|it| !it.has_arrow());
    marks.retain(|&(at, mark)| matches!(mark, Mark::Output(..)) || has_below(at));
    marks
}
