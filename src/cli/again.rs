//! The command that reproduces a failure.

use std::path::Path;

use crate::outcome::{Settings, SubmissionReport};
use crate::program::SandboxMode;

/// The flags of a run that its settings do not record.
pub struct Flags<'a> {
    pub challenge: Option<&'a str>,
    pub root: Option<&'a Path>,
    pub sandbox: SandboxMode,
}

pub fn command(flags: &Flags, settings: &Settings, seed: u64, entry: &SubmissionReport) -> String {
    // That fault lies between two cases, so neither shows it alone.
    let case = entry
        .failure()
        .filter(|case| case.reason.as_deref() != Some("function.mixed-output"));
    let allowed = Vec::from_iter(settings.allow.iter().map(|it| it.name()));
    let options = [
        ("-c", flags.challenge.map(str::to_owned)),
        ("--root", flags.root.map(|root| root.display().to_string())),
        ("--lang", settings.lang.clone()),
        (
            "--flags",
            settings
                .flags
                .as_ref()
                .map(|words| Vec::from_iter(words.iter().map(|word| quote(word))).join(" ")),
        ),
        (
            "--tolerance",
            settings.tolerance.map(|given| given.to_string()),
        ),
        ("--allow", (!allowed.is_empty()).then(|| allowed.join(","))),
        ("--against", settings.against.clone()),
        ("--fuzz", settings.fuzz.map(|count| count.to_string())),
        (
            "--time-limit",
            settings.time_limit.map(|limit| limit.to_string()),
        ),
        (
            "--memory-limit",
            settings.memory_limit.map(|limit| limit.to_string()),
        ),
        (
            "--sandbox",
            (flags.sandbox == SandboxMode::Off).then(|| "off".to_owned()),
        ),
        ("--seed", Some(seed.to_string())),
        ("--case", case.map(|case| exactly(&case.name))),
    ];
    let is_flag_like = |word: &str| word.starts_with('-') && word != "-";
    let mut words = vec![
        "judge run".to_owned(),
        quote(&if is_flag_like(&entry.path) {
            format!("./{}", entry.path)
        } else {
            entry.path.clone()
        }),
    ];
    let switches = [
        ("--strict", settings.strict),
        ("--any-order", settings.any_order),
        ("--sequence", settings.sequence),
    ];
    words.extend(
        switches
            .iter()
            .filter(|(_, is_on)| *is_on)
            .map(|(flag, _)| flag.to_string()),
    );
    for (flag, value) in options {
        words.extend(value.map(|value| {
            format!(
                "{flag}{}{}",
                if is_flag_like(&value) { "=" } else { " " },
                quote(&value)
            )
        }));
    }
    words.join(" ")
}

pub fn quote(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| format!("{word:?}"), Into::into)
}

/// The glob that matches just this name.
pub fn exactly(name: &str) -> String {
    globset::escape(&name.replace('\\', "\\\\"))
}
