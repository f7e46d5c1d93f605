//! Keeps a stranger's text as text on the page, and short.

use minijinja::{Error, Output, State, Value};

use crate::visible;

/// About `most` characters of a text, with invisible ones named. Tabs and line ends stay.
pub fn clip(text: &str, most: usize) -> String {
    clip_bytes(text.as_bytes(), most)
}

/// As [`clip`], and a byte that is no part of a UTF-8 character is named too.
pub fn clip_bytes(bytes: &[u8], most: usize) -> String {
    let (mut out, mut count) = (String::new(), 0);
    for (_, character) in visible::characters(bytes) {
        if count >= most {
            out.push('…');
            break;
        }
        let start = out.len();
        match character {
            Ok(c @ ('\n' | '\t')) => out.push(c),
            other => visible::push(&mut out, other),
        }
        count += out[start..].chars().count();
    }
    out
}

/// The text, if it is safe to link to.
pub fn web_address(text: &str) -> Option<&str> {
    let (scheme, _) = text.split_once("://")?;
    let is_web = scheme.eq_ignore_ascii_case("https") || scheme.eq_ignore_ascii_case("http");
    (is_web && text.chars().all(visible::shows)).then_some(text)
}

/// A page may be printed to a CI log, so the marks of workflow commands become entities.
pub fn defuse(markup: &str) -> String {
    markup.replace("::", ":&#58;").replace("#[", "#&#91;")
}

/// Writes each value of a template, in an element or a double-quoted attribute.
pub fn formatter(out: &mut Output, _: &mut State, value: &Value) -> Result<(), Error> {
    match value.as_str() {
        Some(text) if !value.is_safe() => {
            out.write_str(&defuse(&quick_xml::escape::escape(text)))?
        }
        _ => write!(out, "{value}")?,
    }
    Ok(())
}
