//! What a challenge's expected outputs have in common. This is worked out once for all its cases.

use itertools::{Itertools, iproduct};
use regex::regex;

use super::notation::written_values;
use super::sentinel::Sentinel;
use super::spellings::Pair;
use super::symbols::{Symbols, is_numeric};
use super::view::{View, are_word_lists};
use crate::case::Expected;
use crate::challenge::comparison::Kind;
use crate::challenge::prepared::PreparedCase;
use crate::challenge::{Challenge, Checker};
use crate::value::{Decimal, Precision, Value, differ};

/// An expected output that is larger is only compared as it stands, which takes little memory.
const LARGEST_RESPELT: usize = 1 << 20;
/// The most different outputs that count as labels, and the most bytes of one.
const MOST_LABELS: usize = 6;
const LONGEST_LABEL: usize = 24;
/// So many cases that lack the commonest label are too many for a near miss to fit by luck.
const ENOUGH_LABELS: usize = 24;

#[derive(Default)]
pub struct ExpectedOutputs {
    /// The ways to take them as values, the likeliest first, with what each makes of them.
    pub views: Vec<(View, Vec<Value>)>,
    /// If a written decimal has two places or more, so that all of them may be rounded, the finest
    /// of their last places, such as 0.01. Otherwise it is 0.
    pub last_place: f64,
    /// Whether some has several lines and no brackets, so that its layout may be the task.
    pub are_pictures: bool,
    /// Whether they are so alike that a wrong answer could match them all by luck.
    pub are_alike: bool,
    /// Whether fewer than three differ.
    pub are_few: bool,
    /// Whether an exit status could hold each, and some would take more than doing nothing.
    pub are_statuses: bool,
    pub sentinel: Option<Sentinel>,
    pub symbols: Option<Symbols>,
}

impl ExpectedOutputs {
    pub fn of(challenge: &Challenge, cases: &[PreparedCase]) -> Self {
        let outputs = cases.iter().flat_map(PreparedCase::outputs);
        let outputs = Vec::from_iter(outputs.map(String::as_str));
        let views = match challenge.checker {
            _ if outputs.iter().any(|output| output.len() > LARGEST_RESPELT) => Vec::new(),
            Checker::Compare(how) if how.kind == Kind::Json => vec![View::Literal],
            Checker::Compare(_) if challenge.wants_text => vec![View::Text],
            Checker::Compare(_) => {
                let view = View::of_text(&outputs, challenge.any_order);
                let pairs = Pair::find(outputs.iter().copied()).map(View::Pairs);
                let words = (view.is_none() && are_word_lists(&outputs)).then_some(View::Words);
                itertools::chain!(view, [View::Text], pairs, words).collect()
            }
            _ => Vec::new(),
        };
        let read = |view: View| {
            let values = outputs.iter().map(|output| view.read(output));
            Some((view, values.collect::<Option<Vec<_>>>()?))
        };
        let mut views = Vec::from_iter(views.into_iter().filter_map(read));
        let is_open = challenge.flexible && !challenge.wants_text && !views.is_empty();
        let found = is_open.then(|| Sentinel::find(&outputs, challenge.any_order));
        let (sentinel, view) = found.flatten().unzip();
        // Words for "no answer" hide that the other outputs are values.
        if let ([(View::Text, _), ..], Some(view)) =
            (&*views, view.filter(|&own| own != View::Text))
        {
            let values = outputs.iter().filter_map(|own| view.read(own));
            views.push((view, values.collect()));
        }
        // Where no output is written, a predicate may want text, a list or a matrix.
        let models = ["\"ab\"", "[0]", "[[0]]"]
            .into_iter()
            .filter(|_| outputs.is_empty() && challenge.predicate.is_some());
        views.extend(models.map(|own| (View::Literal, Vec::from_iter(Value::parse(own)))));
        let statuses: Option<Vec<u8>> = outputs.iter().map(|own| own.trim().parse().ok()).collect();
        let mut distinct = outputs.iter().map(|own| own.trim()).unique();
        let is_picture = |text: &&str| text.trim().contains('\n') && !text.contains('[');
        Self {
            last_place: (views.first().filter(|own| are_rounded(own.0, cases)))
                .map_or(0.0, |_| last_place(cases)),
            are_pictures: !challenge.any_order && outputs.iter().any(is_picture),
            are_alike: challenge.puzzle().is_none() && are_alike(cases),
            are_few: distinct.nth(2).is_none(),
            are_statuses: statuses.is_some_and(|all| all.iter().any(|&own| own > 0)),
            symbols: (views.first().filter(|_| is_open)).and_then(|own| Symbols::of(&own.1)),
            sentinel,
            views,
        }
    }
}

