//! Puts a challenge's rules and cases into words, for `judge list` and for the contest's page.

use clap::ValueEnum;
use itertools::Itertools;

use super::definition::Challenge;
use crate::case::{Case, Chance, Expected};
use crate::language::Function;
use crate::text::without_newline;

/// How many cases are given as examples, and the most bytes of one's input or output.
const EXAMPLES: usize = 4;
const EXAMPLE_BYTES: usize = 1_000;

impl Challenge {
    /// Each rule that a contestant would not take for granted, and what it says.
    pub fn stated_rules(&self) -> Vec<(String, String)> {
        let (rules, mut stated) = (&self.rules, Vec::new());
        let mut state = |name: &str, words: &str| stated.push((name.to_owned(), words.to_owned()));
        if let Some((_, names)) = &rules.languages {
            state("languages", &names.join(", "));
        }
        match &self.function {
            _ if rules.quine => state("quine", "print your own source, without reading it"),
            Some(Function::No) => state("answer", "a full program"),
            Some(Function::Any) => state("answer", "a function"),
            Some(Function::Named(name)) => state("answer", &format!("a function named {name}")),
            None => {}
        }
        match self.flexible {
            _ if rules.quine || self.puzzle().is_some() => {}
            true => state("input, output", "in any usual form"),
            false => state("input, output", "as the cases have them"),
        }
        if let Some(pattern) = &rules.forbid {
            state("forbidden", pattern.as_str());
        }
        for allowed in self.allow.iter().filter_map(ValueEnum::to_possible_value) {
            let help = allowed.get_help().into_iter().join("").to_lowercase();
            state("allows", &format!("{} ({help})", allowed.get_name()));
        }
        let switches = [
            (self.sequence, "sequence", "the nth term, n terms or all"),
            (self.any_order, "order", "any, for the outermost list"),
            (rules.must_exit_with_zero, "exit status", "must be 0"),
            (self.extras_free, "free", "flags, header and footer"),
        ];
        for (_, name, words) in switches.into_iter().filter(|it| it.0) {
            state(name, words);
        }
        stated
    }

    /// The inputs and outputs of the first few short public cases whose outputs differ.
    pub fn examples(&self) -> Vec<(String, String)> {
        // A problem package keeps what it does not publish under secret/.
        (self.cases.iter())
            .filter(|case| case.chance == Chance::Fixed && !self.rules.quine)
            .filter(|case| !self.rules.is_secret(&case.name))
            .filter(|case| !case.name.to_lowercase().starts_with("secret/"))
            .map(|case| (case.shown_input(), case.shown_outputs().join("\nor\n")))
            .filter(|(input, output)| input.len().max(output.len()) <= EXAMPLE_BYTES)
            .unique_by(|(input, output)| if output.is_empty() { input } else { output }.clone())
            .take(EXAMPLES)
            .collect()
    }
}

impl Case {
    /// Its arguments, and then its input.
    pub fn shown_input(&self) -> String {
        let input = Some(self.bare_input()).filter(|input| !input.is_empty());
        self.args.iter().map(String::as_str).chain(input).join(" ")
    }

    /// The outputs that are right, if any is written down.
    pub fn shown_outputs(&self) -> Vec<&str> {
        match &self.expected {
            Expected::Decision(truth) => vec![if *truth { "truthy" } else { "falsy" }],
            other => Vec::from_iter(other.outputs().iter().map(|it| without_newline(it))),
        }
    }
}
