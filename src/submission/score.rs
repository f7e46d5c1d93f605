//! Counts a source as its post would, and points out bytes that could be saved.

use std::collections::HashSet;

use crate::amount::{chars, counted, place_after};
use crate::language::{CodePage, Language};
use crate::outcome::Metric;
use crate::visible;

const BOM: &[u8] = "\u{feff}".as_bytes();

const UTF16: &str = "the file looks like UTF-16, and is run as it is; save it as UTF-8";

/// The size of a source.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Count {
    pub bytes: u64,
    pub chars: u64,
    /// `utf-8`, `bytes` for what is not UTF-8 text, a code page's name, or `unchecked`.
    pub encoding: String,
    /// Bytes that could be saved, and doubts about the count.
    pub hints: Vec<String>,
}

/// What a piece of code costs.
pub fn size(code: &[u8], language: Option<&Language>, metric: Metric) -> u64 {
    match metric {
        Metric::Bytes => count(code, language).bytes,
        Metric::Chars => chars(code) as u64,
    }
}

/// Counts a source, in its language's code page if it has one and the source fits it.
pub fn count(source: &[u8], language: Option<&Language>) -> Count {
    let mut count = Count {
        bytes: source.len() as u64,
        chars: chars(source) as u64,
        encoding: "utf-8".to_owned(),
        hints: savings(source),
    };
    let page = language.and_then(|language| language.code_page);
    if page.is_some_and(|page| page.is_raw(source)) {
        // Its bytes are glyphs, so none is a line end or a byte order mark to be saved.
        (count.chars, count.encoding) = (count.bytes, "bytes".to_owned());
        count.hints.retain(|hint| hint == UTF16);
        return count;
    }
    let Ok(text) = str::from_utf8(source) else {
        count.encoding = "bytes".to_owned();
        return count;
    };
    let hints = language.iter().flat_map(|language| &language.hints);
    let hints = hints.filter(|hint| hint.condition.is_in(source));
    count.hints.extend(hints.map(|hint| hint.say.clone()));
    let Some((language, page)) = language.map(|it| &it.name).zip(page) else {
        return count;
    };
    let page = page.or_sibling_for(text);
    match size_in(page, text) {
        // In ASCII the count is the same either way.
        Ok(_) if text.is_ascii() && page.is_unchecked() => {}
        Err(_) if text.is_ascii() => {}
        Err(misfit) => {
            let hint = format!("counted as UTF-8, not in {language}'s code page: {misfit}");
            count.hints.insert(0, hint);
        }
        // An escape can cost more than UTF-8 does.
        Ok(size) if size > count.bytes => {}
        Ok(size) => {
            count.bytes = size;
            count.encoding = page.name().to_owned();
            if page.is_unchecked() {
                let hint = "unchecked count: a byte a character, as the judge has no table of";
                count.hints.push(format!("{hint} {language}'s code page"));
            }
        }
    }
    count
}

/// The size of a text in a code page, or why it cannot be written there.
fn size_in(page: CodePage, text: &str) -> Result<u64, String> {
    let size = if !page.is_unchecked() {
        page.encode(text).map(|bytes| bytes.len())
    } else if text.chars().collect::<HashSet<_>>().len() > 256 {
        return Err("it has over 256 different characters".to_owned());
    } else {
        text.find('\u{feff}').map_or(Ok(text.chars().count()), Err)
    };
    (size.map(|size| size as u64)).map_err(|offset| off_the_page(text, offset))
}

/// Names the character at an offset, and its place.
fn off_the_page(text: &str, offset: usize) -> String {
    let (before, rest) = text.split_at(offset);
    let shown = match rest.chars().next().unwrap_or_default() {
        c if visible::shows(c) => format!("`{c}` (U+{:04X})", u32::from(c)),
        c => visible::line(c.to_string()),
    };
    format!("{shown} at {} is not on it", place_after(before.as_bytes()))
}

/// What an editor adds unasked.
fn savings(source: &[u8]) -> Vec<String> {
    if source.starts_with(b"\xff\xfe") || source.starts_with(b"\xfe\xff") {
        return vec![UTF16.to_owned()];
    }
    let mut hints = Vec::new();
    if source.starts_with(BOM) {
        hints.push("the byte order mark costs 3 bytes".to_owned());
    }
    let line_ends = source.iter().rev().take_while(|b| b"\r\n".contains(b));
    let (body, tail) = source.split_at(source.len() - line_ends.count());
    let returns = memchr::memmem::find_iter(body, b"\r\n").count();
    if returns > 0 {
        let cost = counted(returns, "byte");
        hints.push(format!("CRLF line ends cost {cost} more than LF"));
    }
    let cost = counted(tail.len(), "byte");
    match tail {
        b"" => {}
        b"\n" | b"\r" | b"\r\n" => hints.push(format!("the final newline costs {cost}")),
        _ => hints.push(format!("the final newlines cost {cost}")),
    }
    hints
}
