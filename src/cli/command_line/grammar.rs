//! The top of the command line's grammar: the subcommands, and the flags that all of them take.

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};
use turtle_logo::Settings;

use crate::run::args::RunArgs;
use crate::subcommands::check::CheckArgs;
use crate::subcommands::doc::DocArgs;
use crate::subcommands::fmt::FmtArgs;
use crate::subcommands::grade::GradeArgs;
use crate::subcommands::lsp::LspArgs;
use crate::subcommands::puzzles::{KnightArgs, QueensArgs};
use crate::subcommands::test::TestArgs;
use crate::words::words;

const EXAMPLES: &str = "Examples:
  turtle                                     start the REPL
  turtle square.turtle                       run a script on the 20x20 floor
  turtle tree.lg -o tree.png                 run a Logo program and save its picture
  turtle -e 'pd repeat 4 [fd 5 rt 90]'       run one line
  turtle tree.lg -o tree.svg --watch         redraw on every save
  turtle knight 8 --closed                   find a closed knight's tour
  turtle queens 12 --count                   count the solutions for 12 queens
  turtle doc repeat                          explain a built-in

Exit status: 0 done, 1 an error in the program, 2 wrong usage or a bad file, 3 no solution, 130 interrupted.";

/// A Logo with the textbook's turtle opcodes and solvers for the knight's tour and n queens
#[derive(Parser)]
#[command(name = "turtle", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub run: RunArgs,

    /// The language: zh for messages in Chinese, en for English; es, fr and pt add command names [default: the system's]
    #[arg(long, global = true, value_name = "LANGUAGE", display_order = 900, value_parser = Settings::of_lang)]
    pub lang: Option<Settings>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a script, or start the REPL (`run` may be left out)
    Run(RunArgs),
    /// Report every problem in scripts without running them
    #[command(after_help = "Example:\n  turtle check house.turtle tree.lg --json")]
    Check(CheckArgs),
    /// Run scripts as tests: their asserts, and the text and picture recorded beside them, decide
    #[command(after_help = "Examples:\n  turtle test programs\n  turtle test square.turtle --update")]
    Test(TestArgs),
    Grade(GradeArgs),
    Fmt(FmtArgs),
    Lsp(LspArgs),
    /// Debug a script in an editor, by the Debug Adapter Protocol
    Dap,
    /// Explain a built-in, or list them all
    Doc(DocArgs),
    Knight(KnightArgs),
    Queens(QueensArgs),
    /// Write a shell's completion script
    #[command(after_help = "Example:\n  turtle completions bash > ~/.local/share/bash-completion/completions/turtle")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// A better message for clap's error, if clap has taken a misspelled or late subcommand for the script's name.
pub fn misplaced_subcommand(error: &clap::Error) -> Option<String> {
    let unexpected = error
        .get(ContextKind::InvalidSubcommand)
        .or(error.get(ContextKind::InvalidArg).filter(|_| error.kind() == ErrorKind::UnknownArgument));
    let ContextValue::String(unexpected) = unexpected? else { return None };
    if unexpected.starts_with('-') {
        return None;
    }
    let words: Vec<_> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let command = Cli::command();
    let mut names = command.get_subcommands().map(clap::Command::get_name);
    let is_near = |name: &&str| words.iter().any(|word| strsim::osa_distance(word, name) <= name.len() / 4);
    Some(match names.find(is_near) {
        Some(name) => words!("subcommand-comes-first", name),
        None => words!("one-script-at-a-time", unexpected),
    })
}
