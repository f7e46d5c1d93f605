//! Keeps a stranger's text as text on the page, and short.

use minijinja::{Error, Output, State, Value};

use crate::visible;

/// About `most` characters of a text, with invisible ones named. Tabs and line ends stay.
pub fn clip(text: impl AsRef<[u8]>, most: usize) -> String {
    let (mut out, mut count) = (String::new(), 0);
    for (_, character) in visible::characters(text.as_ref()) {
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

/// Whether a text is safe to link to.
pub fn is_web_address(text: &str) -> bool {
    regex::regex!("(?i-u)^https?://").is_match(text) && text.chars().all(visible::shows)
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
