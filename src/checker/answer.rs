//! Checks one case's answer, as each output format reads it from a run.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Context, Result};

use super::check::CheckResult;
use super::compare::explain;
use super::distance::{distance, is_same_type};
use super::kinds::Checking;
use super::{expected, padding, sentinel};
use crate::amount::counted;
use crate::case::Expected;
use crate::challenge::Checker;
use crate::challenge::comparison::{Comparison, Kind};
use crate::challenge::prepared::PreparedCase;
use crate::convention::{
    Answer, Conventions, Exit, Leeway, Observed, OutputFormat, Sentinel, Source, Style, Terms,
    Truth, ValueStyle, View, has_quotes, is_truthy,
};
use crate::reference::Rejection;
use crate::value::{self, Precision, Value, differ, respellings};
use crate::visible::excerpt;

/// No spelling makes a value of `n` bytes longer than `SHORT + MOST_GROWTH * n`.
const SHORT: usize = 512;
const MOST_GROWTH: usize = 16;

pub struct AnswerCheck<'a> {
    checking: Checking<'a>,
    conventions: &'a Conventions<'a>,
    case: PreparedCase<'a>,
    /// The expected outputs as values. They are read once for each view, however many formats ask.
    values: RefCell<BTreeMap<View, Rc<[Value]>>>,
    /// Whether a wrong answer need not be explained.
    is_terse: bool,
}

impl<'a> AnswerCheck<'a> {
    pub fn new(
        checking: Checking<'a>,
        conventions: &'a Conventions<'a>,
        case: PreparedCase<'a>,
    ) -> Self {
        Self {
            checking,
            conventions,
            case,
            values: RefCell::default(),
            is_terse: false,
        }
    }

    pub fn terse(self) -> Self {
        Self {
            is_terse: true,
            ..self
        }
    }

    /// Whether an empty output or an error is sure to be wrong.
    pub fn wants_content(&self) -> bool {
        let has_content = |text: &String| text.contains(char::is_alphanumeric);
        !self.case.outputs().is_empty()
            && self.case.outputs().iter().all(has_content)
            && self.sentinel().is_none()
    }

    /// The challenge's sentinel and how this case writes it, if the case expects that.
    fn sentinel(&self) -> Option<(&Sentinel, &str)> {
        let own = self.conventions.expected.sentinel.as_ref()?;
        Some((own, self.case.outputs().iter().find(|text| own.is(text))?))
    }

    /// There is no result if the run left nothing where the format looks.
    pub fn check(&self, format: &OutputFormat, observed: &Observed) -> Result<Option<CheckResult>> {
        let (source, dialect) = (format.source, self.conventions.dialect());
        if let Some(own) = self.sentinel()
            && let Some(passed) = sentinel::check(own, (format, dialect), observed)
        {
            return Ok(Some(passed));
        }
        let is_one_value = format
            .value_style()
            .is_some_and(|own| own.terms == Terms::Nth);
        let answer = match is_one_value
            && source != Source::ReturnedData
            && self.is_far_too_long(source, observed)
        {
            true => Answer::Unreadable,
            false => format.read(observed, dialect),
        };
        let asked = self
            .checking
            .predicate
            .and_then(|own| Some((own, own.value_of(&answer, format, observed)?)));
        let mut result = match (answer, format.value_style()) {
            _ if let Some((predicate, value)) = asked => predicate.check((self.case, value))?,
            (Answer::Absent, _) => return Ok(None),
            (Answer::Decision(side), _) => self.decision(format, side),
            (Answer::Text(text), _) => self.text(format, &text, observed)?,
            (Answer::Value(value), Some(style)) => self.styled(style, &value)?,
            _ => {
                let wanted = self
                    .case
                    .outputs()
                    .first()
                    .map_or("an answer", |own| own.trim());
                let why = "the output is far too long, or not written as the convention says";
                unreadable(&format!("expected {}, but {why}", excerpt(wanted, 40)))
            }
        };
        if let [wanted] = self.case.outputs() {
            result
                .symbols
                .extend(sentinel::rival(wanted, format, observed));
        }
        if let Some(answer) = &mut result.answer {
            answer.is_truthy = is_truthy(source, observed, dialect);
            answer.may_swap = !matches!(format.style, Style::Decision(_));
        }
        if let Some(rejection) = &mut result.rejection
            && rejection.distance < Rejection::UNREADABLE
            && is_misplaced(format, observed)
        {
            rejection.distance = rejection.distance.saturating_add(2 * Rejection::MISTYPED);
        }
        Ok(Some(result))
    }

    /// Such an output is not parsed in every spelling.
    fn is_far_too_long(&self, source: Source, observed: &Observed) -> bool {
        let length = observed
            .json(source)
            .map_or(observed.printed.len(), str::len);
        let longest = self.case.outputs().iter().map(String::len).max();
        longest.is_some_and(|longest| length > SHORT + MOST_GROWTH * longest)
    }

