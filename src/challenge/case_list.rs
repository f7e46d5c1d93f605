//! The list of a challenge's cases: gathered, checked against the checker, and put in order.

use std::cell::LazyCell;
use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use toml::Spanned;

use super::checker::truth;
use super::definition::{CASE_LIMIT, Challenge, Checker};
use super::file::{CaseTable, Output, RandomTable, Source};
use super::model::Model;
use crate::case::{Case, Chance, Expected};
use crate::outcome::Tier;
use crate::reference::options::check_case_name;
use crate::visible::excerpt;

const DEFAULT_RANDOM_COUNT: usize = 20;

/// The entries of the list with this key, such as `[[case]]`.
pub fn written(key: &str, tables: Vec<Spanned<CaseTable>>, source: &Source) -> Result<Vec<Case>> {
    let mut cases = Vec::with_capacity(tables.len());
    for (number, table) in (1..).zip(tables) {
        let origin = source.place(&table);
        let table = table.into_inner();
        let expected = match table.output {
            None => Expected::Missing,
            Some(Output::One(output)) => Expected::Outputs(vec![output]),
            Some(Output::Any(outputs)) if outputs.is_empty() => {
                bail!("{origin}: the list of outputs is empty")
            }
            Some(Output::Any(outputs)) => Expected::Outputs(outputs),
        };
        let has_nul = table.args.iter().any(|arg| arg.contains('\0'));
        ensure!(!has_nul, "{origin}: an argument cannot hold a NUL");
        cases.push(Case {
            is_numbered: table.name.is_none(),
            name: table.name.unwrap_or_else(|| format!("{key}-{number}")),
            origin,
            input: table.input,
            args: table.args,
            expected,
            tier: table.tier,
            size: table.size,
            chance: match table.vary {
                true => Chance::Varied,
                false => Chance::Fixed,
            },
            ..Case::default()
        });
    }
    Ok(cases)
}

/// Completes `[[counterexample]]` entries, which are in the notation of the `others`.
pub fn counterexamples(entries: Vec<Case>, others: &[Case]) -> Result<Vec<Case>> {
    let model = LazyCell::new(|| Model::of(&Vec::from_iter(others)));
    let complete = |case: Case| {
        let origin = case.origin.clone();
        let case = model.as_ref().and_then(|model| model.complete(case));
        case.with_context(|| format!("{origin}: this input is not like those of the other cases"))
    };
    entries.into_iter().map(complete).collect()
}

/// The one case of a quine, whose expected output is each submission's own source.
pub fn quine(others: &[Case], source: &Source) -> Result<Case> {
    if let [Case { origin, .. }, ..] = others {
        bail!(
            "{origin}: a quine has no cases, since it takes no input and its output is its source"
        );
    }
    Ok(Case {
        name: "quine".to_owned(),
        origin: source.name.clone(),
        // Only `judge list` shows this; a run puts the source in its place.
        expected: Expected::Outputs(vec!["(the program's own source)".to_owned()]),
        ..Case::default()
    })
}

