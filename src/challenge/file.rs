//! `challenge.toml`, as it is written.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};
use memchr::memmem;
use serde::Deserialize;
use toml::Spanned;

use super::defaults::{self, Defaults};
use super::definition::{Calls, Stderr, Stdin};
use crate::language::Function;
use crate::outcome::{Allowance, Metric, ShowSource, Tier, Via};
use crate::reference::options::with_checker_keys;
use crate::text::toml_file;
use crate::visible::excerpt;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct File {
    pub title: Option<String>,
    pub time_limit: Option<Spanned<f64>>,
    pub memory_limit: Option<Spanned<u64>>,
    pub output_limit: Option<Spanned<u64>>,
    pub required_size: Option<u32>,
    pub extras: Extras,
    pub io: Option<Spanned<Io>>,
    pub sequence: bool,
    pub any_order: bool,
    pub allow: Option<Spanned<Vec<Allowance>>>,
    pub repeat: Option<Spanned<usize>>,
    pub calls: Calls,
    pub returns: Returns,
    pub stdin: Stdin,
    pub stderr: Stderr,
    pub function: Option<Spanned<Function>>,
    pub metric: Metric,
    pub closes: Option<Spanned<toml::Value>>,
    pub show_source: ShowSource,
    pub languages: Option<Spanned<Vec<String>>>,
    pub exit_status: ExitStatus,
    pub secret: Vec<Spanned<String>>,
    pub source: SourceTable,
    pub checker: CheckerTable,
    pub case: Vec<Spanned<CaseTable>>,
    pub counterexample: Vec<Spanned<CaseTable>>,
    pub random: RandomTable,
}

impl File {
    pub fn parse(name: &str, text: &str, defaults: &Defaults) -> Result<Self> {
        // The defaults were checked when they were read, so any fault lies in this text.
        (Self::parse_in_pieces(text, defaults).map_or_else(|| defaults.under(text), Ok))
            .map_err(|error| toml_file::fault(name, text, &error))
    }

    /// TOML's own tree is thirty times the size of its text, so a long run of cases is read a piece
    /// at a time. A cut inside a string or a list leaves a piece that does not parse; this then
    /// gives up, as it does on any fault, and the whole file is read at once.
    fn parse_in_pieces(text: &str, defaults: &Defaults) -> Option<Self> {
        const PIECE: usize = 256 << 10;
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Cases {
            case: Vec<Spanned<CaseTable>>,
        }
        let next_cut = |from: usize| {
            let rest = text.as_bytes().get(from..).unwrap_or_default();
            memmem::find(rest, b"\n[[case]]\n").map_or(text.len(), |at| from + at + 1)
        };
        let mut start = next_cut(PIECE);
        let mut file: Self = defaults.under(&text[..start]).ok()?;
        while start < text.len() {
            let end = next_cut(start + PIECE);
            let piece: Cases = toml::from_str(&text[start..end]).ok()?;
            for case in piece.case {
                let span = start + case.span().start..start + case.span().end;
                file.case.push(Spanned::new(span, case.into_inner()));
            }
            start = end;
        }
        Some(file)
    }
}

/// Declares the types of the keys that take one of two words, of which the first is the default.
macro_rules! either {
    ($($name:ident: $usual:ident or $other:ident;)*) => {$(
        #[derive(Clone, Copy, Default, Deserialize, PartialEq, Eq)]
        #[serde(rename_all = "lowercase")]
        pub enum $name {
            #[default]
            $usual,
            $other,
        }
    )*};
}

