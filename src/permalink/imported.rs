//! Turns the answer in a link into a submission: a source and the text of its sidecar.

use std::mem;

use anyhow::Result;
use regex::regex;
use toml::Value;

use super::answer::Answer;
use super::rules::Rules;
use crate::case::Case;
use crate::language::{Language, Languages};
use crate::outcome::Via;
use crate::submission::sidecar::Sidecar;
use crate::text::toml_file;
use crate::visible;

/// A header or footer of more bytes is test data, and would only swell the sidecar.
const COMMENT_LIMIT: usize = 64 * 1024;

/// A submission that is ready to be written.
#[derive(Clone, Debug)]
pub struct Imported<'a> {
    /// None if the judge does not know it.
    pub language: Option<&'a Language>,
    pub source: Vec<u8>,
    pub sidecar: String,
    pub warnings: Vec<String>,
}

impl<'a> Imported<'a> {
    /// As a full program, with the link's header and footer in force. It gives back the input and the
    /// arguments with which the link runs that program.
    pub(crate) fn with_driver(
        mut answer: Answer,
        languages: &'a Languages,
    ) -> Result<(Self, Case)> {
        let language = settle_language(&mut answer, languages)?;
        let leading = leading_flags(&answer, language).count();
        let given = Case {
            input: mem::take(&mut answer.input),
            args: answer.arguments.split_off(leading),
            ..Case::default()
        };
        let mut keys = String::new();
        if language.is_some_and(|language| language.input_via != Via::Stdin) {
            keys += &line("input_via", "stdin");
        }
        for (key, text) in [
            ("header", &mut answer.header),
            ("footer", &mut answer.footer),
        ] {
            if !text.is_empty() {
                keys += &line(key, mem::take(text));
            }
        }
        // Without a header or a footer, the answer names no function.
        let mut imported = Self::in_language(answer, language)?;
        imported.sidecar += &keys;
        Ok((imported, given))
    }

    pub fn new(mut answer: Answer, languages: &'a Languages) -> Result<Self> {
        let language = settle_language(&mut answer, languages)?;
        Self::in_language(answer, language)
    }

    fn in_language(mut answer: Answer, language: Option<&'a Language>) -> Result<Self> {
        let mut warnings = Vec::new();
        let mut sidecar = String::new();
        let id = language.map_or(&answer.language, |language| &language.id);
        if language.is_none() {
            warnings.push(format!(
                "the language `{}` is unknown, so the file is counted as UTF-8 and cannot be run; \
                 judge.toml can add it",
                visible::excerpt(id, 60)
            ));
        }
        if !id.is_empty() {
            sidecar += &line("language", id.as_str());
        }
        let flags = flags(&answer, language);
        let rules = language.map_or_else(|| Ok(Rules::default()), Rules::of)?;
        warnings.extend(rules.warnings(&flags)?);
        if !flags.is_empty() {
            sidecar += &line("flags", flags);
        }
        if let Some(driver) = rules.driver
            && let Some(name) = driver.called_by(&answer)?
        {
            sidecar += &line("function", name);
        }
        if is_named_by_header(&answer) {
            sidecar += &line("header", mem::take(&mut answer.header));
        }
        let mut dropped = answer.dropped;
        let mut driver = String::new();
        for (key, text) in [("header", answer.header), ("footer", answer.footer)] {
            if text.len() > COMMENT_LIMIT {
                dropped.push("a header or footer of over 64 KiB");
            } else if !text.is_empty() {
                driver.extend(line(key, text).lines().map(|row| format!("# {row}\n")));
            }
        }
        if !driver.is_empty() {
            sidecar += "\n# Most likely a test driver. Uncommented, it is run and counted.\n";
            sidecar += &driver;
        }
        for what in dropped {
            warnings.push(format!("left out of the import: {what}"));
        }
        toml_file::parse::<Sidecar>("the link makes no valid sidecar", &sidecar)?;
        Ok(Self {
            language,
            source: answer.code,
            sidecar,
            warnings,
        })
    }
}

/// The link's language. What only its site needs is taken out of the answer.
fn settle_language<'a>(
    answer: &mut Answer,
    languages: &'a Languages,
) -> Result<Option<&'a Language>> {
    let language = languages.for_site(&answer.language);
    if let Some(language) = language {
        Rules::of(language)?.undo(answer);
    }
    Ok(language)
}

/// Whether the header only gives the code a name, such as `f=`, by which the code calls itself.
fn is_named_by_header(answer: &Answer) -> bool {
    let Some(found) = regex!(r"\A\s*(\w+) ?= ?\\?\s*\z").captures(&answer.header) else {
        return false;
    };
    let code = String::from_utf8_lossy(&answer.code);
    let words = regex!(r#"([A-Za-z_]\w*)([(\["']?)"#).captures_iter(&code);
    let uses = Vec::from_iter(words.filter(|word| word[1] == found[1]));
    // A name that also stands alone is a parameter, or is assigned to.
    uses.iter().all(|word| !word[2].is_empty()) && uses.iter().any(|word| "([".contains(&word[2]))
}

fn line(key: &str, value: impl Into<Value>) -> String {
    format!("{key} = {}\n", value.into())
}

/// The link's flags, and then its leading arguments that look like flags.
fn flags(answer: &Answer, language: Option<&Language>) -> Vec<String> {
    let all = answer.flags.iter().chain(leading_flags(answer, language));
    all.filter(|flag| !flag.is_empty()).cloned().collect()
}

fn leading_flags<'a>(
    answer: &'a Answer,
    language: Option<&'a Language>,
) -> impl Iterator<Item = &'a String> {
    let is_flag = move |word: &&String| {
        // A negative number is input, but Perl's -0777 is a flag.
        let numeric = matches!(
            word.as_bytes(),
            [b'-', b'1'..=b'9' | b'.', ..] | [b'-', b'0', b'.', ..]
        );
        let dashed = word.starts_with('-') && !word.trim_start_matches('-').is_empty();
        dashed && !numeric && language.is_none_or(Language::takes_flags)
    };
    answer.arguments.iter().take_while(is_flag)
}
