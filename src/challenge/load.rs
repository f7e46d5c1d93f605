//! Puts a challenge together from its files.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::cases::{self, Found};
use super::comparison::{Comparison, Kind};
use super::defaults::Defaults;
use super::definition::{Challenge, Checker, Streams};
use super::file::{Extras, File, Io, Returns, Source, given};
use super::rules::Rules;
use super::{case_list, checker, secrets};
use crate::case::{Case, Expected};
use crate::language::Function;
use crate::outcome::settings::{LARGEST_MEMORY_LIMIT, LONGEST_TIME_LIMIT, MOST_REPEATS};
use crate::outcome::{Settings, Via};
use crate::paste::Hints;
use crate::text::digest::Digest;
use crate::text::{MIB, entry_named, first_named, name_of, read_bytes, read_text};

pub const FILE: &str = "challenge.toml";

pub const FILE_LIMIT: u64 = 16 * MIB;
const PROGRAM_LIMIT: u64 = 256 * MIB;
const LARGEST_OUTPUT_LIMIT: u64 = 4096;

/// Where a challenge is kept.
#[derive(Clone, Copy)]
pub enum Home<'a> {
    /// In the binary, with the text of its settings and of its statement.
    BuiltIn([&'a str; 2]),
    Folder {
        path: &'a Path,
        /// Whether it is among a contest's challenges.
        in_contest: bool,
    },
    /// One JSON file. Its settings are the defaults, and its statement is `NAME.md`.
    Task(&'a Path),
}

impl<'a> Home<'a> {
    fn folder(self) -> Option<&'a Path> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Folder { path, .. } => Some(path),
            Self::Task(path) => (path.parent().filter(|it| *it != "")).or(Some(Path::new("."))),
        }
    }

    /// The name and the text of its `challenge.toml`.
    fn settings(self, name: &str) -> Result<(String, String)> {
        Ok(match self {
            Self::BuiltIn([text, _]) => (format!("the built-in {name}/{FILE}"), text.to_owned()),
            Self::Folder { path, .. } => match entry_named(path, FILE)? {
                Some(file) => (name_of(&file), read_text(&file, FILE_LIMIT)?),
                None => (name_of(&path.join(FILE)), String::new()),
            },
            Self::Task(path) => (name_of(path), String::new()),
        })
    }

    /// No verdict depends on the statement, so one that cannot be read stops nothing.
    fn statement(self) -> String {
        let path = match self {
            Self::BuiltIn([_, text]) => return text.to_owned(),
            Self::Folder { path, .. } => first_named(path, "README.md"),
            Self::Task(path) => Some(path.with_extension("md")).filter(|path| path.is_file()),
        };
        let text = path.map_or(Ok(String::new()), |path| read_text(&path, FILE_LIMIT));
        text.unwrap_or_else(|error| format!("{error:#}"))
    }
}

