//! Renders a diff for the terminal. Without colour, carets point out the changed characters.

use unicode_width::UnicodeWidthStr;

use crate::outcome::{Diff, DiffLine, Side};
use crate::visible;

/// The diff's lines, without line ends.
pub fn lines(diff: &Diff, colour: bool) -> Vec<String> {
    let Some(last) = diff.hunks.iter().flatten().map(|line| line.number).max() else {
        return Vec::new();
    };
    let style = Style {
        colour,
        digits: last.to_string().len(),
    };
    let expected = style.paint("- expected", Side::Expected, false);
    let actual = style.paint("+ actual", Side::Actual, false);
    let mut out = vec![format!("{expected}  {actual}")];
    for (index, hunk) in diff.hunks.iter().enumerate() {
        if index > 0 {
            out.push(style.aside("⋮"));
        }
        out.extend(hunk.iter().flat_map(|line| style.rows(line)));
    }
    if diff.more {
        out.push(style.aside("⋮ more differences follow"));
    }
    out
}

struct Style {
    colour: bool,
    /// The width of the line numbers.
    digits: usize,
}

impl Style {
    /// A line, and the carets under it if it needs them.
    fn rows(&self, line: &DiffLine) -> Vec<String> {
        let sign = match line.side {
            Side::Both => ' ',
            Side::Expected => '-',
            Side::Actual => '+',
        };
        let margin = format!("{sign} {:>1$} │", line.number, self.digits);
        let mut row = self.paint(&margin, line.side, false);
        let (mut shown, mut carets) = (String::new(), String::new());
        for span in line.spans.iter().filter(|span| !span.text.is_empty()) {
            let text = safe_after(&shown, &span.text);
            if shown.is_empty() {
                row.push(' ');
            }
            row += &self.paint(&text, line.side, span.changed);
            shown += &text;
            let width = text.width();
            if span.changed && width == 0 {
                // An accent stands over the character before it.
                carets.pop();
                carets.push('^');
            }
            carets += &if span.changed { "^" } else { " " }.repeat(width);
        }
        let partly_changed = carets.contains('^') && line.spans.iter().any(|span| !span.changed);
        let mut rows = vec![row];
        if partly_changed && !self.colour {
            rows.push(self.aside(&format!("│ {}", carets.trim_end())));
        }
        rows
    }

    /// A row with no line number.
    fn aside(&self, text: &str) -> String {
        let margin = " ".repeat(self.digits + 3);
        self.paint(&(margin + text), Side::Both, false)
    }

    /// `colored` is not used here, since it would overrule the caller's choice with a global one.
    fn paint(&self, text: &str, side: Side, changed: bool) -> String {
        let code = match (side, changed) {
            _ if !self.colour => return text.to_owned(),
            (Side::Both, _) => "2",
            (Side::Expected, false) => "32",
            (Side::Expected, true) => "32;7",
            (Side::Actual, false) => "31",
            (Side::Actual, true) => "31;7",
        };
        format!("\x1b[{code}m{text}\x1b[0m")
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
