//! The hints for a beginner's mistakes that show only in the words around an error.

use std::ops::Range;

use super::read::name_meaning;
use crate::analysis::Resolver;
use crate::diagnostic::{ErrorNumber, Problem};
use crate::interrupt::Interrupt;
use crate::message::{CheckMessage, Message, RunMessage};
use crate::paste::{self, NameMeaning};
use crate::runtime::{Procedure, Runtime, Workspace};
use crate::source::Source;
use crate::syntax::{Dialect, Quality};

/// How many bytes on each side of an error are read.
const REACH: usize = 500;
/// A longer script is not searched for a listing, since each of its errors would repeat the search.
const LONGEST_LISTING: usize = 20_000;
/// Verbs that plain English puts before a direction, as in `turn right`.
const VERBS: [&str; 5] = ["go", "move", "rotate", "turn", "walk"];
const SQUARE_BRACKETS: [char; 4] = ['[', ']', '【', '】'];

struct Hint {
    message: Message,
    /// A range of the source's text, and what to put there.
    fix: Option<(Range<usize>, String)>,
}

/// Replaces the hints of an error whose cause lies in the words around it.
pub(super) fn add_beginner_hint(runtime: &Runtime, mut problem: Problem) -> Problem {
    let Some(source) = runtime.sources.find(problem.span) else { return problem };
    let (workspace, at) = (&runtime.workspace, source.range(problem.span).start);
    let hint = match problem.code {
        _ if problem.is_error()
            && let Some(hint) = unquoted_subject(workspace, &source.text, at) =>
        {
            Some(hint)
        }
        ErrorNumber::NoOutput | ErrorNumber::TooManyInputs => missing_brackets(workspace, &source.text, at),
        ErrorNumber::UnknownProcedure | ErrorNumber::UnusedValue => {
            opcodes_in_logo(runtime, source, at).or_else(|| command_in_two_words(workspace, &source.text, at))
        }
        _ => None,
    };
    if let Some(Hint { message, fix }) = hint {
        problem.hints = vec![message];
        problem.fix = fix.map(|(range, text)| (source.span.part(range.start, range.end), text));
    }
    problem
}

fn procedure(workspace: &Workspace, name: &str) -> Option<Procedure> {
    workspace.procedure(workspace.symbols.find(name)?)
}

