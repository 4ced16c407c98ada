//! Renames a name in a script, and observes what a rename must not change.

use turtle_logo::ide::Document;
use turtle_logo::{Dialect, Session};

use super::outcome::Program;

pub fn document(dialect: Dialect, text: &str) -> Document {
    Document::new(&Session::with_dialect(dialect), "script", text)
}

/// The script with the name at the cursor renamed, or the reason why that is refused.
pub fn rename(document: &Document, cursor: usize, name: &str) -> Result<String, String> {
    let mut text = document.files().next().unwrap().1.to_owned();
    let places = document.rename(&[], "script", cursor, Some(name)).map_err(|reason| reason.to_string())?;
    places.into_iter().rev().for_each(|place| text.replace_range(place.range, name));
    Ok(text)
}

/// What a run prints and draws, and the code of its error. Variables and the error's text hold names, and are left out.
pub fn behaviour(dialect: Dialect, source: &str) -> (String, Vec<String>, Option<&'static str>) {
    let outcome = Program { dialect, ..Program::new("script", source) }.run();
    (outcome.output, outcome.drawing, outcome.error.map(|(_, code, _)| code))
}

/// The words of a script, each with its byte offset.
pub fn names_in(source: &str) -> Vec<(String, usize)> {
    let words = source.split(|c: char| !c.is_alphanumeric() && !"._?".contains(c)).filter(|word| !word.is_empty());
    words.map(|word| (word.to_owned(), word.as_ptr().addr() - source.as_ptr().addr())).collect()
}
