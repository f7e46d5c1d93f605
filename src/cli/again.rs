//! The command that reproduces a failure.

use std::path::Path;

use crate::outcome::{Settings, SubmissionReport};
use crate::program::SandboxMode;

/// The flags of a run that its settings do not record.
pub struct Flags<'a> {
    pub challenge: Option<&'a str>,
    pub root: Option<&'a Path>,
    pub sandbox: SandboxMode,
    pub trust: bool,
}

pub fn command(flags: &Flags, settings: &Settings, seed: u64, entry: &SubmissionReport) -> String {
    // That fault lies between two cases, so neither shows it alone.
    let case = entry
        .failure()
        .filter(|case| case.reason.as_deref() != Some("function.mixed-output"));
    let is_flag_like = |word: &str| word.starts_with('-') && word != "-";
    let folder = if is_flag_like(&entry.path) { "./" } else { "" };
    let mut line = format!("judge run {}", quote(&format!("{folder}{}", entry.path)));
    let switches = [
        (" --trust", flags.trust),
        (" --strict", settings.strict),
        (" --any-order", settings.any_order),
        (" --sequence", settings.sequence),
        // Whoever runs this has the source, and needs the messages that quote it.
        (" --reveal", entry.source_hidden),
        (" --ignore-case", settings.ignore_case),
    ];
    line.extend(switches.iter().filter(|it| it.1).map(|it| it.0));

    let words = |words: &Vec<String>| Vec::from_iter(words.iter().map(|it| quote(it))).join(" ");
    let allowed = Vec::from_iter(settings.allow.iter().map(|it| it.name()));
    let is_unconfined = flags.sandbox == SandboxMode::Off;
    let options = [
        ("-c", flags.challenge.map(str::to_owned)),
        ("--root", flags.root.map(|root| root.display().to_string())),
        ("--lang", settings.lang.clone()),
        ("--flags", settings.flags.as_ref().map(words)),
        ("--driver", settings.driver.clone()),
        ("--tolerance", settings.tolerance.map(|n| n.to_string())),
        ("--allow", (!allowed.is_empty()).then(|| allowed.join(","))),
        ("--against", settings.against.clone()),
        ("--valid", settings.valid.clone()),
        ("--repeat", settings.repeat.map(|n| n.to_string())),
        ("--fuzz", settings.fuzz.map(|n| n.to_string())),
        (
            "--inputs",
            settings.inputs.map(|(a, b)| format!("{a}..{b}")),
        ),
        ("--time-limit", settings.time_limit.map(|n| n.to_string())),
        (
            "--memory-limit",
            settings.memory_limit.map(|n| n.to_string()),
        ),
        ("--sandbox", is_unconfined.then(|| "off".to_owned())),
        ("--seed", Some(seed.to_string())),
        ("--case", case.map(|case| exactly(&case.name))),
    ];
    for (flag, value) in options {
        let Some(value) = value else { continue };
        let joint = if is_flag_like(&value) { "=" } else { " " };
        line += &format!(" {flag}{joint}{}", quote(&value));
    }
    line
}

pub fn quote(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| format!("{word:?}"), Into::into)
}

/// The glob that matches just this name.
pub fn exactly(name: &str) -> String {
    globset::escape(&name.replace('\\', "\\\\"))
}
