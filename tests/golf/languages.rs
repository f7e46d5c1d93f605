//! The sample answers under `languages/`, really run inside the sandbox, as its README describes.
//!
//! A test fails if one of its languages is missing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs, thread};

use golf_judge::language::{Language, Languages};
use serde::Deserialize;
use serde_json::Value;
use toml::{Table, toml};

use crate::common::{Folder, PROJECT};

/// The languages that take no more than Rust, cc, Python 3, Perl and Bash.
const BASIC: [&str; 7] = ["bash", "brainfuck", "c", "perl", "python3", "rust", "sed"];

const CHALLENGE: &str = "challenge.toml";

#[derive(Deserialize)]
#[serde(untagged)]
enum Source {
    Text(String),
    Bytes(Vec<u8>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sample {
    source: Source,
    input: Option<String>,
    args: Option<Vec<String>>,
    output: Option<String>,
    cases: Option<String>,
    #[serde(default)]
    sidecar: Table,
    #[serde(default)]
    challenge: Table,
    verdict: Option<String>,
    #[serde(default)]
    report: BTreeMap<String, Value>,
}

impl Sample {
    /// Judges it beside its cases, as a golfer would, and says what is not as it should be.
    fn fault(self, id: &str) -> Option<String> {
        let folder = Folder::new();
        let mut challenge = toml! { memory_limit = 256 time_limit = 20 };
        challenge.extend(usual_challenge(id));
        challenge.extend(self.challenge);
        if let Some(cases) = self.cases {
            assert!(self.input.is_none() && self.args.is_none() && self.output.is_none());
            folder.write("cases.txt", cases);
        } else {
            let input = self.input.unwrap_or("1\n".to_owned());
            let args = self.args.unwrap_or_default();
            let output = self.output.unwrap_or("42".to_owned());
            challenge.extend(toml! { case = [{ input = input, args = args, output = output }] });
        }
        folder.write(CHALLENGE, challenge.to_string());
        folder.write("a.txt.toml", self.sidecar.to_string());
        match self.source {
            Source::Text(text) => folder.write("a.txt", text),
            Source::Bytes(bytes) => folder.write("a.txt", bytes),
        };
        if let Some(config) = config() {
            folder.write("judge.toml", config);
        }

        let entry = folder.entry(&["a.txt", "--lang", id]);
        let mut wanted = self.report;
        let verdict = self.verdict.unwrap_or("pass".to_owned());
        wanted.insert("/verdict".to_owned(), verdict.into());
        let is_unmet = |(pointer, value): &(String, Value)| entry.pointer(pointer) != Some(value);
        let (pointer, value) = wanted.into_iter().find(is_unmet)?;
        let found = entry.pointer(&pointer).unwrap_or(&Value::Null);
        Some(format!(
            "{pointer} is {found}, not {value}\n  {} {}",
            entry["message"], entry["cases"]
        ))
    }
}

/// The `judge.toml` that names the checkouts on this machine, if there is one.
fn config() -> Option<String> {
    Some(fs::read_to_string(env::var_os("SAMPLES_CONFIG")?).unwrap())
}

fn samples_folder(id: &str) -> PathBuf {
    Path::new(PROJECT).join(format!("languages/{id}/samples"))
}

/// The keys of `challenge.toml` that hold for all of a language's samples.
fn usual_challenge(id: &str) -> Table {
    let text = fs::read_to_string(samples_folder(id).join(CHALLENGE));
    text.unwrap_or_default().parse().unwrap()
}

/// A language's samples, each with a name such as `perl/programs/takes_a_flag`.
fn samples(id: &str) -> Vec<(String, Sample)> {
    let mut all = Vec::new();
    for file in fs::read_dir(samples_folder(id)).into_iter().flatten() {
        let path = file.unwrap().path();
        if path.ends_with(CHALLENGE) {
            continue;
        }
        let tables: BTreeMap<String, Sample> = toml::from_str(&fs::read_to_string(&path).unwrap())
            .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let file = path.file_stem().unwrap().display();
        all.extend((tables.into_iter()).map(|(name, it)| (format!("{id}/{file}/{name}"), it)));
    }
    all.extend(shared_samples(id));
    all
}

/// Its part of the table that all harnesses share, with names such as `perl/shared/gives_a_map`.
fn shared_samples(id: &str) -> Vec<(String, Sample)> {
    let tables: BTreeMap<String, Table> =
        toml::from_str(include_str!("../../languages/harness-samples.toml")).unwrap();
    let own = |(name, mut table): (String, Table)| {
        let mut keys = match table.remove("sources").unwrap().get(id)?.clone() {
            toml::Value::Table(keys) => keys,
            source => Table::from_iter([("source".to_owned(), source)]),
        };
        table.insert("source".to_owned(), keys.remove("source").unwrap());
        let mut sample: Sample = table.try_into().unwrap();
        sample.sidecar.extend(keys);
        Some((format!("{id}/shared/{name}"), sample))
    };
    tables.into_iter().filter_map(own).collect()
}

fn is_packaged(language: &Language) -> bool {
    let lists = [
        &language.apt,
        &language.conda,
        &language.pypi,
        &language.cargo,
    ];
    lists.iter().any(|list| !list.is_empty())
}

/// Runs the samples of these languages, or those of them that `SAMPLES` names.
fn walk(is_wanted: impl Fn(&Language) -> bool) {
    let chosen = env::var("SAMPLES").ok();
    let is_chosen = |name: &str| {
        (chosen.as_ref()).is_none_or(|all| all.split(',').any(|it| Path::new(name).starts_with(it)))
    };
    let languages = Languages::built_in();
    let all = (languages.iter().filter(|it| is_wanted(it))).flat_map(|it| samples(&it.id));
    let queue = Mutex::new(Vec::from_iter(all.filter(|(name, _)| is_chosen(name))));
    let faults = Mutex::new(Vec::new());
    let next = || queue.lock().unwrap().pop();
    let work = || {
        while let Some((name, sample)) = next() {
            let fault = sample.fault(name.split('/').next().unwrap());
            (faults.lock().unwrap()).extend(fault.map(|fault| format!("{name}: {fault}")));
        }
    };
    thread::scope(|threads| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            threads.spawn(work);
        }
    });
    let faults = faults.into_inner().unwrap();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_packaged_language_has_a_sample_that_must_pass() {
    for language in Languages::built_in().iter() {
        let must_pass = |(_, sample): &(String, Sample)| sample.verdict.is_none();
        let has_one = samples(&language.id).iter().any(must_pass);
        assert!(has_one || !is_packaged(language), "{}", language.id);
    }
}

#[test]
fn the_samples_of_the_basic_languages_get_their_verdicts() {
    walk(|language| BASIC.contains(&&*language.id));
}

#[test]
#[ignore = "needs the languages of .ci/languages"]
fn the_samples_of_the_other_languages_get_their_verdicts() {
    let config: Table = config().unwrap_or_default().parse().unwrap();
    let has_home = |id: &str| {
        config
            .get("languages")
            .is_some_and(|it| it.get(id).is_some())
    };
    walk(|it| is_packaged(it) && !BASIC.contains(&&*it.id) || has_home(&it.id));
}