/// `flags` are those of a run, which speak in place of `challenge.toml`.
pub fn assemble(
    name: &str,
    home: Home,
    defaults: &Defaults,
    flags: &Settings,
) -> Result<Challenge> {
    let ((file_name, text), folder) = (home.settings(name)?, home.folder());
    let in_contest = matches!(home, Home::Folder { in_contest, .. } if in_contest);
    let source = &Source::new(file_name, &text, folder, defaults);
    let mut file = File::parse(&source.name, &text, defaults)?;
    file.sequence |= flags.sequence;
    file.any_order |= flags.any_order;
    // An ungolfed version gives the outputs, so that a paste may be only inputs.
    let has_reference = flags.against.is_some();
    let predicate = checker::take_predicate(&mut file.checker, flags, source)?;
    let rules = Rules::read(&file, source)?;
    if let Some(io) = (file.io.as_ref()).filter(|io| *io.get_ref() == Io::Fixed && file.any_order) {
        return Err(source.error(io, "`any_order` needs io = \"flexible\""));
    }
    let discreet = |error| match flags.reveal || file.secret.is_empty() {
        true => error,
        false => secrets::withhold(error),
    };
    let mut found = match home {
        Home::Task(task) => cases::load_task(task).map_err(discreet)?,
        Home::Folder { path: folder, .. } => {
            let is_pasted = !cases::has_more_than_paste(folder);
            let hints = Hints {
                sequence: file.sequence,
                // A generator's inputs are never reworded, and the written ones must be like them.
                is_fixed: !is_flexible(&file, is_pasted, in_contest)
                    || file.random.generator.is_some(),
                outputs_supplied: has_reference
                    || predicate.is_some()
                    || file.random.reference.is_some()
                    || checker::needs_no_outputs(&file.checker),
                keeps_marks: has_reference || predicate.is_some(),
                is_random: flags.repeat.is_some() || file.repeat.is_some(),
            };
            cases::load(folder, hints).map_err(discreet)?
        }
        Home::BuiltIn(_) => Found::default(),
    };
    let is_in_doubt = found.lacks_outputs || found.cases.is_empty();
    let is_pasted = found.pasted == found.cases.len() && found.pasted > 0;
    let mut flexible = is_flexible(&file, is_pasted, in_contest);
    let has_outputs = (found.cases.iter()).any(|case| case.expected != Expected::Missing)
        || file.case.iter().any(|case| case.get_ref().output.is_some());
    let implied = match predicate {
        Some(_) if !has_outputs => "json",
        _ => implied_kind(&file, &found, flexible, source),
    };
    let checker = checker::read(&file.checker, implied, source)?;
    let checker = checker::adjust(checker, flags, file.checker.kind.is_some())?;
    if !checker.compares(Kind::Json) {
        found.unquote();
    }
    if let Checker::Puzzle(puzzle, _) = &checker {
        let wants_function = given(&file.function).is_some_and(|it| *it != Function::No);
        if wants_function && !puzzle.about().takes_functions {
            let cause = "this puzzle takes full programs only";
            source.refuse(&file.function.take(), cause)?;
        }
        if given(&file.random.input_via) == Some(&Via::Argument) {
            let cause = "a built-in puzzle's case takes no arguments";
            source.refuse(&file.random.input_via.take(), cause)?;
        }
        flexible |= file.io.is_none();
    }
    let mut allow = BTreeSet::from_iter(given(&file.allow).into_iter().flatten().copied());
    if !flexible && !allow.is_empty() {
        // A fixed challenge allows nothing, and passes a default over.
        source.refuse(&file.allow, "`allow` needs io = \"flexible\"")?;
        allow.clear();
    }
    ensure!(
        flexible || flags.allow.is_empty(),
        "--allow needs io = \"flexible\" in {}, and this challenge is fixed",
        source.name
    );
    allow.extend(&flags.allow);
    let repeat = source.within("repeat", &file.repeat, 2..=MOST_REPEATS)?;
    let time = source.within("time_limit", &file.time_limit, 0.001..=LONGEST_TIME_LIMIT)?;
    let memory = source.within("memory_limit", &file.memory_limit, 1..=LARGEST_MEMORY_LIMIT)?;
    let output = source.within("output_limit", &file.output_limit, 1..=LARGEST_OUTPUT_LIMIT)?;

    let mut challenge = Challenge {
        name: name.to_owned(),
        title: file.title.unwrap_or_else(|| name.to_owned()),
        statement: home.statement(),
        folder: folder.map(Path::to_owned),
        own_file: match home {
            Home::BuiltIn(_) => Err("the challenge is built in"),
            Home::Task(_) => Err("a JSON task has no challenge.toml"),
            _ if in_contest => Err("a contest's challenge.toml is changed only by hand"),
            Home::Folder { path, .. } => {
                Ok(first_named(path, FILE).unwrap_or_else(|| path.join(FILE)))
            }
        },
        time_limit: time.unwrap_or(5.0),
        memory_limit: memory.unwrap_or(1024),
        output_limit: output.unwrap_or(64),
        extras_free: file.extras == Extras::Free,
        sequence: file.sequence,
        flexible,
        any_order: file.any_order,
        allow,
        wants_text: file.checker.kind.is_some()
            && !checker.compares(Kind::Tokens)
            && !file.any_order
            && !file.sequence,
        calls: file.calls,
        streams: Streams {
            stdin: file.stdin,
            stderr: file.stderr,
        },
        returns_data: file.returns == Returns::Data,
        function: file.function.map(toml::Spanned::into_inner),
        rules,
        checker,
        predicate,
        repeat: flags.repeat.or(repeat),
        cases: Vec::new(),
        generator: source.program(&file.random.generator)?,
        reference: source.program(&file.random.reference)?,
        validator: source.program(&file.random.validator)?,
        generates_arguments: given(&file.random.input_via) == Some(&Via::Argument),
        digest: String::new(),
        warnings: Vec::new(),
        notes: Vec::new(),
    };
    let mut cases = case_list::written("case", file.case, source)?;
    let first_pasted = cases.len();
    cases.append(&mut found.cases);
    let entries = case_list::written("counterexample", file.counterexample, source)?;
    cases.extend(case_list::counterexamples(entries, &cases)?);
    cases.extend(case_list::random(&file.random, &challenge, source)?);
    if challenge.rules.quine {
        cases.push(case_list::quine(&cases, source)?);
        challenge.checker = Checker::Compare(Comparison {
            kind: Kind::Exact,
            ..Comparison::default()
        });
        (challenge.function, challenge.flexible) = (Some(Function::No), false);
    }
    challenge.rules.secret = secrets::find(&file.secret, &cases, source, &mut found.warnings)?;
    let is_withheld = |case: &&Case| !flags.reveal && challenge.rules.is_secret(&case.name);
    if let Some(case) = cases.get(first_pasted).filter(is_withheld) {
        secrets::withhold_notes(&mut found.notes, case);
    }
    if is_in_doubt {
        found.warnings.append(&mut found.notes);
    }
    (challenge.cases, challenge.warnings, challenge.notes) = (cases, found.warnings, found.notes);
    case_list::settle(&mut challenge, file.required_size, has_reference).map_err(discreet)?;
    checker::check_many_outputs(&challenge)?;
    challenge.digest = digest(&challenge, &text, defaults)?;
    Ok(challenge)
}

