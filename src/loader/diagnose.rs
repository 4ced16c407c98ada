//! Turns problems into diagnostics, with the hints that only the source text can give.

use super::beginner_hints::add_beginner_hint;
use super::foreign_hints::add_flag_hints;
use crate::diagnostic::{Diagnostic, Problem};
use crate::message::RunMessage;
use crate::runtime::Runtime;

pub fn diagnose(runtime: &Runtime, problems: impl IntoIterator<Item = Problem>) -> Vec<Diagnostic> {
    let diagnostic = |problem| Diagnostic::new(add_source_hints(runtime, problem), &runtime.sources, Vec::new());
    problems.into_iter().map(diagnostic).collect()
}

/// Adds the hints that come from the source text around an error.
pub fn add_source_hints(runtime: &Runtime, problem: Problem) -> Problem {
    add_flag_hints(runtime, add_beginner_hint(runtime, add_hyphen_hint(runtime, problem)))
}

/// `draw-box` is read as a subtraction. If an error lies in such a word, and the whole word is a known name, the
/// hyphen is the cause, so this hint replaces the others.
fn add_hyphen_hint(runtime: &Runtime, mut problem: Problem) -> Problem {
    let Some(source) = runtime.sources.find(problem.span).filter(|_| problem.is_error()) else {
        return problem;
    };
    let (at, is_in_name) = (source.range(problem.span).start, |c: char| c.is_alphanumeric() || "-_.?".contains(c));
    let at = at + usize::from(source.text[at..].starts_with(':'));
    let start = source.text[..at].trim_end_matches(is_in_name).len();
    let name = source.text[start..].split(|c| !is_in_name(c)).next().unwrap_or_default();
    let is_hyphenated = name.trim_matches('-').contains('-') && !source.text[..start].ends_with(['"', '|']);
    if is_hyphenated && runtime.workspace.symbols.find(name).is_some() {
        let joined = name.replace('-', "_");
        problem.fix = None;
        problem.hints = vec![RunMessage::HyphenReadAsMinus { name: name.into(), joined }.into()];
    }
    problem
}
