//! `judge install`.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use regex::regex;

use super::subject::Root;
use super::{live, output};
use crate::exec::installer::Installer;
use crate::exec::tool;
use crate::language::{Language, Languages, Store, program_in};
use crate::text::name_of;
use crate::{program, visible};

/// Install languages, without root
///
/// Each comes at a pinned version, from conda-forge or from its makers' package or crate, and goes to
/// golf-judge/languages in XDG_DATA_HOME (~/.local/share). The judge finds it there with no change
/// to PATH. For conda-forge, micromamba, mamba or conda must be on PATH.
///
/// For any other language, it says what to do.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge install julia
  judge install kotlin scala thunno2
  judge install jelly --from ~/src/jellylanguage")]
pub struct Args {
    /// By id, name or extension; `judge languages` lists them
    #[arg(required = true, value_name = "LANGUAGE")]
    languages: Vec<String>,
    /// Remember this checkout or installation of your own, and download nothing
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
    #[command(flatten)]
    root: Root,
}

const CONDA_CLIENTS: [&str; 3] = ["micromamba", "mamba", "conda"];

/// How many of a failed command's last lines are shown.
const LINES_SHOWN: usize = 12;

pub fn run(args: Args) -> Result<()> {
    let known = args.root.config()?.languages;
    let open = || Store::open(|| output::note("waiting for another `judge install` to finish"));
    if let Some(folder) = &args.from {
        let [name] = &args.languages[..] else {
            bail!("--from takes one language");
        };
        let language = known.find(name)?;
        let home = own_copy(language, folder, &known)
            .with_context(|| format!("cannot take {} from {}", language.name, name_of(folder)))?;
        open()?.point(&language.id, &home)?;
        let (name, home) = (&language.name, name_of(&home));
        return output::print(format!("{name} is now run from {home}\n"));
    }
    let wanted = args.languages.iter().map(|name| known.find(name));
    let (packaged, others): (Vec<&Language>, _) =
        (wanted.collect::<Result<Vec<_>>>()?.into_iter()).partition(|it| it.is_installable());
    let report = |language: &Language, result: Result<String>| {
        let name = &language.name;
        let state = result.with_context(|| format!("cannot install {name}"));
        let print = |state| output::print(format!("{name} {state}\n"));
        state.map_err(output::error).map_or(Ok(()), print)
    };
    for language in others {
        report(language, advise(language))?;
    }
    if !packaged.is_empty() {
        let store = open()?;
        let installer = Installer::new().context("cannot watch for signals")?;
        for language in packaged {
            let result = install(language, &store, &installer);
            store.sweep();
            if installer.is_interrupted() {
                break;
            }
            report(language, result)?;
        }
    }
    Ok(())
}

/// The real path of the user's folder, if the language can be run from there.
fn own_copy(language: &Language, folder: &Path, known: &Languages) -> Result<PathBuf> {
    let home = folder.canonicalize()?;
    let missing = if language.has_checkout() {
        program::missing_tool(&known.at_home(language, &home)?)
    } else {
        ensure!(language.is_installable(), "it is only looked for on PATH");
        let has_one = (language.tool_names()).any(|name| program_in(&home, name).is_some());
        let first = language.tool_names().next().filter(|_| !has_one);
        first.map(|name| format!("bin/{name}"))
    };
    missing.map_or(Ok(home), |name| Err(anyhow!("there is no `{name}`")))
}

/// Says what to do about a language of which the judge has no package.
fn advise(language: &Language) -> Result<String> {
    match program::missing_tool(language) {
        None => Ok("is already installed".to_owned()),
        Some(tool) if language.install.is_empty() => {
            bail!("the judge has no package of it; put `{tool}` on PATH")
        }
        Some(_) => bail!("the judge has no package of it; try: {}", language.install),
    }
}

/// Installs a language unless it is there, and says where it is.
fn install(language: &Language, store: &Store, installer: &Installer) -> Result<String> {
    let packages = language.packages();
    let place = name_of(&store.link(&language.id));
    if store.has(&language.id, &packages) {
        return Ok(format!("is already installed in {place}"));
    }
    let draft = store.draft()?;
    make(language, &draft, installer)?;
    for name in language.tool_names() {
        ensure!(
            program_in(&draft, name).is_some() || tool::locate(name).is_some(),
            "its packages have no `{name}`, and there is none on PATH"
        );
    }
    store.publish(&language.id, &draft, &packages)?;
    Ok(format!("is installed in {place}"))
}

