//! `judge list`.

use std::path::Path;

use anyhow::Result;
use itertools::{Itertools, chain};
use serde_json::{Value, json};

use super::output::{self, TextOrJson};
use super::subject::Root;
use crate::amount::counted;
use crate::case::{Case, Chance, Expected};
use crate::challenge::{self, Challenge};
use crate::outcome::{Metric, Tier};
use crate::visible::{excerpt, line, lines};

/// Show the challenges, or one's statement, formats, inputs and expected outputs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge list
  judge list hitori
  judge list .          what was read from the cases.txt here")]
pub struct Args {
    /// A name or a folder
    challenge: Option<String>,
    /// What to print
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    root: Root,
}

pub fn run(args: Args) -> Result<()> {
    if let Some(name) = &args.challenge {
        let challenge = load(&args.root, name)?;
        return match args.format {
            TextOrJson::Text => output::print(page(&challenge)),
            TextOrJson::Json => output::print_json(&details(&challenge)),
        };
    }

    let (catalog, mut challenges) = (args.root.config()?.catalog, Vec::new());
    for name in catalog.names() {
        match catalog.of_contest(&name) {
            Ok(challenge) => challenges.push(challenge),
            // A JSON file that is no task may be any data.
            Err(error) if catalog.path(&name).is_some_and(|it| it.is_file()) => output::warn(error),
            Err(error) => output::error(error),
        }
    }
    let here = challenge::is_challenge(Path::new(".")).then(|| load(&args.root, "."));
    let here = here.and_then(|here| here.map_err(output::warn).ok());
    if let TextOrJson::Json = args.format {
        let real = |it: &Challenge| it.folder.as_ref()?.join(".").canonicalize().ok();
        challenges.extend(here.filter(|here| !challenges.iter().map(real).contains(&real(here))));
        return output::print_json(&Vec::from_iter(challenges.iter().map(outline)));
    }
    let rows = challenges.iter().map(|it| {
        let checker = format!("checker {}", it.checker_kind());
        [line(&it.name), line(&it.title), tiers(it), checker]
    });
    let here = here.map(|here| format!("\nIn this folder: {}", page(&here)));
    output::print(output::table(rows) + &here.unwrap_or_default())
}

/// Finds a challenge, and warns of what would keep it from being run.
fn load(root: &Root, name: &str) -> Result<Challenge> {
    let plan = root.plan(name, None, false)?;
    plan.challenge.notes.iter().for_each(output::warn);
    plan.check_outputs().unwrap_or_else(output::warn);
    Ok(plan.challenge)
}

/// How many cases are required, and how many are stretch ones.
fn tier_counts(challenge: &Challenge) -> [usize; 2] {
    let count = |tier| challenge.cases.iter().filter(|it| it.tier == tier).count();
    [Tier::Required, Tier::Stretch].map(count)
}

fn tiers(challenge: &Challenge) -> String {
    match tier_counts(challenge) {
        [required, 0] => counted(required, "case"),
        [required, stretch] => format!("{required} required cases, {stretch} stretch"),
    }
}

/// Each case's name, and its input beside its output.
pub fn cases(challenge: &Challenge) -> String {
    output::table(challenge.cases.iter().map(|case| row(challenge, case)))
}

fn page(challenge: &Challenge) -> String {
    let statement = match challenge.statement.trim_end() {
        "" => &challenge.title,
        statement => statement,
    };
    let statement = lines(statement.replace('\t', "    "));
    let cases = cases(challenge);
    format!("{statement}\n\n{}{cases}", output::table(facts(challenge)))
}

