//! `judge run --save`: writes down a run's flags and its convention, so that a plain run repeats it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail, ensure};
use itertools::chain;
use toml::{Table, Value};
use toml_edit::{DocumentMut, Item, TableLike};

use super::output;
use super::session::{OpenSession, Scope, Witness};
use crate::case::{Case, Expected};
use crate::challenge::Challenge;
use crate::outcome::{Allowance, Report, Settings, SubmissionReport, Verdict};
use crate::submission::discovery::Entry;
use crate::submission::sidecar::Sidecar;
use crate::text::{MIB, decode, name_of, odd_encoding, read_bytes};

/// Keys and their values. A key in a table is spelt as `checker.tolerance`.
type Keys = Vec<(String, Value)>;

/// What a run found that its report does not hold.
#[derive(Default)]
struct Lesson {
    counterexample: OnceLock<Case>,
    /// Whether a written input has no output, so that a plain run would need the ungolfed version.
    needs_reference: OnceLock<bool>,
}

/// Judges the one entry, saves, and judges again if that confirmed it. A failure to save comes
/// beside the report, which still stands.
pub fn judge_and_save(
    session: &mut OpenSession,
    judge: &dyn Fn(&mut OpenSession, Witness) -> Result<Report>,
) -> Result<(Report, Result<()>)> {
    let [Entry { path, .. }] = &session.entries[..] else {
        bail!("--save takes one submission, not {}", session.entries.len());
    };
    ensure!(path != "-", "--save needs a file, not standard input");
    let file = path.file_name().unwrap_or_default();
    ensure!(
        !file.eq_ignore_ascii_case("challenge") && !file.eq_ignore_ascii_case("judge"),
        "--save: the sidecar of {} would be read as the judge's own settings; rename the source",
        name_of(path)
    );
    let lesson = Lesson::default();
    let report = judge(session, &|judged| {
        let is_bare = |case: &Case| case.expected == Expected::Missing && !case.is_made_up;
        (lesson.needs_reference).get_or_init(|| judged.plan.challenge.cases.iter().any(is_bare));
        if let Some(case) = &judged.counterexample {
            lesson.counterexample.get_or_init(|| case.clone());
        }
    })?;
    Ok(match save(&report, &session.scope, &lesson) {
        Ok(true) => (judge(session, &|_| {})?, Ok(())),
        saved => (report, saved.map(drop)),
    })
}

/// Writes the sidecar and `challenge.toml`, and says so. True if that confirmed the submission.
fn save(report: &Report, scope: &Scope, lesson: &Lesson) -> Result<bool> {
    let (settings, entry) = (&report.settings, report.submissions.first());
    // The flags themselves may be at fault, and would then spoil every later run.
    let Some(entry) = entry.filter(|it| !matches!(it.verdict, Verdict::Error | Verdict::Invalid))
    else {
        output::note("nothing was saved, since the submission was not judged");
        return Ok(false);
    };
    let pins = pins(entry, settings)?;
    let confirms = entry.verdict == Verdict::Unconfirmed && !pins.is_empty();
    let language = settings.lang.as_ref().and(entry.language.clone());
    let own = chain!(
        key("language", language),
        key("flags", settings.flags.clone()),
        key("driver", settings.driver.clone()),
        pins
    );
    let sidecar = Sidecar::path_for(entry.path.as_ref());
    let mut edits = vec![Edit::new(&sidecar, own.collect())?];

    let catalog = scope.catalog.with(settings);
    let challenge = match &scope.challenge {
        Some(named) => catalog.find(named)?,
        None => catalog.of_contest(&entry.challenge)?,
    };
    // The file's list replaces the default one, so it must name all that this run allowed.
    let allowed = Vec::from_iter(challenge.allow.iter().copied().map(Allowance::name));
    let needs_reference = lesson.needs_reference.get() == Some(&true);
    let reference = settings.against.as_ref().filter(|_| needs_reference);
    let in_file = |path: Option<&String>| path.map(|it| seen_from(&challenge, it)).transpose();
    let shared = Keys::from_iter(chain!(
        key("random.reference", in_file(reference)?),
        key("checker.kind", settings.valid.as_ref().map(|_| "valid")),
        key("checker.program", in_file(settings.valid.as_ref())?),
        key("repeat", settings.repeat.map(|times| times as i64)),
        key("counterexample", lesson.counterexample.get().map(table_of)),
        key("allow", (!settings.allow.is_empty()).then_some(allowed)),
        key("any_order", settings.any_order.then_some(true)),
        key("sequence", settings.sequence.then_some(true)),
        key("checker.ignore_case", settings.ignore_case.then_some(true)),
        key("time_limit", settings.time_limit),
        key("memory_limit", settings.memory_limit.map(|mib| mib as i64)),
        key("checker.tolerance", settings.tolerance)
    ));
    match &challenge.own_file {
        Ok(path) => edits.push(Edit::new(path.strip_prefix(".").unwrap_or(path), shared)?),
        Err(_) if shared.is_empty() => {}
        Err(why) => output::note(format_args!("not saved, since {why}:{}", listed(&shared))),
    }
    let is_needless = settings.against.is_some() && !needs_reference;
    for (is_left, why) in [
        (is_needless, "every case has its output: --against"),
        (settings.fuzz.is_some(), "it has no key: --fuzz"),
        (settings.inputs.is_some(), "it has no key: --inputs"),
        (settings.strict, "it has no key: --strict"),
    ] {
        if is_left {
            output::note(format_args!("not saved, since {why}"));
        }
    }

    edits.retain(|edit| !edit.changed.is_empty());
    if edits.is_empty() {
        output::note("there is nothing new to save");
    }
    edits.iter().try_for_each(Edit::write)?;
    Ok(confirms)
}

