//! Rewords the library's hints, which name a setting in Rust, so that they name the command's flag for it.

use turtle_logo::{Diagnostic, Error, Message};

use crate::words::{self, message, words};

/// The command's own version of one of the library's hints, if it has one.
fn with_flag(hint: &Message) -> Option<Message> {
    Some(match hint.code() {
        "use-logo-dialect" => message!("use-logo-dialect"),
        "count-steps" => message!("count-steps"),
        "allow-more-steps" => message!("allow-more-steps"),
        "allow-more-time" => message!("allow-more-time"),
        "allow-more-memory" => message!("allow-more-memory"),
        "allow-more-depth" => message!("allow-more-depth"),
        "pictures-only-written" => message!("pictures-only-written"),
        "no-nodes" => message!("no-nodes"),
        _ => return None,
    })
}

/// The diagnostic with flags in its hints.
pub fn reworded(diagnostic: &Diagnostic) -> Diagnostic {
    diagnostic.reworded(with_flag)
}

/// A diagnostic's hints as the command shows them: with flags, and in the user's language.
pub fn hints(diagnostic: &Diagnostic) -> Vec<String> {
    reworded(diagnostic).hints().iter().map(|hint| hint.in_language(words::language())).collect()
}

/// All of a failed run's diagnostics, without colour.
pub fn error_text(error: &Error) -> String {
    let texts = error.diagnostics().iter().map(|diagnostic| reworded(diagnostic).in_language(words::language()));
    texts.collect::<Vec<_>>().join("\n\n")
}

/// An error of [`turtle_logo::decode`], for a file whose encoding `--encoding` can name.
pub fn undecodable(error: &Message) -> String {
    let reason = error.in_language(words::language());
    match error.code() {
        "invalid-text" | "unmarked-utf16" => words!("with-encoding-flag", reason),
        _ => reason,
    }
}