/// The cases that `[random]` asks for. Their inputs are made when a seed is known.
pub fn random(table: &RandomTable, challenge: &Challenge, source: &Source) -> Result<Vec<Case>> {
    // One case for each number from 1 to `count`, named such as `random-1`.
    let series = |prefix: String, count: usize, origin: String, size, tier| {
        (1..=count).map(move |number| Case {
            name: format!("{prefix}-{number}"),
            origin: origin.clone(),
            size,
            tier,
            chance: Chance::Random,
            ..Case::default()
        })
    };
    let puzzle = challenge.puzzle().filter(|_| challenge.generator.is_none());
    let own_size = puzzle.map(|puzzle| puzzle.about().default_size);
    let count = source.within("count", &table.count, 0..=CASE_LIMIT)?;
    let origin = (table.generator.as_ref().map(|it| source.place(it)))
        .or(puzzle.and(table.count.as_ref()).map(|it| source.place(it)));
    let mut cases = Vec::new();
    if let Some(origin) = origin {
        let (prefix, count) = ("random".to_owned(), count.unwrap_or(DEFAULT_RANDOM_COUNT));
        cases.extend(series(prefix, count, origin, own_size, Tier::Required));
    } else {
        source.refuse(&table.count, "`count` needs a `generator`")?;
    }
    let (Some(sizes), Some(_)) = (&table.sizes, puzzle) else {
        let cause = "`sizes` is for a built-in puzzle's own generator";
        return source.refuse(&table.sizes, cause).and(Ok(cases));
    };
    let origin = source.place(sizes);
    for (size, &count) in sizes.get_ref() {
        let size: u32 = (size.parse().ok())
            .with_context(|| format!("{origin}: `{}` is not a size", excerpt(size, 40)))?;
        if count > CASE_LIMIT - cases.len() {
            bail!("{origin}: a challenge may have {CASE_LIMIT} cases");
        }
        let (prefix, origin) = (format!("random-{size}"), origin.clone());
        cases.extend(series(prefix, count, origin, Some(size), Tier::Stretch));
    }
    Ok(cases)
}

/// Puts the required cases first and then the stretch ones, those from small to large.
/// `may_grow` says that a run may add cases of its own.
pub fn settle(challenge: &mut Challenge, required_size: Option<u32>, may_grow: bool) -> Result<()> {
    let (cases, checker) = (&mut challenge.cases, &challenge.checker);
    if let Some(Case { origin, .. }) = cases.get(CASE_LIMIT) {
        bail!("{origin}: a challenge may have {CASE_LIMIT} cases");
    }
    let mut origins = HashMap::with_capacity(cases.len());
    for Case { name, origin, .. } in &*cases {
        if let Some(other) = origins.insert(name, origin) {
            let name = excerpt(name, 60);
            bail!("{origin}: a case named `{name}` is already at {other}");
        }
    }
    for case in &mut *cases {
        suit(case, checker).with_context(|| case.origin.clone())?;
        if case.size.is_some() && case.size <= required_size {
            case.tier = Tier::Required;
        }
    }
    if let (Checker::Decision { .. }, [first, ..]) = (checker, &cases[..])
        && !may_grow
        && first.expected != Expected::Missing
        && cases.iter().all(|case| case.expected == first.expected)
    {
        let origin = &first.origin;
        bail!("{origin}: a decision needs both true and false cases, or any output would pass");
    }
    // A puzzle's required cases go by size too, so that the first failure is a small one.
    let is_puzzle = matches!(checker, Checker::Puzzle(..));
    let order = |case: &Case| {
        // A failure on a public case can be shown, so those come first.
        let is_late = case.tier == Tier::Required && challenge.rules.is_secret(&case.name);
        let size = (is_puzzle || case.tier == Tier::Stretch).then(|| case.size.unwrap_or(u32::MAX));
        (case.tier, is_late, size)
    };
    if !cases.is_sorted_by_key(order) {
        cases.sort_by_key(order);
    }
    Ok(())
}

/// Checks that the checker can use a case, and fills in what follows from the checker.
fn suit(case: &mut Case, checker: &Checker) -> Result<()> {
    match (checker, &case.expected) {
        (Checker::Puzzle(puzzle, _), _) => {
            check_case_name(*puzzle, &case.name).map_err(anyhow::Error::msg)?;
            if !case.args.is_empty() {
                bail!("a built-in puzzle's case takes no `args`");
            } else if case.chance != Chance::Random {
                case.size.get_or_insert(puzzle.parse(&case.input)?.size());
            }
        }
        _ if case.chance == Chance::Varied => bail!("`vary` is for the cases of a built-in puzzle"),
        (Checker::Decision { .. }, Expected::Outputs(outputs)) => {
            case.expected = Expected::Decision(truth(&outputs.join("\n"))?)
        }
        (Checker::Compare(_) | Checker::Outside(_), Expected::Decision(_)) => {
            let kind = checker.kind();
            bail!("truthy and falsy lists are for the `decision` checker, but `kind` is `{kind}`")
        }
        _ => {}
    }
    Ok(())
}
