//! Numbers as they are typeset: with a minus sign that is not ASCII, or commas between thousands.

use crate::paste::kind::has_thousands;
use crate::paste::remarks;
use crate::value;

const MINUSES: [char; 2] = ['−', '–'];

/// The cell with ASCII minus signs, if it has others, and is then nothing but values.
pub fn with_ascii_minus(cell: &str) -> Option<String> {
    if !cell.contains(MINUSES) {
        return None;
    }
    let (mut quote, mut escaped) = (None, false);
    let plain = |c| {
        match quote {
            None if MINUSES.contains(&c) => return '-',
            None if matches!(c, '"' | '\'') => quote = Some(c),
            Some(open) if c == open && !escaped => quote = None,
            _ => {}
        }
        escaped = c == '\\' && !escaped;
        c
    };
    let plain: String = cell.chars().map(plain).collect();
    let are_values = |text: &str| value::arguments(text).is_some();
    let is_data = are_values(&plain)
        || value::named_arguments(&plain).is_some()
        || remarks::marked(&plain).is_some_and(|found| are_values(found.cell))
        || plain
            .split_whitespace()
            .all(|word| word == "or" || are_values(word));
    (is_data && plain != cell).then_some(plain)
}

/// How many arguments an input is if `1,234` is one number, if it has any such number.
pub fn count_with_thousands(input: &str) -> Option<usize> {
    let parts = || input.split(", ");
    let is_argument = |part| has_thousands(part) || value::check(part).is_ok();
    (parts().any(has_thousands) && parts().all(is_argument)).then(|| parts().count())
}
