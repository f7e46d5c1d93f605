//! Settles a challenge's checker from its `[checker]` table and its cases.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::ValueEnum;
use toml::Spanned;

use super::definition::{Checker, Protocol};
use super::file::{Booleans, CheckerTable, Source};
use crate::challenge::comparison::{Comparison, Kind};
use crate::reference::{self, PUZZLES};
use crate::text::toml_file::nearest;
use crate::visible::excerpt;

const OWN_KINDS: &str = "exact lines tokens unordered-lines json decision icpc testlib";

impl Checker {
    /// As `challenge.toml` spells it.
    pub fn kind(&self) -> String {
        match self {
            Self::Compare(how) => {
                let value = how.kind.to_possible_value();
                value.map_or_else(String::new, |value| value.get_name().to_owned())
            }
            Self::Decision { .. } => "decision".to_owned(),
            Self::Outside { protocol, .. } => match protocol {
                Protocol::Icpc => "icpc".to_owned(),
                Protocol::Testlib => "testlib".to_owned(),
            },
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
    let kind = table
        .kind
        .as_ref()
        .map_or(implied.to_owned(), |kind| kind.get_ref().to_lowercase());
    let ignore_case = table
        .ignore_case
        .as_ref()
        .is_some_and(|given| *given.get_ref());
    let outside = |protocol| -> Result<Checker> {
        let Some(program) = &table.program else {
            bail!(
                "{}: a checker of kind `{kind}` needs a `program`",
                source.name
            );
        };
        let args = table
            .args
            .clone()
            .map(Spanned::into_inner)
            .unwrap_or_default();
        Ok(Checker::Outside {
            protocol,
            program: program_path(program, source, folder)?,
            args,
        })
    };
    let checker = match (
        kind.as_str(),
        Kind::from_str(&kind, true),
        reference::puzzle(&kind),
    ) {
        ("decision", ..) => Checker::Decision { ignore_case },
        ("icpc", ..) => outside(Protocol::Icpc)?,
        ("testlib", ..) => outside(Protocol::Testlib)?,
        (_, Ok(kind), _) => {
            let tolerance = source.within("tolerance", &table.tolerance, 0.0..=1e9)?;
            Checker::Compare(Comparison {
                kind,
                tolerance: tolerance.filter(|_| matches!(kind, Kind::Tokens | Kind::Json)),
                ignore_case,
                booleans_are_numbers: (table.booleans.as_ref())
                    .is_some_and(|own| *own.get_ref() == Booleans::Numbers),
            })
        }
        (.., Some(puzzle)) => Checker::Puzzle(puzzle, table.puzzle_options()),
        _ => {
            let known = OWN_KINDS
                .split(' ')
                .chain(PUZZLES.iter().map(|puzzle| puzzle.about().name));
            let near = nearest(&kind, known).unwrap_or_default();
            let place = source.place_of(&table.kind).unwrap_or_default();
            bail!(
                "{place}: unknown checker `{}`; the nearest known kind is `{near}`",
                excerpt(&kind, 60)
            );
        }
    };

    // A key that is silently ignored would give verdicts that the author did not mean.
    let is_outside = matches!(checker, Checker::Outside { .. });
    let is_text = matches!(checker, Checker::Compare(_) | Checker::Decision { .. });
    let has_numbers = matches!(kind.as_str(), "tokens" | "json");
    let has_args = table.args.iter().any(|args| !args.get_ref().is_empty());
    let (comparers, outsiders) = ("checkers that compare", "`icpc` and `testlib`");
    #[rustfmt::skip]
    let own = [
        ("tolerance", "`tokens` and `json`", has_numbers, source.own_place_of(&table.tolerance)),
        ("booleans", "`json`", kind == "json", source.own_place_of(&table.booleans)),
        ("ignore_case", comparers, is_text || !ignore_case, source.own_place_of(&table.ignore_case)),
        ("program", outsiders, is_outside, source.own_place_of(&table.program)),
        ("args", outsiders, is_outside || !has_args, source.own_place_of(&table.args)),
    ];
    let puzzles = table.foreign_keys(reference::puzzle(&kind)).into_iter();
    let puzzles = puzzles.map(|(key, kinds, it)| (key, kinds, false, source.own_place_of(&it)));
    for (key, kinds, fits, place) in own.into_iter().chain(puzzles) {
        if let (false, Some(place)) = (fits, place) {
            bail!("{place}: `{key}` is for {kinds}, but `kind` is `{kind}`");
        }
    }
    Ok(checker)
}

/// Whether the table names a checker that can do without expected outputs.
pub fn needs_no_outputs(table: &CheckerTable) -> bool {
    let is_puzzle =
        |kind: &Spanned<String>| reference::puzzle(&kind.get_ref().to_lowercase()).is_some();
    table.program.is_some() || table.kind.as_ref().is_some_and(is_puzzle)
}

/// The absolute path of a program that a challenge names.
pub fn program_path(
    name: &Spanned<String>,
    source: &Source,
    folder: Option<&Path>,
) -> Result<PathBuf> {
    let path = folder.and_then(|folder| std::path::absolute(folder.join(name.get_ref())).ok());
    let shown = excerpt(name.get_ref(), 100);
    let cause = format!("the challenge's folder has no file `{shown}`");
    (path.filter(|path| path.is_file())).ok_or_else(|| source.error(name, cause))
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
