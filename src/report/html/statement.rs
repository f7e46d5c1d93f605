//! Turns a challenge's Markdown into markup that can run nothing and load nothing.

use std::fmt::Write;

use pulldown_cmark::{
    Alignment, CodeBlockKind, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd, html,
};

use super::escape::{defuse, is_web_address};
use crate::visible::shows;

/// The most characters that are read, even of a saved report that was edited.
const LONGEST: usize = 20_001;
/// About how many bytes of Markdown are on view before the rest is folded away.
const LEAD: usize = 300;
/// The only HTML that is not shown as text. Posts use these where Markdown has no spelling.
const HARMLESS: [&str; 9] = [
    "<br>", "<br/>", "<br />", "<sub>", "</sub>", "<sup>", "</sup>", "<kbd>", "</kbd>",
];

#[derive(Default, serde::Serialize)]
pub struct Statement {
    /// The text of a top-level heading that it opens with, which is then in neither part.
    pub heading: Option<String>,
    pub lead: String,
    pub rest: String,
}

pub fn render(markdown: &str) -> Statement {
    let markdown: String = markdown.chars().take(LONGEST).collect();
    let markdown = markdown.replace("\r\n", "\n");
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    let mut statement = Statement::default();
    let (mut block, mut depth, mut is_folded) = (Vec::new(), 0, false);
    for (event, range) in Parser::new_ext(&markdown, options).into_offset_iter() {
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
        let is_heading = matches!(event, Event::End(TagEnd::Heading(_)));
        let is_title = event == Event::End(TagEnd::Heading(HeadingLevel::H1));
        block.push(event);
        if depth > 0 {
            continue;
        }
        let block = std::mem::take(&mut block);
        if is_title && statement.heading.is_none() && statement.lead.is_empty() {
            statement.heading = Some(block.iter().filter_map(text_of).collect());
        } else if is_folded {
            statement.rest += &markup(block);
        } else {
            statement.lead += &markup(block);
            // A heading, or a paragraph that ends in a colon, belongs with what follows it.
            let leads_on = is_heading || markdown[..range.end].trim_end().ends_with(':');
            is_folded = !leads_on && range.end >= LEAD && markdown.len() - range.end >= LEAD;
        }
    }
    statement
}

fn text_of<'a>(event: &'a Event) -> Option<&'a str> {
    match event {
        Event::Text(text) | Event::Code(text) => Some(text),
        _ => None,
    }
}

fn markup(block: Vec<Event>) -> String {
    // For each link or image that is open, whether it became a link.
    let mut links = Vec::new();
    let is_comment = |text: &str| text.trim().starts_with("<!--") && text.trim().ends_with("-->");
    let inert = block.into_iter().filter_map(|event| {
        Some(match event {
            Event::InlineHtml(tag) if HARMLESS.contains(&&*tag) => Event::InlineHtml(tag),
            Event::Html(text) | Event::InlineHtml(text) if is_comment(&text) => return None,
            Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
            Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
            Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
            // An image would be loaded, so it becomes a link to itself.
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                let is_link = is_web_address(&dest_url) && !links.contains(&true);
                links.push(is_link);
                is_link.then_some(Event::Start(Tag::Link {
                    link_type: LinkType::Inline,
                    dest_url,
                    title: "".into(),
                    id: "".into(),
                }))?
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                links.pop()?.then_some(Event::End(TagEnd::Link))?
            }
            // The page's own headings stay above a statement's.
            Event::Start(Tag::Heading { .. }) => Event::Html("<h4>".into()),
            Event::End(TagEnd::Heading(_)) => Event::Html("</h4>".into()),
            // A code block's language would become a class, and a column's alignment a style.
            Event::Start(Tag::CodeBlock(_)) => {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Indented))
            }
            Event::Start(Tag::Table(columns)) => {
                Event::Start(Tag::Table(vec![Alignment::None; columns.len()]))
            }
            other => other,
        })
    });
    let mut written = String::new();
    html::push_html(&mut written, inert);
    // As an entity, a control character cannot drive the terminal that a page is printed to.
    let mut out = String::new();
    for c in defuse(&written).chars() {
        match shows(c) || matches!(c, '\n' | '\t') {
            true => out.push(c),
            false => _ = write!(out, "&#{};", u32::from(c)),
        }
    }
    out
}

#[cfg(test)]
mod tests {
    use super::render;

    #[test]
    fn nothing_in_a_statement_runs_or_loads() {
        for (markdown, expected) in [
            ("<script>x()</script>", "&lt;script&gt;x()&lt;/script&gt;"),
            ("a <b onclick=x>", "a &lt;b onclick=x&gt;"),
            ("[a](javascript:x) [b](JAVA&#9;SCRIPT:x)", "a b"),
            ("[a](data:text/html,x) [b](//x.org) [c](#top)", "a b c"),
            ("![a](a.png) <!-- note -->2<sup>n</sup>", "a 2<sup>n</sup>"),
            (
                "![a](https://x.org/a\"b)",
                "<a href=\"https://x.org/a%22b\">a</a>",
            ),
            ("::a ##[b]\x1b", ":&#58;a ##&#91;b]&#27;"),
        ] {
            assert_eq!(render(markdown).lead, format!("<p>{expected}</p>\n"));
        }
    }

    #[test]
    fn a_long_statement_is_folded_after_a_whole_thought() {
        let words = "word ".repeat(70);
        let statement = render(&format!(
            "# A `b`\n\n{words}so:\n\n- one\n\n## More\n\n{words}"
        ));
        assert_eq!(statement.heading.as_deref(), Some("A b"));
        assert!(statement.lead.ends_with("<li>one</li>\n</ul>\n"));
        assert!(statement.rest.starts_with("<h4>More</h4>"));
    }
}