/// The words within reach of `at`, each with its offset in the text.
fn words_around(text: &str, at: usize) -> impl DoubleEndedIterator<Item = (usize, &str)> {
    let near = &text[text.floor_char_boundary(at.saturating_sub(REACH))..text.floor_char_boundary(at + REACH)];
    let words = near.split(|c: char| c.is_whitespace() || SQUARE_BRACKETS.contains(&c) || "()（）".contains(c));
    words.filter(|word| !word.is_empty()).map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

/// `repeat 4 (fd 100 rt 90)` and `repeat 4 fd 100` fail because a command stands where a list is wanted.
fn missing_brackets(workspace: &Workspace, text: &str, at: usize) -> Option<Hint> {
    let takes_instructions = |name: &str| matches!(procedure(workspace, name), Some(Procedure::Builtin(primitive)) if primitive.inputs.contains("instructions"));
    let (start, name) = words_around(text, at).rfind(|&(start, word)| start < at && takes_instructions(word))?;
    let (between, after) = (&text[start..at], &text[at..text.floor_char_boundary(at + REACH)]);
    let open = unmatched(between.char_indices().rev(), "(（", ")）").map(|offset| start + offset);
    let is_in_call = !between.contains(SQUARE_BRACKETS) && !text[start..open.unwrap_or(at)].contains(['\n', ';']);
    let (rest_of_line, below) = after.split_once('\n').unwrap_or((after, ""));
    let has_list = rest_of_line.contains(['[', '【']) || below.trim_start().starts_with(['[', '【']);
    let round = open.filter(|&open| {
        let first = words_around(text, at).find(|&(start, _)| start > open);
        first.is_some_and(|(_, word)| matches!(name_meaning(workspace, word), NameMeaning::PlainCommand(_)))
    });
    if !is_in_call || has_list && round.is_none() {
        return None;
    }
    let close = unmatched(after.char_indices(), ")）", "(（").map(|offset| at + offset);
    let fix = round.zip(close).map(|(open, close)| {
        let inside = &text[text.ceil_char_boundary(open + 1)..close];
        (open..text.ceil_char_boundary(close + 1), format!("[{inside}]"))
    });
    Some(Hint { message: CheckMessage::InstructionsInBrackets { name: name.into() }.into(), fix })
}

/// The offset of the first of the `wanted` brackets that none of its `partners` has come before.
fn unmatched(mut characters: impl Iterator<Item = (usize, char)>, wanted: &str, partners: &str) -> Option<usize> {
    let mut depth = 0;
    let found = characters.find(|&(_, c)| {
        depth += i32::from(partners.contains(c)) - i32::from(wanted.contains(c));
        depth < 0
    });
    found.map(|(offset, _)| offset)
}

/// In a script, `help repeat` calls `repeat`.
fn unquoted_subject(workspace: &Workspace, text: &str, at: usize) -> Option<Hint> {
    let (_, before) = words_around(text, at).rfind(|&(start, _)| start < at)?;
    let (_, typed) =
        words_around(text, at).find(|&(start, word)| start == at && word.starts_with(char::is_alphabetic))?;
    let is_help =
        matches!(procedure(workspace, before), Some(Procedure::Builtin(primitive)) if primitive.name() == "help");
    (is_help && text[..at].trim_end_matches(' ').ends_with(before)).then(|| Hint {
        message: CheckMessage::QuoteName { typed: typed.into() }.into(),
        fix: Some((at..at + typed.len(), format!("\"{typed}"))),
    })
}

/// `pen up` is `penup`, and `turn right` is `right`. The error may be at either word.
fn command_in_two_words(workspace: &Workspace, text: &str, at: usize) -> Option<Hint> {
    let words: Vec<_> = words_around(text, at).collect();
    words.windows(2).filter(|pair| pair.iter().any(|&(start, _)| start == at)).find_map(|pair| {
        let [(start, first), (next, second)] = *pair else { return None };
        let is_known = |name| procedure(workspace, name).is_some();
        if text[start + first.len()..next] != *" " || is_known(first) && is_known(second) {
            return None;
        }
        let is_move =
            matches!(procedure(workspace, second), Some(Procedure::Builtin(primitive)) if primitive.qualities.contains(&Quality::Moves));
        let is_verb = VERBS.iter().any(|verb| verb.eq_ignore_ascii_case(first));
        let similar = if is_verb && is_move { second.to_owned() } else { format!("{first}{second}") };
        // In `arc 2` and `set x`, the second word is more likely an input than a part of the name.
        let is_part = second.starts_with(char::is_alphabetic) && second.len() > 1;
        (is_part && procedure(workspace, &similar).is_some()).then(|| Hint {
            fix: Some((start..next + second.len(), similar.clone())),
            message: CheckMessage::SimilarProcedure { similar }.into(),
        })
    })
}

/// A listing of opcodes fails in the logo dialect with an error about its first number, bracket or name.
fn opcodes_in_logo(runtime: &Runtime, source: &Source, at: usize) -> Option<Hint> {
    let dialect = Dialect::of_extension(&source.name).filter(|&own| own == Dialect::Turtle).unwrap_or(runtime.dialect);
    if dialect != Dialect::Logo || source.text.len() > LONGEST_LISTING {
        return None;
    }
    let known = |name: &str| name_meaning(&runtime.workspace, name);
    let listing = paste::find_listing(&source.text, runtime.is_entry, &known, &Interrupt::never())?;
    let is_program = at >= listing.start && listing.has_move(&source.text);
    is_program.then(|| Hint { message: RunMessage::OpcodesNeedTurtleFile.into(), fix: None })
}
