//! JSON that is as safe to print as any other report.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::visible::shows;

/// One line, in which what a terminal or the GitHub runner would obey is escaped.
pub(crate) fn write(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut *out, Escaping))?;
    out.write_all(b"\n")
}

struct Escaping;

impl Formatter for Escaping {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let mut written = 0;
        for (at, c) in text.char_indices() {
            if shows(c) && !(c == '[' && text[..at].ends_with("##")) {
                continue;
            }
            out.write_all(&text.as_bytes()[written..at])?;
            for unit in c.encode_utf16(&mut [0; 2]) {
                write!(out, "\\u{unit:04x}")?;
            }
            written = at + c.len_utf8();
        }
        out.write_all(&text.as_bytes()[written..])
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn commands_are_escaped_and_read_back_unchanged() {
        let text = "##[error]é\u{9b}\u{202e}\u{e0001}";
        let mut json = Vec::new();
        super::write(&text, &mut json).unwrap();
        let json = String::from_utf8(json).unwrap();
        assert_eq!(
            json.trim_end(),
            r###""##\u005berror]é\u009b\u202e\udb40\udc01""###
        );
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
    }
}
