//! Settles which cells of the cut lines are the inputs, and which is the output.

use itertools::Itertools;
use regex::regex;

use super::cut::Cut;
use crate::paste::kind::{is_data, is_number, most, only_if};
use crate::paste::remarks::{self, is_value};
use crate::paste::split::between;
use crate::paste::words::{self, EXPLANATIONS, INPUTS, OUTPUTS, has};
use crate::paste::{Attempt, Block, Kind, Line, Reading, Refusal, Sign};

const AMBIGUOUS: &str = "could be split in more than one way; put its input and its output each in backticks, so that only the arrow between them is outside";
const DECIMAL_COMMA: &str = "may have a decimal comma or a list; write `0.5`, or `[0, 5]`";

/// More columns than this, with no names over them, are a matrix to be printed.
const WIDTH_LIMIT: usize = 5;

/// Makes a row of each line. `head` names the columns, if the paste has such a line.
pub fn read(mut cuts: Vec<Cut>, head: Option<&Line>, sign: Sign) -> Result<Reading, Refusal> {
    let mut reading = Reading::default();
    if let Some(cut) = decimal_comma(&cuts, sign) {
        return Err(Refusal::at(cut.line, DECIMAL_COMMA));
    }
    let head = &names(head, sign, &cuts)[..];
    let pairs = cuts.iter().map(|cut| side_by_side(cut, head, sign));
    if let Some(pairs) = pairs.collect::<Option<Vec<_>>>() {
        let is_reversed = matches!(head, [a, b] if has(a, &["output"]) && has(b, &["input"]));
        let input = usize::from(is_reversed);
        for (cut, cells) in cuts.iter().zip(pairs) {
            for pair in cells.chunks(2) {
                reading.add(cut.line.alone(), pair[input], Some(pair[1 - input]));
            }
        }
        return Ok(reading);
    }
    let wide = cuts[cuts.iter().position(|it| it.cells.len() > 2).unwrap_or(0)].line;
    // Each cell of a chain leads to the next, where the cells of a table stand side by side.
    let is_sum = matches!(sign, Sign::Spaced(signs) if signs.starts_with('='));
    let is_chain = is_sum || cuts.iter().any(Cut::has_arrow);
    let is_cut = sign != Sign::Space || join_words(&mut cuts, head).is_some();
    let column = output_column(&cuts, head, sign, is_chain).filter(|_| is_cut);
    let column = column.ok_or_else(|| Refusal::at(wide, AMBIGUOUS))?;
    // A spreadsheet puts quotes around a cell that holds its separator.
    let is_quoted = |it: &&str| matches!(sign, Sign::Tight(_)) && (head.len() > 1 || is_data(it));
    let unquoted = |cell| match between(cell, ['"'], ['"']).filter(is_quoted) {
        Some(inside) => inside.replace("\"\"", "\""),
        None => cell.to_owned(),
    };
    // A column before the output may be no input either, as `n in binary` after `n` is not.
    let is_of_first =
        |name: &str| words::words(name).contains(&head[0]) && !name.ends_with(char::is_numeric);
    let explains = |name: &&str| has(name, &[EXPLANATIONS, "binary sequence"]) || is_of_first(name);
    let is_input = |&at: &usize| at == 0 || !is_chain && !head.get(at).is_some_and(explains);
    let inputs = Vec::from_iter((0..column).filter(is_input));
    for Cut { line, cells } in &cuts {
        let input = inputs.iter().map(|&at| unquoted(cells[at])).join(", ");
        let output = unquoted(cells[column.min(cells.len() - 1)]);
        reading.add(line.alone(), input, Some(&output));
    }
    Ok(reading)
}

/// A head's names, split so that there is one for each column if that can be done.
fn names<'a>(head: Option<&'a Line>, sign: Sign, cuts: &[Cut]) -> Vec<&'a str> {
    let ways = [sign, Sign::Any, Sign::Space].map(|sign| sign.split(head.map_or("", Line::text)));
    let fits = |names: &&Vec<&str>| cuts.iter().any(|cut| cut.cells.len() == names.len());
    let names = (ways.iter().find(fits)).or(ways.iter().find(|names| names.len() > 1));
    names.cloned().unwrap_or_default()
}

