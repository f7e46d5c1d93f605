//! Reads a post on Code Golf Stack Exchange through the site's public API.

mod api;
mod html;

use anyhow::{Context, Result, bail};
use html_escape::decode_html_entities;
use regex::regex;
use serde::Deserialize;

pub use html::{Style, code_blocks, to_text};

/// Which post an address leads to.
#[derive(Clone, Copy)]
pub enum Address {
    Question(u64),
    Answer(u64),
}

/// A question or an answer. Its texts are HTML.
#[derive(Deserialize)]
pub struct Post {
    pub body: String,
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(default)]
    pub title: String,
    question_id: Option<u64>,
    answer_id: Option<u64>,
    content_license: Option<String>,
    #[serde(default)]
    owner: serde_json::Value,
}

impl Address {
    /// The post at an address, if that is all there is to the text.
    pub fn parse(text: &str) -> Option<Self> {
        let form = regex!(
            r"(?xi) ^ (https?://)? codegolf\.stackexchange\.com/ (?<kind>questions|q|a) / (?<id>[0-9]+)
                (/[^/?\#\s]* (/(?<in_path>[0-9]+))? /?)? (\?[^\#\s]*)? (\#(answer-)?(?<anchor>[0-9]+) | \#\S*)? $"
        );
        let found = form.captures(text.trim())?;
        let number = |name| found.name(name)?.as_str().parse().ok();
        match number("in_path").or(number("anchor")) {
            _ if found["kind"].eq_ignore_ascii_case("a") => number("id").map(Self::Answer),
            Some(answer) => Some(Self::Answer(answer)),
            None => number("id").map(Self::Question),
        }
    }

    /// The question, or the one that an answer is to. `warnings` gains what the site asks of its users.
    pub fn question(self, warnings: &mut Vec<String>) -> Result<Post> {
        let id = match self {
            Self::Question(id) => Some(id),
            Self::Answer(_) => self.answer(warnings)?.question_id,
        };
        let id = id.context("the site named no question")?;
        api::get("question", id, warnings)
    }

    pub fn answer(self, warnings: &mut Vec<String>) -> Result<Post> {
        match self {
            Self::Answer(id) => api::get("answer", id, warnings),
            Self::Question(_) => bail!("that is a question; use the link under an answer's Share"),
        }
    }
}

impl Post {
    /// Its address, its author and its licence.
    pub fn credit(&self) -> String {
        let question = ("q", self.question_id.unwrap_or_default());
        let (kind, id) = self.answer_id.map_or(question, |id| ("a", id));
        let author = decode_html_entities(self.owner["display_name"].as_str().unwrap_or("a user"));
        let licence = self.content_license.as_deref().unwrap_or("CC BY-SA");
        format!("From https://codegolf.stackexchange.com/{kind}/{id} by {author}, under {licence}.")
    }
}
