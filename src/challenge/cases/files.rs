//! Reads `cases/**/NAME.in` with `NAME.out` or `NAME.ans`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use regex::{Captures, regex};
use walkdir::WalkDir;

use super::found::{FILE_LIMIT, Found, read as read_file};
use crate::case::{Case, Expected};
use crate::text::{MIB, has_extension, is_clutter, name_of};

/// How deep folders may be nested.
const DEPTH_LIMIT: usize = 32;
/// How many files and folders there may be. Links can make a small tree endless.
const ENTRY_LIMIT: usize = 500_000;
/// The size of all inputs and outputs together, since they are held in memory.
const TOTAL_MIB: u64 = 1024;

/// The inputs and the outputs that share a name.
type Named = (Vec<PathBuf>, Vec<PathBuf>);

pub fn read(folder: &Path, found: &mut Found) -> Result<()> {
    let name = name_of(folder);
    if folder.is_file() {
        let warning = format!("{name} is passed over: pasted cases go in cases.txt");
        found.warnings.push(warning);
        return Ok(());
    }
    let groups = gather(folder, &mut found.warnings)?;
    let alone = groups.len() == 1;
    let mut total = 0;
    for (inputs, mut outputs) in groups.into_values() {
        // In an ICPC package, an `.out` beside the `.ans` is only an example for the statement.
        let is_answer = |path: &PathBuf| has_extension(path, "ans");
        let has_answer = (outputs.iter()).any(|it| is_answer(it) && is_packaged(folder, it));
        outputs.retain(|it| !has_answer || is_answer(it));
        let path = match (&inputs[..], &outputs[..]) {
            ([input], _) => input,
            // A challenge that takes no input has just one output.
            ([], [output, ..]) if alone => output,
            ([], [output, ..]) => {
                let name = name_of(output);
                bail!("{name} has no input: there is no .in file of its name")
            }
            ([a, b, ..], _) => bail!("{} are two cases of one name", both(a, b)),
            ([], []) => continue,
        };
        let mut read = |path: &PathBuf| {
            let text = read_file(path, FILE_LIMIT)?;
            total += text.len() as u64;
            if total > TOTAL_MIB * MIB {
                bail!("{name} is over the limit of {TOTAL_MIB} MiB in all");
            }
            Ok(text)
        };
        let input = inputs.first().map_or(Ok(String::new()), &mut read)?;
        let mut texts = outputs.iter().map(read).collect::<Result<Vec<_>>>()?;
        texts.dedup();
        if let ([_, _, ..], [a, .., b]) = (&texts[..], &outputs[..]) {
            bail!(
                "{} give one case two different outputs; keep one, or move the case to sample/, where the .ans wins",
                both(a, b)
            );
        }
        let expected = (!texts.is_empty()).then_some(Expected::Outputs(texts));
        found.add(Case {
            name: case_name(folder, path),
            origin: name_of(path),
            input,
            answer_file: !outputs.is_empty() && outputs.iter().all(is_answer),
            expected: expected.unwrap_or_default(),
            ..Case::default()
        })?;
    }
    Ok(())
}

fn both(a: &Path, b: &Path) -> String {
    format!("{} and {}", name_of(a), name_of(b))
}

/// Whether a case file is in one of the two folders that an ICPC package keeps its cases in.
fn is_packaged(folder: &Path, path: &Path) -> bool {
    let mut names = path.strip_prefix(folder).unwrap_or(path).iter();
    names.any(|name| name.eq_ignore_ascii_case("sample") || name.eq_ignore_ascii_case("secret"))
}

/// The case files under a folder, by name and in natural order.
fn gather(folder: &Path, warnings: &mut Vec<String>) -> Result<BTreeMap<String, Named>> {
    let mut groups: BTreeMap<_, Named> = BTreeMap::new();
    let mut others = Vec::new();
    let name = name_of(folder);
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let walk = (walk.into_iter()).filter_entry(|entry| !is_clutter(entry.file_name()));
    for (count, entry) in walk.enumerate() {
        let entry = match entry {
            // An editor's lock file is a link to nowhere.
            Err(it) if it.path().and_then(Path::file_name).is_some_and(is_clutter) => continue,
            entry => entry.map_err(|error| explain(folder, &error))?,
        };
        if count >= ENTRY_LIMIT {
            bail!("{name} is over the limit of {ENTRY_LIMIT} files");
        } else if entry.depth() > DEPTH_LIMIT {
            bail!("{name} is over the limit of {DEPTH_LIMIT} levels of folders");
        }
        if entry.file_type().is_dir() {
            continue;
        }
        let path = entry.into_path();
        let key = natural(&case_name(folder, &path));
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.as_encoded_bytes() {
            b"in" => groups.entry(key).or_default().0.push(path),
            b"out" | b"ans" => groups.entry(key).or_default().1.push(path),
            // Notes, and what ICPC packages keep beside their cases.
            b"md" | b"desc" | b"hint" | b"yaml" | b"png" | b"statement" | b"download"
            | b"interaction" => {}
            _ => others.push(path),
        }
    }
    if let Some(first) = others.first() {
        let more = match others.len() {
            1 => String::new(),
            count => format!(", and {} more", count - 1),
        };
        let (name, why) = (name_of(first), "case files end in .in, .out or .ans");
        warnings.push(format!("{name} is passed over{more}: {why}"));
    }
    Ok(groups)
}

fn explain(folder: &Path, error: &walkdir::Error) -> anyhow::Error {
    let name = name_of(error.path().unwrap_or(folder));
    match error.io_error() {
        Some(cause) => anyhow!("cannot read {name}: {cause}"),
        None => anyhow!("{name} is a link to a folder that holds it"),
    }
}

fn case_name(folder: &Path, path: &Path) -> String {
    let relative = path.strip_prefix(folder).unwrap_or(path);
    crate::visible::line(relative.with_extension("").as_os_str().as_encoded_bytes())
}

/// A name in a form that sorts its numbers by value, so that `2` comes before `10`.
fn natural(name: &str) -> String {
    let number = |found: &Captures| {
        let (zeros, digits) = (found[1].len(), &found[2]);
        format!("\0{:04}{digits}{zeros:04}", digits.len())
    };
    let name = name.to_lowercase();
    regex!("(0*)([0-9]+)").replace_all(&name, number).into()
}
