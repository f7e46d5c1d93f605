//! Turns the answer in a link into a submission: a source and the text of its sidecar.

use anyhow::Result;
use regex::regex;
use toml::Value;

use super::answer::Answer;
use super::rules::Rules;
use crate::language::{Language, Languages};
use crate::outcome::Via;
use crate::submission::sidecar::Sidecar;
use crate::text::toml_file;
use crate::visible;

/// A header or footer of more bytes is test data, and would only swell the sidecar.
const COMMENT_LIMIT: usize = 64 * 1024;

/// A submission that is ready to be written.
pub struct Imported<'a> {
    /// None if the judge does not know it.
    pub language: Option<&'a Language>,
    /// Its code is the source, and it has no arguments that are flags.
    pub answer: Answer,
    pub sidecar: String,
    pub warnings: Vec<String>,
}

impl<'a> Imported<'a> {
    /// With `keeps_driver` it is a full program, with the link's header and footer in force.
    pub fn new(mut answer: Answer, languages: &'a Languages, keeps_driver: bool) -> Result<Self> {
        let language = languages.for_site(&answer.language);
        let rules = language.map_or_else(|| Ok(Rules::default()), Rules::of)?;
        rules.undo(&mut answer);
        let takes_flags = language.is_none_or(Language::takes_flags);
        let words = answer.arguments.iter();
        let leading = words.take_while(|it| takes_flags && is_flag(it)).count();
        answer.flags.extend(answer.arguments.drain(..leading));
        answer.flags.retain(|flag| !flag.is_empty());

        let (mut sidecar, mut warnings) = (String::new(), rules.warnings(&answer.flags)?);
        let id = language.map_or(&answer.language, |language| &language.id);
        if language.is_none() {
            warnings.push(format!(
                "the language `{}` is unknown, so the file is counted as UTF-8 and cannot be run; \
                 judge.toml can add it",
                visible::excerpt(id, 60)
            ));
        }
        sidecar.extend((!id.is_empty()).then(|| line("language", id.as_str())));
        sidecar.extend((!answer.flags.is_empty()).then(|| line("flags", answer.flags.clone())));
        if keeps_driver {
            let has_other_way = language.is_some_and(|it| it.input_via != Via::Stdin);
            sidecar.extend(has_other_way.then(|| line("input_via", "stdin")));
        } else if let Some(driver) = rules.driver {
            sidecar.extend((driver.called_by(&answer)?).map(|name| line("function", name)));
        }
        let (is_named, mut comments) = (is_named_by_header(&answer), String::new());
        for (key, text) in [("header", &*answer.header), ("footer", &answer.footer)] {
            match text.len() {
                0 => {}
                _ if keeps_driver || is_named && key == "header" => sidecar += &line(key, text),
                1..=COMMENT_LIMIT => {
                    comments.extend(line(key, text).lines().map(|row| format!("# {row}\n")))
                }
                _ => answer.dropped.push("a header or footer of over 64 KiB"),
            }
        }
        if !comments.is_empty() {
            sidecar += "\n# Most likely a test driver. Uncommented, it is run and counted.\n";
            sidecar += &comments;
        }
        for what in &answer.dropped {
            warnings.push(format!("left out of the import: {what}"));
        }
        toml_file::parse::<Sidecar>("the link makes no valid sidecar", &sidecar)?;
        Ok(Self {
            language,
            answer,
            sidecar,
            warnings,
        })
    }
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

/// A line of TOML.
pub(crate) fn line(key: &str, value: impl Into<Value>) -> String {
    format!("{key} = {}\n", value.into())
}

/// A negative number is input, but Perl's -0777 is a flag.
fn is_flag(word: &str) -> bool {
    regex!(r"^-+[^-]").is_match(word) && !regex!(r"^-([1-9.]|0\.)").is_match(word)
}
