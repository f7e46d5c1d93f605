//! Inputs that are written as calls, such as `add(1, 2)`.

use itertools::Itertools;

use crate::paste::reading::Row;
use crate::paste::{kind, words};
use crate::value;

/// Leaves only the arguments, if every input is a call of one function, as `add(1, 2)` is.
pub fn unwrap(rows: &mut [Row]) {
    let owned = |(name, arguments): (&str, &str)| (name.to_owned(), arguments.to_owned());
    let calls: Option<Vec<_>> = rows.iter().map(|row| call(&row.input).map(owned)).collect();
    let calls = calls.filter(|calls| calls.iter().map(|(name, _)| name).all_equal());
    for (row, (_, input)) in rows.iter_mut().zip(calls.unwrap_or_default()) {
        row.pasted_call = Some(std::mem::replace(&mut row.input, input));
    }
}

/// The function's name and its arguments, in `f(1, 2)`, `f(1, 2); //` or Haskell's `f 1 2`.
pub fn call(input: &str) -> Option<(&str, &str)> {
    let input = input.trim_end_matches([';', '#', '/', ' ']);
    if let Some(arguments) = input.strip_prefix("f ").map(str::trim)
        && !arguments.starts_with('(')
    {
        return kind::is_data(arguments).then_some(("f", arguments));
    }
    let (name, arguments) = input.strip_suffix(')')?.split_once('(')?;
    let (name, arguments) = (name.trim_end(), arguments.trim());
    let is_of_name = |c: char| c.is_alphanumeric() || "_.?".contains(c);
    let is_name = words::starts_with_letter(name) && name.chars().all(is_of_name);
    let is_bare = name == "f" && !arguments.contains(['(', ')']);
    let are_values = || kind::is_data(arguments) || value::named_arguments(arguments).is_some();
    (is_name && (is_bare || are_values())).then_some((name, arguments))
}
