//! The flags of the commands that run submissions, and the command that repeats them for a failure.

use itertools::Itertools;

use super::subject::Setup;
use crate::outcome::{Settings, SubmissionReport};
use crate::program::SandboxMode;

#[derive(clap::Args)]
pub struct Options {
    /// The challenge [default: the folder under submissions/]
    #[arg(short, long, value_name = "NAME|DIR")]
    pub challenge: Option<String>,
    /// How many programs to run at once [default: one a core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub setup: Setup,
    /// Whether the report may become the contest's page, which lists every challenge.
    #[arg(skip)]
    pub lists_unentered: bool,
    /// Whether a contest with no entry yet has a report all the same.
    #[arg(skip)]
    pub may_be_empty: bool,
}

impl Options {
    /// The command that reproduces a submission's failure.
    pub fn again(&self, seed: u64, entry: &SubmissionReport) -> String {
        let (settings, root) = (&self.settings, self.setup.root.root.as_ref());
        // That fault lies between two cases, so neither shows it alone.
        let case = entry.failure();
        let case = case.filter(|it| it.reason.as_deref() != Some("function.mixed-output"));
        let is_flag_like = |word: &str| word.starts_with('-') && word != "-";
        let folder = if is_flag_like(&entry.path) { "./" } else { "" };
        let mut line = format!("judge run {}", quote(&format!("{folder}{}", entry.path)));
        let switches = [
            (" --trust", self.setup.root.trust),
            (" --strict", settings.strict),
            (" --any-order", settings.any_order),
            (" --sequence", settings.sequence),
            // Whoever runs this has the source, and needs the messages that quote it.
            (" --reveal", entry.source_hidden),
            (" --ignore-case", settings.ignore_case),
        ];
        line.extend(switches.iter().filter(|it| it.1).map(|it| it.0));

        let words = |words: &Vec<String>| words.iter().map(|it| quote(it)).join(" ");
        let allowed = settings.allow.iter().sorted().map(|it| it.name()).join(",");
        let range = |(first, last)| format!("{first}..{last}");
        let is_unconfined = self.setup.sandbox == SandboxMode::Off;
        let options = [
            ("-c", self.challenge.clone()),
            ("--root", text(root.map(|root| root.display()))),
            ("--lang", settings.lang.clone()),
            ("--flags", settings.flags.as_ref().map(words)),
            ("--driver", settings.driver.clone()),
            ("--tolerance", text(settings.tolerance)),
            ("--allow", (!allowed.is_empty()).then_some(allowed)),
            ("--against", settings.against.clone()),
            ("--valid", settings.valid.clone()),
            ("--repeat", text(settings.repeat)),
            ("--fuzz", text(settings.fuzz)),
            ("--inputs", settings.inputs.map(range)),
            ("--time-limit", text(settings.time_limit)),
            ("--memory-limit", text(settings.memory_limit)),
            ("--sandbox", text(is_unconfined.then_some("off"))),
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
}

fn text(value: Option<impl ToString>) -> Option<String> {
    value.map(|it| it.to_string())
}

pub fn quote(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| format!("{word:?}"), Into::into)
}

/// The glob that matches just this name.
pub fn exactly(name: &str) -> String {
    globset::escape(&name.replace('\\', "\\\\"))
}