/// The keys that pin the convention, if it is known to fit every case.
fn pins(entry: &SubmissionReport, settings: &Settings) -> Result<Keys> {
    let why_not = match entry.verdict {
        Verdict::Unconfirmed if entry.detected.is_empty() => "it is withheld; --reveal shows it",
        Verdict::Pass | Verdict::Unconfirmed if settings.narrowed() => "some cases were left out",
        Verdict::Pass | Verdict::Unconfirmed => {
            return Ok(Vec::from_iter(entry.detected.join("\n").parse::<Table>()?));
        }
        _ => "the submission did not pass",
    };
    output::note(format!("the convention was not pinned, since {why_not}"));
    Ok(Keys::new())
}

/// A program's path as the challenge's file must give it.
fn seen_from(challenge: &Challenge, path: &str) -> Result<String> {
    let path = std::path::absolute(path)?;
    let folder = challenge.folder.as_ref().map(std::path::absolute);
    let inside = folder.and_then(|folder| path.strip_prefix(folder.ok()?).ok());
    Ok(inside.unwrap_or(&path).to_string_lossy().into_owned())
}

fn table_of(case: &Case) -> Table {
    let output = match &case.expected {
        Expected::Decision(side) => Some(side.to_string()),
        other => other.outputs().first().cloned(),
    };
    Table::from_iter(chain!(
        key("args", (!case.args.is_empty()).then(|| case.args.clone())),
        key("input", Some(case.bare_input())),
        key("output", output)
    ))
}

fn key(name: &str, value: Option<impl Into<Value>>) -> Option<(String, Value)> {
    Some((name.to_owned(), value?.into()))
}

fn listed(keys: &Keys) -> String {
    let line = |(key, value): &(String, Value)| format!("\n  {key} = {value}");
    keys.iter().map(line).collect()
}

/// A TOML file's new content. Both files are edited before either is written.
struct Edit {
    path: PathBuf,
    content: String,
    changed: Keys,
}

impl Edit {
    fn new(path: &Path, keys: Keys) -> Result<Self> {
        let old = match keys[..] {
            [] => Vec::new(),
            _ => read(path)?,
        };
        let text = decode(old.clone())?;
        let mut document: DocumentMut = text.parse().with_context(|| name_of(path))?;
        // New keys would otherwise go above a file of nothing but comments.
        let mut content = String::new();
        if document.is_empty() {
            let comments = std::mem::take(&mut document).to_string();
            content.extend(comments.lines().map(|line| format!("{line}\n")));
        }
        let mut changed = Keys::new();
        for (key, value) in keys {
            if set(document.as_table_mut(), &key, &value).with_context(|| name_of(path))? {
                changed.push((key, value));
            }
        }
        content += &document.to_string();
        if old.contains(&b'\r') {
            content = content.replace('\n', "\r\n");
        }
        if odd_encoding(&old).is_some() {
            content.insert(0, '\u{feff}');
        }
        Ok(Self {
            path: path.to_owned(),
            content,
            changed,
        })
    }

    fn write(&self) -> Result<()> {
        let name = name_of(&self.path);
        output::replace_file(&self.path, &|out| out.write_all(self.content.as_bytes()))
            .with_context(|| output::cannot_write(&self.path))?;
        output::note(format_args!("saved in {name}:{}", listed(&self.changed)));
        Ok(())
    }
}

/// The bytes of a file that may be replaced; none if it is not there yet.
fn read(path: &Path) -> Result<Vec<u8>> {
    let fault = match fs::symlink_metadata(path) {
        Err(_) => return Ok(Vec::new()),
        Ok(found) if found.is_symlink() => "is a symbolic link",
        Ok(found) if !found.is_file() => "is not a file",
        Ok(found) if found.permissions().readonly() => "is read-only",
        Ok(_) => return read_bytes(path, 16 * MIB),
    };
    bail!("{} {fault}; nothing was saved", name_of(path))
}

/// Gives a key its value, and leaves the comments round it. False if it had that value already.
fn set(table: &mut dyn TableLike, key: &str, value: &Value) -> Result<bool> {
    if let Some((outer, key)) = key.split_once('.') {
        let inner = table.entry(outer).or_insert_with(toml_edit::table);
        let inner = inner.as_table_like_mut();
        let inner = inner.with_context(|| format!("`{outer}` is not a table"))?;
        return set(inner, key, value);
    }
    let mut new: toml_edit::Value = value.to_string().parse()?;
    // A table is one more of a list, and never replaces another.
    if let toml_edit::Value::InlineTable(new) = new {
        let list = table.entry(key).or_insert_with(toml_edit::array);
        let misspelt = || format!("write each `{key}` as [[{key}]]");
        (list.as_array_of_tables_mut().with_context(misspelt)?).push(new.into_table());
        return Ok(true);
    }
    let Some(old) = table.get_mut(key).and_then(Item::as_value_mut) else {
        table.insert(key, new.into());
        return Ok(true);
    };
    if let ("allow", Some(old), Some(new)) = (key, old.as_array_mut(), new.as_array()) {
        let is_missing = |name: &&str| old.iter().all(|known| known.as_str() != Some(name));
        let missing = Vec::from_iter(new.iter().filter_map(|it| it.as_str()).filter(is_missing));
        missing.iter().for_each(|name| old.push(*name));
        return Ok(!missing.is_empty());
    }
    let is_new = old.clone().decorated("", "").to_string().parse::<Value>()? != *value;
    if is_new {
        *new.decor_mut() = old.decor().clone();
        *old = new;
    }
    Ok(is_new)
}
