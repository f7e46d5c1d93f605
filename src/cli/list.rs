//! `judge list`.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use super::output::{self, Exit, TextOrJson};
use super::subject::Root;
use crate::amount::counted;
use crate::challenge::case::{Case, Chance, Expected};
use crate::challenge::{self, Challenge, Rules};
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

pub fn run(args: Args) -> Result<Exit> {
    if let Some(name) = &args.challenge {
        let challenge = load(&args.root, name)?;
        match args.format {
            TextOrJson::Text => output::print(page(&challenge))?,
            TextOrJson::Json => output::print_json(&details(&challenge))?,
        }
        return Ok(Exit::Passed);
    }

    let catalog = args.root.config()?.catalog;
    let (mut challenges, mut exit) = (Vec::new(), Exit::Passed);
    for name in catalog.names() {
        match catalog.of_contest(&name) {
            Ok(challenge) => challenges.push(challenge),
            // A JSON file that is no task may be any data.
            Err(error) if catalog.path(&name).is_some_and(|path| path.is_file()) => {
                output::warn(format_args!("{error:#}"))
            }
            Err(error) => {
                output::error(&error);
                exit = Exit::Trouble;
            }
        }
    }
    let is_listed = |challenge: &Challenge| {
        let folder = challenge
            .folder
            .as_ref()
            .and_then(|folder| folder.join(".").canonicalize().ok());
        folder.is_some() && folder == Path::new(".").canonicalize().ok()
    };
    let here = challenge::is_challenge(Path::new(".")).then(|| load(&args.root, "."));
    let here = here.and_then(|here| {
        here.map_err(|error| output::warn(format_args!("{error:#}")))
            .ok()
    });
    match args.format {
        TextOrJson::Text => {
            let row = |challenge: &Challenge| {
                vec![
                    line(&challenge.name),
                    line(&challenge.title),
                    tiers(challenge),
                    format!("checker {}", challenge.checker.kind()),
                ]
            };
            output::print(output::table(challenges.iter().map(row).collect()))?;
            if let Some(here) = &here {
                output::print(format!("\nIn this folder: {}", page(here)))?;
            }
        }
        TextOrJson::Json => {
            challenges.extend(here.filter(|_| !challenges.iter().any(is_listed)));
            output::print_json(&challenges.iter().map(outline).collect::<Vec<_>>())?
        }
    }
    Ok(exit)
}

/// Finds a challenge, and warns of what would keep it from being run.
fn load(root: &Root, name: &str) -> Result<Challenge> {
    let plan = root.plan(name, None)?;
    plan.check_outputs().unwrap_or_else(output::warn);
    Ok(plan.challenge)
}

fn required(challenge: &Challenge) -> usize {
    challenge
        .cases
        .iter()
        .filter(|case| case.tier == Tier::Required)
        .count()
}

fn tiers(challenge: &Challenge) -> String {
    match (
        required(challenge),
        challenge.cases.len() - required(challenge),
    ) {
        (required, 0) => counted(required, "case"),
        (required, stretch) => format!("{required} required cases, {stretch} stretch"),
    }
}

fn page(challenge: &Challenge) -> String {
    let statement = if challenge.statement.trim().is_empty() {
        &challenge.title
    } else {
        challenge.statement.trim_end()
    };
    let output_limit = challenge.output_cap().map_or_else(String::new, |_| {
        format!(", {} MiB of output", challenge.output_limit)
    });
    let mut facts = vec![
        vec!["checker".to_owned(), challenge.checker.kind()],
        vec![
            "limits".to_owned(),
            format!(
                "{} s of CPU time, {} MiB of memory{output_limit}",
                challenge.time_limit, challenge.memory_limit
            ),
        ],
    ];
    if let Some(puzzle) = challenge.puzzle() {
        facts.push(vec![
            "input formats".to_owned(),
            puzzle.input_names().join(", "),
        ]);
        facts.push(vec![
            "output formats".to_owned(),
            puzzle.output_names().join(", "),
        ]);
    }
    if !challenge.allow.is_empty() {
        let names = Vec::from_iter(challenge.allow.iter().map(|it| it.name()));
        facts.push(vec!["allows".to_owned(), names.join(", ")]);
    }
    facts.extend(rules(&challenge.rules));
    facts.push(vec!["cases".to_owned(), tiers(challenge)]);

    let cases = output::table(
        challenge
            .cases
            .iter()
            .map(|case| row(challenge, case))
            .collect(),
    );
    format!(
        "{}\n\n{}{cases}",
        lines(statement.replace('\t', "    ")),
        output::table(facts)
    )
}

