//! The difference between two printed texts.

use diffy::DiffOptions;

use crate::diagnostic::printable;

/// The lines that differ, marked `-` where expected and `+` where found, or `None` if none does.
/// Blanks at the ends of lines and of the text do not count.
pub fn difference(expected: &str, actual: &str) -> Option<String> {
    let trimmed =
        |text: &str| text.trim_end().lines().map(|line| line.trim_end().to_owned() + "\n").collect::<String>();
    let (expected, actual) = (trimmed(expected), trimmed(actual));
    (expected != actual).then(|| {
        let mut options = DiffOptions::new();
        options.set_context_len(20).set_original_filename("expected").set_modified_filename("actual");
        printable(&options.create_patch(&expected, &actual).to_string())
    })
}
