//! Lists the styles in which an answer may give the values that a challenge expects.

use itertools::iproduct;
use strum::IntoEnumIterator;

use super::conventions::Conventions;
use super::leeway::Leeway;
use super::sequence::Terms;
use super::spellings::{Side, Use};
use super::style::ValueStyle;
use super::view::View;
use crate::language::harness::Harness;
use crate::value::{Shape, Value};

impl Conventions<'_> {
    pub(super) fn value_styles(&self, is_endless: bool) -> Vec<ValueStyle> {
        let (challenge, expected) = (self.challenge, &self.expected);
        let terms: &[Terms] = match (is_endless, &self.sequence) {
            _ if !challenge.flexible => &[],
            (true, _) => &[Terms::Endless],
            (_, Some(_)) => &[Terms::Nth, Terms::First],
            _ => &[Terms::Nth],
        };
        let has_matrices = self.harness.is_some_and(Harness::has_matrices);
        let mut all = Vec::new();
        for ((view, outputs), &terms) in iproduct!(&expected.views, terms) {
            let at = Use {
                side: Side::Output,
                is_item: false,
                has_lines: outputs.iter().any(Value::has_lines),
                unwraps_single: self.submission.language.unwraps_single,
                has_matrices: has_matrices && terms == Terms::Nth,
                any_order: challenge.any_order,
                values: outputs,
            };
            let is_picture = expected.are_pictures && *view != View::Text;
            let mut styles = ValueStyle::all(*view, terms, at, is_picture);
            for leeway in Leeway::iter().filter(|&own| self.is_of_use(own, at)) {
                // Guessing at two freedoms that are not granted would mostly give hints by luck.
                let is_granted = leeway.freedom().is_none_or(|own| own.is_granted(challenge));
                let is_cheap = is_granted || leeway == Leeway::Sentinel;
                let open = styles.iter().filter(|own| is_cheap || self.is_granted(own));
                styles.extend(Vec::from_iter(open.map(|style| style.with(leeway))));
            }
            all.extend(styles);
        }
        if let (Some(_), [(view, _), ..], false) = (expected.symbols, &*expected.views, is_endless)
        {
            all.extend(ValueStyle::of_symbols(*view));
        }
        all
    }

    /// Whether these outputs leave room for a leeway that the challenge does not give every answer.
    fn is_of_use(&self, leeway: Leeway, outputs: Use) -> bool {
        let is_long_list = |own: &Value| matches!(own, Value::List(items) if items.len() > 1);
        let has_letters = |text: &str| text.contains(char::is_alphabetic);
        let is_granted = (leeway.freedom()).is_some_and(|own| own.is_granted(self.challenge));
        match leeway {
            Leeway::SetOrder => !outputs.any_order && outputs.has(Value::has_set),
            Leeway::ListOrder => !is_granted && outputs.values.iter().any(is_long_list),
            Leeway::Case => !is_granted && outputs.has(|own| own.text().is_some_and(has_letters)),
            Leeway::Spaces => Shape::of(outputs.values).is_text(),
            Leeway::Sentinel => self.expected.sentinel.is_some(),
            Leeway::Symbols => false,
        }
    }

    pub fn is_granted(&self, style: &ValueStyle) -> bool {
        style.freedoms().all(|own| own.is_granted(self.challenge))
    }
}
