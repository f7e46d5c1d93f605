//! The ways in which posts lay out a block of cases, and the choice among them.

mod beside;
mod cut;
mod lists;
mod marks;
mod rows;
mod styles;
mod table;
mod terms;
mod turns;

use std::cell::LazyCell;

use itertools::Itertools;

use super::cells::unwrap_calls;
use super::lines::count;
use super::reading::HOW_TO_WRITE;
use super::split::{COMMENT, PIPE};
use super::{Attempt, Block, Reading, Refusal, Role, Row, Sign, markdown};

pub use rows::inputs_only;
pub use styles::{caption, captions};
pub use terms::has_terms;

/// Words that stand for an arrow.
const VERBS: &str = "should return,should give,should output,should print,should become,results in,\
    maps to,also returns,returns,gives,yields,becomes,outputs,prints,produces,evaluates to";

/// Ways to read a block: the signs at which each of its lines may be split, and other layouts.
type Rank = (&'static [Sign], &'static [fn(Block) -> Attempt]);

/// The ranks before this one have marks that leave no doubt, so that their refusal is final.
const UNMARKED: usize = 5;
/// The ranks from this one on could also be lines that are only inputs, as `1 2` or `a: b` could.
const LIKE_INPUTS: usize = 9;

/// The ways of one rank compete on equal terms. The plainer ranks come before the vaguer, since a
/// line such as `1 = 2` can be split at a space too.
#[rustfmt::skip]
const RANKS: [Rank; 14] = [
    (&[], &[terms::read]),
    (&[], &[table::on_its_side, styles::fields]),
    (&[], &[lists::read]),
    (&[], &[styles::labels, styles::assertions]),
    (&[], &[styles::arrows]),
    (&[Sign::TightArrow, PIPE, Sign::Gap], &[]),
    (&[Sign::Any], &[styles::tight_arrows]),
    (&[], &[styles::captions]),
    (&[], &[styles::spoken]),
    (&[Sign::Spaced("=,==,===,≈,~=,≡"), Sign::Trailing(":"), Sign::Spaced(VERBS)], &[]),
    (&[Sign::Spaced("-,--,–,—"), Sign::Spaced(">,>>,>>>,»,↔,⇔"), Sign::Tight(";"), COMMENT], &[]),
    (&[], &[|it| turns::read(it, true), |it| turns::read(it, false), turns::by_paragraphs]),
    (&[Sign::Space, Sign::Tight(","), Sign::Tight("="), Sign::Tight(":"), Sign::Tight("|")], &[]),
    (&[], &[beside::in_columns]),
];

/// The reading of the first rank that has one, or else the first refusal.
pub fn read(block: Block) -> Attempt {
    let (plain, mut refusal) = (LazyCell::new(|| markdown::plain(block)), None);
    let split_at = |&sign| rows::by(block.with(&plain), sign);
    // A few cases with no marks and no values cannot be told from a post's other lines.
    let is_thin = |it: &Reading| it.rows.len() < 3 && !it.rows.iter().all(Row::has_value);
    let marked = LIKE_INPUTS + usize::from(block.hints.keeps_marks);
    let is_tried = |&(rank, _): &(usize, _)| rank < marked || !block.hints.outputs_supplied;
    let is_talk = block.in_post || count(&block, Role::Prose) > 2 && block[0].role.is_talk();
    for (rank, (signs, layouts)) in RANKS.into_iter().enumerate().filter(is_tried) {
        let others = layouts.iter().filter_map(|layout| layout(block));
        let attempts = signs.iter().filter_map(split_at).chain(others);
        let (mut readings, mut refusals): (Vec<_>, Vec<_>) = attempts.partition_result();
        readings.retain(|it| !is_talk || rank < UNMARKED || !is_thin(it));
        readings.sort_by_key(|it| !it.is_whole());
        let mut readings = readings.into_iter();
        if let Some(mut reading) = readings.next() {
            if let Some(rival) = readings.find(|it| it.is_whole() && it.rows != reading.rows) {
                return Some(Err(ambiguity(&reading, &rival)));
            } else if rank >= LIKE_INPUTS {
                // Even a fixed challenge means a call by `f(4) = 2`.
                unwrap_calls(&mut reading.rows);
            }
            return Some(Ok(reading));
        }
        refusal = refusal.or(refusals.drain(..).next().filter(|_| rank < LIKE_INPUTS));
        if rank < UNMARKED && refusal.is_some() {
            break;
        }
    }
    refusal.map(Err)
}

/// Names the first case on which two readings differ.
fn ambiguity(one: &Reading, other: &Reading) -> Refusal {
    let mut pairs = one.rows.iter().zip(&other.rows);
    let (one, other) = (pairs.find(|(a, b)| a != b)).unwrap_or((&one.rows[0], &other.rows[0]));
    Refusal::of(one, &format!("or as {}", other.shown())).advise(HOW_TO_WRITE)
}