/// Unless the file says, a golfer's own paste is flexible, and a contest's challenge is not.
/// `is_pasted` says that its only case file is `cases.txt`.
fn is_flexible(file: &File, is_pasted: bool, in_contest: bool) -> bool {
    let is_own = is_pasted && file.case.is_empty() && file.checker.kind.is_none() && !in_contest;
    let usual = is_own || file.sequence || file.any_order;
    given(&file.io).map_or(usual, |io| *io == Io::Flexible)
}

/// The kind of checker that the cases suggest.
fn implied_kind(file: &File, found: &Found, flexible: bool, source: &Source) -> &'static str {
    let is_side = |case: &Case| matches!(case.expected, Expected::Decision(_));
    let word = |case: &Case| {
        let only = case.expected.outputs().iter().exactly_one().ok()?.trim();
        (["true", "false"].into_iter()).find(|it| only.eq_ignore_ascii_case(it))
    };
    let compares_values =
        file.sequence || file.checker.tolerance.is_some() || file.checker.booleans.is_some();
    let mut words = found.cases.iter().map(word);
    let says_both = words.clone().all(|word| word.is_some()) && !words.all_equal();
    if found.cases.iter().any(is_side)
        || flexible && says_both && !compares_values && file.case.is_empty()
    {
        "decision"
    } else if found.values_only && file.case.is_empty() {
        "json"
    } else if source.own_place_of(&file.checker.tolerance).is_some() {
        "tokens"
    } else {
        "lines"
    }
}

/// Of the settings, the cases and the programs; not of where they are or how they were saved.
fn digest(challenge: &Challenge, text: &str, defaults: &Defaults) -> Result<String> {
    let mut digest = Digest::default();
    let (kind, flexible) = (challenge.checker.kind(), challenge.flexible);
    digest.add_value((text, &defaults.canonical, kind, flexible, &challenge.cases))?;
    for program in challenge.programs() {
        digest.add(read_bytes(program, PROGRAM_LIMIT).context("a program of the challenge")?);
    }
    Ok(digest.finish())
}