fn last_place(cases: &[PreparedCase]) -> f64 {
    let written = cases
        .iter()
        .filter(|case| case.is_written())
        .flat_map(PreparedCase::outputs);
    let decimals = written.flat_map(|own| regex!(r"\d*\.\d+([eE][-+]?\d+)?").find_iter(own));
    decimals
        .filter_map(|own| Some(Decimal::parse(own.as_str())?.last_place()))
        .fold(0.01, f64::min)
}

/// Where an input rounds to each output, rounding is the task, and no convention may do that.
fn are_rounded(view: View, cases: &[PreparedCase]) -> bool {
    let written = cases.iter().filter(|case| case.is_written());
    let values = |case: &PreparedCase| {
        Vec::from_iter(case.outputs().iter().filter_map(|own| view.read(own)))
    };
    let is_long = |part: &Value| {
        let digits = part.number().map(|word| word.trim_end_matches("..."));
        digits
            .and_then(Decimal::parse)
            .is_some_and(|number| number.places() > 1)
    };
    let rounding = Precision {
        forgives_noise: true,
        rounds: true,
        ..Precision::default()
    };
    let is_copied = |case: &PreparedCase| {
        let mut pairs = iproduct!(values(case), written_values(case).unwrap_or_default());
        pairs.any(|(output, input)| differ(&output, &input, &rounding).is_none())
    };
    let has_point = |case: &&PreparedCase| case.outputs().iter().any(|own| own.contains('.'));
    written
        .clone()
        .filter(has_point)
        .flat_map(values)
        .any(|value| value.contains(&is_long))
        && !written.clone().all(is_copied)
}

/// Whether the cases have a few labels, as a decision has, and are too few to rule out luck.
fn are_alike(cases: &[PreparedCase]) -> bool {
    let counts = cases.iter().counts_by(|case| match case.expected {
        Expected::Outputs(outputs) => outputs[0].trim(),
        Expected::Decision(true) => "1",
        _ => "0",
    });
    let is_label = |text: &&str| text.len() <= LONGEST_LABEL && !text.contains([',', '\n']);
    // One number may come twice among a few results, but a word that does so is a label.
    let are_numbers = counts.keys().all(|text| is_numeric(text));
    let repeats = cases.len() - counts.len();
    let are_few = counts.len() < 3 || counts.keys().all(|text| text.trim_matches('-').len() == 1);
    let are_repeated = repeats > 0 && (!are_numbers || are_few && repeats + 1 >= counts.len());
    // Words that come from no words are labels too.
    let has_letters = |text: &str| text.contains(char::is_alphabetic);
    let are_names = counts.keys().all(|own| has_letters(own))
        && !cases.iter().any(|own| has_letters(own.input));
    let is_sign = |text: &&str| ["-1", "0", "1"].contains(text);
    let commonest = counts.values().copied().max().unwrap_or(0);
    counts.len() <= MOST_LABELS
        && counts.keys().all(is_label)
        && (are_repeated || are_names || counts.keys().all(is_sign))
        && cases.len() - commonest < ENOUGH_LABELS
}
