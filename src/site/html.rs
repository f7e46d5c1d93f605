//! Turns a post's HTML, in which the site has escaped every `<` of the text, into lines.

use html_escape::decode_html_entities;
use itertools::Itertools;
use regex::{Regex, regex};

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// As a reader would copy it, with fences around its code blocks.
    Paste,
    /// Markdown, in which none of the post's text can be taken for markup.
    Markdown,
}

impl Style {
    /// A text that has no markup, in this style.
    pub fn escape(self, text: &str) -> String {
        match self {
            Self::Paste => text.to_owned(),
            Self::Markdown => regex!(r"[\\`*_<\[\]&#|~]").replace_all(text, r"\$0").into(),
        }
    }
}

/// The texts of the code blocks, without the newline that ends each.
pub fn code_blocks(html: &str) -> impl Iterator<Item = String> {
    regex!(r"(?s)<pre\b.*?</pre>").find_iter(html).map(|block| {
        let text = text_of(block.as_str()).replace("\r\n", "\n");
        text.strip_suffix('\n').unwrap_or(&text).to_owned()
    })
}

pub fn to_text(html: &str, style: Style) -> String {
    let parts = regex!(r"(?s)<pre\b.*?</pre>|<table\b.*?</table>|<br */?>\n?|<[^>]*>|[^<]+")
        .find_iter(html);
    let text: String = parts.map(|part| convert(part.as_str(), style)).collect();
    text.trim_matches('\n').to_owned() + "\n"
}

fn convert(part: &str, style: Style) -> String {
    let tag = part.strip_prefix('<');
    let Some(name) = tag.and_then(|tag| tag.split([' ', '>']).next()) else {
        let is_between_blocks = part.contains('\n') && part.trim().is_empty();
        let text = if is_between_blocks { "" } else { part };
        return style.escape(&decode_html_entities(text));
    };
    let code = || code_blocks(part).join("");
    match name {
        "pre" if style == Style::Paste => format!("```\n{}\n```\n", code()),
        "pre" => format!("\n    {}\n\n", code().replace('\n', "\n    ")),
        "table" => table(part, style),
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => "## ".to_owned(),
        "li" => "- ".to_owned(),
        "sup" => "^".to_owned(),
        "br" | "br/" | "/li" => "\n".to_owned(),
        "/p" | "/h1" | "/h2" | "/h3" | "/h4" | "/h5" | "/h6" | "/ul" | "/ol" => "\n\n".to_owned(),
        "img" => style.escape(&pieces(regex!(r#"https?://[^"\s]+"#), part).take(1).join("")),
        _ => String::new(),
    }
}

fn table(html: &str, style: Style) -> String {
    let cell = |html| style.escape(text_of(html).trim());
    let cells = |row| Vec::from_iter(pieces(regex!(r"(?s)<t[hd]\b.*?</t[hd]>"), row).map(cell));
    let mut rows = Vec::from_iter(pieces(regex!(r"(?s)<tr\b.*?</tr>"), html).map(cells));
    let width = rows.first().map_or(0, Vec::len);
    rows.insert(rows.len().min(1), vec!["---".to_owned(); width]);
    String::from_iter(rows.iter().map(|row| format!("| {} |\n", row.join(" | ")))) + "\n"
}

fn pieces<'a>(pattern: &'static Regex, html: &'a str) -> impl Iterator<Item = &'a str> {
    pattern.find_iter(html).map(|piece| piece.as_str())
}

fn text_of(html: &str) -> String {
    decode_html_entities(&regex!("<[^>]*>").replace_all(html, "")).into()
}