    fn decision(&self, format: &OutputFormat, side: bool) -> CheckResult {
        let message = match format.style {
            _ if *self.case.expected == Expected::Decision(side) => return CheckResult::default(),
            Style::Decision(Truth::Boolean) => format!("expected {}, got {side}", !side),
            Style::Decision(Truth::Status { .. }) => {
                format!("expected {}, and how it ended means {side}", !side)
            }
            _ => format!("expected {}, and the answer means {side}", !side),
        };
        Rejection::new("decision.wrong", message).into()
    }

    /// What was printed, or what was returned as its text.
    fn text(&self, format: &OutputFormat, text: &[u8], observed: &Observed) -> Result<CheckResult> {
        let (challenge, case, source) = (self.checking.challenge, self.case, format.source);
        let (Checker::Compare(how), [first, ..]) = (&challenge.checker, case.outputs()) else {
            return self.checking.start(case, &format.style).check(text);
        };
        let is_string = |text: &str| value::to_text(text.trim()).is_some();
        let is_json = how.kind == Kind::Json;
        let wants_string = is_json && case.outputs().iter().any(|own| is_string(own));
        let view = self.conventions.expected.views.first().map(|own| own.0);
        let view = view.filter(|&own| own != View::Text && !wants_string);
        let is_readable = view.is_some() && !self.is_far_too_long(source, observed);
        let returned = || observed.value(source).filter(|own| own.text().is_none());
        let (string, is_returned) = (String::from_utf8_lossy(text), !source.is_printed());
        if challenge.flexible
            && is_json
            && is_readable
            && let Some(value) = (returned().cloned().or_else(|| Value::parse(&string)))
                .or_else(|| observed.value(source).cloned())
        {
            let mut result = self.styled(&ValueStyle::native(View::Literal), &value)?;
            if observed.json(source).is_some() && returned().is_none() {
                result
                    .respellings
                    .insert("text", "gives values as strings".to_owned());
            }
            return Ok(result);
        }
        let has_own_quotes =
            wants_string && is_string(&string) && (challenge.flexible || has_quotes(&case));
        let is_owed_newline =
            how.kind == Kind::Exact && case.case.added_newline && first.ends_with('\n');
        let mut result = if is_returned && has_own_quotes {
            // The checker would take the string's own quotes for a literal's. A function that
            // always adds them has a format of its own.
            self.checking
                .check(case, value::quote(&string).as_bytes())?
        } else if is_returned && is_owed_newline && !text.ends_with(b"\n") {
            self.checking.check(case, &[text, b"\n"].concat())?
        } else if self.keeps_spaces(how) {
            self.bare(how, string.replace("\r\n", "\n").trim_end_matches('\n'))?
        } else {
            self.checking.check(case, text)?
        };
        if let Some(rejection) = &mut result.rejection {
            let has_type =
                |view: View| Some(is_same_type(&view.read(first)?, &view.read(&string)?));
            let is_typed = match view {
                Some(view) => is_readable && has_type(view) == Some(true),
                None => returned().is_none_or(|own| own.number().is_some()),
            };
            rejection.distance = distance(is_typed, first.trim().trim_matches('"'), string.trim());
        }
        Ok(result)
    }

    fn keeps_spaces(&self, how: &Comparison) -> bool {
        self.case.case.keeps_spaces && how.kind == Kind::Lines && self.checking.challenge.flexible
    }

    /// A text with no final newline, against outputs that are only text.
    fn bare(&self, how: &Comparison, text: &str) -> Result<CheckResult> {
        let case = self.case;
        if case.outputs().iter().any(|output| output == text) {
            return Ok(CheckResult::default());
        }
        let mut how = *how;
        if self.keeps_spaces(&how) {
            how.kind = Kind::Exact;
        }
        let mut result = expected::check(&how, case.outputs(), format!("{text}\n").as_bytes())?;
        if let Some((rejection, first)) = result.rejection.as_mut().zip(case.outputs().first()) {
            // Small numbers that are taken for code points are no text.
            let is_text = !text.contains(|c: char| c.is_control() && !c.is_whitespace());
            rejection.distance = distance(is_text, first.trim(), text.trim());
        }
        Ok(result)
    }

    /// A value that is the case's answer, or the list of a sequence's terms up to that.
    pub fn styled(&self, style: &ValueStyle, value: &Value) -> Result<CheckResult> {
        let (Some(sequence), Terms::First | Terms::Endless) =
            (&self.conventions.sequence, style.terms)
        else {
            return self.term(style, value);
        };
        let count = 1 + sequence
            .place(&self.case)
            .context("the case is no term of the sequence")?;
        let Some(items) = value.items() else {
            return Ok(Rejection::unreadable("sequence.length", "expected a list of terms").into());
        };
        if items.len() < count || items.len() > count && style.terms == Terms::First {
            let message = format!("expected {}, got {}", counted(count, "term"), items.len());
            return Ok(Rejection::unreadable("sequence.length", message).into());
        }
        for (&place, &case) in sequence.cases.range(..count - 1) {
            let result =
                Self::new(self.checking, self.conventions, case).term(style, &items[place])?;
            if result.rejection.is_some() {
                return Ok(numbered(result, place));
            }
        }
        Ok(numbered(self.term(style, &items[count - 1])?, count - 1))
    }

