//! The hints that name a flag here, where the library names a setting in Rust.

use turtle_logo::Diagnostic;

/// The command line's wording for the hint with this code.
fn wording(code: &str) -> Option<&'static str> {
    Some(match code {
        "use-logo-dialect" => "a program from another Logo expects the canvas: run it with --logo",
        "count-steps" => "to move one cell use `forward 1`, or count as your course may do with --stroke steps",
        "allow-more-steps" => "if it is not in an endless loop, allow more with --max-steps (in Rust, `Limits::steps`)",
        "allow-more-time" => "if it is not in an endless loop, allow more with --timeout (in Rust, `Limits::timeout`)",
        "allow-more-memory" => "if nothing grows by mistake, allow more with --max-memory (in Rust, `Limits::memory`)",
        "allow-more-depth" => "if it has one, allow more with --max-depth (in Rust, `Limits::depth`)",
        "pictures-only-written" => "pictures are only written, as SVG, PNG, GIF or text, by `savepict` or -o",
        "no-nodes" => "memory is not counted in nodes; --max-memory bounds it",
        _ => return None,
    })
}

pub fn reworded(diagnostic: &Diagnostic) -> Diagnostic {
    diagnostic.reworded(|code| wording(code).map(Into::into))
}

/// The error of [`turtle_logo::decode`] is plain text without a code, so its advice is known by its last words.
pub fn with_encoding_flag(message: &str) -> String {
    let flag = if message.ends_with("or name its encoding") { " with --encoding" } else { "" };
    format!("{message}{flag}")
}
