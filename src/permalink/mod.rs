//! Reads and writes the links of Try It Online and Attempt This Online, which hold a whole answer.

mod answer;
mod ato;
mod driver;
mod encoding;
mod imported;
mod post;
mod rules;
mod shown;
mod tio;

use anyhow::{Context, Result, bail};
use percent_encoding::percent_decode_str;

pub use self::answer::Answer;
pub(crate) use self::answer::{as_text, lines};
pub(crate) use self::driver::{Outcome, Wanted};
pub use self::imported::Imported;
pub(crate) use self::imported::line;
pub use self::post::Post;
pub(crate) use self::rules::Rules;
pub(crate) use self::shown::shows;
use crate::language::Language;
use crate::text::MIB;

/// The most bytes that a link may have. Any that inflates to a legal source is shorter.
pub const LINK_LIMIT: u64 = 4 * MIB;

impl Answer {
    /// Reads the first link in a text, which may be Markdown or HTML around it.
    pub fn from_link(text: &str) -> Result<Self> {
        for word in text.split(|c: char| c.is_whitespace() || "<>()[]\"'`".contains(c)) {
            let word = percent_decode_str(word).decode_utf8_lossy();
            let address = word.split_once("://").map_or(&*word, |(_, rest)| rest);
            let (host, rest) = address.split_at(address.find(['/', '#', '?']).unwrap_or(0));
            let host = host.to_lowercase();
            let rest = rest.trim_end_matches(['.', ',', ';', '!']);
            return match host.trim_start_matches("www.") {
                "tio.run" => tio::read(rest).context("cannot read the TIO link"),
                "ato.pxeger.com" | "staging.ato.pxeger.com" => {
                    ato::read(rest).context("cannot read the ATO link")
                }
                _ => continue,
            };
        }
        bail!("that is not a link to tio.run or ato.pxeger.com; put it in quotes, whole")
    }

    /// A Markdown link that opens it on a site that runs the language. ATO has the newer interpreters.
    pub fn link(mut self, language: &Language) -> Result<String> {
        let name = language.ato.first().or(language.tio.first());
        self.language = name.context("neither site runs the language")?.clone();
        let (site, url) = match language.ato[..] {
            [] => ("Try it online", tio::write(&self, language)?),
            _ => ("Attempt This Online", ato::write(&self, language)?),
        };
        Ok(format!("[{site}!]({url})"))
    }
}
