//! Takes off the white space that the freedom `spaces` lets an answer add.

/// `text` without what it has more than `expected`: white space before and after the whole, or one
/// indentation on every line. White space that `expected` has must still be there.
pub fn removed(text: &str, expected: &str) -> String {
    let before = |text: &str| text.len() - text.trim_start().len();
    let after = |text: &str| text.len() - text.trim_end().len();
    let extra = text.get(..before(text).saturating_sub(before(expected)));
    let extra = extra.unwrap_or_default();
    let end = text.len() - after(text).saturating_sub(after(expected));
    let inside = text.get(extra.len()..end).unwrap_or_default();
    let indent = extra.rsplit('\n').next().unwrap_or_default();
    let second_line = |text: &str| {
        text.lines()
            .skip(1)
            .find(|own| !own.trim().is_empty())
            .map(before)
    };
    let is_indented = second_line(inside) > second_line(expected)
        && inside
            .lines()
            .skip(1)
            .all(|line| line.starts_with(indent) || line.trim().is_empty());
    match is_indented {
        true => inside.replace(&format!("\n{indent}"), "\n"),
        false => inside.to_owned(),
    }
}
