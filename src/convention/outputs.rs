//! The output formats that go with an input format, and what it takes to pass by each.

use std::sync::Arc;

use itertools::{Itertools, chain, iproduct};

use super::conventions::Conventions;
use super::decision::Truth;
use super::input::{Channel, InputFormat};
use super::leeway::Leeway;
use super::notation::has_quotes;
use super::observed::{MOST_ARGUMENTS, Source};
use super::output::{Kind, OutputFormat, Style};
use super::puzzle;
use super::spellings::Origin;
use super::style::ValueStyle;
use super::syntax::Syntax;
use super::view::View;
use crate::challenge::Checker;
use crate::challenge::comparison::Kind::Json;
use crate::language::harness::Harness;
use crate::outcome::Allowance;
use crate::value::Value;

impl Conventions<'_> {
    /// The usual one comes first, and those that need the least before the rest.
    pub fn outputs(&self, input: &InputFormat) -> Arc<[OutputFormat]> {
        let words = input.freedoms().next().and_then(|_| input.words());
        let origin = words.and_then(|words| Origin::named(&words));
        let key = (self.sources(input), input.is_endless(), origin);
        let list = || self.open_outputs(input, origin).into();
        Arc::clone(self.outputs.lock().entry(key).or_insert_with(list))
    }

    /// Those that the sidecar leaves open. `origin` is the number that the input counts from.
    fn open_outputs(&self, input: &InputFormat, origin: Option<i64>) -> Vec<OutputFormat> {
        let mut formats = self.all_outputs(input);
        let pin = self.declared.output_words.as_ref();
        let is_pin = |words: &str| pin.is_some_and(|pin| pin.eq_ignore_ascii_case(words));
        let words = |format: &OutputFormat| format.words().unwrap_or_default();
        let is_named = |format: &OutputFormat| pin.is_some() && is_pin(&words(format));
        for format in &mut formats {
            format.kind = self.kind(format, is_named(format));
        }
        // A pin that is silent on the order of sets leaves that to be confirmed. One that names a
        // freedom is passed over, so that the failure is shown as it is without one.
        let is_barred = |own: &OutputFormat| own.kind == Kind::Freedom && is_named(own);
        if pin.is_some() && !formats.iter().any(is_barred) {
            let order = format!(", {}", Leeway::SetOrder.words());
            formats.retain(|own| is_named(own) || is_pin(words(own).trim_end_matches(&order)));
        }
        if let Some(origin) = origin {
            formats.retain(|own| Origin::named(&words(own)).is_none_or(|own| own == origin));
        }
        // A hint names the fewest flags that will do.
        formats.sort_by_cached_key(|format| {
            let lacking = self.lacking(None, Some(format));
            (format.kind, lacking.len(), lacking)
        });
        formats
    }

    /// A pin confirms intent, and never grants a freedom.
    fn kind(&self, format: &OutputFormat, is_pinned: bool) -> Kind {
        let lacks = |allowance: &Allowance| !self.challenge.allow.contains(allowance);
        // A program that does nothing also has a status, and one that fails may complain.
        let is_aside = matches!(format.source, Source::Status | Source::Stderr);
        match &format.style {
            Style::Value(own) if !self.is_granted(own) => Kind::Freedom,
            _ if is_pinned => Kind::Spelling,
            Style::Decision(truth) if !truth.needs().iter().any(lacks) => Kind::Spelling,
            Style::Decision(_) => Kind::Intent,
            Style::Value(own) if own.has(Leeway::SetOrder) => Kind::Intent,
            _ if is_aside && self.expected.are_few => Kind::Intent,
            _ => Kind::Spelling,
        }
    }

    /// Whether an error under this format may be the judge's own doing, and so is never an answer.
    pub fn may_cause_errors(&self, input: &InputFormat) -> bool {
        input.is_far_fetched() && self.declared.input_words.is_none()
    }

    pub(super) fn all_outputs(&self, input: &InputFormat) -> Vec<OutputFormat> {
        let (challenge, sources) = (self.challenge, self.sources(input));
        if let Some(puzzle) = challenge.puzzle() {
            return puzzle::outputs(puzzle, (self.declared, challenge.flexible), &sources);
        }
        let format = |(&source, style): (&Source, Style)| OutputFormat::new(source, style);
        if challenge.flexible && matches!(challenge.checker, Checker::Decision { .. }) {
            let is_told =
                |own: &&Source| !matches!(own, Source::Argument(_)) || self.has_references();
            let told = sources.iter().filter(is_told);
            let statuses = Truth::statuses().filter(|_| !challenge.returns_data);
            let statuses = statuses.map(|truth| (&Source::Status, truth));
            let all = iproduct!(told, Truth::VALUES).chain(statuses);
            return Vec::from_iter(all.map(|(own, truth)| format((own, Style::Decision(truth)))));
        }
        let mut styles = self.value_styles(input.is_endless());
        // As text, a string would pass for the value that it spells.
        let wants_value = sources == [Source::ReturnedData] && challenge.checker.compares(Json);
        if wants_value && styles.is_empty() {
            styles.push(ValueStyle::native(View::Literal));
        }
        let as_expected = (!wants_value && !input.is_endless()).then_some(Style::AsExpected);
        let styles = chain!(
            as_expected,
            styles.into_iter().map(Arc::new).map(Style::Value)
        );
        // Where an input holds a quote, quotes round a returned string may be a mistake.
        let has_quotes = challenge.flexible && self.first_cases().iter().any(has_quotes);
        let is_possible = |format: &OutputFormat| match (format.source, format.value_style()) {
            (_, None) => true,
            (Source::Status, _) => false,
            (Source::Stderr, Some(own)) if !self.is_granted(own) => false,
            (Source::Returned, Some(own)) => !own.is_quoted_text() || !has_quotes,
            (source, Some(own)) => source.is_printed() != (own.syntax == Syntax::Native),
        };
        let all = iproduct!(&sources, Vec::from_iter(styles)).map(format);
        all.filter(is_possible).collect()
    }

    /// Whether a function can change a number that it is given, as compiled ones can by a reference.
    fn has_references(&self) -> bool {
        self.harness.is_some_and(Harness::has_templates)
    }

    fn sources(&self, input: &InputFormat) -> Vec<Source> {
        use Source::{Argument, OnlyPrinted, Printed, Returned, ReturnedData, Status, Stderr};
        let always_returns = self.harness.is_some_and(|harness| harness.always_returns);
        let (challenge, expected) = (self.challenge, &self.expected);
        let has_choice = challenge.flexible && !expected.views.is_empty() && !input.is_endless();
        match input.channel {
            Channel::Program(_) if !has_choice => vec![Printed],
            Channel::Program(_) if expected.are_statuses => vec![Printed, Stderr, Status],
            Channel::Program(_) => vec![Printed, Stderr],
            Channel::Function if challenge.returns_data => vec![ReturnedData],
            Channel::Function if challenge.flexible => {
                let given = (self.sample.first()).and_then(|case| self.values(input, case));
                let given = given.into_iter().flatten().take(MOST_ARGUMENTS);
                let is_mutable = |own| !matches!(own, Value::Bool(_) | Value::Number(_));
                let places = given.positions(|own| is_mutable(own) || self.has_references());
                let aside = has_choice.then_some(Stderr);
                chain!([Returned, Printed], places.map(Argument), aside).collect()
            }
            Channel::Function if always_returns => vec![Returned, Printed],
            Channel::Function => vec![Returned, OnlyPrinted],
        }
    }
}
