//! Keeps the source to its design: imports point down the layers, and effects stay in theirs.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// Each layer's path, from the top down. A layer may import from any below it, unless it is `NARROW`.
const LAYERS: [&str; 24] = [
    "src/cli",
    "src/report",
    "src/judging",
    "src/search",
    "src/checker",
    "src/program",
    "src/convention",
    "src/fuzz",
    "src/history",
    "src/permalink",
    "src/site",
    "src/submission",
    "src/config.rs",
    "src/challenge",
    "src/paste",
    "src/case.rs",
    "src/language",
    "src/value",
    "src/exec",
    "src/outcome.rs",
    "src/text",
    "reference",
    "src/amount.rs",
    "src/visible.rs",
];

/// The layers that may import only from those named, and from the base.
const NARROW: [(&str, &[&str]); 8] = [
    ("src/report", &["outcome"]),
    (
        "src/convention",
        &[
            "submission",
            "challenge",
            "case",
            "language",
            "value",
            "outcome",
            "text",
            "reference",
        ],
    ),
    ("src/paste", &["case", "value"]),
    ("src/language", &["value", "outcome", "text"]),
    ("src/value", &[]),
    ("src/exec", &["outcome"]),
    ("src/outcome.rs", &["reference"]),
    ("src/text", &[]),
];
const BASE: [&str; 2] = ["amount", "visible"];

/// The name and the code, less its tests, of each source file at or under a path.
fn sources(path: &str) -> Vec<(String, String)> {
    let files = WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join(path))
        .into_iter()
        .map(Result::unwrap);
    let read = |file: walkdir::DirEntry| {
        let text = fs::read_to_string(file.path()).unwrap();
        (
            file.path().display().to_string(),
            text.split("#[cfg(test)]\nmod tests {")
                .next()
                .unwrap()
                .to_owned(),
        )
    };
    let found: Vec<_> = files
        .filter(|file| file.path().extension().is_some_and(|end| end == "rs"))
        .map(read)
        .collect();
    assert!(!found.is_empty(), "{path}");
    found
}

#[test]
fn imports_point_down_the_layers() {
    let name = |path: &'static str| Path::new(path).file_stem().unwrap().to_str().unwrap();
    for (place, path) in LAYERS.into_iter().enumerate() {
        let narrow = NARROW.iter().find(|(own, _)| *own == path);
        let below = narrow.map_or(
            LAYERS[place..].iter().copied().map(name).collect(),
            |(_, below)| below.to_vec(),
        );
        for (file, code) in sources(path) {
            for layer in code.split("crate::").skip(1).flat_map(first_names) {
                assert!(
                    layer == name(path) || below.contains(&layer) || BASE.contains(&layer),
                    "{file} imports crate::{layer}"
                );
            }
        }
    }
}

/// A file's module, such as `["judging", "case"]`.
fn module_of(file: &str) -> Vec<String> {
    let inside = file
        .strip_prefix(env!("CARGO_MANIFEST_DIR"))
        .unwrap()
        .trim_end_matches(".rs");
    inside
        .split('/')
        .filter(|part| !["", "src", "mod", "lib"].contains(part))
        .map(str::to_owned)
        .collect()
}

/// The paths that a text such as `a::{b, c::{d, e}}` starts with.
fn paths(text: &str) -> Vec<Vec<String>> {
    let (mut found, mut path, mut starts) = (Vec::new(), Vec::new(), Vec::new());
    let mut word = String::new();
    for c in text.replace("::", ":").chars() {
        if c.is_alphanumeric() || c == '_' {
            word.push(c);
            continue;
        }
        let is_after_colon = word.is_empty();
        path.extend(Some(std::mem::take(&mut word)).filter(|word| !word.is_empty()));
        match c {
            ':' => {}
            '{' if is_after_colon => starts.push(path.len()),
            _ if starts.is_empty() => break,
            ',' | '}' => {
                let start = if c == '}' {
                    starts.pop()
                } else {
                    starts.last().copied()
                }
                .unwrap();
                found.extend((path.len() > start).then(|| path.clone()));
                path.truncate(starts.last().copied().unwrap_or(0));
            }
            _ => {}
        }
    }
    found.extend((!path.is_empty()).then_some(path));
    found
}

#[test]
fn no_two_files_import_each_other() {
    let files = [sources("src"), sources("reference")].concat();
    let modules = BTreeSet::from_iter(files.iter().map(|(file, _)| module_of(file)));
    let mut imports = BTreeSet::new();
    for (file, code) in &files {
        let own = module_of(file);
        let code =
            Vec::from_iter(code.lines().filter(|line| !line.trim().starts_with("//"))).join("\n");
        let children = modules
            .iter()
            .filter(|module| module.len() == own.len() + 1 && module.starts_with(&own));
        for start in ["crate", "super", "self"]
            .into_iter()
            .chain(children.map(|child| child[own.len()].as_str()))
        {
            let is_start = |&(at, _): &(usize, _)| {
                !code[..at].ends_with(|c: char| c.is_alphanumeric() || "_:".contains(c))
            };
            for (at, _) in code.match_indices(&format!("{start}::")).filter(is_start) {
                let end = code[at..].find(';').map_or(code.len(), |end| at + end + 1);
                for path in paths(&code[at..end]) {
                    let mut target = own.clone();
                    for part in path {
                        match part.as_str() {
                            "crate" => target.clear(),
                            "super" => drop(target.pop()),
                            "self" => {}
                            _ => target.push(part),
                        }
                    }
                    while !modules.contains(&target) {
                        target.pop();
                    }
                    imports.insert((own.clone(), target));
                }
            }
        }
    }
    assert!(
        imports.len() > 2 * files.len(),
        "too few imports were found"
    );
    let mutual = imports
        .iter()
        .filter(|(a, b)| a < b && imports.contains(&(b.clone(), a.clone())));
    let mutual =
        Vec::from_iter(mutual.map(|(a, b)| format!("{} and {}", a.join("::"), b.join("::"))));
    assert!(mutual.is_empty(), "{mutual:#?}");
}

/// The module that a path starts with, or those that the paths in a group do.
fn first_names(path: &str) -> Vec<&str> {
    let members = path.strip_prefix('{').map_or(vec![path], |group| {
        group.split('}').next().unwrap().split(',').collect()
    });
    members
        .iter()
        .filter_map(|member| member.trim().split(|c: char| !c.is_alphanumeric()).next())
        .collect()
}

#[test]
fn effects_stay_in_their_layers() {
    let printing = [
        "print!(",
        "println!(",
        "stdout()",
        "stderr()",
        "process::exit",
        "ExitCode",
    ];
    for path in LAYERS {
        let mut barred = Vec::new();
        barred.extend(printing.into_iter().filter(|_| path != "src/cli"));
        barred.extend(
            ["unsafe_code", "Command::new"]
                .into_iter()
                .filter(|_| path != "src/exec"),
        );
        barred.extend(
            ["std::fs", "std::process", "colored"]
                .into_iter()
                .filter(|_| path == "reference"),
        );
        for (file, code) in sources(path) {
            let found = barred.iter().find(|word| code.contains(*word));
            assert_eq!(found, None, "{file}");
        }
    }
}

#[test]
fn each_module_opens_with_its_job() {
    for (file, code) in [sources("src"), sources("reference")].concat() {
        assert!(code.starts_with("//! "), "{file}");
    }
}
