//! When two numbers, or two texts, count as the same.

use super::number::Decimal;

/// How far apart, relative to their size, two numbers may be for a float's rounding errors.
const FLOAT_NOISE: f64 = 1e-12;

/// What a comparison of values overlooks. The default is only how a value is written.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Precision {
    /// Absolute or relative. It does not apply to two integers.
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
    pub booleans_are_numbers: bool,
    /// Whether a float's rounding errors are forgiven, and `0.6...` stands for what starts so.
    pub forgives_noise: bool,
    /// Whether an expected decimal stands for any number that rounds to it.
    pub rounds: bool,
    /// How far off a number may be, where the expected one was worked out in full.
    pub slack: f64,
    /// Whether a list must give an expected set's members in the written order.
    pub keeps_order: bool,
}

impl Precision {
    /// Whether two numbers, each as it is written, count as the same.
    pub fn same_number(&self, expected: &str, actual: &str) -> bool {
        // Node ends a big integer with an `n`.
        let [digits, actual] =
            [expected, actual].map(|word| word.trim_end_matches("...").trim_end_matches('n'));
        let (Some(wanted), Some(got)) = (Decimal::parse(digits), Decimal::parse(actual)) else {
            return digits == actual;
        };
        if wanted.is_integer() && got.is_integer() {
            return wanted == got;
        }
        if is_close(digits, actual, self.tolerance.unwrap_or(0.0)) {
            return true;
        }
        let (Some(a), Some(b), true) = (finite(digits), finite(actual), self.forgives_noise) else {
            return false;
        };
        let noise = FLOAT_NOISE * if a == 0.0 { 1.0 } else { a.abs() };
        if self.slack > 0.0 && (a - b).abs() <= self.slack + noise {
            return true;
        } else if wanted.is_integer() {
            let nearest = format!("{b:.0}");
            return (a - b).abs() <= noise && Decimal::parse(&nearest) == Some(wanted);
        }
        let is_cut = expected.ends_with("...");
        let last_place = match wanted.places() > 0 && (self.rounds || is_cut) {
            true => wanted.last_place(),
            false => 0.0,
        };
        let beyond = if digits.starts_with('-') {
            a - b
        } else {
            b - a
        };
        beyond.abs() <= last_place / 2.0 + noise || is_cut && (0.0..last_place).contains(&beyond)
    }

    /// A text in the form in which it is compared.
    pub fn folded(&self, text: &str) -> String {
        match self.ignore_case {
            true => text.to_lowercase().replace('ς', "σ"),
            false => text.to_owned(),
        }
    }
}

/// Whether both are numbers, within an absolute or relative tolerance of each other.
pub fn is_close(expected: &str, actual: &str, tolerance: f64) -> bool {
    let (Some(a), Some(b)) = (Decimal::parse(expected), Decimal::parse(actual)) else {
        return false;
    };
    let near = |(a, b): (f64, f64)| {
        let allowed = tolerance * a.abs().max(1.0);
        // Rounding must not push out a difference of just the tolerance, as 0.4 - 0.3 is of 0.1.
        let rounding = (2.0 * f64::EPSILON * a.abs().max(b.abs())).min(allowed * 1e-3);
        (a - b).abs() <= allowed + rounding
    };
    // A double cannot tell two long numbers apart, so a tolerance of 0 must not go through one.
    tolerance > 0.0 && finite(expected).zip(finite(actual)).is_some_and(near) || a == b
}

/// A number as a double, if it fits one.
pub fn finite(number: &str) -> Option<f64> {
    let number = number.trim_end_matches("...").trim_end_matches('n');
    number.parse().ok().filter(|value: &f64| value.is_finite())
}
