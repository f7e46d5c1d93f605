//! The table of languages, and what `judge.toml` does to it.

use std::fs;
use std::path::Path;

use golf_judge::config::Config;
use golf_judge::language::Languages;

use crate::common::PROJECT;

fn load(text: &str) -> anyhow::Result<Config> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("judge.toml"), text).unwrap();
    Config::load(Some(folder.path()))
}

#[test]
fn every_name_of_a_language_finds_that_language_alone() {
    let languages = Languages::built_in();
    for language in languages.iter() {
        let lists = [
            &language.aliases,
            &language.tio,
            &language.ato,
            &language.extensions,
        ];
        for name in lists
            .into_iter()
            .flatten()
            .chain([&language.id, &language.name])
        {
            assert_eq!(
                languages.find(&name.to_uppercase()).unwrap().id,
                language.id
            );
        }
        assert!(!language.install.is_empty(), "{}", language.id);
    }
    assert_eq!(languages.for_path(Path::new("A.PY")).unwrap().id, "python3");
}

#[test]
fn a_mistyped_language_gets_the_nearest() {
    let error = Languages::built_in().find("haskel").unwrap_err();
    assert!(error.to_string().contains("the nearest is `haskell`"));
}

#[test]
fn the_manual_lists_every_language() {
    let manual = include_str!("../../docs/languages.md");
    for language in Languages::built_in().iter() {
        let extensions =
            String::from_iter(language.extensions.iter().map(|it| format!("`.{it}` ")));
        let row = format!("| {} | `{}` | {extensions}|", language.name, language.id);
        assert!(manual.contains(&row), "{row}");
    }
}

#[test]
fn an_entry_overrides_only_the_keys_that_it_gives() {
    let config =
        load("[languages.python3]\nrun = ['pypy3', '{source}']\nenv = { A = 'b' }").unwrap();
    let python = config.languages.for_path(Path::new("a.py")).unwrap();
    assert_eq!((&*python.name, &*python.run[0]), ("Python 3", "pypy3"));
    assert!(python.harness_key.is_some());
    assert!(python.env.contains_key("A") && python.env.contains_key("PYTHONHASHSEED"));
}

#[test]
fn a_new_language_takes_the_extensions_that_it_claims() {
    let text = "allowed_languages = ['Python', 'prolog']\nseed = 7\n\
                [languages.Prolog]\ninherit = false\nextensions = ['.PL']\nrun = ['swipl', '{source}']";
    let config = load(text).unwrap();
    let prolog = config.languages.for_path(Path::new("a.pl")).unwrap();
    assert_eq!((&*prolog.id, &*prolog.file), ("prolog", "main.pl"));
    assert!(config.allows("python3") && config.allows("prolog") && !config.allows("perl"));
    assert_eq!(config.seed, Some(7));
}

#[test]
fn a_table_extends_any_built_in_language_unless_it_does_not_inherit() {
    for id in ["c", "kotlin"] {
        let table = format!("[languages.{id}]\nrun = ['own', '{{source}}']\n");
        let extended = load(&table).unwrap().languages;
        let extended = extended.find(id).unwrap();
        assert!(extended.run[0] == "own" && !extended.build.is_empty());
        let replaced = load(&(table + "inherit = false")).unwrap().languages;
        let replaced = replaced.find(id).unwrap();
        assert!(replaced.build.is_empty() && replaced.extensions.is_empty());
        assert_eq!((&*replaced.name, &*replaced.run[0]), (id, "own"));
    }
}

#[test]
fn a_users_language_wins_a_name_that_it_claims() {
    let text = "[languages.zpy]\naliases = ['python']\ntio = ['python3']\nrun = ['zpy']\n\
                [languages.matlab]\nextensions = ['m']\nrun = ['matlab']";
    let languages = load(text).unwrap().languages;
    assert_eq!(languages.find("Python").unwrap().id, "zpy");
    assert_eq!(languages.for_site("python3").unwrap().id, "zpy");
    assert_eq!(languages.for_path(Path::new("a.m")).unwrap().id, "matlab");
}

