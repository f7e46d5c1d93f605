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
    let name = part
        .strip_prefix('<')
        .map(|tag| tag.split([' ', '>']).next());
    match (name.flatten(), style) {
        (None, _) if part.contains('\n') && part.trim().is_empty() => String::new(),
        (None, _) => style.escape(&decode_html_entities(part)),
        (Some("pre"), Style::Paste) => format!("```\n{}\n```\n", code_blocks(part).join("")),
        (Some("pre"), _) => format!(
            "\n    {}\n\n",
            code_blocks(part).join("").replace('\n', "\n    ")
        ),
        (Some("table"), _) => {
            let cell = |html| style.escape(text_of(html).trim());
            let cells =
                |row| Vec::from_iter(pieces(regex!(r"(?s)<t[hd]\b.*?</t[hd]>"), row).map(cell));
            let mut rows = Vec::from_iter(pieces(regex!(r"(?s)<tr\b.*?</tr>"), part).map(cells));
            let width = rows.first().map_or(0, Vec::len);
            rows.insert(rows.len().min(1), vec!["---".to_owned(); width]);
            rows.iter()
                .map(|row| format!("| {} |\n", row.join(" | ")))
                .join("")
                + "\n"
        }
        (Some("h1" | "h2" | "h3" | "h4" | "h5" | "h6"), _) => "## ".to_owned(),
        (Some("li"), _) => "- ".to_owned(),
        (Some("sup"), _) => "^".to_owned(),
        (Some("br" | "br/" | "/li"), _) => "\n".to_owned(),
        (Some("/p" | "/h1" | "/h2" | "/h3" | "/h4" | "/h5" | "/h6" | "/ul" | "/ol"), _) => {
            "\n\n".to_owned()
        }
        (Some("img"), _) => {
            style.escape(&pieces(regex!(r#"https?://[^"\s]+"#), part).take(1).join(""))
        }
        _ => String::new(),
    }
}

fn pieces<'a>(pattern: &'static Regex, html: &'a str) -> impl Iterator<Item = &'a str> {
    pattern.find_iter(html).map(|piece| piece.as_str())
}

fn text_of(html: &str) -> String {
    decode_html_entities(&regex!("<[^>]*>").replace_all(html, "")).into()
}
