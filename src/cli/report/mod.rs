//! Writes errors, warnings and notes to standard error.

pub mod columns;
mod failure;
pub mod flag_hints;
pub mod json;
pub mod reasons;

use std::io::{self, IsTerminal, Write};

use turtle_logo::{Diagnostic, Error, ErrorKind, printable};

use crate::system::terminal;
use crate::words::{self, words};
pub use failure::Failure;

/// Writes a line with its control characters made visible, since it may hold a script's text or a file's name.
/// A failure is ignored, because there is nowhere left to report it.
pub fn say(line: &str) {
    let _ = io::stderr().write_all((printable(line) + "\n").as_bytes());
}

pub fn error_line(text: &str) {
    say(&words!("error", text));
}

pub fn warning(text: &str) {
    say(&words!("warning", text));
}

pub fn note(text: &str) {
    say(&words!("note", text));
}

pub fn diagnostic(diagnostic: &Diagnostic) {
    let diagnostic = flag_hints::reworded(diagnostic);
    if terminal::allows_color(&io::stderr()) {
        let _ = writeln!(anstream::stderr(), "{}", diagnostic.colored(words::language()));
    } else {
        say(&diagnostic.in_language(words::language()));
    }
}

pub fn guessed_encoding(name: &str, encoding: &str) {
    warning(&words!("guessed-encoding", name, encoding));
}

pub fn seed(seed: u64) {
    note(&words!("seed-was", seed));
}

pub fn diagnostics(all: &[Diagnostic]) {
    for (index, each) in all.iter().enumerate() {
        if index > 0 {
            say("");
        }
        diagnostic(each);
    }
}

/// Reports a failed run, and says how the command ends because of it.
pub fn error(error: &Error) -> Failure {
    if let ErrorKind::Output(kind) = error.kind() {
        return io::Error::from(kind).into();
    }
    let is_interrupted = error.kind() == ErrorKind::Interrupted;
    if is_interrupted && io::stderr().is_terminal() {
        // The terminal has echoed ^C.
        say("");
    }
    diagnostics(error.diagnostics());
    if is_interrupted { Failure::Interrupted } else { Failure::Program }
}

/// Reports a failure unless that has been done, and gives the exit status.
pub fn failure(failure: &Failure) -> u8 {
    if let Failure::Usage(message) = failure {
        error_line(message);
    }
    failure.status()
}
