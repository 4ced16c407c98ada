//! The edit that mends a mistake.

use super::Problem;
use crate::source::{SourceSpan, Sources, Span};

/// An edit to the script that a diagnostic points into.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// What to replace.
    pub span: SourceSpan,
    /// What to put there.
    pub replacement: String,
}

impl Fix {
    pub(super) fn of(problem: &Problem, sources: &Sources) -> Option<Self> {
        let (span, replacement) = problem.fix.clone().or_else(|| respelling(problem, sources))?;
        Some(Self { span: sources.find(span)?.resolve(span), replacement })
    }
}

/// A built-in sees values, not source, so it cannot say where a misspelt word stands. If the input
/// at fault is written out, as `"rde` or `[szie 5]` is, and has the word just once, that is the place.
fn respelling(problem: &Problem, sources: &Sources) -> Option<(Span, String)> {
    let hint = problem.hints.iter().find(|hint| matches!(hint.code(), "similar-color" | "similar-option"))?;
    let (typed, similar) = (hint.argument("typed")?.to_string(), hint.argument("similar")?.to_string());
    let input = sources.slice(problem.span).strip_prefix(['"', '['])?;
    let is_gap = |c: char| c.is_whitespace() || c == '[' || c == ']';
    let mut next_start = 1;
    let mut places = input.split_inclusive(is_gap).filter_map(|piece| {
        let (start, word) = (next_start, piece.trim_end_matches(is_gap));
        next_start += piece.len();
        word.eq_ignore_ascii_case(&typed).then(|| problem.span.part(start, start + word.len()))
    });
    places.next().filter(|_| places.next().is_none()).map(|span| (span, similar))
}
