//! The `turtle` command. It uses only the library's public API.

mod animate;
mod args;
mod atomic;
mod check;
mod debugger;
mod failure;
mod files;
mod flag_hints;
mod host;
mod interrupt;
mod keyboard;
mod machine;
mod pictures;
mod puzzles;
mod repl;
mod report;
mod run;
mod screen;
mod script;
#[cfg(unix)]
mod signals;
mod start;
mod subcommands;
mod temporary;
mod terminal;
mod test;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use turtle_logo::Builtin;

use failure::Failure;
use subcommands::{Cli, Command};

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => match subcommands::misplaced_subcommand(&error) {
            Some(message) => return report::failure(&Failure::Usage(message)).into(),
            None if std::env::args_os().any(|word| word.to_string_lossy().contains(char::is_control))
                && error.use_stderr() =>
            {
                report::say(error.render().to_string().trim_end());
                return ExitCode::from(2);
            }
            None => error.exit(),
        },
    };
    let ending = match cli.command.unwrap_or(Command::Run(cli.run)) {
        Command::Run(args) => start::start(&args.with_file_after_dashes()),
        Command::Check(args) => check::check(&args),
        Command::Test(args) => test::test(&args),
        Command::Doc { name, markdown } => doc(name.as_deref(), markdown),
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

fn doc(name: Option<&str>, markdown: bool) -> Result<(), Failure> {
    let text = match name {
        Some(name) => Builtin::help(name).map_err(Failure::Usage)?,
        None if markdown => Builtin::reference(),
        None => Builtin::overview() + "\n`turtle doc NAME` explains one.\n",
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
