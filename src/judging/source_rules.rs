//! Holds a submission to a challenge's rules on its source: languages, forbidden text and quines.

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use regex::Regex;

use crate::amount::place_after;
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
    let found: Result<_> = names.iter().map(|it| config.languages.find(it)).collect();
    (found.map(Some)).with_context(|| format!("{place}: `languages`"))
}

pub fn ensure_allowed(language: &Language, allowed: Option<Vec<&Language>>) -> Result<()> {
    if let Some(allowed) = allowed.filter(|all| all.iter().all(|it| it.id != language.id)) {
        let (name, names) = (&language.name, allowed.iter().map(|it| &it.name).join(", "));
        bail!("{name} is not among this challenge's `languages`: {names}");
    }
    Ok(())
}

/// The first rule that a submission breaks before it is run.
pub fn breach(rules: &Rules, submission: &Submission) -> Option<Rejection> {
    let forbidden = (rules.forbid.as_ref()).and_then(|regex| forbidden(regex, submission));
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

fn forbidden(regex: &Regex, submission: &Submission) -> Option<Rejection> {
    let source = submission.language.to_utf8(&submission.source);
    let (source, sidecar) = (String::from_utf8_lossy(&source), &submission.sidecar);
    let (flags, types) = (sidecar.flags.join(" "), sidecar.types.join(" "));
    let function = sidecar.function_name().unwrap_or_default();
    let extras = [
        ("header", sidecar.header.as_deref().unwrap_or_default()),
        ("footer", sidecar.footer.as_deref().unwrap_or_default()),
        ("flags", &flags),
        ("types", &types),
        ("function's name", function),
    ];
    let extras = extras.into_iter().filter(|(_, text)| !text.is_empty());
    let mut parts = [("source", &*source)].into_iter().chain(extras);
    parts.find_map(|(name, text)| {
        let found = regex.find(text)?;
        let place = place_after(&text.as_bytes()[..found.start()]);
        let found = excerpt(found.as_str(), 40);
        let message = format!("`{found}` is forbidden, at {place} of the {name}");
        Some(Rejection::new("source.forbidden", message))
    })
}

fn no_quine(submission: &Submission) -> Option<String> {
    let (source, sidecar) = (&submission.source, &submission.sidecar);
    let cause = match str::from_utf8(source) {
        Err(_) => "a quine must be saved as UTF-8",
        Ok("") => "an empty program is no quine",
        Ok(_) if sidecar.assemble(source) != *source || !sidecar.flags.is_empty() => {
            "a quine has no header, footer or flags, since it would not print them"
        }
        Ok(text) => {
            let mark =
                (submission.language.open_file_marks.iter()).find(|it| text.contains(*it))?;
            &format!("a quine may not read its own file, which `{mark}` leaves open for it")
        }
    };
    Some(cause.to_owned())
}
