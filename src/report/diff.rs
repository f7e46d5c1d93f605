//! Renders a diff for the terminal. Without colour, carets point out the changed characters.

use unicode_width::UnicodeWidthStr;

use crate::outcome::{Diff, DiffLine, Side};
use crate::visible;

/// The diff's lines, without line ends.
pub fn lines(diff: &Diff, colour: bool) -> Vec<String> {
    let Some(last) = diff.hunks.iter().flatten().map(|line| line.number).max() else {
        return Vec::new();
    };
    let digits = last.to_string().len();
    let paint = |text: &str, side, changed| match colour {
        // `colored` is not used here, since it would overrule the caller's choice with a global one.
        true => format!("\x1b[{}m{text}\x1b[0m", colour_code(side, changed)),
        false => text.to_owned(),
    };
    // A row with no line number.
    let aside = |text: &str| paint(&(" ".repeat(digits + 3) + text), Side::Both, false);
    let expected = paint("- expected", Side::Expected, false);
    let mut out = vec![expected + "  " + &paint("+ actual", Side::Actual, false)];
    for (index, hunk) in diff.hunks.iter().enumerate() {
        out.extend((index > 0).then(|| aside("⋮")));
        for line in hunk {
            let (row, carets) = row(line, digits, |it, changed| paint(it, line.side, changed));
            out.push(row);
            if !colour && carets.contains('^') && line.spans.iter().any(|span| !span.changed) {
                out.push(aside(&format!("│ {}", carets.trim_end())));
            }
        }
    }
    out.extend(diff.more.then(|| aside("⋮ more differences follow")));
    out
}

/// A line with a number of so many digits, and the carets that would go under it.
fn row(line: &DiffLine, digits: usize, paint: impl Fn(&str, bool) -> String) -> (String, String) {
    let sign = match line.side {
        Side::Both => ' ',
        Side::Expected => '-',
        Side::Actual => '+',
    };
    let mut row = paint(&format!("{sign} {:>digits$} │", line.number), false);
    let (mut shown, mut carets) = (String::new(), String::new());
    for span in line.spans.iter().filter(|span| !span.text.is_empty()) {
        let text = safe_after(&shown, &span.text);
        if shown.is_empty() {
            row.push(' ');
        }
        row += &paint(&text, span.changed);
        shown += &text;
        if span.changed && text.width() == 0 {
            // An accent stands over the character before it.
            carets.pop();
            carets.push('^');
        }
        carets += &if span.changed { "^" } else { " " }.repeat(text.width());
    }
    (row, carets)
}

fn colour_code(side: Side, changed: bool) -> &'static str {
    match (side, changed) {
        (Side::Both, _) => "2",
        (Side::Expected, false) => "32",
        (Side::Expected, true) => "32;7",
        (Side::Actual, false) => "31",
        (Side::Actual, true) => "31;7",
    }
}

/// A span made safe to follow what is shown. A saved report may hold anything, and a workflow
/// command may be split between two spans.
fn safe_after(shown: &str, text: &str) -> String {
    let hashes = shown.bytes().rev().take(2).take_while(|&it| it == b'#');
    // The letter keeps `::` from counting as the start of a line, which the margin already does.
    let lead = format!("x{}", "#".repeat(hashes.count()));
    visible::line(format!("{lead}{text}")).split_off(lead.len())
}
