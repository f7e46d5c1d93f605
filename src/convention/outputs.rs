//! The output formats that go with an input format, and what it takes to pass by each.

use std::sync::Arc;

use anyhow::{Result, bail};
use itertools::{Itertools, iproduct};

use super::conventions::Conventions;
use super::decision::Truth;
use super::freedom::Freedom;
use super::input::{Channel, InputFormat};
use super::leeway::Leeway;
use super::notation::has_quotes;
use super::observed::{MOST_ARGUMENTS, Source};
use super::output::{Kind, OutputFormat, Style};
use super::puzzle;
use super::sequence::Terms;
use super::spellings::{Origin, Side, Use};
use super::style::ValueStyle;
use super::syntax::Syntax;
use super::view::View;
use crate::challenge::{Checker, comparison};
use crate::language::harness::Harness;
use crate::outcome::Allowance;
use crate::text::toml_file::nearest;
use crate::value::{Shape, Value};
use crate::visible::excerpt;

impl Conventions<'_> {
    /// The usual one comes first, and those that need the least before the rest.
    pub fn outputs(&self, input: &InputFormat) -> Arc<[OutputFormat]> {
        // This is all of an input format that they depend on.
        let origin = input
            .freedoms()
            .next()
            .and_then(|_| Origin::named(&input.words()?));
        let key = (self.sources(input), input.is_endless(), origin);
        let mut known = self.outputs.lock();
        let list = || self.listed_outputs(input, origin).into();
        Arc::clone(known.entry(key).or_insert_with(list))
    }

    fn listed_outputs(&self, input: &InputFormat, origin: Option<i64>) -> Vec<OutputFormat> {
        let mut formats = self.all_outputs(input);
        let pin = self.declared.output_words.as_ref();
        let is_pin = |words: &str| pin.is_some_and(|pin| pin.eq_ignore_ascii_case(words));
        let words = |format: &OutputFormat| pin.and_then(|_| format.words()).unwrap_or_default();
        let is_named = |format: &OutputFormat| is_pin(&words(format));
        for format in &mut formats {
            format.kind = self.kind(format, is_named(format));
        }
        // A pin that is silent on the order of sets leaves that to be confirmed. One that names a
        // freedom is passed over, so that the failure is shown as it is without one.
        let is_free = formats
            .iter()
            .any(|own| own.kind > Kind::Intent && is_named(own));
        if pin.is_some() && !is_free {
            let order = format!(", {}", Leeway::SetOrder.words());
            formats.retain(|own| is_named(own) || is_pin(words(own).trim_end_matches(&order)));
        }
        if origin.is_some() {
            let counts_alike =
                |own: String| Origin::named(&own).is_none_or(|own| Some(own) == origin);
            formats.retain(|format| format.words().is_none_or(counts_alike));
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
        let is_intent = match &format.style {
            Style::Value(own) if !self.is_granted(own) => return Kind::Freedom,
            Style::Decision(truth) => truth.needs().iter().any(lacks),
            // A program that does nothing also has a status, and one that fails may complain.
            _ if matches!(format.source, Source::Status | Source::Stderr)
                && self.expected.are_few =>
            {
                true
            }
            Style::Value(own) => own.has(Leeway::SetOrder),
            _ => false,
        };
        if is_intent && !is_pinned {
            Kind::Intent
        } else {
            Kind::Spelling
        }
    }

    /// Whether an error under this format may be the judge's own doing, and so is never an answer.
    pub fn may_cause_errors(&self, input: &InputFormat) -> bool {
        input.is_far_fetched() && self.declared.input_words.is_none()
    }

    fn all_outputs(&self, input: &InputFormat) -> Vec<OutputFormat> {
        let (challenge, sources) = (self.challenge, self.sources(input));
        if let Some(puzzle) = challenge.puzzle() {
            return puzzle::outputs(puzzle, (self.declared, challenge.flexible), &sources);
        }
        let format = |(&source, style): (&Source, Style)| OutputFormat::new(source, style);
        if challenge.flexible && matches!(challenge.checker, Checker::Decision { .. }) {
            let told = sources.iter().filter(|own| {
                matches!(
                    own,
                    Source::Printed | Source::Returned | Source::ReturnedData
                )
            });
            let statuses = Truth::statuses().filter(|_| !challenge.returns_data);
            let statuses = statuses.map(|truth| (&Source::Status, truth));
            let all = iproduct!(told, Truth::VALUES).chain(statuses);
            return all
                .map(|(source, truth)| format((source, Style::Decision(truth))))
                .collect();
        }
        let list = || self.value_styles(input.is_endless());
        let mut styles = self.styles[usize::from(input.is_endless())]
            .get_or_init(list)
            .clone();
        // As text, a string would pass for the value that it spells.
        if sources == [Source::ReturnedData] && challenge.checker.compares(comparison::Kind::Json) {
            styles.extend(
                styles
                    .is_empty()
                    .then(|| Style::Value(Arc::new(ValueStyle::native(View::Literal)))),
            );
        } else if !input.is_endless() {
            styles.insert(0, Style::AsExpected);
        }
        // Where an input holds a quote, quotes round a returned string may be a mistake.
        let has_quotes = || {
            *self
                .has_quotes
                .get_or_init(|| self.first_cases().iter().any(has_quotes))
        };
        let is_possible = |format: &OutputFormat| match (format.source, format.value_style()) {
            (_, None) => true,
            (Source::Status, _) => false,
            (Source::Stderr, Some(own)) if !self.is_granted(own) => false,
            (Source::Returned, Some(own)) => !own.is_quoted_text() || !has_quotes(),
            (source, Some(own)) => source.is_printed() != (own.syntax == Syntax::Native),
        };
        iproduct!(&sources, styles)
            .map(format)
            .filter(is_possible)
            .collect()
    }

    fn value_styles(&self, is_endless: bool) -> Vec<Style> {
        let terms: &[Terms] = match (is_endless, &self.sequence) {
            _ if !self.challenge.flexible => &[],
            (true, _) => &[Terms::Endless],
            (_, Some(_)) => &[Terms::Nth, Terms::First],
            _ => &[Terms::Nth],
        };
        let mut styles = Vec::new();
        for ((view, outputs), &terms) in iproduct!(&self.expected.views, terms) {
            let at = Use {
                side: Side::Output,
                is_item: false,
                has_lines: outputs.iter().any(Value::has_lines),
                unwraps_single: self.submission.language.unwraps_single,
                has_matrices: terms == Terms::Nth
                    && self.harness.is_some_and(Harness::has_matrices),
                any_order: self.challenge.any_order,
                values: outputs,
            };
            let shape = match terms {
                Terms::Nth => Shape::of(outputs),
                _ => Shape::list_of(Shape::of(outputs)),
            };
            let is_picture = self.expected.are_pictures && *view != View::Text;
            let mut own = ValueStyle::all((*view, terms), &shape, at, is_picture);
            for leeway in self
                .leeways(outputs)
                .filter(|_| terms == Terms::Nth || self.challenge.sequence)
            {
                // Guessing at two freedoms that are not granted would mostly give hints by luck.
                let is_open = |style: &&ValueStyle| {
                    leeway == Leeway::Sentinel
                        || self.is_granted(style)
                        || leeway
                            .freedom()
                            .is_none_or(|own| own.is_granted(self.challenge))
                };
                let looser =
                    Vec::from_iter(own.iter().filter(is_open).map(|style| style.with(leeway)));
                own.extend(looser);
            }
            styles.extend(own);
        }
        if let Some((view, _)) = self
            .expected
            .views
            .first()
            .filter(|_| self.expected.symbols.is_some() && !is_endless)
        {
            styles.extend(ValueStyle::of_symbols(*view));
        }
        styles.into_iter().map(Arc::new).map(Style::Value).collect()
    }

    /// What might be overlooked in these outputs, and is not for every answer.
    fn leeways(&self, outputs: &[Value]) -> impl Iterator<Item = Leeway> {
        let has = |test: fn(&Value) -> bool| outputs.iter().any(|own| own.contains(&test));
        let lacks = |freedom: Freedom| !freedom.is_granted(self.challenge);
        let has_letters = has(|own| {
            own.text()
                .is_some_and(|text| text.contains(char::is_alphabetic))
        });
        let has_lists = outputs
            .iter()
            .any(|own| matches!(own, Value::List(items) if items.len() > 1));
        let leeways = [
            (
                Leeway::SetOrder,
                lacks(Freedom::AnyOrder) && has(Value::has_set),
            ),
            (Leeway::Spaces, Shape::of(outputs).is_text()),
            (Leeway::ListOrder, lacks(Freedom::AnyOrder) && has_lists),
            (Leeway::Case, lacks(Freedom::IgnoreCase) && has_letters),
            (Leeway::Sentinel, self.expected.sentinel.is_some()),
        ];
        leeways
            .into_iter()
            .filter_map(|(leeway, is_of_use)| is_of_use.then_some(leeway))
    }

    pub fn is_granted(&self, style: &ValueStyle) -> bool {
        style.freedoms().all(|own| own.is_granted(self.challenge))
    }

    fn sources(&self, input: &InputFormat) -> Vec<Source> {
        let always_returns = self.harness.is_some_and(|harness| harness.always_returns);
        match input.channel {
            Channel::Program(_) => {
                let is_open = self.challenge.flexible
                    && !self.expected.views.is_empty()
                    && !input.is_endless();
                let status = self.expected.are_statuses.then_some(Source::Status);
                let others = [Source::Stderr]
                    .into_iter()
                    .chain(status)
                    .filter(|_| is_open);
                [Source::Printed].into_iter().chain(others).collect()
            }
            Channel::Function if self.challenge.returns_data => vec![Source::ReturnedData],
            Channel::Function if self.challenge.flexible => {
                let values = self
                    .sample
                    .first()
                    .and_then(|case| self.values(input, case));
                let values = values.into_iter().flatten().take(MOST_ARGUMENTS);
                let mutable =
                    values.positions(|own| !matches!(own, Value::Bool(_) | Value::Number(_)));
                let told = [Source::Returned, Source::Printed].into_iter();
                told.chain(mutable.map(Source::Argument)).collect()
            }
            Channel::Function if always_returns => vec![Source::Returned, Source::Printed],
            Channel::Function => vec![Source::Returned, Source::OnlyPrinted],
        }
    }

    /// Fails if the sidecar names a format by words that none has.
    pub fn check_pins(&self) -> Result<()> {
        let (declared, mut inputs) = (self.declared, self.first_inputs());
        let (key, pin, known) = match (&declared.input_words, &declared.output_words) {
            (Some(pin), _) if inputs.is_empty() => {
                let known = self
                    .all_inputs(None)
                    .into_iter()
                    .filter_map(|own| own.words());
                ("input_format", pin, Vec::from_iter(known))
            }
            (_, None) => return Ok(()),
            (input_pin, Some(pin)) => {
                let fits = |input: &InputFormat| !self.outputs(input).is_empty();
                if input_pin.is_none() && !inputs.iter().any(fits) {
                    inputs = self.all_inputs(None);
                }
                if inputs.iter().any(fits) {
                    return Ok(());
                }
                let known = inputs
                    .iter()
                    .take(50)
                    .flat_map(|input| self.all_outputs(input));
                (
                    "output_format",
                    pin,
                    Vec::from_iter(known.filter_map(|own| own.words())),
                )
            }
        };
        match nearest(pin, known.iter().map(String::as_str)) {
            Some(near) => bail!(
                "`{key}`: these cases have no format `{}`; the nearest is `{near}`",
                excerpt(pin, 60)
            ),
            None => bail!("this challenge takes no `{key}`"),
        }
    }
}