    fn alternatives(&self, view: View) -> Rc<[Value]> {
        let mut known = self.values.borrow_mut();
        let read = || self.case.outputs().iter().flat_map(|own| view.read(own));
        Rc::clone(known.entry(view).or_insert_with(|| read().collect()))
    }

    /// One value against the expected outputs, as the style's view takes them.
    fn term(&self, style: &ValueStyle, value: &Value) -> Result<CheckResult> {
        let (challenge, case) = (self.checking.challenge, self.case);
        if let Some(own) = self.checking.predicate
            && let Some(value) = own.in_own_view(style.view, value)
        {
            return own.check((case, value));
        }
        let Checker::Compare(how) = &challenge.checker else {
            anyhow::bail!("only a checker that compares can be given a value");
        };
        let how = &Comparison {
            ignore_case: how.ignore_case || style.has(Leeway::Case),
            ..*how
        };
        let alternatives = self.alternatives(style.view);
        if let (Some(own), true) = (
            self.conventions.expected.symbols,
            style.has(Leeway::Symbols),
        ) {
            let symbols = alternatives.iter().find_map(|it| own.pair_off(it, value));
            let misfit = || unreadable("the output is not of the expected size");
            return Ok(symbols.map_or_else(misfit, CheckResult::of_symbols));
        }
        let unpadded = (value.text().filter(|_| style.has(Leeway::Spaces)))
            .zip(alternatives.first().and_then(Value::text))
            .map(|(text, wanted)| Value::Text(padding::removed(text, wanted)));
        let value = unpadded.as_ref().unwrap_or(value);
        match (style.view, value.text()) {
            (View::Text, Some(text)) => return self.bare(how, text),
            (View::Text, None) => return Ok(unreadable("the output is not text")),
            _ => {}
        }
        let any_order = challenge.any_order || style.has(Leeway::ListOrder);
        let unordered = |own: &Value| own.clone().unordered_if(true);
        let alternatives = match any_order {
            true => alternatives.iter().map(unordered).collect(),
            false => alternatives,
        };
        let precision = Precision {
            keeps_order: challenge.flexible && !any_order && !style.has(Leeway::SetOrder),
            ..precision(self.conventions, how, &case)
        };
        let mut differences = alternatives
            .iter()
            .map(|own| (own, differ(own, value, &precision)));
        let nearest =
            itertools::Itertools::find_or_first(&mut differences, |(_, found)| found.is_none());
        let (expected, difference) = match nearest {
            None => return Ok(unreadable("this case's expected output is not a value")),
            Some((expected, None)) => {
                let respellings = respellings(expected, value);
                return Ok(CheckResult {
                    respellings,
                    ..CheckResult::default()
                });
            }
            Some(_) if self.is_terse || !self.conventions.is_granted(style) => {
                return Ok(unreadable("the output is not the expected value"));
            }
            Some((expected, Some(difference))) => (expected, difference),
        };
        let texts = [format!("{expected:#}"), format!("{value:#}")];
        let mismatch = explain(&precision, [&texts[0], &texts[1]], &difference);
        let mut result = expected::rejected(mismatch, alternatives.len());
        if let Some(rejection) = &mut result.rejection {
            rejection.distance = distance(is_same_type(expected, value), &texts[0], &texts[1]);
        }
        Ok(result)
    }
}

/// When two values count as the same on a case. What a reference works out is held to the paste's precision.
pub fn precision(conventions: &Conventions, how: &Comparison, case: &PreparedCase) -> Precision {
    let is_flexible = conventions.challenge.flexible;
    let last_place = conventions.expected.last_place;
    Precision {
        booleans_are_numbers: is_flexible || how.booleans_are_numbers,
        forgives_noise: is_flexible,
        rounds: last_place > 0.0 && case.is_written(),
        slack: if case.is_written() {
            0.0
        } else {
            last_place / 2.0
        },
        ..how.precision()
    }
}

/// Whether a wrong answer most likely means that the format looks in the wrong place or way.
fn is_misplaced(format: &OutputFormat, observed: &Observed) -> bool {
    let separators = format.value_style().map(|own| own.syntax.separators());
    let text = || observed.text(format.source).unwrap_or_default();
    match (format.source, separators) {
        (Source::Argument(_), _) => !observed.is_silent(),
        (Source::Stderr, _) => true,
        (Source::Status, _) => {
            observed.exit == Exit::Clean && !matches!(format.style, Style::Decision(_))
        }
        (Source::Printed, _) if observed.printed.is_empty() && observed.returned.is_some() => true,
        // Any text is a list of one line.
        (_, Some([outer, ..])) => {
            memchr::memmem::find(text().trim_ascii(), outer.as_bytes()).is_none()
        }
        _ => false,
    }
}

fn unreadable(message: &str) -> CheckResult {
    Rejection::unreadable("format.changed", message).into()
}

fn numbered(mut result: CheckResult, place: usize) -> CheckResult {
    if let Some(rejection) = &mut result.rejection {
        rejection.message = format!("term {}: {}", place + 1, rejection.message);
    }
    result
}
