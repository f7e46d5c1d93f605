//! Settles a challenge's checker from its `[checker]` table and its cases.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use toml::Spanned;

use super::definition::{Checker, Protocol};
use super::file::{Booleans, CheckerTable, Source, given};
use crate::challenge::comparison::{Comparison, Kind};
use crate::reference::{self, PUZZLES};
use crate::text::name_of;
use crate::text::toml_file::nearest;
use crate::visible::excerpt;

const OWN_KINDS: &str = "exact lines tokens unordered-lines json decision valid icpc testlib";

impl Checker {
    /// As `challenge.toml` spells it.
    pub fn kind(&self) -> String {
        match self {
            Self::Compare(how) => {
                let value = how.kind.to_possible_value();
                value.map_or_else(String::new, |value| value.get_name().to_owned())
            }
            Self::Decision { .. } => "decision".to_owned(),
            Self::Outside { protocol, .. } => format!("{protocol:?}").to_lowercase(),
            Self::Puzzle(puzzle, _) => puzzle.about().name.to_owned(),
        }
    }
}

/// `implied` is the kind that the cases suggest, for a table that names none.
pub fn read(
    table: &CheckerTable,
    implied: &str,
    source: &Source,
    folder: Option<&Path>,
) -> Result<Checker> {
    let kind = given(&table.kind).map_or(implied.to_owned(), |kind| kind.to_lowercase());
    let ignore_case = given(&table.ignore_case) == Some(&true);
    let args = given(&table.args).cloned().unwrap_or_default();
    let (has_args, puzzle) = (!args.is_empty(), reference::puzzle(&kind));
    let outside = |protocol| -> Result<Checker> {
        let name = &source.name;
        let program = program_path(&table.program, source, folder)?
            .with_context(|| format!("{name}: a checker of kind `{kind}` needs a `program`"))?;
        Ok(Checker::Outside {
            protocol,
            program,
            args,
        })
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
    let is_outside = matches!(checker, Checker::Outside { .. });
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

/// The predicate that `--valid` or the table names. It leaves the table as it would be without one.
pub fn take_predicate(
    table: &mut CheckerTable,
    flag: Option<&str>,
    source: &Source,
    folder: Option<&Path>,
) -> Result<Option<PathBuf>> {
    let is_named = given(&table.kind).is_some_and(|kind| kind.eq_ignore_ascii_case("valid"));
    let path = match flag {
        Some(path) => {
            ensure!(
                Path::new(path).is_file(),
                "--valid: there is no file {}",
                name_of(path.as_ref())
            );
            std::path::absolute(path)?
        }
        None if is_named => program_path(&table.program, source, folder)?.with_context(|| {
            format!(
                "{}: a checker of kind `valid` needs a `program`",
                source.name
            )
        })?,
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

/// The absolute path of the program that a key names, if it is given.
pub fn program_path(
    key: &Option<Spanned<String>>,
    source: &Source,
    folder: Option<&Path>,
) -> Result<Option<PathBuf>> {
    let Some(name) = key else { return Ok(None) };
    let path = folder.and_then(|folder| std::path::absolute(folder.join(name.get_ref())).ok());
    let shown = excerpt(name.get_ref(), 100);
    let cause = format!("the challenge's folder has no file `{shown}`");
    (path.filter(|path| path.is_file()).map(Some)).ok_or_else(|| source.error(name, cause))
}

/// Which side of a decision an expected output stands for.
pub fn truth(output: &str) -> Result<bool> {
    match output.trim().to_lowercase().as_str() {
        "true" | "truthy" | "yes" | "1" => Ok(true),
        "false" | "falsy" | "falsey" | "no" | "0" => Ok(false),
        _ => bail!(
            "the `decision` checker wants true or false as an output, not `{}`",
            excerpt(output.trim(), 40)
        ),
    }
}
