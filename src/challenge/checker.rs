//! Settles a challenge's checker from its `[checker]` table, its cases and a run's flags.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use super::comparison::{Comparison, Kind};
use super::definition::{Challenge, Checker, Outside, Protocol};
use super::file::{Booleans, CheckerTable, Source, given};
use crate::outcome::Settings;
use crate::reference::{self, PUZZLES};
use crate::text::{name_of, toml_file::nearest};
use crate::visible::excerpt;

const OWN_KINDS: &str = "exact lines tokens unordered-lines json decision valid icpc testlib";

/// A fair answer may fail by chance at most so often.
const BAD_LUCK: f64 = 0.002;

/// `implied` is the kind that the cases suggest, for a table that names none.
pub fn read(table: &CheckerTable, implied: &str, source: &Source) -> Result<Checker> {
    let kind = given(&table.kind).map_or(implied.to_owned(), |kind| kind.to_lowercase());
    let ignore_case = given(&table.ignore_case) == Some(&true);
    let args = given(&table.args).cloned().unwrap_or_default();
    let (has_args, puzzle) = (!args.is_empty(), reference::puzzle(&kind));
    let outside = |protocol| {
        anyhow::Ok(Checker::Outside(Outside {
            protocol,
            program: program(table, &kind, source)?,
            args,
        }))
    };
    let checker = match (kind.as_str(), Kind::from_str(&kind, true), puzzle) {
        ("decision", ..) => Checker::Decision { ignore_case },
        ("icpc", ..) => outside(Protocol::Icpc)?,
        ("testlib", ..) => outside(Protocol::Testlib)?,
        (_, Ok(kind), _) => {
            let tolerance = given(&table.tolerance).copied();
            if tolerance.is_some_and(|it| !(0.0..1.0).contains(&it)) {
                let cause =
                    "`tolerance` must be from 0 to below 1, as in 1e-6, since it is a fraction too";
                source.refuse(&table.tolerance, cause)?;
            }
            Checker::Compare(Comparison {
                kind,
                tolerance: tolerance.filter(|_| matches!(kind, Kind::Tokens | Kind::Json)),
                ignore_case,
                booleans_are_numbers: given(&table.booleans) == Some(&Booleans::Numbers),
            })
        }
        (.., Some(puzzle)) => Checker::Puzzle(puzzle, table.puzzle_options()),
        _ => {
            let puzzles = PUZZLES.iter().map(|puzzle| puzzle.about().name);
            let near = nearest(&kind, OWN_KINDS.split(' ').chain(puzzles)).unwrap_or_default();
            let place = table.kind.as_ref().map(|kind| source.place(kind));
            let (place, kind) = (place.unwrap_or_default(), excerpt(&kind, 60));
            bail!("{place}: unknown checker `{kind}`; the nearest known kind is `{near}`");
        }
    };

    // A key that is silently ignored would give verdicts that the author did not mean.
    let is_outside = matches!(checker, Checker::Outside(_));
    let is_text = matches!(checker, Checker::Compare(_) | Checker::Decision { .. });
    let has_numbers = matches!(kind.as_str(), "tokens" | "json");
    let (comparers, outsiders) = ("checkers that compare", "`icpc` and `testlib`");
    #[rustfmt::skip]
    let own = [
        ("tolerance", "`tokens` and `json`", has_numbers, source.own_place_of(&table.tolerance)),
        ("booleans", "`json`", kind == "json", source.own_place_of(&table.booleans)),
        ("ignore_case", comparers, is_text || !ignore_case, source.own_place_of(&table.ignore_case)),
        ("program", outsiders, is_outside, source.own_place_of(&table.program)),
        ("args", outsiders, is_outside || !has_args, source.own_place_of(&table.args)),
    ];
    let puzzles = table.foreign_keys(puzzle).into_iter();
    let puzzles = puzzles.map(|(key, kinds, it)| (key, kinds, false, source.own_place_of(&it)));
    for (key, kinds, fits, place) in own.into_iter().chain(puzzles) {
        if let (false, Some(place)) = (fits, place) {
            bail!("{place}: `{key}` is for {kinds}, but `kind` is `{kind}`");
        }
    }
    Ok(checker)
}