either! {
    Extras: Counted or Free;
    Io: Flexible or Fixed;
    Returns: Any or Data;
    Booleans: Distinct or Numbers;
    ExitStatus: Ignored or Zero;
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SourceTable {
    pub forbid: Option<Spanned<String>>,
    pub quine: bool,
}

with_checker_keys! {
    #[derive(Default, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub struct CheckerTable {
        pub booleans: Option<Spanned<Booleans>>,
        pub kind: Option<Spanned<String>>,
        pub tolerance: Option<Spanned<f64>>,
        pub ignore_case: Option<Spanned<bool>>,
        pub program: Option<Spanned<String>>,
        pub args: Option<Spanned<Vec<String>>>,
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CaseTable {
    pub name: Option<String>,
    pub input: String,
    pub args: Vec<String>,
    pub output: Option<Output>,
    pub tier: Tier,
    pub size: Option<u32>,
    pub vary: bool,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "an output must be text in quotes, or a list of such alternatives"
)]
pub enum Output {
    One(String),
    Any(Vec<String>),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RandomTable {
    pub generator: Option<Spanned<String>>,
    pub reference: Option<Spanned<String>>,
    pub validator: Option<Spanned<String>>,
    pub input_via: Option<Spanned<Via>>,
    pub count: Option<Spanned<usize>>,
    /// How many of each size; for built-in puzzles.
    pub sizes: Option<Spanned<BTreeMap<String, usize>>>,
}

/// A key's value, if it is given.
pub fn given<T>(key: &Option<Spanned<T>>) -> Option<&T> {
    key.as_ref().map(Spanned::get_ref)
}

/// Where a challenge's keys are written, for saying where something is wrong.
pub struct Source<'a> {
    pub name: String,
    /// Where the programs that they name are.
    folder: Option<&'a Path>,
    line_ends: Vec<usize>,
    defaults: &'a Defaults,
}

impl<'a> Source<'a> {
    pub fn new(name: String, text: &str, folder: Option<&'a Path>, defaults: &'a Defaults) -> Self {
        Self {
            name,
            folder,
            line_ends: memchr::memchr_iter(b'\n', text.as_bytes()).collect(),
            defaults,
        }
    }

    pub fn place<T>(&self, value: &Spanned<T>) -> String {
        let offset = value.span().start;
        if let Some(offset) = offset.checked_sub(defaults::OFFSET) {
            return toml_file::place(&self.defaults.file, &self.defaults.text, offset);
        }
        let line = 1 + self.line_ends.partition_point(|&end| end < offset);
        format!("{}, line {line}", self.name)
    }

    /// The absolute path of the program that a key names, if it is given.
    pub fn program(&self, key: &Option<Spanned<String>>) -> Result<Option<PathBuf>> {
        let Some(name) = key else { return Ok(None) };
        let path = (self.folder).and_then(|it| std::path::absolute(it.join(name.get_ref())).ok());
        let shown = excerpt(name.get_ref(), 100);
        let cause = format!("the challenge's folder has no file `{shown}`");
        (path.filter(|path| path.is_file()).map(Some)).ok_or_else(|| self.error(name, cause))
    }

    /// The place of a key that the challenge sets itself, where another comes from the defaults.
    pub fn own_place_of<T>(&self, key: &Option<Spanned<T>>) -> Option<String> {
        let own = key.as_ref().filter(|it| it.span().start < defaults::OFFSET);
        own.map(|value| self.place(value))
    }

    /// Refuses a key that makes no sense in this challenge. A default is passed over instead.
    pub fn refuse<T>(&self, key: &Option<Spanned<T>>, cause: impl Display) -> Result<()> {
        (self.own_place_of(key)).map_or(Ok(()), |place| Err(anyhow!("{place}: {cause}")))
    }

    pub fn error<T>(&self, value: &Spanned<T>, cause: impl Display) -> Error {
        anyhow!("{}: {cause}", self.place(value))
    }

    /// A key's value, if it is given and in range.
    pub fn within<T: Copy + Display + PartialOrd>(
        &self,
        key: &str,
        value: &Option<Spanned<T>>,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>> {
        if let Some(value) = value.as_ref().filter(|it| !range.contains(it.get_ref())) {
            let (least, most) = range.into_inner();
            return Err(self.error(value, format!("`{key}` must be from {least} to {most}")));
        }
        Ok(given(value).copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn many() -> String {
        let case = |number| format!("[[case]]\nname = 'c{number}'\ninput = '{number}'\n");
        (0..20_000).map(case).collect()
    }

    #[test]
    fn cases_read_in_pieces_keep_their_order_and_lines() {
        let (text, defaults) = (format!("title = 'many'\n{}", many()), Defaults::default());
        let cases = File::parse_in_pieces(&text, &defaults).unwrap().case;
        assert_eq!(cases.len(), 20_000);
        assert_eq!(cases[19_999].get_ref().input, "19999");
        let source = Source::new("f".to_owned(), &text, None, &defaults);
        assert_eq!(source.place(&cases[19_999]), "f, line 59999");
    }

    #[test]
    fn a_long_file_reads_the_same_where_it_cannot_be_cut() {
        let parse = |text: String| File::parse("f", &text, &Defaults::default()).unwrap();
        let quoted = parse(format!("[[case]]\ninput = \"\"\"\n{}\"\"\"", many())).case;
        assert_eq!((quoted.len(), &quoted[0].get_ref().input), (1, &many()));
        let late = parse(many() + "[checker]\nkind = 'exact'");
        assert_eq!(late.checker.kind.unwrap().get_ref(), "exact");
    }
}
