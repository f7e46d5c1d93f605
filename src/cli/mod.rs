//! The commands: the only layer that prints or picks an exit code.

mod again;
mod audit;
mod best;
mod check;
mod completions;
mod count;
mod destination;
mod diff;
mod from_post;
mod generate;
mod import;
mod init;
mod install;
mod judging;
mod languages;
mod link;
mod link_test;
mod list;
mod live;
mod new;
mod output;
mod passing;
mod post;
mod publish;
mod ranking;
mod report;
mod run;
mod save;
mod shorten;
mod since;
mod solve;
mod subject;
mod try_out;
mod watch;

use std::env;
use std::path::Path;
use std::process::ExitCode;

use clap::{ColorChoice, Parser, Subcommand};

use crate::exec::supervisor;

/// A code-golf judge: runs answers in a sandbox, checks their output and counts their bytes
#[derive(Parser)]
#[command(
    name = "judge",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  judge run a.py -c hitori    judge one file on a built-in challenge
  judge run                   judge everything under submissions/
  judge new sum               start a challenge of your own
  judge diff want.txt got.txt see exactly where two outputs differ

Exit codes: 0 all passed; 1 a program or an output failed; 2 the judge could not do its job."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        display_order = 100
    )]
    color: ColorChoice,
}

// Each command's help is the comment on its `Args`.
#[derive(Subcommand)]
enum Command {
    Run(Box<run::Args>),
    Try(try_out::Args),
    Check(check::Args),
    Diff(diff::Args),
    Solve(solve::Args),
    Gen(generate::Args),
    Count(count::Args),
    List(list::Args),
    Languages(languages::Args),
    Install(install::Args),
    Audit(audit::Args),
    New(new::Args),
    Init(init::Args),
    Report(report::Args),
    Import(import::Args),
    Post(Box<post::Args>),
    Shorten(Box<shorten::Args>),
    Completions(completions::Args),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let words: Vec<_> = env::args_os().collect();
    if let [_, role, mode, temp] = words.as_slice()
        && role == supervisor::ARGUMENT
    {
        supervisor::serve(mode, Path::new(temp));
        return ExitCode::SUCCESS;
    }
    let cli = Cli::parse_from(words);
    if cli.color != ColorChoice::Auto {
        colored::control::set_override(cli.color == ColorChoice::Always);
    }
    output::conclude(match cli.command {
        Command::Run(args) => run::run(*args),
        Command::Try(args) => try_out::run(args),
        Command::Check(args) => check::run(args),
        Command::Diff(args) => diff::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Gen(args) => generate::run(args),
        Command::Count(args) => count::run(args),
        Command::List(args) => list::run(args),
        Command::Languages(args) => languages::run(args),
        Command::Install(args) => install::run(args),
        Command::Audit(args) => audit::run(args),
        Command::New(args) => new::run(args),
        Command::Init(args) => init::run(args),
        Command::Report(args) => report::run(args),
        Command::Import(args) => import::run(args),
        Command::Post(args) => post::run(*args),
        Command::Shorten(args) => shorten::run(*args),
        Command::Completions(args) => {
            completions::run(args, <Cli as clap::CommandFactory>::command())
        }
    })
}