/// A row for each of the contest's rules that a contestant would not take for granted.
fn rules(rules: &Rules) -> impl Iterator<Item = Vec<String>> {
    let rows = [
        (
            "score",
            (rules.metric == Metric::Chars).then(|| "characters".to_owned()),
        ),
        ("closes", rules.closes.map(|time| time.to_string())),
        (
            "languages",
            rules.languages.as_ref().map(|(_, names)| names.join(", ")),
        ),
        (
            "forbidden",
            rules.forbid.as_ref().map(|regex| regex.to_string()),
        ),
        (
            "exit status",
            rules.must_exit_with_zero.then(|| "must be 0".to_owned()),
        ),
    ];
    (rows.into_iter()).filter_map(|(name, value)| Some(vec![name.to_owned(), line(value?)]))
}

/// A case's name, tier and size, and its input beside its output.
fn row(challenge: &Challenge, case: &Case) -> Vec<String> {
    let size = case
        .size
        .map(|size| format!("{}={size}", challenge.size_name()));
    let tier = if case.tier == Tier::Required {
        "required"
    } else {
        "stretch"
    };
    let name = format!("  {}", line(&case.name));
    if challenge.rules.is_secret(&case.name) {
        return vec![name, tier.to_owned(), String::new(), "(secret)".to_owned()];
    }
    let input = Some(bare(&case.input)).filter(|input| !input.is_empty());
    let given = case.args.iter().map(String::as_str).chain(input);
    let given = given.collect::<Vec<_>>().join(" ");
    let input = match case.chance {
        Chance::Fixed => on_one_line(&given, 50),
        Chance::Varied => format!("like {}", on_one_line(&given, 45)),
        Chance::Random => "(by the seed)".to_owned(),
    };
    let output = match &case.expected {
        Expected::Missing => String::new(),
        Expected::Decision(true) => "→  truthy".to_owned(),
        Expected::Decision(false) => "→  falsy".to_owned(),
        Expected::Outputs(outputs) => {
            let outputs: Vec<_> = outputs
                .iter()
                .map(|output| on_one_line(bare(output), 50))
                .collect();
            format!("→  {}", outputs.join("  or  "))
        }
    };
    vec![
        name,
        tier.to_owned(),
        size.unwrap_or_default(),
        input,
        output,
    ]
}

fn on_one_line(text: &str, most: usize) -> String {
    match text {
        "" => "(empty)".to_owned(),
        _ => excerpt(text.replace('\n', " ⏎ "), most),
    }
}

/// A text without its final newline.
fn bare(text: &str) -> &str {
    text.strip_suffix('\n').unwrap_or(text)
}

fn case_details(challenge: &Challenge, case: &Case) -> Value {
    if challenge.rules.is_secret(&case.name) {
        let random = case.chance != Chance::Fixed;
        return json!({"name": case.name, "tier": case.tier, "size": null, "random": random, "input": null, "output": null});
    }
    let output = match &case.expected {
        Expected::Missing => Value::Null,
        Expected::Decision(truth) => json!(truth),
        Expected::Outputs(outputs) => json!(outputs.first()),
    };
    json!({
        "name": case.name,
        "tier": case.tier,
        "size": case.size,
        "random": case.chance != Chance::Fixed,
        "input": (case.chance != Chance::Random).then_some(&case.input),
        "output": output,
    })
}

fn outline(challenge: &Challenge) -> Value {
    json!({
        "name": challenge.name,
        "title": challenge.title,
        "checker": challenge.checker.kind(),
        "built_in": challenge.folder.is_none(),
        "required": required(challenge),
        "stretch": challenge.cases.len() - required(challenge),
    })
}

fn details(challenge: &Challenge) -> Value {
    let puzzle = challenge.puzzle();

    let mut all = outline(challenge);
    all["statement"] = json!(challenge.statement);
    all["time_limit"] = json!(challenge.time_limit);
    all["memory_limit"] = json!(challenge.memory_limit);
    all["output_limit"] = json!(challenge.output_limit);
    all["input_formats"] = json!(
        puzzle
            .map(|puzzle| puzzle.input_names())
            .unwrap_or_default()
    );
    all["output_formats"] = json!(
        puzzle
            .map(|puzzle| puzzle.output_names())
            .unwrap_or_default()
    );
    all["allow"] = json!(challenge.allow);
    all["cases"] = challenge
        .cases
        .iter()
        .map(|case| case_details(challenge, case))
        .collect();
    all
}