/// Finds `0,5` in a spreadsheet's column of numbers.
fn decimal_comma<'s, 'a>(cuts: &'s [Cut<'a>], sign: Sign) -> Option<&'s Cut<'a>> {
    let has_tab = |cut: &Cut| cut.line.text().contains('\t') && !cut.has_arrow();
    only_if(sign == Sign::Tight(";") || cuts.iter().all(has_tab))?;
    let is_decimal = |cell: &str| regex!("^-?[0-9]+,[0-9]*[1-9]$").is_match(cell);
    let is_numeric = |cell: &str| is_number(cell) || is_decimal(cell);
    // Where every input has a comma, it is more likely to be two.
    let has_single = cuts.iter().any(|cut| is_number(cut.cells[0]));
    let inputs = has_single && cuts.iter().all(|cut| is_numeric(cut.cells[0]));
    let outputs = cuts.iter().all(|cut| is_numeric(cut.last()));
    (cuts.iter()).find(|it| inputs && is_decimal(it.cells[0]) || outputs && is_decimal(it.last()))
}

/// A line's inputs and outputs in turn, if it is plainly one case or several: `1 -> 1    2 -> 4`,
/// `a -> b -> a`, or columns whose names repeat.
fn side_by_side<'a>(cut: &Cut<'a>, head: &[&str], sign: Sign) -> Option<Vec<&'a str>> {
    if head.len() > 2 && head.chunks(2).all_equal() {
        return Some(cut.cells.clone()).filter(|cells| cells.len().is_multiple_of(2));
    } else if cut.cells[0] == cut.last() && cut.has_arrow() {
        return Some(cut.cells.windows(2).flatten().copied().collect());
    }
    only_if(!matches!(sign, Sign::Space | Sign::Tight(_)))?;
    let mut cells = vec![cut.cells[0]];
    for middle in &cut.cells[1..cut.cells.len() - 1] {
        let ways = [Sign::Gap, Sign::Trailing(";"), Sign::Trailing(",")].map(|it| it.split(middle));
        let halves = ways.into_iter().find(|halves| halves.len() == 2)?;
        // The next input is like the line's first, which a step of some working need not be.
        only_if(Kind::of(halves[1]) == Kind::of(cells[0]))?;
        only_if(cut.line.has_arrow() || is_number(halves[1]))?;
        cells.extend(halves);
    }
    cells.push(cut.last());
    Some(cells)
}

/// Where lines that are split at each space are no columns, makes two cells of each: a value and
/// words, or words and a value that is unlike them.
fn join_words(cuts: &mut [Cut], head: &[&str]) -> Option<()> {
    let width = cuts.iter().map(|it| it.cells.len()).all_equal_value().ok();
    // As in `1 / a`, where every line has the same sign in the middle.
    let mut middles = cuts.iter().map(|it| it.cells[1].trim_matches('.'));
    if width == Some(3) && !is_value(cuts[0].cells[1]) && middles.all_equal() {
        cuts.iter_mut().for_each(|it| _ = it.cells.remove(1));
        return Some(());
    }
    let is_named = width == Some(head.len());
    let is_narrow = is_named || width.is_some_and(|it| it < WIDTH_LIMIT);
    let starts = cuts.iter().all(|it| is_value(it.cells[0]));
    let ends = cuts.iter().all(|it| is_value(it.last()));
    let has_words = !ends && most(&*cuts, |it| !is_value(it.cells[1]));
    let is_text_last = starts && (head.len() == 2 || has_words);
    if is_narrow && !is_text_last && (starts || is_named || width == Some(2) && cuts.len() > 3) {
        return Some(());
    }
    let is_apart = |it: &Cut| Kind::of(it.cells[it.cells.len() - 2]) != remarks::kind(it.last());
    only_if(is_text_last || ends && (is_narrow || cuts.iter().all(is_apart)))?;
    for cut in cuts {
        let at = if is_text_last { 1 } else { cut.cells.len() - 1 };
        cut.cells = vec![cut.stretch(0..at), cut.stretch(at..cut.cells.len())];
    }
    Some(())
}

