//! Holds a submission to a challenge's rules on its source: languages, forbidden text and quines.

use anyhow::{Context, Result, ensure};
use regex::Regex;

use crate::challenge::Rules;
use crate::config::Config;
use crate::language::Language;
use crate::outcome::{CaseReport, Verdict};
use crate::reference::Rejection;
use crate::submission::Submission;
use crate::visible::excerpt;

pub const QUINE: &str = "source.quine";

/// The languages that a challenge takes, if it names any. An error is the challenge's fault.
pub fn languages<'a>(rules: &Rules, config: &'a Config) -> Result<Option<Vec<&'a Language>>> {
    let Some((place, names)) = &rules.languages else {
        return Ok(None);
    };
    let found = names.iter().map(|name| config.languages.find(name));
    found
        .collect::<Result<_>>()
        .map(Some)
        .with_context(|| format!("{place}: `languages`"))
}

pub fn ensure_allowed(language: &Language, allowed: Option<Vec<&Language>>) -> Result<()> {
    let Some(allowed) = allowed else {
        return Ok(());
    };
    let names = Vec::from_iter(allowed.iter().map(|language| &*language.name));
    ensure!(
        allowed.iter().any(|allowed| allowed.id == language.id),
        "{} is not among this challenge's `languages`: {}",
        language.name,
        names.join(", ")
    );
    Ok(())
}

/// The first rule that a submission breaks before it is run.
pub fn breach(rules: &Rules, submission: &Submission) -> Option<Rejection> {
    let forbidden = rules
        .forbid
        .as_ref()
        .and_then(|regex| forbidden(regex, submission));
    forbidden.or_else(|| {
        let cause = no_quine(submission).filter(|_| rules.quine)?;
        Some(Rejection::new(QUINE, cause))
    })
}

/// A breach is reported as a case, since a case is what has a reason code.
pub fn as_case(breach: Rejection) -> CaseReport {
    CaseReport {
        name: "source".to_owned(),
        verdict: Verdict::Wrong,
        reason: Some(breach.reason.to_owned()),
        message: Some(breach.message),
        ..CaseReport::default()
    }
}

fn forbidden(
    regex: &Regex,
    Submission {
        source, sidecar, ..
    }: &Submission,
) -> Option<Rejection> {
    let (source, flags) = (String::from_utf8_lossy(source), sidecar.flags.join(" "));
    let types = sidecar.types.join(" ");
    let extras = [
        ("header", sidecar.header.as_deref().unwrap_or_default()),
        ("footer", sidecar.footer.as_deref().unwrap_or_default()),
        ("flags", &flags),
        ("types", &types),
        (
            "function's name",
            sidecar.function_name().unwrap_or_default(),
        ),
    ];
    let extras = extras.into_iter().filter(|(_, text)| !text.is_empty());
    let mut parts = [("source", &*source)].into_iter().chain(extras);
    parts.find_map(|(name, text)| {
        let found = regex.find(text)?;
        let before = &text[..found.start()];
        let line = 1 + before.matches('\n').count();
        let column = 1 + before.chars().rev().take_while(|&c| c != '\n').count();
        let message = format!(
            "`{}` is forbidden, at line {line}, column {column} of the {name}",
            excerpt(found.as_str(), 40)
        );
        Some(Rejection::new("source.forbidden", message))
    })
}

fn no_quine(submission: &Submission) -> Option<String> {
    let (source, sidecar) = (&submission.source, &submission.sidecar);
    let Ok(text) = str::from_utf8(source) else {
        return Some("a quine must be saved as UTF-8".to_owned());
    };
    if text.is_empty() {
        return Some("an empty program is no quine".to_owned());
    }
    if sidecar.assemble(source) != *source || !sidecar.flags.is_empty() {
        return Some(
            "a quine has no header, footer or flags, since it would not print them".to_owned(),
        );
    }
    let mut marks = submission.language.open_file_marks.iter();
    let mark = marks.find(|mark| text.contains(*mark))?;
    Some(format!(
        "a quine may not read its own file, which `{mark}` leaves open for it"
    ))
}