#[test]
fn every_checkout_makes_a_valid_language_that_runs_from_its_home() {
    let folders = Path::new(PROJECT).join("languages");
    let has_checkout = |id: &&String| folders.join(id).join("checkout.toml").exists();
    let ids = Vec::from_iter(Languages::built_in().iter().map(|it| it.id.clone()));
    let ids = Vec::from_iter(ids.iter().filter(has_checkout));
    assert!(!ids.is_empty());
    for id in ids {
        let config = load(&format!("[languages.{id}]\nhome = '/its/home'")).unwrap();
        let language = config.languages.find(id).unwrap();
        let mut words = language.run.iter().chain(&language.build);
        assert!(words.any(|word| word.starts_with("/its/home")), "{id}");
    }
}

#[test]
fn a_bad_judge_toml_is_refused_with_its_place_and_cause() {
    for (text, message) in [
        (
            "sead = 1",
            "line 1: unknown key `sead`; the nearest known key is `seed`",
        ),
        (
            "\nseed = 9007199254740992",
            "line 2: a seed must be below 2^53",
        ),
        (
            "allowed_languages = [\n'pyton3']",
            "line 2: unknown language `pyton3`",
        ),
        ("[languages.c]\nbiuld = []", "line 2: unknown key `biuld`"),
        (
            "[languages.x]\nextensions = ['x']",
            "[languages.x]: a new language needs a command",
        ),
        (
            "[languages.x]\nrun = ['cat {source}']",
            "passes through no shell",
        ),
        (
            "[languages.x]\nrun = ['{flags}']",
            "must start with its tool",
        ),
        (
            "[languages.x]\nrun = ['x', '-{flags}']",
            "a word of its own",
        ),
        (
            "[languages.x]\nrun = ['cat', '{sorce}']",
            "the nearest is `{source}`",
        ),
        ("[languages.c]\ninherit = false", "needs a command"),
        ("[languages.c]\nfile = '../a'", "not a plain file name"),
        (
            "[languages.c]\nfiles = { 'main.c' = '' }",
            "would replace the source",
        ),
        (
            "[languages.x]\nrun = ['{home}/x']",
            "`{home}` needs a value",
        ),
        ("[languages.c]\nreads = ['etc']", "not an absolute path"),
        ("[languages.c]\nmemory_marks = ['']", "every text"),
        (
            "[languages.c]\ncode_page = 'ascii'",
            "the judge has 05ab1e, bqn",
        ),
        (
            "[languages.c.harness]\nfiles.a = ''\ndefinitions = { not_code = '', start = '(', local = '', word = '' }",
            "a harness's `definitions`",
        ),
        (
            "[languages.c]\nextensions = ['x']\n[languages.go]\nextensions = ['x']",
            "an extension of c too",
        ),
    ] {
        let error = format!("{:#}", load(text).unwrap_err());
        assert!(
            error.contains("judge.toml") && error.contains(message),
            "{error}"
        );
    }
}

#[test]
fn the_settings_are_read_in_any_letter_case() {
    let folder = crate::common::Folder::new();
    folder.write("judge.TOML", "allowed_languages = ['c']");
    folder.write("cases.txt", "1 -> 1");
    folder.write("a.sh", "cat");
    assert_eq!(folder.entry(&["a.sh"])["verdict"], "invalid");
    folder.write("judge.toml", "");
    // Some file systems take the two names for one.
    if !folder.read("judge.TOML").is_empty() {
        let done = folder.judge(&["run", "a.sh"]);
        assert!(done.code == 2 && done.err.contains("keep one"), "{done:?}");
    }
}

#[test]
fn a_table_keeps_the_support_files_of_the_commands_that_it_leaves() {
    let config = load("[languages.javascript]\nfiles = { 'lib.js' = '' }\n[languages.java]\nbuild = ['/opt/javac']").unwrap();
    let files = &config.languages.find("javascript").unwrap().files;
    assert!(files.contains_key("lib.js") && files.contains_key("blocking.js"));
    assert!(config.languages.find("java").unwrap().needs.is_empty());
}