/// The column that the head names as the output, or else the last that is no explanation.
fn output_column(cuts: &[Cut], head: &[&str], sign: Sign, is_chain: bool) -> Option<usize> {
    let widths = cuts.iter().map(|cut| cut.cells.len());
    let (least, widest) = widths.minmax().into_option()?;
    let cells = |at: usize| cuts.iter().filter_map(move |it| it.cells.get(at).copied());
    let is_words = |it: &str| words::has_word(it) && it.contains(' ') || it.contains('=');
    let is_explained = most(cells(widest - 1), |it| is_words(it) && !is_data(it));
    let is_explained = is_explained && widest > 2 && cells(widest - 2).all(is_data);
    let is_worked =
        most(cuts, |it| it.cells.len() > 2) && cuts.iter().all(|it| is_value(it.last()));
    let is_output = |it: &str| words::starts_with(it, &[OUTPUTS]) || it.ends_with(" output");
    let named = (1..head.len()).filter(|&it| is_output(head[it]));
    let last = (1..head.len()).rfind(|&it| !has(head[it], &[EXPLANATIONS]));
    let last = last.filter(|&it| it + 1 < head.len() || !is_chain && head.len() == widest);
    // After the whole input, or a column that counts, any of several others could be the output.
    let is_input = |name: &&str| regex!("(?i-u)^(input|test ?case)$").is_match(name);
    let from = |first| (cuts.iter().zip(first..)).all(|(it, n)| it.cells[0].parse() == Ok(n));
    let counts = cuts.len() > if head.is_empty() { 5 } else { 9 } && (0..2_u32).any(from);
    let is_whole = counts || head.first().is_some_and(is_input) && last > Some(1);
    only_if(!is_whole || least < 3 || is_chain || is_explained || named.clone().count() > 0)?;
    let named = named.at_most_one().ok()?.or(last).filter(|&it| it < least);
    only_if(is_chain || named.unwrap_or(least - 1) < 2 || !cells(0).any(str::is_empty))?;
    let is_cell = |it: &str| is_data(it) || regex!("^[^ :;=|]+$").is_match(it);
    let are_cells = widest < WIDTH_LIMIT && (0..widest).flat_map(cells).all(is_cell);
    match sign {
        _ if named.is_some() && (head.len() >= widest || !sign.is_vague()) => named,
        Sign::Tight(",") => (least == widest && are_cells && cuts.len() > 2).then_some(widest - 1),
        Sign::Tight("=" | ":" | "|") => (widest == 2 && cells(1).all(is_cell)).then_some(1),
        _ if widest <= least + 1 && is_explained => (widest == 3 || !is_chain).then(|| widest - 2),
        _ if is_chain => is_worked.then_some(widest - 1),
        _ => (least == widest && widest <= WIDTH_LIMIT && cuts.len() > 1).then_some(widest - 1),
    }
}

/// A table on its side: a line of inputs over a line of outputs, each after its name.
pub fn on_its_side(block: Block) -> Attempt {
    let is_row = |line: &&Line| line.holds_case() && line.raw.contains(char::is_numeric);
    let lines: [_; 2] = block.iter().filter(is_row).cloned().collect_array()?;
    let is_cell = |cell: &&str| !["|", ":", "="].contains(cell) && !words::is_ellipsis(cell);
    let cells = |at: usize| Sign::Space.split(lines[at].text());
    let [inputs, outputs] = [0, 1].map(|at| cells(at).into_iter().filter(is_cell).collect_vec());
    only_if(inputs.len() > 3 && inputs.len() == outputs.len() && !is_data(outputs[0]))?;
    only_if(words::among(inputs[0], &[INPUTS]) || words::starts_with(inputs[0], &["n x inputs"]))?;
    let mut reading = Reading::default();
    for (&input, output) in inputs.iter().zip(outputs).skip(1) {
        reading.add(&lines, is_number(input).then_some(input)?, Some(output));
    }
    Some(Ok(reading))
}
