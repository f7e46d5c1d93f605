//! What the commands about one challenge share: finding it, and reading its inputs.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::thread::available_parallelism;

use anyhow::{Result, anyhow, bail};
use clap::builder::RangedU64ValueParser;

use super::output;
use crate::case::{Case, Chance};
use crate::config::Config;
use crate::judging::{Plan, WITHHELD};
use crate::outcome::SEED_LIMIT;
use crate::program::{SandboxMode, Workspace};
use crate::text::toml_file::nearest;
use crate::text::{MIB, name_of, read_text};
use crate::visible::excerpt;

pub const INPUT_LIMIT: u64 = 64 * MIB;

#[derive(clap::Args)]
pub struct Root {
    /// Where challenges/ and judge.toml are [default: the nearest such folder upwards]
    #[arg(long, value_name = "DIR")]
    pub root: Option<PathBuf>,
    /// Run the challenges' own programs, and the commands in judge.toml, outside the sandbox
    #[arg(long)]
    pub trust: bool,
}

impl Root {
    pub fn config(&self) -> Result<Config> {
        let mut config = Config::load(self.root.as_deref())?;
        config.is_trusted = self.trust;
        Ok(config)
    }

    /// The plan of the challenge with this name or folder.
    pub fn plan(&self, name: &str, seed: Option<u64>, reveal: bool) -> Result<Plan> {
        let config = self.config()?;
        let challenge = config.catalog.revealing(reveal).find(name)?;
        challenge.warnings.iter().for_each(output::warn);
        let workspace = Arc::new(Workspace::new(config, SandboxMode::Auto, Vec::new()));
        Plan::new(challenge, seed.unwrap_or(0), &Default::default(), workspace)
    }
}

/// The flags of every command that judges submissions.
#[derive(clap::Args)]
pub struct Setup {
    /// The seed of the random cases [default: the contest's, or a new one]
    #[arg(long, value_name = "N", value_parser = seed_parser())]
    pub seed: Option<u64>,
    /// Whether to confine programs
    #[arg(long, default_value = "auto", value_name = "MODE")]
    pub sandbox: SandboxMode,
    #[command(flatten)]
    pub root: Root,
}

/// The case that an INPUT argument stands for: a file's text, or else one of the challenge's own
/// by name. Without a seed, that one is taken as it is written.
pub fn case_for(plan: &Plan, input: &Path, is_seeded: bool) -> Result<Case> {
    let cases = &plan.challenge.cases;
    let is_file = input == Path::new("-") || input.exists() && !input.is_dir();
    if !is_file {
        return named_case(cases, input, is_seeded);
    }
    let text = read_text(input, INPUT_LIMIT)?;
    let comparable = cases.iter().filter(|case| {
        plan.challenge.puzzle().is_none() && case.chance == Chance::Fixed && case.args.is_empty()
    });
    let alike = comparable.filter(|case| case.input.trim_end() == text.trim_end());
    let differs = |case: &Case| case.input.trim_end_matches('\n') != text.trim_end_matches('\n');
    let known = alike.min_by_key(|case| (case.input != text, differs(case)));
    Ok(known.cloned().unwrap_or_else(|| Case {
        origin: name_of(input),
        input: text,
        ..Case::default()
    }))
}

/// The failure of a challenge's own program may quote any of its cases.
pub fn discreetly<T>(result: Result<T>, plan: &Plan, reveal: bool) -> Result<T> {
    match plan.challenge.rules.has_secrets() && !reveal {
        true => result.map_err(|_| anyhow!("the challenge failed on this input; {WITHHELD}")),
        false => result,
    }
}

fn named_case(cases: &[Case], name: &Path, is_seeded: bool) -> Result<Case> {
    let shown = name_of(name);
    let Some(case) = cases.iter().find(|case| Path::new(&case.name) == name) else {
        let near = nearest(&name.to_string_lossy(), cases.iter().map(|it| &*it.name));
        let near = excerpt(near.unwrap_or_default(), 60);
        bail!(
            "{shown} is neither a file nor a case; the nearest case is `{near}`. To give the input itself, pipe it in and write -"
        );
    };
    let mut case = case.clone();
    match case.chance {
        _ if is_seeded => {}
        Chance::Random => bail!("the case {shown} is random; give its --seed"),
        _ => case.chance = Chance::Fixed,
    }
    Ok(case)
}

/// A random seed that is short enough to type. It is drawn once, however often settings are read.
pub fn drawn_seed() -> u64 {
    static RANDOM: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    RANDOM.hash_one(()) % 1_000_000_000
}

pub fn seed_parser() -> RangedU64ValueParser {
    RangedU64ValueParser::new().range(0..SEED_LIMIT)
}

pub fn cores() -> usize {
    available_parallelism().map_or(1, NonZeroUsize::get)
}
