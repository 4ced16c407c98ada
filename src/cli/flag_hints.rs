//! The hints that name a flag here, where the library names a setting in Rust.

use turtle_logo::{Diagnostic, Error, message_code};

use crate::reasons;
use crate::words::{self, words};

/// The command line's wording for the hint with this code.
fn wording(code: &str) -> Option<String> {
    Some(match code {
        "use-logo-dialect" => words!("use-logo-dialect"),
        "count-steps" => words!("count-steps"),
        "allow-more-steps" => words!("allow-more-steps"),
        "allow-more-time" => words!("allow-more-time"),
        "allow-more-memory" => words!("allow-more-memory"),
        "allow-more-depth" => words!("allow-more-depth"),
        "pictures-only-written" => words!("pictures-only-written"),
        "no-nodes" => words!("no-nodes"),
        _ => return None,
    })
}

/// The diagnostic as the command shows it: in the user's language, and with flags in its hints.
pub fn reworded(diagnostic: &Diagnostic) -> Diagnostic {
    diagnostic.in_language(words::language()).reworded(wording)
}

/// All of a failed run's diagnostics, without colour.
pub fn error_text(error: &Error) -> String {
    let texts = error.diagnostics().iter().map(|diagnostic| reworded(diagnostic).to_string());
    texts.collect::<Vec<_>>().join("\n\n")
}

/// An error of [`turtle_logo::decode`], for a file whose encoding `--encoding` can name.
pub fn undecodable(english: &str) -> String {
    let reason = reasons::translated(english);
    if message_code(english) == Some("invalid-text") { words!("with-encoding-flag", reason) } else { reason }
}
