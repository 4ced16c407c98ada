//! The `turtle` command. It uses only the library's public API.

mod args;
mod command_line;
mod files;
mod pictures;
mod report;
mod run;
mod script;
mod subcommands;
mod system;
mod words;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::CommandFactory;

use command_line::grammar::{Cli, Command};
use report::Failure;
use subcommands::{check, dap, doc, fmt, grade, lsp, puzzles, test};

fn main() -> ExitCode {
    let cli = match command_line::parse() {
        Ok(cli) => cli,
        Err(status) => return status,
    };
    let ending = match cli.command.unwrap_or(Command::Run(cli.run)) {
        Command::Run(args) => subcommands::run::start(&args.with_file_after_dashes()),
        Command::Check(args) => check::check(&args),
        Command::Test(args) => test::test(&args),
        Command::Grade(args) => grade::grade(&args),
        Command::Fmt(args) => fmt::fmt(&args),
        Command::Lsp(args) => lsp::serve(&args),
        Command::Dap => dap::serve(),
        Command::Doc(args) => doc::doc(&args),
        Command::Knight(args) => puzzles::knight(args),
        Command::Queens(args) => puzzles::queens(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "turtle", &mut script);
            io::stdout().write_all(&script).map_err(Failure::from)
        }
    };
    ending.map_or_else(|failure| ExitCode::from(report::failure(&failure)), |()| ExitCode::SUCCESS)
}