/// The checker with the flags that concern it. `is_named` says that the file chose its kind.
pub fn adjust(mut checker: Checker, flags: &Settings, is_named: bool) -> Result<Checker> {
    let kind = checker.kind();
    ensure!(
        matches!(checker, Checker::Compare(_)) || !flags.sequence && !flags.any_order,
        "--sequence and --any-order are for checkers that compare, and this one is `{kind}`"
    );
    match &mut checker {
        _ if !flags.ignore_case => {}
        Checker::Compare(how) => how.ignore_case = true,
        Checker::Decision { ignore_case } => *ignore_case = true,
        _ => bail!("--ignore-case is for checkers that compare, and this one is `{kind}`"),
    }
    let tolerance = flags.tolerance;
    match &mut checker {
        _ if tolerance.is_none() => {}
        Checker::Compare(how) if kind == "json" || kind == "tokens" => how.tolerance = tolerance,
        Checker::Compare(how) if !is_named => (how.kind, how.tolerance) = (Kind::Tokens, tolerance),
        _ => bail!("--tolerance is for the checkers `tokens` and `json`, and this one is `{kind}`"),
    }
    Ok(checker)
}

/// The predicate that `--valid` or the table names. It leaves the table as it would be without one.
pub fn take_predicate(
    table: &mut CheckerTable,
    flags: &Settings,
    source: &Source,
) -> Result<Option<PathBuf>> {
    let is_named = given(&table.kind).is_some_and(|kind| kind.eq_ignore_ascii_case("valid"));
    let path = match flags.valid.as_deref().map(Path::new) {
        Some(path) if path.is_file() => std::path::absolute(path)?,
        Some(path) => bail!("--valid: there is no file {}", name_of(path)),
        None if is_named => program(table, "valid", source)?,
        None => return Ok(None),
    };
    if table.program.take().is_some() || is_named {
        (table.kind, table.args) = (None, None);
    }
    Ok(Some(path))
}

/// Whether the table names a checker that can do without expected outputs.
pub fn needs_no_outputs(table: &CheckerTable) -> bool {
    let kind = given(&table.kind).map(|kind| kind.to_lowercase());
    table.program.is_some() || kind.is_some_and(|kind| reference::puzzle(&kind).is_some())
}

/// The program that a checker of this kind needs.
fn program(table: &CheckerTable, kind: &str, source: &Source) -> Result<PathBuf> {
    let (name, path) = (&source.name, source.program(&table.program)?);
    path.with_context(|| format!("{name}: a checker of kind `{kind}` needs a `program`"))
}

/// Which side of a decision an expected output stands for.
pub fn truth(output: &str) -> Result<bool> {
    let shown = excerpt(output.trim(), 40);
    match output.trim().to_lowercase().as_str() {
        "true" | "truthy" | "yes" | "1" => Ok(true),
        "false" | "falsy" | "falsey" | "no" | "0" => Ok(false),
        _ => bail!("the `decision` checker wants true or false as an output, not `{shown}`"),
    }
}

/// Refuses a predicate or a number of repeats that a challenge could not be judged by.
pub fn check_many_outputs(challenge: &Challenge) -> Result<()> {
    let (has_predicate, checker) = (challenge.predicate.is_some(), &challenge.checker);
    let is_strict =
        matches!(checker, Checker::Compare(how) if how.tolerance.is_none()) && !challenge.any_order;
    ensure!(
        !has_predicate || is_strict && !challenge.sequence,
        "a predicate alone says what is right, so it cannot go with a decision, a puzzle, a sequence, a tolerance or any order"
    );
    let Some(times) = challenge.repeat else {
        return Ok(());
    };
    let counts = (challenge.cases.iter()).map(|case| case.expected.outputs().len() as f64);
    let counts = Vec::from_iter(counts.filter(|&count| count > 1.0));
    let has_one_output = is_strict && !checker.compares(Kind::UnorderedLines)
        || matches!(checker, Checker::Decision { .. });
    ensure!(
        has_predicate || !has_one_output || !counts.is_empty(),
        "repeats are for random outputs, and each case has one right output; write alternatives, as in `2 -> 1 or 2`, or give a predicate with --valid"
    );
    // At most this is the chance that some alternative never comes up, or that a coin never varies.
    let risk = |times: usize| {
        let misses = |count: &f64| count * (1.0 - count.recip()).powi(times as i32);
        counts.iter().map(misses).sum::<f64>().max(misses(&2.0))
    };
    match (times..).find(|&own| risk(own) <= BAD_LUCK) {
        Some(enough) if enough > times => bail!(
            "a fair answer would too often fail {times} repeats by chance; give at least {enough}"
        ),
        _ => Ok(()),
    }
}
