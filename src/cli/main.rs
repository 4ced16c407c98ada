//! The `turtle` command.

mod animate;
mod atomic;
mod failure;
mod interrupt;
mod pictures;
mod puzzles;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use failure::Failure;

#[derive(Parser)]
#[command(name = "turtle", version)]
enum Command {
    Knight(puzzles::KnightArgs),
    Queens(puzzles::QueensArgs),
}

fn main() -> ExitCode {
    let ending = match Command::parse() {
        Command::Knight(args) => puzzles::knight(args),
        Command::Queens(args) => puzzles::queens(args),
    };
    let Err(failure) = ending else {
        return ExitCode::SUCCESS;
    };
    if let Failure::Usage(message) = &failure {
        let _ = writeln!(io::stderr(), "error: {message}");
    }
    ExitCode::from(failure.status())
}
