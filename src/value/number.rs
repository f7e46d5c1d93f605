//! Decimal numbers, exact at any size.

use std::borrow::Cow;

/// A number as it is written. Two are equal if their values are, so `1e3` equals `1000.0`.
#[derive(Clone, Copy, Debug)]
pub struct Decimal<'a> {
    sign: &'a str,
    whole: &'a str,
    /// What follows the point, if there is one.
    fraction: Option<&'a str>,
    /// What follows the `e`, if there is one.
    exponent: Option<&'a str>,
}

impl<'a> Decimal<'a> {
    /// Reads a number such as `12`, `-.5` or `+1.5E-7`.
    pub fn parse(text: &'a str) -> Option<Self> {
        let (sign, rest) = split_sign(text);
        let (whole, mut rest) = split_digits(rest);
        let mut fraction = None;
        if let Some(after) = rest.strip_prefix('.') {
            let (digits, after) = split_digits(after);
            (fraction, rest) = (Some(digits), after);
        }
        let exponent = rest.strip_prefix(['e', 'E']);
        let ends_well = exponent.map_or(rest.is_empty(), |power| power.parse::<i32>().is_ok());
        let has_digits = !whole.is_empty() || fraction.is_some_and(|digits| !digits.is_empty());
        (ends_well && has_digits).then_some(Self {
            sign,
            whole,
            fraction,
            exponent,
        })
    }

    /// Whether it is written with neither a point nor an exponent.
    pub fn is_integer(&self) -> bool {
        self.fraction.is_none() && self.exponent.is_none()
    }

    /// How many digits follow its point.
    pub fn places(&self) -> usize {
        self.fraction.map_or(0, str::len)
    }

    /// What a 1 in its last place is worth.
    pub fn last_place(&self) -> f64 {
        let exponent = self.exponent.and_then(|power| power.parse().ok());
        10_f64.powf(exponent.unwrap_or(0.0) - self.places() as f64)
    }

    /// Its digits without the zeros at either end, and the power of ten that goes with the first.
    fn significant(&self) -> (impl Iterator<Item = u8>, i64) {
        let digits = || {
            self.whole
                .bytes()
                .chain(self.fraction.unwrap_or("").bytes())
        };
        let leading = digits().take_while(|&digit| digit == b'0').count();
        let trailing = digits().rev().take_while(|&digit| digit == b'0').count();
        let exponent = self.exponent.and_then(|power| power.parse().ok());
        let power = exponent.unwrap_or(0) + self.whole.len() as i64 - leading as i64;
        (
            digits().take(digits().count() - trailing).skip(leading),
            power,
        )
    }
}

impl PartialEq for Decimal<'_> {
    fn eq(&self, other: &Self) -> bool {
        let (digits, power) = self.significant();
        let (other_digits, other_power) = other.significant();
        let same_scale = power == other_power && (self.sign == "-") == (other.sign == "-");
        digits.eq(other_digits) && (same_scale || self.significant().0.next().is_none())
    }
}

/// Whether a word is a number in a value. `007` and `+1` are not; Node's `12n` is.
pub fn is_literal(word: &str) -> bool {
    if word.bytes().all(|byte| byte.is_ascii_digit()) {
        return word.len() == 1 || word.starts_with(|c| c != '0');
    }
    let big = word.strip_suffix('n');
    Decimal::parse(big.unwrap_or(word)).is_some_and(|number| {
        let padded = number.whole.len() > 1 && number.whole.starts_with('0');
        !padded && number.sign != "+" && (big.is_none() || number.is_integer())
    })
}

/// The integer that Python 2 writes as `12L`.
pub fn without_long_mark(word: &str) -> Option<&str> {
    let is_integer = |digits: &&str| Decimal::parse(digits).is_some_and(|n| n.is_integer());
    word.strip_suffix('L')
        .filter(is_integer)
        .filter(|digits| is_literal(digits))
}

/// Whether a number is written as Python or JavaScript would print it.
pub fn is_plain(word: &str) -> bool {
    Decimal::parse(word).is_some_and(|number| {
        let bare = |digits: &str| digits == "0" || !digits.is_empty() && !digits.ends_with('0');
        word != "-0"
            && !number.whole.is_empty()
            && number.fraction.is_none_or(bare)
            && number
                .exponent
                .is_none_or(|power| power.starts_with(['+', '-']))
    })
}

/// A number as JSON, which wants digits on both sides of a point.
pub fn to_json(word: &str) -> Option<Cow<'_, str>> {
    let number = Decimal::parse(word)?;
    let Some(fraction) = number.fraction else {
        return Some(word.into());
    };
    let Decimal { sign, whole, .. } = number;
    let exponent = &word[sign.len() + whole.len() + 1 + fraction.len()..];
    Some(format!("{sign}{whole:0>1}.{fraction:0>1}{exponent}").into())
}

fn split_sign(text: &str) -> (&str, &str) {
    text.split_at(usize::from(text.starts_with(['+', '-'])))
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}