/// Its checker, limits and formats, and each rule that a contestant would not take for granted.
fn facts(challenge: &Challenge) -> impl Iterator<Item = [String; 2]> {
    let (rules, puzzle) = (&challenge.rules, challenge.puzzle());
    let inputs = puzzle.map(|it| it.input_names().join(", "));
    let outputs = puzzle.map(|it| it.output_names().join(", "));
    let (seconds, memory) = (challenge.time_limit, challenge.memory_limit);
    let mut limits = format!("{seconds} s of CPU time, {memory} MiB of memory");
    if challenge.output_cap().is_some() {
        limits += &format!(", {} MiB of output", challenge.output_limit);
    }
    let score = (rules.metric == Metric::Chars).then(|| "characters".to_owned());
    let facts = [
        ("checker", Some(challenge.checker_kind())),
        ("limits", Some(limits)),
        ("input formats", inputs),
        ("output formats", outputs),
        ("score", score),
        ("closes", rules.closes.map(|time| time.to_string())),
    ];
    let known = |(name, value): (&str, Option<String>)| Some((name.to_owned(), value?));
    let cases = [("cases".to_owned(), tiers(challenge))];
    let facts = facts.into_iter().filter_map(known);
    chain!(facts, challenge.stated_rules(), cases).map(|(name, value)| [name, line(value)])
}

/// A case's name, tier and size, and its input beside its output.
fn row(challenge: &Challenge, case: &Case) -> Vec<String> {
    let name = format!("  {}", line(&case.name));
    let tier = format!("{:?}", case.tier).to_lowercase();
    if challenge.rules.is_secret(&case.name) {
        return vec![name, tier, String::new(), "(secret)".to_owned()];
    }
    let size = case.size.map(|n| format!("{}={n}", challenge.size_name()));
    let given = case.shown_input();
    let input = match case.chance {
        Chance::Fixed => on_one_line(&given, 50),
        Chance::Varied => format!("like {}", on_one_line(&given, 45)),
        Chance::Random => "(by the seed)".to_owned(),
    };
    let outputs = case.shown_outputs().into_iter();
    let output = match outputs.map(|it| on_one_line(it, 50)).join("  or  ") {
        none if none.is_empty() => none,
        outputs => format!("→  {outputs}"),
    };
    vec![name, tier, size.unwrap_or_default(), input, output]
}

fn on_one_line(text: &str, most: usize) -> String {
    match text {
        "" => "(empty)".to_owned(),
        _ => excerpt(text.replace('\n', " ⏎ "), most),
    }
}

fn case_details(challenge: &Challenge, case: &Case) -> Value {
    let is_public = !challenge.rules.is_secret(&case.name);
    let output = match &case.expected {
        Expected::Decision(truth) if is_public => json!(truth),
        Expected::Outputs(outputs) if is_public => json!(outputs.first()),
        _ => Value::Null,
    };
    json!({
        "name": case.name,
        "tier": case.tier,
        "size": case.size.filter(|_| is_public),
        "random": case.chance != Chance::Fixed,
        "input": (is_public && case.chance != Chance::Random).then_some(&case.input),
        "output": output,
    })
}

fn outline(challenge: &Challenge) -> Value {
    let [required, stretch] = tier_counts(challenge);
    json!({
        "name": challenge.name,
        "title": challenge.title,
        "checker": challenge.checker_kind(),
        "built_in": challenge.folder.is_none(),
        "required": required,
        "stretch": stretch,
    })
}

fn details(challenge: &Challenge) -> Value {
    let puzzle = challenge.puzzle();
    let cases = challenge.cases.iter().map(|it| case_details(challenge, it));
    let mut all = outline(challenge);
    all["statement"] = json!(challenge.statement);
    all["time_limit"] = json!(challenge.time_limit);
    all["memory_limit"] = json!(challenge.memory_limit);
    all["output_limit"] = json!(challenge.output_limit);
    all["input_formats"] = json!(puzzle.map_or(Vec::new(), |it| it.input_names()));
    all["output_formats"] = json!(puzzle.map_or(Vec::new(), |it| it.output_names()));
    all["allow"] = json!(challenge.allow);
    all["cases"] = cases.collect();
    all
}
