//! The commands: the only layer that prints or picks an exit code.

mod audit;
mod best;
mod check;
mod count;
mod destination;
mod diff;
mod from_post;
mod generate;
mod import;
mod init;
mod install;
mod languages;
mod link;
mod link_test;
mod list;
mod live;
mod new;
mod options;
mod output;
mod passing;
mod post;
mod publish;
mod report;
mod run;
mod save;
mod session;
mod shorten;
mod since;
mod solve;
mod subject;
mod try_out;
mod watch;

use std::env;
use std::path::Path;
use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, Parser, Subcommand};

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
    #[arg(long, global = true, display_order = 100)]
    #[arg(value_name = "WHEN", default_value = "auto")]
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
    /// Print shell completions
    #[command(after_help = "\
Examples:
  source <(judge completions bash)
  judge completions fish > ~/.config/fish/completions/judge.fish")]
    Completions {
        shell: clap_complete::Shell,
    },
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
    let passed = |()| output::Exit::Passed;
    output::conclude(match cli.command {
        Command::Run(args) => run::run(*args),
        Command::Try(args) => try_out::run(args),
        Command::Check(args) => check::run(args),
        Command::Diff(args) => diff::run(args),
        Command::Solve(args) => solve::run(args).map(passed),
        Command::Gen(args) => generate::run(args).map(passed),
        Command::Count(args) => count::run(args).map(passed),
        Command::List(args) => list::run(args).map(passed),
        Command::Languages(args) => languages::run(args).map(passed),
        Command::Install(args) => install::run(args).map(passed),
        Command::Audit(args) => audit::run(args),
        Command::New(args) => new::run(args).map(passed),
        Command::Init(args) => init::run(args).map(passed),
        Command::Report(args) => report::run(args),
        Command::Import(args) => import::run(args).map(passed),
        Command::Post(args) => post::run(*args),
        Command::Shorten(args) => shorten::run(*args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "judge", &mut script);
            output::print(script).map(passed)
        }
    })
}
