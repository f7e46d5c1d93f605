//! Whether what a driver printed shows a result, however its language spells values.
//!
//! This only chooses among drivers for a function that has passed already, and gives no verdict.

use itertools::Itertools;
use regex::regex;

use crate::value::Value;

/// Languages print from five significant digits up.
const TOLERANCE: f64 = 1e-4;

/// Whether the result's words, numbers and signs all appear in the output, in order.
pub(crate) fn shows(output: &str, result: &Value) -> bool {
    // A token is a number, a word, or any other character that is not a space.
    let tokens = regex!(r"[0-9][\p{Alphabetic}\pN.]*|[\p{Alphabetic}\pN]+|\S");
    let (text, mut printed) = (spell(result), tokens.find_iter(output));
    let mut wanted = tokens.find_iter(&text);
    wanted.all(|wanted| printed.any(|token| is_same(token.as_str(), wanted.as_str())))
}

fn spell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Bool(truth) => truth.to_string(),
        Value::Number(text) | Value::Text(text) => text.clone(),
        Value::List(items) | Value::Set(items) => items.iter().map(spell).join(" "),
        Value::Map(members) => members.iter().map(|(_, item)| spell(item)).join(" "),
    }
}

fn is_same(printed: &str, wanted: &str) -> bool {
    let number = |token: &str| token.parse::<f64>().ok();
    let is_near = |(a, b): (f64, f64)| wanted.contains('.') && (a - b).abs() <= TOLERANCE * b;
    // JavaScript ends a big integer with `n`.
    let whole = (printed.strip_suffix(".0")).or(printed.strip_suffix('n'));
    printed.eq_ignore_ascii_case(wanted)
        || whole.is_some_and(|whole| whole == wanted && number(whole).is_some())
        || number(printed).zip(number(wanted)).is_some_and(is_near)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_is_seen_in_any_spelling_and_nothing_else_is_taken_for_it() {
        for (output, result, is_shown) in [
            ("[1] 3 -2 TRUE", "[3,-2,true]", true),
            ("[ 'a b', 7n ]", r#"["a b",7]"#, true),
            ("7 8.0", "[7.0,8]", true),
            ("12345678901234567000", "12345678901234567890", false),
            ("0.33333", "0.3333333333", true),
            ("1 2", "[2,1]", false),
            ("2", "-2", false),
            ("100001", "100000", false),
            ("<function <lambda> at 0x7f07>", "7", false),
        ] {
            let result = Value::parse(result).unwrap();
            assert_eq!(shows(output, &result), is_shown, "{output}");
        }
    }
}