/// Runs the commands that make an installation at `draft`, each with its latest line beside a spinner.
fn make(language: &Language, draft: &Path, installer: &Installer) -> Result<()> {
    let words = |text: &str| Vec::from_iter(text.split(' ').map(OsString::from));
    let listed = |packages: &[String]| Vec::from_iter(packages.iter().map(OsString::from));
    let step = |title: &str, program: &Path, args: &[Vec<OsString>]| {
        output::note(format_args!("{}: {title}", language.id));
        let bar = live::bar("{spinner} {elapsed}  {wide_msg}");
        let ran = installer.run(program, &args.concat(), |said: &str| {
            bar.set_message(visible::line(last_lines(said, 1)));
            bar.tick();
        });
        let complaint = ran.with_context(|| format!("cannot run {}", name_of(program)))?;
        complaint.map_or(Ok(()), |said| Err(failure(language, program, &said)))
    };
    let (conda, pypi, place) = (&language.conda, &language.pypi, vec![draft.into()]);
    if let [name, features @ ..] = &language.cargo[..] {
        tool::locate("cargo").context("it is built with `cargo`, which is not on PATH")?;
        // Behind rustup's shim, a crate's own rust-toolchain.toml would choose the compiler.
        let cargo = Path::new("cargo");
        let scratch = draft.join("target");
        let args = [
            words("install --locked --no-default-features --features"),
            vec![features.join(",").into(), name.into(), "--root".into()],
            vec![draft.into(), "--target-dir".into(), scratch.clone().into()],
        ];
        let title = format!("building {name}, which takes some minutes");
        step(&title, cargo, &args)?;
        return Ok(fs::remove_dir_all(scratch)?);
    } else if conda.is_empty() {
        let python = tool::locate("python3").context("it needs `python3`, which is not on PATH")?;
        let args = [words("-I -m venv"), place];
        step("making a virtual environment", &python, &args)?;
    } else {
        let client = CONDA_CLIENTS.into_iter().find_map(tool::locate);
        let client = client.ok_or_else(|| no_conda_client(language))?;
        let create = words("create --yes --override-channels --channel conda-forge --prefix");
        let title = format!("installing {} from conda-forge", conda.join(" "));
        step(&title, &client, &[create, place, listed(conda)])?;
    }
    if !pypi.is_empty() {
        let pip = words("-I -m pip install --no-input --no-user --disable-pip-version-check");
        let title = format!("installing {} from PyPI", pypi.join(" "));
        step(&title, &draft.join("bin/python"), &[pip, listed(pypi)])?;
    }
    Ok(())
}

fn no_conda_client(language: &Language) -> anyhow::Error {
    let debian = match language.apt.as_slice() {
        [] => String::new(),
        packages => format!("; or else try: apt install {}", packages.join(" ")),
    };
    anyhow!(
        "it comes from conda-forge, and there is no micromamba, mamba or conda on PATH. \
         micromamba is one file and needs no root; see https://mamba.readthedocs.io{debian}"
    )
}

/// Why a command failed, by what curl, conda and pip say.
fn failure(language: &Language, program: &Path, said: &str) -> anyhow::Error {
    let offline = regex!(
        "(?i)resolve (host|proxy)|connect to server|timeout was reached\
         |failure when receiving data|connection (failed|broken)|(connection|proxy)error"
    );
    let absent =
        regex!("(?i)nothing provides|does not exist|packagesnotfound|no matching distribution");
    let cause = if offline.is_match(said) {
        "could not reach its server; is this machine offline?".to_owned()
    } else if absent.is_match(said) {
        let id = &language.id;
        let makers = language.website.as_deref().unwrap_or("its makers");
        format!(
            "has no package of it for this machine. Get it from {makers}, and put it on PATH or run `judge install {id} --from DIR`."
        )
    } else {
        "failed.".to_owned()
    };
    let name = name_of(Path::new(program.file_name().unwrap_or_default()));
    let said = last_lines(said, LINES_SHOWN);
    anyhow!("{name} {cause} Nothing was changed. It said:\n{said}")
}

/// The last lines that are not blank, indented.
fn last_lines(text: &str, count: usize) -> String {
    let lines = text.split(['\n', '\r']).map(str::trim);
    let lines = Vec::from_iter(lines.filter(|line| !line.is_empty()));
    let last = &lines[lines.len().saturating_sub(count)..];
    Vec::from_iter(last.iter().map(|line| format!("  {line}"))).join("\n")
}
