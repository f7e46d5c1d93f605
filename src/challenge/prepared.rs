//! A case that is ready to be run and checked.

use crate::case::{Case, Expected};
use crate::reference::Instance;
use crate::value;

/// A case, with the input and the output that a generator and a reference may have given it.
#[derive(Clone, Copy)]
pub struct PreparedCase<'a> {
    pub case: &'a Case,
    pub input: &'a str,
    pub expected: &'a Expected,
    /// On a built-in puzzle.
    pub instance: Option<&'a dyn Instance>,
}

impl<'a> PreparedCase<'a> {
    /// A case with nothing added to what is written.
    pub fn as_written(case: &'a Case) -> Self {
        Self {
            case,
            input: &case.input,
            expected: &case.expected,
            instance: None,
        }
    }

    /// Whether its expected output is the one that the post's author wrote down.
    pub(crate) fn is_written(&self) -> bool {
        std::ptr::eq(self.expected, &self.case.expected) && !self.case.is_made_up
    }

    /// The input without its final newline.
    pub(crate) fn input_text(&self) -> &'a str {
        crate::text::without_newline(self.input)
    }

    /// Each argument on a line, as a generator prints them, and then the input.
    pub(crate) fn as_lines(&self) -> String {
        let args = self.case.args.iter().map(|arg| format!("{arg}\n"));
        args.collect::<String>() + self.input
    }

    /// The outputs that are right, where they are written out.
    pub fn outputs(&self) -> &'a [String] {
        self.expected.outputs()
    }

    /// A function's arguments, each as JSON. Where the case's file does not spell them out, they
    /// are its arguments and its input: as values if `parse` is set and they are, or else as text.
    pub(crate) fn arguments(&self, parse: bool) -> Vec<String> {
        if let Some(values) = &self.case.call {
            return values.clone();
        }
        let values = |text: &str| {
            let parsed = parse.then(|| value::arguments(text)).flatten();
            parsed.unwrap_or_else(|| vec![value::quote(text)])
        };
        let input = (!self.input.is_empty()).then(|| self.input_text());
        let texts = self.case.args.iter().map(String::as_str).chain(input);
        texts.flat_map(values).collect()
    }
}
